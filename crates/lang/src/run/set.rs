//! `set`: what a cell counts as, and which digits it holds.

use super::Goal;
use super::interruption::{Run, unsupported};
use super::loops::Body;
use super::order::ListBuilder;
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
        let value = if what == Builtin::Value { self.ratio_of(&value)?.into() } else { self.source_in_order(&value)? };
        self.for_cases(&cell, &mut |this, cell| {
            this.for_cases(&value, &mut |this, value| {
                let (cell, guard) = (this.holder(cell)?, this.condition_since((0, 0)));
                match value.as_ratio() {
                    Some(new) if what == Builtin::Value => {
                        let (new, old, below) = this.over_common(new, this.layers.values[cell.index()])?;
                        let above = this.terms.either(guard, new, old);
                        this.layers.values[cell.index()] = this.ratio(above, below)?;
                    }
                    _ => this.set_digits(cell, guard, &*value.list()?)?,
                }
                Ok(Truth::TRUE.into())
            })
        })?;
        // Top-level values may have read the old one.
        self.memo.globals.clear();
        Ok(())
    }

    /// Items at the start that both lists have stay one item, so that a cell's own digit stays certain.
    fn set_digits(&mut self, cell: Cell, guard: Truth, new: &List) -> Run<()> {
        let (old, new) = (self.held_if_filled(cell), self.numbers_of(new)?);
        let is_empty = !self.terms.any(new.iter().map(|digit| digit.0));
        let blanked = self.terms.and(guard, is_empty);
        self.set_blank(cell, blanked);
        if new.is_empty() {
            return Ok(());
        }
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

    fn held_if_filled(&mut self, cell: Cell) -> Rc<List> {
        let own = [(Truth::TRUE, self.digit_or_blank(cell).into())];
        self.layers.held.get(&cell).cloned().unwrap_or_else(|| Rc::new(own.into_iter().collect()))
    }

    fn held_by(&mut self, cell: &Value) -> Run<Value> {
        let cell = self.holder(cell)?;
        if self.has_one_digit_each() {
            return Ok(Value::list_of([self.digit_or_blank(cell)]));
        }
        let (held, filled) = (self.held_if_filled(cell), self.is_filled(cell));
        if filled == Truth::TRUE {
            return Ok(Value::List(held));
        }
        Ok(held.iter().map(|(guard, digit)| (self.terms.and(guard, filled), digit.clone())).collect::<List>().into())
    }

    /// Whether no clue has a `set`.
    pub(super) fn is_ordinary(&mut self) -> bool {
        self.memo.is_ordinary.unwrap_or_else(|| {
            let sets = self.program.clues.iter().any(|clue| self.leads_to(Goal::Sets, &clue.stmt));
            *self.memo.is_ordinary.insert(!sets && !self.grid.has_blanks)
        })
    }

    /// Whether each cell holds just its digit.
    pub(super) fn has_one_digit_each(&self) -> bool {
        self.layers.held.is_empty() && !self.grid.has_blanks
    }

    pub(super) fn digits_in(&mut self, place: &Value) -> Run<Value> {
        if let Value::Cell(_) = place {
            return self.held_by(place);
        }
        let cells = place.list()?;
        self.charge(super::limits::NEW_LIST + cells.items.len())?;
        if self.has_one_digit_each()
            && let Some(digits) = self.read_all(Builtin::Digit, &cells.items)
        {
            let is_plain = cells.is_certain() && !cells.is_ring();
            return Ok(if is_plain { digits } else { cells.with_items(digits.list()?.items.clone()).into() });
        }
        let (mut digits, mut starts) = (ListBuilder::default(), Vec::new());
        for (guard, item) in cells.iter() {
            starts.push(digits.list.items.len());
            let Some(held) = self.under(guard, |this| this.for_cases(item, &mut Self::held_by))? else { continue };
            for (case, held) in held.cases() {
                for (is_there, digit) in held.list()?.iter() {
                    digits.list.push(self.terms.all([guard, case, is_there]), digit.clone());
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
            let (mut outcomes, blanked) = (Vec::new(), self.layers.blanked.clone());
            for turns in [source.list()?.reversed().into(), source.clone()] {
                self.requirements.truncate(required);
                self.for_each_of(binder, &turns, body)?;
                outcomes.push((
                    std::mem::replace(&mut self.layers.values, before.clone()),
                    std::mem::take(&mut self.layers.held),
                    std::mem::replace(&mut self.layers.blanked, blanked.clone()),
                ));
                self.memo.globals.clear();
            }
            if outcomes[0].0 == outcomes[1].0 && outcomes[1].1.is_empty() && outcomes[0].2 == outcomes[1].2 {
                (self.layers.values, _, self.layers.blanked) = outcomes.swap_remove(1);
                return Ok(());
            }
            self.requirements.truncate(required);
        }
        let source = self.source_in_order(&source)?;
        self.for_each_of(binder, &source, body)
    }
}
