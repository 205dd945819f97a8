//! The value of an expression.

use super::equality::plainly_distinct;
use super::fold::Fold;
use super::interruption::{Run, no_value, unsupported};
use super::limits::NEW_LIST;
use super::limits::TEXT_STEP;
use super::value::{List, Map};
use super::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::{Cell, Comparison, Expr, ExprKind};
use smallvec::SmallVec;
use std::rc::Rc;

/// No text has more bytes.
pub(crate) const LONGEST_TEXT: usize = 100_000;

pub(crate) type Arguments = SmallVec<[Value; 3]>;

impl Interpreter<'_> {
    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Run<Value> {
        if let ExprKind::Local(slot) = expr.kind {
            return match self.slot(slot).clone() {
                Value::Partial(partial) => self.use_partial(&partial),
                value => Ok(value),
            };
        }
        if let ExprKind::Int(value) = expr.kind {
            return Ok(Value::Int(value));
        }
        self.eval_other(expr)
    }

    #[inline(never)]
    fn eval_other(&mut self, expr: &Expr) -> Run<Value> {
        let result = match expr.kind {
            ExprKind::Cell(cell) => return Ok(cell.into()),
            ExprKind::Builtin(builtin, ref arguments) => self.eval_builtin(builtin, arguments),
            ExprKind::Global(global, ref arguments) => self.eval_global(global, arguments),
            ExprKind::None => return Ok(Value::None),
            _ => self.eval_compound(expr),
        };
        result.map_err(|interruption| interruption.at(expr.span))
    }

    pub fn eval_test(&mut self, expr: &Expr) -> Run<Truth> {
        let test = match &expr.kind {
            ExprKind::Compare { first, rest } => self.eval_comparisons(first, rest),
            ExprKind::And(operands) => self.eval_until(operands, false),
            ExprKind::Or(operands) => self.eval_until(operands, true),
            _ => match self.eval(expr)? {
                value @ Value::Test(test) => {
                    value.discard();
                    return Ok(test);
                }
                other => self.test_of(&other),
            },
        };
        test.map_err(|interruption| interruption.at(expr.span))
    }

    pub fn eval_all(&mut self, exprs: &[Expr]) -> Run<Arguments> {
        let mut values = Arguments::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.eval(expr)?);
        }
        Ok(values)
    }

    #[inline(never)]
    fn eval_compound(&mut self, expr: &Expr) -> Run<Value> {
        self.charge(1)?;
        match &expr.kind {
            ExprKind::Local(_) | ExprKind::Int(_) | ExprKind::Cell(_) | ExprKind::Builtin(..) => self.eval(expr),
            ExprKind::None | ExprKind::Global(..) => self.eval(expr),
            ExprKind::Bool(holds) => Ok(Truth::of(*holds).into()),
            ExprKind::Direction(direction) => Ok((*direction).into()),
            ExprKind::Text(text) => {
                self.charge(text.len() / TEXT_STEP)?;
                Ok(Value::Text(Rc::new(text.to_string())))
            }
            ExprKind::Template(parts) => self.eval_template(parts),
            ExprKind::Extra(group) => {
                let group = &self.grid.extras[*group as usize];
                self.charge(group.count as usize)?;
                Ok(Value::list_of((group.first.0..group.first.0 + group.count).map(Cell)))
            }
            ExprKind::List(items) => {
                self.charge(NEW_LIST + items.len())?;
                let mut list = List::with_capacity(items.len());
                for item in items {
                    list.items.push(if let ExprKind::Cell(cell) = item.kind { cell.into() } else { self.eval(item)? });
                }
                Ok(list.into())
            }
            ExprKind::Map(entries) => self.eval_map(entries),
            ExprKind::ListOf { item, qualifiers } => self.eval_list_of(item, qualifiers, false),
            ExprKind::MapOf { key, value, qualifiers } => self.eval_map_of(key, value, qualifiers),
            ExprKind::If { test, then, otherwise } => self.eval_if(test, then, otherwise),
            ExprKind::Fold { state, start, binder, next } => {
                self.eval_fold(start, &Fold { state: *state, binder, next })
            }
            ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Compare { .. } => self.eval_test(expr).map(Value::Test),
            ExprKind::CallLocal(function, arguments) => self.eval_local(function, arguments),
            ExprKind::Holds { rule, args, .. } => self.eval_holds(*rule, args),
            ExprKind::Every(rule) => self.every(*rule, expr.span),
            ExprKind::Argument(call, position) => {
                let call = self.eval(call)?;
                self.for_cases(&call, &mut |_, call| match call {
                    Value::Call(arguments) if arguments[*position as usize].is_known() => {
                        Ok(arguments[*position as usize].clone())
                    }
                    Value::Call(_) => Err(unsupported(
                        "in one of these clues, this argument depends on the solution",
                        "`every` can read only known arguments; name the value with `let`, and use it in both places",
                    )),
                    _ => Err(no_value("a clue is needed here, but there is none")),
                })
            }
            ExprKind::Find { name, sharing, layers } => self.eval_find(name, *sharing, layers, expr.span),
            ExprKind::OpenArgument { tag, values } => Ok(self.open_argument(*tag, values)),
            ExprKind::Layer(name) => self.layer_named(name),
        }
    }

    #[inline(never)]
    fn eval_template(&mut self, parts: &[Expr]) -> Run<Value> {
        let mut text = String::new();
        for part in parts {
            if let ExprKind::Text(plain) = &part.kind {
                text += plain;
                continue;
            }
            let value = self.eval(part)?;
            self.charge_whole(&value)?;
            if self.goal.is_survey() && !value.is_known() {
                return Ok(self.unknown_text());
            }
            text += &self.show_part(part, &value);
            if text.len() > LONGEST_TEXT {
                break;
            }
        }
        self.charge(text.len())?;
        if text.len() > LONGEST_TEXT {
            return Err(unsupported("this text is too long", "show less in it"));
        }
        Ok(Value::Text(Rc::new(text)))
    }

    /// A text that waits for the solution, so that it is neither drawn nor shown.
    pub(super) fn unknown_text(&mut self) -> Value {
        let flag = self.terms.new_flag(None);
        Value::Choice(Rc::new(vec![(flag, Value::Text(Rc::default())), (!flag, Value::Text(Rc::new("?".into())))]))
    }

    #[inline(never)]
    fn eval_map(&mut self, entries: &[(Expr, Expr)]) -> Run<Value> {
        self.charge(2 * (NEW_LIST + entries.len()))?;
        let mut map = Map { keys: List::with_capacity(entries.len()), values: Vec::with_capacity(entries.len()) };
        for (key, value) in entries {
            map.keys.push(Truth::TRUE, self.eval(key)?);
            map.values.push(self.eval(value)?);
        }
        // The checker has compared the keys that are written out.
        if !entries.iter().all(|entry| matches!(entry.0.kind, ExprKind::Cell(_) | ExprKind::Int(_))) {
            self.check_keys(&map.keys, |index| Some(&entries[index].0))?;
        }
        Ok(map.into())
    }

    /// A map has no value if it has a key twice.
    pub(super) fn check_keys<'e>(&mut self, keys: &List, written: impl Fn(usize) -> Option<&'e Expr>) -> Run<()> {
        if plainly_distinct(&keys.items) == Some(true) {
            return Ok(());
        }
        for (index, (guard, key)) in keys.iter().enumerate() {
            let matches = self.matches_of(keys, key)?;
            let earlier = self.terms.any(matches[..index].iter().copied());
            let repeated = self.terms.and(guard, earlier);
            let shown = self.show(key);
            self.no_value_when(repeated, || format!("{shown} is listed twice")).map_err(
                |interruption| match written(index) {
                    Some(expr) => interruption.at(expr.span),
                    None => interruption,
                },
            )?;
        }
        Ok(())
    }

    fn eval_if(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> Run<Value> {
        let test = self.eval_test(test)?;
        if let Some(holds) = test.known() {
            return self.eval(if holds { then } else { otherwise });
        }
        let mut cases = Vec::with_capacity(2);
        for (guard, branch) in [(test, then), (!test, otherwise)] {
            cases.extend(self.under(guard, |this| this.eval(branch))?.map(|value| (guard, value)));
        }
        self.merge(cases)
    }

    /// `or` stops at the first true operand, and `and` at the first false one.
    fn eval_until(&mut self, operands: &[Expr], decisive: bool) -> Run<Truth> {
        self.meter.steps += 1;
        let mut operands = operands;
        while let Some(holds) = operands.first().and_then(|first| self.tests_for_none(first)) {
            operands = &operands[1..];
            if holds == decisive || operands.is_empty() {
                return Ok(Truth::of(holds));
            }
        }
        let depth = self.guards.len();
        let undecided = self.assume_each(operands, decisive);
        let result = undecided.map(|undecided| if undecided { self.guards_since(depth) } else { Truth::FALSE });
        self.guards.truncate(depth);
        Ok(result?.negated_if(decisive))
    }

    /// The outcome of `name == none` or `name != none`, if that is what this is and the value is plain.
    #[inline(always)]
    fn tests_for_none(&mut self, test: &Expr) -> Option<bool> {
        let ExprKind::Compare { first, rest } = &test.kind else { return None };
        let (&ExprKind::Local(slot), [(sign, Expr { kind: ExprKind::None, .. })]) = (&first.kind, &rest[..]) else {
            return None;
        };
        let is_none = match self.slot(slot) {
            Value::None => true,
            Value::Int(_) | Value::Cell(_) => false,
            _ => return None,
        };
        matches!(sign, Comparison::Equal | Comparison::NotEqual).then_some(is_none == (*sign == Comparison::Equal))
    }

    /// Enters, as a guard, that each operand is not `decisive`. False if one certainly is, or has no value.
    fn assume_each(&mut self, operands: &[Expr], decisive: bool) -> Run<bool> {
        let mut last = Truth::TRUE;
        for operand in operands {
            let eval =
                |this: &mut Self| if decisive { this.eval_alternative(operand) } else { this.eval_test(operand) };
            let Some(test) = self.under(last, eval)? else { return Ok(false) };
            let goes_on = test.negated_if(decisive);
            match goes_on.known() {
                Some(false) => return Ok(false),
                Some(true) => {}
                None => self.guards.extend(Some(std::mem::replace(&mut last, goes_on)).filter(|&t| t != Truth::TRUE)),
            }
        }
        self.guards.push(last);
        Ok(true)
    }

    #[inline]
    fn eval_comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Run<Truth> {
        self.meter.steps += 1;
        let mut left = self.eval(first)?;
        if let [(comparison, operand)] = rest {
            let right = self.eval(operand)?;
            let test = self.compare(*comparison, &left, &right);
            left.discard();
            right.discard();
            return test;
        }
        let mut all = Truth::TRUE;
        for (comparison, operand) in rest {
            let right = self.eval(operand)?;
            let test = self.compare(*comparison, &left, &right)?;
            all = self.terms.and(all, test);
            std::mem::replace(&mut left, right).discard();
        }
        left.discard();
        Ok(all)
    }
}
