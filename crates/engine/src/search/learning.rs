//! Conflict-driven search: each dead end becomes a clause.

use super::Schedule;
use super::analysis::Analysis;
use super::branching::Brancher;
use super::order::ValueOrder;
use super::restarts::Restarts;
use super::session::{BASE, End, Session};
use crate::Mask;
use crate::state::{Cause, Origin, State};

/// Each forgetting keeps this many square roots more, so the count grows with the root of the conflicts, as in Glucose.
const KEPT_GROWTH: usize = 3;
/// The most learnt clauses that survive forgetting, so that memory stays flat however long a search runs.
const MAX_KEPT: usize = 6000;

pub struct Learner {
    order: ValueOrder,
    analysis: Analysis,
    restarts: Restarts,
    /// How many learnt clauses survive forgetting. It grows each time.
    learnt_kept: usize,
    forget_at: usize,
}

impl Learner {
    pub fn new(brancher: &Brancher, schedule: Schedule, roots: &[Mask]) -> Self {
        Self {
            order: ValueOrder::new(brancher.scores(), brancher.first_values(), roots),
            analysis: Analysis::new(brancher.scores().len()),
            restarts: Restarts::default(),
            learnt_kept: schedule.learnt_limit / 2,
            forget_at: schedule.learnt_limit,
        }
    }

    /// The average glue of its clauses, once they are enough to tell.
    pub fn usual_glue(&self) -> Option<f32> {
        self.restarts.usual_glue()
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
                if let Some(guess) = self.order.choose(&session.state.store, self.restarts.is_stable()) {
                    session.state.stats.decisions += 1;
                    session.state.decide(guess);
                    continue;
                }
                let level = session.report()?;
                session.block(level);
            }
            let turned_dense = session.is_dense() != was_dense;
            let state = &mut *session.state;
            let glue = self.learn(state)?;
            if state.stats.work >= deadline || turned_dense {
                self.backtrack(state, 0);
                return Ok(());
            }
            if self.restarts.is_due_after(glue) {
                state.stats.restarts += 1;
                self.backtrack(state, BASE);
            }
            self.forget_if_due(state, session.schedule)?;
        }
    }

    /// Turns the conflict into a clause, and jumps back to the level where that clause deduces something. Gives its
    /// glue.
    fn learn(&mut self, state: &mut State) -> Result<u16, End> {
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
        Ok(backjump.glue)
    }

    fn forget_if_due(&mut self, state: &mut State, schedule: Schedule) -> Result<(), End> {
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
