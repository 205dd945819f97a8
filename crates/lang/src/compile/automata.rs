//! Automata that the compiler makes by itself: the opposite of another, and one that finds a list's first item.

use super::lowering::Lowering;
use crate::term::{Num, Truth};
use indexmap::IndexSet;
use ninefold_engine::{Automaton, Constraint, Lit, Mask, Var, bits};
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// An opposite may need exponentially many states. Beyond this many, the steps are spelt out instead.
const MOST_STATES: usize = 1000;

/// The automaton that accepts just those words of so many symbols that `source` does not.
pub(super) fn opposite(source: &Automaton, symbols: usize) -> Option<Automaton> {
    let tidy = |mut states: Vec<u32>| {
        states.sort_unstable();
        states.dedup();
        states
    };
    // A state is the set of states in which the source can be.
    let mut sets = IndexSet::<Vec<u32>, FxBuildHasher>::from_iter([tidy(source.starts.clone())]);
    let mut opposite = Automaton { starts: vec![0], ..Automaton::default() };
    while let Some(set) = sets.get_index(opposite.moves.len()).cloned() {
        (sets.len() <= MOST_STATES).then_some(())?;
        let mut moves: Vec<(Mask, u32)> = Vec::new();
        for symbol in (0..symbols).map(|bit| 1 << bit) {
            let steps = set.iter().flat_map(|&state| &source.moves[state as usize]).filter(|step| step.0 & symbol != 0);
            let next = sets.insert_full(tidy(steps.map(|step| step.1).collect())).0 as u32;
            match moves.iter_mut().find(|step| step.1 == next) {
                Some(step) => step.0 |= symbol,
                None => moves.push((symbol, next)),
            }
        }
        opposite.accepts.push(!set.iter().any(|&state| source.accepts[state as usize]));
        opposite.moves.push(moves);
    }
    Some(opposite)
}

/// An item that may be the first to be there.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    /// The bits of its guard's variable at which it is there.
    present: Mask,
    /// Whether its guard has a variable other than its number's.
    is_apart: bool,
    /// For each bit of its number's variable, the result's bit.
    results: smallvec::SmallVec<[u8; 16]>,
}

/// Reads each candidate's guard and number, and then the result.
fn first_finder(candidates: &[Candidate]) -> Automaton {
    // Up to `done`, a state is the result that has been found.
    let done = candidates.iter().flat_map(|candidate| &candidate.results).max().map_or(0, |&bit| u32::from(bit) + 1);
    let mut moves: Vec<Vec<(Mask, u32)>> = (0..done).map(|bit| vec![(Mask::MAX, bit), (1 << bit, done)]).collect();
    moves.push(Vec::new());
    for &Candidate { present, is_apart, ref results } in candidates {
        let here = moves.len() as u32;
        let take = |mask: Mask| {
            let own = bits(mask).take_while(|&bit| (bit as usize) < results.len());
            own.map(|bit| (1 << bit, results[bit as usize].into()))
        };
        if is_apart {
            moves.push(vec![(present, here + 1), (!present, here + 2)]);
            moves.extend([take(Mask::MAX).collect(), vec![(Mask::MAX, here + 3)]]);
        } else {
            moves.push(take(present).chain([(!present, here + 1)]).collect());
        }
    }
    moves.push(Vec::new());
    Automaton { starts: vec![done + 1], accepts: (0..moves.len() as u32).map(|state| state == done).collect(), moves }
}

impl Lowering<'_> {
    /// Ties `result`, a leaf with no gaps in its values, to the first of the items that is there.
    pub(super) fn define_first(&mut self, result: Num, items: &[(Truth, Num)]) {
        let lowest = self.terms.bounds(result).0;
        let (mut vars, mut candidates) = (Vec::with_capacity(2 * items.len() + 1), Vec::with_capacity(items.len()));
        for &(guard, number) in items {
            let (guard, leaf) = (self.lit(guard), self.terms.sole_leaf(number));
            let var = leaf.map_or(Var::CONSTANT, |leaf| self.var(leaf));
            let is_apart = guard.var != var && guard != Lit::TRUE;
            vars.extend(is_apart.then_some(guard.var).into_iter().chain([var]));
            let own_bits = 0..leaf.map_or(1, |leaf| self.terms.values(leaf).len());
            let results = own_bits.map(|bit| (self.terms.value_at(number, bit) - lowest) as u8).collect();
            candidates.push(Candidate { present: guard.mask, is_apart, results });
        }
        vars.extend(self.terms.sole_leaf(result).map(|leaf| self.var(leaf)));
        let automaton = self.finders.entry(candidates).or_insert_with_key(|key| Arc::new(first_finder(key))).clone();
        self.post(Lit::TRUE, Constraint::Accepts { vars, automaton });
    }
}
