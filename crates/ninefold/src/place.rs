//! The things that a player fills in, and the clues that bear on them.

use crate::{Cell, Puzzle};
use ninefold_lang::LayerKind;

/// One thing to fill in on a layer. Where it is a yes or a no, its values are 1 and 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The digit or number of a cell.
    Number(Cell),
    /// The one number of its layer.
    Whole,
    /// Whether a cell is shaded.
    Shaded(Cell),
    /// Whether a path or a loop visits a cell.
    Visited(Cell),
    /// Whether a path or a loop steps between two neighbours.
    Step(Cell, Cell),
    /// Whether two neighbours share a region.
    Joined(Cell, Cell),
}

impl Place {
    pub(crate) fn new(puzzle: &Puzzle, layer: usize, place: ninefold_lang::Place) -> Self {
        let mut cells = Cell::all(&puzzle.program.grid, place.cells()).into_iter();
        match (&puzzle.compiled.layers[layer].kind, cells.next(), cells.next()) {
            (_, None, _) => Self::Whole,
            (LayerKind::Regions { .. }, Some(a), Some(b)) => Self::Joined(a, b),
            (_, Some(a), Some(b)) => Self::Step(a, b),
            (LayerKind::Shading, Some(cell), None) => Self::Shaded(cell),
            (LayerKind::Path { .. } | LayerKind::Loop, Some(cell), None) => Self::Visited(cell),
            (_, Some(cell), None) => Self::Number(cell),
        }
    }

    /// Its cells: none, one or two.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Whole => Vec::new(),
            Self::Number(cell) | Self::Shaded(cell) | Self::Visited(cell) => vec![cell.clone()],
            Self::Step(a, b) | Self::Joined(a, b) => vec![a.clone(), b.clone()],
        }
    }
}

/// A clue, an item inside one, or a part of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    label: String,
    cells: Vec<Cell>,
    rule: String,
    line: Option<u32>,
    forbids: Option<String>,
}

impl Clue {
    pub(crate) fn all(puzzle: &Puzzle, citations: Vec<ninefold_setting::Citation>) -> Vec<Self> {
        let convert = |cited: ninefold_setting::Citation| Self {
            label: cited.label,
            cells: Cell::all(&puzzle.program.grid, cited.cells),
            rule: cited.rule,
            line: puzzle.line_of(cited.clue),
            forbids: Some(cited.forbids).filter(|text| !text.is_empty()),
        };
        citations.into_iter().map(convert).collect()
    }

    /// What to call it, as in `row 3`, `white_dot(r1c1, r1c2)` or `givens r1c9: 3`. The wording may change.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its cells. One that is about the whole grid has none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The name of its rule, or of the layer whose form it is.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The line of the `.nine` file on which its statement starts. An import has none.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// What it rules out, in the words of its rule's complaints. A redundant clue does not say.
    pub fn forbids(&self) -> Option<&str> {
        self.forbids.as_deref()
    }
}
