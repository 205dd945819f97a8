//! The fields of other tools' documents. Other programs write numbers and text interchangeably.

use crate::reading::{Result, ensure};
use ninefold_render::scene::Colour;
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

pub fn number(json: &Json) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.trim().parse().ok())
}

pub fn integer(json: &Json) -> Option<i64> {
    number(json).filter(|number| number.fract() == 0.0 && number.abs() < 1e9).map(|number| number as i64)
}

pub fn text(json: &Json) -> String {
    match json {
        Json::Null => String::new(),
        Json::String(text) => text.trim().to_owned(),
        // Other programs may write 5 as 5.0.
        other => integer(other).map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

/// The items of a list. Anything else has none.
pub fn items(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// The same, where anything but a list or nothing is a fault.
pub fn list<'a>(json: &'a Json, name: &str) -> Result<&'a [Json]> {
    ensure!(json.is_array() || !is_set(json), "`{name}` is not a list");
    Ok(items(json))
}

/// The names of an object's fields that say anything.
pub fn set_fields(json: &Json) -> impl Iterator<Item = &str> {
    json.as_object().into_iter().flatten().filter(|(_, value)| is_set(value)).map(|(name, _)| name.as_str())
}

/// An object without the fields that are null.
pub fn without_nulls(mut json: Json) -> Json {
    json.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    json
}

/// A CSS colour that paints something. The parser lacks only the `/` that may stand before an opacity.
pub fn colour(text: &str) -> Option<Colour> {
    Colour::parse(&text.replace('/', " "))?.visible()
}
