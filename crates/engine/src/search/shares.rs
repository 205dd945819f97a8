//! How the searches share the work. They take turns in rounds that double in length, and each one's share of a round
//! follows from how they fared in the last.

use super::Mode;
use crate::presolve::ModelKind;

/// The share of a search that is expected to finish.
pub const WHOLE: u64 = 16;
/// Of one that may, and of one that is not expected to. Even that can finish a puzzle that suits it against expectation.
const PART: u64 = 5;
const LITTLE: u64 = 2;
/// Of depth-first search where it has no lanes to make up for not learning, and of counting that strikes little.
const TOKEN: u64 = 1;
/// Of counting that refutes all that it supposes. Strikes breed strikes, so the share goes by the square of their part.
const LONGEST: f32 = 200.0;

/// Depth-first search is about to end if a whole turn closes this part of what is left of its tree. It has stalled
/// below the second, and is stuck below the third.
const CLOSING: f32 = 0.1;
const STALLED: f32 = 0.03;
const STUCK: f32 = 0.002;
/// Learning often wins if its clauses have no more glue than this on average, sometimes up to the second, and hardly ever
/// above the third.
const LOW_GLUE: f32 = 4.4;
const FAIR_GLUE: f32 = 5.0;
const HIGH_GLUE: f32 = 5.7;
/// Counting is fruitful if it refutes this part of what it supposes, and barren below the second.
const FRUITFUL: f32 = 0.15;
const BARREN: f32 = 0.05;

/// How each search fared in its latest turn, if it has had one that tells.
#[derive(Clone, Copy, Default)]
pub struct Fortunes {
    /// The part of what is left of its tree that depth-first search closes in a whole turn.
    pub closed: Option<f32>,
    pub glue: Option<f32>,
    /// The part of its probes that counting refuted.
    pub refuted: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Shares {
    pub depth_first: u64,
    pub learning: u64,
    pub counting: u64,
}

impl Shares {
    pub fn favoured(self) -> Mode {
        if self.learning > self.depth_first { Mode::Learning } else { Mode::DepthFirst }
    }
}

impl Fortunes {
    fn is_stuck(&self) -> bool {
        self.closed.is_some_and(|closed| closed < STUCK)
    }

    /// Whether neither search is getting anywhere.
    pub fn are_lost(&self) -> bool {
        self.is_stuck() && self.glue.is_none_or(|glue| glue > FAIR_GLUE)
    }

    /// With nothing to go by, the model's kind decides.
    pub fn shares(&self, kind: ModelKind, has_lanes: bool) -> Shares {
        let is_closing = self.closed.is_some_and(|closed| closed >= CLOSING);
        let has_stalled = self.closed.is_some_and(|closed| closed < STALLED);
        let (depth_first, learning) = match (kind, self.glue) {
            (ModelKind::Graphs, _) => (TOKEN, WHOLE),
            (ModelKind::Logic, _) if !has_lanes => (TOKEN, WHOLE),
            (ModelKind::Logic, _) => (if has_stalled { LITTLE } else { WHOLE }, WHOLE),
            (_, Some(..=HIGH_GLUE)) if has_stalled => (if self.is_stuck() { LITTLE } else { PART }, WHOLE),
            (_, Some(..=LOW_GLUE)) if is_closing => (WHOLE, WHOLE / 2),
            (_, Some(..=FAIR_GLUE)) if !is_closing => (WHOLE, WHOLE),
            _ => (WHOLE, if has_stalled { PART } else { LITTLE }),
        };
        let counting = match self.refuted {
            Some(refuted @ FRUITFUL..) if !is_closing => PART + (LONGEST * refuted * refuted) as u64,
            Some(..BARREN) => TOKEN,
            None if self.are_lost() => 2 * WHOLE,
            _ if is_closing || self.glue.is_some_and(|glue| glue <= LOW_GLUE) => LITTLE,
            _ => PART,
        };
        Shares { depth_first, learning, counting }
    }
}
