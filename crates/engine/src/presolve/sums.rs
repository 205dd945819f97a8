//! Sums: one term for each variable, then the cheapest propagator that loses nothing.

use super::Builder;
use super::equal_totals::Balance;
use super::leftovers::Total;
use super::linear::Linear;
use crate::mask::{select, top};
use crate::propagators::{Count, GroupedSum, Sum, Summand};
use crate::state::View;
use crate::{Lit, Term, Var, bits};
use std::sync::Arc;

/// The most constant literals that are added to a count.
const MAX_PADDING: i64 = 4;
/// Chaining balances takes time with the square of their number.
const MAX_BALANCES: usize = 200;

/// A sum in which no term is constant and the bounds are within reach.
pub struct NormalSum {
    pub terms: Vec<Summand>,
    pub min: i64,
    pub max: i64,
}

impl Builder {
    pub fn sum(&mut self, guard: Lit, terms: &[Term], min: i64, max: i64) {
        if !self.ladders.is_empty() && self.try_wide_sum(guard, terms, min, max) {
            return;
        }
        let plain =
            Linear::of_terms(terms, min, max).and_then(|linear| self.plain_total(&linear).map(|it| (linear, it)));
        if let Some((linear, total)) = &plain
            && let Some(sets) = self.cage_sets(guard, &total.0, total.1, total.2)
        {
            self.derive_from_sum(guard, linear);
            self.weigh(total.0.iter().copied());
            return self.cage_of_sets(guard, total.0.clone(), &sets);
        }
        let Some(normal) = self.normalise(guard, terms, min, max) else { return };
        let linear = self.linear(&normal);
        linear.iter().for_each(|linear| self.derive_from_sum(guard, linear));
        self.post_normal_sum(guard, normal, linear);
    }

    fn derive_from_sum(&mut self, guard: Lit, linear: &Linear) {
        if let Some((vars, total, _)) = linear.unscaled().filter(|(_, min, max)| min == max) {
            self.totals.push(Total { guard, vars, total, beside: None });
        } else if guard == Lit::TRUE && self.balances.len() < MAX_BALANCES {
            self.balances.extend(Balance::of(linear));
        }
        if let Some(shorter) = self.without_houses(linear) {
            self.implied_sum(guard, shorter);
        }
    }

    /// The variables and bounds of an equation over three or more variables with three or more values each, if it is
    /// one of plain bits. Nothing but a cage can then be simpler, and that needs no summands.
    fn plain_total(&self, linear: &Linear) -> Option<(Vec<Var>, i64, i64)> {
        let is_wide = |term: &(Var, i64)| self.domain(term.0).count_ones() > 2;
        let is_in_order = linear.terms.is_sorted_by(|a, b| a.0 < b.0);
        (linear.min == linear.max && linear.terms.len() > 2 && is_in_order && linear.terms.iter().all(is_wide))
            .then(|| linear.unscaled())?
    }

    /// Posts a sum that follows from others.
    pub fn implied_sum(&mut self, guard: Lit, linear: Linear) {
        if let Some((vars, min, max)) = self.plain_total(&linear)
            && let Some(sets) = self.cage_sets(guard, &vars, min, max)
        {
            self.weigh(vars.iter().copied());
            return self.cage_of_sets(guard, vars, &sets);
        }
        let Some(normal) = self.normalise(guard, &linear.to_terms(), linear.min, linear.max) else { return };
        let linear = self.linear(&normal);
        self.post_normal_sum(guard, normal, linear);
    }

    fn post_normal_sum(&mut self, guard: Lit, normal: NormalSum, linear: Option<Linear>) {
        if self.try_special(guard, &normal, linear.as_ref())
            || self.try_labelled_cage(guard, &normal)
            || linear.is_none() && self.try_table(guard, &normal)
        {
            return;
        }
        let grouping = linear.map(|linear| Arc::new(self.grouping(linear)));
        if let Some(grouping) = grouping.as_ref().filter(|grouping| grouping.lens.len() < grouping.terms.len()) {
            self.add(guard, GroupedSum::new(grouping.clone()));
        }
        let ranges = normal.terms.iter().map(|term| term.range(|var| self.domain(var)));
        let (least, most) = ranges.fold((0, 0), |(least, most), (low, high)| (least + low, most + high));
        let binds = [normal.min > least, normal.max < most];
        self.add(guard, Sum::new(normal.terms, normal.min, normal.max, grouping, binds));
    }

    /// Weighs the variables, and posts a clause, a pair, a count or a cage if the sum is one.
    fn try_special(&mut self, guard: Lit, normal: &NormalSum, linear: Option<&Linear>) -> bool {
        let fits = |total: i64| (normal.min..=normal.max).contains(&total);
        match &normal.terms[..] {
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
                self.try_count(guard, normal)
                    || linear
                        .and_then(Linear::unscaled)
                        .is_some_and(|(vars, min, max)| self.try_cage(guard, vars, min, max))
            }
        }
    }

    /// Merges all that depends on one variable alone. Gives nothing if the sum always or never holds.
    fn normalise(&mut self, guard: Lit, terms: &[Term], min: i64, max: i64) -> Option<NormalSum> {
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
            if let [(_, Term { when: Lit::TRUE, value })] = group {
                summands.push(Summand::new(Lit::TRUE, var, self.domain(var), |bit| value.values.at(bit)));
                continue;
            }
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
        (min <= max && (min, max) != (least, most)).then(|| NormalSum {
            terms: summands,
            min: min - constant,
            max: max - constant,
        })
    }

    /// Posts a count, if each term takes two numbers and all are the same step apart. One term may instead go down by
    /// that step with each bit: it holds the count. With `n` terms at their higher number, the total is `least + step ×
    /// n`. So the bounds on the total are bounds on `n`, rounded inwards, and nothing is lost or gained. A holder adds
    /// `± step × bit`, which moves both bounds by its bit; if it rises, counting the false literals turns the sign.
    fn try_count(&mut self, guard: Lit, normal: &NormalSum) -> bool {
        let (mut lits, mut least, mut common_step, mut holder) = (Vec::new(), 0, None, None);
        for term in &normal.terms {
            let (domain, (low, high)) = (self.domain(term.var), term.range(|var| self.domain(var)));
            let is_two_valued = bits(domain).all(|bit| term.at(bit) == low || term.at(bit) == high);
            if term.gate == Lit::TRUE && is_two_valued && *common_step.get_or_insert(high - low) == high - low {
                lits.push(term.var.within(select(domain, |bit| term.at(bit) == high)));
                least += low;
            } else if term.gate != Lit::TRUE || holder.replace(term).is_some() {
                return false;
            }
        }
        let Some(step) = common_step else { return false };
        let bounds = |least: i64| (-(least - normal.min).div_euclid(step), (normal.max - least).div_euclid(step));
        let Some(holder) = holder else {
            let (min, max) = bounds(least);
            if guard == Lit::TRUE && min == max {
                self.exact_counts.push((lits.clone(), min as u32));
            }
            self.count(guard, lits, min as u32, max as u32);
            return true;
        };
        let line = holder.line(self.domain(holder.var)).filter(|line| line.0.abs() == step);
        let Some((scale, offset)) = line else { return false };
        let (mut min, mut max) = bounds(least + offset);
        if scale > 0 {
            lits.iter_mut().for_each(|lit| *lit = !*lit);
            (min, max) = (lits.len() as i64 - max, lits.len() as i64 - min);
        }
        // Literals that always hold make up for bounds below the holder's bit.
        let padding = (-min).max(0);
        if min <= max && padding <= MAX_PADDING {
            if padding == 0 {
                self.spread(guard, &lits, min as u32, holder.var);
            }
            lits.extend((0..padding).map(|_| Lit::TRUE));
            self.add(guard, Count::following(lits, holder.var, (min + padding) as u32, (max + padding) as u32));
        }
        min <= max && padding <= MAX_PADDING
    }

    /// Between `min` and `max` of the literals hold.
    pub fn count(&mut self, guard: Lit, lits: Vec<Lit>, min: u32, max: u32) {
        let len = lits.len() as u32;
        self.spread(guard, &lits, min, Var::CONSTANT);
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
}
