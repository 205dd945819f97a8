//! Fog of war.

use super::fields::{list, squares, text};
use super::grid::Frame;
use crate::canvas::{Square, cell};
use crate::puzzle::{Cell, Fog};
use serde_json::Value as Json;

/// Whether a cage only says which cells are clear.
pub fn is_light(cage: &Json) -> bool {
    let value = text(&cage["value"]).to_ascii_lowercase();
    value.trim() == "foglight" || value.starts_with("foglight:")
}

pub fn read(json: &Json, frame: Frame) -> Option<Fog> {
    let cells = |squares: Vec<Square>| -> Vec<Cell> {
        squares.into_iter().filter_map(|square| frame.inner(square)).map(cell).collect()
    };
    let lights: Vec<_> = list(&json["cages"]).iter().filter(|cage| is_light(cage)).collect();
    let effects = list(&json["triggereffect"]).iter().filter(|link| link["effect"]["type"] == "foglight");
    let triggers: Vec<_> = effects
        .map(|link| (cells(squares(&link["trigger"]["cell"])), cells(squares(&link["effect"]["cells"]))))
        .filter(|(when, reveals)| !when.is_empty() && !reveals.is_empty())
        .collect();
    let lists = lights.iter().flat_map(|cage| [&cage["cells"], &cage["value"]]).chain([&json["foglight"]]);
    let mut lit = cells(lists.flat_map(squares).collect());
    lit.sort_unstable();
    lit.dedup();
    (json["foglight"].is_array() || !lights.is_empty() || !triggers.is_empty()).then_some(Fog { lit, triggers })
}
