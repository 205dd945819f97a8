//! A `let` whose expression may have no value. That matters only where its name is read.

use super::interruption::{Cause, Interruption, Run};
use super::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::Span;
use ninefold_syntax::program::Expr;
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
