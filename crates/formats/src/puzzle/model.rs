//! Settings, clues, and what else an import keeps.

use super::clue::{Clue, Value};
use crate::grid::{Frame, Square};
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub title: String,
    pub author: String,
    pub rules: String,
    pub grid: Frame,
    /// The Sudoku grids on the board, unless it is just one.
    pub parts: Vec<Frame>,
    /// The squares that have no cell, in order.
    pub holes: Vec<Square>,
    pub digits: RangeInclusive<i64>,
    /// What players see for the digits from 1, if not numbers.
    pub letters: Vec<char>,
    /// Rows and columns of a box.
    pub boxes: Option<(i32, i32)>,
    /// The original's boxes or irregular regions, whether or not a clue states them. Each is sorted, and so are all.
    pub regions: Vec<Vec<Square>>,
    /// From top to bottom.
    pub extras: Vec<Extra>,
    /// Values that clues refer to by name.
    pub definitions: Vec<(String, Value)>,
    pub clues: Vec<Clue>,
    /// The setter's answer in reading order, with `None` for a cell that is not checked. Empty if there is none.
    pub solution: Vec<Option<i64>>,
    pub fog: Option<Fog>,
    /// What is drawn beside the clues' own pictures, bottom to top.
    pub drawing: Vec<Clue>,
    /// Where the unread parts of the drawing lie, under names that a new rule can use.
    pub unread_places: Vec<(String, Value)>,
    /// The rules that were inferred rather than stated.
    pub recognised: Vec<String>,
    pub unread: Vec<String>,
}

/// A group of cells off the grid.
#[derive(Clone, Debug)]
pub struct Extra {
    pub name: String,
    /// The squares that stand for its cells. They lie below the grid, and touch no others.
    pub frame: Frame,
    /// The frame's last row may be short.
    pub count: usize,
    /// Whether it states its width, rather than take the grid's.
    pub has_own_width: bool,
    /// What the setter called it.
    pub label: String,
    /// Whether the file declares it. A group that only mirrors the grid is left out unless a clue names it.
    pub declared: bool,
}

/// Fog of war, which hides cells from a player and never changes the solutions.
#[derive(Clone, Debug, Default)]
pub struct Fog {
    /// The cells that are clear from the start.
    pub lit: Vec<Square>,
    /// Cells that must be right, and those that they then clear. With none, a right digit clears its 3×3.
    pub triggers: Vec<(Vec<Square>, Vec<Square>)>,
    /// A fogged square beyond the grid, with cells that clear it once they are right. It may come several times.
    pub outside: Vec<(Square, Vec<Square>)>,
}

impl Puzzle {
    /// A puzzle with no clues and the language's default settings.
    pub fn new(height: i32, width: i32) -> Puzzle {
        let grid = Frame::new((0, 0), (height, width));
        Puzzle {
            title: String::new(),
            author: String::new(),
            rules: String::new(),
            grid,
            parts: Vec::new(),
            holes: Vec::new(),
            letters: Vec::new(),
            digits: 1..=grid.longer_side().into(),
            boxes: grid.box_shape(grid.longer_side()),
            regions: Vec::new(),
            extras: Vec::new(),
            definitions: Vec::new(),
            clues: Vec::new(),
            solution: Vec::new(),
            fog: None,
            drawing: Vec::new(),
            unread_places: Vec::new(),
            recognised: Vec::new(),
            unread: Vec::new(),
        }
    }

    pub fn has_cell(&self, square: Square) -> bool {
        self.grid.contains(square) && self.holes.binary_search(&square).is_err()
    }

    /// Whether each cell lies in one of several grids.
    pub fn is_several_grids(&self) -> bool {
        let is_covered = |square| !self.has_cell(square) || self.parts.iter().any(|part| part.contains(square));
        self.parts.len() > 1 && self.grid.squares().all(is_covered)
    }

    /// The clue for rows, columns and any boxes.
    pub fn houses(&self) -> Clue {
        Clue::Call(if self.boxes.is_some() { "sudoku" } else { "rows_and_columns" }, Vec::new())
    }

    /// Whether some clue calls one of these rules.
    pub fn calls(&self, rules: &[&str]) -> bool {
        self.clues.iter().any(|clue| clue.calls(rules))
    }

    /// Whether rows and columns hold no repeats.
    pub fn has_rows(&self) -> bool {
        self.calls(&["sudoku", "rows_and_columns"])
    }

    /// The rule against consecutive neighbours, which in other tools spares those with a dot.
    pub fn nonconsecutive(&self) -> &'static str {
        if self.calls(&["white_dot", "black_dot"]) { "all_white_dots_given" } else { "nonconsecutive" }
    }

    pub fn digit_count(&self) -> usize {
        self.digits.clone().count()
    }

    pub fn region_of(&self, cell: Square) -> Option<usize> {
        self.regions.iter().position(|region| region.binary_search(&cell).is_ok())
    }

    /// The position in `extras` of the group that holds a cell.
    pub fn extra_of(&self, (row, _): Square) -> Option<usize> {
        self.extras.partition_point(|extra| extra.frame.origin.0 <= row).checked_sub(1)
    }
}
