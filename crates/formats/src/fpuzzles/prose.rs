//! Finds the sentences of a rules text that may state a rule which the constraints lack.

use crate::puzzle::Puzzle;

pub fn unexplained(puzzle: &Puzzle) -> Vec<String> {
    puzzle.rules.lines().map(str::to_owned).collect()
}
