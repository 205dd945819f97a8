//! Layers, and values for them.

use crate::Place;
use ninefold_syntax::program::Cell;

/// One part of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Its name, unlike that of any other layer of the puzzle.
    pub name: String,
    /// What it can be.
    pub kind: LayerKind,
    pub(crate) source: Source,
}

/// What gives a puzzle a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Digits,
    /// The name after `find`, and the layer's place among those of that statement.
    Find(std::sync::Arc<str>, u32),
    /// The tag of an argument that is left open.
    Argument(usize),
}

impl Layer {
    pub(crate) fn of_argument(tag: usize, values: &[i64]) -> Self {
        Self {
            name: format!("argument {tag}"),
            kind: LayerKind::Number(values.to_vec()),
            source: Source::Argument(tag),
        }
    }

    /// Whether it holds the open argument with this tag.
    pub fn is_argument(&self, tag: usize) -> bool {
        self.source == Source::Argument(tag)
    }
}

/// What a layer can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum LayerKind {
    /// A digit for each of `count` cells from `first`: the grid, or a group of extra cells.
    Digits { first: Cell, count: u32 },
    /// A set of grid cells.
    Shading,
    /// A path that starts in one of `from` and ends in one of `to`. Both are sorted.
    Path { from: Vec<Cell>, to: Vec<Cell> },
    /// A closed path.
    Loop,
    /// A division of the grid into connected regions.
    Regions { size: Option<u32>, count: Option<u32> },
    /// One of these numbers, which are sorted.
    Number(Vec<i64>),
    /// One of these numbers, which are sorted, for each grid cell.
    Numbers(Vec<i64>),
}

/// What an answer says of one layer. `None` marks what it leaves open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LayerValue {
    /// Nothing is said.
    Open,
    /// For `Digits` and `Numbers`, one a cell; for `Number`, just one.
    Numbers(Vec<Option<i64>>),
    /// For each grid cell, whether it is shaded.
    Shading(Vec<Option<bool>>),
    /// A whole path or loop, in order. A loop's first cell is not repeated.
    Path(Vec<Cell>),
    /// For each grid cell, its region's number. Solutions number regions from 1 in reading order.
    Regions(Vec<u32>),
}

/// A value for each layer of a puzzle, in the order of its layers. The first is the grid's digits.
pub type Answer = Vec<LayerValue>;

/// A requirement that an answer breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// The rule whose requirement it is, or the layer whose value is malformed.
    pub rule: String,
    /// The clue that led to it, as an index into the program's clues.
    pub clue: Option<usize>,
    /// Where it shows.
    pub cells: Vec<Cell>,
    /// The complaint, in the rule's words.
    pub message: String,
}

/// What the evaluator makes of an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// What is certainly broken.
    pub broken: Vec<Breach>,
    /// Whether the answer leaves nothing open. If so, and nothing is broken, it is a solution, unless it…
    pub complete: bool,
    /// …needs a longer search than the evaluator makes, to tell whether the rules' helpers have values that fit it.
    pub needs_search: bool,
}

/// What is drawn of a path, a loop or regions: a layer, a place, and 1 for yes or 0 for no.
pub type Marks = Vec<(usize, Place, i64)>;

/// What a player has entered so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Numbers, shadings, and any whole paths and regions.
    pub answer: Answer,
    /// Parts of the paths and regions that `answer` leaves open.
    pub marks: Marks,
}
