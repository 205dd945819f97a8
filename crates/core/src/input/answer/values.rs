//! The JSON of one layer's value.

use crate::Item;
use crate::results::shortened;
use ninefold_lang::{LayerKind, LayerValue, Pick, Place};
use ninefold_syntax::program::{Cell, Grid, LARGEST_NUMBER};
use serde_json::Value;
use std::collections::HashMap;

/// A whole value, or a partial one that needs no marks.
pub fn whole(grid: &Grid, kind: &LayerKind, value: &Value) -> Result<LayerValue, String> {
    Ok(match kind {
        LayerKind::Digits { first: Cell(0), .. } => LayerValue::Numbers(by_square(grid, value, |it| digit(grid, it))?),
        LayerKind::Digits { count, .. } => {
            LayerValue::Numbers(entries(value, &[*count as usize], |it| digit(grid, it))?)
        }
        LayerKind::Numbers(_) => LayerValue::Numbers(by_square(grid, value, number)?),
        LayerKind::Number(_) => LayerValue::Numbers(vec![number(value)?]),
        LayerKind::Path { .. } | LayerKind::Loop { .. } => LayerValue::Path(stops(grid, kind, value)?),
        LayerKind::Shading => {
            let find = |list: &Value| Ok(cells(grid, list)?.into_iter().map(Cell::index).collect());
            let name = |index| grid.name(Cell(index as u32));
            LayerValue::Shading(flags(value, "shaded", grid.area() as usize, find, name)?)
        }
        LayerKind::Regions { .. } => regions(grid, &by_square(grid, value, number)?)?,
        LayerKind::Chosen { .. } if value.get("off").or(value.get("parted")).is_some() => narrowed(grid, kind, value)?,
        LayerKind::Chosen { items, pick } => {
            choice(&Vec::from_iter(items.iter().map(|item| Item::new(grid, item))), *pick, value)?
        }
    })
}

pub fn quoted(value: &Value) -> String {
    shortened(&value.to_string())
}

pub fn number(value: &Value) -> Result<Option<i64>, String> {
    // Other programs write 5 as 5.0 or "5".
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    let loose = || value.as_f64().filter(is_exact).map(|number| number as i64).or_else(|| value.as_str()?.parse().ok());
    let number = value.as_i64().or_else(loose).filter(|number| (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(number));
    if number.is_some() || value.is_null() {
        return Ok(number);
    }
    Err(format!("expected a whole number or null, but found {}", quoted(value)))
}

pub fn digit(grid: &Grid, value: &Value) -> Result<Option<i64>, String> {
    match value.as_str().and_then(|text| text.parse::<char>().ok()) {
        Some('-') if grid.has_blanks => Ok(Some(grid.blank())),
        Some(letter) if let Some(digit) = grid.digit_shown_as(letter) => Ok(Some(digit)),
        Some(letter) if letter.is_alphabetic() && !grid.symbols.is_empty() => {
            Err(format!("{} is not one of the letters {}", quoted(value), String::from_iter(&grid.symbols)))
        }
        _ => Ok(number(value)?.filter(|&digit| digit != 0 || grid.lowest <= 0)),
    }
}

type Entries = Result<Vec<Option<i64>>, String>;

/// A list of one of these lengths.
fn entries(value: &Value, lengths: &[usize], read: impl Fn(&Value) -> Result<Option<i64>, String>) -> Entries {
    match value.as_array() {
        Some(items) if lengths.contains(&items.len()) => items.iter().map(read).collect(),
        Some(items) => Err(format!("expected {} numbers, but found {}", lengths[0], items.len())),
        None => Err(format!("expected a list of {} numbers, but found {}", lengths[0], quoted(value))),
    }
}

/// An entry for each square. The list may leave out the holes.
fn by_square(grid: &Grid, value: &Value, read: impl Fn(&Value) -> Result<Option<i64>, String>) -> Entries {
    let mut listed = entries(value, &[grid.area() as usize, grid.cells().count()], read)?.into_iter();
    let has_holes = listed.len() == grid.area() as usize;
    Ok(grid.squares().map(|square| if has_holes || !grid.is_hole(square) { listed.next()? } else { None }).collect())
}

/// The cell, edge or corner of this name.
pub fn place(grid: &Grid, name: &Value) -> Option<Cell> {
    let name = name.as_str()?.to_ascii_lowercase();
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    let halves = |text: &str, side: u32| {
        let whole = text.strip_suffix(".5").unwrap_or(text);
        let halves = 2 * i64::from(whole.parse::<u8>().ok()?) + i64::from(whole != text);
        (1..=2 * i64::from(side) + 1).contains(&halves).then_some(halves)
    };
    grid.at_halves(halves(row, grid.height)?, halves(column, grid.width)?)
}

fn places(grid: &Grid, value: &Value, noun: &str, fits: impl Fn(&Cell) -> bool) -> Result<Vec<Cell>, String> {
    let misfit = |item| format!("{} is not a {noun} of the {}x{} grid", quoted(item), grid.height, grid.width);
    let items = value.as_array().ok_or_else(|| format!("expected a list of {noun}s, but found {}", quoted(value)))?;
    items.iter().map(|item| place(grid, item).filter(&fits).ok_or_else(|| misfit(item))).collect()
}

fn cells(grid: &Grid, value: &Value) -> Result<Vec<Cell>, String> {
    places(grid, value, "cell", |cell| cell.0 < grid.area())
}

/// Cells, or corners for a path along the lines.
fn stops(grid: &Grid, kind: &LayerKind, value: &Value) -> Result<Vec<Cell>, String> {
    let stops = kind.stops(grid);
    let noun = if stops[0].0 < grid.area() { "cell" } else { "corner" };
    places(grid, value, noun, |stop| stops.binary_search(stop).is_ok())
}

/// One entry of a partial path or of partial regions: cells, or runs of cells in which each is a step from the next.
pub fn part(grid: &Grid, kind: &LayerKind, key: &str, listed: &Value) -> Result<Vec<(Place, i64)>, String> {
    let value = i64::from(!matches!(key, "off" | "barred" | "parted"));
    match (key, kind.steps().is_some()) {
        ("on" | "off", true) => {
            return Ok(stops(grid, kind, listed)?.into_iter().map(|cell| (Place::Cell(cell), value)).collect());
        }
        ("steps" | "barred", true) | ("joined" | "parted", false) => {}
        (_, true) => return Err(format!("expected `on`, `off`, `steps` or `barred`, but found `{key}`")),
        (_, false) => return Err(format!("expected `joined` or `parted`, but found `{key}`")),
    }
    let runs =
        listed.as_array().ok_or_else(|| format!("expected a list of lists of cells, but found {}", quoted(listed)))?;
    let runs = runs.iter().map(|run| stops(grid, kind, run)).collect::<Result<Vec<_>, _>>()?;
    if let Some(short) = runs.iter().position(|run| run.len() < 2) {
        return Err(format!("each list under `{key}` needs two or more cells, but one is {}", quoted(&listed[short])));
    }
    // A step that a wall blocks is a player's slip, of which the evaluator complains.
    let touch = |a, b| (0..9).any(|way| way != 4 && grid.shift(a, way / 3 - 1, way % 3 - 1) == Some(b));
    let has_only_plain_steps = kind.steps().is_none_or(|steps| steps.iter().all(|&(a, b)| grid.adjacent(a, b)));
    let edge = |pair: &[Cell]| {
        let (a, b) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        let is_step = kind.steps().is_some_and(|steps| steps.binary_search(&(a, b)).is_ok());
        let [from, to] = [pair[0], pair[1]].map(|cell| grid.name(cell));
        match is_step || grid.adjacent(a, b) || !has_only_plain_steps && touch(a, b) {
            true => Ok((Place::Edge(a, b), value)),
            false if has_only_plain_steps => Err(format!("{from} and {to} are not neighbours")),
            false => Err(format!("no step leads from {from} to {to}")),
        }
    };
    runs.iter().flat_map(|run| run.windows(2)).map(edge).collect()
}

/// A list names all that are so. An object with `word` and its opposite leaves the others open.
fn flags(
    value: &Value,
    word: &str,
    count: usize,
    find: impl Fn(&Value) -> Result<Vec<usize>, String>,
    name: impl Fn(usize) -> String,
) -> Result<Vec<Option<bool>>, String> {
    let Value::Object(parts) = value else {
        let mut flags = vec![Some(false); count];
        find(value)?.into_iter().for_each(|index| flags[index] = Some(true));
        return Ok(flags);
    };
    let mut flags = vec![None; count];
    for (key, listed) in parts {
        if key.strip_prefix("un").unwrap_or(key) != word {
            return Err(format!("expected `{word}` or `un{word}`, but found `{key}`"));
        }
        for index in find(listed)? {
            if flags[index].replace(key == word) == Some(key != word) {
                return Err(format!("{} is both {word} and un{word}", name(index)));
            }
        }
    }
    Ok(flags)
}

/// Part of a choice among shapes, in which none has a cell that is `off`, or two cells that are `parted`.
fn narrowed(grid: &Grid, kind: &LayerKind, value: &Value) -> Result<LayerValue, String> {
    let mut rest = value.as_object().cloned().unwrap_or_default();
    let [off, parted] = ["off", "parted"].map(|key| rest.remove(key).unwrap_or(Value::Array(Vec::new())));
    let mut apart = Vec::from_iter(cells(grid, &off)?.into_iter().map(Place::Cell));
    apart.extend(part(grid, kind, "parted", &parted)?.into_iter().map(|border| border.0));
    let mut value = whole(grid, kind, &Value::Object(rest))?;
    if let LayerValue::Chosen(flags) = &mut value {
        for (item, flag) in flags.iter_mut().enumerate().filter(|flag| flag.1.is_none()) {
            let own = kind.places_of(item);
            *flag = apart.iter().any(|place| place.cells().all(|cell| own.contains(&cell))).then_some(false);
        }
    }
    Ok(value)
}

fn choice(items: &[Item], pick: Pick, value: &Value) -> Result<LayerValue, String> {
    // An item goes by how it is written. Failing that, case does not matter, and nor does the order of a shape's cells.
    fn spelling(value: &Value, is_loose: bool) -> String {
        match value {
            Value::String(text) if is_loose => text.trim().to_lowercase(),
            Value::String(text) => text.clone(),
            Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
            Value::Array(items) => {
                let mut items = Vec::from_iter(items.iter().map(|item| spelling(item, is_loose)));
                if is_loose {
                    items.sort_unstable();
                }
                format!("{items:?}")
            }
            _ => value.to_string(),
        }
    }
    let written = Vec::from_iter(items.iter().map(|item| serde_json::json!(item)));
    let tables = [false, true].map(|is_loose| {
        // A spelling that two items share names neither.
        let mut table = HashMap::new();
        for (index, item) in written.iter().enumerate() {
            table.entry(spelling(item, is_loose)).and_modify(|found| *found = None).or_insert(Some(index));
        }
        (is_loose, table)
    });
    let index = |item: &Value| {
        let found = tables.iter().find_map(|(is_loose, table)| *table.get(&spelling(item, *is_loose))?);
        let example = written.first().map(|first| format!(", such as {}", quoted(first))).unwrap_or_default();
        found.ok_or_else(|| format!("{} is not among its choices{example}", quoted(item)))
    };
    let find = |list: &Value| match list {
        Value::Array(list) => list.iter().map(index).collect(),
        _ => Err(format!("expected a list, but found {}", quoted(list))),
    };
    let alone = (pick == Pick::One && !value.is_object()).then(|| Value::Array(vec![value.clone()]));
    let name = |index: usize| items[index].to_string();
    flags(alone.as_ref().unwrap_or(value), "chosen", items.len(), find, name).map(LayerValue::Chosen)
}

/// Labels only say which cells belong together, so they are numbered afresh, as in a solution.
fn regions(grid: &Grid, labels: &[Option<i64>]) -> Result<LayerValue, String> {
    if grid.cells().any(|cell| labels[cell.index()].is_none()) {
        return Err("every cell needs a region; for part of the regions, give `joined` and `parted`".into());
    }
    let mut numbers = HashMap::new();
    let renumber = |square: Cell| {
        let next = numbers.len() as u32 + 1;
        if grid.is_hole(square) { 0 } else { *numbers.entry(labels[square.index()]).or_insert(next) }
    };
    Ok(LayerValue::Regions(grid.squares().map(renumber).collect()))
}
