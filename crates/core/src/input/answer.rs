//! Reading an answer: a plain grid, or the JSON of `solve`.
//!
//! Only the shape is checked here. Whether a value is allowed, or a path unbroken, is for the evaluator to say.

use crate::results::shortened;
use crate::{Diagnostic, Error, Puzzle};
use ninefold_lang::{Answer, LayerKind, LayerValue, Place, Work};
use ninefold_syntax::program::{Cell, Grid, LARGEST_NUMBER};
use serde_json::Value;

impl Puzzle {
    /// A player's work, from the JSON of an answer. It may be empty, and the given digits are put in.
    #[doc(hidden)]
    pub fn work(&self, json: &Value) -> Result<Work, Error> {
        let mut work = blank(self);
        read_json(self, json, &mut work).map_err(|diagnostic| diagnostic.in_file("<answer>"))?;
        let area = self.program.grid.area() as usize;
        if work.answer[0] == LayerValue::Open {
            work.answer[0] = LayerValue::Numbers(vec![None; area]);
        }
        // A picture that cannot be drawn shows no givens, and is reported where it is asked for.
        for (cell, given) in ninefold_lang::drawing(&self.program).map(|drawing| drawing.givens).unwrap_or_default() {
            let is_digit = (self.program.grid.lowest..=self.program.grid.highest).contains(&given);
            if let (LayerValue::Numbers(digits), true) = (&mut work.answer[0], is_digit && cell.index() < area) {
                digits[cell.index()].get_or_insert(given);
            }
        }
        Ok(work)
    }
}

/// An answer's digits, in reading order. Empty if it has none.
pub(crate) fn digits_of(answer: &Answer) -> &[Option<i64>] {
    if let LayerValue::Numbers(digits) = &answer[0] { digits } else { &[] }
}

pub(crate) fn blank(puzzle: &Puzzle) -> Work {
    Work { answer: vec![LayerValue::Open; puzzle.compiled.layers.len()], marks: Vec::new() }
}

pub(crate) fn read(puzzle: &Puzzle, name: &str, bytes: &[u8]) -> Result<Work, Error> {
    let text = ninefold_formats::decode(bytes).map_err(|error| Diagnostic::of_reading(error, name, ""))?;
    let mut work = blank(puzzle);
    // Fences and comments become empty lines, so that the others keep their numbers.
    let is_wrapping = |line: &str| ["```", "//", "#"].iter().any(|start| line.trim_start().starts_with(start));
    let bare = Vec::from_iter(text.lines().map(|line| if is_wrapping(line) { "" } else { line })).join("\n");
    if bare.trim_start().starts_with('{') {
        let json = ninefold_formats::read_json(&bare).map_err(|error| {
            Diagnostic::of_reading(error, name, &text)
                .with_hint("give one line of `ninefold solve --json`, or a plain grid")
        })?;
        read_json(puzzle, &json, &mut work).map_err(|diagnostic| diagnostic.in_file(name))?;
        if work == blank(puzzle) {
            let diagnostic = Diagnostic::error("the answer gives neither `digits` nor `layers`")
                .with_hint("`ninefold solve --json` prints them only when it has found a solution");
            return Err(diagnostic.in_file(name).into());
        }
    } else {
        let digits = read_grid(&puzzle.program.grid, &text);
        work.answer[0] = digits.map_err(|error| Diagnostic::of_reading(error, name, &text))?;
    }
    Ok(work)
}

fn read_grid(grid: &Grid, text: &str) -> Result<LayerValue, ninefold_formats::ReadError> {
    ninefold_formats::read_grid(text, grid.height as _, grid.width as _, grid.lowest).map(LayerValue::Numbers)
}

fn read_json(puzzle: &Puzzle, json: &Value, Work { answer, marks }: &mut Work) -> Result<(), Diagnostic> {
    let mut given = vec![("digits", &json["digits"])];
    match &json["layers"] {
        Value::Null => {}
        Value::Object(layers) => given.extend(layers.iter().map(|(name, value)| (name.as_str(), value))),
        _ => return Err(Diagnostic::error("`layers` must be an object with a value for each layer's name")),
    }
    // Other fields are ignored, so a layer in the wrong place would pass unjudged.
    let misplaced = |name: &&str| json.get(name).is_some() && json["layers"].get(name).is_none();
    if let Some(name) = puzzle.layers().skip(1).find(misplaced).filter(|_| json.get("verdict").is_none()) {
        return Err(Diagnostic::error(format!("`{name}` is a layer"))
            .with_hint(format!("write it as \"layers\": {{\"{name}\": …}}")));
    }
    for (name, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
        let layer = puzzle.layer_index(name)?;
        let (grid, kind) = (&puzzle.program.grid, &puzzle.compiled.layers[layer].kind);
        let misread = |cause| Diagnostic::error(format!("in the answer's `{name}`: {cause}"));
        if let (Value::Object(parts), LayerKind::Path { .. } | LayerKind::Loop | LayerKind::Regions { .. }) =
            (value, kind)
        {
            for (key, listed) in parts {
                let places = part(grid, kind, key, listed).map_err(misread)?;
                marks.extend(places.into_iter().map(|(place, value)| (layer, place, value)));
            }
            continue;
        }
        let value = read_layer(grid, kind, value).map_err(misread)?;
        if answer[layer] != LayerValue::Open && answer[layer] != value {
            return Err(Diagnostic::error(format!("the answer gives `{name}` twice, and differently")));
        }
        answer[layer] = value;
    }
    Ok(())
}

fn read_layer(grid: &Grid, kind: &LayerKind, value: &Value) -> Result<LayerValue, String> {
    Ok(match kind {
        LayerKind::Digits { first, count } => match value {
            Value::String(text) if first.0 == 0 => read_grid(grid, text).map_err(|error| error.message)?,
            _ => {
                let blank = |digit: &i64| *digit == 0 && grid.lowest > 0;
                let digits = numbers(value, *count)?.into_iter();
                LayerValue::Numbers(digits.map(|digit| digit.filter(|digit| !blank(digit))).collect())
            }
        },
        LayerKind::Numbers(_) => LayerValue::Numbers(numbers(value, grid.area())?),
        LayerKind::Number(_) => LayerValue::Numbers(vec![number(value)?]),
        LayerKind::Path { .. } | LayerKind::Loop => LayerValue::Path(cells(grid, value)?),
        LayerKind::Shading => shading(grid, value)?,
        LayerKind::Regions { .. } => regions(&numbers(value, grid.area())?)?,
    })
}

fn quoted(value: &Value) -> String {
    shortened(&value.to_string())
}

fn number(value: &Value) -> Result<Option<i64>, String> {
    // Other programs write 5 as 5.0 or "5".
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    let loose = || value.as_f64().filter(is_exact).map(|number| number as i64).or_else(|| value.as_str()?.parse().ok());
    let number = value.as_i64().or_else(loose).filter(|number| (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(number));
    if number.is_some() || value.is_null() {
        return Ok(number);
    }
    Err(format!("expected a whole number or null, but found {}", quoted(value)))
}

fn numbers(value: &Value, count: u32) -> Result<Vec<Option<i64>>, String> {
    match value.as_array() {
        Some(items) if items.len() == count as usize => items.iter().map(number).collect(),
        Some(items) => Err(format!("expected {count} numbers, but found {}", items.len())),
        None => Err(format!("expected a list of {count} numbers, but found {}", quoted(value))),
    }
}

fn cells(grid: &Grid, value: &Value) -> Result<Vec<Cell>, String> {
    let cell = |item: &Value| {
        let name = item.as_str()?.to_ascii_lowercase();
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        grid.cell(row.parse().ok()?, column.parse().ok()?)
    };
    let no_cell = |item| format!("{} is not a cell of the {}x{} grid", quoted(item), grid.height, grid.width);
    let items = value.as_array().ok_or_else(|| format!("expected a list of cells, but found {}", quoted(value)))?;
    items.iter().map(|item| cell(item).ok_or_else(|| no_cell(item))).collect()
}

/// One entry of a partial path or of partial regions: cells, or runs of cells in which each is beside the next.
fn part(grid: &Grid, kind: &LayerKind, key: &str, listed: &Value) -> Result<Vec<(Place, i64)>, String> {
    let is_path = !matches!(kind, LayerKind::Regions { .. });
    let value = i64::from(!matches!(key, "off" | "parted"));
    match (key, is_path) {
        ("on" | "off", true) => {
            return Ok(cells(grid, listed)?.into_iter().map(|cell| (Place::Cell(cell), value)).collect());
        }
        ("steps", true) | ("joined" | "parted", false) => {}
        (_, true) => return Err(format!("expected `on`, `off` or `steps`, but found `{key}`")),
        (_, false) => return Err(format!("expected `joined` or `parted`, but found `{key}`")),
    }
    let runs =
        listed.as_array().ok_or_else(|| format!("expected a list of lists of cells, but found {}", quoted(listed)))?;
    let runs = runs.iter().map(|run| cells(grid, run)).collect::<Result<Vec<_>, _>>()?;
    if let Some(short) = runs.iter().position(|run| run.len() < 2) {
        return Err(format!("each list under `{key}` needs two or more cells, but one is {}", quoted(&listed[short])));
    }
    let edge = |pair: &[Cell]| match grid.adjacent(pair[0], pair[1]) {
        true => Ok((Place::Edge(pair[0].min(pair[1]), pair[0].max(pair[1])), value)),
        false => Err(format!("{} and {} are not neighbours", grid.name(pair[0]), grid.name(pair[1]))),
    };
    runs.iter().flat_map(|run| run.windows(2)).map(edge).collect()
}

/// A list is the whole shading. An object with `shaded` and `unshaded` leaves the other cells open.
fn shading(grid: &Grid, value: &Value) -> Result<LayerValue, String> {
    let Value::Object(parts) = value else {
        let shaded = cells(grid, value)?;
        return Ok(LayerValue::Shading(grid.cells().map(|cell| Some(shaded.contains(&cell))).collect()));
    };
    let mut shading = vec![None; grid.area() as usize];
    for (key, listed) in parts {
        let shaded = match key.as_str() {
            "shaded" => true,
            "unshaded" => false,
            _ => return Err(format!("expected `shaded` or `unshaded`, but found `{key}`")),
        };
        for cell in cells(grid, listed)? {
            if shading[cell.index()].replace(shaded) == Some(!shaded) {
                return Err(format!("{} is both shaded and unshaded", grid.name(cell)));
            }
        }
    }
    Ok(LayerValue::Shading(shading))
}

/// Labels only say which cells belong together, so they are numbered afresh, as in a solution.
fn regions(labels: &[Option<i64>]) -> Result<LayerValue, String> {
    if labels.contains(&None) {
        return Err("every cell needs a region; for part of the regions, give `joined` and `parted`".into());
    }
    let mut numbers = std::collections::HashMap::new();
    let renumber = |label| {
        let next = numbers.len() as u32 + 1;
        *numbers.entry(label).or_insert(next)
    };
    Ok(LayerValue::Regions(labels.iter().map(renumber).collect()))
}
