//! The edges and corners between a grid's cells.
//!
//! They go by their row and column in halves: r2c3 is at (4, 6), the edge below it at (5, 6), and the corner to the
//! right of that at (5, 7). Only those that touch a cell exist. Where the grid wraps, its two rims are one.

use super::{Cell, Grid};

/// What a [`Cell`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Spot {
    Cell,
    Edge,
    Corner,
}

impl Grid {
    /// Whether it is a cell, an edge or a corner.
    #[inline]
    pub fn spot(&self, place: Cell) -> Spot {
        if place.0 < self.cell_count() {
            return Spot::Cell;
        }
        let (row, column) = self.halves(place);
        if row % 2 == column % 2 { Spot::Corner } else { Spot::Edge }
    }

    /// One more than the highest index of a cell, an edge or a corner.
    pub fn place_count(&self) -> u32 {
        self.cell_count() + (2 * self.height + 1) * (2 * self.width + 1)
    }

    /// Twice its row and twice its column.
    pub fn halves(&self, place: Cell) -> (i64, i64) {
        let Some(index) = place.0.checked_sub(self.cell_count()) else {
            let (row, column) = self.position(place);
            return (2 * row, 2 * column);
        };
        let across = 2 * self.width + 1;
        (i64::from(index / across) + 1, i64::from(index % across) + 1)
    }

    /// The cell, edge or corner of the grid that has these [`halves`](Self::halves).
    pub fn at_halves(&self, row: i64, column: i64) -> Option<Cell> {
        let (row, column) = self.wrapped(row, column);
        if row % 2 == 0 && column % 2 == 0 {
            return self.cell(row / 2, column / 2);
        }
        let beside = |half: i64| [half.div_euclid(2) * 2, (half + 1).div_euclid(2) * 2];
        let is_cell = |(row, column)| self.cell(row / 2, column / 2).is_some();
        let exists = beside(row).iter().any(|&r| beside(column).iter().any(|&c| is_cell(self.wrapped(r, c))));
        exists.then(|| Cell(self.cell_count() + (row - 1) as u32 * (2 * self.width + 1) + (column - 1) as u32))
    }

    fn wrapped(&self, row: i64, column: i64) -> (i64, i64) {
        let wrap =
            |half: i64, side: u32, wraps| if wraps { (half - 2).rem_euclid(2 * i64::from(side)) + 2 } else { half };
        (wrap(row, self.height, self.wraps_vertically), wrap(column, self.width, self.wraps_horizontally))
    }

    /// What lies so many halves of a cell away. Extra cells have no edges or corners.
    pub fn shift_by_halves(&self, place: Cell, down: i64, right: i64) -> Option<Cell> {
        let (row, column) = self.halves(place);
        self.at_halves(row + down, column + right).filter(|_| self.group_of(place).is_none())
    }

    /// The cells, the edges or the corners that touch a place, in reading order. Of its own kind, that is just itself.
    pub fn touching(&self, place: Cell, wanted: Spot) -> Vec<Cell> {
        if self.spot(place) == wanted {
            return vec![place];
        }
        let around = (0..9).filter_map(|way| self.shift_by_halves(place, way / 3 - 1, way % 3 - 1));
        let mut found = Vec::with_capacity(4);
        for other in around.filter(|&other| self.spot(other) == wanted) {
            found.extend((!found.contains(&other)).then_some(other));
        }
        found
    }

    /// All the cells, edges or corners of the grid, in reading order.
    pub fn all(&self, wanted: Spot) -> Vec<Cell> {
        let mut found: Vec<Cell> = self.cells().flat_map(|cell| self.touching(cell, wanted)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The cells that these places are or touch, sorted.
    pub fn cells_at(&self, places: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = places.into_iter().flat_map(|place| self.touching(place, Spot::Cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
