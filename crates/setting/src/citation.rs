//! Naming pieces of a puzzle to a person.

use crate::sorted;
use crate::words;
use indexmap::IndexMap;
use ninefold_lang::{Form, Pieces, Place};
use ninefold_syntax::program::{Cell, Grid};

/// A clue or a part of a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Citation {
    /// What to call it, as in `row 3`, `white_dot(r1c1, r1c2)` or `givens r1c9: 3`.
    pub label: String,
    /// Whether it is a row, a column or a box in which no digit repeats.
    pub is_line: bool,
    /// Its cells, sorted. None if it is about the whole grid.
    pub cells: Vec<Cell>,
    /// The innermost public rule, or a layer.
    pub rule: String,
    /// Its statement at the top of the file, as an index into the program's clues.
    pub clue: Option<usize>,
    /// What it forbids, in its rule's words. Empty where a whole clue is meant.
    pub forbids: String,
    /// What it stands for, as indices into the puzzle's pieces. None where a whole clue is meant.
    pub pieces: Vec<usize>,
}

/// Cites pieces in the order of the file. Those with one label, such as the blocks of one rule, are cited as one.
pub fn cite(pieces: &Pieces, chosen: &[usize]) -> Vec<Citation> {
    let mut groups = IndexMap::<_, Vec<usize>>::new();
    for index in sorted(chosen.iter().copied()) {
        groups.entry((label(pieces, index), pieces.list[index].subject)).or_default().push(index);
    }
    let citation = |((label, _), group): ((String, _), Vec<usize>)| {
        let first = &pieces.list[group[0]];
        let cells = sorted(group.iter().flat_map(|&index| &pieces.list[index].cells).copied());
        let (clue, forbids) = (first.origin.map(|origin| origin.0), words::complaints(pieces, &group));
        let is_line = house_line(pieces, group[0]).is_some();
        Citation { label, is_line, cells, rule: first.rule.clone(), clue, forbids, pieces: group }
    };
    groups.into_iter().map(citation).collect()
}

/// What to call a piece.
pub fn label(pieces: &Pieces, index: usize) -> String {
    match house_line(pieces, index) {
        Some((line, number)) => format!("{} {number}", line.noun()),
        None => pieces.subjects[pieces.list[index].subject].label.clone(),
    }
}

fn house_line(pieces: &Pieces, index: usize) -> Option<(Line, u32)> {
    is_house(pieces, index).then(|| line_of(pieces, &pieces.list[index].scope))?
}

/// Whether a piece keeps digits apart by a rule of the whole grid, and not by a clue on some cells.
pub fn is_house(pieces: &Pieces, index: usize) -> bool {
    let piece = &pieces.list[index];
    piece.form == Form::Distinct && pieces.subjects[piece.subject].cells.is_empty()
}

/// "rows 1 and 2", or "row 1 and box 2".
pub fn labels(pieces: &Pieces, houses: &[usize]) -> String {
    let lines: Option<Vec<_>> = houses.iter().map(|&house| house_line(pieces, house)).collect();
    match lines.as_deref() {
        Some(lines @ [(kind, _), _, ..]) if lines.iter().all(|line| line.0 == *kind) => {
            let ending = if *kind == Line::Box { "es" } else { "s" };
            format!("{}{ending} {}", kind.noun(), words::list(lines.iter().map(|line| line.1), "and"))
        }
        _ => words::list(houses.iter().map(|&house| label(pieces, house)), "and"),
    }
}

/// The sets of cells that have a name of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row,
    Column,
    Box,
}

impl Line {
    pub fn noun(self) -> &'static str {
        match self {
            Line::Row => "row",
            Line::Column => "column",
            Line::Box => "box",
        }
    }

    /// The number of the one that holds the cell, and how many cells it has.
    fn at(self, grid: &Grid, cell: Cell) -> Option<(u32, u32)> {
        let (row, column) = (cell.0 / grid.width, cell.0 % grid.width);
        match self {
            Line::Row => Some((row + 1, grid.width)),
            Line::Column => Some((column + 1, grid.height)),
            Line::Box => {
                grid.box_size.map(|(high, wide)| (row / high * (grid.width / wide) + column / wide + 1, high * wide))
            }
        }
    }
}

/// The row, column or box whose digits are just these unknowns, and its number.
pub fn line_of(pieces: &Pieces, unknowns: &[usize]) -> Option<(Line, u32)> {
    let grid = &pieces.program.grid;
    let at = |line: Line, unknown: usize| match pieces.unknowns[unknown] {
        ninefold_lang::Unknown { layer: 0, place: Place::Cell(cell), .. } => line.at(grid, cell),
        _ => None,
    };
    [Line::Row, Line::Column, Line::Box].into_iter().find_map(|line| {
        let (number, size) = at(line, *unknowns.first()?)?;
        let is_whole =
            unknowns.len() == size as usize && unknowns.iter().all(|&other| at(line, other) == Some((number, size)));
        is_whole.then_some((line, number))
    })
}
