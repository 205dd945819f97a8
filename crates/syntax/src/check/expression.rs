//! Expressions other than calls and operators.

use super::{BROKEN, Checker, Lowered, Typed};
use crate::ast::{self, Fold};
use crate::program::{Expr, ExprKind};
use crate::types::Type;
use crate::{Diagnostic, FileId, Span, limits};
use rustc_hash::FxHashMap;

impl Checker {
    pub(super) fn expression(&mut self, written: &ast::Expr) -> Typed {
        let span = written.span;
        let (mut kind, mut ty) = BROKEN;
        if self.reach(1, span) {
            self.depth += 1;
            (kind, ty) = self.lower(&written.kind, span);
            self.depth -= 1;
        }
        if ty.depth() > limits::TYPE_DEPTH {
            let message = format!("this has lists within lists more than {} deep", limits::TYPE_DEPTH);
            (kind, ty) = self.report(Diagnostic::error(span, message));
        }
        Typed { expr: Expr { kind, span }, ty }
    }

    pub(super) fn lower(&mut self, written: &ast::ExprKind, span: Span) -> Lowered {
        use ast::ExprKind as Written;
        match written {
            Written::None => (ExprKind::None, Type::Any),
            Written::Int(number) => (ExprKind::Int(*number), Type::Int),
            Written::Bool(truth) => (ExprKind::Bool(*truth), Type::Bool),
            Written::Text(text) => (ExprKind::Text(text.clone()), Type::Text),
            Written::Cell(row, column) => self.cell(*row, *column, span),
            Written::Between(row, column) => self.between(*row, *column, span),
            Written::Name(name) => self.value_named(name, span),
            Written::Template(parts) => {
                (ExprKind::Template(parts.iter().map(|part| self.expression(part).expr).collect()), Type::Text)
            }
            Written::List(items) => self.list(items),
            Written::Map(entries) => self.map(entries),
            Written::ListOf(item, qualifiers) => self.list_of(qualifiers, |checker| checker.expression(item)),
            Written::MapOf(entry, qualifiers) => self.map_of(entry, qualifiers),
            Written::If(parts) => self.conditional(parts),
            Written::Fold(fold) => self.fold(fold),
            Written::And(tests) => (ExprKind::And(self.tests(tests, "each side of `and`")), Type::Bool),
            Written::Or(tests) => (ExprKind::Or(self.tests(tests, "each side of `or` and `implies`")), Type::Bool),
            Written::Compare(first, rest) => self.compare(first, rest),
            Written::Not(operand) => self.not(operand),
            Written::Negate(operand) => self.negate(operand),
            Written::Binary(builtin, operands) => self.binary(*builtin, operands),
            Written::Call(call) => self.call(call),
            Written::Drawn(call) => self.drawn_call(call, span),
            Written::Find(name, sharing, layers) => self.find(name, *sharing, layers),
            Written::Open(_) => self.misplaced_hole(span),
        }
    }

    pub(super) fn text_at(&self, span: Span) -> &str {
        &self.files.sources[span.file.0 as usize].text[span.start as usize..span.end as usize]
    }

    fn cell(&mut self, row: i64, column: i64, span: Span) -> Lowered {
        if let Some(cell) = self.grid.cell(row, column) {
            return (ExprKind::Cell(cell), Type::Cell);
        }
        // What this puzzle leaves unused in another file may be meant for another grid.
        if !self.trial || span.file == FileId(0) && !self.in_library(span) {
            let (height, width) = (self.grid.height, self.grid.width);
            let name = self.text_at(span);
            self.report(match self.grid.square(row, column) {
                Some(_) => Diagnostic::error(span, format!("the grid has no cell at {name}")).hint(
                    "that square is a hole, or lies between the grids; rows and columns count across the whole board",
                ),
                None => Diagnostic::error(span, format!("{name} is off the {height}x{width} grid"))
                    .hint(format!("cells run from r1c1 to r{height}c{width}; `grid:` sets the size")),
            });
        }
        (ExprKind::None, Type::Cell)
    }

    fn between(&mut self, row: i64, column: i64, span: Span) -> Lowered {
        let place = self.grid.at_halves(row, column);
        if place.is_none() && (!self.trial || span.file == FileId(0)) {
            let error = Diagnostic::error(span, format!("{} touches no cell of the grid", self.text_at(span)));
            self.report(error.hint("r1.5c1 is the edge below r1c1, and r0.5c0.5 is the grid's top left corner"));
        }
        (place.map_or(ExprKind::None, ExprKind::Cell), Type::Cell)
    }

    fn tests(&mut self, written: &[ast::Expr], what: &str) -> Vec<Expr> {
        written.iter().map(|test| self.want(test, &Type::Bool, what)).collect()
    }

    /// Checks one of several things that share a type, and refines that type. After a mismatch it is `None`.
    #[inline(always)]
    fn alike(&mut self, written: &ast::Expr, shared: &mut Option<Type>, what: &str) -> Expr {
        // Imports are mostly long lists of numbers and cells. The first item has been down to their depth.
        let span = written.span;
        match (&written.kind, &*shared) {
            (&ast::ExprKind::Int(number), Some(Type::Int)) => Expr { kind: ExprKind::Int(number), span },
            (&ast::ExprKind::Cell(row, column), Some(Type::Cell)) if let Some(cell) = self.grid.cell(row, column) => {
                Expr { kind: ExprKind::Cell(cell), span }
            }
            (ast::ExprKind::List(items), Some(Type::List(item)))
                if **item == Type::Int
                    && let Some(row) = numbers(items) =>
            {
                Expr { kind: ExprKind::List(row), span }
            }
            _ => self.joined(written, shared, what),
        }
    }

    fn joined(&mut self, written: &ast::Expr, shared: &mut Option<Type>, what: &str) -> Expr {
        let Typed { expr, ty } = self.expression(written);
        if let Some(earlier) = shared.take_if(|earlier| *earlier != ty) {
            *shared = earlier.join(&ty);
            if shared.is_none() {
                let message = format!("{what} must be alike, but this is {ty} after {earlier}");
                let hint = ty.advice(&earlier).map(String::from);
                self.report(Diagnostic { hint, ..Diagnostic::error(expr.span, message) });
            }
        }
        expr
    }

    fn list(&mut self, written: &[ast::Expr]) -> Lowered {
        let mut ty = Some(Type::Any);
        let items = written.iter().map(|item| self.alike(item, &mut ty, "the items of a list")).collect();
        (ExprKind::List(items), ty.map_or(Type::Any, Type::list))
    }

    fn map(&mut self, written: &[(ast::Expr, ast::Expr)]) -> Lowered {
        let (mut key_type, mut value_type) = (Some(Type::Any), Some(Type::Any));
        let mut seen = FxHashMap::with_capacity_and_hasher(written.len(), Default::default());
        let mut entries = Vec::with_capacity(written.len());
        for (key, value) in written {
            let key = self.alike(key, &mut key_type, "the keys of a map");
            let constant = match key.kind {
                ExprKind::Cell(cell) => Some(i64::from(cell.0)),
                ExprKind::Int(number) => Some(number),
                _ => None,
            };
            if let Some(first) = constant.and_then(|constant| seen.insert(constant, key.span)) {
                let error = Diagnostic::error(key.span, format!("{} is in this map twice", self.text_at(key.span)));
                let related = Some((first, "it is also here".into()));
                self.report(Diagnostic { related, ..error.hint("remove or change one of them") });
            }
            entries.push((key, self.alike(value, &mut value_type, "the values of a map")));
        }
        (ExprKind::Map(entries), key_type.zip(value_type).map_or(Type::Any, |(key, value)| key.map_to(value)))
    }

    pub(super) fn list_of(&mut self, written: &[ast::Qualifier], item: impl FnOnce(&mut Self) -> Typed) -> Lowered {
        self.scoped(|checker| {
            let qualifiers = checker.qualifiers(written);
            let Typed { expr, ty } = item(checker);
            (ExprKind::ListOf { item: Box::new(expr), qualifiers }, ty.list())
        })
    }

    fn map_of(&mut self, [key, value]: &[ast::Expr; 2], written: &[ast::Qualifier]) -> Lowered {
        self.scoped(|checker| {
            let qualifiers = checker.qualifiers(written);
            let (key, value) = (checker.expression(key), checker.expression(value));
            let kind = ExprKind::MapOf { key: Box::new(key.expr), value: Box::new(value.expr), qualifiers };
            (kind, key.ty.map_to(value.ty))
        })
    }

    fn conditional(&mut self, [test, then, otherwise]: &[ast::Expr; 3]) -> Lowered {
        let test = Box::new(self.want(test, &Type::Bool, "what follows `if`"));
        let mut ty = Some(Type::Any);
        let then = Box::new(self.alike(then, &mut ty, "`then` and `else`"));
        let otherwise = Box::new(self.alike(otherwise, &mut ty, "`then` and `else`"));
        (ExprKind::If { test, then, otherwise }, ty.unwrap_or(Type::Any))
    }

    /// A start such as `[]` or `none` says little, so `next` is checked again until the state's type settles.
    fn fold(&mut self, fold: &Fold) -> Lowered {
        let Typed { expr: start, mut ty } = self.expression(&fold.start);
        loop {
            let mut joined = Some(ty.clone());
            let (binder, state, next) = self.scoped(|checker| {
                let binder = Box::new(checker.binder(&fold.binder).0);
                let state = checker.bind(&fold.state, ty.clone());
                (binder, state, Box::new(checker.alike(&fold.next, &mut joined, "the states of a `fold`")))
            });
            match joined {
                Some(joined) if joined == ty => {
                    return (ExprKind::Fold { state, start: Box::new(start), binder, next }, ty);
                }
                Some(joined) if self.may_recheck(next.span) => ty = joined,
                _ => return BROKEN,
            }
        }
    }
}

/// The items, if all are numbers that are written out.
fn numbers(items: &[ast::Expr]) -> Option<Vec<Expr>> {
    let mut numbers = Vec::with_capacity(items.len());
    for item in items {
        let ast::ExprKind::Int(number) = item.kind else { return None };
        numbers.push(Expr { kind: ExprKind::Int(number), span: item.span });
    }
    Some(numbers)
}
