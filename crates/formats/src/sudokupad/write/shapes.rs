//! A scene's items as SudokuPad's lines and overlays, written so that they compress well.

use crate::grid::Square;
use crate::json::without_nulls;
use crate::text::joined;
use ninefold_render::geometry::{PathEl, Point};
use ninefold_render::path::Path;
use ninefold_render::scene::{Anchor, Colour, Depth, Figure, HALO, Item};
use ninefold_syntax::program::Grid;
use serde_json::{Value as Json, json};

/// Pixels to a hundredth of a cell.
const SCALE: f64 = 0.64;
/// The app centres a text on its small letters, and a scene on its digits, which are taller by twice this.
const TEXT_DROP: f64 = 0.09;
/// What the app adds to the size of every font.
const FONT_BONUS: f64 = 4.0;

/// Whether this is one of the main grid's own lines, and not those of extra cells.
pub fn is_grid_line(item: &Item, grid: &Grid) -> bool {
    let Figure::Path { data, .. } = &item.figure else { return false };
    let (right, bottom) = (f64::from(grid.width) * 100.0, f64::from(grid.height) * 100.0);
    let path = Path::parse(data).unwrap_or_default();
    matches!(path.elements(), [PathEl::MoveTo(start), ..] if start.x <= right && start.y <= bottom)
}

pub fn is_thin(item: &Item) -> bool {
    matches!(&item.figure, Figure::Path { width, dash, .. } if *width < 2.0 && dash.is_empty())
}

/// The `lines` and the `overlays`, for a grid that starts at this row and column of the document.
pub fn of<'a>(items: impl Iterator<Item = &'a Item>, (top, left): Square) -> (Vec<Json>, Vec<Json>) {
    let (mut lines, mut overlays): (Vec<(Json, String)>, _) = (Vec::new(), Vec::new());
    for item in items {
        // An emblem moves to a corner when its cell holds a digit, which in the app can be at any time.
        let (scale, right, down) = item.aside.as_ref().map_or((1.0, 0.0, 0.0), |aside| (aside.scale, aside.x, aside.y));
        let place =
            |x: f64, y: f64| (x * scale + right + 100.0 * f64::from(left), y * scale + down + 100.0 * f64::from(top));
        match &item.figure {
            Figure::Path { data, fill, stroke, width, dash } => {
                let data = relative(data, place);
                if item.depth == Depth::Grid && item.clue.is_none() && !dash.is_empty() {
                    // The app's own thin line would run through a dotted edge.
                    lines.push((style(item.depth, None, Some(Colour::WHITE), 3.0, &[]), data.clone()));
                }
                let style = style(item.depth, *fill, *stroke, width * scale, dash);
                // Joining filled shapes could cut holes, and joining translucent ones would hide where they cross.
                let can_join = fill.is_none() && stroke.is_some_and(|colour| colour.0[3] == 255);
                match lines.last_mut() {
                    Some((last, joined)) if can_join && *last == style => *joined += &data,
                    _ => lines.push((style, data)),
                }
            }
            Figure::Text { text, x, y, size, anchor, angle, fill, halo } => {
                let ((x, y), size) = (place(*x, *y), size * scale);
                let (sin, cos) = angle.to_radians().sin_cos();
                let centre = [y + TEXT_DROP * size * cos, x - TEXT_DROP * size * sin]
                    .map(|length| number(length.round() / 100.0));
                overlays.push(without_nulls(json!({
                    "width": 0,
                    "height": 0,
                    "color": colour(*fill),
                    "textStroke": halo.map_or("none".into(), colour),
                    "fontSize": tenths(size * SCALE - FONT_BONUS),
                    "text": text,
                    "center": centre,
                    "stroke-width": halo.map(|_| tenths(size * HALO * SCALE)),
                    "textAnchor": (*anchor != Anchor::Middle).then_some(anchor),
                    "angle": (*angle != 0.0).then(|| tenths(*angle)),
                })));
            }
        }
    }
    let line = |(mut line, data): (Json, String)| {
        line["d"] = data.into();
        line
    };
    (lines.into_iter().map(line).collect(), overlays)
}

fn style(depth: Depth, fill: Option<Colour>, stroke: Option<Colour>, width: f64, dash: &[f64]) -> Json {
    let target = match depth {
        Depth::Tint | Depth::Shading => Some("underlay"),
        Depth::Under => None,
        Depth::Grid => Some("cell-grids"),
        Depth::Route | Depth::Over | Depth::Digit => Some("overlay"),
    };
    // The app draws a thickness of exactly 1 as 2.
    let thickness = Some(tenths(width * SCALE)).filter(|thickness| *thickness != 1).unwrap_or(json!(1.05));
    let dashes = joined(dash.iter().map(|length| format!("{:.2}", length * SCALE)), " ");
    without_nulls(json!({
        "target": target,
        "fill": fill.map(colour),
        "color": stroke.map(colour),
        "thickness": stroke.map(|_| thickness),
        "stroke-dasharray": (!dash.is_empty()).then_some(dashes),
    }))
}

/// The app's dark theme swaps black and white, if they are written like this.
fn colour(colour: Colour) -> String {
    match colour {
        Colour::BLACK => "#000".into(),
        Colour::WHITE => "#fff".into(),
        _ => colour.to_string(),
    }
}

fn number(number: f64) -> Json {
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

fn tenths(length: f64) -> Json {
    number((length * 10.0).round() / 10.0)
}

/// Path data in pixels, with each step measured from the last, so that a shape that recurs is the same text.
fn relative(data: &str, place: impl Fn(f64, f64) -> (f64, f64)) -> String {
    // In tenths of a pixel.
    let point = |Point { x, y }| <[f64; 2]>::from(place(x, y)).map(|length| (length * SCALE * 10.0).round() as i64);
    let (mut text, mut at, mut start) = (String::new(), [0; 2], [0; 2]);
    for &element in Path::parse(data).unwrap_or_default().elements() {
        let to = element.end_point().map_or(start, point);
        let from = |[x, y]: [i64; 2]| [x - at[0], y - at[1]];
        let (letter, numbers) = match (element, from(to)) {
            (PathEl::MoveTo(_), _) => {
                start = to;
                ('M', to.into())
            }
            (PathEl::LineTo(_), [right, 0]) => ('h', vec![right]),
            (PathEl::LineTo(_), [0, down]) => ('v', vec![down]),
            (PathEl::LineTo(_), step) => ('l', step.into()),
            (PathEl::CurveTo(first, second, _), step) => {
                let steps = [from(point(first)), from(point(second)), step];
                quarter_circle(steps).map_or(('c', steps.concat()), |arc| ('a', arc))
            }
            _ => ('z', Vec::new()),
        };
        text.push(letter);
        for (index, number) in numbers.into_iter().enumerate() {
            text.extend((index > 0 && number >= 0).then_some(' '));
            text += &(number as f64 / 10.0).to_string();
        }
        at = to;
    }
    text
}

/// The shorter numbers of an arc, in tenths, if a curve is an upright quarter of a circle.
fn quarter_circle([first, second, [right, down]]: [[i64; 2]; 3]) -> Option<Vec<i64>> {
    let radius = right.abs();
    let handle = |length: i64| length * 5523 / 10000;
    let is_near = |a: [i64; 2], b: [i64; 2]| (a[0] - b[0]).abs() <= 2 && (a[1] - b[1]).abs() <= 2;
    let leaves_sideways = is_near(first, [handle(right), 0]) && is_near(second, [right, down - handle(down)]);
    let leaves_upright = is_near(first, [0, handle(down)]) && is_near(second, [right - handle(right), down]);
    let is_clockwise = leaves_sideways == (right * down > 0);
    ((leaves_sideways != leaves_upright) && (radius - down.abs()).abs() <= 1 && radius > 10)
        .then(|| vec![radius, radius, 0, 0, if is_clockwise { 10 } else { 0 }, right, down])
}
