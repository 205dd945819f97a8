//! Solving as a player does: always by the easiest technique that yields anything.

use super::board::{Basis, Board, Deduction};
use super::lookahead::Lookahead;
use super::repertoire::{LastChecked, Repertoire};
use super::technique::{LADDER, Manner, cases_grade, chain_grade};
use super::{Ending, Technique, cases, chains};
use crate::fact::Fact;
use crate::search::check;
use crate::search::{End, Limit};
use ninefold_engine::Mode;
use ninefold_lang::Halt;

/// Like deductions that were made at once.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// Where they start in the board's log. Their bookkeeping follows them.
    pub start: usize,
    /// In tenths.
    pub grade: u32,
}

pub struct Solving<'k, 'a> {
    pub repertoire: &'k mut Repertoire<'a>,
    pub board: Board,
    pub rounds: Vec<Round>,
    /// The unknowns that are to be filled in.
    goals: Vec<usize>,
    /// Whether cases are written out, which only a reader needs.
    is_read: bool,
    last_checked: LastChecked,
    lookahead: Option<Lookahead>,
}

impl<'k, 'a> Solving<'k, 'a> {
    pub fn new(repertoire: &'k mut Repertoire<'a>, board: Board, goals: Vec<usize>, is_read: bool) -> Self {
        let last_checked = vec![None; repertoire.reasoners.len()];
        Self { repertoire, board, rounds: Vec::new(), goals, is_read, last_checked, lookahead: None }
    }

    /// Makes one more round, or says why there is none. One that needs a technique above `ceiling` is not looked
    /// for, and then the path ends early, as a hint does.
    pub fn advance(&mut self, ceiling: u32) -> Result<Option<Ending>, Halt> {
        if self.board.is_broken {
            return Ok(Some(Ending::Contradiction));
        }
        let is_full = self.goals.iter().all(|&goal| self.board.filled[goal]);
        if is_full && self.has_solution()? {
            return Ok(Some(Ending::Solved));
        }
        self.repertoire.notice_cages(&self.board);
        self.last_checked.resize(self.repertoire.reasoners.len(), None);
        for (technique, _, grade, _) in LADDER {
            check(self.repertoire.stop)?;
            if grade > ceiling {
                return Ok(Some(Ending::Hinted));
            }
            let found = self.find(technique)?;
            if !found.is_empty() {
                return self.make(found).map(|()| None);
            }
        }
        let (end, dead_ends) = self.search()?;
        if end == End::Satisfied {
            return Ok(Some(Ending::Ambiguous));
        }
        self.make(vec![cases::by_search(self.repertoire, Vec::new(), dead_ends)]).map(|()| None)
    }

    /// The difficulty of the rounds so far, in tenths.
    pub fn difficulty(&self) -> u32 {
        super::summary::difficulty(self.rounds.iter().map(|round| round.grade))
    }

    /// The first goal that the latest round filled in with something that a player writes down.
    pub fn latest_mark(&self) -> Option<usize> {
        let mut filled = self.board.log[self.rounds.last()?.start..].iter().flat_map(|done| &done.filled).copied();
        filled.find(|&unknown| {
            self.goals.contains(&unknown) && self.repertoire.is_mark(unknown, self.board.domains[unknown])
        })
    }

    /// Whether any solution agrees with the board.
    pub fn has_solution(&mut self) -> Result<bool, Halt> {
        Ok(self.search()?.0 == End::Satisfied)
    }

    fn search(&mut self) -> Result<(End, u64), Halt> {
        let lookahead = lookahead_of(&mut self.lookahead, self.repertoire)?;
        lookahead.survey(&self.board, Mode::Auto, self.repertoire.stop);
        let found = lookahead.search(&[], Limit::none(self.repertoire.stop));
        if found.0 == End::Stopped { Err(Halt::Stopped) } else { Ok(found) }
    }

    fn find(&mut self, technique: Technique) -> Result<Vec<Deduction>, Halt> {
        let (repertoire, board) = (&mut *self.repertoire, &self.board);
        let mut found = match technique {
            Technique::Chain => {
                Vec::from_iter(chains::best(repertoire, lookahead_of(&mut self.lookahead, repertoire)?, board)?)
            }
            Technique::Cases => Vec::from_iter(cases::best(
                repertoire,
                lookahead_of(&mut self.lookahead, repertoire)?,
                board,
                &self.goals,
            )?),
            _ => repertoire.patterns(technique, board),
        };
        for index in repertoire.reasoners_for(technique) {
            check(repertoire.stop)?;
            let Some(deduction) = repertoire.consult(index, technique, board, &mut self.last_checked, true)? else {
                continue;
            };
            if deduction.facts.is_empty() {
                return Ok(vec![deduction]);
            }
            // A clue whose digits another is about to change will have more to say afterwards.
            let is_read = |fact: &Fact| {
                repertoire.is_number[fact.unknown] && repertoire.reasoners[index].scope.contains(&fact.unknown)
            };
            let is_stale = found.iter().flat_map(|other| &other.facts).any(is_read);
            if !is_stale
                && found.first().is_none_or(|first| repertoire.statement(first) == repertoire.statement(&deduction))
            {
                found.push(repertoire.earliest_facts(deduction, board));
            }
            if technique.is(Manner::OneAtATime) {
                break;
            }
        }
        Ok(found)
    }

    fn make(&mut self, found: Vec<Deduction>) -> Result<(), Halt> {
        let grade = match &found[0].basis {
            Basis::Chain(chain) => chain_grade(chain.length()),
            Basis::Search(dead_ends) => cases_grade(*dead_ends),
            _ => found[0].technique.grade(),
        };
        let round = Round { start: self.board.log.len(), grade };
        for (index, mut deduction) in found.into_iter().enumerate() {
            if index > 0 && self.board.clashes_with(&deduction) {
                continue;
            }
            if let (Some(lookahead), true) = (&mut self.lookahead, self.is_read) {
                deduction = cases::written_out(self.repertoire, lookahead, &self.board, deduction)?;
            }
            self.board.apply(deduction);
        }
        self.repertoire.tidy(&mut self.board);
        self.rounds.push(round);
        Ok(())
    }
}

fn lookahead_of<'s>(lookahead: &'s mut Option<Lookahead>, repertoire: &Repertoire) -> Result<&'s mut Lookahead, Halt> {
    Ok(match lookahead {
        Some(lookahead) => lookahead,
        None => lookahead.insert(Lookahead::new(repertoire)?),
    })
}
