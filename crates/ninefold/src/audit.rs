//! Why a puzzle is broken, which clues it does not need, or which one more would help.

use crate::budget::Budget;
use crate::{Cell, Clue, Error, Options, Puzzle, Verdict};
use ninefold_setting::Finding;

/// What [`Puzzle::audit`] found.
#[derive(Clone, Debug)]
pub struct Audited {
    verdict: Verdict,
    complete: bool,
    conflict: Vec<Clue>,
    redundant: Vec<Clue>,
    additions: Vec<Addition>,
}

impl Audited {
    /// How many solutions there are.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether the audit ran to its end. If not, a conflict may be longer than it need be, and any list may be empty.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// With no solution: clues and parts of rules that cannot all hold, though they can without any one of them.
    pub fn conflict(&self) -> &[Clue] {
        &self.conflict
    }

    /// With one solution: each clue without which that is still the only one. It may be that no two can go together.
    pub fn redundant(&self) -> &[Clue] {
        &self.redundant
    }

    /// With several solutions: the single clues that would leave the fewest, best first.
    pub fn additions(&self) -> &[Addition] {
        &self.additions
    }
}

/// A clue that could be added to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addition {
    label: String,
    cells: Vec<Cell>,
    solutions: Option<u64>,
}

impl Addition {
    /// What it would say, as in "r4c5 is 8".
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Where it would be.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many solutions it would leave, if they are few enough to count.
    pub fn solutions(&self) -> Option<u64> {
        self.solutions
    }
}

impl Puzzle {
    /// Solves the puzzle, and finds out what a setter would ask next.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, if the work is stopped before it starts, or if Ninefold
    /// contradicts itself.
    pub fn audit(&self, options: &Options) -> Result<Audited, Error> {
        let (budget, layers, grid) = (Budget::start(options), self.judged_layers(options)?, &self.program.grid);
        let with_digit = |cell, digit| self.with_clue(&format!("givens({{{}: {digit}}})", grid.name(cell)));
        let audit = ninefold_setting::audit(&self.program, &layers, &with_digit, &budget.signal())
            .map_err(|fault| self.failed(fault))?;
        let (conflict, redundant, additions) = Default::default();
        let blank = Audited { verdict: Verdict::Unknown, complete: audit.complete, conflict, redundant, additions };
        let addition = |found: ninefold_setting::Addition| Addition {
            label: found.label,
            cells: Cell::all(grid, found.cells),
            solutions: found.solutions,
        };
        Ok(match audit.finding {
            Finding::Unknown => blank,
            Finding::Broken(found) => {
                Audited { verdict: Verdict::None, conflict: Clue::all(self, found.parts), ..blank }
            }
            Finding::Unique(found) => Audited { verdict: Verdict::Unique, redundant: Clue::all(self, found), ..blank },
            Finding::Multiple(found) => {
                Audited { verdict: Verdict::Multiple, additions: found.into_iter().map(addition).collect(), ..blank }
            }
        })
    }
}
