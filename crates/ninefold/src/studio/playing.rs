//! What a player asks: `check`, `finish`, `solution`, `aids`, `hint` and `explain`.

use super::document::Document;
use super::stored::{Digits, Trusted, deciding, stored_digits};
use super::{Failure, Reply, fields, options};
use crate::budget::Budget;
use crate::stored::contradicts;
use crate::{Puzzle, Start, Verdict, json};
use ninefold_lang::{Answer, LayerValue};
use serde::Deserialize;
use serde_json::{Value, json};

pub(super) fn check(document: &Document, request: &Value) -> Reply {
    let whole = document.puzzle()?;
    let Trusted { puzzle, answer } =
        Trusted::new(document, stored_digits(&whole)?.as_ref(), answer_in(request)?, false)?;
    let checked = puzzle.check_work(&puzzle.work(&answer)?)?;
    let result = json!({ "broken": json::breaches(checked.broken()), "complete": checked.is_complete() });
    Ok(document.with_clues(&whole, result))
}

fn answer_in(request: &Value) -> Result<&Value, Failure> {
    Some(&request["answer"]).filter(|answer| answer.is_object()).ok_or_else(|| {
        Failure::bad_input("the request needs an `answer`: an object with `digits`, and perhaps `layers`")
    })
}

/// An answer's digits, row-major. Empty if it has none.
pub(super) fn digits(answer: &Answer) -> &[Option<i64>] {
    if let LayerValue::Numbers(digits) = &answer[0] { digits } else { &[] }
}

/// Whether its rules were inferred or are partly unread, so that what follows from them may not be so.
pub(super) fn may_be_misread(puzzle: &Puzzle) -> bool {
    puzzle.is_inferred || !puzzle.unread().is_empty()
}

pub(super) fn finish(document: &Document, request: &Value) -> Reply {
    let (puzzle, options) = (document.puzzle()?, options(document.host));
    let work = puzzle.work(answer_in(request)?)?;
    let (digits, stored) = (digits(&work.answer), deciding(&puzzle, Budget::start(&options))?);
    let is_needed = |index: usize| stored.as_ref().is_none_or(|stored| stored[index].is_some());
    let is_full = (0..digits.len()).all(|index| digits[index].is_some() || !is_needed(index));
    let mut checked = puzzle.check_work(&work)?;
    let state = match &stored {
        _ if !is_full => "incomplete",
        Some(stored) if contradicts(digits, stored) => "wrong",
        Some(_) => "solved",
        None => {
            if checked.broken().is_empty() && !checked.is_complete() {
                checked = puzzle.complete(&work, Budget::start(&options))?;
            }
            match checked.ok().ok_or_else(Failure::stopped)? {
                false => "wrong",
                true if may_be_misread(&puzzle) && puzzle.stored().is_none() => "unverified",
                true => "solved",
            }
        }
    };
    let is_done = matches!(state, "solved" | "unverified");
    // A player may finish against rules that are in doubt.
    let has_code = is_done || (is_full && may_be_misread(&puzzle) && puzzle.stored().is_none());
    let code = has_code.then(|| crate::solution::code(&puzzle.program, |cell| digits[cell])).flatten();
    let broken = match stored {
        _ if is_done => json!([]),
        Some(_) => check(document, request)?["broken"].take(),
        None => json::breaches(checked.broken()),
    };
    Ok(document.with_clues(&puzzle, json!({ "state": state, "broken": broken, "code": code })))
}

pub(super) fn solution(document: &Document, _: &Value) -> Reply {
    let (puzzle, options) = (document.puzzle()?, options(document.host));
    if let Some(stored) = stored_digits(&puzzle)? {
        let decides = deciding(&puzzle, Budget::start(&options))?.is_some();
        return Ok(json!({ "solution": { "digits": stored, "decides": decides } }));
    }
    let solved = puzzle.solve(&options.on(["digits"]).verdict_only())?;
    match solved.verdict() {
        Verdict::Unknown => Err(Failure::stopped()),
        Verdict::Unique => Ok(json!({ "solution": { "digits": solved.solutions()[0].digits(), "decides": false } })),
        _ => Ok(json!({ "solution": null })),
    }
}

pub(super) fn aids(document: &Document, request: &Value) -> Reply {
    #[derive(Deserialize)]
    struct Fields {
        codes: Option<Vec<String>>,
    }
    let (puzzle, codes) = (document.puzzle()?, fields::<Fields>(request)?.codes.unwrap_or_default());
    let work = if request["answer"].is_null() { puzzle.work(&json!({})) } else { puzzle.work(answer_in(request)?) };
    Ok(json!({ "aids": puzzle.aids(&work?, &codes)? }))
}

pub(super) fn hint(document: &Document, request: &Value) -> Reply {
    steps(document, request, true)
}

pub(super) fn explain(document: &Document, request: &Value) -> Reply {
    steps(document, request, false)
}

fn steps(document: &Document, request: &Value, is_hint: bool) -> Reply {
    #[derive(Deserialize)]
    struct Fields {
        solution: Option<Digits>,
    }
    let (solution, options) = (fields::<Fields>(request)?.solution, options(document.host));
    let answer = if request["answer"].is_null() { &Value::Null } else { answer_in(request)? };
    let Trusted { puzzle, answer } = Trusted::new(document, solution.as_ref(), answer, true)?;
    let answer = (!answer.is_null()).then(|| answer.to_string());
    let start = answer.as_deref().map_or(Start::Blank, Start::Answer);
    let explained = if is_hint { puzzle.hint(start, &options) } else { puzzle.explain(start, &options) }?;
    Ok(document.with_clues(&*document.puzzle()?, json::explained(&explained)))
}
