//! Doing what was asked for one puzzle.

use crate::arguments::Search;
use crate::console::{CONSOLE, Report, Style::*};
use crate::status::Status;
use crate::{choices, json, plain};
use ninefold_core::internal::Family;
use ninefold_core::{Diagnostic, Error, ErrorKind, Input, Options, Progress, Puzzle};
use serde::Serialize;
use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A command that does the same for each of its puzzles. Reading, compiling, batches, time-outs, Ctrl-C, warnings and
/// errors are the same for all, and are done for it.
pub trait Task: Sync {
    /// What it finds out about one puzzle.
    type Found;

    /// Whether, in a batch, its lines stand under a heading, rather than start with the puzzle's origin.
    const HAS_HEADING: bool = false;

    /// Whether a shard of a puzzle that is alone is a part of it. Otherwise that puzzle goes to the first shard.
    const DIVIDES_A_PUZZLE: bool = false;

    /// Whether its JSON for a puzzle of a list is just the verdict, which [`sifting`](crate::sifting) finds sooner.
    const SIFTS_LISTS: bool = false;

    /// Whether it answers a puzzle that has `?` for some numbers with their [`choices`].
    const TAKES_OPEN_NUMBERS: bool = false;

    /// Their files, and how to search them.
    fn puzzles(&self) -> (&[OsString], &Search);

    /// Why it cannot run as it was typed, given whether the first file is a list.
    fn objection(&self, _is_list: bool, _json: bool) -> Option<String> {
        None
    }

    /// Which share of the work to do.
    fn shard(&self) -> Option<crate::arguments::Shard> {
        None
    }

    fn run(&self, context: &Context) -> Result<Self::Found, Error>;

    fn status(&self, found: &Self::Found) -> Status;

    /// What the work itself has to warn of.
    fn warnings(&self, _found: &Self::Found) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Its own fields of the puzzle's line. Nothing is found of a puzzle that was stopped while compiling.
    fn json(&self, found: Option<&Self::Found>) -> impl Serialize;

    /// At least one line, in words. `time` is how long the puzzle took.
    fn plain(&self, found: &Self::Found, context: &Context, time: &str) -> Vec<String>;
}

/// One puzzle to work on.
pub struct Job {
    /// The argument that it came from.
    pub file: String,
    pub input: Result<Input, Error>,
    /// Its share of the time that reading its file took.
    pub reading: Duration,
    /// What it shares with its neighbours in a list.
    pub family: Option<Arc<Family>>,
}

impl Job {
    /// Its line, if it is one of a list.
    pub fn line(&self) -> Option<u32> {
        self.input.as_ref().ok()?.line()
    }

    pub fn recognised(&self) -> &[String] {
        self.input.as_ref().map_or(&[], Input::recognised)
    }

    pub fn unread(&self) -> &[String] {
        self.input.as_ref().map_or(&[], Input::unread)
    }
}

/// The circumstances of a job.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub json: bool,
    /// Whether it is the only puzzle. Its warnings are then printed before the search, rather than with its result.
    pub alone: bool,
    /// For its own search; `None` is all cores.
    pub threads: Option<usize>,
}

/// A compiled puzzle, and how to work on it.
pub struct Context<'a> {
    pub input: &'a Input,
    pub puzzle: Puzzle,
    pub conditions: Conditions,
    options: &'a dyn Fn() -> Options,
}

impl Context<'_> {
    /// What the command line asks for, with the time that is now left.
    pub fn options(&self) -> Options {
        (self.options)()
    }
}

/// What came of a job.
pub struct Outcome<Found> {
    pub report: Report,
    pub found: Option<Found>,
    pub warnings: Vec<Diagnostic>,
}

pub fn run<T: Task>(task: &T, job: &Job, conditions: Conditions) -> Outcome<T::Found> {
    let mut attempt = Attempt { task, job, conditions, started: Instant::now(), warnings: Vec::new() };
    // The full diagnostic goes to standard error, which is enough for a puzzle that is alone.
    let error_line =
        |cause: &str| Vec::from_iter((!conditions.alone).then(|| Bad.says("error", plain::printable(cause))));
    // A fault with one puzzle must neither lose the others nor pass for a verdict.
    let (mut report, found) = match catch_unwind(AssertUnwindSafe(|| attempt.find())) {
        Ok(Ok(answered)) => answered,
        Ok(Err(error)) if error.kind() == ErrorKind::Stopped => {
            let line = Doubtful.says("unknown", format!("{} while compiling", plain::stop_cause()));
            let output = attempt.output(|| task.json(None), || vec![line]);
            (Report { output, status: Status::Stopped, ..Report::default() }, None)
        }
        Ok(Err(error)) => {
            let output = attempt.output(|| json::failure(&error), || error_line(error.diagnostics()[0].message()));
            (Report { output, ..Report::of_error(&error) }, None)
        }
        Err(_) => {
            let cause = format!("{}: internal error; please report it with the puzzle", job.file);
            let output = attempt.output(|| json::field("error", &cause), || error_line(&cause));
            (Report { output, complaint: Some(cause), status: Status::Internal, ..Report::default() }, None)
        }
    };
    if !conditions.alone {
        report.diagnostics.splice(..0, attempt.warnings.iter().cloned());
    }
    Outcome { report, found, warnings: attempt.warnings }
}

/// A job that is under way.
struct Attempt<'a, T> {
    task: &'a T,
    job: &'a Job,
    conditions: Conditions,
    started: Instant,
    warnings: Vec<Diagnostic>,
}

impl<T: Task> Attempt<'_, T> {
    fn find(&mut self) -> Result<(Report, Option<T::Found>), Error> {
        let Self { task, job, conditions, started, .. } = *self;
        let (input, (_, search)) = (job.input.as_ref().map_err(Error::clone)?, task.puzzles());
        let watched = watched(job, search, conditions);
        let options = || match search.timeout {
            Some(timeout) => watched.clone().timeout(timeout.saturating_sub(started.elapsed())),
            None => watched.clone(),
        };
        if T::TAKES_OPEN_NUMBERS
            && let Some(found) = input.choices(&options(), |_| ())?
        {
            let output = self.output(|| &found, || choices::lines(&found, &plain::duration(self.time())));
            return Ok((Report { output, status: choices::status(&found), ..Report::default() }, None));
        }
        let context = Context { input, puzzle: input.compile(&options())?, conditions, options: &options };
        self.warn(context.puzzle.warnings().to_vec());
        let found = task.run(&context)?;
        self.warn(task.warnings(&found));
        let output =
            self.output(|| task.json(Some(&found)), || task.plain(&found, &context, &plain::duration(self.time())));
        Ok((Report { output, status: task.status(&found), ..Report::default() }, Some(found)))
    }

    fn warn(&mut self, diagnostics: Vec<Diagnostic>) {
        self.warnings.extend_from_slice(&diagnostics);
        if self.conditions.alone && !diagnostics.is_empty() {
            CONSOLE.print(&Report { diagnostics, ..Report::default() });
        }
    }

    fn time(&self) -> Duration {
        self.job.reading + self.started.elapsed()
    }

    /// All that standard output says about the puzzle. In a batch, that starts with where it came from.
    fn output<F: Serialize>(&self, fields: impl FnOnce() -> F, lines: impl FnOnce() -> Vec<String>) -> String {
        let Self { job, conditions, .. } = *self;
        if conditions.json {
            return json::puzzle_line(job, fields(), &self.warnings, self.time());
        }
        let mut lines = lines();
        if lines.is_empty() {
            return String::new();
        }
        lines.extend(job.input.iter().flat_map(plain::reading));
        if !conditions.alone && T::HAS_HEADING {
            lines.insert(0, CONSOLE.paint(&plain::origin(job), Heading));
            lines.push(String::new());
        } else if !conditions.alone {
            lines[0].insert_str(0, &format!("{}: ", plain::origin(job)));
        }
        lines.join("\n") + "\n"
    }
}

/// What the command line asks for, but for the time-out, with the progress line and Ctrl-C.
pub fn watched(job: &Job, search: &Search, conditions: Conditions) -> Options {
    let label = if conditions.alone { String::new() } else { format!("{}: ", plain::origin(job)) };
    let watched = Options::new().on(&search.on).watch(move |progress| CONSOLE.watch(|| searching(&label, progress)));
    conditions.threads.into_iter().fold(watched, Options::threads)
}

fn searching(label: &str, progress: &Progress) -> String {
    let solutions = plain::counted(progress.solutions(), "solution");
    format!("{label}searching, {solutions}, {}", plain::counted(progress.conflicts(), "dead end"))
}
