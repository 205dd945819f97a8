//! Doing what was asked for one puzzle.

use crate::arguments::Search;
use crate::console::{CONSOLE, Report, Style};
use crate::status::Status;
use crate::{json, plain};
use ninefold::{Diagnostic, Error, ErrorKind, Input, Options, Progress, Puzzle};
use serde_json::{Value, json};
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// A command that does the same for each of its puzzles. Reading, compiling, batches, time-outs, Ctrl-C, warnings and
/// errors are the same for all, and are done for it.
pub trait Task: Sync {
    /// What it finds out about one puzzle.
    type Found;

    /// Whether, in a batch, its lines stand under a heading, rather than start with the puzzle's origin.
    const HAS_HEADING: bool = false;

    fn files(&self) -> &[OsString];

    fn search(&self) -> Search;

    /// Why it cannot run as it was typed, given whether the first file is a list.
    fn objection(&self, _is_list: bool, _json: bool) -> Option<String> {
        None
    }

    fn shard(&self) -> Option<Sharding> {
        None
    }

    fn run(&self, work: &Work) -> Result<Self::Found, Error>;

    fn status(&self, found: &Self::Found) -> Status;

    /// What the work itself has to warn of.
    fn warnings(&self, _found: &Self::Found) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Its own fields of the puzzle's line. Scripts rely on them: add to them, but never change one.
    fn json(&self, found: &Self::Found) -> Value;

    /// The same fields, for a puzzle that was stopped while compiling.
    fn json_if_unstarted(&self) -> Value;

    /// At least one line, in words. `time` is how long the puzzle took.
    fn plain(&self, found: &Self::Found, work: &Work, time: &str) -> Vec<String>;
}

/// Which share of the work to do.
#[derive(Clone, Copy)]
pub struct Sharding {
    pub shard: crate::arguments::Shard,
    /// Whether the task itself divides a puzzle that is alone. Otherwise that goes to the first shard.
    pub divides_a_puzzle: bool,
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

    pub fn recognised(&self) -> &[String] {
        self.input.as_ref().map_or(&[], Input::recognised)
    }

    pub fn unread(&self) -> &[String] {
        self.input.as_ref().map_or(&[], Input::unread)
    }
}

/// The circumstances of a job.
#[derive(Clone, Copy)]
pub struct Setting {
    pub json: bool,
    /// Whether it is the only puzzle. Its warnings are then printed before the search, rather than with its result.
    pub alone: bool,
    /// For its own search; `None` is all cores.
    pub threads: Option<usize>,
}

/// A compiled puzzle, and how to work on it.
pub struct Work<'a> {
    pub input: &'a Input,
    pub puzzle: Puzzle,
    pub setting: Setting,
    options: &'a dyn Fn() -> Options,
}

impl Work<'_> {
    /// What the command line asks for, with the time that is now left.
    pub fn options(&self) -> Options {
        (self.options)()
    }
}

/// What to print: JSON fields or plain lines, whichever was asked for.
#[derive(Default)]
struct Told {
    fields: Value,
    lines: Vec<String>,
}

pub fn run<T: Task>(task: &T, job: &Job, setting: Setting) -> Report {
    let started = Instant::now();
    let mut warnings = Vec::new();
    let mut report = Report::default();
    let error_line = |cause: &str| {
        // The full diagnostic goes to standard error, which is enough for a puzzle that is alone.
        Vec::from_iter((!setting.alone).then(|| plain::verdict("error", Style::Bad, &plain::printable(cause))))
    };
    // A fault with one puzzle must neither lose the others nor pass for a verdict.
    let told;
    (report.status, told) = match catch_unwind(AssertUnwindSafe(|| attempt(task, job, setting, started, &mut warnings)))
    {
        Ok(Ok(outcome)) => outcome,
        Ok(Err(error)) if error.kind() == ErrorKind::Stopped => {
            let line = plain::verdict("unknown", Style::Doubtful, &format!("{} while compiling", plain::stop_cause()));
            (Status::Stopped, Told { fields: task.json_if_unstarted(), lines: vec![line] })
        }
        Ok(Err(error)) => {
            report.diagnostics = error.diagnostics().to_vec();
            let status = if error.kind() == ErrorKind::BadInput { Status::BadInput } else { Status::Internal };
            (status, Told { fields: json::failure(&error), lines: error_line(error.diagnostics()[0].message()) })
        }
        Err(_) => {
            let cause =
                report.complaint.insert(format!("{}: internal error; please report it with the puzzle", job.file));
            (Status::Internal, Told { fields: json!({ "error": cause }), lines: error_line(cause) })
        }
    };
    report.output = if setting.json {
        json::line(job, told.fields, &warnings, job.reading + started.elapsed())
    } else {
        text::<T>(job, told.lines, setting.alone)
    };
    if !setting.alone {
        report.diagnostics.splice(..0, warnings);
    }
    report
}

fn attempt<T: Task>(
    task: &T,
    job: &Job,
    setting: Setting,
    started: Instant,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Status, Told), Error> {
    let input = job.input.as_ref().map_err(Error::clone)?;
    let search = task.search();
    let label = if setting.alone { String::new() } else { format!("{}: ", plain::origin(job)) };
    let mut watched = Options::new().on(&search.on).watch(move |progress| watch(&label, progress));
    if let Some(threads) = setting.threads {
        watched = watched.threads(threads);
    }
    let options = || match search.timeout {
        Some(timeout) => watched.clone().timeout(timeout.saturating_sub(started.elapsed())),
        None => watched.clone(),
    };
    let puzzle = input.compile(&options())?;
    *warnings = puzzle.warnings().to_vec();
    if setting.alone {
        CONSOLE.print(&Report { diagnostics: warnings.clone(), ..Report::default() });
    }
    let work = Work { input, puzzle, setting, options: &options };
    let found = task.run(&work)?;
    let further = task.warnings(&found);
    warnings.extend_from_slice(&further);
    if setting.alone && !further.is_empty() {
        CONSOLE.print(&Report { diagnostics: further, ..Report::default() });
    }
    let mut told = Told::default();
    if setting.json {
        told.fields = task.json(&found);
    } else {
        told.lines = task.plain(&found, &work, &plain::duration(job.reading + started.elapsed()));
    }
    Ok((task.status(&found), told))
}

/// All that standard output says about one puzzle. In a batch, it starts with where the puzzle came from.
fn text<T: Task>(job: &Job, mut lines: Vec<String>, alone: bool) -> String {
    if lines.is_empty() {
        return String::new();
    }
    lines.extend(job.input.iter().flat_map(plain::reading));
    if !alone && T::HAS_HEADING {
        lines.insert(0, CONSOLE.paint(&plain::origin(job), Style::Heading));
        lines.push(String::new());
    } else if !alone {
        lines[0].insert_str(0, &format!("{}: ", plain::origin(job)));
    }
    lines.join("\n") + "\n"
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
