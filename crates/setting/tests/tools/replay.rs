//! Checks a solve path step by step, with a fresh solver that knows only the step's clues and the earlier changes.

use crate::support::{Judge, NEVER, full_domains};
use ninefold_engine::Mask;
use ninefold_lang::{Form, Pieces, Tally};
use ninefold_setting::{Change, Ending, Explanation, explained_pieces};
use ninefold_syntax::Program;

/// Panics unless each step is forced. Gives the domains that the steps leave.
pub fn verify(name: &str, program: &Program, explanation: &Explanation) -> Vec<Mask> {
    let pieces = explained_pieces(program, true, NEVER).unwrap();
    let mut domains = full_domains(&pieces);
    // Bookkeeping is by houses, paths, the layers of one cell, what a house has just one of, and what a tally means.
    let totals = pieces.totals();
    let is_routine = |&piece: &usize| {
        let (own, is_count) = (&pieces.list[piece], |it: &Tally| it.counts.iter().any(|count| count.1 == piece));
        let place = |unknown: &usize| pieces.unknowns[*unknown].place;
        matches!(own.form, Form::Distinct | Form::Layer(_))
            || own.scope.iter().all(|unknown| place(unknown) == place(&own.scope[0]))
            || matches!(&totals[piece][..], [total] if (total.min, total.max) == (1, 1))
            || pieces.tallies.iter().any(is_count)
    };
    for (number, step) in (1..).zip(&explanation.steps) {
        let context = format!("{name}, step {number}: {}", step.text);
        let is_last = number == explanation.steps.len();
        let cited: Vec<usize> = step.clues.iter().flat_map(|clue| clue.pieces.clone()).collect();
        let mut judge = Judge::new(&pieces, &cited, &domains);
        if step.changes.is_empty() && step.notes.is_empty() {
            assert!(is_last && explanation.ending == Ending::Contradiction && !judge.has_solution(), "{context}");
        }
        let own = step.text.split("\nThe rule: ").next().unwrap();
        assert!(step.grade <= explanation.difficulty && own.ends_with('.'), "{context}");
        for change in step.changes.iter().chain(&step.notes) {
            let (unknown, removed) = apply(&pieces, &mut domains, change, &context);
            assert!(!judge.allows(unknown, removed), "{context}\nits clues do not force {change:?}");
        }
        // The last step also closes what is left of a path, which any rule may have a part in.
        let used: Vec<usize> = (0..pieces.list.len()).filter(|piece| is_last || is_routine(piece)).collect();
        let mut judge = Judge::new(&pieces, &used, &domains);
        for change in step.follows.iter().chain(&step.noted) {
            let (unknown, removed) = apply(&pieces, &mut domains, change, &context);
            let is_forced =
                if is_last { !judge.allows(unknown, removed) } else { judge.sees_at_once(unknown, removed) };
            assert!(is_forced, "{context}\nnothing routine forces {change:?}");
        }
    }
    domains.truncate((0..domains.len()).filter(|&unknown| !pieces.is_tally(unknown)).count());
    domains
}

/// The change's unknown, and the bits that it removes.
fn locate(pieces: &Pieces, change: &Change) -> (usize, Mask) {
    let unknown = pieces
        .unknowns
        .iter()
        .position(|unknown| (unknown.layer, unknown.place) == (change.layer, change.place))
        .unwrap();
    let bit = |value| 1 << pieces.unknowns[unknown].values.binary_search(value).unwrap();
    (unknown, change.removed.iter().map(bit).sum())
}

fn apply(pieces: &Pieces, domains: &mut [Mask], change: &Change, context: &str) -> (usize, Mask) {
    let (unknown, removed) = locate(pieces, change);
    assert_eq!(domains[unknown] & removed, removed, "{context}\nit removes what was gone: {change:?}");
    domains[unknown] &= !removed;
    if let Some(value) = change.value {
        let bit = pieces.unknowns[unknown].values.binary_search(&value).unwrap();
        assert_eq!(domains[unknown], 1 << bit, "{context}\nit fills in what is not the last value: {change:?}");
    }
    (unknown, removed)
}
