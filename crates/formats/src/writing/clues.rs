//! A puzzle's calls of library rules, and the cells that they are about.

use super::arguments::{self, Arguments};
use super::source::Source;
use crate::grid::{Frame, Square, are_neighbours};
use ninefold_syntax::program::{Call, Cell, Claim, Data, Grid};

/// What rules can know of the puzzle's other clues.
pub struct Clues<'a> {
    pub source: &'a Source<'a>,
    pub grid: &'a Grid,
    /// The grid again, as importers know it.
    pub frame: Frame,
    /// The library's calls that `every` lists.
    listed: Vec<&'a Call>,
    /// Whether it lists marks or regions too whose places depend on the solution.
    pub has_open_calls: bool,
}

impl<'a> Clues<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        fn add<'a>(claims: &'a [Claim], listed: &mut Vec<&'a Call>) {
            for claim in claims {
                if let Claim::Call(call) = claim {
                    listed.extend(call.built_in.then_some(call));
                    add(&call.body, listed);
                }
            }
        }
        let mut listed = Vec::new();
        source.calls.clues.iter().for_each(|claims| add(claims, &mut listed));
        let open: Vec<_> = listed.extract_if(.., |call| !arguments::are_plain(call, &source.program.grid)).collect();
        let is_read =
            |call: &&Call| ["white_dot", "black_dot", "xv", "maximum", "minimum", "jigsaw"].contains(&&*call.rule);
        let grid = &source.program.grid;
        let frame = Frame::new((0, 0), (grid.height as i32, grid.width as i32));
        Clues { source, grid, frame, listed, has_open_calls: open.iter().any(is_read) }
    }

    pub fn every(&self, rule: &str) -> impl Iterator<Item = &'a Call> {
        self.listed.iter().copied().filter(move |call| call.rule == rule)
    }

    pub fn has(&self, rule: &str) -> bool {
        self.every(rule).next().is_some()
    }

    pub fn wraps(&self) -> bool {
        self.grid.wraps_horizontally || self.grid.wraps_vertically
    }

    pub fn digits(&self) -> std::ops::RangeInclusive<i64> {
        self.grid.lowest..=self.grid.highest
    }

    /// The low, middle and high digits.
    pub fn thirds(&self) -> [Vec<i64>; 3] {
        let digits: Vec<i64> = self.digits().collect();
        let size = (digits.len() + 1) / 3;
        [&digits[..size], &digits[size..digits.len() - size], &digits[digits.len() - size..]].map(<[i64]>::to_vec)
    }

    pub fn is_on_grid(&self, cell: Cell) -> bool {
        cell.0 < self.grid.area()
    }

    /// Whether an argument names an extra cell.
    pub fn leaves_grid(&self, argument: &Data) -> bool {
        arguments::holds(argument, &|part| matches!(part, Data::Cell(cell) if !self.is_on_grid(*cell)))
    }

    /// Its row and column from 0, in the grid or in its group.
    pub fn square(&self, cell: Cell) -> Square {
        let (row, column) = self.grid.position(cell);
        (row as i32 - 1, column as i32 - 1)
    }

    /// Whether two cells of the grid share an edge without the help of a wrap.
    pub fn touch(&self, a: Cell, b: Cell) -> bool {
        self.is_on_grid(a.max(b)) && are_neighbours(&self.square(a), &self.square(b))
    }

    /// Each of the board's grids cut into rectangles of this shape.
    pub fn tiles(&self, shape: (i32, i32)) -> Vec<Vec<Cell>> {
        let ((height, width), shape) = (self.grid.part_size, (shape.0 as u32, shape.1 as u32));
        if height.is_multiple_of(shape.0) && width.is_multiple_of(shape.1) {
            self.grid.tiles(shape)
        } else {
            Vec::new()
        }
    }

    pub fn rows(&self) -> Vec<Vec<Cell>> {
        self.tiles((1, self.grid.part_size.1 as i32))
    }

    pub fn columns(&self) -> Vec<Vec<Cell>> {
        self.tiles((self.grid.part_size.0 as i32, 1))
    }

    pub fn box_shape(&self) -> Option<(i32, i32)> {
        self.grid.box_size.map(|(rows, columns)| (rows as i32, columns as i32))
    }

    /// The boxes of the `boxes` setting, whether or not a rule applies to them.
    pub fn boxes(&self) -> Vec<Vec<Cell>> {
        self.box_shape().map(|shape| self.tiles(shape)).unwrap_or_default()
    }

    /// The library's `fixed_regions`.
    pub fn fixed_regions(&self) -> Vec<Vec<Cell>> {
        let regions = || self.every("jigsaw").flat_map(|call| call.groups("regions")).collect();
        let has_others = self.has("jigsaw") || self.finds_regions();
        if self.grid.box_size.is_some() && (self.has("sudoku") || !has_others) { self.boxes() } else { regions() }
    }

    pub fn finds_regions(&self) -> bool {
        self.has("chaos_construction") || self.has("galaxies")
    }

    /// The regions that a tool should show as its own: the boxes if they hold, or else the first jigsaw's.
    pub fn main_regions(&self) -> Vec<Vec<Cell>> {
        let mut jigsaws = self.every("jigsaw").map(|call| call.groups("regions"));
        let regions = || jigsaws.find(|regions| regions.iter().flatten().all(|&cell| self.is_on_grid(cell)));
        Some(self.boxes()).filter(|boxes| self.has("sudoku") && !boxes.is_empty()).or_else(regions).unwrap_or_default()
    }

    /// The cells that an outside clue sees.
    pub fn sight(&self, call: &Call) -> Vec<Cell> {
        let (start, (down, right)) = (call.cell("start"), call.step("toward"));
        let next = |&cell: &Cell| self.grid.shift(cell, down.into(), right.into());
        std::iter::successors(Some(start), |cell| next(cell).filter(|&cell| cell != start)).collect()
    }

    /// That of the first grid.
    pub fn diagonal(&self, call: &Call) -> Vec<Cell> {
        self.diagonals(call).swap_remove(0)
    }

    /// One for each of the board's grids.
    pub fn diagonals(&self, call: &Call) -> Vec<Vec<Cell>> {
        let (side, falls) = (self.grid.part_size.1, call.step("toward").0 == call.step("toward").1);
        let of_grid = |&(top, left): &(u32, u32)| {
            let cell =
                |row: u32| self.grid.cell((top + row).into(), (left + if falls { row } else { side - 1 - row }).into());
            (0..side).filter_map(cell).collect()
        };
        self.grid.parts.iter().map(of_grid).collect()
    }
}

/// The cells that have the same place in their regions.
pub fn disjoint_groups(mut regions: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    regions.iter_mut().for_each(|region| region.sort());
    let group = |place| regions.iter().filter_map(|region: &Vec<Cell>| region.get(place).copied()).collect();
    (0..regions.iter().map(Vec::len).max().unwrap_or(0)).map(group).collect()
}
