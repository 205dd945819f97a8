//! The setter's tools. They work from a rule's definition alone, and know no particular rule.
//!
//! All of them take a stop signal, which is asked now and then whether to give up. Their own limits count the
//! engine's work, so a run that is not stopped repeats exactly.

mod amend;
mod audit;
mod candidates;
mod census;
mod choices;
mod citation;
mod conflict;
mod domain;
mod explain;
mod fact;
pub mod generate;
mod literal;
mod reach;
pub mod search;
mod words;

pub use amend::{Offer, Verdict, in_runs};
pub use audit::{Addition, Audit, AuditRequest, Breakage, Finding, Repair, audit};
pub use candidates::{Candidates, candidates};
pub use census::{Count, Counts, counts};
pub use choices::{Choices, OpenNumbers};
pub use citation::Citation;
pub use conflict::{Conflict, conflict};
pub use explain::pieces as explained_pieces;
pub use explain::{
    Change, Ending, Explanation, Grade, LEVELS, Level, Link, Remaining, Request, Role, Step, Technique, explain, grade,
};
pub use words::counted;

/// Asked now and then whether to give up. Once it has said so, it must keep saying so.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Why a tool gave no result.
#[derive(Clone, Debug)]
pub enum Fault {
    /// The puzzle is miswritten, or the work was stopped before there was anything to show.
    Halt(ninefold_lang::Halt),
    /// Two parts of Ninefold disagree, as the text says.
    Internal(String),
}

impl From<ninefold_lang::Halt> for Fault {
    fn from(halt: ninefold_lang::Halt) -> Self {
        Fault::Halt(halt)
    }
}

/// In order, and each once.
fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}
