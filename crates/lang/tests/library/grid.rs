//! Grids, worked out afresh: nothing here comes from the crates under test.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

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
    pub holes: Vec<Cell>,
    /// Whether the board is two grids, one in its top left corner and one in its bottom right. This is how much smaller
    /// than the board they are.
    pub offset: Option<i64>,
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

    /// The cells and the holes.
    pub fn squares(&self) -> Vec<Cell> {
        (1..=self.height).flat_map(|row| (1..=self.width).map(move |column| Cell(row, column))).collect()
    }

    pub fn has(&self, cell: Cell) -> bool {
        (1..=self.height).contains(&cell.0) && (1..=self.width).contains(&cell.1) && !self.holes.contains(&cell)
    }

    pub fn cells_where(&self, test: impl Fn(Cell) -> bool) -> Vec<Cell> {
        self.squares().into_iter().filter(|&cell| self.has(cell) && test(cell)).collect()
    }

    pub fn grids(&self) -> Vec<Vec<Cell>> {
        let Some(offset) = self.offset else { return vec![self.cells()] };
        vec![self.cells_where(|c| c.0.max(c.1) <= self.width - offset), self.cells_where(|c| c.0.min(c.1) > offset)]
    }

    pub fn rows(&self) -> Vec<Vec<Cell>> {
        self.lines(|cell| cell.0)
    }

    pub fn columns(&self) -> Vec<Vec<Cell>> {
        self.lines(|cell| cell.1)
    }

    fn lines(&self, place: fn(&Cell) -> i64) -> Vec<Vec<Cell>> {
        let mut lines = Vec::new();
        for mut grid in self.grids() {
            grid.sort_by_key(place);
            lines.extend(grid.chunk_by(|a, b| place(a) == place(b)).map(<[Cell]>::to_vec));
        }
        lines
    }

    /// Those of this size, each sorted and listed once.
    pub fn rectangles(&self, tall: i64, wide: i64) -> Vec<Vec<Cell>> {
        let at = |corner| {
            let cells = (0..tall * wide).map(|n| self.step(corner, Way(n / wide, n % wide)));
            cells.collect::<Option<BTreeSet<_>>>().map(Vec::from_iter)
        };
        BTreeSet::from_iter(self.cells().into_iter().filter_map(at)).into_iter().collect()
    }

    pub fn boxes(&self) -> Vec<Vec<Cell>> {
        let corners = self.cells_where(|cell| self.has_boxes && cell.0 % 2 == 1 && cell.1 % 2 == 1);
        let corner_of = |cell: Cell| Cell((cell.0 - 1) | 1, (cell.1 - 1) | 1);
        corners.into_iter().map(|corner| self.cells_where(|cell| corner_of(cell) == corner)).collect()
    }

    pub fn step(&self, cell: Cell, way: Way) -> Option<Cell> {
        let moved = |place: i64, side: i64, wraps| {
            if wraps { Some((place - 1).rem_euclid(side) + 1) } else { (1..=side).contains(&place).then_some(place) }
        };
        let row = moved(cell.0 + way.0, self.height, self.wraps_down)?;
        Some(Cell(row, moved(cell.1 + way.1, self.width, self.wraps_right)?)).filter(|&there| self.has(there))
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

    /// Every path of such steps, in both directions.
    pub fn walks(&self, ways: &[Way]) -> Vec<Vec<Cell>> {
        let mut walks: Vec<Vec<Cell>> = self.cells().into_iter().map(|cell| vec![cell]).collect();
        let mut next = 0;
        while let Some(walk) = walks.get(next).cloned() {
            let onward = self.reach(walk[walk.len() - 1], ways).into_iter().filter(|cell| !walk.contains(cell));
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
