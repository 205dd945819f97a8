//! A picture after layout: plain shapes and texts, which every output and the studio paint alike.
//!
//! Lengths are in hundredths of a cell. The origin is the grid's top left corner, with x to the right and y down.

pub use crate::colour::Colour;
use crate::font;
use crate::geometry::{Point, Rect, corners, grown, turned, union};
use crate::path::Path;
use serde::Serialize;
use std::collections::BTreeMap;

/// All that a picture shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// Left, top, width and height of the area that holds the grid and all its clues.
    pub bounds: [f64; 4],
    /// In the order of painting, so by ascending depth.
    pub items: Vec<Item>,
    /// The top left corner of every cell, extra ones included, by name. A hole is no cell.
    pub cells: BTreeMap<String, [f64; 2]>,
}

/// One thing to paint.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Item {
    /// What it is.
    #[serde(flatten)]
    pub figure: Figure,
    /// Where it lies in the pile.
    pub depth: Depth,
    /// The clue that drew it, as an index into the program's clues.
    pub clue: Option<usize>,
    /// How it makes room for a player's digit, if it is in the way of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub aside: Option<Aside>,
}

/// While `cell` holds a digit, the item is scaled about the origin and then moved by `x` and `y`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the type's text covers its fields")]
pub struct Aside {
    pub cell: String,
    pub scale: f64,
    pub x: f64,
    pub y: f64,
}

/// The sheets of a picture, from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// Backgrounds of cells.
    Tint,
    /// An answer's shading and paths. A player's colours lie here too.
    Shading,
    /// Clues beneath the grid's lines.
    Under,
    /// The lines between cells, and the borders of boxes. Fog does not hide them.
    Grid,
    /// Lines between cells, an answer's regions, and a player's paths.
    Route,
    /// Clues that cover the grid's lines.
    Over,
    /// Given digits, and an answer's.
    Digit,
}

/// A shape or a text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Figure {
    /// SVG path data with round caps and joins. `dash` is empty for a solid stroke, and `width` is the stroke's.
    Path { data: String, fill: Option<Colour>, stroke: Option<Colour>, width: f64, dash: Vec<f64> },
    /// One line of text, whose middle is at height `y`, turned clockwise by `angle` degrees. A halo is a rim that keeps
    /// it legible on whatever lies beneath.
    Text { text: String, x: f64, y: f64, size: f64, anchor: Anchor, angle: f64, fill: Colour, halo: Option<Colour> },
}

/// Which part of a text is at its `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "named as in SVG")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// The width of a halo's stroke, as a share of its text's size.
pub const HALO: f64 = 0.2;

/// One coat of paint. Every figure is one or two of them, so an output needs to know nothing of text.
pub(crate) struct Coat {
    pub path: Path,
    pub fill: Option<Colour>,
    pub stroke: Option<Colour>,
    pub width: f64,
    pub dash: Vec<f64>,
}

impl Coat {
    /// The area that it covers, unless it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        Some(grown(self.path.bounds()?, self.stroke.map_or(0.0, |_| self.width / 2.0)))
    }
}

impl Figure {
    /// How to paint it, from the bottom.
    pub(crate) fn coats(&self) -> Vec<Coat> {
        match *self {
            Self::Path { ref data, fill, stroke, width, ref dash } => Path::parse(data)
                .into_iter()
                .map(|path| Coat { path, fill, stroke, width, dash: dash.clone() })
                .collect(),
            Self::Text { ref text, x, y, size, anchor, angle, fill, halo } => {
                let start = anchor.offset(font::width(text, size));
                let path =
                    font::outline(text, size).map(|point| Point { x, y } + turned((point.x + start, point.y), angle));
                let coat =
                    |fill, stroke| Coat { path: path.clone(), fill, stroke, width: size * HALO, dash: Vec::new() };
                halo.map(|halo| coat(None, Some(halo))).into_iter().chain([coat(Some(fill), None)]).collect()
            }
        }
    }

    /// The area that it covers, unless it is empty.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        match *self {
            Self::Path { .. } => self.coats().first()?.bounds(),
            Self::Text { ref text, x, y, size, anchor, angle, .. } => {
                let width = font::width(text, size);
                let level = Rect::from_center_size((anchor.offset(width) + width / 2.0, 0.0), (width, size));
                let corners = corners(level).map(|corner| Point { x, y } + turned(corner.to_vec2(), angle));
                union(corners.map(|corner| Rect::from_points(corner, corner)))
            }
        }
    }
}

impl Anchor {
    /// As SVG and the language call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Middle => "middle",
            Self::End => "end",
        }
    }

    /// Where a text of this width starts, from its `x`.
    pub(crate) fn offset(self, width: f64) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => -width / 2.0,
            Self::End => -width,
        }
    }
}
