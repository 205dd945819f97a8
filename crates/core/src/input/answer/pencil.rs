//! Where a solve path starts: an answer that may also have pencil marks, and the steps of an earlier path.

use super::{add_known_blanks, blank, read, read_json, values, without_wrapping};
use crate::{Diagnostic, Error, Item, Puzzle};
use ninefold_lang::{LayerKind, LayerValue, NumberSet, Place, Work};
use ninefold_setting::Remaining;
use ninefold_syntax::program::{Cell, Grid};
use serde_json::Value;

/// The work, and the candidates of what it leaves open.
pub(crate) fn read_with_marks(puzzle: &Puzzle, name: &str, bytes: &[u8]) -> Result<(Work, Vec<Remaining>), Error> {
    let text = ninefold_formats::decode(bytes).map_err(|error| Diagnostic::of_reading(error, name, ""))?;
    let (mut work, mut left, bare) = (blank(puzzle), Vec::new(), without_wrapping(&text));
    match ninefold_formats::read_json(&bare) {
        Ok(mut json @ Value::Object(_)) if has_marks(puzzle, &json) => {
            let read =
                marks_of(puzzle, &mut json).and_then(|marks| read_json(puzzle, &json, &mut work).map(|()| marks));
            left = read.map_err(|diagnostic| diagnostic.in_file(name))?;
        }
        _ if !bare.trim_start().starts_with('{')
            && let Some(marks) = ninefold_formats::read_pencil_marks(&text, &puzzle.program.grid) =>
        {
            let marks = marks.map_err(|error| Diagnostic::of_reading(error, name, &text))?;
            left.extend((0..).zip(marks).map(|(cell, values)| Remaining {
                layer: 0,
                place: Place::Cell(Cell(cell)),
                values,
            }));
        }
        _ => return Ok((read(puzzle, name, bytes)?.0, left)),
    }
    // A cell with no marks may hold anything, and one with a single digit is filled in.
    left.retain(|marks| !marks.values.is_empty() && !marks.place.cells().any(|cell| puzzle.program.grid.is_hole(cell)));
    if work.answer[0] == LayerValue::Open {
        work.answer[0] = LayerValue::Numbers(vec![None; puzzle.program.grid.area() as usize]);
    }
    for marks in &left {
        if let (0, Place::Cell(cell), &[digit], LayerValue::Numbers(digits)) =
            (marks.layer, marks.place, &marks.values[..], &mut work.answer[0])
        {
            digits[cell.index()].get_or_insert(digit);
        }
    }
    add_known_blanks(puzzle, &mut work.answer);
    Ok((work, left))
}

/// Whether a layer's value is a list of candidates for each number.
fn is_pencilled(puzzle: &Puzzle, name: &str, value: &Value) -> bool {
    let kind = puzzle.layer_index(name).ok().map(|layer| &puzzle.compiled.layers[layer].kind);
    matches!(kind, Some(LayerKind::Digits { .. } | LayerKind::Number(_) | LayerKind::Numbers(_)))
        && (value.get("figures").is_some()
            || value.as_array().is_some_and(|all| all.iter().any(Value::is_array) && name != "digits"))
}

fn has_marks(puzzle: &Puzzle, json: &Value) -> bool {
    let mut layers = json["layers"].as_object().into_iter().flatten();
    !json["candidates"].is_null()
        || !json["steps"].is_null()
        || layers.any(|(name, value)| is_pencilled(puzzle, name, value))
}

/// Takes the pencil marks out of an answer.
fn marks_of(puzzle: &Puzzle, json: &mut Value) -> Result<Vec<Remaining>, Diagnostic> {
    if json["complete"] == false {
        return Err(Diagnostic::error("these candidates are incomplete, since their search was stopped"));
    }
    let mut lists =
        Vec::from_iter(Some(("digits".to_string(), json["candidates"].take())).filter(|it| !it.1.is_null()));
    for (name, value) in
        json["layers"].as_object_mut().into_iter().flatten().filter(|it| is_pencilled(puzzle, it.0, it.1))
    {
        lists.push((name.clone(), value.take()));
    }
    let mut left = Vec::new();
    for (name, value) in lists.iter().filter(|it| it.1.get("figures").is_none()) {
        let layer = puzzle.layer_index(name)?;
        let marks = listed(&puzzle.program.grid, layer, &puzzle.compiled.layers[layer].kind, value);
        left.extend(marks.map_err(|cause| Diagnostic::error(format!("in the candidates of `{name}`: {cause}")))?);
    }
    let steps = json["steps"].as_array().into_iter().flatten();
    for change in
        steps.flat_map(|step| ["changes", "follows"].into_iter().filter_map(|key| step[key].as_array()).flatten())
    {
        let layer = puzzle.layer_index(change["layer"].as_str().unwrap_or_default())?;
        let marks = changed(&puzzle.program.grid, layer, &puzzle.compiled.layers[layer].kind, change);
        left.push(marks.map_err(|cause| Diagnostic::error(format!("in the answer's `steps`: {cause}")))?);
    }
    Ok(left)
}

/// All that one place of a layer could hold.
fn all_values(grid: &Grid, kind: &LayerKind) -> Vec<i64> {
    match kind {
        LayerKind::Digits { .. } => (grid.lowest..=grid.highest).chain(grid.has_blanks.then(|| grid.blank())).collect(),
        LayerKind::Number(NumberSet::Listed(all)) | LayerKind::Numbers(NumberSet::Listed(all)) => all.to_vec(),
        LayerKind::Number(_) | LayerKind::Numbers(_) => (0..10).collect(),
        _ => vec![0, 1],
    }
}

fn entries(grid: &Grid, kind: &LayerKind, list: &Value) -> Result<Vec<i64>, String> {
    let all = all_values(grid, kind);
    let entry = |entry: &Value| {
        let value =
            if matches!(kind, LayerKind::Digits { .. }) { values::digit(grid, entry) } else { values::number(entry) };
        value?
            .filter(|value| all.contains(value))
            .ok_or_else(|| format!("{} is not among its values", values::quoted(entry)))
    };
    match list {
        Value::Null => Ok(Vec::new()),
        Value::Array(list) => list.iter().map(entry).collect(),
        _ => Err(format!("expected a list, but found {}", values::quoted(list))),
    }
}

/// A list of candidates for each number of a layer.
fn listed(grid: &Grid, layer: usize, kind: &LayerKind, lists: &Value) -> Result<Vec<Remaining>, String> {
    let places: Vec<Place> = match *kind {
        LayerKind::Digits { first, count } => (first.0..first.0 + count).map(Cell).map(Place::Cell).collect(),
        LayerKind::Numbers(_) => grid.squares().map(Place::Cell).collect(),
        _ => vec![Place::Whole],
    };
    let Some(lists) = lists.as_array().filter(|lists| lists.len() == places.len()) else {
        return Err(format!("expected {} lists, but found {}", places.len(), values::quoted(lists)));
    };
    places
        .into_iter()
        .zip(lists)
        .map(|(place, list)| Ok(Remaining { layer, place, values: entries(grid, kind, list)? }))
        .collect()
}

/// What a change of a step leaves.
fn changed(grid: &Grid, layer: usize, kind: &LayerKind, change: &Value) -> Result<Remaining, String> {
    let cell = |name: &Value| {
        let extra = || (grid.area()..grid.cell_count()).map(Cell).find(|&cell| *name == *grid.name(cell));
        values::place(grid, name)
            .or_else(extra)
            .ok_or_else(|| format!("{} is no place of the grid", values::quoted(name)))
    };
    let cells: Vec<Cell> = change["cells"].as_array().into_iter().flatten().map(cell).collect::<Result<_, _>>()?;
    let place = match (kind, change["unit"].as_i64().filter(|&unit| unit > 0), &cells[..]) {
        (LayerKind::Chosen { items, .. }, ..) => {
            let item = items.iter().position(|item| serde_json::json!(Item::new(grid, item)) == change["item"]);
            Place::Item(
                item.ok_or_else(|| format!("{} is not among the choices", values::quoted(&change["item"])))? as u32
            )
        }
        (_, Some(unit), _) => Place::Figure(cells.first().copied(), unit.ilog10()),
        (_, _, []) => Place::Whole,
        (_, _, &[cell]) => Place::Cell(cell),
        (_, _, &[a, b, ..]) => Place::Edge(a.min(b), a.max(b)),
    };
    let (removed, value) = (entries(grid, kind, &change["removed"])?, &change["value"]);
    let values =
        if value.is_null() { all_values(grid, kind) } else { entries(grid, kind, &Value::Array(vec![value.clone()]))? };
    Ok(Remaining { layer, place, values: values.into_iter().filter(|value| !removed.contains(value)).collect() })
}
