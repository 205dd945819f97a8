//! Plain grids as people type and save them.

mod candidates;
mod list;
mod rows;
mod saved;
mod symbols;

use crate::puzzle::{Cell, Puzzle, Value, call};
use crate::{Format, ReadError, Reading, Result};
pub use list::{List, in_pairs};
pub use saved::open_sudoku;
use std::ops::RangeInclusive;
use symbols::{Style, Symbol};

const SIDES: RangeInclusive<usize> = 4..=25;
/// In bytes.
const LONGEST_ANSWER: usize = 1 << 20;

/// Grids and errors, each with the line on which it starts.
type Found = Vec<(u32, Result<Grid>)>;

/// A square grid of givens.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub side: usize,
    pub digits: Vec<Option<i64>>,
    /// The cells that are limited to several digits, by position.
    pub marks: Vec<(usize, Vec<i64>)>,
    lowest: i64,
    title: String,
    author: String,
}

impl Grid {
    fn new(cells: &[Symbol]) -> Result<Grid> {
        let side = cells.len().isqrt();
        if side * side != cells.len() || !SIDES.contains(&side) {
            return Err(ReadError::new(format!("this grid has {} cells", cells.len()))
                .hint("a 9x9 grid has 81; write `.` or `0` for each empty cell"));
        }
        if side <= 9 {
            symbols::no_letters(cells, side)?;
        }
        // Hexadecimal grids run from 0 to F, and so need another sign for an empty cell.
        let has = |test: fn(&Symbol) -> bool| cells.iter().any(test);
        let is_hexadecimal = side == 16
            && has(|cell| *cell == Symbol::Number(0))
            && has(|cell| matches!(cell, Symbol::Blank(_)))
            && !has(|cell| matches!(cell, Symbol::Letter('G'..='W') | Symbol::Number(16)));
        let lowest = i64::from(!is_hexadecimal);
        let digits = symbols::digits(cells, side, lowest);
        let allowed = lowest..=lowest + side as i64 - 1;
        match digits
            .iter()
            .enumerate()
            .find_map(|(index, digit)| Some(index).zip(digit.filter(|d| !allowed.contains(d))))
        {
            Some((index, digit)) => Err(ReadError::new(format!(
                "r{}c{} holds {digit}, but on {side}x{side} the digits are {lowest} to {}",
                index / side + 1,
                index % side + 1,
                allowed.end()
            ))
            .hint(format!("these {} cells were read as {side}x{side}: are some missing?", cells.len()))),
            None => Ok(Grid { side, digits, lowest, ..Grid::default() }),
        }
    }

    fn is_full(&self) -> bool {
        self.digits.iter().all(Option::is_some)
    }

    pub fn into_reading(self) -> Reading {
        let side = self.side as u32;
        let digits = self.lowest..=self.lowest + i64::from(side) - 1;
        let mut puzzle = Puzzle { title: self.title, author: self.author, digits, ..Puzzle::new(side, side) };
        let given = |(index, digit): (usize, &Option<i64>)| Some((Cell::nth(index, side), Value::Int((*digit)?)));
        let givens: Vec<_> = self.digits.iter().enumerate().filter_map(given).collect();
        puzzle.clues.push(puzzle.houses());
        if !givens.is_empty() {
            puzzle.clues.push(call!("givens", Value::Map(givens)));
        }
        let marks =
            Vec::from_iter(self.marks.into_iter().map(|(index, digits)| (Cell::nth(index, side), digits.into())));
        puzzle.clues.extend((!marks.is_empty()).then(|| call!("pencil_marks", Value::Map(marks))));
        puzzle.into_reading(Format::Classic)
    }
}

/// The grids in a text. It is empty if nothing there resembles one.
pub fn read(text: &str) -> Found {
    let text = &*saved::puzzle_section(text);
    let mut found = candidates::in_rows(text).unwrap_or_else(|| givens(text));
    if let [(line, Ok(grid))] = &mut found[..] {
        (grid.title, grid.author) =
            saved::header(text).unwrap_or_else(|| (title(text, *line).unwrap_or_default(), String::new()));
    }
    found
}

fn givens(text: &str) -> Found {
    let has_grid = |found: &Found| found.iter().any(|(_, grid)| grid.is_ok());
    let mut found = if list::is_surely_list(text) { list::read(text) } else { rows::read(text) };
    if !has_grid(&found) {
        let listed = list::read(text);
        // A grid with a bad row can have one that passes for a small grid.
        let good = listed.iter().filter(|(_, grid)| grid.is_ok()).count();
        if found.is_empty() || 2 * good > listed.len() {
            found = listed;
        }
    }
    if !has_grid(&found) {
        found = wrapped(text).unwrap_or(found);
    }
    found
}

/// A grid that stands alone as one word, as in a link.
pub fn word(word: &str) -> Result<Reading> {
    list::from_word(word).map(Grid::into_reading).map_err(|error| ReadError { position: None, ..error })
}

/// The 81 cells of one grid, broken over a few lines, or over several that are longer than its rows.
fn wrapped(text: &str) -> Option<Found> {
    let lines = rows::lines(text, Style::Characters);
    let parts: Vec<_> = lines.iter().filter_map(|line| Some((line.number, line.cells.as_ref()?))).collect();
    let cells: Vec<Symbol> = parts.iter().flat_map(|(_, cells)| cells.iter().copied()).collect();
    let is_broken_up = || parts.len() <= 4 || (parts.len() < 9 && parts[0].1.len() > 9);
    let grid = Grid::new(&cells).ok().filter(|grid| grid.side == 9 && is_broken_up())?;
    Some(vec![(parts[0].0, Ok(grid))])
}

/// The first line, if it is words above the grid and not the headings of a table.
fn title(text: &str, grid_line: u32) -> Option<String> {
    let first = text.lines().take(grid_line as usize - 1).find(|line| !line.trim().is_empty())?;
    let title = first.trim_matches(|c: char| c.is_whitespace() || "#,;\"".contains(c));
    let has_word = title.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
    // Excel states its separator as `sep=;`.
    (has_word && title != "sep=" && title.matches([',', ';', '\t']).count() < 3).then(|| title.to_owned())
}

/// The digits of a full or partial answer on a grid of a known size, in reading order.
///
/// A `0` is an empty cell unless `lowest`, the smallest digit, is 0 or less.
pub fn read_grid(text: &str, height: u32, width: u32, lowest: i64) -> Result<Vec<Option<i64>>> {
    if text.len() > LONGEST_ANSWER {
        return Err(ReadError::new(format!("this is larger than {} MB, so it is no grid", LONGEST_ANSWER >> 20)));
    }
    let text = crate::pasted::plain_lines(text);
    let (height, width) = (height as usize, width as usize);
    let side = height.max(width);
    let mut nearest: Option<(usize, ReadError)> = None;
    for style in Style::ALL {
        let lines = rows::lines(&text, style);
        let has_words = |cells: &[Symbol]| side <= 9 && cells.iter().any(|cell| cell.is_letter());
        let mut rows: Vec<_> = lines.iter().filter_map(|line| Some((line.number, line.cells.as_deref()?))).collect();
        rows.retain(|(_, cells)| !has_words(cells));
        // Only prose can be skipped: a row of the wrong length would shift the digits after it.
        let is_prose = |cells: &[Symbol]| cells.len() != width && cells.iter().all(|cell| cell.is_letter());
        if rows.len() > 1 {
            rows.retain(|(_, cells)| !is_prose(cells));
        }
        let cells: Vec<Symbol> = rows.iter().flat_map(|(_, cells)| cells.iter().copied()).collect();
        let misfit = rows.iter().find(|(_, cells)| !cells.len().is_multiple_of(width)).filter(|_| rows.len() > 1);
        let is_skipped = |line: &&rows::Line| line.resembles_row() && rows.iter().all(|row| row.0 != line.number);
        let error = match misfit {
            None if cells.len() == height * width => return Ok(symbols::digits(&cells, side, lowest)),
            None if cells.len() + width == height * width
                && let Some(slip) = lines.iter().find(is_skipped) =>
            {
                rows::bad_row(slip, width)
            }
            None => ReadError::new(format!("this answer has {} cells, not {}", cells.len(), height * width)),
            Some((line, cells)) => {
                ReadError::new(format!("this row has {} cells, not {width}", cells.len())).at((*line, 1))
            }
        };
        let distance = cells.len().abs_diff(height * width);
        if nearest.as_ref().is_none_or(|(least, _)| distance < *least) {
            nearest = Some((distance, error));
        }
    }
    match &wrapped(&text).unwrap_or_else(|| rows::read(&text))[..] {
        // Headings, labels and spaces for empty cells need the full reader, which knows only usual square grids.
        [(_, Ok(grid))] if (grid.side, grid.side, grid.lowest) == (height, width, lowest) => Ok(grid.digits.clone()),
        _ => Err(nearest
            .map_or_else(|| ReadError::new("this is not a grid"), |(_, error)| error)
            .hint(format!("the grid has {height} rows of {width}; write `.` for each empty cell"))),
    }
}
