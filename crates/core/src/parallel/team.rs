//! What the threads of one call share: its budget, its end, and the sum of their efforts.

use crate::budget::{Budget, search_until};
use crate::{Error, Progress};
use ninefold_engine::{Lit, Solution, Solver};
use ninefold_setting::search::End;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

/// As much as a main thread has, and more: the evaluator runs rules by recursion.
pub const THREAD_STACK: usize = 16 << 20;

pub(crate) struct Team<'a> {
    budget: Budget<'a>,
    over: AtomicBool,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    progress: Progress,
    is_exhausted: bool,
    failure: Option<Error>,
}

/// A panic reaches the caller when the threads are joined, so a poisoned lock only has to let the others end.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Team<'a> {
    /// Goes on from the progress that the call has made so far.
    pub fn new(budget: Budget<'a>, progress: Progress) -> Self {
        Self { budget, over: AtomicBool::new(false), tally: Mutex::new(Tally { progress, ..Tally::default() }) }
    }

    /// Does one thread's part, which gives how it ended. The first part to end, in any way, ends them all.
    pub fn take_part(&self, part: impl FnOnce() -> Result<End, Error>) {
        struct EndsAll<'a>(&'a AtomicBool);
        impl Drop for EndsAll<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        let _even_in_a_panic = EndsAll(&self.over);
        match part() {
            Ok(end) => lock(&self.tally).is_exhausted |= end == End::Exhausted,
            Err(error) => drop(lock(&self.tally).failure.get_or_insert(error)),
        }
    }

    /// Starts a thread on a part. If the system grants none, the others do without it.
    pub fn add_helper<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        part: impl FnOnce() -> Result<End, Error> + Send + 'scope,
    ) {
        let _ = std::thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, || self.take_part(part));
    }

    /// Notes that the puzzle has at least this many solutions.
    pub fn knows_of(&self, solutions: u64) {
        let known = &mut lock(&self.tally).progress.solutions;
        *known = solutions.max(*known);
    }

    pub fn must_stop(&self) -> bool {
        let progress = lock(&self.tally).progress;
        self.over.load(Ordering::Relaxed) || self.budget.is_spent(&progress)
    }

    /// Whether some part saw every solution, and the progress of all.
    pub fn finish(self) -> Result<(bool, Progress), Error> {
        let Tally { progress, is_exhausted, failure } = self.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        failure.map_or(Ok((is_exhausted, progress)), Err)
    }
}

/// One thread's solver, whose effort goes to the team's account.
pub(crate) struct Member<'a> {
    pub team: &'a Team<'a>,
    pub solver: &'a mut Solver,
    /// The solver's effort when the team last heard of it.
    reported: Progress,
}

impl<'a> Member<'a> {
    pub fn new(team: &'a Team<'a>, solver: &'a mut Solver) -> Self {
        Self { team, reported: Progress::new(0, solver.stats()), solver }
    }

    /// Searches until the team must stop, or `gives_up` or `visit` says so.
    pub fn search(
        &mut self,
        assumptions: &[Lit],
        mut gives_up: impl FnMut(&Progress) -> bool,
        visit: impl FnMut(&Solution) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(End, Progress), Error> {
        let Self { team, solver, reported } = self;
        let mut report = |now: &Progress| {
            let total = &mut lock(&team.tally).progress;
            total.decisions += now.decisions - reported.decisions;
            total.conflicts += now.conflicts - reported.conflicts;
            total.work += now.work - reported.work;
            *reported = *now;
        };
        let must_stop = |now: &Progress| {
            report(now);
            gives_up(now) || team.must_stop()
        };
        let (end, progress) = search_until(solver, assumptions, must_stop, visit)?;
        report(&progress);
        Ok((end, progress))
    }
}
