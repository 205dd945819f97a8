//! What a SudokuPad document draws, the way SudokuPad draws it.

use super::fog::is_light;
use crate::drawing::{
    Cage, CageStyle, Caption, Colour, Depth, Head, Label, Mark, MarkKind, Outline, Point, Shape, Stroke, css,
};
use crate::json::items;
use crate::sudokupad::fields::{colour, either, is_on, number, point, squares, text};
use serde_json::Value as Json;
use std::collections::HashSet;

/// SudokuPad's unit of thickness and of font size, in cells.
const PIXEL: f64 = 1.0 / 64.0;
const DEFAULT_FONT: f64 = 16.0;

/// The layers from bottom to top.
const LAYERS: [(&str, Depth); 9] = [
    ("background", Depth::Tint),
    ("underlay", Depth::Tint),
    ("cell-colors", Depth::Under),
    ("arrows", Depth::Under),
    ("cages", Depth::Under),
    ("cell-highlights", Depth::Under),
    ("cell-grids", Depth::Over),
    ("cell-errors", Depth::Over),
    ("overlay", Depth::Over),
];

/// Fills that are solid although they give no opacity.
const SOLID: [&str; 3] = ["000000", "CFCFCF", "FFFFFF"];

pub fn on_layer(form: MarkKind, name: &str) -> Mark {
    let layer = LAYERS.iter().position(|(known, _)| *known == name).unwrap_or(LAYERS.len() - 1);
    Mark { form, depth: LAYERS[layer].1, layer }
}

/// The marks in the order in which they are drawn. SVG paths are placed as seen from `origin`; all else stays put.
/// `halves_all` is for early exports of Sudoku Maker, in which even fills with an opacity of their own are halved.
pub fn read(json: &Json, origin: Point, halves_all: bool) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut add = |entry: &Json, usual, form| marks.push(on_layer(form, entry["target"].as_str().unwrap_or(usual)));
    for (key, has_head) in [("arrows", true), ("lines", false)] {
        for entry in entries(&json[key]) {
            let stroke = stroke(entry, has_head, origin);
            if !stroke.outline.is_empty() || stroke.points.len() > 1 {
                add(entry, "arrows", MarkKind::Stroke(stroke));
            }
        }
    }
    for (key, layer) in [("underlays", "underlay"), ("overlays", "overlay")] {
        for entry in entries(&json[key]) {
            let Some(shape) = shape(entry, halves_all) else { continue };
            let label = label(entry, &shape).map(MarkKind::Label);
            let shows = shape.width > 0.0 && shape.height > 0.0 && shape.fill.or(shape.border).is_some();
            shows.then_some(MarkKind::Shape(shape)).into_iter().chain(label).for_each(|form| add(entry, layer, form));
        }
    }
    for cage in items(&json["cages"]).iter().filter_map(cage) {
        let layer = if cage.style == CageStyle::Heavy { "cell-grids" } else { "cages" };
        add(&Json::Null, layer, MarkKind::Cage(cage));
    }
    marks
}

/// The entries of a list, each once: editors leave copies on top of each other.
fn entries(json: &Json) -> impl Iterator<Item = &Json> {
    let mut seen = HashSet::new();
    items(json).iter().filter(move |entry| seen.insert(*entry))
}

fn faded(entry: &Json, key: &str, paint: &Json) -> Option<Colour> {
    let opacity = |key| number(&entry[key]).unwrap_or(1.0);
    colour(paint)?.faded(opacity("opacity") * opacity(key)).visible()
}

fn stroke(entry: &Json, has_head: bool, origin: Point) -> Stroke {
    let points: Vec<_> = items(&entry["wayPoints"]).iter().filter_map(point).collect();
    let (outline, points) = match entry["d"].as_str() {
        Some(data) if points.is_empty() && !has_head => Outline::parse(data, PIXEL, origin),
        _ => (Outline::default(), points),
    };
    let pixels = number(either(entry, &["thickness", "stroke-width"])).unwrap_or(1.0);
    let thickness = PIXEL * if pixels == 1.0 && !has_head { 2.0 } else { pixels };
    let head = has_head.then(|| Head {
        length: number(&entry["headLength"]).filter(|length| *length > 0.0).unwrap_or(5.0 * thickness),
        angle: number(&entry["headAngle"]).unwrap_or(90.0),
        is_filled: entry["headStyle"] == "fill",
    });
    let dashes = text(&entry["stroke-dasharray"]);
    let dashes: Vec<f64> = dashes.split([' ', ',']).filter_map(|length| length.parse().ok()).collect();
    Stroke {
        points,
        outline,
        thickness,
        colour: faded(entry, "stroke-opacity", either(entry, &["stroke", "color"])).filter(|_| thickness > 0.0),
        fill: faded(entry, "fill-opacity", &entry["fill"]),
        dash: PIXEL * dashes.iter().sum::<f64>() / dashes.len().max(1) as f64,
        head,
    }
}

fn shape(entry: &Json, halves_all: bool) -> Option<Shape> {
    let length = |key| number(&entry[key]).unwrap_or(0.0);
    let (fill, border) = (&entry["backgroundColor"], &entry["borderColor"]);
    let written = fill.as_str().unwrap_or_default().trim_start_matches('#');
    let has_opacity = written.starts_with("rgba") || [4, 8].contains(&written.len());
    let is_halved = colour(fill).is_some() && !SOLID.contains(&written) && (halves_all || !has_opacity);
    let share = if is_halved { 0.5 } else { 1.0 };
    let border = faded(entry, "stroke-opacity", border).filter(|_| border != fill).map(|colour| colour.faded(share));
    let pixels = [length("borderSize"), length("thickness")].into_iter().find(|pixels| *pixels > 0.0);
    let radius = number(&entry["roundedRadius"]).map_or(f64::INFINITY, |radius| radius * PIXEL);
    Some(Shape {
        centre: point(&entry["center"])?,
        width: length("width"),
        height: length("height"),
        radius: if is_on(&entry["rounded"]) { radius } else { 0.0 },
        angle: length("angle"),
        fill: faded(entry, "fill-opacity", fill).map(|colour| colour.faded(share)),
        border,
        thickness: PIXEL * pixels.unwrap_or(if border.is_some() { 2.0 } else { 0.0 }),
    })
}

fn label(entry: &Json, shape: &Shape) -> Option<Label> {
    // Setters pad emoji with blanks that no font of ours has.
    let text = text(&entry["text"]).replace('\u{2800}', " ").replace(['\u{fe0e}', '\u{fe0f}', '\u{200d}'], "");
    let text = Some(text).filter(|text| !text.trim().is_empty())?;
    let size = PIXEL * number(&entry["fontSize"]).map_or(DEFAULT_FONT, |size| size + 4.0);
    let lines = text.split('\n').count() as f64;
    let stacked = if lines > 1.0 { (1.5 - 0.45 * lines) * size - 0.5 * shape.height } else { 0.0 };
    // A caption is centred on its capitals, and SudokuPad's text on its small letters, unless it says otherwise.
    let rise = if entry["dominant-baseline"] == "alphabetic" { 0.36 } else { 0.09 };
    let paint = either(entry, &["textColor", "color"]);
    let caption = Caption {
        at: shape.centre + (0.0, 0.06 * shape.height + stacked - rise * size),
        text,
        size,
        colour: css(faded(entry, "fill-opacity", paint).filter(|colour| *colour != Colour::BLACK)),
        angle: shape.angle,
        anchor: ["start", "end"].into_iter().find(|anchor| either(entry, &["textAnchor", "text-anchor"]) == anchor),
        halo: None,
    };
    let is_invisible = paint.as_str().is_some_and(|paint| paint.starts_with('#')) && colour(paint).is_none();
    (!is_invisible).then_some(Label { at: shape.centre, caption })
}

fn cage(entry: &Json) -> Option<Cage> {
    let shaded = |colour| CageStyle::Shaded(Colour(u32::to_be_bytes(colour)));
    let style = match entry["style"].as_str() {
        _ if is_on(&entry["hidden"]) => CageStyle::Hidden,
        None if entry["type"] == "rowcol" || entry["type"] == "disjoint" => CageStyle::Hidden,
        Some("hidden" | "") => CageStyle::Hidden,
        Some("box") => CageStyle::Heavy,
        Some("extraregion" | "windoku") => shaded(0xb2b2b266),
        Some("fpRowIndexer") => shaded(0x7cc77c55),
        Some("fpColumnIndexer") => shaded(0xc77c7c55),
        Some("fpBoxIndexer") => shaded(0x7c7cc755),
        _ => CageStyle::Dashed,
    };
    Some(Cage {
        squares: Some(squares(&entry["cells"])).filter(|squares| !squares.is_empty() && !is_light(entry))?,
        value: text(&entry["value"]).trim().to_owned(),
        style,
        is_distinct: is_on(&entry["unique"]),
        colour: colour(either(entry, &["outlineC", "borderColor"])),
        text_colour: colour(either(entry, &["fontC", "textColor"])),
    })
}
