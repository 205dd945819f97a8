//! The layout and the rules for the whole grid. ISS takes its own types for these only at the top level.

use super::{Arguments, Call, Cell, Gap, Iss, Item, Said, item, joined, never};
use crate::export::disjoint_groups;

const ONLY_AT_THE_TOP: Gap = Gap::Because("ISS has this rule only without conditions, and for some grids and digits");

pub fn say(iss: &Iss, call: &Call, is_listed: bool) -> Said<Item> {
    let (context, grid) = (iss.context, iss.context.grid);
    let each_distinct = |groups: &[Vec<Cell>]| groups.iter().flat_map(|group| iss.distinct(group)).collect::<Vec<_>>();
    let global = |name: &str| vec![item(format!(".{name}"))];
    let (is_native, is_square) = (is_listed && iss.is_sudoku, grid.height == grid.width);
    let (values, one_to_nine) = (context.digits().count(), context.digits() == (1..=9));
    Ok(match call.rule.as_str() {
        "rows_and_columns" if iss.is_sudoku => Vec::new(),
        "rows_and_columns" => each_distinct(&context.rows_and_columns()),
        "sudoku" => {
            let lines = context.rows_and_columns().into_iter().filter(|_| !iss.is_sudoku);
            each_distinct(&lines.chain(context.boxes().into_iter().filter(|_| !iss.has_boxes)).collect::<Vec<_>>())
        }
        "jigsaw" => match layout(iss, &call.groups("regions")).filter(|_| is_native) {
            Some(layout) => global(&format!("Jigsaw~{layout}")),
            None => each_distinct(&call.groups("regions")),
        },
        "diagonal" if is_native => {
            global(if context.diagonal(call)[0] == Cell(0) { "Diagonal~-1" } else { "Diagonal~1" })
        }
        "diagonal" => iss.distinct(&context.diagonal(call)),
        "windoku" if is_native && iss.has_boxes && is_square && values == iss.region_size as usize => global("Windoku"),
        "disjoint_groups" if is_native && iss.has_boxes && is_square && call.groups("regions") == context.boxes() => {
            global("DisjointSets")
        }
        "disjoint_groups" => each_distinct(&disjoint_groups(call.groups("regions"))),
        "anti_knight" if is_native => global("AntiKnight"),
        "anti_knight" => differ_after(iss, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
        "anti_king" if is_native => global("AntiKing"),
        "anti_king" => differ_after(iss, &[(0, 1), (1, -1), (1, 0), (1, 1)]),
        "anti_taxicab" if is_listed && grid.lowest == 1 => global("AntiTaxicab"),
        "dutch_flatmates" if is_listed => global("DutchFlatmates"),
        "global_entropy" if is_listed && one_to_nine => global("GlobalEntropy"),
        "global_entropy" => in_every_block(iss, &super::lines::thirds(iss)),
        "global_modular" if is_listed && values == 9 => global("GlobalMod"),
        "global_modular" => {
            let class = |rest| context.digits().filter(|digit| digit % 3 == rest).collect();
            in_every_block(iss, &[0, 1, 2].map(class))
        }
        "groups_in_blocks" => in_every_block(iss, &call.table("groups")),
        "connected_digits" if is_listed => connected(iss, call)?,
        "doppelganger" if is_native && iss.has_boxes == grid.box_size.is_some() && iss.region_size == grid.width => {
            global("Doppelganger")
        }
        "missing_digits" => {
            let completed = |(house, cell): (Vec<Cell>, Cell)| [house, vec![cell]].concat();
            each_distinct(
                &call.groups("houses").into_iter().zip(call.cells("cells")).map(completed).collect::<Vec<_>>(),
            )
        }
        "anti_taxicab" | "dutch_flatmates" | "connected_digits" | "doppelganger" => return Err(ONLY_AT_THE_TOP),
        "chaos_construction" | "chaos_arrow" | "chaos_count" | "same_region" | "different_regions"
        | "region_counter" => chaos(iss, call, is_listed)?,
        _ => return Err(Gap::NoSuchRule),
    })
}

/// The argument of `Jigsaw`, if ISS would read these pieces from it.
pub fn layout(iss: &Iss, pieces: &[Vec<Cell>]) -> Option<String> {
    let (grid, size) = (iss.context.grid, iss.region_size as usize);
    let sizes = grid.height.max(grid.width) as usize..=iss.context.digits().count();
    let fits = |piece: &Vec<Cell>| piece.len() == size && piece.iter().all(|&cell| iss.context.is_on_grid(cell));
    let is_regular = sizes.contains(&size) && (2..36).contains(&pieces.len()) && pieces.iter().all(fits);
    let label = |cell| char::from_digit(pieces.iter().position(|piece| piece.contains(&cell)).unwrap_or(35) as u32, 36);
    (is_regular && !sizes.contains(&(grid.area() as usize - size * pieces.len())))
        .then(|| grid.cells().filter_map(label).collect())
}

fn differ_after(iss: &Iss, moves: &[(i64, i64)]) -> Vec<Item> {
    let grid = iss.context.grid;
    let from = |a| moves.iter().filter_map(move |&(down, right)| Some([a, grid.shift(a, down, right)?]));
    iss.pairs(&grid.cells().flat_map(from).collect::<Vec<_>>(), "differ", |a, b| a != b)
}

fn in_every_block(iss: &Iss, groups: &[Vec<i64>]) -> Vec<Item> {
    let grid = iss.context.grid;
    let block =
        |corner| Some([corner, grid.shift(corner, 0, 1)?, grid.shift(corner, 1, 0)?, grid.shift(corner, 1, 1)?]);
    let holds = |block: [Cell; 4], group: &Vec<i64>| {
        iss.either(block.map(|cell| iss.limit(cell, |digit| group.contains(&digit))))
    };
    grid.cells().filter_map(block).flat_map(|block| groups.iter().flat_map(move |group| holds(block, group))).collect()
}

fn connected(iss: &Iss, call: &Call) -> Said<Item> {
    let (grid, mut among) = (iss.context.grid, call.cells("among"));
    among.sort();
    let is_all = |first: Cell, count: u32| among.iter().copied().eq((first.0..first.0 + count).map(Cell));
    let mut groups = grid.extras.iter().zip(&iss.prefixes);
    let group = match groups.find(|(group, _)| is_all(group.first, group.count)) {
        Some((group, prefix)) if group.width == grid.width || Iss::keeps_its_rows(group) => format!("V{prefix}"),
        None if is_all(Cell(0), grid.area()) => String::new(),
        _ => return Err(Gap::Because("ISS connects digits only within a whole grid")),
    };
    let chosen = joined(iss.context.digits().filter(|digit| call.numbers("chosen").contains(digit)), "_");
    Ok(match call.optional("size") {
        size if chosen.is_empty() || size.is_some_and(|size| !(1..=among.len() as i64).contains(&size)) => never(),
        Some(size) => vec![item(format!(".ConnectedValues~{group}~{chosen}~{size}"))],
        None => vec![item(format!(".ConnectedValues~{group}~{chosen}"))],
    })
}

fn chaos(iss: &Iss, call: &Call, is_listed: bool) -> Said<Item> {
    let (context, grid) = (iss.context, iss.context.grid);
    let has_our_size =
        context.every("chaos_construction").all(|call| call.number("size") == i64::from(iss.region_size));
    let has_labels = (grid.area() / iss.region_size) as usize <= context.digits().count();
    let is_on_grid =
        !call.arguments.iter().filter(|argument| argument.0 != "at").any(|(_, data)| context.leaves_grid(data));
    // On narrow grids ISS loses some divisions.
    if !(iss.is_sudoku && has_our_size && has_labels && is_on_grid && grid.height.min(grid.width) > 2) {
        return Err(Gap::Because("ISS cannot divide this grid into these regions"));
    }
    let labels = |cells: &[Cell]| joined(cells.iter().map(|cell| format!("CC{}", cell.0 + 1)), "~");
    let counter = |kind: &str, lists: Vec<Vec<Cell>>| {
        let lists = lists.iter().filter(|list| !list.is_empty()).map(|list| format!("~{}", labels(list)));
        format!(
            ".{kind}~{}~{}{}",
            iss.name(call.cell("at")),
            u8::from(!call.flag("counts_itself")),
            joined(lists, "~-")
        )
    };
    Ok(vec![item(match call.rule.as_str() {
        "same_region" | "different_regions" if call.cells("cells").len() < 2 => return Ok(Vec::new()),
        "same_region" => format!(".SameValues~{}~{}", call.cells("cells").len(), labels(&call.cells("cells"))),
        "different_regions" => format!(".AllDifferent~{}", labels(&call.cells("cells"))),
        "region_counter" => format!(".CountDistinct~{}~{}", iss.name(call.cell("at")), labels(&call.cells("cells"))),
        _ if !is_listed => return Err(ONLY_AT_THE_TOP),
        "chaos_arrow" => counter("ChaosArrow", call.groups("arms")),
        "chaos_count" => counter("ChaosCount", vec![call.cells("cells")]),
        _ => ".ChaosConstruction".into(),
    })])
}
