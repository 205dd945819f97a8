//! What a clue gets up to, by way of all the rules and functions that it uses.

use ninefold_syntax::Program;
use ninefold_syntax::program::{Expr, ExprKind, GlobalId, RuleId, Shape, Stmt, StmtKind};
use rustc_hash::FxHashSet;
use std::sync::Arc;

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
    /// Whether it draws an icon.
    pub draws_icon: bool,
    /// The names of the layers that it finds, and of those that it only reads.
    pub finds: Vec<Arc<str>>,
    pub reads: Vec<(Arc<str>, ninefold_syntax::Span)>,
}

impl<'a> Reach<'a> {
    pub fn of(program: &'a Program, statement: &Stmt) -> Self {
        let (globals, functions, calls, lists, declares, sets, requires, draws_icon, finds, reads) = Default::default();
        let mut reach =
            Self { program, globals, functions, calls, lists, declares, sets, requires, draws_icon, finds, reads };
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
            StmtKind::Draw { shape, .. } => self.draws_icon |= *shape == Shape::Icon,
            StmtKind::Aid(_) => {}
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
            ExprKind::Find { name, sharing, .. } if !sharing.is_own() => {
                self.declares = true;
                self.finds.push(name.clone());
            }
            ExprKind::Layer(name) => self.reads.push((name.clone(), expr.span)),
            ExprKind::Template(_) => {}
            _ => self.all(expr.parts()),
        }
    }
}
