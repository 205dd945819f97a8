//! Reads other Sudoku tools' formats, recognised by content, and writes each puzzle as `.nine` text.
//!
//! An importer builds a list of clues that name rules of the library, and one writer prints it. This crate knows the
//! names and parameters of those rules, and nothing of how they are checked or solved.
//!
//! ```
//! let readings = ninefold_formats::read(".Shape~4x4.Thermo~R1C1~R1C2");
//! assert_eq!(readings[0].as_ref().unwrap().nine, "grid: 4x4\n\nsudoku()\nthermo([r1c1, r1c2])\n");
//! ```

mod classic;
mod drawing;
pub mod export;
mod fpuzzles;
mod grid;
mod infer;
mod input;
mod iss;
mod json;
mod lists;
mod lz;
mod pasted;
mod puzzle;
mod reading;
mod sudokumaker;
mod sudokupad;
mod text;
mod writing;

pub use classic::{List, read_answer, read_grid, read_pencil_marks};
pub use input::{Decoder, LARGEST_PUZZLE, LARGEST_TEXT, decode, is_link, read, read_tested, resembles_puzzle};
pub use pasted::read_json;
pub use puzzle::notes::nine;
pub use reading::{Format, ReadError, Reading, Referee};
pub use text::{cut, fingerprint};
