//! Results as JSON, for the program and the studio. Scripts rely on these fields: add to them, but never change one.
#![allow(missing_docs, reason = "docs/cli.md describes each field")]

use crate::{
    Addition, Audited, Breach, Candidates, Cell, Change, Clue, Ending, Explained, Layer, LayerStatus, Link, Progress,
    Solution, Solved, Step, Verdict,
};
use serde_json::{Map, Value, json};

pub fn solved(solved: &Solved, matches_stored: Option<bool>) -> Value {
    let mut object = json!({ "verdict": solved.verdict().to_string(), "digits": null, "layers": {} });
    if let Some(first) = solved.solutions().first() {
        extend(&mut object, solution(first));
    }
    if let Some(code) = settled_code(solved) {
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
    if let Some(matches) = matches_stored {
        object["matches_stored"] = json!(matches);
    }
    object["effort"] = effort(solved.progress());
    object
}

/// The solution code, but only if every solution has it.
pub fn settled_code(solved: &Solved) -> Option<&str> {
    solved.layers().find(|&layer| layer == ("digits", LayerStatus::Settled))?;
    solved.solutions().first()?.code()
}

pub fn audited(audited: &Audited) -> Value {
    let addition =
        |one: &Addition| json!({ "label": one.label(), "cells": cells(one.cells()), "solutions": one.solutions() });
    json!({
        "verdict": audited.verdict().to_string(),
        "complete": audited.is_complete(),
        "conflict": clues(audited.conflict()),
        "redundant": clues(audited.redundant()),
        "additions": audited.additions().iter().map(addition).collect::<Value>(),
    })
}

pub fn explained(explained: &Explained) -> Value {
    let mut object = json!({
        "steps": explained.steps().iter().map(step_json).collect::<Value>(),
        "solved": explained.ending() == Ending::Solved,
        "difficulty": explained.difficulty(),
        "ending": ending_name(explained.ending()),
    });
    if let Some(on_track) = explained.is_on_track() {
        object["on_track"] = json!(on_track);
    }
    object
}

pub fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Solved => "solved",
        Ending::Hinted => "hint",
        Ending::Ambiguous => "ambiguous",
        Ending::Contradiction => "contradiction",
        _ => "stopped",
    }
}

fn step_json(step: &Step) -> Value {
    let change = |one: &Change| json!({ "layer": one.layer(), "cells": cells(&one.place().cells()), "value": one.value(), "removed": one.removed() });
    let link = |one: &Link| json!({ "depth": one.depth(), "text": one.text(), "cells": cells(one.cells()) });
    json!({
        "technique": step.technique(),
        "grade": step.grade(),
        "text": step.text(),
        "clues": clues(step.clues()),
        "cells": cells(step.cells()),
        "changes": step.changes().iter().map(change).collect::<Value>(),
        "follows": step.follows().iter().map(change).collect::<Value>(),
        "chain": step.chain().iter().map(link).collect::<Value>(),
    })
}

pub fn candidates(one: &Candidates) -> Value {
    json!({ "layer": one.layer(), "cells": cells(&one.place().cells()), "possible": one.possible(), "open": one.open() })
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
