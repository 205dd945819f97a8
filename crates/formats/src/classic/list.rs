//! Grids that are written on one line each, perhaps among other fields.

use super::candidates;
use super::grid::{Found, Grid, SIDES};
use super::symbols::{Style, Symbol, is_border, is_comment};
use crate::reading::{ReadError, Reading, Result, fault};

const CLASSIC_CELLS: usize = 81;
/// The cells of a 10x10 grid.
const NEEDS_LETTERS: usize = 100;
/// A word of this many cells is too long for a row, so it is meant as a grid.
const LONGER_THAN_A_ROW: usize = 26;

/// Whether one of the first lines has an unbroken word that can only be a whole grid.
pub fn is_surely_list(text: &str) -> bool {
    let whole_grid = |(_, word): (u32, &str)| word.len() >= LONGER_THAN_A_ROW && from_word(word).is_ok();
    text.lines().filter(|line| !is_comment(line)).take(20).flat_map(grid_words).any(whole_grid)
}

/// A grid or an error for each line that is meant as one.
pub fn read(text: &str) -> Found {
    let list = List::like(text);
    let grid = |(number, line)| Some((number, list.grid(number, line)?));
    let mut found: Found = (1..).zip(text.lines()).filter_map(grid).collect();
    // Short runs of digits above the list are its title.
    let is_heading = |(number, grid): &(u32, Result<Grid>)| {
        grid.is_err() && text.lines().nth(*number as usize - 1).is_some_and(|line| line.len() < 16)
    };
    if found.len() > 1 && is_heading(&found[0]) {
        drop(found.remove(0));
    }
    found
}

/// The form of a list of classic grids, by which its further lines can be read one at a time.
#[derive(Clone, Copy, Debug)]
pub struct List {
    has_solutions: bool,
}

impl List {
    /// How many lines of content tell a list from one puzzle in long rows, such as the pencil marks of a 25x25.
    pub const HEAD: usize = 32;

    /// Whether a line counts towards [`HEAD`](Self::HEAD).
    pub fn is_content(line: &str) -> bool {
        !line.trim().is_empty() && !is_comment(line)
    }

    /// The puzzle on a further line, if one is meant.
    pub fn line(self, number: u32, line: &str) -> Option<Result<Reading>> {
        Some(match self.grid(number, line.trim_end_matches('\u{1a}'))? {
            Ok(grid) => Ok(Reading { line: Some(number), ..grid.into_reading() }),
            Err(error) => Err(error.at((number, 1))),
        })
    }

    pub(crate) fn like(text: &str) -> List {
        List { has_solutions: text.lines().take(20).any(|line| grid_words(line).count() > 1) }
    }

    fn grid(self, number: u32, line: &str) -> Option<Result<Grid>> {
        if line.is_empty() || is_comment(line) {
            return None;
        }
        let grid = from_line(number, line)?;
        // Where lines hold a puzzle and its solution, one that has lost its puzzle must not pass as solved.
        if self.has_solutions && grid.as_ref().is_ok_and(Grid::is_full) && grid_words(line).count() == 1 {
            return Some(Err(fault!("this line has a completed grid, but no puzzle beside it as the others do",)));
        }
        Some(grid)
    }
}

fn from_line(number: u32, line: &str) -> Option<Result<Grid>> {
    let mut words =
        grid_words(line).map(|(column, word)| from_word(word).map_err(|error| place(error, number, column)));
    let word = words.next();
    match word {
        // The solution may stand before its puzzle.
        Some(Ok(grid)) if grid.is_full() => {
            return words.find(|other| !other.as_ref().is_ok_and(Grid::is_full)).or(Some(Ok(grid)));
        }
        Some(Ok(grid)) => return Some(Ok(grid)),
        _ => {}
    }
    let readings = with_any_blank(line).into_iter().chain(Style::ALL.iter().filter_map(|style| style.cells(line)));
    let is_grid = |cells: &Vec<Symbol>| {
        !cells.iter().any(|cell| cell.is_letter()) && cells.iter().any(|cell| matches!(cell, Symbol::Number(_)))
    };
    let readings: Vec<_> = readings.filter(is_grid).collect();
    let mut grids = readings.iter().map(|cells| Grid::new(cells));
    grids.clone().find(Result::is_ok).or(word).or_else(|| grids.next().filter(|_| line.trim().len() > 4))
}

/// The cells of a 9x9 in which one character, whichever it is, stands for every empty cell.
fn with_any_blank(line: &str) -> Option<Vec<Symbol>> {
    // Fewer could be slips in a completed grid.
    const FEWEST_BLANKS: usize = 9;
    let blank = line.chars().find(|c| !c.is_ascii_digit())?;
    let symbol =
        |c| if c == blank { Some(Symbol::Blank(c)) } else { Symbol::of(c).filter(|_| ('1'..='9').contains(&c)) };
    let cells: Vec<Symbol> = line.chars().map(symbol).collect::<Option<_>>()?;
    (cells.len() == CLASSIC_CELLS && line.matches(blank).count() >= FEWEST_BLANKS && !",;\t".contains(blank))
        .then_some(cells)
}

/// Moves an error from its place in a word to its place in the text.
fn place(error: ReadError, line: u32, column: u32) -> ReadError {
    let within = error.position.map_or(0, |(_, within)| within - 1);
    ReadError { position: Some((line, column + within)), ..error }
}

/// The words that are long enough for a grid and are not prose, each with its column.
fn grid_words(line: &str) -> impl Iterator<Item = (u32, &str)> {
    let words = line.split(|c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';' | '#' | '|' | '"'));
    let placed = words
        .scan(1, |column, word| Some((std::mem::replace(column, *column + word.chars().count() as u32 + 1), word)));
    placed.filter(|(_, word)| {
        let length = word.chars().count();
        let plain_cells = word.chars().filter(|&c| Symbol::of(c).is_some_and(|symbol| !symbol.is_letter())).count();
        let is_lettered = length >= NEEDS_LETTERS && !word.contains('/');
        length >= SIDES.start().pow(2) && (plain_cells > length * 3 / 4 || is_lettered) && !is_border(word)
    })
}

/// The cells of a large grid that takes two characters for each, as in `..0216`.
pub fn in_pairs(word: &str) -> Option<Vec<Symbol>> {
    let side = (word.len() / 2).isqrt();
    let cell = |pair: &[u8]| match *pair {
        [b'.', b'.'] => Some(Symbol::Blank('.')),
        [tens @ b'0'..=b'2', units @ b'0'..=b'9'] => Some(Symbol::Number(i64::from(10 * (tens - b'0') + units - b'0'))),
        _ => None,
    };
    Some(word).filter(|word| side > 9 && word.len() == 2 * side * side)?.as_bytes().chunks(2).map(cell).collect()
}

pub fn from_word(word: &str) -> Result<Grid> {
    if let Some(grid) = candidates::in_slots(word).map(Ok).or_else(|| Some(Grid::new(&in_pairs(word)?))) {
        return grid;
    }
    let needs_letters = word.chars().count() >= NEEDS_LETTERS;
    let mut cells = Vec::with_capacity(word.len());
    for character in word.chars() {
        let Some(symbol) = Symbol::of(character).filter(|symbol| needs_letters || !symbol.is_letter()) else {
            let error = fault!("`{character}` is neither a digit nor an empty cell");
            return Err(error.hint("write `.` or `0` for an empty cell").at((1, cells.len() as u32 + 1)));
        };
        cells.push(symbol);
    }
    Grid::new(&cells)
}
