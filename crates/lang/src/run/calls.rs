//! Frames, calls of functions, and the results that are remembered.

use super::interruption::Run;
use super::{Interpreter, Value};
use ninefold_syntax::program::{Expr, GlobalId, LocalFunction, Slot};
use std::ops::Range;

/// A call that takes fewer steps is quicker to repeat than to remember.
const FEWEST_STEPS: u64 = 48;
/// How many of a function's latest calls are remembered: within these bounds, as many as one of them takes steps.
const FEWEST_CALLS: usize = 32;
const MOST_CALLS: usize = 1024;

/// Arguments and results of one function's calls, the latest last.
#[derive(Default)]
pub(super) struct Memory(Vec<(Vec<Value>, Value)>);

impl Interpreter<'_> {
    #[inline(always)]
    pub fn slot(&mut self, slot: Slot) -> &mut Value {
        &mut self.slots[self.frame + slot.0 as usize]
    }

    #[inline(always)]
    pub(super) fn bind(&mut self, slot: Slot, value: Value) {
        std::mem::replace(self.slot(slot), value).discard();
    }

    /// Runs `body` in a new frame that starts with `arguments`.
    pub fn in_frame<T>(
        &mut self,
        size: u32,
        arguments: impl IntoIterator<Item = Value>,
        body: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<T> {
        let start = self.slots.len();
        self.slots.extend(arguments);
        self.in_frame_from(start, size, body)
    }

    /// Runs `body` in a new frame, whose arguments are the slots from `start` on.
    #[inline]
    fn in_frame_from<T>(&mut self, start: usize, size: u32, body: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        while self.slots.len() < start + size as usize {
            self.slots.push(Value::None);
        }
        let outer = std::mem::replace(&mut self.frame, start);
        let result = body(self);
        self.frame = outer;
        self.drop_slots(start);
        result
    }

    #[inline]
    fn drop_slots(&mut self, start: usize) {
        (start..self.slots.len()).for_each(|_| self.slots.pop().unwrap_or_default().discard());
    }

    /// The values of the current frame.
    pub fn frame(&self) -> &[Value] {
        &self.slots[self.frame..]
    }

    /// Puts the arguments after the last frame, and says where they start.
    #[inline]
    fn push_arguments(&mut self, arguments: &[Expr]) -> Run<usize> {
        let start = self.slots.len();
        for argument in arguments {
            let value = self.eval(argument).inspect_err(|_| self.slots.truncate(start))?;
            self.slots.push(value);
        }
        Ok(start)
    }

    #[inline(never)]
    pub(super) fn eval_global(&mut self, id: GlobalId, arguments: &[Expr]) -> Run<Value> {
        self.charge(1)?;
        let (start, index) = (self.push_arguments(arguments)?, id.0 as usize);
        if let Some(memory) = self.memo.globals.get(index) {
            let is_same = |earlier: &[Value]| earlier.iter().zip(&self.slots[start..]).all(|(a, b)| a.is_identical(b));
            if let Some(value) = memory.0.iter().rev().find(|call| is_same(&call.0)).map(|call| call.1.clone()) {
                self.drop_slots(start);
                return Ok(value);
            }
        }
        let global = &self.program.globals[index];
        if global.is_of_grid && arguments.is_empty() {
            return self.grid_value(global).inspect(|value| self.remember(index, start..start, value, 0));
        }
        let (caveats, read, blanks_read) = (self.caveats, self.layers.cells_read.len(), self.blanks_read);
        let before = self.meter.steps + self.terms.effort;
        self.in_frame_from(start, global.slots, |this| {
            let value = this.eval(&global.body)?;
            let steps = (this.meter.steps + this.terms.effort).saturating_sub(before);
            // A value that is sometimes missing must say so under the guards of each use, and a complaint wants to
            // know which cells its own test has read.
            let is_worth_it = steps >= FEWEST_STEPS && read == this.layers.cells_read.len();
            if (arguments.is_empty() || is_worth_it) && (caveats, blanks_read) == (this.caveats, this.blanks_read) {
                this.remember(index, start..start + arguments.len(), &value, steps);
            }
            Ok(value)
        })
    }

    #[inline(never)]
    fn remember(&mut self, index: usize, arguments: Range<usize>, value: &Value, steps: u64) {
        if self.memo.globals.len() <= index {
            self.memo.globals.resize_with(index + 1, Memory::default);
        }
        let calls = &mut self.memo.globals[index].0;
        if calls.len() >= (steps as usize).clamp(FEWEST_CALLS, MOST_CALLS) {
            calls.drain(..calls.len() / 2);
        }
        calls.push((self.slots[arguments].to_vec(), value.clone()));
    }

    pub(super) fn eval_local(&mut self, function: &LocalFunction, arguments: &[Expr]) -> Run<Value> {
        self.push_arguments(arguments)?;
        for &slot in function.parameters.iter().rev() {
            let value = self.slots.pop().unwrap_or_default();
            self.bind(slot, value);
        }
        self.eval(&function.body)
    }
}
