//! A picture after layout: plain shapes and texts, which every output and the studio paint alike.
//!
//! Lengths are in hundredths of a cell. The origin is the grid's top left corner, with x to the right and y down.

use serde::Serialize;

/// All that a picture shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scene {
    /// Left, top, width and height of the area that holds the grid and all its clues.
    pub bounds: [f64; 4],
    /// In the order of painting, so by ascending depth.
    pub items: Vec<Item>,
}

/// One thing to paint.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Item {
    /// What it is.
    #[serde(flatten)]
    pub figure: Figure,
    /// Where it lies in the pile.
    pub depth: Depth,
    /// The clue that drew it, as an index into the program's clues.
    pub clue: Option<usize>,
}

/// The sheets of a picture, from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// Backgrounds of cells.
    Tint,
    /// An answer's shading. A player's colours lie here too.
    Shading,
    /// Clues beneath the grid's lines.
    Under,
    /// The lines between cells, and the borders of boxes. Fog does not hide the thin ones.
    Grid,
    /// An answer's paths and regions.
    Route,
    /// Clues that cover the grid's lines.
    Over,
    /// Given digits, and an answer's.
    Digit,
}

/// A shape or a text.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "named as in SVG")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Red, green, blue and opacity. Only parsed colours reach an output, so none can carry markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Colour(pub [u8; 4]);
