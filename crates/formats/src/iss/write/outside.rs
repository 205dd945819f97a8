//! Clues outside the grid.

use super::groups::{LOSES_SANDWICHES, indexes};
use super::writer::{ItemText, Writer, item, never};
use crate::grid::step;
use crate::iss::table::{Type, diagonal_from};
use crate::writing::{ACROSS_THE_WRAP, Arguments, Gap, Translation};
use ninefold_syntax::program::{Call, Cell};

const NEEDS_A_HOUSE: Gap = Gap::Because("ISS has this clue only for the rows and columns of a Sudoku grid");

pub fn write(iss: &Writer, call: &Call, is_listed: bool) -> Translation<ItemText> {
    let (clues, rule) = (iss.clues, call.rule.as_str());
    let has_ranks = iss.is_sudoku && clues.digits().count() == clues.grid.width as usize;
    if rule == "no_rank_ties" {
        return if is_listed && has_ranks { Ok(item("FullRankTies~none")) } else { Err(NEEDS_A_HOUSE) };
    }
    let kind = Type::of_rule(rule).filter(|kind| kind.is_outside()).ok_or(Gap::NoSuchRule)?.name;
    let (line, clue, (down, right)) = (clues.sight(call), call.last_number(), call.step("toward"));
    let ((row, column), length) = (clues.grid.position(line[0]), line.len() as i64);
    let is_straight = (down == 0 || right == 0) && clues.is_on_grid(line[0]);
    let house = (iss.is_sudoku && is_straight && length > 1)
        .then(|| if down == 0 { format!("R{row}") } else { format!("C{column}") });
    let from_end = || {
        let (head, is_first) = (format!(".{kind}~{}", house.as_ref().ok_or(NEEDS_A_HOUSE)?), down + right > 0);
        let text = if is_first { format!("{head}~{clue}~") } else { format!("{head}~~{clue}") };
        Ok(vec![ItemText { text, key: Some(format!("{head}~{is_first}")) }])
    };
    let totalling =
        |place: &str| vec![ItemText { text: format!(".{kind}~{clue}~{place}"), key: Some(format!(".{kind}~{place}")) }];
    Ok(match rule {
        _ if clues.wraps() && !is_straight => return Err(ACROSS_THE_WRAP),
        "little_killer" if let Some(start) = diagonal_name(iss, &line) => totalling(&iss.name(start)),
        "little_killer" => iss.sum(clue, &line),
        "sandwich" if clues.grid.lowest == 0 => return Err(LOSES_SANDWICHES),
        "sandwich" if !is_straight || length < 2 || !clues.has("rows_and_columns") => return Err(NEEDS_A_HOUSE),
        "sandwich" if clue < 0 => never(),
        "sandwich" => house.as_deref().map_or_else(|| iss.on(format_args!("Lunchbox~{clue}"), &line), totalling),
        "x_sum" if clue < 1 => never(),
        "x_sum" if house.is_none() => {
            let option = |x: usize| [iss.limit(line[0], |digit| digit == x as i64), iss.sum(clue, &line[..x])].concat();
            iss.either((1..=line.len()).map(option))
        }
        "skyscraper" if house.is_some() && !(1..=length).contains(&clue) => never(),
        "hidden_skyscraper" if clue == 0 => return Err(Gap::Because("ISS takes no clue of 0")),
        "hidden_skyscraper" if !clues.digits().contains(&clue) => never(),
        "numbered_room" if house.is_none() || !(1..=clues.grid.highest).contains(&clue) => {
            indexes(iss, line[0], &line, clue)
        }
        "full_rank" if !(1..=4 * length).contains(&clue) => never(),
        "full_rank" => [from_end()?, ties(iss, call, is_listed)?].concat(),
        _ => from_end()?,
    })
}

/// ISS has one setting for all ranks, which the first clue that allows ties switches.
fn ties(iss: &Writer, call: &Call, is_listed: bool) -> Translation<ItemText> {
    let first_with_ties = iss.clues.every("full_rank").find(|call| call.flag("ties"));
    match first_with_ties {
        _ if iss.clues.has("no_rank_ties") => Ok(Vec::new()),
        Some(first) if is_listed && std::ptr::eq(first, call) => Ok(item("FullRankTies~any")),
        _ if first_with_ties.is_some() == call.flag("ties") => Ok(Vec::new()),
        _ => Err(Gap::Because("ISS allows ties for all ranks or for none")),
    }
}

/// The end by which ISS names a line, if that is a diagonal of a Sudoku grid.
fn diagonal_name(iss: &Writer, line: &[Cell]) -> Option<Cell> {
    let (clues, &[first, .., last]) = (iss.clues, line) else { return None };
    let names_it = |&[start, end]: &[Cell; 2]| {
        let (down, right) = step(clues.square(start), clues.square(end));
        diagonal_from(clues.frame, clues.square(start)) == Some((down.signum(), right.signum()))
    };
    let [start, _] =
        [[first.min(last), first.max(last)], [first.max(last), first.min(last)]].into_iter().find(names_it)?;
    (iss.is_sudoku && clues.is_on_grid(start)).then_some(start)
}
