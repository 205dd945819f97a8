//! Limits on how often each value occurs among some variables. If they add up to just the number of variables, every
//! limit is reached.

use super::Builder;
use crate::mask::select;
use crate::state::View;
use crate::{Constraint, Lit, Mask, Term, Values, Var};
use rustc_hash::FxHashMap;

/// One of the model's sums, which says that at most `most` of some variables take `value`, plus the bit of `holder`.
struct Limit {
    index: usize,
    value: Mask,
    holder: Option<Var>,
    most: i64,
    /// Whether that is the sum's upper bound. Otherwise all its terms are negated.
    is_upper: bool,
}

impl Builder {
    /// Raises the lower bound of each sum that must reach its upper one.
    pub fn fill_pigeonholes(&self, constraints: &mut [(Lit, Constraint)]) {
        let mut groups = FxHashMap::<Vec<Var>, Vec<Limit>>::default();
        for (index, (guard, constraint)) in constraints.iter().enumerate() {
            if let (&Lit::TRUE, Constraint::Sum { terms, min, max }) = (guard, constraint)
                && min < max
                && let Some((vars, limit)) = self.limit(index, terms, *min, *max)
            {
                groups.entry(vars).or_default().push(limit);
            }
        }
        for (vars, limits) in groups {
            let values = limits.iter().fold(0, |values, limit| values | limit.value);
            let mut holders: Vec<Var> = limits.iter().filter_map(|limit| limit.holder).collect();
            holders.sort_unstable();
            if self.union(&vars) & !values != 0 || values.count_ones() as usize != limits.len() {
                continue;
            }
            let Some(held) = most_of_bits(constraints, &holders) else { continue };
            if limits.iter().fold(held, |room, limit| room.saturating_add(limit.most)) == vars.len() as i64 {
                for Limit { index, is_upper, .. } in limits {
                    let Constraint::Sum { min, max, .. } = &mut constraints[index].1 else { continue };
                    if is_upper { *min = *max } else { *max = *min }
                }
            }
        }
    }

    /// Reads a sum as a limit, with the sorted variables that it counts.
    fn limit(&self, index: usize, terms: &[Term], min: i64, max: i64) -> Option<(Vec<Var>, Limit)> {
        let (mut vars, mut counted, mut holder) = (Vec::new(), None, None);
        for Term { when, value } in terms {
            (*when == Lit::TRUE).then_some(())?;
            let domain = self.domain(value.var);
            let marked = select(domain, |bit| value.values.at(bit) != 0);
            match value.values {
                Values::Affine { scale, offset: 0 } if holder.is_none() && scale.abs() == 1 => {
                    holder = Some((value.var, scale))
                }
                Values::Table(_) if marked == 0 => vars.push(value.var),
                Values::Table(_) if marked.is_power_of_two() => {
                    let own = (marked, value.values.at(marked.trailing_zeros()));
                    (*counted.get_or_insert(own) == own && own.1.abs() == 1).then(|| vars.push(value.var))?;
                }
                _ => return None,
            }
        }
        let (value, sign) = counted.filter(|counted| holder.is_none_or(|holder| holder.1 == -counted.1))?;
        vars.sort_unstable();
        let most = if sign > 0 { max } else { min.saturating_neg() };
        (most.abs() < 1 << 32)
            .then(|| (vars, Limit { index, value, holder: holder.map(|holder| holder.0), most, is_upper: sign > 0 }))
    }
}

/// The most that the bits of the sorted variables add up to, if a sum says so.
fn most_of_bits(constraints: &[(Lit, Constraint)], vars: &[Var]) -> Option<i64> {
    let is_bit = |term: &Term| term.when == Lit::TRUE && term.value.values == Values::Affine { scale: 1, offset: 0 };
    vars.is_empty().then_some(0).or_else(|| {
        constraints.iter().find_map(|(guard, constraint)| match constraint {
            Constraint::Sum { terms, max, .. } if *guard == Lit::TRUE && terms.iter().all(is_bit) => {
                terms.iter().map(|term| &term.value.var).eq(vars).then_some(*max)
            }
            _ => None,
        })
    })
}
