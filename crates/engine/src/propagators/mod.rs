//! Propagators: each removes values that one constraint rules out, and can say why afterwards.
//!
//! A new one needs a case of `Constraint`, an arm in `presolve`, and cases in `tests/random.rs` and `tests/plain.rs`.
//! Without a kernel (`lanes::kernels`), a model that has it is not searched in lanes.

mod accepts;
mod area_totals;
mod areas_distinct;
mod before;
mod cage;
mod connected;
mod count;
mod crossings;
mod distinct;
mod distinct_among;
mod division;
mod equality;
mod first;
mod first_uses;
mod grouped_sum;
mod growth;
mod ladder;
mod network;
mod no_short_loop;
mod pair;
mod polyomino;
mod reach;
mod spread;
mod sum;
mod summand;
mod table;
mod variety;

pub use accepts::Accepts;
pub use area_totals::AreaTotals;
pub use areas_distinct::AreasDistinct;
pub use before::Before;
pub use cage::{Cage, Combination, CommonPeers};
pub use connected::{Connected, Shape};
pub use count::Count;
pub use crossings::Crossings;
pub use distinct::Distinct;
pub use distinct_among::DistinctAmong;
pub use division::Division;
pub use equality::Equality;
pub use first::First;
pub use first_uses::FirstUses;
pub use grouped_sum::{GroupedSum, Grouping};
pub use growth::Growth;
pub use ladder::Ladder;
pub use network::{Flood, Network};
pub use no_short_loop::NoShortLoop;
pub use pair::Pair;
pub use polyomino::{Neighbours, Polyomino};
pub use reach::Reach;
pub use spread::Spread;
pub use sum::Sum;
pub use summand::Summand;
pub use table::Table;
pub use variety::Variety;

use crate::Lit;
use crate::lanes::Planner;
use crate::state::{Reason, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropagatorId(pub u32);

/// A propagator's note to itself on how it made a deduction: one of eight kinds, and an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(u32);

impl Tag {
    pub const NONE: Tag = Tag(0);

    #[inline]
    pub fn new(kind: u32, index: usize) -> Self {
        debug_assert!(kind < 8, "a kind has three bits");
        Tag((index as u32) << 3 | kind)
    }

    pub fn kind(self) -> u32 {
        self.0 & 7
    }

    pub fn index(self) -> usize {
        (self.0 >> 3) as usize
    }
}

/// Why propagation cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// A deduction would have emptied a domain. The store has the details.
    Wipeout,
    /// The constraint cannot be satisfied.
    Broken(Tag),
}

pub type Propagation = Result<(), Conflict>;

/// Lower tiers reach their fixed point before a higher one runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Cheap,
    Middling,
    Costly,
}

/// A propagator keeps no state between calls, only buffers, so backtracking never concerns it.
///
/// A reason is asked for later, on the domains just before the change. Those may be narrower than the ones that
/// the propagator read, by its own earlier changes in the same run, so an argument must survive narrowing.
pub trait Propagator: Send {
    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }

    /// Lists literals: the propagator runs again when a value of one of them goes, by its own doing too.
    fn interests(&self, lits: &mut Vec<Lit>);

    /// Lists literals: it also runs again when one of them becomes true.
    fn awaits(&self, _lits: &mut Vec<Lit>) {}

    fn tier(&self) -> Tier;

    /// The rough cost of one run, given the number of its interests. The unit is one look at a variable, and each
    /// propagator's numbers are fitted to its time: they only schedule the search, and cannot change a result.
    fn work(&self, interests: usize) -> usize {
        4 + 2 * interests
    }

    /// Narrows domains if `enforced`. Otherwise the guard is open, and it may only report [`Conflict::Broken`].
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation;

    /// Adds the kernels that stand for it. Gives nothing if it has none, and then the model is not searched in lanes.
    fn plan(&self, _planner: &mut Planner) -> Option<()> {
        None
    }

    /// Cites facts under which the constraint rules out `gone`, some of the values that one change removed.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason);

    /// Cites facts under which the constraint cannot be satisfied.
    fn explain_failure(&mut self, tag: Tag, why: &mut Reason) {
        self.explain(tag, Lit::FALSE, why);
    }
}
