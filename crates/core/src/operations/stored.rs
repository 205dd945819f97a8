//! The setter's stored solution. No verdict uses it, and the clues may have moved on since it was stored.

use crate::budget::Budget;
use crate::input::answer::{self, digits_of};
use crate::{Breach, Error, Options, Puzzle, Solved, Verdict};
use ninefold_lang::{LayerValue, Work};
use serde_json::{Value, json};

/// A digit for each cell of the grid, or `None` where it is not checked.
pub type Digits = Vec<Option<i64>>;

/// Whether some cell has a digit in both, and a different one.
pub(crate) fn contradicts(digits: &[Option<i64>], stored: &[Option<i64>]) -> bool {
    digits.iter().zip(stored).any(|pair| matches!(pair, (Some(digit), Some(right)) if digit != right))
}

impl Puzzle {
    /// Whether a search found just one solution, and that is the one which the puzzle has stored. `None` if it has
    /// none stored, or the search was stopped.
    pub fn matches_stored(&self, solved: &Solved) -> Option<bool> {
        let stored = self.stored().filter(|_| solved.verdict() != Verdict::Unknown)?;
        let found = || digits_of(&solved.solutions()[0].answer);
        Some(solved.verdict() == Verdict::Unique && !contradicts(found(), stored))
    }

    /// The `solution` setting, unless it checks no cell.
    pub(crate) fn stored(&self) -> Option<&[Option<i64>]> {
        self.program.solution.as_deref().filter(|stored| stored.iter().any(Option::is_some))
    }

    /// Whether these digits break no rule, as far as that shows without a search.
    pub(crate) fn allows(&self, stored: &[Option<i64>]) -> Result<bool, Error> {
        let mut work = answer::blank(self);
        work.answer[0] = LayerValue::Numbers(stored.to_vec());
        Ok(self.check_work(&work)?.broken().is_empty())
    }
}

/// Whether its rules were inferred or are partly unread, so that what follows from them may not be so.
pub fn may_be_misread(puzzle: &Puzzle) -> bool {
    puzzle.is_inferred || !puzzle.unread().is_empty()
}

/// The stored solution as a player can enter it: a given digit cannot be changed, so it stands.
pub fn stored_digits(puzzle: &Puzzle) -> Result<Option<Digits>, Error> {
    let Some(stored) = puzzle.stored() else { return Ok(None) };
    let givens = puzzle.work(&Value::Null)?;
    Ok(Some(digits_of(&givens.answer).iter().zip(stored).map(|(given, own)| given.or(*own)).collect()))
}

/// The stored solution, where it alone says what is right: it breaks a rule, or some rule may be missing. A puzzle
/// that was inferred but has further layers has been written on since, and lacks none.
pub(crate) fn deciding(puzzle: &Puzzle, budget: Budget) -> Result<Option<Digits>, Error> {
    let Some(stored) = stored_digits(puzzle)? else { return Ok(None) };
    let may_lack_a_rule = !puzzle.unread().is_empty() || (puzzle.is_inferred && puzzle.compiled.layers.len() == 1);
    let decides = may_lack_a_rule
        || !puzzle.is_completable(&work_of(puzzle, &stored)?, budget)?.ok_or_else(Error::search_stopped)?;
    Ok(decides.then_some(stored))
}

/// Where some clues start that rule the solution out, unless it fits. The list is empty if no clue is to blame.
/// Without `search`, only a clue that complains of the solution counts.
pub fn misread_lines(puzzle: &Puzzle, solution: &Digits, search: Option<&Options>) -> Result<Option<Vec<u32>>, Error> {
    let work = work_of(puzzle, solution)?;
    let lines = Vec::from_iter(puzzle.check_work(&work)?.broken().iter().filter_map(Breach::line));
    if let Some(budget) = search.filter(|_| lines.is_empty()).map(Budget::start)
        && !puzzle.is_completable(&work, budget)?.ok_or_else(Error::search_stopped)?
    {
        // One of the clues that clash is enough, and the most general come first.
        let last = puzzle.clash(&work.answer, budget)?.iter().filter_map(Breach::line).max();
        return Ok(Some(Vec::from_iter(last)));
    }
    Ok(Some(lines).filter(|lines| !lines.is_empty()))
}

/// Read as any answer is, since a request may have sent them.
fn work_of(puzzle: &Puzzle, digits: &Digits) -> Result<Work, Error> {
    puzzle.work(&json!({ "digits": digits }))
}
