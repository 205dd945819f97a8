//! 9x9 grids that list each cell's candidates.

use super::grid::{Found, Grid};
use super::symbols::{is_bar, is_border, is_comment};

const SIDE: usize = 9;

/// A lone candidate is a given, and all nine say nothing.
fn grid(cells: Vec<Vec<i64>>) -> Grid {
    let digits = cells.iter().map(|cell| cell.first().copied().filter(|_| cell.len() == 1)).collect();
    let marks = cells.into_iter().enumerate().filter(|(_, cell)| ![1, SIDE].contains(&cell.len())).collect();
    Grid { side: SIDE, digits, marks, lowest: 1, ..Grid::default() }
}

/// 729 characters, in which each digit of each cell has a slot of its own.
pub fn in_slots(word: &str) -> Option<Grid> {
    slots(word).map(grid)
}

/// The candidates of each cell in such a word.
pub fn slots(word: &str) -> Option<Vec<Vec<i64>>> {
    let cell = |slots: &[u8]| {
        let filled = (b'1'..).zip(slots).filter(|(_, held)| !b".0".contains(held));
        filled.map(|(digit, &held)| (held == digit).then_some(i64::from(digit - b'0'))).collect()
    };
    Some(word).filter(|word| word.len() == SIDE.pow(3))?.as_bytes().chunks(SIDE).map(cell).collect()
}

/// Rows with a run of rising digits for each cell, as HoDoKu and SudoCue write them. In a saved game, `u` marks the
/// player's digits. Those and the candidates are then progress, which is no part of the puzzle.
pub fn in_rows(text: &str) -> Option<Found> {
    let is_row = |line: &str| line.contains(|c: char| c.is_ascii_digit()) && !is_comment(line) && !is_border(line);
    let is_run = |word: &&str| {
        let digits = word.strip_prefix('u').unwrap_or(word).as_bytes();
        !digits.is_empty()
            && digits.is_sorted_by(|a, b| a < b)
            && digits.iter().all(|digit| (b'1'..=b'9').contains(digit))
    };
    let mut rows: Vec<(u32, Vec<&str>)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| is_row(line)) {
        let words =
            Vec::from_iter(line.split(|c: char| c.is_whitespace() || is_bar(c)).filter(|word| !word.is_empty()));
        if words.len() == SIDE && words.iter().all(is_run) {
            rows.push((number, words));
        } else if number > 1 {
            // Only a title may hold other digits.
            return None;
        }
    }
    let read = |rows: &[(u32, Vec<&str>)]| {
        let words = || rows.iter().flat_map(|(_, words)| words);
        let is_game = words().any(|word| word.starts_with('u'));
        let cell = |word: &&str| match is_game && word.len() > 1 {
            true => Vec::from_iter(1..=SIDE as i64),
            false => word.bytes().map(|digit| i64::from(digit - b'0')).collect(),
        };
        (rows[0].0, Ok(grid(words().map(cell).collect())))
    };
    let has_runs = rows.iter().flat_map(|(_, words)| words).any(|word| word.len() > 1);
    (has_runs && rows.len().is_multiple_of(SIDE)).then(|| rows.chunks(SIDE).map(read).collect())
}
