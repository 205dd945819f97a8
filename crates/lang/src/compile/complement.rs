//! The complement of an automaton: one that accepts just the other words.

use indexmap::IndexSet;
use ninefold_engine::{Automaton, Mask};
use rustc_hash::FxBuildHasher;

/// An opposite may need exponentially many states. Beyond this many, the steps are spelt out instead.
const MOST_STATES: usize = 1000;

/// The automaton that accepts just those words of so many symbols that `source` does not.
pub(super) fn complement(source: &Automaton, symbols: usize) -> Option<Automaton> {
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
