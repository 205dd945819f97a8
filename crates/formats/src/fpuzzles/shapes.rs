//! Cosmetic entries as shapes, in the sizes in which SudokuPad shows them. What cannot be placed is not drawn.

use super::entry::Entry;
use crate::canvas::{self, Cage, CageStyle, Form, Item, Label, Shape, Stroke, square};
use crate::colour::Colour;
use crate::drawing::{Caption, Depth, Point};
use crate::json::{is_set, text};
use crate::puzzle::{Cell, Clue, Value};
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// The colours that a cell may name by number.
const PALETTE: [&str; 11] = [
    "#a8a8a8", "#000000", "#ffa0a0", "#ffdf61", "#feffaf", "#b0ffb0", "#61d060", "#d0d0ff", "#8180f0", "#ff08ff",
    "#ffd0d0",
];

/// A fill as SudokuPad paints it: half transparent, unless it is black, white or has an opacity of its own.
fn fill(json: &Json) -> Option<Colour> {
    let colour = Colour::parse(&text(json))?;
    let stays = [Colour::BLACK, Colour::WHITE].contains(&colour) || colour.0[3] < 255;
    Some(if stays { colour } else { colour.faded(0.5) })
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

/// What a cosmetic entry draws.
pub fn of(key: &str, entry: Entry) -> Vec<Item> {
    let json = entry.json;
    let paint = |key: &str| Colour::parse(&text(&json[key]));
    let item = |form, depth| Item { form, depth, layer: 0 };
    if key == "cage" {
        let mut squares: Vec<_> = entry.cells_on_grid(&json["cells"]).into_iter().filter_map(square).collect();
        squares.sort_unstable();
        let (colour, text_colour, value) = (paint("outlineC"), paint("fontC"), text(&json["value"]));
        let cage = Cage { squares, value, style: CageStyle::Dashed, is_distinct: false, colour, text_colour };
        return Vec::from_iter((!cage.squares.is_empty()).then(|| item(Form::Cage(cage), Depth::Under)));
    }
    if key == "line" {
        let (thickness, colour) = (number(&json["width"]).unwrap_or(0.25) / 2.0, paint("outlineC"));
        let paths = entry.list("lines").unwrap_or_default().iter().map(points).filter(|points| points.len() > 1);
        let stroke = |points| Form::Stroke(Stroke { points, thickness, colour, ..Stroke::default() });
        return paths.map(|points| item(stroke(points), Depth::Under)).collect();
    }
    let Some(at) = centre(json) else { return Vec::new() };
    let angle = number(&json["angle"]).unwrap_or(0.0);
    let mut caption = Caption { at, text: text(&json["value"]), angle, ..Caption::default() };
    caption.colour = paint("fontC").filter(|colour| *colour != Colour::BLACK).map(Colour::css);
    let mut forms = Vec::new();
    if key == "text" {
        caption.size = number(&json["size"]).unwrap_or(1.0) * 0.5 + 0.06;
    } else {
        let (width, height) = (number(&json["width"]).unwrap_or(0.5), number(&json["height"]).unwrap_or(0.5));
        caption.size = (width.min(height) * 0.7).clamp(0.2, 0.5);
        let (radius, border) = (if key == "circle" { f64::INFINITY } else { 0.0 }, paint("outlineC"));
        let fill = fill(&json["baseC"]);
        forms.push(Form::Shape(Shape { centre: at, width, height, radius, angle, fill, border, thickness: 0.02 }));
    }
    forms.extend((!caption.text.is_empty()).then_some(Form::Label(Label { at, caption })));
    forms.into_iter().map(|form| item(form, Depth::Over)).collect()
}

/// The setter's colours of cells, as shapes from which a rule may be inferred.
pub fn coloured_cells(squares: &[Entry]) -> Vec<Item> {
    let shape = |(colour, cell): (Colour, Cell)| {
        let (centre, fill) = (canvas::centre(square(cell)?), Some(colour));
        let form = Form::Shape(Shape { centre, width: 1.0, height: 1.0, fill, ..Shape::default() });
        Some(Item { form, depth: Depth::Tint, layer: 0 })
    };
    colours(squares).filter_map(shape).collect()
}

/// The setter's colours of cells.
pub fn tints(squares: &[Entry]) -> Vec<Clue> {
    let mut by_colour: BTreeMap<Colour, Vec<Cell>> = BTreeMap::new();
    colours(squares).for_each(|(colour, cell)| by_colour.entry(colour).or_default().push(cell));
    let tint = |(colour, cells): (Colour, Vec<Cell>)| {
        Clue::Draw("tint", vec![cells.into(), Value::named("colour", Value::Text(colour.css()))])
    };
    by_colour.into_iter().map(tint).collect()
}

fn colours(squares: &[Entry]) -> impl Iterator<Item = (Colour, Cell)> {
    squares.iter().enumerate().filter_map(|(index, square)| {
        let stated = if is_set(&square.json["c"]) { &square.json["c"] } else { &square.json["cArray"][0] };
        let numbered = text(stated).parse().ok().and_then(|number: usize| PALETTE.get(number).copied().map(Json::from));
        Some((fill(numbered.as_ref().unwrap_or(stated))?, Cell::nth(index, square.size)))
    })
}
