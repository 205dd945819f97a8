//! The members that are chosen all differ, and literals tell which values they hold between them.

use crate::lanes::{Board, Planner, Row, Test};
use crate::state::View;
use crate::{Lit, Var};
use fearless_simd::Simd;

pub struct Chosen {
    members: Vec<(Test, Row)>,
    /// Values that are held for sure, and that never are.
    required: u16,
    absent: u16,
    /// The other values that someone asks about.
    held: Vec<(Test, u16)>,
}

impl Chosen {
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

    #[inline(always)]
    pub fn run<S: Simd>(&self, board: &mut Board<S>) {
        let zero = board.all(0);
        let (mut once, mut twice, mut taken, mut clash, mut union, mut chosen) = (zero, zero, zero, zero, zero, zero);
        for &(gate, row) in &self.members {
            let (domain, is_chosen) = (board.get(row) & !board.is_false(gate), board.is_true(gate));
            let fixed = domain & domain.is_single() & is_chosen;
            twice |= once & domain;
            once |= domain;
            clash |= taken & fixed;
            taken |= fixed;
            union |= domain & is_chosen;
            chosen -= is_chosen;
        }
        let (mut required, mut absent) = (board.all(self.required), board.all(self.absent));
        for &(test, value) in &self.held {
            board.settle(test, !(taken & value).is_zero(), (once & value).is_zero());
            required |= board.is_true(test) & value;
            absent |= board.is_false(test) & value;
        }
        board.reject(!(clash | chosen.less(union.count_ones()) | required & !once | absent & taken).is_zero());
        let lonely = required & !twice;
        for &(gate, row) in &self.members {
            let (domain, is_chosen) = (board.get(row), board.is_true(gate));
            let own = domain & lonely & !board.is_false(gate);
            let free = domain & !absent & (!taken | domain.is_single() & is_chosen);
            board.narrow(row, own.is_zero().choose(free | !is_chosen, own));
            board.settle(gate, !own.is_zero(), free.is_zero());
        }
    }
}
