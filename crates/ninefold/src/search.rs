//! Running the engine within a budget.

use crate::options::Budget;
use crate::{Diagnostic, Error, ErrorKind, Progress};
use ninefold_engine::{Lit, Observer, Outcome, Solution, Solver, Stats};
use std::ops::ControlFlow;

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Every solution has been seen.
    Exhausted,
    /// The caller had seen enough.
    Satisfied,
    /// The budget ran out.
    Stopped,
}

/// Shows each solution to `visit` until it breaks or fails.
pub(crate) fn run(
    solver: &mut Solver,
    assumptions: &[Lit],
    budget: Budget,
    visit: impl FnMut(&Solution) -> Result<ControlFlow<()>, Error>,
) -> Result<(End, Progress), Error> {
    run_until(solver, assumptions, |progress| budget.is_spent(progress), visit)
}

/// Like [`run`], but asks `must_stop` at the start and at each tick. The progress has the solutions of this search,
/// and the effort of all that the solver has made.
pub(crate) fn run_until(
    solver: &mut Solver,
    assumptions: &[Lit],
    must_stop: impl FnMut(&Progress) -> bool,
    visit: impl FnMut(&Solution) -> Result<ControlFlow<()>, Error>,
) -> Result<(End, Progress), Error> {
    let mut watch = Watch { must_stop, visit, progress: Progress::default(), end: Ok(End::Stopped) };
    if watch.tick(&solver.stats()).is_break() {
        return Ok((End::Stopped, watch.progress));
    }
    let outcome = solver.search(assumptions, &mut watch);
    watch.progress.note(&solver.stats());
    let end = watch.end?;
    if outcome == Outcome::OutOfMemory {
        let refusal = Diagnostic::error("this search must remember more solutions than its memory limit allows");
        return Err(refusal.with_hint("count with `--limit`, or in parts with `--shard`").into());
    }
    Ok((if matches!(outcome, Outcome::Exhausted) { End::Exhausted } else { end }, watch.progress))
}

pub(crate) fn break_if(enough: bool) -> ControlFlow<()> {
    if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

struct Watch<MustStop, Visit> {
    must_stop: MustStop,
    visit: Visit,
    progress: Progress,
    /// What it means if the engine is stopped.
    end: Result<End, Error>,
}

impl Progress {
    fn note(&mut self, stats: &Stats) {
        (self.decisions, self.conflicts, self.work) = (stats.decisions, stats.conflicts, stats.work);
    }
}

impl<MustStop, Visit> Observer for Watch<MustStop, Visit>
where
    MustStop: FnMut(&Progress) -> bool,
    Visit: FnMut(&Solution) -> Result<ControlFlow<()>, Error>,
{
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        self.progress.solutions += 1;
        match (self.visit)(solution) {
            Ok(ControlFlow::Continue(())) => return ControlFlow::Continue(()),
            Ok(ControlFlow::Break(())) => self.end = Ok(End::Satisfied),
            // The evaluator was stopped before it could vouch for the solution.
            Err(error) if error.kind() == ErrorKind::Stopped => self.progress.solutions -= 1,
            Err(error) => self.end = Err(error),
        }
        ControlFlow::Break(())
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        self.progress.note(stats);
        break_if((self.must_stop)(&self.progress))
    }
}
