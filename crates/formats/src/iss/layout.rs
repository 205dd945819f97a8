//! The top level of an ISS puzzle: its layout, and the rules that cover the whole grid.

use super::board::{Board, require, within};
use super::clues::{Translator, gather_givens};
use super::items::{Item, Word};
use super::labels::{Labels, labelled_cell};
use crate::puzzle::{Cell, Clue, Puzzle, Value, box_shape, call, rectangle, without_repeats};
use crate::{ReadError, Result};

/// The types that may not stand inside a block.
#[rustfmt::skip]
pub const TOP_LEVEL: [&str; 27] = [
    "Shape", "Var", "NoBoxes", "RegionSize", "Jigsaw", "RegionSameValues", "Diagonal", "Windoku", "DisjointSets",
    "AntiKnight", "AntiKing", "AntiConsecutive", "AntiTaxicab", "StrictKropki", "StrictXV", "GlobalEntropy",
    "GlobalMod", "DutchFlatmates", "ConnectedValues", "Doppelganger", "ChaosConstruction", "ChaosArrow", "ChaosCount",
    "SearchPriority", "FullRankTies", "Binary", "BinaryX",
];

#[rustfmt::skip]
const SUDOKU_ONLY: [&str; 11] = [
    "NoBoxes", "RegionSize", "Jigsaw", "RegionSameValues", "Diagonal", "Windoku", "DisjointSets", "AntiKnight",
    "AntiKing", "Doppelganger", "ChaosConstruction",
];

pub fn puzzle(items: &[Item], mut unread: Vec<String>) -> Result<Puzzle> {
    let board = Board::new(items)?;
    let mut translator = Translator::new(&board, items);
    let mut clues = Vec::with_capacity(items.len());
    for item in items {
        let clue = match global(&board, item, items) {
            Ok(Some(clue)) => Ok(clue),
            Ok(None) => translator.clue(item),
            Err(error) => Err(error),
        };
        clues.push(clue.map_err(|error| item.blame(error))?);
    }
    let definitions = translator.definitions.values;
    if let Some(labels) = Labels::of(&board, &definitions) {
        let lost = items.iter().zip(&mut clues).filter_map(|(item, clue)| labels.strip_numbers(clue).then_some(item));
        unread.extend(lost.map(|item| format!("`{}`, as far as it reads region labels as numbers", item.quoted())));
    }
    let mut clues = gather_givens(&board, clues);
    if !board.raw {
        clues.insert(0, board.puzzle.houses());
    }
    let mut puzzle = Puzzle { clues, definitions, unread, ..board.puzzle };
    tie_mirror_groups(&mut puzzle);
    Ok(puzzle)
}

/// The clue for an item that only the top level may hold, or `None` for any other.
fn global(board: &Board, item: &Item, items: &[Item]) -> Result<Option<Clue>> {
    let kind = item.kind();
    if SUDOKU_ONLY.contains(&kind) {
        board.needs_sudoku()?;
    }
    Ok(Some(match kind {
        "Shape" | "Var" | "NoBoxes" | "RegionSize" | "SearchPriority" => Clue::All(Vec::new()),
        "Jigsaw" => match pieces(board, item)? {
            pieces if pieces.is_empty() => Clue::All(Vec::new()),
            pieces => call!("jigsaw", pieces),
        },
        "RegionSameValues" => same_values(board, items)?,
        "Diagonal" => match (board.needs_square()?, item.number(0)?) {
            ((), 1) => call!("diagonal", Value::name("up_right")),
            ((), -1) => call!("diagonal", Value::name("down_right")),
            _ => return Err(ReadError::new("a diagonal is 1 or -1")),
        },
        "Windoku" => board.needs_square().map(|()| windows(board))?,
        "DisjointSets" => match (board.needs_square()?, board.box_shape()) {
            _ if board.puzzle.boxes.is_some() => call!("disjoint_groups"),
            ((), Some(shape)) => call!("disjoint_groups", board.puzzle.tiles(shape)),
            ((), None) => Clue::All(Vec::new()),
        },
        "AntiKnight" => call!("anti_knight"),
        "AntiKing" => call!("anti_king"),
        "AntiConsecutive" => call!("nonconsecutive"),
        "AntiTaxicab" => require(board.lowest() == 1, "this needs values from 1").map(|()| call!("anti_taxicab"))?,
        "StrictKropki" => none_optional(items, &["WhiteDot", "BlackDot"], false).map(|()| call!("all_dots_given"))?,
        "StrictXV" => none_optional(items, &["X", "V"], false).map(|()| call!("all_xv_given"))?,
        "GlobalEntropy" => board.needs_one_to_nine().map(|()| call!("global_entropy"))?,
        "GlobalMod" => require(board.values() == 9, "this needs nine values").map(|()| call!("global_modular"))?,
        "DutchFlatmates" => board.needs_one_to_nine().map(|()| call!("dutch_flatmates"))?,
        "ConnectedValues" => connected(board, item)?,
        "Doppelganger" => {
            board.needs_square()?;
            let side = board.longer_side().into();
            require(board.puzzle.digits == (0..=side), format_args!("this needs the values 0 to {side}"))?;
            call!("doppelganger")
        }
        "ChaosConstruction" => chaos(board)?,
        "ChaosArrow" | "ChaosCount" => chaos_clue(board, item)?,
        "FullRankTies" => match item.argument(0) {
            "none" => call!("no_rank_ties"),
            "any" | "only-unclued" => Clue::All(Vec::new()),
            _ => return Err(ReadError::new("the modes are `none`, `any` and `only-unclued`")),
        },
        _ => return Ok(None),
    }))
}

fn pieces(board: &Board, item: &Item) -> Result<Vec<Vec<Cell>>> {
    let layout: Vec<char> = item.arguments.last().map(|layout| layout.chars().collect()).unwrap_or_default();
    let Puzzle { height, width, .. } = board.puzzle;
    let area = (height * width) as usize;
    require(layout.len() == area, format_args!("the layout has {} characters for {area} cells", layout.len()))?;
    let piece = |&name: &char| (0..area).filter(|&i| layout[i] == name).map(|i| Cell::nth(i, width)).collect();
    let groups: Vec<Vec<Cell>> = without_repeats(&layout).iter().map(piece).collect();
    if groups.len() == 1 {
        return Ok(Vec::new());
    }
    let sizes = board.longer_side() as usize..=board.values() as usize;
    let (pieces, unassigned): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| sizes.contains(&group.len()));
    let size = board.region_size() as usize;
    let regular = unassigned.len() <= 1 && pieces.iter().all(|piece| piece.len() == size);
    require(regular, format_args!("each piece must have {size} cells")).map(|()| pieces)
}

fn same_values(board: &Board, items: &[Item]) -> Result<Clue> {
    let Puzzle { height, width, boxes, .. } = board.puzzle;
    let mut houses = [board.puzzle.tiles((1, width)), board.puzzle.tiles((height, 1))].concat();
    houses.extend(boxes.iter().flat_map(|&shape| board.puzzle.tiles(shape)));
    for item in items.iter().filter(|item| item.kind == "Jigsaw") {
        houses.extend(pieces(board, item).map_err(|error| item.blame(error))?);
    }
    let largest = houses.iter().map(Vec::len).max().unwrap_or(0);
    houses.retain(|house| house.len() == largest);
    let says_nothing = houses.len() < 2 || largest as i64 == board.values();
    Ok(if says_nothing { Clue::All(Vec::new()) } else { call!("same_digits", houses) })
}

fn windows(board: &Board) -> Clue {
    let side = board.longer_side();
    let Some(shape) = box_shape(side, side, board.stated_region_size.unwrap_or(board.values() as u32)) else {
        return Clue::All(Vec::new());
    };
    if board.puzzle.boxes == Some(shape) {
        return call!("windoku");
    }
    let starts = |length: u32| (1..side.saturating_sub(length)).step_by(length as usize + 1);
    let corners = starts(shape.0).flat_map(|top| starts(shape.1).map(move |left| (top, left)));
    Clue::All(corners.map(|corner| call!("extra_region", rectangle(corner, shape))).collect())
}

/// A negative rule must know which pairs are marked, so no mark may be one of several alternatives.
fn none_optional(items: &[Item], marks: &[&str], optional: bool) -> Result<()> {
    items.iter().try_for_each(|item| {
        if optional && marks.contains(&item.kind()) {
            return Err(item.blame(ReadError::new("this cannot stand inside `Or` when all such marks are given")));
        }
        none_optional(&item.children, marks, optional || item.kind == "Or")
    })
}

fn connected(board: &Board, item: &Item) -> Result<Clue> {
    let values = item.numbers(1)?.into_iter().map(|value| board.value(value)).collect::<Result<Vec<_>>>()?;
    let mut arguments = vec![values.into()];
    if let group @ [_, ..] = item.argument(0).as_bytes() {
        let known = board.puzzle.extras.iter().find(|extra| extra.declared && extra.name.as_bytes() == group);
        let extra = known.ok_or_else(|| ReadError::new("no `Var` declares this group"))?;
        arguments.push(Value::named("among", Value::name(&extra.name)));
    }
    if !item.argument(2).is_empty() {
        arguments.push(Value::named("size", item.number(2)?));
    }
    Ok(Clue::Call("connected_digits", arguments))
}

fn chaos(board: &Board) -> Result<Clue> {
    let (size, area) = (board.region_size(), board.puzzle.height * board.puzzle.width);
    require(size >= 2 && area.is_multiple_of(size), format_args!("{area} cells cannot form regions of {size}"))?;
    Ok(match board.stated_region_size {
        Some(size) => call!("chaos_construction", Value::named("size", i64::from(size))),
        None => call!("chaos_construction"),
    })
}

fn chaos_clue(board: &Board, item: &Item) -> Result<Clue> {
    let labels = board.group("CC").ok_or_else(|| ReadError::new("this needs `.ChaosConstruction`"))?;
    let grid_cells = |names: &[Word]| -> Result<Vec<Cell>> {
        let labelled = |cell| labelled_cell(cell, labels, board.puzzle.width);
        let cells: Option<_> = board.cells(names)?.into_iter().map(labelled).collect();
        cells.ok_or_else(|| ReadError::new("the counted cells must be region cells, such as CC1"))
    };
    let is_arrow = item.kind == "ChaosArrow";
    let mut arguments = vec![board.cell(item.argument(0))?.into()];
    match item.arguments_from(2) {
        [] => require(matches!(arguments[0], Value::Cell(Cell::Grid { .. })), "its region cells are missing")?,
        names if is_arrow => {
            let arms = names.split(|name| name == "-").map(grid_cells).collect::<Result<Vec<_>>>()?;
            require(arms.iter().all(|arm| arm[0] == arms[0][0]), "all arms must start with the same cell")?;
            arguments.push(arms.into());
        }
        names => arguments.push(grid_cells(names)?.into()),
    }
    if !item.argument(1).is_empty() && within(item.number(1)?, 0, 1, "the offset")? == 1 {
        arguments.push(Value::named("counts_itself", Value::name("false")));
    }
    Ok(Clue::Call(if is_arrow { "chaos_arrow" } else { "chaos_count" }, arguments))
}

/// Declares those of ISS's own groups that clues still name, each tied to the grid so that it adds no solutions.
fn tie_mirror_groups(puzzle: &mut Puzzle) {
    if puzzle.extras.iter().all(|extra| extra.declared) {
        return;
    }
    let mut named = vec![false; puzzle.extras.len()];
    for clue in &mut puzzle.clues {
        clue.for_each_cell(&mut |cell| {
            if let Cell::Extra { group, .. } = *cell {
                named[group] = true;
            }
        });
    }
    for (group, extra) in puzzle.extras.iter_mut().enumerate().filter(|(group, extra)| named[*group] && !extra.declared)
    {
        extra.declared = true;
        let cells = Value::name(&extra.name);
        puzzle.clues.push(match extra.name.as_str() {
            "CC" => call!("region_labels", cells),
            "DGC" => call!("missing_digits", Value::name("rows"), cells),
            "DGR" => call!("missing_digits", Value::name("columns"), cells),
            "DGB" if puzzle.boxes.is_some() => call!("missing_digits", Value::name("boxes"), cells),
            _ => {
                let zeros = (0..extra.count).map(|index| (Cell::Extra { group, index }, Value::Int(0)));
                call!("givens", Value::Map(zeros.collect()))
            }
        });
    }
}
