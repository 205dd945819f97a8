//! Terms of few leaves, worked out for every choice of those leaves.

use super::{Id, Leaf, Node, Num, Support, Terms, Truth};
use rustc_hash::{FxHashMap, FxHashSet};

/// No table has more rows.
const MOST_ROWS: usize = 8192;

/// The values of some nodes. Rows count through the leaves' bits, the last leaf fastest.
pub(crate) struct Tabulation {
    pub rows: usize,
    /// For each leaf: how many rows pass before its bit changes, and how many bits it has.
    strides: Vec<(Leaf, usize, usize)>,
    columns: FxHashMap<Id, Vec<i64>>,
}

impl Tabulation {
    pub fn numbers(&self, number: Num) -> impl Fn(usize) -> i64 {
        let (column, constant) = match number {
            Num::Known(value) => (None, value),
            Num::Open(id) => (Some(&self.columns[&id]), 0),
        };
        move |row| column.map_or(constant, |column| column[row])
    }

    pub fn truths(&self, test: Truth) -> impl Fn(usize) -> bool {
        let column = &self.columns[&test.id()];
        move |row| (column[row] != 0) != test.is_negated()
    }

    /// For each row, `value` of the leaf's bit there.
    fn by_bit(&self, leaf: Leaf, value: impl Fn(usize) -> i64) -> Vec<i64> {
        let (_, stride, count) = self.strides.iter().copied().find(|entry| entry.0 == leaf).unwrap_or((leaf, 1, 1));
        let mut column = Vec::with_capacity(self.rows);
        (0..count).for_each(|bit| column.resize(column.len() + stride, value(bit)));
        while column.len() < self.rows {
            column.extend_from_within(..count * stride);
        }
        column
    }

    fn each_row(&self, value: impl Fn(usize) -> i64) -> Vec<i64> {
        (0..self.rows).map(value).collect()
    }

    /// Adds `amount(row)` to each row of `column`.
    fn add(column: &mut [i64], amount: impl Fn(usize) -> i64) {
        column.iter_mut().enumerate().for_each(|(row, value)| *value += amount(row));
    }
}

impl Terms {
    /// How many rows a table over these leaves has, unless they are too many.
    pub fn table_rows(&self, support: Support) -> Option<usize> {
        let rows = support.leaves()?.iter().map(|&leaf| self.values(leaf).len()).product();
        (rows <= MOST_ROWS).then_some(rows)
    }

    /// The given nodes and all that they are made of, operands first.
    pub fn reachable(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<Id> = roots.into_iter().filter(|&id| seen.insert(id)).collect();
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            self.node(id).for_each_operand(|operand| found.extend(seen.insert(operand).then_some(operand)));
            next += 1;
        }
        found.sort_unstable();
        found
    }

    /// Tabulates `roots`, which depend on no leaf outside `support`, unless the table would be too large.
    pub fn tabulate(&mut self, support: Support, roots: impl IntoIterator<Item = Id>) -> Option<Tabulation> {
        let rows = self.table_rows(support)?;
        let mut stride = rows;
        let strides = support.leaves()?.iter().map(|&leaf| {
            let count = self.values(leaf).len();
            stride /= count;
            (leaf, stride, count)
        });
        let mut table = Tabulation { rows, strides: strides.collect(), columns: FxHashMap::default() };
        for id in self.reachable(roots) {
            let column = self.column(self.node(id), &table);
            table.columns.insert(id, column);
            self.effort += rows as u64 / 8;
        }
        Some(table)
    }

    fn column(&self, node: &Node, table: &Tabulation) -> Vec<i64> {
        match node {
            Node::True => vec![1; table.rows],
            Node::Is(leaf, mask) => table.by_bit(*leaf, |bit| (mask >> bit & 1) as i64),
            Node::Pair(first, second, allowed) => {
                let (masks, bits) =
                    (table.by_bit(*first, |bit| allowed[bit] as i64), table.by_bit(*second, |bit| bit as i64));
                table.each_row(|row| masks[row] >> bits[row] & 1)
            }
            Node::Leaf(leaf) => table.by_bit(*leaf, |bit| self.values(*leaf)[bit]),
            Node::Map(leaf, values) => table.by_bit(*leaf, |bit| values[bit]),
            Node::And(tests) => {
                let mut column = vec![1; table.rows];
                for holds in tests.iter().map(|&test| table.truths(test)) {
                    column.iter_mut().enumerate().for_each(|(row, all)| *all &= i64::from(holds(row)));
                }
                column
            }
            Node::Cases(cases) => {
                let mut column = vec![0; table.rows];
                for (guard, test) in cases.iter().map(|case| (table.truths(case.0), table.truths(case.1))) {
                    column
                        .iter_mut()
                        .enumerate()
                        .filter(|entry| guard(entry.0))
                        .for_each(|(row, v)| *v = test(row).into());
                }
                column
            }
            Node::Select(cases) => {
                let mut column = vec![0; table.rows];
                for (guard, number) in cases.iter().map(|case| (table.truths(case.0), table.numbers(case.1))) {
                    column.iter_mut().enumerate().filter(|entry| guard(entry.0)).for_each(|(row, v)| *v = number(row));
                }
                column
            }
            Node::Linear(constant, parts) => {
                let mut column = vec![*constant; table.rows];
                for (part, factor) in parts.iter().map(|&(id, factor)| (&table.columns[&id], factor)) {
                    Tabulation::add(&mut column, |row| factor * part[row]);
                }
                column
            }
            Node::Within(id, min, max) => {
                let operand = &table.columns[id];
                table.each_row(|row| (*min..=*max).contains(&operand[row]).into())
            }
            Node::Abs(id) => table.columns[id].iter().map(|v| v.abs()).collect(),
            Node::Quotient(id, divisor) => table.columns[id].iter().map(|v| v.div_euclid(*divisor)).collect(),
            Node::Remainder(id, divisor) => table.columns[id].iter().map(|v| v.rem_euclid(*divisor)).collect(),
            Node::Distinct(_)
            | Node::Occurs(..)
            | Node::First(_)
            | Node::Variety(_)
            | Node::Ordered(_)
            | Node::Accepts(..)
            | Node::Connected(_)
            | Node::InArea(..)
            | Node::FirstOfArea(..) => {
                unreachable!("{node:?} counts as having many leaves")
            }
        }
    }
}
