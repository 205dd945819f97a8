//! Conflict-driven search: each dead end becomes a clause.

use super::Schedule;
use super::analysis::Analysis;
use super::branching::Brancher;
use super::order::VarOrder;
use super::session::{BASE, End, Session};
use crate::state::{Cause, Origin, State};

/// Restarts come after this many conflicts times a term of Luby's sequence. It is twice MiniSat's, as our propagators
/// make the way back down dearer.
const RESTART_UNIT: u64 = 200;
/// Each forgetting keeps this many square roots more, so the count grows with the root of the conflicts, as in Glucose.
const KEPT_GROWTH: usize = 3;
/// The most learnt clauses that survive forgetting, so that memory stays flat however long a search runs.
const MAX_KEPT: usize = 6000;

pub struct Learner {
    order: VarOrder,
    analysis: Analysis,
    restarts: u64,
    conflicts_to_restart: u64,
    /// How many learnt clauses survive forgetting. It grows each time.
    learnt_kept: usize,
    forget_at: usize,
}

impl Learner {
    pub fn new(brancher: &Brancher, schedule: Schedule) -> Self {
        Self {
            order: VarOrder::new(brancher.scores(), brancher.first_values()),
            analysis: Analysis::new(brancher.scores().len()),
            restarts: 0,
            conflicts_to_restart: RESTART_UNIT,
            learnt_kept: schedule.learnt_limit / 2,
            forget_at: schedule.learnt_limit,
        }
    }

    /// Searches from the root for about `budget` work, and returns there.
    pub fn take_turn(&mut self, session: &mut Session, budget: u64) -> Result<(), End> {
        let deadline = session.state.stats.work.saturating_add(budget);
        let was_dense = session.is_dense();
        self.order.refill(&session.state.store);
        loop {
            if session.state.store.level() == 0 {
                session.assume()?;
            }
            if session.propagate()? {
                // Some models yield to many narrow variables and others to a few wide ones, so the two take turns.
                let divides_by_domain = (self.restarts / 2).is_multiple_of(2);
                if let Some(guess) = self.order.choose(&session.state.store, divides_by_domain) {
                    session.state.stats.decisions += 1;
                    session.state.decide(guess);
                    continue;
                }
                let level = session.report()?;
                session.block(level);
            }
            let turned_dense = session.is_dense() != was_dense;
            let state = &mut *session.state;
            self.learn(state)?;
            if state.stats.work >= deadline || turned_dense {
                self.backtrack(state, 0);
                return Ok(());
            }
            self.restart_and_reduce(state, session.schedule)?;
        }
    }

    /// Turns the conflict into a clause, and jumps back to the level where that clause deduces something.
    fn learn(&mut self, state: &mut State) -> Result<(), End> {
        let backjump = self.analysis.analyse(state, &mut self.order).ok_or(End::BaseConflict)?;
        self.order.decay();
        self.backtrack(state, backjump.level);
        let clause = self.analysis.clause();
        let cause = match clause.len() {
            1 => Cause::Decision,
            _ => Cause::Clause(state.clauses.add(&state.store, clause, Origin::Learnt { glue: backjump.glue })),
        };
        let step = state.store.impose(clause[0], cause);
        debug_assert!(step.is_ok(), "backjumping frees the first literal");
        Ok(())
    }

    /// Restarts and forgets when it is time.
    fn restart_and_reduce(&mut self, state: &mut State, schedule: Schedule) -> Result<(), End> {
        self.conflicts_to_restart -= 1;
        if self.conflicts_to_restart == 0 {
            self.restarts += 1;
            state.stats.restarts += 1;
            self.conflicts_to_restart = RESTART_UNIT * luby(self.restarts + 1);
            self.backtrack(state, BASE);
        }
        let are_too_long = state.clauses.learnt_literals() > schedule.most_literals;
        if are_too_long {
            self.learnt_kept = state.clauses.learnt_count() / 2;
        }
        if are_too_long || state.clauses.learnt_count() >= self.forget_at {
            self.backtrack(state, 0);
            state.clauses.forget(&mut state.store, self.learnt_kept).map_err(|_| End::Refuted)?;
            self.learnt_kept = MAX_KEPT.min(self.learnt_kept + self.learnt_kept.isqrt() * KEPT_GROWTH + 1);
            self.forget_at = state.clauses.learnt_count() + self.learnt_kept;
        }
        Ok(())
    }

    fn backtrack(&mut self, state: &mut State, level: u32) {
        state.backtrack(level, |var, domain| self.order.release(var, domain));
    }
}

/// The term at `index`, counted from one, of 1, 1, 2, 1, 1, 2, 4, 1, …
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
