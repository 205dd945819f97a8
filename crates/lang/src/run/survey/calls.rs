//! A program as rule calls with plain arguments, for formats that know rules by name.

use crate::Halt;
use crate::run::interruption::Run;
use crate::run::passes::Pass;
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::Program;
use ninefold_syntax::program::{Builtin, Call, Calls, Claim, Data, Expr, ExprKind, RuleId, Stmt, StmtKind};

/// The calls that each clue makes, without compiling.
pub fn calls(program: &Program) -> Result<Calls, Halt> {
    let mut run = Interpreter::on_unknowns(program, None);
    run.run_pass(Pass::SetValues)?;
    let sets_values = program.clues.iter().any(|clue| run.takes_part(&clue.stmt));
    run.pass = Pass::Calls;
    let mut clues = vec![Vec::new(); program.clues.len()];
    for (index, clue) in program.clues.iter().enumerate() {
        run.clue = index;
        let result = run.in_frame(clue.slots, [], |run| run.add_claims(&clue.stmt, &mut clues[index]));
        result.map_err(|interruption| run.halt_for(*interruption))?;
    }
    Ok(Calls { clues, sets_values, sets_digits: !run.held.is_empty() })
}

impl Interpreter<'_> {
    fn add_all_claims(&mut self, statements: &[Stmt], claims: &mut Vec<Claim>) -> Run<()> {
        statements.iter().try_for_each(|statement| self.add_claims(statement, claims))
    }

    fn add_claims(&mut self, statement: &Stmt, claims: &mut Vec<Claim>) -> Run<()> {
        let lapses = self.lapses;
        let claim = self.claim_of(statement, claims).map_err(|interruption| interruption.at(statement.span))?;
        // A value that is missing in some answers rules those out. Within a call, that is the rule's own business.
        let has_lapsed = self.lapses > lapses;
        self.lapses = lapses;
        for claim in claim.into_iter().chain(has_lapsed.then_some(Claim::Other)) {
            if claim != Claim::Other || claims.last() != Some(&Claim::Other) {
                claims.push(claim);
            }
        }
        Ok(())
    }

    /// The claims of the statements within it go straight to `inner`.
    fn claim_of(&mut self, statement: &Stmt, inner: &mut Vec<Claim>) -> Run<Option<Claim>> {
        self.charge(1)?;
        match &statement.kind {
            StmtKind::Draw { .. } | StmtKind::Aid(_) | StmtKind::Expect { fatal: false, .. } => {}
            StmtKind::Expect { .. } => self.execute(statement)?,
            StmtKind::Let { value, .. } => {
                self.execute(statement)?;
                let value = match value.kind {
                    ExprKind::Global(global, _) => &self.program.globals[global.0 as usize].body,
                    _ => value,
                };
                return Ok(matches!(value.kind, ExprKind::Find { .. }).then_some(Claim::Other));
            }
            StmtKind::For { binder, body } => self.for_each(binder, &mut |this| this.add_all_claims(body, inner))?,
            StmtKind::If { test, then, otherwise } => {
                let test = self.eval_test(test)?;
                self.under(test, |this| this.add_all_claims(then, inner))?;
                self.under(!test, |this| this.add_all_claims(otherwise, inner))?;
            }
            StmtKind::Call { rule, args, drawn } if self.guards.is_empty() => {
                return Ok(Some(self.claim_of_call(*rule, args, *drawn)?));
            }
            StmtKind::Require { test, .. } if self.guards.is_empty() && is_made_of_calls(test) => {
                return Ok(Some(match self.claim_of_test(test)? {
                    call @ Claim::Call(_) => Claim::All(vec![call]),
                    tree => tree,
                }));
            }
            _ => return Ok(Some(Claim::Other)),
        }
        Ok(None)
    }

    fn claim_of_test(&mut self, test: &Expr) -> Run<Claim> {
        if let ExprKind::Holds { rule, args, .. } = &test.kind {
            return self.claim_of_call(*rule, args, false);
        }
        let is_any = matches!(test.kind, ExprKind::Or(_) | ExprKind::Builtin(Builtin::Any, _));
        let claims = operands(test).iter().map(|operand| self.claim_of_test(operand)).collect::<Run<_>>()?;
        Ok(if is_any { Claim::Any(claims) } else { Claim::All(claims) })
    }

    fn claim_of_call(&mut self, rule: RuleId, written: &[Expr], drawn: bool) -> Run<Claim> {
        let (rule, values) = (&self.program.rules[rule.0 as usize], self.eval_all(written)?);
        let arguments = values.iter().map(|value| self.data(value)).collect::<Run<Vec<_>>>()?;
        let mut body = Vec::new();
        self.in_frame(rule.slots, values, |this| this.add_all_claims(&rule.body, &mut body))?;
        let built_in = self.program.sources[rule.span.file.0 as usize].built_in;
        let arguments = rule.parameters.iter().cloned().zip(arguments).collect();
        // Each call and argument is kept, so they count for more than a step.
        self.charge(100)?;
        Ok(Claim::Call(Call { rule: rule.name.clone(), built_in, drawn, arguments, body }))
    }

    fn data(&mut self, value: &Value) -> Run<Data> {
        self.charge(4)?;
        let mut all = |values: &[Value]| values.iter().map(|value| self.data(value)).collect::<Run<Vec<_>>>();
        Ok(match value {
            _ if !value.is_known() => Data::Unknown,
            Value::None => Data::None,
            Value::Int(number) => Data::Int(*number),
            Value::Test(test) => Data::Bool(*test == Truth::TRUE),
            Value::Cell(_) => Data::Cell(value.cell()?),
            Value::Direction(_) => Data::Direction(value.direction()?),
            Value::Text(text) => Data::Text(text.to_string()),
            Value::List(list) => Data::List(all(&list.items)?),
            Value::Map(map) => Data::Map(all(&map.keys.items)?.into_iter().zip(all(&map.values)?).collect()),
            _ => Data::Unknown,
        })
    }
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
