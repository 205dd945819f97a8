//! The layout and the rules for the whole grid. ISS takes its own types for these only at the top level.

use super::writer::{ItemText, ONLY_AT_THE_TOP, Writer, item, never};
use crate::lists::without_repeats;
use crate::text::joined;
use crate::writing::{Arguments, Gap, Translation, disjoint_groups};
use ninefold_syntax::program::{Call, Cell};

pub fn write(iss: &Writer, call: &Call, is_listed: bool) -> Translation<ItemText> {
    let (clues, grid, has_type) = (iss.clues, iss.clues.grid, iss.has_type(call, is_listed));
    let each_distinct = |groups: &[Vec<Cell>]| groups.iter().flat_map(|group| iss.distinct(group)).collect::<Vec<_>>();
    let lines = || if iss.is_sudoku { Vec::new() } else { [clues.rows(), clues.columns()].concat() };
    Ok(match call.rule.as_str() {
        "rows_and_columns" => each_distinct(&lines()),
        "sudoku" => each_distinct(&[lines(), if iss.has_boxes { Vec::new() } else { clues.boxes() }].concat()),
        "jigsaw" if has_type && let Some(layout) = layout(iss, &call.groups("regions")) => {
            item(format!("Jigsaw~{layout}"))
        }
        "jigsaw" => each_distinct(&call.groups("regions")),
        "diagonal" if has_type => item(if clues.diagonal(call)[0] == Cell(0) { "Diagonal~-1" } else { "Diagonal~1" }),
        "diagonal" => iss.distinct(&clues.diagonal(call)),
        "windoku" if has_type && iss.has_boxes && clues.digits().count() == iss.region_size as usize => item("Windoku"),
        "disjoint_groups" if has_type && iss.has_boxes && call.groups("regions") == clues.boxes() => {
            item("DisjointSets")
        }
        "disjoint_groups" => each_distinct(&disjoint_groups(call.groups("regions"))),
        "anti_knight" if !has_type => differ_after(iss, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
        "anti_king" if !has_type => differ_after(iss, &[(0, 1), (1, -1), (1, 0), (1, 1)]),
        "anti_move" => {
            let (along, aside, only) = (call.number("along"), call.number("aside"), call.numbers("only"));
            let farthest = if call.flag("sliding") { clues.frame.longer_side().into() } else { 1 };
            let ways = [(along, aside), (aside, along), (along, -aside), (aside, -along)];
            let moves = (1..=farthest).flat_map(|times| ways.map(|(down, right)| (times * down, times * right)));
            iss.pairs(&moved(iss, &without_repeats(&Vec::from_iter(moves))), "differ", |a, b| {
                a != b || !only.contains(&a)
            })
        }
        "global_entropy" if !has_type => in_every_block(iss, &clues.thirds()),
        "global_modular" if !has_type => {
            in_every_block(iss, &[0, 1, 2].map(|rest| clues.digits().filter(|digit| digit % 3 == rest).collect()))
        }
        "groups_in_blocks" => in_every_block(iss, &call.table("groups")),
        "connected_digits" if has_type => connected(iss, call)?,
        "doppelganger"
            if has_type && iss.has_boxes == grid.box_size.is_some() && iss.region_size == clues.frame.width =>
        {
            item("Doppelganger")
        }
        "connected_digits" | "doppelganger" => return Err(ONLY_AT_THE_TOP),
        "missing_digits" => {
            let houses = call.groups("houses").into_iter().zip(call.cells("cells"));
            houses.flat_map(|(house, cell)| iss.distinct(&[house, vec![cell]].concat())).collect()
        }
        "chaos_construction" | "chaos_arrow" | "chaos_count" | "same_region" | "different_regions"
        | "region_counter" => chaos(iss, call, is_listed)?,
        _ => return Err(Gap::NoSuchRule),
    })
}

/// The argument of `Jigsaw`, if ISS would read these regions from it.
pub fn layout(iss: &Writer, regions: &[Vec<Cell>]) -> Option<String> {
    let (grid, size) = (iss.clues.grid, iss.region_size as usize);
    let sizes = grid.height.max(grid.width) as usize..=iss.clues.digits().count();
    let fits = |region: &Vec<Cell>| region.len() == size && region.iter().all(|&cell| iss.clues.is_on_grid(cell));
    let is_regular = sizes.contains(&size) && (2..36).contains(&regions.len()) && regions.iter().all(fits);
    let label =
        |cell| char::from_digit(regions.iter().position(|region| region.contains(&cell)).unwrap_or(35) as u32, 36);
    (is_regular && !sizes.contains(&(grid.area() as usize - size * regions.len())))
        .then(|| grid.cells().filter_map(label).collect())
}

fn differ_after(iss: &Writer, moves: &[(i64, i64)]) -> Vec<ItemText> {
    iss.pairs(&moved(iss, moves), "differ", |a, b| a != b)
}

/// Each cell with each that one of the moves takes it to.
fn moved(iss: &Writer, moves: &[(i64, i64)]) -> Vec<[Cell; 2]> {
    let grid = iss.clues.grid;
    let from = |a| moves.iter().filter_map(move |&(down, right)| Some([a, grid.shift(a, down, right)?]));
    grid.cells().flat_map(from).collect()
}

fn in_every_block(iss: &Writer, groups: &[Vec<i64>]) -> Vec<ItemText> {
    let grid = iss.clues.grid;
    let block =
        |corner| Some([corner, grid.shift(corner, 0, 1)?, grid.shift(corner, 1, 0)?, grid.shift(corner, 1, 1)?]);
    let holds = |block: [Cell; 4], group: &Vec<i64>| {
        iss.either(block.map(|cell| iss.limit(cell, |digit| group.contains(&digit))))
    };
    grid.cells().filter_map(block).flat_map(|block| groups.iter().flat_map(move |group| holds(block, group))).collect()
}

fn connected(iss: &Writer, call: &Call) -> Translation<ItemText> {
    let (grid, mut among) = (iss.clues.grid, call.cells("among"));
    among.sort();
    let is_all = |first: Cell, count: u32| among.iter().copied().eq((first.0..first.0 + count).map(Cell));
    let mut groups = grid.extras.iter().zip(&iss.prefixes);
    let group = match groups.find(|(group, _)| is_all(group.first, group.count)) {
        Some((group, prefix)) if group.width == grid.width || Writer::keeps_its_rows(group) => format!("V{prefix}"),
        None if is_all(Cell(0), grid.area()) => String::new(),
        _ => return Err(Gap::Because("ISS connects digits only within a whole grid")),
    };
    let chosen = joined(iss.clues.digits().filter(|digit| call.numbers("chosen").contains(digit)), "_");
    Ok(match call.optional("size") {
        size if chosen.is_empty() || size.is_some_and(|size| !(1..=among.len() as i64).contains(&size)) => never(),
        Some(size) => item(format!("ConnectedValues~{group}~{chosen}~{size}")),
        None => item(format!("ConnectedValues~{group}~{chosen}")),
    })
}

fn chaos(iss: &Writer, call: &Call, is_listed: bool) -> Translation<ItemText> {
    let (clues, grid) = (iss.clues, iss.clues.grid);
    let has_our_size = clues.every("chaos_construction").all(|call| call.number("size") == i64::from(iss.region_size));
    let has_labels = (grid.area() / iss.region_size as u32) as usize <= clues.digits().count();
    let is_on_grid =
        !call.arguments.iter().filter(|argument| argument.0 != "at").any(|(_, data)| clues.leaves_grid(data));
    // On narrow grids ISS loses some divisions.
    if !(iss.is_sudoku && has_our_size && has_labels && is_on_grid && grid.height.min(grid.width) > 2) {
        return Err(Gap::Because("ISS cannot divide this grid into these regions"));
    }
    let labels = |cells: &[Cell]| joined(cells.iter().map(|cell| format!("CC{}", cell.0 + 1)), "~");
    let counter = |kind: &str, lists: Vec<Vec<Cell>>| {
        let lists = lists.iter().filter(|list| !list.is_empty()).map(|list| format!("~{}", labels(list)));
        let (at, offset) = (iss.name(call.cell("at")), u8::from(!call.flag("counts_itself")));
        format!("{kind}~{at}~{offset}{}", joined(lists, "~-"))
    };
    Ok(item(match call.rule.as_str() {
        "same_region" | "different_regions" if call.cells("cells").len() < 2 => return Ok(Vec::new()),
        "same_region" => format!("SameValues~{}~{}", call.cells("cells").len(), labels(&call.cells("cells"))),
        "different_regions" => format!("AllDifferent~{}", labels(&call.cells("cells"))),
        "region_counter" => format!("CountDistinct~{}~{}", iss.name(call.cell("at")), labels(&call.cells("cells"))),
        _ if !is_listed => return Err(ONLY_AT_THE_TOP),
        "chaos_arrow" => counter("ChaosArrow", call.groups("arms")),
        "chaos_count" => counter("ChaosCount", vec![call.cells("cells")]),
        _ => "ChaosConstruction".into(),
    }))
}
