//! The code of the `ninefold` library. Depend on that crate, which has the manual and makes the promises.
//!
//! A puzzle comes in through `input`, is worked on by one of the `operations`, and gives one of the `results`.
//! What is hidden from the documentation serves the studio's API and the program, and may change at any time.

mod budget;
mod input;
mod operations;
mod options;
mod parallel;
mod puzzle;
mod results;

pub use input::Input;
pub use input::rules::Rule;
pub use ninefold_setting::{Ending, Role, generate::Symmetry};
pub use operations::explain::Start;
pub use operations::export::ExportFormat;
pub use operations::generate::{Recipe, Template};
#[cfg(feature = "print")]
pub use operations::picture::Paper;
pub use operations::picture::{DrawnSolution, Picture};
pub use options::Options;
pub use puzzle::Puzzle;
pub use results::{
    Addition, Audited, BLANK, Breach, CandidateCount, CandidateCounts, Candidates, Cell, Change, Checked, Choice,
    Choices, Clue, Counted, Diagnostic, Error, ErrorKind, Estimated, Explained, Export, Generated, HOLE, Item, Layer,
    LayerStatus, Link, Place, Progress, Repair, Solution, Solved, Step, Verdict,
};

#[doc(hidden)]
pub mod internal {
    pub use crate::budget::{Budget, granted_threads};
    pub use crate::input::files::FilesBeside;
    pub use crate::operations::export::source_for_others;
    pub use crate::operations::family::{Family, Pattern};
    pub use crate::operations::picture::rules_of;
    pub use crate::parallel::{THREAD_STACK, lock};
    pub use crate::results::{Cites, Entry, SolvedJson, shortened, solution_code};
    pub use ninefold_setting::generate::sketch;
    pub use ninefold_setting::search::break_if;
    pub use ninefold_setting::{LEVELS, Level, Offer, counted, in_runs};

    /// What is right in a player's work.
    pub mod play {
        pub use crate::operations::finish::{FinishState, Finished, KnownSolution, finish, known_solution};
        pub use crate::operations::stored::{Digits, may_be_misread, misread_lines, stored_digits};
        pub use crate::operations::tracking::{Track, track};
    }
}
