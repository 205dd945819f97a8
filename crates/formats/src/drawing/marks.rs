//! Lines, shapes, labels and cages, as the original draws them.

use super::hue::Hue;
use super::outline::Outline;
use super::shapes::Caption;
use crate::grid::{Square, centre, square_at, step, walk};
use ninefold_render::geometry::Point;
use ninefold_render::scene::{Colour, Depth};

/// Lengths that differ by less, in cell widths, are meant to be equal: tools round them.
const SLACK: f64 = 0.06;
/// Corners whose radius is this share of the shorter side look like a circle or a pill.
const ROUND: f64 = 0.4;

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

impl Stroke {
    /// The two squares at each cell edge that it runs along, in reading order, if it keeps to the grid's lines.
    pub fn edges(&self) -> Option<Vec<[Square; 2]>> {
        let corner = |point: &Point| {
            let corner = square_at(*point + (0.5, 0.5));
            ((centre(corner) - (0.5, 0.5)).distance(*point) < SLACK).then_some(corner)
        };
        let corners: Vec<Square> = self.points.iter().map(corner).collect::<Option<_>>()?;
        let is_straight = corners.windows(2).all(|pair| pair[0].0 == pair[1].0 || pair[0].1 == pair[1].1);
        let corners = walk(&corners).filter(|_| is_straight && self.head.is_none() && self.fill.is_none())?;
        let sides = |ends: &[Square]| {
            let (row, column) = ends[0].min(ends[1]);
            [if ends[0].0 == ends[1].0 { (row - 1, column) } else { (row, column - 1) }, (row, column)]
        };
        Some(corners.windows(2).map(sides).collect())
    }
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
        self.radius >= ROUND * self.width.min(self.height)
    }

    /// Its size, if it is as wide as it is high.
    pub fn side(&self) -> Option<f64> {
        ((self.width - self.height).abs() < SLACK).then_some(self.width)
    }

    pub fn is_hollow(&self) -> bool {
        self.fill.is_none_or(|fill| fill.is("white"))
    }

    /// Whether it only hides what is behind it, as the backing of a label does.
    pub fn is_blank(&self) -> bool {
        self.is_hollow() && self.border.is_none_or(|border| border.is("white"))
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CageStyle {
    #[default]
    Dashed,
    Heavy,
    Shaded(Colour),
    Hidden,
}

#[derive(Clone, Debug, Default)]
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

#[derive(Clone, Debug)]
pub enum MarkKind {
    Stroke(Stroke),
    Shape(Shape),
    Label(Label),
    Cage(Cage),
}

impl MarkKind {
    /// The border of a region.
    pub fn border(region: &[Square]) -> MarkKind {
        MarkKind::Cage(Cage { squares: region.to_vec(), style: CageStyle::Heavy, ..Cage::default() })
    }
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub form: MarkKind,
    pub depth: Depth,
    /// Of two marks at one depth, the one on the higher layer is painted later.
    pub layer: usize,
}

impl Mark {
    pub fn new(form: MarkKind, depth: Depth) -> Mark {
        Mark { form, depth, layer: 0 }
    }

    pub fn stroke(&self) -> Option<&Stroke> {
        if let MarkKind::Stroke(stroke) = &self.form { Some(stroke) } else { None }
    }

    /// A shape that shows.
    pub fn shape(&self) -> Option<&Shape> {
        if let MarkKind::Shape(shape) = &self.form { Some(shape).filter(|shape| !shape.is_blank()) } else { None }
    }

    pub fn label(&self) -> Option<&Label> {
        if let MarkKind::Label(label) = &self.form { Some(label) } else { None }
    }

    pub fn cage(&self) -> Option<&Cage> {
        if let MarkKind::Cage(cage) = &self.form { Some(cage) } else { None }
    }

    /// The same mark on a grid that starts at this square.
    pub fn seen_from(mut self, (top, left): Square) -> Mark {
        let shift = |point: &mut Point| *point -= (f64::from(left), f64::from(top));
        match &mut self.form {
            MarkKind::Stroke(stroke) => stroke.points.iter_mut().for_each(shift),
            MarkKind::Shape(shape) => shift(&mut shape.centre),
            MarkKind::Label(label) => [&mut label.at, &mut label.caption.at].into_iter().for_each(shift),
            MarkKind::Cage(cage) => cage.squares.iter_mut().for_each(|square| *square = step((top, left), *square)),
        }
        self
    }
}
