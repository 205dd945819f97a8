//! Why a puzzle is broken, which clues it does not need, or which one more would help.

use crate::budget::Budget;
use crate::{Addition, Audited, Cell, Clue, Error, Options, Puzzle, Verdict};
use ninefold_setting::Finding;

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
        let blank = Audited { complete: audit.complete, ..Audited::default() };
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
