//! What an answer leaves of the rules: requirements on helpers alone, which a small search decides.

use super::area_loops::AreaLoops;
use super::lowering::Lowering;
use crate::run::{Declared, Requirement};
use crate::term::Terms;
use ninefold_engine::{Lit, Observer, Outcome, Solution, Solver, Stats};
use std::ops::ControlFlow;

/// The evaluator has no stop signal, so its search ends after this much work: a fraction of a second.
const MOST_WORK: u64 = 20_000_000;

struct FirstSolution {
    is_found: bool,
}

impl Observer for FirstSolution {
    fn solution(&mut self, _: &Solution) -> ControlFlow<()> {
        self.is_found = true;
        ControlFlow::Break(())
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        if stats.work > MOST_WORK { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Whether some values of the helpers meet the requirements, unless that takes too long to tell.
pub(crate) fn can_hold<'a>(
    terms: &mut Terms,
    helpers: &[Declared],
    requirements: impl IntoIterator<Item = &'a Requirement>,
) -> Option<bool> {
    let mut lowering = Lowering::new(std::mem::replace(terms, Terms::new()), None);
    helpers.iter().for_each(|helper| drop(lowering.wire(helper)));
    let mut loops = AreaLoops::new(helpers);
    for requirement in requirements {
        loops.require(&mut lowering, Lit::TRUE, requirement.guard, requirement.test);
    }
    loops.close(&mut lowering);
    let lowered = lowering.finish();
    *terms = lowering.terms;
    lowered.ok()?;
    let mut observer = FirstSolution { is_found: false };
    let outcome = Solver::new(lowering.model, &[]).search(&[], &mut observer);
    (observer.is_found || outcome == Outcome::Exhausted).then_some(observer.is_found)
}
