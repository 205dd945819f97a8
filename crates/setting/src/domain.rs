//! What a `?` may become.

use crate::literal::Literal;
use ninefold_lang::{Halt, work_out};
use ninefold_syntax::program::{Direction, Expr, Grid};
use ninefold_syntax::template::{Figure, Hole};
use ninefold_syntax::{Diagnostic, Program, Span};
use std::ops::RangeInclusive;

/// No `?` has more choices.
const MOST_NUMBERS: i64 = 10_000;

pub enum Domain {
    /// Ascending.
    Numbers(Vec<i64>),
    /// Any cell of the grid.
    Cell,
    Values(Vec<Literal>),
    Shape(Figure, RangeInclusive<usize>),
    /// A list, or a map as keys and values in turn, made of so many rounds through the `parts`.
    Collection {
        is_map: bool,
        rounds: RangeInclusive<usize>,
        parts: Vec<Domain>,
    },
}

impl Domain {
    /// `slots` is the size of the frame of the hole's clue.
    pub fn of_hole(program: &Program, hole: &Hole, span: Span, slots: u32) -> Result<Domain, Halt> {
        let grid = &program.grid;
        Ok(match hole {
            Hole::Int => Domain::Numbers(usual_numbers(grid).map(Vec::from_iter).ok_or_else(|| {
                let error = Diagnostic::error(span, "with digits this large, there are too many numbers to try");
                error.hint("list them, as in `? in digits`")
            })?),
            Hole::Bool => Domain::Values(vec![Literal::Bool(false), Literal::Bool(true)]),
            Hole::Cell => Domain::Cell,
            Hole::Direction => Domain::Values(Direction::NAMED.iter().map(|way| Literal::Direction(way.1)).collect()),
            Hole::Shape(_, cells) if cells.least as usize > grid.cells().count() => {
                return Err(Diagnostic::error(span, format!("the grid has only {} cells", grid.cells().count())).into());
            }
            Hole::Shape(figure, cells) => Domain::Shape(*figure, cells.least as usize..=cells.most as usize),
            Hole::Among(list) => among(program, list, slots)?,
        })
    }
}

/// What a bare `?` stands for where a number is wanted, unless those are too many to try.
pub fn usual_numbers(grid: &Grid) -> Option<RangeInclusive<i64>> {
    let side = i64::from(grid.part_size.0.max(grid.part_size.1));
    let (least, most) = (grid.lowest.min(0) * side, grid.highest.max(1) * side);
    (most - least <= MOST_NUMBERS).then_some(least..=most)
}

fn among(program: &Program, list: &Expr, slots: u32) -> Result<Domain, Halt> {
    let mut values = match known(program, list, slots)? {
        Literal::List(values) if (1..=MOST_NUMBERS as usize).contains(&values.len()) => values,
        _ => return Err(Diagnostic::error(list.span, format!("this must list 1 to {MOST_NUMBERS} choices")).into()),
    };
    values.sort();
    values.dedup();
    let number = |value: &Literal| if let Literal::Int(number) = *value { Some(number) } else { None };
    Ok(values.iter().map(number).collect::<Option<_>>().map_or(Domain::Values(values), Domain::Numbers))
}

/// The value of an expression that must not depend on the solution.
pub fn known(program: &Program, expr: &Expr, slots: u32) -> Result<Literal, Halt> {
    let literal = work_out(program, None, expr, slots)?;
    literal.as_ref().and_then(Literal::of_literal).ok_or_else(|| {
        let error = Diagnostic::error(expr.span, "this must be known before the puzzle is solved, and hold no `none`");
        error.hint("say what depends on the solution with `wish`").into()
    })
}
