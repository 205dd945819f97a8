//! A value chosen for a `?`.

use ninefold_syntax::Span;
use ninefold_syntax::program::{Cell, Direction, Expr, ExprKind};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Datum {
    Int(i64),
    /// One of these numbers, while the evaluator is asked which of them fit.
    OneOf(Vec<i64>),
    /// One of these, while the solver chooses. The tag tells it from others in the same draft.
    Choice(usize, Vec<Datum>),
    Bool(bool),
    Cell(Cell),
    Direction(Direction),
    List(Vec<Datum>),
    /// Keys and values in turn.
    Map(Vec<Datum>),
}

impl Datum {
    pub fn of_literal(literal: &Expr) -> Option<Datum> {
        Some(match &literal.kind {
            ExprKind::Int(number) => Datum::Int(*number),
            ExprKind::Bool(holds) => Datum::Bool(*holds),
            ExprKind::Cell(cell) => Datum::Cell(*cell),
            ExprKind::Direction(direction) => Datum::Direction(*direction),
            ExprKind::List(items) => Datum::List(items.iter().map(Datum::of_literal).collect::<Option<_>>()?),
            ExprKind::Map(entries) => {
                let parts = entries.iter().flat_map(|(key, value)| [key, value]);
                Datum::Map(parts.map(Datum::of_literal).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    pub fn of_cells(cells: &[Cell]) -> Datum {
        Datum::List(cells.iter().copied().map(Datum::Cell).collect())
    }

    pub fn expr(&self, span: Span) -> Expr {
        let kind = match self {
            Datum::Int(number) => ExprKind::Int(*number),
            Datum::OneOf(numbers) => ExprKind::OpenArgument { tag: 0, values: numbers.to_vec() },
            Datum::Choice(tag, choices) => {
                let position = ExprKind::OpenArgument { tag: *tag, values: (1..=choices.len() as i64).collect() };
                let choices = ExprKind::List(choices.iter().map(|it| it.expr(span)).collect());
                ExprKind::Builtin(
                    ninefold_syntax::program::Builtin::Index,
                    [choices, position].map(|kind| Expr { kind, span }).into(),
                )
            }
            Datum::Bool(holds) => ExprKind::Bool(*holds),
            Datum::Cell(cell) => ExprKind::Cell(*cell),
            Datum::Direction(direction) => ExprKind::Direction(*direction),
            Datum::List(items) => ExprKind::List(items.iter().map(|item| item.expr(span)).collect()),
            Datum::Map(parts) => {
                ExprKind::Map(parts.chunks(2).map(|it| (it[0].expr(span), it[1].expr(span))).collect())
            }
        };
        Expr { kind, span }
    }

    pub fn has(&self, wanted: Cell) -> bool {
        match self {
            Datum::Cell(cell) => *cell == wanted,
            Datum::List(parts) | Datum::Map(parts) => parts.iter().any(|part| part.has(wanted)),
            _ => false,
        }
    }

    /// Its cells, in the order written.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Datum::Cell(cell) => vec![*cell],
            Datum::List(parts) | Datum::Map(parts) => parts.iter().flat_map(Datum::cells).collect(),
            _ => Vec::new(),
        }
    }
}

/// The cells of some values, sorted and each once.
pub fn footprint<'a>(values: impl IntoIterator<Item = &'a Datum>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = values.into_iter().flat_map(Datum::cells).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
