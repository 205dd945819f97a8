//! The first case that holds, and the order of two sequences.

use crate::lanes::{Planner, Row, RowLit, Sweep};
use crate::state::View;
use crate::{Lit, Var};
use fearless_simd::Simd;

struct Case {
    test: RowLit,
    row: Row,
    /// The values that the row can have if the test holds.
    values: u16,
    /// All ones if no earlier case holds together with it.
    is_exclusive: u16,
}

/// The result is the value of the first case whose test holds.
pub struct First {
    cases: Vec<Case>,
    result: Row,
}

impl First {
    pub fn plan(planner: &mut Planner, all: &[(Lit, Var)], result: Var, exclusive: usize) -> Option<()> {
        i16::try_from(all.len()).ok()?;
        let mut cases = Vec::with_capacity(all.len());
        for (index, &(lit, var)) in all.iter().enumerate() {
            if !planner.is_false(lit) {
                let values = if lit.var == var { lit.mask as u16 } else { !0 };
                let is_exclusive = if index < exclusive { !0 } else { 0 };
                cases.push(Case { test: planner.test(lit), row: planner.row(var), values, is_exclusive });
            }
            if planner.is_true(lit) {
                break;
            }
        }
        let (count, result) = (cases.len(), planner.row(result));
        planner.add(Self { cases, result }, 20 + 35 * count, count)
    }

    /// A case's note says where it can give the result.
    /// The result is that of a case which is reached and whose test may hold, so it is among what those offer. A case that
    /// would be the first, but cannot give the result, has a false test. If only one can give it, that one holds.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let (wanted, zero) = (sweep.get(self.result), sweep.all(0));
        let (mut offered, mut fitting, mut is_reached) = (zero, zero, !zero);
        for (index, case) in self.cases.iter().enumerate() {
            let values = sweep.get(case.row) & wanted & case.values & is_reached & !sweep.is_false(case.test);
            let (fails, holds) = (values.is_zero(), sweep.is_true(case.test));
            sweep.force(case.test, zero, fails & is_reached & (offered.is_zero() | case.is_exclusive));
            sweep.set_note(index, !fails);
            (offered, fitting, is_reached) = (offered | values, fitting - !fails, is_reached & !holds);
        }
        sweep.reject(offered.is_zero());
        sweep.narrow(self.result, offered);
        let has_one = fitting.equals(sweep.all(1));
        for (index, case) in self.cases.iter().enumerate() {
            let is_it = has_one & sweep.note(index);
            sweep.force(case.test, is_it, zero);
            sweep.narrow(case.row, offered | !is_it);
        }
    }
}

/// In the first pair of rows that differ, the first is the lower.
pub struct Before {
    pairs: Vec<[Row; 2]>,
    or_equal: bool,
}

impl Before {
    pub fn plan(planner: &mut Planner, pairs: &[[Var; 2]], or_equal: bool) -> Option<()> {
        let kernel = Self { pairs: pairs.iter().map(|pair| pair.map(|var| planner.row(var))).collect(), or_equal };
        planner.add(kernel, 60 + 15 * pairs.len(), pairs.len())
    }

    /// A pair's note says where the later pairs can be in order.
    /// The first pair that cannot be equal decides. Up to that one, no pair may be out of order, and a pair may tie only if
    /// the later ones can be in order.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let mut can_hold = sweep.all(if self.or_equal { !0 } else { 0 });
        for (index, &[first, second]) in self.pairs.iter().enumerate().rev() {
            sweep.set_note(index, can_hold);
            let lowest = sweep.get(first).lowest();
            can_hold = !(sweep.get(second) & ((sweep.all(0) - lowest) ^ (lowest & !can_hold))).is_zero();
        }
        sweep.reject(!can_hold);
        // Where all earlier pairs can be equal at best.
        let mut decides = !sweep.all(0);
        for (index, &[first, second]) in self.pairs.iter().enumerate() {
            let (may_tie, lowest) = (sweep.note(index), sweep.get(first).lowest());
            let higher = (sweep.all(0) - lowest) ^ lowest;
            let mut up_to = sweep.get(second);
            for distance in [1, 2, 4, 8] {
                up_to |= up_to >> distance;
            }
            sweep.narrow(first, up_to >> 1 | up_to & may_tie | !decides);
            sweep.narrow(second, higher | lowest & may_tie | !decides);
            decides &= (up_to & higher).is_zero();
            if decides.lane_bits() == 0 {
                break;
            }
        }
    }
}
