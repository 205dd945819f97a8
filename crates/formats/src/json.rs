//! The fields of f-puzzles and Sudoku Maker documents. Other programs write numbers and text interchangeably.

use crate::{ReadError, Result};
use serde_json::Value as Json;

/// Whether a field says anything.
pub fn is_set(json: &Json) -> bool {
    match json {
        Json::Null | Json::Bool(false) => false,
        Json::String(text) => !text.trim().is_empty(),
        Json::Array(items) => !items.is_empty(),
        Json::Object(fields) => !fields.is_empty(),
        _ => true,
    }
}

pub fn integer(json: &Json) -> Option<i64> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0 && number.abs() < 1e9).then_some(number as i64)
}

pub fn text(json: &Json) -> String {
    match json {
        Json::Null => String::new(),
        Json::String(text) => text.trim().to_owned(),
        // Other programs may write 5 as 5.0.
        other => integer(other).map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

/// The items of a list, of which a missing one has none.
pub fn list<'a>(json: &'a Json, name: &str) -> Result<&'a [Json]> {
    match json {
        Json::Array(items) => Ok(items),
        _ if !is_set(json) => Ok(&[]),
        _ => Err(ReadError::new(format!("`{name}` is not a list"))),
    }
}

/// A CSS colour, if that is what the field holds.
pub fn colour(json: &Json) -> Option<String> {
    Some(text(json)).filter(|colour| colour.parse::<svgtypes::Color>().is_ok())
}
