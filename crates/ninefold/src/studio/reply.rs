//! The last line of a reply: a result, or why there is none.

use super::document::Document;
use crate::{Diagnostic, Error, ErrorKind};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A result, or why there is none.
pub type Reply = Result<Value, Failure>;

/// The broad cause of a [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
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
pub struct Failure {
    kind: Kind,
    message: String,
    diagnostics: Vec<Value>,
    /// Those that are yet to be placed in the request's source.
    #[serde(skip)]
    unplaced: Vec<Diagnostic>,
}

impl Failure {
    /// One that is about no place in a source.
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), diagnostics: Vec::new(), unplaced: Vec::new() }
    }

    /// The request is miswritten.
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(Kind::BadInput, message)
    }

    /// The request is not JSON of the right form.
    pub fn unreadable(error: serde_json::Error) -> Self {
        let cause: String = error.to_string().chars().take(300).collect();
        Self::bad_input(format!("the request cannot be read: {cause}"))
    }

    /// The work panicked.
    pub fn of_panic() -> Self {
        Self::new(Kind::Internal, "internal error: this is a fault in Ninefold; please report it with the puzzle")
    }

    pub(super) fn stopped() -> Self {
        Self::new(Kind::Stopped, "the work was stopped")
    }

    /// A sentence for the user.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(super) fn placed(self, document: &Document) -> Self {
        Self { diagnostics: self.unplaced.iter().map(|found| document.diagnostic(found)).collect(), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::BadInput => Kind::BadInput,
            ErrorKind::Stopped => Kind::Stopped,
            ErrorKind::Internal => Kind::Internal,
        };
        let message = error.diagnostics().first().map(sentence).unwrap_or_default();
        Self { unplaced: error.diagnostics().to_vec(), ..Self::new(kind, message) }
    }
}

/// The line, the cause and the suggestion.
pub(super) fn sentence(found: &Diagnostic) -> String {
    let line = found.position().map_or(String::new(), |(line, _)| format!("line {line}: "));
    let hint = found.hint().map_or(String::new(), |hint| format!("; {hint}"));
    format!("{line}{}{hint}", found.message())
}

/// A reply's last line, without its end.
pub fn last_line(reply: Reply) -> String {
    match reply {
        Ok(result) => format!("{{\"result\":{result}}}"),
        Err(failure) => json!({ "error": failure }).to_string(),
    }
}

/// Some fields of a request.
///
/// # Errors
/// If one is missing or has the wrong type.
pub fn fields<'a, T: Deserialize<'a>>(request: &'a Value) -> Result<T, Failure> {
    T::deserialize(request).map_err(Failure::unreadable)
}
