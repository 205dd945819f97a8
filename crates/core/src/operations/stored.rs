//! The setter's stored solution. No verdict uses it, and the clues may have moved on since it was stored.

use crate::input::answer;
use crate::{Error, Puzzle, Solved, Verdict};
use ninefold_lang::LayerValue;

/// A digit for each cell of the grid, or `None` where it is not checked.
pub(crate) type Stored<'a> = &'a [Option<i64>];

/// Whether some cell has a digit in both, and a different one.
pub fn contradicts(digits: &[Option<i64>], stored: Stored) -> bool {
    digits.iter().zip(stored).any(|pair| matches!(pair, (Some(digit), Some(right)) if digit != right))
}

impl Puzzle {
    /// Whether a search found just one solution, and that is the one which the puzzle has stored. `None` if it has
    /// none stored, or the search was stopped.
    pub fn matches_stored(&self, solved: &Solved) -> Option<bool> {
        let stored = self.stored().filter(|_| solved.verdict() != Verdict::Unknown)?;
        let found = || Vec::from_iter(solved.solutions()[0].digits().iter().copied().map(Some));
        Some(solved.verdict() == Verdict::Unique && !contradicts(&found(), stored))
    }

    /// The `solution` setting, unless it checks no cell.
    #[doc(hidden)]
    pub fn stored(&self) -> Option<Stored<'_>> {
        self.program.solution.as_deref().filter(|stored| stored.iter().any(Option::is_some))
    }

    /// Whether these digits break no rule, as far as that shows without a search.
    pub(crate) fn allows(&self, stored: Stored) -> Result<bool, Error> {
        let mut work = answer::blank(self);
        work.answer[0] = LayerValue::Numbers(stored.to_vec());
        Ok(self.check_work(&work)?.broken().is_empty())
    }
}
