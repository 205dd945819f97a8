//! Writing other tools' formats.
//!
//! An export never adds or changes a rule. Each is said exactly or is named as omitted, so the digits of every solution
//! of the puzzle solve the export, and if no rule is omitted the two have the same solutions.

pub use crate::fpuzzles::write as fpuzzles;
pub use crate::iss::write as iss;
pub use crate::puzzle::notes::for_others;
pub use crate::sudokupad::write as sudokupad;
pub use crate::writing::{Solution, Source, Written};
