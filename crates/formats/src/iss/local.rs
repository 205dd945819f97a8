//! Givens, cages, dots and lines.

use super::board::{Board, require, within};
use super::clues::listed;
use super::items::{Item, number};
use crate::puzzle::{Cell, Clue, Value, call, without_repeats};
use crate::{ReadError, Result};

/// The types whose arguments are one list of cells, as their rules' are.
const PLAIN: [(&str, &str); 6] = [
    ("Thermo", "thermo"),
    ("Renban", "renban"),
    ("Palindrome", "palindrome"),
    ("Zipper", "zipper"),
    ("Between", "between_line"),
    ("DoubleArrow", "double_arrow"),
];

/// The clue for an item, or `None` if its type is not one of these.
pub fn clue(board: &Board, item: &Item) -> Result<Option<Clue>> {
    let cells = |from| board.cells(item.arguments_from(from));
    let kind = item.kind();
    if let Some(&(_, rule)) = PLAIN.iter().find(|(name, _)| *name == kind) {
        return Ok(Some(call!(rule, cells(0)?)));
    }
    Ok(Some(match kind {
        "Given" => {
            let marks = item.arguments.iter().map(|given| self::given(board, given));
            call!("pencil_marks", Value::Map(marks.collect::<Result<_>>()?))
        }
        "AllDifferent" => call!("no_repeats", without_repeats(&cells(0)?)),
        "Cage" => cage(cells(1)?, if item.argument(0).is_empty() { 0 } else { item.number(0)? }),
        "Sum" => sum(item, cells(1)?)?,
        "EqualSum" => {
            let segments = item.arguments.split(|name| name == "-").map(|names| board.cells(names));
            call!("equal_sums", segments.collect::<Result<Vec<_>>>()?)
        }
        "RellikCage" => call!("rellik_cage", cells(1)?, item.number(0)?),
        "EqualityCage" => {
            require(item.arguments.len().is_multiple_of(2), "it needs an even number of cells")?;
            call!("equality_cage", cells(0)?)
        }
        "Lunchbox" => call!("lunchbox", cells(1)?, item.number(0)?),
        "ContainAtLeast" => call!("contains", cells(1)?, item.numbers(0)?),
        "ContainExact" => call!("contains_exactly", cells(1)?, item.numbers(0)?),
        "LookAndSay" => call!("look_and_say", cells(1)?, look_and_say(item.argument(0))?),
        "Quad" => quadruple(board, item)?,
        "SameValues" => same_values(cells(1)?, item.number(0)?)?,
        "CountingCircles" => call!("counting_circles", without_repeats(&cells(0)?)),
        "CountDistinct" => call!("distinct_counter", board.cell(item.argument(0))?, cells(1)?),
        "Indexing" => indexing(board, item.argument(0), cells(1)?)?,
        "ValueIndexing" => {
            call!("value_indexer", board.cell(item.argument(0))?, board.cell(item.argument(1))?, cells(2)?)
        }
        "WhiteDot" => dots(board, &cells(0)?, |a, b| call!("white_dot", a, b))?,
        "BlackDot" => dots(board, &cells(0)?, |a, b| call!("black_dot", a, b))?,
        "X" => dots(board, &cells(0)?, |a, b| call!("xv", a, b, 10))?,
        "V" => dots(board, &cells(0)?, |a, b| call!("xv", a, b, 5))?,
        "GreaterThan" => dots(board, &cells(0)?, |a, b| call!("greater_than", a, b))?,
        "Whisper" => match item.number(0) {
            Ok(difference) => call!("whisper", cells(1)?, Value::named("difference", difference)),
            Err(_) => call!("whisper", cells(0)?, Value::named("difference", 5)),
        },
        "Modular" => {
            require(item.number(0)? >= 1, "the modulus must be at least 1")?;
            call!("modular_line", cells(1)?, Value::named("modulus", item.number(0)?))
        }
        "Entropic" => board.needs_one_to_nine().and(cells(0)).map(|line| call!("entropic_line", line))?,
        "Lockout" => call!("lockout_line", cells(1)?, Value::named("difference", item.number(0)?.max(1))),
        "Arrow" => call!("arrow", vec![board.cell(item.argument(0))?], cells(1)?),
        "PillArrow" => pill_arrow(board, cells(1)?, item.number(0)?)?,
        "RegionSumLine" => {
            require(board.group("CC").is_none(), "this cannot be combined with `ChaosConstruction`")?;
            call!("region_sum_line", cells(0)?)
        }
        "SumLine" => {
            let total = i64::from(within(item.number(0)?, 1, 30, "the total")?);
            match item.arguments_from(1) {
                [names @ .., last] if last == "LOOP" => {
                    call!("sum_line", board.cells(names)?, total, Value::named("closed", Value::name("true")))
                }
                names => call!("sum_line", board.cells(names)?, total),
            }
        }
        _ => return Ok(None),
    }))
}

/// A cell and its one digit, or a list of its digits.
fn given(board: &Board, text: &str) -> Result<(Cell, Value)> {
    let mut parts = text.split(['_']);
    let cell = board.cell(parts.next().unwrap_or_default())?;
    let digits = parts.try_fold(0, |digits, digit| Ok(digits | 1 << board.value(number(digit)?)?))?;
    Ok((cell, listed(digits)))
}

fn cage(cells: Vec<Cell>, total: i64) -> Clue {
    let distinct = without_repeats(&cells);
    match total {
        0 => call!("cage", distinct),
        _ if distinct.len() == cells.len() => call!("cage", cells, total),
        // A cell listed twice counts twice in the total, and is no repeat of itself.
        _ => Clue::All(vec![call!("no_repeats", distinct), call!("sum_cage", cells, total)]),
    }
}

fn sum(item: &Item, cells: Vec<Cell>) -> Result<Clue> {
    let Some((total, weights)) = item.argument(0).split_once("_=_") else {
        return Ok(call!("sum_cage", cells, item.number(0)?));
    };
    let weights = weights.split('_').map(number).collect::<Result<Vec<_>>>()?;
    require(weights.len() == cells.len(), format_args!("{} coefficients for {} cells", weights.len(), cells.len()))?;
    require(weights.iter().all(|weight| weight.abs() <= 100), "a coefficient must be from -100 to 100")?;
    Ok(call!("weighted_sum", cells, weights, number(total)?))
}

fn look_and_say(clue: &str) -> Result<Vec<Vec<i64>>> {
    let digits: Option<Vec<i64>> = clue.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect();
    let digits = digits.filter(|digits| !digits.is_empty() && digits.len().is_multiple_of(2));
    let digits = digits.ok_or_else(|| ReadError::new("the clue must be pairs of digits: a count, then a value"))?;
    let counted: Vec<i64> = digits.chunks(2).filter(|pair| pair[0] > 0).map(|pair| pair[1]).collect();
    require(without_repeats(&counted) == counted, "a value is counted twice")?;
    Ok(digits.chunks(2).map(<[i64]>::to_vec).collect())
}

fn quadruple(board: &Board, item: &Item) -> Result<Clue> {
    let corner = board.cell(item.argument(0))?;
    let cells: Option<Vec<Cell>> = [(0, 0), (0, 1), (1, 0), (1, 1)].iter().map(|&by| board.shift(corner, by)).collect();
    let cells = cells.ok_or_else(|| ReadError::new("its 2x2 block does not fit in the grid"))?;
    let digits = item.arguments_from(1).iter().map(|digit| board.value(number(digit)?)).collect::<Result<Vec<_>>>()?;
    require(!digits.is_empty(), "its values are missing")?;
    Ok(call!("quadruple", cells, digits))
}

fn same_values(cells: Vec<Cell>, parts: i64) -> Result<Clue> {
    let even = usize::try_from(parts).ok().filter(|&parts| parts > 0 && cells.len().is_multiple_of(parts));
    let parts = even.ok_or_else(|| ReadError::new(format!("{} cells do not make {parts} equal parts", cells.len())))?;
    Ok(match cells.len() / parts {
        1 => call!("all_equal", cells),
        size => call!("same_digits", cells.chunks(size).collect::<Vec<_>>()),
    })
}

fn indexing(board: &Board, kind: &str, cells: Vec<Cell>) -> Result<Clue> {
    board.needs_sudoku()?;
    require(cells.iter().all(|cell| matches!(cell, Cell::Grid { .. })), "only grid cells can index")?;
    match kind {
        "C" => Ok(call!("column_indexer", cells)),
        "R" => Ok(call!("row_indexer", cells)),
        _ => Err(ReadError::new("the first argument must be `R` or `C`")),
    }
}

/// A mark between every two neighbours among the cells, the earlier one first.
fn dots(board: &Board, cells: &[Cell], mark: fn(Cell, Cell) -> Clue) -> Result<Clue> {
    let cells = without_repeats(cells);
    let pairs = cells.iter().enumerate().flat_map(|(index, &a)| cells[index + 1..].iter().map(move |&b| (a, b)));
    let touching =
        pairs.filter(|&(a, b)| board.offset(a, b).is_some_and(|(down, right)| down.abs() + right.abs() == 1));
    let marks: Vec<Clue> = touching.map(|(a, b)| mark(a, b)).collect();
    require(!marks.is_empty(), "no two of its cells are neighbours").map(|()| Clue::All(marks))
}

fn pill_arrow(board: &Board, mut cells: Vec<Cell>, size: i64) -> Result<Clue> {
    let size = within(size, 2, 3, "the length of the pill")? as usize;
    require(cells.len() > size, "its line is missing")?;
    let (pill, line) = cells.split_at_mut(size);
    pill.sort_unstable();
    let joined = pill.windows(2).all(|pair| matches!(board.offset(pair[0], pair[1]), Some((0, 1) | (1, 0 | 1))));
    require(joined, "the pill must read to the right or downwards, without gaps")?;
    Ok(call!("arrow", &*pill, &*line))
}
