//! Cells, and the things that a player fills in.

use crate::{Item, Puzzle};
use ninefold_lang::LayerKind;
use ninefold_syntax::program::{self, Grid};
use serde::Serialize;
use std::fmt;

/// A cell of the grid, an extra cell beside it, or an edge or a corner between cells. It displays as a file names it:
/// `r1c9`, `NAME[3]` or `r1.5c9`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[serde(transparent)]
pub struct Cell {
    name: String,
    #[serde(skip)]
    index: Option<usize>,
    #[serde(skip)]
    #[doc(hidden)]
    pub place: program::Cell,
}

impl Cell {
    pub(crate) fn new(grid: &Grid, place: program::Cell) -> Self {
        Self { name: grid.name(place), index: (place.0 < grid.area()).then_some(place.index()), place }
    }

    pub(crate) fn all(grid: &Grid, cells: impl IntoIterator<Item = program::Cell>) -> Vec<Self> {
        cells.into_iter().map(|cell| Self::new(grid, cell)).collect()
    }

    /// Its place in the grid, from 0 in reading order, as in [`Solution::digits`](crate::Solution::digits). An extra
    /// cell, an edge and a corner have none.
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
    /// Whether a path or a loop visits a cell, or a corner if it runs along the lines.
    Visited(Cell),
    /// Whether a path or a loop steps between two cells or corners.
    Step(Cell, Cell),
    /// Whether two neighbours share a region.
    Joined(Cell, Cell),
    /// Whether an item is chosen.
    Chosen(Item),
    /// One figure of a number that has more than 64 values.
    Figure {
        /// The cell whose number it is, unless it is the one number of its layer.
        cell: Option<Cell>,
        /// What the figure counts: 1, 10, 100 and so on.
        unit: i64,
        /// The number whose figures are all 0. That is 0 unless the number can be negative.
        zero: i64,
    },
}

impl Place {
    pub(crate) fn new(puzzle: &Puzzle, layer: usize, place: ninefold_lang::Place) -> Self {
        let (grid, kind) = (&puzzle.program.grid, &puzzle.compiled.layers[layer].kind);
        let mut cells = Cell::all(grid, place.cells()).into_iter();
        match (kind, cells.next(), cells.next()) {
            _ if let ninefold_lang::Place::Item(item) = place => {
                Self::Chosen(Item::new(grid, &kind.items()[item as usize]))
            }
            (LayerKind::Number(set) | LayerKind::Numbers(set), cell, _)
                if let ninefold_lang::Place::Figure(_, power) = place =>
            {
                Self::Figure { cell, unit: 10_i64.pow(power), zero: set.bounds().0.min(0) }
            }
            (_, None, _) => Self::Whole,
            (LayerKind::Regions { .. }, Some(a), Some(b)) => Self::Joined(a, b),
            (_, Some(a), Some(b)) => Self::Step(a, b),
            (LayerKind::Shading, Some(cell), None) => Self::Shaded(cell),
            (LayerKind::Path { .. } | LayerKind::Loop { .. }, Some(cell), None) => Self::Visited(cell),
            (_, Some(cell), None) => Self::Number(cell),
        }
    }

    /// The cells, edges or corners that it is about.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Whole => Vec::new(),
            Self::Chosen(item) => item.cells(),
            Self::Figure { cell, .. } => cell.iter().cloned().collect(),
            Self::Number(cell) | Self::Shaded(cell) | Self::Visited(cell) => vec![cell.clone()],
            Self::Step(a, b) | Self::Joined(a, b) => vec![a.clone(), b.clone()],
        }
    }
}

impl Puzzle {
    /// What a result has for a value at this place.
    pub(crate) fn shown_value(&self, layer: usize, place: ninefold_lang::Place, value: i64) -> i64 {
        match (&self.compiled.layers[layer].kind, place) {
            (LayerKind::Digits { .. }, ninefold_lang::Place::Cell(cell)) => {
                super::shown(&self.program.grid, cell, value)
            }
            _ => value,
        }
    }
}

/// What JSON says of a place besides its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Detail {
    /// For a choice, the item that is chosen or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    item: Option<Item>,
    /// For a figure of a wide number, what it counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    unit: Option<i64>,
}

impl Detail {
    pub fn of(place: &Place) -> Self {
        match place {
            Place::Chosen(item) => Self { item: Some(item.clone()), unit: None },
            Place::Figure { unit, .. } => Self { item: None, unit: Some(*unit) },
            _ => Self::default(),
        }
    }
}

/// JSON gives a place by its cells, and by its [`Detail`].
pub(super) fn as_cells<S: serde::Serializer>(place: &Place, serializer: S) -> Result<S::Ok, S::Error> {
    place.cells().serialize(serializer)
}
