//! What an editor needs: a source's clues as data, edits that keep its layout, and the words that it may use.
//!
//! All of it works on the text as written, so a puzzle need not be valid. Offsets are in bytes.

mod comments;
mod edit;
mod layout;
mod outline;
mod rewrite;
mod sequence;
mod setting;
mod value;
mod vocabulary;

#[cfg(test)]
mod tests;

pub use comments::without_comments;
pub use edit::{Edit, Edited, edit};
pub use outline::{Outline, WrittenClue, essence, outline};
pub use value::Value;
pub use vocabulary::{Parameter, RuleHelp, TypeTree, Vocabulary, Word, vocabulary};

use crate::{Diagnostic, FileId, Span, ast, parse};
use std::ops::Range;

/// A part of a text, and what takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// What goes.
    pub range: Range<usize>,
    /// What comes.
    pub insert: String,
}

impl Change {
    fn new(range: Range<usize>, insert: impl Into<String>) -> Self {
        Self { range, insert: insert.into() }
    }
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

/// What parses of a part of `text`, and the errors in the rest.
fn parsed(text: &str, part: Range<usize>) -> (ast::File, Vec<Diagnostic>) {
    let mut errors = Vec::new();
    (parse::parse(text, part, FileId(0), &mut errors), errors)
}
