//! What only a player needs: the stored solution and the fog.

use super::entry::Entry;
use crate::canvas::square;
use crate::json::{is_set, text};
use crate::prose;
use crate::puzzle::{Fog, Puzzle, without_repeats};
use crate::sudokupad::digits::Alphabet;
use crate::sudokupad::{self, About, Frame};
use serde_json::{Value as Json, json};

/// Sets the stated solution, or else a grid that was saved when it was full. The digits widen to all that it uses, or
/// no player could enter it.
pub fn solution(puzzle: &mut Puzzle, document: Entry, about: &About, squares: &[Entry]) {
    let in_metadata = Json::from(about.text("solution").trim().replace('\n', ","));
    let mut signs: Vec<String> = match [&document.json["solution"], &in_metadata].into_iter().find(|it| is_set(it)) {
        Some(Json::Array(entries)) => entries.iter().map(text).collect(),
        Some(Json::String(list)) if list.contains(',') => list.split(',').map(String::from).collect(),
        Some(symbols) => text(symbols).chars().map(String::from).collect(),
        None => return puzzle.solution = finished_grid(squares).unwrap_or_default(),
    };
    if signs.len() != squares.len() {
        return;
    }
    // More zeros than a digit has places stand for empty cells.
    let has_zero = signs.iter().filter(|sign| *sign == "0").count() <= document.size as usize;
    let is_digit =
        |sign: &String| !sign.is_empty() && sign.chars().all(char::is_alphanumeric) && (has_zero || sign != "0");
    signs.iter_mut().for_each(|sign| *sign = sign.trim().to_uppercase());
    let stated =
        prose::digit_range(&puzzle.rules).filter(|_| signs.iter().any(|sign| sign.contains(char::is_alphabetic)));
    let alphabet = Alphabet::new(signs.iter().filter(|sign| is_digit(sign)), document.size.into(), stated);
    puzzle.digits = *alphabet.digits.start().min(&1)..=*alphabet.digits.end().max(puzzle.digits.end());
    puzzle.recognised.extend(alphabet.remark());
    puzzle.solution = signs.iter().map(|sign| alphabet.digit(sign).filter(|_| is_digit(sign))).collect();
}

fn finished_grid(squares: &[Entry]) -> Option<Vec<Option<i64>>> {
    let digits: Vec<_> = squares.iter().map(|square| square.digit(&square.json["value"]).ok()).collect();
    let size = squares.first()?.size as usize;
    let is_house = |line: Vec<Option<i64>>| !line.contains(&None) && without_repeats(&line) == line;
    let row = |row: usize| digits[row * size..][..size].to_vec();
    let column = |column: usize| digits.iter().copied().skip(column).step_by(size).collect();
    (0..size).all(|line| is_house(row(line)) && is_house(column(line))).then_some(digits)
}

/// The fog as SudokuPad shows it, for f-puzzles itself has none.
pub fn fog(document: Entry) -> Option<Fog> {
    let cages = document.list("cage").unwrap_or_default();
    let marked = |key: &str, mark: &'static str| {
        let in_cages = cages.iter().filter(move |cage| cage["value"] == mark).map(|cage| &cage["cells"]);
        in_cages.chain([&document.json[key]]).flat_map(|cells| document.cells_on_grid(cells)).filter_map(square)
    };
    let around = |(row, column)| Frame { origin: (row - 1, column - 1), height: 3, width: 3 }.squares();
    let lit = Vec::from_iter(marked("foglight", "FOGLIGHT").chain(marked("fogofwar", "FOW").flat_map(around)));
    let is_switched_on = document.list("negative").unwrap_or_default().iter().any(|name| name == "foglight");
    let native = json!({
        "foglight": (is_switched_on || !lit.is_empty()).then_some(lit),
        "cages": Vec::from_iter(cages.iter().map(|cage| json!({ "value": cage["value"] }))),
        "triggereffect": document.json["triggereffect"],
    });
    let grid = Frame { origin: (0, 0), height: document.size as i32, width: document.size as i32 };
    sudokupad::fog::read(&native, grid, grid)
}
