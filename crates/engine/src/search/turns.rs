//! The searches, which take turns.

use super::branching::Brancher;
use super::lanes::LaneSearch;
use super::learning::Learner;
use super::probing::Prober;
use super::session::{End, Session};
use super::shares::{Fortunes, Shares, WHOLE};
use super::{Mode, depth_first};
use crate::lists::Lists;
use crate::mask::is_single;
use crate::presolve::ModelKind;
use crate::{Constraint, Lit};
use std::convert::Infallible;

/// Counting joins searches that are lost this many times sooner.
const HASTE: u64 = 16;
/// Without lanes, each turn starts a new tree, whose first branches are the easiest to close.
const HANDICAP: f32 = 4.0;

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

    fn shares(&self, fortunes: Fortunes) -> Shares {
        fortunes.shares(self.kind, self.lanes.is_some() || self.unplanned.is_some())
    }

    pub fn favoured(&self) -> Mode {
        self.shares(Fortunes::default()).favoured()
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
        let mut unit = if mode == Mode::Auto { session.schedule.first_turn.div_ceil(WHOLE) } else { u64::MAX };
        let (start, mut fortunes) = (session.state.stats.work, Fortunes::default());
        let mut prober = Prober::new(&self.constraints);
        loop {
            for _ in 0..2 {
                let shares = self.shares(fortunes);
                if learns {
                    let roots = session.state.store.roots();
                    let learner =
                        self.learner.get_or_insert_with(|| Learner::new(&self.brancher, session.schedule, roots));
                    learner.take_turn(session, unit.saturating_mul(shares.learning))?;
                    fortunes.glue = learner.usual_glue();
                } else {
                    let budget = unit.saturating_mul(shares.depth_first);
                    let (before, done) = if let Some(lanes) = &mut self.lanes {
                        let before = lanes.done();
                        lanes.take_turn(session, budget)?;
                        // Less is done than before if it has started again.
                        (if lanes.done() >= before { before } else { 0.0 }, lanes.done())
                    } else {
                        let is_favoured = mode == Mode::DepthFirst || shares.favoured() == Mode::DepthFirst;
                        (0.0, depth_first::take_turn(session, &mut self.brancher, budget, is_favoured)? / HANDICAP)
                    };
                    let closed = (done - before) / (1.0 - before).max(f32::EPSILON);
                    fortunes.closed = Some(closed * WHOLE as f32 / shares.depth_first as f32);
                }
                learns ^= mode == Mode::Auto;
            }
            let haste = if fortunes.are_lost() && self.lanes.is_some() { HASTE } else { 1 };
            let is_hard = session.state.stats.work - start >= session.schedule.hard_after / haste;
            if mode == Mode::Auto && is_hard && !prober.is_spent && !session.is_dense() {
                fortunes.refuted = prober.take_turn(session, unit.saturating_mul(self.shares(fortunes).counting))?;
            }
            unit = unit.saturating_mul(2);
        }
    }

    fn prepare_lanes(&mut self, session: &mut Session) {
        if let Some(clauses) = self.unplanned.take()
            && let Some(level) = session.schedule.vectors
        {
            let plan = session.state.plan(&clauses, self.brancher.houses());
            self.lanes = plan.map(|plan| LaneSearch::new(level, plan, &self.brancher));
        }
        session.has_lanes = self.lanes.is_some();
        self.lanes.iter_mut().for_each(|lanes| lanes.begin(session));
    }
}
