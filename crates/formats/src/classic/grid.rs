//! A grid of givens, from its cells' symbols.

use super::symbols::{self, Symbol};
use crate::grid::name;
use crate::puzzle::{self, Puzzle, Value};
use crate::reading::{Format, Reading, Result, fault};
use std::ops::RangeInclusive;

pub const SIDES: RangeInclusive<usize> = 4..=25;

/// Grids and errors, each with the line on which it starts.
pub type Found = Vec<(u32, Result<Grid>)>;

/// How many of them are grids.
pub fn count(found: &Found) -> usize {
    found.iter().filter(|(_, grid)| grid.is_ok()).count()
}

/// A square grid of givens.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub side: usize,
    pub digits: Vec<Option<i64>>,
    /// The cells that are limited to several digits, by position.
    pub marks: Vec<(usize, Vec<i64>)>,
    pub lowest: i64,
    pub title: String,
    pub author: String,
}

impl Grid {
    pub fn new(cells: &[Symbol]) -> Result<Grid> {
        let side = cells.len().isqrt();
        if side * side != cells.len() || !SIDES.contains(&side) {
            return Err(fault!("this grid has {} cells", cells.len())
                .hint("a 9x9 grid has 81; write `.` or `0` for each empty cell"));
        }
        let place = |index: usize| name(((index / side) as i32, (index % side) as i32));
        if let Some((index, Symbol::Letter(letter))) =
            cells.iter().enumerate().find(|(_, cell)| side <= 9 && cell.is_letter())
        {
            let error = fault!("{} holds `{letter}`, which is not a digit", place(index));
            return Err(error.hint("write `.` or `0` for an empty cell"));
        }
        // Hexadecimal grids run from 0 to F, and so need another sign for an empty cell.
        let has = |test: fn(&Symbol) -> bool| cells.iter().any(test);
        let is_hexadecimal = side == 16
            && has(|cell| *cell == Symbol::Number(0))
            && has(|cell| matches!(cell, Symbol::Blank(_)))
            && !has(|cell| matches!(cell, Symbol::Letter('G'..='W') | Symbol::Number(16)));
        let lowest = i64::from(!is_hexadecimal);
        let digits = symbols::digits(cells, side, lowest);
        let highest = lowest + side as i64 - 1;
        let is_wrong = |digit: &i64| !(lowest..=highest).contains(digit);
        if let Some((index, digit)) =
            (0..).zip(&digits).find_map(|(index, digit)| Some((index, digit.filter(is_wrong)?)))
        {
            let error =
                fault!("{} holds {digit}, but on {side}x{side} the digits are {lowest} to {highest}", place(index));
            let count = cells.len();
            return Err(error.hint(format!("these {count} cells were read as {side}x{side}: are some missing?")));
        }
        Ok(Grid { side, digits, lowest, ..Grid::default() })
    }

    pub fn is_full(&self) -> bool {
        self.digits.iter().all(Option::is_some)
    }

    pub fn into_reading(self) -> Reading {
        let side = self.side as i32;
        let digits = self.lowest..=self.lowest + i64::from(side) - 1;
        let mut puzzle = Puzzle { title: self.title, author: self.author, digits, ..Puzzle::new(side, side) };
        let givens = self.digits.iter().enumerate().filter_map(|(index, digit)| Some((index, (*digit)?)));
        let givens = givens.map(|(index, digit)| (puzzle.grid.nth(index), Value::Int(digit)));
        let marks = self.marks.into_iter().map(|(index, digits)| (puzzle.grid.nth(index), digits.into()));
        puzzle.clues = [puzzle.houses()].into_iter().chain(puzzle::givens(givens.collect(), marks.collect())).collect();
        puzzle::reading(puzzle, Format::Classic)
    }
}
