//! *Ladders*: wide numbers whose leaves fill up one after another, so that each bound is a test of one leaf.

use super::{Id, LEAF_VALUES, Leaf, Node, Num, Origin, Terms, Truth};
use std::rc::Rc;

/// The most that a rung holds.
const HEIGHT: i64 = LEAF_VALUES as i64 - 1;

/// A wider number is held as digits, of which it needs far fewer.
pub(super) const TALLEST_LADDER: i64 = 12 * HEIGHT;

impl Terms {
    /// The rungs of a fresh number from 0 to `span`, which is above 0. The compiler keeps them in order.
    pub(super) fn new_ladder(&mut self, span: i64, origin: impl Fn(u32) -> Origin) -> Rc<[Leaf]> {
        let rung = |index: i64| {
            let height = HEIGHT.min(span - index * HEIGHT);
            let values = self.ranges.entry(height).or_insert_with(|| (0..=height).collect()).clone();
            self.new_leaf(values, origin(index as u32))
        };
        let rungs: Rc<[Leaf]> = (0..(span + HEIGHT - 1) / HEIGHT).map(rung).collect();
        self.ladders.extend(rungs.iter().filter(|_| rungs.len() > 1).map(|&rung| (rung, rungs.clone())));
        rungs
    }

    /// The rungs of the ladder that the leaf is one of, if that has several.
    pub fn ladder_with(&self, leaf: Leaf) -> Option<&Rc<[Leaf]>> {
        self.ladders.get(&leaf)
    }

    pub(super) fn total_of_leaves(&mut self, leaves: &[Leaf]) -> Num {
        let numbers = Vec::from_iter(leaves.iter().map(|&leaf| self.number_of(leaf)));
        self.sum(numbers)
    }

    /// That the total lies in the range, as tests of single rungs, if it is just a ladder.
    pub(super) fn ladder_within(&mut self, total: Id, min: i64, max: i64) -> Option<Truth> {
        let (Node::Linear(0, parts), false) = (self.node(total), self.ladders.is_empty()) else { return None };
        let rungs = self.ladder_with(self.as_leaf(Num::Open(parts[0].0))?)?.clone();
        let leaves = parts.iter().map(|&(id, factor)| self.as_leaf(Num::Open(id)).filter(|_| factor == 1));
        leaves.eq(rungs.iter().copied().map(Some)).then_some(())?;
        let mut at_least = |number: i64| match rungs.get(((number - 1) / HEIGHT) as usize) {
            _ if number < 1 => Truth::TRUE,
            Some(&rung) => self.is(rung, !0 << ((number - 1) % HEIGHT + 1)),
            None => Truth::FALSE,
        };
        let (from, past) = (at_least(min), at_least(max + 1));
        Some(self.and(from, !past))
    }
}
