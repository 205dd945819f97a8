//! The findings of an audit.

use super::Cites;
use crate::{Cell, Clue, Verdict};
use serde::Serialize;
use std::collections::HashMap;

/// What [`Puzzle::audit`](crate::Puzzle::audit) found.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Audited {
    pub(crate) verdict: Verdict,
    pub(crate) complete: bool,
    pub(crate) conflict: Vec<Clue>,
    pub(crate) redundant: Vec<Clue>,
    pub(crate) additions: Vec<Addition>,
}

impl Audited {
    /// How many solutions there are.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether the audit ran to its end. If not, a conflict may be longer than it need be, and any list may be empty.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// With no solution: clues and parts of rules that cannot all hold, though they can without any one of them.
    pub fn conflict(&self) -> &[Clue] {
        &self.conflict
    }

    /// With one solution: each clue without which that is still the only one. It may be that no two can go together.
    pub fn redundant(&self) -> &[Clue] {
        &self.redundant
    }

    /// With several solutions: the single clues that would leave the fewest, best first.
    pub fn additions(&self) -> &[Addition] {
        &self.additions
    }
}

impl Cites for Audited {
    fn number(&mut self, clues: &HashMap<u32, usize>) {
        self.conflict.number(clues);
        self.redundant.number(clues);
    }
}

/// A clue that could be added to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Addition {
    pub(crate) label: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) solutions: Option<u64>,
}

impl Addition {
    /// What it would say, as in "r4c5 is 8".
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Where it would be.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many solutions it would leave, if they are few enough to count.
    pub fn solutions(&self) -> Option<u64> {
        self.solutions
    }
}
