//! A value must occur so many times among some variables, and each house has it only once.
//!
//! This only ever accompanies a count or a clause, which is what makes the number hold.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::lists::Lists;
use crate::mask::below;
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var};

/// Too few groups can hold the value.
const TOO_FEW: u32 = 0;
/// Every group that can hold it must, so the rest of the house of the one in the tag cannot.
const POINTING: u32 = 1;
/// That group has one place for it.
const ONLY_PLACE: u32 = 2;

pub struct Spread {
    pub value: Mask,
    /// Lists `2k` and `2k + 1` are a group of the variables, which all differ, and others that differ from them all.
    pub groups: Lists<Var>,
    /// The value occurs at least `min` times, raised by the bit of `total`.
    pub min: u32,
    pub total: Var,
}

impl Spread {
    fn group_ids(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.groups.len()).step_by(2)
    }

    fn places(&self, group: usize, view: &impl View) -> impl Iterator<Item = Var> {
        self.groups.get(group).iter().copied().filter(|&var| view.domain(var) & self.value != 0)
    }
}

impl Propagator for Spread {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.group_ids().flat_map(|group| self.groups.get(group)).map(|var| var.within(self.value)));
        lits.push(self.total.within(!0));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    /// Each group holds the value once at most, so there must be as many groups with a place as are needed. If there
    /// are just as many, each of them holds it.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let possible = self.group_ids().filter(|&group| self.places(group, store).next().is_some()).count() as u32;
        let needed = self.min + store.domain(self.total).trailing_zeros();
        if possible < needed {
            return Err(Conflict::Broken(Tag::new(TOO_FEW, 0)));
        }
        if !enforced {
            return Ok(());
        }
        store.narrow(self.total.within(below(possible - self.min + 1)), Tag::new(TOO_FEW, 0))?;
        for group in self.group_ids().filter(|_| possible == needed) {
            let (Some(first), count) = (self.places(group, store).next(), self.places(group, store).count()) else {
                continue;
            };
            if count == 1 {
                store.narrow(first.within(self.value), Tag::new(ONLY_PLACE, group))?;
            }
            for var in self.groups.get(group + 1) {
                store.narrow(var.within(!self.value), Tag::new(POINTING, group))?;
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Spread::plan(planner, self)
    }

    /// It cites how often the value is needed, and the groups that had no place for it.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        why.cite(self.total.within(!below(why.domain(self.total).trailing_zeros())));
        for group in self.group_ids() {
            let is_own = tag.kind() == ONLY_PLACE && tag.index() == group;
            if is_own || self.places(group, why).next().is_none() {
                let others = self.groups.get(group).iter().filter(|&&var| !is_own || var != gone.var);
                others.for_each(|var| why.cite(var.within(!self.value)));
            }
        }
    }
}
