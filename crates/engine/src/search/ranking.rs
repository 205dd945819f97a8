//! Which row each lane guesses next: the one with the most conflict score for its number of values.

use super::branching::Brancher;
use crate::lanes::{Lanes, Plan, Row, RowLit, Vector};
use crate::lists::Lists;
use crate::mask::lowest_from;
use crate::{Mask, bits};
use fearless_simd::Simd;

/// Each conflict counts this much more than the one before, at first. Later the memory is a tenth of all conflicts.
const BUMP_INCREMENT: f32 = 0.01;
const MEMORY: f32 = 0.1;
/// A conflict counts as this power of the share of the tree that it closes, against the usual share.
const SHARE_POWER: f32 = 0.3;
/// The usual share follows the last 500 conflicts or so.
const SLOWEST_DRIFT: f32 = 0.002;
/// In ranks: no conflict counts for more than a thousand usual ones, or for less than a thousandth.
const MOST_LIFT: f32 = 320.0;
const RESCALE_ABOVE: f32 = 1e20;
/// A conflict is shared among the rows of the kernel that failed, and the latest guess gets this much on top.
const GUESS_BLAME: f32 = 0.1;
/// What the weights from presolve count, against a conflict.
const PRIOR: f32 = 0.01;
/// In a large tree the first guesses should go by the puzzle's structure more than by recent conflicts. So after this
/// many, a restart adds those weights again, this many times as heavy as the scores.
const LARGE_TREE: f32 = 1000.0;
const RESTART_PRIOR: f32 = 3.0;
/// For each number of values beyond the first, 32 times the binary logarithm of the size.
const PENALTIES: [u8; 16] = [0, 32, 51, 64, 74, 83, 90, 96, 101, 106, 111, 115, 118, 122, 125, 128];
/// What a row that goes first adds to its rank. No logarithm is as large.
const FIRST: u16 = 0x4000;
/// A row counts as having about 2.7 values if one of them is a *double*: it has just one other place in a house.
const DOUBLE_PENALTY: u16 = 45;
/// In a large tree, a row counts twice if it may take the value that has failed most, so that the search follows that
/// value around. As with doubles, cages do better without.
const HOT_BONUS: u16 = 32;
/// Where this share of the rows lies in cages, guessing a whole cell serves them better than a double does.
const MOSTLY_CAGED: f32 = 0.7;

pub struct Ranking {
    scores: Vec<f32>,
    /// Each score as about 32 times its binary logarithm, so that dividing is subtracting.
    ranks: Vec<u16>,
    first_values: Vec<Mask>,
    priors: Vec<f32>,
    /// For each value, its part in the guesses that led to conflicts, and the one with the most.
    value_scores: [f32; 16],
    hot: u16,
    bump: f32,
    conflicts: f32,
    /// The running mean of the rank of the share that a conflict closes.
    usual_share: f32,
    houses: Lists<Row>,
    /// For each row, its doubles as of the latest choice.
    doubles: Vec<Lanes>,
}

/// It exceeds every penalty, so that an open row always has some merit.
fn rank(score: f32) -> u16 {
    ((score.to_bits() >> 18) as u16).max(0x100)
}

impl Ranking {
    pub fn new(plan: &Plan, brancher: &Brancher) -> Self {
        let vars = &plan.vars[..plan.open];
        let scores: Vec<f32> = vars.iter().map(|var| brancher.scores()[var.index()].max(0.01) * PRIOR).collect();
        let (mut houses, is_caged) = (Lists::with_capacity(32, 3 * vars.len()), plan.caged_share() >= MOSTLY_CAGED);
        let mut rows = vec![None; brancher.scores().len()];
        (0..).zip(vars).for_each(|(row, var)| rows[var.index()] = Some(Row(row)));
        for house in brancher.houses().iter().filter(|_| !is_caged) {
            houses.push(house.iter().filter_map(|var| rows[var.index()]));
        }
        Self {
            ranks: scores.iter().map(|&score| rank(score)).collect(),
            priors: scores.clone(),
            value_scores: [0.0; 16],
            hot: 0,
            scores,
            first_values: vars.iter().map(|var| brancher.first_values()[var.index()]).collect(),
            bump: 1.0,
            conflicts: 0.0,
            usual_share: 0.0,
            houses,
            doubles: vec![Lanes::default(); plan.open],
        }
    }

    /// The value to guess for a row that was just chosen, and has `domain` in `lane`.
    #[inline(always)]
    pub fn guess(&self, row: Row, lane: usize, domain: u16) -> u16 {
        let doubles = self.doubles[row.index()].0[lane] & domain;
        let options = if doubles != 0 { doubles } else { domain };
        match self.first_values[row.index()] {
            0 => self.best_value(options),
            first => lowest_from(options.into(), first) as u16,
        }
    }

    #[inline(always)]
    fn best_value(&self, values: u16) -> u16 {
        let best = bits(values.into()).max_by_key(|&bit| (self.value_scores[bit as usize].to_bits(), !bit));
        best.map_or(0, |bit| 1 << bit)
    }

    pub fn restart(&mut self) {
        if self.conflicts >= LARGE_TREE {
            // Scaled so that the total stays as it is, however many calls of `search` restart.
            let factor = RESTART_PRIOR * self.scores.iter().sum::<f32>() / self.priors.iter().sum::<f32>();
            self.rescale(1.0 + RESTART_PRIOR, factor / (1.0 + RESTART_PRIOR));
        }
    }

    /// Divides all scores, and adds a multiple of the priors.
    fn rescale(&mut self, divisor: f32, prior_factor: f32) {
        self.value_scores.iter_mut().for_each(|score| *score /= divisor);
        self.bump = (self.bump / divisor).max(1e-20);
        for row in (0..self.scores.len() as u16).map(Row) {
            self.scores[row.index()] /= divisor;
            self.raise(row, prior_factor * self.priors[row.index()]);
        }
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

    /// Notes that a guess led to the failure of a kernel on `scope`, which closed a `share` of the tree.
    #[inline(always)]
    pub fn blame(&mut self, guess: Option<RowLit>, scope: &[Row], share: f32) {
        self.conflicts += 1.0;
        let (share, own) = (f32::from(rank(share)), f32::from(rank(self.bump)));
        self.usual_share += (share - self.usual_share) * (1.0 / self.conflicts).max(SLOWEST_DRIFT);
        // Ranks are logarithms, so this raises to a power without the platform's rounding.
        let lift = (SHARE_POWER * (share - self.usual_share)).clamp(-MOST_LIFT, MOST_LIFT);
        let bump = f32::from_bits(((own + lift) as u32) << 18);
        if let Some(RowLit { row, mask: value }) = guess {
            self.raise(row, GUESS_BLAME * bump);
            self.value_scores[value.trailing_zeros() as usize % 16] += bump;
            self.hot = self.best_value(self.hot | value);
        }
        scope.iter().for_each(|&row| self.raise(row, bump / scope.len() as f32));
        self.bump *= 1.0 + BUMP_INCREMENT.min(1.0 / (MEMORY * self.conflicts));
        if self.bump > RESCALE_ABOVE {
            self.rescale(RESCALE_ABOVE, 1e-20);
        }
    }

    #[inline(always)]
    fn find_doubles<S: Simd>(&mut self, simd: S, rows: &[Lanes]) {
        let zero = Vector::splat(simd, 0);
        self.doubles.fill(Lanes::default());
        for house in self.houses.iter() {
            let (mut once, mut twice, mut thrice) = (zero, zero, zero);
            for row in house {
                let domain = Vector::load(simd, &rows[row.index()]);
                (once, twice, thrice) = (once | domain, twice | once & domain, thrice | twice & domain);
            }
            for row in house {
                let doubles = &mut self.doubles[row.index()];
                *doubles = (Vector::load(simd, doubles) | twice & !thrice).to_lanes();
            }
        }
    }

    /// For each lane its best open row, or a number past all rows.
    #[inline(always)]
    pub fn choose<S: Simd>(&mut self, simd: S, rows: &[Lanes]) -> Lanes {
        if self.houses.len() > 0 {
            self.find_doubles(simd, rows);
        }
        let zero = Vector::splat(simd, 0);
        let hot_bonus = if self.conflicts >= LARGE_TREE && self.houses.len() > 0 { HOT_BONUS } else { 0 };
        let (mut best, mut choice, mut index) = (zero, !zero, zero);
        for ((row, &rank), doubles) in rows.iter().zip(&self.ranks).zip(&self.doubles) {
            let domain = Vector::load(simd, row);
            let (others, has_no_double) = (domain & (domain - 1), (Vector::load(simd, doubles) & domain).is_zero());
            let penalty = others.count_ones().look_up(&PENALTIES).min(has_no_double | DOUBLE_PENALTY);
            let bonus = !(domain & self.hot).is_zero() & hot_bonus;
            let merit = (Vector::splat(simd, rank) + bonus - penalty) & !others.is_zero();
            choice = merit.at_most(best).choose(choice, index);
            (best, index) = (best.max(merit), index + 1);
        }
        choice.to_lanes()
    }
}
