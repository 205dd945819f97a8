//! The plane: kurbo's types, with x to the right and y down, and what layout needs beside their methods.

pub use kurbo::{Line, PathEl, Point, Rect, Size, Vec2};

/// Turned clockwise.
pub fn turned(offset: impl Into<Vec2>, degrees: f64) -> Vec2 {
    offset.into().rotate_scale(Vec2::from_angle(degrees.to_radians()))
}

/// The same direction at length 1. Zero stays zero.
pub(crate) fn unit(offset: Vec2) -> Vec2 {
    offset * (1.0 / offset.length().max(1e-9))
}

/// The same for points that only rounding tells apart.
pub(crate) fn key(point: Point) -> (i64, i64) {
    ((point.x * 10.0).round() as i64, (point.y * 10.0).round() as i64)
}

/// To two decimals, and never minus zero.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// The part that lies in both, if it has any area.
pub(crate) fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    Some(a.intersect(b)).filter(|common| !common.is_zero_area())
}

pub(crate) fn meets(a: Rect, b: Rect) -> bool {
    overlap(a, b).is_some()
}

pub(crate) fn grown(rect: Rect, margin: f64) -> Rect {
    rect.inflate(margin, margin)
}

pub(crate) fn union(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    rects.into_iter().reduce(|all, rect| all.union(rect))
}

/// Clockwise from the top left.
pub(crate) fn corners(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)
}
