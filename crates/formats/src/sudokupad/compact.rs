//! SudokuPad's compact form of a 9×9 puzzle, `scf`. It states its rules, so nothing is inferred.

use crate::puzzle::{self, FALLING, Puzzle, RISING, Value, call};
use crate::reading::{Format, Reading, Result, fault};

pub fn read(text: &str) -> Result<Reading> {
    let fault = |cause: String| fault!("this compact SudokuPad link {cause}");
    let (mut puzzle, mut givens) = (Puzzle::new(9, 9), Vec::new());
    let (mut position, mut rest) = (0, text);
    while let Some(sign) = rest.chars().next().filter(|sign| *sign != '*' && position < puzzle.grid.area()) {
        let code = match sign {
            '0'..='9' | 'A'..='Z' => sign.to_digit(36),
            'a'..='x' => Some(sign as u32 - 'a' as u32 + 36),
            _ => None,
        };
        let code = code.ok_or_else(|| fault(format!("has `{}` among its digits", sign.escape_debug())))?;
        givens.extend((code % 10 > 0).then(|| (puzzle.grid.nth(position), Value::Int((code % 10).into()))));
        (position, rest) = (position + 1 + code as usize / 10, &rest[1..]);
    }

    puzzle.clues.push(puzzle.houses());
    puzzle.clues.extend(puzzle::givens(givens, Vec::new()));
    let mut extras = rest.chars().peekable();
    while let Some(extra) = extras.next() {
        let mut text = || {
            let letters =
                std::iter::from_fn(|| extras.next().filter(|c| *c != '*' || extras.next_if_eq(&'*').is_some()));
            letters.collect()
        };
        match extra {
            '*' => {}
            'x' => puzzle.clues.extend([FALLING, RISING].map(|toward| call!("diagonal", toward))),
            'w' => puzzle.clues.push(call!("windoku")),
            't' => puzzle.title = text(),
            'a' => puzzle.author = text(),
            _ => return Err(fault(format!("has the unknown option `{}`", extra.escape_debug()))),
        }
    }
    Ok(puzzle::reading(puzzle, Format::SudokuPad))
}
