//! Comparing values, and looking for them in lists.

use super::interruption::{Run, unsupported};
use super::limits::TEXT_STEP;
use super::value::List;
use super::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::Comparison;
use std::cmp::Ordering;

impl Interpreter<'_> {
    #[inline(always)]
    pub(super) fn compare(&mut self, comparison: Comparison, a: &Value, b: &Value) -> Run<Truth> {
        let order = match (a, b) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            (Value::Cell(a), Value::Cell(b)) => a.cmp(b),
            (Value::Cell(_) | Value::Int(_), Value::None) if comparison == Comparison::NotEqual => Ordering::Less,
            (Value::None, Value::None) if matches!(comparison, Comparison::Equal | Comparison::NotEqual) => {
                Ordering::Equal
            }
            _ => return self.compare_others(comparison, a, b),
        };
        Ok(Truth::of(match comparison {
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::LessOrEqual => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::GreaterOrEqual => order.is_ge(),
            Comparison::Less => order.is_lt(),
        }))
    }

    fn compare_others(&mut self, comparison: Comparison, a: &Value, b: &Value) -> Run<Truth> {
        Ok(match comparison {
            Comparison::Equal => self.equal(a, b)?,
            Comparison::NotEqual => !self.equal(a, b)?,
            Comparison::LessOrEqual => self.at_most(a, b)?,
            Comparison::Greater => !self.at_most(a, b)?,
            Comparison::GreaterOrEqual => self.at_most(b, a)?,
            Comparison::Less => !self.at_most(b, a)?,
        })
    }

    fn at_most(&mut self, a: &Value, b: &Value) -> Run<Truth> {
        let has_list = |cases: &[(Truth, Value)]| {
            cases.iter().any(|case| matches!(case.1, Value::List(_) | Value::Fraction(_) | Value::Product(_)))
        };
        let merged = match (a, b) {
            (Value::List(a), Value::List(b)) => return self.lists_at_most(a, b),
            (Value::Choice(cases), _) if has_list(cases) => {
                self.for_cases(a, &mut |this, a| this.at_most(a, b).map(Value::Test))?
            }
            (_, Value::Choice(cases)) if has_list(cases) => {
                self.for_cases(b, &mut |this, b| this.at_most(a, b).map(Value::Test))?
            }
            _ => {
                let (a, b) = self.comparable_numbers(a, b)?;
                return Ok(self.terms.at_most(a, b));
            }
        };
        self.test_of(&merged)
    }

    /// Lists of numbers are ordered as words are, so a list comes before any that it is the start of.
    fn lists_at_most(&mut self, a: &List, b: &List) -> Run<Truth> {
        self.charge(a.items.len() + b.items.len())?;
        let whole = |(x, y): (&Value, &Value)| Some([x.as_number()?, y.as_number()?]);
        if let (Some(a), Some(b)) = (a.certain(), b.certain())
            && a.len() == b.len()
            && let Some(pairs) = a.iter().zip(b).map(whole).collect::<Option<smallvec::SmallVec<[_; 16]>>>()
        {
            return Ok(self.terms.ordered(&pairs, true));
        }
        let (a, b) = (self.by_position(a)?, self.by_position(b)?);
        let ([a, b], _) = self.numerators([&a, &b])?;
        let (a, b) = (self.numbers_of(&a)?, self.numbers_of(&b)?);
        if a.iter().chain(&b).all(|item| item.0 == Truth::TRUE) {
            let pairs: Vec<[Num; 2]> = a.iter().zip(&b).map(|(x, y)| [x.1, y.1]).collect();
            return Ok(self.terms.ordered(&pairs, a.len() <= b.len()));
        }
        let mut later = a.get(b.len()).map_or(Truth::TRUE, |beyond| !beyond.0);
        for (&(has_x, x), &(has_y, y)) in a.iter().zip(&b).rev() {
            let (at_most, lower) = (self.terms.at_most(x, y), !self.terms.at_most(y, x));
            let goes_on = self.terms.or(lower, later);
            let in_order = self.terms.all([has_y, at_most, goes_on]);
            later = self.terms.implies(has_x, in_order);
        }
        Ok(later)
    }

    /// Whole numbers that are in the same order as two numbers or two cells.
    fn comparable_numbers(&mut self, a: &Value, b: &Value) -> Run<(Num, Num)> {
        match (a, b) {
            (Value::Product(factors), other) => self.product_beside(factors, other),
            (other, Value::Product(factors)) => self.product_beside(factors, other).map(|(b, a)| (a, b)),
            (Value::Fraction(_), _) | (_, Value::Fraction(_)) => {
                let (a, b) = (self.ratio_of(a)?, self.ratio_of(b)?);
                self.over_common(a, b).map(|(a, b, _)| (a, b))
            }
            _ => Ok((self.rank(a)?, self.rank(b)?)),
        }
    }

    /// A number itself, or a cell's place in reading order.
    fn rank(&mut self, value: &Value) -> Run<Num> {
        if let Some(number) = value.as_number() {
            return Ok(number);
        }
        let rank = self.for_cases(value, &mut |this, case| match case {
            Value::Cell(cell) => Ok(Value::Int(*cell as i64)),
            _ => this.number_of(case).map(Value::from),
        })?;
        self.number_of(&rank)
    }

    pub(super) fn equal(&mut self, a: &Value, b: &Value) -> Run<Truth> {
        if let (product @ (Value::OpenInt(_) | Value::Product(_)), &Value::Int(total))
        | (&Value::Int(total), product @ (Value::OpenInt(_) | Value::Product(_))) = (a, b)
            && let Some(test) = self.product_is(product, total)
        {
            return Ok(test);
        }
        if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
            return Ok(self.terms.equal(a, b));
        }
        Ok(match (a, b) {
            (Value::Cell(a), Value::Cell(b)) => Truth::of(a == b),
            (Value::Choice(cases), other) | (other, Value::Choice(cases)) => {
                self.charge(cases.len())?;
                let cases = cases.iter().map(|(guard, case)| Ok((*guard, self.equal(case, other)?)));
                let cases = cases.collect::<Run<_>>()?;
                self.terms.cases(cases)
            }
            (Value::None, Value::None) => Truth::TRUE,
            (Value::None, _) | (_, Value::None) => Truth::FALSE,
            (Value::Fraction(_) | Value::Product(_), _) | (_, Value::Fraction(_) | Value::Product(_)) => {
                let (a, b) = self.comparable_numbers(a, b)?;
                self.terms.equal(a, b)
            }
            (Value::Test(a), Value::Test(b)) => self.terms.same(*a, *b),
            (Value::Direction(a), Value::Direction(b)) => Truth::of(a == b),
            (Value::Text(a), Value::Text(b)) => {
                self.charge(a.len() / TEXT_STEP)?;
                Truth::of(a == b)
            }
            (Value::List(_) | Value::Path(_), Value::List(_) | Value::Path(_)) => {
                self.equal_lists(&*a.list()?, &*b.list()?)?
            }
            (Value::Call(a), Value::Call(b)) => self.equal_items(a, b)?,
            _ => return Err(unsupported("maps and regions cannot be compared", "compare them cell by cell")),
        })
    }

    fn equal_items(&mut self, a: &[Value], b: &[Value]) -> Run<Truth> {
        if a.len() != b.len() {
            return Ok(Truth::FALSE);
        }
        self.charge(a.len())?;
        if let Some(same) = plainly_equal(a, b) {
            return Ok(Truth::of(same));
        }
        let mut tests = smallvec::SmallVec::<[Truth; 8]>::new();
        for (a, b) in a.iter().zip(b) {
            match self.equal(a, b)? {
                Truth::FALSE => return Ok(Truth::FALSE),
                test => tests.push(test),
            }
        }
        Ok(self.terms.all(tests))
    }

    fn equal_lists(&mut self, a: &List, b: &List) -> Run<Truth> {
        if a.is_certain() && b.is_certain() {
            return self.equal_items(&a.items, &b.items);
        }
        let ascending = |list: &List| {
            list.stretches().is_empty()
                && list.items.iter().all(|item| item.as_cell().is_some())
                && list.items.is_sorted_by(|a, b| a.as_cell() < b.as_cell())
        };
        let mut tests = Vec::new();
        if ascending(a) && ascending(b) {
            let (mut a, mut b) = (self.membership(a)?, self.membership(b)?);
            let length = a.len().max(b.len());
            [&mut a, &mut b].into_iter().for_each(|member| member.resize(length, Truth::FALSE));
            tests.extend(a.into_iter().zip(b).map(|(a, b)| self.terms.same(a, b)));
        } else {
            let (a, b) = (self.by_position(a)?, self.by_position(b)?);
            for index in 0..a.items.len().max(b.items.len()) {
                let present = |list: &List| if index < list.items.len() { list.guard(index) } else { Truth::FALSE };
                tests.push(self.terms.same(present(&a), present(&b)));
                if let (Some(x), Some(y)) = (a.items.get(index), b.items.get(index)) {
                    let equal = self.equal(x, y)?;
                    tests.push(self.terms.implies(present(&a), equal));
                }
            }
        }
        Ok(self.terms.all(tests))
    }

    /// For each item of the list, the test that it is there and equals `wanted`.
    pub(super) fn matches_of(&mut self, list: &List, wanted: &Value) -> Run<Vec<Truth>> {
        self.charge(list.items.len())?;
        list.iter().map(|(guard, item)| self.equal(item, wanted).map(|equal| self.terms.and(guard, equal))).collect()
    }

    pub(super) fn contains(&mut self, list: &List, wanted: &Value) -> Run<Truth> {
        let width = wanted.as_items().map_or(1, |row| 2 + row.len());
        self.charge(list.items.len().saturating_mul(width) / 8)?;
        if let Some(test) = self.contains_plainly(list, wanted) {
            return Ok(test);
        }
        let matches = self.matches_of(list, wanted)?;
        Ok(self.terms.any(matches))
    }

    /// The common kinds of [`Self::contains`], which need no term for each item.
    fn contains_plainly(&mut self, list: &List, wanted: &Value) -> Option<Truth> {
        match wanted {
            Value::Cell(cell) => {
                let mut found = Truth::FALSE;
                for (index, item) in list.items.iter().enumerate() {
                    match item {
                        Value::Cell(other) if other != cell => {}
                        Value::Cell(_) => found = self.terms.or(found, list.guard(index)),
                        _ => return None,
                    }
                }
                Some(found)
            }
            Value::Int(number) if list.is_certain() => list.items.iter().try_fold(Truth::FALSE, |found, item| {
                Some(if item.as_int()? == *number { Truth::TRUE } else { found })
            }),
            Value::OpenInt(id) if list.is_certain() => {
                let values: smallvec::SmallVec<[i64; 16]> =
                    list.items.iter().map(Value::as_int).collect::<Option<_>>()?;
                Some(self.terms.among(Num::Open(*id), &values))
            }
            Value::List(row) if list.is_certain() => {
                let row = row.certain()?;
                if row.iter().all(|item| item.as_key().is_some()) {
                    for other in &list.items {
                        if plainly_equal(row, other.as_items()?)? {
                            return Some(Truth::TRUE);
                        }
                    }
                    return Some(Truth::FALSE);
                }
                let [a, b] = row else { return None };
                let (a, b) = (a.as_number()?, b.as_number()?);
                let mut rows = Vec::with_capacity(list.items.len());
                for other in &list.items {
                    let [Value::Int(x), Value::Int(y)] = *other.as_items()? else { return None };
                    rows.push((x, y));
                }
                self.terms.pair_among(a, b, &rows)
            }
            _ => None,
        }
    }

    /// For each cell of the puzzle, the test that the list has it. Edges and corners follow if it may have one.
    pub(super) fn membership(&mut self, list: &List) -> Run<Vec<Truth>> {
        let cells = self.layers.digits.len();
        let is_between = |item: &Value| item.may_be(|case| matches!(*case, Value::Cell(place) if place >= cells));
        let places = if list.items.iter().any(is_between) { self.grid.place_count() as usize } else { cells };
        let mut member = vec![Truth::FALSE; places];
        self.charge(member.len() + list.items.len())?;
        for (guard, item) in list.iter() {
            if let Value::Cell(cell) = *item {
                member[cell] = self.terms.or(member[cell], guard);
                continue;
            }
            let alone = [(Truth::TRUE, item.clone())];
            for (case, item) in if let Value::Choice(cases) = item { &cases[..] } else { &alone } {
                let here = self.terms.and(guard, *case);
                if let Some(cell) = self.under(here, |_| item.cell())? {
                    member[cell.index()] = self.terms.or(member[cell.index()], here);
                }
            }
        }
        Ok(member)
    }
}

/// Whether two lists are equal, if known numbers and cells settle that.
#[inline]
fn plainly_equal(a: &[Value], b: &[Value]) -> Option<bool> {
    for (x, y) in a.iter().zip(b) {
        match (x, y) {
            (Value::OpenInt(x), Value::OpenInt(y)) if x == y => {}
            _ if x.as_key()? != y.as_key()? => return Some(false),
            _ => {}
        }
    }
    Some(a.len() == b.len())
}

/// Whether no two items are equal, if all are known numbers or cells.
pub(super) fn plainly_distinct(items: &[Value]) -> Option<bool> {
    let (mut seen, mut repeats, mut are_small) = (0_u128, 0, true);
    for item in items {
        let key = item.as_key()?;
        are_small &= (0..128).contains(&key);
        repeats |= seen & 1 << (key & 127);
        seen |= 1 << (key & 127);
    }
    if repeats == 0 || are_small {
        return Some(repeats == 0);
    }
    let mut keys: Vec<i64> = items.iter().filter_map(Value::as_key).collect();
    keys.sort_unstable();
    Some(keys.windows(2).all(|pair| pair[0] != pair[1]))
}
