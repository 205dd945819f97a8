//! Supposing something, and following easy steps from it to a contradiction.

use super::Technique::{self, *};
use super::board::{Basis, Board, Chain, Deduction};
use super::repertoire::Repertoire;
use crate::fact::Fact;
use crate::search::check;
use ninefold_lang::Halt;
use std::rc::Rc;

/// The patterns of a chain's links, by tier. A round goes on to the next tier only if one gives nothing.
const PATTERNS: [&[Technique]; 4] = [
    &[NakedSingle, HiddenSingle, OnlyExits, DeadEnd, OnlyPlace],
    &[Shapes, Tally, Pointing, NakedPair, HiddenPair],
    &[NakedTriple, HiddenTriple, Classes, WholeRule],
    &[SameDigit, XWing, NakedQuad, Swordfish],
];
/// What a round of each tier's patterns costs, for each unknown.
const PATTERN_WORK: [u64; 4] = [8, 30, 60, 150];

/// Once a set of clues has taken so much work to give no link, it waits for the last tier.
const MOST_IDLE: u64 = 250_000;

/// How far to go in following a supposition.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    /// How many tiers of links may be used.
    pub tiers: usize,
    /// A clue is tried in every way if that tends to take no more work.
    pub allowance: u64,
    /// Each round adds a link at least.
    pub rounds: usize,
    /// Whether a reasoner may be used.
    pub admits: &'a dyn Fn(usize) -> bool,
}

impl Reach<'_> {
    pub const NEAR: Reach<'static> = Reach { tiers: 2, allowance: 8000, rounds: usize::MAX, admits: &|_| true };
    pub const FAR: Reach<'static> = Reach { tiers: 3, allowance: 40_000, ..Self::NEAR };
    pub const FARTHEST: Reach<'static> = Reach { tiers: 4, allowance: 400_000, ..Self::NEAR };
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

/// The reasoners of each tier that have something new to look at.
struct Agenda {
    waiting: [Vec<usize>; PATTERNS.len()],
    is_waiting: Vec<bool>,
    /// How much of the trail has been read.
    read: usize,
}

impl Agenda {
    fn catch_up(&mut self, repertoire: &Repertoire, board: &Board) {
        for &index in board.trail[self.read..].iter().flat_map(|loss| &repertoire.readers[loss.0]) {
            if !std::mem::replace(&mut self.is_waiting[index], true) {
                let reasoner = &repertoire.reasoners[index];
                let tier = match reasoner.technique {
                    WholeRule => 3,
                    ClueAndHouse | TwoClues => 2 + usize::from(reasoner.idle > MOST_IDLE),
                    Innies | AreasApart | Passage => 1,
                    _ => usize::from(!reasoner.is_exact),
                };
                self.waiting[tier].push(index);
            }
        }
        self.read = board.trail.len();
    }
}

/// Makes easy deductions, breadth first, until the board is broken, nothing more follows or the rounds are used up.
/// The clues have nothing to say of the board as it was when its trail had the length `since`.
pub fn follow(repertoire: &mut Repertoire, board: &mut Board, since: usize, reach: Reach) -> Result<(), Halt> {
    let is_waiting = vec![false; repertoire.reasoners.len()];
    let (mut agenda, mut rounds, mut tier) = (Agenda { waiting: Default::default(), is_waiting, read: since }, 0, 0);
    check(repertoire.stop)?;
    while tier < reach.tiers && rounds < reach.rounds && !board.is_broken {
        let before = board.log.len();
        repertoire.charge(PATTERN_WORK[tier] * board.domains.len().min(200) as u64);
        for &technique in PATTERNS[tier] {
            let is_due = !board.is_broken
                && (!matches!(technique, SameDigit | Classes) || repertoire.kinship.has_bonds(technique));
            let found = if is_due { repertoire.patterns(technique, board) } else { Vec::new() };
            for (index, deduction) in found.into_iter().enumerate() {
                // If one has been overtaken by another, the next round finds the contradiction in plainer words.
                if index == 0 || !board.clashes_with(&deduction) {
                    board.apply(deduction);
                    repertoire.tidy(board);
                }
            }
        }
        agenda.catch_up(repertoire, board);
        let mut waiting = std::mem::take(&mut agenda.waiting[tier]);
        waiting.sort_unstable();
        for index in waiting.into_iter().filter(|&index| (reach.admits)(index)) {
            // Once a harder link is found, the easy ones have their turn again.
            if board.is_broken || tier > 0 && board.log.len() > before {
                agenda.waiting[tier].push(index);
                continue;
            }
            let (technique, effort) = (repertoire.reasoners[index].technique, repertoire.effort.get());
            let found = repertoire.ask(index, technique, board, reach.allowance)?;
            let idle = &mut repertoire.reasoners[index].idle;
            *idle = if found.is_some() { *idle / 2 } else { *idle + repertoire.effort.get() - effort };
            if let Some(deduction) = found {
                board.apply(deduction);
                agenda.catch_up(repertoire, board);
                repertoire.tidy(board);
            }
            agenda.is_waiting[index] = false;
            agenda.catch_up(repertoire, board);
        }
        repertoire.charge(150 * (board.log.len() - before) as u64);
        (rounds, tier) = if board.log.len() > before { (rounds + 1, 0) } else { (rounds, tier + 1) };
    }
    Ok(())
}
