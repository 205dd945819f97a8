//! Sudoku Maker's documents.
//!
//! The format is unpublished, so a constraint means what the app's solver does with it. Where that is not known, the
//! doubt is listed as unread.

mod constraints;
mod cosmetics;
mod entry;
mod fog;
mod lines;
mod negatives;
mod reader;
mod table;

use crate::grid::{Square, moved, name};
use crate::infer::{unexplained, yield_to_solution};
use crate::json::{integer, is_set, list, text};
use crate::lists::has_repeats;
use crate::puzzle::{self, Puzzle, Value, call, draw};
use crate::reading::{Format, ReadError, Reading, Referee, Result, ensure, fault};
use crate::text::excerpt;
use entry::Entry;
use serde_json::Value as Json;
use table::Form;

const LONGEST_SIDE: i64 = 25;
/// Sets of digits are bit masks of this many bits.
const HIGHEST_DIGIT: i64 = 30;

pub fn recognises(json: &Json) -> bool {
    is_set(&json["formatVersion"])
}

pub fn read(json: &Json, referee: Referee) -> Result<Reading> {
    let version = text(&json["formatVersion"]);
    if !version.starts_with("1.") {
        return Err(fault!("version {} of Sudoku Maker's format is not known", excerpt(&version))
            .hint("export the puzzle to SudokuPad, and use that link"));
    }
    let document = if json["puzzle"].is_object() { &json["puzzle"] } else { &json["sudoku"] };
    let within = |part| move |error: ReadError| error.within(part, Format::SudokuMaker);
    let mut puzzle = blank(document).map_err(within("the grid"))?;
    [puzzle.title, puzzle.author, puzzle.rules] = ["name", "author", "comment"].map(|key| text(&document[key]));
    let entries = entry::enabled(document, puzzle.grid, &version).map_err(within("the constraints"))?;

    layout(&mut puzzle, document, &entries)?;
    let digits = saved_digits(&puzzle, document, &version).map_err(within("`cells`"))?;
    let given = digits.iter().enumerate().filter(|(index, _)| is_set(&document["cells"][index]["given"]));
    let givens = given.filter_map(|(index, digit)| Some((puzzle.grid.nth(index), Value::Int((*digit)?))));
    puzzle.clues.extend(puzzle::givens(givens.collect(), Vec::new()));
    puzzle.solution = solution(&puzzle, document, digits);
    constraints::add(&mut puzzle, &entries)?;
    negatives::add(&mut puzzle, &entries)?;
    fog::add(&mut puzzle, &entries)?;
    puzzle.unread.extend(unexplained(&puzzle));
    yield_to_solution(&mut puzzle, referee);
    Ok(puzzle::reading(puzzle, Format::SudokuMaker))
}

/// The puzzle with just its grid and digits.
fn blank(document: &Json) -> Result<Puzzle> {
    let number = |name: &str, usual, lowest, highest| {
        let number = if document[name].is_null() { Some(usual) } else { integer(&document[name]) };
        let fault = || fault!("`{name}` must be from {lowest} to {highest}");
        number.filter(|number| (lowest..=highest).contains(number)).ok_or_else(fault)
    };
    let side = |name| number(name, 9, 1, LONGEST_SIDE).map(|side| side as i32);
    ensure!(document["cells"].is_array(), "`cells` is missing");
    match text(&document["type"]).as_str() {
        "" | "sudoku" => Ok(Puzzle::new(side("size")?, side("size")?)),
        "custom" => {
            let lowest = number("minDigit", 1, 0, HIGHEST_DIGIT)?;
            let digits = lowest..=number("maxDigit", 9, lowest, HIGHEST_DIGIT)?;
            Ok(Puzzle { digits, ..Puzzle::new(side("height")?, side("width")?) })
        }
        other => Err(fault!("the type `{}` is not known", excerpt(other))),
    }
}

/// Adds rows, columns and regions.
fn layout(puzzle: &mut Puzzle, document: &Json, entries: &[Entry]) -> Result<()> {
    let mut layouts = Vec::new();
    for entry in entries.iter().filter(|entry| entry.form == Form::Regions) {
        let (mut regions, digits) = (entry.regions().map_err(|error| entry.blame(error))?, puzzle.digit_count());
        for region in regions.extract_if(.., |region| region.len() > digits || entry.is_ignored()) {
            puzzle.unread.push(format!("the region at {}, which the solver does not enforce", name(region[0])));
            puzzle.drawing.push(draw!("border", region));
        }
        layouts.extend((!regions.is_empty()).then_some(regions));
    }
    let covers_the_grid = |entry: &Entry| entry.form == Form::Houses && !entry.is_ignored() && !entry.has("areas");
    let has_rows = document["type"] != "custom" || entries.iter().any(covers_the_grid);
    // Rules that speak of regions mean the first set.
    puzzle.regions = layouts.first().cloned().unwrap_or_default();
    let shape = puzzle.regions.first().and_then(|region| region.last()).map(|&corner| moved(corner, (1, 1)));
    puzzle.boxes =
        shape.filter(|&shape| has_rows && shape.0.min(shape.1) > 1 && puzzle.grid.tiles(shape) == puzzle.regions);
    puzzle.clues.extend(has_rows.then(|| puzzle.houses()));
    if puzzle.boxes.is_none() && !puzzle.regions.is_empty() {
        puzzle.clues.push(call!("jigsaw", &puzzle.regions[..]));
    }
    for region in layouts.into_iter().skip(1).flatten() {
        puzzle.drawing.push(draw!("border", &region[..]));
        puzzle.clues.push(call!("no_repeats", region).undrawn());
    }
    Ok(())
}

/// What each cell holds, as a given or not.
fn saved_digits(puzzle: &Puzzle, document: &Json, version: &str) -> Result<Vec<Option<i64>>> {
    let area = puzzle.grid.area();
    ensure!(list(&document["cells"], "cells")?.len() <= area, "there are more than {area} cells");
    let digit = |index: usize| {
        let (value, is_given) = (&document["cells"][index]["value"], is_set(&document["cells"][index]["given"]));
        let is_empty = value.is_null() || (version == "1.0.0" && *value == 0);
        let digit = integer(value).filter(|digit| !is_empty && puzzle.digits.contains(digit));
        if digit.is_none() && !is_empty && is_given {
            let (value, cell) = (excerpt(&text(value)), name(puzzle.grid.nth(index)));
            return Err(fault!("the given `{value}` in {cell} is not one of the digits"));
        }
        Ok(digit)
    };
    (0..area).map(digit).collect()
}

/// The answer that the setter wrote out for export, or else the grid if it is finished and has no repeat in a house.
fn solution(puzzle: &Puzzle, document: &Json, digits: Vec<Option<i64>>) -> Vec<Option<i64>> {
    let export = &document["export"]["sudokuPad"];
    let written = text(&export["solution"]["value"]);
    if export["solution"]["type"] == "string" && written.chars().count() == digits.len() {
        let digit = |symbol: char| symbol.to_digit(10).map(i64::from).filter(|digit| puzzle.digits.contains(digit));
        return written.chars().map(digit).collect();
    }
    let lines = if puzzle.has_rows() { puzzle.grid.rows_and_columns() } else { Vec::new() };
    let repeats = |house: &Vec<Square>| {
        has_repeats(&Vec::from_iter(house.iter().filter_map(|&cell| digits[puzzle.grid.index(cell)])))
    };
    let is_finished = digits.iter().all(Option::is_some) || is_set(&export["useIncompleteGridAsSolution"]);
    if is_finished && !puzzle.regions.iter().chain(&lines).any(repeats) { digits } else { Vec::new() }
}
