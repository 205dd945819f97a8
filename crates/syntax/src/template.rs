//! A puzzle with parts left open, for a generator to choose.

use crate::program::{Expr, RuleId};
use crate::{Program, Span};

/// A checked template.
#[derive(Clone, Debug)]
pub struct Template {
    /// Everything but the open clues and the wishes. It holds the rules and functions that those use.
    pub program: Program,
    /// The clues with something open, in the order of the file.
    pub open: Vec<OpenClue>,
    /// What the setter wishes of the result.
    pub wishes: Vec<Wish>,
    /// The file's definitions that only wishes and lists of choices use.
    pub scaffolding: Vec<Span>,
}

/// A rule call with open arguments, or one that is repeated.
#[derive(Clone, Debug)]
pub struct OpenClue {
    /// The whole statement.
    pub span: Span,
    /// How many of the program's clues come before it.
    pub position: usize,
    /// How often it is repeated, if it is.
    pub count: Option<Count>,
    /// The rule called.
    pub rule: RuleId,
    /// In parameter order, with defaults filled in.
    pub arguments: Vec<Part>,
    /// For each argument as written: its name if it has one, and its place in `arguments`.
    pub written: Vec<(Option<String>, usize)>,
    /// The size of the frame that its expressions run in.
    pub slots: u32,
}

/// `9`, `3..6`, or `?` for any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The smallest allowed.
    pub least: u32,
    /// The largest allowed.
    pub most: u32,
}

impl Count {
    /// No limit.
    pub const ANY: Count = Count { least: 0, most: u32::MAX };
}

/// How the cells of a shape hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Orthogonally connected, in reading order.
    Area,
    /// In order, with orthogonal steps.
    Path,
    /// In order, with orthogonal and diagonal steps.
    Line,
}

/// An argument of an open clue, or a piece of one.
#[derive(Clone, Debug)]
pub enum Part {
    /// Written out.
    Fixed(Expr),
    /// One value to choose, and where it is written.
    Hole(Hole, Span),
    /// `[a, ?]`
    List(Vec<Part>),
    /// `{r1c1: ?}`
    Map(Vec<(Part, Part)>),
    /// `[3 of ?]`
    Items(Count, Box<Part>, Span),
    /// `{3 of ?: ?}`
    Entries(Count, Box<[Part; 2]>, Span),
}

/// What a `?` may become.
#[derive(Clone, Debug)]
pub enum Hole {
    /// Any number.
    Int,
    /// `true` or `false`.
    Bool,
    /// Any cell of the grid.
    Cell,
    /// Any of the eight.
    Direction,
    /// An item of this list.
    Among(Expr),
    /// So many cells in this figure.
    Shape(Figure, Count),
}

/// A test that the generated puzzle and its solution must pass. The puzzle does not state it.
#[derive(Clone, Debug)]
pub struct Wish {
    /// The whole statement.
    pub span: Span,
    /// Whether it is met.
    pub test: Expr,
    /// How far it is from being met: a number that is positive exactly if the test fails.
    pub gap: Expr,
    /// The size of the frame that both run in.
    pub slots: u32,
}
