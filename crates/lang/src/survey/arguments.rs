//! Questions about a whole answer, for whoever tries out clues on it. The layers may come from a program that
//! differs in its clues.

use crate::evaluate::Complaints;
use crate::run::{Goal, Interpreter, Plain, Value};
use crate::term::{Node, Truth};
use crate::{Answer, Halt, Layer};
use ninefold_engine::{Mask, bits};
use ninefold_syntax::program::{Clue, Expr, ExprKind, Slot, Stmt, StmtKind};
use ninefold_syntax::{Program, Span};
use std::rc::Rc;

/// Those `values` of the program's one [`ExprKind::OpenArgument`], which has tag 0, that a walk on the answer does not
/// rule out. It is only a shortlist, since `every` does not list a call with an open argument.
pub fn fitting_numbers(program: &Program, layers: &[Layer], answer: &Answer, values: &[i64]) -> Result<Vec<i64>, Halt> {
    let (mut run, complaints) = (Interpreter::on_answer(program, layers, answer, None), Rc::new(Complaints::default()));
    run.add_layer(Layer::of_argument(0, values), &crate::LayerValue::Open);
    run.run(complaints.clone())?;
    let mut left: Mask = if complaints.breaches.borrow().is_empty() { Mask::MAX } else { 0 };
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
    program.clues.push(Clue { stmt: Stmt::new(kind, expr.span), slots: slots + 1 });
    let mut run = match solution {
        Some((layers, answer)) => Interpreter::on_answer(&program, layers, answer, None),
        None => Interpreter::on_unknowns(&program, None),
    };
    run.walk(Goal::Sets, Rc::new(Plain))?;
    run.aim_at(Goal::Requirements, Rc::new(Plain));
    run.site.clue = program.clues.len() - 1;
    let value = run.in_frame(slots + 1, [], |run| run.eval(expr));
    Ok(literal(&value.map_err(|interruption| run.halt_for(*interruption))?, expr.span))
}

fn literal(value: &Value, span: Span) -> Option<Expr> {
    let all = |values: &[Value]| values.iter().map(|value| literal(value, span)).collect::<Option<Vec<_>>>();
    let kind = match value {
        _ if !value.is_known() => return None,
        Value::Int(number) => ExprKind::Int(*number),
        Value::Test(test) => ExprKind::Bool(test.known()?),
        Value::Cell(_) => ExprKind::Cell(value.as_cell()?),
        Value::Direction(_) => ExprKind::Direction(value.direction().ok()?),
        Value::List(list) => ExprKind::List(all(&list.items)?),
        Value::Map(map) => ExprKind::Map(all(&map.keys.items)?.into_iter().zip(all(&map.values)?).collect()),
        _ => return None,
    };
    Some(Expr { kind, span })
}
