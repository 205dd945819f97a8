//! Why a tool gave no result.

use ninefold_lang::Halt;

/// Why a tool gave no result.
#[derive(Clone, Debug)]
pub enum Fault {
    /// The puzzle is miswritten, or the work was stopped before there was anything to show.
    Halt(Halt),
    /// Two parts of Ninefold disagree, as the text says.
    Internal(String),
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        Fault::Halt(halt)
    }
}
