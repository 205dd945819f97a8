//! Solving as a player does: always by the easiest technique that yields anything.

use super::board::{Basis, Board, Deduction};
use super::kit::{Kit, Looks};
use super::scout::Scout;
use super::technique::{LADDER, cases_grade, chain_grade};
use super::{Ending, Technique, cases, chains};
use crate::fact::Fact;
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

pub struct Climb<'k, 'a> {
    pub kit: &'k mut Kit<'a>,
    pub board: Board,
    pub rounds: Vec<Round>,
    /// The unknowns that are to be filled in.
    goals: Vec<usize>,
    /// Whether cases are written out, which only a reader needs.
    is_read: bool,
    looks: Looks,
    scout: Option<Scout>,
}

impl<'k, 'a> Climb<'k, 'a> {
    pub fn new(kit: &'k mut Kit<'a>, board: Board, goals: Vec<usize>, is_read: bool) -> Self {
        let looks = vec![None; kit.reasoners.len()];
        Self { kit, board, rounds: Vec::new(), goals, is_read, looks, scout: None }
    }

    /// Makes one more round, or says why there is none. One that needs a technique above `ceiling` is not looked
    /// for, and then the answer is `Paused`.
    pub fn advance(&mut self, ceiling: u32) -> Result<Option<Ending>, Halt> {
        if self.board.is_broken {
            return Ok(Some(Ending::Contradiction));
        }
        let is_full = self.goals.iter().all(|&goal| self.board.filled[goal]);
        if is_full && self.has_solution()? {
            return Ok(Some(Ending::Solved));
        }
        self.kit.notice_cages(&self.board);
        self.looks.resize(self.kit.reasoners.len(), None);
        for (technique, _, grade) in LADDER {
            if (self.kit.stop)() {
                return Err(Halt::Stopped);
            }
            if grade > ceiling {
                return Ok(Some(Ending::Paused));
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
        self.make(vec![cases::by_search(self.kit, Vec::new(), dead_ends)]).map(|()| None)
    }

    /// The grade of the hardest round so far, in tenths.
    pub fn hardest(&self) -> u32 {
        self.rounds.iter().map(|round| round.grade).fold(Technique::Given.grade(), u32::max)
    }

    /// The first goal that the latest round filled in with something that a player writes down.
    pub fn latest_mark(&self) -> Option<usize> {
        let mut filled = self.board.log[self.rounds.last()?.start..].iter().flat_map(|done| &done.filled).copied();
        filled.find(|&unknown| self.goals.contains(&unknown) && self.kit.is_mark(unknown, self.board.domains[unknown]))
    }

    /// Whether any solution agrees with the board.
    pub fn has_solution(&mut self) -> Result<bool, Halt> {
        Ok(self.search()?.0 == End::Satisfied)
    }

    fn search(&mut self) -> Result<(End, u64), Halt> {
        let scout = made(&mut self.scout, self.kit)?;
        scout.survey(&self.board, Mode::Auto, self.kit.stop);
        Some(scout.search(&[], Limit::none(self.kit.stop))).filter(|found| found.0 != End::Stopped).ok_or(Halt::Stopped)
    }

    fn find(&mut self, technique: Technique) -> Result<Vec<Deduction>, Halt> {
        let (kit, board) = (&mut *self.kit, &self.board);
        let mut found = match technique {
            Technique::Chain => Vec::from_iter(chains::best(kit, made(&mut self.scout, kit)?, board)?),
            Technique::Cases => Vec::from_iter(cases::best(kit, made(&mut self.scout, kit)?, board, &self.goals)?),
            _ => kit.patterns(technique, board),
        };
        for index in kit.rung(technique) {
            if (kit.stop)() {
                return Err(Halt::Stopped);
            }
            let Some(deduction) = kit.consult(index, technique, board, &mut self.looks, true)? else { continue };
            if deduction.facts.is_empty() {
                return Ok(vec![deduction]);
            }
            // A clue whose digits another is about to change will have more to say afterwards.
            let is_read =
                |fact: &Fact| kit.is_number[fact.unknown] && kit.reasoners[index].scope.contains(&fact.unknown);
            let is_stale = found.iter().flat_map(|other| &other.facts).any(is_read);
            if !is_stale && found.first().is_none_or(|first| kit.statement(first) == kit.statement(&deduction)) {
                found.push(kit.first_things(deduction, board));
            }
            // Harder deductions are read one at a time, and each may make the others needless.
            if technique > Technique::Combinations && technique != Technique::Clue {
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
            if let (Some(scout), true) = (&mut self.scout, self.is_read) {
                deduction = cases::written_out(self.kit, scout, &self.board, deduction)?;
            }
            self.board.apply(deduction);
        }
        self.kit.tidy(&mut self.board);
        self.rounds.push(round);
        Ok(())
    }
}

fn made<'s>(scout: &'s mut Option<Scout>, kit: &Kit) -> Result<&'s mut Scout, Halt> {
    Ok(match scout {
        Some(scout) => scout,
        None => scout.insert(Scout::new(kit)?),
    })
}
