//! Drawings, which carry no rule but usually stand for one.

use super::constraints::{Constraints, place};
use super::entry::Entry;
use super::shapes;
use crate::canvas::{Form, Item, square};
use crate::infer::{self, Evidence};
use crate::json::{is_set, text};
use crate::puzzle::{Cell, Puzzle, call, without_repeats};
use crate::{Referee, Result};
use std::ops::Range;

pub const KEYS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

/// Keeps the drawings that no constraint explains, and infers the standard rules from them and the rules text.
/// What remains of either is reported.
pub fn read(
    puzzle: &mut Puzzle,
    document: Entry,
    squares: &[Entry],
    regions: &[Vec<Cell>],
    referee: Referee,
) -> Result<()> {
    puzzle.drawing = shapes::tints(squares);
    let mut items = shapes::coloured_cells(squares);
    let coloured = 0..items.len();
    // Each drawing's kind, its place and its items.
    let mut drawings = Vec::new();
    for key in KEYS {
        for json in document.list(key)? {
            let (entry, start) = (Entry { json, ..document }, items.len());
            if !(is_copy(entry, document) || (key == "cage" && read_special_cage(puzzle, entry)?)) {
                items.extend(shapes::of(key, entry));
                drawings.push((key, place(entry), start..items.len()));
            }
        }
    }
    puzzle.drawing.extend(items[coloured.end..].iter().flat_map(Item::painted));

    let regions = regions.iter().map(|region| region.iter().copied().filter_map(square).collect()).collect();
    let evidence = Evidence { items, regions, has_rows: true, flags: Vec::new() };
    let (are_read, sentences) = infer::further_rules(puzzle, &evidence, referee);
    let is_open =
        |id: usize| !are_read[id] && !matches!(&evidence.items[id].form, Form::Shape(shape) if shape.is_blank());
    let is_unread = |items: &Range<usize>| !are_read[items.clone()].contains(&true) || items.clone().any(is_open);
    for key in KEYS {
        let unread = drawings.iter().filter(|(kind, _, items)| *kind == key && is_unread(items));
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
fn is_copy(drawing: Entry, document: Entry) -> bool {
    let has = |key: &str| is_set(&document.json[key]) && super::is_known(key);
    if is_set(&drawing.json["fromConstraint"]) {
        let name = text(&drawing.json["fromConstraint"]).to_lowercase().replace([' ', '-'], "");
        return has(&name) || (name.ends_with("whispers") && has("whispers"));
    }
    let entries = || document.json.as_object().into_iter().flatten().filter(|(key, _)| !KEYS.contains(&key.as_str()));
    let constraints = || entries().filter(|(key, _)| has(key)).filter_map(|(_, list)| list.as_array()).flatten();
    let paths = |entry: &'_ serde_json::Value| entry["lines"].as_array().cloned().unwrap_or_default();
    if is_set(&drawing.json["isNewConstraint"]) || is_set(&drawing.json["isLLConstraint"]) {
        // These older tags name no constraint, so a line counts as a copy only if one runs along it.
        return paths(drawing.json).iter().all(|path| constraints().any(|entry| paths(entry).contains(path)));
    }
    // The first lockout script left its lines and their diamonds untagged.
    let lockouts: Vec<_> = document.list("lockout").unwrap_or_default().iter().flat_map(paths).collect();
    let is_end = |cell| {
        lockouts.iter().filter_map(|path| path.as_array()).any(|path| [path.first(), path.last()].contains(&cell))
    };
    match drawing.json["cells"].as_array() {
        Some(cells) => cells.len() == 1 && drawing.json["angle"] == 45 && is_end(cells.first()),
        None => !lockouts.is_empty() && paths(drawing.json).iter().all(|path| lockouts.contains(path)),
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
    if let Some(root @ 1..=9) = value.strip_prefix("DR").and_then(|root| root.parse::<i64>().ok()) {
        puzzle.clues.push(call!("digital_root_cage", without_repeats(&cage.cells("cells")?), root));
    } else if cage.json["unique"] == true && is_set(&cage.json["hidden"]) {
        puzzle.clues.push(call!("no_repeats", without_repeats(&cage.cells("cells")?)).undrawn());
    } else if cage.json["unique"] == true {
        // SudokuPad rewrites a killer cage like this.
        Constraints { regions: &[], clues: &mut puzzle.clues, unread: &mut puzzle.unread }.add("killercage", cage)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}
