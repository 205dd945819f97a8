//! A builtin's arguments, and the commonest uses on known values, which need none of the general machinery.

use crate::run::interruption::Run;
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::{Builtin, Expr, ExprKind, LARGEST_NUMBER};

/// Looking through a list this long counts as one step.
const SHORT_LIST: usize = 16;

impl Interpreter<'_> {
    #[inline(always)]
    pub(in crate::run) fn eval_builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Run<Value> {
        self.meter.steps += 1;
        match arguments {
            // The library picks the quicker of two equivalent forms by it, and its tests see to it that they are.
            [only] if builtin == Builtin::Known && self.program.sources[only.span.file.0 as usize].built_in => {
                Ok(Truth::of(self.eval(only)?.is_known()).into())
            }
            [only] => {
                let are_alternatives = matches!(builtin, Builtin::Any | Builtin::Count);
                let only = if are_alternatives { self.eval_alternatives(only)? } else { self.eval(only)? };
                let Some(value) = self.apply_plainly(builtin, &only) else {
                    return self.dispatch(builtin, &mut [only]);
                };
                only.discard();
                Ok(value)
            }
            [Expr { kind: ExprKind::List(head), .. }, tail] if builtin == Builtin::Join => self.eval_join(head, tail),
            [first, second] => {
                let (first, second) = (self.eval(first)?, self.eval(second)?);
                let Some(value) = self.combine_plainly(builtin, &first, &second) else {
                    return self.dispatch(builtin, &mut [first, second]);
                };
                first.discard();
                second.discard();
                Ok(value)
            }
            _ => self.eval_with_many(builtin, arguments),
        }
    }

    /// `[a, b] + tail`, without a list for the head alone.
    #[inline(never)]
    fn eval_join(&mut self, head: &[Expr], tail: &Expr) -> Run<Value> {
        let mut list = List::with_capacity(head.len() + 8);
        for item in head {
            list.items.push(self.eval(item)?);
        }
        let tail = self.eval(tail)?;
        let Some(items) = tail.as_items() else { return self.dispatch(Builtin::Join, &mut [list.into(), tail]) };
        self.charge_list((head.len() + items.len()) as u64)?;
        list.items.extend_from_slice(items);
        Ok(list.into())
    }

    #[inline(never)]
    fn eval_with_many(&mut self, builtin: Builtin, arguments: &[Expr]) -> Run<Value> {
        match arguments {
            [] => self.dispatch(builtin, &mut []),
            [a, b, c] => {
                let mut arguments = [self.eval(a)?, self.eval(b)?, self.eval(c)?];
                if let (Builtin::Shift, [from @ Value::Cell(_), Value::Int(down), Value::Int(right)]) =
                    (builtin, &arguments)
                {
                    let moved = self.grid.shift(from.cell()?, *down, *right);
                    arguments.into_iter().for_each(Value::discard);
                    return Ok(moved.into());
                }
                self.dispatch(builtin, &mut arguments)
            }
            _ => self.eval_all(arguments).and_then(|mut arguments| self.dispatch(builtin, &mut arguments)),
        }
    }

    /// The commonest uses of a builtin with one argument, which cannot fail.
    #[inline(always)]
    fn apply_plainly(&mut self, builtin: Builtin, only: &Value) -> Option<Value> {
        Some(match (builtin, only) {
            (_, &Value::Cell(place)) if place >= self.layers.digits.len() => return None,
            (Builtin::Digit | Builtin::Value, Value::Cell(_)) => self.read(builtin, only.as_cell()?),
            (Builtin::Blank, Value::Cell(_)) => (!self.is_filled(only.as_cell()?)).into(),
            (Builtin::Filled, Value::List(_)) if !self.grid.has_blanks => only.clone(),
            (Builtin::Row, Value::Cell(_)) => self.grid.position(only.as_cell()?).0.into(),
            (Builtin::Column, Value::Cell(_)) => self.grid.position(only.as_cell()?).1.into(),
            (Builtin::Not, &Value::Test(test)) => (!test).into(),
            (Builtin::Abs, &Value::Int(number)) => number.abs().into(),
            (Builtin::Length, Value::List(list)) => (list.certain()?.len() as i64).into(),
            (Builtin::First, Value::List(list)) => list.certain()?.first()?.clone(),
            (Builtin::Last, Value::List(list)) => list.certain()?.last()?.clone(),
            _ => return None,
        })
    }

    /// The same for two arguments, as far as they don't fail.
    #[inline(always)]
    fn combine_plainly(&self, builtin: Builtin, first: &Value, second: &Value) -> Option<Value> {
        let number = match (builtin, first, second) {
            (Builtin::Add, Value::Int(a), Value::Int(b)) => a + b,
            (Builtin::Subtract, Value::Int(a), Value::Int(b)) => a - b,
            (Builtin::Multiply, Value::Int(a), Value::Int(b)) => a.checked_mul(*b)?,
            (Builtin::Divide, Value::Int(a), Value::Int(b @ 1..)) => a.div_euclid(*b),
            (Builtin::Remainder, Value::Int(a), Value::Int(b @ 1..)) => a.rem_euclid(*b),
            (Builtin::Cell, Value::Int(row), Value::Int(column)) => return Some(self.grid.cell(*row, *column).into()),
            (Builtin::Index, Value::List(list), Value::Int(position)) => {
                return list.certain()?.get(usize::try_from(position - 1).ok()?).cloned();
            }
            (Builtin::In, Value::Int(wanted), Value::List(list)) if list.items.len() <= SHORT_LIST => {
                let found =
                    list.certain()?.iter().try_fold(false, |found, item| Some(found | (item.as_int()? == *wanted)));
                return Some(Truth::of(found?).into());
            }
            _ => return None,
        };
        (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&number).then(|| number.into())
    }
}
