//! Variables that name the areas of a graph.

use super::{Hint, Propagation, Propagator, Tier};
use crate::mask::{below, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Var, bits};

/// The two are equal, so one loses what the other has lost.
const EQUAL: u32 = 0;
/// They differ, so one loses the other's value.
const UNEQUAL: u32 = 1;
/// They share no value, so the literal is false.
const APART: u32 = 2;
/// They have the same value, so it is true.
const ALIKE: u32 = 3;

/// A literal holds exactly if two variables are equal.
pub struct Equality {
    pub holds: Lit,
    pub vars: [Var; 2],
}

impl Propagator for Equality {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend([self.holds.var, self.vars[0], self.vars[1]].map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Cheap
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let [first, second] = self.vars;
        let shared = store.domain(first) & store.domain(second);
        if !enforced {
            Ok(())
        } else if shared == 0 {
            store.narrow(!self.holds, Hint::new(APART, 0))
        } else if store.is_true(self.holds) {
            store.narrow(first.within(store.domain(second)), Hint::new(EQUAL, 1))?;
            store.narrow(second.within(shared), Hint::new(EQUAL, 0))
        } else if store.fixed(first) & store.fixed(second) != 0 {
            store.narrow(self.holds, Hint::new(ALIKE, 0))
        } else if store.is_false(self.holds) {
            store.narrow(first.within(!store.fixed(second)), Hint::new(UNEQUAL, 1))?;
            store.narrow(second.within(!store.fixed(first)), Hint::new(UNEQUAL, 0))
        } else {
            Ok(())
        }
    }

    fn explain(&mut self, hint: Hint, gone: Lit, why: &mut Reason) {
        let ([first, second], source) = (self.vars, self.vars[hint.index()]);
        match hint.kind() {
            EQUAL => [self.holds, source.within(!gone.mask)].into_iter().for_each(|fact| why.cite(fact)),
            UNEQUAL => [!self.holds, source.within(gone.mask)].into_iter().for_each(|fact| why.cite(fact)),
            APART => {
                let values = why.root(first) & why.root(second);
                bits(values).for_each(|bit| why.cite_either(!first.is(bit), !second.is(bit)));
            }
            _ => self.vars.iter().for_each(|&var| why.cite_domain(var)),
        }
    }
}

/// No label is used before the one below it. So a label is at most one above the highest that any earlier variable can
/// take. One that is lost needs the label below it, which no earlier variable had.
pub struct FirstUses {
    pub labels: Vec<Var>,
    pub count: u32,
}

impl Propagator for FirstUses {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.labels.iter().map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, _interests: usize) -> usize {
        4 * self.count as usize
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let mut allowed = 1;
        for (index, &var) in self.labels.iter().enumerate() {
            if allowed >= self.count || !enforced {
                break;
            }
            store.narrow(var.within(below(allowed)), Hint::new(0, index))?;
            allowed = allowed.max(top(store.domain(var)) + 2);
        }
        Ok(())
    }

    fn explain(&mut self, hint: Hint, gone: Lit, why: &mut Reason) {
        let before = gone.mask.trailing_zeros() - 1;
        self.labels[..hint.index()].iter().for_each(|var| why.cite(!var.is(before)));
    }
}
