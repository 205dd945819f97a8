//! The marks that no rule explains, as lists and maps that a new rule can use. Each is named by its look.

mod signs;
mod spots;
mod strokes;

pub use signs::FILLS_CELL;

use crate::drawing::{Colour, Hue, Mark};
use crate::grid::Square;
use crate::lists::grouped;
use crate::puzzle::{Puzzle, Value};
use indexmap::IndexSet;
use spots::Spot;

/// Like marks are told apart if one is this many times as large as another, or this much lighter, from 0 to 1.
const LARGER: f64 = 1.6;
const LIGHTER: f64 = 0.2;

/// A mark, or a part of one.
struct Datum {
    look: Look,
    form: Form,
}

#[derive(Clone)]
struct Look {
    colour: Option<Colour>,
    noun: String,
    /// In any unit, or 0 if it tells nothing.
    size: f64,
}

impl Look {
    fn new(colour: Colour, noun: &str) -> Look {
        Look { colour: Some(colour), ..Look::plain(noun) }
    }

    fn plain(noun: &str) -> Look {
        Look { colour: None, noun: noun.to_owned(), size: 0.0 }
    }

    /// On white paper.
    fn lightness(&self) -> f64 {
        let Some(colour) = self.colour else { return 0.0 };
        let mean = colour.0[..3].iter().map(|&channel| f64::from(channel)).sum::<f64>() / (3.0 * 255.0);
        1.0 - (1.0 - mean) * colour.opacity()
    }
}

/// Data of one name have one form.
enum Form {
    At(Spot),
    /// With what it says there.
    Marked(Spot, Vec<Value>),
    Cells(Vec<Square>),
}

/// Definitions for the `wanted` ones of these marks.
pub fn definitions(puzzle: &Puzzle, wanted: &[&Mark], marks: &[Mark]) -> Vec<(String, Value)> {
    let mut data = signs::cages(puzzle, wanted);
    data.extend(strokes::read(puzzle, wanted, marks));
    data.extend(wanted.iter().filter_map(|mark| mark.shape()).flat_map(|shape| signs::shape(puzzle, shape)));
    // Numbers that are stacked outside a row or a column are read as a text is.
    let mut labels = Vec::from_iter(wanted.iter().filter_map(|mark| mark.label()));
    labels.sort_by_key(|label| [label.at.y, label.at.x].map(|length| (length * 4.0).round() as i64));
    let texts = Vec::from_iter(labels.into_iter().filter_map(|label| signs::label(puzzle, label, marks, &data)));

    let kinds = grouped(data.into_iter().chain(texts).map(|datum| (name(&datum), datum)));
    kinds
        .into_iter()
        .flat_map(|(name, data)| told_apart(&name, data))
        .flat_map(|(name, it)| defined(name, it))
        .collect()
}

fn name(Datum { look, form }: &Datum) -> String {
    let colour = look.colour.map_or(String::new(), |colour| format!("{}_", colour.name()));
    let suffix = match form {
        Form::At(spot) | Form::Marked(spot, _) if look.noun != "wall" => spot.suffix(),
        _ => "",
    };
    format!("{colour}{}s{suffix}", look.noun)
}

/// Divides marks of one name if they plainly differ in size or in shade.
fn told_apart(name: &str, data: Vec<Datum>) -> Vec<(String, Vec<Form>)> {
    let range = |measure: fn(&Look) -> f64| {
        let all = data.iter().map(|datum| measure(&datum.look));
        (all.clone().fold(f64::MAX, f64::min), all.fold(0.0, f64::max))
    };
    let ((smallest, largest), (darkest, lightest)) = (range(|look| look.size), range(Look::lightness));
    let prefix = |look: &Look| {
        let sizes = if look.noun.ends_with("line") { ["thin_", "thick_"] } else { ["small_", "large_"] };
        let size = sizes[usize::from(look.size * look.size > smallest * largest)];
        let shade = ["dark_", "light_"][usize::from(2.0 * look.lightness() > darkest + lightest)];
        let words = [(largest > LARGER * smallest, size), (lightest - darkest > LIGHTER, shade)];
        String::from_iter(words.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, word)| word))
    };
    grouped(data.into_iter().map(|datum| (prefix(&datum.look) + name, datum.form)))
}

/// A list of places or of lists of cells, or a map from places. A line of cells can be no key, so what stands outside
/// the grid is a list, with its lines in a second one.
fn defined(name: String, forms: Vec<Form>) -> Vec<(String, Value)> {
    let (mut items, mut entries, mut is_outside) = (IndexSet::new(), Vec::new(), false);
    for form in forms {
        is_outside = matches!(form, Form::At(Spot::Outside(..)) | Form::Marked(Spot::Outside(..), _));
        match form {
            Form::At(spot) => _ = items.insert(Value::Name(spot.written())),
            Form::Cells(cells) => _ = items.insert(cells.into()),
            Form::Marked(spot, values) => entries.push((spot, values)),
        }
    }
    if entries.is_empty() {
        return vec![(if is_outside { name + "_lines" } else { name }, Value::List(Vec::from_iter(items)))];
    }
    let entries = Vec::from_iter(grouped(entries).into_iter().map(|(spot, values)| (spot.written(), values.concat())));
    let are_single = entries.iter().all(|(_, values)| values.len() == 1);
    let value = |mut values: Vec<Value>| if are_single { values.remove(0) } else { Value::List(values) };
    let entries = entries.into_iter().map(|(place, values)| (place, value(values)));
    if !is_outside {
        return vec![(name, Value::Table(entries.collect()))];
    }
    let (lines, values) = entries.map(|(line, value)| (Value::Name(line), value)).unzip();
    vec![(name.clone(), Value::List(values)), (name + "_lines", Value::List(lines))]
}
