//! Writing a puzzle in another tool's format.

use crate::input::answer::digits_of;
use crate::{Diagnostic, Error, Export, Options, Puzzle, Verdict};
use ninefold_formats::export::{self, Solution, Source};
use ninefold_syntax::Program;

/// A format that [`Puzzle::export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A link with drawing, rules text and solution check, which also carries the puzzle's `.nine` source.
    SudokuPad,
    /// An f-puzzles link.
    FPuzzles,
    /// Constraints for the Interactive Sudoku Solver.
    Iss,
    /// The `.nine` source, with what it imports written into it, and without the setter's comments.
    Nine,
}

/// What a search says of the digits.
enum Proof {
    Unsought,
    Unique(Vec<Option<i64>>),
    None,
    /// Why they are not known to be unique.
    Lacking(&'static str),
}

impl Puzzle {
    /// Writes the puzzle for another tool. If that carries a solution, the puzzle is solved first, for at most 10
    /// seconds unless `options` has a time-out.
    ///
    /// # Errors
    /// If the format cannot hold even the grid, if a `draw` is miswritten, or if Ninefold contradicts itself.
    pub fn export(&self, format: ExportFormat, options: &Options) -> Result<Export, Error> {
        let program = &self.program;
        let calls = ninefold_lang::calls(program).map_err(|halt| self.failed(halt))?;
        let (drawing, rules_text) = (self.drawing(None)?, self.rules_text());
        let source =
            Source { program, calls: &calls, marks: &drawing.marks, rules_text: &rules_text, unread: self.unread() };
        let nine = || source_for_others(program);
        let stored = self.stored_solution().transpose()?;
        let needs_search = match format {
            ExportFormat::SudokuPad => true,
            ExportFormat::FPuzzles | ExportFormat::Nine => matches!(stored, Some(Ok(_))),
            ExportFormat::Iss => false,
        };
        let proof = if needs_search { self.proof(options)? } else { Proof::Unsought };
        let written = match format {
            ExportFormat::Nine => Ok(export::Written { text: nine()?, omitted: Vec::new() }),
            ExportFormat::Iss => export::iss(&source),
            ExportFormat::FPuzzles => export::fpuzzles(&source, &stored),
            ExportFormat::SudokuPad => {
                let stored_or = |why| stored.clone().unwrap_or(Err(why));
                let solution = match &proof {
                    Proof::Unique(digits) => Ok(digits.clone()),
                    Proof::None if !self.is_inferred => Err("the puzzle has no solution"),
                    Proof::None => stored_or("the rules as read, perhaps wrongly, allow no solution"),
                    Proof::Lacking(why) => stored_or(why),
                    Proof::Unsought => stored_or("some rules are unread, and no solution is stored"),
                };
                let layers: Vec<_> = self.layers().skip(1).collect();
                Ok(export::sudokupad(&source, &self.scene(None)?, &drawing.givens, &solution, &layers, &nine()?))
            }
        };
        let hint = "a SudokuPad link can hold any puzzle";
        let mut written = written.map_err(|cause| Diagnostic::error(cause).with_hint(hint).in_file(self.name()))?;
        if let (Proof::Lacking(why), Some(Ok(_))) = (proof, stored) {
            written.omitted.push(format!("any solution but the stored one: {why}"));
        }
        let states_guesses = self.is_inferred && matches!(format, ExportFormat::Iss | ExportFormat::FPuzzles);
        Ok(Export { file: self.name().to_owned(), text: written.text, omitted: written.omitted, states_guesses })
    }

    /// With unread rules, a search would say nothing of the real puzzle.
    fn proof(&self, options: &Options) -> Result<Proof, Error> {
        if !self.unread().is_empty() {
            return Ok(Proof::Unsought);
        }
        let solved = self.solve(&options.for_export().on(["digits"]))?;
        Ok(match (solved.verdict(), solved.solutions()) {
            (Verdict::Unique, [only]) => Proof::Unique(digits_of(&only.answer).to_vec()),
            (Verdict::None, _) => Proof::None,
            (Verdict::Multiple, _) => Proof::Lacking("the puzzle has several solutions"),
            _ => Proof::Lacking("the search ended before it could prove one solution"),
        })
    }

    /// The stored solution, or why it is no longer one.
    fn stored_solution(&self) -> Option<Result<Solution, Error>> {
        let stored = self.stored()?;
        let verdict = |holds| if holds { Ok(stored.to_vec()) } else { Err("the stored solution breaks a rule") };
        Some(self.allows(stored).map(verdict))
    }
}

/// The source that a link or a page carries: with what it imports written into it, and without the setter's comments.
pub fn source_for_others(program: &Program) -> Result<String, Error> {
    let own = &program.sources[0];
    let whole = ninefold_syntax::self_contained(program).map_err(|failure| failure.to_string());
    let shared =
        whole.and_then(|whole| export::for_others(&whole, &own.text).ok_or("its brackets do not match".into()));
    shared.map_err(|cause| Error::internal(&own.name, &cause))
}
