//! A whole answer, and what a brute force reads in it.

use crate::amount::Amount;
use crate::grid::{Cell, Grid, count, distinct};
use std::ops::Deref;

/// For each square: its digits in ascending order, whether it is a doubler or the like, and its value.
#[derive(Clone)]
pub struct Fill {
    pub held: Vec<Vec<i64>>,
    pub is_special: Vec<bool>,
    pub values: Vec<Amount>,
}

/// A line that is drawn, or else the path.
pub struct Line(pub Option<Vec<Cell>>);

/// A whole answer.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub grid: &'a Grid,
    pub fill: &'a Fill,
    /// A bit for each square, or a figure in some other base.
    pub shading: u32,
    pub path: &'a [Cell],
    pub is_loop: bool,
    pub regions: &'a [Vec<Cell>],
    pub reads: &'a Reads,
}

/// What a brute force has looked at, which the wording must own up to.
#[derive(Default)]
pub struct Reads {
    pub value: std::cell::Cell<bool>,
    pub smaller: std::cell::Cell<bool>,
}

impl Deref for State<'_> {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        self.grid
    }
}

impl State<'_> {
    pub fn held(&self, cell: Cell) -> &[i64] {
        &self.fill.held[self.index(cell)]
    }

    pub fn holds(&self, cell: Cell, digit: i64) -> bool {
        self.held(cell).contains(&digit)
    }

    pub fn digits(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().flat_map(|&cell| self.held(cell)).copied().collect()
    }

    pub fn differ(&self, cells: &[Cell]) -> bool {
        distinct(self.digits(cells))
    }

    pub fn times(&self, cells: &[Cell], digit: i64) -> i64 {
        count(self.digits(cells), |other| other == digit)
    }

    pub fn is_blank(&self, cell: Cell) -> bool {
        self.held(cell).is_empty()
    }

    pub fn filled(&self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| !self.is_blank(cell)).collect()
    }

    pub fn all_filled(&self, cells: &[Cell]) -> bool {
        !cells.iter().any(|&cell| self.is_blank(cell))
    }

    pub fn smaller(&self, cells: &[Cell]) -> Vec<i64> {
        self.reads.smaller.set(true);
        cells.iter().filter_map(|&cell| self.held(cell).first().copied()).collect()
    }

    pub fn value(&self, cell: Cell) -> Amount {
        assert!(!self.is_blank(cell), "the brute force must say what a blank cell means");
        self.reads.value.set(true);
        self.fill.values[self.index(cell)]
    }

    /// Whether the cell has this value, and so is not blank.
    pub fn says(&self, cell: Cell, number: i64) -> bool {
        !self.is_blank(cell) && self.value(cell) == number
    }

    pub fn values(&self, cells: &[Cell]) -> Vec<Amount> {
        self.filled(cells).into_iter().map(|cell| self.value(cell)).collect()
    }

    pub fn sum(&self, cells: &[Cell]) -> Amount {
        self.values(cells).into_iter().sum()
    }

    pub fn product(&self, cells: &[Cell]) -> f64 {
        self.values(cells).into_iter().map(Amount::real).product()
    }

    pub fn shaded(&self, cell: Cell) -> bool {
        self.colour(cell, 2) == 1
    }

    pub fn colour(&self, cell: Cell, base: u32) -> u32 {
        self.shading / base.pow(self.index(cell) as u32) % base
    }

    pub fn region(&self, cell: Cell) -> usize {
        self.regions.iter().position(|region| region.contains(&cell)).unwrap()
    }

    /// The line with its blank cells.
    pub fn whole<'l>(&'l self, line: &'l Line) -> &'l [Cell] {
        line.0.as_deref().unwrap_or(self.path)
    }

    pub fn along(&self, line: &Line) -> Vec<Cell> {
        self.filled(self.whole(line))
    }

    pub fn goes_round(&self, line: &Line) -> bool {
        line.0.is_none() && self.is_loop
    }

    /// Any so many cells in a row, passing over blank ones.
    pub fn runs(&self, line: &Line, size: usize) -> Vec<Vec<Cell>> {
        windows(&self.along(line), size, self.goes_round(line))
    }

    pub fn steps(&self, a: Cell, b: Cell) -> bool {
        windows(self.path, 2, self.is_loop).iter().any(|step| *step == [a, b] || *step == [b, a])
    }
}

fn windows(cells: &[Cell], size: usize, is_loop: bool) -> Vec<Vec<Cell>> {
    let again = if is_loop && size <= cells.len() { size - 1 } else { 0 };
    [cells, &cells[..again]].concat().windows(size).map(<[Cell]>::to_vec).collect()
}
