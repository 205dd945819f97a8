//! Sums of bits with scales, and the groups of their variables that differ.

use super::Builder;
use super::sums::NormalSum;
use crate::mask::{below, lowest, select};
use crate::propagators::Grouping;
use crate::state::View;
use crate::{Lit, Lookup, Mask, Term, Values, Var, bits};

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
    /// The terms as they stand, if each always counts and is its bit plus a small offset. They may repeat a variable.
    pub fn of_terms(terms: &[Term], min: i64, max: i64) -> Option<Self> {
        let mut linear = Linear { terms: Vec::with_capacity(terms.len()), min, max };
        for term in terms {
            let (Lit::TRUE, Values::Affine { scale: 1, offset: offset @ -64..=64 }) = (term.when, &term.value.values)
            else {
                return None;
            };
            linear.terms.push((term.value.var, 1));
            (linear.min, linear.max) = (linear.min.checked_sub(*offset)?, linear.max.checked_sub(*offset)?);
        }
        (linear.min.unsigned_abs() < 1 << 40).then_some(linear)
    }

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
            let (mut once, mut twice) = (0_u64, 0);
            for place in shorter.as_ref().unwrap_or(linear).terms.iter().filter_map(|term| family.place(term.0)) {
                (once, twice) = (once | 1 << place, twice | once & 1 << place);
            }
            for (place, house) in bits(twice).map(|place| (place as usize, family.houses.get(place as usize))) {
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
        let mut lens = Vec::with_capacity(terms.len());
        while !terms.is_empty() {
            // A group is sought among the next 64 terms, as a set of their positions.
            let near = below(terms.len().min(64) as u32);
            let peers_among =
                |own: u32, others| select(others, |at| self.are_peers(terms[own as usize].0, terms[at as usize].0));
            let mut best: Mask = 0;
            for seed in 0..terms.len().min(GROUP_SEEDS) as u32 {
                let (mut group, mut others) = (1 << seed, peers_among(seed, near));
                while others != 0 {
                    group |= lowest(others);
                    others = peers_among(others.trailing_zeros(), others & (others - 1));
                }
                if Mask::count_ones(group) > best.count_ones() {
                    best = group;
                }
                if best == near {
                    break;
                }
            }
            bits(best).enumerate().for_each(|(to, from)| terms[to..=from as usize].rotate_right(1));
            lens.push(best.count_ones() as u8);
            terms = &mut terms[best.count_ones() as usize..];
        }
        lens
    }
}
