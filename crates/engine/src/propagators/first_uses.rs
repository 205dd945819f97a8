//! The labels of areas come in order, so that each division has one labelling.

use super::{Propagation, Propagator, Tag, Tier};
use crate::mask::{below, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Var};

/// No free label is used before the one below it. So a label is at most one above the highest that any earlier variable can
/// take. One that is lost needs the label below it, which no earlier variable had.
pub struct FirstUses {
    pub labels: Vec<Var>,
    /// The lower labels belong to anchors.
    pub free: std::ops::Range<u32>,
}

impl Propagator for FirstUses {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.labels.iter().map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, _interests: usize) -> usize {
        4 * self.free.end as usize
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let mut allowed = self.free.start + 1;
        for (index, &var) in self.labels.iter().enumerate() {
            if allowed >= self.free.end || !enforced {
                break;
            }
            store.narrow(var.within(below(allowed)), Tag::new(0, index))?;
            allowed = allowed.max(top(store.domain(var)) + 2);
        }
        Ok(())
    }

    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let before = gone.mask.trailing_zeros() - 1;
        self.labels[..tag.index()].iter().for_each(|var| why.cite(!var.is(before)));
    }
}
