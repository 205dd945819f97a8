//! Cages, and other rules about a group of cells.

use super::writer::{ItemText, Writer, item, never};
use crate::lists::{has_repeats, without_repeats};
use crate::text::joined;
use crate::writing::{Arguments, Gap, Translation};
use ninefold_syntax::program::{Call, Cell};

pub const LOSES_SANDWICHES: Gap = Gap::Because("ISS loses solutions of sandwiches when digits start at 0");

pub fn write(iss: &Writer, call: &Call, is_listed: bool) -> Translation<ItemText> {
    let (cells, total) = (|| call.cells("cells"), || call.number("total"));
    let clues = iss.clues;
    Ok(match call.rule.as_str() {
        "no_repeats" | "extra_region" => iss.distinct(&cells()),
        "cage" if call.optional("total").is_none() => iss.on("Cage~0", &cells()),
        "cage" if total() < 1 => [iss.distinct(&cells()), iss.sum(total(), &cells())].concat(),
        "weighted_sum" => iss.weighted_sum(total(), &call.numbers("weights"), &cells())?,
        "equal_sums" => equal_sums(iss, &call.groups("groups")),
        "magic_square" => {
            let (mut cells, side) = (cells(), cells().len().isqrt());
            cells.sort();
            let line = |first: usize, stride: usize| Vec::from_iter((0..side).map(|step| cells[first + step * stride]));
            let straight = (0..side).flat_map(|lane| [line(lane * side, 1), line(lane, side)]);
            let lines = Vec::from_iter(straight.chain([line(0, side + 1), line(side - 1, side - 1)]));
            [if call.flag("may_repeat") { Vec::new() } else { iss.distinct(&cells) }, equal_sums(iss, &lines)].concat()
        }
        "digital_root_cage" => {
            let totals = (call.number("root")..=clues.grid.highest * cells().len() as i64).step_by(9);
            [iss.distinct(&cells()), iss.either(totals.map(|total| iss.sum(total, &cells())))].concat()
        }
        "rellik_cage" if !is_listed => return Err(Gap::Because("ISS has this rule only without conditions")),
        "rellik_cage" if total() < 0 => iss.distinct(&cells()),
        "lunchbox" if clues.grid.lowest == 0 => return Err(LOSES_SANDWICHES),
        "lunchbox" if total() < 0 => never(),
        "contains" | "contains_exactly" | "look_and_say" if has_repeats(&cells()) => {
            return Err(Gap::Because("ISS never finishes if a cell is listed twice"));
        }
        "quadruple" | "contains" | "contains_exactly" => contains(iss, call),
        "look_and_say" => call.table("clue").iter().flat_map(|pair| exactly(iss, pair[0], pair[1], &cells())).collect(),
        // With more than two groups at once, ISS may let a digit repeat in one of them.
        "same_digits" => call.groups("groups").windows(2).flat_map(|two| same(iss, 2, &two.concat())).collect(),
        "all_equal" => same(iss, without_repeats(&cells()).len(), &without_repeats(&cells())),
        "clone" => {
            let pairs = cells().into_iter().zip(call.cells("copy")).filter(|(a, b)| a != b);
            pairs.flat_map(|(a, b)| same(iss, 2, &[a, b])).collect()
        }
        "row_indexer" | "column_indexer" | "box_indexer" => indexers(iss, call)?,
        _ => return Err(Gap::NoSuchRule),
    })
}

pub fn equal_sums(iss: &Writer, groups: &[Vec<Cell>]) -> Vec<ItemText> {
    let segments = joined(groups.iter().map(|group| iss.names(group)), "~-~");
    if groups.len() < 2 { Vec::new() } else { item(format!("EqualSum~{segments}")) }
}

fn same(iss: &Writer, parts: usize, cells: &[Cell]) -> Vec<ItemText> {
    if parts < 2 { Vec::new() } else { iss.on(format_args!("SameValues~{parts}"), cells) }
}

fn contains(iss: &Writer, call: &Call) -> Vec<ItemText> {
    let (grid, mut cells, digits) = (iss.clues.grid, call.cells("cells"), call.numbers("digits"));
    cells.sort();
    if digits.is_empty() {
        return Vec::new();
    }
    if digits.len() > cells.len() || digits.iter().any(|digit| !iss.clues.digits().contains(digit)) {
        return never();
    }
    let is_block = || iss.clues.touch(cells[0], cells[1]) && cells[3].0 == cells[0].0 + grid.width + 1;
    match call.rule.as_str() {
        "quadruple" if is_block() => {
            let key = format!(".Quad~{}", iss.name(cells[0]));
            vec![ItemText { text: format!("{key}~{}", joined(digits, "~")), key: Some(key) }]
        }
        "contains_exactly" => iss.on(format_args!("ContainExact~{}", joined(digits, "_")), &cells),
        _ => iss.on(format_args!("ContainAtLeast~{}", joined(digits, "_")), &cells),
    }
}

fn exactly(iss: &Writer, times: i64, digit: i64, cells: &[Cell]) -> Vec<ItemText> {
    match usize::try_from(times) {
        Ok(0) => cells.iter().flat_map(|&cell| iss.limit(cell, |other| other != digit)).collect(),
        Ok(times) if times <= cells.len() && iss.clues.digits().contains(&digit) => {
            iss.on(format_args!("ContainExact~{}", joined(vec![digit; times], "_")), cells)
        }
        _ => never(),
    }
}

fn indexers(iss: &Writer, call: &Call) -> Translation<ItemText> {
    let (clues, cells) = (iss.clues, call.cells("cells"));
    if !cells.iter().all(|&cell| clues.is_on_grid(cell)) {
        return Err(Gap::Because("only cells of the grid can index in ISS"));
    }
    let (kind, mut houses) = match call.rule.as_str() {
        "row_indexer" => (Some("R"), clues.columns()),
        "column_indexer" => (Some("C"), clues.rows()),
        _ => (None, clues.fixed_regions()),
    };
    if let Some(kind) = kind.filter(|_| iss.is_sudoku && !cells.is_empty()) {
        return Ok(iss.on(format_args!("Indexing~{kind}"), &cells));
    }
    houses.iter_mut().for_each(|house| house.sort());
    let place = |cell| houses.iter().find_map(|house| Some((house, house.iter().position(|&other| other == cell)?)));
    let places = cells.into_iter().filter_map(place);
    Ok(places.flat_map(|(house, at)| indexes(iss, house[at], house, at as i64 + 1)).collect())
}

/// If `at` holds x, the xth cell of the line holds the wanted digit.
pub fn indexes(iss: &Writer, at: Cell, line: &[Cell], wanted: i64) -> Vec<ItemText> {
    let option =
        |(x, &target)| [iss.limit(at, |digit| digit == x), iss.limit(target, |digit| digit == wanted)].concat();
    iss.either((1..).zip(line).map(option))
}
