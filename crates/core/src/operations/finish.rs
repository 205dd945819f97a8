//! Whether a player has finished, and the solution that says so.

use super::stored::{Digits, contradicts, deciding, may_be_misread, stored_digits};
use crate::budget::Budget;
use crate::input::answer::digits_of;
use crate::results::solution_code;
use crate::{Breach, Error, Options, Puzzle, Verdict};
use serde::Serialize;
use serde_json::Value;

/// What comes of an answer that is handed in.
pub struct Finished {
    /// The verdict on it.
    pub state: FinishState,
    /// Nothing if the stored solution decides against the answer: some clues may then be misread.
    pub broken: Option<Vec<Breach>>,
    /// If the puzzle names one, once the player may finish.
    pub code: Option<String>,
}

/// Whether an answer is right.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FinishState {
    /// It is.
    Solved,
    /// It has every digit, and is no solution.
    Wrong,
    /// Some digit is missing.
    Incomplete,
    /// The best that can be said with no stored solution, if rules are inferred or unread.
    Unverified,
}

/// Once every digit is in, a search fills in what the player left undrawn. The stored solution is always accepted.
pub fn finish(puzzle: &Puzzle, answer: &Value, options: &Options) -> Result<Finished, Error> {
    let work = puzzle.work(answer)?;
    let (digits, stored) = (digits_of(&work.answer), deciding(puzzle, Budget::start(options))?);
    let is_needed = |index: usize| stored.as_ref().is_none_or(|stored| stored[index].is_some());
    let is_full = (0..digits.len()).all(|index| digits[index].is_some() || !is_needed(index));
    let is_in_doubt = may_be_misread(puzzle) && puzzle.stored().is_none();
    let mut checked = puzzle.check_work(&work)?;
    let state = match &stored {
        _ if !is_full => FinishState::Incomplete,
        Some(stored) if contradicts(digits, stored) => FinishState::Wrong,
        Some(_) => FinishState::Solved,
        None => {
            if checked.broken().is_empty() && !checked.is_complete() {
                checked = puzzle.complete(&work, Budget::start(options))?;
            }
            match checked.ok().ok_or_else(Error::search_stopped)? {
                false => FinishState::Wrong,
                true if is_in_doubt => FinishState::Unverified,
                true => FinishState::Solved,
            }
        }
    };
    let is_done = matches!(state, FinishState::Solved | FinishState::Unverified);
    // A player may finish against rules that are in doubt.
    let code = (is_done || is_full && is_in_doubt).then(|| solution_code(&puzzle.program, |cell| digits[cell]));
    let broken = if is_done { Some(Vec::new()) } else { stored.is_none().then_some(checked.broken) };
    Ok(Finished { state, broken, code: code.flatten() })
}

/// The digits that a player is after.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KnownSolution {
    digits: Digits,
    /// It is stored, and no other answer will do: it breaks a rule, or a rule may be missing.
    decides: bool,
}

/// The stored one, or else the only one.
pub fn known_solution(puzzle: &Puzzle, options: &Options) -> Result<Option<KnownSolution>, Error> {
    if let Some(digits) = stored_digits(puzzle)? {
        let decides = deciding(puzzle, Budget::start(options))?.is_some();
        return Ok(Some(KnownSolution { digits, decides }));
    }
    let solved = puzzle.solve(&options.clone().on(["digits"]).verdict_only())?;
    let digits = match solved.verdict() {
        Verdict::Unknown => return Err(Error::search_stopped()),
        Verdict::Unique => Some(digits_of(&solved.solutions()[0].answer).to_vec()),
        _ => None,
    };
    Ok(digits.map(|digits| KnownSolution { digits, decides: false }))
}
