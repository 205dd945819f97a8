//! Verdicts, with what shows them to be so.

use super::Entry;
use crate::{Breach, Cell, Layer, Progress, Solution};
use indexmap::IndexMap;
use serde::Serialize;
use std::fmt;

/// How many solutions a puzzle has. It displays as `unique`, `multiple`, `none` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one, and that is proved.
    Unique,
    /// At least two.
    Multiple,
    /// None, and that is proved.
    None,
    /// The search was stopped before it could tell.
    #[default]
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// Whether all solutions agree on a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerStatus {
    /// They do, and that is proved.
    Settled,
    /// Two solutions differ on it.
    Varies,
    /// It was not found out in time.
    Undetermined,
}

/// What [`Puzzle::solve`](crate::Puzzle::solve) found.
#[derive(Clone, Debug, Default)]
pub struct Solved {
    pub(crate) verdict: Verdict,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) layers: IndexMap<String, LayerStatus>,
    pub(crate) differences: IndexMap<String, Vec<Cell>>,
    pub(crate) clash: Vec<Breach>,
    pub(crate) known_digits: Vec<Option<i64>>,
    pub(crate) symbols: Vec<char>,
    pub(crate) progress: Progress,
}

impl Solved {
    /// How many solutions there are.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The solution if it is unique, two if there are several, and at most one if the verdict is unknown.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Each layer that was judged, and whether all solutions agree on it. Empty if no solution was found.
    pub fn layers(&self) -> impl Iterator<Item = (&str, LayerStatus)> {
        self.layers.iter().map(|(name, status)| (name.as_str(), *status))
    }

    /// With two solutions, each judged layer on which they differ, and the cells where it shows.
    pub fn differences(&self) -> impl Iterator<Item = (&str, &[Cell])> {
        self.differences.iter().map(|(name, cells)| (name.as_str(), cells.as_slice()))
    }

    /// With no solution, requirements that cannot all be met. Empty if a short search found no such set.
    pub fn clash(&self) -> &[Breach] {
        &self.clash
    }

    /// If the search was stopped before any solution: for each grid cell, the digit that it holds in every solution,
    /// where that is known. Otherwise empty.
    pub fn known_digits(&self) -> &[Option<i64>] {
        &self.known_digits
    }

    /// The solution code, if the puzzle names one and all solutions have the same digits.
    pub fn code(&self) -> Option<&str> {
        self.solutions.first().filter(|_| self.layers.get("digits") == Some(&LayerStatus::Settled))?.code()
    }

    /// The effort that the verdict took.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

/// A [`Solved`] as JSON has it: the first solution at the top, and only the fields that its verdict calls for.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[allow(missing_docs, reason = "docs/cli.md describes each field")]
pub struct SolvedJson {
    pub verdict: Verdict,
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Option<Entry>>>"))]
    pub digits: Option<Vec<Entry>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symbols: Vec<char>,
    pub layers: IndexMap<String, Layer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second: Option<Solution>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub differences: Option<IndexMap<String, Vec<Cell>>>,
    /// For each layer, whether all solutions agree on it, if that was found out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled: Option<IndexMap<String, Option<bool>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clash: Option<Vec<Breach>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<Option<Entry>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matches_stored: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<Progress>,
}

impl SolvedJson {
    /// Written by this crate's code, which unlike the program's is optimised for speed.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("our types are JSON")
    }

    /// `matches_stored` is from [`Puzzle::matches_stored`](crate::Puzzle::matches_stored).
    pub fn new(solved: &Solved, matches_stored: Option<bool>) -> Self {
        let (first, is_multiple) = (solved.solutions.first(), solved.verdict == Verdict::Multiple);
        let settled = |status| (status != LayerStatus::Undetermined).then_some(status == LayerStatus::Settled);
        Self {
            verdict: solved.verdict,
            digits: first.map(|first| first.digits.iter().copied().map(Entry).collect()),
            symbols: solved.symbols.clone(),
            layers: first.map(|first| first.layers.clone()).unwrap_or_default(),
            code: solved.code().map(String::from),
            second: solved.solutions.get(1).cloned(),
            differences: is_multiple.then(|| solved.differences.clone()),
            settled: is_multiple
                .then(|| solved.layers().map(|(name, status)| (name.into(), settled(status))).collect()),
            clash: (solved.verdict == Verdict::None).then(|| solved.clash.clone()),
            known: solved.known_digits.iter().map(|digit| digit.map(Entry)).collect(),
            matches_stored,
            effort: Some(solved.progress),
        }
    }
}
