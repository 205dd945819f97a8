//! The outlines of figures.

use crate::text::joined;
use ninefold_render::geometry::{Point, turned};
use svgtypes::{PathParser, PathSegment};

/// SVG path data in hundredths of a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline(String);

impl Outline {
    /// Adds a command with its numbers, which are in hundredths already.
    fn command(mut self, letter: char, numbers: &[f64]) -> Outline {
        self.0.push(letter);
        self.0 += &joined(numbers.iter().map(|number| (bounded(*number) * 10.0).round() / 10.0 + 0.0), " ");
        self
    }

    fn to(self, letter: char, point: Point) -> Outline {
        self.command(letter, &[point.x * 100.0, point.y * 100.0])
    }

    fn arc_to(self, end: Point, (x, y): (f64, f64), angle: f64) -> Outline {
        self.command('A', &[x * 100.0, y * 100.0, angle, 0.0, 1.0, end.x * 100.0, end.y * 100.0])
    }

    /// Adds a stroke through these points.
    pub fn through(self, points: &[Point]) -> Outline {
        let letters = std::iter::once('M').chain(std::iter::repeat('L'));
        points.iter().zip(letters).fold(self, |outline, (point, letter)| outline.to(letter, *point))
    }

    pub fn closed(self) -> Outline {
        self.command('Z', &[])
    }

    /// A rectangle turned by `angle` degrees. With the largest radius that fits it is a circle or a pill.
    pub fn rectangle(centre: Point, (width, height): (f64, f64), radius: f64, angle: f64) -> Outline {
        let (x, y) = (width.max(0.0) / 2.0, height.max(0.0) / 2.0);
        let radius = radius.min(x).min(y).max(0.0);
        let at = |x, y| centre + turned((x, y), angle);
        if radius == 0.0 {
            return Outline::default().through(&[at(-x, -y), at(x, -y), at(x, y), at(-x, y)]).closed();
        }
        if x == radius && y == radius {
            return Outline::ellipse(centre, (x, y), 0.0);
        }
        let (near_x, near_y) = (x - radius, y - radius);
        let corners = [
            ('M', at(near_x, -y), at(x, -near_y)),
            ('L', at(x, near_y), at(near_x, y)),
            ('L', at(-near_x, y), at(-x, near_y)),
            ('L', at(-x, -near_y), at(-near_x, -y)),
        ];
        let side =
            |outline: Outline, (letter, start, end)| outline.to(letter, start).arc_to(end, (radius, radius), 0.0);
        corners.into_iter().fold(Outline::default(), side).closed()
    }

    pub fn ellipse(centre: Point, radii: (f64, f64), angle: f64) -> Outline {
        let [left, right] = [-radii.0, radii.0].map(|x| centre + turned((x, 0.0), angle));
        Outline::default().to('M', left).arc_to(right, radii, angle).arc_to(left, radii, angle).closed()
    }

    /// Another tool's path, with each unit `unit` cells long, as seen from `origin`. Like a browser, it stops at the
    /// first fault. If it is one stroke of lines and curves, its ends and control points come too, not moved.
    pub fn parse(data: &str, unit: f64, origin: Point) -> (Outline, Vec<Point>) {
        use PathSegment::*;
        let (mut outline, mut points) = (Outline::default(), Vec::new());
        for segment in PathParser::from(data).map_while(Result::ok) {
            // The first move starts from the page's corner, even if it is written as relative.
            let is_first = outline.is_empty();
            let at = |abs: bool, x: f64, y: f64| {
                let from = if abs || is_first { origin } else { Point::ZERO };
                vec![(x * unit - from.x) * 100.0, (y * unit - from.y) * 100.0]
            };
            let (letter, is_absolute, numbers) = match segment {
                MoveTo { abs, x, y } => ('m', abs || is_first, at(abs, x, y)),
                LineTo { abs, x, y } => ('l', abs, at(abs, x, y)),
                HorizontalLineTo { abs, x } => ('h', abs, vec![at(abs, x, 0.0)[0]]),
                VerticalLineTo { abs, y } => ('v', abs, vec![at(abs, 0.0, y)[1]]),
                CurveTo { abs, x1, y1, x2, y2, x, y } => {
                    ('c', abs, [at(abs, x1, y1), at(abs, x2, y2), at(abs, x, y)].concat())
                }
                SmoothCurveTo { abs, x2, y2, x, y } => ('s', abs, [at(abs, x2, y2), at(abs, x, y)].concat()),
                Quadratic { abs, x1, y1, x, y } => ('q', abs, [at(abs, x1, y1), at(abs, x, y)].concat()),
                SmoothQuadratic { abs, x, y } => ('t', abs, at(abs, x, y)),
                EllipticalArc { abs, rx, ry, x_axis_rotation, large_arc, sweep, x, y } => {
                    let shape = [rx * unit * 100.0, ry * unit * 100.0, x_axis_rotation, large_arc.into(), sweep.into()];
                    ('a', abs, [&shape[..], &at(abs, x, y)].concat())
                }
                ClosePath { abs } => ('z', abs, Vec::new()),
            };
            points.extend(numbers.chunks_exact(2).map(|pair| origin + (pair[0] / 100.0, pair[1] / 100.0)));
            outline = outline.command(if is_absolute { letter.to_ascii_uppercase() } else { letter }, &numbers);
        }
        points.extend(points.first().copied().filter(|_| data.contains('Z')));
        let is_plain =
            data.matches('M').count() == 1 && !data.contains(|c: char| c.is_alphabetic() && !"MLQCZ".contains(c));
        (outline, if is_plain { points } else { Vec::new() })
    }

    pub fn data(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A length that a page can hold, whatever the input said.
pub fn bounded(hundredths: f64) -> f64 {
    if hundredths.is_nan() { 0.0 } else { hundredths.clamp(-10_000.0, 10_000.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_absolute_commands_move_with_the_origin() {
        let parsed = |data| Outline::parse(data, 0.01, Point::new(1.0, 2.0)).0.0;
        assert_eq!(parsed("m110 220 5.5.5h-2V200a1 2 30 013 4z"), "M10 20l5.5 0.5h-2V0a1 2 30 0 1 3 4z");
        assert_eq!(parsed("M100 200L110 210L5"), "M0 0L10 10");
        assert_eq!(parsed("L110 210"), "");
    }
}
