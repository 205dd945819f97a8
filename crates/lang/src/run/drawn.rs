//! Rule calls that are used as tests, and marked `drawn`. They are drawn whether they hold or not.

use super::{Interpreter, Run};
use ninefold_syntax::program::{Expr, ExprKind, Stmt, StmtKind};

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

pub(super) fn has_drawn_test(statement: &Stmt) -> bool {
    tests_of(statement).iter().any(has_drawn_call)
}

fn has_drawn_call(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Holds { drawn: true, .. }) || expr.parts().into_iter().any(has_drawn_call)
}

impl Interpreter<'_> {
    pub(super) fn call_drawn_tests(&mut self, expr: &Expr) -> Run<()> {
        self.charge(1)?;
        let within = |this: &mut Self, parts: &[&Expr]| parts.iter().try_for_each(|it| this.call_drawn_tests(it));
        match &expr.kind {
            _ if !has_drawn_call(expr) => Ok(()),
            ExprKind::Holds { rule, args, drawn: true } => {
                within(self, &expr.parts())?;
                if self.rule_leads_to(self.goal, *rule) {
                    self.execute_call(*rule, args, true, expr.span)
                } else {
                    Ok(())
                }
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
