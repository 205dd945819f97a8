//! Grids that are written one row to a line.

use super::grid::{Found, Grid, SIDES};
use super::symbols::{Style, Symbol, is_bar, is_border, is_comment};
use crate::reading::{ReadError, fault};
use crate::text::excerpt;
use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

/// A line that is not empty, a comment or a border.
pub struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
    /// Its cells, unless it is prose.
    pub cells: Option<Vec<Symbol>>,
}

impl Line<'_> {
    fn width(&self) -> usize {
        self.cells.as_ref().map_or(0, Vec::len)
    }

    /// Whether it is meant as a row, if perhaps with a slip.
    pub fn resembles_row(&self) -> bool {
        let count = |test: fn(char) -> bool| self.text.chars().filter(|&c| test(c)).count();
        let words = self.text.split(|c: char| c.is_whitespace() || is_bar(c) || ",;".contains(c));
        let is_cell = |word: &&str| word.len() <= 2 && !word.contains(char::is_alphabetic);
        let (cells, others): (Vec<_>, Vec<_>) = words.filter(|word| !word.is_empty()).partition(is_cell);
        (cells.len() >= 2 * others.len().max(1))
            || count(|c| c.is_ascii_digit() || "._".contains(c)) >= 3 + 3 * count(char::is_alphabetic)
    }
}

/// The lines that matter, read in one style.
pub fn lines(text: &str, style: Style) -> Vec<Line<'_>> {
    let content = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty() && !is_comment(line));
    let line = |(number, text)| Line { number, text, cells: style.cells(text).filter(|cells| are_cells(cells, style)) };
    let mut lines: Vec<Line> =
        content.map(line).filter(|line| line.width() > 0 || !line.text.trim().is_empty()).collect();

    // What looks like a border is a row if another of its width has the same sign for an empty cell.
    let filled = lines.iter().filter(|line| !is_border(line.text)).filter_map(|line| line.cells.as_ref());
    let signs = filled.flat_map(|row| row.iter().map(|&symbol| (row.len(), symbol)));
    let signs = LazyCell::new(|| HashSet::<_>::from_iter(signs));
    let is_row = |cells: &Vec<Symbol>| signs.contains(&(cells.len(), cells[0]));
    let kept: Vec<bool> =
        lines.iter().map(|line| !is_border(line.text) || line.cells.as_ref().is_some_and(is_row)).collect();
    drop(signs);
    let mut kept = kept.into_iter();
    lines.retain(|_| kept.next().unwrap_or(true));
    lines
}

/// Letters are cells only in a row long enough to need them, and as its label in a table.
fn are_cells(cells: &[Symbol], style: Style) -> bool {
    let labelled = usize::from(style != Style::Characters && cells.len() > 4);
    !cells.is_empty() && (cells.len() > 9 || !cells[labelled..].iter().any(|cell| cell.is_letter()))
}

/// The grids in the style that explains the text best, with an error for each stretch of rows that is no grid.
pub fn read(text: &str) -> Found {
    let mut best = (0, Vec::new());
    for style in Style::ALL {
        let mut lines = lines(text, style);
        let Some(width) = usual_width(&lines, style) else { continue };
        let width = trim_table(&mut lines, width, style);
        let found = grids(&lines, width);
        if !found.is_empty() && found.iter().all(|(_, grid)| grid.is_ok()) {
            return found;
        }
        let rows = lines.iter().filter(|line| line.width() == width).count();
        if rows > best.0 {
            best = (rows, found);
        }
    }
    aligned(text).unwrap_or(best.1)
}

fn usual_width(lines: &[Line], style: Style) -> Option<usize> {
    let has_letters = |line: &Line| line.cells.iter().flatten().any(|cell| cell.is_letter());
    let mut counts = BTreeMap::new();
    lines.iter().filter(|line| line.width() > 0).for_each(|line| *counts.entry(line.width()).or_insert(0) += 1);
    let (width, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    let rows = || lines.iter().filter(|line| line.width() == width);
    // One numeral to a cell cannot fill a grid above 9x9.
    let possible = style != Style::Characters || width <= 9 || rows().any(has_letters);
    let is_prose = count < 3 && rows().all(has_letters);
    (possible && !is_prose && (*SIDES.start()..=2 * SIDES.end()).contains(&width)).then_some(width)
}

/// Takes off what a spreadsheet puts around one grid: headings, row labels and empty margins. Gives the new width.
fn trim_table(lines: &mut Vec<Line>, mut width: usize, style: Style) -> usize {
    let counts_up = |symbols: &[Symbol]| {
        [Symbol::Number(0), Symbol::Number(1), Symbol::Letter('A')].contains(&symbols[0])
            && symbols.windows(2).all(|pair| match *pair {
                [Symbol::Number(a), Symbol::Number(b)] => b == a + 1,
                [Symbol::Letter(a), Symbol::Letter(b)] => b as u32 == a as u32 + 1,
                _ => false,
            })
    };
    let is_empty = |symbols: &[Symbol]| symbols.iter().all(|&symbol| symbol == Symbol::Blank(' '));
    loop {
        let rows: Vec<usize> = (0..lines.len()).filter(|&index| lines[index].width() == width).collect();
        let row = |index: usize| lines[index].cells.as_deref().unwrap_or_default();
        let column = |place: usize| Vec::from_iter(rows.iter().map(|&index| row(index)[place]));
        let (Some(&top), Some(&bottom)) = (rows.first(), rows.last()) else { return width };
        let has_corner = matches!(style, Style::Fields(_)) && is_empty(&row(top)[..1]) && counts_up(&row(top)[1..]);
        // An empty row or column may belong to the grid, so only one that keeps the grid from being square can go.
        let (too_tall, too_wide) = (rows.len() > width && rows.len() < 2 * width, rows.len() < width);
        if (has_corner && rows.len() > 1 && counts_up(&column(0)[1..])) || (too_tall && counts_up(row(top))) {
            lines.remove(top);
        } else if too_tall && is_empty(row(bottom)) != is_empty(row(top)) {
            lines.remove(if is_empty(row(top)) { top } else { bottom });
        } else if too_wide && width > *SIDES.start() && rows.len() >= *SIDES.start() {
            let labelled = rows.len() + 1 == width && counts_up(&column(0));
            let place = match (is_empty(&column(0)), is_empty(&column(width - 1))) {
                _ if labelled => 0,
                (false, true) if rows.len() == 9 => width - 1,
                (true, false) if rows.len() == 9 => 0,
                _ => return width,
            };
            rows.iter().for_each(|&index| _ = lines[index].cells.as_mut().map(|cells| cells.remove(place)));
            width -= 1;
        } else {
            return width;
        }
    }
}

fn grids(lines: &[Line], width: usize) -> Found {
    let mut found = Vec::new();
    let is_row = |line: &Line| line.width() == width;
    // A date or a number may stand above the first grid.
    let has_heading = lines.first().is_some_and(|line| !is_row(line))
        && lines[1..].iter().take_while(|line| is_row(line)).count().is_multiple_of(width);
    let belongs = |line: &Line| is_row(line) || line.resembles_row();
    let stretches =
        lines[usize::from(has_heading)..].split(|line| !belongs(line)).filter(|stretch| !stretch.is_empty());
    for stretch in stretches {
        if !SIDES.contains(&width) || !stretch.len().is_multiple_of(width) {
            let misfit = stretch.iter().find(|line| !is_row(line));
            let error = misfit.map_or_else(|| not_square(stretch, width), |line| bad_row(line, width));
            found.push((stretch[0].number, Err(error)));
            continue;
        }
        for rows in stretch.chunks(width) {
            let grid = match rows.iter().find(|line| !is_row(line)) {
                Some(line) => Err(bad_row(line, width)),
                None => Grid::new(&Vec::from_iter(rows.iter().flat_map(|line| line.cells.iter().flatten().copied()))),
            };
            found.push((rows[0].number, grid));
        }
    }
    found
}

fn not_square(rows: &[Line], width: usize) -> ReadError {
    fault!("this grid has {} rows of {width} cells", rows.len())
        .hint("a classic grid is square, from 4x4 to 25x25; write `.` or `0` for each empty cell")
}

pub fn bad_row(line: &Line, width: usize) -> ReadError {
    let is_stray =
        |c: char| (c.is_alphabetic() && width <= 9) || !(Symbol::of(c).is_some() || is_bar(c) || ",;\t\"".contains(c));
    let (column, error) = match (1..).zip(line.text.chars()).find(|&(_, c)| is_stray(c)) {
        Some((column, stray)) => (column, fault!("`{stray}` is neither a digit nor an empty cell")),
        None if line.width() == 0 => (1, fault!("`{}` is not a row of {width} cells", excerpt(line.text.trim()))),
        None => (1, fault!("this row has {} cells, and the others have {width}", line.width())),
    };
    error.hint("write `.` or `0` for each empty cell").at((line.number, column))
}

/// One grid whose empty cells are spaces, so that only its alignment tells the columns apart.
fn aligned(text: &str) -> Option<Found> {
    let is_row = |line: &str| line.chars().all(|c| matches!(c, '1'..='9' | ' ') || is_bar(c));
    let content = (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line) && !is_border(line));
    let mut rows: Vec<(u32, Vec<char>)> = Vec::new();
    for (number, line) in content {
        if is_row(line) {
            rows.push((number, line.chars().collect()));
        } else if rows.iter().all(|(_, row)| row.is_empty()) && line.contains(char::is_alphabetic) {
            rows.clear();
        } else {
            return None;
        }
    }
    // An empty line is a row with no givens if the grid needs one, and otherwise a gap between boxes.
    let first = rows.iter().position(|(_, row)| !row.is_empty())?;
    let last = rows.iter().rposition(|(_, row)| !row.is_empty())?;
    if rows.len() != 9 {
        rows = rows[first..=last].to_vec();
    }
    if rows.len() != 9 {
        rows.retain(|(_, row)| !row.is_empty());
    }
    if ![4, 6, 9].contains(&rows.len()) || !rows.iter().any(|(_, row)| row.contains(&' ')) {
        return None;
    }
    let places = cell_places(&rows)?;
    let cell = |row: &[char], place: usize| Symbol::of(row.get(place).copied().unwrap_or(' '));
    let cells = rows.iter().flat_map(|(_, row)| places.iter().map(|&place| cell(row, place)));
    Some(vec![(rows[0].0, Grid::new(&cells.collect::<Option<Vec<_>>>()?))])
}

/// The place of each column on a line: those that digits use if that is enough, or else a regular spacing.
fn cell_places(rows: &[(u32, Vec<char>)]) -> Option<Vec<usize>> {
    let side = rows.len();
    let longest = rows.iter().map(|(_, row)| row.len()).max()?;
    let places_of = |test: fn(char) -> bool| {
        let is_used = |&place: &usize| rows.iter().any(|(_, row)| row.get(place).is_some_and(|&c| test(c)));
        Vec::from_iter((0..longest).filter(is_used))
    };
    let (used, bars) = (places_of(|c| c.is_ascii_digit()), places_of(is_bar));
    if used.len() == side {
        return Some(used);
    }
    let spacings = [(0, 1), (0, 2), (1, 2), (1, 3)].into_iter().map(|(first, stride)| match &bars[..] {
        [] => Vec::from_iter((0..side).map(|column| first + stride * column)),
        _ => bars.windows(2).flat_map(|pair| (pair[0] + 1 + first..pair[1]).step_by(stride)).collect(),
    });
    spacings.into_iter().find(|places| places.len() == side && used.iter().all(|place| places.contains(place)))
}
