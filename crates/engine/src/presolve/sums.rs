//! Sums: one term for each variable, then the cheapest propagator that loses nothing.

use super::Builder;
use super::leftovers::Total;
use crate::mask::{select, top};
use crate::propagators::{Count, Group, GroupedSum, Sum, Summand};
use crate::state::View;
use crate::{Lit, Term, Var, bits};

/// How many variables are tried as the start of the next group.
const GROUP_SEEDS: usize = 6;

/// A sum in which no term is constant and the bounds are within reach.
pub struct Tidy {
    pub terms: Vec<Summand>,
    pub min: i64,
    pub max: i64,
}

/// A sum of bits, each times a scale.
struct Linear {
    terms: Vec<(Var, i64)>,
    min: i64,
    max: i64,
}

impl Linear {
    /// If all scales are the same, the variables and the bounds on the total of their bits.
    fn unscaled(&self) -> Option<(Vec<Var>, i64, i64)> {
        let scale = self.terms.first()?.1;
        let (min, max) = if scale > 0 { (self.min, self.max) } else { (-self.max, -self.min) };
        let (min, max) = (-(-min).div_euclid(scale.abs()), max.div_euclid(scale.abs()));
        self.terms
            .iter()
            .all(|term| term.1 == scale)
            .then(|| (self.terms.iter().map(|term| term.0).collect(), min, max))
    }
}

impl Builder {
    pub fn sum(&mut self, guard: Lit, terms: &[Term], min: i64, max: i64) {
        let Some(tidy) = self.tidy(guard, terms, min, max) else { return };
        let linear = self.linear(&tidy);
        if let Some((vars, total, max)) = linear.as_ref().and_then(Linear::unscaled)
            && total == max
        {
            self.totals.push(Total { guard, vars, total });
        }
        if self.try_special(guard, &tidy, linear.as_ref())
            || self.try_labelled_cage(guard, &tidy)
            || linear.is_none() && self.try_table(guard, &tidy)
        {
            return;
        }
        linear.inspect(|linear| self.group(guard, linear));
        self.add(guard, Sum::new(tidy.terms, tidy.min, tidy.max));
    }

    /// Posts an equation that follows from others. Those come in dozens, so it gets no costly help.
    pub fn implied_sum(&mut self, guard: Lit, terms: &[Term], total: i64) {
        let Some(tidy) = self.tidy(guard, terms, total, total) else { return };
        if !self.try_special(guard, &tidy, self.linear(&tidy).as_ref()) {
            self.add(guard, Sum::new(tidy.terms, tidy.min, tidy.max));
        }
    }

    /// Weighs the variables, and posts a clause, a pair, a count or a cage if the sum is one.
    fn try_special(&mut self, guard: Lit, tidy: &Tidy, linear: Option<&Linear>) -> bool {
        let fits = |total: i64| (tidy.min..=tidy.max).contains(&total);
        match &tidy.terms[..] {
            [only] if only.gate == Lit::TRUE => {
                self.clause(guard, [only.var.within(select(self.domain(only.var), |bit| fits(only.at(bit))))]);
                true
            }
            [first, second] if first.gate == Lit::TRUE && second.gate == Lit::TRUE => {
                let partners = |bit| select(self.domain(second.var), |other| fits(first.at(bit) + second.at(other)));
                let allowed = (0..=top(self.domain(first.var))).map(partners).collect();
                self.pair(guard, first.var, second.var, &allowed);
                true
            }
            terms => {
                self.weigh(terms.iter().map(|term| term.var));
                self.try_count(guard, tidy)
                    || linear
                        .and_then(Linear::unscaled)
                        .is_some_and(|(vars, min, max)| self.try_cage(guard, vars, min, max))
            }
        }
    }

    /// Merges all that depends on one variable alone. Gives nothing if the sum always or never holds.
    fn tidy(&mut self, guard: Lit, terms: &[Term], min: i64, max: i64) -> Option<Tidy> {
        let mut summands = Vec::with_capacity(terms.len());
        let mut unary: Vec<(Var, &Term)> = Vec::with_capacity(terms.len());
        for term in terms.iter().filter(|term| !self.is_false(term.when)) {
            let (var, domain) = (term.value.var, self.domain(term.value.var));
            let number = |bit| term.value.values.at(bit);
            if self.is_true(term.when) || term.when.var == var {
                unary.push((var, term));
            } else if bits(domain).all(|bit| number(bit) == number(top(domain))) {
                unary.push((term.when.var, term));
            } else {
                summands.push(Summand::new(term.when, var, domain, number));
            }
        }
        unary.sort_by_key(|&(var, _)| var);
        for group in unary.chunk_by(|first, second| first.0 == second.0) {
            let var = group[0].0;
            let share = |term: &Term, bit: u32| {
                let counts = term.when.var != var || term.when.mask >> bit & 1 != 0;
                let own_bit = if term.value.var == var { bit } else { top(self.domain(term.value.var)) };
                if counts { term.value.values.at(own_bit) } else { 0 }
            };
            let number = |bit| group.iter().map(|(_, term)| share(term, bit)).sum();
            summands.push(Summand::new(Lit::TRUE, var, self.domain(var), number));
        }
        let (mut least, mut most, mut constant) = (0, 0, 0);
        summands.retain(|summand| {
            let (low, high) = summand.range(|var| self.domain(var));
            (least, most) = (least + low, most + high);
            constant += if low == high { low } else { 0 };
            low < high
        });
        let (min, max) = (min.max(least), max.min(most));
        if min > max {
            self.clause(guard, []);
        }
        (min <= max && (min, max) != (least, most)).then(|| Tidy {
            terms: summands,
            min: min - constant,
            max: max - constant,
        })
    }

    fn linear(&self, tidy: &Tidy) -> Option<Linear> {
        let mut linear = Linear { terms: Vec::with_capacity(tidy.terms.len()), min: tidy.min, max: tidy.max };
        for term in &tidy.terms {
            let (scale, offset) = term.line(self.domain(term.var)).filter(|_| term.gate == Lit::TRUE)?;
            linear.terms.push((term.var, scale));
            (linear.min, linear.max) = (linear.min - offset, linear.max - offset);
        }
        Some(linear)
    }

    /// Posts a count, if each term takes two numbers and all are the same step apart.
    fn try_count(&mut self, guard: Lit, tidy: &Tidy) -> bool {
        let (mut lits, mut least, mut common_step) = (Vec::new(), 0, None);
        for term in &tidy.terms {
            let (domain, (low, high)) = (self.domain(term.var), term.range(|var| self.domain(var)));
            let is_two_valued = bits(domain).all(|bit| term.at(bit) == low || term.at(bit) == high);
            if term.gate != Lit::TRUE || !is_two_valued || *common_step.get_or_insert(high - low) != high - low {
                return false;
            }
            lits.push(term.var.within(select(domain, |bit| term.at(bit) == high)));
            least += low;
        }
        let Some(step) = common_step else { return false };
        self.count(guard, lits, ((tidy.min - least + step - 1) / step) as u32, ((tidy.max - least) / step) as u32);
        true
    }

    /// Between `min` and `max` of the literals hold.
    pub fn count(&mut self, guard: Lit, lits: Vec<Lit>, min: u32, max: u32) {
        let len = lits.len() as u32;
        if min > max.min(len) {
            self.clause(guard, []);
        } else if min == 1 && max >= len {
            self.clause(guard, lits);
        } else if min == 0 && max == len.wrapping_sub(1) {
            self.clause(guard, lits.into_iter().map(|lit| !lit));
        } else {
            self.add(guard, Count::between(lits, min, max.min(len)));
        }
    }

    /// Adds bounds that know which variables of equal scale differ, if any do.
    fn group(&mut self, guard: Lit, linear: &Linear) {
        let groups = distinct_groups(&linear.terms, |first, second| self.are_peers(first, second));
        if groups.len() < linear.terms.len() {
            self.add(guard, GroupedSum::new(groups, linear.min, linear.max));
        }
    }
}

/// Sorts variables with scales into groups that share a scale and all differ, the largest found first.
pub fn distinct_groups(terms: &[(Var, i64)], are_peers: impl Fn(Var, Var) -> bool) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut rest = terms.to_vec();
    loop {
        let clique_from = |&(seed, scale): &(Var, i64)| {
            let mut vars = vec![seed];
            for &(var, _) in rest.iter().filter(|term| term.1 == scale) {
                if vars.iter().all(|&member| member != var && are_peers(member, var)) {
                    vars.push(var);
                }
            }
            Group { scale, vars }
        };
        let Some(group) = rest.iter().take(GROUP_SEEDS).map(clique_from).max_by_key(|group| group.vars.len()) else {
            return groups;
        };
        for &var in &group.vars {
            // A variable may stand in two terms.
            rest.iter().position(|&term| term == (var, group.scale)).map(|index| rest.remove(index));
        }
        groups.push(group);
    }
}
