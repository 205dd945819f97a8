//! Citing no more clues than a step needs.

use super::board::{Basis, Board, Deduction};
use super::repertoire::Repertoire;
use crate::conflict::Trials;
use crate::fact::Fact;
use crate::search::End;
use ninefold_lang::Halt;

/// The work allowed to see whether a step can do without one of its pieces.
const TRIAL_WORK: u64 = 1_000_000;
/// The work allowed to find the pieces that a search used. Failing that, it cites them all.
const CORE_WORK: u64 = 4_000_000;

/// The pieces of a deduction on this board, less those that it is quickly seen to do without.
pub fn fewest_pieces(repertoire: &Repertoire, deduction: &Deduction, board: &Board) -> Result<Vec<usize>, Halt> {
    let (mut pieces, denials) = (deduction.pieces.clone(), deduction.facts.iter().map(|&fact| !fact));
    let Repertoire { pieces: all, stop, .. } = *repertoire;
    let reasoner = match deduction.basis {
        _ if (repertoire.hurry)() => return Ok(pieces),
        Basis::Search(_) => {
            let facts: Vec<Fact> = board.facts(0..board.domains.len()).into_iter().chain(denials).collect();
            return Ok(Trials { pieces: all, facts: &facts, stop }.core(&pieces, CORE_WORK)?.unwrap_or(pieces));
        }
        Basis::Reasoner(index) if repertoire.reasoners[index].is_exact && pieces.len() > 1 => {
            &repertoire.reasoners[index]
        }
        _ => return Ok(pieces),
    };
    let known = board.facts(reasoner.scope.iter().copied());
    let mut refuted: Vec<Vec<Fact>> = denials.map(|denial| [&known[..], &[denial]].concat()).collect();
    refuted.extend(deduction.facts.is_empty().then_some(known));
    // An equation stands for all its pieces, so only houses can go.
    let optional = if reasoner.equation.is_some() { &reasoner.houses } else { &deduction.pieces };
    for piece in optional.iter().rev() {
        let mut others = pieces.clone();
        others.remove(others.iter().rposition(|other| other == piece).expect("each piece is tried once"));
        let mut is_spare = !others.is_empty();
        if reasoner.equation.is_some() {
            let mut lesser = reasoner.with_houses(others[reasoner.pieces.len()..].to_vec());
            lesser.prepare(all)?;
            let found = lesser.deduce(0, deduction.technique, board, Some(stop)).map(|found| found.facts);
            let covers = |found: &[Fact], fact: &Fact| {
                found.iter().any(|other| {
                    other.unknown == fact.unknown && board.domains[fact.unknown] & other.mask & !fact.mask == 0
                })
            };
            is_spare = found.is_some_and(|found| {
                found.is_empty()
                    || !deduction.facts.is_empty() && deduction.facts.iter().all(|fact| covers(&found, fact))
            });
        } else {
            for facts in &refuted {
                is_spare =
                    is_spare && Trials { pieces: all, facts, stop }.solve(&others, TRIAL_WORK)? == End::Exhausted;
            }
        }
        if is_spare {
            pieces = others;
        }
    }
    Ok(pieces)
}
