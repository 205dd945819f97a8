//! Calls of built-in functions and layers.

use super::names::Callee;
use super::signature::{LAYERS, Need, Parameters, Signature};
use super::{BROKEN, Checker, Lowered, Typed, extra_clash};
use crate::Diagnostic;
use crate::ast::{self, Call, Kind, Name};
use crate::program::{Builtin, Expr, ExprKind, Sharing};
use crate::suggest::one_of;
use crate::types::Type;

impl Checker {
    pub(super) fn builtin_call(&mut self, signature: &Signature, call: &Call, given: Vec<Typed>) -> Lowered {
        let is_extreme = matches!(signature.builtin, Builtin::Min | Builtin::Max);
        if is_extreme && given.len() > 1 && call.arguments.iter().all(|argument| argument.name.is_none()) {
            let what = format!("each of several arguments of `{}`", signature.name);
            let ty = if given.iter().all(|item| item.ty == Type::Cell) { Type::Cell } else { Type::Int };
            let items = given.into_iter().map(|item| self.conform(item, &ty, &what)).collect();
            let list = Expr { kind: ExprKind::List(items), span: call.span };
            return (ExprKind::Builtin(signature.builtin, vec![list]), ty);
        }
        self.by_signature(signature, call, given, |(_, need)| need != Need::Switch)
    }

    /// Arguments that are left out, and not `required`, become `none`.
    fn by_signature(
        &mut self,
        signature: &Signature,
        call: &Call,
        given: Vec<Typed>,
        required: fn((&str, Need)) -> bool,
    ) -> Lowered {
        let parameters = signature.parameters;
        let Some(arguments) = self.match_needs(parameters, call, given, |index| required(parameters[index])) else {
            return BROKEN;
        };
        let absent = || (Expr { kind: ExprKind::None, span: call.span }, Type::Any);
        let (mut arguments, types): (Vec<Expr>, Vec<Type>) =
            arguments.into_iter().map(|argument| argument.map_or_else(absent, |it| (it.expr, it.ty))).unzip();
        let mut builtin = signature.builtin;
        match builtin {
            Builtin::Runs if !Need::Items.accepts(&types[1], &types[0].member().unwrap_or(Type::Any)) => {
                builtin = Builtin::RunsBy;
            }
            // A wide range is never made into a list.
            Builtin::NewNumber | Builtin::NewNumbers => {
                if let ExprKind::Builtin(Builtin::Range, ends) = &mut arguments[0].kind {
                    arguments = std::mem::take(ends);
                }
            }
            _ => {}
        }
        (ExprKind::Builtin(builtin, arguments), signature.gives.given(&types))
    }

    /// The arguments in parameter order, if all is well with them.
    pub(super) fn match_needs(
        &mut self,
        parameters: Parameters,
        call: &Call,
        given: Vec<Typed>,
        required: impl Fn(usize) -> bool,
    ) -> Option<Vec<Option<Typed>>> {
        let arguments = self.arrange(call, given, parameters.len(), |index| parameters[index].0, required)?;
        let item = arguments.first().and_then(|first| first.as_ref()?.ty.member()).unwrap_or(Type::Any);
        let mut all_fit = true;
        for (argument, &(name, need)) in arguments.iter().zip(parameters) {
            if let Some(argument) = argument.as_ref().filter(|argument| !need.accepts(&argument.ty, &item)) {
                let what = match parameters.len() {
                    1 => format!("the argument of `{}`", call.name.text),
                    _ => format!("`{name}` in `{}`", call.name.text),
                };
                self.mismatch(argument, what, need.describe(&item), &need.typical(&item));
                all_fit = false;
            }
        }
        all_fit.then_some(arguments)
    }

    /// `every(rule)` reads calls and makes none, so the rule's body is not reached.
    pub(super) fn every(&mut self, call: &Call) -> Lowered {
        let [ast::Argument { name: None, value: ast::Expr { kind: ast::ExprKind::Name(text), span } }] =
            &call.arguments[..]
        else {
            let error = Diagnostic::error(call.span, "`every` takes the name of one rule");
            return self.report(error.hint("leave out the rule's brackets, as in `every(givens)`"));
        };
        match self.callee(text, *span, Kind::Rule) {
            Some(Callee::Defined(definition, _)) if definition.kind() == Kind::Rule => {
                let rule = self.rule_id(&definition);
                self.rules[rule.0 as usize].listed = true;
                (ExprKind::Every(rule), Type::Call(rule).list())
            }
            Some(Callee::Broken) => BROKEN,
            Some(_) => {
                self.report(Diagnostic::error(*span, format!("`every` takes a rule, but `{text}` is a function")))
            }
            None => self.unknown_callee(&Name { text: text.clone(), span: *span }, Kind::Rule),
        }
    }

    pub(super) fn find(&mut self, name: &Name, sharing: Sharing, layers: &ast::Expr) -> Lowered {
        if &*name.text == "digits" {
            self.report(Diagnostic::error(name.span, "`digits` is the grid's own layer").hint("choose another name"));
        } else if self.extras.contains_key(&*name.text) {
            self.report(extra_clash(&name.text, name.span));
        }
        let (kind, ty) = match &layers.kind {
            ast::ExprKind::ListOf(item, qualifiers) => self.list_of(qualifiers, |checker| checker.layer(item)),
            _ => {
                let Typed { expr, ty } = self.layer(layers);
                (expr.kind, ty)
            }
        };
        self.layers.insert(name.span, ty.clone());
        (ExprKind::Find { name: (*name.text).into(), sharing, layers: Box::new(Expr { kind, span: layers.span }) }, ty)
    }

    fn layer(&mut self, written: &ast::Expr) -> Typed {
        let span = written.span;
        let (kind, ty) = match &written.kind {
            ast::ExprKind::Call(call) => self.layer_call(call),
            ast::ExprKind::Name(text) => {
                let name = Name { text: text.clone(), span };
                self.layer_call(&Call { name, arguments: Vec::new(), is_field: false, span })
            }
            _ => self.report(
                Diagnostic::error(span, "this is not a layer")
                    .hint("write a layer such as `shading` or `number(1..9)`, or `[layer for x in list]`"),
            ),
        };
        Typed { expr: Expr { kind, span }, ty }
    }

    fn layer_call(&mut self, call: &Call) -> Lowered {
        let Name { text, span } = &call.name;
        let Some(signature) = LAYERS.iter().find(|layer| layer.name == &**text) else {
            let hint = one_of(text, &LAYERS.iter().map(|layer| layer.name).collect::<Vec<_>>());
            return self.report(Diagnostic::error(*span, format!("there is no kind of layer `{text}`")).hint(hint));
        };
        self.depth += 1;
        let given = self.arguments(call);
        self.depth -= 1;
        self.by_signature(signature, call, given, |(name, _)| name == "choices")
    }
}
