//! Doing what was asked for one puzzle.

use crate::arguments::Search;
use crate::console::{CONSOLE, Report};
use crate::status::Status;
use crate::{json, plain};
use ninefold::{Checked, Counted, Diagnostic, Error, ErrorKind, Input, Options, Progress, Puzzle, Solved, Verdict};
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// What the command line asks for each puzzle.
pub struct Task {
    pub goal: Goal,
    pub search: Search,
    pub json: bool,
}

pub enum Goal {
    Solve,
    Count { limit: Option<u64> },
    Check { answer: OsString },
    Convert,
}

/// One puzzle to work on.
pub struct Job {
    /// The argument that it came from.
    pub file: String,
    pub input: Result<Input, Error>,
    /// Its share of the time that reading its file took.
    pub reading: Duration,
}

impl Job {
    /// Its line, if it is one of a list.
    pub fn line(&self) -> Option<u32> {
        self.input.as_ref().ok()?.line()
    }

    pub fn unread(&self) -> &[String] {
        self.input.as_ref().map_or(&[], Input::unread)
    }
}

/// How the work on a puzzle ended.
pub enum Outcome {
    Solved(Box<Puzzle>, Solved),
    Counted(Counted),
    Checked(Checked),
    Converted(String),
    /// Stopped before the search could begin.
    Unstarted,
    Failed(Error),
    /// Failed for a reason that the program found, rather than the library.
    Refused(String, Status),
}

impl Outcome {
    fn status(&self) -> Status {
        let of = |success: Option<bool>| match success {
            Some(true) => Status::Success,
            Some(false) => Status::Negative,
            None => Status::Stopped,
        };
        match self {
            Self::Solved(_, solved) if solved.verdict() == Verdict::Unknown => Status::Stopped,
            Self::Solved(_, solved) => of(Some(solved.verdict() == Verdict::Unique)),
            Self::Counted(counted) if counted.was_stopped() => Status::Stopped,
            Self::Counted(_) | Self::Converted(_) => Status::Success,
            Self::Checked(checked) => of(checked.ok()),
            Self::Unstarted => Status::Stopped,
            Self::Failed(error) if error.kind() == ErrorKind::BadInput => Status::BadInput,
            Self::Failed(_) => Status::Internal,
            Self::Refused(_, status) => *status,
        }
    }
}

impl Task {
    /// A complaint if standard input would have to be read twice.
    pub fn refuse_files(&self, files: &[OsString]) -> Option<Report> {
        let answer = if let Goal::Check { answer } = &self.goal { Some(answer) } else { None };
        let readers = files.iter().chain(answer).filter(|&file| file == "-").count();
        (readers > 1).then(|| refusal("-", "standard input can be read only once; put the rest in files", self.json))
    }

    /// A complaint if the task is for one puzzle and the file holds a list.
    pub fn refuse_list(&self, jobs: &[Job]) -> Option<Report> {
        let advice = match self.goal {
            Goal::Check { .. } => "an answer is for one puzzle",
            Goal::Convert if !self.json => "a .nine file holds one; pass a single line, or use --json for them all",
            _ => return None,
        };
        let file = &jobs.get(1)?.file;
        Some(refusal(file, &format!("{file} is a list of {} puzzles, but {advice}", jobs.len()), self.json))
    }

    /// A puzzle that is `alone` has its warnings printed before the search, rather than with its result.
    pub fn run(&self, job: &Job, alone: bool) -> Report {
        let started = Instant::now();
        let spent = || job.reading + started.elapsed();
        let mut warnings = Vec::new();
        let warn = |found: &[Diagnostic]| {
            warnings = found.to_vec();
            if alone {
                CONSOLE.print(&Report { diagnostics: found.to_vec(), ..Report::default() });
            }
        };
        // A fault with one puzzle must neither lose the others nor pass for a verdict.
        let outcome = match catch_unwind(AssertUnwindSafe(|| self.attempt(job, started, alone, warn))) {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(error)) if error.kind() == ErrorKind::Stopped => Outcome::Unstarted,
            Ok(Err(error)) => Outcome::Failed(error),
            Err(_) => {
                let cause = format!("{}: internal error; please report it with the puzzle", job.file);
                Outcome::Refused(cause, Status::Internal)
            }
        };
        let output = if self.json {
            json::line(job, &self.goal, &outcome, &warnings, spent())
        } else {
            plain::text(job, &self.goal, &outcome, alone, spent())
        };
        let diagnostics = if alone { Vec::new() } else { warnings };
        let mut report = Report { output, diagnostics, complaint: None, status: outcome.status() };
        match outcome {
            Outcome::Failed(error) => report.diagnostics.extend_from_slice(error.diagnostics()),
            Outcome::Refused(cause, _) => report.complaint = Some(cause),
            _ => {}
        }
        report
    }

    fn attempt(
        &self,
        job: &Job,
        started: Instant,
        alone: bool,
        warn: impl FnOnce(&[Diagnostic]),
    ) -> Result<Outcome, Error> {
        let input = job.input.as_ref().map_err(Error::clone)?;
        let label = if alone { String::new() } else { format!("{}: ", plain::origin(job)) };
        let watched = Options::new().on(&self.search.on).watch(move |progress| watch(&label, progress));
        let options = || match self.search.timeout {
            Some(timeout) => watched.clone().timeout(timeout.saturating_sub(started.elapsed())),
            None => watched.clone(),
        };
        let puzzle = input.compile(&options())?;
        warn(puzzle.warnings());
        Ok(match &self.goal {
            Goal::Solve => {
                let solved = puzzle.solve(&options())?;
                Outcome::Solved(Box::new(puzzle), solved)
            }
            Goal::Count { limit: Some(limit) } => Outcome::Counted(puzzle.count(&options().limit(*limit))?),
            Goal::Count { limit: None } => Outcome::Counted(puzzle.count(&options())?),
            Goal::Check { answer } => Outcome::Checked(puzzle.check_argument(answer, &options())?),
            Goal::Convert => Outcome::Converted(input.as_nine().to_owned()),
        })
    }
}

fn watch(label: &str, progress: &Progress) -> ControlFlow<()> {
    CONSOLE.show_progress(|| {
        let (solutions, dead_ends) = (progress.solutions(), progress.conflicts());
        format!(
            "{label}searching, {}, {}",
            plain::counted(solutions, "solution"),
            plain::counted(dead_ends, "dead end")
        )
    });
    if CONSOLE.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn refusal(file: &str, cause: &str, json: bool) -> Report {
    let output = if json { json::refusal(file, cause) } else { String::new() };
    Report { output, diagnostics: Vec::new(), complaint: Some(cause.to_owned()), status: Status::BadInput }
}
