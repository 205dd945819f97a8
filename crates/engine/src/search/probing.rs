//! Supposing each state of a block in turn, and striking those that propagation or counting refutes.

use super::session::{BASE, End, Session};
use crate::counting::{LANES, Point, Rows, Scaling, Standing};
use crate::state::{Cause, Store, View};
use crate::{Constraint, Lit};
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Level, Simd};

/// The sweeps between two looks at the lanes.
const SWEEPS: usize = 8;
/// How many looks a probe gets at first, and the error at which its rows count as met. Most refutations come within
/// half of these.
const FIRST_PATIENCE: u32 = 32;
const FIRST_TOLERANCE: f32 = 0.05;
/// A pass that strikes under one column in so many is followed by a more thorough one, up to the greatest patience.
const FEW_STRIKES: usize = 10;
const TIGHTENING: f32 = 0.7;
const MOST_PATIENCE: u32 = 400;
/// Every probe starts from the centre, so that has a finer tolerance. It uses one lane alone, which makes looks dear.
const CENTRE_PATIENCE: u32 = 20;
const CENTRE_TOLERANCE: f32 = 0.01;
/// With more constraints, making the rows could hold up a stop, and a pass would take minutes.
const MOST_CONSTRAINTS: usize = 5000;

#[derive(Clone, Copy)]
struct Probe {
    column: usize,
    looks: u32,
}

/// It lasts for one call of `search`.
pub struct Prober<'a> {
    constraints: &'a [(Lit, Constraint)],
    /// A clause for each column that is struck.
    struck: Vec<(Lit, Constraint)>,
    rows: Rows,
    scaling: Scaling,
    /// The shares with nothing supposed, and the looks that they have had unless they are settled.
    centre: Point,
    centre_looks: Option<u32>,
    /// The columns that this pass has still to try, the least likely last.
    waiting: Vec<usize>,
    lanes: [Option<Probe>; LANES],
    patience: u32,
    tolerance: f32,
    /// How many were struck before this pass.
    struck_earlier: usize,
    /// How many probes have ended, and how many with a weighting. Those of each earlier turn count half as much.
    probes: f32,
    proofs: f32,
    pub is_spent: bool,
    is_live: Vec<bool>,
}

impl<'a> Prober<'a> {
    pub fn new(constraints: &'a [(Lit, Constraint)]) -> Self {
        let rows = Rows::default();
        Self {
            constraints,
            struck: Vec::new(),
            scaling: Scaling::new(&rows),
            centre: Point::even(&rows),
            rows,
            centre_looks: None,
            waiting: Vec::new(),
            lanes: [None; LANES],
            patience: FIRST_PATIENCE,
            tolerance: FIRST_TOLERANCE,
            struck_earlier: 0,
            probes: 0.0,
            proofs: 0.0,
            is_spent: constraints.len() > MOST_CONSTRAINTS,
            is_live: Vec::new(),
        }
    }

    /// Probes from the root for about `budget` work, and returns there. Gives the part of its probes that counting
    /// refuted, if enough have ended. What propagation refutes, a search would soon have found too.
    pub fn take_turn(&mut self, session: &mut Session, budget: u64) -> Result<Option<f32>, End> {
        let deadline = session.state.stats.work.saturating_add(budget);
        (self.proofs, self.probes) = (self.proofs / 2.0, self.probes / 2.0);
        if session.state.store.level() == 0 {
            session.assume()?;
        }
        while session.state.stats.work < deadline && !self.is_spent {
            match self.centre_looks {
                Some(looks) => self.settle_centre(session, looks)?,
                None if self.waiting.is_empty() && self.lanes.iter().all(Option::is_none) => self.begin_pass(session),
                None => self.probe(session)?,
            }
        }
        session.state.backtrack(0, |_, _| {});
        Ok((self.probes >= LANES as f32).then(|| self.proofs / self.probes))
    }

    /// Makes the rows afresh, as they shrink with the domains.
    fn begin_pass(&mut self, session: &mut Session) {
        let strikes = self.struck.len() - std::mem::replace(&mut self.struck_earlier, self.struck.len());
        if strikes * FEW_STRIKES < self.rows.columns.len() {
            (self.patience, self.tolerance) = (2 * self.patience, TIGHTENING * self.tolerance);
        }
        self.rows = Rows::new(session.state.store.domains(), self.constraints.iter().chain(&self.struck));
        session.state.stats.work += self.rows.work as u64;
        self.is_spent = !self.rows.has_sums || self.patience > MOST_PATIENCE;
        if !self.is_spent {
            // The rows were made from these very domains.
            self.read_live(&session.state.store);
            self.scaling = Scaling::new(&self.rows);
            self.scaling.start(0, &Point::even(&self.rows), &self.is_live);
            self.centre_looks = Some(0);
        }
    }

    fn settle_centre(&mut self, session: &mut Session, looks: u32) -> Result<(), End> {
        let standing = self.advance(session)?[0];
        if self.is_proved(0, standing) {
            return Err(End::Explored);
        }
        self.centre_looks = (standing.error >= CENTRE_TOLERANCE && looks < CENTRE_PATIENCE).then_some(looks + 1);
        if self.centre_looks.is_none() {
            self.centre = self.scaling.point(0);
            self.waiting = (0..self.rows.columns.len()).collect();
            self.waiting.sort_by(|&a, &b| self.centre.shares[b].total_cmp(&self.centre.shares[a]));
        }
        Ok(())
    }

    /// Fills the idle lanes, and takes one look at all.
    fn probe(&mut self, session: &mut Session) -> Result<(), End> {
        for lane in 0..LANES {
            while self.lanes[lane].is_none()
                && let Some(column) = self.waiting.pop()
            {
                self.suppose(session, lane, column)?;
            }
        }
        for (lane, standing) in self.advance(session)?.into_iter().enumerate() {
            let Some(Probe { column, looks }) = self.lanes[lane].take() else { continue };
            if self.is_proved(lane, standing) {
                (self.probes, self.proofs) = (self.probes + 1.0, self.proofs + 1.0);
                self.strike(session, column)?;
            } else if standing.error > self.tolerance && looks < self.patience {
                self.lanes[lane] = Some(Probe { column, looks: looks + 1 });
            } else {
                self.probes += 1.0;
            }
        }
        Ok(())
    }

    /// Says whether each block has a live column.
    fn read_live(&mut self, store: &Store) -> bool {
        self.is_live.clear();
        self.is_live.extend(self.rows.columns.iter().map(|lits| !lits.iter().any(|&lit| store.is_false(lit))));
        self.rows.blocks.iter().all(|block| self.is_live[block.clone()].contains(&true))
    }

    fn suppose(&mut self, session: &mut Session, lane: usize, column: usize) -> Result<(), End> {
        let lits = self.rows.columns.get(column);
        let store = &session.state.store;
        if lits.iter().any(|&lit| store.is_false(lit)) || lits.iter().all(|&lit| store.is_true(lit)) {
            return Ok(());
        }
        session.state.store.open_level();
        let is_imposed = lits.iter().all(|&lit| session.state.store.impose(lit, Cause::Decision).is_ok());
        let is_possible = is_imposed && session.propagate()? && self.read_live(&session.state.store);
        session.state.stats.work += 2 * self.is_live.len() as u64;
        session.state.backtrack(BASE, |_, _| {});
        if !is_possible {
            return self.strike(session, column);
        }
        self.scaling.start(lane, &self.centre, &self.is_live);
        self.lanes[lane] = Some(Probe { column, looks: 0 });
        Ok(())
    }

    fn is_proved(&self, lane: usize, standing: Standing) -> bool {
        standing.is_refuted
            && self.rows.is_refuted_by(&self.scaling.drift(lane), |column| self.scaling.is_live(lane, column))
    }

    /// No solution that is still to be reported has the column: the lane held all that propagation left beside it.
    fn strike(&mut self, session: &mut Session, column: usize) -> Result<(), End> {
        self.struck
            .push((Lit::TRUE, Constraint::Clause(self.rows.columns.get(column).iter().map(|&lit| !lit).collect())));
        session.state.backtrack(0, |_, _| {});
        session.forbid(self.rows.columns.get(column))?;
        session.assume()
    }

    fn advance(&mut self, session: &mut Session) -> Result<[Standing; LANES], End> {
        session.state.stats.work += (SWEEPS * self.scaling.work) as u64;
        session.tick()?;
        let (scaling, rows) = (&mut self.scaling, &self.rows);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = session.schedule.vectors.and_then(Level::as_avx2) {
            return Ok(avx2.vectorize(
                #[inline(always)]
                || scaling.advance(rows, SWEEPS),
            ));
        }
        Ok(scaling.advance(rows, SWEEPS))
    }
}
