//! Results as JSON. Scripts rely on these fields: add to them, but never change one.

use crate::task::{Goal, Job, Outcome};
use ninefold::{Breach, Cell, Checked, Diagnostic, Error, Layer, LayerStatus, Progress, Solution, Solved, Verdict};
use serde_json::{Map, Value, json};
use std::time::Duration;

/// The line for one puzzle.
pub fn line(job: &Job, goal: &Goal, outcome: &Outcome, warnings: &[Diagnostic], time: Duration) -> String {
    let mut object = json!({ "file": job.file });
    if let Some(line) = job.line() {
        object["line"] = json!(line);
    }
    let fields = match (outcome, goal) {
        (Outcome::Solved(_, found), _) => solved(found),
        (Outcome::Counted(found), _) => {
            json!({ "count": found.count(), "complete": found.is_complete(), "effort": effort(found.progress()) })
        }
        (Outcome::Checked(found), _) => checked(found),
        (Outcome::Converted(text), _) => json!({ "nine": text }),
        (Outcome::Unstarted, Goal::Solve) => json!({ "verdict": "unknown", "digits": null, "layers": {} }),
        (Outcome::Unstarted, Goal::Count { .. }) => json!({ "count": 0, "complete": false }),
        (Outcome::Unstarted, Goal::Check { .. }) => json!({ "ok": null, "complete": false, "broken": [] }),
        (Outcome::Unstarted, Goal::Convert) => json!({ "nine": null }),
        (Outcome::Failed(error), _) => failure(error),
        (Outcome::Refused(cause, _), _) => json!({ "error": cause }),
    };
    extend(&mut object, fields);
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

fn extend(object: &mut Value, fields: Value) {
    if let (Value::Object(object), Value::Object(fields)) = (object, fields) {
        object.extend(fields);
    }
}

fn solved(solved: &Solved) -> Value {
    let mut object = json!({ "verdict": solved.verdict().to_string(), "digits": null, "layers": {} });
    if let Some(first) = solved.solutions().first() {
        extend(&mut object, solution(first));
    }
    if let Some(code) = crate::plain::settled_code(solved) {
        object["code"] = json!(code);
    }
    match solved.verdict() {
        Verdict::Multiple => {
            let settled = |status| (status != LayerStatus::Undetermined).then_some(status == LayerStatus::Settled);
            object["second"] = solution(&solved.solutions()[1]);
            object["differences"] = solved.differences().map(|(layer, at)| (layer, cells(at))).collect();
            object["settled"] = solved.layers().map(|(layer, status)| (layer, settled(status))).collect();
        }
        Verdict::None => object["clash"] = breaches(solved.clash()),
        _ if !solved.known_digits().is_empty() => object["known"] = json!(solved.known_digits()),
        _ => {}
    }
    object["effort"] = effort(solved.progress());
    object
}

fn solution(solution: &Solution) -> Value {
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

fn checked(checked: &Checked) -> Value {
    let mut object =
        json!({ "ok": checked.ok(), "complete": checked.is_complete(), "broken": breaches(checked.broken()) });
    if let Some(completable) = checked.completable() {
        object["completable"] = json!(completable);
    }
    object
}

fn breaches(breaches: &[Breach]) -> Value {
    let breach = |found: &Breach| json!({ "rule": found.rule(), "cells": cells(found.cells()), "message": found.message(), "line": found.line() });
    breaches.iter().map(breach).collect()
}

fn cells(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}

fn effort(progress: Progress) -> Value {
    json!({ "decisions": progress.decisions(), "conflicts": progress.conflicts() })
}

fn diagnostic(found: &Diagnostic) -> Value {
    let (line, column) = found.position().unzip();
    json!({ "file": found.file(), "line": line, "column": column, "message": found.message(), "hint": found.hint() })
}
