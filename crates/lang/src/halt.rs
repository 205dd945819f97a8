//! Why work on a puzzle ended without a result.

use ninefold_syntax::Diagnostic;

/// Why the compiler or the evaluator gave up.
#[derive(Clone, Debug)]
pub enum Halt {
    /// The puzzle is miswritten, or too large.
    Mistake(Box<Diagnostic>),
    /// The caller asked for a stop.
    Stopped,
}

impl From<Diagnostic> for Halt {
    fn from(diagnostic: Diagnostic) -> Self {
        Halt::Mistake(Box::new(diagnostic))
    }
}
