//! A solve path as plain data.

use super::Technique;
use crate::Citation;
use ninefold_lang::Place;
use ninefold_syntax::program::Cell;

/// A solve path.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Why there are no more.
    pub ending: Ending,
    /// From 1 to 10: the grade of the hardest step, and more if there are many hard ones.
    pub difficulty: f64,
    /// If it started from a partial answer, whether any solution agrees with that.
    pub on_track: Option<bool>,
    /// What was filled in before the steps.
    pub known: Vec<Change>,
    /// What each unknown can still be after the steps.
    pub left: Vec<Remaining>,
}

/// Why a solve path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// Everything is filled in.
    Solved,
    /// It is a hint, and one more thing is filled in.
    #[serde(rename = "hint")]
    Hinted,
    /// Logic goes no further: there are several solutions, and every candidate left belongs to one.
    Ambiguous,
    /// The next step is harder than was allowed.
    Stuck,
    /// There is no solution, or none that agrees with the partial answer.
    Contradiction,
    /// Time ran out, or the watcher said stop.
    #[default]
    Stopped,
}

/// One deduction, or several like ones.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its kind.
    pub technique: Technique,
    /// How hard it is, from 1 to 10.
    pub grade: f64,
    /// How much it matters.
    pub role: Role,
    /// What it finds, as one sentence.
    pub finding: String,
    /// What it finds and why, in one or more lines.
    pub text: String,
    /// What forces its changes, given the earlier steps.
    pub clues: Vec<Citation>,
    /// Where to look, sorted.
    pub cells: Vec<Cell>,
    /// Before it, the candidates of the digits in those cells that were not filled in.
    pub candidates: Vec<Remaining>,
    /// What it finds. A contradiction may have none, and nor may a step with notes.
    pub changes: Vec<Change>,
    /// What it finds of how often digits occur. These layers are those of [`explained_pieces`](crate::explained_pieces).
    pub notes: Vec<Change>,
    /// For each colour, its cells: those of one digit or one class, or those that a count adds and that it takes away.
    pub colours: Vec<Vec<Cell>>,
    /// Cells that hold the same digit, or in a wing or a colouring, the ends of a link.
    pub links: Vec<(Cell, Cell)>,
    /// The bookkeeping after it, such as striking a digit from its row.
    pub follows: Vec<Change>,
    /// The same for how often digits occur.
    pub noted: Vec<Change>,
    /// For a supposition, how it fails.
    pub chain: Vec<Link>,
}

/// How much a step matters to a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// It opens the puzzle, and is the first of the key steps.
    BreakIn,
    /// It is one of the five to ten that sum up the path.
    Key,
    /// It is neither key nor routine.
    Ordinary,
    /// Any solver sees it at once, so it may be folded away.
    Routine,
}

/// The values that one unknown can still take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remaining {
    /// An index into the puzzle's layers.
    pub layer: usize,
    /// Where.
    pub place: Place,
    /// Ascending.
    pub values: Vec<i64>,
}

/// Something learnt about one unknown. No is 0 and yes is 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// An index into the puzzle's layers.
    pub layer: usize,
    /// Where.
    pub place: Place,
    /// The value that is filled in, if one is.
    pub value: Option<i64>,
    /// The values that are ruled out.
    pub removed: Vec<i64>,
}

/// One line of a chain.
#[derive(Clone, Debug)]
pub struct Link {
    /// How many further suppositions it lies within.
    pub depth: usize,
    /// The sentence.
    pub text: String,
    /// Where to look, sorted.
    pub cells: Vec<Cell>,
    /// What it supposes or finds.
    pub changes: Vec<Change>,
}
