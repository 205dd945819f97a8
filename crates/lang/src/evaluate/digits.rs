//! Judging digits against a program that has not been compiled.

use super::{Entries, Judge, Premises};
use crate::run::Interpreter;
use crate::{Halt, Judgement, LayerValue};
use ninefold_syntax::Program;

/// Judges digits as a player's, for a program with no extra cells and no `find`. With no digits at all, they are all open.
pub fn evaluate_digits(program: &Program, digits: &[Option<i64>]) -> Result<Judgement, Halt> {
    let layer = Interpreter::on_unknowns(program, None).layers.list.swap_remove(0).layer;
    let value = if digits.is_empty() { LayerValue::Open } else { LayerValue::Numbers(digits.to_vec()) };
    let (layers, answer) = ([layer], vec![value]);
    let mut entries = Entries::new(&program.grid, &layers, &answer);
    let is_live = !digits.is_empty() && !entries.is_whole();
    if is_live {
        Premises::of(program, None)?.fill(&mut entries, |_| true);
    }
    Judge { program, stop: None, is_compiled: false, with_expects: true, is_live }.judge(entries)
}
