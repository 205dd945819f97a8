//! The variables match a row. Rows are handled 64 at a time, as bit sets.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::{select, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};

/// In words. A table this small is scanned as quickly as a house.
const SMALL: usize = 64;

struct Column {
    var: Var,
    /// Where its values start within a block.
    start: usize,
    /// Buffer: the values that the rows in question hold.
    found: Mask,
}

pub struct Table {
    columns: Vec<Column>,
    /// One block for each 64 rows. A block has, for each value of each column, the rows that allow it.
    blocks: Vec<u64>,
    block_len: usize,
    /// For each row, the values that some column must take. Only the kernel looks at them. It may be empty.
    needs: Vec<Mask>,
}

/// The rows of `block` that allow one of `values` in the column at `start`.
#[inline]
fn rows_with(block: &[u64], start: usize, values: Mask) -> u64 {
    bits(values).fold(0, |rows, bit| rows | block[start + bit as usize])
}

impl Table {
    /// Takes one or more different variables, and their rows end to end.
    pub fn new(domains: &[Mask], vars: &[Var], rows: &[Mask]) -> Self {
        let mut block_len = 0;
        let mut columns = Vec::with_capacity(vars.len());
        for &var in vars {
            columns.push(Column { var, start: block_len, found: 0 });
            block_len += top(domains.domain(var)) as usize + 1;
        }
        let mut blocks = vec![0; (rows.len() / vars.len()).div_ceil(64) * block_len];
        for (index, row) in rows.chunks(vars.len()).enumerate() {
            for (column, &values) in columns.iter().zip(row) {
                for bit in bits(values & domains.domain(column.var)) {
                    blocks[index / 64 * block_len + column.start + bit as usize] |= 1 << (index % 64);
                }
            }
        }
        Self { columns, blocks, block_len, needs: Vec::new() }
    }

    pub fn needing(self, needs: Vec<Mask>) -> Self {
        Self { needs, ..self }
    }

    /// Cites what killed each row, or only each row that allows one of the values `gone` in column `target`. A row is
    /// cited dead through one column that has lost all the row's values, and rows that the citations so far kill are
    /// skipped.
    fn cite_dead_rows(&mut self, target: Option<(usize, Mask)>, why: &mut Reason) {
        self.columns.iter_mut().for_each(|column| column.found = 0);
        for block in self.blocks.chunks(self.block_len) {
            let mut rows = target.map_or(!0, |(index, gone)| rows_with(block, self.columns[index].start, gone));
            for column in &self.columns {
                rows &= rows_with(block, column.start, why.root(column.var) & !column.found);
            }
            for column in &mut self.columns {
                let killed = rows & !rows_with(block, column.start, why.domain(column.var));
                if killed != 0 {
                    column.found |=
                        select(why.root(column.var), |bit| block[column.start + bit as usize] & killed != 0);
                    rows &= !killed;
                }
            }
        }
        self.columns.iter().for_each(|column| why.cite(column.var.within(!column.found)));
    }
}

impl Propagator for Table {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.columns.iter().map(|column| column.var.within(!0)));
    }

    fn tier(&self) -> Tier {
        if self.blocks.len() <= SMALL { Tier::Cheap } else { Tier::Middling }
    }

    fn work(&self, _interests: usize) -> usize {
        4 + self.blocks.len()
    }

    /// A row is alive while each column can take one of its values. A solution matches a live row, so values in none of
    /// them go.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        self.columns.iter_mut().for_each(|column| column.found = 0);
        let mut any_alive = false;
        for block in self.blocks.chunks(self.block_len) {
            let allowed = |column: &Column| rows_with(block, column.start, store.domain(column.var));
            let alive = self.columns.iter().fold(!0, |alive, column| alive & allowed(column));
            if alive == 0 {
                continue;
            }
            if !enforced {
                return Ok(());
            }
            any_alive = true;
            for column in &mut self.columns {
                let doubtful = store.domain(column.var) & !column.found;
                column.found |= select(doubtful, |bit| block[column.start + bit as usize] & alive != 0);
            }
        }
        if !any_alive {
            return Err(Conflict::Broken(Tag::NONE));
        }
        for (index, column) in self.columns.iter().enumerate() {
            store.narrow(column.var.within(column.found), Tag::new(0, index))?;
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        let vars: Vec<_> = self.columns.iter().map(|column| column.var).collect();
        let allowing = |block: usize, column: usize, bit: u32| {
            self.blocks[block * self.block_len + self.columns[column].start + bit as usize]
        };
        kernels::Table::plan(planner, &vars, self.blocks.len() / self.block_len, allowing, &self.needs)
    }

    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        self.cite_dead_rows(Some((tag.index(), gone.mask)), why);
    }

    fn explain_failure(&mut self, _tag: Tag, why: &mut Reason) {
        self.cite_dead_rows(None, why);
    }
}
