//! Why a puzzle is broken and what mends it, which clues it does not need, or which one more would help.

use super::generate::GIVENS;
use crate::budget::Budget;
use crate::input::files::imports;
use crate::{Addition, Audited, Cell, Clue, Error, Item, Options, Puzzle, Repair, Verdict};
use ninefold_setting::{AuditRequest, Breakage, Finding};

impl Puzzle {
    /// Solves the puzzle, and finds out what a setter would ask next.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, if the work is stopped before it starts, or if Ninefold
    /// contradicts itself.
    pub fn audit(&self, options: &Options) -> Result<Audited, Error> {
        self.audit_telling(options, |_| {})
    }

    /// Like [`audit`](Self::audit), but shows `on_news` what is known so far of a puzzle with no solution.
    #[doc(hidden)]
    pub fn audit_telling(&self, options: &Options, mut on_news: impl FnMut(Audited)) -> Result<Audited, Error> {
        let budget = Budget::start(options);
        self.judged_layers(options)?;
        let request = AuditRequest { on: &options.on, digit_rule: GIVENS, imports: imports(self.reads_files) };
        let mut tell = |so_far: &Breakage| on_news(self.broken(so_far.clone()));
        let audit = ninefold_setting::audit(&self.program, request, &budget.signal(), &mut tell)
            .map_err(|fault| self.failed(fault))?;
        let addition = |ninefold_setting::Addition { label, cells, solutions, changes }| Addition {
            label,
            cells: Cell::all(&self.program.grid, cells),
            solutions,
            changes,
        };
        let blank = Audited::default();
        let found = match audit.finding {
            Finding::Unknown => blank,
            Finding::Broken(found) => self.broken(found),
            Finding::Unique(found) => Audited { verdict: Verdict::Unique, redundant: Clue::all(self, found), ..blank },
            Finding::Multiple(found) => {
                Audited { verdict: Verdict::Multiple, additions: found.into_iter().map(addition).collect(), ..blank }
            }
        };
        Ok(Audited { complete: audit.complete, ..found })
    }

    fn broken(&self, Breakage { repairs, undecided, steps, conflict }: Breakage) -> Audited {
        let grid = &self.program.grid;
        let repair = |found: ninefold_setting::Repair| Repair {
            sentence: found.sentence(),
            label: found.label,
            cells: Cell::all(grid, found.cells),
            values: found.offers.iter().filter_map(|offer| Some(Item::new(grid, offer.value.as_ref()?))).collect(),
            line: self.line_of(Some(found.clue)),
            clue: found.clue,
            offers: found.offers,
        };
        Audited {
            verdict: Verdict::None,
            repairs: repairs.into_iter().map(repair).collect(),
            undecided,
            steps: steps.into_iter().map(|step| self.step(step)).collect(),
            conflict: Clue::all(self, conflict.parts),
            ..Audited::default()
        }
    }
}
