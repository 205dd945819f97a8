//! The grid and the groups of extra cells that a puzzle declares, and the names of their cells.

use super::items::{Item, Word, number, within};
use crate::grid::{Frame, Square};
use crate::iss::table::{LONGEST_SIDE, MOST_CELLS, MOST_VALUES, Need};
use crate::puzzle::{Extra, Puzzle};
use crate::reading::{Result, ensure, fault};
use crate::text::{excerpt, unescaped};

pub struct Setup {
    pub puzzle: Puzzle,
    /// Whether the grid's type is `Sudoku`, in which rows and columns hold no repeats, rather than `Raw`.
    pub is_sudoku: bool,
    /// Cells in a box, a jigsaw region or a chaos region, if the puzzle says.
    pub stated_region_size: Option<i32>,
}

impl Setup {
    pub fn new(items: &[Item]) -> Result<Setup> {
        let of_kind = |kind: &'static str| items.iter().filter(move |item| item.kind == kind);
        let mut first = None;
        for item in of_kind("Shape") {
            let stated = shape(item).map_err(|error| item.blame(error))?;
            if *first.get_or_insert(stated.clone()) != stated {
                return Err(item.blame(fault!("the puzzle already has a different shape")));
            }
        }
        let (height, width, digits, is_sudoku) = first.unwrap_or((9, 9, 1..=9, true));
        let puzzle = Puzzle { digits, ..Puzzle::new(height, width) };
        let mut setup = Setup { puzzle, is_sudoku, stated_region_size: None };
        for item in of_kind("RegionSize") {
            let size = item.number(0).and_then(|size| within(size, 1, setup.values(), "the region size"));
            setup.stated_region_size = Some(size.map_err(|error| item.blame(error))?);
        }
        setup.puzzle.boxes = setup.box_shape().filter(|_| is_sudoku && of_kind("NoBoxes").next().is_none());
        items.iter().try_for_each(|item| setup.declare(item).map_err(|error| item.blame(error)))?;
        Ok(setup)
    }

    fn declare(&mut self, item: &Item) -> Result<()> {
        let grid @ Frame { height, width, .. } = self.puzzle.grid;
        match item.kind() {
            "Var" => {
                let (count, width) = variables(item)?;
                self.add_group(&format!("V{}", item.argument(0)), count, width, Some(unescaped(item.argument(1))));
            }
            "ChaosConstruction" => self.add_group("CC", height * width, None, None),
            "Doppelganger" => {
                let lines = [("DGZ", 1, None), ("DGR", width, None), ("DGC", height, None)];
                let boxes =
                    grid.box_shape(grid.longer_side()).map(|(rows, columns)| ("DGB", rows * columns, Some(columns)));
                for (name, count, width) in lines.into_iter().chain(boxes) {
                    self.add_group(name, count, width, None);
                }
            }
            _ => return Ok(()),
        }
        let cells = grid.area() + self.puzzle.extras.iter().map(|extra| extra.count).sum::<usize>();
        ensure!(cells <= MOST_CELLS, "the puzzle has more than {MOST_CELLS} cells");
        Ok(())
    }

    /// Only those that the file declares have a label. The others are ISS's own, and mirror the grid.
    fn add_group(&mut self, name: &str, count: i32, own_width: Option<i32>, label: Option<String>) {
        let above = self.puzzle.extras.last().map_or(self.puzzle.grid, |extra| extra.frame);
        let width = own_width.unwrap_or(self.puzzle.grid.width);
        let frame = Frame::new((above.origin.0 + above.height + 1, 0), ((count + width - 1) / width, width));
        let (count, has_own_width, declared) = (count as usize, own_width.is_some(), label.is_some());
        let extra =
            Extra { name: name.into(), frame, count, has_own_width, label: label.unwrap_or_default(), declared };
        self.puzzle.extras.extend(self.group(name).is_none().then_some(extra));
    }

    pub fn lowest(&self) -> i64 {
        *self.puzzle.digits.start()
    }

    /// How many different values a cell can hold.
    pub fn values(&self) -> i64 {
        self.puzzle.digit_count() as i64
    }

    pub fn region_size(&self) -> i32 {
        self.stated_region_size.unwrap_or(self.puzzle.grid.longer_side())
    }

    /// The shape of the default boxes, whether or not they are in force.
    pub fn box_shape(&self) -> Option<(i32, i32)> {
        self.puzzle.grid.box_shape(self.region_size())
    }

    pub fn group(&self, name: &str) -> Option<&Extra> {
        self.puzzle.extras.iter().find(|extra| extra.name == name)
    }

    pub fn meets(&self, need: Need) -> Result<()> {
        let lack = need.lack(self.is_sudoku, self.puzzle.grid, self.puzzle.digits.clone());
        lack.map_or(Ok(()), |lack| Err(fault!("this needs {lack}")))
    }

    pub fn value(&self, value: i64) -> Result<i64> {
        within(value, self.lowest(), *self.puzzle.digits.end(), "a value").map(i64::from)
    }

    pub fn cell(&self, name: &str) -> Result<Square> {
        ensure!(!name.is_empty(), "a cell is missing");
        self.grid_cell(name).or_else(|| self.extra_cell(name)).ok_or_else(|| {
            let Frame { height, width, .. } = self.puzzle.grid;
            fault!("`{}` is not a cell of this {height}x{width} puzzle", excerpt(name))
                .hint("cells are written like R1C9, with a to g for 10 to 16; is the text truncated?")
        })
    }

    pub fn cells(&self, names: &[Word]) -> Result<Vec<Square>> {
        ensure!(!names.is_empty(), "its cells are missing");
        let mut cells = Vec::with_capacity(names.len());
        for name in names {
            cells.push(self.grid_cell(name).map_or_else(|| self.cell(name), Ok)?);
        }
        Ok(cells)
    }

    fn grid_cell(&self, name: &str) -> Option<Square> {
        let &[b'R' | b'r', row, b'C' | b'c', column] = name.as_bytes() else { return None };
        let place = |digit: u8| Some(char::from(digit).to_digit(17)? as i32 - 1);
        self.puzzle.grid.inner((place(row)?, place(column)?))
    }

    fn extra_cell(&self, name: &str) -> Option<Square> {
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let group = self.group(prefix)?;
        match (group.count, &name[prefix.len()..]) {
            (1, number) => number.is_empty().then_some(group.frame.origin),
            (count, number) => {
                Some(group.frame.nth(number.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count)?))
            }
        }
    }

    /// The frame of the grid or the group that a cell lies in, and how many cells that has.
    pub fn home(&self, cell: Square) -> (Frame, usize) {
        let extra = self.puzzle.extra_of(cell).map(|group| &self.puzzle.extras[group]);
        extra.map_or((self.puzzle.grid, self.puzzle.grid.area()), |extra| (extra.frame, extra.count))
    }

    /// Whether a square is a cell of the same grid or group as this one.
    pub fn is_with(&self, square: Square, cell: Square) -> bool {
        let (frame, count) = self.home(cell);
        frame.contains(square) && frame.index(square) < count
    }
}

/// The rows, the columns, the digits, and whether it is a Sudoku grid.
fn shape(item: &Item) -> Result<(i32, i32, std::ops::RangeInclusive<i64>, bool)> {
    let (height, width) = item.argument(0).split_once('x').ok_or_else(|| fault!("a shape is written like 9x9"))?;
    let side = |text| within(number(text)?, 1, LONGEST_SIDE.into(), "a side");
    let (height, width, grid_type) = (side(height)?, side(width)?, item.argument(2));
    ensure!(["", "Sudoku", "Raw"].contains(&grid_type), "the grid type `{}` is not supported", excerpt(grid_type));
    let (mut digits, is_sudoku) = (1..=height.max(width).into(), grid_type != "Raw");
    if !item.argument(1).is_empty() {
        let (lowest, highest) = item.argument(1).split_once('-').unwrap_or(("1", item.argument(1)));
        let (lowest, highest) = (within(number(lowest)?, 0, 1, "the lowest value")?.into(), number(highest)?);
        within(highest - lowest + 1, if is_sudoku { *digits.end() } else { 1 }, MOST_VALUES, "the number of values")?;
        digits = lowest..=highest;
    }
    Ok((height, width, digits, is_sudoku))
}

/// How many cells a `Var` has, and how many in a row if it says.
fn variables(item: &Item) -> Result<(i32, Option<i32>)> {
    let prefix = item.argument(0);
    ensure!(!prefix.is_empty() && prefix.bytes().all(|b| b.is_ascii_uppercase()), "its name must be capital letters");
    let size = |text: &str| text.parse::<i64>().ok();
    let shape = item.argument(2).split_once('x').and_then(|(rows, columns)| size(rows).zip(size(columns)));
    let width =
        shape.map(|(_, columns)| within(columns, 1, LONGEST_SIDE.into(), "the number of columns")).transpose()?;
    let count = shape.map(|(rows, columns)| rows.saturating_mul(columns)).or(size(item.argument(2))).unwrap_or(1);
    Ok((within(count, 1, MOST_CELLS as i64, "the number of cells")?, width))
}
