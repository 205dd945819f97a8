//! How many solutions have each candidate.

use super::Entry;
use super::place::{Detail, as_cells};
use crate::Place;
use serde::Serialize;

/// What [`Puzzle::count_candidates`](crate::Puzzle::count_candidates) found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CandidateCounts {
    pub(crate) count: u64,
    pub(crate) complete: bool,
    pub(crate) counts: Vec<CandidateCount>,
    #[serde(skip)]
    pub(crate) was_stopped: bool,
}

impl CandidateCounts {
    /// All the solutions if the count is complete, and otherwise a lower bound.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether it is proved that there are no more solutions.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether the time-out or the watcher cut it short.
    pub fn was_stopped(&self) -> bool {
        self.was_stopped
    }

    /// Place by place, as candidates come, and by ascending value.
    pub fn list(&self) -> &[CandidateCount] {
        &self.counts
    }
}

/// How many solutions have one value in one place.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CandidateCount {
    pub(crate) layer: String,
    #[serde(rename = "cells", serialize_with = "as_cells")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<crate::Cell>"))]
    pub(crate) place: Place,
    #[serde(flatten)]
    pub(crate) detail: Detail,
    pub(crate) value: Entry,
    pub(crate) count: u64,
    pub(crate) complete: bool,
}

impl CandidateCount {
    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// Where.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The candidate. It may be [`BLANK`](crate::BLANK).
    pub fn value(&self) -> i64 {
        self.value.0
    }

    /// The solutions that have it: all of them if the count is complete, and otherwise a lower bound.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether it is proved that no more have it.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}
