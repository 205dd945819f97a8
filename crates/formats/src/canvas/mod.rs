//! Another tool's drawing as lines, shapes, labels and cages. Lengths are in cells.

mod paint;
mod path;

pub use path::outline;

use crate::colour::Colour;
use crate::drawing::{Caption, Depth, Outline, Point};
use crate::puzzle::{Cell, Value};

/// A row and a column from 0, on the grid or around it.
pub type Square = (i32, i32);

/// The cell of a square that lies on the grid.
pub fn cell((row, column): Square) -> Cell {
    Cell::Grid { row: row.unsigned_abs(), column: column.unsigned_abs() }
}

pub fn square(cell: Cell) -> Option<Square> {
    if let Cell::Grid { row, column } = cell { Some((row as i32, column as i32)) } else { None }
}

impl From<Square> for Value {
    fn from(square: Square) -> Value {
        cell(square).into()
    }
}

pub fn centre((row, column): Square) -> Point {
    Point { x: f64::from(column) + 0.5, y: f64::from(row) + 0.5 }
}

pub fn square_at(point: Point) -> Square {
    let index = |position: f64| position.floor().clamp(-1000.0, 1000.0) as i32;
    (index(point.y), index(point.x))
}

pub fn name((row, column): Square) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

#[derive(Clone, Debug, Default)]
pub struct Stroke {
    pub points: Vec<Point>,
    /// What is drawn, if the points only sketch it.
    pub outline: Outline,
    pub thickness: f64,
    pub colour: Option<Colour>,
    pub fill: Option<Colour>,
    pub dash: f64,
    /// At its last point.
    pub head: Option<Head>,
}

#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub length: f64,
    /// Between its barbs, in degrees.
    pub angle: f64,
    pub is_filled: bool,
}

/// A rectangle, a circle or a pill. Its size includes its border.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub centre: Point,
    pub width: f64,
    pub height: f64,
    pub radius: f64,
    pub angle: f64,
    pub fill: Option<Colour>,
    pub border: Option<Colour>,
    pub thickness: f64,
}

impl Shape {
    pub fn is_round(&self) -> bool {
        self.radius >= 0.4 * self.width.min(self.height)
    }

    /// Its size, if it is as wide as it is high.
    pub fn side(&self) -> Option<f64> {
        ((self.width - self.height).abs() < 0.06).then_some(self.width)
    }

    pub fn is_hollow(&self) -> bool {
        self.fill.is_none_or(|fill| fill.name() == "white")
    }

    /// Whether it only hides what is behind it, as the backing of a label does.
    pub fn is_blank(&self) -> bool {
        self.is_hollow() && self.border.is_none_or(|border| border.name() == "white")
    }

    /// The colour by which a text would know it.
    pub fn colour(&self) -> Colour {
        self.fill.unwrap_or(Colour::WHITE)
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    /// The place that it marks.
    pub at: Point,
    /// How it is drawn. The text may have several lines, and the position is that of the first.
    pub caption: Caption,
}

impl Label {
    pub fn plain(at: Point, text: String, size: f64) -> Label {
        Label { at, caption: Caption { at, text, size, ..Caption::default() } }
    }

    pub fn text(&self) -> &str {
        self.caption.text.trim()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CageStyle {
    Dashed,
    Heavy,
    Shaded(Colour),
    Hidden,
}

#[derive(Clone, Debug)]
pub struct Cage {
    /// Sorted, and never empty.
    pub squares: Vec<Square>,
    pub value: String,
    pub style: CageStyle,
    /// Whether the original tool is told that its digits differ.
    pub is_distinct: bool,
    pub colour: Option<Colour>,
    pub text_colour: Option<Colour>,
}

impl Cage {
    /// The border of a region.
    pub fn heavy(squares: Vec<Square>) -> Cage {
        Cage {
            squares,
            value: String::new(),
            style: CageStyle::Heavy,
            is_distinct: false,
            colour: None,
            text_colour: None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Form {
    Stroke(Stroke),
    Shape(Shape),
    Label(Label),
    Cage(Cage),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub form: Form,
    pub depth: Depth,
    /// Of two items at one depth, the one on the higher layer is painted later.
    pub layer: usize,
}

impl Item {
    /// The same item on a grid that starts at this square.
    pub fn seen_from(mut self, (top, left): Square) -> Item {
        let shift = |point: &mut Point| *point = point.plus(-f64::from(left), -f64::from(top));
        match &mut self.form {
            Form::Stroke(stroke) => stroke.points.iter_mut().for_each(shift),
            Form::Shape(shape) => shift(&mut shape.centre),
            Form::Label(label) => [&mut label.at, &mut label.caption.at].into_iter().for_each(shift),
            Form::Cage(cage) => cage.squares.iter_mut().for_each(|square| *square = (square.0 - top, square.1 - left)),
        }
        self
    }
}

impl Stroke {
    /// The cell edges that it runs along, each from corner to corner, if it keeps to the grid's lines.
    pub fn edges(&self) -> Option<Vec<(Square, Square)>> {
        let corner = |point: &Point| {
            let corner = square_at(point.plus(0.5, 0.5));
            (centre(corner).plus(-0.5, -0.5).distance(*point) < 0.06).then_some(corner)
        };
        let corners: Vec<Square> = self.points.iter().map(corner).collect::<Option<_>>()?;
        let is_straight = corners.windows(2).all(|pair| pair[0].0 == pair[1].0 || pair[0].1 == pair[1].1);
        let corners = walk(&corners).filter(|_| is_straight && self.head.is_none() && self.fill.is_none())?;
        Some(corners.windows(2).map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1]))).collect())
    }
}

/// The squares on the way through these, if there are some and not absurdly many. A knight's move is one step.
pub fn walk(stops: &[Square]) -> Option<Vec<Square>> {
    const LONGEST: usize = 2000;
    let mut squares = vec![*stops.first()?];
    for pair in stops.windows(2) {
        let (down, right) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        let steps =
            (1..=down.abs().max(right.abs())).rfind(|steps| down % steps == 0 && right % steps == 0).unwrap_or(0);
        squares.extend((1..=steps).map(|step| (pair[0].0 + down / steps * step, pair[0].1 + right / steps * step)));
        if squares.len() > LONGEST {
            return None;
        }
    }
    Some(squares)
}

/// The groups that the items form, where two belong together if they touch. Order is kept.
pub fn clusters<T>(items: impl IntoIterator<Item = T>, touch: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut left: Vec<T> = items.into_iter().collect();
    let mut clusters = Vec::new();
    while !left.is_empty() {
        let mut cluster = vec![left.remove(0)];
        let mut next = 0;
        while next < cluster.len() {
            let touching: Vec<T> = left.extract_if(.., |other| touch(&cluster[next], other)).collect();
            cluster.extend(touching);
            next += 1;
        }
        clusters.push(cluster);
    }
    clusters
}

pub fn are_neighbours(a: &Square, b: &Square) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}
