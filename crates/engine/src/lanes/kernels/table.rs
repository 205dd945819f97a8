//! Relations given by listing what they allow.

use crate::lanes::{Chunks, Planner, Row, Sweep};
use crate::lists::Lists;
use crate::mask::below;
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
        let (mut forth, mut back) = ([0; 16], [0; 16]);
        for bit in bits(firsts) {
            let partners = allowed[bit as usize] as u16;
            forth[bit as usize % 16] = partners;
            for (other, back) in back.iter_mut().enumerate() {
                *back |= if partners & 1 << other != 0 { 1 << bit } else { 0 };
            }
        }
        let union = |domain, partners: [u16; 16]| {
            Chunks::new(domain as u16, 0, |a, b| a | b, |bit| partners[bit as usize % 16])
        };
        let partners = Box::new([union(firsts, forth), union(seconds, back)]);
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
    /// For each value that a row needs, its places in `values`.
    places: Lists<u16>,
    /// For each block and each of those values, the rows that need it.
    needs: Vec<u16>,
}

impl Table {
    /// Takes, for each of `block_count` blocks of 64 rows, each column and each bit, the rows that allow the bit. Each
    /// row may need some values to be taken.
    pub fn plan(
        planner: &mut Planner,
        vars: &[Var],
        block_count: usize,
        allowing: impl Fn(usize, usize, u32) -> u64,
        needed_by_row: &[Mask],
    ) -> Option<()> {
        let entries = |(column, &var)| bits(planner.domain(var)).map(move |bit| (column, bit));
        let entries: Vec<(usize, u32)> = vars.iter().enumerate().flat_map(entries).collect();
        let (mut blocks, mut needs, mut len) = (Vec::new(), Vec::new(), 0);
        let (needed, mut places) = (needed_by_row.iter().fold(0, |all, values| all | values), Lists::default());
        for value in bits(needed) {
            places.push((0..).zip(&entries).filter(|(_, entry)| entry.1 == value).map(|(place, _)| place));
        }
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
            needs.resize(blocks.len() / entries.len() * places.len(), 0);
            for (place, row) in (len..).zip(bits(if needed == 0 { 0 } else { alive })) {
                for (index, value) in bits(needed).enumerate() {
                    let is_needed = needed_by_row[64 * block + row as usize] >> value & 1;
                    needs[place / 16 * places.len() + index] |= (is_needed as u16) << (place % 16);
                }
            }
            len += alive.count_ones() as usize;
        }
        let columns = vars.iter().map(|&var| (planner.row(var), planner.domain(var).count_ones() as u8)).collect();
        let (cost, notes) = (12 * entries.len() + if needed == 0 { 8 } else { 14 } * blocks.len(), 2 * entries.len());
        let values = entries.iter().map(|&(_, bit)| 1 << bit).collect();
        planner.add(Self { columns, values, blocks, places, needs }, cost, notes)
    }

    /// Note `2i` is where value `i` is absent, and the next has the live rows that allow it.
    /// A tuple is alive while every column allows it and each value that it needs has a place. A value stays only if a
    /// live tuple has it.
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
        for (number, block) in self.blocks.chunks_exact(self.values.len()).enumerate() {
            let (mut alive, mut start) = (!zero, 0);
            for &(_, count) in &self.columns {
                let mut allowed = zero;
                for (index, &rows) in (start..).zip(&block[start..start + count as usize]) {
                    allowed |= !sweep.note(2 * index) & rows;
                }
                alive &= allowed;
                start += count as usize;
            }
            for (places, &needy) in self.places.iter().zip(&self.needs[number * self.places.len()..]) {
                let mut served = sweep.all(!needy);
                for &index in places {
                    served |= !sweep.note(2 * index as usize) & block[index as usize];
                }
                alive &= served;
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
