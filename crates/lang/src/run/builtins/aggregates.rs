//! One number or test from a whole list.

use crate::run::choices::can_be_item;
use crate::run::equality::plainly_distinct;
use crate::run::interruption::Run;
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Node, Num, Truth};
use indexmap::IndexMap;
use ninefold_syntax::program::{Builtin, Data};
use rustc_hash::FxBuildHasher;

/// A list of so many items that may be absent is asked which values occur in it, which is one constraint.
const LONG_LIST: usize = 7;

impl Interpreter<'_> {
    pub(super) fn aggregate(&mut self, builtin: Builtin, list: &List) -> Run<Value> {
        self.charge(list.items.len())?;
        if let Some(value) = list.certain().and_then(|items| self.aggregate_plainly(builtin, items)) {
            return Ok(value);
        }
        if let Some(value) = self.aggregate_fractions(builtin, list)? {
            return Ok(value);
        }
        Ok(match builtin {
            Builtin::Sum => {
                let summands = self.numbers_of(list)?;
                self.total(list, &summands).into()
            }
            Builtin::Product => self.product(list)?,
            Builtin::Min | Builtin::Max
                if list.items.iter().any(|item| item.may_be(|case| case.as_cell().is_some())) =>
            {
                let cells: List = self.membership(list)?.into_iter().zip((0..).map(Value::Cell)).collect();
                self.first_item(&if builtin == Builtin::Min { cells } else { cells.reversed() })?
            }
            Builtin::Min | Builtin::Max => self.extreme(list, builtin == Builtin::Max)?.into(),
            Builtin::All => {
                let failures = self.present_and(list, false)?;
                (!self.any_of(list, failures)).into()
            }
            Builtin::Any => {
                let tests = self.present_and(list, true)?;
                self.any_of(list, tests).into()
            }
            Builtin::Count => {
                let tests = self.present_and(list, true)?;
                self.total(list, &Vec::from_iter(tests.into_iter().map(|test| (test, Num::Known(1))))).into()
            }
            Builtin::Distinct => self.distinct(list)?.into(),
            Builtin::CountDistinct => self.count_distinct(list)?.into(),
            _ => super::misrouted(builtin),
        })
    }

    /// [`Self::aggregate`] by way of numerators, if there are fractions among the items and that serves.
    fn aggregate_fractions(&mut self, builtin: Builtin, list: &List) -> Run<Option<Value>> {
        let gives_item = matches!(builtin, Builtin::Sum | Builtin::Min | Builtin::Max);
        let only_compares = matches!(builtin, Builtin::Distinct | Builtin::CountDistinct)
            && list.items.iter().all(|item| item.as_ratio().is_some());
        if !(gives_item || only_compares) || !list.items.iter().any(Value::may_be_fraction) {
            return Ok(None);
        }
        let ([numerators], below) = self.numerators([list])?;
        let result = self.aggregate(builtin, &numerators)?;
        result
            .as_number()
            .filter(|_| gives_item)
            .map_or(Ok(result), |above| self.ratio(above, below).map(Value::from))
            .map(Some)
    }

    /// [`Self::aggregate`] for certain items that need no guards and no splitting into cases.
    fn aggregate_plainly(&mut self, builtin: Builtin, items: &[Value]) -> Option<Value> {
        let numbers = items.iter().map(|item| item.as_number().unwrap_or(Num::Known(0)));
        let as_test = |item: &Value| if let Value::Test(test) = *item { Some(test) } else { None };
        let tests = items.iter().filter_map(as_test);
        let are_tests = || items.iter().all(|item| as_test(item).is_some());
        let are_numbers = || items.iter().all(|item| item.as_number().is_some());
        Some(match builtin {
            Builtin::Sum => match items.iter().try_fold(0_i64, |total, item| total.checked_add(item.as_int()?)) {
                Some(total) => total.into(),
                None => are_numbers().then(|| self.terms.sum(numbers))?.into(),
            },
            Builtin::All if are_tests() => self.terms.all(tests).into(),
            Builtin::Any if are_tests() => self.terms.any(tests).into(),
            Builtin::Count if are_tests() && tests.clone().all(|test| test.known().is_some()) => {
                (tests.filter(|&test| test == Truth::TRUE).count() as i64).into()
            }
            Builtin::Count if are_tests() => self.terms.count(tests).into(),
            Builtin::Distinct if items.iter().all(|item| matches!(item, Value::OpenInt(_))) => {
                self.terms.distinct_unknowns(numbers.map(|number| (Truth::TRUE, number)).collect()).into()
            }
            Builtin::Distinct => Truth::of(plainly_distinct(items)?).into(),
            _ => return None,
        })
    }

    pub(in crate::run) fn numbers_of(&mut self, list: &List) -> Run<Vec<(Truth, Num)>> {
        let mut numbers = Vec::with_capacity(list.items.len());
        for (guard, item) in list.iter() {
            let number = match item.as_number() {
                Some(number) => Some(number),
                None => self.under(guard, |this| this.number_of(item))?,
            };
            numbers.extend(number.map(|number| (guard, number)));
        }
        Ok(numbers)
    }

    /// For each test of the list, that it is there and comes out as `wanted`.
    fn present_and(&mut self, list: &List, wanted: bool) -> Run<Vec<Truth>> {
        let mut tests = Vec::with_capacity(list.items.len());
        for (guard, item) in list.iter() {
            if let Some(test) = self.under(guard, |this| this.test_of(item))? {
                tests.push(self.terms.and(guard, test.negated_if(!wanted)));
            }
        }
        Ok(tests)
    }

    /// Over an area this is a count, which the compiler can state without a variable for each of its cells.
    fn any_of(&mut self, list: &List, tests: Vec<Truth>) -> Truth {
        if list.is_certain() || !matches!(self.terms.node(list.guard(0).id()), Node::InArea(..)) {
            return self.terms.any(tests);
        }
        let count = self.terms.count(tests);
        self.terms.within(count, 1, i64::MAX)
    }

    /// [`Terms::occurrences`](crate::term::Terms::occurrences), if the list is one for that. On a given answer it would hide
    /// what is known already.
    fn occurrences(&mut self, list: &List, numbers: &[(Truth, Num)]) -> Option<Vec<(i64, Truth)>> {
        let is_open = !list.is_certain() && numbers.len() >= LONG_LIST && !self.layers.are_given;
        (is_open && numbers.iter().any(|item| item.0 != Truth::TRUE)).then(|| self.terms.occurrences(numbers))?
    }

    fn extreme(&mut self, list: &List, largest: bool) -> Run<Num> {
        let numbers = self.numbers_of(list)?;
        let any = self.any_of(list, numbers.iter().map(|entry| entry.0).collect());
        self.no_value_when(!any, || "the list is empty".to_string())?;
        if let Some(mut values) = self.occurrences(list, &numbers) {
            values.sort_by_key(|&(value, _)| if largest { -value } else { value });
            let cases = values.into_iter().map(|(value, occurs)| (occurs, Num::Known(value))).collect();
            if let Some(first) = self.terms.first_present(cases) {
                return Ok(first);
            }
        }
        // An absent item counts as a number that beats none of the others.
        let bounds = numbers.iter().map(|entry| self.terms.bounds(entry.1));
        let neutral = if largest { bounds.map(|b| b.0).min() } else { bounds.map(|b| b.1).max() };
        let neutral = Num::Known(neutral.unwrap_or(0));
        let mut best = neutral;
        for (index, (guard, number)) in numbers.into_iter().enumerate() {
            self.charge(1)?;
            let number = self.terms.either(guard, number, neutral);
            let so_far = if index > 1 { self.terms.hold(best) } else { best };
            best = match (index, largest) {
                (0, _) => number,
                (_, true) => self.terms.larger(so_far, number),
                (_, false) => self.terms.smaller(so_far, number),
            };
        }
        Ok(best)
    }

    /// The items as numbers that are equal just when the items are, if they are numbers or known cells.
    fn comparable(list: &List) -> Option<Vec<(Truth, Num)>> {
        let number = |item: &Value| item.as_number().or(item.as_key().map(Num::Known));
        let mut numbers = Vec::with_capacity(list.items.len());
        for (guard, item) in list.iter() {
            numbers.push((guard, number(item)?));
        }
        Some(numbers)
    }

    fn distinct(&mut self, list: &List) -> Run<Truth> {
        if let Some(numbers) = Self::comparable(list) {
            return Ok(self.terms.distinct(numbers));
        }
        if list.items.iter().all(Value::is_known) {
            let mut alike = IndexMap::<Data, Vec<Truth>, FxBuildHasher>::default();
            for (guard, item) in list.iter() {
                self.charge_whole(item)?;
                alike.entry(item.data()).or_default().push(guard);
            }
            // Data says nothing of a path or a call.
            if alike.keys().all(can_be_item) {
                let tests: Vec<Truth> = alike.into_values().map(|guards| self.terms.at_most_one(guards)).collect();
                return Ok(self.terms.all(tests));
            }
        }
        let mut earlier = List::default();
        let mut repeats = Vec::new();
        for (guard, item) in list.iter() {
            let seen = self.contains(&earlier, item)?;
            repeats.push(self.terms.and(guard, seen));
            earlier.push(guard, item.clone());
        }
        Ok(!self.terms.any(repeats))
    }

    fn count_distinct(&mut self, list: &List) -> Run<Num> {
        let numbers = Self::comparable(list);
        if let Some(all) = numbers.as_ref().filter(|_| list.is_certain() && !self.layers.are_given)
            && let Some(variety) = self.terms.variety(&Vec::from_iter(all.iter().map(|item| item.1)))
        {
            return Ok(variety);
        }
        if let Some(values) = numbers.as_ref().and_then(|numbers| self.occurrences(list, numbers)) {
            return Ok(self.terms.count(values.into_iter().map(|value| value.1)));
        }
        let values =
            numbers.as_ref().and_then(|all| all.iter().map(|n| self.terms.few_values(n.1)).collect::<Option<Vec<_>>>());
        let (Some(numbers), Some(values)) = (numbers, values) else {
            let unique = self.unique(list)?;
            return Ok(self.length(&unique));
        };
        let mut ways = Vec::new();
        for ((guard, number), values) in numbers.into_iter().zip(values) {
            self.charge(values.len())?;
            let number = self.terms.hold(number);
            for value in values {
                let equal = self.terms.equal(number, Num::Known(value));
                ways.push((value, self.terms.and(guard, equal)));
            }
        }
        ways.sort_unstable();
        let occurs: Vec<Truth> =
            ways.chunk_by(|a, b| a.0 == b.0).map(|same| self.terms.any(same.iter().map(|w| w.1))).collect();
        Ok(self.terms.count(occurs))
    }
}
