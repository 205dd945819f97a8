//! The givens and the stored solution, whose signs need not be the digits 1 to 9.

use crate::grid::{Frame, Square};
use crate::json::items;
use crate::sudokupad::fields::text;
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// In a solution, a cell that must stay empty.
pub const EMPTY: &str = ".";
/// In a solution, a cell that is not checked.
const UNCHECKED: &str = "?";

pub type Signs = BTreeMap<Square, String>;

/// Each square of the canvas, with what the document says of it.
pub fn cells(json: &Json) -> impl Iterator<Item = (Square, &Json)> {
    let rows = (0..).zip(items(&json["cells"]));
    rows.flat_map(|(row, cells)| (0..).zip(items(cells)).map(move |(column, cell)| ((row, column), cell)))
}

/// What stands in the cells from the start.
pub fn givens(json: &Json) -> Signs {
    let signs = cells(json).map(|(square, cell)| (square, text(&cell["value"]).trim().to_uppercase()));
    signs.filter(|(_, sign)| !sign.is_empty()).collect()
}

/// The signs of the cells that a solution checks, or `None` if it does not fit the canvas.
pub fn solution(solution: &str, canvas: Frame) -> Option<Signs> {
    let area = canvas.area();
    let solution = if solution.chars().count() == area { solution } else { solution.trim() };
    let signs: Vec<String> = match solution.contains(',') {
        true => solution.split(',').map(|sign| sign.trim().to_uppercase()).collect(),
        false => solution.chars().map(|sign| sign.to_uppercase().to_string()).collect(),
    };
    let fits = signs.len() == area;
    let blank = |sign: String| if sign.trim().is_empty() { EMPTY.to_owned() } else { sign };
    fits.then(|| canvas.squares().zip(signs.into_iter().map(blank)).filter(|(_, sign)| sign != UNCHECKED).collect())
}

/// The digits of a puzzle, and the signs that stand for them.
pub struct Alphabet {
    pub digits: RangeInclusive<i64>,
    /// What players see for the digits, if all are letters.
    pub shown: Vec<char>,
    letters: BTreeMap<String, i64>,
}

impl Alphabet {
    /// For a solution that is all in letters. Unless the givens or the text show each of them, which they are is for
    /// the player to find, who then gets the whole alphabet.
    pub fn of_letters(answers: &[String], givens: &[String], text: &str) -> Option<Alphabet> {
        let letter = |sign: &String| sign.parse::<char>().ok().filter(char::is_ascii_uppercase);
        let used: BTreeSet<char> = answers.iter().filter(|sign| *sign != EMPTY).map(letter).collect::<Option<_>>()?;
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().all(|c| used.contains(&c)));
        let told = BTreeSet::from_iter(words.flat_map(str::chars).chain(givens.iter().filter_map(letter)));
        let shown = if told.is_superset(&used) { Vec::from_iter(used) } else { Vec::from_iter('A'..='Z') };
        let letters = shown.iter().map(char::to_string).zip(1..).collect();
        (shown.len() > 1).then_some(Alphabet { digits: 1..=shown.len() as i64, letters, shown })
    }

    /// For a grid that holds these signs. `stated` is the range that the rules text gives.
    pub fn new<'a>(signs: impl Iterator<Item = &'a String>, side: i64, stated: Option<(i64, i64)>) -> Alphabet {
        let signs: BTreeSet<&String> = signs.filter(|sign| *sign != EMPTY).collect();
        let numbers: Vec<i64> = signs.iter().filter_map(|sign| small_number(sign)).collect();
        let letters: Vec<&String> = signs.into_iter().filter(|sign| small_number(sign).is_none()).take(36).collect();
        // Letters that go on from 9 keep their places in the alphabet. Any others just follow the numbers.
        let last = stated.map_or(side, |(_, last)| last.max(side));
        let after_nine = |letter: &&String| i64::from_str_radix(letter, 36).ok().filter(|&value| value <= last);
        let places: Option<Vec<i64>> = letters.iter().map(after_nine).collect();
        let next = numbers.iter().max().map_or(1, |highest| highest + 1);
        let values = places.filter(|_| !numbers.is_empty()).unwrap_or_else(|| (next..).take(letters.len()).collect());

        let used = || numbers.iter().chain(&values).copied();
        let lowest = used().chain([stated.map_or(1, |(first, _)| first)]).min().unwrap_or(1);
        let highest = used().chain([stated.map_or(lowest + side - 1, |(_, last)| last)]).max().unwrap_or(side);
        let letters = letters.into_iter().cloned().zip(values).collect();
        Alphabet { digits: lowest..=highest, shown: Vec::new(), letters }
    }

    /// Which digit each letter became, if there are any.
    pub fn remark(&self) -> Option<String> {
        let letters: Vec<_> = self.letters.iter().map(|(letter, digit)| format!("{letter} = {digit}")).collect();
        (self.shown.is_empty() && !letters.is_empty()).then(|| format!("letters as digits: {}", letters.join(", ")))
    }

    pub fn digit(&self, sign: &str) -> Option<i64> {
        let number = small_number(sign).filter(|digit| self.shown.is_empty() && self.digits.contains(digit));
        number.or_else(|| self.letters.get(sign).copied())
    }
}

pub fn small_number(sign: &str) -> Option<i64> {
    sign.parse().ok().filter(|number| (0..=25).contains(number))
}
