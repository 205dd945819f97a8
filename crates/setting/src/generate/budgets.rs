//! Limits on effort, in the engine's units of work. A core does roughly 200 million of them in a second.

use super::generator::Generator;

/// For a solution of the written clues alone.
pub const FIRST_SOLUTION: u64 = 4_000_000_000;
/// For a solution after a small change.
pub const NEARBY_SOLUTION: u64 = 1_000_000;
/// For counting the solutions of a layout that is being moved about.
pub const COUNTING: u64 = 4_000_000;
/// For a proof of uniqueness that nothing else vouches for.
pub const PROOF: u64 = 40_000_000;
/// For moving a layout about, since it last got better.
pub const WORK_WITHOUT_PROGRESS: u64 = 500_000_000;
/// For the offers at one place where a person is stuck.
pub const OFFERING: u64 = 20_000_000;
/// For exchanges that bring no progress, before the last resort is allowed.
pub const WITHOUT_LAST_RESORT: u64 = 120_000_000;
/// For dropping clues from a puzzle that is hard enough.
pub const TRIMMING: u64 = 600_000_000;
/// After so much, an attempt proves what it has before it goes on, in case of a stop.
pub const WORTH_KEEPING: u64 = 100_000_000;
/// For one attempt.
const ATTEMPT: u64 = 6_000_000_000;
/// For the attempts of a run, once they have given a faultless puzzle and another to compare it with, or just any.
pub const COMPARING: u64 = 400_000_000;
pub const INSISTING: u64 = 1_000_000_000;
/// For the whole run, if it has a puzzle to fall back on, and if not.
pub const RUN_WITH_FALLBACK: u64 = 12_000_000_000;
pub const RUN: u64 = 40_000_000_000;

impl Generator<'_> {
    pub fn is_out_of_work(&self) -> bool {
        self.work > ATTEMPT
    }
}
