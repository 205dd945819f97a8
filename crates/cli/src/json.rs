//! The lines of `--json`, around each command's own fields. Scripts rely on them: add to them, but never change one.

use crate::task::Job;
use ninefold_core::{Diagnostic, Error};
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// What comes before a command's fields.
#[derive(Serialize)]
struct Origin<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
}

/// What comes after them.
#[derive(Default, Serialize)]
struct Remarks<'a> {
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    recognised: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<DiagnosticJson<'a>>,
    ms: f64,
}

fn ms(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn around<'a>(job: &'a Job, warnings: &'a [Diagnostic], time: Duration) -> (Origin<'a>, Remarks<'a>) {
    let (recognised, unread, warnings) = (job.recognised(), job.unread(), DiagnosticJson::all(warnings));
    (Origin { file: &job.file, line: job.line() }, Remarks { recognised, unread, warnings, ms: ms(time) })
}

fn whole_line(origin: Origin, fields: impl Serialize, remarks: Remarks) -> String {
    line(&Both { first: origin, second: Both { first: fields, second: remarks } })
}

/// The line for one puzzle.
pub fn puzzle_line(job: &Job, fields: impl Serialize, warnings: &[Diagnostic], time: Duration) -> String {
    let (origin, remarks) = around(job, warnings, time);
    whole_line(origin, fields, remarks)
}

/// The same with no warnings, for fields that are already written as an object.
pub fn spliced_line(job: &Job, fields: &str, time: Duration) -> String {
    let (origin, remarks) = around(job, &[], time);
    let (origin, remarks) = (line(&origin), line(&remarks));
    [&origin[..origin.len() - "}\n".len()], &fields[1..fields.len() - 1], &remarks[1..]].join(",")
}

/// The line for a file from which no puzzle was read.
pub fn file_line(file: &str, fields: impl Serialize, time: Duration) -> String {
    whole_line(Origin { file, line: None }, fields, Remarks { ms: ms(time), ..Remarks::default() })
}

pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types are JSON") + "\n"
}

/// An object with just one field.
pub fn field<T>(name: impl Into<String>, value: T) -> BTreeMap<String, T> {
    BTreeMap::from([(name.into(), value)])
}

/// The fields of one value, and then those of another.
#[derive(Serialize)]
pub struct Both<First, Second> {
    #[serde(flatten)]
    pub first: First,
    #[serde(flatten)]
    pub second: Second,
}

/// The fields for an error of the library's.
#[derive(Serialize)]
pub struct Failure<'a> {
    error: String,
    diagnostics: Vec<DiagnosticJson<'a>>,
}

pub fn failure(error: &Error) -> Failure<'_> {
    Failure { error: error.to_string(), diagnostics: DiagnosticJson::all(error.diagnostics()) }
}

/// An error or a warning.
#[derive(Serialize)]
struct DiagnosticJson<'a> {
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
    message: &'a str,
    hint: Option<&'a str>,
}

impl<'a> DiagnosticJson<'a> {
    fn all(diagnostics: &'a [Diagnostic]) -> Vec<Self> {
        let convert = |found: &'a Diagnostic| {
            let (line, column) = found.position().unzip();
            Self { file: found.file(), line, column, message: found.message(), hint: found.hint() }
        };
        diagnostics.iter().map(convert).collect()
    }
}
