//! The grid and the groups of extra cells that an ISS puzzle declares, and the names of their cells.

use super::items::{Item, Word, number};
use crate::link::unescaped;
use crate::puzzle::{Cell, Extra, Puzzle, box_shape};
use crate::{ReadError, Result, excerpt};

const LONGEST_SIDE: i64 = 16;
const MOST_VALUES: i64 = 16;
const MOST_CELLS: u32 = 1000;

pub struct Board {
    pub puzzle: Puzzle,
    /// Whether rows, columns and boxes carry no rule.
    pub raw: bool,
    /// Cells in a box, a jigsaw piece or a chaos region, if the puzzle says.
    pub stated_region_size: Option<u32>,
}

/// The rectangle that a cell lives in: the grid, or a group whose last row may be short.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sheet {
    group: Option<usize>,
    width: i64,
    count: i64,
}

impl Sheet {
    fn nth(self, index: i64) -> Option<Cell> {
        (0..self.count).contains(&index).then(|| match self.group {
            Some(group) => Cell::Extra { group, index: index as u32 },
            None => Cell::nth(index as usize, self.width as u32),
        })
    }
}

impl Board {
    pub fn new(items: &[Item]) -> Result<Board> {
        let of_kind = |kind: &'static str| items.iter().filter(move |item| item.kind == kind);
        let mut shapes = of_kind("Shape").map(|item| Ok((item, shape(item).map_err(|error| item.blame(error))?)));
        let default = || Board { puzzle: Puzzle::new(9, 9), raw: false, stated_region_size: None };
        let mut board = shapes.next().transpose()?.map_or_else(default, |(_, board)| board);
        for other in shapes {
            let (item, other): (&Item, Board) = other?;
            let outline = |b: &Board| (b.puzzle.height, b.puzzle.width, b.puzzle.digits.clone(), b.raw);
            if outline(&other) != outline(&board) {
                return Err(item.blame(ReadError::new("the puzzle already has a different shape")));
            }
        }
        for item in of_kind("RegionSize") {
            let size = item.number(0).and_then(|size| within(size, 1, board.values(), "the region size"));
            board.stated_region_size = Some(size.map_err(|error| item.blame(error))?);
        }
        board.puzzle.boxes = board.box_shape().filter(|_| !board.raw && of_kind("NoBoxes").next().is_none());
        for item in items {
            board.declare(item).map_err(|error| item.blame(error))?;
        }
        Ok(board)
    }

    fn declare(&mut self, item: &Item) -> Result<()> {
        let mirror =
            |name: &str, count| Extra { name: name.into(), count, width: None, label: "".into(), declared: false };
        let (height, width) = (self.puzzle.height, self.puzzle.width);
        let groups = match item.kind() {
            "Var" => vec![variables(item)?],
            "ChaosConstruction" => vec![mirror("CC", height * width)],
            "Doppelganger" => {
                let boxes = box_shape(height, width, self.longer_side())
                    .map(|(rows, columns)| Extra { width: Some(columns), ..mirror("DGB", rows * columns) });
                [mirror("DGZ", 1), mirror("DGR", width), mirror("DGC", height)].into_iter().chain(boxes).collect()
            }
            _ => return Ok(()),
        };
        for group in groups {
            if self.group(&group.name).is_none() {
                self.puzzle.extras.push(group);
            }
        }
        if self.puzzle.extras.iter().map(|extra| extra.count).sum::<u32>() + height * width > MOST_CELLS {
            return Err(ReadError::new(format!("the puzzle has more than {MOST_CELLS} cells")));
        }
        Ok(())
    }

    pub fn lowest(&self) -> i64 {
        *self.puzzle.digits.start()
    }

    /// How many different values a cell can hold.
    pub fn values(&self) -> i64 {
        self.puzzle.digits.end() - self.lowest() + 1
    }

    pub fn longer_side(&self) -> u32 {
        self.puzzle.height.max(self.puzzle.width)
    }

    pub fn region_size(&self) -> u32 {
        self.stated_region_size.unwrap_or(self.longer_side())
    }

    /// The shape of the default boxes, whether or not they are in force.
    pub fn box_shape(&self) -> Option<(u32, u32)> {
        box_shape(self.puzzle.height, self.puzzle.width, self.region_size())
    }

    pub fn group(&self, name: &str) -> Option<usize> {
        self.puzzle.extras.iter().position(|extra| extra.name == name)
    }

    pub fn needs_sudoku(&self) -> Result<()> {
        require(!self.raw, "this needs a Sudoku grid, and the shape is `Raw`")
    }

    pub fn needs_square(&self) -> Result<()> {
        require(self.puzzle.height == self.puzzle.width, "this needs a square grid")
    }

    pub fn needs_one_to_nine(&self) -> Result<()> {
        require(self.puzzle.digits == (1..=9), "this needs the values 1 to 9")
    }

    pub fn value(&self, value: i64) -> Result<i64> {
        within(value, self.lowest(), *self.puzzle.digits.end(), "a value").map(i64::from)
    }

    pub fn cell(&self, name: &str) -> Result<Cell> {
        self.grid_cell(name).or_else(|| self.extra_cell(name)).ok_or_else(|| {
            let (height, width) = (self.puzzle.height, self.puzzle.width);
            match name {
                "" => ReadError::new("a cell is missing"),
                _ => ReadError::new(format!("`{}` is not a cell of this {height}x{width} puzzle", excerpt(name)))
                    .hint("cells are written like R1C9, with a to g for 10 to 16; is the text truncated?"),
            }
        })
    }

    pub fn cells(&self, names: &[Word]) -> Result<Vec<Cell>> {
        require(!names.is_empty(), "its cells are missing")?;
        let mut cells = Vec::with_capacity(names.len());
        for name in names {
            cells.push(self.cell(name)?);
        }
        Ok(cells)
    }

    fn grid_cell(&self, name: &str) -> Option<Cell> {
        let &[b'R' | b'r', row, b'C' | b'c', column] = name.as_bytes() else { return None };
        let place = |digit: u8, side: u32| char::from(digit).to_digit(17)?.checked_sub(1).filter(|&place| place < side);
        Some(Cell::Grid { row: place(row, self.puzzle.height)?, column: place(column, self.puzzle.width)? })
    }

    fn extra_cell(&self, name: &str) -> Option<Cell> {
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let group = self.group(prefix)?;
        let index = match (self.puzzle.extras[group].count, &name[prefix.len()..]) {
            (1, "") => 0,
            (1, _) => return None,
            (count, number) => number.parse::<u32>().ok()?.checked_sub(1).filter(|&index| index < count)?,
        };
        Some(Cell::Extra { group, index })
    }

    fn locate(&self, cell: Cell) -> (Sheet, i64) {
        let Puzzle { height, width, .. } = self.puzzle;
        let (group, width, count, index) = match cell {
            Cell::Grid { row, column } => (None, width, height * width, row * width + column),
            Cell::Extra { group, index } => {
                let extra = &self.puzzle.extras[group];
                (Some(group), extra.width.unwrap_or(width), extra.count, index)
            }
        };
        (Sheet { group, width: width.into(), count: count.into() }, index.into())
    }

    /// The cell so many places later in reading order, in the same grid or group.
    pub fn later(&self, cell: Cell, places: usize) -> Option<Cell> {
        let (sheet, index) = self.locate(cell);
        sheet.nth(index + places as i64)
    }

    /// The rows and columns from one cell to another of the same grid or group.
    pub fn offset(&self, from: Cell, to: Cell) -> Option<(i64, i64)> {
        let ((sheet, from), (other, to)) = (self.locate(from), self.locate(to));
        (sheet == other).then(|| (to / sheet.width - from / sheet.width, to % sheet.width - from % sheet.width))
    }

    pub fn shift(&self, cell: Cell, (down, right): (i64, i64)) -> Option<Cell> {
        let (sheet, index) = self.locate(cell);
        sheet
            .nth(index + down * sheet.width + right)
            .filter(|_| (0..sheet.width).contains(&(index % sheet.width + right)))
    }
}

pub fn require(test: bool, otherwise: impl std::fmt::Display) -> Result<()> {
    if test { Ok(()) } else { Err(ReadError::new(otherwise.to_string())) }
}

pub fn within(number: i64, lowest: i64, highest: i64, what: &str) -> Result<u32> {
    let inside = u32::try_from(number).ok().filter(|_| (lowest..=highest).contains(&number));
    inside.ok_or_else(|| ReadError::new(format!("{what} must be from {lowest} to {highest}, not {number}")))
}

fn shape(item: &Item) -> Result<Board> {
    let (height, width) =
        item.argument(0).split_once('x').ok_or_else(|| ReadError::new("a shape is written like 9x9"))?;
    let side = |text| within(number(text)?, 1, LONGEST_SIDE, "a side");
    let mut puzzle = Puzzle::new(side(height)?, side(width)?);
    let raw = match item.argument(2) {
        "" | "Sudoku" => false,
        "Raw" => true,
        other => return Err(ReadError::new(format!("the grid type `{}` is not supported", excerpt(other)))),
    };
    if !item.argument(1).is_empty() {
        let (lowest, highest) = item.argument(1).split_once('-').unwrap_or(("1", item.argument(1)));
        let (lowest, highest) = (within(number(lowest)?, 0, 1, "the lowest value")?.into(), number(highest)?);
        let fewest = if raw { 1 } else { *puzzle.digits.end() };
        within(highest - lowest + 1, fewest, MOST_VALUES, "the number of values")?;
        puzzle.digits = lowest..=highest;
    }
    Ok(Board { puzzle, raw, stated_region_size: None })
}

fn variables(item: &Item) -> Result<Extra> {
    let prefix = item.argument(0);
    require(!prefix.is_empty() && prefix.bytes().all(|b| b.is_ascii_uppercase()), "its name must be capital letters")?;
    let size = |text: &str| text.parse::<i64>().ok();
    let count = |count| within(count, 1, MOST_CELLS.into(), "the number of cells");
    let (count, width) =
        match item.argument(2).split_once('x').and_then(|(rows, columns)| size(rows).zip(size(columns))) {
            Some((rows, columns)) => {
                let width = within(columns, 1, LONGEST_SIDE, "the number of columns")?;
                (count(rows.saturating_mul(columns))?, Some(width))
            }
            None => (count(size(item.argument(2)).unwrap_or(1))?, None),
        };
    Ok(Extra { name: format!("V{prefix}"), count, width, label: unescaped(item.argument(1)), declared: true })
}
