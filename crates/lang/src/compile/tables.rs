//! Tests and numbers of few leaves become tables.

use super::lowering::Lowering;
use crate::term::{Leaf, Node, Support, Truth};
use ninefold_engine::{Constraint, Lit, Mask, Row, Var};
use std::sync::Arc;

/// A disjunction over more leaves is not taken for a table.
const MOST_COLUMNS: usize = 16;

/// The leaves of a tabulation, and one more for a result.
type ShortRow = [Mask; 5];

impl Lowering<'_> {
    /// The test must have few enough leaves to be tabulated, as any with two has.
    pub(super) fn lower_as_table(&mut self, when: Lit, test: Truth) {
        if let Node::Pair(first, second, allowed) = self.terms.node(test.id()).clone() {
            let flip = if test.is_negated() { self.terms.full_mask(second) } else { 0 };
            return self.pair(when, first, second, allowed.iter().map(|mask| mask ^ flip).collect());
        }
        let support = self.terms.support(test.id());
        let Some(table) = self.terms.tabulate(support, [test.id()]) else {
            unreachable!("the caller has counted the rows")
        };
        let holds = table.truths(test);
        if let Some((first, second)) = support.two() {
            let width = self.terms.values(second).len();
            let allowed = |start: usize| (0..width).fold(0, |mask, bit| mask | Mask::from(holds(start + bit)) << bit);
            return self.pair(when, first, second, (0..table.rows).step_by(width).map(allowed).collect());
        }
        let rows: Vec<ShortRow> =
            (0..table.rows).filter(|&row| holds(row)).map(|row| self.masks_of(support, row)).collect();
        if rows.len() < table.rows {
            self.table(when, support.leaves().unwrap_or_default(), rows);
        }
    }

    /// Ties a leaf to the leaves that it is a function of.
    pub(super) fn define_tabled(&mut self, leaf: Leaf, inputs: Support, bits: &[u8]) {
        let mut leaves = inputs.leaves().unwrap_or_default().to_vec();
        if let [input] = leaves[..] {
            return self.pair(Lit::TRUE, input, leaf, bits.iter().map(|bit| 1 << bit).collect());
        }
        let rows = bits.iter().enumerate().map(|(row, bit)| {
            let mut masks = self.masks_of(inputs, row);
            masks[leaves.len()] = 1 << bit;
            masks
        });
        let rows = rows.collect();
        leaves.push(leaf);
        self.table(Lit::TRUE, &leaves, rows);
    }

    /// Each leaf's bit in one row of a tabulation.
    fn masks_of(&self, support: Support, mut row: usize) -> ShortRow {
        let mut masks = ShortRow::default();
        for (column, &leaf) in support.leaves().unwrap_or_default().iter().enumerate().rev() {
            let count = self.terms.values(leaf).len();
            masks[column] = 1 << (row % count);
            row /= count;
        }
        masks
    }

    fn pair(&mut self, when: Lit, first: Leaf, second: Leaf, allowed: Arc<[Mask]>) {
        let full = self.terms.full_mask(second);
        if allowed.iter().any(|&mask| mask != full) {
            let (first, second) = (self.var(first), self.var(second));
            self.post(when, Constraint::Pair { first, second, allowed });
        }
    }

    fn table(&mut self, when: Lit, leaves: &[Leaf], mut rows: Vec<ShortRow>) {
        self.terms.effort += rows.len() as u64;
        // Rows that differ in one column become one row.
        for column in (0..leaves.len()).rev() {
            let others = |row: &ShortRow| {
                let mut others = *row;
                others[column] = 0;
                others
            };
            rows.sort_unstable_by_key(others);
            rows.dedup_by(|next, kept| {
                let same = others(next) == others(kept);
                kept[column] |= if same { next[column] } else { 0 };
                same
            });
        }
        let vars = leaves.iter().map(|&leaf| self.var(leaf)).collect();
        self.post(when, Constraint::Table { vars, rows: rows.iter().map(|row| row[..leaves.len()].into()).collect() });
    }

    /// Posts a disjunction as a table if its ways are rows: limits on much the same few leaves.
    pub(super) fn lower_as_rows(&mut self, when: Lit, ways: &[Truth]) -> bool {
        if ways.len() < 3 || ways.iter().all(|&way| self.is_literal(way)) {
            return false;
        }
        let limits =
            |way| self.terms.conjuncts(way).iter().map(|&test| self.terms.as_mask(test)).collect::<Option<Vec<_>>>();
        let Some(limits) = ways.iter().map(|&way| limits(way)).collect::<Option<Vec<_>>>() else { return false };
        let mut leaves: Vec<Leaf> = limits.iter().flatten().map(|limit| limit.0).collect();
        let filled = leaves.len();
        leaves.sort_unstable();
        leaves.dedup();
        if leaves.len() > MOST_COLUMNS || 2 * filled < ways.len() * leaves.len() {
            return false;
        }
        let column = |row: &[(Leaf, Mask)], leaf| {
            row.iter().filter(|limit| limit.0 == leaf).fold(self.terms.full_mask(leaf), |mask, limit| mask & limit.1)
        };
        let rows: Arc<[Row]> =
            limits.iter().map(|row| leaves.iter().map(|&leaf| column(row, leaf)).collect()).collect();
        let vars: Vec<Var> = leaves.iter().map(|&leaf| self.var(leaf)).collect();
        self.post(when, Constraint::Table { vars, rows });
        true
    }
}
