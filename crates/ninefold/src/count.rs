//! Counting solutions.

use crate::options::Budget;
use crate::search::{self, End};
use crate::{Error, Options, Progress, Puzzle};
use std::ops::ControlFlow;

/// What [`Puzzle::count`] found.
#[derive(Clone, Debug)]
pub struct Counted {
    end: End,
    progress: Progress,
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

    /// Whether the time-out or the watcher cut it short, as opposed to the [limit](Options::limit).
    pub fn was_stopped(&self) -> bool {
        self.end == End::Stopped
    }

    /// The effort that it took.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

impl Puzzle {
    /// Counts the solutions. The evaluator judges the first few, and then an ever sparser sample.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, or Ninefold contradicts itself.
    pub fn count(&self, options: &Options) -> Result<Counted, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        if options.limit == Some(0) {
            return Ok(Counted { end: End::Satisfied, progress: Progress::default() });
        }
        let (mut count, mut next_judged) = (0_u64, 1);
        let (end, progress) = search::run(&mut self.solver(&judged), &[], budget, |solution| {
            count += 1;
            if count == next_judged {
                self.verified(solution)?;
                next_judged += 1 + count / 4;
            }
            Ok(if options.limit == Some(count) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(Counted { end, progress })
    }
}
