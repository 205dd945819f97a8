//! Shapes, cages and the text on or beside them.

use super::spots::{Spot, direction};
use super::{Datum, Form, Look};
use crate::drawing::{CageStyle, Colour, Hue, Label, Mark, Shape, Vec2, turned};
use crate::grid::{Square, centre, square_at};
use crate::infer::places::{covered, pill};
use crate::puzzle::{Puzzle, Value};
use crate::text::{joined, whole_number};

/// In cell widths, as all lengths here. A shape this wide colours its cell, and a narrower one marks it.
pub const FILLS_CELL: f64 = 0.95;
/// A shape in one cell may overlap the cell's border a little.
const LARGEST_IN_CELL: f64 = 1.1;
/// Text this far from the middle of its cell, both ways, is in a corner.
const ASIDE: f64 = 0.15;
/// A number outside the grid belongs to an arrow this near.
const BY_ARROW: f64 = 0.85;
/// A longer text outside the grid is a remark.
const LONGEST_CLUE: usize = 20;
#[rustfmt::skip]
const ARROWS: [(&str, Square); 8] = [
    ("↖⬉🡔🡤", (-1, -1)), ("↑⬆🡑🡡", (-1, 0)), ("↗⬈🡕🡥", (-1, 1)), ("←⬅🡐🡠", (0, -1)),
    ("→➡⮕🡒🡢", (0, 1)), ("↙⬋🡗🡧", (1, -1)), ("↓⬇🡓🡣", (1, 0)), ("↘⬊🡖🡦", (1, 1)),
];

pub fn shape(puzzle: &Puzzle, shape: &Shape) -> Vec<Datum> {
    let rim = shape.border.filter(|border| shape.is_hollow() && !border.is_neutral());
    let look = |noun: &str| match rim {
        Some(rim) => Look::new(rim, &format!("outlined_{noun}")),
        None => Look::new(shape.colour(), noun),
    };
    let tinted = covered(puzzle.grid, shape).into_iter().filter(|&cell| puzzle.has_cell(cell));
    if shape.width > FILLS_CELL && tinted.clone().next().is_some() {
        let look = Look::new(shape.colour(), "cell");
        return tinted.map(|cell| Datum { look: look.clone(), form: Form::At(Spot::Cell(cell)) }).collect();
    }
    let is_circle = shape.is_round() && shape.side().is_some();
    if is_circle || shape.width.max(shape.height) < LARGEST_IN_CELL {
        let noun = match (shape.side(), (shape.angle.rem_euclid(90.0) - 45.0).abs() < 10.0) {
            _ if is_circle => "circle",
            (Some(_), true) => "diamond",
            (Some(_), false) => "square",
            (None, _) => "bar",
        };
        let look = Look { size: shape.width.max(shape.height), ..look(noun) };
        return Vec::from_iter(Spot::at(puzzle, shape.centre).map(|spot| Datum { look, form: Form::At(spot) }));
    }
    let is_under = |cell: &Square| {
        let Vec2 { x, y } = turned(centre(*cell) - shape.centre, -shape.angle);
        2.0 * x.abs() < shape.width && 2.0 * y.abs() < shape.height
    };
    let cells = Vec::from_iter(puzzle.grid.squares().filter(|&cell| puzzle.has_cell(cell)).filter(is_under));
    let noun = if shape.is_round() && pill(puzzle.grid, shape).is_some() { "pill" } else { "area" };
    let is_clue = !cells.is_empty() && cells.len() + puzzle.holes.len() < puzzle.grid.area();
    Vec::from_iter(is_clue.then(|| Datum { look: look(noun), form: Form::Cells(cells) }))
}

pub fn cages(puzzle: &Puzzle, marks: &[&Mark]) -> Vec<Datum> {
    let mut data = Vec::new();
    for cage in marks.iter().filter_map(|mark| mark.cage()) {
        let look = match (cage.style, cage.colour.filter(|colour| !colour.is_neutral())) {
            _ if !cage.squares.iter().all(|&square| puzzle.has_cell(square)) => continue,
            (CageStyle::Dashed, Some(colour)) => Look::new(colour, "cage"),
            (CageStyle::Dashed, None) => Look::plain("cage"),
            (CageStyle::Heavy, _) => Look::plain("outlined_area"),
            (CageStyle::Shaded(colour), _) => Look::new(colour, "area"),
            (CageStyle::Hidden, _) => Look::plain("invisible_cage"),
        };
        data.push(Datum { look, form: Form::Cells(cage.squares.clone()) });
        data.extend((!cage.value.is_empty()).then(|| cage_clue(cage.squares[0], &cage.value)));
    }
    data
}

fn cage_clue(first: Square, text: &str) -> Datum {
    let (are_numbers, values) = content(text);
    let look = Look::plain(if are_numbers { "cage_total" } else { "cage_label" });
    Datum { look, form: Form::Marked(Spot::Cell(first), values) }
}

/// `others` are the data of the marks that are not text.
pub fn label(puzzle: &Puzzle, label: &Label, marks: &[Mark], others: &[Datum]) -> Option<Datum> {
    let colour = label.caption.colour.as_deref().and_then(Colour::parse).unwrap_or(Colour::BLACK);
    let arrow = |sign: char| ARROWS.iter().find(|(signs, _)| signs.contains(sign)).map(|(_, toward)| *toward);
    let arrows = Vec::from_iter(label.text().chars().filter_map(arrow).filter(|_| label.caption.angle == 0.0));
    let text = label.text().replace(|sign| !arrows.is_empty() && arrow(sign).is_some(), "");
    let drawn = marks.iter().filter_map(Mark::stroke).filter_map(|stroke| match stroke.points[..] {
        [tail, head] if stroke.head.is_some() && tail.distance(label.at) < BY_ARROW => Some((tail, head)),
        _ => None,
    });
    let nearest = drawn.min_by(|a, b| a.0.distance(label.at).total_cmp(&b.0.distance(label.at)));
    let aim = arrows.first().map(|toward| (label.at, *toward));
    let aim = aim.or(nearest.map(|(tail, head)| (tail, direction(head - tail))));
    let is_on = |shape: &&Shape| shape.width < FILLS_CELL && 2.0 * shape.centre.distance(label.at) < shape.width;
    let at = marks.iter().filter_map(Mark::shape).find(is_on).map_or(label.at, |shape| shape.centre);
    let aimed = aim.filter(|_| !puzzle.has_cell(square_at(at))).and_then(|(from, way)| Spot::ahead(puzzle, from, way));
    let spot = aimed.or_else(|| Spot::at(puzzle, at))?;

    if text.trim().is_empty() {
        let form = Form::Marked(spot, arrows.iter().copied().map(Value::Direction).collect());
        return (!arrows.is_empty()).then(|| Datum { look: Look::new(colour, "pointer"), form });
    }
    let Vec2 { x, y } = at - centre(square_at(at));
    let corner = match spot {
        Spot::Outside(..) if text.chars().count() > LONGEST_CLUE => return None,
        Spot::Cell(_) if x.abs().min(y.abs()) > ASIDE => {
            [["top_left_", "top_right_"], ["bottom_left_", "bottom_right_"]][usize::from(y > 0.0)][usize::from(x > 0.0)]
        }
        _ => "",
    };
    let mut cages = others.iter().filter(|datum| corner == "top_left_" && datum.look.noun == "cage");
    let first = cages.find_map(|cage| match &cage.form {
        Form::Cells(cells) if cells.contains(&square_at(at)) => Some(cells[0]),
        _ => None,
    });
    if let Some(first) = first {
        return Some(cage_clue(first, &text));
    }
    let (are_numbers, values) = content(if aimed.is_some() { &text } else { label.text() });
    let noun = format!("{corner}{}", if are_numbers { "number" } else { "label" });
    Some(Datum { look: Look::new(colour, &noun), form: Form::Marked(spot, values) })
}

/// Whether a text is just numbers, and those numbers or else the text.
fn content(text: &str) -> (bool, Vec<Value>) {
    let words = text.split(|sign: char| sign.is_whitespace() || sign == ',').filter(|word| !word.is_empty());
    let number = |word: &str| whole_number(word).filter(|number| word.len() < 10 && number.to_string() == word);
    match words.map(|word| number(word).map(Value::Int)).collect::<Option<Vec<_>>>() {
        Some(numbers) if !numbers.is_empty() => (true, numbers),
        _ => (false, vec![Value::Text(joined(text.split_whitespace(), " "))]),
    }
}
