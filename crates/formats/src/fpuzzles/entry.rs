//! The fields of one entry in an f-puzzles document.

use crate::json::{integer, list, text};
use crate::puzzle::Cell;
use crate::{ReadError, Result, excerpt};
use serde_json::Value as Json;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub json: &'a Json,
    /// The side of the grid.
    pub size: u32,
}

impl<'a> Entry<'a> {
    pub fn list(self, name: &str) -> Result<&'a [Json]> {
        list(&self.json[name], name)
    }

    pub fn cell(self) -> Result<Cell> {
        self.grid_cell(&self.json["cell"])
    }

    pub fn cells(self, name: &str) -> Result<Vec<Cell>> {
        let cells = self.path(&self.json[name], name)?;
        if cells.is_empty() { Err(ReadError::new(format!("`{name}` is missing or empty"))) } else { Ok(cells) }
    }

    pub fn pair(self) -> Result<(Cell, Cell)> {
        match self.cells("cells")?[..] {
            [a, b] => Ok((a, b)),
            ref cells => Err(ReadError::new(format!("it has {} cells, not 2", cells.len()))),
        }
    }

    /// Its paths, but for the one-cell stubs that a stray click leaves.
    pub fn lines(self) -> Result<Vec<Vec<Cell>>> {
        if self.json["lines"].is_null() {
            return Err(ReadError::new("`lines` is missing"));
        }
        let paths = self.list("lines")?.iter().map(|path| self.path(path, "lines"));
        paths.filter(|path| !path.as_ref().is_ok_and(|cells| cells.len() < 2)).collect()
    }

    pub fn digits(self, name: &str) -> Result<Vec<i64>> {
        self.list(name)?.iter().map(|digit| self.digit(digit)).collect()
    }

    pub fn digit(self, json: &Json) -> Result<i64> {
        let digit = integer(json).filter(|digit| (1..=self.size.into()).contains(digit));
        digit
            .ok_or_else(|| ReadError::new(format!("`{}` is not a digit from 1 to {}", excerpt(&text(json)), self.size)))
    }

    /// The first cell that a clue outside the grid looks at, and the direction in which it looks.
    pub fn sight(self, diagonal: bool) -> Result<(Cell, &'static str)> {
        let (row, column) = coordinates(&self.json["cell"])?;
        let beyond = i64::from(self.size) + 1;
        let (down, right, toward) = match (diagonal, text(&self.json["direction"]).to_ascii_uppercase().as_str()) {
            (true, "UL") => (-1, -1, "up_left"),
            (true, "UR") => (-1, 1, "up_right"),
            (true, "DL") => (1, -1, "down_left"),
            (true, "DR") => (1, 1, "down_right"),
            (true, other) => return Err(ReadError::new(format!("`{}` is not UL, UR, DL or DR", excerpt(other)))),
            _ if row == 0 => (1, 0, "down"),
            _ if row == beyond => (-1, 0, "up"),
            _ if column == 0 => (0, 1, "right"),
            _ => (0, -1, "left"),
        };
        let start = self.at(row + down, column + right).filter(|_| self.at(row, column).is_none());
        let fault = || ReadError::new(format!("R{row}C{column} does not look into the grid from just outside it"));
        Ok((start.ok_or_else(fault)?, toward))
    }

    /// Those of the listed cells that are in the grid.
    pub fn cells_on_grid(self, json: &Json) -> Vec<Cell> {
        json.as_array().into_iter().flatten().filter_map(|cell| self.grid_cell(cell).ok()).collect()
    }

    fn path(self, json: &Json, name: &str) -> Result<Vec<Cell>> {
        list(json, name)?.iter().map(|cell| self.grid_cell(cell)).collect()
    }

    fn grid_cell(self, json: &Json) -> Result<Cell> {
        let (row, column) = coordinates(json)?;
        let size = self.size;
        self.at(row, column).ok_or_else(|| ReadError::new(format!("R{row}C{column} is outside the {size}x{size} grid")))
    }

    /// The cell at a row and column counted from 1.
    pub fn at(self, row: i64, column: i64) -> Option<Cell> {
        let place = |place: i64| u32::try_from(place - 1).ok().filter(|&place| place < self.size);
        Some(Cell::Grid { row: place(row)?, column: place(column)? })
    }
}

fn coordinates(json: &Json) -> Result<(i64, i64)> {
    let name = text(json).to_ascii_uppercase();
    let number = |digits: &str| digits.parse::<i32>().ok().map(i64::from);
    let parts = name.strip_prefix('R').and_then(|rest| rest.split_once('C'));
    parts.and_then(|(row, column)| number(row).zip(number(column))).ok_or_else(|| match name.as_str() {
        "" => ReadError::new("a cell is missing"),
        _ => ReadError::new(format!("`{}` is not a cell such as R1C9", excerpt(&name))),
    })
}
