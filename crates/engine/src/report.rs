//! What a search tells its caller.

use crate::{Lit, Mask, Var};
use std::ops::ControlFlow;

/// Receives solutions and progress, and may stop the search.
pub trait Observer {
    /// Called once for each solution that differs from all earlier ones of this search in a shown variable.
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()>;

    /// Called after each fixed amount of work, which takes well under a millisecond.
    fn tick(&mut self, stats: &Stats) -> ControlFlow<()>;
}

/// Lets any work go on.
pub(crate) struct Unobserved;

impl Observer for Unobserved {
    fn solution(&mut self, _: &Solution) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every solution has been reported.
    Exhausted,
    /// The observer stopped it, so there may be more.
    Stopped,
    /// The solutions that it had to remember have filled the memory that a search may take. There may be more.
    OutOfMemory,
}

/// A value for every variable.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    pub(crate) domains: &'a [Mask],
}

impl Solution<'_> {
    /// The bit that `var` takes.
    pub fn bit(&self, var: Var) -> u32 {
        self.domains[var.index()].trailing_zeros()
    }

    /// Whether `lit` holds.
    pub fn holds(&self, lit: Lit) -> bool {
        self.domains[lit.var.index()] & lit.mask != 0
    }
}

/// Counters over all searches of one solver. The same calls give the same counts on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Guesses made.
    pub decisions: u64,
    /// Dead ends met.
    pub conflicts: u64,
    /// Changes of a domain whose consequences were followed.
    pub propagations: u64,
    /// Times that all guesses were taken back.
    pub restarts: u64,
    /// Solutions reported.
    pub solutions: u64,
    /// Effort, in units of about one look at a variable. Ticks and budgets are measured in it.
    pub work: u64,
}
