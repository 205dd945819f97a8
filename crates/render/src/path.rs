//! Points, rectangles and outlines.

use std::fmt;
use std::ops::{Add, Mul, Sub};
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

/// No number in path data is larger. The work of turning an arc into curves grows with its radius.
const LARGEST: f64 = 1e6;

/// Right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Point {
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1. Zero stays zero.
    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// A quarter turn clockwise.
    pub(crate) fn across(self) -> Self {
        Self(-self.1, self.0)
    }

    /// Turned clockwise about the origin.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        self * cosine + self.across() * sine
    }

    /// The same for points that only rounding tells apart.
    pub(crate) fn key(self) -> (i64, i64) {
        ((self.0 * 10.0).round() as i64, (self.1 * 10.0).round() as i64)
    }
}

/// An upright rectangle, by its top left and bottom right corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect(pub Point, pub Point);

impl Rect {
    pub(crate) fn around(centre: Point, width: f64, height: f64) -> Self {
        let half = Point(width, height) * 0.5;
        Self(centre - half, centre + half)
    }

    pub(crate) fn holding(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self(point, point)).reduce(Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(
            Point(self.0.0.min(other.0.0), self.0.1.min(other.0.1)),
            Point(self.1.0.max(other.1.0), self.1.1.max(other.1.1)),
        )
    }

    /// The part that lies in both, if it has any area.
    pub(crate) fn common(self, other: Self) -> Option<Self> {
        let from = Point(self.0.0.max(other.0.0), self.0.1.max(other.0.1));
        let to = Point(self.1.0.min(other.1.0), self.1.1.min(other.1.1));
        (from.0 < to.0 && from.1 < to.1).then_some(Self(from, to))
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.common(other).is_some()
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self(self.0 - Point(margin, margin), self.1 + Point(margin, margin))
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        Self(self.0 + by, self.1 + by)
    }

    pub(crate) fn centre(self) -> Point {
        (self.0 + self.1) * 0.5
    }

    pub(crate) fn size(self) -> Point {
        self.1 - self.0
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [Point; 4] {
        [self.0, Point(self.1.0, self.0.1), self.1, Point(self.0.0, self.1.1)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Move(Point),
    Line(Point),
    Curve(Point, Point, Point),
    Close,
}

/// Straight lines and cubic curves. It displays as SVG path data of absolute M, L, C and Z, to two decimals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub(crate) Vec<Step>);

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
        let point = |x, y| if is_tame(x) && is_tame(y) { Ok(Point(x, y)) } else { Err(too_large()) };
        let mut path = Self::default();
        for segment in SimplifyingPathParser::from(data) {
            match segment.map_err(|error| error.to_string())? {
                SimplePathSegment::MoveTo { x, y } => path.0.push(Step::Move(point(x, y)?)),
                SimplePathSegment::LineTo { x, y } => path.0.push(Step::Line(point(x, y)?)),
                SimplePathSegment::Quadratic { x1, y1, x, y } => path.quadratic(point(x1, y1)?, point(x, y)?),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.0.push(Step::Curve(point(x1, y1)?, point(x2, y2)?, point(x, y)?));
                }
                SimplePathSegment::ClosePath => path.0.push(Step::Close),
            }
        }
        Ok(path)
    }

    /// Straight lines through the points. One point makes a dot.
    pub(crate) fn through(points: &[Point]) -> Self {
        let mut steps = Vec::from_iter(points.first().map(|&first| Step::Move(first)));
        for (i, &point) in points.iter().enumerate().skip(usize::from(points.len() > 1)) {
            let goes_straight_on =
                |&next: &Point| (next - point).unit().dot((point - points[i - 1]).unit()) > 1.0 - 1e-9;
            if !points.get(i + 1).is_some_and(goes_straight_on) {
                steps.push(Step::Line(point));
            }
        }
        Self(steps)
    }

    pub(crate) fn polygon(points: &[Point]) -> Self {
        let mut path = Self::through(points);
        path.0.push(Step::Close);
        path
    }

    pub(crate) fn circle(centre: Point, radius: f64) -> Self {
        /// How far along its tangent a quarter circle's control point lies.
        const BULGE: f64 = 0.552_285;
        let mut spoke = Point(radius, 0.0);
        let mut steps = vec![Step::Move(centre + spoke)];
        for _ in 0..4 {
            let next = spoke.across();
            steps.push(Step::Curve(centre + spoke + next * BULGE, centre + next + spoke * BULGE, centre + next));
            spoke = next;
        }
        steps.push(Step::Close);
        Self(steps)
    }

    pub(crate) fn quadratic(&mut self, control: Point, to: Point) {
        let from = match self.0.last() {
            Some(&(Step::Move(point) | Step::Line(point) | Step::Curve(_, _, point))) => point,
            _ => control,
        };
        let toward = |end: Point| end + (control - end) * (2.0 / 3.0);
        self.0.push(Step::Curve(toward(from), toward(to), to));
    }

    pub(crate) fn map(&self, change: impl Fn(Point) -> Point) -> Self {
        let changed = |step: &Step| match *step {
            Step::Move(point) => Step::Move(change(point)),
            Step::Line(point) => Step::Line(change(point)),
            Step::Curve(a, b, point) => Step::Curve(change(a), change(b), change(point)),
            Step::Close => Step::Close,
        };
        Self(self.0.iter().map(changed).collect())
    }

    /// A rectangle that holds it, unless it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        let points = |step: &Step| match *step {
            Step::Move(point) | Step::Line(point) => Some([point; 3]),
            Step::Curve(a, b, point) => Some([a, b, point]),
            Step::Close => None,
        };
        Rect::holding(self.0.iter().filter_map(points).flatten())
    }
}

impl FromIterator<Path> for Path {
    fn from_iter<I: IntoIterator<Item = Path>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rounded(self.0), rounded(self.1))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| match step {
            Step::Move(point) => write!(f, "M{point}"),
            Step::Line(point) => write!(f, "L{point}"),
            Step::Curve(a, b, point) => write!(f, "C{a} {b} {point}"),
            Step::Close => f.write_str("Z"),
        })
    }
}

/// To two decimals, and never minus zero.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
