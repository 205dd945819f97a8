//! How a mark is painted, and where in the pile.

use crate::geometry::rounded;
use crate::path::Path;
use crate::scene::{Anchor, Colour, Depth, Figure};
use ninefold_syntax::program::Mark;

/// The order of painting within one depth, so that no fill hides a line and no line hides a rim.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Fill,
    Line,
    Rim,
    Art,
}

/// Where in the pile something goes, and whose it is.
#[derive(Clone, Copy)]
pub struct Stacking {
    pub depth: Depth,
    pub tier: Tier,
    pub clue: Option<usize>,
}

impl Stacking {
    /// At the mark's own depth if it names one.
    pub fn of(mark: &Mark, usual: Depth, tier: Tier) -> Self {
        let depth = match mark.style.depth.as_deref() {
            Some("tint") => Depth::Tint,
            Some("under") => Depth::Under,
            Some("over") => Depth::Over,
            _ => usual,
        };
        Self { depth, tier, clue: Some(mark.clue) }
    }

    pub fn plain(depth: Depth) -> Self {
        Self { depth, tier: Tier::Fill, clue: None }
    }
}

/// How a path is painted.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Brush {
    pub fill: Option<Colour>,
    pub stroke: Option<Colour>,
    pub width: f64,
    /// The lengths of a dash and a gap, without the dash's round ends.
    pub dash: Option<[f64; 2]>,
}

impl Brush {
    pub fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), ..Self::default() }
    }

    pub fn stroke(colour: Colour, width: f64) -> Self {
        Self { stroke: Some(colour), width, ..Self::default() }
    }

    /// The mark's own stroke, dashes and fill. With no `colour` the stroke is black.
    pub fn of(mark: &Mark, width: f64) -> Self {
        Self { fill: mark.fill(), ..Self::stroke(mark.colour().unwrap_or(Colour::BLACK), width) }.dashed_as(mark)
    }

    /// With the mark's `dash`, if it has one. A dash of 0 is a solid line.
    pub fn dashed_as(self, mark: &Mark) -> Self {
        let pattern = |length: f64| [(length - self.width).max(0.1), length.max(2.0) + self.width];
        Self { dash: mark.style.dash.map_or(self.dash, |length| (length > 0).then(|| pattern(length as f64))), ..self }
    }

    /// Nothing, if it would paint nothing.
    pub fn figure(self, path: &Path) -> Option<Figure> {
        let fill = self.fill.and_then(Colour::visible);
        let stroke = self.stroke.and_then(Colour::visible).filter(|_| self.width > 0.0);
        let dash = self.dash.into_iter().flatten().map(rounded).collect();
        let is_seen = fill.or(stroke).is_some() && !path.elements().is_empty();
        is_seen.then(|| Figure::Path { data: path.to_string(), fill, stroke, width: rounded(self.width), dash })
    }
}

/// How a text is painted.
#[derive(Clone, Copy)]
pub struct Ink {
    pub fill: Colour,
    pub halo: Option<Colour>,
    pub anchor: Anchor,
    pub angle: f64,
}

impl Ink {
    pub const fn new(fill: Colour) -> Self {
        Self { fill, halo: None, anchor: Anchor::Middle, angle: 0.0 }
    }

    /// What the mark asks for. `halo` says what its colour needs if the mark names none.
    pub fn of(mark: &Mark, usual: Colour, halo: impl FnOnce(Colour) -> Option<Colour>) -> Self {
        let fill = mark.colour().unwrap_or(usual);
        let halo = paint(&mark.style.halo).map_or_else(|| halo(fill), Colour::visible);
        Self { halo, angle: mark.angle(), ..Self::new(fill) }
    }
}

/// A mark's options, as layout uses them.
pub trait Styled {
    fn size_or(&self, usual: f64) -> f64;
    fn colour(&self) -> Option<Colour>;
    fn fill(&self) -> Option<Colour>;
    fn angle(&self) -> f64;
}

impl Styled for Mark {
    fn size_or(&self, usual: f64) -> f64 {
        self.style.size.map_or(usual, |size| size as f64)
    }

    fn colour(&self) -> Option<Colour> {
        paint(&self.style.colour)
    }

    fn fill(&self) -> Option<Colour> {
        paint(&self.style.fill)
    }

    fn angle(&self) -> f64 {
        self.style.angle.unwrap_or(0) as f64
    }
}

/// The language has checked that the option is a colour, or else "none".
fn paint(option: &Option<String>) -> Option<Colour> {
    option.as_ref().map(|text| Colour::parse(text).unwrap_or(Colour::NONE))
}
