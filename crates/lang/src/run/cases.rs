//! Running code under unknown tests, and joining the results.

use super::fractions::Ratio;
use super::interruption::{Interruption, Run, no_value, unsupported};
use super::{Interpreter, Value};
use crate::term::{Num, Truth};
use std::rc::Rc;

impl Interpreter<'_> {
    /// Runs `body` where `guard` holds. Gives nothing if it never does, or if the body has no value there.
    #[inline(always)]
    pub(super) fn under<T>(&mut self, guard: Truth, body: impl FnOnce(&mut Self) -> Run<T>) -> Run<Option<T>> {
        match guard {
            Truth::TRUE => body(self).map(Some),
            Truth::FALSE => Ok(None),
            _ => self.under_unknown(guard, body),
        }
    }

    #[inline(never)]
    fn under_unknown<T>(&mut self, guard: Truth, body: impl FnOnce(&mut Self) -> Run<T>) -> Run<Option<T>> {
        self.guards.push(guard);
        let result = body(self);
        self.guards.pop();
        match result {
            Ok(value) => Ok(Some(value)),
            Err(interruption) => match *interruption {
                Interruption::NoValue(cause) => {
                    self.rule_out(guard, cause.span);
                    Ok(None)
                }
                _ => Err(interruption),
            },
        }
    }

    /// Says that the current expression has no value where `test` holds.
    pub(super) fn no_value_when(&mut self, test: Truth, why: impl FnOnce() -> String) -> Run<()> {
        self.under(test, |_| Err::<(), _>(no_value(why()))).map(|_| ())
    }

    /// All the guards entered since there were `depth` of them.
    #[inline]
    pub(super) fn guards_since(&mut self, depth: usize) -> Truth {
        match self.guards[depth..] {
            [] => Truth::TRUE,
            [only] => only,
            [a, b] => self.terms.and(a, b),
            ref all => self.terms.all(all.iter().copied()),
        }
    }

    /// Applies `body` to the value, or to each of its cases.
    pub(super) fn for_cases(
        &mut self,
        value: &Value,
        body: &mut dyn FnMut(&mut Self, &Value) -> Run<Value>,
    ) -> Run<Value> {
        let Value::Choice(cases) = value else { return body(self, value) };
        let mut results = Vec::with_capacity(cases.len());
        for (guard, case) in cases.iter() {
            self.charge(1)?;
            results.extend(self.under(*guard, |this| body(this, case))?.map(|result| (*guard, result)));
        }
        self.merge(results)
    }

    /// The value beside the guard that holds. No two guards may hold at once.
    pub(super) fn merge(&mut self, cases: Vec<(Truth, Value)>) -> Run<Value> {
        let mut flat = Vec::with_capacity(cases.len());
        for (guard, value) in cases {
            match value {
                Value::Choice(inner) => flat.extend(inner.iter().map(|(g, v)| (self.terms.and(guard, *g), v.clone()))),
                _ => flat.push((guard, value)),
            }
        }
        flat.retain(|case| case.0 != Truth::FALSE);
        self.charge(flat.len())?;
        if flat.len() < 2 {
            return flat.pop().map(|case| case.1).ok_or_else(|| no_value("this has no value in any solution"));
        }
        if let Some(numbers) = flat.iter().map(|(guard, value)| Some((*guard, value.as_number()?))).collect() {
            return Ok(self.terms.select(numbers).into());
        }
        if let Some(number) = self.merge_fractions(&flat)? {
            return Ok(number);
        }
        let as_test =
            |(guard, value): &(Truth, Value)| if let Value::Test(t) = value { Some((*guard, *t)) } else { None };
        if let Some(tests) = flat.iter().map(as_test).collect() {
            return Ok(self.terms.cases(tests).into());
        }
        match self.merge_by_position(&flat)? {
            Some(list) => Ok(list),
            None => Ok(self.choice(flat)),
        }
    }

    /// Lists of numbers of one length merge item by item, which keeps a `fold`'s state from branching at each step.
    fn merge_by_position(&mut self, cases: &[(Truth, Value)]) -> Run<Option<Value>> {
        let plain = |item: &Value| matches!(item, Value::Int(_) | Value::OpenInt(_) | Value::Test(_));
        let mut lists = Vec::new();
        for (guard, value) in cases {
            match value {
                Value::List(list) if list.is_certain() && !list.is_ring() && list.items.iter().all(plain) => {
                    lists.push((*guard, list))
                }
                _ => return Ok(None),
            }
        }
        let length = lists[0].1.items.len();
        if lists.iter().any(|list| list.1.items.len() != length) {
            return Ok(None);
        }
        let items =
            (0..length).map(|i| self.merge(lists.iter().map(|(g, list)| (*g, list.items[i].clone())).collect()));
        Ok(Some(Value::list_of(items.collect::<Run<Vec<_>>>()?)))
    }

    /// A choice in which equal cells, directions and `none`s are one case each.
    fn choice(&mut self, mut cases: Vec<(Truth, Value)>) -> Value {
        let key = |value: &Value| match *value {
            Value::None => Some((0, 0)),
            Value::Int(value) => Some((1, value)),
            Value::Cell(cell) => Some((2, cell as i64)),
            Value::Direction(way) => Some((3, way as i64)),
            _ => None,
        };
        cases.sort_by_key(|case| key(&case.1));
        let mut joined: Vec<(Truth, Value)> = cases
            .chunk_by(|a, b| key(&a.1).is_some() && key(&a.1) == key(&b.1))
            .map(|same| (self.terms.any(same.iter().map(|case| case.0)), same[0].1.clone()))
            .collect();
        if joined.len() == 1 { joined.swap_remove(0).1 } else { Value::Choice(Rc::new(joined)) }
    }

    /// A number as a choice between known ones.
    pub(super) fn split(&mut self, number: &Value) -> Run<Value> {
        let Ratio { above, below } = self.ratio_of(number)?;
        let cases = self.terms.split(above).ok_or_else(|| {
            unsupported("this unknown number has too many possible values here", "keep it small, with `min` or `%`")
        })?;
        let case = |(guard, above)| Ok((guard, self.ratio(Num::Known(above), below)?.into()));
        Ok(Value::Choice(Rc::new(cases.into_iter().map(case).collect::<Run<_>>()?)))
    }

    pub(super) fn test_of(&mut self, value: &Value) -> Run<Truth> {
        match value {
            Value::Test(test) => Ok(*test),
            Value::Choice(_) => {
                let merged = self.for_cases(value, &mut |this, case| this.test_of(case).map(Value::Test))?;
                self.test_of(&merged)
            }
            _ => Err(no_value("a test is needed here, but there is none")),
        }
    }

    pub(super) fn number_of(&mut self, value: &Value) -> Run<Num> {
        match value {
            Value::OpenInt(id) => Ok(Num::Open(*id)),
            Value::Fraction(ratio) => self.whole(**ratio),
            Value::Choice(_) => {
                let merged = self.for_cases(value, &mut |this, case| this.number_of(case).map(Value::from))?;
                self.number_of(&merged)
            }
            _ => value.int().map(Num::Known),
        }
    }
}
