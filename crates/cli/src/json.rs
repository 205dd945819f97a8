//! The lines of `--json`, around each command's own fields. Scripts rely on them: add to them, but never change one.

use crate::task::Job;
use ninefold_core::{Diagnostic, Error};
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Serialize)]
struct Line<'a, Fields> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(flatten)]
    fields: Fields,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    recognised: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<DiagnosticJson<'a>>,
    ms: f64,
}

impl<'a, Fields> Line<'a, Fields> {
    fn new(file: &'a str, fields: Fields, time: Duration) -> Self {
        let ms = time.as_micros() as f64 / 1000.0;
        Self { file, line: None, fields, recognised: &[], unread: &[], warnings: Vec::new(), ms }
    }
}

/// The line for one puzzle.
pub fn puzzle_line(job: &Job, fields: impl Serialize, warnings: &[Diagnostic], time: Duration) -> String {
    let (recognised, unread, warnings) = (job.recognised(), job.unread(), DiagnosticJson::all(warnings));
    line(&Line { line: job.line(), recognised, unread, warnings, ..Line::new(&job.file, fields, time) })
}

/// The line for a file from which no puzzle was read.
pub fn file_line(file: &str, fields: impl Serialize, time: Duration) -> String {
    line(&Line::new(file, fields, time))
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
