//! The real grid inside a canvas, which may have a border of cells for clues, and its regions.

use crate::drawing::{Hue, Mark};
use crate::grid::{Frame, Square, are_neighbours, sorted};
use crate::json::items;
use crate::lists::clusters;
use crate::sudokupad::fields::squares;
use serde_json::Value as Json;
use std::collections::BTreeSet;

/// The regions that the document lists, in order. Those that only round off a border of clues are left out.
pub fn listed_regions(json: &Json, canvas: Frame) -> Vec<Vec<Square>> {
    let on_canvas = |region| squares(region).into_iter().filter_map(|square| canvas.inner(square)).collect::<Vec<_>>();
    let regions = items(&json["regions"]).iter().map(on_canvas).filter(|region| !region.is_empty());
    Vec::from_iter(BTreeSet::from_iter(regions))
}

/// The regions of the commonest size, if they fill a square: a Sudoku grid, whatever lies around it.
pub fn sudoku_in(regions: &[Vec<Square>]) -> Option<Frame> {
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
pub fn drawn_regions(marks: &[Mark], canvas: Frame) -> Vec<Vec<Square>> {
    let heavy =
        marks.iter().filter_map(Mark::stroke).filter(|stroke| stroke.thickness > 0.04 && stroke.colour.is("black"));
    let walls = BTreeSet::from_iter(heavy.filter_map(|stroke| stroke.edges()).flatten());
    if walls.is_empty() {
        return Vec::new();
    }
    let is_open = |a: &Square, b: &Square| are_neighbours(a, b) && !walls.contains(&[*a.min(b), *a.max(b)]);
    clusters(canvas.squares(), is_open).into_iter().map(sorted).collect()
}
