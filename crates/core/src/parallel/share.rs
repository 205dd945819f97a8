//! Sharing cubes out among threads, so that each solution is in exactly one finished cube.
//!
//! Cubes are split as the queue runs low, so they shrink towards the end and the threads finish together. If one still
//! proves so large that the others wait for it, its search is given up and it is split.

use super::{Cube, Member, Splitter, lock};
use crate::Error;
use ninefold_engine::{Lit, Var};
use ninefold_setting::search::End;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::time::Duration;
use web_time::Instant;

const WAITING_PER_THREAD: usize = 3;
/// A search this short is not worth splitting.
const BRIEF: Duration = Duration::from_millis(10);
/// How soon a waiting thread notices that the team must stop.
const NAP: Duration = Duration::from_millis(1);

pub(crate) struct Cubes<'a> {
    shown: &'a [Var],
    threads: usize,
    queue: Mutex<Queue>,
    changed: Condvar,
}

struct Queue {
    waiting: VecDeque<Cube>,
    /// The cubes that wait or are in some thread's hands.
    unfinished: usize,
    latest_was_brief: bool,
}

impl<'a> Cubes<'a> {
    pub fn new(cubes: Vec<Cube>, shown: &'a [Var], threads: usize) -> Self {
        let queue = Queue { unfinished: cubes.len(), waiting: cubes.into(), latest_was_brief: false };
        Self { shown, threads, queue: Mutex::new(queue), changed: Condvar::new() }
    }

    /// Works with the other threads until all cubes are exhausted, or a search ends otherwise.
    ///
    /// `search` must search a cube, and stop if its last argument says to give up. A cube that was given up comes back
    /// in parts, so what was found in it will be found again.
    pub fn work(
        &self,
        member: &mut Member,
        mut search: impl FnMut(&mut Member, &[Lit], &mut dyn FnMut() -> bool) -> Result<End, Error>,
    ) -> Result<End, Error> {
        loop {
            let (cube, is_running_low) = match self.take(member) {
                Ok(taken) => taken,
                Err(end) => return Ok(end),
            };
            let split = |member: &mut Member| {
                Splitter { solver: member.solver, shown: self.shown, stop: &|| member.team.must_stop() }.split(&cube)
            };
            if is_running_low && let Some(parts) = split(member) {
                self.replace(parts, false);
                continue;
            }
            let started = Instant::now();
            let (mut patience, mut gave_up) = (None, false);
            // Giving up loses the work so far, so the others first wait as long as that work took.
            let mut gives_up = || {
                let (spent, others_wait) = (started.elapsed(), self.is_awaited());
                patience = others_wait.then(|| patience.unwrap_or(spent * 2 + BRIEF));
                gave_up = patience.is_some_and(|patience| spent > patience);
                gave_up
            };
            let mut end = search(member, &cube, &mut gives_up)?;
            if end == End::Stopped && gave_up {
                if let Some(parts) = split(member) {
                    self.replace(parts, false);
                    continue;
                }
                end = search(member, &cube, &mut || false)?;
            }
            if end != End::Exhausted {
                return Ok(end);
            }
            self.replace(Vec::new(), started.elapsed() < BRIEF);
        }
    }

    /// The next cube, and whether to split it.
    fn take(&self, member: &Member) -> Result<(Cube, bool), End> {
        loop {
            let must_stop = member.team.must_stop();
            let mut queue = lock(&self.queue);
            if queue.unfinished == 0 || must_stop {
                return Err(if queue.unfinished == 0 { End::Exhausted } else { End::Stopped });
            }
            if let Some(cube) = queue.waiting.pop_front() {
                let is_low = queue.waiting.len() < self.threads * WAITING_PER_THREAD;
                return Ok((cube, is_low && self.threads > 1 && !queue.latest_was_brief));
            }
            drop(self.changed.wait_timeout(queue, NAP));
        }
    }

    /// Whether some thread has nothing to do.
    fn is_awaited(&self) -> bool {
        let queue = lock(&self.queue);
        queue.waiting.is_empty() && queue.unfinished < self.threads
    }

    /// Puts what is left of a cube in its place.
    fn replace(&self, parts: Vec<Cube>, was_brief: bool) {
        let mut queue = lock(&self.queue);
        queue.unfinished = queue.unfinished + parts.len() - 1;
        queue.waiting.extend(parts);
        queue.latest_was_brief = was_brief;
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::parallel::Team;
    use crate::{Options, Progress, Puzzle};
    use std::ops::ControlFlow;

    #[test]
    fn a_cube_that_keeps_others_waiting_comes_back_in_parts() {
        let puzzle = Puzzle::parse("grid: 4x4\nsudoku()").unwrap();
        let (options, shown, mut solver) = (Options::new(), puzzle.shown(&[0]), puzzle.solver(&[0], &|| false));
        let team = Team::new(Budget::start(&options), Progress::default());
        // The second thread never comes, and so is always waiting once a single cube is left.
        let cubes = Cubes::new(vec![vec![shown[0].is(0)], vec![!shown[0].is(0)]], &shown, 2);
        let (mut solutions, mut given_up) = (0, 0);
        let end = cubes.work(&mut Member::new(&team, &mut solver), |member, cube, gives_up| {
            if given_up == 0 && cubes.is_awaited() {
                while !gives_up() {
                    std::thread::sleep(NAP);
                }
                given_up += 1;
                return Ok(End::Stopped);
            }
            let (end, progress) = member.search(cube, |_| false, |_| Ok(ControlFlow::Continue(())))?;
            solutions += progress.solutions;
            Ok(end)
        });
        assert_eq!((end.unwrap(), solutions), (End::Exhausted, 288));
        assert!(given_up > 0);
    }
}
