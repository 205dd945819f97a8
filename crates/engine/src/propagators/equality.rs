//! Whether two variables are equal, such as the labels at the ends of an edge.

use super::{Propagation, Propagator, Tag, Tier};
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

/// Two variables are equal if a literal holds.
pub struct Equality {
    pub holds: Lit,
    pub vars: [Var; 2],
    /// Whether they differ if it does not.
    pub is_exact: bool,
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
            store.narrow(!self.holds, Tag::new(APART, 0))
        } else if store.is_true(self.holds) {
            store.narrow(first.within(store.domain(second)), Tag::new(EQUAL, 1))?;
            store.narrow(second.within(shared), Tag::new(EQUAL, 0))
        } else if !self.is_exact {
            Ok(())
        } else if store.fixed(first) & store.fixed(second) != 0 {
            store.narrow(self.holds, Tag::new(ALIKE, 0))
        } else if store.is_false(self.holds) {
            store.narrow(first.within(!store.fixed(second)), Tag::new(UNEQUAL, 1))?;
            store.narrow(second.within(!store.fixed(first)), Tag::new(UNEQUAL, 0))
        } else {
            Ok(())
        }
    }

    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let ([first, second], source) = (self.vars, self.vars[tag.index()]);
        match tag.kind() {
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
