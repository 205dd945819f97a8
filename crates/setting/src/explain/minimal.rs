//! Citing no more clues than a step needs.

use super::board::{Basis, Board, Deduction};
use super::reasoner::Reasoner;
use super::repertoire::Repertoire;
use crate::conflict::Trials;
use crate::fact::Fact;
use ninefold_engine::Mask;
use ninefold_lang::Halt;

/// The work allowed to find the pieces that a search used. Failing that, it cites them all.
const CORE_WORK: u64 = 4_000_000;
/// What it takes to lower one unknown of one piece with a switch.
const LOWERING_WORK: u64 = 2000;
/// With more unknowns in all its pieces, that would take too long.
const LARGEST_CORE: usize = 10_000;
/// No more sets of pieces are tried for one deduction.
const MOST_TRIALS: usize = 16;

/// The pieces of a deduction on this board, less those that it is quickly seen to do without.
pub fn fewest_pieces(repertoire: &Repertoire, deduction: &Deduction, board: &Board) -> Result<Vec<usize>, Halt> {
    let Repertoire { pieces: all, stop, .. } = *repertoire;
    let mut pieces = deduction.pieces.clone();
    let is_late = || repertoire.is_done_polishing();
    match deduction.basis {
        _ if pieces.len() < 2 || is_late() => {}
        Basis::Search(_) => {
            let size: usize = pieces.iter().map(|&piece| all.list[piece].scope.len()).sum();
            let work = 2 * CORE_WORK + LOWERING_WORK * size as u64;
            let denials = deduction.facts.iter().map(|&fact| !fact);
            let facts: Vec<Fact> = board.facts(0..board.domains.len()).into_iter().chain(denials).collect();
            if size <= LARGEST_CORE {
                repertoire.polishing.update(|spent| spent + work);
                pieces = Trials { pieces: all, facts: &facts, stop }.core(&pieces, CORE_WORK)?.unwrap_or(pieces);
            }
        }
        Basis::Reasoner(index) => {
            let reasoner = &repertoire.reasoners[index];
            let denials = reasoner.denials(&board.domains, &deduction.facts);
            // An equation stands for all its pieces, and an area's total goes with its having no repeat.
            let is_fixed = reasoner.equation.is_some() || !reasoner.is_exact && pieces.len() <= 3;
            let mut optional = if is_fixed { reasoner.houses.clone() } else { pieces.clone() };
            optional.retain(|piece| !is_fixed || !reasoner.pieces.contains(piece));
            // The last of these is tried first. A batch that is needed is halved.
            let size = optional.len().div_ceil(if optional.len() <= 6 { 6 } else { 3 }).max(1);
            let mut batches = Vec::from_iter(optional.chunks(size));
            for _ in 0..MOST_TRIALS {
                let Some(batch) = batches.pop().filter(|_| !is_late()) else { break };
                let others = Vec::from_iter(pieces.iter().copied().filter(|piece| !batch.contains(piece)));
                if !others.is_empty() && refutes_all(repertoire, reasoner.with_only(&others), &denials)? {
                    pieces = others;
                } else if batch.len() > 1 {
                    batches.splice(..0, batch.chunks(batch.len().div_ceil(2)));
                }
            }
        }
        _ => {}
    }
    Ok(pieces)
}

fn refutes_all(repertoire: &Repertoire, mut reasoner: Reasoner, denials: &[Vec<Mask>]) -> Result<bool, Halt> {
    let is_exact = reasoner.is_exact;
    let solver = reasoner.prepare(repertoire.pieces, &repertoire.totals)?;
    let refutes = denials.iter().all(|denial| solver.refutes(denial, is_exact, repertoire.stop));
    repertoire.polishing.update(|spent| spent + solver.spent);
    Ok(refutes)
}
