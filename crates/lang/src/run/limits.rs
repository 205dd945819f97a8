//! Counting work, so that no program runs for ever.

use super::interruption::{Run, unsupported};
use super::{Interpreter, Value};
use crate::Halt;

/// No puzzle takes more steps to run. A step is about one expression, list item or term operand.
const MOST_STEPS: u64 = 100_000_000;
/// The steps that making a list counts as, beside its items. It keeps memory in step with steps.
pub(super) const NEW_LIST: usize = 4;
/// Bytes of text that count as one step.
pub(super) const TEXT_STEP: usize = 16;
/// No list has more items.
pub(super) const LONGEST_LIST: u64 = 2_000_000;
const STEPS_BETWEEN_CHECKS: u64 = 20_000;
/// The suggestion that goes with each limit on work.
pub(crate) const TOO_LARGE_HINT: &str = "look for loops inside loops, or a range that is longer than it needs to be";

/// Asked now and then whether to give up.
pub type StopSignal<'a> = Option<&'a dyn Fn() -> bool>;

pub(crate) struct Meter<'a> {
    pub stop: StopSignal<'a>,
    pub steps: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(stop: StopSignal<'a>) -> Self {
        Self { stop, steps: 0, next_check: STEPS_BETWEEN_CHECKS }
    }
}

impl Interpreter<'_> {
    /// Counts work, and ends the run if there has been too much or the caller wants a stop.
    #[inline(always)]
    pub fn charge(&mut self, steps: usize) -> Run<()> {
        self.meter.steps += steps as u64;
        if self.meter.steps + self.terms.effort < self.meter.next_check { Ok(()) } else { self.check_limits() }
    }

    #[cold]
    pub fn check_limits(&mut self) -> Run<()> {
        let steps = self.meter.steps + self.terms.effort;
        if steps > MOST_STEPS || self.terms.is_overgrown() {
            return Err(unsupported("this takes too many steps to work out", TOO_LARGE_HINT));
        }
        self.meter.next_check = steps + STEPS_BETWEEN_CHECKS;
        if self.meter.stop.is_some_and(|stop| stop()) { Err(Halt::Stopped.into()) } else { Ok(()) }
    }

    /// Counts the work of making a list, before it is made.
    pub fn charge_list(&mut self, items: u64) -> Run<()> {
        if items > LONGEST_LIST {
            return Err(unsupported(format!("this makes a list of more than {LONGEST_LIST} items"), TOO_LARGE_HINT));
        }
        self.charge(items as usize)
    }

    /// Counts the work of going through all of a value. Lists share their items, so that can be far more than the
    /// work of making it.
    pub fn charge_whole(&mut self, value: &Value) -> Run<()> {
        let (items, more): (&[Value], &[Value]) = match value {
            Value::List(list) => (&list.items, &[]),
            Value::Map(map) => (&map.keys.items, &map.values),
            Value::Call(arguments) => (arguments, &[]),
            Value::Text(text) => return self.charge(text.len() / TEXT_STEP),
            _ => return Ok(()),
        };
        self.charge(items.len() + more.len())?;
        items.iter().chain(more).try_for_each(|item| self.charge_whole(item))
    }
}
