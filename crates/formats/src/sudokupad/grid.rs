//! The real grid inside a canvas, which may have a border of cells for clues, and its regions.

use super::fields::{list, squares};
use crate::canvas::{Form, Item, Square, are_neighbours, clusters};
use serde_json::Value as Json;
use std::collections::BTreeSet;

/// A rectangle of the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub origin: Square,
    pub height: i32,
    pub width: i32,
}

impl Frame {
    /// The smallest that holds these squares.
    pub fn around(squares: impl Iterator<Item = Square> + Clone) -> Option<Frame> {
        let (rows, columns) = (squares.clone().map(|square| square.0), squares.map(|square| square.1));
        let origin = (rows.clone().min()?, columns.clone().min()?);
        Some(Frame { origin, height: rows.max()? - origin.0 + 1, width: columns.max()? - origin.1 + 1 })
    }

    /// A square of the canvas as one of the frame, if it lies inside.
    pub fn inner(self, (row, column): Square) -> Option<Square> {
        let (row, column) = (row - self.origin.0, column - self.origin.1);
        ((0..self.height).contains(&row) && (0..self.width).contains(&column)).then_some((row, column))
    }

    /// Its squares on the canvas, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let (top, left) = self.origin;
        (top..top + self.height).flat_map(move |row| (left..left + self.width).map(move |column| (row, column)))
    }
}

/// The regions that the document lists, in order. Those that only round off a border of clues are left out.
pub fn listed_regions(json: &Json, canvas: Frame) -> Vec<Vec<Square>> {
    let on_canvas = |region| squares(region).into_iter().filter_map(|square| canvas.inner(square)).collect::<Vec<_>>();
    let mut regions: Vec<_> =
        list(&json["regions"]).iter().map(on_canvas).filter(|region| !region.is_empty()).collect();
    regions.sort();
    regions.dedup();
    regions
}

/// The regions of the commonest size, if they fill a square: a Sudoku grid, whatever lies around it.
pub fn sudoku_in(regions: &[Vec<Square>]) -> Option<Frame> {
    let sizes: BTreeSet<usize> = regions.iter().map(Vec::len).collect();
    sizes.into_iter().rev().find_map(|size| {
        let alike = regions.iter().filter(move |region| region.len() == size);
        let frame = Frame::around(alike.clone().flatten().copied())?;
        let area = (frame.height * frame.width) as usize;
        // Old documents leave out one region, since the others' borders outline it.
        let is_filled = [area, area.saturating_sub(size)].contains(&(alike.count() * size));
        (frame.height == frame.width && frame.height >= 4 && is_filled).then_some(frame)
    })
}

/// The areas that heavy dark lines along the grid's own enclose, in order.
pub fn drawn_regions(items: &[Item], canvas: Frame) -> Vec<Vec<Square>> {
    let heavy = items.iter().filter_map(|item| match &item.form {
        Form::Stroke(stroke) if stroke.thickness > 0.04 && stroke.colour?.name() == "black" => stroke.edges(),
        _ => None,
    });
    let walls: BTreeSet<_> = heavy.flatten().collect();
    if walls.is_empty() {
        return Vec::new();
    }
    let is_open = |a: &Square, b: &Square| {
        let later = *a.max(b);
        let end = if a.0 == b.0 { (later.0 + 1, later.1) } else { (later.0, later.1 + 1) };
        are_neighbours(a, b) && !walls.contains(&(later, end))
    };
    let mut regions = clusters(canvas.squares(), is_open);
    regions.iter_mut().for_each(|region| region.sort_unstable());
    regions
}
