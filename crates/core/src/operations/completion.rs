//! Whether a player's work can be extended to a solution.

use super::stored::contradicts;
use crate::budget::Budget;
use crate::input::answer::digits_of;
use crate::{Error, Progress, Puzzle};
use ninefold_engine::{Lit, Solver};
use ninefold_lang::Work;
use ninefold_setting::search::End;
use std::collections::HashSet;
use std::ops::ControlFlow;

impl Puzzle {
    /// Whether some solution extends the work. Nothing if the search was stopped.
    pub(crate) fn is_completable(&self, work: &Work, budget: Budget) -> Result<Option<bool>, Error> {
        self.is_completable_by(&mut self.solver(&[], &budget.signal()), work, budget)
    }

    fn is_completable_by(&self, solver: &mut Solver, work: &Work, budget: Budget) -> Result<Option<bool>, Error> {
        let (end, _) = budget.search(solver, &self.compiled.wiring.assume_work(work), |solution| {
            if contradicts(digits_of(&self.verified(solution, &budget.signal())?), digits_of(&work.answer)) {
                return Err(Error::internal(self.name(), "the solver changed the digits of the answer"));
            }
            Ok(ControlFlow::Break(()))
        })?;
        Ok((end != End::Stopped).then_some(end == End::Satisfied))
    }
}

/// Answers that question for one work after another.
pub(crate) enum Oracle {
    /// A stored solution that alone says what is right.
    Stored(Vec<Option<i64>>),
    /// All that holds in the only solution. Comparing with it is far quicker than refuting each move.
    Only(HashSet<Lit>),
    /// With no solution or several, each work takes a search.
    Search(Box<Solver>),
}

impl Oracle {
    /// One that goes by the puzzle's rules.
    pub fn of_rules(puzzle: &Puzzle, budget: Budget) -> Result<Self, Error> {
        let layers = Vec::from_iter(0..puzzle.compiled.layers.len());
        let mut solver = puzzle.solver(&layers, &budget.signal());
        Ok(match puzzle.race(&mut solver, &layers, 2, budget, Progress::default())? {
            (End::Stopped, ..) => return Err(Error::search_stopped()),
            (End::Exhausted, answers, _) if answers.len() == 1 => {
                Self::Only(puzzle.compiled.wiring.assume(&answers[0]).into_iter().chain([Lit::TRUE]).collect())
            }
            _ => Self::Search(puzzle.solver(&[], &budget.signal()).into()),
        })
    }

    /// Whether some solution extends the work.
    pub fn accepts(&mut self, puzzle: &Puzzle, work: &Work, budget: Budget) -> Result<bool, Error> {
        Ok(match self {
            Self::Stored(stored) => !contradicts(digits_of(&work.answer), stored),
            Self::Only(truths) => puzzle.compiled.wiring.assume_work(work).iter().all(|claim| truths.contains(claim)),
            Self::Search(solver) => {
                puzzle.is_completable_by(solver, work, budget)?.ok_or_else(Error::search_stopped)?
            }
        })
    }
}
