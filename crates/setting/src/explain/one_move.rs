//! What one clue says once the bookkeeping is done: a digit here would leave it no way, a step there would break it.

use super::board::{Basis, Board, Chain, Deduction};
use super::reasoner::Care;
use super::repertoire::Repertoire;
use super::tallies::NONE;
use super::{Technique, chains, needs};
use crate::fact::{Fact, singles};
use crate::search::check;
use ninefold_lang::Halt;

/// No more make one step.
const MOST_ALIKE: usize = 24;
/// A clue is searched only if trying all its values tends to take no more work.
const ALLOWANCE: u64 = 100_000;

/// Whether the chain has just one link to read, and that is about one clue or one house.
pub fn is_one_move(chain: &Chain) -> bool {
    chain.length() == 1 && chain.links.last().is_some_and(|last| last.technique < Technique::OneMove)
}

/// The clues, or else the statement, by which like ones are known.
fn kind(repertoire: &Repertoire, end: &Deduction) -> (Option<usize>, Option<ninefold_syntax::Span>) {
    let own = match end.basis {
        Basis::Reasoner(index) => Some(index).filter(|&index| repertoire.reads_numbers(index)),
        _ => end.pieces.first().copied(),
    };
    (own, repertoire.statement(end))
}

/// Like values that fail in one move. Only clues are asked whose unknowns have changed since the trail had the length
/// `since`, and wide ones only about the `suspects`.
pub fn find(
    repertoire: &mut Repertoire,
    board: &Board,
    since: Option<usize>,
    suspects: &[Fact],
) -> Result<Vec<Deduction>, Halt> {
    let base = board.afresh();
    let is_due = |reasoner: &super::reasoner::Reasoner| {
        reasoner.technique < Technique::OneMove
            && (!reasoner.is_exact || since.is_none_or(|it| board.has_changed(&reasoner.scope, it)))
    };
    let is_due = Vec::from_iter(repertoire.reasoners.iter().map(is_due));
    // Of a count, only that it is 0 has any bookkeeping.
    let values = |unknown: usize| base.domains[unknown] & if repertoire.pieces.is_tally(unknown) { NONE } else { !0 };
    let open = (0..base.domains.len()).filter(|&unknown| base.is_open(unknown));
    let (mut found, mut first) = (Vec::new(), None);
    for supposed in Vec::from_iter(open.flat_map(|it| singles(values(it)).map(move |value| Fact::new(it, value)))) {
        check(repertoire.stop)?;
        let is_suspect = suspects.contains(&supposed);
        if since == Some(board.trail.len()) && !is_suspect {
            continue;
        }
        let mut trial = chains::suppose(repertoire, &base, supposed);
        repertoire.charge(450 + 100 * trial.log.len() as u64 + 4 * base.domains.len().min(200) as u64);
        if let Some(end) = (!trial.is_broken).then(|| repertoire.dead_end(&trial)).flatten() {
            trial.apply(end);
        }
        let mut readers = Vec::from_iter(
            trial.trail.iter().flat_map(|loss| &repertoire.readers[loss.0]).copied().filter(|&it| is_due[it]),
        );
        readers.sort_unstable_by_key(|&index| (repertoire.reasoners[index].scope.len(), index));
        for same in readers.chunk_by(|a, b| a == b) {
            let (index, is_exact) = (same[0], repertoire.reasoners[same[0]].is_exact);
            // A small clue has a way for each value that is left, so it takes two losses to break it.
            let may_fail = if is_exact { same.len() > 1 } else { is_suspect };
            if may_fail && !trial.is_broken && repertoire.is_refuted(index, &trial, ALLOWANCE)? {
                let reasoner = &repertoire.reasoners[index];
                trial.apply(reasoner.deduction(index, reasoner.technique, Vec::new()));
            }
        }
        let Some(end) = trial.log.last().filter(|_| trial.is_broken) else { continue };
        let own = kind(repertoire, &end.deduction);
        if *first.get_or_insert(own) == own && found.len() < MOST_ALIKE {
            found.push(chains::refutation(Technique::OneMove, needs::chain(repertoire, trial, 0, Care::Thorough)));
        }
    }
    Ok(found)
}
