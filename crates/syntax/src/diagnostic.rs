//! Places in source text, and what is wrong there. Display is left to the caller.

use std::borrow::Cow;

/// An index into a program's sources. The puzzle's own file is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(pub u32);

/// A range of bytes in one source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The source.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

/// The text of one file.
#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in messages.
    pub name: String,
    /// Its content.
    pub text: Cow<'static, str>,
    /// Whether it belongs to the rule library.
    pub built_in: bool,
}

impl Source {
    /// The line and column of a byte, both from 1. Columns count characters, and a byte-order mark is not one.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let before = &self.text[..self.text.floor_char_boundary(offset as usize)];
        let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        (line_ends as u32 + 1, column as u32 + 1)
    }
}

/// Whether a diagnostic stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The puzzle cannot be used.
    Error,
    /// The puzzle works, but probably not as meant.
    Warning,
}

/// Something wrong in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// Where it is.
    pub span: Span,
    /// The cause.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    /// Another place that has to do with it, and how.
    pub related: Option<(Span, String)>,
    /// Ways to mend it that an editor can apply, of which the setter picks one.
    pub fixes: Box<[Fix]>,
}

/// One way to mend a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What it does, as a button would say it.
    pub label: String,
    /// Parts of the sources, in order, and what takes the place of each.
    pub edits: Vec<(Span, String)>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            message: message.into(),
            hint: None,
            related: None,
            fixes: Box::default(),
        }
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Adds a suggestion.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
