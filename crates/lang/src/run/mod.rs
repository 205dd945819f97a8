//! The one walker over a program's clues, on values that may be known or not.
//!
//! It works out expressions and follows `let`, `for` and `if`. What the other statements mean is up to a [`Visitor`]:
//! the compiler's collects requirements on unknown layers, the evaluator's complains of an answer, and those of
//! `survey` draw, word or list. On a full answer a walk makes no term at all.
//!
//! Three things beside the visitor change how an expression is worked out. On an answer (`Layers::are_given`), unknowns
//! are reasoned about by their bounds, not left for the compiler, and no layer is added. In a trial, a rule's requirements
//! become a test. In a complaint, an unfinished list shows its certain part.

mod blanks;
mod builtins;
mod calls;
mod carry;
mod cases;
mod chain;
mod choices;
mod drawn;
mod equality;
mod every;
mod expressions;
mod find;
mod fold;
mod fractions;
mod goal;
mod grid_values;
mod helpers;
mod interruption;
mod layers;
mod limits;
mod loops;
mod mistakes;
mod named;
mod order;
mod partial;
mod path;
mod requirements;
mod route;
mod set;
mod show;
mod sketched;
mod track;
mod value;
mod visitor;
mod walk;

pub(crate) use expressions::LONGEST_TEXT;
pub(crate) use find::Finding;
pub(crate) use fractions::Ratio;
pub(crate) use goal::Goal;
pub(crate) use interruption::{Interruption, Run, unsupported};
pub(crate) use layers::{Declared, Layers, Unknowns};
pub use limits::StopSignal;
pub(crate) use limits::TOO_LARGE_HINT;
pub(crate) use loops::Body;
pub(crate) use path::OpenPath;
pub(crate) use requirements::{Demand, Provenance, Requirement};
pub(crate) use value::{List, Value};
pub(crate) use visitor::{Plain, Require, RuleCall, Visitor};

use crate::term::{MachineId, Num, Terms, Truth};
use crate::{Layer, LayerValue, Steps};
use ninefold_syntax::Program;
use ninefold_syntax::program::{Grid, RuleId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(crate) struct Interpreter<'a> {
    pub program: &'a Program,
    pub grid: &'a Grid,
    visitor: Rc<dyn Visitor>,
    goal: Goal,

    // What a walk yields.
    pub terms: Terms,
    pub layers: Layers,
    pub requirements: Vec<Requirement>,
    /// What makes the layers, and other fresh unknowns, what they are.
    pub definitions: Vec<Requirement>,
    /// Whether some `expect` may depend on the solution. Where none does, an answer can be judged without them.
    pub has_open_expects: bool,

    // Where it is.
    pub site: Site,
    /// The frames, one after the other; the current one starts at `frame`.
    slots: Vec<Value>,
    frame: usize,
    /// The unknown tests under which the current code runs.
    pub guards: Vec<Truth>,
    /// What is being run for a test, in place of requirements. The innermost is last.
    trials: Vec<requirements::Trial>,
    /// The statements and turns under way that a blank cell would skip. The innermost is last.
    readings: Vec<blanks::Reading>,
    /// How often the innermost of those has read a cell that may be blank.
    blanks_read: u64,
    /// Whether a complaint is being worded. It then speaks of areas as far as they are certain.
    is_complaining: bool,
    /// How often a result has come with a caveat: a missing value has become a requirement, or a complaint has gone by
    /// what is certain. Such a result is never remembered.
    pub caveats: u64,
    pub meter: limits::Meter<'a>,
    memo: Memo,
    grid_values: Rc<grid_values::GridValues>,
}

/// What a finished walk has made. It borrows nothing, and more expressions can be worked out on it later.
pub(crate) struct Parked(Terms, Layers, Memo);

/// The place in the program that the walk has reached.
#[derive(Clone, Default)]
pub(crate) struct Site {
    pub clue: usize,
    /// The innermost public rule, and whether the code being run is its own.
    pub rule: Option<RuleId>,
    pub is_in_public_rule: bool,
    /// The `let`s of this frame that the goal needs, unless it needs all.
    needs: Option<Rc<goal::Needs>>,
}

/// What is worked out only once.
#[derive(Default)]
struct Memo {
    /// For each top-level value or function up to the last that has any, the calls that are remembered.
    globals: Vec<calls::Memory>,
    is_ordinary: Option<bool>,
    grid_edges: Option<Steps>,
    chains: chain::Memory,
    runs: builtins::runs::Memory,
    outlines: builtins::shapes::Memory,
    latest_groups: Option<Rc<builtins::groups::Groups>>,
    /// The factors of long products.
    products: FxHashMap<Num, builtins::products::Factors>,
    /// Whether the layers that other rules find have been looked for, or are being.
    has_sought_layers: bool,
    sought_layers: Vec<Layer>,
    latest_areas: Option<builtins::areas::Areas>,
    /// The items of the latest list with gaps that was measured, each as a 1, and their total.
    latest_length: Option<(Vec<(Truth, Num)>, Num)>,
    machines: Vec<(Vec<Value>, MachineId)>,
    /// For each rule, the latest goal that asked whether it leads there, and the answer.
    leads_to: Vec<Option<(Goal, bool)>>,
    needs: FxHashMap<(Goal, RuleId), Rc<goal::Needs>>,
    /// The result of `every`, or nothing while it is being collected.
    every: FxHashMap<RuleId, Option<Value>>,
}

impl<'a> Interpreter<'a> {
    fn new(program: &'a Program, layers: Layers, stop: StopSignal<'a>) -> Self {
        let (globals, leads_to) = (Vec::new(), vec![None; program.rules.len()]);
        Self {
            program,
            grid: &program.grid,
            visitor: Rc::new(Plain),
            goal: Goal::Requirements,
            terms: Terms::new(),
            requirements: Vec::new(),
            definitions: Vec::new(),
            has_open_expects: layers.are_given,
            layers,
            site: Site::default(),
            slots: Vec::with_capacity(64),
            frame: 0,
            guards: Vec::new(),
            trials: Vec::new(),
            readings: Vec::new(),
            blanks_read: 0,
            is_complaining: false,
            caveats: 0,
            meter: limits::Meter::new(stop),
            memo: Memo { globals, leads_to, ..Memo::default() },
            grid_values: grid_values::GridValues::of(&program.grid),
        }
    }

    pub fn park(self) -> Parked {
        Parked(self.terms, self.layers, self.memo)
    }

    pub fn resume(program: &'a Program, Parked(terms, layers, memo): Parked, stop: StopSignal<'a>) -> Self {
        Self { terms, memo, ..Self::new(program, layers, stop) }
    }

    /// Runs `body` to word a complaint.
    pub fn while_complaining<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_complaining, true);
        let result = body(self);
        self.is_complaining = outer;
        result
    }

    /// An interpreter to which every layer is unknown.
    pub fn on_unknowns(program: &'a Program, stop: StopSignal<'a>) -> Self {
        Self::with_blanks(program, blanks::settled_by_clues(program, stop), stop)
    }

    /// The same, given which cells are blank. If that is empty, any may be.
    fn with_blanks(program: &'a Program, blanks: Vec<Option<bool>>, stop: StopSignal<'a>) -> Self {
        let mut run = Self::new(program, Layers::default(), stop);
        run.add_unknown_digits(&blanks);
        run
    }

    /// An interpreter that knows what a well-formed answer says. Further layers may be added before it walks.
    pub fn on_answer(program: &'a Program, layers: &[Layer], answer: &[LayerValue], stop: StopSignal<'a>) -> Self {
        let mut run = Self::new(program, Layers::given(), stop);
        for (layer, value) in layers.iter().zip(answer) {
            run.add_layer(layer.clone(), value);
        }
        run
    }
}
