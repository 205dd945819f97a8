//! Running the engine within limits.

use crate::{Fault, Stop};
use ninefold_engine::{Lit, Observer, Outcome, Solution, Solver, Stats};
use ninefold_lang::{Answer, Halt, Judgement, Wiring};
use std::ops::ControlFlow;

/// When a search must give up.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    /// In the engine's units, of which it does some hundred million a second. It is looked at about every 100,000.
    pub work: u64,
    /// It is asked just as often.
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
    /// A limit was reached, or the stop signal came, so there may be more.
    Stopped,
}

/// The solutions that a search had to remember have filled the memory that it may take.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

/// Shows each solution to `visit` until that breaks, or until `must_stop` says so at one of the engine's ticks.
pub fn until(
    solver: &mut Solver,
    assumptions: &[Lit],
    must_stop: impl FnMut(&Stats) -> bool,
    visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> Result<End, OutOfMemory> {
    let mut watch = Watch { must_stop, visit, is_satisfied: false };
    match solver.search(assumptions, &mut watch) {
        _ if watch.is_satisfied => Ok(End::Satisfied),
        Outcome::Exhausted => Ok(End::Exhausted),
        Outcome::Stopped => Ok(End::Stopped),
        Outcome::OutOfMemory => Err(OutOfMemory),
    }
}

/// Shows each solution to `visit` until it breaks. Memory is one more limit.
pub fn each(
    solver: &mut Solver,
    assumptions: &[Lit],
    limit: Limit,
    visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> End {
    let most_work = solver.stats().work.saturating_add(limit.work);
    until(solver, assumptions, |stats| stats.work > most_work || (limit.stop)(), visit).unwrap_or(End::Stopped)
}

/// Looks for one solution, and shows it to `visit`. `Exhausted` means that there is none.
pub fn first(solver: &mut Solver, assumptions: &[Lit], limit: Limit, mut visit: impl FnMut(&Solution)) -> End {
    each(solver, assumptions, limit, |solution| {
        visit(solution);
        ControlFlow::Break(())
    })
}

/// The solution as an answer, once the evaluator has found it whole and right. No answer leaves the engine otherwise.
/// Nothing if the evaluator was stopped.
pub fn verified(
    wiring: &Wiring,
    solution: &Solution,
    evaluate: impl FnOnce(&Answer) -> Result<Judgement, Halt>,
) -> Result<Option<Answer>, Fault> {
    verified_answer(wiring.answer(solution), evaluate)
}

/// The same for a solution that has been read off already.
pub fn verified_answer(
    answer: Answer,
    evaluate: impl FnOnce(&Answer) -> Result<Judgement, Halt>,
) -> Result<Option<Answer>, Fault> {
    let judgement = match evaluate(&answer) {
        Err(Halt::Stopped) => return Ok(None),
        judged => judged?,
    };
    let fault = match judgement.broken.first() {
        Some(breach) => format!("breaks `{}` ({})", breach.rule, breach.message),
        None if !judgement.complete => "leaves something open".into(),
        None => return Ok(Some(answer)),
    };
    Err(Fault::Internal(format!("the solver offered a solution that {fault}")))
}

/// Ends the work if the signal says so.
pub(crate) fn check(stop: Stop) -> Result<(), Halt> {
    if stop() { Err(Halt::Stopped) } else { Ok(()) }
}

/// For a visitor: whether it has seen enough.
pub fn break_if(enough: bool) -> ControlFlow<()> {
    if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

struct Watch<MustStop, Visit> {
    must_stop: MustStop,
    visit: Visit,
    is_satisfied: bool,
}

impl<MustStop, Visit> Observer for Watch<MustStop, Visit>
where
    MustStop: FnMut(&Stats) -> bool,
    Visit: FnMut(&Solution) -> ControlFlow<()>,
{
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        (self.visit)(solution).map_break(|()| self.is_satisfied = true)
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        break_if((self.must_stop)(stats))
    }
}
