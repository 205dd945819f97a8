//! The bodies of rules, functions and top-level values: each is checked once for each way it is used.

use super::{BROKEN, Checker, Frame, Lowered, Typed};
use crate::ast::{self, Body, Definition, ExprKind as Written, Name, Parameter};
use crate::program::{Expr, ExprKind, Global, GlobalId, LocalFunction, Purpose, Rule, RuleId, Stmt};
use crate::suggest::listed;
use crate::types::Type;
use crate::{Diagnostic, Span};
use std::{mem, rc::Rc, sync::Arc};

pub struct RuleState {
    pub definition: Rc<Definition>,
    /// Its body stays empty unless it is called.
    pub rule: Arc<Rule>,
    /// How deep its body nests, once that is checked.
    pub height: Option<u32>,
    pub is_worded: bool,
    /// Whether `every` lists its calls.
    pub listed: bool,
}

impl RuleState {
    pub fn vacate(&mut self) {
        (self.rule, self.height) = (Arc::new(empty_rule(Span { start: 0, end: 0, ..self.rule.span })), None);
    }
}

fn empty_rule(span: Span) -> Rule {
    let (name, wording, parameters, body) = Default::default();
    Rule {
        name,
        wording,
        parameters,
        span,
        body,
        solving: 0,
        purpose: Purpose::Showing,
        sets: false,
        blanks: false,
        slots: 0,
    }
}

/// Puts the item in the vacant place, or else at the end, and says where.
fn place<T>(list: &mut Vec<T>, vacancy: Option<u32>, item: T) -> u32 {
    match vacancy {
        Some(index) => list[index as usize] = item,
        None => list.push(item),
    }
    vacancy.unwrap_or(list.len() as u32 - 1)
}

/// A function, checked for one list of argument types.
#[derive(Clone)]
pub struct Instance {
    code: Code,
    ty: Type,
    height: u32,
}

impl Instance {
    pub fn global(&self) -> Option<GlobalId> {
        if let Code::Global(id) = self.code { Some(id) } else { None }
    }
}

#[derive(Clone)]
enum Code {
    Global(GlobalId),
    Local(Arc<LocalFunction>),
}

/// Anything that is called for its value.
pub struct Function<'a> {
    name: &'a Name,
    pub parameters: &'a [Name],
    body: &'a ast::Expr,
    /// Its position in the scope, if it is local.
    local: Option<usize>,
}

impl<'a> Function<'a> {
    /// `None` for a rule.
    pub fn of(definition: &'a Definition, local: Option<usize>) -> Option<Self> {
        let name = &definition.name;
        match &definition.body {
            Body::Function(parameters, body) => Some(Self { name, parameters, body, local }),
            Body::Value(body) => Some(Self { name, parameters: &[], body, local }),
            Body::Rule(..) => None,
        }
    }
}

impl Checker {
    pub(super) fn rule_id(&mut self, definition: &Rc<Definition>) -> RuleId {
        *self.rule_ids.entry(definition.name.span).or_insert_with(|| {
            let slots = definition.parameters().len() as u32;
            let parameters = definition.parameters().iter().map(|it| it.name.text.to_string()).collect();
            let name = definition.name.text.to_string();
            let rule = Arc::new(Rule { name, parameters, slots, ..empty_rule(definition.span) });
            let state =
                RuleState { definition: definition.clone(), rule, height: None, is_worded: false, listed: false };
            RuleId(place(&mut self.rules, self.vacancies.rules.pop().map(|id| id.0), state))
        })
    }

    /// Sees to it that the rule called at `call` is checked.
    pub(super) fn reach_rule(&mut self, rule: RuleId, call: Span) {
        let index = rule.0 as usize;
        if let Some(height) = self.rules[index].height {
            self.reach(height, call);
            return;
        }
        let definition = self.rules[index].definition.clone();
        let Body::Rule(parameters, body) = &definition.body else { return };
        let checked = self.enter(&definition.name, call, |checker| {
            let outer = mem::take(&mut checker.frame);
            for parameter in parameters {
                checker.bind(&parameter.name, parameter.ty.clone());
            }
            (checker.block(body), mem::replace(&mut checker.frame, outer).slots)
        });
        if let Some(((body, slots), height)) = checked {
            // A call of a public rule counts for `every`.
            let only_shows = |rule: RuleId| {
                let rule = &self.rules[rule.0 as usize].rule;
                rule.solving == 0 && rule.name.starts_with('_')
            };
            let is_shown = |stmt: &&Stmt| stmt.only_shows(&only_shows);
            let solving = body.len() - body.iter().rev().take_while(is_shown).count();
            let blanks = body.iter().any(|stmt| stmt.blanks(&|rule| self.rules[rule.0 as usize].rule.blanks));
            let sets = body.iter().any(|stmt| stmt.sets(&|rule| self.rules[rule.0 as usize].rule.sets));
            let state = &mut self.rules[index];
            let rule = Arc::make_mut(&mut state.rule);
            (rule.sets, rule.blanks) = (sets, blanks);
            rule.purpose = Purpose::of_all(&body[..solving]);
            (rule.body, rule.solving, rule.slots, state.height) = (body, solving, slots, Some(height));
        }
    }

    pub(super) fn global_value(&mut self, definition: &Definition, at: Span) -> Lowered {
        Function::of(definition, None).map_or(BROKEN, |function| self.apply(&function, Vec::new(), at))
    }

    /// What a call at `at` passes when it leaves the parameter out. A default sees none of the caller's variables.
    pub(super) fn default_argument(&mut self, parameter: &Parameter, at: Span) -> Option<Expr> {
        let (name, body) = (&parameter.name, parameter.default.as_ref()?);
        let (kind, ty) = match &body.kind {
            literal @ (Written::None | Written::Int(_) | Written::Bool(_) | Written::Text(_)) => {
                self.lower(literal, at)
            }
            _ => self.apply(&Function { name, parameters: &[], body, local: None }, Vec::new(), at),
        };
        let found = Typed { expr: Expr { kind, span: body.span }, ty };
        let default = self.conform(found, &parameter.ty, format_args!("the default of `{}`", name.text));
        Some(Expr { span: at, ..default })
    }

    /// Checks a function that nothing calls, as far as that can be done without its arguments' types.
    pub(super) fn try_function(&mut self, definition: &Definition, local: Option<usize>) {
        let Some(function) = Function::of(definition, local) else { return };
        self.instance(&function, vec![Type::Any; function.parameters.len()], definition.name.span);
    }

    pub(super) fn apply(&mut self, function: &Function, arguments: Vec<Typed>, call: Span) -> Lowered {
        let (arguments, types) = arguments.into_iter().map(|argument| (argument.expr, argument.ty)).unzip();
        match self.instance(function, types, call) {
            Some(Instance { code: Code::Global(id), ty, .. }) => (ExprKind::Global(id, arguments), ty),
            Some(Instance { code: Code::Local(code), ty, .. }) => (ExprKind::CallLocal(code, arguments), ty),
            None => BROKEN,
        }
    }

    fn instance(&mut self, function: &Function, types: Vec<Type>, call: Span) -> Option<Instance> {
        let key = (function.name.span, types);
        if let Some(instance) = self.instances.get(&key).cloned() {
            return self.reach(instance.height, call).then_some(instance);
        }
        if self.reached.contains(&key.0) && !self.may_recheck(call) {
            return None;
        }
        let ((code, ty), height) =
            self.enter(function.name, call, |checker| checker.function_body(function, &key.1))?;
        let instance = Instance { code, ty, height };
        self.instances.insert(key, instance.clone());
        Some(instance)
    }

    fn function_body(&mut self, function: &Function, types: &[Type]) -> (Code, Type) {
        let check = |checker: &mut Self| {
            let parameters = function.parameters.iter().zip(types);
            let slots: Vec<_> = parameters.map(|(name, ty)| checker.bind(name, ty.clone())).collect();
            (slots, checker.expression(function.body))
        };
        if let Some(position) = function.local {
            self.frame.scope.hide_after(position);
            let (parameters, Typed { expr: body, ty }) = self.scoped(check);
            self.frame.scope.reveal();
            return (Code::Local(Arc::new(LocalFunction { parameters, body })), ty);
        }
        let outer = mem::take(&mut self.frame);
        let (_, Typed { expr: body, ty }) = check(self);
        let Frame { slots, .. } = mem::replace(&mut self.frame, outer);
        let is_of_grid =
            self.in_library(body.span) && body.reads_only_grid(&|id| self.globals[id.0 as usize].is_of_grid);
        let (global, vacancy) = (Arc::new(Global { body, slots, is_of_grid }), self.vacancies.globals.pop());
        (Code::Global(GlobalId(place(&mut self.globals, vacancy.map(|id| id.0), global))), ty)
    }

    /// Runs `check` on the body of the definition `name`, unless that is under way. Also gives how deep it nests.
    fn enter<T>(&mut self, name: &Name, call: Span, check: impl FnOnce(&mut Self) -> T) -> Option<(T, u32)> {
        if let Some(position) = self.active.iter().position(|active| active.span == name.span) {
            let others: Vec<&str> = self.active[position + 1..].iter().map(|other| &*other.text).collect();
            let way = if others.is_empty() { String::new() } else { format!(", by way of {}", listed(&others)) };
            let error = Diagnostic::error(call, format!("`{}` uses itself{way}", name.text));
            self.report(error.hint("repeat with `for` or `fold`, or rename it if it hides something of that name"));
            return None;
        }
        self.reached.insert(name.span);
        self.note_entry(name.span);
        self.active.push(name.clone());
        let (errors, outer) = (self.errors.len(), mem::replace(&mut self.deepest, self.depth));
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        let height = self.deepest - self.depth;
        self.deepest = self.deepest.max(outer);
        self.active.pop();
        self.blame(errors, name, call);
        Some((checked, height))
    }

    /// Ties the errors from `first` on, found inside the definition `name`, to its call.
    /// A setter cannot mend the library, so an error there moves to the call.
    fn blame(&mut self, first: usize, name: &Name, call: Span) {
        if self.errors.len() == first || call == name.span || self.in_library(call) {
            return;
        }
        if self.in_library(name.span) {
            self.errors.truncate(first + 1);
            let inner = &mut self.errors[first];
            let message = format!("`{}` cannot be used like this: inside it, {}", name.text, inner.message);
            let related = Some((inner.span, "this is the place in the library".into()));
            *inner = Diagnostic { related, hint: inner.hint.take(), ..Diagnostic::error(call, message) };
        } else if !self.rule_ids.contains_key(&name.span) {
            for error in &mut self.errors[first..] {
                error.related.get_or_insert_with(|| (call, format!("`{}` is used here", name.text)));
            }
        }
    }
}
