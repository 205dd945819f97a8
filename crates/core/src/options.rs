//! What a caller may choose.

use crate::Progress;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

pub(crate) type Watcher = dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync;

/// A caller's closure, in a form that `Debug` can be derived for.
#[derive(Clone)]
pub(crate) struct Callback<F>(pub F);

impl<F> fmt::Debug for Callback<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// Limits and choices for one call. By default there is no limit, and solutions are told apart on all layers.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) timeout: Option<Duration>,
    pub(crate) watcher: Option<Callback<Arc<Watcher>>>,
    pub(crate) on: Vec<String>,
    pub(crate) limit: Option<u64>,
    pub(crate) threads: Option<usize>,
    pub(crate) verdict_only: bool,
    pub(crate) up_to: Option<f64>,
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

    /// Makes [`Puzzle::count`](crate::Puzzle::count) and [`Puzzle::list`](crate::Puzzle::list) stop at this many
    /// solutions, and [`Puzzle::count_candidates`](crate::Puzzle::count_candidates) at this many for each value.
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

    /// Makes [`Puzzle::explain`](crate::Puzzle::explain) take no step above this grade, from 1 to 10, and stop where a
    /// solver of that level would be stuck.
    #[must_use]
    pub fn up_to(self, grade: f64) -> Self {
        Self { up_to: Some(grade), ..self }
    }

    /// Calls `watcher` often while work goes on, from any thread, so it must be quick. It stops the work by returning
    /// `Break`, which it should then keep doing.
    #[must_use]
    pub fn watch(self, watcher: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Callback(Arc::new(watcher))), ..self }
    }
}
