//! Where the cells lie.

use crate::geometry::{Point, Rect, Size, Vec2, grown, overlap};
use crate::path::Path;
use ninefold_syntax::program::{Cell, Direction, Grid, Spot};

/// The side of a cell.
pub const CELL: f64 = 100.0;
/// How far a line that crosses a wrapping edge goes on beyond it.
const OVERHANG: f64 = 12.0;
/// Between the grid and a group of extra cells, with room for the group's name.
const GAP: f64 = 70.0;

pub struct Coordinates<'a> {
    pub grid: &'a Grid,
    /// The area of each group of extra cells.
    pub extras: Vec<Rect>,
}

impl<'a> Coordinates<'a> {
    /// Flat groups of extra cells go beneath the grid, and others in columns to its right.
    pub fn new(grid: &'a Grid, has_outside_clues: bool) -> Self {
        let whole = Size::new(grid.width.into(), grid.height.into()) * CELL;
        // Beside a wrapping edge, the studio shows a faint copy of the far cells.
        let margin = |wraps: bool| GAP + CELL * f64::from(u8::from(has_outside_clues) + u8::from(wraps));
        let mut beneath = Point::new(0.0, whole.height + margin(grid.wraps_vertically));
        let mut beside = Point::new(whole.width + margin(grid.wraps_horizontally), 0.0);
        let (mut extras, mut column_width) = (Vec::new(), 0.0_f64);
        for group in &grid.extras {
            let size = Size::new(group.width.min(group.count).into(), group.count.div_ceil(group.width).into()) * CELL;
            if size.height <= 2.0 * CELL && size.width <= whole.width {
                extras.push(Rect::from_origin_size(beneath, size));
                beneath.y += size.height + GAP;
            } else {
                if beside.y > 0.0 && beside.y + size.height > whole.height.max(beneath.y) {
                    beside = Point::new(beside.x + std::mem::take(&mut column_width) + GAP, 0.0);
                }
                extras.push(Rect::from_origin_size(beside, size));
                (beside.y, column_width) = (beside.y + size.height + GAP, column_width.max(size.width));
            }
        }
        Self { grid, extras }
    }

    /// The grid itself.
    pub fn area(&self) -> Rect {
        (Size::new(self.grid.width.into(), self.grid.height.into()) * CELL).to_rect()
    }

    /// For an edge or a corner, a square of a cell's size around it.
    pub fn square(&self, cell: Cell) -> Rect {
        if self.grid.spot(cell) != Spot::Cell {
            let (row, column) = self.grid.halves(cell);
            return Rect::from_center_size(
                (Vec2::new(column as f64 - 1.0, row as f64 - 1.0) * (CELL / 2.0)).to_point(),
                (CELL, CELL),
            );
        }
        let (row, column) = self.grid.position(cell);
        let group = self.grid.extras.partition_point(|group| group.first <= cell).checked_sub(1);
        let origin = group.map_or(Point::ZERO, |group| self.extras[group].origin());
        Rect::from_origin_size(origin + Vec2::new((column - 1) as f64, (row - 1) as f64) * CELL, (CELL, CELL))
    }

    fn is_extra(&self, cell: Cell) -> bool {
        self.grid.group_of(cell).is_some()
    }

    /// An edge from end to end, on both sides if it wraps.
    pub fn along(&self, edge: Cell) -> Path {
        let half =
            if self.grid.halves(edge).0 % 2 == 0 { Vec2::new(0.0, CELL / 2.0) } else { Vec2::new(CELL / 2.0, 0.0) };
        self.between(&[edge]).into_iter().map(|at| Path::through(&[at - half, at + half])).collect()
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.square(cell).center()
    }

    /// The grid cells that a rectangle reaches into.
    pub fn cells_under(&self, rect: Rect) -> impl Iterator<Item = Cell> + use<> {
        let Rect { x0, y0, x1, y1 } = overlap(rect, self.area()).unwrap_or_default();
        let span = |from: f64, to: f64| (from / CELL).floor() as u32..(to / CELL).ceil() as u32;
        let width = self.grid.width;
        span(y0, y1).flat_map(move |row| span(x0, x1).map(move |column| Cell(row * width + column)))
    }

    /// From the centre of one cell to that of another, across a wrapping edge if that is shorter.
    pub fn way(&self, from: Cell, to: Cell) -> Vec2 {
        let (direct, whole) = (self.centre(to) - self.centre(from), self.area().size());
        let shorter = |length: f64, whole: f64, wraps: bool| {
            let goes_round = wraps && !self.is_extra(from) && !self.is_extra(to) && length.abs() > whole / 2.0;
            if goes_round { length - whole.copysign(length) } else { length }
        };
        Vec2::new(
            shorter(direct.x, whole.width, self.grid.wraps_horizontally),
            shorter(direct.y, whole.height, self.grid.wraps_vertically),
        )
    }

    /// The point between some cells. One on a wrapping edge is there on both sides.
    pub fn between(&self, cells: &[Cell]) -> Vec<Point> {
        let total: Vec2 = cells.iter().map(|&cell| self.way(cells[0], cell)).sum();
        let (point, whole) = (self.centre(cells[0]) + total * (1.0 / cells.len() as f64), self.area().size());
        let copies = |at: f64, whole: f64, wraps: bool| match at.rem_euclid(whole) {
            _ if !wraps || cells.iter().any(|&cell| self.is_extra(cell)) => vec![at],
            within if within.min(whole - within) < 0.5 => vec![0.0, whole],
            within => vec![within],
        };
        let columns = copies(point.x, whole.width, self.grid.wraps_horizontally);
        let rows = copies(point.y, whole.height, self.grid.wraps_vertically);
        rows.iter().flat_map(|&y| columns.iter().map(move |&x| Point { x, y })).collect()
    }

    /// A line through the centres of these cells.
    pub fn line_through(&self, cells: &[Cell]) -> Path {
        self.strands(&Vec::from_iter(cells.iter().map(|&cell| (cell, self.centre(cell)))))
    }

    /// A line through points that stand for these cells, broken just beyond each wrapping edge.
    pub fn strands(&self, stops: &[(Cell, Point)]) -> Path {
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
        strands.iter().chain([&open]).map(|points| Path::through(points)).collect()
    }

    fn exit(&self, inside: Point, outside: Point) -> Point {
        let (Rect { x0, y0, x1, y1 }, way) = (grown(self.area(), OVERHANG), outside - inside);
        let share = |at: f64, way: f64, low: f64, high: f64| {
            if way.abs() < 1e-9 { 1.0 } else { ((at + way).clamp(low, high) - at) / way }
        };
        inside + way * share(inside.x, way.x, x0, x1).min(share(inside.y, way.y, y0, y1))
    }
}

/// One step that way, where a cell's side is 1.
pub fn step(direction: Option<Direction>) -> Vec2 {
    direction.map_or(Vec2::ZERO, |direction| Vec2::new(direction.right.into(), direction.down.into()))
}
