//! Operators.

use super::{Checker, Lowered, Typed};
use crate::program::{Builtin, Cell, Comparison, ExprKind, ExtraGroup};
use crate::types::Type;
use crate::{Diagnostic, ast};

impl Checker {
    pub(super) fn not(&mut self, operand: &ast::Expr) -> Lowered {
        let operand = self.expression(operand);
        let (builtin, ty) = match &operand.ty {
            Type::Bool | Type::Any => (Builtin::Not, operand.ty),
            ty if ty.is_cells() => (Builtin::Complement, Type::Cell.list()),
            _ => {
                return self.mismatch(
                    &operand,
                    "what follows `not` or comes before `implies`",
                    Type::Bool,
                    &Type::Bool,
                );
            }
        };
        (ExprKind::Builtin(builtin, vec![operand.expr]), ty)
    }

    pub(super) fn negate(&mut self, operand: &ast::Expr) -> Lowered {
        (ExprKind::Builtin(Builtin::Negate, vec![self.want(operand, &Type::Int, "what follows `-`")]), Type::Int)
    }

    pub(super) fn compare(&mut self, first: &ast::Expr, written: &[(Comparison, ast::Expr)]) -> Lowered {
        let Typed { expr: first, ty: mut left } = self.expression(first);
        let mut rest = Vec::with_capacity(written.len());
        let mut left_span = first.span;
        for (comparison, right) in written {
            let Typed { expr, ty: right } = self.expression(right);
            let span = crate::Span { start: left_span.start, ..expr.span };
            let is_order = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
            match left.join(&right) {
                None => {
                    let hint = left.advice(&right).filter(|_| left != Type::Int).or(right.advice(&left));
                    let error = Diagnostic::error(span, format!("{left} cannot be compared with {right}"));
                    self.report(Diagnostic { hint: hint.map(String::from), ..error });
                }
                Some(ty)
                    if is_order && !matches!(ty, Type::Int | Type::Cell | Type::Any) && !ty.is_list_of(&Type::Int) =>
                {
                    self.report(Diagnostic::error(
                        span,
                        format!("only numbers, cells and lists of numbers have an order, not {ty}"),
                    ));
                }
                Some(Type::Cell) if is_order && span.file.0 == 0 => self.cell_orders.push((span, false)),
                Some(_) => {}
            }
            (left, left_span) = (right, expr.span);
            rest.push((*comparison, expr));
        }
        (ExprKind::Compare { first: Box::new(first), rest }, Type::Bool)
    }

    pub(super) fn binary(&mut self, builtin: Builtin, [left, right]: &[ast::Expr; 2]) -> Lowered {
        let (left, right) = (self.expression(left), self.expression(right));
        let sign = match builtin {
            Builtin::In => return self.membership(left, right),
            Builtin::Index => return self.index(left, right),
            Builtin::Add if left.ty == Type::Any && right.ty != Type::Int => return self.join(left, right),
            Builtin::Add if matches!(left.ty, Type::List(_) | Type::Path) => return self.join(left, right),
            Builtin::Add => "+",
            Builtin::Subtract => "-",
            Builtin::Multiply => "*",
            Builtin::Over => "/",
            Builtin::Divide => "//",
            Builtin::Power => "^",
            Builtin::Remainder => "%",
            _ => "..",
        };
        if builtin == Builtin::Range && left.ty == Type::Cell {
            let error = Diagnostic::error(left.expr.span, "`..` makes a range of numbers, not of cells");
            return self.report(error.hint("list the cells, or write for instance `[cell(1, c) for c in 1..4]`"));
        }
        let operands = [left, right].map(|side| self.conform(side, &Type::Int, format_args!("each side of `{sign}`")));
        let ty = if builtin == Builtin::Range { Type::Int.list() } else { Type::Int };
        (ExprKind::Builtin(builtin, operands.into()), ty)
    }

    /// `+` after a list, or after something of no known type.
    fn join(&mut self, left: Typed, right: Typed) -> Lowered {
        match left.ty.join(&right.ty) {
            Some(ty @ Type::List(_)) => (ExprKind::Builtin(Builtin::Join, vec![left.expr, right.expr]), ty),
            Some(Type::Path) => (ExprKind::Builtin(Builtin::Join, vec![left.expr, right.expr]), Type::Cell.list()),
            Some(Type::Any) => (ExprKind::Builtin(Builtin::Add, vec![left.expr, right.expr]), Type::Any),
            Some(_) => self.mismatch(&right, "each side of `+`", "a number or a list", &Type::Int),
            None => self.mismatch(&right, format_args!("what is added to {}", left.ty), "one too", &left.ty),
        }
    }

    fn membership(&mut self, item: Typed, among: Typed) -> Lowered {
        let Some(member) = among.ty.member() else {
            return self.mismatch(&among, "what follows `in`", "a list, a map or a path", &item.ty.clone().list());
        };
        let item = self.conform(item, &member, format_args!("what is looked for in {}", among.ty));
        (ExprKind::Builtin(Builtin::In, vec![item, among.expr]), Type::Bool)
    }

    fn index(&mut self, within: Typed, index: Typed) -> Lowered {
        let (key, ty) = match &within.ty {
            Type::Any => (&Type::Any, Type::Any),
            Type::List(item) if **item == Type::Cell && index.ty == Type::Cell => (&Type::Cell, Type::Cell),
            Type::List(item) => (&Type::Int, Type::clone(item)),
            Type::Path => (&Type::Int, Type::Cell),
            Type::Map(key, value) => (&**key, Type::clone(value)),
            _ => return self.mismatch(&within, "what comes before `[`", "a list or a map", &Type::Any),
        };
        let index = self.conform(index, key, format_args!("an index into {}", within.ty));
        // This is how a file names an extra cell, so it should cost no more than `r1c1`.
        if let (&ExprKind::Extra(group), &ExprKind::Int(place)) = (&within.expr.kind, &index.kind)
            && let ExtraGroup { first, count, .. } = self.grid.extras[group as usize]
            && (1..=count.into()).contains(&place)
        {
            return (ExprKind::Cell(Cell(first.0 + place as u32 - 1)), ty);
        }
        (ExprKind::Builtin(Builtin::Index, vec![within.expr, index]), ty)
    }
}
