//! The searches, and how they share the work.

use super::branching::Brancher;
use super::lanes::LaneSearch;
use super::learning::Learner;
use super::session::{End, Session};
use super::{Mode, depth_first};
use crate::Lit;
use crate::lists::Lists;
use crate::mask::is_single;
use crate::presolve::ModelKind;
use std::convert::Infallible;

/// The favoured search's share of a round. The other gets enough to finish a puzzle that suits it against expectation.
const WHOLE_TURN: u64 = 16;
/// Learning's share on numbers, where it wins now and then.
const SHORT_TURN: u64 = 2;
/// Depth-first search's share where it has no lanes to make up for not learning.
const TOKEN_TURN: u64 = 1;

pub struct Searches {
    pub brancher: Brancher,
    kind: ModelKind,
    /// The problem's clauses, until the first guess is due and lanes are planned.
    unplanned: Option<Lists<Lit>>,
    lanes: Option<LaneSearch>,
    /// Made when learning first starts.
    learner: Option<Learner>,
}

impl Searches {
    pub fn new(brancher: Brancher, kind: ModelKind, clauses: Lists<Lit>) -> Self {
        Self { brancher, kind, unplanned: Some(clauses), lanes: None, learner: None }
    }

    /// Makes all searches start afresh from the brancher's order.
    pub fn follow_brancher(&mut self) {
        self.learner = None;
        self.lanes.iter_mut().for_each(|lanes| lanes.follow(&self.brancher));
    }

    /// The work that depth-first search and learning get in a round.
    fn shares(&self) -> [u64; 2] {
        match (self.kind, self.lanes.is_some() || self.unplanned.is_some()) {
            (ModelKind::Graphs, _) | (ModelKind::Logic, false) => [TOKEN_TURN, WHOLE_TURN],
            (ModelKind::Logic, true) => [WHOLE_TURN; 2],
            (ModelKind::Numbers, _) => [WHOLE_TURN, SHORT_TURN],
        }
    }

    pub fn favoured(&self) -> Mode {
        let [depth_first, learning] = self.shares();
        if learning > depth_first { Mode::Learning } else { Mode::DepthFirst }
    }

    /// Searches until the session ends.
    pub fn run(&mut self, session: &mut Session, mode: Mode) -> Result<Infallible, End> {
        session.assume()?;
        if session.state.store.domains().iter().all(|&domain| is_single(domain)) {
            session.report()?;
        }
        if mode != Mode::Learning {
            self.prepare_lanes(session);
        }
        let mut learns = mode == Mode::Learning || mode == Mode::Auto && self.favoured() == Mode::Learning;
        let mut unit = if mode == Mode::Auto { session.schedule.first_turn.div_ceil(WHOLE_TURN) } else { u64::MAX };
        loop {
            for _ in 0..2 {
                let budget = unit.saturating_mul(self.shares()[usize::from(learns)]);
                if learns {
                    let learner = self.learner.get_or_insert_with(|| Learner::new(&self.brancher, session.schedule));
                    learner.take_turn(session, budget)?;
                } else if let Some(lanes) = &mut self.lanes {
                    lanes.take_turn(session, budget)?;
                } else {
                    let is_favoured = mode == Mode::DepthFirst || self.favoured() == Mode::DepthFirst;
                    depth_first::take_turn(session, &mut self.brancher, budget, is_favoured)?;
                }
                learns ^= mode == Mode::Auto;
            }
            unit = unit.saturating_mul(2);
        }
    }

    fn prepare_lanes(&mut self, session: &mut Session) {
        if let Some(clauses) = self.unplanned.take()
            && let Some(level) = session.schedule.vectors
        {
            self.lanes = session.state.plan(&clauses).map(|plan| LaneSearch::new(level, plan, &self.brancher));
        }
        session.has_lanes = self.lanes.is_some();
        self.lanes.iter_mut().for_each(|lanes| lanes.begin(session));
    }
}
