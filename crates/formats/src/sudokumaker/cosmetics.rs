//! Drawings, which carry no rule but may stand for one, and the pictures of clues that the library does not draw.

use super::entry::Entry;
use super::table::Form;
use crate::drawing::{Caption, Colour, Depth, Figure, Outline, Point, turned};
use crate::grid::Square;
use crate::json::{list, text};
use crate::puzzle::{Clue, Puzzle, Value, draw};
use crate::reading::{Result, fault};
use crate::text::excerpt;
use serde_json::Value as Json;

/// The colours that the app gives to new lines. The library's own picture of such a line says the same to a player.
const USUAL_COLOURS: [&str; 10] =
    ["#aaaaaa", "#bbbbbb", "#cccccc", "#f067f0", "#67f067", "#ffa600", "#2ecbff", "#ffccaa", "#33bbaa", "#33bbbb"];

pub fn add(puzzle: &mut Puzzle, entry: &Entry) -> Result<()> {
    let (style, before) = (&entry.json["style"], puzzle.drawing.len());
    match entry.form {
        Form::CosmeticLine => {
            for line in entry.list("lines")? {
                let points = list(line, "lines")?.iter().map(|at| point(&at["x"], &at["y"]));
                let outline = Outline::default().through(&points.collect::<Result<Vec<_>>>()?);
                let (thickness, colour) = (style["thickness"].as_f64().unwrap_or(0.15), colour(&style["color"]));
                let figure =
                    Figure { outline, thickness, colour: colour.or(Some("#ff6666".into())), ..Figure::default() };
                let depth = depth(&style["layer"]).unwrap_or(Depth::Under);
                puzzle.drawing.extend((!figure.outline.is_empty()).then(|| figure.drawn(depth)));
            }
        }
        Form::CosmeticCage => {
            for cage in entry.list("cages")? {
                let (cells, value) = (entry.cells(&cage["cells"])?, text(&cage["value"]));
                if value == "FOGLIGHT" {
                    puzzle.fog.get_or_insert_default().lit.extend(cells);
                } else {
                    puzzle.drawing.extend(drawn_cage(cells, &value, style));
                }
            }
        }
        _ => {
            for symbol in entry.list("symbols")? {
                let shape = &entry.json["params"][symbol[2].as_u64().unwrap_or(0) as usize];
                let unknown = || format!("a symbol of the unknown shape `{}`", excerpt(&text(&shape["type"])));
                match self::symbol(point(&symbol[0], &symbol[1])?, shape, &symbol[3]) {
                    Some(clue) => puzzle.drawing.push(clue),
                    None => puzzle.unread.push(unknown()),
                }
            }
        }
    }
    puzzle.unread.extend((puzzle.drawing.len() > before).then(|| entry.label()));
    Ok(())
}

/// A CSS colour as it is written, if that is what the field holds.
fn colour(json: &Json) -> Option<String> {
    Some(text(json)).filter(|text| Colour::parse(text).is_some())
}

/// A dashed cage that is no rule.
fn drawn_cage(cells: Vec<Square>, label: &str, style: &Json) -> Vec<Clue> {
    let Some(&corner) = cells.iter().min() else { return Vec::new() };
    let [outline, ink] = ["cage", "text"].map(|part| colour(&style[part]["color"]));
    let label = (!label.is_empty()).then(|| draw!("corner_text", corner, label; colour: ink.as_deref()));
    [draw!("outline", cells; colour: outline.as_deref())].into_iter().chain(label).collect()
}

fn point(x: &Json, y: &Json) -> Result<Point> {
    let point = x.as_f64().zip(y.as_f64()).map(|(x, y)| Point { x, y });
    point.ok_or_else(|| fault!("a point must have numbers for x and y"))
}

fn depth(layer: &Json) -> Option<Depth> {
    layer.as_str().map(|layer| match layer {
        "background" => Depth::Tint,
        "foreground" | "grid" => Depth::Over,
        _ => Depth::Under,
    })
}

fn symbol(at: Point, shape: &Json, layer: &Json) -> Option<Clue> {
    let length = |field: &str| shape[field].as_f64().unwrap_or(0.0);
    let is_near_edge = [at.x, at.y].iter().any(|place| !(0.25..=0.75).contains(&place.rem_euclid(1.0)));
    let depth = depth(layer).unwrap_or(if is_near_edge { Depth::Over } else { Depth::Under });
    let (angle, thickness, stroke) = (length("angle"), length("strokeWidth"), colour(&shape["stroke"]));
    let mut fill = colour(&shape["fill"]);
    let outline = match shape["type"].as_str()? {
        "rectangle" => Outline::rectangle(at, (length("width"), length("height")), 0.0, angle),
        "ellipse" => Outline::ellipse(at, (length("rx"), length("ry")), angle),
        "arrow" => {
            fill = None;
            let (tip, barb) = (length("length") / 2.0, length("headSize") * std::f64::consts::FRAC_1_SQRT_2);
            let head = [(tip - barb, -barb), (tip, 0.0), (tip - barb, barb)].map(|(x, y)| at + turned((x, y), angle));
            Outline::default().through(&[at + turned((-tip, 0.0), angle), head[1]]).through(&head)
        }
        "text" => {
            let (text, halo) = (text(&shape["text"]), stroke.filter(|_| thickness > 0.0));
            let caption = Caption { at, text, size: length("size"), colour: fill, halo, angle, anchor: None };
            return Some(caption.drawn(depth));
        }
        _ => return None,
    };
    Some(Figure { outline, thickness, colour: stroke, fill, dash: 0.0 }.drawn(depth))
}

fn is_invisible(colour: &str) -> bool {
    colour.len() == 9 && colour.ends_with("00")
}

/// Whether the setter hid its clues, or gave its lines a colour by which the rules text may name them.
pub fn is_restyled(entry: &Entry) -> bool {
    let is_line = entry.has("lines") || entry.has("thermometers");
    let is_usual = |colour: &str| USUAL_COLOURS.iter().any(|usual| colour.to_ascii_lowercase().starts_with(usual));
    colour(&entry.json["style"]["color"]).is_some_and(|colour| is_invisible(&colour) || (is_line && !is_usual(&colour)))
}

/// A plain picture of a clue, in its entry's colour. Any other call on a list of cells is drawn as a line.
pub fn sketch(entry: &Entry, clue: &Clue) -> Vec<Clue> {
    let style = &entry.json["style"];
    let ink = &*colour(&style["color"]).unwrap_or_else(|| "#aaaaaa".into());
    let (Clue::Call(rule, arguments), false) = (clue, is_invisible(ink)) else { return Vec::new() };
    let thickness = style["thickness"].as_f64().map_or(15, |thickness| (thickness * 100.0).clamp(1.0, 100.0) as i64);
    let solid = |shape, at: &Value, size: i64| draw!(shape, at.clone(); size: size, fill: ink, colour: "none");
    let hollow = |at: &Value, size: i64| draw!("circle", at.clone(); size: size, fill: "white", colour: ink);
    let stroked = |shape, at: &Value, size: i64| draw!(shape, at.clone(); size: size, colour: ink);
    match (*rule, &arguments[..]) {
        ("white_dot", _) => vec![draw!("circle", &arguments[..2]; size: 28, fill: "white")],
        ("black_dot", _) => vec![draw!("circle", &arguments[..2]; size: 28, fill: "black")],
        ("xv", [.., total]) => vec![draw!("text", &arguments[..2], if *total == 5.into() { "V" } else { "X" })],
        ("counting_circles", [Value::List(cells)]) => cells.iter().map(|at| stroked("circle", at, 80)).collect(),
        ("odd", [at]) => vec![solid("circle", at, 76)],
        ("even", [at]) => vec![solid("square", at, 72)],
        (_, [Value::Cell(at)]) => vec![draw!("tint", vec![*at]; colour: ink)],
        (_, [Value::Cell(start), Value::Direction((down, right)), number]) => {
            vec![draw!("outside_text", *start, Value::Direction((-down, -right)), number.clone())]
        }
        ("cage" | "look_and_say" | "contains", [Value::List(cells), label @ ..]) => {
            let label = label.iter().map(|label| draw!("corner_text", cells[0].clone(), label.clone()));
            [draw!("outline", &cells[..])].into_iter().chain(label).collect()
        }
        ("quadruple", [cells, digits]) => {
            vec![hollow(cells, 66), draw!("text", cells.clone(), digits.clone(); size: 18)]
        }
        ("extra_region" | "clone" | "row_indexer" | "column_indexer", groups) => {
            groups.iter().map(|cells| draw!("tint", cells.clone(); colour: ink)).collect()
        }
        ("arrow", [Value::List(bulb), Value::List(line)]) => {
            let shaft = (!line.is_empty()).then(|| stroked("arrow_line", &[&bulb[..1], line].concat().into(), 5));
            shaft.into_iter().chain(bulb.iter().map(|cell| hollow(cell, 80))).collect()
        }
        (_, [line @ Value::List(cells), ..]) if let [first @ Value::Cell(_), ..] = &cells[..] => {
            let ends = match *rule {
                "thermo" | "slow_thermo" => vec![solid("circle", first, 80)],
                "between_line" | "double_arrow" | "lockout_line" => {
                    vec![hollow(first, 80), hollow(&cells[cells.len() - 1], 80)]
                }
                _ => Vec::new(),
            };
            [stroked("line", line, thickness)].into_iter().chain(ends).collect()
        }
        _ => Vec::new(),
    }
}
