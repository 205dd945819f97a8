//! What is left when known sums are taken from the known total of some houses.

use super::Builder;
use super::families::Family;
use super::linear::Linear;
use crate::poll::Poll;
use crate::state::View;
use crate::{Lit, Var, bits};
use std::ops::Range;
use std::sync::Arc;

/// Leftovers with more variables than this say too little, unless they lie in one house.
const MAX_LEFTOVER: usize = 5;
/// The most houses that are added up.
const MAX_RUN: usize = 16;

/// Under `guard`, the bits of `vars` add up to `total`, and the bits of `beside`. No variable is fixed, or repeated in
/// either.
#[derive(Clone)]
pub struct Total {
    pub guard: Lit,
    pub vars: Vec<Var>,
    pub total: i64,
    pub beside: Option<Arc<[Var]>>,
}

/// Under all of `guards`, the bits of the variables, each times its scale, add up to `total`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Leftover {
    terms: Vec<(Var, i64)>,
    total: i64,
    guards: Vec<Lit>,
}

/// A run of the houses of a family.
struct Zone<'a> {
    family: &'a Family,
    run: Range<usize>,
}

impl Zone<'_> {
    fn contains(&self, var: Var) -> bool {
        self.family.place(var).is_some_and(|place| self.run.contains(&place))
    }

    /// Subtracts those of `totals` that are disjoint from the ones before.
    fn leftover<'a>(&self, view: &Builder, totals: impl Iterator<Item = &'a Total>, covered: &mut [bool]) -> Leftover {
        let total = self.run.len() as i64 * bits(self.family.values).map(i64::from).sum::<i64>();
        let mut leftover = Leftover { terms: Vec::with_capacity(16), total, guards: Vec::new() };
        covered.fill(false);
        let mut others: Vec<Var> = Vec::new();
        for Total { guard, vars, total, beside } in totals {
            if !vars.iter().any(|var| covered[var.index()]) {
                vars.iter().for_each(|var| covered[var.index()] = true);
                leftover.terms.extend(vars.iter().filter(|&&var| !self.contains(var)).map(|&var| (var, -1)));
                leftover.total -= total;
                others.extend(beside.iter().flat_map(|beside| beside.iter()));
                leftover.guards.extend((*guard != Lit::TRUE).then_some(guard));
            }
        }
        for &var in self.run.clone().flat_map(|place| self.family.houses.get(place)) {
            match view.fixed(var) {
                0 if covered[var.index()] => {}
                0 => leftover.terms.push((var, 1)),
                value => leftover.total -= i64::from(value.trailing_zeros()),
            }
        }
        for var in others {
            match leftover.terms.iter_mut().find(|term| term.0 == var) {
                Some(term) => term.1 += 1,
                None => leftover.terms.push((var, 1)),
            }
        }
        leftover.terms.retain(|term| term.1 != 0);
        // One form for each equation, so that the two sides of a cut give it only once.
        leftover.terms.sort_unstable();
        if leftover.terms.first().is_some_and(|&(_, sign)| sign < 0) {
            leftover.terms.iter_mut().for_each(|(_, sign)| *sign = -*sign);
            leftover.total = -leftover.total;
        }
        leftover
    }
}

impl Builder {
    /// Posts the leftovers of each run of houses of a family.
    pub fn derive_leftovers(&mut self, totals: &[Total], stop: &mut Poll) -> Option<()> {
        let mut leftovers = Vec::new();
        for family in &self.families {
            stop.after(totals.len() * family.houses.len())?;
            self.list_leftovers(family, totals, &mut leftovers);
        }
        leftovers.sort_unstable();
        leftovers.dedup();
        for Leftover { terms, total, guards } in leftovers {
            let guard = self.all_of(&guards);
            self.implied_sum(guard, Linear { terms, min: total, max: total });
        }
        Some(())
    }

    fn list_leftovers(&self, family: &Family, totals: &[Total], leftovers: &mut Vec<Leftover>) {
        let len = family.houses.len();
        let mut counts = vec![0_i32; len * totals.len()];
        for (index, total) in totals.iter().enumerate() {
            total
                .vars
                .iter()
                .filter_map(|&var| family.place(var))
                .for_each(|at| counts[at * totals.len() + index] += 1);
        }
        let sizes: Vec<i32> = totals.iter().map(|total| total.vars.len() as i32).collect();
        let open = |house: &[Var]| house.iter().filter(|&&var| self.fixed(var) == 0).count() as i32;
        let open: Vec<i32> = family.houses.iter().map(open).collect();
        let (mut inside, mut covered) = (vec![0; totals.len()], vec![false; self.problem.domains.len()]);
        for first in 0..len {
            inside.fill(0);
            for last in first..len.min(first + MAX_RUN) {
                inside.iter_mut().zip(&counts[last * totals.len()..]).for_each(|(inside, count)| *inside += count);
                let (zone, open) = (Zone { family, run: first..last + 1 }, open[first..=last].iter().sum::<i32>());
                // Taking a sum away leaves this many terms fewer, if it is taken at all.
                let gains = || inside.iter().zip(&sizes).map(|(inside, size)| (2 * inside - size).max(0));
                let whole_gains =
                    || inside.iter().zip(&sizes).map(|(inside, size)| if inside == size { *size } else { 0 });
                let (gain, whole_gain) = (gains().sum::<i32>(), whole_gains().sum::<i32>());
                let whole_limit = if first == last { family.houses.get(first).len() } else { MAX_LEFTOVER };
                let mut consider = |gain: i32, limit: usize, gains: &mut dyn Iterator<Item = i32>| {
                    if gain > 0 && open - gain <= limit as i32 {
                        let taken = totals.iter().zip(gains).filter(|&(_, gain)| gain > 0).map(|(total, _)| total);
                        let mut beside = 0;
                        let taken =
                            taken.inspect(|it| beside = beside.max(it.beside.as_ref().map_or(0, |vars| vars.len())));
                        let leftover = zone.leftover(self, taken, &mut covered);
                        let limit = limit + beside;
                        leftovers.extend((leftover.terms.len() <= limit).then_some(leftover));
                    }
                };
                consider(whole_gain, whole_limit, &mut whole_gains());
                if gain > whole_gain {
                    consider(gain, MAX_LEFTOVER, &mut gains());
                }
            }
        }
    }
}
