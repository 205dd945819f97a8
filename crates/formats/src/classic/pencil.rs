//! A player's pencil marks, with a run of candidates for each cell, on any board.

use super::symbols::{Symbol, is_bar, is_border, is_comment};
use super::{LONGEST_ANSWER, candidates};
use crate::pasted;
use crate::reading::{Result, fault};
use crate::text::excerpt;
use ninefold_syntax::program::Grid;

/// For each square, the digits that are written there. It is `None` if the text is no grid of pencil marks, as when no
/// cell has more than one digit.
pub fn read_pencil_marks(text: &str, grid: &Grid) -> Option<Result<Vec<Vec<i64>>>> {
    let text = pasted::cleaned(Some(text).filter(|text| text.len() <= LONGEST_ANSWER)?);
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line) && !is_border(line));
    let is_classic = (grid.height, grid.width, grid.lowest, grid.highest) == (9, 9, 1, 9);
    if let Some(slots) = lines().find_map(|(_, line)| candidates::slots(line.trim())).filter(|_| is_classic) {
        return Some(Ok(slots));
    }
    let readings = [None, Some('\t'), Some(';'), Some(',')].map(|separator| {
        Vec::from_iter(
            lines().map(|(number, line)| (number, fields(line, separator, grid))).filter(|row| is_row(&row.1, grid)),
        )
    });
    let is_whole = |row: &&Row| row.1.len() == grid.width as usize || row.1.len() == grid.cells().count();
    let rows = readings.into_iter().rev().max_by_key(|rows| rows.iter().filter(is_whole).count())?;
    let has_run = rows
        .iter()
        .filter(is_whole)
        .flat_map(|row| &row.1)
        .any(|field| run(field, grid).is_some_and(|run| run.len() > 1));
    let is_grid = 2 * rows.iter().map(|row| row.1.len()).sum::<usize>() > grid.cells().count();
    (has_run && is_grid).then(|| placed(&rows, grid))
}

/// The number of a line, and what it has for each cell.
type Row = (u32, Vec<String>);

/// The fields between separators, or with none the words between spaces and bars.
fn fields(line: &str, separator: Option<char>, grid: &Grid) -> Vec<String> {
    let mut is_quoted = false;
    let parts = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && separator.map_or(c.is_whitespace() || is_bar(c), |separator| c == separator)
    };
    let fields = line.split(parts).filter(|field| separator.is_some() || !field.is_empty());
    let mut fields = Vec::from_iter(fields.map(|field| field.trim().trim_matches(pasted::QUOTES).trim().to_string()));
    // A spreadsheet may save empty columns after the grid.
    while fields.len() > grid.width as usize && fields.pop_if(|last| last.is_empty()).is_some() {}
    fields
}

/// Whether a line is meant as cells, rather than as a title or a note.
fn is_row(fields: &[String], grid: &Grid) -> bool {
    let read = fields.iter().filter(|field| !field.is_empty() && run(field, grid).is_some()).count();
    let written = fields.iter().filter(|field| !field.is_empty()).count();
    2 * fields.len() > grid.part_size.1 as usize && 3 * read >= 2 * written.max(1)
}

/// The candidates of one cell, each once. Digits above 9 have commas between them.
fn run(field: &str, grid: &Grid) -> Option<Vec<i64>> {
    let digit =
        |symbol: &str| match symbol.parse::<char>().ok().map(|only| (grid.digit_shown_as(only), Symbol::of(only))) {
            _ if symbol == "-" && grid.has_blanks => Some(grid.blank()),
            Some((Some(digit), _) | (_, Some(Symbol::Number(digit)))) => {
                Some(digit).filter(|it| (grid.lowest..=grid.highest).contains(it))
            }
            _ => symbol.parse().ok().filter(|digit| (grid.lowest..=grid.highest).contains(digit)),
        };
    // SudoCue marks a player's digit with `u`, and a spreadsheet may write 12 as 12.0.
    let field = field.strip_prefix('u').filter(|_| grid.symbols.is_empty()).unwrap_or(field);
    let field = field.strip_suffix(".00").or(field.strip_suffix(".0")).unwrap_or(field);
    let symbols = match grid.symbols.is_empty() && (grid.highest > 9 || grid.lowest < 0) {
        true => Vec::from_iter(field.split([',', ' '])),
        false => Vec::from_iter(field.split_inclusive(|_| true).filter(|it| ![",", " "].contains(it))),
    };
    let is_empty =
        field.is_empty() || field == "0" || field.chars().all(|c| matches!(Symbol::of(c), Some(Symbol::Blank(_))));
    let digits: Option<Vec<i64>> = symbols.into_iter().map(digit).collect();
    let is_set = |digits: &Vec<i64>| (1..digits.len()).all(|at| !digits[..at].contains(&digits[at]));
    digits.filter(is_set).or(is_empty.then(Vec::new))
}

/// Holes may be left out.
fn placed(rows: &[Row], grid: &Grid) -> Result<Vec<Vec<i64>>> {
    let (squares, mut marks) = (Vec::from_iter(grid.squares()), vec![Vec::new(); grid.area() as usize]);
    let lanes = Vec::from_iter(squares.chunks(if rows.len() == 1 { squares.len() } else { grid.width as usize }));
    if rows.len() != lanes.len() {
        let error = fault!("these pencil marks have {} rows, but the grid has {}", rows.len(), lanes.len());
        return Err(
            error.hint("leave out any row of column numbers, and write `.` in each cell of a row with no marks")
        );
    }
    for ((number, fields), lane) in rows.iter().zip(lanes) {
        let cells = Vec::from_iter(lane.iter().filter(|&&cell| fields.len() == lane.len() || !grid.is_hole(cell)));
        if fields.len() != cells.len() {
            let error =
                fault!("this row of pencil marks has {} cells, but the grid's has {}", fields.len(), cells.len());
            return Err(error.at((*number, 1)).hint("put a space between cells, and write `.` for one with no marks"));
        }
        for (field, cell) in fields.iter().zip(cells) {
            let misread = || fault!("`{}` in {} is not a run of different digits", excerpt(field), grid.name(*cell));
            marks[cell.index()] = run(field, grid).ok_or_else(|| misread().at((*number, 1)))?;
        }
    }
    Ok(marks)
}
