//! Clues outside the grid.

use super::board::{Board, require, within};
use super::items::{Item, number};
use crate::puzzle::{Cell, Clue, Value, call};
use crate::{ReadError, Result};

pub fn is_outside(item: &Item) -> bool {
    ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank", "Sandwich", "LittleKiller"]
        .contains(&item.kind())
}

pub fn clue(board: &Board, item: &Item, allows_rank_ties: bool) -> Result<Clue> {
    board.needs_sudoku()?;
    let rule = match item.kind() {
        "Sandwich" => {
            let [(start, toward), _] = ends(board, item.argument(1))?;
            return Ok(call!("sandwich", start, Value::name(toward), item.number(0)?));
        }
        "LittleKiller" => {
            let start = board.cell(item.argument(1))?;
            return Ok(call!("little_killer", start, Value::name(diagonal_from(board, start)?), item.number(0)?));
        }
        "XSum" => "x_sum",
        "Skyscraper" => "skyscraper",
        "HiddenSkyscraper" => "hidden_skyscraper",
        "NumberedRoom" => "numbered_room",
        _ => "full_rank",
    };
    let mut clues = Vec::new();
    for ((start, toward), text) in ends(board, item.argument(0))?.into_iter().zip(item.arguments_from(1)) {
        if text.is_empty() {
            continue;
        }
        let clue = number(text)?;
        require(clue > 0 || !["x_sum", "skyscraper", "full_rank"].contains(&rule), "the clue must be at least 1")?;
        let mut arguments = vec![start.into(), Value::name(toward), clue.into()];
        if rule == "full_rank" && allows_rank_ties {
            arguments.push(Value::named("ties", Value::name("true")));
        }
        clues.push(Clue::Call(rule, arguments));
    }
    require(!clues.is_empty(), "its clue is missing").map(|()| Clue::All(clues))
}

/// Where a line such as `R3` starts and which way it runs, from the left or top and then from the other end.
fn ends(board: &Board, line: &str) -> Result<[(Cell, &'static str); 2]> {
    let (height, width) = (board.puzzle.height, board.puzzle.width);
    match line.split_at_checked(1) {
        Some(("R" | "r", row)) => {
            let row = within(number(row)?, 1, height.into(), "the row")? - 1;
            Ok([(Cell::Grid { row, column: 0 }, "right"), (Cell::Grid { row, column: width - 1 }, "left")])
        }
        Some(("C" | "c", column)) => {
            let column = within(number(column)?, 1, width.into(), "the column")? - 1;
            Ok([(Cell::Grid { row: 0, column }, "down"), (Cell::Grid { row: height - 1, column }, "up")])
        }
        _ => Err(ReadError::new("it must name a row or a column, such as R3 or C7")),
    }
}

/// ISS gives each diagonal of two or more cells one name: the first of its ends in this order of sides.
fn diagonal_from(board: &Board, start: Cell) -> Result<&'static str> {
    let (bottom, right) = (board.puzzle.height - 1, board.puzzle.width - 1);
    let toward = match start {
        _ if bottom == 0 || right == 0 => None,
        Cell::Grid { row, column: 0 } if row < bottom => Some("down_right"),
        Cell::Grid { row, column } if column == right && 0 < row && row < bottom => Some("up_left"),
        Cell::Grid { row: 0, .. } => Some("down_left"),
        Cell::Grid { row, column } if row == bottom && 0 < column && column < right => Some("up_right"),
        _ => None,
    };
    toward.ok_or_else(|| ReadError::new("no diagonal starts at this cell"))
}
