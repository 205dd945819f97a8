//! Reading a document: which part of its canvas is the grid, and what stands in that.

mod about;
mod digits;
mod fog;
mod grid;
mod marks;

pub use about::About;
pub use digits::Alphabet;
pub use fog::read as read_fog;

use super::fields::{either, is_on, text};
use super::own;
use crate::drawing::{Colour, Hue, Label, Mark, MarkKind, Point, Stroke};
use crate::grid::{Frame, Square, centre, step};
use crate::infer;
use crate::json::items;
use crate::puzzle::{self, Puzzle, Value};
use crate::reading::{Format, ReadError, Reading, Referee, Result, fault};
use digits::{EMPTY, Signs};
use grid::Board;
use marks::on_layer;
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};

const LARGEST_GRID: i32 = 25;
const LARGEST_CANVAS: usize = 64;
const MOST_MARKS: usize = 20_000;
/// Each trigger may light each square of a border, and each such pair is written out.
const MOST_BORDER_TRIGGERS: usize = 500_000;

/// Whether this JSON is SudokuPad's.
pub fn recognises(json: &Json) -> bool {
    json["cells"].is_array() && json["size"].is_null()
}

pub fn read(json: &Json, referee: Referee) -> Result<Reading> {
    if let Some(reading) = own::source(json) {
        return reading;
    }
    let canvas = canvas(json)?;
    let json = &*fog::with_lights_named(json);
    let cages_without_cells = items(&json["cages"]).iter().filter(|cage| items(&cage["cells"]).is_empty());
    let about = About::new(json, cages_without_cells.map(|cage| text(&cage["value"])));
    let halves_all = about.text("source").is_empty() && text(&json["id"]).starts_with("sxsm_");
    let marks = marks::read(json, Point::ZERO, halves_all);
    let stored = about.text("solution");
    let solution = digits::solution(&stored, canvas).unwrap_or_default();
    let givens = digits::givens(json);

    let rules = about.text("rules").replace("\\n", "\n");
    let Board { frame, regions, sudokus, holes } = grid::locate(json, canvas, &marks, [&solution, &givens], &rules);
    if frame.longer_side() > LARGEST_GRID {
        let size = format!("{}x{}", frame.height, frame.width);
        return Err(refusal(&format!("its grid is {size}, and Ninefold's are at most {LARGEST_GRID}x{LARGEST_GRID}")));
    }
    let (triggers, border) = (items(&json["triggereffect"]).len(), canvas.area() - frame.area());
    if triggers * border > MOST_BORDER_TRIGGERS {
        return Err(refusal(&format!("{triggers} fog triggers are too many for a border of {border} cells")));
    }
    let mut puzzle = Puzzle::new(frame.height, frame.width);
    [puzzle.title, puzzle.author, puzzle.rules] = [about.text("title"), about.text("author"), rules];
    let parts = sudokus.iter().filter(|&&grid| grid != frame);
    puzzle.parts = parts.map(|&grid| Frame { origin: step(frame.origin, grid.origin), ..grid }).collect();
    puzzle.holes = holes.iter().map(|&hole| step(frame.origin, hole)).collect();
    let is_in_doubt = solution.is_empty() && is_unusual(&puzzle, &regions);
    puzzle.fog = fog::read(json, canvas, frame);
    if solution.is_empty() && stored.contains(char::is_alphanumeric) {
        puzzle.unread.push("the stored solution, which does not fit the grid".to_owned());
    }

    let mut marks = marks::read(json, centre(frame.origin) - (0.5, 0.5), halves_all);
    marks.extend(fill(&mut puzzle, frame, &solution, givens));
    if is_in_doubt && infer::digit_range(&puzzle.rules, 0).is_none() {
        puzzle.digits = 0..=*puzzle.digits.end().max(&9);
    }
    marks.extend(preset_marks(json));
    puzzle.regions = enclosed(&regions, frame, &puzzle, &mut marks);
    surround(&mut marks, canvas, frame);
    let marks = Vec::from_iter(marks.into_iter().map(|mark| mark.seen_from(frame.origin)));
    let flag = |key: &str| about.is_on(key) || is_on(&json[key]) || items(&json["global"]).contains(&key.into());
    infer::rules(&mut puzzle, &marks, &|key| flag(key) || (is_in_doubt && key == "norowcol"), referee);
    about.add_unread(&mut puzzle);
    infer::yield_to_solution(&mut puzzle, referee);
    Ok(puzzle::reading(puzzle, Format::SudokuPad))
}

fn refusal(cause: &str) -> ReadError {
    fault!("this SudokuPad puzzle cannot be read: {cause}")
}

fn canvas(json: &Json) -> Result<Frame> {
    let rows = items(&json["cells"]);
    let (height, width) = (rows.len(), rows.iter().map(|row| items(row).len()).max().unwrap_or(0));
    let drawn = ["lines", "arrows", "underlays", "overlays", "cages", "regions"].map(|key| items(&json[key]).len());
    match (width, height.max(width), drawn.iter().sum()) {
        (0, ..) => Err(refusal("`cells` must be a list of rows, each a list of cells")),
        (_, ..=LARGEST_CANVAS, ..=MOST_MARKS) => Ok(Frame::new((0, 0), (height as i32, width as i32))),
        (_, ..=LARGEST_CANVAS, marks) => {
            Err(refusal(&format!("it draws {marks} things, and the limit is {MOST_MARKS}")))
        }
        _ => Err(refusal(&format!("its canvas is {height}x{width}, and the limit is {LARGEST_CANVAS} a side"))),
    }
}

/// Whether the board is large or oblong, and neither regions nor the text say that a digit for each cell of a row is
/// meant. It may then as well be a grid with a border, or several.
fn is_unusual(puzzle: &Puzzle, regions: &[Vec<Square>]) -> bool {
    let side = puzzle.grid.longer_side();
    let is_stated = |(first, last)| last - first + 1 == i64::from(side);
    (side > 9 || puzzle.grid.height != puzzle.grid.width)
        && puzzle.parts.is_empty()
        && !regions.iter().any(|region| region.len() == side as usize)
        && !infer::digit_range(&puzzle.rules, side.into()).is_some_and(is_stated)
}

/// Sets the digits, the solution and the givens. Whatever else stands in cells comes back as labels.
fn fill(puzzle: &mut Puzzle, frame: Frame, solution: &Signs, givens: Signs) -> Vec<Mark> {
    let cell = |square: &Square| frame.inner(*square).filter(|&inner| puzzle.has_cell(inner));
    let cells = BTreeMap::from_iter(frame.squares().filter_map(|square| Some((square, cell(&square)?))));
    let inside = |signs: &'_ Signs| Vec::from_iter(cells.keys().filter_map(|square| signs.get(square).cloned()));
    let (answers, shown) = (inside(solution), inside(&givens));
    let side = i64::from(puzzle.parts.first().unwrap_or(&frame).longer_side());
    // A large board may have few digits, and room to spare.
    let is_roomy = answers.len() == cells.len() && BTreeSet::from_iter(&answers).len() <= 10 && side > 10;
    let side = if is_roomy { 9 } else { side };
    // Without a solution, a letter among digits is more likely a cipher than a digit, unless the grid needs letters.
    let has_numbers = shown.iter().any(|sign| digits::small_number(sign).is_some());
    let is_digit = |sign: &&String| match digits::small_number(sign) {
        Some(number) => number <= side.max(9),
        None => sign.len() == 1 && sign.starts_with(char::is_alphabetic) && side > 9 && has_numbers,
    };
    let signs = if answers.is_empty() { shown.iter().filter(is_digit).collect() } else { Vec::from_iter(&answers) };
    let alphabet = Alphabet::of_letters(&answers, &shown, &format!("{} {}", puzzle.title, puzzle.rules))
        .unwrap_or_else(|| Alphabet::new(signs.into_iter(), side, infer::digit_range(&puzzle.rules, side)));
    (puzzle.digits, puzzle.letters) = (alphabet.digits.clone(), alphabet.shown.clone());
    puzzle.recognised.extend(alphabet.remark());

    let answer = |square: &Square| cells.get(square).and(solution.get(square)).and_then(|sign| alphabet.digit(sign));
    if !answers.is_empty() {
        puzzle.solution = frame.squares().map(|square| answer(&square)).collect();
    }
    let empty =
        cells.keys().filter(|at| solution.get(at).is_some_and(|sign| sign == EMPTY) && !givens.contains_key(at));
    if let count @ 1.. = empty.count() {
        puzzle.unread.push(format!("the cells that stay empty in the stored solution ({count})"));
    }
    let (mut entries, mut labels) = (Vec::new(), Vec::new());
    for (square, sign) in givens {
        let digit = alphabet.digit(&sign).filter(|digit| answer(&square).is_none_or(|answer| answer == *digit));
        match cells.get(&square).copied().zip(digit) {
            Some((inner, digit)) => entries.push((inner, Value::Int(digit))),
            None => labels.push(on_layer(MarkKind::Label(Label::plain(centre(square), sign, 0.7)), "overlay")),
        }
    }
    puzzle.clues.extend(puzzle::givens(entries, Vec::new()));
    labels
}

/// The pencil marks that the setter left in cells.
fn preset_marks(json: &Json) -> Vec<Mark> {
    let mut labels = Vec::new();
    for (square, cell) in digits::cells(json) {
        for (keys, rise) in [(&["centremarks", "candidates"][..], 0.0), (&["pencilMarks"], 0.28)] {
            let marks = text(either(cell, keys)).replace('\n', if rise > 0.0 { " " } else { "" });
            let size = (1.5 / marks.chars().count() as f64).min(0.28);
            let label = Label::plain(centre(square) - (0.0, rise), marks, size);
            labels.extend((!label.text().is_empty()).then(|| on_layer(MarkKind::Label(label), "overlay")));
        }
    }
    labels
}

/// The regions in which the digits can differ, as squares of the frame. Any others are only drawn.
fn enclosed(regions: &[Vec<Square>], frame: Frame, puzzle: &Puzzle, marks: &mut Vec<Mark>) -> Vec<Vec<Square>> {
    let mut inside: Vec<Vec<Square>> = Vec::new();
    for region in regions {
        let squares: Vec<_> =
            region.iter().filter_map(|square| frame.inner(*square)).filter(|&it| puzzle.has_cell(it)).collect();
        let is_new = squares.iter().all(|square| inside.iter().all(|other| other.binary_search(square).is_err()));
        if squares.len() == region.len() && region.len() <= puzzle.digit_count() && is_new {
            inside.push(squares);
        } else if !squares.is_empty() && squares.len() < frame.area() {
            marks.push(on_layer(MarkKind::border(region), "cell-grids"));
        }
    }
    let grid = if let [only] = puzzle.parts[..] { only } else { puzzle.grid };
    let is_left = |square: &Square| puzzle.has_cell(*square) && inside.iter().all(|region| !region.contains(square));
    let rest = Vec::from_iter(grid.squares().filter(is_left));
    if inside.len() + 1 == rest.len() && inside.iter().all(|region| region.len() == rest.len()) && rest.len() > 1 {
        inside.push(rest);
        inside.sort();
    }
    inside
}

/// Draws the cells of a border, unless the setter painted them out. Then that paint is no longer needed.
fn surround(marks: &mut Vec<Mark>, canvas: Frame, frame: Frame) {
    let is_inner = |sides: &[Square; 2]| frame.holds(sides);
    let is_mask =
        |stroke: &Stroke| stroke.colour.is("white") && stroke.edges().is_some_and(|edges| !edges.iter().any(is_inner));
    if frame == canvas || marks.extract_if(.., |mark| mark.stroke().is_some_and(is_mask)).count() > 0 {
        return;
    }
    let (bottom, right) = (f64::from(canvas.height), f64::from(canvas.width));
    let across = (0..=canvas.height).map(f64::from).map(|y| [Point { x: 0.0, y }, Point { x: right, y }]);
    let down = (0..=canvas.width).map(f64::from).map(|x| [Point { x, y: 0.0 }, Point { x, y: bottom }]);
    for points in across.chain(down) {
        let line =
            Stroke { points: points.to_vec(), thickness: 0.01, colour: Some(Colour::BLACK), ..Stroke::default() };
        marks.push(on_layer(MarkKind::Stroke(line), "cages"));
    }
}
