//! The last resort: a supposition that fails only once further cases are tried.

use super::Technique;
use super::board::{Basis, Board, Chain, Deduction};
use super::lookahead::{Lookahead, Outlook};
use super::repertoire::Repertoire;
use super::{chains, needs};
use crate::fact::{Fact, singles};
use crate::search::check;
use crate::search::{End, Limit};
use ninefold_engine::Mode;
use ninefold_lang::Halt;

/// The work allowed for each supposition in the first round. Each further round allows four times as much.
const FIRST_WORK: u64 = 100_000;
/// How many suppositions the first round tries. Each further round tries half as many, but never fewer than eight.
const FIRST_BREADTH: usize = 128;
/// Above this work, the search learns from its dead ends.
const MOST_PLAIN_WORK: u64 = 8_000_000;
/// Cases are written out only if there are at most so many inner suppositions, and so many links in all.
const MOST_CASES: u64 = 12;
const MOST_LINKS: usize = 80;
/// So many of the suppositions that a search rules out quickly are followed as chains.
const MOST_RETRIED: usize = 16;

/// The supposition that is ruled out with the fewest dead ends for the most gain, unless each has a solution.
pub fn best(
    repertoire: &mut Repertoire,
    lookahead: &mut Lookahead,
    board: &Board,
    goals: &[usize],
) -> Result<Option<Deduction>, Halt> {
    lookahead.survey(board, Mode::DepthFirst, repertoire.stop);
    let mut hopeful: Vec<(u64, Fact, u64)> = Vec::new();
    for supposed in lookahead.suppositions(board) {
        let [reach, gain] = [supposed, !supposed].map(|fact| worth(lookahead.outlook(repertoire, board, &[fact])));
        hopeful.push((reach * gain, supposed, gain));
    }
    hopeful.sort_by_key(|entry| std::cmp::Reverse(entry.0));
    let (mut work, mut breadth) = (FIRST_WORK, FIRST_BREADTH);
    let is_settled =
        |lookahead: &Lookahead| goals.iter().all(|&goal| board.domains[goal] & !lookahead.possible[goal] == 0);
    while !is_settled(lookahead) && !hopeful.is_empty() {
        if (MOST_PLAIN_WORK..4 * MOST_PLAIN_WORK).contains(&work) {
            lookahead.survey(board, Mode::Auto, repertoire.stop);
        }
        let (mut failed, mut tried) = (Vec::<(u64, u64, Fact)>::new(), 0);
        for &(_, supposed, gain) in &hopeful {
            if lookahead.possible[supposed.unknown] & supposed.mask != 0 || tried == breadth {
                continue;
            }
            let (end, dead_ends) = lookahead.search(&[supposed], Limit { work, stop: repertoire.stop });
            check(repertoire.stop)?;
            tried += usize::from(end != End::Satisfied);
            failed.extend((end == End::Exhausted).then_some((dead_ends, gain, supposed)));
        }
        // A chain may use pairs, which the engine's propagation does not, so a quick failure may still be a chain.
        failed.sort_unstable();
        let quick = failed.iter().take_while(|failure| failure.0 <= MOST_CASES).take(MOST_RETRIED);
        if let Some(chain) = chains::shortest(repertoire, board, quick.map(|failure| (failure.2, true)).collect())? {
            return Ok(Some(chain));
        }
        if let Some(&(dead_ends, _, supposed)) = failed.iter().min_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1))) {
            return Ok(Some(by_search(repertoire, vec![!supposed], dead_ends)));
        }
        hopeful.retain(|entry| lookahead.possible[entry.1.unknown] & entry.1.mask == 0);
        (work, breadth) = (work.saturating_mul(4), (breadth / 2).max(8));
    }
    Ok(None)
}

/// A deduction, or with no facts a contradiction, for which there is only the word of a search.
pub fn by_search(repertoire: &Repertoire, facts: Vec<Fact>, dead_ends: u64) -> Deduction {
    let pieces = (0..repertoire.pieces.list.len()).collect();
    Deduction { technique: Technique::Cases, pieces, facts, basis: Basis::Search(dead_ends) }
}

/// How much progress an outlook is. A contradiction is the most.
fn worth(outlook: Option<Outlook>) -> u64 {
    outlook.map_or(1 << 16, |outlook| u64::from(outlook.losses + 4 * outlook.marks).max(1))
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
    lookahead.survey(board, Mode::DepthFirst, repertoire.stop);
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
    let mut trial = chains::suppose(repertoire, board, supposed);
    let mut last_checked = vec![Some(board.trail.len()); repertoire.reasoners.len()];
    loop {
        chains::follow(repertoire, &mut trial, &mut last_checked, usize::MAX)?;
        if trial.is_broken {
            return Ok(Some(needs::chain(repertoire, trial, board.log.len(), true)));
        }
        let Some(case) = next_case(repertoire, lookahead, &trial).filter(|_| *cases > 0) else { return Ok(None) };
        *cases -= 1;
        let Some(inner) = refute(repertoire, lookahead, &trial, case, cases)? else { return Ok(None) };
        trial.apply(chains::refutation(Technique::Chain, inner));
        repertoire.tidy(&mut trial);
    }
}

/// The value whose two sides, taken and ruled out, make the most progress.
fn next_case(repertoire: &Repertoire, lookahead: &mut Lookahead, board: &Board) -> Option<Fact> {
    let known: Vec<Fact> = board.trail.iter().map(|&(unknown, lost)| Fact::new(unknown, !lost)).collect();
    let mut best: Option<(u64, Fact)> = None;
    for unknown in (0..board.domains.len()).filter(|&unknown| board.is_open(unknown) && !(repertoire.stop)()) {
        for case in singles(board.domains[unknown]).map(|value| Fact::new(unknown, value)) {
            let mut side = |fact: Fact| lookahead.outlook(repertoire, board, &[&known[..], &[fact]].concat());
            let taken = side(case);
            if taken.is_none() || board.domains[unknown].count_ones() == 2 {
                let score = worth(taken) * worth(side(!case)) + u64::from(taken.is_none());
                best = best.filter(|best| best.0 >= score).or(Some((score, case)));
            }
        }
    }
    best.map(|best| best.1)
}
