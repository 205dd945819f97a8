//! Sums that say that two groups have equal totals. Where they chain many groups, each total is known in terms of one.

use super::Builder;
use super::leftovers::Total;
use super::linear::Linear;
use crate::{Lit, Var};
use std::sync::Arc;

/// Fewer groups seldom fill enough of some houses to leave little over.
const FEWEST_GROUPS: usize = 4;

/// The bits of the first variables add up to those of the second, and this much more.
pub struct Balance([Vec<Var>; 2], i64);

impl Balance {
    pub fn of(linear: &Linear) -> Option<Self> {
        let side = |sign: i64| linear.terms.iter().filter(move |term| term.1 == sign).map(|term| term.0);
        let (added, taken) = (side(1).count(), side(-1).count());
        (linear.min == linear.max && added.min(taken) > 0 && added + taken == linear.terms.len())
            .then(|| Self([side(1).collect(), side(-1).collect()], linear.min))
    }
}

impl Builder {
    /// The totals of all groups in long chains, each in terms of its chain's smallest group.
    pub fn chained_totals(&mut self) -> Vec<Total> {
        let (mut balances, mut totals) = (std::mem::take(&mut self.balances), Vec::new());
        while let Some(smallest) = balances.iter().flat_map(|balance| &balance.0).min_by_key(|group| group.len())
            && balances.len() + 1 >= FEWEST_GROUPS
        {
            let (beside, mut chain): (Arc<[Var]>, _) = (smallest[..].into(), vec![(smallest.clone(), 0)]);
            let mut next = 0;
            while let Some((group, excess)) = chain.get(next).cloned() {
                for Balance([first, second], more) in balances.extract_if(.., |balance| balance.0.contains(&group)) {
                    let (other, excess) = if first == group { (second, excess - more) } else { (first, excess + more) };
                    chain.extend(chain.iter().all(|known| known.0 != other).then_some((other, excess)));
                }
                next += 1;
            }
            let is_long = chain.len() >= FEWEST_GROUPS;
            let total = |(vars, total)| Total { guard: Lit::TRUE, vars, total, beside: Some(beside.clone()) };
            totals.extend(chain.into_iter().filter(|_| is_long).map(total));
        }
        totals
    }
}
