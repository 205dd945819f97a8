//! Grids that are written on one line each, perhaps among other fields.

use super::symbols::{Style, Symbol, is_border, is_comment};
use super::{Found, Grid, SIDES};
use crate::{ReadError, Result};

const CLASSIC_CELLS: usize = 81;
/// A word of this many cells is too long for a row, so it is meant as a grid.
const LONGER_THAN_A_ROW: usize = 26;

/// Whether one of the first lines has an unbroken word that can only be a whole grid.
pub fn is_surely_list(text: &str) -> bool {
    let whole_grid = |(_, word): (u32, &str)| word.len() >= LONGER_THAN_A_ROW && from_word(word).is_ok();
    text.lines().filter(|line| !is_comment(line)).take(20).any(|line| grid_word(line).is_some_and(whole_grid))
}

/// A grid or an error for each line that is meant as one.
pub fn read(text: &str) -> Found {
    let content = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line));
    let mut found: Found = content.filter_map(|(number, line)| Some((number, from_line(number, line)?))).collect();
    // Short runs of digits above the list are its title.
    let is_heading = |(number, grid): &(u32, Result<Grid>)| {
        grid.is_err() && text.lines().nth(*number as usize - 1).is_some_and(|line| line.len() < 16)
    };
    if found.len() > 1 && is_heading(&found[0]) {
        drop(found.remove(0));
    }
    found
}

fn from_line(number: u32, line: &str) -> Option<Result<Grid>> {
    let word = grid_word(line).map(|(column, word)| from_word(word).map_err(|error| place(error, number, column)));
    if let Some(Ok(grid)) = word {
        return Some(Ok(grid));
    }
    let spaced = Some(line).filter(|line| line.chars().count() == CLASSIC_CELLS && !line.contains(['.', '0']));
    let spaced = spaced.and_then(|line| line.chars().map(Symbol::of).collect::<Option<Vec<_>>>());
    let readings = spaced.into_iter().chain(Style::ALL.iter().filter_map(|style| style.cells(line)));
    let is_grid = |cells: &Vec<Symbol>| {
        !cells.iter().any(|cell| cell.is_letter()) && cells.iter().any(|cell| matches!(cell, Symbol::Number(_)))
    };
    let readings: Vec<_> = readings.filter(is_grid).collect();
    let mut grids = readings.iter().map(|cells| Grid::new(cells));
    grids.clone().find(Result::is_ok).or(word).or_else(|| grids.next().filter(|_| line.trim().len() > 4))
}

/// Moves an error from its place in a word to its place in the text.
fn place(error: ReadError, line: u32, column: u32) -> ReadError {
    let within = error.position.map_or(0, |(_, within)| within - 1);
    ReadError { position: Some((line, column + within)), ..error }
}

/// The first word that is long enough for a grid and not prose, with its column.
fn grid_word(line: &str) -> Option<(u32, &str)> {
    let mut column = 1;
    for word in line.split(|c: char| c.is_whitespace() || ":,;#|\"".contains(c)) {
        let length = word.chars().count();
        let letters = word.chars().filter(char::is_ascii_alphabetic).count();
        let is_cells = word.chars().filter(|&c| Symbol::of(c).is_some_and(|s| !s.is_letter())).count() > length * 3 / 4
            || (length >= 100 && letters + word.matches(['.', '0', '-', '_']).count() > 0 && !word.contains('/'));
        let is_rule = is_border(word) && word.contains(['-', '=', '_', '─']);
        if length >= SIDES.start().pow(2) && is_cells && !is_rule {
            return Some((column, word));
        }
        column += length as u32 + 1;
    }
    None
}

fn from_word(word: &str) -> Result<Grid> {
    let needs_letters = word.len() >= 100;
    let symbol = |(column, character): (u32, char)| {
        Symbol::of(character).filter(|symbol| needs_letters || !symbol.is_letter()).ok_or_else(|| {
            ReadError::new(format!("`{character}` is neither a digit nor an empty cell"))
                .hint("write `.` or `0` for an empty cell")
                .at((1, column))
        })
    };
    Grid::new(&(1..).zip(word.chars()).map(symbol).collect::<Result<Vec<_>>>()?)
}
