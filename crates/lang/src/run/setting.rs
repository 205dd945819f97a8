//! `set`: what a cell counts as, and which digits it holds.

use super::Goal;
use super::interruption::{Run, unsupported};
use super::loops::Body;
use super::order::Follower;
use super::value::List;
use super::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::{Binder, Builtin, Cell, Expr};
use std::rc::Rc;

impl Interpreter<'_> {
    pub(super) fn execute_set(&mut self, what: Builtin, cell: &Expr, value: &Expr) -> Run<()> {
        if !self.trials.is_empty() {
            return Err(unsupported("a rule that sets values cannot be used as a test", "call it as a statement"));
        }
        if self.goal != Goal::Sets {
            self.visitor.set();
            return Ok(());
        }
        let (cell, value) = (self.eval(cell)?, self.eval(value)?);
        let value = if what == Builtin::Value { self.number_of(&value)?.into() } else { self.source_in_order(&value)? };
        self.for_cases(&cell, &mut |this, cell| {
            this.for_cases(&value, &mut |this, value| {
                let (cell, guard) = (cell.cell()?, this.guards_since(0));
                match value.as_number() {
                    Some(number) if what == Builtin::Value => {
                        this.layers.values[cell.index()] =
                            this.terms.either(guard, number, this.layers.values[cell.index()]);
                    }
                    _ => this.set_digits(cell, guard, &*value.list()?)?,
                }
                Ok(Truth::TRUE.into())
            })
        })?;
        // Top-level values may have read the old one.
        self.memo.globals.fill(None);
        Ok(())
    }

    /// Items at the start that both lists have stay one item, so that a cell's own digit stays certain.
    fn set_digits(&mut self, cell: Cell, guard: Truth, new: &List) -> Run<()> {
        let (old, new) = (self.held_by(cell), self.numbers_of(new)?);
        let old = self.numbers_of(&old)?;
        let alike = old.iter().zip(&new).take_while(|(old, new)| old.1 == new.1).count();
        let mut held = List::default();
        for (old, new) in old.iter().zip(&new).take(alike) {
            held.push(self.terms.cases(vec![(guard, new.0), (!guard, old.0)]), old.1.into());
        }
        for (applies, items) in [(!guard, &old[alike..]), (guard, &new[alike..])] {
            items.iter().for_each(|&(is_there, digit)| held.push(self.terms.and(applies, is_there), digit.into()));
        }
        self.layers.held.insert(cell, held.into());
        Ok(())
    }

    fn held_by(&mut self, cell: Cell) -> Rc<List> {
        let digit = self.read(Builtin::Digit, cell);
        self.layers
            .held
            .get(&cell)
            .cloned()
            .unwrap_or_else(|| Rc::new([(Truth::TRUE, digit.into())].into_iter().collect()))
    }

    pub(super) fn digits_in(&mut self, place: &Value) -> Run<Value> {
        if let Some(cell) = place.as_cell() {
            return Ok(Value::List(self.held_by(cell)));
        }
        let cells = place.list()?;
        self.charge(super::limits::NEW_LIST + cells.items.len())?;
        if self.layers.held.is_empty()
            && let Some(digits) = self.read_all(Builtin::Digit, &cells.items)
        {
            let is_plain = cells.is_certain() && !cells.is_ring();
            return Ok(if is_plain { digits } else { cells.with_items(digits.list()?.items.clone()).into() });
        }
        let (mut digits, mut starts) = (Follower::default(), Vec::new());
        for (guard, item) in cells.iter() {
            starts.push(digits.list.items.len());
            let of_cell = &mut |this: &mut Self, cell: &Value| Ok(Value::List(this.held_by(cell.cell()?)));
            let Some(held) = self.under(guard, |this| this.for_cases(item, of_cell))? else { continue };
            let alone = [(Truth::TRUE, held.clone())];
            for (case, held) in if let Value::Choice(cases) = &held { &cases[..] } else { &alone } {
                for (is_there, digit) in held.list()?.iter() {
                    digits.list.push(self.terms.all([guard, *case, is_there]), digit.clone());
                }
            }
        }
        digits.follow(&cells, &starts, digits.mirrors(&cells, &starts));
        Ok(digits.finish(cells.is_ring()).into())
    }

    /// Runs a loop that sets values. Along an unknown path, going place by place is costly, and needed only if one
    /// turn reads or overwrites what another has set: then the outcome is another if the turns run in reverse.
    pub(super) fn set_in_order(&mut self, binder: &Binder, body: Body<Self>) -> Run<()> {
        let Some(source) = self.source_unless_pairs(binder, body)? else { return Ok(()) };
        if source.has_open_order() && matches!(source, Value::List(_) | Value::Path(_)) && self.layers.held.is_empty() {
            let (before, required) = (self.layers.values.clone(), self.requirements.len());
            let mut outcomes = Vec::new();
            for turns in [source.list()?.reversed().into(), source.clone()] {
                self.requirements.truncate(required);
                self.for_each_of(binder, &turns, body)?;
                outcomes.push((
                    std::mem::replace(&mut self.layers.values, before.clone()),
                    std::mem::take(&mut self.layers.held),
                ));
                self.memo.globals.fill(None);
            }
            if outcomes[0].0 == outcomes[1].0 && outcomes[1].1.is_empty() {
                self.layers.values = outcomes.swap_remove(1).0;
                return Ok(());
            }
            self.requirements.truncate(required);
        }
        let source = self.source_in_order(&source)?;
        self.for_each_of(binder, &source, body)
    }
}
