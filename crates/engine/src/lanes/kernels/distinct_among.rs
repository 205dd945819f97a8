//! The members that are chosen all differ, and literals tell which values they hold between them.

use crate::lanes::{Planner, Row, RowLit, Sweep};
use crate::state::View;
use crate::{Lit, Var};
use fearless_simd::Simd;

pub struct DistinctAmong {
    members: Vec<(RowLit, Row)>,
    /// Values that are held for sure, and that never are.
    required: u16,
    absent: u16,
    /// The other values that someone asks about.
    held: Vec<(RowLit, u16)>,
}

impl DistinctAmong {
    pub fn plan(planner: &mut Planner, members: &[(Lit, Var)], held: &[Lit]) -> Option<()> {
        let mut kernel = Self { members: Vec::with_capacity(members.len()), required: 0, absent: 0, held: Vec::new() };
        for &(gate, var) in members {
            kernel.members.extend((!planner.is_false(gate)).then(|| (planner.test(gate), planner.row(var))));
        }
        for (bit, &lit) in held.iter().enumerate().take(16) {
            match (planner.is_true(lit), planner.is_false(lit)) {
                (true, _) => kernel.required |= 1 << bit,
                (_, true) => kernel.absent |= 1 << bit,
                _ => kernel.held.push((planner.test(lit), 1 << bit)),
            }
        }
        // A wider value is in no domain, so it must be false at the root if the guard holds there.
        held.iter().skip(16).all(|&lit| planner.is_false(lit)).then_some(())?;
        u16::try_from(members.len()).ok()?;
        let cost = 20 + 45 * kernel.members.len() + 20 * kernel.held.len();
        planner.add(kernel, cost, 0)
    }

    /// A chosen member cannot take a value that another has or that is absent, and one with no other is not chosen. The
    /// chosen need as many values as they are. A required value with one possible holder chooses and fixes it.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let zero = sweep.all(0);
        let (mut once, mut twice, mut taken, mut clash, mut union, mut chosen) = (zero, zero, zero, zero, zero, zero);
        for &(gate, row) in &self.members {
            let (domain, is_chosen) = (sweep.get(row) & !sweep.is_false(gate), sweep.is_true(gate));
            let fixed = domain & domain.is_single() & is_chosen;
            twice |= once & domain;
            once |= domain;
            clash |= taken & fixed;
            taken |= fixed;
            union |= domain & is_chosen;
            chosen -= is_chosen;
        }
        let (mut required, mut absent) = (sweep.all(self.required), sweep.all(self.absent));
        for &(test, value) in &self.held {
            sweep.force(test, !(taken & value).is_zero(), (once & value).is_zero());
            required |= sweep.is_true(test) & value;
            absent |= sweep.is_false(test) & value;
        }
        sweep
            .reject(!(clash | chosen.saturating_sub(union.count_ones()) | required & !once | absent & taken).is_zero());
        let lonely = required & !twice;
        for &(gate, row) in &self.members {
            let (domain, is_chosen) = (sweep.get(row), sweep.is_true(gate));
            let own = domain & lonely & !sweep.is_false(gate);
            let free = domain & !absent & (!taken | domain.is_single() & is_chosen);
            sweep.narrow(row, own.is_zero().choose(free | !is_chosen, own));
            sweep.force(gate, !own.is_zero(), free.is_zero());
        }
    }
}
