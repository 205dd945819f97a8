//! What a caller may choose, and the budget that follows from it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// Most puzzles are done by then, and never pay for a thread.
const ALONE_FOR: Duration = Duration::from_millis(3);
/// Each thread needs a solver's memory, so only this many are granted beyond the cores.
const FEW_THREADS: usize = 16;

type Watcher = dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync;

/// Limits and choices for one call. By default there is no limit, and solutions are told apart on all layers.
#[derive(Clone, Default)]
pub struct Options {
    timeout: Option<Duration>,
    watcher: Option<Arc<Watcher>>,
    pub(crate) on: Vec<String>,
    pub(crate) limit: Option<u64>,
    threads: Option<usize>,
    pub(crate) verdict_only: bool,
    /// Its index, from 0, and how many there are.
    pub(crate) shard: Option<(usize, usize)>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each call after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// For a search that only serves an export or a picture, which must not take for ever.
    pub(crate) fn for_export(&self) -> Self {
        Self { timeout: self.timeout.or(Some(Duration::from_secs(10))), verdict_only: true, ..self.clone() }
    }

    /// Tells solutions apart on these layers alone. An empty list means all layers.
    #[must_use]
    pub fn on(self, layers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { on: layers.into_iter().map(Into::into).collect(), ..self }
    }

    /// Makes [`Puzzle::count`](crate::Puzzle::count) stop at this many solutions.
    #[must_use]
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions), ..self }
    }

    /// Makes [`Puzzle::count`](crate::Puzzle::count) count only part `number` of `parts`, from 1. The parts add up to
    /// the whole on any machines and any number of threads, provided that all run the same version of Ninefold.
    ///
    /// # Panics
    /// If `number` is not from 1 to `parts`.
    #[must_use]
    pub fn shard(self, number: usize, parts: usize) -> Self {
        assert!((1..=parts).contains(&number), "there is no shard {number} of {parts}");
        Self { shard: Some((number - 1, parts)), ..self }
    }

    /// Lets one search use at most this many threads, the caller's included. The default is one for each core.
    /// Verdicts and counts are the same for any number. With one thread, so are the solutions shown and the effort.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Makes [`Puzzle::solve`](crate::Puzzle::solve) return as soon as it has the verdict, without the further searches
    /// for settled layers and clashing clues.
    #[must_use]
    pub fn verdict_only(self) -> Self {
        Self { verdict_only: true, ..self }
    }

    /// Calls `watcher` often while work goes on, from any thread, so it must be quick. It stops the work by returning
    /// `Break`, which it should then keep doing.
    #[must_use]
    pub fn watch(self, watcher: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { timeout, on, limit, threads, verdict_only, shard, watcher: _ } = self;
        f.debug_struct("Options")
            .field("timeout", timeout)
            .field("on", on)
            .field("limit", limit)
            .field("threads", threads)
            .field("verdict_only", verdict_only)
            .field("shard", shard)
            .finish_non_exhaustive()
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub(crate) solutions: u64,
    pub(crate) decisions: u64,
    pub(crate) conflicts: u64,
    pub(crate) work: u64,
}

impl Progress {
    /// The solutions found.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// The guesses made. The number measures effort, and may change from one version to the next.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// The dead ends met. The number measures effort, and may change from one version to the next.
    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// All effort, in a unit that keeps roughly in step with time, and may change from one version to the next.
    pub fn work(&self) -> u64 {
        self.work
    }
}

/// When the work of one call must stop.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    started: Instant,
    deadline: Option<Instant>,
    watcher: Option<&'a Watcher>,
    threads: Option<usize>,
}

impl<'a> Budget<'a> {
    pub(crate) fn start(options: &'a Options) -> Self {
        let started = Instant::now();
        let deadline = options.timeout.and_then(|timeout| started.checked_add(timeout));
        Self { started, deadline, watcher: options.watcher.as_deref(), threads: options.threads }
    }

    /// How many threads to use. Asking the system is slow, so this waits until helpers are wanted.
    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            Some(threads @ ..=FEW_THREADS) => threads,
            Some(threads) => threads.min(cores().max(FEW_THREADS)),
            None => cores(),
        }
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
}
