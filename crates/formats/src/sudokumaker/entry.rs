//! One entry of a document's `constraints`, and the numbers by which it names places.

use super::within;
use crate::json::{integer, is_set, list, text};
use crate::puzzle::{Cell, Puzzle, rectangle};
use crate::{ReadError, Result, excerpt};
use serde_json::Value as Json;
use std::collections::BTreeMap;

macro_rules! kinds {
    ($($number:literal $kind:ident $label:literal [$($field:literal),*],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { $($kind),* }

        /// Each type's number, its name in messages, and its own fields.
        const KINDS: &[(i64, Kind, &str, &[&str])] = &[$(($number, Kind::$kind, $label, &[$($field),*])),*];
    };
}

kinds! {
    0 Givens "givens" [],
    1 Regions "regions" ["regions"],
    10 FallingDiagonal "diagonal" [],
    11 RisingDiagonal "diagonal" [],
    12 AntiKing "anti-king rule" [],
    13 AntiKnight "anti-knight rule" [],
    14 Disjoint "disjoint groups" [],
    15 Nonconsecutive "non-consecutive rule" [],
    16 GlobalEntropy "global entropy" ["groups"],
    100 Even "even cells" ["cells"],
    101 Odd "odd cells" ["cells"],
    102 Maximum "maximum cells" ["cells"],
    103 Minimum "minimum cells" ["cells"],
    200 Difference "difference dots" ["clues", "negative", "overrideNegativeRatios"],
    201 Ratio "ratio dots" ["clues", "negative", "overrideNegativeDifferences"],
    202 Xv "XV marks" ["clues", "negative"],
    300 Thermometer "thermometers" ["thermometers", "slow"],
    301 Killer "killer cages" ["cages"],
    302 Clone "clones" ["groups"],
    303 Quadruple "quadruples" ["clues"],
    304 LookAndSay "look-and-say cages" ["cages"],
    305 Different "extra region" ["cells"],
    306 CountingCircles "counting circles" ["cells"],
    400 Renban "renban lines" ["lines"],
    401 Whisper "whisper lines" ["lines", "minDifference"],
    402 Palindrome "palindromes" ["lines"],
    403 Between "between lines" ["lines"],
    404 RegionSum "region sum lines" ["lines", "singleRegionTotals"],
    405 Sequence "sequence lines" ["lines"],
    406 Entropy "entropy lines" ["lines", "groups"],
    407 Lockout "lockout lines" ["lines"],
    408 Arrow "arrows" ["bulbsWithArrows"],
    409 DoubleArrow "double arrows" ["lines"],
    500 LittleKiller "little killers" ["clues"],
    501 Sandwich "sandwich sums" ["clues"],
    502 XSum "X-sums" ["clues"],
    503 Skyscraper "skyscrapers" ["clues"],
    504 NumberedRoom "numbered rooms" ["clues"],
    600 RowIndexer "row indexers" ["cells"],
    601 ColumnIndexer "column indexers" ["cells"],
    1000 Custom "custom JavaScript constraint" ["definition", "input"],
    2000 CosmeticLine "cosmetic lines" ["lines"],
    2001 CosmeticCage "cosmetic cages" ["cages"],
    2002 CosmeticSymbol "cosmetic symbols" ["params", "symbols"],
    2003 Houses "rule for rows and columns" ["areas"],
    4000 FogLights "fog lights" ["cells", "triggers", "useDefaults"],
    4001 FogTriggers "fog triggers" ["patterns", "overrides", "triggers", "effects"],
}

const COMMON_FIELDS: [&str; 7] = ["type", "name", "disabled", "solverIgnored", "style", "editor", "id"];

pub struct Entry<'a> {
    pub json: &'a Json,
    /// `None` for a type that is newer than this reader.
    pub kind: Option<Kind>,
    pub height: u32,
    pub width: u32,
    /// In the first version of the format, most outside clues of 0 were blank.
    pub zero_is_blank: bool,
    /// Its place in the list, from 1.
    number: usize,
}

/// The entries that are not switched off.
pub fn enabled<'a>(document: &'a Json, puzzle: &Puzzle, version: &str) -> Result<Vec<Entry<'a>>> {
    let all = list(&document["constraints"], "constraints").map_err(|error| within("the constraints", error))?;
    let entry = |(number, json): (usize, &'a Json)| {
        let kind = KINDS.iter().find(|kind| Some(kind.0) == integer(&json["type"])).map(|kind| kind.1);
        let zero_is_blank = version == "1.0.0" && kind != Some(Kind::Sandwich);
        Entry { json, kind, height: puzzle.height, width: puzzle.width, zero_is_blank, number }
    };
    Ok((1..).zip(all).map(entry).filter(|entry| !entry.has("disabled")).collect())
}

pub fn name(cell: Cell) -> String {
    let (row, column) = position(cell);
    format!("r{}c{}", row + 1, column + 1)
}

pub fn position(cell: Cell) -> (i64, i64) {
    match cell {
        Cell::Grid { row, column } => (row.into(), column.into()),
        Cell::Extra { .. } => unreachable!("Sudoku Maker has no cells off the grid"),
    }
}

pub fn index(cell: Cell, width: u32) -> usize {
    let (row, column) = position(cell);
    (row * i64::from(width) + column) as usize
}

pub fn whole(json: &Json, what: &str) -> Result<i64> {
    integer(json).ok_or_else(|| ReadError::new(format!("`{}` is not {what}", excerpt(&json.to_string()))))
}

impl<'a> Entry<'a> {
    fn described(&self) -> Option<(&'static str, &'static [&'static str])> {
        KINDS.iter().find(|kind| Some(kind.1) == self.kind).map(|kind| (kind.2, kind.3))
    }

    /// Its type, and the name that its setter gave it.
    pub fn label(&self) -> String {
        let unknown = || format!("unknown constraint of type {}", excerpt(&self.json["type"].to_string()));
        let kind = self.described().map_or_else(unknown, |(label, _)| label.to_owned());
        match [&self.json["name"], &self.json["definition"]["name"]].into_iter().find(|name| is_set(name)) {
            Some(name) => format!("the {kind} \"{}\"", excerpt(&text(name))),
            None => format!("the {kind}"),
        }
    }

    pub fn blame(&self, error: ReadError) -> ReadError {
        within(&format!("constraint {} ({})", self.number, self.label()), error)
    }

    /// Fields that a newer Sudoku Maker may have given a meaning.
    pub fn unknown_fields(&self) -> impl Iterator<Item = &str> {
        let fields = self.json.as_object().into_iter().flatten().filter(|(_, value)| is_set(value));
        let is_unknown = |field: &&str| self.described().is_some_and(|(_, own)| !own.contains(field));
        fields.map(|(field, _)| field.as_str()).filter(|field| !COMMON_FIELDS.contains(field)).filter(is_unknown)
    }

    /// Whether it is drawn, but hidden from the app's solver.
    pub fn is_ignored(&self) -> bool {
        self.has("solverIgnored")
    }

    pub fn has(&self, field: &str) -> bool {
        is_set(&self.json[field])
    }

    pub fn list(&self, field: &str) -> Result<&'a [Json]> {
        list(&self.json[field], field)
    }

    pub fn numbers(&self, field: &str) -> Result<Vec<i64>> {
        self.list(field)?.iter().map(|number| whole(number, "a number")).collect()
    }

    /// The cell at a row and column counted from 0.
    pub fn at(&self, row: i64, column: i64) -> Option<Cell> {
        let place = |place: i64, side: u32| u32::try_from(place).ok().filter(|&place| place < side);
        Some(Cell::Grid { row: place(row, self.height)?, column: place(column, self.width)? })
    }

    /// A number's row and column on a lattice that is so much wider than the grid.
    fn split(&self, json: &Json, what: &str, wider: u32) -> Result<(i64, i64)> {
        let (id, width) = (whole(json, what)?, i64::from(self.width + wider));
        Ok((id.div_euclid(width), id.rem_euclid(width)))
    }

    fn off_grid(&self, json: &Json, what: &str) -> ReadError {
        ReadError::new(format!("{} is not {what} of a {}x{} grid", excerpt(&json.to_string()), self.height, self.width))
    }

    pub fn cell(&self, json: &Json) -> Result<Cell> {
        let (row, column) = self.split(json, "a cell", 0)?;
        self.at(row, column).ok_or_else(|| self.off_grid(json, "a cell"))
    }

    pub fn cells(&self, json: &Json) -> Result<Vec<Cell>> {
        list(json, "cells")?.iter().map(|cell| self.cell(cell)).collect()
    }

    /// The lists of two or more cells in a field.
    pub fn paths(&self, json: &Json) -> Result<Vec<Vec<Cell>>> {
        let paths = list(json, "lines")?.iter().map(|path| self.cells(path));
        paths.filter(|path| !path.as_ref().is_ok_and(|cells| cells.len() < 2)).collect()
    }

    /// The two cells at an edge, in reading order.
    pub fn edge(&self, json: &Json) -> Result<[Cell; 2]> {
        let (row, place) = self.split(json, "an edge", self.width)?;
        let ends = match place - i64::from(self.width) {
            ..0 => self.at(row, place - 1).zip(self.at(row, place)),
            column => self.at(row, column).zip(self.at(row + 1, column)),
        };
        ends.map(Into::into).ok_or_else(|| self.off_grid(json, "an inner edge"))
    }

    /// The cells around a corner: four, or fewer at the border.
    pub fn corner(&self, json: &Json) -> Result<Vec<Cell>> {
        let (row, column) = self.split(json, "a corner", 1)?;
        let around = [(-1, -1), (-1, 0), (0, -1), (0, 0)].into_iter();
        let cells: Vec<_> = around.filter_map(|(down, right)| self.at(row + down, column + right)).collect();
        if cells.is_empty() { Err(self.off_grid(json, "a corner")) } else { Ok(cells) }
    }

    /// The first cell that an outside clue sees, and the rows and columns that each step then goes on.
    pub fn sight(&self, clue: &Json) -> Result<(Cell, (i64, i64))> {
        let (row, column) = self.split(&clue["outerCell"], "a place outside the grid", 2)?;
        let (row, column) = (row - 1, column - 1);
        let steps: &[(i64, i64)] = match integer(&clue["diagonal"]) {
            Some(1) => &[(-1, 1), (1, -1)],
            Some(-1) => &[(1, 1), (-1, -1)],
            _ => &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)],
        };
        let entering = steps.iter().find_map(|&step| Some((self.at(row + step.0, column + step.1)?, step)));
        let fault = || self.off_grid(&clue["outerCell"], "a place for a clue just outside");
        entering.filter(|_| self.at(row, column).is_none()).ok_or_else(fault)
    }

    pub fn regions(&self) -> Result<Vec<Vec<Cell>>> {
        let labels = self.numbers("regions")?;
        let cells = rectangle((0, 0), (self.height, self.width));
        if labels.len() > cells.len() {
            return Err(ReadError::new(format!("it lists {} cells for a grid of {}", labels.len(), cells.len())));
        }
        let mut regions: BTreeMap<i64, Vec<Cell>> = BTreeMap::new();
        for (label, cell) in labels.into_iter().zip(cells).filter(|(label, _)| *label >= 0) {
            regions.entry(label).or_default().push(cell);
        }
        let mut regions: Vec<_> = regions.into_values().collect();
        regions.sort();
        Ok(regions)
    }

    /// The sets of digits in `groups`, in ascending order, without those that the puzzle lacks.
    pub fn digit_groups(&self, puzzle: &Puzzle) -> Result<Vec<Vec<i64>>> {
        let members = |mask: &Json| match mask.as_u64() {
            Some(mask) => Ok(puzzle.digits.clone().filter(|digit| mask >> digit & 1 == 1).collect()),
            None => Err(ReadError::new("a group must be a bit mask of digits")),
        };
        let mut groups = self.list("groups")?.iter().map(members).collect::<Result<Vec<Vec<i64>>>>()?;
        groups.retain(|group| !group.is_empty());
        groups.sort();
        Ok(groups)
    }
}
