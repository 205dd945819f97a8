//! Running jobs on several threads, while printing their reports in order as soon as each may be.

use crate::console::{CONSOLE, Report};
use crate::status::Status;
use ninefold_core::internal::{THREAD_STACK, lock};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, RwLock};

/// How many reports may wait for a slow puzzle before them. No more is read until it is done, so memory stays flat.
const MOST_WAITING: usize = 4096;

/// Runs the jobs, and prints their reports in order.
pub fn in_parallel<J: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    run: impl Fn(&J) -> Report + Sync,
) -> Status {
    in_groups(jobs.map(|job| vec![job]), threads, |_| None, run)
}

/// The same for jobs that come in groups. One thread tries to `settle` a group at once, and all share what that leaves.
pub fn in_groups<J: Send>(
    groups: impl Iterator<Item = Vec<J>> + Send,
    threads: usize,
    settle: impl Fn(&[J]) -> Option<Vec<Option<Report>>> + Sync,
    run: impl Fn(&J) -> Report + Sync,
) -> Status {
    let placed = groups.scan(0, |end, group| Some((std::mem::replace(end, *end + group.len()), group)));
    let (queue, left) = (Mutex::new(placed.fuse()), Mutex::new(VecDeque::new()));
    let (printer, has_room) = (Mutex::new(Printer::default()), Condvar::new());
    // Read while a group is in hand, so that writing waits until no more jobs can be left.
    let settling = RwLock::new(());
    let print = |reports: Vec<(usize, Report)>| {
        let mut printer = lock(&printer);
        let was_full = printer.is_full();
        printer.accept(reports);
        if was_full {
            has_room.notify_all();
        }
    };
    let take_group = || {
        // The report that all wait for is in the hands of a thread that is not here.
        drop(has_room.wait_while(lock(&printer), |printer| printer.is_full() && !CONSOLE.is_interrupted()));
        let _in_hand = settling.read();
        let (first, group) = Some(&queue).filter(|_| !CONSOLE.is_interrupted()).and_then(|it| lock(it).next())?;
        let (mut settled, mut reports) = (settle(&group).into_iter().flatten(), Vec::new());
        for (position, job) in (first..).zip(group) {
            match settled.next().flatten() {
                Some(report) => reports.push((position, report)),
                None => lock(&left).push_back((position, job)),
            }
        }
        Some(reports)
    };
    let work = || {
        while !CONSOLE.is_interrupted() {
            let job = lock(&left).pop_front();
            if let Some(reports) = job.map(|(position, job)| vec![(position, run(&job))]).or_else(take_group) {
                print(reports);
                continue;
            }
            drop(settling.write());
            if lock(&left).is_empty() {
                return;
            }
        }
        let _printer = lock(&printer);
        has_room.notify_all();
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

    /// Reports with nothing for standard error are printed with those before them, which saves system calls.
    fn accept(&mut self, reports: Vec<(usize, Report)>) {
        self.waiting.extend(reports);
        let mut due: Vec<Report> = Vec::new();
        while let Some(report) = self.waiting.remove(&self.printed) {
            (self.status, self.printed) = (self.status.max(report.status), self.printed + 1);
            match due.last_mut() {
                Some(last) if report.diagnostics.is_empty() && report.complaint.is_none() => {
                    last.output += &report.output;
                }
                _ => due.push(report),
            }
        }
        for report in due {
            CONSOLE.print(&report);
        }
        CONSOLE.show_progress(|| format!("{} puzzles done", self.printed + self.waiting.len()));
    }
}
