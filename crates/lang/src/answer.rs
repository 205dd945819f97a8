//! Values for layers, and what the evaluator makes of them.

use crate::Place;
use ninefold_syntax::program::Cell;

/// What an answer says of one layer. `None` marks what it leaves open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LayerValue {
    /// Nothing is said.
    Open,
    /// For `Digits` and `Numbers`, one a square, where a blank cell has [`Grid::blank`]; for `Number`, just one.
    ///
    /// [`Grid::blank`]: ninefold_syntax::program::Grid::blank
    Numbers(Vec<Option<i64>>),
    /// For each square of the grid, whether it is shaded.
    Shading(Vec<Option<bool>>),
    /// For each of the layer's items, whether it is chosen.
    Chosen(Vec<Option<bool>>),
    /// A whole path or loop, in order. A loop's first cell is not repeated.
    Path(Vec<Cell>),
    /// For each square, its region's number. Solutions number regions from 1 in reading order, and give holes 0.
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
