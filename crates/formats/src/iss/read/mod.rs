//! Reading: notations become items, items become a tree, and the tree becomes clues.

mod clues;
mod givens;
mod items;
mod labels;
mod layout;
mod local;
mod notations;
mod outside;
mod relations;
mod setup;

pub use notations::recognises;

use crate::puzzle::{self, notes};
use crate::reading::{Format, ReadError, Reading, Result};

pub fn read(text: &str) -> Result<Reading> {
    let mut unread = notes::listed(text, notes::UNREAD);
    let items = items::nest(notations::items(text)?, &mut unread)?;
    Ok(puzzle::reading(clues::puzzle(&items, unread)?, Format::Iss))
}

/// The puzzles of a list, each with its line: two or more lines that each state a shape and go on from it.
pub fn list(text: &str) -> Option<Vec<(u32, Result<Reading>)>> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| line.trim_start().starts_with(|c| c != '#'));
    let is_whole = |line: &str| line.trim_start().strip_prefix(".Shape~").is_some_and(|rest| rest.contains('.'));
    let placed = |number, error: ReadError| ReadError { position: error.position.map(|at| (number, at.1)), ..error };
    (lines().all(|(_, line)| is_whole(line)) && lines().nth(1).is_some())
        .then(|| lines().map(|(number, line)| (number, read(line).map_err(|error| placed(number, error)))).collect())
}
