//! Solving aids, and their locks.

use super::{Expr, Qualifier};
use crate::Span;

/// An `aid` statement.
#[derive(Clone, Debug)]
pub struct Aid {
    /// What players call it. Statements of one name make one aid.
    pub name: String,
    /// Its `##` text.
    pub wording: String,
    /// None, or a `for` whose first name is the cell in which the value shows, and whatever follows that.
    pub qualifiers: Vec<Qualifier>,
    /// What it shows.
    pub value: Expr,
}

/// A `lock` statement.
#[derive(Clone, Debug)]
pub struct Lock {
    /// The name of the aid.
    pub aid: String,
    /// What opens it.
    pub code: String,
    /// Where players find the code. It may be empty.
    pub hint: String,
    /// The place of the aid's name.
    pub span: Span,
}

impl Lock {
    /// Whether what a player typed is the code, apart from case, spaces and commas.
    pub fn opens_with(&self, typed: &str) -> bool {
        let bare = |text: &str| text.replace(Self::ignores, "").to_lowercase();
        bare(typed) == bare(&self.code)
    }

    pub(crate) fn ignores(c: char) -> bool {
        c == ',' || c.is_whitespace()
    }
}
