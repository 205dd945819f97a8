//! Estimating how many solutions there are, where they are too many to count.
//!
//! One sample goes down the search tree with a few cubes at a time. At each depth it splits them all, keeps a random
//! few of the parts, and lets each stand for those that were dropped. The solutions that it reaches, so weighted, have
//! the true count as their expected value. This is Knuth's estimator, widened to survive dead ends.

use super::count::SpotCheck;
use crate::budget::{Budget, search_until};
use crate::parallel::{Cube, Member, Splitter, Team, lock};
use crate::results::Mean;
use crate::{Error, Estimated, Options, Progress, Puzzle};
use ninefold_setting::search::End;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

/// The work that an exact count gets first: a fraction of a second.
const EXACT_WORK: u64 = 30_000_000;
/// The cubes that a sample keeps at each depth.
const WIDTH: usize = 8;
/// Fewer samples that reach a solution give no estimate.
const FEWEST_HITS: usize = 20;
/// Sampling ends once the error factor is down to this, after at least `LEAST_SAMPLES`, or else at `MOST_SAMPLES`.
const GOOD_FACTOR: f64 = 1.15;
const LEAST_SAMPLES: usize = 100;
const MOST_SAMPLES: usize = 5000;
/// A 95% range would be two standard errors either way if samples were normal. Theirs is a skewed distribution, and
/// sampling ends just when their spread looks small, so the range is wider.
const STANDARD_ERRORS: f64 = 3.0;
/// If one sample is more than this share of the total, rare and large samples decide the mean. The still rarer ones
/// that never came up may then hold most of the solutions, and the spread says nothing of the error.
const LARGEST_SHARE: f64 = 0.03;

impl Puzzle {
    /// Estimates the number of solutions by sampling, until the error is about 15% or 5,000 samples are taken.
    /// Unless it is stopped, the result is the same every time, on any number of threads.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, or Ninefold contradicts itself.
    pub fn estimate(&self, options: &Options) -> Result<Estimated, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        let mut spot_check = SpotCheck::new(self, budget);
        let must_stop = |progress: &Progress| progress.work > EXACT_WORK || budget.is_spent(progress);
        let visit = |solution: &ninefold_engine::Solution| spot_check.see(solution).map(ControlFlow::Continue);
        let (end, progress) = search_until(&mut self.solver(&judged, &budget.signal()), &[], must_stop, visit)?;
        if end == End::Exhausted {
            return Ok(Estimated { mean: None, samples: 0, end, progress });
        }

        let (team, samples, next_seed) = (Team::new(budget, progress), Mutex::<Samples>::default(), AtomicU64::new(0));
        let work = || {
            // Splitting has a solver to itself, since what searches learn would change the samples.
            let stop = &|| team.must_stop();
            let (mut prober, mut finisher) = (self.solver(&judged, stop), self.solver(&[], stop));
            let mut splitter = Splitter { solver: &mut prober, shown: &self.shown(&judged), stop };
            let (mut member, mut spot_check) = (Member::new(&team, &mut finisher), SpotCheck::new(self, budget));
            loop {
                let seed = next_seed.fetch_add(1, Ordering::Relaxed);
                match sample(seed, &mut splitter, &mut member, &mut spot_check)? {
                    Some(log10) if lock(&samples).add(seed, log10) => return Ok(End::Satisfied),
                    Some(_) => {}
                    None => return Ok(End::Stopped),
                }
            }
        };
        std::thread::scope(|scope| {
            (1..self.threads(budget, 2)).for_each(|_| team.add_helper(scope, work));
            team.take_part(work);
        });
        let samples = samples.into_inner().unwrap_or_else(PoisonError::into_inner);
        let end = if samples.are_enough { End::Satisfied } else { End::Stopped };
        let progress = team.finish()?.1;
        // An estimate under the proved lower bound shows that the samples missed most solutions.
        let proved = (progress.solutions as f64).log10();
        let is_possible = |mean: &Mean| mean.log10 + mean.error_factor.map_or(0.0, f64::log10) >= proved;
        Ok(Estimated { mean: mean(&samples.taken).filter(is_possible), samples: samples.taken.len(), end, progress })
    }
}

/// The decimal logarithm of one sample, unless the team must stop.
fn sample(
    seed: u64,
    splitter: &mut Splitter,
    member: &mut Member,
    spot_check: &mut SpotCheck,
) -> Result<Option<f64>, Error> {
    let mut random = fastrand::Rng::with_seed(seed);
    // Both numbers are decimal logarithms.
    let (mut cubes, mut log10_weight, mut reached) = (vec![Cube::new()], 0.0, f64::NEG_INFINITY);
    while !cubes.is_empty() {
        if member.team.must_stop() {
            return Ok(None);
        }
        let mut parts = Vec::new();
        for cube in &cubes {
            if let Some(split) = splitter.split_quickly(cube) {
                parts.extend(split);
                continue;
            }
            match member.search(cube, |_| false, |solution| spot_check.see(solution).map(ControlFlow::Break))?.0 {
                End::Satisfied => reached = log10_of_sum(reached, log10_weight),
                End::Exhausted => {}
                End::Stopped => return Ok(None),
            }
        }
        if parts.len() > WIDTH {
            log10_weight += (parts.len() as f64 / WIDTH as f64).log10();
            random.shuffle(&mut parts);
            parts.truncate(WIDTH);
        }
        cubes = parts;
    }
    Ok(Some(reached))
}

/// `b` must be finite.
fn log10_of_sum(a: f64, b: f64) -> f64 {
    a.max(b) + (1.0 + 10_f64.powf(-(a - b).abs())).log10()
}

/// Samples count in the order of their seeds. The order in which they finish would favour the quick ones.
#[derive(Default)]
struct Samples {
    taken: Vec<f64>,
    early: BTreeMap<u64, f64>,
    are_enough: bool,
}

impl Samples {
    /// Says whether there are now enough.
    fn add(&mut self, seed: u64, log10: f64) -> bool {
        self.early.insert(seed, log10);
        while !self.are_enough
            && let Some(next) = self.early.remove(&(self.taken.len() as u64))
        {
            self.taken.push(next);
            let is_good = || mean(&self.taken).and_then(|it| it.error_factor).is_some_and(|it| it <= GOOD_FACTOR);
            self.are_enough = self.taken.len() == MOST_SAMPLES || self.taken.len() >= LEAST_SAMPLES && is_good();
        }
        self.are_enough
    }
}

/// `samples` are decimal logarithms.
fn mean(samples: &[f64]) -> Option<Mean> {
    if samples.iter().filter(|sample| sample.is_finite()).count() < FEWEST_HITS {
        return None;
    }
    let (largest, count) = (samples.iter().copied().reduce(f64::max)?, samples.len() as f64);
    let scaled: Vec<_> = samples.iter().map(|sample| 10_f64.powf(sample - largest)).collect();
    let mean = scaled.iter().sum::<f64>() / count;
    let variance = scaled.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let is_even = 1.0 / (mean * count) <= LARGEST_SHARE;
    let error_factor = is_even.then(|| (STANDARD_ERRORS * (variance / count).sqrt() / mean).exp());
    Some(Mean { log10: largest + mean.log10(), error_factor })
}

#[cfg(test)]
mod tests {
    use super::mean;

    #[test]
    fn samples_that_one_of_them_outweighs_give_no_range() {
        let mut samples = Vec::from_iter((0..1000).map(|index| f64::from(index % 2)));
        assert!(mean(&samples).unwrap().error_factor.is_some_and(|factor| factor < 1.1));
        samples.push(3.0);
        assert_eq!(mean(&samples).unwrap().error_factor, None);
    }
}
