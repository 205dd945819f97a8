//! The last resort: a supposition that fails only once further cases are tried.

use super::Technique;
use super::board::{Basis, Board, Chain, Deduction};
use super::chains::{self, Reach};
use super::lookahead::Lookahead;
use super::needs;
use super::reasoner::Care;
use super::repertoire::Repertoire;
use crate::fact::{Fact, singles};
use crate::search::{End, check};
use ninefold_lang::Halt;
use std::cmp::Reverse;

/// The work allowed for each supposition in the first round. Each further round allows four times as much.
const FIRST_WORK: u64 = 100_000;
/// How many suppositions the first round tries. Each further round tries half as many.
const FIRST_BREADTH: usize = 48;
/// Above this work, the search learns from its dead ends.
const MOST_PLAIN_WORK: u64 = 1_600_000;
/// Cases are written out only if there are at most so many inner suppositions, and so many links in all.
const MOST_CASES: u64 = 12;
const MOST_LINKS: usize = 80;

/// The supposition that is ruled out with the fewest dead ends for the most gain, unless each has a solution.
pub fn best(
    repertoire: &Repertoire,
    lookahead: &mut Lookahead,
    board: &Board,
    goals: &[usize],
) -> Result<Option<Deduction>, Halt> {
    let mut leads = lookahead.leads(repertoire, board)?;
    leads.sort_by_key(|it| Reverse(u64::from(if it.fails { 500 } else { it.reach + 8 }) * u64::from(it.gain + 2)));
    let (mut work, mut breadth) = (FIRST_WORK, FIRST_BREADTH);
    while work <= MOST_PLAIN_WORK && !is_settled(lookahead, board, goals) {
        let (mut failed, mut tried) = (Vec::new(), 0);
        for lead in &leads {
            if tried < breadth && !lookahead.is_possible(lead.supposed) {
                let (end, dead_ends) = lookahead.search(repertoire, &[lead.supposed], false, work);
                check(repertoire.stop)?;
                tried += usize::from(end != End::Satisfied);
                failed.extend((end == End::Exhausted).then_some((dead_ends, lead)));
            }
        }
        if let Some((dead_ends, lead)) =
            failed.into_iter().min_by_key(|it| 1000 * (it.0 + 8) / u64::from(it.1.gain + 2))
        {
            return Ok(Some(by_search(repertoire, vec![!lead.supposed], dead_ends)));
        }
        (work, breadth) = (4 * work, breadth / 2);
    }
    boldest(repertoire, lookahead, board, goals)
}

fn is_settled(lookahead: &Lookahead, board: &Board, goals: &[usize]) -> bool {
    goals.iter().all(|&goal| board.domains[goal] & !lookahead.possible[goal] == 0)
}

/// All that no solution has of the one goal where that gains the most, however long the search.
pub fn boldest(
    repertoire: &Repertoire,
    lookahead: &mut Lookahead,
    board: &Board,
    goals: &[usize],
) -> Result<Option<Deduction>, Halt> {
    lookahead.settle(board);
    if !lookahead.knows_solution() && lookahead.search(repertoire, &[], true, u64::MAX).0 != End::Satisfied {
        return check(repertoire.stop).map(|()| None);
    }
    let mut doubtful = Vec::new();
    for &goal in goals.iter().filter(|&&goal| board.domains[goal] & !lookahead.possible[goal] != 0).collect::<Vec<_>>()
    {
        check(repertoire.stop)?;
        let gain = lookahead.outlook(repertoire, board, &[Fact::new(goal, lookahead.possible[goal])]);
        doubtful.push((Reverse(gain.unwrap_or(0)), goal));
    }
    for (_, goal) in crate::sorted(doubtful) {
        while board.domains[goal] & !lookahead.possible[goal] != 0 {
            let seen = Fact::new(goal, lookahead.possible[goal]);
            let (end, dead_ends) = lookahead.search(repertoire, &[!seen], true, u64::MAX);
            match end {
                End::Exhausted => return Ok(Some(by_search(repertoire, vec![seen], dead_ends))),
                End::Stopped => return Err(Halt::Stopped),
                End::Satisfied => {}
            }
        }
    }
    Ok(None)
}

/// A deduction, or with no facts a contradiction, for which there is only the word of a search.
pub fn by_search(repertoire: &Repertoire, facts: Vec<Fact>, dead_ends: u64) -> Deduction {
    let pieces = (0..repertoire.pieces.list.len()).collect();
    Deduction { technique: Technique::Cases, pieces, facts, basis: Basis::Search(dead_ends) }
}

/// The same deduction with its cases written out, if they are few enough to read.
pub fn written_out(
    repertoire: &mut Repertoire,
    lookahead: &mut Lookahead,
    board: &Board,
    found: Deduction,
) -> Result<Deduction, Halt> {
    let (&Basis::Search(dead_ends), &[fact]) = (&found.basis, &found.facts[..]) else { return Ok(found) };
    if dead_ends > 4 * MOST_CASES {
        return Ok(found);
    }
    let supposed = Fact::new(fact.unknown, board.domains[fact.unknown] & !fact.mask);
    let chain = refute(repertoire, lookahead, &board.afresh(), supposed, &mut MOST_CASES.clone())?;
    Ok(chain
        .filter(|chain| chain.length() <= MOST_LINKS)
        .map_or(found, |chain| chains::refutation(Technique::Cases, chain)))
}

/// A chain from the supposition, in which further suppositions are ruled out as long as `cases` last.
fn refute(
    repertoire: &mut Repertoire,
    lookahead: &mut Lookahead,
    board: &Board,
    supposed: Fact,
    cases: &mut u64,
) -> Result<Option<Chain>, Halt> {
    let (mut trial, mut since) = (chains::suppose(repertoire, board, supposed), board.trail.len());
    loop {
        chains::follow(repertoire, &mut trial, since, Reach::FAR)?;
        if trial.is_broken {
            return Ok(Some(needs::chain(repertoire, trial, board.log.len(), Care::Thorough)));
        }
        let Some(case) = (*cases > 0).then(|| next_case(repertoire, lookahead, &trial)).flatten() else {
            return Ok(None);
        };
        *cases -= 1;
        let Some(inner) = refute(repertoire, lookahead, &trial, case, cases)? else { return Ok(None) };
        since = trial.trail.len();
        trial.apply(chains::refutation(Technique::Chain, inner));
        repertoire.tidy(&mut trial);
    }
}

/// The value whose two sides, taken and ruled out, make the most progress.
fn next_case(repertoire: &Repertoire, lookahead: &mut Lookahead, board: &Board) -> Option<Fact> {
    let known = board.facts(crate::sorted(board.trail.iter().map(|loss| loss.0)));
    let (mut best, limit): (Option<(u64, Fact)>, _) = (None, repertoire.effort.get() + MOST_PLAIN_WORK);
    let mut open = Vec::from_iter((0..board.domains.len()).filter(|&unknown| board.is_open(unknown)));
    open.sort_by_key(|&unknown| board.domains[unknown].count_ones() + u32::from(!repertoire.is_number[unknown]));
    for unknown in open.into_iter().take_while(|_| repertoire.effort.get() < limit) {
        for case in singles(board.domains[unknown]).map(|value| Fact::new(unknown, value)) {
            let mut side = |fact: Fact| lookahead.outlook(repertoire, board, &[&known[..], &[fact]].concat());
            let (taken, worth) = (side(case), |outlook: Result<u32, u32>| u64::from(outlook.unwrap_or(1 << 16)) + 1);
            if taken.is_err() || board.domains[unknown].count_ones() == 2 {
                let score = worth(taken) * worth(side(!case)) + u64::from(taken.is_err());
                best = best.filter(|best| best.0 >= score).or(Some((score, case)));
            }
        }
    }
    best.map(|best| best.1)
}
