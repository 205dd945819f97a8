//! Blank cells. Whatever reads the digit of one is skipped: a statement, or a turn of a comprehension or a `fold`.
//!
//! Being blank is one more value of a cell's digit, so an answer says it outright and hides no digit behind it. The
//! `set`s that leave cells empty say where that value must stand. Reading a digit gives it whatever it is, and notes
//! that all which follows counts only if the cell is filled.

use super::order::ListBuilder;
use super::value::List;
use super::{Demand, Goal, Interpreter, Plain, Run, StopSignal, Value};
use crate::term::Truth;
use ninefold_syntax::Program;
use ninefold_syntax::program::Cell;
use std::rc::Rc;

/// A statement or a turn that is under way.
pub(super) struct Reading {
    /// How many guards lie outside it.
    depth: usize,
    /// That each cell which it has read so far has a digit.
    filled: Truth,
}

/// For each cell, whether it is blank, if no solution has a say in that. Nothing if no rule leaves cells blank.
pub(super) fn settled_by_clues(program: &Program, stop: StopSignal) -> Vec<Option<bool>> {
    if !program.grid.has_blanks {
        return Vec::new();
    }
    let mut run = Interpreter::with_blanks(program, Vec::new(), stop);
    // A mistake shows again in the walk that counts.
    let is_sound = run.walk(Goal::Sets, Rc::new(Plain)).is_ok();
    run.layers.blanked.iter().filter(|_| is_sound).map(|blanked| blanked.0.known()).collect()
}

impl Interpreter<'_> {
    /// That the cell has a digit.
    #[inline]
    pub(super) fn is_filled(&self, cell: Cell) -> Truth {
        self.layers.filled.get(cell.index()).copied().unwrap_or(Truth::TRUE)
    }

    /// Notes that the rest of the innermost statement or turn is skipped unless the test holds.
    #[inline]
    pub(super) fn needs_filled(&mut self, filled: Truth) {
        if filled == Truth::TRUE {
            return;
        }
        self.blanks_read += 1;
        if let Some(Reading { depth, filled: earlier }) = self.readings.pop() {
            let guard = self.guards_since(depth);
            let here = self.terms.implies(guard, filled);
            self.readings.push(Reading { depth, filled: self.terms.and(earlier, here) });
        }
    }

    /// That nothing is skipped of what has begun since so many readings were under way.
    #[inline]
    pub(super) fn filled_since(&mut self, readings: usize) -> Truth {
        match &self.readings[readings..] {
            [] => Truth::TRUE,
            begun => self.terms.all(begun.iter().map(|reading| reading.filled)),
        }
    }

    /// That the innermost statement or turn is not skipped.
    #[inline]
    pub(super) fn filled_here(&self) -> Truth {
        self.readings.last().map_or(Truth::TRUE, |reading| reading.filled)
    }

    /// Whether nothing that is under way can be skipped.
    pub fn skips_nothing(&self) -> bool {
        self.readings.iter().all(|reading| reading.filled == Truth::TRUE)
    }

    /// Runs `body` as something that a blank cell skips. Gives the test that none does, and the result if it has one.
    #[inline(always)]
    pub(super) fn skipping_blanks<T>(&mut self, body: impl FnOnce(&mut Self) -> Run<T>) -> Run<(Truth, Option<T>)> {
        let outer = self.blanks_read;
        if self.grid.has_blanks {
            self.readings.push(Reading { depth: self.guards.len(), filled: Truth::TRUE });
        }
        let result = body(self);
        let filled = self.readings.pop().map_or(Truth::TRUE, |reading| reading.filled);
        self.blanks_read = outer;
        match result {
            Ok(value) => Ok((filled, Some(value))),
            Err(interruption) if interruption.is_missing_value() && filled != Truth::TRUE => {
                self.rule_out(filled, None);
                Ok((filled, None))
            }
            Err(interruption) => Err(interruption),
        }
    }

    /// Notes that a `set` leaves the cell with no digit where the test holds.
    pub(super) fn set_blank(&mut self, cell: Cell, test: Truth) {
        if let Some(&(earlier, _)) = self.layers.blanked.get(cell.index()).filter(|_| test != Truth::FALSE) {
            self.layers.blanked[cell.index()] = (self.terms.or(earlier, test), Some(self.site.clue));
        }
    }

    /// Demands that just those cells are blank which the `set`s have left empty.
    pub(super) fn demand_blanks(&mut self) {
        let blanking = |clue: &ninefold_syntax::program::Clue| {
            clue.stmt.blanks(&|rule| self.program.rules[rule.0 as usize].blanks)
        };
        let Some(first_clue) = self.grid.has_blanks.then(|| self.program.clues.iter().position(blanking)) else {
            return;
        };
        for (cell, (blanked, clue)) in (0..).map(Cell).zip(self.layers.blanked.clone()) {
            let (name, filled) = (self.grid.name(cell), self.is_filled(cell));
            let clue = clue.or(first_clue).unwrap_or_default();
            let complaints = ["holds a digit where the rules leave a blank", "is blank where the rules need a digit"];
            for ((guard, test), complaint) in [(blanked, !filled), (!blanked, filled)].into_iter().zip(complaints) {
                let test = self.terms.implies(guard, test);
                if test != Truth::TRUE && !self.grid.is_hole(cell) && clue < self.program.clues.len() {
                    let (span, complaint) = (self.program.clues[clue].stmt.span, format!("{name} {complaint}"));
                    let demand =
                        Demand { guard: Truth::TRUE, test, complaint, cells: vec![cell], clue, rule: None, span };
                    self.layers.demands.insert(demand);
                }
            }
        }
    }

    /// The cells of the list that are not blank.
    pub(super) fn filled(&mut self, cells: &Value) -> Run<Value> {
        let list = cells.list()?;
        if !self.grid.has_blanks {
            return Ok(Value::List(list));
        }
        let (mut kept, mut starts) = (ListBuilder::default(), Vec::new());
        for (guard, item) in List::iter(&list) {
            starts.push(kept.list.items.len());
            let is_filled = &mut |this: &mut Self, cell: &Value| Ok(this.is_filled(this.holder(cell)?).into());
            let test =
                self.under(guard, |this| this.for_cases(item, is_filled).and_then(|test| this.test_of(&test)))?;
            kept.list.push(self.terms.and(guard, test.unwrap_or(Truth::FALSE)), item.clone());
        }
        kept.follow(&list, &starts, kept.mirrors(&list, &starts));
        Ok(kept.finish(list.is_ring()).into())
    }
}
