//! The clues that a result rests on, and the requirements that an answer breaks.

use crate::{Cell, Puzzle};
use serde::Serialize;
use std::collections::HashMap;

/// A clue, an item inside one, or a part of a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Citation"))]
pub struct Clue {
    label: String,
    /// What a player calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    name: Option<String>,
    /// Whether it is a row, a column or a box.
    #[doc(hidden)]
    #[serde(skip)]
    pub is_line: bool,
    cells: Vec<Cell>,
    rule: String,
    line: Option<u32>,
    forbids: Option<String>,
    /// Only in the studio: see [`Cites`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<usize>"))]
    clue: Option<Option<usize>>,
}

impl Clue {
    pub(crate) fn all(puzzle: &Puzzle, citations: Vec<ninefold_setting::Citation>) -> Vec<Self> {
        let convert = |cited: ninefold_setting::Citation| Self {
            label: cited.label,
            name: Some(cited.name).filter(|name| !name.is_empty()),
            is_line: cited.is_line,
            cells: Cell::all(&puzzle.program.grid, cited.cells),
            rule: cited.rule,
            line: puzzle.line_of(cited.clue),
            forbids: Some(cited.forbids).filter(|text| !text.is_empty()),
            clue: None,
        };
        citations.into_iter().map(convert).collect()
    }

    /// What to call it, as in `row 3`, `white_dot(r1c1, r1c2)` or `givens r1c9: 3`. The wording may change.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What a player calls it, as in "the white dot on r1c1 and r1c2". A whole statement has no such name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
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

/// A requirement that is not met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Breach {
    rule: String,
    cells: Vec<Cell>,
    message: String,
    line: Option<u32>,
    /// Only in the studio: see [`Cites`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<usize>"))]
    clue: Option<Option<usize>>,
}

impl Breach {
    pub(crate) fn all(puzzle: &Puzzle, found: Vec<ninefold_lang::Breach>) -> Vec<Self> {
        let convert = |breach: ninefold_lang::Breach| Self {
            rule: breach.rule,
            cells: Cell::all(&puzzle.program.grid, breach.cells),
            message: breach.message,
            line: puzzle.line_of(breach.clue),
            clue: None,
        };
        found.into_iter().map(convert).collect()
    }

    /// The name of the rule, or of a layer whose value is malformed.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// Where it shows.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The complaint, in the rule's own words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the `.nine` file on which its clue starts. An import has none.
    pub fn line(&self) -> Option<u32> {
        self.line
    }
}

/// A result that cites clues by their lines. The studio wants each one's index among the puzzle's clues as well.
pub trait Cites {
    /// Adds the field `clue` to each citation. `clues` has the index of the clue that starts on each line.
    fn number(&mut self, clues: &HashMap<u32, usize>);
}

impl Cites for Vec<Clue> {
    fn number(&mut self, clues: &HashMap<u32, usize>) {
        self.iter_mut().for_each(|cited| cited.clue = Some(cited.line.and_then(|line| clues.get(&line).copied())));
    }
}

impl Cites for Vec<Breach> {
    fn number(&mut self, clues: &HashMap<u32, usize>) {
        self.iter_mut().for_each(|cited| cited.clue = Some(cited.line.and_then(|line| clues.get(&line).copied())));
    }
}
