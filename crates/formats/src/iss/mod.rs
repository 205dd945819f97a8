//! The Interactive Sudoku Solver's text: notations become items, items become a tree, and the tree becomes clues.

mod board;
mod clues;
mod codes;
mod items;
mod layout;
mod local;
mod notations;
mod outside;
mod tables;

use crate::puzzle::Puzzle;
use crate::{Format, Reading, Result, notes};

pub use notations::recognises;

pub fn read(text: &str) -> Result<Reading> {
    let mut unread = notes::unread_in(text);
    let items = items::nest(notations::items(text)?, &mut unread)?;
    Ok(Puzzle { unread, ..layout::puzzle(&items)? }.into_reading(Format::Iss))
}
