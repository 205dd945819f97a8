//! Rows, columns and regions, and other groups in which the original tool allows no repeats.

use super::genres::Genre;
use super::guess::Guess;
use super::inference::{Inference, Role};
use crate::drawing::{CageStyle, Depth, Hue, Mark, MarkKind, Point, painted};
use crate::grid::{Frame, Square};
use crate::puzzle::{FALLING, Puzzle, RISING, call};
use std::collections::BTreeSet;

/// How far a line's points may stray from the diagonal, in cell widths.
const OFF_DIAGONAL: f64 = 0.1;
/// A thicker line is more likely a clue than a diagonal.
const THIN: f64 = 0.1;
/// A diagonal ends this near the grid's corners.
const AT_CORNER: f64 = 0.3;
/// Or this near, if it runs from centre to centre.
const IN_CORNER_CELL: f64 = 0.75;

/// `has_rows` says whether the original tool checks rows and columns.
pub fn houses(inference: &mut Inference, has_rows: bool) {
    let givens = std::mem::take(&mut inference.puzzle.clues);
    let Puzzle { regions, parts, .. } = inference.puzzle.clone();
    let is_whole = parts.is_empty() || inference.puzzle.is_several_grids();
    let grids = if parts.is_empty() { vec![inference.grid] } else { parts };
    let grid @ Frame { height, width, .. } = grids[0];
    let shapes = (2..=height).flat_map(|rows| (2..=width).map(move |columns| (rows, columns)));
    let mut shapes = shapes.filter(|(rows, columns)| is_whole && height % rows == 0 && width % columns == 0);
    let tiles = |shape| Vec::from_iter(BTreeSet::from_iter(grids.iter().flat_map(|grid| grid.tiles(shape))));
    inference.puzzle.boxes = shapes.find(|&shape| tiles(shape) == regions);

    let is_denied = inference.prose.denies_rows && !inference.can_test;
    // A tool's own check would span the whole board, so it is switched off even where each grid has its rows.
    let has_rows = has_rows || (grid != inference.grid && inference.can_test);
    let has_rows = has_rows && !is_denied && inference.puzzle.digit_count() >= grid.longer_side() as usize;
    let sudoku = Guess::named("rows, columns and boxes", [call!("sudoku")]);
    if !(has_rows && inference.puzzle.boxes.is_some() && inference.take(&sudoku)) {
        inference.puzzle.boxes = None;
        let rows = if is_whole {
            Guess::named("rows and columns", [call!("rows_and_columns")])
        } else {
            let lines = grids.iter().flat_map(|grid| grid.rows_and_columns()).map(|line| call!("no_repeats", line));
            Guess::named("rows and columns, without the cells around the grid", lines).keeping_drawing(true)
        };
        if !(has_rows && inference.take(&rows)) {
            inference.puzzle.unread.push("what holds in rows and columns, where digits seem to repeat".to_owned());
        }
        if !regions.is_empty() && !inference.take(&Guess::named("irregular regions", [call!("jigsaw", &regions[..])])) {
            inference.puzzle.unread.push("the regions, in which the stored solution repeats digits".to_owned());
            let borders = regions.iter().map(|region| Mark::new(MarkKind::border(region), Depth::Over));
            inference.puzzle.drawing.extend(borders.flat_map(|border| painted(&border)));
        }
    }
    inference.puzzle.clues.extend(givens);
    let has_regions = regions.concat().len() + inference.puzzle.holes.len() == inference.grid.area();
    for (index, mention) in
        inference.prose.mentions.iter().enumerate().filter(|(_, mention)| mention.genre == Genre::Houses)
    {
        // "Normal Sudoku rules" promise regions, so a grid that has none hides something.
        let wants_regions = mention.says("box region area block") || !mention.says("row latin");
        inference.met[index] = mention.is_met_by(inference.puzzle) && (has_regions || !wants_regions);
    }
}

pub fn diagonals(inference: &mut Inference) {
    // The library's diagonal is that of each grid, and a drawn one would be the board's.
    if !inference.puzzle.parts.is_empty() {
        return;
    }
    let side = f64::from(inference.grid.width);
    let ends = [(FALLING, (0.0, side)), (RISING, (side, 0.0))];
    let mut drawn = Vec::new();
    for (id, line) in inference.unread(Mark::stroke).filter(|(_, line)| line.head.is_none()) {
        let (Some(first), Some(last)) = (line.points.first(), line.points.last()) else { continue };
        for &(ref toward, (left, right)) in &ends {
            let corners = [Point { x: 0.0, y: left }, Point { x: side, y: right }];
            let is_on_it = |point: &Point| (left + (right - left) * point.x / side - point.y).abs() < OFF_DIAGONAL;
            // A line from centre to centre may be any other kind, unless the text speaks of diagonals.
            let reach = if inference.leads(&[Genre::Diagonal]).is_empty() || line.thickness > THIN {
                AT_CORNER
            } else {
                IN_CORNER_CELL
            };
            let reaches = |corner: &Point| corner.distance(*first).min(corner.distance(*last)) < reach;
            if corners.iter().all(reaches) && line.points.iter().all(is_on_it) {
                drawn.push((id, toward, line.colour.is("blue")));
            }
        }
    }
    inference.try_leads(Genre::Diagonal, |inference, lead| {
        let is_unmarked = drawn.is_empty() && lead.is_sure() && inference.can_test && lead.says("both all each two");
        let meant = ends.iter().filter(|(toward, _)| is_unmarked || drawn.iter().any(|(_, drawn, _)| *drawn == toward));
        let guess = Guess::new(lead.genre, meant.map(|(toward, _)| call!("diagonal", toward.clone())));
        let is_coloured = drawn.iter().any(|(.., is_blue)| !is_blue);
        guess.of(drawn.iter().map(|(id, ..)| *id)).keeping_drawing(is_unmarked || is_coloured)
    });
}

/// The invisible cages with which the original tool checks diagonals, disjoint groups and the like.
pub fn hidden_groups(inference: &mut Inference) {
    inference.try_if_stated(Genre::Disjoint, &Guess::new(Genre::Disjoint, [call!("disjoint_groups")]));
    let mut clues = Vec::new();
    for (id, group) in Vec::from_iter(inference.unread(Mark::cage).filter(|(_, cage)| cage.style == CageStyle::Hidden))
    {
        inference.roles[id] = Role::Replaced;
        if group.is_distinct && inference.grid.holds(&group.squares) && !is_distinct_already(inference, &group.squares)
        {
            clues.push(call!("no_repeats", &group.squares[..]));
        }
    }
    let guess = Guess::named("unmarked groups without repeats", clues).keeping_drawing(true);
    if !guess.parts.is_empty() && !inference.take(&guess) {
        inference.refute(guess);
    }
}

fn is_distinct_already(inference: &Inference, squares: &[Square]) -> bool {
    let (regions, last) = (&inference.puzzle.regions, inference.grid.width - 1);
    let alike = |key: &dyn Fn(&Square) -> i32| squares.iter().all(|square| key(square) == key(&squares[0]));
    let place =
        |square: &Square| regions.iter().find_map(|it| it.binary_search(square).ok()).map_or(-1, |it| it as i32);
    let is_in_one_grid = inference.puzzle.parts.iter().any(|part| part.holds(squares));
    let has_rows = inference.puzzle.has_rows() && (inference.puzzle.parts.is_empty() || is_in_one_grid);
    (has_rows && (alike(&|square| square.0) || alike(&|square| square.1)))
        || regions.iter().any(|region| region == squares)
        || inference.has(&call!("extra_region", squares))
        || (squares.iter().all(|(row, column)| row == column) && inference.has(&call!("diagonal", FALLING)))
        || (squares.iter().all(|(row, column)| row + column == last) && inference.has(&call!("diagonal", RISING)))
        || (alike(&place) && inference.has(&call!("disjoint_groups")))
}
