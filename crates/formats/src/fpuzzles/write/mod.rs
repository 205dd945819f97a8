//! Writing a link.

mod constraints;
mod fields;

use super::digest;
use crate::json::without_nulls;
use crate::writing::{Canvas, Clues, Solution, Source, Written, translate};
use crate::{grid, lz};
use constraints::{Writer, name};
use fields::Field;
use ninefold_syntax::program::{Cell, Shape};
use serde_json::{Value as Json, json};

/// The puzzle as a link, or why f-puzzles cannot hold its grid. `stored` is the puzzle's stored solution.
pub fn write(source: &Source, stored: &Option<Solution>) -> Result<Written, String> {
    source.misfit("f-puzzles")?;
    let clues = &Clues::new(source);
    let (grid, size) = (clues.grid, i64::from(clues.grid.width));
    if grid.height != grid.width || clues.digits() != (1..=size) || !clues.has("rows_and_columns") {
        return Err("f-puzzles takes only square grids whose rows and columns hold the digits from 1, once each".into());
    }
    let writer = Writer { clues, regions: clues.main_regions() };
    let (fields, mut omitted) = translate(&writer);
    omitted.extend(grid.extras.iter().map(|group| format!("the extra cells `{}`: f-puzzles has none", group.name)));

    let about = [source.program.title.as_deref(), source.program.author.as_deref(), Some(source.rules_text)];
    let [title, author, rules] = about.map(|text| text.filter(|text| !text.is_empty()));
    let document =
        json!({ "size": size, "grid": empty_grid(&writer), "title": title, "author": author, "ruleset": rules });
    let mut document = without_nulls(document);
    omitted.extend(fields.into_iter().chain(fog(clues)).filter_map(|field| add(&mut document, field)));
    document["metadata"] = json!({ "unread": omitted, "ruleset": digest(source.rules_text) });
    match stored {
        Some(Ok(digits)) => {
            document["solution"] = digits.iter().map(|digit| digit.map_or(json!("?"), Json::from)).collect()
        }
        Some(Err(why)) => omitted.push(format!("the solution check: {why}")),
        None => {}
    }
    let outside_fog = source.marks(Shape::OutsideFog).next();
    omitted.extend(outside_fog.map(|_| "the fog outside the grid: f-puzzles has none, so clues there show".into()));
    omitted.extend(source.letters("f-puzzles"));
    omitted.extend(source.free_drawing());
    // Other solvers take the link's text as it stands, so it must be plain Base64.
    let payload = lz::compress(&document);
    let length = payload.len().next_multiple_of(4);
    Ok(Written { text: format!("https://www.f-puzzles.com/?load={payload:=<length$}"), omitted })
}

fn empty_grid(writer: &Writer) -> Json {
    let is_default = writer.has_default_boxes();
    let square = |cell: &Cell| match writer.regions.iter().position(|region| region.contains(cell)) {
        _ if is_default => json!({}),
        region => json!({ "region": region }),
    };
    writer.clues.rows().iter().map(|row| row.iter().map(square).collect::<Json>()).collect()
}

fn fog(clues: &Clues) -> Vec<Field> {
    let canvas = Canvas::of_grid(clues);
    let Some(lit) = canvas.lit() else { return Vec::new() };
    let lights = lit.into_iter().map(|square| Field::Entry("foglight", name(square).into()));
    let triggers = canvas.triggers().into_iter().map(|trigger| Field::Entry("triggereffect", trigger));
    lights.chain(triggers).chain([Field::Entry("negative", "foglight".into())]).collect()
}

/// Puts a field into the document, or says why it does not fit with those before it.
fn add(document: &mut Json, field: Field) -> Option<String> {
    match field {
        Field::Flag(key) => document[key] = true.into(),
        Field::Entry(key, entry) => match document[key].as_array_mut() {
            Some(entries) if key == "negative" && entries.contains(&entry) => {}
            Some(entries) => entries.push(entry),
            None => document[key] = json!([entry]),
        },
        Field::Given(cell, digit) => match &mut document["grid"][cell.0 as usize][cell.1 as usize] {
            square if square["value"].is_null() || square["value"] == digit => {
                (square["value"], square["given"]) = (digit.into(), true.into());
            }
            _ => return add(document, Field::Candidates(cell, vec![digit])),
        },
        Field::Candidates(cell, mut digits) => {
            let square = &mut document["grid"][cell.0 as usize][cell.1 as usize];
            let earlier = square.get("givenPencilMarks").and_then(Json::as_array);
            digits.retain(|&digit| earlier.is_none_or(|earlier| earlier.contains(&digit.into())));
            if digits.is_empty() {
                return Some(format!("the pencil marks in {}: they leave no digit", grid::name(cell)));
            }
            (square["givenPencilMarks"], square["centerPencilMarks"]) = (json!(digits), json!(digits));
        }
    }
    None
}
