//! What a player asks: `check`, `finish`, `solution`, `hint` and `explain`.

use crate::document::Document;
use crate::stored::{Digits, Trusted, deciding, may_be_misread, stored_digits};
use crate::{Failure, Reply};
use ninefold_core::internal::{Budget, contradicts, digits_of, solution_code};
use ninefold_core::{Breach, Explained, Start, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A full or partial answer. Only the puzzle's layers tell how to read it.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "crate::typescript::answer::Answer"))]
#[serde(transparent)]
pub(crate) struct Answer(Option<Value>);

impl Answer {
    pub fn json(self) -> Reply<Value> {
        self.0.filter(Value::is_object).ok_or_else(|| {
            Failure::bad_input("the request needs an `answer`: an object with `digits`, and perhaps `layers`")
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Review {
    broken: Vec<Breach>,
    complete: bool,
}

pub(crate) fn check(document: &Document, answer: Answer) -> Reply<Review> {
    review(document, answer.json()?)
}

/// A clue that the stored solution breaks makes no complaint.
fn review(document: &Document, answer: Value) -> Reply<Review> {
    let whole = document.puzzle()?;
    let Trusted { puzzle, answer } = Trusted::new(document, stored_digits(&whole)?.as_ref(), answer, false)?;
    let checked = puzzle.check_work(&puzzle.work(&answer)?)?;
    Ok(Review { broken: document.numbered(&whole, checked.broken().to_vec()), complete: checked.is_complete() })
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Finish {
    state: FinishState,
    /// It can be empty when only the stored solution disagrees.
    broken: Vec<Breach>,
    /// If the puzzle names one, once the player may finish.
    code: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum FinishState {
    Solved,
    Wrong,
    Incomplete,
    /// The best that can be said with no stored solution, if rules are inferred or unread.
    Unverified,
}

/// Once every digit is in, a search fills in what the player left undrawn. The stored solution is always accepted.
pub(crate) fn finish(document: &Document, answer: Answer) -> Reply<Finish> {
    let (puzzle, options, answer) = (document.puzzle()?, document.options(), answer.json()?);
    let work = puzzle.work(&answer)?;
    let (digits, stored) = (digits_of(&work.answer), deciding(&puzzle, Budget::start(&options))?);
    let is_needed = |index: usize| stored.as_ref().is_none_or(|stored| stored[index].is_some());
    let is_full = (0..digits.len()).all(|index| digits[index].is_some() || !is_needed(index));
    let is_in_doubt = may_be_misread(&puzzle) && puzzle.stored().is_none();
    let mut checked = puzzle.check_work(&work)?;
    let state = match &stored {
        _ if !is_full => FinishState::Incomplete,
        Some(stored) if contradicts(digits, stored) => FinishState::Wrong,
        Some(_) => FinishState::Solved,
        None => {
            if checked.broken().is_empty() && !checked.is_complete() {
                checked = puzzle.complete(&work, Budget::start(&options))?;
            }
            match checked.ok().ok_or_else(Failure::stopped)? {
                false => FinishState::Wrong,
                true if is_in_doubt => FinishState::Unverified,
                true => FinishState::Solved,
            }
        }
    };
    let is_done = matches!(state, FinishState::Solved | FinishState::Unverified);
    // A player may finish against rules that are in doubt.
    let code = (is_done || is_full && is_in_doubt).then(|| solution_code(&puzzle.program, |cell| digits[cell]));
    let broken = match stored {
        _ if is_done => Vec::new(),
        Some(_) => review(document, answer)?.broken,
        None => document.numbered(&puzzle, checked.broken().to_vec()),
    };
    Ok(Finish { state, broken, code: code.flatten() })
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct SolutionReply {
    solution: Option<KnownSolution>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct KnownSolution {
    digits: Digits,
    /// It is stored, and no other answer will do: it breaks a rule, or a rule may be missing.
    decides: bool,
}

/// The stored one, or else the only one.
pub(crate) fn solution(document: &Document) -> Reply<SolutionReply> {
    let (puzzle, options) = (document.puzzle()?, document.options());
    if let Some(digits) = stored_digits(&puzzle)? {
        let decides = deciding(&puzzle, Budget::start(&options))?.is_some();
        return Ok(SolutionReply { solution: Some(KnownSolution { digits, decides }) });
    }
    let solved = puzzle.solve(&options.on(["digits"]).verdict_only())?;
    let digits = match solved.verdict() {
        Verdict::Unknown => return Err(Failure::stopped()),
        Verdict::Unique => Some(solved.solutions()[0].digits().iter().copied().map(Some).collect()),
        _ => None,
    };
    Ok(SolutionReply { solution: digits.map(|digits| KnownSolution { digits, decides: false }) })
}

pub(crate) fn hint(document: &Document, answer: Option<Answer>, solution: Option<Digits>) -> Reply<Explained> {
    steps(document, answer, solution, true)
}

pub(crate) fn explain(document: &Document, answer: Option<Answer>, solution: Option<Digits>) -> Reply<Explained> {
    steps(document, answer, solution, false)
}

/// With a `solution`, the clues that rule those digits out are left out.
fn steps(document: &Document, answer: Option<Answer>, solution: Option<Digits>, is_hint: bool) -> Reply<Explained> {
    let (answer, options) = (answer.map_or(Ok(Value::Null), Answer::json)?, document.options());
    let Trusted { puzzle, answer } = Trusted::new(document, solution.as_ref(), answer, true)?;
    let answer = (!answer.is_null()).then(|| answer.to_string());
    let start = answer.as_deref().map_or(Start::Blank, Start::Answer);
    let explained = if is_hint { puzzle.hint(start, &options) } else { puzzle.explain(start, &options) }?;
    Ok(document.numbered(&*document.puzzle()?, explained))
}
