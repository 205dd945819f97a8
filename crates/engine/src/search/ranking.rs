//! Which row each lane guesses next: the one with the most conflict score for its number of values.

use super::branching::Brancher;
use crate::Mask;
use crate::lanes::{Lanes, Plan, Row, Vector};
use fearless_simd::Simd;

/// Each conflict counts this much more than the one before.
const GROWTH: f32 = 1.01;
const RESCALE_ABOVE: f32 = 1e20;
/// A conflict is shared among the rows of the kernel that failed, and the latest guess gets this much on top.
const GUESS_BLAME: f32 = 0.1;
/// What the weights from presolve count, against a conflict.
const PRIOR: f32 = 0.01;
/// For each number of values beyond the first, 32 times the binary logarithm of the size.
const PENALTIES: [u8; 16] = [0, 32, 51, 64, 74, 83, 90, 96, 101, 106, 111, 115, 118, 122, 125, 128];
/// What a row that goes first adds to its rank. No logarithm is as large.
const FIRST: u16 = 0x4000;

pub struct Ranking {
    scores: Vec<f32>,
    /// Each score as about 32 times its binary logarithm, so that dividing is subtracting.
    ranks: Vec<u16>,
    first_values: Vec<Mask>,
    bump: f32,
}

fn rank(score: f32) -> u16 {
    (score.to_bits() >> 18) as u16
}

impl Ranking {
    pub fn new(plan: &Plan, brancher: &Brancher) -> Self {
        let vars = &plan.vars[..plan.open];
        let scores: Vec<f32> = vars.iter().map(|var| brancher.scores()[var.index()].max(0.01) * PRIOR).collect();
        Self {
            ranks: scores.iter().map(|&score| rank(score)).collect(),
            scores,
            first_values: vars.iter().map(|var| brancher.first_values()[var.index()]).collect(),
            bump: 1.0,
        }
    }

    pub fn first_value(&self, row: Row) -> Mask {
        self.first_values[row.index()]
    }

    /// Makes `rows` be guessed before all others.
    pub fn put_first(&mut self, rows: &[Row]) {
        self.ranks.iter_mut().for_each(|rank| *rank &= !FIRST);
        rows.iter().for_each(|row| self.ranks[row.index()] |= FIRST);
    }

    #[inline(always)]
    fn raise(&mut self, row: Row, amount: f32) {
        self.scores[row.index()] += amount;
        self.ranks[row.index()] = self.ranks[row.index()] & FIRST | rank(self.scores[row.index()]);
    }

    /// Notes that a guess led to the failure of a kernel on `scope`.
    #[inline(always)]
    pub fn blame(&mut self, guessed: Option<Row>, scope: &[Row]) {
        guessed.inspect(|&row| self.raise(row, GUESS_BLAME * self.bump));
        let share = self.bump / scope.len() as f32;
        scope.iter().for_each(|&row| self.raise(row, share));
        self.bump *= GROWTH;
        if self.bump > RESCALE_ABOVE {
            self.bump /= RESCALE_ABOVE;
            for row in (0..self.scores.len() as u16).map(Row) {
                self.scores[row.index()] /= RESCALE_ABOVE;
                self.raise(row, 1e-20);
            }
        }
    }

    /// For each lane its best open row, or a number past all rows.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, rows: &[Lanes]) -> Lanes {
        let zero = Vector::splat(simd, 0);
        let (mut best, mut choice, mut index) = (zero, !zero, zero);
        for (row, &rank) in rows.iter().zip(&self.ranks) {
            let domain = Vector::load(simd, row);
            let others = domain & (domain - 1);
            let merit = (Vector::splat(simd, rank) - others.count_ones().look_up(&PENALTIES)) & !others.is_zero();
            choice = merit.at_most(best).choose(choice, index);
            (best, index) = (best.max(merit), index + 1);
        }
        choice.to_lanes()
    }
}
