//! The drawn copy of a userscript's constraint, which is all that SudokuPad and plain f-puzzles show of it.

use super::{Item, Json, json};

/// Each key, the name with which its copy is tagged, its colour, and the width of its line.
const LOOKS: [(&str, &str, &str, f64); 15] = [
    ("renban", "Renban", "#F067F0", 0.25),
    ("whispers", "German Whispers", "#67F067", 0.1875),
    ("regionsumline", "Region Sum Line", "#2ECBFF", 0.15625),
    ("entropicline", "Entropic Line", "#FFCCAA", 0.15625),
    ("modularline", "Modular Line", "#33BBBB", 0.15625),
    ("nabner", "Nabner", "#C9C883", 0.25),
    ("zipperline", "Zipper Line", "#CDB1EC", 0.15625),
    ("doublearrow", "Double Arrow", "#C54B8B", 0.15),
    ("slowthermometer", "Slow Thermometer", "#6495ED", 0.3),
    ("lockout", "Lockout", "#AABEEF", 0.2),
    ("rowindexer", "Row Indexer", "#7CC77C", 0.0),
    ("columnindexer", "Column Indexer", "#C77C7C", 0.0),
    ("boxindexer", "Box Indexer", "#7C7CC7", 0.0),
    ("xsum", "X Sum", "#000000", 0.0),
    ("skyscraper", "Skyscraper", "#000000", 0.0),
];

/// The entry, and its copy if it needs one.
pub fn with_copy(key: &'static str, entry: Json) -> Vec<Item> {
    let Some(&(_, mut name, mut colour, width)) = LOOKS.iter().find(|look| look.0 == key) else {
        return vec![Item::Entry(key, entry)];
    };
    if key == "whispers" && entry["value"] == "4" {
        (name, colour) = ("Dutch Whispers", "#FF9A00");
    }
    let line = entry["lines"][0].as_array().map_or(&[][..], Vec::as_slice);
    let ends = || line.first().into_iter().chain(line.last());
    let shape = |cell: &Json, size: f64, fill: &str, rim: &str| json!({ "cells": [cell], "baseC": fill, "outlineC": rim, "fontC": "#000000", "width": size, "height": size });
    let text = |value: &Json, size: f64| {
        ("text", json!({ "cells": [entry["cell"]], "value": value, "fontC": colour, "size": size }))
    };
    let mut copies =
        Vec::from_iter((width > 0.0).then(|| ("line", json!({ "lines": [line], "outlineC": colour, "width": width }))));
    match key {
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
        copy["fromConstraint"] = name.into();
        if kind == "rectangle" {
            copy["angle"] = 45.into();
        }
        Item::Entry(kind, copy)
    };
    copies.into_iter().map(tagged).chain([Item::Entry(key, entry)]).collect()
}
