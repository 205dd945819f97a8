//! The Interactive Sudoku Solver's text.

mod codes;
mod read;
mod table;
mod write;

pub use read::{list, read, recognises};
pub use write::write;
