//! Working through many puzzles at once, while printing them in order as soon as each may be.

use crate::console::{CONSOLE, Report};
use crate::status::Status;
use crate::task::{Job, Task};
use ninefold::Input;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// As much as a main thread has, and more: rules are run by recursion.
const WORKER_STACK: usize = 16 << 20;

/// Does the task for every puzzle in `files`, of which there is at least one.
pub fn run(files: &[OsString], task: &Task) -> Status {
    if let Some(report) = task.refuse_files(files) {
        return CONSOLE.print(&report);
    }
    let first = read(&files[0]);
    if let Some(report) = task.refuse_list(&first) {
        return CONSOLE.print(&report);
    }
    // Only now, so that Ctrl-C ends a wait for typed input at once.
    CONSOLE.catch_interrupts();
    if let ([job], [_]) = (&first[..], files) {
        return CONSOLE.print(&task.run(job, true));
    }

    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = task.search.threads.unwrap_or_else(cores).min(first.len().max(files.len()).max(cores()));
    let jobs = first.into_iter().chain(files[1..].iter().flat_map(read));
    let queue = Mutex::new(jobs.enumerate());
    let printer = Mutex::new(Printer::default());
    let work = || {
        while !CONSOLE.is_interrupted() {
            let Some((position, job)) = queue.lock().unwrap_or_else(PoisonError::into_inner).next() else { return };
            let report = task.run(&job, false);
            printer.lock().unwrap_or_else(PoisonError::into_inner).accept(position, report);
        }
    };
    std::thread::scope(|scope| {
        // If the system grants fewer threads, those share the work.
        for _ in 1..threads {
            if std::thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    });
    let status = printer.into_inner().unwrap_or_else(PoisonError::into_inner).status;
    let status = if CONSOLE.is_interrupted() && status != Status::Internal { Status::Stopped } else { status };
    // An empty report clears the progress line.
    CONSOLE.print(&Report { status, ..Report::default() })
}

fn read(file: &OsString) -> Vec<Job> {
    let started = Instant::now();
    let inputs = Input::from_argument(file);
    let reading = started.elapsed() / inputs.len() as u32;
    inputs.into_iter().map(|input| Job { file: file.to_string_lossy().into_owned(), input, reading }).collect()
}

/// Holds back each report until those before it are printed.
#[derive(Default)]
struct Printer {
    printed: usize,
    waiting: BTreeMap<usize, Report>,
    status: Status,
}

impl Printer {
    fn accept(&mut self, position: usize, report: Report) {
        self.waiting.insert(position, report);
        while let Some(report) = self.waiting.remove(&self.printed) {
            self.status = self.status.max(CONSOLE.print(&report));
            self.printed += 1;
        }
        CONSOLE.show_progress(|| format!("{} puzzles done", self.printed + self.waiting.len()));
    }
}
