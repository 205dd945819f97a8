//! Drawings, which carry no rule but may stand for one, and the pictures of clues that the library does not draw.

use super::entry::{Entry, Kind};
use crate::drawing::{Caption, Depth, Figure, Outline, Point};
use crate::json::{colour, list, text};
use crate::puzzle::{Cell, Clue, Puzzle, Value};
use crate::{ReadError, Result, excerpt};
use ninefold_syntax::program::Direction;
use serde_json::Value as Json;

/// The colours that the app gives to new lines. The library's own picture of such a line says the same to a player.
const USUAL_COLOURS: [&str; 10] =
    ["#aaaaaa", "#bbbbbb", "#cccccc", "#f067f0", "#67f067", "#ffa600", "#2ecbff", "#ffccaa", "#33bbaa", "#33bbbb"];

pub fn add(puzzle: &mut Puzzle, entry: &Entry) -> Result<()> {
    let (style, before) = (&entry.json["style"], puzzle.drawing.len());
    match entry.kind {
        Some(Kind::CosmeticLine) => {
            for line in entry.list("lines")? {
                let points = list(line, "lines")?.iter().map(|at| point(&at["x"], &at["y"]));
                let figure = Figure {
                    outline: Outline::default().through(&points.collect::<Result<Vec<_>>>()?),
                    thickness: style["thickness"].as_f64().unwrap_or(0.15),
                    colour: colour(&style["color"]).or(Some("#ff6666".into())),
                    depth: depth(&style["layer"]).unwrap_or_default(),
                    ..Figure::default()
                };
                puzzle.drawing.extend((!figure.outline.is_empty()).then(|| figure.into()));
            }
        }
        Some(Kind::CosmeticCage) => {
            for cage in entry.list("cages")? {
                let (cells, value) = (entry.cells(&cage["cells"])?, text(&cage["value"]));
                if value == "FOGLIGHT" {
                    puzzle.fog.get_or_insert_default().lit.extend(cells);
                } else {
                    puzzle.drawing.extend(drawn_cage(cells, value, &style["cage"]["color"], &style["text"]["color"]));
                }
            }
        }
        _ => {
            for symbol in entry.list("symbols")? {
                let shape = &entry.json["params"][symbol[2].as_u64().unwrap_or(0) as usize];
                match self::symbol(point(&symbol[0], &symbol[1])?, shape, &symbol[3]) {
                    Some(clue) => puzzle.drawing.push(clue),
                    None => puzzle
                        .unread
                        .push(format!("a symbol of the unknown shape `{}`", excerpt(&text(&shape["type"])))),
                }
            }
        }
    }
    puzzle.unread.extend((puzzle.drawing.len() > before).then(|| entry.label()));
    Ok(())
}

/// A dashed cage that is no rule.
fn drawn_cage(cells: Vec<Cell>, label: String, outline: &Json, ink: &Json) -> Vec<Clue> {
    let Some(&corner) = cells.iter().min() else { return Vec::new() };
    let painted = |shape, mut arguments: Vec<Value>, paint: &Json| {
        arguments.extend(colour(paint).map(|colour| Value::named("colour", Value::Text(colour))));
        Clue::Draw(shape, arguments)
    };
    let label = (!label.is_empty()).then(|| painted("corner_text", vec![corner.into(), Value::Text(label)], ink));
    std::iter::once(painted("outline", vec![cells.into()], outline)).chain(label).collect()
}

fn point(x: &Json, y: &Json) -> Result<Point> {
    let point = x.as_f64().zip(y.as_f64()).map(|(x, y)| Point { x, y });
    point.ok_or_else(|| ReadError::new("a point must have numbers for x and y"))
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
            let head = [(tip - barb, -barb), (tip, 0.0), (tip - barb, barb)].map(|(x, y)| at.turned(x, y, angle));
            Outline::default().through(&[at.turned(-tip, 0.0, angle), head[1]]).through(&head)
        }
        "text" => {
            let (text, halo) = (text(&shape["text"]), stroke.filter(|_| thickness > 0.0));
            return Some(
                Caption { at, text, size: length("size"), colour: fill, halo, angle, anchor: None, depth }.into(),
            );
        }
        _ => return None,
    };
    Some(Figure { outline, thickness, colour: stroke, fill, dash: 0.0, depth }.into())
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

/// A plain picture of a clue, in its entry's colour.
pub fn sketch(entry: &Entry, clue: &Clue) -> Vec<Clue> {
    let style = &entry.json["style"];
    let ink = colour(&style["color"]).unwrap_or_else(|| "#aaaaaa".into());
    let Clue::Call(rule, arguments) = clue else { return Vec::new() };
    if is_invisible(&ink) {
        return Vec::new();
    }
    let paint = |name, colour: &str| Value::named(name, Value::Text(colour.into()));
    let draw = |shape, place: &Value, size: i64, paints: &[Value]| {
        Clue::Draw(shape, [&[place.clone(), Value::named("size", size)], paints].concat())
    };
    let thickness = style["thickness"].as_f64().map_or(15, |thickness| (thickness * 100.0).clamp(1.0, 100.0) as i64);
    let (stroke, solid) = ([paint("colour", &ink)], [paint("fill", &ink), paint("colour", "none")]);
    let hollow = [paint("fill", "white"), paint("colour", &ink)];
    let between = |a: &Value, b: &Value| Value::List(vec![a.clone(), b.clone()]);
    match (*rule, &arguments[..]) {
        ("white_dot", [a, b, ..]) => vec![draw("circle", &between(a, b), 28, &[paint("fill", "white")])],
        ("black_dot", [a, b, ..]) => vec![draw("circle", &between(a, b), 28, &[paint("fill", "black")])],
        ("xv", [a, b, total]) => {
            vec![Clue::Draw(
                "text",
                vec![between(a, b), Value::Text(if *total == 5.into() { "V" } else { "X" }.into())],
            )]
        }
        ("counting_circles", [Value::List(cells)]) => cells.iter().map(|at| draw("circle", at, 80, &stroke)).collect(),
        ("odd", [at]) => vec![draw("circle", at, 76, &solid)],
        ("even", [at]) => vec![draw("square", at, 72, &solid)],
        (_, [at @ Value::Cell(_)]) => vec![Clue::Draw("tint", vec![vec![at.clone()].into(), stroke[0].clone()])],
        (_, [start @ Value::Cell(_), Value::Name(toward), number]) => {
            let ways = Direction::NAMED.iter().filter(|(name, _)| name == toward);
            let back = ways.map(|(_, way)| Value::direction((-way.down).into(), (-way.right).into()));
            back.map(|back| Clue::Draw("outside_text", vec![start.clone(), back, number.clone()])).collect()
        }
        ("cage" | "look_and_say" | "contains", [cells @ Value::List(listed), label @ ..]) => {
            let label = label.iter().map(|label| Clue::Draw("corner_text", vec![listed[0].clone(), label.clone()]));
            std::iter::once(Clue::Draw("outline", vec![cells.clone()])).chain(label).collect()
        }
        ("quadruple", [cells, digits]) => {
            let label = vec![cells.clone(), digits.clone(), Value::named("size", 18)];
            vec![draw("circle", cells, 66, &hollow), Clue::Draw("text", label)]
        }
        ("extra_region" | "clone" | "row_indexer" | "column_indexer", groups) => {
            groups.iter().map(|cells| Clue::Draw("tint", vec![cells.clone(), stroke[0].clone()])).collect()
        }
        ("arrow", [Value::List(bulb), Value::List(line)]) => {
            let shaft = (!line.is_empty()).then(|| draw("arrow_line", &[&bulb[..1], line].concat().into(), 5, &stroke));
            shaft.into_iter().chain(bulb.iter().map(|cell| draw("circle", cell, 80, &hollow))).collect()
        }
        (_, [line @ Value::List(cells), ..]) if matches!(cells[..], [Value::Cell(_), ..]) => {
            let ends = match *rule {
                "thermo" | "slow_thermo" => vec![draw("circle", &cells[0], 80, &solid)],
                "between_line" | "double_arrow" | "lockout_line" => {
                    [&cells[0], &cells[cells.len() - 1]].map(|end| draw("circle", end, 80, &hollow)).into()
                }
                _ => Vec::new(),
            };
            std::iter::once(draw("line", line, thickness, &stroke)).chain(ends).collect()
        }
        _ => Vec::new(),
    }
}
