//! Questions about a whole answer, for whoever tries out clues on it. The layers may come from a program that
//! differs in its clues.

use crate::run::Interpreter;
use crate::term::{Node, Truth};
use crate::{Answer, Halt, Layer, LayerKind, LayerValue};
use ninefold_engine::{Mask, bits};
use ninefold_syntax::program::{Builtin, Clue, Expr, ExprKind, Sharing, Slot, Stmt, StmtKind};
use ninefold_syntax::{Program, Span};

/// No file can give a layer this name.
pub(crate) const OPEN_NUMBER: &str = "?";

/// An expression for a number that is one of `values`: two to 64 of them, ascending. See [`fitting_numbers`].
pub fn open_number(values: &[i64], span: Span) -> Expr {
    find_number(OPEN_NUMBER, values.iter().copied(), span)
}

/// An expression for one of two to 64 `choices`, for the solver to pick. It may even be the end of a path.
pub fn open_choice(tag: usize, choices: Vec<Expr>, span: Span) -> Expr {
    let position = find_number(&choice_layer(tag), 1..=choices.len() as i64, span);
    Expr { kind: ExprKind::Builtin(Builtin::Index, vec![Expr { kind: ExprKind::List(choices), span }, position]), span }
}

/// The name of the layer that holds the position, from 1, of what is picked for an [`open_choice`].
pub fn choice_layer(tag: usize) -> String {
    format!("{OPEN_NUMBER}{tag}")
}

fn find_number(name: &str, values: impl Iterator<Item = i64>, span: Span) -> Expr {
    let at = |kind| Expr { kind, span };
    let list = at(ExprKind::List(values.map(|value| at(ExprKind::Int(value))).collect()));
    let layers = at(ExprKind::Builtin(Builtin::NewNumber, vec![list])).into();
    at(ExprKind::Find { name: name.into(), sharing: Sharing::Shared, layers })
}

/// Those `values` of the program's [`open_number`] that one run on the answer does not rule out. It is only a
/// shortlist, since `every` does not list a call with an open argument.
pub fn fitting_numbers(program: &Program, layers: &[Layer], answer: &Answer, values: &[i64]) -> Result<Vec<i64>, Halt> {
    let mut run = Interpreter::on_answer(program, layers, answer);
    let (name, kind) = (OPEN_NUMBER.to_string(), LayerKind::Number(values.to_vec()));
    run.add_layer(Layer { name, kind, declared_as: (OPEN_NUMBER.into(), 0) }, &LayerValue::Open);
    run.run()?;
    let mut left: Mask = if run.breaches.is_empty() { Mask::MAX } else { 0 };
    for requirement in &run.requirements {
        let holds = run.terms.implies(requirement.guard, requirement.test);
        left &= match *run.terms.node(holds.id()) {
            Node::Is(leaf, mask) if **run.terms.values(leaf) == *values => {
                if holds.is_negated() {
                    !mask
                } else {
                    mask
                }
            }
            _ if holds == Truth::FALSE => 0,
            _ => Mask::MAX,
        };
    }
    Ok(bits(left).filter_map(|bit| values.get(bit as usize).copied()).collect())
}

/// The value of `expr`, which runs in a frame of `slots`, written as a literal. With no `solution`, it must not
/// depend on one. Nothing if it does, or if it has no literal.
pub fn work_out(
    program: &Program,
    solution: Option<(&[Layer], &Answer)>,
    expr: &Expr,
    slots: u32,
) -> Result<Option<Expr>, Halt> {
    // As a clue, so that a mistake in it is reported like any other.
    let mut program = program.clone();
    let kind = StmtKind::Let { slot: Slot(slots), value: expr.clone(), if_none: None };
    program.clues.push(Clue { stmt: Stmt { kind, span: expr.span }, slots: slots + 1 });
    let mut run = match solution {
        Some((layers, answer)) => Interpreter::on_answer(&program, layers, answer),
        None => Interpreter::on_unknowns(&program, None),
    };
    run.literal_of_last_clue(expr)
}
