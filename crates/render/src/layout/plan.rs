//! Where the cells lie.

use crate::path::{Point, Rect};
use ninefold_syntax::program::{Cell, Direction, Grid};

/// The side of a cell.
pub const CELL: f64 = 100.0;
/// How far a line that crosses a wrapping edge goes on beyond it.
const OVERHANG: f64 = 12.0;
/// Between the grid and a group of extra cells, with room for the group's name.
const GAP: f64 = 70.0;

pub struct Plan<'a> {
    pub grid: &'a Grid,
    /// The area of each group of extra cells.
    pub extras: Vec<Rect>,
}

impl<'a> Plan<'a> {
    /// Flat groups of extra cells go beneath the grid, and others in columns to its right.
    pub fn new(grid: &'a Grid, has_outside_clues: bool) -> Self {
        let whole = Point(grid.width.into(), grid.height.into()) * CELL;
        // Beside a wrapping edge, the studio shows a faint copy of the far cells.
        let margin = |wraps: bool| GAP + CELL * f64::from(u8::from(has_outside_clues) + u8::from(wraps));
        let clear = whole + Point(margin(grid.wraps_horizontally), margin(grid.wraps_vertically));
        let (mut beneath, mut beside, mut column_width) = (Point(0.0, clear.1), Point(clear.0, 0.0), 0.0_f64);
        let mut extras = Vec::new();
        for group in &grid.extras {
            let size = Point(group.width.min(group.count).into(), group.count.div_ceil(group.width).into()) * CELL;
            let corner = if size.1 <= 2.0 * CELL && size.0 <= whole.0 {
                let corner = beneath;
                beneath.1 += size.1 + GAP;
                corner
            } else {
                if beside.1 > 0.0 && beside.1 + size.1 > whole.1.max(beneath.1) {
                    beside = Point(beside.0 + std::mem::take(&mut column_width) + GAP, 0.0);
                }
                let corner = beside;
                (beside.1, column_width) = (beside.1 + size.1 + GAP, column_width.max(size.0));
                corner
            };
            extras.push(Rect(corner, corner + size));
        }
        Self { grid, extras }
    }

    /// The grid itself.
    pub fn area(&self) -> Rect {
        Rect(Point::default(), Point(self.grid.width.into(), self.grid.height.into()) * CELL)
    }

    pub fn square(&self, cell: Cell) -> Rect {
        let (row, column) = self.grid.position(cell);
        let group = self.grid.extras.partition_point(|group| group.first <= cell).checked_sub(1);
        let origin = group.map_or(Point::default(), |group| self.extras[group].0);
        let corner = origin + Point((column - 1) as f64, (row - 1) as f64) * CELL;
        Rect(corner, corner + Point(CELL, CELL))
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.square(cell).centre()
    }

    /// The grid cells that a rectangle reaches into.
    pub fn cells_under(&self, rect: Rect) -> impl Iterator<Item = Cell> + use<> {
        let Rect(from, to) = rect.common(self.area()).unwrap_or(Rect(Point::default(), Point::default()));
        let span = |from: f64, to: f64| (from / CELL).floor() as u32..(to / CELL).ceil() as u32;
        let width = self.grid.width;
        span(from.1, to.1).flat_map(move |row| span(from.0, to.0).map(move |column| Cell(row * width + column)))
    }

    /// From the centre of one cell to that of another, across a wrapping edge if that is shorter.
    pub fn way(&self, from: Cell, to: Cell) -> Point {
        let (direct, whole) = (self.centre(to) - self.centre(from), self.area().1);
        let shorter = |length: f64, whole: f64, wraps: bool| {
            let goes_round = wraps && from.max(to).0 < self.grid.area() && length.abs() > whole / 2.0;
            if goes_round { length - whole.copysign(length) } else { length }
        };
        Point(
            shorter(direct.0, whole.0, self.grid.wraps_horizontally),
            shorter(direct.1, whole.1, self.grid.wraps_vertically),
        )
    }

    /// The point between some cells. One on a wrapping edge is there on both sides.
    pub fn between(&self, cells: &[Cell]) -> Vec<Point> {
        let total = cells.iter().fold(Point::default(), |total, &cell| total + self.way(cells[0], cell));
        let (point, whole) = (self.centre(cells[0]) + total * (1.0 / cells.len() as f64), self.area().1);
        let copies = |at: f64, whole: f64, wraps: bool| match at.rem_euclid(whole) {
            _ if !wraps || cells.iter().any(|cell| cell.0 >= self.grid.area()) => vec![at],
            within if within.min(whole - within) < 0.5 => vec![0.0, whole],
            within => vec![within],
        };
        let columns = copies(point.0, whole.0, self.grid.wraps_horizontally);
        let rows = copies(point.1, whole.1, self.grid.wraps_vertically);
        rows.iter().flat_map(|&y| columns.iter().map(move |&x| Point(x, y))).collect()
    }

    /// A line through points that stand for these cells, in pieces that end just beyond each wrapping edge.
    pub fn strands(&self, stops: &[(Cell, Point)]) -> Vec<Vec<Point>> {
        let mut strands = Vec::new();
        let mut open = Vec::from_iter(stops.first().map(|stop| stop.1));
        for pair in stops.windows(2) {
            let [(a, from), (b, to)] = [pair[0], pair[1]];
            let jump = self.way(a, b) - (self.centre(b) - self.centre(a));
            if jump.length() > 1.0 {
                open.push(self.exit(from, to + jump));
                strands.push(std::mem::replace(&mut open, vec![self.exit(to, from - jump)]));
            }
            open.push(to);
        }
        strands.push(open);
        strands
    }

    fn exit(&self, inside: Point, outside: Point) -> Point {
        let (Rect(low, high), way) = (self.area().grown(OVERHANG), outside - inside);
        let share = |at: f64, way: f64, low: f64, high: f64| {
            if way.abs() < 1e-9 { 1.0 } else { ((at + way).clamp(low, high) - at) / way }
        };
        inside + way * share(inside.0, way.0, low.0, high.0).min(share(inside.1, way.1, low.1, high.1))
    }
}

/// One step that way, where a cell's side is 1.
pub fn step(direction: Option<Direction>) -> Point {
    direction.map_or(Point::default(), |direction| Point(direction.right.into(), direction.down.into()))
}
