//! Places in a list whose items may or may not be there.

use crate::run::chain::Chain;
use crate::run::interruption::Run;
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Num, Truth};

/// The first of fewer numbers does as well as a choice between cases.
const FEWEST_TO_SCAN: usize = 4;

impl Interpreter<'_> {
    pub(in crate::run) fn length(&mut self, list: &List) -> Num {
        if list.is_certain() {
            Num::Known(list.items.len() as i64)
        } else {
            let ones: Vec<(Truth, Num)> = list.iter().map(|entry| (entry.0, Num::Known(1))).collect();
            // A test of each cell of an area often asks for its size.
            if let Some((_, length)) = self.memo.latest_length.as_ref().filter(|latest| latest.0 == ones) {
                return *length;
            }
            let length = self.total(list, &ones);
            self.memo.latest_length = list.order.is_none().then_some((ones, length));
            length
        }
    }

    /// For each test, that it is the first to hold; and that any does.
    pub(in crate::run) fn first_among(&mut self, tests: &[Truth]) -> (Vec<Truth>, Truth) {
        let mut none_yet = Truth::TRUE;
        let firsts = tests.iter().map(|&test| {
            let first = self.terms.and(none_yet, test);
            none_yet = self.terms.and(none_yet, !test);
            first
        });
        (firsts.collect(), !none_yet)
    }

    /// For each item, its position from 1 if it is there.
    pub(super) fn positions(&mut self, list: &List) -> Run<Vec<Num>> {
        if list.is_certain() {
            return Ok((1..=list.items.len() as i64).map(Num::Known).collect());
        }
        let mut position = Num::Known(1);
        let mut positions = Vec::with_capacity(list.items.len());
        for (guard, _) in list.iter() {
            self.charge(1)?;
            positions.push(position);
            let present = self.terms.count([guard]);
            position = self.terms.sum([position, present]);
        }
        Ok(positions)
    }

    /// The cases of the item at `wanted`, and the test that there is one.
    fn cases_at(&mut self, list: &List, positions: &[Num], wanted: Num) -> Run<(Vec<(Truth, Value)>, Truth)> {
        self.charge(positions.len())?;
        let cases = list.iter().zip(positions).map(|((guard, item), &position)| {
            let here = self.terms.equal(position, wanted);
            (self.terms.and(guard, here), item.clone())
        });
        let cases: Vec<_> = cases.collect();
        let length = self.length(list);
        let inside = [self.terms.at_most(Num::Known(1), wanted), self.terms.at_most(wanted, length)];
        Ok((cases, self.terms.all(inside)))
    }

    pub(in crate::run) fn item_at(&mut self, list: &List, wanted: Num) -> Run<Value> {
        if let (Num::Known(position @ 1..), true) = (wanted, list.is_certain())
            && let Some(item) = usize::try_from(position - 1).ok().and_then(|index| list.items.get(index))
        {
            return Ok(item.clone());
        }
        let list = &self.in_order(list)?;
        let positions = self.positions(list)?;
        self.item_among(list, &positions, wanted)
    }

    /// The item whose position is `wanted`.
    pub(super) fn item_among(&mut self, list: &List, positions: &[Num], wanted: Num) -> Run<Value> {
        let wanted = self.terms.hold(wanted);
        let (cases, inside) = self.cases_at(list, positions, wanted)?;
        if inside != Truth::TRUE {
            let length = self.length(list);
            let (wanted, length) = (self.show(&wanted.into()), self.show(&length.into()));
            let reminder = if wanted == "0" { ", as lists count from 1" } else { "" };
            self.no_value_when(!inside, || format!("there is no item {wanted} in a list of {length}{reminder}"))?;
        }
        self.merge(cases)
    }

    pub(super) fn first_item(&mut self, list: &List) -> Run<Value> {
        if let Some((Truth::TRUE, item)) = list.iter().next() {
            return Ok(item.clone());
        }
        if !self.layers.are_given
            && list.items.len() >= FEWEST_TO_SCAN
            && let Some(items) = list.iter().map(|(guard, item)| Some((guard, item.as_number()?))).collect()
            && let Some(first) = self.terms.first_present(items)
        {
            let any = self.terms.any(list.iter().map(|entry| entry.0));
            self.no_value_when(!any, || "the list is empty".to_string())?;
            return Ok(first.into());
        }
        let (firsts, any) = self.first_among(&list.iter().map(|entry| entry.0).collect::<Vec<_>>());
        self.no_value_when(!any, || "the list is empty".to_string())?;
        self.merge(firsts.into_iter().zip(list.items.iter().cloned()).collect())
    }

    /// The same list with its gaps closed: an item is there only if all before it are.
    pub(in crate::run) fn by_position(&mut self, list: &List) -> Run<List> {
        if list.is_certain() || Chain::stretch_of(list).is_some() {
            return self.in_order(list);
        }
        let list = &self.in_order(list)?;
        let positions = self.positions(list)?;
        let mut closed = List::default();
        for wanted in 1..=positions.len() as i64 {
            let (cases, inside) = self.cases_at(list, &positions, Num::Known(wanted))?;
            if cases.iter().any(|case| case.0 != Truth::FALSE) {
                closed.push(inside, self.merge(cases)?);
            }
        }
        Ok(closed)
    }

    /// The items whose position lies in `min..=max`.
    pub(super) fn slice(&mut self, list: &List, min: i64, max: i64) -> Run<List> {
        let positions = self.positions(list)?;
        let kept = list.iter().zip(positions).map(|((guard, item), position)| {
            let inside = self.terms.within(position, min, max);
            (self.terms.and(guard, inside), item.clone())
        });
        Ok(kept.collect())
    }

    pub(super) fn but_first(&mut self, list: &List) -> List {
        let mut any_before = Truth::FALSE;
        let kept = list.iter().map(|(guard, item)| {
            let kept = self.terms.and(guard, any_before);
            any_before = self.terms.or(any_before, guard);
            (kept, item.clone())
        });
        kept.collect()
    }
}
