//! Statements and loops.

use super::{Checker, Local};
use crate::ast::{self, Body};
use crate::program::{Advice, Binder, Builtin, Expr, Purpose, Qualifier, RuleId, Stmt, StmtKind};
use crate::types::Type;
use crate::{Diagnostic, Span};

impl Checker {
    pub(super) fn block(&mut self, written: &[ast::Stmt]) -> Vec<Stmt> {
        self.scoped(|checker| {
            let first_name = checker.frame.scope.len();
            let mut body = Vec::with_capacity(written.len());
            for stmt in written {
                checker.statement(stmt, &mut body);
            }
            for position in first_name..checker.frame.scope.len() {
                if let Local::Function(definition) = checker.frame.scope.at(position)
                    && !checker.reached.contains(&definition.name.span)
                {
                    checker.try_function(&definition.clone(), Some(position));
                }
            }
            // A plain `let` serves only the statements after it.
            let mut later = Purpose::Expecting;
            for stmt in body.iter_mut().rev() {
                if matches!(stmt.kind, StmtKind::Let { .. }) && stmt.only_shows(&|_| false) {
                    stmt.purpose = later;
                }
                later = later.max(stmt.purpose);
            }
            body
        })
    }

    fn with_purpose(&self, kind: StmtKind, span: Span) -> Stmt {
        let (stmt, rule) = (Stmt::new(kind, span), |id: RuleId| &self.rules[id.0 as usize].rule);
        // A call's arguments, and a loop's source, may lack a value. Compiling must see that.
        let purpose = match &stmt.kind {
            StmtKind::Call { rule: id, .. } => rule(*id).purpose.max(Purpose::Expecting),
            StmtKind::Let { .. } => Purpose::Solving,
            _ if stmt.only_shows(&|id| rule(id).solving == 0) => Purpose::Showing,
            StmtKind::Expect { .. } => Purpose::Expecting,
            StmtKind::For { body, .. } => Purpose::of_all(body),
            StmtKind::If { then, otherwise, .. } => Purpose::of_all(then).max(Purpose::of_all(otherwise)),
            _ => Purpose::Solving,
        };
        Stmt { purpose, ..stmt }
    }

    /// Adds to `out` what the statement becomes: one for each shape, and none for a function.
    pub(super) fn statement(&mut self, stmt: &ast::Stmt, out: &mut Vec<Stmt>) {
        if !self.reach(1, stmt.span) {
            return;
        }
        self.depth += 1;
        if let ast::StmtKind::Draw(shapes) = &stmt.kind {
            for call in shapes {
                out.extend(self.draw(call).map(|kind| self.with_purpose(kind, call.span)));
            }
        } else {
            out.extend(self.statement_kind(stmt).map(|kind| self.with_purpose(kind, stmt.span)));
        }
        self.depth -= 1;
    }

    fn statement_kind(&mut self, stmt: &ast::Stmt) -> Option<StmtKind> {
        match &stmt.kind {
            ast::StmtKind::Call(call) => self.call_statement(call, true),
            ast::StmtKind::Undrawn(call) => self.call_statement(call, false),
            ast::StmtKind::For(binder, body) => self
                .scoped(|checker| Some(StmtKind::For { binder: checker.binder(binder).0, body: checker.block(body) })),
            ast::StmtKind::If { test, then, otherwise } => Some(StmtKind::If {
                test: self.want(test, &Type::Bool, "what follows `if`"),
                then: self.block(then),
                otherwise: self.block(otherwise),
            }),
            ast::StmtKind::Require { test, complaint, mark } => Some(StmtKind::Require {
                test: self.required(test),
                complaint: complaint.as_ref().map(|text| self.want(text, &Type::Text, "the complaint")),
                mark: mark.as_ref().map(|cells| self.mark(cells)),
            }),
            ast::StmtKind::Expect { test, advice, fatal } => {
                let what = if *fatal { "what follows `expect`" } else { "what follows `advise`" };
                let test = self.want(test, &Type::Bool, what);
                Some(StmtKind::Expect { test, advice: self.advice(advice), fatal: *fatal })
            }
            ast::StmtKind::Define(definition, advice) => {
                let Body::Value(value) = &definition.body else {
                    self.frame.scope.push(definition.name.text.clone(), Local::Function(definition.clone()));
                    return None;
                };
                let value = self.expression(value);
                let if_none = advice.as_ref().map(|advice| self.advice(advice));
                Some(StmtKind::Let { slot: self.bind(&definition.name, value.ty), value: value.expr, if_none })
            }
            &ast::StmtKind::SetValue { what, ref cell, ref value } => {
                let (name, ty, meaning) = match what {
                    Builtin::Value => ("value", Type::Int, "a cell's value"),
                    _ => ("digits_in", Type::Int.list(), "what a cell holds"),
                };
                let cell = self.want(cell, &Type::Cell, format_args!("the argument of `{name}`"));
                Some(StmtKind::SetValue { what, cell, value: self.want(value, &ty, meaning) })
            }
            ast::StmtKind::Aid { name, value, qualifiers } => Some(self.aid(name, value, qualifiers, stmt.span)),
            ast::StmtKind::Draw(_) => None,
        }
    }

    fn required(&mut self, written: &ast::Expr) -> Expr {
        let test = self.want(written, &Type::Bool, "what follows `require`");
        if let Some((span, is_required)) = self.cell_orders.last_mut() {
            *is_required |= *span == test.span;
        }
        test
    }

    pub(super) fn advice(&mut self, advice: &ast::Advice) -> Advice {
        let cause = self.want(&advice.cause, &Type::Text, "the cause");
        Advice { cause, hint: advice.hint.as_ref().map(|hint| self.want(hint, &Type::Text, "the hint")) }
    }

    fn mark(&mut self, cells: &ast::Expr) -> Expr {
        let found = self.expression(cells);
        if found.ty != Type::Cell && !found.ty.is_cells() {
            self.mismatch(&found, "what follows `mark`", "a cell or a list of cells", &Type::Cell);
        }
        found.expr
    }

    /// Binds the loop's names, and also gives their types.
    pub(super) fn binder(&mut self, written: &ast::Binder) -> (Binder, Vec<Type>) {
        let source = self.expression(&written.source);
        let count = written.names.len();
        let types = match (&source.ty, source.ty.member()) {
            (Type::Map(key, value), _) if count == 2 => Some(vec![Type::clone(key), Type::clone(value)]),
            (_, Some(item)) if count == 1 => Some(vec![item]),
            (Type::List(_), Some(Type::Pair(a, b))) if count == 2 => Some(vec![Type::clone(&a), Type::clone(&b)]),
            (Type::List(_) | Type::Any, Some(item)) if item.list_item().is_some() => {
                item.list_item().map(|part| vec![part.clone(); count])
            }
            (ty, Some(_)) => {
                let span = Span { start: written.names[0].span.start, ..written.names[count - 1].span };
                let error = Diagnostic::error(span, format!("{count} names cannot share out the items of {ty}"));
                self.report(error.hint("use one name, or go through `pairs(list)`, `zip(a, b)` or `numbered(list)`"));
                None
            }
            (ty, None) => {
                let message = format!("`for` goes through a list, a map or a path, but this is {ty}");
                let hint = match ty {
                    Type::Int => Some("to count up to a number, write `1..n`".into()),
                    Type::Regions => Some("go through `areas(regions)`".into()),
                    _ => None,
                };
                self.report(Diagnostic { hint, ..Diagnostic::error(source.expr.span, message) });
                None
            }
        };
        let types = types.unwrap_or_else(|| vec![Type::Any; count]);
        let slots = written.names.iter().zip(&types).map(|(name, ty)| self.bind(name, ty.clone())).collect();
        (Binder { slots, source: source.expr }, types)
    }

    /// Each qualifier binds its names and goes a level down, so the caller must be [`Self::scoped`].
    pub(super) fn qualifiers(&mut self, written: &[ast::Qualifier]) -> Vec<Qualifier> {
        let check = |qualifier: &ast::Qualifier| {
            self.depth += 1;
            match qualifier {
                ast::Qualifier::For(binder) => Qualifier::For(self.binder(binder).0),
                ast::Qualifier::If(test) => Qualifier::If(self.want(test, &Type::Bool, "what follows `if`")),
            }
        };
        written.iter().map(check).collect()
    }
}
