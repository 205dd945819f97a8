//! Making one document of all the puzzles. It is written only if each of them could be converted.

use super::Convert;
use super::format::{Body, Converted, Note, PuzzleJson};
use crate::console::{CONSOLE, Report};
use crate::status::Status;
use crate::task::{self, Conditions, Job, Outcome, Task};
use crate::{batch, json, output, plain, refusal};
use ninefold_core::{Paper, Picture};
use std::io::IsTerminal;
use std::time::Instant;

/// A PDF is put together in memory.
const MOST_PUZZLES: usize = 2000;

pub fn write(convert: &Convert, json: bool) -> Status {
    let started = Instant::now();
    let refuse = |cause| refusal::refuse(&convert.files[0], cause, json);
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
    let Converted { body, note, warnings, status } = match gather(convert, &jobs, json) {
        Ok(whole) => whole,
        Err(report) => return CONSOLE.print(&report),
    };

    let bytes = match &body {
        Body::Text(text) if !text.ends_with('\n') => [text.as_bytes(), b"\n"].concat(),
        Body::Text(text) => text.clone().into_bytes(),
        Body::Bytes(bytes) => bytes.clone(),
        Body::Nothing | Body::Pages(_) => Vec::new(),
    };
    let written = match convert.destination() {
        Some(path) => match output::write_atomically(path, &bytes) {
            Ok(()) => json::field("output", Some(path.to_string_lossy().into_owned())),
            Err(error) => return refuse(format!("cannot write {}: {error}", path.display())),
        },
        None if json => json::field(convert.to.name(), body.text()),
        None => {
            CONSOLE.write(&bytes);
            return status;
        }
    };
    let fields = json::Both { first: note, second: written };
    let output = if json { json::puzzle_line(&jobs[0], fields, &warnings, started.elapsed()) } else { String::new() };
    CONSOLE.print(&Report { output, status, ..Report::default() })
}

fn objection_to_places(convert: &Convert, json: bool) -> Option<String> {
    let name = convert.to.name();
    match convert.destination() {
        _ if convert.files.iter().filter(|&file| file == "-").count() > 1 => Some(refusal::READ_ONCE.into()),
        Some(path) => super::destination::objection(convert, path),
        None => (convert.to.is_binary() && !json && std::io::stdout().is_terminal())
            .then(|| format!("a .{name} file cannot be shown in a terminal; add -o puzzle.{name}")),
    }
}

/// All the puzzles as one, or the report on the first that failed.
fn gather(convert: &Convert, jobs: &[Job], json: bool) -> Result<Converted, Report> {
    let conditions = Conditions { json, alone: true, threads: convert.search.threads };
    let (mut whole, mut pictures, mut puzzles) = (Converted::default(), Vec::new(), Vec::new());
    for job in jobs {
        let Outcome { report, found, warnings } = task::run(convert, job, conditions);
        let complaint = |cause: String| Some(format!("{}: {cause}", plain::origin(job)));
        let part = match found {
            Some(Converted { body: Body::Nothing, status, .. }) => {
                let cause = match status {
                    Status::Stopped => plain::stop_cause(),
                    _ if job.recognised().is_empty() && job.unread().is_empty() => "the rules allow none",
                    _ => "the rules as read allow none, but Ninefold may have misread them",
                };
                let complaint = complaint(format!("there is no solution to draw: {cause}"));
                return Err(Report { complaint, ..report });
            }
            Some(_) if CONSOLE.is_interrupted() => return Err(Report { status: Status::Stopped, ..Report::default() }),
            Some(part) => part,
            // Standard output is for the document alone.
            None if report.status == Status::Stopped && !json => {
                let complaint = complaint(format!("{} while compiling", plain::stop_cause()));
                return Err(Report { output: String::new(), complaint, ..report });
            }
            None => return Err(report),
        };
        whole.status = whole.status.max(part.status);
        whole.warnings.extend(warnings);
        whole.note = part.note.clone();
        let (file, line, unread) = (job.file.clone(), job.line(), job.unread().into());
        puzzles.push(PuzzleJson { file, line, unread, note: part.note });
        match part.body {
            Body::Pages(pages) => pictures.extend(pages),
            body => whole.body = body,
        }
    }
    if !pictures.is_empty() {
        let is_letter = convert.paper.as_ref().is_some_and(|paper| paper.eq_ignore_ascii_case("letter"));
        let paper = if is_letter { Paper::Letter } else { Paper::A4 };
        whole.body = Body::Bytes(Picture::pdf(&pictures, paper));
    }
    if jobs.len() > 1 {
        whole.note = Some(Note::Puzzles(puzzles));
    }
    Ok(whole)
}
