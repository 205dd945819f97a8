//! Free shapes: what an import draws that no rule of the library does. Lengths are in cells.

use crate::puzzle::{Clue, Value};

/// A place on the page, from the grid's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn plus(self, x: f64, y: f64) -> Point {
        Point { x: self.x + x, y: self.y + y }
    }

    pub fn distance(self, other: Point) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// Where an offset from here ends, once it is turned clockwise by so many degrees.
    pub fn turned(self, x: f64, y: f64, angle: f64) -> Point {
        let (sin, cos) = angle.to_radians().sin_cos();
        self.plus(x * cos - y * sin, x * sin + y * cos)
    }
}

/// Where a shape lies: behind everything, under the grid's lines, or over them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Tint,
    #[default]
    Under,
    Over,
}

/// SVG path data in hundredths of a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline(String);

impl Outline {
    /// Adds a command with its numbers, which are in hundredths already.
    pub fn command(mut self, letter: char, numbers: &[f64]) -> Outline {
        self.0.push(letter);
        let numbers = numbers.iter().map(|number| ((bounded(*number) * 10.0).round() / 10.0 + 0.0).to_string());
        self.0 += &numbers.collect::<Vec<_>>().join(" ");
        self
    }

    fn to(self, letter: char, point: Point) -> Outline {
        self.command(letter, &[point.x * 100.0, point.y * 100.0])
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
        let at = |x, y| centre.turned(x, y, angle);
        if radius == 0.0 {
            return Outline::default().through(&[at(-x, -y), at(x, -y), at(x, y), at(-x, y)]).closed();
        }
        let arc = |outline: Outline, end: Point| {
            outline.command('A', &[radius * 100.0, radius * 100.0, 0.0, 0.0, 1.0, end.x * 100.0, end.y * 100.0])
        };
        if x == radius && y == radius {
            let (left, right) = (centre.plus(-x, 0.0), centre.plus(x, 0.0));
            return arc(arc(Outline::default().to('M', left), right), left).closed();
        }
        let (near_x, near_y) = (x - radius, y - radius);
        let corners = [
            ('M', at(near_x, -y), at(x, -near_y)),
            ('L', at(x, near_y), at(near_x, y)),
            ('L', at(-near_x, y), at(-x, near_y)),
            ('L', at(-x, -near_y), at(-near_x, -y)),
        ];
        let side = |outline: Outline, (letter, start, end)| arc(outline.to(letter, start), end);
        corners.into_iter().fold(Outline::default(), side).closed()
    }

    pub fn ellipse(centre: Point, (x, y): (f64, f64), angle: f64) -> Outline {
        let ends = [-x, x].map(|x| centre.turned(x, 0.0, angle));
        let arc = |outline: Outline, end: Point| {
            outline.command('A', &[x * 100.0, y * 100.0, angle, 0.0, 1.0, end.x * 100.0, end.y * 100.0])
        };
        arc(arc(Outline::default().to('M', ends[0]), ends[1]), ends[0]).closed()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A stroked or filled outline. Colours are CSS colours, and `None` paints nothing.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub outline: Outline,
    pub thickness: f64,
    pub colour: Option<String>,
    pub fill: Option<String>,
    /// The length of its dashes, or 0 for a solid stroke.
    pub dash: f64,
    pub depth: Depth,
}

impl From<Figure> for Clue {
    fn from(figure: Figure) -> Clue {
        let colour = figure.colour.filter(|_| figure.thickness > 0.0);
        let mut arguments = vec![Value::Text(figure.outline.0)];
        arguments.extend(colour.is_some().then(|| Value::named("size", hundredths(figure.thickness).max(1))));
        arguments.extend([paint("colour", colour), paint("fill", figure.fill)]);
        arguments.extend((hundredths(figure.dash) > 0).then(|| Value::named("dash", hundredths(figure.dash))));
        arguments.push(depth(figure.depth));
        Clue::Draw("figure", arguments)
    }
}

/// One line of text.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub at: Point,
    pub text: String,
    /// The font's size.
    pub size: f64,
    /// Black if there is none.
    pub colour: Option<String>,
    /// The colour of a rim around the letters.
    pub halo: Option<String>,
    pub angle: f64,
    /// `start` or `end`, if it is not centred.
    pub anchor: Option<&'static str>,
    pub depth: Depth,
}

impl From<Caption> for Clue {
    fn from(caption: Caption) -> Clue {
        let (x, y, angle) =
            (hundredths(caption.at.x), hundredths(caption.at.y), (caption.angle % 360.0).round() as i64);
        let mut arguments = vec![x.into(), y.into(), Value::Text(caption.text)];
        arguments.push(Value::named("size", hundredths(caption.size).max(1)));
        arguments.extend(caption.colour.map(|colour| paint("colour", Some(colour))));
        arguments.extend(caption.halo.map(|colour| paint("halo", Some(colour))));
        arguments.extend((angle != 0).then(|| Value::named("angle", angle)));
        arguments.extend(caption.anchor.map(|anchor| Value::named("anchor", Value::Text(anchor.to_owned()))));
        arguments.push(depth(caption.depth));
        Clue::Draw("caption", arguments)
    }
}

/// A length that a page can hold, whatever the input said.
fn bounded(hundredths: f64) -> f64 {
    if hundredths.is_nan() { 0.0 } else { hundredths.clamp(-10_000.0, 10_000.0) }
}

fn hundredths(cells: f64) -> i64 {
    bounded(cells * 100.0).round() as i64
}

fn paint(name: &'static str, colour: Option<String>) -> Value {
    Value::named(name, Value::Text(colour.unwrap_or_else(|| "none".to_owned())))
}

fn depth(depth: Depth) -> Value {
    let name = match depth {
        Depth::Tint => "tint",
        Depth::Under => "under",
        Depth::Over => "over",
    };
    Value::named("depth", Value::Text(name.to_owned()))
}
