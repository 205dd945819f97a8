//! Rule calls that are used as tests, and marked `drawn`. They are drawn whether they hold or not.

use super::Survey;
use crate::run::Interpreter;
use crate::run::interruption::Run;
use ninefold_syntax::program::{Expr, ExprKind, RuleId, Stmt, StmtKind};

/// The statement's own expressions that can hold such a call.
pub(super) fn tests_of(statement: &Stmt) -> &[Expr] {
    match &statement.kind {
        StmtKind::Call { args, .. } => args,
        StmtKind::For { binder, .. } => std::slice::from_ref(&binder.source),
        StmtKind::Require { test, .. } | StmtKind::Expect { test, .. } | StmtKind::If { test, .. } => {
            std::slice::from_ref(test)
        }
        StmtKind::Let { value, .. } | StmtKind::SetValue { value, .. } => std::slice::from_ref(value),
        StmtKind::Draw { .. } | StmtKind::Aid(_) => &[],
    }
}

/// The rule of each such call that is written in the statement itself.
pub(in crate::run) fn drawn_rules(statement: &Stmt) -> Vec<RuleId> {
    let (mut rules, mut left) = (Vec::new(), Vec::from_iter(tests_of(statement).iter().rev()));
    while let Some(expr) = left.pop() {
        if let ExprKind::Holds { rule, drawn: true, .. } = expr.kind {
            rules.push(rule);
        }
        left.extend(expr.parts().into_iter().rev());
    }
    rules
}

fn has_drawn_call(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Holds { drawn: true, .. }) || expr.parts().into_iter().any(has_drawn_call)
}

impl<'a> Interpreter<'a> {
    pub(super) fn draw_calls_in(&mut self, expr: &Expr, survey: &mut Survey<'_, 'a>) -> Run<()> {
        self.charge(1)?;
        let mut within =
            |this: &mut Self, parts: &[&Expr]| parts.iter().try_for_each(|it| this.draw_calls_in(it, survey));
        match &expr.kind {
            _ if !has_drawn_call(expr) => Ok(()),
            ExprKind::Holds { rule, args, drawn: true } => {
                within(self, &expr.parts())?;
                self.survey_call(*rule, args, survey)
            }
            ExprKind::ListOf { item, qualifiers } => self.for_each_match(qualifiers, &mut |this| within(this, &[item])),
            ExprKind::MapOf { value, qualifiers, .. } => {
                self.for_each_match(qualifiers, &mut |this| within(this, &[value]))
            }
            ExprKind::Fold { start, binder, next, .. } => {
                within(self, &[start])?;
                self.for_each(binder, &mut |this| within(this, &[next]))
            }
            ExprKind::If { test, then, otherwise } => {
                within(self, &[test])?;
                let test = self.eval_test(test)?;
                self.under(test, |this| within(this, &[then]))?;
                self.under(!test, |this| within(this, &[otherwise])).map(drop)
            }
            _ => within(self, &expr.parts()),
        }
    }
}
