//! The fields of one entry in a document.

use crate::fpuzzles::table::SLANTS;
use crate::grid::{Frame, Square};
use crate::json::{integer, is_set, items, list, text};
use crate::lists::without_repeats;
use crate::reading::{Result, ensure, fault};
use crate::text::excerpt;
use serde_json::Value as Json;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub json: &'a Json,
    pub grid: Frame,
}

impl<'a> Entry<'a> {
    pub fn list(self, name: &str) -> Result<&'a [Json]> {
        list(&self.json[name], name)
    }

    /// The name of its first cell.
    pub fn place(self) -> String {
        let names = [&self.json["cell"], &self.json["cells"][0], &self.json["lines"][0][0]];
        names.into_iter().find(|name| is_set(name)).map_or("no cell".into(), |name| excerpt(&text(name)).to_lowercase())
    }

    pub fn cell(self) -> Result<Square> {
        self.grid_cell(&self.json["cell"])
    }

    pub fn cells(self, name: &str) -> Result<Vec<Square>> {
        let cells = self.path(&self.json[name], name)?;
        ensure!(!cells.is_empty(), "`{name}` is missing or empty");
        Ok(cells)
    }

    pub fn distinct_cells(self) -> Result<Vec<Square>> {
        Ok(without_repeats(&self.cells("cells")?))
    }

    pub fn pair(self) -> Result<[Square; 2]> {
        self.cells("cells")?.try_into().map_err(|cells: Vec<_>| fault!("it has {} cells, not 2", cells.len()))
    }

    /// Its paths, but for the one-cell stubs that a stray click leaves.
    pub fn lines(self) -> Result<Vec<Vec<Square>>> {
        ensure!(!self.json["lines"].is_null(), "`lines` is missing");
        let paths = self.list("lines")?.iter().map(|path| self.path(path, "lines"));
        paths.filter(|path| !path.as_ref().is_ok_and(|cells| cells.len() < 2)).collect()
    }

    pub fn digits(self, name: &str) -> Result<Vec<i64>> {
        self.list(name)?.iter().map(|digit| self.digit(digit)).collect()
    }

    pub fn digit(self, json: &Json) -> Result<i64> {
        let digit = integer(json).filter(|digit| (1..=self.grid.width.into()).contains(digit));
        digit.ok_or_else(|| fault!("`{}` is not a digit from 1 to {}", excerpt(&text(json)), self.grid.width))
    }

    /// The first cell that a clue outside the grid looks at, and the direction in which it looks.
    pub fn sight(self, is_slanting: bool) -> Result<(Square, Square)> {
        let (row, column) = coordinates(&self.json["cell"])?;
        let slant = text(&self.json["direction"]).to_ascii_uppercase();
        let toward = match SLANTS.iter().find(|(name, _)| *name == slant) {
            known if is_slanting => known.ok_or_else(|| fault!("`{}` is not UL, UR, DL or DR", excerpt(&slant)))?.1,
            _ if row == 0 => (1, 0),
            _ if row == self.grid.height + 1 => (-1, 0),
            _ => (0, if column == 0 { 1 } else { -1 }),
        };
        let start = self.at(row.saturating_add(toward.0), column.saturating_add(toward.1));
        let start = start.filter(|_| self.at(row, column).is_none());
        Ok((start.ok_or_else(|| fault!("R{row}C{column} does not look into the grid from just outside it"))?, toward))
    }

    /// Those of the listed cells that are in the grid.
    pub fn cells_on_grid(self, json: &Json) -> Vec<Square> {
        items(json).iter().filter_map(|cell| self.grid_cell(cell).ok()).collect()
    }

    fn path(self, json: &Json, name: &str) -> Result<Vec<Square>> {
        list(json, name)?.iter().map(|cell| self.grid_cell(cell)).collect()
    }

    fn grid_cell(self, json: &Json) -> Result<Square> {
        let ((row, column), size) = (coordinates(json)?, self.grid.width);
        self.at(row, column).ok_or_else(|| fault!("R{row}C{column} is outside the {size}x{size} grid"))
    }

    /// The cell at a row and column counted from 1.
    fn at(self, row: i32, column: i32) -> Option<Square> {
        self.grid.inner((row.saturating_sub(1), column.saturating_sub(1)))
    }
}

fn coordinates(json: &Json) -> Result<(i32, i32)> {
    let name = text(json).to_ascii_uppercase();
    ensure!(!name.is_empty(), "a cell is missing");
    row_and_column(&name).ok_or_else(|| fault!("`{}` is not a cell such as R1C9", excerpt(&name)))
}

/// The two numbers in a name such as `R1C9`.
pub fn row_and_column<T: std::str::FromStr>(name: &str) -> Option<(T, T)> {
    let (row, column) = name.strip_prefix('R')?.split_once('C')?;
    row.parse().ok().zip(column.parse().ok())
}
