//! What only a player needs: the stored solution and the fog.

use super::entry::Entry;
use crate::json::{integer, is_set, text};
use crate::puzzle::{Cell, Fog, without_repeats};
use serde_json::Value as Json;

/// The stated solution, or else a grid that was saved when it was full. Empty if there is neither.
pub fn solution(document: Entry, squares: &[Entry]) -> Vec<Option<i64>> {
    let in_cage = cages(document).find_map(|(value, _)| Some(Json::from(value.strip_prefix("solution:")?.trim())));
    let stated = [&document.json["solution"], &document.json["metadata"]["solution"]];
    let entries: Vec<Json> = match stated.into_iter().chain(&in_cage).find(|solution| is_set(solution)) {
        Some(Json::Array(entries)) => entries.clone(),
        Some(Json::String(list)) if list.contains(',') => list.split(',').map(Json::from).collect(),
        Some(symbols) => text(symbols).chars().map(|symbol| symbol.to_string().into()).collect(),
        None => return finished_grid(squares).unwrap_or_default(),
    };
    let digits = entries.iter().map(|entry| document.digit(entry).ok());
    if entries.len() == squares.len() { digits.collect() } else { Vec::new() }
}

fn finished_grid(squares: &[Entry]) -> Option<Vec<Option<i64>>> {
    let digits: Vec<_> = squares.iter().map(|square| square.digit(&square.json["value"]).ok()).collect();
    let size = squares.first()?.size as usize;
    let is_house = |line: Vec<Option<i64>>| !line.contains(&None) && without_repeats(&line) == line;
    let row = |row: usize| digits[row * size..][..size].to_vec();
    let column = |column: usize| digits.iter().copied().skip(column).step_by(size).collect();
    (0..size).all(|line| is_house(row(line)) && is_house(column(line))).then_some(digits)
}

/// Each drawn cage's value and cells.
fn cages(document: Entry<'_>) -> impl Iterator<Item = (String, &Json)> {
    document.list("cage").unwrap_or_default().iter().map(|cage| (text(&cage["value"]), &cage["cells"]))
}

pub fn fog(document: Entry) -> Option<Fog> {
    let marked = |key: &str, mark: &str| -> Vec<Cell> {
        let in_cages = cages(document).filter(|(value, _)| value == mark).map(|(_, cells)| cells);
        in_cages.chain([&document.json[key]]).flat_map(|cells| document.cells_on_grid(cells)).collect()
    };
    let mut lit = marked("foglight", "FOGLIGHT");
    for lamp in marked("fogofwar", "FOW") {
        let Cell::Grid { row, column } = lamp else { continue };
        let around = |place: u32| place.saturating_sub(1)..document.size.min(place + 2);
        lit.extend(around(row).flat_map(|row| around(column).map(move |column| Cell::Grid { row, column })));
    }
    lit.sort();
    lit.dedup();
    let is_switched_on = document.list("negative").unwrap_or_default().iter().any(|name| name == "foglight");
    let triggers = document.list("triggereffect").unwrap_or_default().iter().filter_map(|rule| trigger(document, rule));
    (is_switched_on || !lit.is_empty()).then(|| Fog { lit, triggers: triggers.collect() })
}

fn trigger(document: Entry, rule: &Json) -> Option<(Vec<Cell>, Vec<Cell>)> {
    let cells = |names: &Json| -> Vec<Cell> {
        let cell = |name: &str| {
            let (row, column) = name.trim_matches([',', ' ']).split_once('c')?;
            document.at(integer(&row.into())?, integer(&column.into())?)
        };
        text(names).to_ascii_lowercase().split('r').filter_map(cell).collect()
    };
    let when = cells(&rule["trigger"]["cell"]);
    (rule["effect"]["type"] == "foglight" && !when.is_empty()).then(|| (when, cells(&rule["effect"]["cells"])))
}
