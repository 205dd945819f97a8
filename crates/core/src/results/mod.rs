//! What the operations give back.
//!
//! The `Serialize` of these types is the format of `--json`, which the studio shares. Scripts rely on its fields: add
//! to them, but never change one.

mod audited;
mod candidate_counts;
mod candidates;
mod checked;
mod choices;
mod clue;
mod counted;
mod diagnostic;
mod digit;
mod error;
mod explained;
mod export;
mod generated;
mod item;
mod place;
mod progress;
mod solution;
mod solved;

pub use audited::{Addition, Audited, Repair};
pub use candidate_counts::{CandidateCount, CandidateCounts};
pub use candidates::Candidates;
pub use checked::Checked;
pub use choices::{Choice, Choices};
pub use clue::{Breach, Cites, Clue};
pub(crate) use counted::Mean;
pub use counted::{Counted, Estimated};
pub use diagnostic::{Diagnostic, shortened};
pub(crate) use digit::shown;
pub use digit::{BLANK, Entry, HOLE};
pub use error::{Error, ErrorKind};
pub use explained::{Change, Explained, Link, Step};
pub use export::Export;
pub use generated::Generated;
pub use item::Item;
pub(crate) use place::Detail;
pub use place::{Cell, Place};
pub use progress::Progress;
pub(crate) use solution::differing_cells;
pub use solution::{Layer, Solution, solution_code};
pub use solved::{LayerStatus, Solved, SolvedJson, Verdict};
