//! The last line of a reply: a result, or why there is none.

use crate::document::{self, Document};
use ninefold_core::{Diagnostic, Error, ErrorKind};
use serde::Serialize;

/// A result, or why there is none.
pub type Reply<T> = Result<T, Failure>;

/// The broad cause of a [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// The request or its puzzle is miswritten.
    BadInput,
    /// Nobody waits for the result any more.
    Stopped,
    /// Too much else is going on.
    Busy,
    /// A file is not as the request expects.
    Conflict,
    /// Something cannot be read from the disk or written to it.
    Storage,
    /// A fault in Ninefold.
    Internal,
}

/// Why a request has no result.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Failure {
    kind: FailureKind,
    message: String,
    /// Those about the request's source.
    diagnostics: Vec<document::Diagnostic>,
    /// Those that are yet to be placed in the request's source.
    #[serde(skip)]
    unplaced: Vec<Diagnostic>,
}

impl Failure {
    /// One that is about no place in a source.
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), diagnostics: Vec::new(), unplaced: Vec::new() }
    }

    /// The request is miswritten.
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(FailureKind::BadInput, message)
    }

    /// The request is not JSON of the right form.
    pub fn unreadable(error: serde_json::Error) -> Self {
        let cause: String = error.to_string().chars().take(300).collect();
        Self::bad_input(format!("the request cannot be read: {cause}"))
    }

    /// The work panicked.
    pub fn of_panic() -> Self {
        let message = "internal error: this is a fault in Ninefold; please report it with the puzzle";
        Self::new(FailureKind::Internal, message)
    }

    pub(crate) fn stopped() -> Self {
        Self::new(FailureKind::Stopped, "the work was stopped")
    }

    /// A sentence for the user.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The last line of its reply, without its end.
    pub fn into_line(self) -> String {
        line("error", &self)
    }

    pub(crate) fn placed(self, document: &Document) -> Self {
        Self { diagnostics: self.unplaced.iter().map(|found| document.diagnostic(found)).collect(), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::BadInput => FailureKind::BadInput,
            ErrorKind::Stopped => FailureKind::Stopped,
            _ => FailureKind::Internal,
        };
        let message = error.diagnostics().first().map(sentence).unwrap_or_default();
        Self { unplaced: error.diagnostics().to_vec(), ..Self::new(kind, message) }
    }
}

/// The line, the cause and the suggestion.
pub(crate) fn sentence(found: &Diagnostic) -> String {
    let line = found.position().map_or(String::new(), |(line, _)| format!("line {line}: "));
    let hint = found.hint().map_or(String::new(), |hint| format!("; {hint}"));
    format!("{line}{}{hint}", found.message())
}

fn line(key: &str, value: &impl Serialize) -> String {
    serde_json::to_string(&std::collections::BTreeMap::from([(key, value)])).expect("a reply is JSON")
}

/// The last line of a reply with this result, without its end.
pub fn last_line<T: Serialize>(result: &T) -> String {
    line("result", result)
}
