//! A file as written, before names and types are known.

use crate::Span;
use crate::program::{Builtin, Comparison, Lock, Sharing};
use crate::template::{Count, Figure};
use crate::types::Type;
use std::{rc::Rc, sync::Arc};

#[derive(Clone)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
}

#[derive(Default)]
pub struct File {
    pub imports: Vec<(String, Span)>,
    pub settings: Vec<Setting>,
    pub definitions: Vec<Rc<Definition>>,
    pub locks: Vec<Lock>,
    pub clues: Vec<Clue>,
    pub open: Vec<OpenClue>,
    /// Each test, and its whole statement.
    pub wishes: Vec<(Expr, Span)>,
}

/// A rule call with a `?` in it.
pub struct OpenClue {
    /// How many of the file's `clues` come before it.
    pub position: usize,
    pub count: Option<Count>,
    pub call: Box<Call>,
    pub span: Span,
}

/// What a template leaves open.
pub enum Open {
    Any,
    Among(Expr),
    Shape(Figure, Count),
    Items(Count, Expr),
    Entries(Count, [Expr; 2]),
}

pub enum Clue {
    Stmt(Stmt),
    /// A `find` or a `let … else`: it defines a value, and has an effect even if nothing uses that.
    Value(Rc<Definition>, Option<Box<Advice>>),
}

pub struct Setting {
    /// For `extra`, the group's name.
    pub name: Name,
    pub value: SettingValue,
    /// The place of the value.
    pub span: Span,
}

pub enum SettingValue {
    /// One that this Ninefold reads.
    Version,
    Solution(String),
    Title(String),
    Author(String),
    Rules(String),
    /// Rows and columns, and the top left cell of each grid of that size if there are several.
    Grid(i64, i64, Vec<Square>),
    Holes(Vec<Square>),
    Digits(i64, i64),
    Symbols(Vec<char>),
    Boxes(Option<(i64, i64)>),
    Wrap {
        horizontal: bool,
        vertical: bool,
    },
    Code(Vec<CodeLine>),
    /// A count of cells, or rows and columns.
    Extra(i64, Option<i64>),
}

/// A cell's name in a setting.
pub struct Square {
    pub row: i64,
    pub column: i64,
    pub span: Span,
}

pub struct CodeLine {
    pub is_row: bool,
    pub number: i64,
    pub span: Span,
}

/// Rules and functions are called and values are not, so they do not hide each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Rule,
    Function,
    Value,
}

pub struct Definition {
    pub name: Name,
    pub span: Span,
    pub body: Body,
}

pub enum Body {
    Rule(Vec<Parameter>, Vec<Stmt>),
    Function(Vec<Name>, Expr),
    Value(Expr),
}

impl Definition {
    pub fn kind(&self) -> Kind {
        match self.body {
            Body::Rule(..) => Kind::Rule,
            Body::Function(..) => Kind::Function,
            Body::Value(_) => Kind::Value,
        }
    }

    /// A rule's parameters.
    pub fn parameters(&self) -> &[Parameter] {
        if let Body::Rule(parameters, _) = &self.body { parameters } else { &[] }
    }
}

pub struct Parameter {
    pub name: Name,
    pub ty: Type,
    pub optional: bool,
    pub default: Option<Expr>,
}

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

pub struct Advice {
    pub cause: Expr,
    pub hint: Option<Expr>,
}

pub enum StmtKind {
    Call(Box<Call>),
    Undrawn(Box<Call>),
    Require {
        test: Expr,
        complaint: Option<Box<Expr>>,
        mark: Option<Box<Expr>>,
    },
    Expect {
        test: Expr,
        advice: Box<Advice>,
        fatal: bool,
    },
    /// `let` or `find`.
    Define(Rc<Definition>, Option<Box<Advice>>),
    SetValue {
        what: Builtin,
        cell: Expr,
        value: Expr,
    },
    For(Binder, Vec<Stmt>),
    If {
        test: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Draw(Vec<Call>),
    /// The first qualifier, if there is one, is a `for`.
    Aid {
        name: String,
        value: Expr,
        qualifiers: Vec<Qualifier>,
    },
}

pub struct Binder {
    pub names: Vec<Name>,
    pub source: Expr,
}

pub enum Qualifier {
    For(Binder),
    If(Expr),
}

pub struct Call {
    pub name: Name,
    /// In `x.f(y)`, `x` is the first.
    pub arguments: Vec<Argument>,
    /// Whether it is written `x.f`, without brackets.
    pub is_field: bool,
    pub span: Span,
}

pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    None,
    Int(i64),
    Bool(bool),
    Text(Arc<str>),
    Cell(i64, i64),
    /// An edge or a corner, by twice its row and column.
    Between(i64, i64),
    Name(Rc<str>),
    Template(Vec<Expr>),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    ListOf(Box<Expr>, Vec<Qualifier>),
    MapOf(Box<[Expr; 2]>, Vec<Qualifier>),
    /// Test, then, else.
    If(Box<[Expr; 3]>),
    Fold(Box<Fold>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// `Add` is any `+`.
    Binary(Builtin, Box<[Expr; 2]>),
    Call(Box<Call>),
    /// A rule call used as a test, with its picture.
    Drawn(Box<Call>),
    Find(Name, Sharing, Box<Expr>),
    Open(Box<Open>),
}

pub struct Fold {
    pub state: Name,
    pub start: Expr,
    pub binder: Binder,
    pub next: Expr,
}
