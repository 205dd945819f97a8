//! What there is to draw.

/// A grid and what lies on it. Cells are numbered from 0 in reading order. Each list with an entry per cell may be
/// left empty.
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// Rows.
    pub height: usize,
    /// Columns.
    pub width: usize,
    /// Rows and columns of a box.
    pub box_size: Option<(usize, usize)>,
    /// Whether the first and last cell of a row are neighbours.
    pub wraps_horizontally: bool,
    /// Whether the first and last cell of a column are neighbours.
    pub wraps_vertically: bool,
    /// Each cell's number, where it is known.
    pub numbers: Vec<Option<i64>>,
    /// Whether each cell is shaded.
    pub shaded: Vec<bool>,
    /// Each cell's region.
    pub regions: Vec<u32>,
    /// Paths and loops.
    pub routes: Vec<Route>,
    /// The cells to draw attention to.
    pub marked: Vec<usize>,
}

/// A path or a loop.
#[derive(Clone, Debug)]
pub struct Route {
    /// Its cells in order, each a neighbour of the next.
    pub cells: Vec<usize>,
    /// Whether it steps from its last cell back to its first.
    pub closed: bool,
}

impl Route {
    pub(crate) fn steps(&self) -> impl Iterator<Item = (usize, usize)> {
        let closing = self.cells.last().zip(self.cells.first()).filter(|_| self.closed);
        self.cells.iter().zip(self.cells.iter().skip(1)).chain(closing).map(|(&from, &to)| (from, to))
    }
}
