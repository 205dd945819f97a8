//! A requirement as a tree that keeps the shape in which it was written, so that it can be shown and worked by hand.

use ninefold_engine::Mask;
use ninefold_syntax::program::{Cell, Comparison};
use std::rc::Rc;

/// One `require` as run once: its test must hold wherever its guard does.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Where it applies.
    pub guard: Formula,
    /// What it asks.
    pub test: Formula,
    /// Its `else`. There are no parts if it has none, or if that needs a list that depends on the solution.
    pub complaint: Vec<Phrase>,
}

/// A part of a complaint.
#[derive(Clone, Debug)]
pub enum Phrase {
    /// Words, or a value that is known.
    Text(String),
    /// A number that depends on the solution.
    Number(Formula),
}

/// A number or a test. All that the puzzle's text settles is worked out. No is 0 and yes is 1.
#[derive(Clone, Debug)]
pub struct Formula {
    /// What it does with its parts.
    pub operator: Operator,
    /// Its operands.
    pub parts: Rc<[Formula]>,
    /// Whether it is a yes or a no.
    pub is_test: bool,
    /// How many nodes it has, with shared ones counted each time.
    pub(super) size: usize,
}

/// The kinds of formula. Unknowns are indices into [`Pieces::unknowns`](super::Pieces::unknowns).
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "those without a text are the language's own")]
pub enum Operator {
    Constant(i64),
    /// The number that a player fills in.
    Unknown(usize),
    /// The unknown takes one of these bits.
    Is(usize, Mask),
    /// Something between these bounds that a player's marks do not show.
    Hidden(i64, i64),
    /// Its one part, for which the rules have this name.
    Named(Rc<str>),
    /// Its one part, which is better told in these words than spelt out.
    Described(Rc<str>),
    /// For each part its possible values, and the result for each combination of them, the last part fastest.
    Lookup(Rc<[Rc<[i64]>]>, Rc<[i64]>),
    /// An item of a list, and before it the test that it is there. Where it is not, it counts as this number.
    When(i64),
    /// Tests and values by turns: the value after the first test that holds.
    Cases,
    /// The second node is in the area of the first.
    InArea(Rc<Graph>, u32, u32),
    /// The nodes that are present form one area.
    Connected(Rc<Graph>),
    /// The first part is one of the others.
    Among,
    Compare(Comparison),
    Sum,
    Negate,
    Product,
    Over,
    Quotient,
    Remainder,
    Power,
    Abs,
    Min,
    Max,
    Count,
    CountDistinct,
    Distinct,
    All,
    Any,
    Not,
}

/// That an unknown takes one of some bits. With none, it always holds.
pub type Condition = Option<(usize, Mask)>;

/// Cells and links that may or may not be there.
#[derive(Debug, PartialEq)]
pub struct Graph {
    /// The cell of each node, and its condition.
    pub nodes: Vec<(Cell, Condition)>,
    /// The two nodes of each link, and its condition.
    pub links: Vec<([u32; 2], Condition)>,
    /// Whether its areas are regions.
    pub is_division: bool,
}

impl Formula {
    /// The operator on these parts.
    pub fn new(operator: Operator, parts: impl IntoIterator<Item = Formula>) -> Self {
        use Operator::*;
        let parts: Rc<[Formula]> = parts.into_iter().collect();
        let is_test = match operator {
            Is(..) | InArea(..) | Connected(_) | Among | Compare(_) | Distinct | All | Any | Not => true,
            Named(_) | Described(_) | When(_) | Cases => parts.last().is_some_and(|part| part.is_test),
            _ => false,
        };
        let size = parts.iter().fold(1_usize, |size, part| size.saturating_add(part.size));
        Self { operator, parts, is_test, size }
    }

    /// A known number.
    pub fn number(value: i64) -> Self {
        Self::new(Operator::Constant(value), [])
    }

    /// A known test.
    pub fn truth(holds: bool) -> Self {
        Self::number(holds.into()).into_test()
    }

    pub(super) fn into_test(self) -> Self {
        Self { is_test: true, ..self }
    }

    /// The test that this one fails.
    pub(super) fn negated(self) -> Self {
        match self.operator {
            Operator::Constant(value) => Self::truth(value == 0),
            Operator::Is(unknown, mask) => Self::new(Operator::Is(unknown, !mask), []),
            Operator::Not => self.parts[0].clone(),
            _ => Self::new(Operator::Not, [self]),
        }
    }
}
