//! The Interactive Sudoku Solver's text: notations become items, items become a tree, and the tree becomes clues.

mod board;
mod clues;
mod codes;
mod items;
mod labels;
mod layout;
mod local;
mod notations;
mod outside;
mod tables;

use crate::{Format, ReadError, Reading, Result, notes};

pub use notations::recognises;

pub fn read(text: &str) -> Result<Reading> {
    let mut unread = notes::unread_in(text);
    let items = items::nest(notations::items(text)?, &mut unread)?;
    Ok(layout::puzzle(&items, unread)?.into_reading(Format::Iss))
}

/// The puzzles of a list, each with its line: two or more lines that each state a shape and go on from it.
pub fn list(text: &str) -> Option<Vec<(u32, Result<Reading>)>> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| line.trim_start().starts_with(|c| c != '#'));
    let is_whole = |line: &str| line.trim_start().strip_prefix(".Shape~").is_some_and(|rest| rest.contains('.'));
    let placed = |number, error: ReadError| ReadError { position: error.position.map(|at| (number, at.1)), ..error };
    (lines().all(|(_, line)| is_whole(line)) && lines().nth(1).is_some())
        .then(|| lines().map(|(number, line)| (number, read(line).map_err(|error| placed(number, error)))).collect())
}
