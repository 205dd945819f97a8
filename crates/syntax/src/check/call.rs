//! Calls: who is called, and which argument goes to which parameter.

use super::definition::Function;
use super::names::Callee;
use super::{BROKEN, Checker, Lowered, Typed};
use crate::Diagnostic;
use crate::ast::{Call, Definition, Kind, Name};
use crate::program::{Expr, ExprKind, RuleId, StmtKind};
use crate::suggest::{listed, one_of};
use crate::types::Type;
use rustc_hash::FxHashMap;
use std::{cell::LazyCell, rc::Rc};

impl Checker {
    pub(super) fn arguments(&mut self, call: &Call) -> Vec<Typed> {
        call.arguments.iter().map(|argument| self.expression(&argument.value)).collect()
    }

    pub(super) fn call(&mut self, call: &Call) -> Lowered {
        if call.is_field && &*call.name.text != "every" {
            return self.field(call);
        }
        match self.callee(&call.name.text, call.name.span, Kind::Function) {
            Some(Callee::Every) => self.every(call),
            callee => {
                let given = self.arguments(call);
                self.call_with(callee, call, given)
            }
        }
    }

    /// `x.f`, which is an argument if `x` is a call that `every` listed.
    fn field(&mut self, call: &Call) -> Lowered {
        let receiver = self.expression(&call.arguments[0].value);
        let rule = match receiver.ty {
            Type::Call(rule) => Some(self.rules[rule.0 as usize].definition.clone()),
            _ => None,
        };
        let parameters = rule.as_ref().map_or(&[][..], |rule| rule.parameters());
        if let Some(index) = parameters.iter().position(|parameter| parameter.name.text == call.name.text) {
            return (ExprKind::Argument(Box::new(receiver.expr), index as u32), parameters[index].ty.clone());
        }
        let callee = self.callee(&call.name.text, call.name.span, Kind::Function);
        // Whatever has no type has no value either, but in another use it may be a call with such an argument.
        if receiver.ty == Type::Any && !callee.as_ref().is_some_and(takes_one_argument) {
            return (receiver.expr.kind, Type::Any);
        }
        if let (Some(rule), None) = (&rule, &callee) {
            let Name { text, span } = &call.name;
            let names: Vec<&str> = parameters.iter().map(|parameter| &*parameter.name.text).collect();
            let error = Diagnostic::error(*span, format!("`{}` has no parameter `{text}`", rule.name.text));
            return self.report(error.hint(one_of(text, &names)));
        }
        let is_untyped = receiver.ty == Type::Any && (self.trial || matches!(callee, Some(Callee::Builtin(_))));
        let (kind, ty) = self.call_with(callee, call, vec![receiver]);
        (kind, if is_untyped { Type::Any } else { ty })
    }

    fn call_with(&mut self, callee: Option<Callee>, call: &Call, given: Vec<Typed>) -> Lowered {
        let (definition, local) = match callee {
            Some(Callee::Defined(definition, local)) => (definition, local),
            Some(Callee::Builtin(signature)) => return self.builtin_call(signature, call, given),
            Some(Callee::Every | Callee::Broken) => return BROKEN,
            None => return self.unknown_callee(&call.name, Kind::Function),
        };
        let Some(function) = Function::of(&definition, local) else {
            let (rule, args) = self.rule_call(&definition, call, given);
            return (ExprKind::Holds { rule, args, drawn: false }, Type::Bool);
        };
        let names = function.parameters;
        match self.arrange(call, given, names.len(), |index| &names[index].text, |_| true) {
            Some(arguments) => self.apply(&function, arguments.into_iter().flatten().collect(), call.span),
            None => BROKEN,
        }
    }

    pub(super) fn call_statement(&mut self, call: &Call, drawn: bool) -> Option<StmtKind> {
        let Name { text, span } = &call.name;
        match self.callee(text, *span, Kind::Rule) {
            Some(Callee::Defined(definition, _)) if definition.kind() == Kind::Rule => {
                let given = self.arguments(call);
                let (rule, args) = self.rule_call(&definition, call, given);
                return Some(StmtKind::Call { rule, args, drawn });
            }
            Some(Callee::Broken) => BROKEN,
            Some(_) => {
                let error =
                    Diagnostic::error(*span, format!("`{text}` is a function, so it demands nothing by itself"));
                self.report(error.hint(format!("use it in a test: `require {text}(…)`")))
            }
            None => self.unknown_callee(&call.name, Kind::Rule),
        };
        None
    }

    pub(super) fn rule_call(
        &mut self,
        definition: &Rc<Definition>,
        call: &Call,
        given: Vec<Typed>,
    ) -> (RuleId, Vec<Expr>) {
        let rule = self.rule_id(definition);
        self.reach_rule(rule, call.span);
        let parameters = definition.parameters();
        let required = |index: usize| parameters[index].default.is_none();
        let arguments = self.arrange(call, given, parameters.len(), |index| &parameters[index].name.text, required);
        let mut args = Vec::with_capacity(parameters.len());
        for (argument, parameter) in arguments.into_iter().flatten().zip(parameters) {
            let what = format_args!("`{}` in `{}`", parameter.name.text, call.name.text);
            let Some(argument) = argument else {
                args.extend(self.default_argument(parameter, call.span));
                continue;
            };
            let is_none = matches!(argument.expr.kind, ExprKind::None) && self.text_at(argument.expr.span) == "none";
            if is_none && !parameter.optional {
                let message = format!("{what} must be {}, and cannot be `none`", parameter.ty);
                self.report(Diagnostic::error(argument.expr.span, message));
            }
            args.push(self.conform(argument, &parameter.ty, what));
        }
        (rule, args)
    }

    /// Puts the arguments in the order of the `count` parameters, unless they do not match up.
    pub(super) fn arrange<'a>(
        &mut self,
        call: &Call,
        given: Vec<Typed>,
        count: usize,
        name_of: impl Fn(usize) -> &'a str,
        required: impl Fn(usize) -> bool,
    ) -> Option<Vec<Option<Typed>>> {
        if given.len() <= count
            && !(given.len()..count).any(&required)
            && call.arguments.iter().all(|it| it.name.is_none())
        {
            let mut arranged = Vec::with_capacity(count);
            arranged.extend(given.into_iter().map(Some));
            arranged.resize_with(count, || None);
            return Some(arranged);
        }
        let callee = &call.name.text;
        let names = || (0..count).map(&name_of).collect::<Vec<_>>();
        let usage = || format!("it is called like `{callee}({})`", names().join(", "));
        let mut arranged: Vec<Option<Typed>> = (0..count).map(|_| None).collect();
        let mut after_named = false;
        let indices = LazyCell::new(|| FxHashMap::from_iter((0..count).rev().map(|index| (name_of(index), index))));
        for (position, (argument, written)) in given.into_iter().zip(&call.arguments).enumerate() {
            let span = written.name.as_ref().map_or(argument.expr.span, |name| name.span);
            let error = |message: String, hint: String| Err(Diagnostic::error(span, message).hint(hint));
            let index = match &written.name {
                Some(Name { text, .. }) => match indices.get(&**text).copied() {
                    Some(index) if arranged[index].is_none() => Ok(index),
                    Some(_) => error(format!("`{text}` is given twice"), usage()),
                    None if count == 0 => error(format!("`{callee}` takes no arguments"), usage()),
                    None => error(format!("`{callee}` has no parameter `{text}`"), one_of(text, &names())),
                },
                None if after_named => error("this argument needs a name, as it follows a named one".into(), usage()),
                None if position < count => Ok(position),
                None => error(too_many(callee, count), format!("{}; a list goes in square brackets", usage())),
            };
            after_named |= written.name.is_some();
            match index {
                Ok(index) => arranged[index] = Some(argument),
                Err(error) => {
                    self.report(error);
                    return None;
                }
            }
        }
        let missing = (0..count).filter(|&index| arranged[index].is_none() && required(index));
        let missing: Vec<&str> = missing.map(&name_of).collect();
        if missing.is_empty() {
            return Some(arranged);
        }
        self.report(Diagnostic::error(call.span, format!("`{callee}` is missing {}", listed(&missing))).hint(usage()));
        None
    }
}

fn takes_one_argument(callee: &Callee) -> bool {
    match callee {
        Callee::Builtin(signature) => signature.parameters.len() == 1,
        Callee::Defined(definition, _) => match Function::of(definition, None) {
            Some(function) => function.parameters.len() == 1,
            None => definition.parameters().len() == 1,
        },
        Callee::Every | Callee::Broken => false,
    }
}

fn too_many(callee: &str, count: usize) -> String {
    match count {
        0 => format!("`{callee}` takes no arguments"),
        1 => format!("`{callee}` takes only one argument"),
        _ => format!("`{callee}` takes only {count} arguments"),
    }
}
