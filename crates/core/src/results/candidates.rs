//! The values that one place can take.

use super::place::as_cells;
use crate::Place;
use serde::Serialize;

/// What is known of the values that one place takes in the puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidates {
    pub(crate) layer: String,
    /// One cell, the two cells of an edge, or none for a layer that is one number.
    #[serde(rename = "cells", serialize_with = "as_cells")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<crate::Cell>"))]
    pub(crate) place: Place,
    pub(crate) possible: Vec<i64>,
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

    /// The values that some solution has there, ascending.
    pub fn possible(&self) -> &[i64] {
        &self.possible
    }

    /// The values that are neither found in a solution nor ruled out yet, ascending.
    pub fn open(&self) -> &[i64] {
        &self.open
    }
}
