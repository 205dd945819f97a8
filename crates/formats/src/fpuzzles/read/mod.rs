//! Reading a document: its grid here, and the rest by way of the other modules.

mod constraints;
mod cosmetics;
mod entry;
mod play;
mod shapes;

use super::table::is_known;
use super::{default_box, digest};
use crate::grid::{Square, name};
use crate::infer::yield_to_solution;
use crate::json::{integer, is_set, items, set_fields, text};
use crate::lists::grouped;
use crate::puzzle::{self, Puzzle, call};
use crate::reading::{Format, ReadError, Reading, Referee, Result, WHAT_WE_READ, ensure, fault};
use crate::sudokupad::About;
use crate::text::excerpt;
use entry::Entry;
use serde_json::Value as Json;

const LARGEST_SIZE: i64 = 25;

/// Without a referee, nothing is inferred.
pub fn read(json: &Json, referee: Referee) -> Result<Reading> {
    let size = size(json)?;
    let mut puzzle = Puzzle::new(size, size);
    let document = Entry { json, grid: puzzle.grid };
    let cage_values = document.list("cage")?.iter().map(|cage| text(&cage["value"]));
    let about = About::new(json, cage_values.filter(|value| cosmetics::is_metadata(value)));
    let either =
        |key: &str| Some(about.text(key)).filter(|it| !it.trim().is_empty()).unwrap_or_else(|| text(&json[key]));
    (puzzle.title, puzzle.author) = (either("title"), either("author"));
    let mut paragraphs = vec![text(&json["ruleset"]), about.text("rules").trim().to_owned()];
    paragraphs.dedup();
    puzzle.rules = paragraphs.join("\n").trim().to_owned();

    let in_grid = |error: ReadError| error.within("`grid`", Format::FPuzzles);
    let cells = cells(document, document.list("grid")?).map_err(in_grid)?;
    puzzle.regions = regions(&puzzle, &cells).map_err(in_grid)?;
    layout(&mut puzzle, json, !about.is_on("norowcol"));
    givens(&mut puzzle, &cells)?;
    play::solution(&mut puzzle, json, &about, &cells);
    puzzle.fog = play::fog(document);
    constraints::read(&mut puzzle, document, &about)?;
    let unknown = set_fields(json).filter(|key| !is_known(key));
    puzzle.unread.extend(unknown.map(|key| format!("the unknown constraint `{}`", excerpt(key))));

    // An export of ours lists the rules that it left out, so nothing need be guessed from its text.
    let own_text = (json["metadata"]["ruleset"] == digest(&puzzle.rules)).then(|| std::mem::take(&mut puzzle.rules));
    puzzle.unread.extend(items(&json["metadata"]["unread"]).iter().map(text));
    cosmetics::read(&mut puzzle, document, &cells, referee)?;
    puzzle.rules = own_text.unwrap_or(puzzle.rules);
    about.add_unread(&mut puzzle);
    yield_to_solution(&mut puzzle, referee);
    Ok(puzzle::reading(puzzle, Format::FPuzzles))
}

fn size(json: &Json) -> Result<i32> {
    let Some(size) = integer(&json["size"]) else {
        let error =
            fault!("this JSON is not a puzzle: it has no `size` as in f-puzzles, and no `cells` as in SudokuPad");
        return Err(error.hint(WHAT_WE_READ));
    };
    ensure!((1..=LARGEST_SIZE).contains(&size), "the size must be from 1 to {LARGEST_SIZE}, not {size}");
    Ok(size as i32)
}

/// The entry of each cell, in reading order.
fn cells<'a>(document: Entry, rows: &'a [Json]) -> Result<Vec<Entry<'a>>> {
    let (grid, size) = (document.grid, document.grid.width as usize);
    let is_square = rows.len() == size && rows.iter().all(|row| items(row).len() == size);
    ensure!(is_square, "there must be {size} rows of {size} cells");
    let cells = Vec::from_iter(rows.iter().flat_map(items).map(|json| Entry { json, grid }));
    let are_objects = cells.iter().all(|cell| cell.json.is_object() || cell.json.is_null());
    ensure!(are_objects, "a cell must be written like {{\"value\": 5, \"given\": true}}");
    Ok(cells)
}

fn regions(puzzle: &Puzzle, cells: &[Entry]) -> Result<Vec<Vec<Square>>> {
    let (height, width) = default_box(puzzle.grid.width);
    let mut labelled = Vec::new();
    for (cell @ (row, column), entry) in puzzle.grid.squares().zip(cells) {
        let label = match entry.json.get("region") {
            None => (row / height * height + column / width).into(),
            Some(Json::Null) => continue,
            Some(label) => integer(label).ok_or_else(|| fault!("a region must be a number"))?,
        };
        labelled.push((label, cell));
    }
    Ok(grouped(labelled).into_iter().map(|(_, region)| region).collect())
}

fn layout(puzzle: &mut Puzzle, json: &Json, has_rows: bool) {
    let Puzzle { grid, regions, unread, .. } = puzzle;
    // Setters hide the borders by putting everything in one region, which cannot be meant to hold no repeats.
    for region in regions.extract_if(.., |region| region.len() > grid.width as usize) {
        unread.push(format!("a region of {} cells, which is more than there are digits", region.len()));
    }
    let are_tiles = |shape| has_rows && puzzle.grid.tiles(shape) == puzzle.regions;
    puzzle.boxes = puzzle.boxes.filter(|&shape| are_tiles(shape));
    let needs_regions = ["regionsumline", "disjointgroups", "boxindexer"].iter().any(|key| is_set(&json[key]));
    let is_jigsaw =
        puzzle.boxes.is_none() && !puzzle.regions.is_empty() && (needs_regions || !are_tiles((1, puzzle.grid.width)));
    puzzle.clues.extend(has_rows.then(|| puzzle.houses()));
    puzzle.clues.extend(is_jigsaw.then(|| call!("jigsaw", &puzzle.regions[..])));
}

fn givens(puzzle: &mut Puzzle, cells: &[Entry]) -> Result<()> {
    let (mut givens, mut marks) = (Vec::new(), Vec::new());
    for (cell, entry) in puzzle.grid.squares().zip(cells) {
        let place = |error: ReadError| error.within(&name(cell), Format::FPuzzles);
        let value = &entry.json["value"];
        if is_set(&entry.json["given"]) && is_set(value) && integer(value) != Some(0) {
            givens.push((cell, entry.digit(value).map_err(place)?.into()));
        }
        if is_set(&entry.json["givenPencilMarks"]) {
            marks.push((cell, entry.digits("givenPencilMarks").map_err(place)?.into()));
        }
    }
    puzzle.clues.extend(puzzle::givens(givens, marks));
    Ok(())
}
