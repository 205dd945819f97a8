//! What a rule adds to a document: its own entry, and any drawn copy of that.

use crate::fpuzzles::table::{DrawnCopy, Key};
use crate::grid::Square;
use crate::json::items;
use serde_json::{Value as Json, json};

/// Something that a document says.
pub enum Field {
    Flag(&'static str),
    /// One more in the list of this key.
    Entry(&'static str, Json),
    Given(Square, i64),
    Candidates(Square, Vec<i64>),
}

/// The entry, and its copy if it needs one.
pub fn with_copy(key: &Key, entry: Json) -> Vec<Field> {
    let Some(DrawnCopy { mut tag, mut colour, width }) = key.copy else { return vec![Field::Entry(key.name, entry)] };
    if key.name == "whispers" && entry["value"] == "4" {
        (tag, colour) = ("Dutch Whispers", "#FF9A00");
    }
    let line = items(&entry["lines"][0]);
    let ends = || line.first().into_iter().chain(line.last());
    let shape = |cell: &Json, size: f64, fill: &str, rim: &str| {
        json!({
            "cells": [cell], "baseC": fill, "outlineC": rim, "fontC": "#000000", "width": size, "height": size
        })
    };
    let text = |value: &Json, size: f64| {
        ("text", json!({ "cells": [entry["cell"]], "value": value, "fontC": colour, "size": size }))
    };
    let mut copies =
        Vec::from_iter((width > 0.0).then(|| ("line", json!({ "lines": [line], "outlineC": colour, "width": width }))));
    match key.name {
        "doublearrow" => copies.extend(ends().map(|end| ("circle", shape(end, 0.85, "#FFFFFF", colour)))),
        "slowthermometer" => copies.push(("circle", shape(&line[0], 0.8, colour, colour))),
        "lockout" => copies.extend(ends().map(|end| ("rectangle", shape(end, 0.55, "#E7E6FF", "#0000FF")))),
        "xsum" => copies.extend([text(&"◯".into(), 1.2), text(&entry["value"], 0.7)]),
        "skyscraper" => copies.extend([text(&"▯".into(), 1.2), text(&entry["value"], 0.7)]),
        _ if line.is_empty() => {
            copies.push(("cage", json!({ "cells": entry["cells"], "outlineC": colour, "fontC": "#000000" })))
        }
        _ => {}
    }
    let tagged = |(kind, mut copy): (&'static str, Json)| {
        copy["fromConstraint"] = tag.into();
        if kind == "rectangle" {
            copy["angle"] = 45.into();
        }
        Field::Entry(kind, copy)
    };
    copies.into_iter().map(tagged).chain([Field::Entry(key.name, entry)]).collect()
}
