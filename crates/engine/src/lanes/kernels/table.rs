//! Relations given by listing what they allow.

use crate::lanes::{Chunks, Planner, Row, Sweep};
use crate::mask::{below, select};
use crate::state::View;
use crate::{Mask, Var, bits};
use fearless_simd::Simd;

/// Any relation between two variables.
pub struct Pair {
    rows: [Row; 2],
    /// For each variable, the partners of its values.
    partners: Box<[Chunks; 2]>,
}

impl Pair {
    pub fn plan(planner: &mut Planner, vars: [Var; 2], allowed: &[Mask]) -> Option<()> {
        let [firsts, seconds] = vars.map(|var| planner.domain(var));
        if bits(firsts).all(|bit| seconds & !allowed[bit as usize] == 0) {
            return Some(());
        }
        let union = |domain, partners: &dyn Fn(u32) -> Mask| {
            Chunks::new(domain as u16, 0, |a, b| a | b, |bit| partners(bit) as u16)
        };
        let partners = Box::new([
            union(firsts, &|bit| allowed[bit as usize]),
            union(seconds, &|bit| select(firsts, |first| allowed[first as usize] >> bit & 1 != 0)),
        ]);
        let kernel = Self { rows: vars.map(|var| planner.row(var)), partners };
        planner.add(kernel, 55, 0)
    }

    /// A value stays only if the other row still has a partner for it.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let (first, second) = (sweep.get(self.rows[0]), sweep.get(self.rows[1]));
        let kept = second & self.partners[0].union(first);
        sweep.reject(kept.is_zero());
        sweep.narrow(self.rows[0], self.partners[1].union(second));
        sweep.narrow(self.rows[1], kept);
    }
}

/// The variables match a row of a table. Those are handled sixteen at a time, as bit sets.
pub struct Table {
    /// Each variable's row, and how many values it has.
    columns: Vec<(Row, u8)>,
    /// The values of each column in turn.
    values: Vec<u16>,
    /// One block for each sixteen rows of the table: for each of `values`, those that allow it.
    blocks: Vec<u16>,
}

impl Table {
    /// Takes, for each of `block_count` blocks of 64 rows, each column and each bit, the rows that allow the bit.
    pub fn plan(
        planner: &mut Planner,
        vars: &[Var],
        block_count: usize,
        allowing: impl Fn(usize, usize, u32) -> u64,
    ) -> Option<()> {
        let entries = |(column, &var)| bits(planner.domain(var)).map(move |bit| (column, bit));
        let entries: Vec<(usize, u32)> = vars.iter().enumerate().flat_map(entries).collect();
        let (mut blocks, mut len) = (Vec::new(), 0);
        for block in 0..block_count {
            let allowed = |column: &[(usize, u32)]| {
                column.iter().fold(0, |rows, &(column, bit)| rows | allowing(block, column, bit))
            };
            let alive = entries.chunk_by(|a, b| a.0 == b.0).fold(!0, |alive, column| alive & allowed(column));
            blocks.resize((len + alive.count_ones() as usize).div_ceil(16) * entries.len(), 0);
            // Rows that are dead at the root are left out.
            for (index, &(column, bit)) in entries.iter().enumerate() {
                for row in bits(allowing(block, column, bit) & alive) {
                    let place = len + (alive & below(row)).count_ones() as usize;
                    blocks[place / 16 * entries.len() + index] |= 1 << (place % 16);
                }
            }
            len += alive.count_ones() as usize;
        }
        let columns = vars.iter().map(|&var| (planner.row(var), planner.domain(var).count_ones() as u8)).collect();
        let (cost, notes) = (12 * entries.len() + 8 * blocks.len(), 2 * entries.len());
        planner.add(Self { columns, values: entries.iter().map(|&(_, bit)| 1 << bit).collect(), blocks }, cost, notes)
    }

    /// Note `2i` is where value `i` is absent, and the next has the live rows that allow it.
    /// A tuple is alive while every column allows it, and a value stays only if a live tuple has it.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let zero = sweep.all(0);
        let mut start = 0;
        for &(row, count) in &self.columns {
            let domain = sweep.get(row);
            for index in start..start + count as usize {
                sweep.set_note(2 * index, (domain & self.values[index]).is_zero());
                sweep.set_note(2 * index + 1, zero);
            }
            start += count as usize;
        }
        let mut any_alive = zero;
        for block in self.blocks.chunks_exact(self.values.len()) {
            let (mut alive, mut start) = (!zero, 0);
            for &(_, count) in &self.columns {
                let mut allowed = zero;
                for (index, &rows) in (start..).zip(&block[start..start + count as usize]) {
                    allowed |= !sweep.note(2 * index) & rows;
                }
                alive &= allowed;
                start += count as usize;
            }
            any_alive |= alive;
            for (index, &rows) in block.iter().enumerate() {
                sweep.add_to_note(2 * index + 1, alive & rows);
            }
        }
        sweep.reject(any_alive.is_zero());
        let mut start = 0;
        for &(row, count) in &self.columns {
            let mut lost = zero;
            for index in start..start + count as usize {
                lost |= sweep.note(2 * index + 1).is_zero() & self.values[index];
            }
            sweep.narrow(row, !lost);
            start += count as usize;
        }
    }
}
