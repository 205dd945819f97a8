//! The library's rules as constraints of f-puzzles.

use super::{Call, Cell, FPuzzles, Gap, Item, Json, Said, copies, json};
use crate::export::{Arguments, disjoint_groups};

const DIFFERS: Gap = Gap::Because("the f-puzzles rule of that name means something else here");

/// The rules that are one line and nothing else, with their keys.
const LINES: [(&str, &str); 8] = [
    ("thermo", "thermometer"),
    ("slow_thermo", "slowthermometer"),
    ("palindrome", "palindrome"),
    ("between_line", "betweenline"),
    ("entropic_line", "entropicline"),
    ("zipper", "zipperline"),
    ("double_arrow", "doublearrow"),
    ("nabner", "nabner"),
];

pub fn say(writer: &FPuzzles, call: &Call) -> Said<Item> {
    let (context, rule) = (writer.context, call.rule.as_str());
    let (cells, line) = (|| call.cells("cells"), || call.cells("line"));
    let on_cells = |key, cells: &[Cell]| copies::with_copy(key, json!({ "cells": writer.names(cells) }));
    let each_distinct = |groups: Vec<Vec<Cell>>| {
        groups.iter().filter(|group| !writer.regions.contains(group)).map(|group| distinct(writer, group)).collect()
    };
    let has_our_regions = || writer.regions == context.fixed_regions() && !writer.regions.is_empty();
    let is_open = || line().len() < 2 || line().first() != line().last();
    Ok(match rule {
        _ if let Some((_, key)) = LINES.iter().find(|(name, _)| *name == rule) => along(writer, key, &line(), None),
        "rows_and_columns" => Vec::new(),
        "sudoku" => each_distinct(context.boxes()),
        "jigsaw" => each_distinct(call.groups("regions")),
        "no_repeats" | "extra_region" => vec![distinct(writer, &cells())],
        "disjoint_groups" if writer.regions == writer.default_boxes() && call.groups("regions") == writer.regions => {
            vec![Item::Flag("disjointgroups")]
        }
        "disjoint_groups" => each_distinct(disjoint_groups(call.groups("regions"))),
        "diagonal" => vec![Item::Flag(if context.diagonal(call)[0] == Cell(0) { "diagonal-" } else { "diagonal+" })],
        "anti_knight" => vec![Item::Flag("antiknight")],
        "anti_king" => vec![Item::Flag("antiking")],
        "givens" => {
            call.digits_by_cell("digits").into_iter().map(|(cell, digit)| Item::Given(cell, digit[0])).collect()
        }
        "pencil_marks" => {
            call.digits_by_cell("marks").into_iter().map(|(cell, digits)| Item::Candidates(cell, digits)).collect()
        }
        "odd" | "even" | "minimum" | "maximum" => {
            let key = ["odd", "even", "minimum", "maximum"].into_iter().filter(|key| *key == rule);
            key.map(|key| Item::Entry(key, json!({ "cell": writer.name(call.cell("at")) }))).collect()
        }
        "cage" | "sum_cage" => cage(writer, call)?,
        "digital_root_cage" => vec![valued("cage", writer, &cells(), format!("DR{}", call.number("root")))],
        "quadruple" if !is_block(writer, cells()) => return Err(Gap::Because("it reaches across the wrap")),
        "quadruple" if call.numbers("digits").iter().all(|digit| context.digits().contains(digit)) => {
            vec![Item::Entry("quadruple", json!({ "cells": writer.names(&cells()), "values": call.numbers("digits") }))]
        }
        "clone" => vec![clone(writer, &cells(), &call.cells("copy"))],
        "all_equal" => cells().windows(2).map(|pair| clone(writer, &pair[..1], &pair[1..])).collect(),
        "white_dot" | "black_dot" | "xv" => vec![mark(writer, call)?],
        "greater_than" => along(writer, "thermometer", &[call.cell("b"), call.cell("a")], None),
        "nonconsecutive" | "all_white_dots_given" | "all_black_dots_given" | "all_xv_given" => {
            vec![negative(writer, rule)?]
        }
        "whisper" if call.number("difference") < 1 => Vec::new(),
        "whisper" => along(writer, "whispers", &line(), Some(call.number("difference"))),
        "renban" if crate::puzzle::without_repeats(&line()) == line() => along(writer, "renban", &line(), None),
        "modular_line" if call.number("modulus") == 3 => along(writer, "modularline", &line(), None),
        "lockout_line" if call.number("difference") == writer.size / 2 && line().len() > 1 => {
            along(writer, "lockout", &line(), None)
        }
        "region_sum_line" if has_our_regions() && is_open() => along(writer, "regionsumline", &line(), None),
        "arrow" => vec![arrow(writer, &call.cells("bulb"), &line())?],
        "row_indexer" | "column_indexer" | "box_indexer" if cells().is_empty() => Vec::new(),
        "row_indexer" => on_cells("rowindexer", &cells()),
        "column_indexer" => on_cells("columnindexer", &cells()),
        "box_indexer" if has_our_regions() => on_cells("boxindexer", &cells()),
        "little_killer" => outside(writer, call, "littlekillersum")?,
        "sandwich" => outside(writer, call, "sandwichsum")?,
        "x_sum" => outside(writer, call, "xsum")?,
        "skyscraper" => outside(writer, call, "skyscraper")?,
        "quadruple" | "renban" | "modular_line" | "lockout_line" | "region_sum_line" | "box_indexer" => {
            return Err(DIFFERS);
        }
        _ => return Err(Gap::NoSuchRule),
    })
}

fn valued(key: &'static str, writer: &FPuzzles, cells: &[Cell], value: impl ToString) -> Item {
    Item::Entry(key, json!({ "cells": writer.names(cells), "value": value.to_string() }))
}

fn distinct(writer: &FPuzzles, cells: &[Cell]) -> Item {
    let key = if cells.len() == writer.size as usize { "extraregion" } else { "killercage" };
    Item::Entry(key, json!({ "cells": writer.names(cells) }))
}

fn clone(writer: &FPuzzles, cells: &[Cell], copy: &[Cell]) -> Item {
    Item::Entry("clone", json!({ "cells": writer.names(cells), "cloneCells": writer.names(copy) }))
}

/// A line of one cell says nothing.
fn along(writer: &FPuzzles, key: &'static str, line: &[Cell], value: Option<i64>) -> Vec<Item> {
    let mut entry = json!({ "lines": [writer.names(line)] });
    if let Some(value) = value {
        entry["value"] = value.to_string().into();
    }
    if line.len() < 2 { Vec::new() } else { copies::with_copy(key, entry) }
}

fn is_block(writer: &FPuzzles, mut cells: Vec<Cell>) -> bool {
    cells.sort();
    writer.context.touch(cells[0], cells[1]) && writer.context.touch(cells[0], cells[2])
}

fn cage(writer: &FPuzzles, call: &Call) -> Said<Item> {
    let cells = call.cells("cells");
    let houses = || writer.context.rows_and_columns().into_iter().chain(writer.regions.iter().cloned());
    let cannot_repeat = || {
        let houses: Vec<_> = houses().collect();
        let differ = |a, b| a != b && houses.iter().any(|house| house.contains(a) && house.contains(b));
        cells.iter().enumerate().all(|(index, a)| cells[..index].iter().all(|b| differ(a, b)))
    };
    match call.optional("total") {
        None => Ok(vec![Item::Entry("killercage", json!({ "cells": writer.names(&cells) }))]),
        Some(total @ 1..) if call.rule == "cage" || cannot_repeat() => {
            Ok(vec![valued("killercage", writer, &cells, total)])
        }
        Some(1..) => Err(Gap::Because("digits cannot repeat in a cage of f-puzzles")),
        Some(_) => Err(DIFFERS),
    }
}

fn mark(writer: &FPuzzles, call: &Call) -> Result<Item, Gap> {
    let (cells, number) = (call.edge(), call.number(&call.arguments[2].0));
    if !writer.context.touch(cells[0], cells[1]) {
        return Err(Gap::Because("it reaches across the wrap"));
    }
    let plain = |key| Item::Entry(key, json!({ "cells": writer.names(&cells) }));
    match (call.rule.as_str(), number) {
        (_, ..=0) => Err(DIFFERS),
        ("white_dot", 1) => Ok(plain("difference")),
        ("white_dot", _) => Ok(valued("difference", writer, &cells, number)),
        ("black_dot", 2) => Ok(plain("ratio")),
        ("black_dot", _) => Ok(valued("ratio", writer, &cells, number)),
        _ => Ok(valued("xv", writer, &cells, if number == 10 { "X" } else { "V" })),
    }
}

/// f-puzzles frees the edges that have a mark, so it must know of every mark that the rule does, and of no other.
fn negative(writer: &FPuzzles, rule: &str) -> Result<Item, Gap> {
    let kinds: &[&str] = if rule == "all_xv_given" { &["xv"] } else { &["white_dot", "black_dot"] };
    let marks = || kinds.iter().flat_map(|kind| writer.context.every(kind));
    // Our `nonconsecutive` spares no dot. Only a difference of 1 or a ratio of 2 would need that.
    let may_be_consecutive =
        |dot: &Call| dot.number(&dot.arguments[2].0) == if dot.rule == "white_dot" { 1 } else { 2 };
    match rule {
        "nonconsecutive" if marks().any(may_be_consecutive) => Err(DIFFERS),
        "nonconsecutive" => Ok(Item::Flag("nonconsecutive")),
        _ if marks().any(|call| mark(writer, call).is_err()) => Err(Gap::Because("some of its marks are left out")),
        "all_white_dots_given" => Ok(Item::Flag("nonconsecutive")),
        "all_black_dots_given" => Ok(Item::Entry("negative", "ratio".into())),
        _ => Ok(Item::Entry("negative", "xv".into())),
    }
}

fn arrow(writer: &FPuzzles, bulb: &[Cell], line: &[Cell]) -> Result<Item, Gap> {
    // Tools agree on a pill only if it is listed in reading order, and each of its places holds one figure.
    if bulb.len() > 1 && !(bulb.is_sorted() && writer.size <= 9) {
        return Err(DIFFERS);
    }
    let (row, column) = writer.context.grid.position(line[0]);
    let distance = |cell: &&Cell| {
        let from = writer.context.grid.position(**cell);
        (from.0 - row).pow(2) + (from.1 - column).pow(2)
    };
    let path: Vec<Cell> = bulb.iter().min_by_key(distance).into_iter().chain(line).copied().collect();
    Ok(Item::Entry("arrow", json!({ "cells": writer.names(bulb), "lines": [writer.names(&path)] })))
}

fn outside(writer: &FPuzzles, call: &Call, key: &'static str) -> Said<Item> {
    let (toward, clue) = (call.direction("toward"), call.number(&call.arguments[2].0));
    let (is_diagonal, lowest) = (toward.down != 0 && toward.right != 0, i64::from(key != "sandwichsum"));
    if is_diagonal != (key == "littlekillersum") || clue < lowest {
        return Err(DIFFERS);
    }
    let (row, column) = writer.context.grid.position(call.cell("start"));
    let place = format!("R{}C{}", row - i64::from(toward.down), column - i64::from(toward.right));
    let mut entry = json!({ "cell": place, "value": clue.to_string() });
    if is_diagonal {
        entry["direction"] =
            format!("{}{}", if toward.down < 0 { 'U' } else { 'D' }, if toward.right < 0 { 'L' } else { 'R' }).into();
        entry["cells"] = Json::from(writer.names(&writer.context.sight(call)));
    }
    Ok(copies::with_copy(key, entry))
}
