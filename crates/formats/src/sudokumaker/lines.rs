//! The entries that list lines.

use super::entry::{Entry, whole};
use super::reader::Reader;
use super::table::Form;
use crate::grid::{Square, sorted};
use crate::lists::{has_repeats, without_repeats};
use crate::puzzle::{Puzzle, call};
use crate::reading::Result;
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};

pub fn read(reader: &mut Reader) -> Result<()> {
    let entry @ &Entry { json, rule, form, .. } = reader.entry;
    let lines = entry.paths(&json[if form == Form::Thermometer { "thermometers" } else { "lines" }])?;
    // The app never saves these two with a junction. The rest are about neighbours or ends, however they are cut up.
    if matches!(rule, "sequence_line" | "palindrome")
        && let Some(network) = meeting(&lines).into_iter().find(|network| network.len() > 1)
    {
        reader.report(network[0][0], "whether the lines that meet this one are one line with it");
    }
    let groups = entry.digit_groups(reader.puzzle)?;
    for line in lines {
        let start = line[0];
        let clue = match form {
            Form::Thermometer => call!(if entry.has("slow") { "slow_thermo" } else { rule }, line),
            Form::Whisper if json["minDifference"].is_null() => call!(rule, line; difference: 5),
            Form::Whisper => call!(rule, line; difference: whole(&json["minDifference"], "a difference")?),
            Form::GroupLine if reader.are_thirds(&groups) => call!("entropic_line", line),
            Form::GroupLine if groups.len() > 1 && reader.are_residues(&groups) => {
                call!("modular_line", line; modulus: groups.len() as i64)
            }
            Form::GroupLine if groups.is_empty() || has_repeats(&groups.concat()) => {
                reader.doubt(&call!("line", line), start, "its groups of digits are missing or overlap");
                continue;
            }
            Form::GroupLine => call!(rule, line, &groups[..]),
            _ if line.first() == line.last() => {
                reader.doubt(&call!("line", line), start, "what it means on a closed line");
                continue;
            }
            _ if rule == "lockout_line"
                && reader.puzzle.solution.is_empty()
                && may_equal_an_end(reader.puzzle, &line) =>
            {
                reader.report(start, "whether a digit on the line may equal a diamond's, which is taken as forbidden");
                call!(rule, line)
            }
            _ => call!(rule, line),
        };
        reader.clues.push(clue);
    }
    Ok(())
}

/// Whether some inner cell shares no house with one of the line's ends.
fn may_equal_an_end(puzzle: &Puzzle, line: &[Square]) -> bool {
    let has_rows = puzzle.has_rows();
    let see_each_other = |a: Square, b: Square| {
        (has_rows && (a.0 == b.0 || a.1 == b.1))
            || (puzzle.region_of(a).is_some() && puzzle.region_of(a) == puzzle.region_of(b))
    };
    let [first, inner @ .., last] = line else { return false };
    !inner.iter().all(|&cell| see_each_other(cell, *first) && see_each_other(cell, *last))
}

/// The cells that these steps connect, in groups.
fn connected(steps: impl Iterator<Item = (Square, Square)>) -> Vec<Vec<Square>> {
    let mut neighbours: BTreeMap<Square, Vec<Square>> = BTreeMap::new();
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

fn steps(line: &[Square]) -> impl Iterator<Item = (Square, Square)> {
    line.windows(2).map(|pair| (pair[0], pair[1]))
}

/// The lines in groups of those that meet.
fn meeting(lines: &[Vec<Square>]) -> Vec<Vec<&[Square]>> {
    let within =
        |cells: Vec<Square>| lines.iter().filter(move |line| cells.binary_search(&line[0]).is_ok()).map(|it| &it[..]);
    connected(lines.iter().flat_map(|line| steps(line))).into_iter().map(|cells| within(cells).collect()).collect()
}

/// Lines that meet are one line, on which each cell counts once.
pub fn networks(reader: &mut Reader) -> Result<()> {
    let entry @ &Entry { json, rule, .. } = reader.entry;
    for network in meeting(&entry.paths(&json["lines"])?) {
        let cells = without_repeats(&network.concat());
        let is_path = matches!(network[..], [line] if *line == cells);
        let mut clue = call!(rule, &cells[..]);
        if rule == "region_sum_line" {
            let region = |cell| reader.puzzle.region_of(cell);
            let inner_steps = network.iter().flat_map(|line| steps(line)).filter(|&(a, b)| region(a) == region(b));
            let visits = connected(inner_steps.chain(cells.iter().map(|&cell| (cell, cell))));
            let mut by_region: BTreeMap<_, Vec<Square>> = BTreeMap::new();
            visits.iter().for_each(|visit| by_region.entry(region(visit[0])).or_default().extend(visit));
            if entry.has("singleRegionTotals") && by_region.len() < visits.len() {
                clue = call!("equal_sums", Vec::from_iter(by_region.into_values()));
            } else if !is_path {
                clue = call!("equal_sums", visits);
            }
        }
        if !is_path || !clue.calls(&[rule]) {
            network.iter().for_each(|&line| reader.sketch(&call!("line", line)));
            clue = clue.undrawn();
        }
        reader.clues.push(clue);
    }
    Ok(())
}

/// A pill is a number in reading order.
pub fn arrows(reader: &mut Reader, json: &Json) -> Result<()> {
    let bulb = sorted(reader.entry.cells(&json["bulbCells"])?);
    let (Some(&start), lines) = (bulb.first(), reader.entry.paths(&json["arrows"])?) else { return Ok(()) };
    if lines.is_empty() {
        reader.doubt(&call!("arrow", &bulb[..], Vec::<Square>::new()), start, "a circle that has no line");
    }
    reader.clues.extend(lines.iter().map(|line| call!("arrow", &bulb[..], &line[1..])));
    Ok(())
}
