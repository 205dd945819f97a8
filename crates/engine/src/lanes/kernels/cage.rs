//! Distinct variables take, between them, exactly the values of one of a list of combinations.

use crate::lanes::{Board, Planner, Row};
use crate::mask::below;
use crate::state::View;
use crate::{Mask, Var, bits};
use fearless_simd::Simd;

pub struct Cage {
    rows: Vec<Row>,
    combinations: Vec<u16>,
    audiences: Vec<Audience>,
}

/// Variables outside the cage that differ from the same members.
struct Audience {
    /// The other members.
    unseen: Vec<Row>,
    onlookers: Vec<Row>,
}

impl Cage {
    /// Takes each onlooker with the positions of the members from which it differs.
    pub fn plan(planner: &mut Planner, vars: &[Var], combinations: &[Mask], onlookers: &[(Var, u64)]) -> Option<()> {
        let offered = vars.iter().fold(0, |offered, &var| offered | planner.domain(var));
        let fits = |set: Mask| set & !offered == 0 && vars.iter().all(|&var| planner.domain(var) & set != 0);
        let combinations: Vec<_> = combinations.iter().filter(|&&set| fits(set)).map(|&set| set as u16).collect();
        let rows = planner.rows(vars.iter().copied());
        let mut onlookers: Vec<_> = onlookers.iter().copied().filter(|&(var, _)| planner.is_open(var)).collect();
        onlookers.sort_by_key(|&(_, seen)| seen);
        let audience = |same: &[(Var, u64)]| Audience {
            unseen: bits(!same[0].1 & below(rows.len() as u32)).map(|at| rows[at as usize]).collect(),
            onlookers: same.iter().map(|&(var, _)| planner.open_row(var)).collect(),
        };
        let audiences = onlookers.chunk_by(|a, b| a.1 == b.1).map(audience).collect();
        planner.keeps_apart(vars);
        let cost = 25 * rows.len() + combinations.len() * (10 + 4 * rows.len()) + 6 * onlookers.len();
        planner.add(Self { rows, combinations, audiences }, cost, 0)
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, board: &mut Board<S>) {
        let zero = board.all(0);
        let (mut once, mut twice, mut taken, mut clash) = (zero, zero, zero, zero);
        for &row in &self.rows {
            let domain = board.get(row);
            let fixed = domain & domain.is_single();
            twice |= once & domain;
            once |= domain;
            clash |= taken & fixed;
            taken |= fixed;
        }
        let (mut possible, mut optional) = (zero, zero);
        for &set in &self.combinations {
            let set = board.all(set);
            let mut least = (taken & !set | set & !once).is_zero();
            for &row in &self.rows {
                least = least.min(board.get(row) & set);
            }
            let is_dead = least.is_zero();
            possible |= set & !is_dead;
            optional |= !set & !is_dead;
        }
        board.reject(possible.is_zero() | !clash.is_zero());
        let lonely = !optional & !twice;
        for &row in &self.rows {
            let domain = board.get(row);
            let own = domain & lonely;
            board.narrow(row, own.is_zero().choose(!taken | domain.is_single(), own) & possible);
        }
        for audience in &self.audiences {
            let mut keep = optional;
            for &row in &audience.unseen {
                keep |= board.get(row);
            }
            for &row in &audience.onlookers {
                board.narrow(row, keep);
            }
        }
    }
}
