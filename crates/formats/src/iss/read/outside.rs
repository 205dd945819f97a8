//! Clues outside the grid.

use super::items::{Item, number, within};
use super::setup::Setup;
use crate::grid::{Frame, Square};
use crate::iss::table::{Form, Type, diagonal_from};
use crate::puzzle::{Clue, Value, call};
use crate::reading::{Result, ensure, fault};

pub fn clue(setup: &Setup, &Type { rule, form, .. }: &Type, item: &Item, allows_rank_ties: bool) -> Result<Clue> {
    let grid = setup.puzzle.grid;
    if form == Form::OutsideTotal {
        let (start, toward) = if rule == "little_killer" {
            let start = setup.cell(item.argument(1))?;
            (start, diagonal_from(grid, start).ok_or_else(|| fault!("no diagonal starts at this cell"))?)
        } else {
            ends(grid, item.argument(1))?[0]
        };
        return Ok(call!(rule, start, Value::Direction(toward), item.number(0)?));
    }
    let ties = (rule == "full_rank" && allows_rank_ties).then(|| Value::flag(true));
    let mut clues = Vec::new();
    let texts = ends(grid, item.argument(0))?.into_iter().zip(item.arguments_from(1));
    for ((start, toward), text) in texts.filter(|(_, text)| !text.is_empty()) {
        let clue = number(text)?;
        ensure!(clue > 0 || !["x_sum", "skyscraper", "full_rank"].contains(&rule), "the clue must be at least 1");
        clues.push(call!(rule, start, Value::Direction(toward), clue; ties: ties.clone()));
    }
    ensure!(!clues.is_empty(), "its clue is missing");
    Ok(Clue::All(clues))
}

/// Where a line such as `R3` starts and which way it runs, from the left or top and then from the other end.
fn ends(Frame { height, width, .. }: Frame, line: &str) -> Result<[(Square, Square); 2]> {
    match line.split_at_checked(1) {
        Some(("R" | "r", row)) => {
            let row = within(number(row)?, 1, height.into(), "the row")? - 1;
            Ok([((row, 0), (0, 1)), ((row, width - 1), (0, -1))])
        }
        Some(("C" | "c", column)) => {
            let column = within(number(column)?, 1, width.into(), "the column")? - 1;
            Ok([((0, column), (1, 0)), ((height - 1, column), (-1, 0))])
        }
        _ => Err(fault!("it must name a row or a column, such as R3 or C7")),
    }
}
