//! Sums of bits with scales, and the groups of their variables that differ.

use super::Builder;
use super::sums::NormalSum;
use crate::propagators::Grouping;
use crate::state::View;
use crate::{Lit, Lookup, Term, Values, Var, bits};

/// How many variables are tried as the start of the next group.
const GROUP_SEEDS: usize = 6;
/// A scale that most of a house has shows among its first few terms.
const SCALES_TRIED: usize = 3;
/// From this many terms on, the houses of each family are tried as groups too.
const LONG: usize = 7;

/// A sum of the bits of different open variables, each times a scale that is not 0.
#[derive(Clone)]
pub struct Linear {
    pub terms: Vec<(Var, i64)>,
    pub min: i64,
    pub max: i64,
}

impl Linear {
    /// If all scales are the same, the variables and the bounds on the total of their bits.
    pub fn unscaled(&self) -> Option<(Vec<Var>, i64, i64)> {
        let scale = self.terms.first()?.1;
        let (min, max) = if scale > 0 { (self.min, self.max) } else { (-self.max, -self.min) };
        let (min, max) = (-(-min).div_euclid(scale.abs()), max.div_euclid(scale.abs()));
        let is_even = self.terms.iter().all(|term| term.1 == scale);
        is_even.then(|| (self.terms.iter().map(|term| term.0).collect(), min, max))
    }

    pub fn to_terms(&self) -> Vec<Term> {
        let value = |var, scale| Lookup { var, values: Values::Affine { scale, offset: 0 } };
        self.terms.iter().map(|&(var, scale)| Term { when: Lit::TRUE, value: value(var, scale) }).collect()
    }
}

impl Builder {
    pub fn linear(&self, normal: &NormalSum) -> Option<Linear> {
        let mut linear = Linear { terms: Vec::with_capacity(normal.terms.len()), min: normal.min, max: normal.max };
        for term in &normal.terms {
            let (scale, offset) = term.line(self.domain(term.var)).filter(|_| term.gate == Lit::TRUE)?;
            linear.terms.push((term.var, scale));
            (linear.min, linear.max) = (linear.min - offset, linear.max - offset);
        }
        Some(linear)
    }

    /// The same sum without the houses that it mostly covers, if there are any. A house's bits have a known total, so
    /// subtracting any multiple of that equation changes no solution.
    pub fn without_houses(&self, linear: &Linear) -> Option<Linear> {
        let mut shorter: Option<Linear> = None;
        for family in self.families.iter().filter(|family| 2 * linear.terms.len() > family.houses.get(0).len()) {
            for (place, house) in family.houses.iter().enumerate() {
                let terms = &shorter.as_ref().unwrap_or(linear).terms;
                let inside = || terms.iter().filter(|term| family.place(term.0) == Some(place));
                let count = |scale: i64| inside().filter(|term| term.1 == scale).count();
                let open = house.iter().filter(|&&var| self.fixed(var) == 0);
                let gain = |scale| count(scale) as isize - (open.clone().count() - inside().count()) as isize;
                let Some(scale) = inside().map(|term| term.1).take(SCALES_TRIED).find(|&scale| gain(scale) > 1) else {
                    continue;
                };
                let sum = shorter.get_or_insert_with(|| linear.clone());
                for &var in open {
                    match sum.terms.iter_mut().find(|term| term.0 == var) {
                        Some(term) => term.1 -= scale,
                        None => sum.terms.push((var, -scale)),
                    }
                }
                sum.terms.retain(|term| term.1 != 0);
                let fixed = house.iter().flat_map(|&var| bits(self.fixed(var))).sum::<u32>();
                let total = scale * (i64::from(bits(family.values).sum::<u32>()) - i64::from(fixed));
                (sum.min, sum.max) = (sum.min - total, sum.max - total);
            }
        }
        shorter
    }

    /// Sorts the terms into groups that share a scale and all differ, as few and large as can be found.
    pub fn grouping(&self, linear: Linear) -> Grouping {
        let Linear { mut terms, min, max } = linear;
        terms.sort_by_key(|term| term.1);
        let mut lens = Vec::with_capacity(terms.len());
        for run in terms.chunk_by_mut(|first, second| first.1 == second.1) {
            let mut best = (run.to_vec(), Vec::new());
            best.1 = self.group_greedily(&mut best.0);
            for family in self.families.iter().filter(|_| run.len() >= LONG) {
                // With the fullest houses first, their members are tried as seeds and find each other first.
                let size = |var| run.iter().filter(|term| family.place(term.0) == family.place(var)).count();
                let mut other = run.to_vec();
                other.sort_by_cached_key(|&(var, _)| std::cmp::Reverse(family.place(var).map(|at| (size(var), at))));
                let other_lens = self.group_greedily(&mut other);
                let merit = |lens: &[u8]| lens.iter().map(|&len| usize::from(len).pow(2)).sum::<usize>();
                if merit(&other_lens) > merit(&best.1) {
                    best = (other, other_lens);
                }
            }
            run.copy_from_slice(&best.0);
            lens.extend(best.1);
        }
        Grouping { terms, lens, min, max }
    }

    /// Reorders `terms` into groups, and returns their lengths.
    fn group_greedily(&self, mut terms: &mut [(Var, i64)]) -> Vec<u8> {
        let (mut lens, mut group, mut best) = (Vec::new(), Vec::new(), Vec::new());
        while !terms.is_empty() {
            best.clear();
            for seed in 0..terms.len().min(GROUP_SEEDS) {
                group.clear();
                group.push(seed);
                for (index, term) in terms.iter().enumerate() {
                    if group.iter().all(|&member: &usize| self.are_peers(terms[member].0, term.0)) && group.len() < 64 {
                        group.push(index);
                    }
                }
                if group.len() > best.len() {
                    std::mem::swap(&mut group, &mut best);
                }
            }
            best.sort_unstable();
            best.iter().enumerate().for_each(|(to, &from)| terms[to..=from].rotate_right(1));
            lens.push(best.len() as u8);
            terms = &mut terms[best.len()..];
        }
        lens
    }
}
