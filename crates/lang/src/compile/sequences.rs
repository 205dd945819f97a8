//! Constraints that compare variables bit by bit, and so need a bit to mean the same number in all of them.

use super::complement::complement;
use super::lowering::{Items, Lowering};
use crate::term::{LEAF_VALUES, MachineId, Node, Num, Truth};
use ninefold_engine::{Automaton, Constraint, Lit, Mask, Var};
use std::rc::Rc;
use std::sync::Arc;

/// Up to this many computed numbers are kept apart pair by pair, which needs no new variables.
const MOST_PAIRWISE: usize = 3;

/// That more items than this are not distinct is cheaper to say of each value than of each pair.
const MOST_PAIRS_DENIED: usize = 20;

impl Lowering<'_> {
    pub(super) fn lower_distinct(&mut self, when: Lit, items: &[(Truth, Num)], negated: bool) {
        if !negated && let Some(vars) = self.anchored_labels(items.iter().map(|item| item.1)) {
            return self.post_distinct(when, items, vars);
        }
        if !negated
            && items.iter().all(|item| item.0 == Truth::TRUE)
            && let Some(vars) = self.alike_leaves(items.iter().map(|item| item.1))
        {
            return self.post(when, Constraint::Distinct(vars));
        }
        let numbers: Vec<Num> = items.iter().map(|item| item.1).collect();
        let is_native = !negated && (items.len() > MOST_PAIRWISE || numbers.iter().all(|&number| self.is_leaf(number)));
        let Some((vars, _)) = is_native.then(|| self.align(&numbers)).flatten() else {
            let by_values = (items.len() > MOST_PAIRS_DENIED).then(|| self.terms.distinct_by_values(items)).flatten();
            let spelt_out = by_values.unwrap_or_else(|| self.terms.pairwise_distinct(items));
            return self.require(when, spelt_out.negated_if(negated));
        };
        self.post_distinct(when, items, vars);
    }

    fn post_distinct(&mut self, when: Lit, items: &[(Truth, Num)], vars: Vec<Var>) {
        if items.iter().all(|item| item.0 == Truth::TRUE) {
            return self.post(when, Constraint::Distinct(vars));
        }
        // Only variables that always differ make houses for the engine.
        let certain = Vec::from_iter(items.iter().zip(&vars).filter(|it| it.0.0 == Truth::TRUE).map(|it| *it.1));
        if certain.len() > 1 {
            self.post(when, Constraint::Distinct(certain));
        }
        let chosen = items.iter().zip(vars).map(|(item, var)| (self.lit(item.0), var)).collect();
        self.post(when, Constraint::DistinctAmong(chosen));
    }

    /// One constraint says of all values whether they occur among the items.
    pub(super) fn occurs(&mut self, items: Items, value: i64) -> Lit {
        if !self.occurring.contains_key(&items) {
            let numbers = Vec::from_iter(items.iter().map(|item| item.1));
            let Some((vars, alphabet)) = self.align(&numbers) else { unreachable!("the items have few values in all") };
            let members = items.iter().zip(vars).map(|(item, var)| (self.lit(item.0), var)).collect();
            let held = Vec::from_iter(alphabet.iter().map(|_| self.model.new_bool()));
            self.occurring.insert(items.clone(), alphabet.into_iter().zip(held.iter().copied()).collect());
            self.post(Lit::TRUE, Constraint::Occurs { members, held });
        }
        self.occurring[&items].iter().find(|entry| entry.0 == value).map_or(Lit::FALSE, |entry| entry.1)
    }

    pub(super) fn lower_accepts(&mut self, when: Lit, numbers: &[Num], machine: MachineId, negated: bool) {
        let aligned = self.align(numbers);
        match aligned.and_then(|(vars, alphabet)| Some((vars, self.automaton(machine, alphabet, negated)?))) {
            Some((vars, automaton)) => self.post(when, Constraint::Accepts { vars, automaton }),
            None => {
                let accepts = self.terms.run_machine(numbers.iter().map(|&number| (Truth::TRUE, number)), machine);
                self.require(when, accepts.negated_if(negated));
            }
        }
    }

    /// The machine or its opposite, reading the bits that stand for `alphabet`.
    fn automaton(&mut self, machine: MachineId, alphabet: Vec<i64>, negated: bool) -> Option<Arc<Automaton>> {
        let source = self.terms.machine(machine);
        let automaton = self.automata.entry((machine, alphabet, negated)).or_insert_with_key(|(_, alphabet, _)| {
            // Digits are in order, so a number's bit can be guessed.
            let guess = |number: i64| {
                Some(number.wrapping_sub(*alphabet.first()?) as usize).filter(|&bit| alphabet.get(bit) == Some(&number))
            };
            let bit_of = |&number: &i64| guess(number).or_else(|| alphabet.iter().position(|&symbol| symbol == number));
            let lower = |(reads, to): (&[i64], u32)| {
                (reads.iter().filter_map(bit_of).fold(0, |mask: Mask, bit| mask | 1 << bit), to)
            };
            let is_hopeful = source.hopeful_states();
            let moves = (0..source.accepts.len() as u32).map(|state| {
                let mut moves =
                    Vec::with_capacity(if is_hopeful[state as usize] { source.moves(state).len() } else { 0 });
                moves.extend(source.moves(state).filter(|step| is_hopeful[step.1 as usize]).map(lower));
                moves.retain(|step| step.0 != 0);
                moves
            });
            let plain =
                Automaton { starts: source.starts.clone(), accepts: source.accepts.clone(), moves: moves.collect() };
            if negated { complement(&plain, alphabet.len()) } else { Some(plain) }.map(Arc::new)
        });
        automaton.clone()
    }

    /// Ties `result`, a leaf that has the values of all the items, to the first of them that is there.
    pub(super) fn define_first(&mut self, result: Num, items: &[(Truth, Num)]) {
        let numbers: Vec<Num> = [result].into_iter().chain(items.iter().map(|item| item.1)).collect();
        let Some((vars, _)) = self.align(&numbers) else { unreachable!("one leaf has all the values") };
        let cases = items.iter().zip(&vars[1..]).map(|(item, &var)| (self.lit(item.0), var)).collect();
        self.post(Lit::TRUE, Constraint::First { cases, result: vars[0] });
    }

    /// Ties `count`, a leaf whose values run from 1, to the number of different values among some leaves.
    pub(super) fn define_variety(&mut self, count: Num, numbers: &[Num]) {
        let mut var = |&number: &Num| self.terms.as_leaf(number).map_or(Var::CONSTANT, |leaf| self.var(leaf));
        let (count, vars) = (var(&count), numbers.iter().map(var).collect());
        self.post(Lit::TRUE, Constraint::Variety { vars, count });
    }

    pub(super) fn lower_ordered(&mut self, when: Lit, pairs: &[[Num; 2]], negated: bool) {
        let mut var = |number| self.terms.as_leaf(number).map_or(Var::CONSTANT, |leaf| self.var(leaf));
        let pairs = pairs.iter().map(|&[a, b]| if negated { [b, a] } else { [a, b] }.map(&mut var)).collect();
        self.post(when, Constraint::Before { pairs, or_equal: !negated });
    }

    /// Posts a disjunction whose ways differ only in a machine that reads the same numbers, as one larger machine.
    pub(super) fn lower_as_one_machine(&mut self, when: Lit, ways: &[Truth]) -> bool {
        let (mut machines, mut shared) = (Vec::new(), None);
        for &way in ways {
            let mut others = self.terms.conjuncts(way);
            let found = others.iter().enumerate().find_map(|(index, test)| match self.terms.node(test.id()) {
                Node::Accepts(numbers, machine) if !test.is_negated() => Some((index, numbers.clone(), *machine)),
                _ => None,
            });
            let Some((index, numbers, machine)) = found else { return false };
            others.remove(index);
            let own = (numbers, others);
            if *shared.get_or_insert_with(|| own.clone()) != own {
                return false;
            }
            machines.push(machine);
        }
        let Some((numbers, others)) = shared else { return false };
        others.into_iter().for_each(|test| self.require(when, test));
        let machine = self.terms.either_machine(&machines);
        self.lower_accepts(when, &numbers, machine, false);
        true
    }

    fn is_leaf(&self, number: Num) -> bool {
        self.terms.as_leaf(number).is_some()
    }

    /// The variables of the numbers, if they are leaves that share their values, as digits do.
    fn alike_leaves(&mut self, numbers: impl ExactSizeIterator<Item = Num>) -> Option<Vec<Var>> {
        let (mut vars, mut shared) = (Vec::with_capacity(numbers.len()), None);
        for number in numbers {
            let leaf = self.terms.as_leaf(number)?;
            let values = Rc::as_ptr(self.terms.values(leaf));
            vars.push(std::ptr::addr_eq(*shared.get_or_insert(values), values).then(|| self.var(leaf))?);
        }
        Some(vars)
    }

    /// A variable for each number, and the number that each bit stands for, unless the numbers have too many values.
    pub(super) fn align(&mut self, numbers: &[Num]) -> Option<(Vec<Var>, Vec<i64>)> {
        if let Some(first) = numbers.first().and_then(|&number| self.terms.as_leaf(number))
            && let Some(vars) = self.alike_leaves(numbers.iter().copied())
        {
            return Some((vars, self.terms.values(first).to_vec()));
        }
        let held: Vec<Num> = numbers.iter().map(|&number| self.terms.hold(number)).collect();
        // Starting from a plain leaf's values lets the digits serve as they are.
        let plain = held.iter().find(|&&number| self.is_leaf(number)).and_then(|&number| self.terms.sole_leaf(number));
        let mut alphabet = plain.map_or(Vec::new(), |leaf| self.terms.values(leaf).to_vec());
        let mut meanings: Vec<Option<Vec<Mask>>> = Vec::with_capacity(held.len());
        for &number in &held {
            let leaf = self.terms.sole_leaf(number);
            if leaf.is_some_and(|leaf| self.is_leaf(number) && alphabet.starts_with(self.terms.values(leaf))) {
                meanings.push(None);
                continue;
            }
            let bits = if let Num::Known(_) = number { 1 } else { self.terms.values(leaf?).len() };
            let symbols = (0..bits).map(|bit| symbol(&mut alphabet, self.terms.value_at(number, bit)));
            meanings.push(Some(symbols.collect::<Option<_>>()?));
        }
        let vars = held.into_iter().zip(meanings).map(|(number, meaning)| {
            let own = self.terms.sole_leaf(number).map_or(Var::CONSTANT, |leaf| self.var(leaf));
            let Some(allowed) = meaning else { return own };
            if own == Var::CONSTANT {
                return *self.constants.entry(allowed[0]).or_insert_with(|| self.model.new_var(allowed[0]));
            }
            let var = self.model.new_var(allowed.iter().fold(0, |domain, mask| domain | mask));
            self.post(Lit::TRUE, Constraint::Pair { first: own, second: var, allowed: allowed.into() });
            var
        });
        Some((vars.collect(), alphabet))
    }
}

/// The bit that stands for `number`, which joins the alphabet if it is new and there is room.
fn symbol(alphabet: &mut Vec<i64>, number: i64) -> Option<Mask> {
    let bit = alphabet.iter().position(|&symbol| symbol == number).unwrap_or_else(|| {
        alphabet.push(number);
        alphabet.len() - 1
    });
    (bit < LEAF_VALUES).then(|| 1 << bit)
}
