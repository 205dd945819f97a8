//! The reading of one entry.

use super::cosmetics::sketch;
use super::entry::Entry;
use crate::grid::{Square, name};
use crate::puzzle::{Clue, Puzzle};

pub struct Reader<'a> {
    pub puzzle: &'a mut Puzzle,
    pub entry: &'a Entry<'a>,
    /// What the entry says, whether or not the app enforces it.
    pub clues: Vec<Clue>,
}

impl Reader<'_> {
    /// Draws a clue without stating it.
    pub fn sketch(&mut self, clue: &Clue) {
        self.puzzle.drawing.extend(sketch(self.entry, clue));
    }

    /// Draws a clue whose meaning is in doubt, and lists it as unread.
    pub fn doubt(&mut self, clue: &Clue, at: Square, why: &str) {
        self.sketch(clue);
        self.report(at, why);
    }

    pub fn report(&mut self, at: Square, why: &str) {
        self.puzzle.unread.push(format!("{} at {}: {why}", self.entry.label(), name(at)));
    }

    /// Whether the groups are the digits of each remainder, as [`Entry::digit_groups`] would list them.
    pub fn are_residues(&self, groups: &[Vec<i64>]) -> bool {
        let residue = |start| Vec::from_iter(self.puzzle.digits.clone().skip(start).step_by(groups.len()));
        Vec::from_iter((0..groups.len()).map(residue)) == groups
    }

    pub fn are_thirds(&self, groups: &[Vec<i64>]) -> bool {
        self.puzzle.digits == (1..=9) && groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    }
}
