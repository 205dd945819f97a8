//! A variable says how many different values some others take.

use super::distinct::Survey;
use crate::lanes::{Planner, Row, Sweep};
use crate::lists::Lists;
use crate::propagators;
use fearless_simd::Simd;

pub struct Variety {
    rows: Vec<Row>,
    count: Row,
    cliques: Lists<Row>,
}

impl Variety {
    pub fn plan(planner: &mut Planner, variety: &propagators::Variety) -> Option<()> {
        let mut cliques = Lists::default();
        variety.cliques.iter().for_each(|clique| cliques.push(clique.iter().map(|&var| planner.unscoped_row(var))));
        let (rows, count) = (planner.rows(variety.vars.iter().copied()), planner.row(variety.count));
        let cost = 80 + 40 * rows.len() + 15 * cliques.len() + 3 * cliques.items().len();
        planner.add(Self { rows, count, cliques }, cost, 0)
    }

    /// The bounds of the propagator, and what follows where the count meets one.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let (Survey { once, twice, taken, .. }, zero) = (Survey::of(sweep, &self.rows), sweep.all(0));
        let (mut apart, mut reachable, mut claimed) = (taken.count_ones(), taken.count_ones(), taken);
        for &row in &self.rows {
            let domain = sweep.get(row);
            let is_apart = (domain & claimed).is_zero();
            (apart, claimed) = (apart - is_apart, claimed | domain & is_apart);
            reachable -= !(domain & !taken).is_zero();
        }
        let mut least = apart;
        for clique in self.cliques.iter() {
            let mut inside = zero;
            for &row in clique {
                inside |= sweep.get(row);
            }
            least = least.max((taken & !inside).count_ones() + clique.len() as u16);
        }
        let offered = once.count_ones();
        let counts = sweep.get(self.count) & offered.min(reachable).below() & !(least - 1).below();
        sweep.reject(counts.is_zero());
        sweep.narrow(self.count, counts);
        let keep = claimed | !(counts & !apart.below()).is_zero();
        let stale = taken & (counts & (reachable - 1).below()).is_zero();
        let shared = twice & (counts & (offered - 1).below()).is_zero();
        for &row in &self.rows {
            let domain = sweep.get(row);
            let barred = stale & !(domain & !stale).is_zero() | shared & !(domain & !shared).is_zero();
            sweep.narrow(row, keep & !barred);
        }
    }
}
