//! The entries that list lines.

use super::constraints::{Reader, are_thirds, residues};
use super::cosmetics::sketch;
use super::entry::{Kind, position, whole};
use crate::Result;
use crate::puzzle::{Cell, Value, call, without_repeats};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};

pub fn read(reader: &mut Reader, kind: Kind) -> Result<()> {
    let entry = reader.entry;
    let lines = entry.paths(&entry.json[if kind == Kind::Thermometer { "thermometers" } else { "lines" }])?;
    if matches!(kind, Kind::Renban | Kind::RegionSum) {
        figures(&lines).into_iter().for_each(|figure| branching(reader, kind, &figure));
        return Ok(());
    }
    // The app never saves these two with a junction. The rest are about neighbours or ends, however they are cut up.
    if matches!(kind, Kind::Sequence | Kind::Palindrome)
        && let Some(figure) = figures(&lines).into_iter().find(|figure| figure.len() > 1)
    {
        reader.report(figure[0][0], "whether the lines that meet this one are one line with it");
    }
    let groups = entry.digit_groups(reader.puzzle)?;
    for line in lines {
        let (start, is_loop) = (line[0], line.first() == line.last());
        let clue = match kind {
            Kind::Thermometer => call!(if entry.has("slow") { "slow_thermo" } else { "thermo" }, line),
            Kind::Whisper => {
                let stated = &entry.json["minDifference"];
                let difference = if stated.is_null() { 5 } else { whole(stated, "a difference")? };
                call!("whisper", line, Value::named("difference", difference))
            }
            Kind::Entropy if are_thirds(reader.puzzle, &groups) => call!("entropic_line", line),
            Kind::Entropy if groups.len() > 1 && groups == residues(reader.puzzle, groups.len()) => {
                call!("modular_line", line, Value::named("modulus", groups.len() as i64))
            }
            Kind::Entropy if groups.is_empty() || without_repeats(&groups.concat()) != groups.concat() => {
                reader.doubt(&call!("group_line", line), start, "its groups of digits are missing or overlap");
                continue;
            }
            Kind::Entropy => call!("group_line", line, groups.clone()),
            _ if is_loop => {
                reader.doubt(&call!("palindrome", line), start, "what it means on a closed line");
                continue;
            }
            Kind::Palindrome => call!("palindrome", line),
            Kind::Between => call!("between_line", line),
            Kind::Sequence => call!("sequence_line", line),
            Kind::Lockout => {
                if reader.puzzle.solution.is_empty() && may_equal_an_end(reader, &line) {
                    reader.report(
                        start,
                        "whether a digit on the line may equal a diamond's, which is taken as forbidden",
                    );
                }
                call!("lockout_line", line)
            }
            _ => call!("double_arrow", line),
        };
        reader.push(clue);
    }
    Ok(())
}

/// Whether some inner cell shares no house with one of the line's ends.
fn may_equal_an_end(reader: &Reader, line: &[Cell]) -> bool {
    let has_rows = reader.puzzle.clues.iter().any(|clue| clue.calls(&["sudoku", "rows_and_columns"]));
    let see_each_other = |a: Cell, b: Cell| {
        (has_rows && (position(a).0 == position(b).0 || position(a).1 == position(b).1))
            || reader.regions.iter().any(|region| region.contains(&a) && region.contains(&b))
    };
    let [first, inner @ .., last] = line else { return false };
    !inner.iter().all(|&cell| see_each_other(cell, *first) && see_each_other(cell, *last))
}

/// The cells that these steps connect, in groups.
fn connected(steps: impl Iterator<Item = (Cell, Cell)>) -> Vec<Vec<Cell>> {
    let mut neighbours: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
    steps.flat_map(|(a, b)| [(a, b), (b, a)]).for_each(|(from, to)| neighbours.entry(from).or_default().push(to));
    let mut groups = Vec::new();
    while let Some((first, mut due)) = neighbours.pop_first() {
        let mut group = BTreeSet::from([first]);
        while let Some(cell) = due.pop() {
            group.insert(cell);
            due.extend(neighbours.remove(&cell).unwrap_or_default());
        }
        groups.push(Vec::from_iter(group));
    }
    groups
}

fn steps(line: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    line.windows(2).map(|pair| (pair[0], pair[1]))
}

/// The lines in groups of those that meet.
fn figures(lines: &[Vec<Cell>]) -> Vec<Vec<&[Cell]>> {
    let within =
        |cells: Vec<Cell>| lines.iter().filter(move |line| cells.binary_search(&line[0]).is_ok()).map(|it| &it[..]);
    connected(lines.iter().flat_map(|line| steps(line))).into_iter().map(|cells| within(cells).collect()).collect()
}

/// Lines that meet are one line, on which each cell counts once.
fn branching(reader: &mut Reader, kind: Kind, figure: &[&[Cell]]) {
    let cells = without_repeats(&figure.concat());
    let is_path = matches!(figure, [line] if *line == cells);
    let clue = if kind == Kind::Renban {
        call!("renban", cells)
    } else {
        let region = |cell: Cell| reader.regions.iter().position(|region| region.contains(&cell));
        let inner_steps = figure.iter().flat_map(|line| steps(line)).filter(|&(a, b)| region(a) == region(b));
        let visits = connected(inner_steps.chain(cells.iter().map(|&cell| (cell, cell))));
        let mut by_region: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        visits.iter().for_each(|visit| by_region.entry(region(visit[0])).or_default().extend(visit));
        match reader.entry.has("singleRegionTotals") && by_region.len() < visits.len() {
            true => call!("equal_sums", Vec::from_iter(by_region.into_values())),
            false if is_path => call!("region_sum_line", cells),
            false => call!("equal_sums", visits),
        }
    };
    if is_path && !clue.calls(&["equal_sums"]) {
        return reader.push(clue);
    }
    reader.puzzle.drawing.extend(figure.iter().flat_map(|&line| sketch(reader.entry, &call!("renban", line))));
    reader.push(clue.undrawn());
}

/// A pill is a number in reading order.
pub fn arrows(reader: &mut Reader, json: &Json) -> Result<()> {
    let bulb = Vec::from_iter(BTreeSet::from_iter(reader.entry.cells(&json["bulbCells"])?));
    let (Some(&start), lines) = (bulb.first(), reader.entry.paths(&json["arrows"])?) else { return Ok(()) };
    if lines.is_empty() {
        reader.doubt(&call!("arrow", &bulb[..], Vec::<Cell>::new()), start, "a circle that has no line");
    }
    lines.iter().for_each(|line| reader.push(call!("arrow", &bulb[..], &line[1..])));
    Ok(())
}
