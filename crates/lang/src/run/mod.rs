//! Runs a program's clues on values that may be known or not.
//!
//! The compiler runs it with every layer unknown and collects the requirements. The evaluator runs it with the layers
//! of an answer and collects the complaints; on a full answer that makes no term at all.

mod builtins;
mod calls;
mod cases;
mod equality;
mod expressions;
mod helpers;
mod interruption;
mod layers;
mod literal;
mod loops;
mod mistakes;
mod notes;
mod order;
mod partial;
mod passes;
mod path;
mod requirements;
mod setting;
mod show;
mod sketched;
mod statements;
pub(crate) mod survey;
mod value;

pub(crate) use layers::{Declared, Unknowns};
pub(crate) use notes::{Note, Notes};
pub use notes::{Subject, listed_source};
pub(crate) use path::OpenPath;
pub(crate) use requirements::{Part, Pending, Requirement};
pub(crate) use value::Value;

use crate::term::{MachineId, Num, Terms, Truth};
use crate::{Breach, Halt, Layer, LayerValue};
use interruption::{Run, unsupported};
use ninefold_syntax::program::{Cell, Grid, RuleId, Slot};
use ninefold_syntax::{Diagnostic, Program, Span};
use passes::{Pass, Passes};
use requirements::Trial;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// No puzzle takes more steps to run. A step is about one expression, list item or term operand.
const MOST_STEPS: u64 = 100_000_000;
/// The steps that making a list counts as, beside its items. It keeps memory in step with steps.
const NEW_LIST: usize = 4;
/// Bytes of text that count as one step.
const TEXT_STEP: usize = 16;
/// Further warnings and complaints are left out.
pub(crate) const MOST_WARNINGS: usize = 50;
const MOST_BREACHES: usize = 10_000;
/// No list has more items.
const LONGEST_LIST: u64 = 2_000_000;
const STEPS_BETWEEN_CHECKS: u64 = 20_000;

/// Asked now and then whether to give up.
pub type StopSignal<'a> = Option<&'a dyn Fn() -> bool>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Compile,
    Evaluate,
}

pub(crate) struct Interpreter<'a> {
    program: &'a Program,
    grid: &'a Grid,
    purpose: Purpose,
    stop: StopSignal<'a>,

    // What a run yields.
    pub terms: Terms,
    pub layers: Vec<Declared>,
    pub helpers: helpers::Helpers,
    pub requirements: Vec<Requirement>,
    /// What makes the layers, and other fresh unknowns, what they are.
    pub definitions: Vec<Requirement>,
    pub breaches: Vec<Breach>,
    pub warnings: Vec<Diagnostic>,
    /// Whether it halted because the language cannot do what a rule asks.
    pub met_unsupported: std::cell::Cell<bool>,
    /// For each clue, whether it declared a layer.
    pub declares: Vec<bool>,
    /// Whether some `expect` may depend on the solution. Where none does, an answer can be judged without them.
    pub has_open_expects: bool,
    /// Where each requirement comes from, if that is wanted.
    pub notes: Option<Notes>,
    /// What a player's work leaves undecided, if that is wanted.
    pub pending: Option<Vec<Pending>>,

    // Where the run is.
    clue: usize,
    /// The innermost public rule, and whether the code being run is its own.
    rule: Option<RuleId>,
    in_public_rule: bool,
    pass: Pass,
    /// The frames, one after the other; the current one starts at `frame`.
    slots: Vec<Value>,
    frame: usize,
    /// The unknown tests under which the current code runs.
    guards: Vec<Truth>,
    /// What is being run for a test, in place of requirements. The innermost is last.
    trials: Vec<Trial>,
    finding: Option<layers::Finding>,
    /// For each layer of numbers, the `find` that made it without saying whether it is shared. Only the compiler's
    /// main pass keeps them, as it runs each statement just as often as the puzzle does.
    claimed_numbers: Option<FxHashMap<usize, Span>>,
    /// The cells whose digits the current requirement has read. Only the evaluator keeps them.
    cells_read: Vec<Cell>,
    /// Whether a complaint is being worded. It then speaks of areas as far as they are certain.
    is_complaining: bool,
    /// How often a missing value has become a requirement.
    lapses: u64,
    steps: u64,
    next_check: u64,

    // What is worked out once.
    pub digits: Vec<Num>,
    values: Vec<Num>,
    /// The digits of each cell for which a `set` has given them.
    held: FxHashMap<Cell, Rc<value::List>>,
    /// For each top-level value or function, the calls that are remembered.
    globals: Vec<Option<Box<calls::Memory>>>,
    /// The built-in lists, such as `cells`.
    constants: [Option<Value>; 5],
    grid_edges: Option<Rc<[(Cell, Cell)]>>,
    latest_areas: Option<builtins::areas::Areas>,
    machines: Vec<(Vec<Value>, MachineId)>,
    passes: Passes,
}

impl<'a> Interpreter<'a> {
    /// An interpreter with no layers yet. The digit layers must be added before [`Self::run`].
    pub fn new(program: &'a Program, purpose: Purpose, stop: StopSignal<'a>) -> Self {
        Self {
            program,
            grid: &program.grid,
            purpose,
            stop,
            terms: Terms::new(),
            layers: Vec::new(),
            helpers: Default::default(),
            requirements: Vec::new(),
            definitions: Vec::new(),
            breaches: Vec::new(),
            warnings: Vec::new(),
            met_unsupported: false.into(),
            declares: vec![false; program.clues.len()],
            has_open_expects: purpose == Purpose::Evaluate,
            notes: None,
            pending: None,
            clue: 0,
            rule: None,
            in_public_rule: false,
            pass: Pass::Main,
            slots: Vec::with_capacity(64),
            frame: 0,
            guards: Vec::new(),
            trials: Vec::new(),
            finding: None,
            claimed_numbers: None,
            cells_read: Vec::new(),
            is_complaining: false,
            lapses: 0,
            steps: 0,
            next_check: STEPS_BETWEEN_CHECKS,
            digits: Vec::new(),
            values: Vec::new(),
            held: FxHashMap::default(),
            globals: vec![None; program.globals.len()],
            constants: Default::default(),
            grid_edges: None,
            latest_areas: None,
            machines: Vec::new(),
            passes: Passes::new(program.rules.len()),
        }
    }

    /// An interpreter to which every layer is unknown.
    pub fn on_unknowns(program: &'a Program, stop: StopSignal<'a>) -> Self {
        let mut run = Self::new(program, Purpose::Compile, stop);
        run.add_unknown_digits();
        run
    }

    /// An interpreter that knows what a well-formed answer says.
    pub fn on_answer(program: &'a Program, layers: &[Layer], answer: &[LayerValue]) -> Self {
        let mut run = Self::new(program, Purpose::Evaluate, None);
        for (layer, value) in layers.iter().zip(answer) {
            run.add_layer(layer.clone(), value);
        }
        run
    }

    /// Runs every clue.
    pub fn run(&mut self) -> Result<(), Halt> {
        self.run_pass(Pass::SetValues)?;
        self.claimed_numbers = (self.purpose == Purpose::Compile).then(FxHashMap::default);
        self.run_pass(Pass::Main)?;
        if self.purpose == Purpose::Compile {
            self.helpers.ensure_all_met()?;
        }
        // A value that was sometimes missing may have been part of an `expect`.
        self.has_open_expects |= self.lapses > 0;
        Ok(())
    }

    #[inline(always)]
    fn slot(&mut self, slot: Slot) -> &mut Value {
        &mut self.slots[self.frame + slot.0 as usize]
    }

    #[inline(always)]
    fn bind(&mut self, slot: Slot, value: Value) {
        std::mem::replace(self.slot(slot), value).discard();
    }

    /// Runs `body` in a new frame that starts with `arguments`.
    fn in_frame<T>(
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
        self.slots.resize_with(start + size as usize, || Value::None);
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

    /// Counts work, and ends the run if there has been too much or the caller wants a stop.
    #[inline(always)]
    fn charge(&mut self, steps: usize) -> Run<()> {
        self.steps += steps as u64;
        if self.steps + self.terms.effort < self.next_check { Ok(()) } else { self.check_limits() }
    }

    #[cold]
    fn check_limits(&mut self) -> Run<()> {
        let steps = self.steps + self.terms.effort;
        if steps > MOST_STEPS || self.terms.is_overgrown() {
            return Err(unsupported("this takes too many steps to work out", TOO_LARGE_HINT));
        }
        self.next_check = steps + STEPS_BETWEEN_CHECKS;
        if self.stop.is_some_and(|stop| stop()) { Err(Halt::Stopped.into()) } else { Ok(()) }
    }

    /// Counts the work of making a list, before it is made.
    fn charge_list(&mut self, items: u64) -> Run<()> {
        if items > LONGEST_LIST {
            return Err(unsupported(format!("this makes a list of more than {LONGEST_LIST} items"), TOO_LARGE_HINT));
        }
        self.charge(items as usize)
    }

    /// Counts the work of going through all of a value. Lists share their items, so that can be far more than the
    /// work of making it.
    fn charge_whole(&mut self, value: &Value) -> Run<()> {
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

/// The suggestion that goes with each limit on work.
pub(crate) const TOO_LARGE_HINT: &str = "look for loops inside loops, or a range that is longer than it needs to be";
