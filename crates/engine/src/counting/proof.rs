//! Asking quickly whether counting refutes some domains of a model. [`thin_proof`](super::thin_proof) then says how.

use super::{LANES, Point, Rows, Scaling};
use crate::{Lit, Mask, Model};

/// The sweeps between two looks at the lanes.
const SWEEPS: usize = 8;
/// How many looks some domains get, and the error at which their rows count as met.
const PATIENCE: u32 = 30;
const TOLERANCE: f32 = 0.03;

/// The linear form of a model's sums and houses.
pub struct Counter {
    rows: Rows,
    scaling: Scaling,
    /// Shares that about meet the rows on the model's own domains.
    centre: Point,
    /// Its effort so far, in the units of [`Stats::work`](crate::Stats::work).
    pub work: u64,
}

impl Counter {
    /// Nothing if the model has no sum. No domain may be empty.
    pub fn new(model: &Model) -> Option<Self> {
        let rows = Some(Rows::new(&model.domains, model.constraints.iter())).filter(|rows| rows.has_sums)?;
        let mut counter =
            Self { scaling: Scaling::new(&rows), centre: Point::even(&rows), work: rows.work as u64, rows };
        counter.refutes(std::slice::from_ref(&model.domains));
        counter.centre = counter.scaling.point(0);
        Some(counter)
    }

    /// How well a literal suits the rows, from 0 to 1, unless they do not speak of its variable.
    pub fn share(&self, lit: Lit) -> Option<f32> {
        let own = |column: usize| self.rows.columns.get(column).iter().find(|own| own.var == lit.var);
        let block = self.rows.blocks.iter().find(|block| own(block.start).is_some())?;
        let agreeing = block.clone().filter(|&column| own(column).is_some_and(|own| own.mask & lit.mask != 0));
        Some(agreeing.map(|column| self.centre.shares[column]).sum())
    }

    /// For each list of domains, by [`Var::index`](crate::Var::index), whether a weighting of the rows was found to
    /// refute it. They must lie within the model's.
    pub fn refutes(&mut self, trials: &[Vec<Mask>]) -> Vec<bool> {
        let (mut refuted, mut waiting) = (vec![false; trials.len()], trials.iter().enumerate());
        let mut lanes: [Option<(usize, u32)>; LANES] = [None; LANES];
        loop {
            for (lane, slot) in lanes.iter_mut().enumerate() {
                while slot.is_none()
                    && let Some((trial, domains)) = waiting.next()
                {
                    let is_possible = |lit: &Lit| domains[lit.var.index()] & lit.mask != 0;
                    let is_live = Vec::from_iter(self.rows.columns.iter().map(|lits| lits.iter().all(is_possible)));
                    if self.rows.blocks.iter().all(|block| is_live[block.clone()].contains(&true)) {
                        self.scaling.start(lane, &self.centre, &is_live);
                        *slot = Some((trial, 0));
                    }
                }
            }
            if lanes.iter().all(Option::is_none) {
                return refuted;
            }
            self.work += (SWEEPS * self.rows.entries.len()) as u64;
            for (lane, standing) in self.scaling.advance(&self.rows, SWEEPS).into_iter().enumerate() {
                let Some((trial, looks)) = lanes[lane].take() else { continue };
                refuted[trial] = standing.is_refuted
                    && self.rows.is_refuted_by(&self.scaling.drift(lane), |column| self.scaling.is_live(lane, column));
                if !refuted[trial] && standing.error > TOLERANCE && looks < PATIENCE {
                    lanes[lane] = Some((trial, looks + 1));
                }
            }
        }
    }
}
