//! Fog of war.

use crate::grid::{Frame, Square, square_at, step};
use crate::json::items;
use crate::puzzle::Fog;
use crate::sudokupad::fields::{point, squares, text};
use serde_json::Value as Json;
use std::borrow::Cow;
use std::collections::BTreeSet;

/// Whether a cage only says which cells are clear.
pub fn is_light(cage: &Json) -> bool {
    let value = text(&cage["value"]).to_ascii_lowercase();
    value.trim() == "foglight" || value.starts_with("foglight:")
}

/// The document with each label `FOGLIGHT` moved into the cage on which it stands, where it belongs.
pub fn with_lights_named(json: &Json) -> Cow<'_, Json> {
    let mut named = Cow::Borrowed(json);
    let labels =
        items(&json["overlays"]).iter().enumerate().filter(|(_, label)| text(&label["text"]).contains("FOGLIGHT"));
    let labels: Vec<_> =
        labels.filter_map(|(index, label)| Some((index, square_at(point(&label["center"])?)))).collect();
    for (index, cage) in items(&json["cages"]).iter().enumerate().filter(|(_, cage)| cage["value"].is_null()) {
        let corner = squares(&cage["cells"]).first().copied();
        if let Some((label, _)) = labels.iter().find(|(_, at)| Some(*at) == corner) {
            named.to_mut()["cages"][index]["value"] = "FOGLIGHT".into();
            named.to_mut()["overlays"][*label] = Json::Null;
        }
    }
    named
}

/// Whether anything in the document switches fog on.
pub fn has_fog(json: &Json) -> bool {
    json["foglight"].is_array()
        || items(&json["cages"]).iter().any(is_light)
        || !items(&json["triggereffect"]).is_empty()
}

/// The fog covers the whole canvas, of which the frame is the grid.
pub fn read(json: &Json, canvas: Frame, frame: Frame) -> Option<Fog> {
    let cells = |squares: &[Square]| Vec::from_iter(squares.iter().filter_map(|&square| frame.inner(square)));
    let lights: Vec<_> = items(&json["cages"]).iter().filter(|cage| is_light(cage)).collect();
    let effects = items(&json["triggereffect"]).iter().filter(|link| link["effect"]["type"] == "foglight");
    let triggers: Vec<_> = effects
        .map(|link| (cells(&squares(&link["trigger"]["cell"])), squares(&link["effect"]["cells"])))
        .filter(|(when, reveals)| !when.is_empty() && !reveals.is_empty())
        .collect();
    if !json["foglight"].is_array() && lights.is_empty() && triggers.is_empty() {
        return None;
    }
    let lists = lights.iter().flat_map(|cage| [&cage["cells"], &cage["value"]]).chain([&json["foglight"]]);
    let lit = BTreeSet::from_iter(lists.flat_map(squares));

    let mut outside = Vec::new();
    for square in canvas.squares().filter(|square| !frame.contains(*square) && !lit.contains(square)) {
        let lamps = cells(&Vec::from_iter(Frame::block_at(square).squares().filter(|_| triggers.is_empty())));
        let tied = triggers.iter().filter(|(_, reveals)| reveals.binary_search(&square).is_ok());
        let ways = Vec::from_iter(lamps.into_iter().map(|lamp| vec![lamp]).chain(tied.map(|(when, _)| when.clone())));
        let place = step(frame.origin, square);
        outside.extend(if ways.is_empty() { vec![Vec::new()] } else { ways }.into_iter().map(|when| (place, when)));
    }
    let triggers = triggers.into_iter().map(|(when, reveals)| (when, cells(&reveals))).collect();
    Some(Fog { lit: cells(&Vec::from_iter(lit)), triggers, outside })
}
