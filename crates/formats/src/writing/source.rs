//! What an export takes, and what it gives.

use ninefold_syntax::Program;
use ninefold_syntax::program::{Calls, Mark, Shape};

/// A puzzle, with what has been worked out of it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The puzzle.
    pub program: &'a Program,
    /// What its clues claim.
    pub calls: &'a Calls,
    /// What they draw.
    pub marks: &'a [Mark],
    /// The rules for players.
    pub rules_text: &'a str,
    /// The rules that an import lost.
    pub unread: &'a [String],
}

/// The digits against which a player is checked, with `None` for an unchecked cell; or why there are none.
pub type Solution = Result<Vec<Option<i64>>, &'static str>;

/// A puzzle in another format.
#[derive(Clone, Debug)]
pub struct Written {
    /// The link or the text.
    pub text: String,
    /// What the format cannot say, each as "what: why".
    pub omitted: Vec<String>,
}

impl Source<'_> {
    pub(crate) fn marks(&self, shape: Shape) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.shape == shape)
    }

    pub(crate) fn has_fog(&self) -> bool {
        self.marks(Shape::Fog).chain(self.marks(Shape::OutsideFog)).next().is_some()
    }

    /// Why a format whose every square holds a digit, under the rules of one grid, would make this another puzzle.
    pub(crate) fn misfit(&self, format: &str) -> Result<(), String> {
        let grid = &self.program.grid;
        match (grid.parts.len(), grid.holes.is_empty(), grid.has_blanks) {
            (2.., ..) => Err(format!("{format} takes only one grid, and this board has several")),
            (_, false, _) => Err(format!("{format} takes only grids with no holes")),
            (.., true) => Err(format!("{format} needs a digit in every cell, and this puzzle may leave some blank")),
            _ => Ok(()),
        }
    }

    /// The omission of the letters that stand for digits, if there are any.
    pub(crate) fn letters(&self, format: &str) -> Option<String> {
        let (grid, letters) = (&self.program.grid, String::from_iter(&self.program.grid.symbols));
        (!letters.is_empty())
            .then(|| format!("the letters: {format} has {} to {} for {letters}", grid.lowest, grid.highest))
    }

    /// The omission of shapes that belong to no rule, if there are any.
    pub(crate) fn free_drawing(&self) -> Option<String> {
        let is_free = |mark: &&Mark| {
            self.calls.clues[mark.clue].is_empty()
                && !matches!(mark.shape, Shape::Fog | Shape::Reveal | Shape::OutsideFog)
        };
        self.marks.iter().find(is_free)?;
        Some("the shapes that are drawn outside any rule: they are not carried over".into())
    }
}
