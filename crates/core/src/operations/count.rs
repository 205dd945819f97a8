//! Counting solutions.

use crate::budget::{Budget, search_until};
use crate::parallel::{Cube, Cubes, Member, Splitter, Team};
use crate::{Counted, Error, Options, Progress, Puzzle};
use ninefold_engine::{Lit, Solution, Solver};
use ninefold_setting::search::{End, break_if};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use web_time::Instant;

/// Calling helpers makes a count start again, so it waits this much longer than `solve` does.
const HEAD_START: Duration = Duration::from_millis(10);
/// Until it has this many solutions, a count is mostly a proof that there are no more, and races as `solve` does.
const FEW: u64 = 16;

impl Puzzle {
    /// Counts the solutions. The evaluator judges the first few, and then an ever sparser sample.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, or Ninefold contradicts itself.
    pub fn count(&self, options: &Options) -> Result<Counted, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        let limit = options.limit.unwrap_or(u64::MAX);
        if limit == 0 {
            return Ok(Counted { end: End::Satisfied, progress: Progress::default() });
        }
        let mut solver = self.solver(&judged, &budget.signal());
        let counting = Counting { puzzle: self, judged: &judged, limit, budget };
        if let Some((index, count)) = options.shard {
            let mut splitter = Splitter { solver: &mut solver, shown: &self.shown(&judged), stop: &budget.signal() };
            return match splitter.shard(index, count) {
                Some(cubes) => counting.in_cubes(&mut solver, cubes, Progress::default()),
                None => Ok(Counted { end: End::Stopped, progress: Progress::default() }),
            };
        }

        let (mut call_at, mut wants_help) = (Some(budget.time_for_helpers() + HEAD_START), false);
        let must_stop = |progress: &Progress| {
            wants_help = call_at.take_if(|time| Instant::now() >= *time).is_some() && self.threads(budget, 1) > 1;
            wants_help || budget.is_spent(progress)
        };
        let (mut spot_check, mut count) = (SpotCheck::new(self, budget), 0);
        let (end, mut progress) = search_until(&mut solver, &[], must_stop, |solution| {
            spot_check.see(solution)?;
            count += 1;
            Ok(break_if(count == limit))
        })?;
        if !wants_help {
            return Ok(Counted { end, progress });
        }
        if progress.solutions < FEW {
            let end;
            (end, _, progress) = self.race(&mut solver, &judged, FEW.min(limit) as usize, budget, progress)?;
            if end != End::Satisfied || limit <= FEW {
                return Ok(Counted { end, progress });
            }
        }
        counting.in_cubes(&mut solver, vec![Cube::new()], progress)
    }
}

/// One call of `count`.
struct Counting<'a> {
    puzzle: &'a Puzzle,
    judged: &'a [usize],
    limit: u64,
    budget: Budget<'a>,
}

impl Counting<'_> {
    /// Counts the solutions of disjoint cubes on all threads. Those in `progress` are among them, and are found again.
    fn in_cubes(&self, solver: &mut Solver, cubes: Vec<Cube>, progress: Progress) -> Result<Counted, Error> {
        let (shown, threads) = (self.puzzle.shown(self.judged), self.puzzle.threads(self.budget, 1));
        let (team, cubes) = (Team::new(self.budget, progress), Cubes::new(cubes, &shown, threads));
        let total = AtomicU64::new(0);
        let work = |solver: &mut Solver| {
            let mut spot_check = SpotCheck::new(self.puzzle, self.budget);
            cubes.work(&mut Member::new(&team, solver), |member, cube, gives_up| {
                self.in_cube(member, cube, gives_up, &total, &mut spot_check)
            })
        };
        std::thread::scope(|scope| {
            (1..threads).for_each(|_| {
                team.add_helper(scope, || work(&mut self.puzzle.solver(self.judged, &|| team.must_stop())))
            });
            team.take_part(|| work(solver));
        });
        let (is_exhausted, mut progress) = team.finish()?;
        if progress.solutions >= self.limit {
            progress.solutions = self.limit;
            return Ok(Counted { end: End::Satisfied, progress });
        }
        if is_exhausted && total.into_inner() != progress.solutions {
            return Err(Error::internal(self.puzzle.name(), "the parts of a count do not add up"));
        }
        Ok(Counted { end: if is_exhausted { End::Exhausted } else { End::Stopped }, progress })
    }

    /// `total` holds only solutions of cubes that are finished or under way, so it is always a lower bound.
    fn in_cube(
        &self,
        member: &mut Member,
        cube: &[Lit],
        gives_up: &mut dyn FnMut() -> bool,
        total: &AtomicU64,
        spot_check: &mut SpotCheck,
    ) -> Result<End, Error> {
        let team = member.team;
        // Adding each solution at once would make the threads fight over the total.
        let unadded = Cell::new(0);
        let add = || team.knows_of(total.fetch_add(unadded.get(), Ordering::Relaxed) + unadded.take());
        let tick = |_: &Progress| {
            add();
            gives_up()
        };
        let (end, progress) = member.search(cube, tick, |solution| {
            spot_check.see(solution)?;
            unadded.set(unadded.get() + 1);
            let known = total.load(Ordering::Relaxed) + unadded.get();
            if known >= self.limit {
                team.knows_of(known);
            }
            Ok(break_if(known >= self.limit))
        })?;
        add();
        if end != End::Exhausted {
            total.fetch_sub(progress.solutions, Ordering::Relaxed);
        }
        Ok(end)
    }
}

/// Has the evaluator judge the first few of one thread's solutions, and then an ever sparser sample.
pub(crate) struct SpotCheck<'a> {
    puzzle: &'a Puzzle,
    budget: Budget<'a>,
    seen: u64,
    next_judged: u64,
}

impl<'a> SpotCheck<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, budget: Budget<'a>) -> Self {
        Self { puzzle, budget, seen: 0, next_judged: 1 }
    }

    pub(crate) fn see(&mut self, solution: &Solution) -> Result<(), Error> {
        self.seen += 1;
        if self.seen == self.next_judged {
            self.puzzle.verified(solution, &self.budget.signal())?;
            self.next_judged += 1 + self.seen / 4;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cube_that_is_given_up_leaves_the_total_but_stays_a_lower_bound() {
        let (puzzle, options) = (Puzzle::parse("sudoku()").unwrap(), Options::new());
        let counting = Counting { puzzle: &puzzle, judged: &[0], limit: u64::MAX, budget: Budget::start(&options) };
        let (team, total) = (Team::new(counting.budget, Progress::default()), AtomicU64::new(7));
        let (mut solver, mut spot_check) = (puzzle.solver(&[0], &|| false), SpotCheck::new(&puzzle, counting.budget));
        let mut gives_up = || total.load(Ordering::Relaxed) > 100;
        let end = counting.in_cube(&mut Member::new(&team, &mut solver), &[], &mut gives_up, &total, &mut spot_check);
        assert_eq!((end.unwrap(), total.into_inner()), (End::Stopped, 7));
        assert!(team.finish().unwrap().1.solutions > 100);
    }
}
