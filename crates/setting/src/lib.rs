//! The setter's tools. They work from a rule's definition alone, and know no particular rule.
//!
//! All of them take a stop signal, which is asked now and then whether to give up. Their own limits count the
//! engine's work, so a run that is not stopped repeats exactly.

mod audit;
mod candidates;
mod citation;
mod conflict;
mod explain;
mod fact;
mod fault;
pub mod generate;
mod reach;
pub mod search;
mod words;

pub use audit::{Addition, Audit, Finding, WithDigit, audit};
pub use candidates::{Candidates, candidates};
pub use citation::Citation;
pub use conflict::{Conflict, conflict};
pub use explain::{Change, Ending, Explanation, Grade, Link, Request, Step, Technique, explain, grade};
pub use fault::Fault;

/// Asked now and then whether to give up. Once it has said so, it must keep saying so.
pub type Stop<'a> = &'a dyn Fn() -> bool;
