//! What a clue gets up to, by way of all the rules and functions that it uses.

use ninefold_syntax::Program;
use ninefold_syntax::program::{Expr, ExprKind, GlobalId, RuleId, Stmt, StmtKind};
use rustc_hash::FxHashSet;

pub struct Reach<'a> {
    program: &'a Program,
    globals: FxHashSet<GlobalId>,
    functions: FxHashSet<ninefold_syntax::Span>,
    /// The rules that it calls.
    pub calls: FxHashSet<RuleId>,
    /// The rules whose calls it lists with `every`.
    pub lists: FxHashSet<RuleId>,
    /// Whether it declares a layer or sets a value.
    pub declares: bool,
    /// Whether it sets a value.
    pub sets: bool,
    /// Whether it requires anything.
    pub requires: bool,
}

impl<'a> Reach<'a> {
    pub fn of(program: &'a Program, statement: &Stmt) -> Self {
        let (globals, functions, calls, lists) = Default::default();
        let mut reach =
            Self { program, globals, functions, calls, lists, declares: false, sets: false, requires: false };
        reach.statement(statement);
        reach
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Call { rule, args, .. } => self.call(*rule, args),
            StmtKind::Require { test, .. } => {
                self.requires = true;
                self.expression(test);
            }
            StmtKind::Expect { fatal: false, .. } => {}
            StmtKind::Expect { test: value, .. } | StmtKind::Let { value, .. } => self.expression(value),
            StmtKind::SetValue { cell, value, .. } => {
                (self.declares, self.sets) = (true, true);
                self.all([cell, value]);
            }
            StmtKind::For { binder, body } => {
                self.expression(&binder.source);
                body.iter().for_each(|inner| self.statement(inner));
            }
            StmtKind::If { test, then, otherwise } => {
                self.expression(test);
                then.iter().chain(otherwise).for_each(|inner| self.statement(inner));
            }
            StmtKind::Draw { .. } | StmtKind::Aid(_) => {}
        }
    }

    fn call(&mut self, rule: RuleId, arguments: &[Expr]) {
        self.all(arguments);
        if self.calls.insert(rule) {
            self.program.rules[rule.0 as usize].body.iter().for_each(|inner| self.statement(inner));
        }
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.expression(expr));
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Global(global, arguments) => {
                self.all(arguments);
                if self.globals.insert(*global) {
                    self.expression(&self.program.globals[global.0 as usize].body);
                }
            }
            ExprKind::CallLocal(function, arguments) => {
                self.all(arguments);
                if self.functions.insert(function.body.span) {
                    self.expression(&function.body);
                }
            }
            ExprKind::Holds { rule, args, .. } => self.call(*rule, args),
            ExprKind::Every(rule) => drop(self.lists.insert(*rule)),
            ExprKind::OpenArgument { .. } => self.declares = true,
            ExprKind::Find { sharing, .. } if !sharing.is_own() => self.declares = true,
            ExprKind::Template(_) => {}
            _ => self.all(expr.parts()),
        }
    }
}
