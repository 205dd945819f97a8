//! Looking for shares that meet the rows, for eight sets of live columns at once.
//!
//! Each column has a mass, and its share is its part of its block's. A sweep takes the rows in turn, and scales the
//! masses of each by a power of its coefficients, so that the row holds: iterative proportional fitting, with Newton's
//! step. The logarithm of a row's scale is its *weight*. If no shares meet all rows, the weights drift for ever, and the
//! drift is a weighting that refutes the rows. Nothing here is trusted: see [`Rows::is_refuted_by`].
//!
//! It uses only operations that round alike on every machine.

use super::floats::{Floats, LANES};
use super::rows::Rows;
use crate::lists::Lists;
use std::array::from_fn;

/// Steps this much longer than those that would meet a row get through narrow valleys far sooner. At 2 they diverge.
const OVERRELAXATION: f32 = 1.8;
/// Shares stay above this, so that they can come back, and never become denormal.
const LEAST_SHARE: f32 = 1e-12;
/// A smaller margin is rounding, and not worth a check in whole numbers.
const ROUNDING: f32 = 1e-4;
/// The largest weight of a proof. Floats have little more precision.
const LARGEST_WEIGHT: f32 = (1 << 20) as f32;
/// Keeps Newton's step finite for a row whose blocks are all but settled.
const LEAST_VARIANCE: f32 = 1e-6;

/// How a lane stands after some sweeps.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Standing {
    /// The most by which a row was off in the last sweep, against its largest coefficient.
    pub error: f32,
    /// Whether the drift of those sweeps seems to refute the rows.
    pub is_refuted: bool,
}

pub struct Scaling {
    /// For each column, 1 if it is live and otherwise 0. A proof goes by this, since a share may round to 0.
    live: Vec<Floats>,
    shares: Vec<Floats>,
    /// For each row, as it is and as it was before the latest sweeps.
    weights: Vec<Floats>,
    earlier: Vec<Floats>,
    /// For each row, its largest coefficient in size.
    sizes: Vec<f32>,
    /// The rows whose coefficients are all 1, in batches that share no column; and the columns of each row.
    batches: Lists<u32>,
    columns: Lists<u32>,
    others: Vec<usize>,
    gains: Vec<Floats>,
    /// The work of one sweep.
    pub work: usize,
}

/// One lane, taken out.
#[derive(Clone)]
pub struct Point {
    pub shares: Vec<f32>,
    weights: Vec<f32>,
}

impl Point {
    pub fn even(rows: &Rows) -> Self {
        Self { shares: vec![1.0; rows.columns.len()], weights: vec![0.0; rows.list.len()] }
    }
}

impl Scaling {
    pub fn new(rows: &Rows) -> Self {
        let zeros = |count| vec![Floats::default(); count];
        let size = |row| rows.entries_of(row).iter().map(|entry| entry.1.abs()).max().unwrap_or(1) as f32;
        let (mut used, mut batched, mut others) = (Vec::<Vec<bool>>::new(), Vec::new(), Vec::new());
        let mut columns = Lists::default();
        for (index, row) in rows.list.iter().enumerate() {
            let entries = rows.entries_of(row);
            columns.push(entries.iter().map(|entry| entry.0));
            if entries.iter().any(|entry| entry.1 != 1) {
                others.push(index);
                continue;
            }
            let is_free = |used: &Vec<bool>| entries.iter().all(|entry| !used[entry.0 as usize]);
            let batch = used.iter().position(is_free).unwrap_or(used.len());
            used.extend((batch == used.len()).then(|| vec![false; rows.columns.len()]));
            entries.iter().for_each(|entry| used[batch][entry.0 as usize] = true);
            batched.push((batch as u32, index as u32));
        }
        let segments = others.iter().flat_map(|&row: &usize| &rows.segments[rows.list[row].segments.clone()]);
        let rescaled: usize = segments.map(|segment| segment.entries.len() + rows.blocks[segment.block].len()).sum();
        Self {
            work: rows.entries.len() + used.len() * rows.columns.len() + rescaled,
            live: vec![Floats::all(1.0); rows.columns.len()],
            shares: vec![Floats::all(1.0); rows.columns.len()],
            weights: zeros(rows.list.len()),
            earlier: zeros(rows.list.len()),
            sizes: rows.list.iter().map(size).collect(),
            batches: Lists::grouped(used.len(), &batched),
            columns,
            others,
            gains: zeros(rows.columns.len()),
        }
    }

    /// Starts a lane from a point. Each block must have a live column.
    pub fn start(&mut self, lane: usize, from: &Point, is_live: &[bool]) {
        self.live.iter_mut().zip(is_live).for_each(|(live, &is_live)| live.0[lane] = is_live.into());
        self.shares.iter_mut().zip(&from.shares).for_each(|(share, &from)| share.0[lane] = from);
        self.weights.iter_mut().zip(&from.weights).for_each(|(weight, &from)| weight.0[lane] = from);
    }

    pub fn point(&self, lane: usize) -> Point {
        let of = |all: &[Floats]| all.iter().map(|floats| floats.0[lane]).collect();
        Point { shares: of(&self.shares), weights: of(&self.weights) }
    }

    pub fn is_live(&self, lane: usize, column: usize) -> bool {
        self.live[column].0[lane] > 0.0
    }

    /// The drift of the latest sweeps, in whole numbers.
    pub fn drift(&self, lane: usize) -> Vec<i32> {
        let drift = || self.weights.iter().zip(&self.earlier).map(|(now, before)| now.0[lane] - before.0[lane]);
        let largest = drift().map(f32::abs).fold(f32::MIN_POSITIVE, f32::max);
        drift().map(|drift| (drift / largest * LARGEST_WEIGHT) as i32).collect()
    }

    #[inline(always)]
    pub fn advance(&mut self, rows: &Rows, sweeps: usize) -> [Standing; LANES] {
        self.earlier.copy_from_slice(&self.weights);
        let (mut error, omega) = (Floats::default(), Floats::all(OVERRELAXATION));
        for (share, &is_live) in self.shares.iter_mut().zip(&self.live) {
            *share = share.max(Floats::all(LEAST_SHARE)) * is_live;
        }
        self.normalise(rows);
        for _ in 0..sweeps {
            error = Floats::default();
            for batch in 0..self.batches.len() {
                error = error.max(self.scale_batch(rows, batch, omega));
                self.normalise(rows);
            }
            for other in 0..self.others.len() {
                error = error.max(self.scale_row(rows, self.others[other], omega));
            }
        }
        let margin = self.margin(rows);
        from_fn(|lane| Standing { error: error.0[lane], is_refuted: margin.0[lane] < -ROUNDING })
    }

    #[inline(always)]
    fn normalise(&mut self, rows: &Rows) {
        for block in &rows.blocks {
            normalise(&mut self.shares[block.clone()]);
        }
    }

    /// Gives the most by which a row was off.
    #[inline(always)]
    fn scale_batch(&mut self, rows: &Rows, batch: usize, omega: Floats) -> Floats {
        let mut error = Floats::default();
        for &index in self.batches.get(batch) {
            let (row, columns) = (&rows.list[index as usize], self.columns.get(index as usize));
            let mut total = Floats::all(LEAST_SHARE);
            for &column in columns {
                total = total + self.shares[column as usize];
            }
            // Padé's form of the logarithm of the ratio, which also keeps the step short.
            let (min, max) = (Floats::all(row.min as f32), Floats::all(row.max as f32));
            let towards = |bound: Floats| (omega + omega) * (bound - total) / (bound + total);
            let rise = towards(min);
            let step = take_step(
                &mut self.weights[index as usize],
                rise,
                if row.min == row.max { rise } else { towards(max) },
            );
            error = error.max((min - total).max(total - max));
            let factor = step.exp();
            for &column in columns {
                self.shares[column as usize] = self.shares[column as usize] * factor;
            }
        }
        error
    }

    /// Newton's step, damped where it would be long. Gives how far the row was off, against its largest coefficient.
    #[inline(always)]
    fn scale_row(&mut self, rows: &Rows, index: usize, omega: Floats) -> Floats {
        let (row, size, zero) = (&rows.list[index], Floats::all(self.sizes[index]), Floats::default());
        let segments = &rows.segments[row.segments.clone()];
        let (mut mean, mut variance) = (zero, Floats::all(LEAST_VARIANCE) * size * size);
        for segment in segments {
            let (mut first, mut second) = (zero, zero);
            for &(column, coefficient) in &rows.entries[segment.entries.clone()] {
                let coefficient = Floats::all(coefficient as f32);
                let moment = self.shares[column as usize] * coefficient;
                (first, second) = (first + moment, second + moment * coefficient);
            }
            (mean, variance) = (mean + first, variance + (second - first * first).max(zero));
        }
        let (rise, fall) = (Floats::all(row.min as f32) - mean, Floats::all(row.max as f32) - mean);
        let newton = |off: Floats| off * omega / (variance + off.abs() * size * Floats::all(0.5));
        let step = take_step(&mut self.weights[index], newton(rise), newton(fall));
        for segment in segments {
            for &(column, coefficient) in &rows.entries[segment.entries.clone()] {
                self.shares[column as usize] =
                    self.shares[column as usize] * (step * Floats::all(coefficient as f32)).exp();
            }
            normalise(&mut self.shares[rows.blocks[segment.block].clone()]);
        }
        rise.max(zero - fall) / size
    }

    /// By how much the best live columns exceed what the rows need, with the drift for weights.
    #[inline(always)]
    fn margin(&mut self, rows: &Rows) -> Floats {
        let mut margin = Floats::default();
        self.gains.fill(Floats::default());
        for ((row, &now), &before) in rows.list.iter().zip(&self.weights).zip(&self.earlier) {
            let drift = now - before;
            margin = margin - (drift * Floats::all(row.min as f32)).min(drift * Floats::all(row.max as f32));
            for &(column, coefficient) in rows.entries_of(row) {
                self.gains[column as usize] = self.gains[column as usize] + drift * Floats::all(coefficient as f32);
            }
        }
        for block in &rows.blocks {
            let live = |column: usize| {
                self.gains[column].zip(self.live[column], |gain, live| if live > 0.0 { gain } else { f32::MIN })
            };
            margin = margin + block.clone().fold(Floats::all(f32::MIN), |best, column| best.max(live(column)));
        }
        margin
    }
}

/// A weight pushes its total up to the lower bound or down to the upper one, and is 0 between them.
#[inline(always)]
fn take_step(weight: &mut Floats, rise: Floats, fall: Floats) -> Floats {
    let step = (Floats::default() - *weight).max(rise).min(fall);
    *weight = *weight + step;
    step
}

#[inline(always)]
fn normalise(shares: &mut [Floats]) {
    let scale = Floats::all(1.0) / Floats::total(shares);
    for share in shares {
        *share = *share * scale;
    }
}
