//! Tests and numbers of few leaves become tables.

use super::lowering::Lowering;
use super::sets::{Mutual, is_mutual};
use crate::term::{Leaf, Node, Support, Truth};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Lit, Mask, Tuple, Var};
use rustc_hash::FxBuildHasher;
use std::rc::Rc;
use std::sync::Arc;

/// A disjunction over more leaves is not taken for a table.
const MOST_COLUMNS: usize = 16;

/// The leaves of a tabulation, and one more for a result.
type ShortRow = [Mask; 5];

/// What some leaves may take together.
#[derive(Clone)]
pub(super) enum Relation {
    Free,
    Pair(Arc<[Mask]>),
    /// A pair that is the same both ways round, and that equal bits fail.
    Mutual(Arc<[Mask]>),
    Rows(Arc<[Tuple]>),
}

impl Relation {
    fn pair(allowed: impl Iterator<Item = Mask>, full: Mask) -> Relation {
        let allowed: Arc<[Mask]> = allowed.collect();
        if allowed.iter().all(|&mask| mask == full) {
            Relation::Free
        } else if allowed.len() == full.count_ones() as usize && is_mutual(&allowed) {
            Relation::Mutual(allowed)
        } else {
            Relation::Pair(allowed)
        }
    }

    /// Rows that differ in one column become one row.
    fn rows(mut rows: Vec<ShortRow>, columns: usize) -> Relation {
        for column in (0..columns).rev() {
            let mut merged =
                IndexMap::<ShortRow, Mask, FxBuildHasher>::with_capacity_and_hasher(rows.len(), FxBuildHasher);
            for mut row in rows.drain(..) {
                let mask = std::mem::take(&mut row[column]);
                *merged.entry(row).or_default() |= mask;
            }
            rows.extend(merged.into_iter().map(|(mut row, mask)| {
                row[column] = mask;
                row
            }));
        }
        Relation::Rows(rows.iter().map(|row| row[..columns].into()).collect())
    }
}

impl Lowering<'_> {
    /// The test must have few enough leaves to be tabulated, as any with two has.
    pub(super) fn lower_as_table(&mut self, when: Lit, test: Truth) {
        let support = self.terms.support(test.id());
        let shape = self.terms.shape(support, &[test], &[]);
        let relation = shape.as_ref().and_then(|shape| self.relations.get(shape).cloned()).unwrap_or_else(|| {
            let relation = self.relation(support, test);
            self.relations.extend(shape.map(|shape| (shape, relation.clone())));
            relation
        });
        self.relate(when, support.leaves().unwrap_or_default(), relation);
    }

    fn relation(&mut self, support: Support, test: Truth) -> Relation {
        if let Node::Pair(_, second, allowed) = self.terms.node(test.id()) {
            let full = self.terms.full_mask(*second);
            return Relation::pair(
                allowed.iter().map(|mask| if test.is_negated() { mask ^ full } else { *mask }),
                full,
            );
        }
        let Some(table) = self.terms.tabulate(support, [test.id()]) else {
            unreachable!("the caller has counted the rows")
        };
        let holds = table.truths(test);
        if let Some((_, second)) = support.two() {
            let width = self.terms.values(second).len();
            let allowed = |start: usize| (0..width).fold(0, |mask, bit| mask | Mask::from(holds(start + bit)) << bit);
            return Relation::pair((0..table.rows).step_by(width).map(allowed), self.terms.full_mask(second));
        }
        if (0..table.rows).all(&holds) {
            return Relation::Free;
        }
        // The last leaf changes fastest, so a run of rows is one row with a mask for that leaf.
        let leaves = support.leaves().unwrap_or_default();
        let (last, width) = (leaves.len() - 1, self.terms.values(leaves[leaves.len() - 1]).len());
        let rows = (0..table.rows).step_by(width).filter_map(|start| {
            let mut masks = self.masks_of(support, start);
            masks[last] = (0..width).fold(0, |mask, bit| mask | Mask::from(holds(start + bit)) << bit);
            (masks[last] != 0).then_some(masks)
        });
        Relation::rows(rows.collect(), leaves.len())
    }

    /// Ties a leaf to the leaves that it is a function of.
    pub(super) fn define_tabled(&mut self, leaf: Leaf, inputs: Support, bits: &Rc<[u8]>) {
        let mut leaves = inputs.leaves().unwrap_or_default().to_vec();
        let columns = leaves.len();
        // Leaves share their bits only if they come from one shape, and the terms keep the bits alive.
        let key = bits.as_ptr() as usize;
        let relation = self.functions.get(&key).cloned().unwrap_or_else(|| {
            let row = |(row, bit): (usize, &u8)| {
                let mut masks = self.masks_of(inputs, row);
                masks[columns] = 1 << bit;
                masks
            };
            match columns {
                1 => Relation::Pair(bits.iter().map(|bit| 1 << bit).collect()),
                _ => Relation::rows(bits.iter().enumerate().map(row).collect(), columns + 1),
            }
        });
        self.functions.insert(key, relation.clone());
        leaves.push(leaf);
        self.relate(Lit::TRUE, &leaves, relation);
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

    fn relate(&mut self, when: Lit, leaves: &[Leaf], relation: Relation) {
        let constraint = match relation {
            Relation::Free => return,
            Relation::Mutual(allowed) if self.mutual.is_some() => {
                let pair = Mutual { when, vars: [self.var(leaves[0]), self.var(leaves[1])], allowed };
                self.posted += 1;
                return self.mutual.get_or_insert_default().push(pair);
            }
            Relation::Pair(allowed) | Relation::Mutual(allowed) => {
                Constraint::Pair { first: self.var(leaves[0]), second: self.var(leaves[1]), allowed }
            }
            Relation::Rows(rows) => {
                self.terms.effort += rows.len() as u64;
                Constraint::Table { vars: leaves.iter().map(|&leaf| self.var(leaf)).collect(), rows }
            }
        };
        self.post(when, constraint);
    }

    /// Posts a disjunction as a table if its ways are rows: limits on much the same few leaves. Two ways do as well as
    /// clauses, and so does a table of which under half is filled in.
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
        let rows: Arc<[Tuple]> =
            limits.iter().map(|row| leaves.iter().map(|&leaf| column(row, leaf)).collect()).collect();
        let vars: Vec<Var> = leaves.iter().map(|&leaf| self.var(leaf)).collect();
        self.post(when, Constraint::Table { vars, rows });
        true
    }
}
