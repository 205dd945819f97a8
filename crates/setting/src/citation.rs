//! Naming pieces of a puzzle to a person.

use crate::sorted;
use crate::words;
use ninefold_lang::{Form, Pieces, Place};
use ninefold_syntax::program::{Cell, Grid};

/// A clue or a part of a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Citation {
    /// What to call it, as in `row 3`, `white_dot(r1c1, r1c2)` or `givens r1c9: 3`.
    pub label: String,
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
    let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
    for index in sorted(chosen.iter().copied()) {
        let (label, subject) = (label(pieces, index), pieces.list[index].subject);
        match groups.iter_mut().find(|group| group.0 == label && pieces.list[group.1[0]].subject == subject) {
            Some(group) => group.1.push(index),
            None => groups.push((label, vec![index])),
        }
    }
    let citation = |(label, group): (String, Vec<usize>)| {
        let first = &pieces.list[group[0]];
        let cells = sorted(group.iter().flat_map(|&index| &pieces.list[index].cells).copied());
        let (clue, forbids) = (first.origin.map(|origin| origin.0), words::complaints(pieces, &group));
        Citation { label, cells, rule: first.rule.clone(), clue, forbids, pieces: group }
    };
    groups.into_iter().map(citation).collect()
}

/// What to call a piece.
pub fn label(pieces: &Pieces, index: usize) -> String {
    let piece = &pieces.list[index];
    match is_house(pieces, index).then(|| line_of(pieces, &piece.scope)).flatten() {
        Some((line, number)) => format!("{} {number}", line.noun()),
        None => pieces.subjects[piece.subject].label.clone(),
    }
}

/// Whether a piece keeps digits apart by a rule of the whole grid, and not by a clue on some cells.
pub fn is_house(pieces: &Pieces, index: usize) -> bool {
    let piece = &pieces.list[index];
    piece.form == Form::Distinct && pieces.subjects[piece.subject].cells.is_empty()
}

/// "rows 1 and 2", or "row 1 and box 2".
pub fn labels(pieces: &Pieces, houses: &[usize]) -> String {
    let labels: Vec<String> = houses.iter().map(|&house| label(pieces, house)).collect();
    let numbers = |noun: &str| labels.iter().map(|label| label.strip_prefix(noun)).collect::<Option<Vec<_>>>();
    let plural = [("row ", "rows"), ("column ", "columns"), ("box ", "boxes")].into_iter().find_map(|(one, many)| {
        let numbers = numbers(one).filter(|numbers| numbers.len() > 1)?;
        Some(format!("{many} {}", words::list(numbers, "and")))
    });
    plural.unwrap_or_else(|| words::list(&labels, "and"))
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
