//! The fields of a SudokuPad document. Like SudokuPad, these pass over what has the wrong type.

use crate::drawing::{Colour, Point};
use crate::grid::{Square, sorted, square_at};
use crate::json::{self, items};
use crate::text::joined;
use serde_json::Value as Json;

pub fn number(json: &Json) -> Option<f64> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().trim_end_matches("px").parse().ok());
    number.filter(|number| number.abs() < 1e6)
}

/// A text, a number, or a list of paragraphs.
pub fn text(json: &Json) -> String {
    match json {
        Json::String(text) => text.clone(),
        Json::Number(_) => json::text(json),
        Json::Array(items) => joined(items.iter().map(text), "\n"),
        _ => String::new(),
    }
}

pub fn is_on(json: &Json) -> bool {
    json.as_bool().unwrap_or_else(|| json == "true" || number(json).is_some_and(|number| number != 0.0))
}

/// The first of these fields that is there.
pub fn either<'a>(json: &'a Json, keys: &[&str]) -> &'a Json {
    keys.iter().map(|key| &json[*key]).find(|value| !value.is_null()).unwrap_or(&Json::Null)
}

pub fn colour(json: &Json) -> Option<Colour> {
    let text = json.as_str()?;
    // The short dialect leaves out the `#`.
    json::colour(text).or_else(|| json::colour(&format!("#{text}")))
}

pub fn point(json: &Json) -> Option<Point> {
    Some(Point { x: number(&json[1])?, y: number(&json[0])? })
}

/// The cells of a list of pairs, or of a text such as `r1c1r1c2` or `r1c1-r2c3`. Sorted, each once.
pub fn squares(json: &Json) -> Vec<Square> {
    json.as_str().map_or_else(|| sorted(items(json).iter().filter_map(point).map(square_at)), named_squares)
}

fn named_squares(names: &str) -> Vec<Square> {
    const FURTHEST: i32 = 100;
    let mut squares: std::collections::BTreeSet<Square> = Default::default();
    let mut range_start = None;
    for name in names.split(['r', 'R']).take(2000) {
        let Some((row, rest)) = name.split_once(['c', 'C']) else { continue };
        let (column, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let (Ok(row @ 1..=FURTHEST), Ok(column @ 1..=FURTHEST)) = (row.parse(), column.parse()) else { continue };
        let (top, left) = range_start.unwrap_or((row, column));
        squares.extend((top..=row).flat_map(|row| (left..=column).map(move |column| (row - 1, column - 1))));
        range_start = (after.trim() == "-").then_some((row, column));
    }
    squares.into_iter().collect()
}
