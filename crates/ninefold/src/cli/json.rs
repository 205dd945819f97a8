//! Results as JSON. Scripts rely on these fields: add to them, but never change one.

use crate::task::Job;
use ninefold::{Breach, Cell, Clue, Diagnostic, Error, Layer, Progress, Solution};
use serde_json::{Map, Value, json};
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

pub fn extend(object: &mut Value, fields: Value) {
    if let (Value::Object(object), Value::Object(fields)) = (object, fields) {
        object.extend(fields);
    }
}

pub fn solution(solution: &Solution) -> Value {
    let layers: Map<_, _> = solution.layers().map(|(name, value)| (name.to_owned(), layer(value))).collect();
    json!({ "digits": solution.digits(), "layers": layers })
}

fn layer(layer: &Layer) -> Value {
    match layer {
        Layer::Shading(listed) | Layer::Path(listed) | Layer::Loop(listed) => cells(listed),
        Layer::Regions(labels) => json!(labels),
        Layer::Numbers(numbers) | Layer::ExtraCells(numbers) => json!(numbers),
        Layer::Number(number) => json!(number),
        _ => Value::Null,
    }
}

pub fn breaches(breaches: &[Breach]) -> Value {
    let breach = |found: &Breach| json!({ "rule": found.rule(), "cells": cells(found.cells()), "message": found.message(), "line": found.line() });
    breaches.iter().map(breach).collect()
}

pub fn clues(clues: &[Clue]) -> Value {
    let clue = |one: &Clue| json!({ "label": one.label(), "cells": cells(one.cells()), "rule": one.rule(), "line": one.line(), "forbids": one.forbids() });
    clues.iter().map(clue).collect()
}

pub fn cells(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}

pub fn effort(progress: Progress) -> Value {
    json!({ "decisions": progress.decisions(), "conflicts": progress.conflicts() })
}

fn diagnostic(found: &Diagnostic) -> Value {
    let (line, column) = found.position().unzip();
    json!({ "file": found.file(), "line": line, "column": column, "message": found.message(), "hint": found.hint() })
}
