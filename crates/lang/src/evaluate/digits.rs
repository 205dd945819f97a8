//! Judging digits against a program that has not been compiled.

use super::evaluate;
use crate::{Halt, Judgement, Layer, LayerKind, LayerValue};
use ninefold_syntax::Program;
use ninefold_syntax::program::Cell;

/// [`evaluate`] for a program with no extra cells and no `find`. With no digits at all, they are all open.
pub fn evaluate_digits(program: &Program, digits: &[Option<i64>]) -> Result<Judgement, Halt> {
    let kind = LayerKind::Digits { first: Cell(0), count: program.grid.area() };
    let layer = Layer { name: "digits".to_owned(), kind, declared_as: ("digits".into(), 0) };
    let value = if digits.is_empty() { LayerValue::Open } else { LayerValue::Numbers(digits.to_vec()) };
    evaluate(program, &[layer], &vec![value])
}
