//! The clues that each entry stands for.

use super::entry::{Entry, whole};
use super::reader::Reader;
use super::table::Form;
use super::{cosmetics, lines};
use crate::grid::{Frame, SIDEWAYS, Square, moved};
use crate::json::{integer, list, text};
use crate::puzzle::{Puzzle, Value, call};
use crate::reading::{Result, ensure};
use crate::text::{digits_of, excerpt};
use serde_json::Value as Json;
use std::collections::BTreeSet;

/// The cells that any entry marks as a maximum or a minimum, each with that rule.
type Extremes = BTreeSet<(&'static str, Square)>;

pub fn add(puzzle: &mut Puzzle, entries: &[Entry]) -> Result<()> {
    let mut extremes = Extremes::new();
    for entry in entries.iter().filter(|entry| entry.form == Form::Extremes && !entry.is_ignored()) {
        extremes.extend(entry.cells(&entry.json["cells"]).into_iter().flatten().map(|cell| (entry.rule, cell)));
    }
    for entry in entries {
        let field = |field| format!("the unknown setting `{}` of {}", excerpt(field), entry.label());
        puzzle.unread.extend(entry.unknown_fields().map(field));
        let mut reader = Reader { puzzle, entry, clues: Vec::new() };
        read(&mut reader, &extremes).map_err(|error| entry.blame(error))?;
        let (clues, is_restyled) = (reader.clues, cosmetics::is_restyled(entry));
        if entry.is_ignored() || is_restyled {
            puzzle.drawing.extend(clues.iter().flat_map(|clue| cosmetics::sketch(entry, clue)));
        }
        if !entry.is_ignored() {
            puzzle.clues.extend(clues.into_iter().map(|clue| if is_restyled { clue.undrawn() } else { clue }));
        } else if !clues.is_empty()
            || entry.has("negative")
            || matches!(entry.form, Form::Nonconsecutive | Form::Houses)
        {
            puzzle.unread.push(format!("{}, which the solver is told to ignore", entry.label()));
        }
    }
    Ok(())
}

fn read(reader: &mut Reader, extremes: &Extremes) -> Result<()> {
    let entry @ &Entry { json, rule, .. } = reader.entry;
    let mut each = |field, read: fn(&mut Reader, &Json) -> Result<()>| {
        entry.list(field)?.iter().try_for_each(|it| read(reader, it))
    };
    match entry.form {
        Form::Givens | Form::Regions | Form::Nonconsecutive | Form::FogLights | Form::FogTriggers => {}
        Form::Unread => reader.puzzle.unread.push(entry.label()),
        Form::Flag => reader.clues.push(call!(rule)),
        Form::Diagonal(toward) => reader.clues.push(call!(rule, Value::Direction(toward))),
        Form::EachCell => reader.clues.extend(entry.distinct_cells(json)?.into_iter().map(|cell| call!(rule, cell))),
        Form::Cells => {
            let cells = entry.distinct_cells(json)?;
            reader.clues.extend((!cells.is_empty()).then(|| call!(rule, cells)));
        }
        Form::Edges(usual) => {
            for clue in entry.list("clues")? {
                let [a, b] = entry.edge(&clue["edge"])?;
                let is_left_out = clue["value"].is_null() && usual.is_some();
                let value = if is_left_out { None } else { Some(whole(&clue["value"], "a number")?) };
                reader.clues.push(call!(rule, a, b, value.filter(|_| value != usual)));
            }
        }
        Form::GlobalGroups => match entry.digit_groups(reader.puzzle)? {
            groups if groups.is_empty() => {}
            groups if reader.are_thirds(&groups) => reader.clues.push(call!("global_entropy")),
            groups if groups.len() == 3 && reader.are_residues(&groups) => reader.clues.push(call!("global_modular")),
            groups => reader.clues.push(call!(rule, groups)),
        },
        Form::Clone => {
            let groups = entry.paths(&json["groups"])?;
            let pairs = groups.iter().flat_map(|group| group[1..].iter().map(|&copy| (group[0], copy)));
            let (cells, copies): (Vec<_>, Vec<_>) = pairs.unzip();
            reader.clues.extend((!cells.is_empty()).then(|| call!(rule, cells, copies)));
        }
        Form::Extremes => extreme_cells(reader, &entry.distinct_cells(json)?, extremes),
        Form::Houses => each("areas", area)?,
        Form::Killer | Form::LookAndSay => each("cages", cage)?,
        Form::Quadruple => each("clues", quadruple)?,
        Form::Outside => each("clues", outside)?,
        Form::Arrow => each("bulbsWithArrows", lines::arrows)?,
        Form::Network => lines::networks(reader)?,
        Form::OpenLine | Form::Thermometer | Form::Whisper | Form::GroupLine => lines::read(reader)?,
        Form::CosmeticLine | Form::CosmeticCage | Form::CosmeticSymbol => cosmetics::add(reader.puzzle, entry)?,
    }
    Ok(())
}

/// The library exempts a neighbour that has the same mark, and the app only one in the same entry.
fn extreme_cells(reader: &mut Reader, cells: &[Square], extremes: &Extremes) {
    let rule = reader.entry.rule;
    for &cell in cells {
        reader.clues.push(call!(rule, cell));
        let beside = SIDEWAYS.into_iter().map(|step| moved(cell, step));
        for other in beside.filter(|other| extremes.contains(&(rule, *other)) && !cells.contains(other)) {
            let (larger, smaller) = if rule == "maximum" { (cell, other) } else { (other, cell) };
            reader.clues.push(call!("greater_than", larger, smaller).undrawn());
        }
    }
}

/// Rows and columns that end at the borders of a smaller grid.
fn area(reader: &mut Reader, json: &Json) -> Result<()> {
    let length = |field| whole(&json[field], "a length").map(|length| length as i32);
    let area = Frame::new((length("y")?, length("x")?), (length("height")?, length("width")?));
    let corners = [area.origin, moved(area.origin, (area.height - 1, area.width - 1))];
    let is_inside = area.height > 0 && area.width > 0 && reader.puzzle.grid.holds(&corners);
    ensure!(is_inside, "an area does not lie within the grid");
    reader.clues.extend(area.rows_and_columns().into_iter().map(|line| call!("no_repeats", line).undrawn()));
    reader.report(area.origin, "whether it says more than that the area's rows and columns hold no repeats");
    Ok(())
}

fn cage(reader: &mut Reader, json: &Json) -> Result<()> {
    let (cells, value, total) = (reader.entry.distinct_cells(json)?, text(&json["value"]), integer(&json["value"]));
    let Some(&first) = cells.first() else { return Ok(()) };
    let (rule, unreadable) = (reader.entry.rule, format!("the value \"{}\"", excerpt(&value)));
    if reader.entry.form == Form::Killer {
        if total.is_none() && !value.is_empty() {
            reader.report(first, &unreadable);
        }
        reader.clues.push(call!(rule, cells, total.filter(|&total| total != 0)));
    } else if let Some(digits) = digits_of(&value).filter(|digits| !digits.is_empty() && digits.len().is_multiple_of(2))
    {
        reader.clues.push(call!(rule, cells, Vec::from_iter(digits.chunks(2))));
    } else {
        reader.doubt(&call!("cage", cells), first, &unreadable);
    }
    Ok(())
}

fn quadruple(reader: &mut Reader, json: &Json) -> Result<()> {
    let cells = reader.entry.corner(&json["corner"])?;
    let digits = list(&json["digits"], "digits")?.iter().map(|digit| whole(digit, "a digit"));
    let rule = if cells.len() == 4 { reader.entry.rule } else { "contains" };
    reader.clues.push(call!(rule, cells, digits.collect::<Result<Vec<_>>>()?));
    Ok(())
}

fn outside(reader: &mut Reader, json: &Json) -> Result<()> {
    if json["value"].is_null() {
        return Ok(());
    }
    let ((start, step), value) = (reader.entry.sight(json)?, whole(&json["value"], "a number")?);
    let (&Entry { rule, grid, .. }, digits) = (reader.entry, reader.puzzle.digits.clone());
    let clue = call!(rule, start, Value::Direction(step), value);
    let line = Vec::from_iter(std::iter::successors(Some(start), |&cell| grid.inner(moved(cell, step))));
    match rule {
        _ if value == 0 && reader.entry.zero_is_blank => {}
        _ if SIDEWAYS.contains(&step) == (rule == "little_killer") => {
            reader.doubt(&clue, start, "which cells the clue sees")
        }
        "sandwich" if !reader.puzzle.has_rows() => reader.doubt(&clue, start, "what it means if a crust repeats"),
        // The library's crusts are the ends of what the line holds, and the app's are the ends of the digits.
        "sandwich" if reader.puzzle.digit_count() > line.len() => {
            reader.clues.extend([clue, call!("contains", line, vec![*digits.start(), *digits.end()]).undrawn()]);
        }
        // The sum of no digits.
        "x_sum" if digits.contains(&0) && value == 0 => {
            reader.sketch(&clue);
            reader.clues.push(call!("pencil_marks", Value::Map(vec![(start, vec![0].into())])).undrawn());
        }
        _ => reader.clues.push(clue),
    }
    Ok(())
}
