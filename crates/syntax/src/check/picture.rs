//! `draw` and `aid`.

use super::Checker;
use super::signature::{OPTIONS, SHAPES};
use crate::Diagnostic;
use crate::ast::{self, Call, Name};
use crate::program::{Expr, ExprKind, Qualifier, StmtKind};
use crate::suggest::one_of;
use crate::types::Type;

impl Checker {
    pub(super) fn draw(&mut self, call: &Call) -> Option<StmtKind> {
        let Name { text, span } = &call.name;
        let Some(signature) = SHAPES.iter().find(|shape| shape.name == &**text) else {
            let hint = one_of(text, &SHAPES.iter().map(|shape| shape.name).collect::<Vec<_>>());
            self.report(Diagnostic::error(*span, format!("there is no shape `{text}`")).hint(hint));
            return None;
        };
        let option = |index: usize| OPTIONS.iter().position(|option| *option == signature.parameters[index].0);
        let given = self.arguments(call);
        let arguments = self.match_needs(signature.parameters, call, given, |index| option(index).is_none())?;
        let (mut args, mut options) = (Vec::new(), Box::new([None, None, None]));
        for (index, argument) in arguments.into_iter().enumerate() {
            let argument = argument.map(|argument| argument.expr);
            match option(index) {
                Some(option) => options[option] = argument,
                None => args.extend(argument),
            }
        }
        Some(StmtKind::Draw { shape: signature.shape, args, options })
    }

    /// The aid's values are keyed by its first loop variable.
    pub(super) fn aid(&mut self, name: &str, value: &ast::Expr, written: &[ast::Qualifier]) -> Option<StmtKind> {
        let (ast::Qualifier::For(binder), rest) = written.split_first()? else { return None };
        let span = binder.names[0].span;
        self.scoped(|checker| {
            checker.depth += 2;
            let (binder, types) = checker.binder(binder);
            let key = Expr { kind: ExprKind::Local(binder.slots[0]), span };
            let key = super::Typed { expr: key, ty: types[0].clone() };
            let key = Box::new(checker.conform(key, &Type::Cell, "an aid's first loop variable"));
            let mut qualifiers = vec![Qualifier::For(binder)];
            qualifiers.extend(checker.qualifiers(rest));
            let kind = ExprKind::MapOf { key, value: Box::new(checker.expression(value).expr), qualifiers };
            Some(StmtKind::Aid { name: name.into(), values: Expr { kind, span: value.span } })
        })
    }
}
