//! Making one document of all the puzzles. It is written only if each of them could be converted.

use super::format::{Body, Converted};
use super::{Convert, Paper};
use crate::arguments::Search;
use crate::console::{CONSOLE, Report};
use crate::status::Status;
use crate::task::{self, Job, Setting, Task, Work};
use crate::{batch, json, output, plain};
use ninefold::{Diagnostic, Error, Picture};
use serde_json::{Value, json};
use std::io::IsTerminal;
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

/// A PDF is put together in memory.
const MOST_PUZZLES: usize = 2000;

pub fn write(convert: &Convert, json: bool) -> Status {
    let started = Instant::now();
    let refuse = |cause| batch::refuse(&convert.files[0], cause, json);
    if let Some(objection) = convert.objection(false, json).or_else(|| objection_to_places(convert, json)) {
        return refuse(objection);
    }
    let jobs = convert.files.iter().flat_map(|file| batch::read(file, &convert.search));
    let jobs: Vec<_> = jobs.take(MOST_PUZZLES + 1).collect();
    let too_many = || (jobs.len() > MOST_PUZZLES).then(|| format!("a PDF takes at most {MOST_PUZZLES} puzzles"));
    if let Some(objection) = convert.objection(jobs.len() > 1, json).or_else(too_many) {
        return refuse(objection);
    }
    CONSOLE.catch_interrupts();
    let Converted { body, mut fields, warnings, status } = match gather(convert, &jobs, json) {
        Ok(whole) => whole,
        Err(report) => return CONSOLE.print(&report),
    };

    let bytes = match &body {
        Body::Text(text) if !text.ends_with('\n') => [text.as_bytes(), b"\n"].concat(),
        Body::Text(text) => text.clone().into_bytes(),
        Body::Bytes(bytes) => bytes.clone(),
        Body::Nothing | Body::Pages(_) => Vec::new(),
    };
    match convert.destination() {
        Some(path) => match output::write_atomically(path, &bytes) {
            Ok(()) => fields["output"] = json!(path.to_string_lossy()),
            Err(error) => return refuse(format!("cannot write {}: {error}", path.display())),
        },
        None if json => fields[convert.to.name()] = body.json(),
        None => CONSOLE.write(&bytes),
    }
    let output = if json { json::line(&jobs[0], fields, &warnings, started.elapsed()) } else { String::new() };
    CONSOLE.print(&Report { output, status, ..Report::default() })
}

fn objection_to_places(convert: &Convert, json: bool) -> Option<String> {
    let name = convert.to.name();
    match convert.destination() {
        _ if convert.files.iter().filter(|&file| file == "-").count() > 1 => Some(batch::READ_ONCE.into()),
        Some(path) => super::destination::objection(convert, path),
        None => (convert.to.is_binary() && !json && std::io::stdout().is_terminal())
            .then(|| format!("a .{name} file cannot be shown in a terminal; add -o puzzle.{name}")),
    }
}

/// All the puzzles as one, or the report on the first that failed.
fn gather(convert: &Convert, jobs: &[Job], json: bool) -> Result<Converted, Report> {
    let (sender, receiver) = channel();
    let (keeper, setting) =
        (Keeper { convert, sender }, Setting { json, alone: true, threads: convert.search.threads });
    let (mut whole, mut pictures, mut parts) = (Converted::default(), Vec::new(), Vec::new());
    for job in jobs {
        let mut report = task::run(&keeper, job, setting);
        let origin = plain::origin(job);
        let mut part = match receiver.try_recv() {
            Ok(Converted { body: Body::Nothing, status, .. }) => {
                let cause = if status == Status::Stopped {
                    plain::stop_cause()
                } else if job.recognised().is_empty() && job.unread().is_empty() {
                    "the rules allow none"
                } else {
                    "the rules as read allow none, but Ninefold may have misread them"
                };
                return Err(Report {
                    complaint: Some(format!("{origin}: there is no solution to draw: {cause}")),
                    ..report
                });
            }
            Ok(_) if CONSOLE.is_interrupted() => return Err(Report { status: Status::Stopped, ..Report::default() }),
            Ok(part) => part,
            // Standard output is for the document alone.
            Err(_) if report.status == Status::Stopped && !json => {
                report.output.clear();
                return Err(Report {
                    complaint: Some(format!("{origin}: {} while compiling", plain::stop_cause())),
                    ..report
                });
            }
            Err(_) => return Err(report),
        };
        whole.status = whole.status.max(part.status);
        whole.warnings.append(&mut part.warnings);
        let mut summary = json!({ "file": job.file, "line": job.line(), "unread": job.unread() });
        json::extend(&mut summary, part.fields.clone());
        parts.push(summary);
        match part.body {
            Body::Pages(pages) => pictures.extend(pages),
            body => whole.body = body,
        }
        whole.fields = part.fields;
    }
    if !pictures.is_empty() {
        let paper = if let Some(Paper::Letter) = convert.paper { ninefold::Paper::Letter } else { ninefold::Paper::A4 };
        whole.body = Body::Bytes(Picture::pdf(&pictures, paper));
    }
    if jobs.len() > 1 {
        whole.fields = json!({ "puzzles": parts });
    }
    Ok(whole)
}

/// Converts a puzzle as any command treats one, but hands the result on instead of printing it.
struct Keeper<'a> {
    convert: &'a Convert,
    sender: Sender<Converted>,
}

impl Task for Keeper<'_> {
    type Found = (Status, Value, Vec<Diagnostic>);

    fn files(&self) -> &[std::ffi::OsString] {
        self.convert.files()
    }

    fn search(&self) -> Search {
        self.convert.search()
    }

    fn run(&self, work: &Work) -> Result<Self::Found, Error> {
        let mut converted = self.convert.convert(work)?;
        let found = (converted.status, converted.fields.clone(), converted.warnings.clone());
        converted.warnings.splice(..0, work.puzzle.warnings().iter().cloned());
        self.sender.send(converted).expect("the receiver outlives the task");
        Ok(found)
    }

    fn status(&self, found: &Self::Found) -> Status {
        found.0
    }

    fn warnings(&self, found: &Self::Found) -> Vec<Diagnostic> {
        found.2.clone()
    }

    /// Printed only if there is nothing to write.
    fn json(&self, found: &Self::Found) -> Value {
        self.convert.json(&Converted { fields: found.1.clone(), ..Converted::default() })
    }

    fn json_if_unstarted(&self) -> Value {
        self.convert.json_if_unstarted()
    }

    fn plain(&self, _: &Self::Found, _: &Work, _: &str) -> Vec<String> {
        Vec::new()
    }
}
