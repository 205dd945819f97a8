//! The digits that cells may hold. ISS has one type for givens, pencil marks and parity.

use super::items::{Item, number};
use super::setup::Setup;
use crate::grid::Square;
use crate::puzzle::{self, Clue, Value, call};
use crate::reading::Result;

/// A set of digits, each as its own bit.
type Digits = u32;

/// Until it is [`gathered`], each cell's list of digits is just their [`Digits`].
pub fn clue(setup: &Setup, item: &Item) -> Result<Clue> {
    let limit = |text: &str| {
        let mut parts = text.split(['_']);
        let cell = setup.cell(parts.next().unwrap_or_default())?;
        let digits = parts.try_fold(0, |digits, digit| Ok(digits | 1 << setup.value(number(digit)?)?))?;
        Ok((cell, Value::Int(digits)))
    };
    Ok(call!("pencil_marks", Value::Map(item.arguments.iter().map(|text| limit(text)).collect::<Result<_>>()?)))
}

/// Flattens clues that all hold, and states what they leave each cell as givens, parity marks and pencil marks.
pub fn gathered(setup: &Setup, clues: Vec<Clue>) -> impl Iterator<Item = Clue> + use<> {
    let (mut allowed, mut others): (Vec<(Square, Digits)>, _) = (Vec::new(), Vec::with_capacity(clues.len()));
    for clue in Clue::All(clues).statements() {
        match clue {
            Clue::Call("pencil_marks", ref arguments) if let [Value::Map(entries)] = &arguments[..] => {
                let bits = |digits: &Value| if let Value::Int(bits) = *digits { bits as Digits } else { 0 };
                allowed.extend(entries.iter().map(|(cell, digits)| (*cell, bits(digits))));
            }
            _ => others.push(clue),
        }
    }
    allowed.sort_unstable();
    let all = || setup.puzzle.digits.clone();
    let with_parity = |parity| all().filter(|digit| digit % 2 == parity).map(|digit| 1 << digit).sum::<Digits>();
    let (mut givens, mut marks, mut parities) = (Vec::new(), Vec::new(), Vec::new());
    for same in allowed.chunk_by(|a, b| a.0 == b.0) {
        let (cell, digits) = (same[0].0, same.iter().fold(Digits::MAX, |all, entry| all & entry.1));
        match digits.count_ones() {
            1 => givens.push((cell, Value::Int(digits.ilog2().into()))),
            3.. if digits == with_parity(1) => parities.push(call!("odd", cell)),
            3.. if digits == with_parity(0) => parities.push(call!("even", cell)),
            _ => marks.push((cell, Vec::from_iter(all().filter(|digit| digits >> digit & 1 == 1)).into())),
        }
    }
    puzzle::givens(givens, marks).chain(parities).chain(others)
}
