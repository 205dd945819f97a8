//! Random small models, judged by enumeration.

mod batches;
mod counting;
mod larger;
mod plain;
mod random;
mod reasons;
mod searches;
mod totals;

use crate::{Lit, Observer, Outcome, Solution, Solver, Stats, Var};
use std::ops::{ControlFlow, Range};

/// The seeds of a test that usually has `count`. Setting `NINEFOLD_TEST_EFFORT` multiplies them.
fn seeds(count: u64) -> Range<u64> {
    0..count * std::env::var("NINEFOLD_TEST_EFFORT").map_or(1, |effort| effort.parse().expect("a whole number"))
}

/// Collects the bits of some variables from each solution, until it runs out of patience.
struct Collector<'a> {
    vars: &'a [Var],
    found: Vec<Vec<u32>>,
    solutions_left: usize,
    ticks_left: usize,
}

impl<'a> Collector<'a> {
    fn new(vars: &'a [Var]) -> Self {
        Self { vars, found: Vec::new(), solutions_left: usize::MAX, ticks_left: usize::MAX }
    }
}

fn spend(left: &mut usize) -> ControlFlow<()> {
    *left -= 1;
    if *left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

impl Observer for Collector<'_> {
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        assert!(solution.domains.iter().all(|domain| domain.is_power_of_two()));
        self.found.push(self.vars.iter().map(|&var| solution.bit(var)).collect());
        spend(&mut self.solutions_left)
    }

    fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
        spend(&mut self.ticks_left)
    }
}

fn all_solutions(solver: &mut Solver, vars: &[Var], assumptions: &[Lit]) -> Vec<Vec<u32>> {
    let mut collector = Collector::new(vars);
    assert_eq!(solver.search(assumptions, &mut collector), Outcome::Exhausted);
    collector.found
}

fn first_vars(count: usize) -> Vec<Var> {
    (0..count as u32).map(Var).collect()
}
