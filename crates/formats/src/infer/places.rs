//! Where marks lie: from points of the drawing to cells, edges and routes. Lengths are in cell widths.

use super::routes::Route;
use crate::drawing::{Point, Shape, Stroke, Vec2, turned};
use crate::grid::{Frame, Square, centre, square_at, step, walk};

/// How far a mark may be nudged from the middle of its cell.
const OFF_CENTRE: f64 = 0.13;
/// How far from the middle of an edge. It is more, since a letter there is often shifted to look centred.
const OFF_EDGE: f64 = 0.17;
/// A point further than this from its cell's middle, across or down, is on the border.
const INSIDE: f64 = 0.48;
/// A patch of colour may be inset from its cells, or overlap them, by this much in all.
const COLOUR_MARGIN: f64 = 0.21;
/// A narrower round shape is a dot.
const NARROWEST_PILL: f64 = 0.55;
/// A pill may fill its cells, but not reach into others.
const WIDEST_PILL: f64 = 1.05;
/// From base to tip. A flatter one is a straight line.
const SHORTEST_CHEVRON: f64 = 0.01;
/// A longer one is a bend in a line.
const LONGEST_CHEVRON: f64 = 0.5;
/// Between its two ends.
const WIDEST_CHEVRON: f64 = 0.6;
/// Nearly half way to the next diagonal, since clues outside are placed freely.
const OFF_DIAGONAL: f64 = 0.45;

/// The cell in whose middle a point lies.
pub fn cell_under(grid: Frame, point: Point) -> Option<Square> {
    grid.inner(square_at(point)).filter(|square| centre(*square).distance(point) < OFF_CENTRE)
}

/// The two cells whose common edge has its middle here, in reading order.
pub fn edge_at(grid: Frame, point: Point) -> Option<[Square; 2]> {
    [(0.5, 0.0), (0.0, 0.5)].into_iter().find_map(|half| {
        let cells = [square_at(point - half), square_at(point + half)];
        ((centre(cells[0]) + half).distance(point) < OFF_EDGE && grid.holds(&cells)).then_some(cells)
    })
}

/// The cells under a stroke that runs through the grid's cells, rather than along their edges.
pub fn route(grid: Frame, stroke: &Stroke) -> Option<Route> {
    let is_inside = |point: &Point| {
        let Vec2 { x, y } = *point - centre(square_at(*point));
        x.abs().max(y.abs()) < INSIDE
    };
    let ends = [stroke.points.first()?, stroke.points.last()?];
    let stops: Vec<_> = stroke.points.iter().copied().filter(is_inside).map(square_at).collect();
    walk(&stops).filter(|route| ends.into_iter().all(is_inside) && stroke.fill.is_none() && grid.holds(route))
}

/// The whole cells that a shape colours.
pub fn covered(grid: Frame, shape: &Shape) -> Vec<Square> {
    let (rows, columns) = (shape.height.round().min(25.0), shape.width.round().min(25.0));
    let is_whole = (shape.height - rows).abs() < COLOUR_MARGIN && (shape.width - columns).abs() < COLOUR_MARGIN;
    let first = cell_under(grid, shape.centre + (0.5 - columns / 2.0, 0.5 - rows / 2.0));
    let first = first.filter(|_| is_whole && !shape.is_round() && !shape.is_hollow() && rows.min(columns) > 0.0);
    let all = first.into_iter().flat_map(|first| Frame::new(first, (rows as i32, columns as i32)).squares());
    all.filter(|&square| grid.contains(square)).collect()
}

/// The cells that a circle or a straight pill holds, in reading order.
pub fn pill(grid: Frame, shape: &Shape) -> Option<Vec<Square>> {
    let (long, short) = (shape.width.max(shape.height), shape.width.min(shape.height));
    let angle = shape.angle + if shape.height > shape.width { 90.0 } else { 0.0 };
    let step = if (angle / 45.0).round() % 2.0 == 0.0 { 1.0 } else { std::f64::consts::SQRT_2 };
    let count = ((long - short) / step).round().min(9.0) as i32 + 1;
    let place = |index| shape.centre + turned(((f64::from(index) - f64::from(count - 1) / 2.0) * step, 0.0), angle);
    let mut squares: Vec<_> = (0..count).map(|index| cell_under(grid, place(index))).collect::<Option<_>>()?;
    squares.sort_unstable();
    (NARROWEST_PILL..WIDEST_PILL).contains(&short).then_some(squares)
}

/// The middle of a small drawn `>`, and the way in which it points, as a step of length 1.
pub fn chevron(points: &[Point]) -> Option<(Point, Vec2)> {
    let &[a, tip, b] = points else { return None };
    let (base, length) = (a.midpoint(b), a.midpoint(b).distance(tip));
    (length > SHORTEST_CHEVRON && length < LONGEST_CHEVRON && a.distance(b) < WIDEST_CHEVRON)
        .then(|| (base.midpoint(tip), (tip - base) / length))
}

/// The first cell on the diagonal nearest to a point outside the grid.
pub fn first_on_diagonal(grid: Frame, point: Point, toward: Square) -> Option<Square> {
    // Along such a diagonal, x ∓ y is the same for the centres of all cells.
    let across = |point: Point| point.x - f64::from(toward.0 * toward.1) * point.y;
    let (row, column) = square_at(point);
    let near = Frame::new((row - 2, column - 2), (5, 5)).squares();
    let is_first = |&square: &Square| grid.contains(square) && !grid.contains(step(toward, square));
    near.filter(|&square| (across(centre(square)) - across(point)).abs() < OFF_DIAGONAL).find(is_first)
}
