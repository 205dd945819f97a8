//! Supposing something, and following easy steps from it to a contradiction.

use super::Technique;
use super::board::{Basis, Board, Chain, Deduction};
use super::lookahead::Lookahead;
use super::needs;
use super::repertoire::{LastChecked, Repertoire};
use crate::fact::Fact;
use crate::search::check;
use ninefold_lang::Halt;
use std::rc::Rc;

/// The techniques of a chain's links. Each round tries all of the first kind, and the others only if those fail.
const LINKS: [&[Technique]; 2] = [
    &[
        Technique::NakedSingle,
        Technique::HiddenSingle,
        Technique::OnlyExits,
        Technique::DeadEnd,
        Technique::SimpleClue,
        Technique::Connectivity,
        Technique::Combinations,
        Technique::WholeLayer,
        Technique::AreaRepeats,
        Technique::Clue,
        Technique::AreaSum,
    ],
    &[Technique::Pointing, Technique::AreasApart, Technique::NakedPair, Technique::HiddenPair, Technique::Innies],
];
/// So many of the suppositions that fail are followed, to find the shortest chain.
const MOST_FOLLOWED: usize = 24;
/// A chain that only removes a candidate must be this many links shorter than one that fills something in.
const HANDICAP: usize = 2;

/// The best chain on the board, as a deduction. Every easier technique must have been tried on it.
pub fn best(repertoire: &mut Repertoire, lookahead: &mut Lookahead, board: &Board) -> Result<Option<Deduction>, Halt> {
    let failures = lookahead.failures(repertoire, board)?;
    shortest(repertoire, board, failures)
}

/// The best chain from one of these suppositions. Each comes with whether its failure fills something in.
pub fn shortest(
    repertoire: &mut Repertoire,
    board: &Board,
    suppositions: Vec<(Fact, bool)>,
) -> Result<Option<Deduction>, Halt> {
    let base = board.afresh();
    let mut best: Option<(usize, Board)> = None;
    let mut followed = 0;
    for (supposed, fills) in suppositions {
        let handicap = if fills { 0 } else { HANDICAP };
        // Each round adds a link, so a chain that takes more of them cannot be shorter.
        let rounds = best.as_ref().map_or(usize::MAX, |best| best.0.saturating_sub(handicap + 1));
        if rounds == 0 {
            continue;
        }
        let (mut trial, mut last_checked) =
            (suppose(repertoire, &base, supposed), vec![Some(0); repertoire.reasoners.len()]);
        follow(repertoire, &mut trial, &mut last_checked, rounds)?;
        if trial.is_broken {
            let cost = needs::chain(repertoire, trial.clone(), 0, false).length() + handicap;
            best = best.filter(|best| best.0 <= cost).or(Some((cost, trial)));
        }
        followed += 1;
        if followed >= MOST_FOLLOWED && best.is_some() {
            break;
        }
    }
    Ok(best.map(|(_, trial)| refutation(Technique::Chain, needs::chain(repertoire, trial, 0, true))))
}

/// The deduction that a chain's supposition is wrong.
pub fn refutation(technique: Technique, chain: Chain) -> Deduction {
    let pieces = crate::sorted(chain.links.iter().flat_map(|link| &link.pieces).copied());
    Deduction { technique, pieces, facts: vec![!chain.links[0].facts[0]], basis: Basis::Chain(Rc::new(chain)) }
}

pub fn suppose(repertoire: &Repertoire, board: &Board, fact: Fact) -> Board {
    let mut trial = board.clone();
    trial.suppose(vec![fact]);
    repertoire.tidy(&mut trial);
    trial
}

/// Makes easy deductions, breadth first, until the board is broken, nothing more follows or the rounds are used up.
pub fn follow(
    repertoire: &mut Repertoire,
    board: &mut Board,
    last_checked: &mut LastChecked,
    rounds: usize,
) -> Result<(), Halt> {
    for _ in 0..rounds {
        check(repertoire.stop)?;
        let before = board.log.len();
        for techniques in LINKS {
            for &technique in techniques {
                for (index, deduction) in repertoire.patterns(technique, board).into_iter().enumerate() {
                    // If one has been overtaken by another, the next round finds the contradiction in plainer words.
                    if index == 0 || !board.clashes_with(&deduction) {
                        board.apply(deduction);
                        repertoire.tidy(board);
                    }
                }
                for index in repertoire.reasoners_for(technique) {
                    if board.is_broken {
                        return Ok(());
                    }
                    if let Some(deduction) = repertoire.consult(index, technique, board, last_checked, false)? {
                        board.apply(deduction);
                        last_checked[index] = Some(board.trail.len());
                        repertoire.tidy(board);
                    }
                }
                if board.is_broken {
                    return Ok(());
                }
            }
            if board.log.len() > before {
                break;
            }
        }
        if board.log.len() == before {
            break;
        }
    }
    Ok(())
}
