//! `fold`. Along an unknown path, each node carries the state in which the path reaches it.

use super::carry::{Domain, Entry};
use super::interruption::{Interruption, Run};
use super::loops::{Entries, entries};
use super::order::Stretch;
use super::{Interpreter, Value};
use crate::term::{Node, Num, Truth};
use ninefold_syntax::program::{Binder, Cell, Expr, Slot};
use std::ops::Range;

pub(super) struct Fold<'p> {
    pub state: Slot,
    pub binder: &'p Binder,
    pub next: &'p Expr,
}

/// The items that one node has, and the test that the walk visits it.
type Turn = (Range<usize>, Truth);

/// The numbers and tests that a state is made of, if it is one of those or a list of them.
fn parts(state: &Value) -> Option<&[Value]> {
    let parts = if state.is_ring() { None } else { state.as_items() }.unwrap_or(std::slice::from_ref(state));
    parts.iter().all(|part| matches!(part, Value::Int(_) | Value::OpenInt(_) | Value::Test(_))).then_some(parts)
}

impl Interpreter<'_> {
    pub(super) fn eval_fold(&mut self, start: &Expr, fold: &Fold) -> Run<Value> {
        let start = self.eval(start)?;
        let source = self.eval(&fold.binder.source)?;
        self.for_cases(&source, &mut |this, source| {
            if source.has_open_order()
                && let Some(last) = this.fold_along(fold, &start, entries(fold.binder, source)?)?
            {
                return Ok(last);
            }
            let source = this.source_in_order(source)?;
            let source = entries(fold.binder, &source)?;
            this.fold_items(fold, start.clone(), source, (0..source.0.items.len(), Truth::TRUE))
        })
    }

    /// The state after these items, as far as the test beside them holds.
    fn fold_items(&mut self, fold: &Fold, mut state: Value, source: Entries, (items, given): Turn) -> Run<Value> {
        let depth = self.depth();
        for index in items {
            self.take_turn(fold.binder, source, index, &mut |this| {
                this.skipping_blanks(|this| {
                    *this.slot(fold.state) = state.clone();
                    let mut after = this.eval(fold.next)?;
                    let guard = this.condition_since(depth);
                    if guard != Truth::TRUE && guard != given {
                        after = this.merge(vec![(guard, after), (!guard, state.clone())])?;
                    }
                    this.charge_whole(&after)?;
                    state = this.hold_state(after);
                    Ok(())
                })
                .map(drop)
            })?;
        }
        Ok(state)
    }

    /// Nothing unless the list follows one walk, and the state keeps its form.
    fn fold_along(&mut self, fold: &Fold, start: &Value, source: Entries) -> Run<Option<Value>> {
        let [stretch @ Stretch { guide, is_backwards, .. }] = source.0.stretches() else { return Ok(None) };
        let form = self.fold_items(fold, start.clone(), source, (0..stretch.items().start, Truth::TRUE))?;
        let mut turns: Vec<Turn> = guide.on().iter().map(|&on| (0..0, on)).collect();
        stretch.turns.iter().for_each(|(node, items)| turns[*node].0 = items.clone());
        let Some(first) = self.state_numbers(&form, &form) else { return Ok(None) };
        let Some(domains) = self.state_domains(fold, &form, source, &turns)? else { return Ok(None) };

        let track = self.track_under(guide, *is_backwards);
        let (steps, mut afters) = (self.steps_of(&track, false), vec![None; track.len()]);
        let resting: Vec<Num> = domains.iter().map(|domain| Num::Known(domain.bounds().0)).collect();
        let at = |node: usize| [(node, !track.on[node], resting.clone()), (node, track.ends[0][node], first.clone())];
        let entries: Vec<Entry> = (0..track.len()).flat_map(at).collect();
        let mut after = |this: &mut Self, node: usize, before: &[Num]| -> Run<Vec<Num>> {
            if afters[node].is_none() {
                let state = this.state_of(&form, before);
                let state = this.fold_items(fold, state, source, turns[node].clone())?;
                afters[node] = this.state_numbers(&form, &state);
            }
            Ok(afters[node].clone().unwrap_or_else(|| before.to_vec()))
        };
        let fresh = &mut |this: &mut Self, node: usize| {
            domains.iter().map(|it| it.fresh(&mut this.terms, track.cells[node])).collect()
        };
        let befores =
            self.carry(track.len(), &entries, &steps, fresh, &mut |this, step, before| after(this, step.from, before))?;

        let mut cases = vec![Vec::new(); first.len()];
        for (node, before) in befores.iter().enumerate() {
            cases
                .iter_mut()
                .zip(after(self, node, before)?)
                .for_each(|(cases, part)| cases.push((track.ends[1][node], part)));
        }
        if track.on.iter().all(|&on| on != Truth::TRUE) && matches!(guide, super::order::Guide::Track(_)) {
            let is_empty = !self.terms.any(track.on.iter().copied());
            cases.iter_mut().zip(&first).for_each(|(cases, &part)| cases.push((is_empty, part)));
        }
        let last: Vec<Num> = cases.into_iter().map(|cases| self.terms.select(cases)).collect();
        let last = self.state_of(&form, &last);
        let last = self.hold_state(last);
        self.fold_items(fold, last, source, (stretch.items().end..source.0.items.len(), Truth::TRUE)).map(Some)
    }

    /// What each number of the state can be, found by trying every node on all that earlier ones can leave.
    fn state_domains(
        &mut self,
        fold: &Fold,
        form: &Value,
        source: Entries,
        turns: &[Turn],
    ) -> Run<Option<Vec<Domain>>> {
        let (caveats, was_overflowed) = (self.caveats, self.terms.overflowed);
        self.begin_trial(None);
        let result = self.widen_until_closed(fold, form, source, turns);
        self.trials.pop();
        let has_caveats = std::mem::replace(&mut self.caveats, caveats) != caveats;
        match result.map_err(|interruption| *interruption) {
            // Where a turn has no value, the state after it may be any, and must still fit.
            Ok(found) => Ok(found.filter(|(_, is_closed)| *is_closed || !has_caveats).map(|found| found.0)),
            Err(halt @ Interruption::Halt(_)) => Err(halt.into()),
            Err(_) => {
                self.terms.overflowed = was_overflowed;
                Ok(None)
            }
        }
    }

    /// Also says whether no node can lead out of the domains. If one can, it takes more nodes than there are.
    fn widen_until_closed(
        &mut self,
        fold: &Fold,
        form: &Value,
        source: Entries,
        turns: &[Turn],
    ) -> Run<Option<(Vec<Domain>, bool)>> {
        let first = self.state_numbers(form, form).unwrap_or_default();
        let mut domains: Vec<Domain> = first.into_iter().map(|part| Domain::of(&self.terms, part)).collect();
        for _ in turns {
            let before: Vec<Num> = domains.iter().map(|domain| domain.fresh(&mut self.terms, Cell(0))).collect();
            let (before, mut has_grown) = (self.state_of(form, &before), false);
            for turn in turns {
                let after = self.fold_items(fold, before.clone(), source, turn.clone())?;
                let Some(after) = self.state_numbers(form, &after) else { return Ok(None) };
                for (domain, part) in domains.iter_mut().zip(after).filter(|_| !turn.0.is_empty()) {
                    has_grown |= domain.widen(&Domain::of(&self.terms, part));
                }
            }
            if !has_grown {
                return Ok(Some((domains, true)));
            }
        }
        Ok(Some((domains, false)))
    }

    /// The state as numbers, with 1 for a test that holds, if it has the same form as the other.
    fn state_numbers(&mut self, form: &Value, state: &Value) -> Option<Vec<Num>> {
        let (wanted, found) = (parts(form)?, parts(state)?);
        let number = |part: &Value| {
            if let Value::Test(test) = *part { Some(self.terms.count([test])) } else { part.as_number() }
        };
        found.iter().map(number).collect::<Option<_>>().filter(|_| wanted.len() == found.len())
    }

    fn state_of(&mut self, form: &Value, numbers: &[Num]) -> Value {
        let part = |(part, &number): (&Value, &Num)| match part {
            Value::Test(_) => self.terms.equal(number, Num::Known(1)).into(),
            _ => Value::from(number),
        };
        let mut parts: Vec<Value> = parts(form).unwrap_or_default().iter().zip(numbers).map(part).collect();
        if let Value::List(_) = form { Value::list_of(parts) } else { parts.swap_remove(0) }
    }

    /// Gives a state one leaf, so that each step of a `fold` is a table from that leaf and a digit to the next.
    fn hold_state(&mut self, state: Value) -> Value {
        if state.is_known() {
            return state;
        }
        let numbers: Option<Vec<Num>> = match &state {
            Value::List(list) if list.is_certain() && !list.is_ring() => {
                list.items.iter().map(Value::as_number).collect()
            }
            _ => state.as_number().map(|number| vec![number]),
        };
        let Some(numbers) = numbers.filter(|numbers| numbers.iter().any(|&n| !self.is_plain_sum(n))) else {
            return state;
        };
        let held =
            self.terms.hold_together(&numbers).unwrap_or_else(|| numbers.iter().map(|&n| self.hold_part(n)).collect());
        if matches!(state, Value::List(_)) { Value::list_of(held) } else { held[0].into() }
    }

    fn hold_part(&mut self, number: Num) -> Num {
        if self.is_plain_sum(number) { number } else { self.terms.hold(number) }
    }

    /// A running total does better as one sum than as a chain of tables.
    fn is_plain_sum(&self, number: Num) -> bool {
        let Num::Open(id) = number else { return true };
        match self.terms.node(id) {
            Node::Linear(_, parts) => parts.iter().all(|part| self.terms.sole_leaf(Num::Open(part.0)).is_some()),
            _ => self.terms.sole_leaf(number).is_some(),
        }
    }
}
