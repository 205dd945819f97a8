//! The front of the rule language: from the text of a `.nine` file to a checked [`Program`].

mod diagnostic;
pub mod program;

pub use diagnostic::{Diagnostic, FileId, Severity, Source, Span};
pub use program::Program;
