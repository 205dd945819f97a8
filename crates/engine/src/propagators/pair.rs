//! Any relation between two different variables.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::select;
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};
use std::sync::Arc;

pub struct Pair {
    first: Var,
    second: Var,
    /// For each bit of the first variable's domain, its partners in the second.
    allowed: Arc<[Mask]>,
}

impl Pair {
    pub fn new(first: Var, second: Var, allowed: Arc<[Mask]>) -> Self {
        Self { first, second, allowed }
    }

    fn partners_of_first(&self, values: Mask) -> Mask {
        bits(values).fold(0, |partners, bit| partners | self.allowed[bit as usize])
    }

    fn cite_no_partner_of_second(&self, values: Mask, why: &mut Reason) {
        let partners = select(why.root(self.first), |bit| self.allowed[bit as usize] & values != 0);
        why.cite(self.first.within(!partners));
    }
}

impl Propagator for Pair {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend([self.first.within(!0), self.second.within(!0)]);
    }

    fn tier(&self) -> Tier {
        Tier::Cheap
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let (second, mut partners) = (store.domain(self.second), 0);
        let supported = select(store.domain(self.first), |bit| {
            partners |= self.allowed[bit as usize];
            self.allowed[bit as usize] & second != 0
        });
        if supported == 0 {
            return Err(Conflict::Broken(Tag::NONE));
        }
        if enforced {
            store.narrow(self.second.within(partners), Tag::NONE)?;
            store.narrow(self.first.within(supported), Tag::NONE)?;
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Pair::plan(planner, [self.first, self.second], &self.allowed)
    }

    /// A value goes once all its partners have gone.
    fn explain(&mut self, _tag: Tag, gone: Lit, why: &mut Reason) {
        if gone.var == self.first {
            why.cite(self.second.within(!self.partners_of_first(gone.mask)));
        } else {
            self.cite_no_partner_of_second(gone.mask, why);
        }
    }

    fn explain_failure(&mut self, _tag: Tag, why: &mut Reason) {
        let partners = self.partners_of_first(why.domain(self.first));
        why.cite(self.second.within(!partners));
        self.cite_no_partner_of_second(why.root(self.second) & !partners, why);
    }
}
