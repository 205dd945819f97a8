//! The values that one place can take.

use super::digit::as_entries;
use super::place::{Detail, as_cells};
use crate::Place;
use serde::Serialize;

/// What is known of the values that one place takes in the puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidates {
    pub(crate) layer: String,
    /// One cell, the two cells of a step, those of an item, or none for a layer that is one number.
    #[serde(rename = "cells", serialize_with = "as_cells")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<crate::Cell>"))]
    pub(crate) place: Place,
    #[serde(flatten)]
    pub(crate) detail: Detail,
    #[serde(serialize_with = "as_entries")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<super::Entry>"))]
    pub(crate) possible: Vec<i64>,
    #[serde(serialize_with = "as_entries")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<super::Entry>"))]
    pub(crate) open: Vec<i64>,
}

impl Candidates {
    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// What they are candidates for.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The values that some solution has there, ascending. [`BLANK`](crate::BLANK) comes last.
    pub fn possible(&self) -> &[i64] {
        &self.possible
    }

    /// The values that are neither found in a solution nor ruled out yet, ascending.
    pub fn open(&self) -> &[i64] {
        &self.open
    }
}
