//! Drawings, which carry no rule but usually stand for one.

use super::constraints::place;
use super::entry::{Entry, is_set, text};
use super::shapes;
use crate::Result;
use crate::puzzle::{Puzzle, call, without_repeats};

pub const KEYS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

/// Keeps the drawings that no constraint explains, and reports each kind.
pub fn read(puzzle: &mut Puzzle, document: Entry) -> Result<()> {
    for key in KEYS {
        let mut places = Vec::new();
        for json in document.list(key)? {
            let entry = Entry { json, ..document };
            if !(is_copy(entry, document) || (key == "cage" && read_special_cage(puzzle, entry)?)) {
                places.push(place(entry));
                puzzle.drawing.extend(shapes::of(key, entry));
            }
        }
        match &places[..] {
            [] => {}
            [only] => puzzle.unread.push(format!("the drawn {key} at {only}")),
            [first, ..] => puzzle.unread.push(format!("{} drawn {key}s, the first at {first}", places.len())),
        }
    }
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

/// Reads a cage whose value is a setting of SudokuPad or a digital root. Says whether it was one.
fn read_special_cage(puzzle: &mut Puzzle, cage: Entry) -> Result<bool> {
    let value = text(&cage.json["value"]);
    if let Some(root @ 1..=9) = value.strip_prefix("DR").and_then(|root| root.parse::<i64>().ok()) {
        puzzle.clues.push(call!("digital_root_cage", without_repeats(&cage.cells("cells")?), root));
        return Ok(true);
    }
    match value.split_once(':').map(|(key, content)| (key, content.trim())) {
        Some(("title", title)) => title.clone_into(&mut puzzle.title),
        Some(("author", author)) => author.clone_into(&mut puzzle.author),
        Some(("rules", rules)) => puzzle.rules = format!("{}\n{rules}", puzzle.rules),
        Some(("solution" | "msgcorrect" | "msgincorrect" | "msgvalid" | "msginvalid" | "msgunknown", _)) => {}
        _ => return Ok(value == "FOW" || value == "FOGLIGHT"),
    }
    Ok(true)
}
