//! What only a player needs: the stored solution and the fog.

use super::entry::Entry;
use crate::grid::{Frame, Square};
use crate::infer::digit_range;
use crate::json::{integer, is_set, items, text};
use crate::lists::has_repeats;
use crate::puzzle::{Fog, Puzzle};
use crate::sudokupad::{self, About, Alphabet};
use serde_json::{Value as Json, json};

/// Sets the stated solution, or else a grid that was saved when it was full. The digits widen to all that it uses, or
/// no player could enter it.
pub fn solution(puzzle: &mut Puzzle, json: &Json, about: &About, cells: &[Entry]) {
    let side = i64::from(puzzle.grid.width);
    let stated = digit_range(&puzzle.rules, side).filter(|(first, last)| last - first + 1 >= side);
    let in_metadata = Json::from(about.text("solution").trim().replace('\n', ","));
    let mut signs: Vec<String> = match [&json["solution"], &in_metadata].into_iter().find(|it| is_set(it)) {
        Some(Json::Array(entries)) => entries.iter().map(text).collect(),
        Some(Json::String(list)) if list.contains(',') => list.split(',').map(String::from).collect(),
        Some(symbols) => text(symbols).chars().map(String::from).collect(),
        None => {
            // The format has no other digits than its own, so only the text can tell of them.
            let marks =
                cells.iter().flat_map(|cell| items(&cell.json["givenPencilMarks"]).iter().chain([&cell.json["value"]]));
            let highest = marks.filter_map(integer).filter(|digit| *digit <= side).max().unwrap_or(0);
            puzzle.digits = stated.map_or(puzzle.digits.clone(), |(first, last)| first..=last.max(highest));
            return puzzle.solution = finished_grid(puzzle.grid, cells).unwrap_or_default();
        }
    };
    if signs.len() != cells.len() {
        return;
    }
    // More zeros than a digit has places stand for empty cells.
    let has_zero = signs.iter().filter(|sign| *sign == "0").count() <= puzzle.grid.width as usize;
    let is_digit =
        |sign: &String| !sign.is_empty() && sign.chars().all(char::is_alphanumeric) && (has_zero || sign != "0");
    signs.iter_mut().for_each(|sign| *sign = sign.trim().to_uppercase());
    let alphabet = Alphabet::new(signs.iter().filter(|sign| is_digit(sign)), side, stated);
    puzzle.digits = *alphabet.digits.start().min(&1)..=*alphabet.digits.end().max(puzzle.digits.end());
    puzzle.recognised.extend(alphabet.remark());
    puzzle.solution = signs.iter().map(|sign| alphabet.digit(sign).filter(|_| is_digit(sign))).collect();
}

fn finished_grid(grid: Frame, cells: &[Entry]) -> Option<Vec<Option<i64>>> {
    let digits: Vec<_> = cells.iter().map(|cell| cell.digit(&cell.json["value"]).ok()).collect();
    let repeats = |line: &Vec<Square>| has_repeats(&Vec::from_iter(line.iter().map(|&cell| digits[grid.index(cell)])));
    (!digits.contains(&None) && !grid.rows_and_columns().iter().any(repeats)).then_some(digits)
}

/// The fog as SudokuPad shows it, for f-puzzles itself has none.
pub fn fog(document: Entry) -> Option<Fog> {
    let cages = items(&document.json["cage"]);
    let marked = |key: &str, mark: &'static str| {
        let in_cages = cages.iter().filter(move |cage| cage["value"] == mark).map(|cage| &cage["cells"]);
        in_cages.chain([&document.json[key]]).flat_map(|cells| document.cells_on_grid(cells))
    };
    let around = |cell| Frame::block_at(cell).squares();
    let lit = Vec::from_iter(marked("foglight", "FOGLIGHT").chain(marked("fogofwar", "FOW").flat_map(around)));
    let is_switched_on = items(&document.json["negative"]).iter().any(|name| name == "foglight");
    let native = json!({
        "foglight": (is_switched_on || !lit.is_empty()).then_some(lit),
        "cages": Vec::from_iter(cages.iter().map(|cage| json!({ "value": cage["value"] }))),
        "triggereffect": document.json["triggereffect"],
    });
    sudokupad::read_fog(&native, document.grid, document.grid)
}
