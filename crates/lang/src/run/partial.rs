//! Where a missing value does not break the rule at once: in a `let` until its name is read, and in an alternative.

use super::interruption::{Cause, Interruption, Run};
use super::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Expr, ExprKind};
use std::rc::Rc;

/// It stands only in a slot: no expression gives one.
#[derive(Debug)]
pub(crate) enum Partial {
    Missing(Cause),
    /// It has this value where the test holds, and otherwise none. Unless `filled`, it has read a blank cell.
    Where {
        has_value: Truth,
        filled: Truth,
        value: Value,
        span: Span,
    },
}

impl Interpreter<'_> {
    /// The expression's value, with no requirement that it has one.
    pub(super) fn eval_for_later(&mut self, expr: &Expr) -> Run<Value> {
        let caveats = self.caveats;
        self.begin_trial(None);
        let result = self.skipping_blanks(|this| this.eval(expr));
        let tests = self.trials.pop().map(|trial| trial.tests).unwrap_or_default();
        if !self.is_complaining {
            self.caveats = caveats;
        }
        let partial = match result {
            Ok((Truth::TRUE, Some(value))) if tests.is_empty() => return Ok(value),
            Ok((filled, value)) => Partial::Where {
                has_value: self.terms.all(tests),
                filled,
                value: value.unwrap_or_default(),
                span: expr.span,
            },
            Err(interruption) => match *interruption {
                Interruption::NoValue(cause) => Partial::Missing(cause),
                _ => return Err(interruption),
            },
        };
        Ok(Value::Partial(Rc::new(partial)))
    }

    /// One of the tests of an `or`, an `any` or a `count`. It is false where it has no value, so that the others count.
    pub(super) fn eval_alternative(&mut self, expr: &Expr) -> Run<Truth> {
        let caveats = self.caveats;
        self.begin_trial(None);
        let result = self.eval_test(expr);
        let has_value = self.trials.pop().map(|trial| trial.tests).unwrap_or_default();
        if !self.is_complaining {
            self.caveats = caveats;
        }
        match result {
            Ok(test) if has_value.is_empty() => Ok(test),
            Ok(test) => Ok(self.terms.all(has_value.into_iter().chain([test]))),
            Err(interruption) if interruption.is_missing_value() && !self.is_surely_reached() => Ok(Truth::FALSE),
            Err(interruption) => Err(interruption),
        }
    }

    /// The list that `any` or `count` is given.
    pub(super) fn eval_alternatives(&mut self, list: &Expr) -> Run<Value> {
        let alternative = |this: &mut Self, item: &Expr| this.eval_alternative(item).map(Value::Test);
        let tests = match &list.kind {
            ExprKind::List(items) => {
                items.iter().map(|item| alternative(self, item)).collect::<Run<Vec<_>>>().map(Value::list_of)
            }
            ExprKind::ListOf { item, qualifiers } => self.eval_list_of(item, qualifiers, true),
            _ => self.eval(list),
        };
        tests.map_err(|interruption| interruption.at(list.span))
    }

    #[cold]
    pub(super) fn use_partial(&mut self, partial: &Partial) -> Run<Value> {
        match partial {
            Partial::Missing(cause) => Err(Interruption::NoValue(cause.clone()).into()),
            &Partial::Where { has_value, filled, ref value, span } => {
                if has_value != Truth::TRUE {
                    self.rule_out(!has_value, Some(span));
                }
                self.needs_filled(filled);
                Ok(value.clone())
            }
        }
    }
}
