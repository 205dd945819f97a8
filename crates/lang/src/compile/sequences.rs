//! Constraints that compare variables bit by bit, and so need a bit to mean the same number in all of them.

use super::lowering::Lowering;
use crate::term::{LEAF_VALUES, MachineId, Move, Num, Truth};
use ninefold_engine::{Automaton, Constraint, Lit, Mask, Var};
use std::rc::Rc;
use std::sync::Arc;

/// Up to this many computed numbers are kept apart pair by pair, which needs no new variables.
const MOST_PAIRWISE: usize = 3;

impl Lowering<'_> {
    pub(super) fn lower_distinct(&mut self, when: Lit, items: &[(Truth, Num)], negated: bool) {
        if !negated
            && items.iter().all(|item| item.0 == Truth::TRUE)
            && let Some(vars) = self.alike_leaves(items.iter().map(|item| item.1))
        {
            return self.post(when, Constraint::Distinct(vars));
        }
        let numbers: Vec<Num> = items.iter().map(|item| item.1).collect();
        let is_native = !negated && (items.len() > MOST_PAIRWISE || numbers.iter().all(|&number| self.is_leaf(number)));
        let Some((vars, _)) = is_native.then(|| self.align(&numbers)).flatten() else {
            let pairwise = self.terms.pairwise_distinct(items);
            return self.require(when, pairwise.negated_if(negated));
        };
        if items.iter().all(|item| item.0 == Truth::TRUE) {
            return self.post(when, Constraint::Distinct(vars));
        }
        let chosen = items.iter().zip(vars).map(|(item, var)| (self.lit(item.0), var)).collect();
        self.post(when, Constraint::DistinctAmong(chosen));
    }

    pub(super) fn lower_accepts(&mut self, when: Lit, numbers: &[Num], machine: MachineId, negated: bool) {
        let Some((vars, alphabet)) = (!negated).then(|| self.align(numbers)).flatten() else {
            let accepts = self.terms.run_machine(numbers.iter().map(|&number| (Truth::TRUE, number)), machine);
            return self.require(when, accepts.negated_if(negated));
        };
        let source = self.terms.machine(machine);
        let automaton = self.automata.entry((machine, alphabet)).or_insert_with_key(|(_, alphabet)| {
            let bit_of = |number: &i64| alphabet.iter().position(|symbol| symbol == number).map_or(0, |bit| 1 << bit);
            let lower = |step: &Move| (step.reads.iter().fold(0, |mask: Mask, number| mask | bit_of(number)), step.to);
            let moves = source.moves.iter().map(|moves| moves.iter().map(lower).filter(|step| step.0 != 0).collect());
            Arc::new(Automaton {
                starts: source.starts.clone(),
                accepts: source.accepts.clone(),
                moves: moves.collect(),
            })
        });
        let automaton = automaton.clone();
        self.post(when, Constraint::Accepts { vars, automaton });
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
            let var = self.model.new_var(allowed.iter().fold(0, |domain, mask| domain | mask));
            if own != Var::CONSTANT {
                self.post(Lit::TRUE, Constraint::Pair { first: own, second: var, allowed: allowed.into() });
            }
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
