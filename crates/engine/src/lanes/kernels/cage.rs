//! Distinct variables take, between them, exactly the values of one of a list of combinations.

use super::distinct::Survey;
use crate::lanes::{Planner, Row, Sweep};
use crate::lists::Lists;
use crate::mask::below;
use crate::state::View;
use crate::{bits, propagators};
use fearless_simd::Simd;

pub struct Cage {
    rows: Vec<Row>,
    label: Row,
    /// The values of each, and the bits that the label may take with it.
    combinations: Vec<(u16, u16)>,
    /// Lists `2k` and `2k + 1` are the members that an audience does not see, and that audience.
    audiences: Lists<Row>,
}

impl Cage {
    pub fn plan(planner: &mut Planner, cage: &propagators::Cage) -> Option<()> {
        if !cage.vars.iter().chain([&cage.label]).any(|&var| planner.is_open(var)) && planner.is_enforced() {
            return Some(());
        }
        let offered = cage.vars.iter().fold(0, |offered, &var| offered | planner.domain(var));
        let fits = |&&propagators::Combination { values, labels }: &_| {
            values & !offered == 0
                && labels & planner.domain(cage.label) != 0
                && cage.vars.iter().all(|&var| planner.domain(var) & values != 0)
        };
        let combinations = cage.combinations.iter().filter(fits).map(|fit| (fit.values as u16, fit.labels as u16));
        let mut fitting = Vec::with_capacity(cage.combinations.len());
        fitting.extend(combinations);
        let (combinations, rows) = (fitting, planner.rows(cage.vars.iter().copied()));
        let mut audiences = Lists::with_capacity(2 * cage.audiences.len(), 12 * cage.audiences.len());
        for audience in &cage.audiences {
            audiences.push(bits(!audience.seen & below(rows.len() as u32)).map(|position| rows[position as usize]));
            for &var in &audience.onlookers {
                if planner.is_open(var) {
                    audiences.add(planner.unscoped_row(var));
                }
            }
            audiences.push([]);
        }
        planner.keeps_apart(&cage.vars);
        let cost = 25 * rows.len() + combinations.len() * (14 + 4 * rows.len()) + 6 * audiences.items().len();
        let label = planner.row(cage.label);
        planner.add(Self { rows, label, combinations, audiences }, cost, 0)
    }

    /// A combination is alive while it has every value that is taken, and each of its values and each member has a
    /// partner. A value in every live one is in the cage, so it leaves whoever sees all the members that could hold it.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let (zero, label, survey) = (sweep.all(0), sweep.get(self.label), Survey::of(sweep, &self.rows));
        let (mut possible, mut optional, mut labels) = (zero, zero, zero);
        for &(values, own_labels) in &self.combinations {
            let (values, own_labels) = (sweep.all(values), label & own_labels);
            let mut least = own_labels & (survey.taken & !values | values & !survey.once).is_zero();
            for &row in &self.rows {
                least = least.min(sweep.get(row) & values);
            }
            let is_alive = !least.is_zero();
            possible |= values & is_alive;
            optional |= !values & is_alive;
            labels |= own_labels & is_alive;
        }
        sweep.reject(labels.is_zero() | !survey.clash.is_zero());
        sweep.narrow(self.label, labels);
        survey.place_singles(sweep, &self.rows, !optional, possible);
        for audience in (0..self.audiences.len()).step_by(2) {
            let mut keep = optional;
            for &row in self.audiences.get(audience) {
                keep |= sweep.get(row);
            }
            for &row in self.audiences.get(audience + 1) {
                sweep.narrow(row, keep);
            }
        }
    }
}
