//! `audit` and `choices`: changes that a setter could make, each ready to be applied.

use crate::Reply;
use crate::document::{Document, Replacement};
use ninefold_core::internal::{Offer, in_runs};
use ninefold_core::{Addition, Audited, Cell, Choices, Clue, Puzzle, Repair, Step, Verdict};
use ninefold_syntax::tooling::Change;
use serde::Serialize;

/// A clue that could be changed or added.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Suggestion {
    text: String,
    cells: Vec<Cell>,
    /// Its index among the puzzle's clues, if it is there already.
    clue: Option<usize>,
    ways: Vec<Way>,
}

/// One way to do it, which leaves a solution.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Way {
    /// The new number or place. It is empty for a drop and for an addition.
    value: String,
    verdict: Verdict,
    /// For an addition, how many solutions it leaves, if they were counted.
    solutions: Option<u64>,
    /// None if the setter must make the change.
    changes: Vec<Replacement>,
}

/// One of the steps to a contradiction.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BriefStep {
    number: usize,
    text: String,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Audit {
    verdict: Verdict,
    complete: bool,
    repairs: Vec<Suggestion>,
    undecided: usize,
    /// The short way to the contradiction, out of so many `steps`.
    way: Vec<BriefStep>,
    steps: usize,
    conflict: Vec<Clue>,
    /// The rows, columns and boxes in the conflict.
    houses: Vec<Clue>,
    redundant: Vec<Clue>,
    additions: Vec<Suggestion>,
}

/// What is known of one `?`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct OpenNumber {
    #[serde(flatten)]
    suggestion: Suggestion,
    /// In words, the values that are tried, and those of them that are not decided.
    tried: String,
    open: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct OpenNumbers {
    numbers: Vec<OpenNumber>,
    complete: bool,
}

/// The result as far as it is known. Each replaces the one before.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Partly<T> {
    SoFar { known: T },
}

pub(crate) fn audit(document: &Document, on: Option<Vec<String>>) -> Reply<Audit> {
    let puzzle = document.puzzle()?;
    let tell = |so_far| document.host.tell(&Partly::SoFar { known: shown(document, &puzzle, so_far) });
    Ok(shown(document, &puzzle, puzzle.audit_telling(&document.options().on(on.unwrap_or_default()), tell)?))
}

fn shown(document: &Document, puzzle: &Puzzle, audited: Audited) -> Audit {
    let audited = document.numbered(puzzle, audited);
    let repair = |repair: &Repair| Suggestion {
        text: repair.sentence().into(),
        cells: repair.cells().to_vec(),
        clue: Some(repair.clue),
        ways: ways(document, &repair.offers),
    };
    let addition = |addition: &Addition| {
        let (solutions, changes) = (addition.solutions(), replacements(document, &addition.changes));
        let verdict =
            solutions.map_or(Verdict::Unknown, |left| if left == 1 { Verdict::Unique } else { Verdict::Multiple });
        let ways = vec![Way { value: String::new(), verdict, solutions, changes }];
        Suggestion { text: addition.label().into(), cells: addition.cells().to_vec(), clue: None, ways }
    };
    let step = |(number, step, text): (usize, &Step, String)| BriefStep { number, text, cells: step.cells().to_vec() };
    let (houses, conflict) = audited.conflict().iter().cloned().partition(|clue| clue.is_line);
    Audit {
        verdict: audited.verdict(),
        complete: audited.is_complete(),
        repairs: audited.repairs().iter().map(repair).collect(),
        undecided: audited.undecided(),
        way: audited.short_way().into_iter().map(step).collect(),
        steps: audited.steps().len(),
        conflict,
        houses,
        redundant: audited.redundant().to_vec(),
        additions: audited.additions().iter().map(addition).collect(),
    }
}

/// There is nothing unless the source has `?`s, and only for numbers.
pub(crate) fn choices(document: &Document) -> Reply<Option<OpenNumbers>> {
    let shown = |found: &Choices| {
        let numbers = found.numbers.iter().map(|(number, cells, _)| {
            let (text, ways) = (number.label.clone(), ways(document, &number.offers));
            let suggestion = Suggestion { text, cells: cells.clone(), clue: None, ways };
            OpenNumber { suggestion, tried: in_runs(&number.tried, "and"), open: in_runs(&number.open, "and") }
        });
        OpenNumbers { numbers: numbers.collect(), complete: found.is_complete() }
    };
    let tell = |so_far: &Choices| document.host.tell(&Partly::SoFar { known: shown(so_far) });
    Ok(document.input(true)?.0.choices(&document.options(), tell)?.as_ref().map(shown))
}

fn ways(document: &Document, offers: &[Offer]) -> Vec<Way> {
    let way = |offer: &Offer| {
        let changes = replacements(document, &offer.changes);
        Way { value: offer.shown.clone(), verdict: offer.verdict.into(), solutions: None, changes }
    };
    offers.iter().map(way).collect()
}

fn replacements(document: &Document, changes: &[Change]) -> Vec<Replacement> {
    changes.iter().map(|change| document.replacement(&change.range, &change.insert)).collect()
}
