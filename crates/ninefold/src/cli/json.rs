//! The lines of `--json`, around the library's own fields. Scripts rely on these fields: add to them, but never change one.

use crate::task::Job;
pub use ninefold::json::*;
use ninefold::{Diagnostic, Error};
use serde_json::{Value, json};
use std::time::Duration;

/// The line for one puzzle, around the command's own fields.
pub fn line(job: &Job, fields: Value, warnings: &[Diagnostic], time: Duration) -> String {
    let mut object = json!({ "file": job.file });
    if let Some(line) = job.line() {
        object["line"] = json!(line);
    }
    extend(&mut object, fields);
    if !job.recognised().is_empty() {
        object["recognised"] = json!(job.recognised());
    }
    if !job.unread().is_empty() {
        object["unread"] = json!(job.unread());
    }
    if !warnings.is_empty() {
        object["warnings"] = warnings.iter().map(diagnostic).collect();
    }
    object["ms"] = json!(time.as_micros() as f64 / 1000.0);
    format!("{object}\n")
}

/// The line for a file on which no work was done.
pub fn refusal(file: &str, cause: &str) -> String {
    format!("{}\n", json!({ "file": file, "error": cause, "ms": 0.0 }))
}

pub fn failure(error: &Error) -> Value {
    json!({ "error": error.to_string(), "diagnostics": error.diagnostics().iter().map(diagnostic).collect::<Value>() })
}

fn diagnostic(found: &Diagnostic) -> Value {
    let (line, column) = found.position().unzip();
    json!({ "file": found.file(), "line": line, "column": column, "message": found.message(), "hint": found.hint() })
}
