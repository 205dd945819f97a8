//! The cases behind a deduction that is too long to write out in full: which remain, and how each ends.

use super::board::{Basis, Board};
use super::reasoner::Care;
use super::repertoire::Repertoire;
use super::{Link, chains, needs, phrases, tell};
use crate::fact::{Fact, singles};
use crate::words::{self, Narrowing};
use ninefold_lang::Halt;

/// So many cases are followed for one step, and so many unknowns are tried for each split.
const MOST_FOLLOWED: usize = 40;
const MOST_TRIED: usize = 3;
const MOST_DEPTH: usize = 3;
/// No more of what a case forces is listed.
const MOST_LISTED: usize = 10;

pub struct Outline<'o, 'a> {
    repertoire: &'o mut Repertoire<'a>,
    /// How many more cases may be followed.
    left: usize,
    pub links: Vec<Link>,
    /// What the first split is about, as in "r1c1 is 2 or 3".
    pub cases: Option<String>,
}

impl<'o, 'a> Outline<'o, 'a> {
    /// Tells why the board has no solution with `supposed`, or none at all.
    pub fn new(repertoire: &'o mut Repertoire<'a>, board: &Board, supposed: Option<Fact>) -> Result<Self, Halt> {
        let left = if repertoire.is_done_polishing() { MOST_FOLLOWED / 5 } else { MOST_FOLLOWED };
        let mut outline = Self { repertoire, left, links: Vec::new(), cases: None };
        let trial = match supposed {
            Some(fact) => outline.follow(board, fact)?,
            None => board.afresh(),
        };
        outline.tell(board, trial, 0)?;
        Ok(outline)
    }

    fn follow(&mut self, board: &Board, case: Fact) -> Result<Board, Halt> {
        self.left = self.left.saturating_sub(1);
        let mut trial = chains::suppose(self.repertoire, &board.afresh(), case);
        let before = self.repertoire.effort.get();
        chains::follow(self.repertoire, &mut trial, 0, chains::Reach::NEAR)?;
        self.repertoire.polishing.update(|spent| spent + self.repertoire.effort.get() - before);
        self.left = if self.repertoire.is_done_polishing() { 0 } else { self.left };
        Ok(trial)
    }

    /// Tells a trial, whose log starts with its supposition, and the cases within it.
    fn tell(&mut self, board: &Board, trial: Board, depth: usize) -> Result<(), Halt> {
        let pieces = self.repertoire.pieces;
        let narrowing =
            |fact: &Fact| (fact.unknown, board.domains[fact.unknown], board.domains[fact.unknown] & fact.mask);
        let supposed =
            Vec::from_iter(trial.log.first().into_iter().flat_map(|done| &done.deduction.facts).map(narrowing));
        let made = match trial.is_broken {
            true => needs::chain(self.repertoire, trial.clone(), 0, Care::Estimate).links,
            false => trial.log.iter().map(|done| done.deduction.clone()).collect(),
        };
        let facts = made.iter().skip(1).filter(|it| !matches!(it.basis, Basis::Routine(_))).flat_map(|it| &it.facts);
        let is_mark = |it: &Narrowing| it.2.is_power_of_two() && self.repertoire.is_mark(it.0, it.2);
        let forced =
            facts.map(|fact| (fact.unknown, board.domains[fact.unknown], trial.domains[fact.unknown])).filter(is_mark);
        let forced = Vec::from_iter(indexmap::IndexSet::<Narrowing>::from_iter(forced));
        let mut text = if supposed.is_empty() {
            String::new()
        } else {
            format!("Suppose that {}. ", words::changes(pieces, &supposed))
        };
        if !forced.is_empty() {
            let more = if forced.len() > MOST_LISTED { ", and more" } else { "" };
            text += &format!(
                "Easy steps then show that {}{more}. ",
                words::changes(pieces, &forced[..forced.len().min(MOST_LISTED)])
            );
        }
        let mut cases = Vec::new();
        if let Some(end) = made.last().filter(|_| trial.is_broken) {
            text += &format!("But then {}.", phrases::contradiction(self.repertoire, end, &trial.domains).0);
        } else if let Some((unknown, trials)) = self.split(&trial, depth)? {
            let left = match self.repertoire.is_number[unknown] {
                true => words::state(pieces, unknown, trial.domains[unknown]),
                false => format!(
                    "either {} or not",
                    words::changes(pieces, &[(unknown, trial.domains[unknown], crate::fact::YES)])
                ),
            };
            text += &match trials.is_empty() {
                true => format!("Now {left}. Each case fails, but only after further cases, too many to write out."),
                false => format!("Now {left}, and each case fails."),
            };
            self.cases.get_or_insert(left);
            cases = trials;
        }
        let changes = tell::public(self.repertoire, &trial, &[supposed, forced].concat());
        let cells = crate::sorted(changes.iter().flat_map(|change| pieces.program.grid.cells_at(change.place.cells())));
        self.links.push(Link { depth, text: text.trim_end().into(), cells, changes });
        cases.into_iter().try_for_each(|case| self.tell(&trial, case, depth + 1))
    }

    /// An open unknown whose cases soon fail or go far, and their trials if there is work left for them.
    fn split(&mut self, board: &Board, depth: usize) -> Result<Option<(usize, Vec<Board>)>, Halt> {
        let mut open = Vec::from_iter((0..board.domains.len()).filter(|&unknown| board.is_open(unknown)));
        let is_touched = |unknown: usize| board.has_changed(&[unknown], 0);
        open.sort_by_key(|&it| {
            (board.domains[it].count_ones() + u32::from(!self.repertoire.is_number[it]), !is_touched(it))
        });
        let mut best = open.first().map(|&unknown| (0, unknown, Vec::new()));
        for &unknown in open.iter().take(MOST_TRIED).filter(|_| depth < MOST_DEPTH) {
            if self.left < board.domains[unknown].count_ones() as usize {
                break;
            }
            let trials = singles(board.domains[unknown]).map(|bit| self.follow(board, Fact::new(unknown, bit)));
            let trials: Vec<Board> = trials.collect::<Result<_, _>>()?;
            let progress = |trial: &Board| if trial.is_broken { 1000 } else { trial.trail.len().min(500) + 1 };
            let score = trials.iter().map(progress).sum::<usize>() / trials.len();
            best = best.filter(|best| best.0 >= score).or(Some((score, unknown, trials)));
            if score == 1000 {
                break;
            }
        }
        Ok(best.map(|best| (best.1, best.2)))
    }
}
