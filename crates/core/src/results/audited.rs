//! The findings of an audit.

use super::Cites;
use crate::{Cell, Clue, Item, Step, Verdict};
use ninefold_syntax::tooling::Change;
use serde::Serialize;
use std::collections::HashMap;

/// A way to a contradiction with no more steps than this is told whole.
const SHORT_WAY: usize = 6;

/// What [`Puzzle::audit`](crate::Puzzle::audit) found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Audited {
    pub(crate) verdict: Verdict,
    pub(crate) complete: bool,
    pub(crate) repairs: Vec<Repair>,
    pub(crate) undecided: usize,
    pub(crate) steps: Vec<Step>,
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

    /// With no solution: the clues of which one, changed or dropped, gives it a solution. The likeliest comes first.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// With no solution: how many clues had changes that were still not judged when the work for repairs ran out.
    pub fn undecided(&self) -> usize {
        self.undecided
    }

    /// With no solution: the steps that lead a person to a contradiction.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Those steps with their numbers and texts, if they are few. Otherwise some key ones in brief, and the last in full.
    #[doc(hidden)]
    pub fn short_way(&self) -> Vec<(usize, &Step, String)> {
        let (count, mut told) = (self.steps.len(), Vec::from_iter((1..).zip(&self.steps)));
        if count > SHORT_WAY {
            told.retain(|&(number, step)| step.is_key() || number == count);
            // The break-in stays, and those nearest to the end.
            told.drain(1..told.len().saturating_sub(SHORT_WAY / 2).max(1));
        }
        let text = |number: usize, step: &Step| match count > SHORT_WAY && number < count {
            true => step.headline(),
            // A setter needs no reminder of the rules.
            false => Vec::from_iter(step.text().lines().filter(|line| !line.starts_with("The rule: "))).join("\n"),
        };
        told.into_iter().map(|(number, step)| (number, step, text(number, step))).collect()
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

/// A clue that mends a puzzle with no solution.
#[derive(Clone, Debug, Serialize)]
pub struct Repair {
    pub(crate) label: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) values: Vec<Item>,
    #[serde(skip)]
    pub(crate) sentence: String,
    #[serde(skip)]
    pub(crate) line: Option<u32>,
    /// An index into the program's clues.
    #[doc(hidden)]
    #[serde(skip)]
    pub clue: usize,
    #[doc(hidden)]
    #[serde(skip)]
    pub offers: Vec<ninefold_setting::Offer>,
}

impl Repair {
    /// What to call the clue, as in "the total of the cage at r1c1". The wording may change.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Where it is now.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The numbers that it works with, or the places to which its first cell can move, likeliest first. There are none
    /// if it is to be dropped.
    pub fn values(&self) -> &[Item] {
        &self.values
    }

    /// Whether one of its values, or its drop, is proved to leave just one solution.
    pub fn makes_unique(&self) -> bool {
        self.offers.iter().any(|offer| Verdict::from(offer.verdict) == Verdict::Unique)
    }

    /// All that in words, with what it leaves: "the clue in r5c1 works with 38, which makes the puzzle unique".
    pub fn sentence(&self) -> &str {
        &self.sentence
    }

    /// The line of the `.nine` file on which its statement starts. An import has none.
    pub fn line(&self) -> Option<u32> {
        self.line
    }
}

/// A clue that could be added to a puzzle. It rules out some solution, and leaves some.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Addition {
    pub(crate) label: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) solutions: Option<u64>,
    #[doc(hidden)]
    #[serde(skip)]
    pub changes: Vec<Change>,
}

impl Addition {
    /// What it would say, as in "r4c5 is 8" or `cage([r1c1, r1c2], total: 7)`.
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
