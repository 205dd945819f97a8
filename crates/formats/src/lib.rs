//! Reads other Sudoku tools' formats, recognised by content, and writes each puzzle as `.nine` text.
//!
//! An importer builds a list of clues that name rules of the library, and one writer prints it. This crate knows the
//! names and parameters of those rules, and nothing of how they are checked or solved.
//!
//! ```
//! let readings = ninefold_formats::read(".Shape~4x4.Thermo~R1C1~R1C2");
//! assert_eq!(readings[0].as_ref().unwrap().nine, "grid: 4x4\n\nsudoku()\nthermo([r1c1, r1c2])\n");
//! ```

mod canvas;
mod classic;
mod colour;
mod drawing;
mod encoding;
pub mod export;
mod fingerprint;
mod flat;
mod fpuzzles;
mod infer;
mod iss;
mod json;
mod link;
mod lz;
mod notes;
mod pasted;
mod prose;
mod puzzle;
mod recognise;
mod stored;
mod sudokumaker;
mod sudokupad;
mod write;

use std::fmt;

pub use classic::{List, read_grid};
pub use encoding::{Decoder, decode};
pub use fingerprint::fingerprint;
pub use link::is_link;
pub use pasted::read_json;
pub use recognise::{LARGEST_PUZZLE, LARGEST_TEXT, nine, read, read_tested, resembles_puzzle};

/// A format that [`read`] recognises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Ninefold's own.
    Nine,
    /// The Interactive Sudoku Solver's constraints, links and other notations.
    Iss,
    /// An f-puzzles link or its JSON.
    FPuzzles,
    /// A SudokuPad link or its JSON: a drawing and a text, from which the rules are inferred.
    SudokuPad,
    /// A Sudoku Maker link or its JSON.
    SudokuMaker,
    /// A plain grid of given digits.
    Classic,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Nine => "Ninefold",
            Format::Iss => "ISS",
            Format::FPuzzles => "f-puzzles",
            Format::SudokuPad => "SudokuPad",
            Format::SudokuMaker => "Sudoku Maker",
            Format::Classic => "classic",
        })
    }
}

/// Tests a guess at a rule: says whether a `.nine` text is well written, and a player with these digits would hear no
/// complaint. There may be no digits. Without a referee, no guess can be tested.
pub type Referee<'a> = Option<&'a dyn Fn(&str, &[Option<i64>]) -> bool>;

/// One puzzle that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The puzzle as a `.nine` file.
    pub nine: String,
    /// What it was read from.
    pub format: Format,
    /// The line on which it starts, from 1, if the text holds several puzzles.
    pub line: Option<u32>,
    /// The rules that were inferred from a drawing or a text, rather than stated by the original.
    pub recognised: Vec<String>,
    /// What may be a rule of the original and is missing from `nine`.
    pub unread: Vec<String>,
}

/// Why a puzzle could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The cause.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    /// The line and column in the text, from 1.
    pub position: Option<(u32, u32)>,
    /// The id under which SudokuPad's server holds the puzzle, if the text only names it.
    pub short_link: Option<Box<str>>,
}

impl ReadError {
    fn new(message: impl Into<String>) -> Self {
        ReadError { message: message.into(), hint: None, position: None, short_link: None }
    }

    fn hint(self, hint: impl Into<String>) -> Self {
        ReadError { hint: Some(hint.into()), ..self }
    }

    /// Gives it a position, unless it has a more exact one already.
    fn at(self, position: (u32, u32)) -> Self {
        ReadError { position: self.position.or(Some(position)), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}

type Result<T, E = ReadError> = std::result::Result<T, E>;

/// The start of some input, short enough to quote in a message.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() { start + "…" } else { start }
}
