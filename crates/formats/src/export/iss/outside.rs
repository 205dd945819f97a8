//! Clues outside the grid.

use super::groups::{LOSES_SANDWICHES, indexes};
use super::{Arguments, Call, Cell, Gap, Iss, Item, Said, item, never};

const NEEDS_A_HOUSE: Gap = Gap::Because("ISS has this clue only for the rows and columns of a Sudoku grid");

pub fn say(iss: &Iss, call: &Call, is_listed: bool) -> Said<Item> {
    let (context, rule) = (iss.context, call.rule.as_str());
    let has_ranks = iss.is_sudoku && context.digits().count() == context.grid.width as usize;
    if rule == "no_rank_ties" {
        return if is_listed && has_ranks { Ok(vec![item(".FullRankTies~none".into())]) } else { Err(NEEDS_A_HOUSE) };
    }
    let rules = ["sandwich", "little_killer", "x_sum", "skyscraper", "hidden_skyscraper", "numbered_room", "full_rank"];
    if !rules.contains(&rule) {
        return Err(Gap::NoSuchRule);
    }
    let (line, clue) = (context.sight(call), call.number(&call.arguments[2].0));
    let (toward, length) = (call.direction("toward"), line.len() as i64);
    let (row, column) = context.grid.position(line[0]);
    let house = match (toward.down, toward.right) {
        _ if !iss.is_sudoku || !context.is_on_grid(line[0]) || length < 2 => None,
        (0, _) => Some(format!("R{row}")),
        (_, 0) => Some(format!("C{column}")),
        _ => None,
    };
    let from_end = |kind: &str| {
        let (head, is_first) =
            (format!(".{kind}~{}", house.as_ref().ok_or(NEEDS_A_HOUSE)?), toward.down + toward.right > 0);
        let text = if is_first { format!("{head}~{clue}~") } else { format!("{head}~~{clue}") };
        Ok(vec![Item { text, key: Some(format!("{head}~{is_first}")) }])
    };
    let totalling = |kind: &str, place: &str| {
        vec![Item { text: format!(".{kind}~{clue}~{place}"), key: Some(format!(".{kind}~{place}")) }]
    };
    let is_straight = (toward.down == 0 || toward.right == 0) && context.is_on_grid(line[0]);
    if context.wraps() && !is_straight {
        return Err(Gap::Because("it reaches across the wrap"));
    }
    Ok(match rule {
        "little_killer" => match diagonal_name(iss, &line).filter(|_| !is_straight) {
            Some(start) => totalling("LittleKiller", &iss.name(start)),
            None => iss.sum(clue, &line),
        },
        "sandwich" if context.grid.lowest == 0 => return Err(LOSES_SANDWICHES),
        "sandwich" if !is_straight || length < 2 || !context.has("rows_and_columns") => return Err(NEEDS_A_HOUSE),
        "sandwich" if clue < 0 => never(),
        "sandwich" => house
            .as_ref()
            .map_or_else(|| iss.on(format_args!("Lunchbox~{clue}"), &line), |house| totalling("Sandwich", house)),
        "x_sum" if clue < 1 => never(),
        "x_sum" => from_end("XSum").unwrap_or_else(|_| {
            iss.either(
                (1..=line.len())
                    .map(|x| [iss.limit(line[0], |digit| digit == x as i64), iss.sum(clue, &line[..x])].concat()),
            )
        }),
        "skyscraper" if house.is_some() && !(1..=length).contains(&clue) => never(),
        "skyscraper" => from_end("Skyscraper")?,
        "hidden_skyscraper" if clue == 0 => return Err(Gap::Because("ISS takes no clue of 0")),
        "hidden_skyscraper" if !context.digits().contains(&clue) => never(),
        "hidden_skyscraper" => from_end("HiddenSkyscraper")?,
        "numbered_room" if house.is_none() || !(1..=context.grid.highest).contains(&clue) => {
            indexes(iss, line[0], &line, clue)
        }
        "numbered_room" => from_end("NumberedRoom")?,
        _ if !(1..=4 * length).contains(&clue) => never(),
        _ => [from_end("FullRank")?, ties(iss, call, is_listed)?].concat(),
    })
}

/// ISS has one setting for all ranks, which the first clue that allows ties switches.
fn ties(iss: &Iss, call: &Call, is_listed: bool) -> Said<Item> {
    let first_with_ties = iss.context.every("full_rank").find(|call| call.flag("ties"));
    match first_with_ties {
        _ if iss.context.has("no_rank_ties") => Ok(Vec::new()),
        Some(first) if is_listed && std::ptr::eq(first, call) => Ok(vec![item(".FullRankTies~any".into())]),
        _ if first_with_ties.is_some() == call.flag("ties") => Ok(Vec::new()),
        _ => Err(Gap::Because("ISS allows ties for all ranks or for none")),
    }
}

/// The end by which ISS names a diagonal: the first in its order of the grid's sides.
fn diagonal_name(iss: &Iss, line: &[Cell]) -> Option<Cell> {
    let (grid, &[first, .., last]) = (iss.context.grid, line) else { return None };
    let (top, bottom) = (first.min(last), first.max(last));
    let falls = grid.position(top).1 < grid.position(bottom).1;
    let name = match falls {
        true if grid.position(top).1 == 1 => top,
        true if grid.position(bottom).1 == i64::from(grid.width)
            && grid.position(bottom).0 < i64::from(grid.height) =>
        {
            bottom
        }
        false if grid.position(top).0 == 1 => top,
        false if grid.position(bottom).0 == i64::from(grid.height) && grid.position(bottom).1 > 1 => bottom,
        _ => return None,
    };
    Some(name).filter(|&name| iss.is_sudoku && iss.context.is_on_grid(name))
}
