//! A value chosen for a `?`.

use ninefold_syntax::Span;
use ninefold_syntax::program::Builtin;
use ninefold_syntax::program::{Cell, Direction, Expr, ExprKind};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Literal {
    Int(i64),
    /// One of these numbers, while the evaluator is asked which of them fit.
    OneOf(Vec<i64>),
    /// One of these, while the solver chooses. The tag tells it from others in the same draft.
    Choice(usize, Vec<Literal>),
    Bool(bool),
    Cell(Cell),
    Direction(Direction),
    List(Vec<Literal>),
    /// Keys and values in turn.
    Map(Vec<Literal>),
}

impl Literal {
    pub fn of_literal(literal: &Expr) -> Option<Literal> {
        Some(match &literal.kind {
            ExprKind::Int(number) => Literal::Int(*number),
            ExprKind::Bool(holds) => Literal::Bool(*holds),
            ExprKind::Cell(cell) => Literal::Cell(*cell),
            ExprKind::Direction(direction) => Literal::Direction(*direction),
            ExprKind::List(items) => Literal::List(items.iter().map(Literal::of_literal).collect::<Option<_>>()?),
            ExprKind::Map(entries) => {
                let parts = entries.iter().flat_map(|(key, value)| [key, value]);
                Literal::Map(parts.map(Literal::of_literal).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    pub fn of_cells(cells: &[Cell]) -> Literal {
        Literal::List(cells.iter().copied().map(Literal::Cell).collect())
    }

    pub fn expr(&self, span: Span) -> Expr {
        let kind = match self {
            Literal::Int(number) => ExprKind::Int(*number),
            Literal::OneOf(numbers) => ExprKind::OpenArgument { tag: 0, values: numbers.to_vec() },
            Literal::Choice(tag, choices) => {
                let position = ExprKind::OpenArgument { tag: *tag, values: (1..=choices.len() as i64).collect() };
                let choices = ExprKind::List(choices.iter().map(|it| it.expr(span)).collect());
                ExprKind::Builtin(Builtin::Index, [choices, position].map(|kind| Expr { kind, span }).into())
            }
            Literal::Bool(holds) => ExprKind::Bool(*holds),
            Literal::Cell(cell) => ExprKind::Cell(*cell),
            Literal::Direction(direction) => ExprKind::Direction(*direction),
            Literal::List(items) => ExprKind::List(items.iter().map(|item| item.expr(span)).collect()),
            Literal::Map(parts) => {
                ExprKind::Map(parts.chunks(2).map(|it| (it[0].expr(span), it[1].expr(span))).collect())
            }
        };
        Expr { kind, span }
    }

    pub fn has(&self, wanted: Cell) -> bool {
        match self {
            Literal::Cell(cell) => *cell == wanted,
            Literal::List(parts) | Literal::Map(parts) => parts.iter().any(|part| part.has(wanted)),
            _ => false,
        }
    }

    /// Its cells, in the order written.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Literal::Cell(cell) => vec![*cell],
            Literal::List(parts) | Literal::Map(parts) => parts.iter().flat_map(Literal::cells).collect(),
            _ => Vec::new(),
        }
    }
}

/// The cells of some values, sorted and each once.
pub fn footprint<'a>(values: impl IntoIterator<Item = &'a Literal>) -> Vec<Cell> {
    crate::sorted(values.into_iter().flat_map(Literal::cells))
}
