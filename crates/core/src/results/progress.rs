//! The effort that a search has taken.

use ninefold_engine::Stats;
use serde::Serialize;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Effort"))]
pub struct Progress {
    #[serde(skip)]
    pub(crate) solutions: u64,
    pub(crate) decisions: u64,
    pub(crate) conflicts: u64,
    #[serde(skip)]
    pub(crate) work: u64,
}

impl Progress {
    pub(crate) fn new(solutions: u64, Stats { decisions, conflicts, work, .. }: Stats) -> Self {
        Self { solutions, decisions, conflicts, work }
    }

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
