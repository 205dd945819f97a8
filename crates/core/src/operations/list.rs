//! Listing solutions.

use crate::budget::Budget;
use crate::parallel::{Cube, Splitter};
use crate::{Counted, Error, Options, Progress, Puzzle, Solution};
use ninefold_setting::search::{End, break_if};

impl Puzzle {
    /// Like [`count`](Self::count), but on one thread, and shows each solution to `on_solution` as soon as the evaluator
    /// has accepted it.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, or Ninefold contradicts itself.
    pub fn list(&self, options: &Options, mut on_solution: impl FnMut(&Solution)) -> Result<Counted, Error> {
        let (budget, judged) = (Budget::start(options), self.judged_layers(options)?);
        let (limit, stop) = (options.limit.unwrap_or(u64::MAX), &budget.signal());
        let mut solver = self.solver(&judged, stop);
        let cubes = options.shard.map_or(Some(vec![Cube::new()]), |(index, count)| {
            Splitter { solver: &mut solver, shown: &self.shown(&judged), stop }.shard(index, count)
        });
        let (mut listed, mut end) = (0, if cubes.is_some() { End::Exhausted } else { End::Stopped });
        for cube in cubes.iter().flatten() {
            end = if listed == limit { End::Satisfied } else { end };
            if end != End::Exhausted {
                break;
            }
            (end, _) = budget.search(&mut solver, cube, |solution| {
                on_solution(&Solution::new(self, &self.verified(solution, stop)?));
                listed += 1;
                Ok(break_if(listed == limit))
            })?;
        }
        Ok(Counted { end, progress: Progress::new(listed, solver.stats()) })
    }
}
