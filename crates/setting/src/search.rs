//! Running the engine within limits.

use crate::{Fault, Stop};
use ninefold_engine::{Lit, Observer, Outcome, Solution, Solver, Stats};
use ninefold_lang::{Answer, Layer, Wiring};
use ninefold_syntax::Program;
use std::ops::ControlFlow;

/// When a search must give up.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    /// In the engine's units, of which it does some hundred million a second. It is looked at about every 100,000.
    pub work: u64,
    pub stop: Stop<'a>,
}

impl<'a> Limit<'a> {
    /// No limit but the stop signal.
    pub fn none(stop: Stop<'a>) -> Self {
        Self { work: u64::MAX, stop }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every solution has been seen.
    Exhausted,
    /// The caller had seen enough.
    Satisfied,
    /// The limit was reached.
    GaveUp,
}

/// Shows each solution to `visit` until it breaks.
pub fn each(
    solver: &mut Solver,
    assumptions: &[Lit],
    limit: Limit,
    visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> End {
    let limit = Limit { work: solver.stats().work.saturating_add(limit.work), ..limit };
    let mut watch = Watch { limit, visit, end: End::GaveUp };
    if solver.search(assumptions, &mut watch) == Outcome::Exhausted && watch.end == End::GaveUp {
        End::Exhausted
    } else {
        watch.end
    }
}

/// Looks for one solution, and shows it to `visit`. `Exhausted` means that there is none.
pub fn first(solver: &mut Solver, assumptions: &[Lit], limit: Limit, mut visit: impl FnMut(&Solution)) -> End {
    each(solver, assumptions, limit, |solution| {
        visit(solution);
        ControlFlow::Break(())
    })
}

/// The solution as an answer, once the evaluator has accepted it. Nothing if the evaluator was stopped.
pub fn verified(
    program: &Program,
    layers: &[Layer],
    wiring: &Wiring,
    solution: &Solution,
    stop: Stop,
) -> Result<Option<Answer>, Fault> {
    let answer = wiring.answer(solution);
    let judgement = match ninefold_lang::evaluate(program, layers, &answer, Some(stop)) {
        Err(ninefold_lang::Halt::Stopped) => return Ok(None),
        judged => judged?,
    };
    match judgement.broken.first() {
        Some(breach) => Err(Fault::Internal(format!(
            "the solver offered a solution that breaks `{}` ({})",
            breach.rule, breach.message
        ))),
        None => Ok(Some(answer)),
    }
}

struct Watch<'a, Visit> {
    limit: Limit<'a>,
    visit: Visit,
    end: End,
}

impl<Visit: FnMut(&Solution) -> ControlFlow<()>> Observer for Watch<'_, Visit> {
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        (self.visit)(solution).map_break(|()| self.end = End::Satisfied)
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        if stats.work > self.limit.work || (self.limit.stop)() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
