//! The searches, and how they share the work.

use super::branching::Brancher;
use super::lanes::LaneSearch;
use super::learning::Learner;
use super::probing::Prober;
use super::session::{End, Session};
use super::{Mode, depth_first};
use crate::lists::Lists;
use crate::mask::is_single;
use crate::presolve::ModelKind;
use crate::{Constraint, Lit};
use std::convert::Infallible;

/// The favoured search's share of a round. The other gets enough to finish a puzzle that suits it against expectation.
const WHOLE_TURN: u64 = 16;
/// For a search that wins now and then, as learning does on numbers.
const SHORT_TURN: u64 = 2;
/// Depth-first search's share where it has no lanes to make up for not learning.
const TOKEN_TURN: u64 = 1;

/// A search in lanes that closes less of its tree in a turn is not about to end, so learning gets more time.
const HOPEFUL_PROGRESS: f32 = 0.01;
/// Counting gets the longest turn after one in which it struck this part of its columns. Strikes breed strikes.
const FRUITFUL: f32 = 0.02;
const LONG_TURN: u64 = 48;
/// For a search that is neither promising nor ruled out.
const HALF_TURN: u64 = 8;

pub struct Searches {
    pub brancher: Brancher,
    kind: ModelKind,
    /// The problem's clauses, until the first guess is due and lanes are planned.
    unplanned: Option<Lists<Lit>>,
    lanes: Option<LaneSearch>,
    /// Made when learning first starts.
    learner: Option<Learner>,
    constraints: Vec<(Lit, Constraint)>,
}

impl Searches {
    pub fn new(brancher: Brancher, kind: ModelKind, clauses: Lists<Lit>, constraints: Vec<(Lit, Constraint)>) -> Self {
        Self { brancher, kind, unplanned: Some(clauses), lanes: None, learner: None, constraints }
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
        let hard_from = session.state.stats.work.saturating_add(session.schedule.hard_after);
        let (mut prober, mut counting_share) = (Prober::new(&self.constraints), HALF_TURN);
        let mut shares = self.shares();
        loop {
            for _ in 0..2 {
                let is_hard = mode == Mode::Auto && session.state.stats.work >= hard_from;
                if learns && is_hard && !prober.is_spent && !session.is_dense() {
                    counting_share = match prober.take_turn(session, unit.saturating_mul(counting_share))? {
                        struck if struck >= FRUITFUL => LONG_TURN,
                        struck if struck > 0.0 => HALF_TURN,
                        _ => SHORT_TURN,
                    };
                }
                let budget = unit.saturating_mul(shares[usize::from(learns)]);
                if learns {
                    let learner = self.learner.get_or_insert_with(|| Learner::new(&self.brancher, session.schedule));
                    learner.take_turn(session, budget)?;
                } else if let Some(lanes) = &mut self.lanes {
                    let before = lanes.done();
                    lanes.take_turn(session, budget)?;
                    let done = lanes.done();
                    // Less is done than before if it has started again.
                    let progress = if done >= before { done - before } else { done };
                    shares =
                        if is_hard && progress < HOPEFUL_PROGRESS { [HALF_TURN, WHOLE_TURN] } else { self.shares() };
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
