//! Cosmetic entries as shapes, in the sizes in which SudokuPad shows them. What cannot be placed is not drawn.

use super::entry::{Entry, row_and_column};
use crate::drawing::{Cage, Caption, Colour, Depth, Label, Mark, MarkKind, Point, Shape, Stroke, css};
use crate::grid::{self, Frame, Square};
use crate::json::{colour, is_set, items, number, text};
use crate::puzzle::{Clue, draw};
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// The colours that a cell may name by number.
const PALETTE: [&str; 11] = [
    "#a8a8a8", "#000000", "#ffa0a0", "#ffdf61", "#feffaf", "#b0ffb0", "#61d060", "#d0d0ff", "#8180f0", "#ff08ff",
    "#ffd0d0",
];

/// A fill as SudokuPad paints it: half transparent, unless it is black, white or has an opacity of its own.
fn fill(written: &str) -> Option<Colour> {
    let colour = colour(written)?;
    let stays = [Colour::BLACK, Colour::WHITE].contains(&colour) || colour.0[3] < 255;
    Some(if stays { colour } else { colour.faded(0.5) })
}

/// The centre of a cell such as `R0C2.5`.
fn point(name: &Json) -> Option<Point> {
    let (row, column): (f64, f64) = row_and_column(&text(name).to_ascii_uppercase())?;
    Some(Point::new(column - 0.5, row - 0.5))
}

fn points(names: &Json) -> Vec<Point> {
    items(names).iter().filter_map(point).collect()
}

fn centre(entry: &Json) -> Option<Point> {
    let points = points(&entry["cells"]);
    let share = 1.0 / points.len() as f64;
    let mean = points.iter().fold(Point::ZERO, |mean, point| mean + point.to_vec2() * share);
    point(&entry["cell"]).or((!points.is_empty()).then_some(mean))
}

/// What a cosmetic entry draws.
pub fn of(key: &str, entry: Entry) -> Vec<Mark> {
    let json = entry.json;
    let paint = |key: &str| colour(&text(&json[key]));
    if key == "cage" {
        let mut squares = entry.cells_on_grid(&json["cells"]);
        squares.sort_unstable();
        let (colour, text_colour, value) = (paint("outlineC"), paint("fontC"), text(&json["value"]));
        let cage = Cage { squares, value, colour, text_colour, ..Cage::default() };
        return Vec::from_iter((!cage.squares.is_empty()).then(|| Mark::new(MarkKind::Cage(cage), Depth::Under)));
    }
    if key == "line" {
        let (thickness, colour) = (number(&json["width"]).unwrap_or(0.25) / 2.0, paint("outlineC"));
        let paths = items(&json["lines"]).iter().map(points).filter(|points| points.len() > 1);
        let stroke = |points| MarkKind::Stroke(Stroke { points, thickness, colour, ..Stroke::default() });
        return paths.map(|points| Mark::new(stroke(points), Depth::Under)).collect();
    }
    let Some(at) = centre(json) else { return Vec::new() };
    let angle = number(&json["angle"]).unwrap_or(0.0);
    let mut caption = Caption { at, text: text(&json["value"]), angle, ..Caption::default() };
    caption.colour = css(paint("fontC").filter(|colour| *colour != Colour::BLACK));
    let mut forms = Vec::new();
    if key == "text" {
        caption.size = number(&json["size"]).unwrap_or(1.0) * 0.5 + 0.06;
    } else {
        let (width, height) = (number(&json["width"]).unwrap_or(0.5), number(&json["height"]).unwrap_or(0.5));
        caption.size = (width.min(height) * 0.7).clamp(0.2, 0.5);
        let (radius, border) = (if key == "circle" { f64::INFINITY } else { 0.0 }, paint("outlineC"));
        let fill = fill(&text(&json["baseC"]));
        forms.push(MarkKind::Shape(Shape { centre: at, width, height, radius, angle, fill, border, thickness: 0.02 }));
    }
    forms.extend((!caption.text.is_empty()).then_some(MarkKind::Label(Label { at, caption })));
    forms.into_iter().map(|form| Mark::new(form, Depth::Over)).collect()
}

/// The setter's colours of cells: as shapes from which a rule may be inferred, and as they are drawn.
pub fn coloured_cells(grid: Frame, cells: &[Entry]) -> (Vec<Mark>, Vec<Clue>) {
    let (mut marks, mut by_colour) = (Vec::new(), BTreeMap::<Colour, Vec<Square>>::new());
    for (cell, Entry { json, .. }) in grid.squares().zip(cells) {
        let stated = text(if is_set(&json["c"]) { &json["c"] } else { &json["cArray"][0] });
        let numbered = stated.parse().ok().and_then(|number: usize| PALETTE.get(number).copied());
        let Some(colour) = fill(numbered.unwrap_or(&stated)) else { continue };
        let shape =
            Shape { centre: grid::centre(cell), width: 1.0, height: 1.0, fill: Some(colour), ..Shape::default() };
        marks.push(Mark::new(MarkKind::Shape(shape), Depth::Tint));
        by_colour.entry(colour).or_default().push(cell);
    }
    (marks, by_colour.into_iter().map(|(colour, cells)| draw!("tint", cells; colour: &*colour.to_string())).collect())
}
