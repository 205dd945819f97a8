//! What a player asks: `check`, `finish`, `solution`, `track`, `hint` and `explain`.

use crate::document::Document;
use crate::trusted::Trusted;
use crate::{Failure, Reply};
use ninefold_core::internal::play::{self, Digits, FinishState, KnownSolution, stored_digits};
use ninefold_core::{Breach, Explained, Start};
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

pub(crate) fn finish(document: &Document, answer: Answer) -> Reply<Finish> {
    let (puzzle, answer) = (document.puzzle()?, answer.json()?);
    let play::Finished { state, broken, code } = play::finish(&puzzle, &answer, &document.options())?;
    let broken = match broken {
        Some(broken) => document.numbered(&puzzle, broken),
        None => review(document, answer)?.broken,
    };
    Ok(Finish { state, broken, code })
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct SolutionReply {
    solution: Option<KnownSolution>,
}

pub(crate) fn solution(document: &Document) -> Reply<SolutionReply> {
    Ok(SolutionReply { solution: play::known_solution(&*document.puzzle()?, &document.options())? })
}

/// `answers` is the history, oldest first.
pub(crate) fn track(document: &Document, answers: Vec<Answer>) -> Reply<play::Track> {
    let answers: Vec<_> = answers.into_iter().map(Answer::json).collect::<Reply<_>>()?;
    Ok(play::track(&*document.puzzle()?, &answers, &document.options())?)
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
