//! The entries that list lines.

use super::constraints::{Reader, are_thirds, residues};
use super::entry::{Kind, whole};
use crate::Result;
use crate::puzzle::{Cell, Clue, Value, call, opened, without_repeats};
use serde_json::Value as Json;
use std::collections::HashMap;

pub fn read(reader: &mut Reader, kind: Kind) -> Result<()> {
    let entry = reader.entry;
    let lines = entry.paths(&entry.json[if kind == Kind::Thermometer { "thermometers" } else { "lines" }])?;
    // The other rules are about neighbours on the line or about its ends, however it is cut into paths.
    if matches!(kind, Kind::Renban | Kind::RegionSum | Kind::Sequence | Kind::Palindrome)
        && let Some(junction) = junction(&lines)
    {
        reader.report(junction, "whether the lines that meet there are one line");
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
            Kind::Renban => call!("renban", without_repeats(&line)),
            Kind::RegionSum if entry.has("singleRegionTotals") => region_totals(reader, line),
            Kind::RegionSum => call!("region_sum_line", opened(line, reader.regions)),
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
            Kind::Lockout => call!("lockout_line", line),
            _ => call!("double_arrow", line),
        };
        reader.push(clue);
    }
    Ok(())
}

/// A cell that lies on two of the lines.
fn junction(lines: &[Vec<Cell>]) -> Option<Cell> {
    let mut owners = HashMap::new();
    let cells = lines.iter().enumerate().flat_map(|(index, line)| line.iter().map(move |&cell| (cell, index)));
    cells.into_iter().find(|&(cell, index)| *owners.entry(cell).or_insert(index) != index).map(|(cell, _)| cell)
}

/// A region sum line on which all visits to a region make one total.
fn region_totals(reader: &mut Reader, line: Vec<Cell>) -> Clue {
    let region = |cell: &Cell| reader.regions.iter().position(|region| region.contains(cell));
    let visited = without_repeats(&line.iter().map(region).collect::<Vec<_>>());
    if visited.len() == line.chunk_by(|a, b| region(a) == region(b)).count() && line.first() != line.last() {
        return call!("region_sum_line", line);
    }
    let cells = without_repeats(&line);
    let within = |visited| cells.iter().copied().filter(|cell| region(cell) == visited).collect();
    let groups: Vec<Vec<Cell>> = visited.into_iter().map(within).collect();
    reader.puzzle.drawing.extend(super::cosmetics::sketch(reader.entry, &call!("region_sum_line", line)));
    call!("equal_sums", groups).undrawn()
}

pub fn arrows(reader: &mut Reader, json: &Json) -> Result<()> {
    let bulb = without_repeats(&reader.entry.cells(&json["bulbCells"])?);
    let (Some(&start), lines) = (bulb.first(), reader.entry.paths(&json["arrows"])?) else { return Ok(()) };
    if lines.is_empty() {
        reader.doubt(&call!("arrow", &bulb[..], Vec::<Cell>::new()), start, "a circle that has no line");
    }
    for line in &lines {
        let line = &line[1..];
        match settled_order(reader, &bulb, line) {
            Some(bulb) => reader.push(call!("arrow", bulb, line)),
            None => reader.doubt(&call!("arrow", &bulb[..], line), start, "which end of the pill holds the units"),
        }
    }
    Ok(())
}

/// The bulb with its highest place first. Nothing but the saved solution says from which end a pill is listed.
fn settled_order(reader: &Reader, bulb: &[Cell], line: &[Cell]) -> Option<Vec<Cell>> {
    if bulb.len() == 1 {
        return Some(bulb.to_vec());
    }
    let total: i64 = reader.solved(line)?.iter().sum();
    let number = |cells: &[Cell]| {
        reader.solved(cells)?.into_iter().try_fold(0i64, |number, digit| number.checked_mul(10)?.checked_add(digit))
    };
    // If both fit, players read from the left or the top.
    let mut orders = [bulb.to_vec(), bulb.iter().rev().copied().collect()];
    orders.sort();
    orders.into_iter().find(|cells| number(cells) == Some(total))
}
