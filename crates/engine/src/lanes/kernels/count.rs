//! How many literals hold.

use crate::lanes::{Planner, Row, RowLit, Sweep};
use crate::lists::Lists;
use crate::state::View;
use crate::{Lit, Var, propagators};
use fearless_simd::Simd;

/// At least one test holds.
pub struct Clause {
    tests: Vec<RowLit>,
}

impl Clause {
    pub fn plan(planner: &mut Planner, lits: &[Lit]) -> Option<()> {
        if lits.iter().any(|&lit| planner.is_true(lit)) {
            return Some(());
        }
        let mut tests = Vec::with_capacity(lits.len());
        for &lit in lits {
            tests.extend((!planner.is_false(lit)).then(|| planner.test(lit)));
        }
        let cost = 14 * tests.len();
        planner.add(Self { tests }, cost, 0)
    }

    /// The one test that is not false must hold.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let mut possible = sweep.all(self.tests.len() as u16);
        for &test in &self.tests {
            possible += sweep.is_false(test);
        }
        sweep.reject(possible.is_zero());
        let has_choice = !possible.equals(sweep.all(1));
        for &test in &self.tests {
            sweep.narrow(test.row, has_choice | sweep.is_false(test) | test.mask);
        }
    }
}

/// The count lies between `min` and `max`, each raised by the bit of `total`.
pub struct Count {
    tests: Vec<RowLit>,
    total: Row,
    min: u16,
    max: u16,
}

impl Count {
    pub fn plan(planner: &mut Planner, lits: &[Lit], total: Var, min: u32, max: u32) -> Option<()> {
        i16::try_from(lits.len()).ok()?;
        let tests = lits.iter().map(|&lit| planner.test(lit)).collect();
        let kernel = Self { tests, total: planner.row(total), min: min as u16, max: max as u16 };
        planner.add(kernel, 50 + 20 * lits.len(), 0)
    }

    /// The count lies between the tests that are true and those that are not false. If no total allows one more than the
    /// first, the open tests fail. If none allows one fewer than the second, they hold.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let (mut sure, mut possible) = (sweep.all(0), sweep.all(self.tests.len() as u16));
        for &test in &self.tests {
            sure -= sweep.is_true(test);
            possible += sweep.is_false(test);
        }
        let (min, max) = (sweep.all(self.min), sweep.all(self.max));
        let total =
            sweep.get(self.total) & !sure.saturating_sub(max).below() & (possible + 1).saturating_sub(min).below();
        sweep.reject(total.is_zero());
        sweep.narrow(self.total, total);
        let is_full = (total & !(sure + 1).saturating_sub(max).below()).is_zero();
        let is_needed = (total & possible.saturating_sub(min).below()).is_zero();
        if (is_full | is_needed).lane_bits() == 0 {
            return;
        }
        for &test in &self.tests {
            sweep.force(test, is_needed & !sweep.is_false(test), is_full & !sweep.is_true(test));
        }
    }
}

/// A value occurs often enough, and at most once in each group.
pub struct Spread {
    value: u16,
    /// Lists `2k` and `2k + 1` are a group and its onlookers.
    groups: Lists<Row>,
    min: u16,
    total: Row,
}

impl Spread {
    pub fn plan(planner: &mut Planner, spread: &propagators::Spread) -> Option<()> {
        let mut groups = Lists::with_capacity(spread.groups.len(), spread.groups.items().len());
        for (index, vars) in spread.groups.iter().enumerate() {
            for &var in vars {
                if planner.domain(var) & spread.value != 0 {
                    groups.add(if index % 2 == 0 { planner.row(var) } else { planner.unscoped_row(var) });
                }
            }
            groups.push([]);
        }
        let (cost, notes) = (30 + 8 * groups.len() + 5 * groups.items().len(), groups.len());
        let (value, min, total) = (spread.value as u16, spread.min.try_into().ok()?, planner.row(spread.total));
        planner.add(Self { value, groups, min, total }, cost, notes)
    }

    /// A group's notes have the value if it has a place for it, and if it has two.
    /// Each group gives the value at most once. If no total can spare a group, each that can give it does: in its one
    /// place if it has just one, and at the cost of its onlookers in any case.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let (zero, value) = (sweep.all(0), sweep.all(self.value));
        let mut possible = zero;
        for group in (0..self.groups.len()).step_by(2) {
            let (mut once, mut twice) = (zero, zero);
            for &row in self.groups.get(group) {
                (once, twice) = (once | sweep.get(row), twice | once & sweep.get(row));
            }
            sweep.set_note(group, once & value);
            sweep.set_note(group + 1, twice & value);
            possible -= !(once & value).is_zero();
        }
        let total = sweep.get(self.total) & (possible + 1).saturating_sub(sweep.all(self.min)).below();
        sweep.reject(total.is_zero());
        sweep.narrow(self.total, total);
        let is_needed = (total & possible.saturating_sub(sweep.all(self.min)).below()).is_zero();
        if is_needed.lane_bits() == 0 {
            return;
        }
        for group in (0..self.groups.len()).step_by(2) {
            let held = sweep.note(group) & is_needed;
            let lonely = held & !sweep.note(group + 1);
            for &row in self.groups.get(group) {
                sweep.narrow(row, value | (sweep.get(row) & lonely).is_zero());
            }
            for &row in self.groups.get(group + 1) {
                sweep.narrow(row, !held);
            }
        }
    }
}
