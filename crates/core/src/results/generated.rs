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

    /// The puzzle's difficulty, if the recipe asked for one.
    pub fn difficulty(&self) -> Option<f64> {
        self.puzzle.as_ref()?.difficulty
    }

    /// Why the generator gave up by itself.
    pub fn reason(&self) -> Option<&Diagnostic> {
        self.reason.as_ref()
    }

    /// Whether time ran out, or the watcher said stop.
    pub fn was_stopped(&self) -> bool {
        self.puzzle.is_none() && self.reason.is_none()
    }
}
