//! One sequence comes before another, as words do in a dictionary.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::{below, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Var};

pub struct Before {
    pairs: Vec<[Var; 2]>,
    or_equal: bool,
}

impl Before {
    pub fn new(pairs: Vec<[Var; 2]>, or_equal: bool) -> Self {
        Self { pairs, or_equal }
    }

    /// The lowest value of the first variable and the highest of the second.
    fn extremes(view: &impl View, [first, second]: [Var; 2]) -> (u32, u32) {
        (view.domain(first).trailing_zeros(), top(view.domain(second)))
    }

    /// Whether the pairs from `start` on can be in order, and where those end that show it. A pair whose extremes are
    /// equal can at best tie, so the first other pair decides.
    fn can_hold(&self, view: &impl View, start: usize) -> (bool, usize) {
        let rest = self.pairs.iter().enumerate().skip(start).map(|(index, &pair)| (index, Self::extremes(view, pair)));
        let mut deciding = rest.filter(|(_, (low, high))| low != high);
        deciding.next().map_or((self.or_equal, self.pairs.len()), |(index, (low, high))| (low < high, index + 1))
    }
}

impl Propagator for Before {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.pairs.as_flattened().iter().map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Cheap
    }

    fn work(&self, _interests: usize) -> usize {
        8
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        if let (false, end) = self.can_hold(store, 0) {
            return Err(Conflict::Broken(Tag::new(0, end)));
        }
        // All earlier pairs can be equal at best, so this one is in order, and strictly unless the later ones can be.
        for (index, &[first, second]) in self.pairs.iter().enumerate().filter(|_| enforced) {
            let (may_tie, end) = self.can_hold(store, index + 1);
            let tag = Tag::new(0, if may_tie { index + 1 } else { end });
            let (low, high) = Self::extremes(store, [first, second]);
            store.narrow(first.within(below(high + u32::from(may_tie))), tag)?;
            store.narrow(second.within(!below(low + u32::from(!may_tie))), tag)?;
            if low < high {
                break;
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Before::plan(planner, &self.pairs, self.or_equal)
    }

    /// The tag says how many pairs had a part. The rule reads nothing but their extremes.
    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        for &[first, second] in &self.pairs[..tag.index()] {
            let (low, high) = Self::extremes(why, [first, second]);
            why.cite(first.within(!below(low)));
            why.cite(second.within(below(high + 1)));
        }
    }
}
