//! The walk over statements.

use super::expressions::Arguments;
use super::partial::Partial;
use super::{Goal, Interpreter, Require, RuleCall, Run, Site, Value, Visitor};
use crate::Halt;
use crate::term::Truth;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Advice, Expr, Purpose, RuleId, Slot, Stmt, StmtKind};
use std::rc::Rc;

impl Interpreter<'_> {
    /// Walks to all that solving needs. The order of clues never matters to `value`, so the `set`s come first.
    pub fn run(&mut self, visitor: Rc<dyn Visitor>) -> Result<(), Halt> {
        self.walk(Goal::Sets, visitor.clone())?;
        self.walk(Goal::Requirements, visitor)
    }

    /// Walks every clue as far as it leads to the goal.
    pub fn walk(&mut self, goal: Goal, visitor: Rc<dyn Visitor>) -> Result<(), Halt> {
        self.aim_at(goal, visitor);
        for clue in 0..self.program.clues.len() {
            self.walk_clue(clue).map_err(|interruption| self.halt_for(*interruption))?;
        }
        match goal {
            Goal::Sets => self.demand_blanks(),
            Goal::Requirements => self.state_demands().map_err(|interruption| self.halt_for(*interruption))?,
            _ => {}
        }
        if goal == Goal::Requirements && !self.layers.are_given {
            self.layers.helpers.ensure_all_met()?;
        }
        // A value that was sometimes missing may have been part of an `expect`.
        self.has_open_expects |= self.caveats > 0;
        Ok(())
    }

    /// Prepares for [`Self::walk_clue`].
    pub fn aim_at(&mut self, goal: Goal, visitor: Rc<dyn Visitor>) {
        (self.goal, self.visitor) = (goal, visitor);
        self.layers.helpers.rewind_all();
    }

    pub fn walk_clue(&mut self, index: usize) -> Run<()> {
        let clue = &self.program.clues[index];
        let statements = std::slice::from_ref(&clue.stmt);
        if !self.takes_part(&clue.stmt) {
            return Ok(());
        }
        self.site = Site { clue: index, needs: self.needs_of(statements), ..Site::default() };
        self.in_frame(clue.slots, [], |this| {
            let result = this.execute_all(statements);
            let result = if this.terms.is_overgrown() { this.check_limits() } else { result };
            this.unless_forgiven(result)
        })?;
        if self.goal == Goal::Requirements { self.state_demands() } else { Ok(()) }
    }

    /// Walks the body of a rule. A private one is a helper: what it does goes by the name of the rule that called it.
    pub fn enter(&mut self, id: RuleId, arguments: Arguments) -> Run<()> {
        let (rule, is_public) = (&self.program.rules[id.0 as usize], self.is_public(id));
        let body = if self.goal.is_survey() { &rule.body } else { &rule.body[..rule.solving] };
        let inner = Site {
            clue: self.site.clue,
            rule: if is_public { Some(id) } else { self.site.rule },
            is_in_public_rule: is_public,
            needs: self.needs_of_rule(id),
        };
        let outer = std::mem::replace(&mut self.site, inner);
        let result = self.in_frame(rule.slots, arguments, |this| {
            let result = this.execute_all(body);
            this.unless_forgiven(result)
        });
        self.site = outer;
        result
    }

    pub fn is_public(&self, rule: RuleId) -> bool {
        self.site.rule.is_none() || !self.program.rules[rule.0 as usize].name.starts_with('_')
    }

    /// The visitor, unless a rule is being run as a test.
    fn current_visitor(&self) -> Rc<dyn Visitor> {
        if self.trials.is_empty() { self.visitor.clone() } else { Rc::new(super::Plain) }
    }

    #[inline]
    fn unless_forgiven(&mut self, result: Run<()>) -> Run<()> {
        result.or_else(|interruption| self.current_visitor().interrupted(self, interruption))
    }

    #[inline]
    fn execute_all(&mut self, statements: &[Stmt]) -> Run<()> {
        let least = if self.goal == Goal::Requirements { self.least_purpose() } else { Purpose::Showing };
        for statement in statements.iter().filter(|statement| statement.purpose >= least) {
            let execute = |this: &mut Self| this.execute(statement).map_err(|cause| cause.at(statement.span));
            if self.grid.has_blanks { self.skipping_blanks(execute).map(drop) } else { execute(self) }?;
        }
        Ok(())
    }

    /// Runs what a statement holds, unless a blank cell skips that statement.
    #[inline]
    fn unless_skipped(&mut self, body: impl FnOnce(&mut Self) -> Run<()>) -> Run<()> {
        self.under(self.filled_here(), body).map(drop)
    }

    fn execute_block(&mut self, statements: &[Stmt]) -> Run<()> {
        self.unless_skipped(|this| this.execute_all(statements))
    }

    #[inline(never)]
    fn execute(&mut self, statement: &Stmt) -> Run<()> {
        let span = statement.span;
        if self.goal.follows_drawn_tests() {
            self.charge(1)?;
            super::drawn::tests_of(statement).iter().try_for_each(|test| self.call_drawn_tests(test))?;
        }
        match &statement.kind {
            StmtKind::Let { slot, value, if_none } if self.is_needed(*slot) => {
                self.execute_let(*slot, value, if_none.as_ref(), span)
            }
            _ if self.goal != Goal::Requirements && !self.is_itself_wanted(statement) => Ok(()),
            StmtKind::Let { .. } => Ok(()),
            StmtKind::Call { rule, args, drawn } => self.execute_call(*rule, args, *drawn, span),
            StmtKind::Require { test, complaint, mark } => {
                let (complaint, mark) = (complaint.as_ref(), mark.as_ref());
                self.current_visitor().require(self, Require { test, complaint, mark, span })
            }
            StmtKind::Expect { test, advice, fatal: false } => self.visitor.clone().advise(self, test, advice, span),
            StmtKind::Expect { test, advice, fatal: true } => {
                let holds = self.eval_test(test)?;
                self.expect(holds, test, advice, span)
            }
            StmtKind::SetValue { what, cell, value } => self.execute_set(*what, cell, value),
            StmtKind::For { binder, body } if self.goal == Goal::Sets => {
                self.set_in_order(binder, &mut |this| this.execute_block(body))
            }
            StmtKind::For { binder, body } => {
                self.current_visitor().repeat(self, binder, &mut |this| this.execute_block(body))
            }
            StmtKind::If { test, then, otherwise } => {
                let test = self.eval_test(test)?;
                self.under(test, |this| this.execute_block(then))?;
                self.under(!test, |this| this.execute_block(otherwise)).map(drop)
            }
            StmtKind::Draw { .. } => self.current_visitor().draw(self, statement),
            StmtKind::Aid(aid) => self.current_visitor().aid(self, aid),
        }
    }

    pub(super) fn execute_call(&mut self, rule: RuleId, written: &[Expr], is_drawn: bool, span: Span) -> Run<()> {
        self.charge(1)?;
        let arguments = self.eval_all(written)?;
        let call = RuleCall { rule, arguments, written, is_drawn, span };
        self.unless_skipped(|this| this.current_visitor().call(this, call))
    }

    fn execute_let(&mut self, slot: Slot, expr: &Expr, if_none: Option<&Advice>, span: Span) -> Run<()> {
        let Some(advice) = if_none else {
            let value = self.eval_for_later(expr)?;
            self.bind(slot, value);
            return Ok(());
        };
        let (filled, value) = self.skipping_blanks(|this| {
            let value = this.eval(expr)?;
            let is_none = this.equal(&value, &Value::None)?;
            this.expect(!is_none, expr, advice, span)?;
            let Value::Choice(cases) = &value else { return Ok(value) };
            this.merge(cases.iter().filter(|case| !matches!(case.1, Value::None)).cloned().collect())
        })?;
        let value = value.unwrap_or_default();
        *self.slot(slot) = match filled {
            Truth::TRUE => value,
            _ => Value::Partial(Rc::new(Partial::Where { has_value: Truth::TRUE, filled, value, span })),
        };
        Ok(())
    }
}
