//! Our own links, which carry the puzzle's `.nine` source.

use super::fields::text;
use crate::puzzle::notes;
use crate::reading::{Reading, Result, fault};
use serde_json::Value as Json;

/// In version 1, every number that a rule found was shared between its calls.
pub const VERSION: u64 = 2;

#[rustfmt::skip]
const DRAWN: [&str; 9] =
    ["cells", "regions", "cages", "lines", "arrows", "underlays", "overlays", "foglight", "triggereffect"];

/// The source that a document carries, unless another tool has changed the puzzle since.
pub fn source(json: &Json) -> Option<Result<Reading>> {
    let own = &json["metadata"]["ninefold"];
    let version = own["version"].as_u64()?;
    if version > VERSION {
        let error = fault!("this SudokuPad link was made by a newer Ninefold");
        return Some(Err(error.hint("update Ninefold to read it")));
    }
    let is_unchanged = own["drawing"].as_str().is_none_or(|drawing| drawing == fingerprint(json));
    let source = own["source"].as_str().filter(|_| is_unchanged)?;
    Some(Ok(notes::nine(&if version == 1 { ninefold_syntax::share_numbers(source) } else { source.into() })))
}

/// A digest of what a player sees and is checked against. Saving the document again does not change it, even with
/// keys in another order, empty lists dropped or numbers turned into text.
pub fn fingerprint(json: &Json) -> String {
    let mut content = String::new();
    let about = ["rules", "solution"].map(|key| &json["metadata"][key]);
    for part in DRAWN.map(|key| &json[key]).into_iter().chain(about) {
        canonical(part, &mut content);
        content.push(';');
    }
    crate::text::fingerprint(content.as_bytes())
}

fn canonical(json: &Json, out: &mut String) {
    match json {
        Json::Array(items) => items.iter().for_each(|item| {
            canonical(item, out);
            out.push(',');
        }),
        Json::Object(fields) => {
            let mut fields: Vec<_> =
                fields.iter().filter(|(_, value)| value.as_array().is_none_or(|items| !items.is_empty())).collect();
            fields.sort_by_key(|(key, _)| *key);
            for (key, value) in fields {
                *out += key;
                canonical(value, out);
            }
        }
        Json::Number(number) => *out += &format!("{:.0}", number.as_f64().unwrap_or_default() * 1000.0 + 0.0),
        Json::Bool(flag) => *out += &flag.to_string(),
        Json::String(whole)
            if whole.len() < 6
                && let Ok(number) = whole.parse::<i32>() =>
        {
            canonical(&number.into(), out)
        }
        _ => *out += &text(json).trim_start_matches('#').replace('"', "'"),
    }
}
