//! Attempts, on any number of threads. Each depends on the seed and its own number alone, and they are counted in order,
//! so the result does not depend on who made which.

use super::aim::{Aim, tenths};
use super::allowance::allowance;
use super::budgets::{COMPARING, INSISTING, RUN, RUN_WITH_FALLBACK};
use super::generator::{Generator, Result};
use super::merit::Entry;
use super::obstacle::{Obstacle, PATIENCE};
use super::plan::Plan;
use super::{Failure, Generated, Progress, Request};
use crate::{Stop, grade};
use ninefold_syntax::template::Template;
use ninefold_syntax::{Imports, load};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// No more puzzles are compared if one of them is faultless, and if none is.
const MOST_COMPARED: u32 = 6;
const MOST_FAULTY: u32 = 24;

/// The making of one puzzle.
pub struct Run<'a> {
    pub(super) template: &'a Template,
    pub(super) request: &'a Request<'a>,
    pub(super) plan: Plan,
    /// How many copies the last-resort groups may have between them.
    pub(super) allowance: usize,
    attempts: AtomicU32,
    is_over: AtomicBool,
    results: Mutex<Results>,
}

/// What became of an attempt.
struct Report {
    outcome: Result<Result<Entry, Obstacle>>,
    fallback: Option<Entry>,
    work: u64,
}

#[derive(Default)]
struct Results {
    /// The reports that wait for an earlier one. All else but `so_far` comes of those that are `counted`.
    waiting: BTreeMap<u32, Report>,
    counted: u32,
    work: u64,
    puzzles: u32,
    best: Option<Entry>,
    /// The best of those that are not what was asked for.
    fallback: Option<Entry>,
    costs: u32,
    furthest: Option<Obstacle>,
    failure: Option<Failure>,
    is_decided: bool,
    /// The best that any attempt has had at any time.
    so_far: Option<Entry>,
}

impl<'a> Run<'a> {
    /// Fails if the template is miswritten, or contradicts the request.
    pub fn new(template: &'a Template, request: &'a Request<'a>) -> Result<Self> {
        let plan = Plan::new(template, request)?;
        let allowance = allowance(template, &plan, request)?;
        let (attempts, is_over, results) = Default::default();
        Ok(Self { template, request, plan, allowance, attempts, is_over, results })
    }

    /// Makes attempts until the run is decided. Any number of threads may do so at once. `watch` is called often, and
    /// stops the run by returning `true` from then on. It has no other say.
    pub fn work(&self, imports: &dyn Imports, watch: &dyn Fn(&Progress) -> bool) {
        struct EndsAll<'a>(&'a AtomicBool);
        impl Drop for EndsAll<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        let _even_in_a_panic = EndsAll(&self.is_over);
        let watch = |progress: &Progress| self.is_over.load(Ordering::Relaxed) || watch(progress);
        loop {
            let attempt = self.attempts.fetch_add(1, Ordering::Relaxed) + 1;
            let mut generator = Generator::new(self, attempt, imports, &watch);
            let outcome = generator.attempt();
            // A stop may have cut a search short without ending the attempt.
            if matches!(outcome, Err(Failure::Stopped)) || watch(&generator.progress) {
                return;
            }
            let mut results = self.results();
            results.waiting.insert(attempt, Report { outcome, fallback: generator.fallback, work: generator.work });
            while !results.is_decided
                && let next = results.counted + 1
                && let Some(report) = results.waiting.remove(&next)
            {
                results.count(report, self);
            }
            if results.is_decided {
                return;
            }
        }
    }

    /// The puzzle, once all [work](Self::work) has ended. After a stop it is the best so far.
    pub fn finish(self, imports: &dyn Imports, stop: Stop) -> Result<Generated> {
        let results = std::mem::take(&mut *self.results());
        if !results.is_decided {
            let entry = results.so_far.ok_or(Failure::Stopped)?;
            return Ok(Generated { is_cut_short: true, ..entry.puzzle });
        }
        if let Some(failure) = results.failure {
            return Err(failure);
        }
        let fallback = results.fallback.filter(|entry| self.request.difficulty.is_none() || entry.is_in_range());
        let Some(Entry { mut puzzle, .. }) = results.best.or(fallback) else {
            let obstacle = results.furthest.unwrap_or(Obstacle::Ambiguous);
            return Err(Failure::NoPuzzle(Box::new(obstacle.reason(&self, results.counted))));
        };
        if puzzle.difficulty.is_none()
            && let Ok(program) = load(&self.template.program.sources[0].name, &puzzle.text, imports)
        {
            puzzle.difficulty = grade(&program, 10.0, stop).ok().map(|grade| grade.difficulty).filter(|_| !stop());
            puzzle.is_cut_short = puzzle.difficulty.is_none();
            // The attempts leave the rarest techniques untried.
            if puzzle.difficulty.is_some_and(|grade| Aim::new(self.request).miss(tenths(grade)) == 0) {
                puzzle.shortfalls.remove(0);
            }
        }
        Ok(puzzle)
    }

    /// A budget for a 9×9 grid, cut down for a smaller one.
    pub(super) fn for_its_size(&self, budget: u64) -> u64 {
        budget * u64::from(self.template.program.grid.area().min(81)) / 81
    }

    pub(super) fn note(&self, entry: &Entry) {
        keep_better(&mut self.results().so_far, entry.clone());
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Results {
    fn count(&mut self, report: Report, run: &Run) {
        let request = run.request;
        (self.counted, self.work) = (self.counted + 1, self.work + report.work);
        report.fallback.into_iter().for_each(|entry| keep_better(&mut self.fallback, entry));
        match report.outcome {
            Err(failure) => self.failure = Some(failure),
            Ok(Ok(entry)) => {
                self.puzzles += 1;
                keep_better(&mut self.best, entry);
            }
            Ok(Err(obstacle)) => {
                let own = obstacle.cost(request);
                let earlier = self.furthest.take().filter(|earlier| earlier.rank(request) > obstacle.rank(request));
                self.costs += own.min(self.furthest.insert(earlier.unwrap_or(obstacle)).cost(request));
            }
        }
        let (most_puzzles, most_work) = match &self.best {
            Some(best) if best.is_faultless() && self.puzzles > 1 => (MOST_COMPARED, run.for_its_size(COMPARING)),
            Some(_) => (MOST_FAULTY, run.for_its_size(INSISTING)),
            None if self.fallback.is_some() && request.difficulty.is_none() => (1, RUN_WITH_FALLBACK),
            None => (1, RUN),
        };
        self.is_decided =
            self.failure.is_some() || self.puzzles >= most_puzzles || self.work > most_work || self.costs >= PATIENCE;
    }
}

pub fn keep_better(best: &mut Option<Entry>, entry: Entry) {
    if best.as_ref().is_none_or(|best| entry.rank() < best.rank()) {
        *best = Some(entry);
    }
}
