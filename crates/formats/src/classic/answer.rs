//! Answers as people type them, on boards with letters, holes, blank cells or several grids.

use super::symbols::{self, Style, Symbol, is_border, is_comment};
use super::{LONGEST_ANSWER, read_grid};
use crate::pasted;
use crate::reading::{ReadError, Result, ensure, fault};
use crate::text::excerpt;
use ninefold_syntax::program::{Cell, Grid};

const DASHES: [char; 2] = ['-', '–'];

/// The number of a line, and the cells on it.
type Row = (u32, Vec<Symbol>);

/// For each square, what a full or partial answer has there. Where cells may be blank, a dash is [`Grid::blank`].
///
/// Holes may be left out, and several grids may be given one after another.
pub fn read_answer(text: &str, grid: &Grid) -> Result<Vec<Option<i64>>> {
    if grid.is_rectangle() && grid.symbols.is_empty() && !grid.has_blanks {
        return read_grid(text, grid.height, grid.width, grid.lowest);
    }
    ensure!(text.len() <= LONGEST_ANSWER, "this is larger than {} MB, so it is no grid", LONGEST_ANSWER >> 20);
    let text = pasted::cleaned(text);
    let mut nearest: Option<(usize, ReadError)> = None;
    for style in Style::ALL {
        // A line of dashes may be a row of blank cells or a rule between boxes, and one of commas a row or a gap.
        for signs_of_rows in [&[][..], &[' '], &DASHES, &[' ', DASHES[0], DASHES[1]]] {
            let (rows, slip) = rows(&text, grid, style, signs_of_rows);
            let error = match placed(grid, &rows).and_then(|symbols| digits(grid, &symbols)) {
                Ok(digits) => return Ok(digits),
                Err(error) => slip.unwrap_or(error),
            };
            let count: usize = rows.iter().map(|row| row.1.len()).sum();
            let distance = count.abs_diff(grid.cells().count()).min(count.abs_diff(grid.area() as usize));
            if nearest.as_ref().is_none_or(|(least, _)| distance < *least) {
                nearest = Some((distance, error));
            }
        }
    }
    let blanks = if grid.has_blanks { ", and `-` for each blank one" } else { "" };
    let holes = if grid.holes.is_empty() { "" } else { "; holes may be left out" };
    let hint =
        format!("the grid has {} rows of {}; write `.` for each empty cell{blanks}{holes}", grid.height, grid.width);
    Err(nearest.map_or_else(|| fault!("this is not a grid"), |(_, error)| error).hint(hint))
}

/// The lines that hold only cells, and what is wrong with the first other line that is mostly cells. A line of
/// nothing but dashes or empty fields counts only if that is among the `signs_of_rows`.
fn rows(text: &str, grid: &Grid, style: Style, signs_of_rows: &[char]) -> (Vec<Row>, Option<ReadError>) {
    let has_large_digits = grid.symbols.is_empty() && grid.highest > 9;
    let symbol = |character: char| match grid.digit_shown_as(character) {
        Some(digit) => Some(Symbol::Number(digit)),
        None => Symbol::of(character).filter(|symbol| has_large_digits || !symbol.is_letter()),
    };
    let (mut rows, mut slip) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line)) {
        let is_dashes = line.chars().all(|c| DASHES.contains(&c) || c.is_whitespace() || symbols::is_bar(c));
        let is_rule = is_border(line) && !line.contains('.') && !(is_dashes && signs_of_rows.contains(&DASHES[0]));
        match style.cells_by(line, symbol) {
            _ if is_rule => {}
            Some(cells) if cells.iter().any(|&cell| cell != Symbol::Blank(' ')) => rows.push((number, cells)),
            Some(cells) if !cells.is_empty() && signs_of_rows.contains(&' ') => rows.push((number, cells)),
            Some(_) => {}
            None => {
                let signs = line.chars().filter(|&c| c.is_alphanumeric() || ".-,;\t".contains(c));
                let (strays, cells): (Vec<char>, Vec<char>) =
                    signs.partition(|&c| c.is_alphanumeric() && symbol(c).is_none());
                let error = match strays[..] {
                    _ if cells.len() < strays.len().max(2) => continue,
                    [stray] => fault!("`{stray}` in `{}` is neither a digit nor an empty cell", excerpt(line.trim())),
                    _ => fault!("`{}` is not a row of digits and empty cells", excerpt(line.trim())),
                };
                slip.get_or_insert(error.at((number, 1)));
            }
        }
    }
    (rows, slip)
}

/// The symbol in each square.
fn placed(grid: &Grid, rows: &[Row]) -> Result<Vec<Symbol>> {
    let (width, (part_height, part_width)) = (grid.width as usize, grid.part_size);
    let squares = Vec::from_iter(grid.squares());
    let of_part = |&(top, left): &(u32, u32)| {
        let starts = (top..top + part_height).map(move |row| (row - 1) * grid.width + left - 1);
        starts.map(move |start| Vec::from_iter((start..start + part_width).map(Cell)))
    };
    let is_grid_by_grid = rows.len() == grid.parts.len() * part_height as usize
        && (rows.len() != grid.height as usize || rows.iter().all(|row| row.1.len() == part_width as usize));
    let has_cell = |row: &&[Cell]| rows.len() == grid.height as usize || row.iter().any(|&it| !grid.is_hole(it));
    let lanes: Vec<Vec<Cell>> = match rows.len() {
        1 => vec![squares],
        _ if is_grid_by_grid => grid.parts.iter().flat_map(of_part).collect(),
        _ => squares.chunks(width).filter(has_cell).map(<[_]>::to_vec).collect(),
    };
    ensure!(rows.len() == lanes.len(), "this answer has {} rows, not {}", rows.len(), lanes.len());
    let mut symbols = vec![Symbol::Blank(' '); grid.area() as usize];
    for ((line, row), lane) in rows.iter().zip(&lanes) {
        let cells = Vec::from_iter(lane.iter().copied().filter(|&square| !grid.is_hole(square)));
        // Holes at the end of a row may be left out, even if those before them are written.
        let through_last = lane.iter().rposition(|&square| !grid.is_hole(square)).map_or(0, |last| last + 1);
        // A spreadsheet may end each row with a separator.
        let has_margin = row.get(lane.len()..).is_some_and(|rest| rest.iter().all(|&it| it == Symbol::Blank(' ')));
        let places = match if has_margin { lane.len() } else { row.len() } {
            length if length == cells.len() => &cells,
            length if (through_last..=lane.len()).contains(&length) => lane,
            length => {
                let whole = if rows.len() == 1 { "answer" } else { "row" };
                return Err(fault!("this {whole} has {length} cells, not {}", cells.len()).at((*line, 1)));
            }
        };
        for (&place, &symbol) in places.iter().zip(row) {
            match (symbols[place.index()], symbol) {
                (Symbol::Blank(_), _) => symbols[place.index()] = symbol,
                (_, Symbol::Blank(_)) => {}
                (earlier, _) if earlier == symbol => {}
                _ => return Err(fault!("two grids share {}, but differ there", grid.name(place)).at((*line, 1))),
            }
        }
    }
    Ok(symbols)
}

fn digits(grid: &Grid, symbols: &[Symbol]) -> Result<Vec<Option<i64>>> {
    let mut digits = symbols::digits(symbols, grid.highest.max(0) as usize, grid.lowest);
    for ((square, symbol), digit) in grid.squares().zip(symbols).zip(&mut digits) {
        let (blank, highest) = (grid.blank(), grid.symbol(grid.highest));
        ensure!(*digit != Some(blank), "{} holds {blank}, but the highest digit is {highest}", grid.name(square));
        if grid.has_blanks && matches!(symbol, Symbol::Blank(sign) if DASHES.contains(sign)) {
            *digit = Some(blank);
        }
    }
    Ok(digits)
}
