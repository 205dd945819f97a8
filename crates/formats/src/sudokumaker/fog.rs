//! Fog: the cells that are lit at the start, and what each right digit reveals.

use super::entry::Entry;
use super::table::Form;
use crate::grid::Square;
use crate::json::{is_set, text};
use crate::puzzle::{Fog, Puzzle};
use crate::reading::Result;
use std::collections::{BTreeMap, BTreeSet};

/// The cell itself and its orthogonal and diagonal neighbours: what fog does unless it is told otherwise.
const USUAL_PATTERNS: [i64; 3] = [0, 1, 2];

#[derive(Default)]
struct Triggers {
    patterns: BTreeSet<i64>,
    /// The cells to which the patterns do not apply.
    overrides: BTreeSet<Square>,
    listed: Vec<(Vec<Square>, Vec<Square>)>,
}

pub fn add(puzzle: &mut Puzzle, entries: &[Entry]) -> Result<()> {
    let mut triggers = Triggers::default();
    for entry in entries {
        let read = match entry.form {
            Form::FogLights => lights(puzzle.fog.get_or_insert_default(), entry, &mut triggers),
            Form::FogTriggers => labelled(entry, &mut triggers),
            _ => Ok(()),
        };
        read.map_err(|error| entry.blame(error))?;
    }
    let cells = puzzle.grid.squares();
    let Some(Fog { lit, triggers: written, .. }) = &mut puzzle.fog else { return Ok(()) };
    let Triggers { patterns, overrides, mut listed } = triggers;
    if listed.is_empty() && overrides.is_empty() && patterns == USUAL_PATTERNS.into() {
        return Ok(());
    }
    for cell in cells.clone().filter(|cell| !overrides.contains(cell)) {
        let is_revealed = |other: &Square| patterns.iter().any(|&pattern| reaches(pattern, cell, *other));
        listed.push((vec![cell], cells.clone().filter(is_revealed).collect()));
    }
    let lit: BTreeSet<_> = lit.iter().collect();
    listed.iter_mut().for_each(|(_, reveals)| reveals.retain(|cell| !lit.contains(cell)));
    written.extend(listed.into_iter().filter(|(when, reveals)| !when.is_empty() && !reveals.is_empty()));
    Ok(())
}

fn reaches(pattern: i64, from: Square, to: Square) -> bool {
    let (down, right) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
    match pattern {
        0 => down + right == 0,
        1 => down + right == 1,
        2 => down * right == 1,
        3 => down * right == 2,
        4 => down == 0,
        5 => right == 0,
        _ => false,
    }
}

fn lights(fog: &mut Fog, entry: &Entry, triggers: &mut Triggers) -> Result<()> {
    fog.lit.extend(entry.cells(&entry.json["cells"])?);
    // Version 1.4 kept its triggers here, one for each cell.
    let has_defaults = is_set(&entry.json["useDefaults"]);
    triggers.patterns.extend(USUAL_PATTERNS.iter().filter(|_| has_defaults));
    for (cell, reveals) in entry.json["triggers"].as_object().into_iter().flatten() {
        let cell = entry.cell(&cell.as_str().into())?;
        triggers.overrides.extend(has_defaults.then_some(cell));
        triggers.listed.push((vec![cell], entry.cells(reveals)?));
    }
    Ok(())
}

fn labelled(entry: &Entry, triggers: &mut Triggers) -> Result<()> {
    triggers.patterns.extend(entry.numbers("patterns")?);
    triggers.overrides.extend(entry.cells(&entry.json["overrides"])?);
    let mut by_label = BTreeMap::new();
    for trigger in entry.list("triggers")? {
        by_label.insert(text(&trigger["label"]), (entry.cells(&trigger["cells"])?, Vec::new()));
    }
    for effect in entry.list("effects")? {
        if let Some((_, reveals)) = by_label.get_mut(&text(&effect["label"])) {
            reveals.extend(entry.cells(&effect["cells"])?);
        }
    }
    triggers.listed.extend(by_label.into_values());
    Ok(())
}
