//! The judgement of an answer.

use crate::Breach;
use serde::Serialize;

/// What [`Puzzle::check`](crate::Puzzle::check) found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Checked {
    pub(crate) ok: Option<bool>,
    pub(crate) complete: bool,
    pub(crate) broken: Vec<Breach>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) completable: Option<bool>,
}

impl Checked {
    /// Whether the answer breaks no rule; `None` if the search for a completion was stopped. An answer with empty
    /// cells may break no rule and still lead to no solution.
    pub fn ok(&self) -> Option<bool> {
        self.ok
    }

    /// Whether the answer leaves nothing open, on any layer.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// For an answer that gives every digit but not every layer: whether some solution extends it, if a search told.
    pub fn completable(&self) -> Option<bool> {
        self.completable
    }

    /// The requirements that it breaks. If it is not [completable](Self::completable), those that cannot all be met.
    pub fn broken(&self) -> &[Breach] {
        &self.broken
    }
}
