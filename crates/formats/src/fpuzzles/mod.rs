//! f-puzzles documents, with the keys that its usual userscripts add.

mod constraints;
mod cosmetics;
mod entry;
mod play;
mod shapes;

use crate::json::{integer, is_set, text};
use crate::puzzle::{Cell, Clue, Puzzle, Value, call};
use crate::sudokupad::About;
use crate::{Format, ReadError, Reading, Referee, Result, excerpt, link};
use constraints::Constraints;
use entry::Entry;
use serde_json::Value as Json;
use std::collections::BTreeMap;

const LARGEST_SIZE: i64 = 25;

const FLAGS: [&str; 6] = ["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "nonconsecutive"];

/// Keys that are read by name, or have no bearing on the solutions.
#[rustfmt::skip]
const OTHER_KEYS: [&str; 15] = [
    "size", "grid", "title", "author", "ruleset", "negative", "solution", "metadata", "fogofwar", "foglight",
    "triggereffect", "disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage",
];

/// Without a referee, nothing is inferred.
pub fn read(json: &Json, referee: Referee) -> Result<Reading> {
    let document = Entry { json, size: size(json)? };
    let mut puzzle = Puzzle::new(document.size, document.size);
    let cage_values = document.list("cage")?.iter().map(|cage| text(&cage["value"]));
    let about = About::new(json, cage_values.filter(|value| cosmetics::is_metadata(value)));
    let either =
        |key: &str| Some(about.text(key)).filter(|it| !it.trim().is_empty()).unwrap_or_else(|| text(&json[key]));
    (puzzle.title, puzzle.author) = (either("title"), either("author"));
    let mut paragraphs = vec![text(&json["ruleset"]), about.text("rules").trim().to_owned()];
    paragraphs.dedup();
    puzzle.rules = paragraphs.join("\n").trim().to_owned();

    let squares = squares(document)?;
    let mut regions = regions(document, &squares)?;
    // Setters hide the borders by putting everything in one region, which cannot be meant to hold no repeats.
    for region in regions.extract_if(.., |region| region.len() > document.size as usize) {
        puzzle.unread.push(format!("a region of {} cells, which is more than there are digits", region.len()));
    }
    layout(&mut puzzle, document, &regions, !about.is_on("norowcol"));
    givens(&mut puzzle, &squares)?;
    play::solution(&mut puzzle, document, &about, &squares);
    puzzle.fog = play::fog(document);
    let mut constraints = Constraints { regions: &regions, clues: &mut puzzle.clues, unread: &mut puzzle.unread };
    for key in constraints::keys() {
        for (number, json) in (1..).zip(document.list(key)?) {
            constraints
                .add(key, Entry { json, ..document })
                .map_err(|error| within(&format!("{key} {number}"), error))?;
        }
    }
    flags(&mut puzzle, document, &about)?;

    for (key, _) in json.as_object().into_iter().flatten().filter(|(key, value)| is_set(value) && !is_known(key)) {
        puzzle.unread.push(format!("the unknown constraint `{}`", excerpt(key)));
    }
    // An export of ours lists the rules that it left out, so nothing need be guessed from its text.
    let own_text = (json["metadata"]["ruleset"] == digest(&puzzle.rules)).then(|| std::mem::take(&mut puzzle.rules));
    puzzle.unread.extend(json["metadata"]["unread"].as_array().into_iter().flatten().map(text));
    cosmetics::read(&mut puzzle, document, &squares, &regions, referee)?;
    puzzle.rules = own_text.unwrap_or(puzzle.rules);
    about.add_unread(&mut puzzle);
    puzzle.yield_to_solution(referee);
    Ok(puzzle.into_reading(Format::FPuzzles))
}

/// Tells whether a rules text is still the one that was exported.
pub fn digest(rules: &str) -> String {
    crate::sudokupad::fingerprint(&serde_json::json!({ "metadata": { "rules": rules.trim() } }))
}

fn is_known(key: &str) -> bool {
    constraints::keys().chain(FLAGS).chain(OTHER_KEYS).chain(cosmetics::KEYS).any(|known| known == key)
}

fn within(place: &str, error: ReadError) -> ReadError {
    ReadError { message: format!("in {place} of this f-puzzles puzzle: {}", error.message), ..error }
}

fn size(json: &Json) -> Result<u32> {
    match integer(&json["size"]) {
        Some(size @ 1..=LARGEST_SIZE) => Ok(size as u32),
        Some(size) => Err(ReadError::new(format!("the size must be from 1 to {LARGEST_SIZE}, not {size}"))),
        None => Err(ReadError::new(
            "this JSON is not a puzzle: it has no `size` as in f-puzzles, and no `cells` as in SudokuPad",
        )
        .hint(link::WHAT_WE_READ)),
    }
}

/// The entry of each cell, in reading order.
fn squares(document: Entry<'_>) -> Result<Vec<Entry<'_>>> {
    let size = document.size as usize;
    let rows = document.list("grid")?;
    if rows.len() != size || rows.iter().any(|row| row.as_array().is_none_or(|row| row.len() != size)) {
        return Err(within("`grid`", ReadError::new(format!("there must be {size} rows of {size} cells"))));
    }
    let squares = rows.iter().filter_map(Json::as_array).flatten();
    let entry = |json| match json {
        &Json::Object(_) | &Json::Null => Ok(Entry { json, ..document }),
        _ => Err(within("`grid`", ReadError::new("a cell must be written like {\"value\": 5, \"given\": true}"))),
    };
    squares.map(entry).collect()
}

fn regions(document: Entry, squares: &[Entry]) -> Result<Vec<Vec<Cell>>> {
    let size = document.size;
    let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
    let mut regions: BTreeMap<i64, Vec<Cell>> = BTreeMap::new();
    for (index, square) in (0..).zip(squares) {
        let region = match square.json.get("region") {
            None => (index / size / height * height + index % size / (size / height)).into(),
            Some(Json::Null) => continue,
            Some(region) => {
                integer(region).ok_or_else(|| within("`grid`", ReadError::new("a region must be a number")))?
            }
        };
        regions.entry(region).or_default().push(Cell::nth(index as usize, size));
    }
    let mut regions: Vec<_> = regions.into_values().collect();
    regions.sort();
    Ok(regions)
}

fn layout(puzzle: &mut Puzzle, document: Entry, regions: &[Vec<Cell>], has_rows: bool) {
    puzzle.boxes = puzzle.boxes.filter(|&shape| has_rows && puzzle.tiles(shape) == regions);
    puzzle.clues.extend(has_rows.then(|| puzzle.houses()));
    let needs_regions = ["regionsumline", "disjointgroups", "boxindexer"].iter().any(|key| is_set(&document.json[key]));
    let are_rows = has_rows && regions == puzzle.tiles((1, puzzle.width));
    if puzzle.boxes.is_none() && !regions.is_empty() && (needs_regions || !are_rows) {
        puzzle.clues.push(call!("jigsaw", regions));
    }
}

fn givens(puzzle: &mut Puzzle, squares: &[Entry]) -> Result<()> {
    let (mut givens, mut marks) = (Vec::new(), Vec::new());
    for (index, square) in squares.iter().enumerate() {
        let cell = Cell::nth(index, square.size);
        let size = square.size as usize;
        let place = |error| within(&format!("r{}c{}", index / size + 1, index % size + 1), error);
        let value = &square.json["value"];
        if is_set(&square.json["given"]) && is_set(value) && integer(value) != Some(0) {
            givens.push((cell, square.digit(value).map_err(place)?.into()));
        }
        if is_set(&square.json["givenPencilMarks"]) {
            marks.push((cell, square.digits("givenPencilMarks").map_err(place)?.into()));
        }
    }
    let maps = [("givens", givens), ("pencil_marks", marks)].into_iter().filter(|(_, entries)| !entries.is_empty());
    puzzle.clues.extend(maps.map(|(rule, entries)| call!(rule, Value::Map(entries))));
    Ok(())
}

fn flags(puzzle: &mut Puzzle, document: Entry, about: &About) -> Result<()> {
    let has_dots = puzzle.clues.iter().any(|clue| clue.calls(&["white_dot", "black_dot"]));
    let clues: [Clue; FLAGS.len()] = [
        call!("diagonal", Value::name("up_right")),
        call!("diagonal", Value::name("down_right")),
        call!("anti_knight"),
        call!("anti_king"),
        call!("disjoint_groups"),
        call!(if has_dots { "all_white_dots_given" } else { "nonconsecutive" }),
    ];
    let is_on = |flag: &str| is_set(&document.json[flag]) || (flag.starts_with("anti") && about.is_on(flag));
    puzzle.clues.extend(FLAGS.iter().zip(clues).filter(|(flag, _)| is_on(flag)).map(|(_, clue)| clue));
    for negative in document.list("negative")? {
        match text(negative).as_str() {
            "ratio" => puzzle.clues.push(call!("all_black_dots_given")),
            "xv" => puzzle.clues.push(call!("all_xv_given")),
            "foglight" => {}
            other => puzzle.unread.push(format!("the unknown negative constraint `{}`", excerpt(other))),
        }
    }
    Ok(())
}
