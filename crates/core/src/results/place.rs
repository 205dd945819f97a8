//! Cells, and the things that a player fills in.

use crate::Puzzle;
use ninefold_lang::LayerKind;
use ninefold_syntax::program::{self, Grid};
use serde::Serialize;
use std::fmt;

/// A cell of the grid, or an extra cell beside it. It displays as a file names it: `r1c9`, or `NAME[3]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[serde(transparent)]
pub struct Cell {
    name: String,
    #[serde(skip)]
    index: Option<usize>,
}

impl Cell {
    pub(crate) fn all(grid: &Grid, cells: impl IntoIterator<Item = program::Cell>) -> Vec<Self> {
        let convert = |cell| Self { name: grid.name(cell), index: (cell.0 < grid.area()).then_some(cell.index()) };
        cells.into_iter().map(convert).collect()
    }

    /// Its place in the grid, from 0 in reading order, as in [`Solution::digits`](crate::Solution::digits). An extra
    /// cell has none.
    pub fn index(&self) -> Option<usize> {
        self.index
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// One thing to fill in on a layer. Where it is a yes or a no, its values are 1 and 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The digit or number of a cell.
    Number(Cell),
    /// The one number of its layer.
    Whole,
    /// Whether a cell is shaded.
    Shaded(Cell),
    /// Whether a path or a loop visits a cell.
    Visited(Cell),
    /// Whether a path or a loop steps between two neighbours.
    Step(Cell, Cell),
    /// Whether two neighbours share a region.
    Joined(Cell, Cell),
}

impl Place {
    pub(crate) fn new(puzzle: &Puzzle, layer: usize, place: ninefold_lang::Place) -> Self {
        let mut cells = Cell::all(&puzzle.program.grid, place.cells()).into_iter();
        match (&puzzle.compiled.layers[layer].kind, cells.next(), cells.next()) {
            (_, None, _) => Self::Whole,
            (LayerKind::Regions { .. }, Some(a), Some(b)) => Self::Joined(a, b),
            (_, Some(a), Some(b)) => Self::Step(a, b),
            (LayerKind::Shading, Some(cell), None) => Self::Shaded(cell),
            (LayerKind::Path { .. } | LayerKind::Loop, Some(cell), None) => Self::Visited(cell),
            (_, Some(cell), None) => Self::Number(cell),
        }
    }

    /// Its cells: none, one or two.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Whole => Vec::new(),
            Self::Number(cell) | Self::Shaded(cell) | Self::Visited(cell) => vec![cell.clone()],
            Self::Step(a, b) | Self::Joined(a, b) => vec![a.clone(), b.clone()],
        }
    }
}

/// JSON gives a place by its cells alone.
pub(super) fn as_cells<S: serde::Serializer>(place: &Place, serializer: S) -> Result<S::Ok, S::Error> {
    place.cells().serialize(serializer)
}
