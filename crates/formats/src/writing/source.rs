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
