//! Cosmetic entries as shapes, in the sizes in which SudokuPad shows them. What cannot be placed is not drawn.

use super::entry::{Entry, is_set, text};
use crate::drawing::{Caption, Depth, Figure, Outline, Point};
use crate::puzzle::{Cell, Clue, Value};
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// The colours that a cell may name by number.
const PALETTE: [&str; 11] = [
    "#a8a8a8", "#000000", "#ffa0a0", "#ffdf61", "#feffaf", "#b0ffb0", "#61d060", "#d0d0ff", "#8180f0", "#ff08ff",
    "#ffd0d0",
];

/// A CSS colour, if that is what the field holds.
pub fn colour(json: &Json) -> Option<String> {
    Some(text(json)).filter(|colour| colour.parse::<svgtypes::Color>().is_ok())
}

/// A fill as SudokuPad paints it: half transparent, unless it is black, white or has an opacity of its own.
fn fill(json: &Json) -> Option<String> {
    let svgtypes::Color { red, green, blue, alpha } = text(json).parse().ok()?;
    let is_solid = [[0; 3], [255; 3]].contains(&[red, green, blue]);
    if is_solid || alpha < 255 { colour(json) } else { Some(format!("#{red:02x}{green:02x}{blue:02x}80")) }
}

fn number(json: &Json) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.trim().parse().ok())
}

/// The centre of a cell such as `R0C2.5`.
fn point(name: &Json) -> Option<Point> {
    let name = text(name).to_ascii_uppercase();
    let (row, column) = name.strip_prefix('R')?.split_once('C')?;
    Some(Point { x: column.parse::<f64>().ok()? - 0.5, y: row.parse::<f64>().ok()? - 0.5 })
}

fn points(names: &Json) -> Vec<Point> {
    names.as_array().into_iter().flatten().filter_map(point).collect()
}

fn centre(entry: &Json) -> Option<Point> {
    let points = points(&entry["cells"]);
    let share = 1.0 / points.len() as f64;
    let mean = points.iter().fold(Point::default(), |mean, point| mean.plus(point.x * share, point.y * share));
    point(&entry["cell"]).or((!points.is_empty()).then_some(mean))
}

pub fn of(key: &str, entry: Entry) -> Vec<Clue> {
    let json = entry.json;
    if key == "cage" {
        return drawn_cage(
            entry.cells_on_grid(&json["cells"]),
            text(&json["value"]),
            &json["outlineC"],
            &json["fontC"],
        );
    }
    if key == "line" {
        let paths = entry.list("lines").unwrap_or_default().iter();
        let outline = paths.fold(Outline::default(), |outline, path| outline.through(&points(path)));
        let thickness = number(&json["width"]).unwrap_or(0.25) / 2.0;
        let figure = Figure { outline, thickness, colour: colour(&json["outlineC"]), ..Figure::default() };
        return Vec::from_iter((!figure.outline.is_empty()).then(|| figure.into()));
    }
    let Some(at) = centre(json) else { return Vec::new() };
    let (angle, depth) = (number(&json["angle"]).unwrap_or(0.0), Depth::Over);
    let mut caption =
        Caption { at, text: text(&json["value"]), colour: colour(&json["fontC"]), angle, depth, ..Caption::default() };
    let mut shapes = Vec::new();
    if key == "text" {
        caption.size = number(&json["size"]).unwrap_or(1.0) * 0.5 + 0.06;
    } else {
        let size = (number(&json["width"]).unwrap_or(0.5), number(&json["height"]).unwrap_or(0.5));
        caption.size = (size.0.min(size.1) * 0.7).clamp(0.2, 0.5);
        let outline = Outline::rectangle(at, size, if key == "circle" { f64::INFINITY } else { 0.0 }, angle);
        let (colour, fill) = (colour(&json["outlineC"]), fill(&json["baseC"]));
        shapes.push(Figure { outline, thickness: 0.02, colour, fill, dash: 0.0, depth }.into());
    }
    shapes.extend((!caption.text.is_empty()).then(|| caption.into()));
    shapes
}

fn painted(shape: &'static str, mut arguments: Vec<Value>, colour: Option<String>) -> Clue {
    arguments.extend(colour.map(|colour| Value::named("colour", Value::Text(colour))));
    Clue::Draw(shape, arguments)
}

/// A dashed cage that is no rule.
pub fn drawn_cage(cells: Vec<Cell>, label: String, outline: &Json, ink: &Json) -> Vec<Clue> {
    let Some(&corner) = cells.iter().min() else { return Vec::new() };
    let label =
        (!label.is_empty()).then(|| painted("corner_text", vec![corner.into(), Value::Text(label)], colour(ink)));
    std::iter::once(painted("outline", vec![cells.into()], colour(outline))).chain(label).collect()
}

/// The setter's colours of cells.
pub fn tints(squares: &[Entry]) -> Vec<Clue> {
    let mut by_colour: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
    for (index, square) in squares.iter().enumerate() {
        let stated = if is_set(&square.json["c"]) { &square.json["c"] } else { &square.json["cArray"][0] };
        let numbered = text(stated).parse().ok().and_then(|number: usize| PALETTE.get(number).copied().map(Json::from));
        if let Some(colour) = fill(numbered.as_ref().unwrap_or(stated)) {
            by_colour.entry(colour).or_default().push(Cell::nth(index, square.size));
        }
    }
    by_colour.into_iter().map(|(colour, cells)| painted("tint", vec![cells.into()], Some(colour))).collect()
}
