//! What a `draw` gives when it is run, and a picture is laid out from.

use super::{Cell, Direction, Shape};
use crate::Span;

/// One shape, with its arguments worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// What it is.
    pub shape: Shape,
    /// Its place, its cell or cells, or its `a` and `b`. A shape that would be at no cell is left out, except for fog.
    pub cells: Vec<Cell>,
    /// The second list of `reveal`.
    pub more: Vec<Cell>,
    /// Where it points.
    pub direction: Option<Direction>,
    /// Its content or its outline.
    pub text: String,
    /// The `x` and `y` of a caption, or the column and row of `outside_fog`.
    pub point: (i64, i64),
    /// Its options.
    pub style: Style,
    /// The clue that drew it, as an index into the program's clues.
    pub clue: usize,
    /// Where the shape is written; or its clue, if that is in the library.
    pub span: Span,
}

/// The options that a shape was given. Colours are CSS colours or `none`, and the other texts are among those that
/// the language reference lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the language reference describes each")]
pub struct Style {
    pub size: Option<i64>,
    pub dash: Option<i64>,
    pub angle: Option<i64>,
    pub fill: Option<String>,
    pub colour: Option<String>,
    pub halo: Option<String>,
    pub depth: Option<String>,
    pub anchor: Option<String>,
}
