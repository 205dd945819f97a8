//! What is left when known sums are taken from the known total of some houses.

use super::Builder;
use crate::state::View;
use crate::{Lit, Lookup, Term, Values, Var, bits};
use std::collections::BTreeSet;

/// Leftovers with more variables than this say too little, unless they lie in one house.
const MAX_LEFTOVER: usize = 5;
/// The most houses that are added up.
const MAX_RUN: usize = 16;

/// Under `guard`, the bits of `vars` add up to `total`. No variable is fixed or repeated.
pub struct Total {
    pub guard: Lit,
    pub vars: Vec<Var>,
    pub total: i64,
}

/// Some disjoint houses.
struct Zone {
    vars: Vec<Var>,
    contains: Vec<bool>,
    /// The total of the bits of `vars`, which are the members that are not fixed.
    total: i64,
}

/// Under all of `guards`, the bits of the variables, each times its sign, add up to `total`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Leftover {
    terms: Vec<(Var, i64)>,
    total: i64,
    guards: Vec<Lit>,
}

impl Zone {
    /// Subtracts disjoint sums that lie wholly inside or, if `overhang` is allowed, mostly so.
    fn leftover(&self, totals: &[Total], overhang: bool, limit: usize, covered: &mut [bool]) -> Option<Leftover> {
        let mut leftover = Leftover { terms: Vec::new(), total: self.total, guards: Vec::new() };
        covered.fill(false);
        for Total { guard, vars, total } in totals {
            let inside = vars.iter().filter(|var| self.contains[var.index()]).count();
            let is_taken = if overhang { 2 * inside > vars.len() } else { inside == vars.len() };
            if is_taken && !vars.iter().any(|var| covered[var.index()]) {
                vars.iter().for_each(|var| covered[var.index()] = true);
                leftover.terms.extend(vars.iter().filter(|var| !self.contains[var.index()]).map(|&var| (var, -1)));
                leftover.total -= total;
                leftover.guards.push(*guard);
            }
        }
        leftover.terms.extend(self.vars.iter().filter(|var| !covered[var.index()]).map(|&var| (var, 1)));
        if leftover.guards.is_empty() || leftover.terms.len() > limit {
            return None;
        }
        leftover.guards.retain(|&guard| guard != Lit::TRUE);
        // One form for each equation, so that the two sides of a cut give it only once.
        leftover.terms.sort_unstable();
        if leftover.terms.first().is_some_and(|&(_, sign)| sign < 0) {
            leftover.terms.iter_mut().for_each(|(_, sign)| *sign = -*sign);
            leftover.total = -leftover.total;
        }
        Some(leftover)
    }
}

impl Builder {
    /// Posts the leftovers of each run of houses that are disjoint and were posted one after another.
    pub fn derive_leftovers(&mut self) {
        let mut totals = std::mem::take(&mut self.totals);
        if totals.is_empty() {
            return;
        }
        // Of two sums that overlap only the first is used, so that should be one that always holds.
        totals.sort_by_key(|total| total.guard != Lit::TRUE);
        let var_count = self.problem.domains.len();
        let mut covered = vec![false; var_count];
        let mut leftovers = BTreeSet::new();
        for family in self.families() {
            for first in 0..family.len() {
                let mut zone = Zone { vars: Vec::new(), contains: vec![false; var_count], total: 0 };
                for (index, house) in family[first..].iter().take(MAX_RUN).enumerate() {
                    self.annex(&mut zone, house);
                    leftovers.extend(zone.leftover(&totals, true, MAX_LEFTOVER, &mut covered));
                    let limit = if index == 0 { house.len() } else { MAX_LEFTOVER };
                    leftovers.extend(zone.leftover(&totals, false, limit, &mut covered));
                }
            }
        }
        for Leftover { terms, total, guards } in leftovers {
            let term = |(var, scale)| Term {
                when: Lit::TRUE,
                value: Lookup { var, values: Values::Affine { scale, offset: 0 } },
            };
            let guard = self.all_of(&guards);
            self.implied_sum(guard, &terms.into_iter().map(term).collect::<Vec<_>>(), total);
        }
    }

    fn annex(&self, zone: &mut Zone, house: &[Var]) {
        zone.total += bits(self.union(house)).map(i64::from).sum::<i64>();
        for &var in house {
            if self.fixed(var) == 0 {
                zone.vars.push(var);
                zone.contains[var.index()] = true;
            } else {
                zone.total -= i64::from(self.domain(var).trailing_zeros());
            }
        }
    }

    /// Sorts the houses into lists of disjoint ones.
    fn families(&self) -> Vec<Vec<&[Var]>> {
        let mut rest: Vec<&[Var]> = self.problem.houses.iter().collect();
        let mut families = Vec::new();
        while !rest.is_empty() {
            let mut used = vec![false; self.problem.domains.len()];
            let joins = |house: &mut &[Var]| {
                let is_disjoint = !house.iter().any(|var| used[var.index()]);
                house.iter().for_each(|var| used[var.index()] |= is_disjoint);
                is_disjoint
            };
            families.push(rest.extract_if(.., joins).collect());
        }
        families
    }
}
