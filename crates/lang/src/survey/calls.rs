//! A program as rule calls with plain arguments, for formats that know rules by name.

use crate::Halt;
use crate::run::{Finding, Goal, Interpreter, Plain, Require, RuleCall, Run, Value, Visitor};
use ninefold_syntax::Program;
use ninefold_syntax::program::{Builtin, Call, Calls, Claim, Data, Expr, ExprKind, RuleId};
use std::cell::RefCell;
use std::rc::Rc;

/// Each call and argument is kept, so they count for more than a step.
const STEPS_A_CALL: usize = 100;

/// The calls that each clue makes, without compiling.
pub fn calls(program: &Program) -> Result<Calls, Halt> {
    let (mut run, claims) = (Interpreter::on_unknowns(program, None), Rc::new(Claims::default()));
    run.walk(Goal::Sets, Rc::new(Plain))?;
    let sets_values = program.clues.iter().any(|clue| run.leads_to(Goal::Sets, &clue.stmt));
    run.aim_at(Goal::Everything, claims.clone());
    let clues: Run<_> = (0..program.clues.len()).map(|clue| claims.of(&mut run, |run| run.walk_clue(clue))).collect();
    let clues = clues.map_err(|interruption| run.halt_for(*interruption))?;
    Ok(Calls { clues, sets_values, sets_digits: !run.layers.held.is_empty() || program.grid.has_blanks })
}

/// Those of the clue or the rule that is being walked.
#[derive(Default)]
struct Claims(RefCell<Vec<Claim>>);

impl Visitor for Claims {
    fn require(&self, run: &mut Interpreter, require: Require) -> Run<()> {
        let is_plain = run.guards.is_empty() && is_made_of_calls(require.test);
        self.add(match if is_plain { self.of_test(run, require.test)? } else { Claim::Other } {
            call @ Claim::Call(_) => Claim::All(vec![call]),
            other => other,
        });
        Ok(())
    }

    fn find(&self, _: &mut Interpreter, _: &Finding, _: Option<usize>) -> Run<()> {
        self.add(Claim::Other);
        Ok(())
    }

    fn set(&self) {
        self.add(Claim::Other);
    }

    fn call(&self, run: &mut Interpreter, call: RuleCall) -> Run<()> {
        let is_sure = run.guards.is_empty();
        self.add(if is_sure { self.of_call(run, call.rule, &call.arguments, call.is_drawn)? } else { Claim::Other });
        Ok(())
    }
}

impl Claims {
    fn add(&self, claim: Claim) {
        let mut claims = self.0.borrow_mut();
        if claim != Claim::Other || claims.last() != Some(&Claim::Other) {
            claims.push(claim);
        }
    }

    fn of(&self, run: &mut Interpreter, walk: impl FnOnce(&mut Interpreter) -> Run<()>) -> Run<Vec<Claim>> {
        let (outer, caveats) = (self.0.take(), run.caveats);
        let result = walk(run);
        // A value that is missing in some answers rules those out. Within a call, that is the rule's own business.
        if std::mem::replace(&mut run.caveats, caveats) > caveats {
            self.add(Claim::Other);
        }
        let inner = self.0.replace(outer);
        result.map(|()| inner)
    }

    fn of_test(&self, run: &mut Interpreter, test: &Expr) -> Run<Claim> {
        if let ExprKind::Holds { rule, args, .. } = &test.kind {
            let arguments = run.eval_all(args)?;
            return self.of_call(run, *rule, &arguments, false);
        }
        let is_any = matches!(test.kind, ExprKind::Or(_) | ExprKind::Builtin(Builtin::Any, _));
        let claims = operands(test).iter().map(|operand| self.of_test(run, operand)).collect::<Run<_>>()?;
        Ok(if is_any { Claim::Any(claims) } else { Claim::All(claims) })
    }

    fn of_call(&self, run: &mut Interpreter, id: RuleId, values: &[Value], drawn: bool) -> Run<Claim> {
        let rule = &run.program.rules[id.0 as usize];
        let arguments = values.iter().map(|value| data(run, value)).collect::<Run<Vec<_>>>()?;
        let body = self.of(run, |run| run.enter(id, values.into()))?;
        let built_in = run.program.sources[rule.span.file.0 as usize].built_in;
        let arguments = rule.parameters.iter().cloned().zip(arguments).collect();
        run.charge(STEPS_A_CALL)?;
        Ok(Claim::Call(Call { rule: rule.name.clone(), built_in, drawn, arguments, body }))
    }
}

fn data(run: &mut Interpreter, value: &Value) -> Run<Data> {
    run.charge(4)?;
    run.charge_whole(value)?;
    Ok(value.data())
}

/// What an `and` or an `or` joins, or the list that is written out in `all` or `any`.
fn operands(test: &Expr) -> &[Expr] {
    match &test.kind {
        ExprKind::And(operands) | ExprKind::Or(operands) => operands,
        ExprKind::Builtin(Builtin::All | Builtin::Any, list) if let ExprKind::List(operands) = &list[0].kind => {
            operands
        }
        _ => &[],
    }
}

fn is_made_of_calls(test: &Expr) -> bool {
    let operands = operands(test);
    matches!(test.kind, ExprKind::Holds { .. }) || !operands.is_empty() && operands.iter().all(is_made_of_calls)
}
