//! Sums that say more together than apart, because both are high or both are low and their variables must differ.

use super::Builder;
use super::leftovers::Total;
use super::linear::Linear;
use crate::{Lit, bits};

/// Sums that are less surprising than this are not merged.
const MIN_SURPRISE: f32 = 1.0;
/// What merging must add to the surprise.
const MIN_GAIN: f32 = 2.0;
/// The share of their variance that variables are taken to keep, however many of them differ.
const LEAST_VARIANCE: f32 = 0.2;
/// The most sums that take part.
const MAX_SUMS: usize = 40;

/// A sum, against what it would be in a random grid.
struct Deviation {
    sum: Total,
    from_mean: f32,
    variance: f32,
    is_merged: bool,
}

impl Deviation {
    fn surprise(&self) -> f32 {
        self.from_mean * self.from_mean / self.variance
    }
}

impl Builder {
    /// Adding two equations is always sound. The statistics only choose the pairs for which it pays.
    pub fn merge_totals(&mut self, totals: &[Total]) {
        let Some(values) = self.families.first().map(|family| family.values) else { return };
        let count = values.count_ones() as f32;
        let mean = bits(values).sum::<u32>() as f32 / count;
        let variance = bits(values).map(|bit| (bit as f32 - mean) * (bit as f32 - mean)).sum::<f32>() / count;
        // Each pair of peers takes this from the variance of their sum. Counting pairs overshoots, hence a floor.
        let overlap = 2.0 * variance / (count - 1.0);
        let floored = |estimate: f32, len: usize| estimate.max(LEAST_VARIANCE * variance * len as f32);
        let peer_pairs = |first: &Total, second: &Total| {
            first
                .vars
                .iter()
                .map(|&var| second.vars.iter().filter(|&&other| self.are_peers(var, other)).count())
                .sum::<usize>() as f32
        };
        let deviation = |sum: &Total| {
            let len = sum.vars.len();
            let variance = floored(variance * len as f32 - overlap * peer_pairs(sum, sum) / 2.0, len);
            Deviation { sum: sum.clone(), from_mean: sum.total as f32 - mean * len as f32, variance, is_merged: false }
        };
        let plain = totals.iter().filter(|sum| sum.guard == Lit::TRUE && sum.vars.len() > 2);
        let mut pool: Vec<_> =
            plain.map(deviation).filter(|sum| sum.surprise() >= MIN_SURPRISE).take(MAX_SUMS).collect();
        let gain = |first: &Deviation, second: &Deviation| {
            let is_apart = || first.sum.vars.iter().all(|var| !second.sum.vars.contains(var));
            (first.from_mean * second.from_mean > 0.0 && is_apart()).then(|| {
                let variance = first.variance + second.variance - overlap * peer_pairs(&first.sum, &second.sum);
                let variance = floored(variance, first.sum.vars.len() + second.sum.vars.len());
                (first.from_mean + second.from_mean).powi(2) / variance - first.surprise() - second.surprise()
            })
        };
        let mut gains: Vec<(f32, usize, usize)> = Vec::new();
        let (mut listed, mut used) = (0, vec![false; 2 * pool.len()]);
        loop {
            for second in listed..pool.len() {
                let of = |first: usize| Some((gain(&pool[first], &pool[second])?, first, second));
                gains
                    .extend((0..second).filter(|&first| !used[first]).filter_map(of).filter(|pair| pair.0 >= MIN_GAIN));
            }
            listed = pool.len();
            let Some(&(_, first, second)) = gains.iter().max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            (used[first], used[second]) = (true, true);
            gains.retain(|&(_, first, second)| !used[first] && !used[second]);
            let (first, second) = (&pool[first].sum, &pool[second].sum);
            let sum = Total {
                vars: [&first.vars[..], &second.vars].concat(),
                total: first.total + second.total,
                ..first.clone()
            };
            pool.push(Deviation { is_merged: true, ..deviation(&sum) });
        }
        for Deviation { sum, .. } in pool.into_iter().filter(|deviation| deviation.is_merged) {
            let terms = sum.vars.iter().map(|&var| (var, 1)).collect();
            self.implied_sum(Lit::TRUE, Linear { terms, min: sum.total, max: sum.total });
        }
    }
}
