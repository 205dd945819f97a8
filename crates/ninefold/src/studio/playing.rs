//! What a player asks: `check`, `finish`, `solution`, `aids`, `hint` and `explain`.

use super::document::Document;
use super::{Failure, Reply, fields, options};
use crate::options::Budget;
use crate::stored::contradicts;
use crate::{Start, Verdict, json};
use ninefold_lang::{Answer, LayerValue};
use serde::Deserialize;
use serde_json::{Value, json};

pub(super) fn check(document: &Document, request: &Value) -> Reply {
    let puzzle = document.puzzle()?;
    let checked = puzzle.check_work(&puzzle.work(answer_in(request)?)?)?;
    let result = json!({ "broken": json::breaches(checked.broken()), "complete": checked.is_complete() });
    Ok(document.with_clues(&puzzle, result))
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

pub(super) fn finish(document: &Document, request: &Value) -> Reply {
    let puzzle = document.puzzle()?;
    let work = puzzle.work(answer_in(request)?)?;
    let (digits, stored) = (digits(&work.answer), puzzle.stored_judge()?);
    let is_needed = |index: usize| stored.is_none_or(|stored| stored[index].is_some());
    let is_full = (0..digits.len()).all(|index| digits[index].is_some() || !is_needed(index));
    let checks_all = |stored: &[Option<i64>]| stored.iter().all(Option::is_some);
    let mut checked = puzzle.check_work(&work)?;
    let state = match stored {
        _ if !is_full => "incomplete",
        Some(stored) if contradicts(digits, stored) => "wrong",
        Some(stored) if checks_all(stored) || checked.broken().is_empty() => "solved",
        _ => {
            if checked.broken().is_empty() && !checked.is_complete() {
                checked = puzzle.complete(&work, Budget::start(&options(document.host)))?;
            }
            match checked.ok().ok_or_else(Failure::stopped)? {
                false => "wrong",
                true if puzzle.unread().is_empty() => "solved",
                true => "unverified",
            }
        }
    };
    let is_done = matches!(state, "solved" | "unverified");
    let code = is_done.then(|| crate::solution::code(&puzzle.program, |cell| digits[cell])).flatten();
    let broken = json::breaches(if is_done { &[] } else { checked.broken() });
    Ok(document.with_clues(&puzzle, json!({ "state": state, "broken": broken, "code": code })))
}

pub(super) fn solution(document: &Document, _: &Value) -> Reply {
    let puzzle = document.puzzle()?;
    if let Some(stored) = puzzle.stored()
        && (!puzzle.unread().is_empty() || puzzle.allows(stored)?)
    {
        return Ok(json!({ "solution": { "digits": stored, "layers": {} } }));
    }
    let solved = puzzle.solve(&options(document.host).on(["digits"]).verdict_only())?;
    match solved.verdict() {
        Verdict::Unknown => Err(Failure::stopped()),
        Verdict::Unique => Ok(json!({ "solution": { "digits": solved.solutions()[0].digits(), "layers": {} } })),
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
    let (puzzle, options) = (document.puzzle()?, options(document.host));
    let answer = if request["answer"].is_null() { None } else { Some(answer_in(request)?.to_string()) };
    let start = answer.as_deref().map_or(Start::Blank, Start::Answer);
    let explained = if is_hint { puzzle.hint(start, &options) } else { puzzle.explain(start, &options) }?;
    Ok(document.with_clues(&puzzle, json::explained(&explained)))
}
