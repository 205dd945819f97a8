//! Whole numbers. Fractions are in `run::fractions`.

use crate::run::interruption::{Run, no_value};
use crate::run::{Interpreter, Value};
use crate::term::{Num, Terms};
use ninefold_syntax::program::Builtin;

impl Interpreter<'_> {
    pub(in crate::run) fn arithmetic(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Num> {
        let a = self.number_of(&arguments[0])?;
        let b = arguments.get(1).map_or(Ok(a), |b| self.number_of(b))?;
        let divisor =
            || arguments[1].as_int().filter(|&divisor| divisor != 0).ok_or_else(|| no_value("this divides by zero"));
        let terms: &mut Terms = &mut self.terms;
        Ok(match (builtin, a, b) {
            (Builtin::Negate, Num::Known(a), _) => Num::Known(-a),
            (Builtin::Add, ..) => terms.sum([a, b]),
            (Builtin::Subtract, ..) => terms.difference(a, b),
            (Builtin::Multiply, ..) => terms.product(a, b),
            (Builtin::Divide, ..) => terms.quotient(a, divisor()?),
            (Builtin::Remainder, ..) => terms.remainder(a, divisor()?),
            (Builtin::Abs, ..) => terms.abs(a),
            (Builtin::Negate, ..) => terms.linear([(a, -1)]),
            _ => super::misrouted(builtin),
        })
    }

    pub(super) fn range(&mut self, first: i64, last: i64) -> Run<Value> {
        self.charge_list((last - first + 1).max(0) as u64)?;
        Ok(Value::list_of(first..=last))
    }
}
