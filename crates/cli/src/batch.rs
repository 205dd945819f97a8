//! Working through the puzzles of many files.

use crate::arguments::{Search, Shard};
use crate::console::CONSOLE;
use crate::parallel::{in_groups, in_parallel};
use crate::refusal::{READ_ONCE, refuse};
use crate::status::Status;
use crate::task::{self, Conditions, Job, Task};
use crate::{short_link, sifting};
use ninefold_core::internal::granted_threads;
use ninefold_core::{Error, Input};
use std::ffi::OsString;
use std::time::{Duration, Instant};

/// Does the task for every puzzle in its files, of which there is at least one.
pub fn run<T: Task>(task: &T, json: bool) -> Status {
    let (files, search) = task.puzzles();
    let twice = (files.iter().filter(|&file| file == "-").count() > 1).then(|| READ_ONCE.to_owned());
    if let Some(objection) = twice.or_else(|| task.objection(false, json)) {
        return refuse(&files[0], objection, json);
    }
    let read = |file| read(file, search);
    let mut first_file = read(&files[0]);
    let opening: Vec<_> = first_file.by_ref().take(2).collect();
    if let Some(objection) = task.objection(opening.len() > 1, json) {
        return refuse(&files[0], objection, json);
    }
    // Only now, so that Ctrl-C ends a wait for typed input at once.
    CONSOLE.catch_interrupts();
    let (threads, shard) = (search.threads, task.shard());
    if let ([job], [_]) = (&opening[..], files) {
        if let Some(shard) = shard.filter(|shard| !T::DIVIDES_A_PUZZLE && shard.number > 1) {
            return refuse(&files[0], no_puzzle_for(shard), json);
        }
        return CONSOLE.print(&task::run(task, job, Conditions { json, alone: true, threads }).report);
    }

    let threads = granted_threads(threads);
    let jobs = opening.into_iter().chain(first_file).chain(files[1..].iter().flat_map(read));
    let (skipped, step) = shard.map_or((0, 1), |shard| (shard.number - 1, shard.parts));
    let mut jobs = jobs.skip(skipped).step_by(step).peekable();
    // No count is as good as a count of 0, but with no verdict, success would read as "unique".
    if let Some(shard) = shard.filter(|_| !T::DIVIDES_A_PUZZLE && jobs.peek().is_none()) {
        return refuse(&files[0], no_puzzle_for(shard), json);
    }
    let run = |job: &Job| {
        // A few files share the threads out. A list has work for them all.
        let threads = if job.line().is_some() { 1 } else { threads / files.len().div_ceil(step) };
        let conditions = Conditions { json, alone: false, threads: Some(threads.max(1)) };
        sifting::finish(job, search, conditions).unwrap_or_else(|| task::run(task, job, conditions).report)
    };
    if json && T::SIFTS_LISTS {
        in_groups(sifting::groups(jobs, search), threads, |group| sifting::settle(group, search), run)
    } else {
        in_parallel(jobs, threads, run)
    }
}

fn no_puzzle_for(shard: Shard) -> String {
    let advice = "`solve` shares out whole puzzles, and `count --shard` divides one";
    format!("shard {shard} has nothing to solve: there are fewer than {} puzzles; {advice}", shard.number)
}

pub fn read<'a>(file: &OsString, search: &'a Search) -> impl Iterator<Item = Job> + Send + use<'a> {
    let started = Instant::now();
    let inputs = Input::from_argument(file);
    let share = started.elapsed() / inputs.size_hint().0.max(1) as u32;
    Jobs { file: file.to_string_lossy().into_owned(), search, inputs, share }
}

/// The jobs of one file. Its size hint says how many can be had without waiting.
struct Jobs<'a, Inputs> {
    file: String,
    search: &'a Search,
    inputs: Inputs,
    /// What reading took for each of the inputs that were last read together.
    share: Duration,
}

impl<Inputs: Iterator<Item = Result<Input, Error>>> Iterator for Jobs<'_, Inputs> {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        let started = (self.inputs.size_hint().0 == 0).then(Instant::now);
        let input = self.inputs.next()?;
        if let Some(started) = started {
            self.share = started.elapsed() / (self.inputs.size_hint().0 + 1) as u32;
        }
        let input = short_link::resolve(input, self.search.timeout);
        Some(Job { file: self.file.clone(), input, reading: self.share, family: None })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.inputs.size_hint()
    }
}
