//! What the generator gives.

use crate::Diagnostic;

/// A new puzzle, or why there is none.
#[derive(Clone, Debug)]
pub struct Generated {
    pub(crate) puzzle: Option<ninefold_setting::generate::Generated>,
    pub(crate) reason: Option<Diagnostic>,
}

impl Generated {
    /// The puzzle, as the text of a `.nine` file.
    pub fn nine(&self) -> Option<&str> {
        self.puzzle.as_ref().map(|puzzle| puzzle.text.as_str())
    }

    /// The puzzle's difficulty, as an explanation gives it. After a stop it may be unknown.
    pub fn difficulty(&self) -> Option<f64> {
        self.puzzle.as_ref()?.difficulty
    }

    /// How the puzzle is less than was wanted. Each is a clause such as "it may have spare clues".
    pub fn shortfalls(&self) -> &[String] {
        self.puzzle.as_ref().map_or(&[], |puzzle| &puzzle.shortfalls)
    }

    /// Why the generator gave up by itself.
    pub fn reason(&self) -> Option<&Diagnostic> {
        self.reason.as_ref()
    }

    /// Whether time ran out, or the watcher said stop. A puzzle is then the best so far, and not the seed's own.
    pub fn was_stopped(&self) -> bool {
        self.puzzle.as_ref().map_or(self.reason.is_none(), |puzzle| puzzle.is_cut_short)
    }
}
