//! `draw` and `aid`.

use super::signature::{OPTIONS, SHAPES};
use super::{BROKEN, Checker, Lowered};
use crate::ast::{self, Call, Name};
use crate::program::{Aid, Expr, ExprKind, Qualifier, StmtKind};
use crate::suggest::one_of;
use crate::types::Type;
use crate::{Diagnostic, Span, wording};

impl Checker {
    pub(super) fn draw(&mut self, call: &Call) -> Option<StmtKind> {
        let Name { text, span } = &call.name;
        let Some(signature) = SHAPES.iter().find(|shape| shape.name == &**text) else {
            let hint = one_of(text, &SHAPES.iter().map(|shape| shape.name).collect::<Vec<_>>());
            self.report(Diagnostic::error(*span, format!("there is no shape `{text}`")).hint(hint));
            return None;
        };
        let option = |index: usize| OPTIONS.iter().find(|option| option.0 == signature.parameters[index].0);
        let given = self.arguments(call);
        let arguments = self.match_needs(signature.parameters, call, given, |index| option(index).is_none())?;
        let (mut args, mut options) = (Vec::new(), Vec::new());
        for (index, argument) in arguments.into_iter().enumerate() {
            let argument = argument.map(|argument| argument.expr);
            match option(index) {
                Some(option) => options.extend(argument.map(|argument| (option.1, argument))),
                None => args.extend(argument),
            }
        }
        Some(StmtKind::Draw { shape: signature.shape, args, options })
    }

    /// A picture is looked for in statements, and not in the functions that they call.
    pub(super) fn drawn_call(&mut self, call: &Call, span: Span) -> Lowered {
        if self.active.last().is_some_and(|name| !self.rule_ids.contains_key(&name.span)) {
            let error = Diagnostic::error(span, "`drawn` cannot stand in a function or a top-level `let`");
            return self.report(error.hint("write the call in the clue itself, or in a rule"));
        }
        match self.call_statement(call, true) {
            Some(StmtKind::Call { rule, args, drawn }) => (ExprKind::Holds { rule, args, drawn }, Type::Bool),
            _ => BROKEN,
        }
    }

    /// An aid with loops shows its values in the cells of its first loop variable.
    pub(super) fn aid(&mut self, name: &str, value: &ast::Expr, written: &[ast::Qualifier], span: Span) -> StmtKind {
        let wording = wording::above(&self.files.sources[span.file.0 as usize].text, span.start as usize);
        self.scoped(|checker| {
            let mut qualifiers = Vec::new();
            if let [ast::Qualifier::For(first), rest @ ..] = written {
                checker.depth += 2;
                let (binder, types) = checker.binder(first);
                let cell = Expr { kind: ExprKind::Local(binder.slots[0]), span: first.names[0].span };
                let cell = super::Typed { expr: cell, ty: types[0].clone() };
                checker.conform(cell, &Type::Cell, "an aid's first loop variable");
                qualifiers.push(Qualifier::For(binder));
                qualifiers.extend(checker.qualifiers(rest));
            }
            let value = checker.expression(value).expr;
            StmtKind::Aid(Box::new(Aid { name: name.into(), wording, qualifiers, value }))
        })
    }
}
