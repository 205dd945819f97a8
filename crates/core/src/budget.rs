//! The time and the threads that one call may spend.

use crate::options::Watcher;
use crate::{Diagnostic, Error, ErrorKind, Options, Progress};
use ninefold_engine::{Lit, Solution, Solver, Stats};
use ninefold_setting::search::{End, OutOfMemory, until};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;

/// Most puzzles are done by then, and never pay for a thread.
const ALONE_FOR: Duration = Duration::from_millis(3);
/// Each thread needs a solver's memory, so only this many are granted beyond the cores.
const FEW_THREADS: usize = 16;

/// How many threads to use, if so many were asked for. Asking the system is slow, so wait until helpers are wanted.
pub fn granted_threads(asked: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    match asked {
        Some(threads @ ..=FEW_THREADS) => threads,
        Some(threads) => threads.min(cores().max(FEW_THREADS)),
        None => cores(),
    }
}

/// When the work of one call must stop.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    started: Instant,
    deadline: Option<Instant>,
    watcher: Option<&'a Watcher>,
    pub(crate) threads: Option<usize>,
}

impl<'a> Budget<'a> {
    /// It counts from now.
    pub fn start(options: &'a Options) -> Self {
        let started = Instant::now();
        let deadline = options.timeout.and_then(|timeout| started.checked_add(timeout));
        let watcher = options.watcher.as_ref().map(|watcher| &*watcher.0);
        Self { started, deadline, watcher, threads: options.threads }
    }

    /// When a search that starts now should call helpers. Each must first repeat the set-up that has been done so far,
    /// so a long set-up puts them off.
    pub(crate) fn time_for_helpers(&self) -> Instant {
        Instant::now() + ALONE_FOR + (self.started.elapsed() * 2).min(Duration::from_secs(1))
    }

    /// The budget for explaining a verdict that is already proved. It keeps in proportion to the proof.
    pub(crate) fn for_details(&self) -> Self {
        self.at_most((self.started.elapsed() * 2).clamp(Duration::from_secs(2), Duration::from_secs(10)))
    }

    /// An equal part of what is left, for the first of `tasks`.
    pub(crate) fn share(&self, tasks: usize) -> Self {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        self.deadline.map_or(*self, |deadline| self.at_most(left(deadline) / tasks.max(1) as u32))
    }

    fn at_most(&self, time: Duration) -> Self {
        let end = Instant::now() + time;
        Self { deadline: Some(self.deadline.map_or(end, |deadline| deadline.min(end))), ..*self }
    }

    /// The budget as a stop signal, for work that has no progress to show.
    pub(crate) fn signal(&self) -> impl Fn() -> bool {
        || self.is_spent(&Progress::default())
    }

    pub(crate) fn is_spent(&self, progress: &Progress) -> bool {
        self.watcher.is_some_and(|watcher| watcher(progress).is_break())
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Shows each solution to `visit` until that breaks or fails, or the budget is spent.
    pub(crate) fn search(
        &self,
        solver: &mut Solver,
        assumptions: &[Lit],
        visit: impl FnMut(&Solution) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(End, Progress), Error> {
        search_until(solver, assumptions, |progress| self.is_spent(progress), visit)
    }
}

/// Like [`Budget::search`], but asks `must_stop` at the start and at each tick. The progress has the solutions of this
/// search, and the effort of all that the solver has made.
pub(crate) fn search_until(
    solver: &mut Solver,
    assumptions: &[Lit],
    mut must_stop: impl FnMut(&Progress) -> bool,
    mut visit: impl FnMut(&Solution) -> Result<ControlFlow<()>, Error>,
) -> Result<(End, Progress), Error> {
    let (solutions, mut failure) = (Cell::new(0), None);
    let mut must_stop = |stats: &Stats| must_stop(&Progress::new(solutions.get(), *stats));
    let count = |solution: &Solution| {
        let visited = visit(solution).inspect(|_| solutions.set(solutions.get() + 1));
        visited.map_err(|error| failure = Some(error)).unwrap_or(ControlFlow::Break(()))
    };
    let end = if must_stop(&solver.stats()) { Ok(End::Stopped) } else { until(solver, assumptions, must_stop, count) };
    let end = match failure {
        // The evaluator was stopped before it could vouch for a solution.
        Some(error) if error.kind() == ErrorKind::Stopped => End::Stopped,
        Some(error) => return Err(error),
        None => end.map_err(|OutOfMemory| {
            Diagnostic::error("this search must remember more solutions than its memory limit allows")
                .with_hint("count with `--limit`, or in parts with `--shard`")
        })?,
    };
    Ok((end, Progress::new(solutions.get(), solver.stats())))
}
