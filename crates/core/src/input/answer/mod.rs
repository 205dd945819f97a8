//! Reading an answer: a plain grid, or the JSON of `solve`.
//!
//! Only the shape is checked here. Whether a value is allowed, or a path unbroken, is for the evaluator to say.

mod pencil;
mod values;

pub(crate) use pencil::read_with_marks;

use crate::{Diagnostic, Error, Puzzle};
use ninefold_formats::ReadError;
use ninefold_lang::{Answer, LayerKind, LayerValue, Work};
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
        add_known_blanks(self, &mut work.answer);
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

/// The work, and whether it was written as a plain grid.
pub(crate) fn read(puzzle: &Puzzle, name: &str, bytes: &[u8]) -> Result<(Work, bool), Error> {
    let text = ninefold_formats::decode(bytes).map_err(|error| Diagnostic::of_reading(error, name, ""))?;
    let mut work = blank(puzzle);
    let bare = without_wrapping(&text);
    let is_json = bare.trim_start().starts_with('{');
    if is_json {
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
        refuse_blanks_by_number(puzzle, &json).map_err(|diagnostic| diagnostic.in_file(name))?;
    } else {
        let digits = read_grid(puzzle, &text);
        work.answer[0] = digits.map_err(|error| Diagnostic::of_reading(error, name, &text))?;
    }
    add_known_blanks(puzzle, &mut work.answer);
    Ok((work, !is_json))
}

/// Fences and comments become empty lines, so that the others keep their numbers.
fn without_wrapping(text: &str) -> String {
    let is_wrapping = |line: &str| ["```", "//", "#"].iter().any(|start| line.trim_start().starts_with(start));
    Vec::from_iter(text.lines().map(|line| if is_wrapping(line) { "" } else { line })).join("\n")
}

/// In a cell that cannot be blank, a dash is just a sign for an empty cell.
fn read_grid(puzzle: &Puzzle, text: &str) -> Result<LayerValue, ReadError> {
    let (grid, layer) = (&puzzle.program.grid, &puzzle.compiled.layers[0]);
    let digits = ninefold_formats::read_answer(text, grid)?.into_iter().enumerate();
    let is_empty =
        |position, digit| grid.has_blanks && digit == grid.blank() && layer.is_blank(position) == Some(false);
    Ok(LayerValue::Numbers(digits.map(|(position, digit)| digit.filter(|&digit| !is_empty(position, digit))).collect()))
}

/// Nobody has to fill in a hole, or a cell that the clues leave blank.
fn add_known_blanks(puzzle: &Puzzle, answer: &mut Answer) {
    for (layer, value) in puzzle.compiled.layers.iter().zip(answer) {
        let LayerValue::Numbers(digits) = value else { continue };
        for (_, digit) in digits.iter_mut().enumerate().filter(|entry| layer.is_blank(entry.0) == Some(true)) {
            digit.get_or_insert(puzzle.program.grid.blank());
        }
    }
}

/// The number after the highest digit stands for a blank only within Ninefold. From a user it is a slip.
fn refuse_blanks_by_number(puzzle: &Puzzle, json: &Value) -> Result<(), Diagnostic> {
    let grid = &puzzle.program.grid;
    let is_it = |entry: &Value| entry.as_f64() == Some(grid.blank() as f64) || *entry == *grid.blank().to_string();
    for name in std::iter::once("digits").chain(grid.extras.iter().map(|group| group.name.as_str())) {
        let lists = [&json[name], &json["layers"][name]].into_iter().filter_map(Value::as_array);
        if grid.has_blanks && lists.flatten().any(is_it) {
            let cause =
                format!("the answer's `{name}` has {}, but the highest digit is {}", grid.blank(), grid.highest);
            return Err(Diagnostic::error(cause).with_hint("write \"-\" for a blank cell"));
        }
    }
    Ok(())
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
        if let (Value::Object(parts), LayerKind::Path { .. } | LayerKind::Loop { .. } | LayerKind::Regions { .. }) =
            (value, kind)
        {
            for (key, listed) in parts {
                let places = values::part(grid, kind, key, listed).map_err(misread)?;
                marks.extend(places.into_iter().map(|(place, value)| (layer, place, value)));
            }
            continue;
        }
        let value = match value {
            Value::String(text) if layer == 0 => read_grid(puzzle, text).map_err(|error| error.message),
            _ => values::whole(grid, kind, value),
        };
        let value = value.map_err(misread)?;
        if answer[layer] != LayerValue::Open && answer[layer] != value {
            return Err(Diagnostic::error(format!("the answer gives `{name}` twice, and differently")));
        }
        answer[layer] = value;
    }
    Ok(())
}
