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

use crate::json::{integer, is_set, list, text};
use crate::prose;
use crate::puzzle::{Cell, Clue, Puzzle, Value, call, without_repeats};
use crate::{Format, ReadError, Reading, Referee, Result, excerpt};
use entry::{Entry, Kind};
use serde_json::Value as Json;

const LONGEST_SIDE: i64 = 25;
/// Sets of digits are bit masks of this many bits.
const HIGHEST_DIGIT: i64 = 30;

pub fn recognises(json: &Json) -> bool {
    is_set(&json["formatVersion"])
}

pub fn read(json: &Json, referee: Referee) -> Result<Reading> {
    let version = text(&json["formatVersion"]);
    if !version.starts_with("1.") {
        return Err(ReadError::new(format!("version {} of Sudoku Maker's format is not known", excerpt(&version)))
            .hint("export the puzzle to SudokuPad, and use that link"));
    }
    let document = if json["puzzle"].is_object() { &json["puzzle"] } else { &json["sudoku"] };
    let mut puzzle = board(document).map_err(|error| within("the grid", error))?;
    (puzzle.title, puzzle.author, puzzle.rules) =
        (text(&document["name"]), text(&document["author"]), text(&document["comment"]));
    let entries = entry::enabled(document, &puzzle, &version)?;

    let regions = layout(&mut puzzle, document, &entries)?;
    let digits = saved_digits(&puzzle, document, &version).map_err(|error| within("`cells`", error))?;
    givens(&mut puzzle, document, &digits);
    puzzle.solution = solution(&puzzle, document, digits, &regions);
    let extremes = constraints::extremes(&entries);
    for entry in &entries {
        constraints::add(&mut puzzle, entry, &extremes, &regions).map_err(|error| entry.blame(error))?;
    }
    negatives::add(&mut puzzle, &entries)?;
    fog::add(&mut puzzle, &entries)?;
    let sentences = prose::unexplained(&puzzle);
    puzzle.unread.extend(sentences);
    puzzle.yield_to_solution(referee);
    Ok(puzzle.into_reading(Format::SudokuMaker))
}

fn within(place: &str, error: ReadError) -> ReadError {
    ReadError { message: format!("in {place} of this Sudoku Maker puzzle: {}", error.message), ..error }
}

fn is_custom(document: &Json) -> bool {
    document["type"] == "custom"
}

fn board(document: &Json) -> Result<Puzzle> {
    let number = |name: &str, usual, lowest, highest| {
        let number = if document[name].is_null() { Some(usual) } else { integer(&document[name]) };
        let fault = || ReadError::new(format!("`{name}` must be from {lowest} to {highest}"));
        number.filter(|number| (lowest..=highest).contains(number)).ok_or_else(fault)
    };
    let side = |name| number(name, 9, 1, LONGEST_SIDE).map(|side| side as u32);
    if !document["cells"].is_array() {
        return Err(ReadError::new("`cells` is missing"));
    }
    match text(&document["type"]).as_str() {
        "" | "sudoku" => Ok(Puzzle::new(side("size")?, side("size")?)),
        "custom" => {
            let lowest = number("minDigit", 1, 0, HIGHEST_DIGIT)?;
            let digits = lowest..=number("maxDigit", 9, lowest, HIGHEST_DIGIT)?;
            Ok(Puzzle { digits, ..Puzzle::new(side("height")?, side("width")?) })
        }
        other => Err(ReadError::new(format!("the type `{}` is not known", excerpt(other)))),
    }
}

/// Adds rows, columns and regions, and gives the regions.
fn layout(puzzle: &mut Puzzle, document: &Json, entries: &[Entry]) -> Result<Vec<Vec<Cell>>> {
    let mut layouts = Vec::new();
    for entry in entries.iter().filter(|entry| entry.kind == Some(Kind::Regions)) {
        let mut regions = entry.regions().map_err(|error| entry.blame(error))?;
        let digits = puzzle.digits.clone().count();
        for region in regions.extract_if(.., |region| region.len() > digits || entry.is_ignored()) {
            puzzle.unread.push(format!("the region at {}, which the solver does not enforce", entry::name(region[0])));
            puzzle.drawing.push(Clue::Draw("border", vec![region.into()]));
        }
        layouts.extend((!regions.is_empty()).then_some(regions));
    }
    let covers_the_grid =
        |entry: &Entry| entry.kind == Some(Kind::Houses) && !entry.is_ignored() && !entry.has("areas");
    let has_lines = !is_custom(document) || entries.iter().any(covers_the_grid);
    let regions = layouts.first().cloned().unwrap_or_default();
    puzzle.boxes = box_shape(puzzle, &regions).filter(|_| has_lines);
    puzzle.clues.extend(has_lines.then(|| puzzle.houses()));
    if puzzle.boxes.is_none() && !regions.is_empty() {
        puzzle.clues.push(call!("jigsaw", regions.clone()));
    }
    // Rules that speak of regions mean the first set.
    for region in layouts.into_iter().skip(1).flatten() {
        puzzle.drawing.push(Clue::Draw("border", vec![region[..].into()]));
        puzzle.clues.push(call!("no_repeats", region).undrawn());
    }
    Ok(regions)
}

fn box_shape(puzzle: &Puzzle, regions: &[Vec<Cell>]) -> Option<(u32, u32)> {
    let &Cell::Grid { row, column } = regions.first()?.last()? else { return None };
    Some((row + 1, column + 1)).filter(|&shape| row > 0 && column > 0 && puzzle.tiles(shape) == regions)
}

/// What each cell holds, as a given or not.
fn saved_digits(puzzle: &Puzzle, document: &Json, version: &str) -> Result<Vec<Option<i64>>> {
    let area = (puzzle.height * puzzle.width) as usize;
    if list(&document["cells"], "cells")?.len() > area {
        return Err(ReadError::new(format!("there are more than {area} cells")));
    }
    let digit = |index: usize| {
        let cell = &document["cells"][index];
        let is_empty = cell["value"].is_null() || (version == "1.0.0" && cell["value"] == 0);
        let digit = integer(&cell["value"]).filter(|digit| !is_empty && puzzle.digits.contains(digit));
        if digit.is_none() && !is_empty && is_set(&cell["given"]) {
            let (name, value) = (entry::name(Cell::nth(index, puzzle.width)), excerpt(&text(&cell["value"])));
            return Err(ReadError::new(format!("the given `{value}` in {name} is not one of the digits")));
        }
        Ok(digit)
    };
    (0..area).map(digit).collect()
}

fn givens(puzzle: &mut Puzzle, document: &Json, digits: &[Option<i64>]) {
    let given = digits.iter().enumerate().filter(|(index, _)| is_set(&document["cells"][index]["given"]));
    let givens: Vec<_> =
        given.filter_map(|(index, digit)| Some((Cell::nth(index, puzzle.width), Value::Int((*digit)?)))).collect();
    puzzle.clues.extend((!givens.is_empty()).then(|| call!("givens", Value::Map(givens))));
}

/// The answer that the setter wrote out for export, or else the grid if it is finished and has no repeat in a house.
fn solution(puzzle: &Puzzle, document: &Json, digits: Vec<Option<i64>>, regions: &[Vec<Cell>]) -> Vec<Option<i64>> {
    let export = &document["export"]["sudokuPad"];
    let written = text(&export["solution"]["value"]);
    if export["solution"]["type"] == "string" && written.chars().count() == digits.len() {
        let digit = |symbol: char| symbol.to_digit(10).map(i64::from).filter(|digit| puzzle.digits.contains(digit));
        return written.chars().map(digit).collect();
    }
    let mut houses = regions.to_vec();
    if puzzle.clues.iter().any(|clue| clue.calls(&["sudoku", "rows_and_columns"])) {
        houses.extend([(1, puzzle.width), (puzzle.height, 1)].into_iter().flat_map(|shape| puzzle.tiles(shape)));
    }
    let has_no_repeat = |house: &Vec<Cell>| {
        let held: Vec<i64> = house.iter().filter_map(|&cell| digits[entry::index(cell, puzzle.width)]).collect();
        without_repeats(&held) == held
    };
    let is_finished = digits.iter().all(Option::is_some) || is_set(&export["useIncompleteGridAsSolution"]);
    if is_finished && houses.iter().all(has_no_repeat) { digits } else { Vec::new() }
}
