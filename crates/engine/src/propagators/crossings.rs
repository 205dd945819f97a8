//! Two houses with the same values hold the same values outside their overlap.

use super::{Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::lists::Lists;
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var};

/// All crossings run as one propagator: that costs less than waking each by itself.
pub struct Crossings {
    /// Lists `2k` and `2k + 1` are what two houses have outside their overlap.
    sides: Lists<Var>,
}

impl Crossings {
    pub fn new(sides: Lists<Var>) -> Self {
        Self { sides }
    }

    #[inline]
    fn values(&self, store: &Store, side: usize) -> Mask {
        self.sides.get(side).iter().fold(0, |values, &var| values | store.domain(var))
    }
}

impl Propagator for Crossings {
    fn interests(&self, lits: &mut Vec<Lit>) {
        let mut is_listed = vec![false; self.sides.items().iter().map(|var| var.index() + 1).max().unwrap_or(0)];
        self.sides.items().iter().for_each(|var| is_listed[var.index()] = true);
        lits.extend((0..).zip(is_listed).filter(|entry| entry.1).map(|(index, _)| Var(index).within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        self.sides.items().len() / 2
    }

    /// Both houses hold each value once, and share what lies in their overlap. A value that one side cannot hold is
    /// therefore in the overlap, and not on the other side.
    fn propagate(&mut self, store: &mut Store, _enforced: bool) -> Propagation {
        for side in (0..self.sides.len()).step_by(2) {
            let values = [self.values(store, side), self.values(store, side + 1)];
            if values[0] != values[1] {
                for (source, values) in [side, side + 1].into_iter().zip(values) {
                    for var in self.sides.get(source ^ 1) {
                        store.narrow(var.within(values), Tag::new(0, source))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        let mut sides = (0..self.sides.len()).step_by(2).map(|side| [self.sides.get(side), self.sides.get(side + 1)]);
        sides.try_for_each(|sides| kernels::Crossings::plan(planner, sides))
    }

    /// No variable of the other side could take the lost values.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        self.sides.get(tag.index()).iter().for_each(|var| why.cite(var.within(!gone.mask)));
    }
}
