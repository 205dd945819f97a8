//! Trying many values for one number.
//!
//! Most values leave no solution, and one model in which the number is an unknown rules those out together. Each value
//! that is left is then written in and solved for itself.

use super::{Number, Outcome, Tester, Verdict};
use crate::Fault;
use crate::reach::Reach;
use crate::search::End;
use ninefold_engine::Solver;
use ninefold_lang::{Halt, LayerValue};
use ninefold_syntax::Program;
use ninefold_syntax::program::ExprKind;
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

/// The most values that an open argument can have.
pub const MOST_OPEN: usize = 64;
/// For fewer values than this, a model of their own saves nothing.
const FEWEST_OPEN: usize = 4;
/// That model gets so many times the work of one value.
const SHARED_WORK: u64 = 4;

pub struct Sweep {
    pub number: Number,
    /// The values that leave a solution.
    pub found: Vec<(i64, Verdict)>,
    /// Those that may, in the order in which they are wanted.
    pub open: Vec<i64>,
    /// Those of them for which the shared model has shown a solution.
    promising: FxHashSet<i64>,
    may_stay_open: bool,
}

/// Whether a clue means the same with an unknown in place of a number, if it compiles at all. `every` does not list a
/// call that depends on an unknown, so it may not if some rule lists what the clue calls.
pub fn may_stay_open(program: &Program, clue: usize) -> bool {
    let own = Reach::of(program, &program.clues[clue].stmt).calls;
    program.clues.iter().all(|other| Reach::of(program, &other.stmt).lists.is_disjoint(&own))
}

impl Sweep {
    pub fn new(program: &Program, number: Number, values: Vec<i64>) -> Self {
        let may_stay_open = may_stay_open(program, number.clue);
        Self { number, found: Vec::new(), open: values, promising: FxHashSet::default(), may_stay_open }
    }

    /// Whether there is nothing more to learn of the first `wanted` values that work.
    pub fn is_done(&self, wanted: usize) -> bool {
        (self.open.is_empty() || self.found.len() >= wanted) && self.found.iter().all(|it| it.1 != Verdict::Unknown)
    }

    /// Gives each value so much work, until `wanted` are found. Of those on which the shared model gave up, it tries
    /// only `most_guesses`. `report` is called whenever it has found more.
    pub fn round(
        &mut self,
        (tester, program): (&Tester, &Program),
        work: u64,
        [wanted, most_guesses]: [usize; 2],
        report: &mut dyn FnMut(&Sweep),
    ) -> Result<(), Fault> {
        let unsure = Vec::from_iter(self.found.iter().filter(|it| it.1 == Verdict::Unknown).map(|it| it.0));
        if self.found.len() < wanted {
            self.rule_out(tester, program, work.saturating_mul(SHARED_WORK))?;
        }
        let (promising, guesses): (Vec<i64>, Vec<i64>) = self.open.iter().partition(|it| self.promising.contains(it));
        let guesses = guesses.into_iter().take(if self.may_stay_open { most_guesses } else { usize::MAX });
        for value in unsure.iter().copied().chain(promising).chain(guesses) {
            if self.found.len() >= wanted && !unsure.contains(&value) {
                break;
            }
            if self.try_value(tester, program, value, work)? {
                report(self);
            }
        }
        Ok(())
    }

    /// Writes the value in, and says whether that leaves a solution.
    pub fn try_value(&mut self, tester: &Tester, program: &Program, value: i64, work: u64) -> Result<bool, Fault> {
        let outcome = tester.judge(&self.number.set(program, &ExprKind::Int(value)), work)?;
        self.open.retain(|&other| other != value || outcome == Outcome::Undecided);
        let Outcome::Works(verdict) = outcome else { return Ok(false) };
        self.found.retain(|it| it.0 != value);
        self.found.push((value, verdict));
        Ok(true)
    }

    fn rule_out(&mut self, tester: &Tester, program: &Program, work: u64) -> Result<(), Halt> {
        let doubtful = Vec::from_iter(self.open.iter().copied().filter(|value| !self.promising.contains(value)));
        if !self.may_stay_open || doubtful.len() < FEWEST_OPEN {
            return Ok(());
        }
        for values in doubtful.chunks(doubtful.len().div_ceil(doubtful.len().div_ceil(MOST_OPEN))) {
            let values = crate::sorted(values.iter().copied());
            let open = ExprKind::OpenArgument { tag: 0, values: values.clone() };
            let compiled = tester.compile_if_sound(&self.number.set(program, &open))?;
            let layer = compiled.as_ref().and_then(|it| it.layers.iter().position(|layer| layer.is_argument(0)));
            let (Some(compiled), Some(layer)) = (compiled, layer) else {
                self.may_stay_open = false;
                break;
            };
            let mut solver = Solver::unless_stopped(compiled.model, &compiled.wiring.vars(layer), tester.stop);
            let end = tester.search(&mut solver, &[], work, |solution| {
                if let LayerValue::Numbers(chosen) = &compiled.wiring.answer(solution)[layer] {
                    self.promising.extend(chosen[0]);
                }
                ControlFlow::Continue(())
            });
            if end == End::Exhausted {
                self.open.retain(|value| !values.contains(value) || self.promising.contains(value));
            }
        }
        Ok(())
    }
}
