//! The effect of a statement.

use super::expressions::Arguments;
use super::interruption::Run;
use super::passes::Pass;
use super::{Interpreter, Value};
use ninefold_syntax::Span;
use ninefold_syntax::program::{Advice, Binder, Expr, RuleId, Slot, Stmt, StmtKind};

impl Interpreter<'_> {
    pub(super) fn execute_all(&mut self, statements: &[Stmt]) -> Run<()> {
        for statement in statements {
            if matches!(statement.kind, StmtKind::Let { .. }) || self.takes_part(statement) {
                self.execute(statement)?;
            }
        }
        Ok(())
    }

    pub(super) fn execute(&mut self, statement: &Stmt) -> Run<()> {
        let span = statement.span;
        let result = match &statement.kind {
            StmtKind::Call { rule, args, .. } => self.execute_call(*rule, args, span),
            StmtKind::Require { test, complaint, mark } => {
                self.execute_require(test, complaint.as_ref(), mark.as_ref(), span)
            }
            StmtKind::Expect { test, advice, fatal } => self.execute_expect(test, advice, *fatal, span),
            StmtKind::Let { slot, value, if_none } => self.execute_let(*slot, value, if_none.as_ref(), span),
            StmtKind::SetValue { what, cell, value } => self.execute_set(*what, cell, value),
            StmtKind::For { binder, body } => self.execute_for(binder, body),
            StmtKind::If { test, then, otherwise } => self.execute_if(test, then, otherwise),
            StmtKind::Draw { .. } | StmtKind::Aid(_) => Ok(()),
        };
        result.map_err(|interruption| interruption.at(span))
    }

    fn execute_if(&mut self, test: &Expr, then: &[Stmt], otherwise: &[Stmt]) -> Run<()> {
        let test = self.eval_test(test)?;
        self.under(test, |this| this.execute_all(then))?;
        self.under(!test, |this| this.execute_all(otherwise))?;
        Ok(())
    }

    fn execute_call(&mut self, rule: RuleId, written: &[Expr], span: Span) -> Run<()> {
        self.charge(1)?;
        let arguments = self.eval_all(written)?;
        if self.pass == Pass::Collect(rule) {
            self.collect(arguments);
            return Ok(());
        }
        let subject = self.call_subject(rule, &arguments, written, span);
        self.about(subject, |this| this.run_rule(rule, arguments))
    }

    /// A private rule is a helper: what it requires goes by the name of the rule that called it.
    pub(super) fn is_public(&self, rule: RuleId) -> bool {
        self.rule.is_none() || !self.program.rules[rule.0 as usize].name.starts_with('_')
    }

    pub(super) fn run_rule(&mut self, id: RuleId, arguments: Arguments) -> Run<()> {
        let rule = &self.program.rules[id.0 as usize];
        let is_public = self.is_public(id);
        let outer = (self.rule, self.in_public_rule);
        (self.rule, self.in_public_rule) = (if is_public { Some(id) } else { self.rule }, is_public);
        let result = self.in_frame(rule.slots, arguments, |this| {
            let result = this.execute_all(&rule.body[..rule.solving]);
            this.complain_of_missing_value(result)
        });
        (self.rule, self.in_public_rule) = outer;
        result
    }

    fn execute_for(&mut self, binder: &Binder, body: &[Stmt]) -> Run<()> {
        if self.pass == Pass::SetValues {
            return self.set_in_order(binder, &mut |this| this.execute_all(body));
        }
        if !self.lists_subjects(binder) {
            let mut turn = |this: &mut Self| if this.is_beyond_judging() { Ok(()) } else { this.execute_all(body) };
            return self.for_each(binder, &mut turn);
        }
        self.for_each(binder, &mut |this| {
            let subject = this.item_subject(binder);
            this.about(subject, |this| this.execute_all(body))
        })
    }

    fn execute_expect(&mut self, test: &Expr, advice: &Advice, fatal: bool, span: Span) -> Run<()> {
        if !fatal {
            return self.advise(test, advice, span);
        }
        let holds = self.eval_test(test)?;
        self.expect(holds, test, advice, span)
    }

    fn execute_let(&mut self, slot: Slot, expr: &Expr, if_none: Option<&Advice>, span: Span) -> Run<()> {
        let Some(advice) = if_none else {
            let value = self.eval_for_later(expr)?;
            self.bind(slot, value);
            return Ok(());
        };
        let mut value = self.eval(expr)?;
        let is_none = self.equal(&value, &Value::None)?;
        self.expect(!is_none, expr, advice, span)?;
        if let Value::Choice(cases) = &value {
            value = self.merge(cases.iter().filter(|case| !matches!(case.1, Value::None)).cloned().collect())?;
        }
        *self.slot(slot) = value;
        Ok(())
    }
}
