//! What aids and complaints may ask about unfinished work.

use crate::run::Goal;
use crate::run::interruption::{Run, unsupported};
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::Builtin;

impl Interpreter<'_> {
    /// `known` and `so_far`. Their results change as an answer grows, so no requirement may rest on them. The
    /// library alone asks `known` in rules, to pick between two forms that mean the same (see `eval_builtin`).
    pub(super) fn about_progress(&mut self, builtin: Builtin, value: &Value) -> Run<Value> {
        if !matches!(self.goal, Goal::Aids | Goal::Wordings) {
            let hint = "write it in the `aid` itself, or in a function that only aids call";
            return Err(unsupported("`known` and `so_far` have a meaning only in an aid", hint));
        }
        match value {
            _ if builtin == Builtin::Known => Ok(Truth::of(value.is_known()).into()),
            Value::Choice(_) => Ok(Value::list_of(Vec::<Value>::new())),
            _ => {
                let list = value.list()?;
                self.charge(list.items.len())?;
                let settled = list.iter().filter(|(guard, item)| *guard == Truth::TRUE && item.is_known());
                Ok(Value::list_of(settled.map(|entry| entry.1.clone())))
            }
        }
    }

    /// Whether to word a complaint by what is certain so far. Such a result must never be remembered for a test.
    pub(super) fn goes_by_the_certain(&mut self) -> bool {
        if self.is_complaining {
            self.caveats += 1;
        }
        self.is_complaining
    }

    /// A complaint names an unfinished area by the first cell that is surely in it.
    #[inline]
    pub(super) fn first_for_complaint(&mut self, builtin: Builtin, list: &List) -> Option<Value> {
        let applies =
            builtin == Builtin::First && !list.is_certain() && list.order.is_none() && self.goes_by_the_certain();
        applies.then(|| list.iter().find(|entry| entry.0 == Truth::TRUE))?.map(|entry| entry.1.clone())
    }
}
