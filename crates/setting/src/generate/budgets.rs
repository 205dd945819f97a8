//! Limits on effort, in the engine's units of work. A core does roughly 200 million of them in a second.

use super::generator::Generator;

/// For a solution of the written clues alone.
pub const FIRST_SOLUTION: u64 = 4_000_000_000;
/// For a solution after a small change.
pub const NEARBY_SOLUTION: u64 = 1_000_000;
/// For counting the solutions of a layout that is being moved about.
pub const COUNTING: u64 = 4_000_000;
/// For a proof of uniqueness. A puzzle that needs more gets another clue.
pub const PROOF: u64 = 40_000_000;
/// For moving a layout about, since it last got better.
pub const WORK_WITHOUT_PROGRESS: u64 = 500_000_000;
/// For the whole run.
const RUN: u64 = 40_000_000_000;

impl Generator<'_> {
    pub fn is_out_of_work(&self) -> bool {
        self.work > RUN
    }
}
