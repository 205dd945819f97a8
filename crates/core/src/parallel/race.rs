//! Finding a few solutions, or proving that there are no more, by whichever thread is first.

use super::{Cube, Cubes, Member, Team, lock};
use crate::budget::Budget;
use crate::{Error, Progress, Puzzle};
use ninefold_engine::{Lit, Mode, Solver};
use ninefold_lang::Answer;
use ninefold_setting::search::{End, break_if};
use std::sync::{Mutex, OnceLock, PoisonError};
use web_time::Instant;

impl Puzzle {
    /// Searches for `enough` answers that differ on the `judged` layers, going on from `progress`.
    ///
    /// The caller's thread searches just as it would alone. If that takes long, the first helper tries the kind of
    /// search that the engine does not favour, and any others split the puzzle between them.
    pub(crate) fn race(
        &self,
        solver: &mut Solver,
        judged: &[usize],
        enough: usize,
        budget: Budget,
        progress: Progress,
    ) -> Result<(End, Vec<Answer>, Progress), Error> {
        let team = Team::new(budget, progress);
        let found = Mutex::new(Vec::<Answer>::new());
        let search = |member: &mut Member, cube: &[Lit], gives_up: &mut dyn FnMut() -> bool| {
            let visit = |solution: &ninefold_engine::Solution| {
                let answer = self.verified(solution, &|| team.must_stop())?;
                let mut found = lock(&found);
                let is_known = |known: &Answer| judged.iter().all(|&layer| self.agree(layer, known, &answer));
                if found.len() < enough && !found.iter().any(is_known) {
                    found.push(answer);
                    team.knows_of(found.len() as u64);
                }
                Ok(break_if(found.len() == enough))
            };
            let (end, progress) = member.search(cube, |_| gives_up(), visit)?;
            if progress.solutions > lock(&found).len() as u64 && end != End::Satisfied {
                return Err(Error::internal(self.name(), "the solver offered the same solution twice"));
            }
            Ok(end)
        };

        let other_mode = if solver.favoured_mode() == Mode::Learning { Mode::DepthFirst } else { Mode::Learning };
        let (shown, cubes) = (self.shown(judged), OnceLock::new());
        let help = |helper: usize, helpers: usize| {
            let mut solver = self.solver(judged, &|| team.must_stop());
            if helper == 0 {
                solver.set_mode(other_mode);
                return search(&mut Member::new(&team, &mut solver), &[], &mut || false);
            }
            // Even one such helper, which splits nothing, is of use if it guesses in an order of its own.
            solver.set_seed(helper as u64);
            let cubes = cubes.get_or_init(|| Cubes::new(vec![Cube::new()], &shown, helpers - 1));
            cubes.work(&mut Member::new(&team, &mut solver), search)
        };
        std::thread::scope(|scope| {
            let mut call_at = Some(budget.time_for_helpers());
            let mut call_helpers = || {
                if call_at.take_if(|time| Instant::now() >= *time).is_some() {
                    let helpers = self.threads(budget, 1) - 1;
                    (0..helpers).for_each(|helper| team.add_helper(scope, move || help(helper, helpers)));
                }
                false
            };
            team.take_part(|| search(&mut Member::new(&team, solver), &[], &mut call_helpers));
        });

        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (is_exhausted, progress) = team.finish()?;
        let end = match is_exhausted {
            _ if found.len() == enough => End::Satisfied,
            true => End::Exhausted,
            false => End::Stopped,
        };
        Ok((end, found, progress))
    }
}
