//! What reading gives: a puzzle, or the reason why there is none.

use std::fmt;

pub const WHAT_WE_READ: &str =
    "Ninefold reads .nine files, plain grids, and the links and files of SudokuPad, Sudoku Maker, f-puzzles and ISS";

/// A format that [`read`](crate::read) recognises.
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
    pub(crate) fn new(message: String) -> Self {
        ReadError { message, hint: None, position: None, short_link: None }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        ReadError { hint: Some(hint.into()), ..self }
    }

    /// Gives it a position, unless it has a more exact one already.
    pub(crate) fn at(self, position: (u32, u32)) -> Self {
        ReadError { position: self.position.or(Some(position)), ..self }
    }

    /// For a text that was taken out of another, in which its positions would mean nothing.
    pub(crate) fn without_position(self) -> Self {
        ReadError { position: None, ..self }
    }

    /// Names the part of a document that it is about.
    pub(crate) fn within(self, part: &str, format: Format) -> Self {
        ReadError { message: format!("in {part} of this {format} puzzle: {}", self.message), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}

pub type Result<T, E = ReadError> = std::result::Result<T, E>;

/// An error with this formatted message.
macro_rules! fault {
    ($($message:tt)+) => { $crate::reading::ReadError::new(format!($($message)+)) };
}

/// Returns an error with this formatted message, unless the test holds.
macro_rules! ensure {
    ($test:expr, $($message:tt)+) => { if !$test { return Err($crate::reading::fault!($($message)+)); } };
}

pub(crate) use {ensure, fault};
