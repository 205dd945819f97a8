//! One entry of a document's `constraints`, and the numbers by which it names places.

use super::table::{COMMON_FIELDS, Form, TYPES, Type};
use crate::grid::{Frame, Square, moved};
use crate::json::{integer, is_set, list, set_fields, text};
use crate::lists::{grouped, without_repeats};
use crate::puzzle::Puzzle;
use crate::reading::{Format, ReadError, Result, ensure, fault};
use crate::text::excerpt;
use serde_json::Value as Json;

pub struct Entry<'a> {
    pub json: &'a Json,
    pub rule: &'static str,
    pub form: Form,
    /// `None` for a type that is newer than this reader.
    known: Option<&'static Type>,
    pub grid: Frame,
    /// In the first version of the format, most outside clues of 0 were blank.
    pub zero_is_blank: bool,
    /// Its place in the list, from 1.
    number: usize,
}

/// The entries that are not switched off.
pub fn enabled<'a>(document: &'a Json, grid: Frame, version: &str) -> Result<Vec<Entry<'a>>> {
    let entry = |(number, json): (usize, &'a Json)| {
        let known = TYPES.iter().find(|known| Some(known.0) == integer(&json["type"]));
        let (rule, form) = known.map_or(("", Form::Unread), |&(_, _, rule, form, _)| (rule, form));
        Entry { json, rule, form, known, grid, zero_is_blank: version == "1.0.0" && rule != "sandwich", number }
    };
    let all = (1..).zip(list(&document["constraints"], "constraints")?).map(entry);
    Ok(all.filter(|entry| !entry.has("disabled")).collect())
}

pub fn whole(json: &Json, what: &str) -> Result<i64> {
    integer(json).ok_or_else(|| fault!("`{}` is not {what}", excerpt(&json.to_string())))
}

impl<'a> Entry<'a> {
    /// Its type, and the name that its setter gave it.
    pub fn label(&self) -> String {
        let unknown = || format!("unknown constraint of type {}", excerpt(&self.json["type"].to_string()));
        let kind = self.known.map_or_else(unknown, |&(_, label, ..)| label.to_owned());
        match [&self.json["name"], &self.json["definition"]["name"]].into_iter().find(|name| is_set(name)) {
            Some(name) => format!("the {kind} \"{}\"", excerpt(&text(name))),
            None => format!("the {kind}"),
        }
    }

    pub fn blame(&self, error: ReadError) -> ReadError {
        error.within(&format!("constraint {} ({})", self.number, self.label()), Format::SudokuMaker)
    }

    /// Fields that a newer Sudoku Maker may have given a meaning.
    pub fn unknown_fields(&self) -> impl Iterator<Item = &str> {
        let is_unknown = |field: &&str| self.known.is_some_and(|(.., own)| !own.contains(field));
        set_fields(self.json).filter(|field| !COMMON_FIELDS.contains(field)).filter(is_unknown)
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

    /// A number's row and column on a lattice that is so much wider than the grid.
    fn split(&self, json: &Json, what: &str, wider: i32) -> Result<Square> {
        let (id, width) = (whole(json, what)? as i32, self.grid.width + wider);
        Ok((id.div_euclid(width), id.rem_euclid(width)))
    }

    fn off_grid(&self, json: &Json, what: &str) -> ReadError {
        fault!("{} is not {what} of a {}x{} grid", excerpt(&json.to_string()), self.grid.height, self.grid.width)
    }

    pub fn cell(&self, json: &Json) -> Result<Square> {
        self.grid.inner(self.split(json, "a cell", 0)?).ok_or_else(|| self.off_grid(json, "a cell"))
    }

    pub fn cells(&self, json: &Json) -> Result<Vec<Square>> {
        list(json, "cells")?.iter().map(|cell| self.cell(cell)).collect()
    }

    /// The `cells` of an object, each once.
    pub fn distinct_cells(&self, json: &Json) -> Result<Vec<Square>> {
        Ok(without_repeats(&self.cells(&json["cells"])?))
    }

    /// The lists of two or more cells in a field.
    pub fn paths(&self, json: &Json) -> Result<Vec<Vec<Square>>> {
        let paths = list(json, "lines")?.iter().map(|path| self.cells(path));
        paths.filter(|path| !path.as_ref().is_ok_and(|cells| cells.len() < 2)).collect()
    }

    /// The two cells at an edge, in reading order.
    pub fn edge(&self, json: &Json) -> Result<[Square; 2]> {
        let (row, place) = self.split(json, "an edge", self.grid.width)?;
        let cells = match place - self.grid.width {
            ..0 => [(row, place - 1), (row, place)],
            column => [(row, column), (row + 1, column)],
        };
        if self.grid.holds(&cells) { Ok(cells) } else { Err(self.off_grid(json, "an inner edge")) }
    }

    /// The cells around a corner: four, or fewer at the border.
    pub fn corner(&self, json: &Json) -> Result<Vec<Square>> {
        let block = Frame::new(moved(self.split(json, "a corner", 1)?, (-1, -1)), (2, 2));
        let cells = Vec::from_iter(block.squares().filter(|&cell| self.grid.contains(cell)));
        if cells.is_empty() { Err(self.off_grid(json, "a corner")) } else { Ok(cells) }
    }

    /// The first cell that an outside clue sees, and the rows and columns that each step then goes on.
    pub fn sight(&self, clue: &Json) -> Result<(Square, Square)> {
        let place = moved(self.split(&clue["outerCell"], "a place outside the grid", 2)?, (-1, -1));
        let steps: &[Square] = match integer(&clue["diagonal"]) {
            Some(1) => &[(-1, 1), (1, -1)],
            Some(-1) => &[(1, 1), (-1, -1)],
            _ => &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)],
        };
        let entering = steps.iter().find_map(|&step| Some((self.grid.inner(moved(place, step))?, step)));
        let fault = || self.off_grid(&clue["outerCell"], "a place for a clue just outside");
        entering.filter(|_| !self.grid.contains(place)).ok_or_else(fault)
    }

    pub fn regions(&self) -> Result<Vec<Vec<Square>>> {
        let (labels, area) = (self.numbers("regions")?, self.grid.area());
        ensure!(labels.len() <= area, "it lists {} cells for a grid of {area}", labels.len());
        let labelled = labels.into_iter().zip(self.grid.squares()).filter(|(label, _)| *label >= 0);
        Ok(grouped(labelled).into_iter().map(|(_, region)| region).collect())
    }

    /// The sets of digits in `groups`, in ascending order, without those that the puzzle lacks.
    pub fn digit_groups(&self, puzzle: &Puzzle) -> Result<Vec<Vec<i64>>> {
        let members = |mask: &Json| {
            let mask = mask.as_u64().ok_or_else(|| fault!("a group must be a bit mask of digits"))?;
            Ok(puzzle.digits.clone().filter(|digit| mask >> digit & 1 == 1).collect())
        };
        let mut groups = self.list("groups")?.iter().map(members).collect::<Result<Vec<Vec<i64>>>>()?;
        groups.retain(|group| !group.is_empty());
        groups.sort();
        Ok(groups)
    }
}
