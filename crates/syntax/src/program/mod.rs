//! A puzzle whose names are resolved and whose types fit. It may hold library definitions that it does not use,
//! and empty ones.
//!
//! Nothing calls itself. Each rule, top-level function and clue runs in a frame of its own, in which every
//! variable, loop variable and parameter of a local function has its own slot.

mod aid;
mod builtin;
mod claim;
mod grid;
mod lattice;
mod mark;
mod parts;

pub use aid::{Aid, Lock};
pub use builtin::{Builtin, Shape, ShapeOption};
pub use claim::{Call, Calls, Claim, Data};
pub use grid::{Cell, Direction, ExtraGroup, Grid};
pub use lattice::Spot;
pub use mark::{Mark, Style};

use crate::{Diagnostic, Source, Span};
use std::sync::Arc;

/// No number in a puzzle, written or computed, is larger than this in size.
pub const LARGEST_NUMBER: i64 = 1_000_000_000_000_000;

/// A checked puzzle.
#[derive(Clone, Debug)]
pub struct Program {
    /// The files that spans refer to.
    pub sources: Vec<Source>,
    /// For each `import` in them, in order, the index of the file that it found.
    pub imported: Vec<usize>,
    /// The board.
    pub grid: Grid,
    /// The `title` setting.
    pub title: Option<String>,
    /// The `author` setting.
    pub author: Option<String>,
    /// The `rules` setting.
    pub rules_text: Option<String>,
    /// The cells of the solution code, in order. Empty if the file names none.
    pub code: Vec<Cell>,
    /// The `solution` setting: for each square of the grid, the setter's digit or [`Grid::blank`], or `None` if it is
    /// not checked. No verdict uses it.
    pub solution: Option<Vec<Option<i64>>>,
    /// The aids that need a code.
    pub locks: Vec<Lock>,
    /// The rules, indexed by [`RuleId`].
    pub rules: Vec<Arc<Rule>>,
    /// Top-level values and functions, indexed by [`GlobalId`].
    pub globals: Vec<Arc<Global>>,
    /// The statements at the top of the file.
    pub clues: Vec<Clue>,
    /// What is probably not as meant.
    pub warnings: Vec<Diagnostic>,
}

/// An index into [`Program::rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleId(pub u32);

/// An index into [`Program::globals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlobalId(pub u32);

/// A variable's place in its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub u32);

/// A rule. Its parameters are the first slots of its frame.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its name.
    pub name: String,
    /// Its `##` text.
    pub wording: Wording,
    /// The names of its parameters.
    pub parameters: Vec<String>,
    /// Its definition.
    pub span: Span,
    /// Its statements.
    pub body: Vec<Stmt>,
    /// How many of them solving runs. Those after that only serve pictures and aids.
    pub solving: usize,
    /// The highest purpose among those.
    pub purpose: Purpose,
    /// Whether it may come to a `set`.
    pub sets: bool,
    /// Whether it may leave a cell blank.
    pub blanks: bool,
    /// The size of its frame.
    pub slots: u32,
}

/// What a rule says to players. It runs in a frame that starts with the rule's parameters.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    /// In order. There are none if the rule has no wording.
    pub passages: Vec<Passage>,
    /// The size of its frame.
    pub slots: u32,
}

/// A line of a wording, with the indented lines that carry it on.
#[derive(Clone, Debug)]
pub struct Passage {
    /// Whether an empty line comes before it.
    pub starts_paragraph: bool,
    /// The test after `{if`, without which it is left out.
    pub condition: Option<Expr>,
    /// Texts and values, shown one after the other.
    pub parts: Vec<Expr>,
}

/// A top-level `let` or `find`. Its parameters are the first slots of its frame.
#[derive(Clone, Debug)]
pub struct Global {
    /// What it gives.
    pub body: Expr,
    /// The size of its frame.
    pub slots: u32,
    /// Whether it is the library's, and depends on nothing but its arguments and the [`Grid`].
    pub is_of_grid: bool,
}

/// A statement at the top of a file. A `find` there is a [`Global`], and a clue that `let`s a slot be its value.
#[derive(Clone, Debug)]
pub struct Clue {
    /// The statement.
    pub stmt: Stmt,
    /// The size of its frame.
    pub slots: u32,
}

/// A statement and its place.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the type's text covers its fields")]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    pub purpose: Purpose,
}

/// What a statement is there for. A walk to the requirements skips those below the purpose that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// Pictures and aids.
    Showing,
    /// Seeing that a clue is well written. Unless that depends on the solution, compiling has settled it.
    Expecting,
    /// Requirements, values and layers.
    Solving,
}

/// What to tell a setter whose puzzle is miswritten. Both are texts.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the type's text covers its fields")]
pub struct Advice {
    pub cause: Expr,
    pub hint: Option<Expr>,
}

/// The statements of the language reference. `find` is a `Let` of an [`ExprKind::Find`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the language reference describes each")]
pub enum StmtKind {
    /// Arguments are in parameter order, with defaults filled in. It is not `drawn` after `undrawn`.
    Call {
        rule: RuleId,
        args: Vec<Expr>,
        drawn: bool,
    },
    Require {
        test: Expr,
        complaint: Option<Expr>,
        mark: Option<Expr>,
    },
    /// `expect`, or `advise` if not `fatal`.
    Expect {
        test: Expr,
        advice: Advice,
        fatal: bool,
    },
    Let {
        slot: Slot,
        value: Expr,
        if_none: Option<Advice>,
    },
    /// `what` is [`Builtin::Value`] or [`Builtin::DigitsIn`].
    SetValue {
        what: Builtin,
        cell: Expr,
        value: Expr,
    },
    For {
        binder: Binder,
        body: Vec<Stmt>,
    },
    If {
        test: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    /// `args` are the shape's own, in order.
    Draw {
        shape: Shape,
        args: Vec<Expr>,
        options: Vec<(ShapeOption, Expr)>,
    },
    Aid(Box<Aid>),
}

/// `for names in source`. Over a map, one name takes the keys and two take key and value. Over a list of lists,
/// several names take the items of each.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the type's text covers its fields")]
pub struct Binder {
    pub slots: Vec<Slot>,
    pub source: Expr,
}

/// One `for` or `if` of a comprehension.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the type's text covers its variants")]
pub enum Qualifier {
    For(Binder),
    If(Expr),
}

/// A function defined by `let` inside a frame, which it shares.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the type's text covers its fields")]
pub struct LocalFunction {
    pub parameters: Vec<Slot>,
    pub body: Expr,
}

/// An expression and its place.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the type's text covers its fields")]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named after the operators")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Whom the unknowns of a `find` belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// A layer, inside braces and with neither word. It is shared, unless it is of numbers: sharing those is an error.
    Unstated,
    /// A layer, which is one with every other of that name and those arguments.
    Shared,
    /// The same at the top of a file, where the statement runs once however often its name is read.
    OfFile,
    /// A helper, which is new each time that the statement runs.
    Own,
    /// A helper at the top of a file, of which there is one however often it is read.
    OwnOfFile,
}

impl Sharing {
    /// Whether it makes a helper, which is no part of a solution.
    pub fn is_own(self) -> bool {
        matches!(self, Sharing::Own | Sharing::OwnOfFile)
    }

    /// Whether it stands at the top of a file.
    pub fn is_of_file(self) -> bool {
        matches!(self, Sharing::OfFile | Sharing::OwnOfFile)
    }
}

/// The expressions of the language reference. Operators that look at all their operands are [`Builtin`]s.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the language reference describes each")]
pub enum ExprKind {
    None,
    Int(i64),
    Bool(bool),
    Cell(Cell),
    Direction(Direction),
    Text(Arc<str>),
    /// A text with `{…}` in it: the parts, shown one after the other.
    Template(Vec<Expr>),
    /// The cells of this index into [`Grid::extras`].
    Extra(u32),
    Local(Slot),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    ListOf {
        item: Box<Expr>,
        qualifiers: Vec<Qualifier>,
    },
    MapOf {
        key: Box<Expr>,
        value: Box<Expr>,
        qualifiers: Vec<Qualifier>,
    },
    If {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Fold {
        state: Slot,
        start: Box<Expr>,
        binder: Box<Binder>,
        next: Box<Expr>,
    },
    /// Two or more operands. `a implies b` is `not a or b`.
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare {
        first: Box<Expr>,
        rest: Vec<(Comparison, Expr)>,
    },
    Builtin(Builtin, Vec<Expr>),
    Global(GlobalId, Vec<Expr>),
    CallLocal(Arc<LocalFunction>, Vec<Expr>),
    /// A rule call used as a test. Arguments are as for [`StmtKind::Call`]. It is `drawn` only after that word.
    Holds {
        rule: RuleId,
        drawn: bool,
        args: Vec<Expr>,
    },
    Every(RuleId),
    /// An argument, by position, of a call that `every` listed.
    Argument(Box<Expr>, u32),
    /// `layers` is a layer builtin, or a comprehension of one.
    Find {
        name: Arc<str>,
        sharing: Sharing,
        layers: Box<Expr>,
    },
    /// An argument that a tool leaves to the solver: one of 2 to 64 ascending numbers. No file can write it.
    OpenArgument {
        tag: usize,
        values: Vec<i64>,
    },
    /// The layer of this name, which some rule of the puzzle finds.
    Layer(Arc<str>),
}
