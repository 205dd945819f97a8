//! The real grid inside a canvas, which may have a border of cells for clues, and its regions.

use super::digits::{EMPTY, Signs};
use super::fog::has_fog;
use crate::drawing::{CageStyle, Hue, Mark};
use crate::grid::{Frame, Square, are_neighbours, sorted};
use crate::json::items;
use crate::lists::{clusters, has_repeats};
use crate::sudokupad::fields::squares;
use serde_json::Value as Json;
use std::collections::BTreeSet;

/// How a rules text speaks of several grids, and of cells that are only for jotting.
const SEVERAL: [&str; 5] = ["grids", "sudokus", "samurai", "gattai", "overlapping"];
const NOTES: [&str; 4] = ["for notes", "taking notes", "take notes", "note-taking"];

/// What a player fills. All squares are the canvas's.
pub struct Board {
    pub frame: Frame,
    pub regions: Vec<Vec<Square>>,
    /// The Sudoku grids that the regions show, if any.
    pub sudokus: Vec<Frame>,
    /// The squares of the frame that lie in none of those and stay empty.
    pub holes: Vec<Square>,
}

pub fn locate(json: &Json, canvas: Frame, marks: &[Mark], [solution, givens]: [&Signs; 2], rules: &str) -> Board {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| rules.to_lowercase().contains(phrase));
    let sudokus_in = |regions: &[Vec<Square>]| {
        let is_latin = |grid: &Frame| {
            let signs = |line: &Vec<Square>| Vec::from_iter(line.iter().filter_map(|square| solution.get(square)));
            !grid.rows_and_columns().iter().any(|line| has_repeats(&signs(line)))
        };
        let several = Some(several_in(regions, canvas)).filter(|grids| grids.len() > 1 && grids.iter().all(is_latin));
        several.filter(|_| !solution.is_empty() || says(&SEVERAL)).unwrap_or_else(|| Vec::from_iter(sudoku_in(regions)))
    };
    let mut regions = listed_regions(json, canvas);
    if regions.len() <= 1 {
        let mut drawn = [drawn_regions(marks, canvas), outlined_regions(marks, canvas)].into_iter();
        regions = drawn.find(|drawn| !sudokus_in(drawn).is_empty()).unwrap_or(regions);
    }
    let sudokus = sudokus_in(&regions);
    let is_around = |square: &Square| !sudokus.is_empty() && !sudokus.iter().any(|grid| grid.contains(*square));
    let has_notes = says(&NOTES);
    // Some tools fill a border with zeros.
    let is_answer = |(square, sign): &(&Square, &String)| {
        *sign != EMPTY && !(is_around(square) && (*sign == "0" || givens.contains_key(square) || has_notes))
    };
    let answers = solution.iter().filter(is_answer).map(|(square, _)| *square);
    let frame = match sudokus[..] {
        [] if solution.len() < canvas.area() => None,
        [] => Frame::around(answers.clone().chain(regions.iter().flatten().copied())),
        _ => Frame::around(answers.clone().chain(sudokus.iter().flat_map(|grid| grid.squares()))),
    };
    let frame = frame.unwrap_or(canvas);
    let is_plain = !answers.into_iter().any(|square| is_around(&square));
    // Fog may hide which of the squares around a grid are to be filled.
    let is_empty = |square: &Square| !has_fog(json) && solution.get(square).is_some_and(|sign| sign == EMPTY);
    let holes = frame.squares().filter(|square| is_around(square) && (is_plain || is_empty(square))).collect();
    Board { frame, regions, sudokus, holes }
}

/// The squares that whole regions fill, each as wide as a region is large, if they hold all regions between them.
/// One that only straddles others is left out.
fn several_in(regions: &[Vec<Square>], canvas: Frame) -> Vec<Frame> {
    let sizes = BTreeSet::from_iter(regions.iter().map(Vec::len));
    let count = |size: &usize| regions.iter().filter(|region| region.len() == *size).count();
    let Some(side) = sizes.into_iter().filter(|size| (4..=16).contains(size)).max_by_key(count) else {
        return Vec::new();
    };
    let alike = Vec::from_iter(regions.iter().filter(|region| region.len() == side));
    let starts = alike.iter().map(|region| Frame::new(region[0], (side as i32, side as i32)));
    let is_filled = |grid: &Frame| alike.iter().filter(|region| grid.holds(region)).count() == side;
    let all = Vec::from_iter(starts.take(canvas.area() / side).filter(is_filled));
    let is_needed = |grid: &&Frame| grid.squares().any(|at| all.iter().filter(|it| it.contains(at)).count() == 1);
    let grids = Vec::from_iter(all.iter().filter(is_needed).copied());
    if alike.iter().all(|region| grids.iter().any(|grid| grid.holds(region))) { grids } else { Vec::new() }
}

/// The regions that the document lists, in order. Those that only round off a border of clues are left out.
fn listed_regions(json: &Json, canvas: Frame) -> Vec<Vec<Square>> {
    let on_canvas = |region| squares(region).into_iter().filter_map(|square| canvas.inner(square)).collect::<Vec<_>>();
    let regions = items(&json["regions"]).iter().map(on_canvas).filter(|region| !region.is_empty());
    Vec::from_iter(BTreeSet::from_iter(regions))
}

/// The regions of the commonest size, if they fill a square: a Sudoku grid, whatever lies around it.
fn sudoku_in(regions: &[Vec<Square>]) -> Option<Frame> {
    let sizes: BTreeSet<usize> = regions.iter().map(Vec::len).collect();
    sizes.into_iter().rev().find_map(|size| {
        let alike = regions.iter().filter(move |region| region.len() == size);
        let frame = Frame::around(alike.clone().flatten().copied())?;
        let area = frame.area();
        // Old documents leave out one region, since the others' borders outline it.
        let is_filled = [area, area.saturating_sub(size)].contains(&(alike.count() * size));
        (frame.height == frame.width && frame.height >= 4 && is_filled).then_some(frame)
    })
}

/// The areas that heavy dark lines along the grid's own enclose, in order.
fn drawn_regions(marks: &[Mark], canvas: Frame) -> Vec<Vec<Square>> {
    let heavy =
        marks.iter().filter_map(Mark::stroke).filter(|stroke| stroke.thickness > 0.04 && stroke.colour.is("black"));
    let walls = BTreeSet::from_iter(heavy.filter_map(|stroke| stroke.edges()).flatten());
    if walls.is_empty() {
        return Vec::new();
    }
    let is_open = |a: &Square, b: &Square| are_neighbours(a, b) && !walls.contains(&[*a.min(b), *a.max(b)]);
    clusters(canvas.squares(), is_open).into_iter().map(sorted).collect()
}

/// The cages that are drawn as boxes are, in order.
fn outlined_regions(marks: &[Mark], canvas: Frame) -> Vec<Vec<Square>> {
    let boxes =
        marks.iter().filter_map(Mark::cage).filter(|it| it.style == CageStyle::Heavy && canvas.holds(&it.squares));
    Vec::from_iter(BTreeSet::from_iter(boxes.map(|cage| cage.squares.clone())))
}
