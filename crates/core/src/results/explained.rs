//! Solve paths, and their steps.

use super::Cites;
use super::digit::{as_entries, as_entry};
use super::place::{Detail, as_cells};
use crate::{Candidates, Cell, Clue, Ending, Place, Role};
use serde::Serialize;
use std::collections::HashMap;

/// A solve path, from [`Puzzle::explain`](crate::Puzzle::explain) or [`Puzzle::hint`](crate::Puzzle::hint).
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Explained {
    pub(crate) steps: Vec<Step>,
    pub(crate) solved: bool,
    /// Only the default has none, which stands for work that was stopped before it began.
    #[cfg_attr(feature = "typescript", ts(as = "f64"))]
    pub(crate) difficulty: Option<f64>,
    pub(crate) ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub(crate) on_track: Option<bool>,
    /// What was filled in before the steps.
    #[serde(skip)]
    pub(crate) start: Vec<Change>,
    #[serde(skip)]
    pub(crate) left: Vec<Candidates>,
}

impl Explained {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Why there are no more.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// From 1 to 10: the grade of the hardest step, and more if many are hard. It may change from one version to the next.
    pub fn difficulty(&self) -> f64 {
        self.difficulty.unwrap_or_default()
    }

    /// What each place can still hold after the steps, layer by layer.
    pub fn candidates(&self) -> &[Candidates] {
        &self.left
    }

    /// If it started from a partial answer, whether any solution agrees with that.
    pub fn is_on_track(&self) -> Option<bool> {
        self.on_track
    }
}

impl Cites for Explained {
    fn number(&mut self, clues: &HashMap<u32, usize>) {
        self.steps.iter_mut().for_each(|step| step.clues.number(clues));
    }
}

/// One deduction, or several like ones. A hint in stages shows its cells, then its clues, then its text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    pub(crate) technique: &'static str,
    pub(crate) grade: f64,
    pub(crate) role: Role,
    pub(crate) finding: String,
    pub(crate) text: String,
    pub(crate) clues: Vec<Clue>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) changes: Vec<Change>,
    pub(crate) follows: Vec<Change>,
    pub(crate) chain: Vec<Link>,
    pub(crate) candidates: Vec<Candidates>,
    pub(crate) colours: Vec<Vec<Cell>>,
    pub(crate) links: Vec<[Cell; 2]>,
}

impl Step {
    /// The name of its kind, such as "hidden single".
    pub fn technique(&self) -> &str {
        self.technique
    }

    /// How hard it is, from 1 to 10.
    pub fn grade(&self) -> f64 {
        self.grade
    }

    /// How much it matters.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether it is the break-in, or another of the few steps that sum up its path.
    pub fn is_key(&self) -> bool {
        matches!(self.role, Role::BreakIn | Role::Key)
    }

    /// Its finding, its technique and the clues that it uses, for a summary.
    pub fn headline(&self) -> String {
        let names = self
            .clues
            .iter()
            .filter(|clue| !clue.is_line)
            .filter_map(Clue::name)
            .filter(|name| name.ends_with(|c: char| c.is_ascii_digit()));
        let names = Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(names));
        let using = if (1..=3).contains(&names.len()) { format!(": {}", names.join(", ")) } else { String::new() };
        format!("{} ({}{using}).", self.finding.trim_end_matches('.'), self.technique)
    }

    /// What it finds, as one sentence.
    pub fn finding(&self) -> &str {
        &self.finding
    }

    /// What it finds and why, in one or more lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What forces its changes, given the earlier steps.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Where to look.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What it finds. A contradiction may have none.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The bookkeeping after it, such as striking a digit from its row. A replay applies these after the changes.
    pub fn follows(&self) -> &[Change] {
        &self.follows
    }

    /// For a step that rules out a supposition, how that fails.
    pub fn chain(&self) -> &[Link] {
        &self.chain
    }

    /// The candidates of its empty cells before it.
    pub fn candidates(&self) -> &[Candidates] {
        &self.candidates
    }

    /// If it argues by colouring, the cells of each colour.
    pub fn colours(&self) -> &[Vec<Cell>] {
        &self.colours
    }

    /// Pairs of cells that its argument ties together.
    pub fn links(&self) -> &[[Cell; 2]] {
        &self.links
    }
}

/// Something that a step finds out about one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Change {
    pub(crate) layer: String,
    /// One cell, the two cells of a step, those of an item, or none for a layer that is one number.
    #[serde(rename = "cells", serialize_with = "as_cells")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Cell>"))]
    pub(crate) place: Place,
    #[serde(flatten)]
    pub(crate) detail: Detail,
    #[serde(serialize_with = "as_entry")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<super::Entry>"))]
    pub(crate) value: Option<i64>,
    #[serde(serialize_with = "as_entries")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<super::Entry>"))]
    pub(crate) removed: Vec<i64>,
}

impl Change {
    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// What it is about.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The value that is filled in, if one is. It may be [`BLANK`](crate::BLANK).
    pub fn value(&self) -> Option<i64> {
        self.value
    }

    /// The values that are ruled out, ascending.
    pub fn removed(&self) -> &[i64] {
        &self.removed
    }
}

/// One line of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Link {
    pub(crate) depth: usize,
    pub(crate) text: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) changes: Vec<Change>,
}

impl Link {
    /// How many further suppositions it lies within.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where to look.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What it supposes or finds.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}
