//! Working through many puzzles at once, while printing them in order as soon as each may be.

use crate::arguments::{Search, Shard};
use crate::console::{CONSOLE, Report};
use crate::refusal::{READ_ONCE, refuse};
use crate::short_link;
use crate::status::Status;
use crate::task::{self, Conditions, Job, Task};
use ninefold_core::Input;
use ninefold_core::internal::{THREAD_STACK, granted_threads, lock};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

/// How many reports may wait for a slow puzzle before them. No more is read until it is done, so memory stays flat.
const MOST_WAITING: usize = 4096;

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
    in_parallel(jobs, threads, |job| {
        // A few files share the threads out. A list has work for them all.
        let threads = if job.line().is_some() { 1 } else { threads / files.len().div_ceil(step) };
        task::run(task, job, Conditions { json, alone: false, threads: Some(threads.max(1)) }).report
    })
}

fn no_puzzle_for(shard: Shard) -> String {
    let advice = "`solve` shares out whole puzzles, and `count --shard` divides one";
    format!("shard {shard} has nothing to solve: there are fewer than {} puzzles; {advice}", shard.number)
}

/// Runs the jobs, and prints their reports in order.
pub fn in_parallel<J>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    run: impl Fn(&J) -> Report + Sync,
) -> Status {
    let queue = Mutex::new(jobs.fuse().enumerate());
    let (printer, has_printed) = (Mutex::new(Printer::default()), Condvar::new());
    let work = || {
        while !CONSOLE.is_interrupted() {
            let Some((position, job)) = lock(&queue).next() else { return };
            let report = run(&job);
            let mut printer = lock(&printer);
            let was_full = printer.is_full();
            printer.accept(position, report);
            if was_full {
                has_printed.notify_all();
            }
            // The report that all wait for is in the hands of a thread that is not here.
            drop(has_printed.wait_while(printer, |printer| printer.is_full()));
        }
    };
    std::thread::scope(|scope| {
        // If the system grants fewer threads, those share the work.
        for _ in 1..threads {
            if std::thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    });
    let status = lock(&printer).status;
    let status = if CONSOLE.is_interrupted() && status != Status::Internal { Status::Stopped } else { status };
    // An empty report clears the progress line.
    CONSOLE.print(&Report { status, ..Report::default() })
}

pub fn read(file: &OsString, search: &Search) -> impl Iterator<Item = Job> + Send {
    let started = Instant::now();
    let mut inputs = Input::from_argument(file);
    let read_at_once = inputs.size_hint().0;
    let share = started.elapsed() / read_at_once.max(1) as u32;
    (0..).map_while(move |position: usize| {
        let started = Instant::now();
        let input = inputs.next()?;
        let reading = started.elapsed() + if position < read_at_once { share } else { Duration::ZERO };
        let input = short_link::resolve(input, search.timeout);
        Some(Job { file: file.to_string_lossy().into_owned(), input, reading })
    })
}

/// Holds back each report until those before it are printed.
#[derive(Default)]
struct Printer {
    printed: usize,
    waiting: BTreeMap<usize, Report>,
    status: Status,
}

impl Printer {
    fn is_full(&self) -> bool {
        self.waiting.len() >= MOST_WAITING
    }

    fn accept(&mut self, position: usize, report: Report) {
        self.waiting.insert(position, report);
        while let Some(report) = self.waiting.remove(&self.printed) {
            self.status = self.status.max(CONSOLE.print(&report));
            self.printed += 1;
        }
        CONSOLE.show_progress(|| format!("{} puzzles done", self.printed + self.waiting.len()));
    }
}
