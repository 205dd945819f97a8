//! Why a call gave no result.

use crate::Diagnostic;
use crate::input::short_link::ShortLink;
use std::fmt;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle, an answer or an option cannot be used as it is written.
    BadInput,
    /// Time ran out, or the watcher said stop, while compiling. A stopped *search* is a result, not an error.
    Stopped,
    /// Ninefold contradicted itself, and gives no verdict rather than a doubtful one.
    Internal,
}

/// Why a call gave no result. It displays as one `file:line:column: cause` line for each diagnostic.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    diagnostics: Vec<Diagnostic>,
    pub(crate) short_link: Option<Box<ShortLink>>,
}

impl Error {
    fn new(kind: ErrorKind, diagnostics: Vec<Diagnostic>) -> Self {
        Self { kind, diagnostics, short_link: None }
    }

    #[doc(hidden)]
    pub fn of_loading(failure: &ninefold_syntax::Failure, imported: bool) -> Self {
        let convert = |error| Diagnostic::of_language(error, &failure.sources, imported);
        Self::new(ErrorKind::BadInput, failure.errors.iter().map(convert).collect())
    }

    pub(crate) fn stopped(file: &str) -> Self {
        Self::new(ErrorKind::Stopped, vec![Diagnostic::error("stopped while compiling").in_file(file)])
    }

    pub(crate) fn search_stopped() -> Self {
        Self::new(ErrorKind::Stopped, vec![Diagnostic::error("the work was stopped")])
    }

    pub(crate) fn internal(file: &str, cause: &str) -> Self {
        let diagnostic = Diagnostic::error(format!("internal error: {cause}"))
            .with_hint("this is a fault in Ninefold, not in the puzzle; please report it with the puzzle");
        Self::new(ErrorKind::Internal, vec![diagnostic.in_file(file)])
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong and where. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(ErrorKind::BadInput, vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
