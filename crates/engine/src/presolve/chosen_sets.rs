//! The values that chosen members hold between them, as literals; and the sets of values that make a total.

use super::Builder;
use super::combinations::combinations;
use crate::mask::below;
use crate::propagators::{Count, DistinctAmong};
use crate::state::View;
use crate::{Lit, Lookup, Mask, Term, Values, Var, bits};
use std::ops::RangeInclusive;

/// Larger numbers could overflow when those of all nodes are added.
const LARGEST_ADDED_UP: i64 = 1 << 50;

/// With fewer terms that may or may not count, a sum loses little by not knowing that they differ.
const FEWEST_GATES: usize = 3;
/// A longer sum is over far more than a house or two.
const MOST_TERMS: usize = 40;

/// Chosen members that differ: for each bit, whether one holds it; and how many they are.
#[derive(Clone)]
pub struct ChosenSet {
    pub held: Vec<Lit>,
    pub size: Var,
}

/// Values that stand for the same number in every variable, and the sets of them that reach a total.
pub struct ValueSets {
    pub values: Mask,
    numbers: [i64; 64],
    totals: RangeInclusive<i64>,
    /// Missing if there are too many.
    combinations: Option<Vec<Mask>>,
}

impl ChosenSet {
    /// Its total, with the numbers of `sets`.
    fn terms(&self, sets: &ValueSets) -> impl Iterator<Item = Term> {
        bits(sets.values).map(|bit| {
            let values = Values::Affine { scale: sets.numbers[bit as usize], offset: 0 };
            Term { when: Lit::TRUE, value: Lookup { var: self.held[bit as usize].var, values } }
        })
    }
}

impl ValueSets {
    pub fn new<'a>(
        builder: &Builder,
        lookups: impl Iterator<Item = &'a Lookup>,
        totals: &RangeInclusive<i64>,
    ) -> Option<Self> {
        let (mut values, mut numbers): (Mask, _) = (0, [0; 64]);
        for lookup in lookups {
            for bit in bits(builder.domain(lookup.var)) {
                let number = lookup.values.at(bit);
                if values >> bit & 1 != 0 && numbers[bit as usize] != number || number.abs() > LARGEST_ADDED_UP {
                    return None;
                }
                (values, numbers[bit as usize]) = (values | 1 << bit, number);
            }
        }
        let combinations = combinations(values, |bit| numbers[bit as usize], 0..=64, totals);
        (values != !0).then(|| Self { values, numbers, totals: totals.clone(), combinations })
    }

    /// The sizes that a set may have, and size 0.
    pub fn sizes(&self) -> Mask {
        let any = below(self.values.count_ones() + 1);
        self.combinations.as_ref().map_or(any, |sets| sets.iter().fold(1, |sizes, set| sizes | 1 << set.count_ones()))
    }
}

impl Builder {
    /// Posts that chosen members differ, and are as many as one of `sizes`, if `guard` holds.
    fn chosen_set(&mut self, guard: Lit, members: Vec<(Lit, Var)>, values: Mask, sizes: Mask) -> ChosenSet {
        let (held, size) = (self.hidden_bools(values), self.hidden_var(sizes));
        self.add(guard, Count::equal_to(members.iter().map(|member| member.0).collect(), size));
        self.add(guard, DistinctAmong::new(members, held.clone()));
        ChosenSet { held, size }
    }

    /// The one set that all constraints share for members that always differ, unless they have every bit.
    pub fn shared_set(&mut self, members: &[(Lit, Var)]) -> Option<ChosenSet> {
        if let Some(set) = self.shared_sets.get(members) {
            return Some(set.clone());
        }
        let values =
            Some(members.iter().fold(0, |values, member| values | self.domain(member.1))).filter(|&it| it != !0)?;
        let set = self.chosen_set(Lit::TRUE, members.to_vec(), values, below(values.count_ones() + 1));
        self.add(Lit::TRUE, Count::equal_to(set.held.clone(), set.size));
        Some(self.shared_sets.entry(members.to_vec()).or_insert(set).clone())
    }

    /// Posts that chosen members differ if `guard` holds, and are then one of the `sets`. Returns a variable whose bit
    /// is their number. With `is_empty_otherwise`, none is chosen unless the guard holds.
    pub fn chosen_cage(
        &mut self,
        guard: Lit,
        is_empty_otherwise: bool,
        members: Vec<(Lit, Var)>,
        sets: &ValueSets,
    ) -> Var {
        let distinct = if is_empty_otherwise { Lit::TRUE } else { guard };
        let set = self.chosen_set(distinct, members, sets.values, sets.sizes());
        if sets.combinations.is_none() {
            self.add(distinct, Count::equal_to(set.held.clone(), set.size));
        }
        self.limit_set(guard, &set, sets);
        set.size
    }

    /// If `guard` holds, the set is one of `sets`, which are over the same values.
    pub fn limit_set(&mut self, guard: Lit, set @ ChosenSet { held, size }: &ChosenSet, sets: &ValueSets) {
        let flag = |bit: u32| held[bit as usize].var;
        if let Some(combinations) = &sets.combinations {
            let vars: Vec<Var> = [*size].into_iter().chain(bits(sets.values).map(flag)).collect();
            let row = |&set: &Mask| {
                [1 << set.count_ones()].into_iter().chain(bits(sets.values).map(move |bit| 1 << (set >> bit & 1)))
            };
            let cells: Vec<Mask> = combinations.iter().flat_map(row).collect();
            return self.table(guard, &vars, cells.chunks(vars.len()));
        }
        self.sum(guard, &Vec::from_iter(set.terms(sets)), *sets.totals.start(), *sets.totals.end());
    }

    /// Posts a sum again over sets of values, if it chooses among variables that always differ. What is learnt of a set
    /// holds for every order of its values.
    pub fn sum_of_sets(&mut self, guard: Lit, terms: &[Term], min: i64, max: i64) {
        let is_gated = |term: &&Term| term.when != Lit::TRUE && term.when.var != term.value.var;
        if terms.iter().filter(is_gated).count() < FEWEST_GATES || terms.len() > MOST_TERMS {
            return;
        }
        let (mut rest, mut restated) = (Vec::from_iter(terms), Vec::new());
        while let Some(&seed) = rest.iter().find(|term| is_gated(term)) {
            let mut group = vec![seed];
            rest.retain(|&term| {
                let is_mate = |other: &&Term| self.are_peers(other.value.var, term.value.var);
                let joins = term.value.values == seed.value.values && group.iter().all(is_mate);
                group.extend(joins.then_some(term));
                !joins && !std::ptr::eq(term, seed)
            });
            let mut members = Vec::from_iter(group.iter().map(|term| (term.when, term.value.var)));
            members.sort_unstable_by_key(|member| member.1);
            let is_worth_it = group.iter().copied().filter(is_gated).count() >= FEWEST_GATES;
            let sets =
                is_worth_it.then(|| ValueSets::new(self, group.iter().map(|term| &term.value), &(min..=max))).flatten();
            let Some((set, sets)) = sets.and_then(|sets| Some((self.shared_set(&members)?, sets))) else { return };
            if group.len() == terms.len() {
                return self.limit_set(guard, &set, &sets);
            }
            restated.extend(set.terms(&sets));
        }
        restated.extend(rest.into_iter().cloned());
        self.sum(guard, &restated, min, max);
    }

    /// `held` says which values the chosen members have. It is known of some that they always differ.
    pub fn occurs(&mut self, guard: Lit, members: &[(Lit, Var)], held: &[Lit], always_differ: bool) {
        let values = members.iter().fold(0, |values, member| values | self.domain(member.1));
        let len = held.len().max((Mask::BITS - values.leading_zeros()) as usize);
        let stated = (0..len).map(|bit| held.get(bit).copied().unwrap_or(Lit::FALSE));
        let Some(set) = always_differ.then(|| self.shared_set(members)).flatten() else {
            return self.add(guard, DistinctAmong::allowing_repeats(members.to_vec(), stated.collect()));
        };
        for (bit, stated) in stated.enumerate() {
            let found = set.held.get(bit).copied().unwrap_or(Lit::FALSE);
            self.clause(guard, [!stated, found]);
            self.clause(guard, [stated, !found]);
        }
    }
}
