//! Leaving out the deductions that turned out to lead nowhere.

use super::Technique;
use super::board::{Basis, Board, Deduction};
use super::needs::Needs;
use super::reasoner::Care;
use super::repertoire::Repertoire;
use super::solving::Round;
use crate::fact::Fact;

/// Like deductions, without their bookkeeping, and their grade in tenths.
pub type Batch = (Vec<Deduction>, u32);

/// What is `wanted` if only a contradiction matters.
pub const NO_MARK: usize = usize::MAX;

/// The rounds that led from `start` to `board`, less what nothing rests on. All that a player would fill in is kept,
/// unless `wanted` names the one thing that matters.
pub fn rounds(
    repertoire: &mut Repertoire,
    start: &Board,
    mut board: Board,
    rounds: &[Round],
    wanted: Option<usize>,
) -> Vec<Batch> {
    let is_kept = |repertoire: &Repertoire, fact: &Fact| {
        wanted.map_or(repertoire.is_mark(fact.unknown, fact.mask), |wanted| wanted == fact.unknown)
    };
    let filled = board.domains.clone();
    // What the marks and their bookkeeping alone show needs no other deduction, whichever came to it first.
    let (mut marks, mut shown) = (start.afresh(), Vec::new());
    for (index, round) in rounds.iter().enumerate() {
        shown.push(marks.domains.clone());
        for done in &board.log[round.start..rounds.get(index + 1).map_or(board.log.len(), |next| next.start)] {
            let mut facts = board.facts(done.filled.iter().copied());
            facts.retain(|fact| is_kept(repertoire, fact) && fact.mask != 0);
            marks.suppose(facts);
        }
        repertoire.tidy(&mut marks);
    }

    let (mut needs, mut batches) = (Needs::new(repertoire), Vec::new());
    for (round, shown) in rounds.iter().zip(shown).rev() {
        let mut batch = Vec::new();
        while board.log.len() > round.start
            && let Some((done, losses)) = board.rewind()
        {
            for &unknown in &done.filled {
                let fact = Fact::new(unknown, filled[unknown]);
                if is_kept(repertoire, &fact) {
                    needs.add_filling(repertoire, Fact::new(unknown, fact.mask | !shown[unknown]));
                }
            }
            // Of a small clue or a pattern, a reader expects all that it gives.
            let is_whole = match done.deduction.basis {
                Basis::Reasoner(index) => repertoire.reasoners[index].is_exact,
                Basis::Argument(_) => done.deduction.technique != Technique::Tally,
                _ => !done.deduction.is_routine(),
            };
            let facts = done.deduction.facts.clone();
            let is_opening = wanted.is_none() && done.deduction.technique == Technique::Direct;
            let opening = is_opening.then(|| done.deduction.clone());
            let Some(mut deduction) = needs.take(done, &losses).or(opening) else { continue };
            if is_whole {
                deduction.facts = facts;
            }
            let premises = repertoire.premises(&deduction, &board, Care::Plain);
            let news = premises.into_iter().map(|fact| Fact::new(fact.unknown, fact.mask | !shown[fact.unknown]));
            needs.add_premises(repertoire, &deduction, news);
            batch.extend((!deduction.is_routine()).then_some(deduction));
        }
        batch.reverse();
        batches.extend((!batch.is_empty()).then_some((batch, round.grade)));
    }
    batches.reverse();
    batches
}

/// The rounds of a board's log as they are.
pub fn unpruned(board: &Board, rounds: &[Round]) -> Vec<Batch> {
    let ends = rounds.iter().skip(1).map(|next| next.start).chain([board.log.len()]);
    let batch = |(round, end): (&Round, usize)| {
        let made = board.log[round.start..end].iter().map(|done| &done.deduction);
        (made.filter(|deduction| !deduction.is_routine()).cloned().collect(), round.grade)
    };
    rounds.iter().zip(ends).map(batch).collect()
}
