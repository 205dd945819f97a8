//! A builtin's arguments, and the commonest uses on known values, which need none of the general machinery.

use crate::run::interruption::Run;
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Builtin, Expr, ExprKind, LARGEST_NUMBER, Qualifier};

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
            [list]
                if builtin == Builtin::Distinct
                    && let Some(test) = self.distinct_digits(list)? =>
            {
                Ok(test.into())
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
            [] if builtin == Builtin::IsOrdinary => Ok(Truth::of(self.is_ordinary()).into()),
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

    /// `distinct(digit(c) for c in cells)` and `distinct(digits_in(cells))` for named cells with one digit each, without
    /// a list of those digits.
    #[inline(never)]
    fn distinct_digits(&mut self, list: &Expr) -> Run<Option<Truth>> {
        let source = match &list.kind {
            ExprKind::Builtin(Builtin::DigitsIn, cells) => &cells[0],
            ExprKind::ListOf { item, qualifiers }
                if let (ExprKind::Builtin(Builtin::Digit, read), [Qualifier::For(binder)]) =
                    (&item.kind, &qualifiers[..])
                    && matches!((&read[0].kind, &binder.slots[..]), (ExprKind::Local(read), [slot]) if read == slot) =>
            {
                &binder.source
            }
            _ => return Ok(None),
        };
        let (ExprKind::Local(slot), true) = (&source.kind, self.has_one_digit_each()) else { return Ok(None) };
        let Value::List(cells) = self.slot(*slot).clone() else { return Ok(None) };
        self.charge(2 * cells.items.len())?;
        let digit = |item: &Value| if let Value::Cell(cell) = *item { self.layers.digits.get(cell) } else { None };
        let Some(cells) = cells.certain() else { return Ok(None) };
        if self.layers.are_given {
            // A repeat takes the long way, which notes the cells for the complaint. There are at most 64 digits.
            let bit = |item| if let Num::Known(digit) = *digit(item)? { Some(1_u64 << (digit & 63)) } else { None };
            let seen = cells.iter().try_fold(0, |seen, item| Some(seen | bit(item)?));
            let is_distinct = seen.is_some_and(|seen| seen.count_ones() as usize == cells.len());
            self.layers.cells_read.extend(cells.iter().filter(|_| is_distinct).filter_map(Value::as_cell));
            return Ok(is_distinct.then_some(Truth::TRUE));
        }
        if !cells.iter().all(|item| matches!(digit(item), Some(Num::Open(_)))) {
            return Ok(None);
        }
        let items = cells.iter().map(|item| (Truth::TRUE, digit(item).copied().unwrap_or(Num::Known(0)))).collect();
        Ok(Some(self.terms.distinct_unknowns(items)))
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
            (Builtin::DownBy, Value::Direction(_)) => i64::from(only.direction().ok()?.down).into(),
            (Builtin::RightBy, Value::Direction(_)) => i64::from(only.direction().ok()?.right).into(),
            (Builtin::Min | Builtin::Max, Value::List(list)) if list.items.len() <= SHORT_LIST => {
                let mut numbers = list.certain()?.iter().map(Value::as_int);
                let better = if builtin == Builtin::Min { i64::min } else { i64::max };
                let first = numbers.next()??;
                numbers.try_fold(first, |best, number| Some(better(best, number?)))?.into()
            }
            (Builtin::Sum, Value::List(list)) if list.items.len() <= SHORT_LIST => {
                let total = list.certain()?.iter().try_fold(0, |total, item| Some(total + item.as_int()?));
                total.filter(|total| total.abs() <= LARGEST_NUMBER)?.into()
            }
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
    fn combine_plainly(&mut self, builtin: Builtin, first: &Value, second: &Value) -> Option<Value> {
        let number = match (builtin, first, second) {
            (Builtin::Add, Value::Int(a), Value::Int(b)) => a + b,
            (Builtin::Subtract, Value::Int(a), Value::Int(b)) => a - b,
            (Builtin::Multiply, Value::Int(a), Value::Int(b)) => a.checked_mul(*b)?,
            (Builtin::Divide, Value::Int(a), Value::Int(b @ 1..)) => a.div_euclid(*b),
            (Builtin::Remainder, Value::Int(a), Value::Int(b @ 1..)) => a.rem_euclid(*b),
            (Builtin::Holds, &Value::Cell(cell), &Value::Int(wanted))
                if cell < self.layers.digits.len() && self.has_one_digit_each() =>
            {
                return Some(match self.digit_or_blank(first.as_cell()?) {
                    Num::Known(digit) => Truth::of(digit == wanted).into(),
                    digit => self.terms.within(digit, wanted, wanted).into(),
                });
            }
            (Builtin::Adjacent, Value::Cell(_), Value::Cell(_)) => {
                return Some(Truth::of(self.grid.adjacent(first.as_cell()?, second.as_cell()?)).into());
            }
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
