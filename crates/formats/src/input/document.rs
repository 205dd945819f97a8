//! JSON, whichever tool wrote it.

use crate::reading::{Reading, Referee, Result};
use crate::sudokupad::short_json;
use crate::{fpuzzles, pasted, sudokumaker, sudokupad};
use serde_json::Value as Json;

/// Reads JSON, or SudokuPad's shortened form of it.
pub fn parse(text: &str) -> Result<Json> {
    if short_json::is_shortened(text) { short_json::parse(text) } else { pasted::read_json(text) }
}

pub fn read(json: &Json, referee: Referee) -> Result<Reading> {
    match json {
        _ if sudokupad::recognises(json) => sudokupad::read(json, referee),
        _ if sudokumaker::recognises(json) => sudokumaker::read(json, referee),
        _ => fpuzzles::read(json, referee),
    }
}
