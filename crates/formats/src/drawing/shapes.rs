//! The language's free shapes: what an import draws that no rule of the library does.

use super::outline::{Outline, bounded};
use crate::puzzle::{Clue, draw};
use ninefold_render::geometry::Point;
use ninefold_render::scene::{Colour, Depth};

/// A stroked or filled outline. Colours are CSS colours, and `None` paints nothing.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub outline: Outline,
    pub thickness: f64,
    pub colour: Option<String>,
    pub fill: Option<String>,
    /// The length of its dashes, or 0 for a solid stroke.
    pub dash: f64,
}

impl Figure {
    pub fn drawn(&self, depth: Depth) -> Clue {
        let colour = self.colour.as_deref().filter(|_| self.thickness > 0.0);
        let size = colour.map(|_| hundredths(self.thickness).max(1));
        let [colour, fill] = [colour, self.fill.as_deref()].map(|paint| paint.unwrap_or("none"));
        let dash = Some(hundredths(self.dash)).filter(|&dash| dash > 0);
        draw!("figure", self.outline.data(); size: size, colour: colour, fill: fill, dash: dash, depth: name(depth))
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
}

impl Caption {
    pub fn drawn(&self, depth: Depth) -> Clue {
        let (x, y, size) = (hundredths(self.at.x), hundredths(self.at.y), hundredths(self.size).max(1));
        let angle = Some((self.angle % 360.0).round() as i64).filter(|&angle| angle != 0);
        draw!("caption", x, y, &*self.text; size: size, colour: self.colour.as_deref(), halo: self.halo.as_deref(),
            angle: angle, anchor: self.anchor, depth: name(depth))
    }
}

pub fn css(colour: Option<Colour>) -> Option<String> {
    colour.map(|colour| colour.to_string())
}

fn hundredths(cells: f64) -> i64 {
    bounded(cells * 100.0).round() as i64
}

/// Of the three depths that the language has.
fn name(depth: Depth) -> &'static str {
    match depth {
        Depth::Tint => "tint",
        Depth::Under => "under",
        _ => "over",
    }
}
