//! A program as rule calls with plain arguments. `ninefold_lang::calls` works them out, and exporters read them.

use super::{Cell, Direction};

/// What a program says, in terms of its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calls {
    /// For each clue, all that it claims. One that only draws claims nothing.
    pub clues: Vec<Vec<Claim>>,
    /// Whether some clue leads to a `set`.
    pub sets_values: bool,
    /// Whether one of those says which digits a cell holds.
    pub sets_digits: bool,
}

/// Something that holds in every solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A rule holds.
    Call(Call),
    /// A `require` of an `or`.
    Any(Vec<Claim>),
    /// A `require` of an `and`, or of a single call. `every` does not list the calls in it, nor those in an `Any`.
    All(Vec<Claim>),
    /// Anything else: a test, a `find`, a `set`, or a call on a condition that depends on the solution.
    Other,
}

/// A call of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The rule's name.
    pub rule: String,
    /// Whether the rule is the library's, and not one of the puzzle's that hides it.
    pub built_in: bool,
    /// False after `undrawn`.
    pub drawn: bool,
    /// Each parameter's name and value, in order, with defaults filled in.
    pub arguments: Vec<(String, Data)>,
    /// What the rule's statements claim in turn.
    pub body: Vec<Claim>,
}

/// An argument's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named after the language's types")]
pub enum Data {
    None,
    Int(i64),
    /// A numerator and a denominator above 1, in lowest terms.
    Fraction(i64, i64),
    Bool(bool),
    Cell(Cell),
    Direction(Direction),
    Text(String),
    List(Vec<Data>),
    Map(Vec<(Data, Data)>),
    /// It depends on the solution, as a layer does.
    Unknown,
}
