//! Outlines.

use crate::geometry::{PathEl, Point, Rect, Vec2, rounded, unit};
use kurbo::BezPath;
use std::fmt;
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

/// No number in path data is larger. The work of turning an arc into curves grows with its radius.
const LARGEST: f64 = 1e6;

/// Straight lines and cubic curves. It displays as SVG path data of absolute M, L, C and Z, to two decimals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub(crate) BezPath);

impl Path {
    /// Reads SVG path data.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn parse(data: &str) -> Result<Self, String> {
        let too_large = || "a number in it is too large".to_owned();
        let is_tame = |number: f64| number.abs() <= LARGEST;
        let is_wild_arc = |segment| {
            matches!(segment, Ok(PathSegment::EllipticalArc { rx, ry, x_axis_rotation, x, y, .. })
                if ![rx, ry, x_axis_rotation, x, y].into_iter().all(is_tame))
        };
        if data.contains(['a', 'A']) && PathParser::from(data).any(is_wild_arc) {
            return Err(too_large());
        }
        let point = |x, y| if is_tame(x) && is_tame(y) { Ok(Point::new(x, y)) } else { Err(too_large()) };
        let mut path = Self::default();
        for segment in SimplifyingPathParser::from(data) {
            match segment.map_err(|error| error.to_string())? {
                SimplePathSegment::MoveTo { x, y } => path.0.move_to(point(x, y)?),
                SimplePathSegment::LineTo { x, y } => path.0.line_to(point(x, y)?),
                SimplePathSegment::Quadratic { x1, y1, x, y } => path.quadratic(point(x1, y1)?, point(x, y)?),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.0.curve_to(point(x1, y1)?, point(x2, y2)?, point(x, y)?);
                }
                SimplePathSegment::ClosePath => path.0.close_path(),
            }
        }
        Ok(path)
    }

    /// Straight lines through the points. One point makes a dot.
    pub(crate) fn through(points: &[Point]) -> Self {
        let mut path = BezPath::from_iter(points.first().copied().map(PathEl::MoveTo));
        for (i, &point) in points.iter().enumerate().skip(usize::from(points.len() > 1)) {
            let goes_straight_on = |&next: &Point| unit(next - point).dot(unit(point - points[i - 1])) > 1.0 - 1e-9;
            if !points.get(i + 1).is_some_and(goes_straight_on) {
                path.line_to(point);
            }
        }
        Self(path)
    }

    pub(crate) fn polygon(points: &[Point]) -> Self {
        let mut path = Self::through(points);
        path.0.close_path();
        path
    }

    pub(crate) fn circle(centre: Point, radius: f64) -> Self {
        /// How far along its tangent a quarter circle's control point lies.
        const BULGE: f64 = 0.552_285;
        let (mut path, mut spoke) = (BezPath::new(), Vec2::new(radius, 0.0));
        path.move_to(centre + spoke);
        for _ in 0..4 {
            let next = spoke.turn_90();
            path.curve_to(centre + spoke + next * BULGE, centre + next + spoke * BULGE, centre + next);
            spoke = next;
        }
        path.close_path();
        Self(path)
    }

    /// Adds it as a cubic, since PDF has no other curves.
    pub(crate) fn quadratic(&mut self, control: Point, to: Point) {
        let from = self.elements().last().and_then(PathEl::end_point).unwrap_or(control);
        self.0.curve_to(from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to);
    }

    pub(crate) fn map(&self, change: impl Fn(Point) -> Point) -> Self {
        let changed = |element| match element {
            PathEl::MoveTo(to) => PathEl::MoveTo(change(to)),
            PathEl::LineTo(to) => PathEl::LineTo(change(to)),
            PathEl::CurveTo(a, b, to) => PathEl::CurveTo(change(a), change(b), change(to)),
            _ => PathEl::ClosePath,
        };
        Self(self.0.iter().map(changed).collect())
    }

    /// Its moves, lines, cubic curves and closings.
    pub fn elements(&self) -> &[PathEl] {
        self.0.elements()
    }

    /// A rectangle that holds it, unless it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        self.elements().first().map(|_| self.0.control_box())
    }
}

impl FromIterator<Path> for Path {
    fn from_iter<I: IntoIterator<Item = Path>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |point: Point| fmt::from_fn(move |f| write!(f, "{} {}", rounded(point.x), rounded(point.y)));
        self.0.iter().try_for_each(|element| match element {
            PathEl::MoveTo(to) => write!(f, "M{}", at(to)),
            PathEl::LineTo(to) => write!(f, "L{}", at(to)),
            PathEl::CurveTo(a, b, to) => write!(f, "C{} {} {}", at(a), at(b), at(to)),
            _ => f.write_str("Z"),
        })
    }
}
