//! Cells as importers know them: squares of a plane, and rectangles of those.

use ninefold_render::geometry::Point;
use std::collections::BTreeSet;

/// A row and a column from 0, on the grid or around it. Also a step of so many rows and columns.
pub type Square = (i32, i32);

/// The steps to the four neighbours, in reading order.
pub const SIDEWAYS: [Square; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub fn name((row, column): Square) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

pub fn moved((row, column): Square, (down, right): Square) -> Square {
    (row + down, column + right)
}

/// The step from one square to another.
pub fn step(from: Square, to: Square) -> Square {
    (to.0 - from.0, to.1 - from.1)
}

pub fn are_neighbours(a: &Square, b: &Square) -> bool {
    SIDEWAYS.contains(&step(*a, *b))
}

/// In reading order, and each once.
pub fn sorted(squares: impl IntoIterator<Item = Square>) -> Vec<Square> {
    Vec::from_iter(BTreeSet::from_iter(squares))
}

/// In cells from the grid's top left corner, as all points are.
pub fn centre((row, column): Square) -> Point {
    Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5)
}

pub fn square_at(point: Point) -> Square {
    let index = |position: f64| position.floor().clamp(-1000.0, 1000.0) as i32;
    (index(point.y), index(point.x))
}

/// The squares on the way through these, if there are some and not absurdly many. A knight's move is one step.
pub fn walk(stops: &[Square]) -> Option<Vec<Square>> {
    const LONGEST: usize = 2000;
    let mut squares = vec![*stops.first()?];
    for pair in stops.windows(2) {
        let (down, right) = step(pair[0], pair[1]);
        let steps =
            (1..=down.abs().max(right.abs())).rfind(|steps| down % steps == 0 && right % steps == 0).unwrap_or(0);
        squares.extend((1..=steps).map(|taken| moved(pair[0], (down / steps * taken, right / steps * taken))));
        if squares.len() > LONGEST {
            return None;
        }
    }
    Some(squares)
}

/// A rectangle of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub origin: Square,
    pub height: i32,
    pub width: i32,
}

impl Frame {
    pub fn new(origin: Square, (height, width): (i32, i32)) -> Frame {
        Frame { origin, height, width }
    }

    /// The smallest that holds these squares.
    pub fn around(squares: impl Iterator<Item = Square> + Clone) -> Option<Frame> {
        let (rows, columns) = (squares.clone().map(|square| square.0), squares.map(|square| square.1));
        let origin = (rows.clone().min()?, columns.clone().min()?);
        Some(Frame::new(origin, step(origin, (rows.max()? + 1, columns.max()? + 1))))
    }

    /// A square and the eight around it.
    pub fn block_at(square: Square) -> Frame {
        Frame::new(moved(square, (-1, -1)), (3, 3))
    }

    pub fn area(self) -> usize {
        (self.height * self.width) as usize
    }

    pub fn longer_side(self) -> i32 {
        self.height.max(self.width)
    }

    pub fn contains(self, square: Square) -> bool {
        self.inner(square).is_some()
    }

    pub fn holds(self, squares: &[Square]) -> bool {
        squares.iter().all(|&square| self.contains(square))
    }

    /// The same square counted from the frame's own corner, if it lies inside.
    pub fn inner(self, square: Square) -> Option<Square> {
        let (row, column) = step(self.origin, square);
        ((0..self.height).contains(&row) && (0..self.width).contains(&column)).then_some((row, column))
    }

    /// The square at a position in reading order.
    pub fn nth(self, index: usize) -> Square {
        moved(self.origin, (index as i32 / self.width, index as i32 % self.width))
    }

    /// The position in reading order of a square inside.
    pub fn index(self, square: Square) -> usize {
        let (row, column) = step(self.origin, square);
        (row * self.width + column) as usize
    }

    /// In reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.area()).map(move |index| self.nth(index))
    }

    /// The squares of each box of this shape, all in reading order.
    pub fn tiles(self, shape: (i32, i32)) -> Vec<Vec<Square>> {
        let is_corner =
            |&square: &Square| self.inner(square).is_some_and(|at| at.0 % shape.0 == 0 && at.1 % shape.1 == 0);
        self.squares().filter(is_corner).map(|corner| Frame::new(corner, shape).squares().collect()).collect()
    }

    pub fn rows_and_columns(self) -> Vec<Vec<Square>> {
        [self.tiles((1, self.width)), self.tiles((self.height, 1))].concat()
    }

    /// The squarest box of `size` cells that tiles it, wide before tall. A single row or column is no box.
    pub fn box_shape(self, size: i32) -> Option<(i32, i32)> {
        let short_sides = (2..=size.isqrt()).rev().filter(|short| size % short == 0);
        let mut shapes = short_sides.flat_map(|short| [(short, size / short), (size / short, short)]);
        shapes.find(|(rows, columns)| self.height % rows == 0 && self.width % columns == 0)
    }
}
