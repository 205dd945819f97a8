//! Plain grids as people type and save them.

mod answer;
mod candidates;
mod grid;
mod list;
mod pencil;
mod rows;
mod saved;
mod symbols;

pub use answer::read_answer;
pub use grid::{Found, Grid, count};
pub use list::{List, in_pairs, is_surely_list};
pub use pencil::read_pencil_marks;
pub use saved::open_sudoku;

use crate::pasted;
use crate::reading::{ReadError, Reading, Result, ensure, fault};
use symbols::{Style, Symbol};

/// In bytes.
const LONGEST_ANSWER: usize = 1 << 20;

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
    let mut found = if list::is_surely_list(text) { list::read(text) } else { rows::read(text) };
    if count(&found) == 0 {
        let listed = list::read(text);
        // A grid with a bad row can have one that passes for a small grid.
        if found.is_empty() || 2 * count(&listed) > listed.len() {
            found = listed;
        }
    }
    if count(&found) == 0 {
        found = wrapped(text).unwrap_or(found);
    }
    found
}

/// A grid that stands alone as one word, as in a link.
pub fn word(word: &str) -> Result<Reading> {
    list::from_word(word).map(Grid::into_reading).map_err(ReadError::without_position)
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
    ensure!(text.len() <= LONGEST_ANSWER, "this is larger than {} MB, so it is no grid", LONGEST_ANSWER >> 20);
    let text = pasted::cleaned(text);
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
            None => fault!("this answer has {} cells, not {}", cells.len(), height * width),
            Some((line, cells)) => fault!("this row has {} cells, not {width}", cells.len()).at((*line, 1)),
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
            .map_or_else(|| fault!("this is not a grid"), |(_, error)| error)
            .hint(format!("the grid has {height} rows of {width}; write `.` for each empty cell"))),
    }
}
