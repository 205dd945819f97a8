//! Counts and estimates.

use crate::Progress;
use ninefold_setting::search::End;

/// What [`Puzzle::count`](crate::Puzzle::count) found.
#[derive(Clone, Debug)]
pub struct Counted {
    pub(crate) end: End,
    pub(crate) progress: Progress,
}

impl Counted {
    /// The solutions found: all of them if the count is complete, and otherwise a lower bound.
    pub fn count(&self) -> u64 {
        self.progress.solutions
    }

    /// Whether it is proved that there are no more.
    pub fn is_complete(&self) -> bool {
        self.end == End::Exhausted
    }

    /// Whether the time-out or the watcher cut it short, as opposed to the [limit](crate::Options::limit).
    pub fn was_stopped(&self) -> bool {
        self.end == End::Stopped
    }

    /// The effort that it took.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

/// What [`Puzzle::estimate`](crate::Puzzle::estimate) found.
#[derive(Clone, Debug)]
pub struct Estimated {
    pub(crate) mean: Option<Mean>,
    pub(crate) samples: usize,
    pub(crate) end: End,
    pub(crate) progress: Progress,
}

impl Estimated {
    /// The number of solutions, if they were few enough to count. There is then no estimate.
    pub fn exact(&self) -> Option<u64> {
        (self.end == End::Exhausted).then_some(self.progress.solutions)
    }

    /// The estimate's decimal logarithm, since the number may be too large for a float. There is none if too few
    /// samples reached a solution.
    pub fn log10(&self) -> Option<f64> {
        Some(self.mean?.log10)
    }

    /// With 95% confidence, the count lies between the estimate divided by this and multiplied by it. There is none
    /// if the samples are too few or too uneven to tell their error.
    pub fn error_factor(&self) -> Option<f64> {
        self.mean?.error_factor
    }

    /// The samples taken.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// Whether the time-out or the watcher cut it short.
    pub fn was_stopped(&self) -> bool {
        self.end == End::Stopped
    }

    /// The effort that it took. Its solutions are a proved lower bound.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mean {
    pub log10: f64,
    pub error_factor: Option<f64>,
}
