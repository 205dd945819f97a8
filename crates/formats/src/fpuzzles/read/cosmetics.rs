//! Drawings, which carry no rule but usually stand for one.

use super::constraints::killer_cage;
use super::entry::Entry;
use super::shapes;
use crate::drawing::{MarkKind, painted};
use crate::fpuzzles::table::{COSMETICS, is_known};
use crate::infer;
use crate::json::{is_set, items, set_fields, text};
use crate::puzzle::{Puzzle, call};
use crate::reading::{Referee, Result};
use serde_json::Value as Json;
use std::ops::Range;

/// Keeps the drawings that no constraint explains, and infers the standard rules from them and the rules text.
/// What remains of either is reported.
pub fn read(puzzle: &mut Puzzle, document: Entry, cells: &[Entry], referee: Referee) -> Result<()> {
    let (mut marks, tints) = shapes::coloured_cells(puzzle.grid, cells);
    let coloured = 0..marks.len();
    // Each drawing's kind, its place and its marks.
    let mut drawings = Vec::new();
    for key in COSMETICS {
        for json in document.list(key)? {
            let (entry, start) = (Entry { json, ..document }, marks.len());
            if !(is_copy(json, document.json) || (key == "cage" && read_special_cage(puzzle, entry)?)) {
                marks.extend(shapes::of(key, entry));
                drawings.push((key, entry.place(), start..marks.len()));
            }
        }
    }
    puzzle.drawing = tints.into_iter().chain(marks[coloured.end..].iter().flat_map(painted)).collect();

    let (are_read, sentences) = infer::further_rules(puzzle, &marks, referee);
    let is_open = |id: usize| !are_read[id] && !matches!(&marks[id].form, MarkKind::Shape(shape) if shape.is_blank());
    let is_unread = |ids: &Range<usize>| !are_read[ids.clone()].contains(&true) || ids.clone().any(is_open);
    for key in COSMETICS {
        let unread = drawings.iter().filter(|(kind, _, ids)| *kind == key && is_unread(ids));
        match unread.map(|(_, place, _)| place).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => puzzle.unread.push(format!("the drawn {key} at {only}")),
            ref places => puzzle.unread.push(format!("{} drawn {key}s, the first at {}", places.len(), places[0])),
        }
    }
    if are_read[coloured].contains(&false) && (puzzle.rules.is_empty() || !sentences.is_empty()) {
        puzzle.unread.push("the colours of cells".to_owned());
    }
    puzzle.unread.extend(sentences);
    Ok(())
}

/// Whether a userscript drew this to show a constraint that the document also holds.
fn is_copy(drawing: &Json, document: &Json) -> bool {
    let has = |key: &str| is_set(&document[key]) && is_known(key);
    if is_set(&drawing["fromConstraint"]) {
        let name = text(&drawing["fromConstraint"]).to_lowercase().replace([' ', '-'], "");
        return has(&name) || (name.ends_with("whispers") && has("whispers"));
    }
    let paths_of = |key: &str| items(&document[key]).iter().flat_map(|entry| items(&entry["lines"]));
    let runs_along = |key: &str, path| paths_of(key).any(|other| other == path);
    let paths = items(&drawing["lines"]);
    if is_set(&drawing["isNewConstraint"]) || is_set(&drawing["isLLConstraint"]) {
        // These older tags name no constraint, so a line counts as a copy only if one runs along it.
        let keys = || set_fields(document).filter(|key| is_known(key) && !COSMETICS.contains(key));
        return paths.iter().all(|path| keys().any(|key| runs_along(key, path)));
    }
    // The first lockout script left its lines and their diamonds untagged.
    let is_end = |cell| paths_of("lockout").map(items).any(|path| [path.first(), path.last()].contains(&cell));
    match drawing["cells"].as_array() {
        Some(cells) => cells.len() == 1 && drawing["angle"] == 45 && is_end(cells.first()),
        None => paths_of("lockout").next().is_some() && paths.iter().all(|path| runs_along("lockout", path)),
    }
}

/// Whether SudokuPad takes a cage's value for a setting, such as `title: Mine`, and hides the cage.
pub fn is_metadata(value: &str) -> bool {
    value.split_once(':').is_some_and(|(key, _)| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase()))
}

/// Reads a cage that is more than a drawing, or less. Says whether it was one.
fn read_special_cage(puzzle: &mut Puzzle, cage: Entry) -> Result<bool> {
    let value = text(&cage.json["value"]);
    if is_metadata(&value) || value == "FOW" || value == "FOGLIGHT" {
        return Ok(true);
    }
    let clue = match value.strip_prefix("DR").and_then(|root| root.parse::<i64>().ok()) {
        Some(root @ 1..=9) => call!("digital_root_cage", cage.distinct_cells()?, root),
        _ if cage.json["unique"] != true => return Ok(false),
        _ if is_set(&cage.json["hidden"]) => call!("no_repeats", cage.distinct_cells()?).undrawn(),
        // SudokuPad rewrites a killer cage like this.
        _ => killer_cage(puzzle, cage)?,
    };
    puzzle.clues.push(clue);
    Ok(true)
}
