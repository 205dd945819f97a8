//! `aids`: the rules' own solving aids.

use crate::Reply;
use crate::document::Document;
use crate::playing::Answer;
use ninefold_core::{Error, Puzzle};
use ninefold_lang::Halt;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Aids {
    aids: Vec<Aid>,
}

/// An aid and what it shows. A locked one shows nothing.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Aid {
    name: String,
    /// Its wording, which may be empty.
    about: String,
    locked: bool,
    /// Where to find the code, while it is locked.
    hint: Option<String>,
    /// By the cell's name.
    cells: BTreeMap<String, String>,
    /// What belongs to no cell, a value a line.
    text: Option<String>,
    tables: Vec<Table>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Table {
    caption: String,
    rows: Vec<Vec<String>>,
}

/// Each aid with what it shows for the answer so far. `codes` are those that the player has typed.
pub(crate) fn aids(document: &Document, answer: Option<Answer>, codes: Option<Vec<String>>) -> Reply<Aids> {
    let puzzle = document.puzzle()?;
    let work = puzzle.work(&answer.map_or(Ok(Value::Null), Answer::json)?)?;
    Ok(Aids { aids: shown(&puzzle, puzzle.compiled.aids(&puzzle.program, &work, &codes.unwrap_or_default()))? })
}

/// The aids without their values. It fails if one is miswritten, or a lock names none of them.
pub(crate) fn list(puzzle: &Puzzle) -> Result<Vec<Aid>, Error> {
    shown(puzzle, puzzle.compiled.aid_list(&puzzle.program, &[]))
}

fn shown(puzzle: &Puzzle, aids: Result<Vec<ninefold_lang::Aid>, Halt>) -> Result<Vec<Aid>, Error> {
    let in_cell = |(cell, values)| (puzzle.program.grid.name(cell), Vec::from_iter(values).join(" / "));
    let convert = |aid: ninefold_lang::Aid| Aid {
        name: aid.name,
        about: aid.wording,
        locked: aid.lock.is_some(),
        hint: aid.lock.filter(|hint| !hint.is_empty()),
        cells: aid.cells.into_iter().map(in_cell).collect(),
        text: Some(Vec::from_iter(aid.lines).join("\n")).filter(|text| !text.is_empty()),
        tables: aid.tables.into_iter().map(|table| Table { caption: table.caption, rows: table.rows }).collect(),
    };
    Ok(aids.map_err(|halt| puzzle.failed(halt))?.into_iter().map(convert).collect())
}
