//! Grids and what can be written in them, worked out afresh: nothing here comes from the crates under test.

use std::collections::BTreeSet;
use std::ops::{Deref, RangeInclusive};

/// A row and a column, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub i64, pub i64);

/// Rows down and columns right.
#[derive(Clone, Copy, PartialEq)]
pub struct Way(pub i64, pub i64);

pub const STRAIGHT: [Way; 4] = [Way(-1, 0), Way(1, 0), Way(0, -1), Way(0, 1)];
pub const SLANTING: [Way; 4] = [Way(-1, -1), Way(-1, 1), Way(1, -1), Way(1, 1)];

pub struct Grid {
    pub height: i64,
    pub width: i64,
    pub digits: RangeInclusive<i64>,
    pub wraps_down: bool,
    pub wraps_right: bool,
    /// Boxes are two by two.
    pub has_boxes: bool,
}

pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

pub fn all_same<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    BTreeSet::from_iter(items).len() < 2
}

pub fn count<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> i64 {
    items.into_iter().map(|item| i64::from(test(item))).sum()
}

pub fn all_pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().enumerate().flat_map(|(index, &a)| items[index + 1..].iter().map(move |&b| (a, b)))
}

/// The item at a place counted from 1.
pub fn nth<T: Copy>(items: &[T], place: i64) -> Option<T> {
    items.get(usize::try_from(place - 1).ok()?).copied()
}

/// Every way to take one item of each list.
pub fn product<T: Clone>(choices: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    choices.into_iter().fold(vec![Vec::new()], |starts, options| {
        let extended = |start: &Vec<T>, option: &T| [&start[..], std::slice::from_ref(option)].concat();
        starts.iter().flat_map(|start| options.iter().map(move |option| extended(start, option))).collect()
    })
}

impl Grid {
    pub fn index(&self, cell: Cell) -> usize {
        ((cell.0 - 1) * self.width + cell.1 - 1) as usize
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.cells_where(|_| true)
    }

    pub fn cells_where(&self, test: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let cells = (1..=self.height).flat_map(|row| (1..=self.width).map(move |column| Cell(row, column)));
        cells.filter(|&cell| test(cell)).collect()
    }

    pub fn rows(&self) -> Vec<Vec<Cell>> {
        (1..=self.height).map(|row| self.cells_where(|cell| cell.0 == row)).collect()
    }

    pub fn columns(&self) -> Vec<Vec<Cell>> {
        (1..=self.width).map(|column| self.cells_where(|cell| cell.1 == column)).collect()
    }

    pub fn boxes(&self) -> Vec<Vec<Cell>> {
        let corners = self.cells_where(|cell| self.has_boxes && cell.0 % 2 == 1 && cell.1 % 2 == 1);
        corners.into_iter().filter_map(|corner| self.block_at(corner)).collect()
    }

    pub fn step(&self, cell: Cell, way: Way) -> Option<Cell> {
        let moved = |place: i64, side: i64, wraps| {
            if wraps { Some((place - 1).rem_euclid(side) + 1) } else { (1..=side).contains(&place).then_some(place) }
        };
        let row = moved(cell.0 + way.0, self.height, self.wraps_down)?;
        Some(Cell(row, moved(cell.1 + way.1, self.width, self.wraps_right)?))
    }

    /// The other cells that one of these steps leads to.
    pub fn reach(&self, cell: Cell, ways: &[Way]) -> BTreeSet<Cell> {
        ways.iter().filter_map(|&way| self.step(cell, way)).filter(|&other| other != cell).collect()
    }

    pub fn neighbours(&self, cell: Cell) -> BTreeSet<Cell> {
        self.reach(cell, &STRAIGHT)
    }

    pub fn around(&self, cell: Cell) -> BTreeSet<Cell> {
        self.reach(cell, &[STRAIGHT, SLANTING].concat())
    }

    /// Each two cells that one of these steps joins, in reading order.
    pub fn couples(&self, ways: &[Way]) -> Vec<(Cell, Cell)> {
        let from = |a| self.reach(a, ways).into_iter().filter(move |&b| a < b).map(move |b| (a, b));
        self.cells().into_iter().flat_map(from).collect()
    }

    fn block_at(&self, corner: Cell) -> Option<Vec<Cell>> {
        let block = [Way(0, 0), Way(0, 1), Way(1, 0), Way(1, 1)].map(|way| self.step(corner, way));
        block.into_iter().collect::<Option<Vec<_>>>().filter(|block| distinct(block))
    }

    pub fn blocks(&self) -> Vec<Vec<Cell>> {
        self.cells().into_iter().filter_map(|corner| self.block_at(corner)).collect()
    }

    /// The cell and those beyond it.
    pub fn sight(&self, start: Cell, way: Way) -> Vec<Cell> {
        std::iter::successors(Some(start), |&cell| self.step(cell, way).filter(|&next| next != start)).collect()
    }

    /// In rows and in columns, the short way round.
    pub fn apart(&self, a: Cell, b: Cell) -> (i64, i64) {
        let short = |gap: i64, side: i64, wraps| if wraps { gap.abs().min(side - gap.abs()) } else { gap.abs() };
        (short(a.0 - b.0, self.height, self.wraps_down), short(a.1 - b.1, self.width, self.wraps_right))
    }

    /// The connected areas of the cells that pass the test.
    pub fn areas(&self, test: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
        let (mut left, mut areas) = (self.cells_where(test), Vec::new());
        while let Some(first) = left.pop() {
            let (mut area, mut next) = (vec![first], 0);
            while let Some(&cell) = area.get(next) {
                area.extend(left.extract_if(.., |other| matches!(self.apart(cell, *other), (0, 1) | (1, 0))));
                next += 1;
            }
            areas.push(area);
        }
        areas
    }

    /// Every path, in both directions.
    pub fn walks(&self) -> Vec<Vec<Cell>> {
        let mut walks: Vec<Vec<Cell>> = self.cells().into_iter().map(|cell| vec![cell]).collect();
        let mut next = 0;
        while let Some(walk) = walks.get(next).cloned() {
            let onward = self.neighbours(walk[walk.len() - 1]).into_iter().filter(|cell| !walk.contains(cell));
            walks.extend(onward.map(|cell| [&walk[..], &[cell]].concat()));
            next += 1;
        }
        walks
    }

    /// Every division into connected regions, which come in the order of their first cells.
    pub fn divisions(&self) -> Vec<Vec<Vec<Cell>>> {
        let mut divisions = vec![Vec::<Vec<Cell>>::new()];
        for cell in self.cells() {
            let with = |regions: &Vec<Vec<Cell>>, index: usize| {
                let mut regions = regions.clone();
                regions.resize(regions.len().max(index + 1), Vec::new());
                regions[index].push(cell);
                regions
            };
            divisions = divisions.iter().flat_map(|it| (0..=it.len()).map(move |index| with(it, index))).collect();
        }
        divisions.retain(|regions| regions.iter().all(|region| self.areas(|cell| region.contains(&cell)).len() == 1));
        divisions
    }
}

/// For each cell: its digits in ascending order, whether it is a doubler or the like, and its value.
#[derive(Clone)]
pub struct Fill {
    pub held: Vec<Vec<i64>>,
    pub is_special: Vec<bool>,
    pub values: Vec<i64>,
}

/// A line that is drawn, or else the path.
pub struct Line(pub Option<Vec<Cell>>);

/// A whole answer.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub grid: &'a Grid,
    pub fill: &'a Fill,
    /// A bit for each cell.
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

    pub fn smaller(&self, cells: &[Cell]) -> Vec<i64> {
        self.reads.smaller.set(true);
        cells.iter().map(|&cell| self.held(cell)[0]).collect()
    }

    pub fn value(&self, cell: Cell) -> i64 {
        self.reads.value.set(true);
        self.fill.values[self.index(cell)]
    }

    pub fn values(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    pub fn sum(&self, cells: &[Cell]) -> i64 {
        self.values(cells).iter().sum()
    }

    pub fn shaded(&self, cell: Cell) -> bool {
        self.shading >> self.index(cell) & 1 == 1
    }

    pub fn region(&self, cell: Cell) -> usize {
        self.regions.iter().position(|region| region.contains(&cell)).unwrap()
    }

    pub fn along<'l>(&'l self, line: &'l Line) -> &'l [Cell] {
        line.0.as_deref().unwrap_or(self.path)
    }

    pub fn goes_round(&self, line: &Line) -> bool {
        line.0.is_none() && self.is_loop
    }

    /// Any so many cells in a row.
    pub fn runs(&self, line: &Line, size: usize) -> Vec<Vec<Cell>> {
        let cells = self.along(line);
        let again = if self.goes_round(line) && size <= cells.len() { size - 1 } else { 0 };
        [cells, &cells[..again]].concat().windows(size).map(<[Cell]>::to_vec).collect()
    }

    pub fn steps(&self, a: Cell, b: Cell) -> bool {
        self.runs(&Line(None), 2).iter().any(|step| *step == [a, b] || *step == [b, a])
    }
}
