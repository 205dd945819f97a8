//! Running the engine within a budget.

use crate::options::Budget;
use crate::{Error, Progress};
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
    let mut watch = Watch { budget, visit, progress: Progress::default(), end: Ok(End::Stopped) };
    if budget.is_spent(&watch.progress) {
        return Ok((End::Stopped, watch.progress));
    }
    let outcome = solver.search(assumptions, &mut watch);
    watch.note(&solver.stats());
    let end = watch.end?;
    Ok((if matches!(outcome, Outcome::Exhausted) { End::Exhausted } else { end }, watch.progress))
}

struct Watch<'a, Visit> {
    budget: Budget<'a>,
    visit: Visit,
    progress: Progress,
    /// What it means if the engine is stopped.
    end: Result<End, Error>,
}

impl<Visit> Watch<'_, Visit> {
    fn note(&mut self, stats: &Stats) {
        self.progress.decisions = stats.decisions;
        self.progress.conflicts = stats.conflicts;
        self.progress.work = stats.work;
    }
}

impl<Visit: FnMut(&Solution) -> Result<ControlFlow<()>, Error>> Observer for Watch<'_, Visit> {
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        self.progress.solutions += 1;
        match (self.visit)(solution) {
            Ok(ControlFlow::Continue(())) => return ControlFlow::Continue(()),
            Ok(ControlFlow::Break(())) => self.end = Ok(End::Satisfied),
            Err(error) => self.end = Err(error),
        }
        ControlFlow::Break(())
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        self.note(stats);
        if self.budget.is_spent(&self.progress) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
