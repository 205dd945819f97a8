//! Whether a player's work still leads to a solution, and which of its marks do not.

use super::completion::Oracle;
use super::stored::{deciding, may_be_misread};
use crate::budget::Budget;
use crate::{Error, Options, Puzzle};
use ninefold_lang::{LayerKind, LayerValue, Place, Work};
use ninefold_syntax::program::Cell;
use serde::Serialize;
use serde_json::Value;
use std::collections::HashMap;

/// How a player's history stands to the solutions.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Track {
    state: TrackState,
    /// False if the rules are inferred or unread, and no solution is stored.
    known: bool,
    /// The last answer's marks that do not fit its older ones, oldest first.
    mistakes: Vec<Mistake>,
    /// The index of the last answer that some solution extends.
    last_right: Option<usize>,
}

/// Whether some solution extends the last answer, or none has even the givens.
#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum TrackState {
    On,
    Off,
    Unsolvable,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Mistake {
    /// The index of the answer from which on it has stood.
    since: usize,
    cells: Vec<String>,
}

/// What some work says of one place: a layer, the place and its value.
type Fact = (usize, Place, i64);

/// `answers` is the history, oldest first.
pub fn track(puzzle: &Puzzle, answers: &[Value], options: &Options) -> Result<Track, Error> {
    let (budget, count) = (Budget::start(options), answers.len());
    let mut oracle = match deciding(puzzle, budget)? {
        Some(stored) => Oracle::Stored(stored),
        None => Oracle::of_rules(puzzle, budget)?,
    };
    let mut accepts = |work: &Work| oracle.accepts(puzzle, work, budget);
    let givens = puzzle.work(&Value::Null)?;
    let mut wrong = Vec::new();
    for answer in answers.iter().rev() {
        let work = puzzle.work(answer)?;
        if accepts(&work)? {
            break;
        }
        wrong.push(work);
    }
    let state = match wrong.is_empty() {
        true => TrackState::On,
        false if accepts(&givens)? => TrackState::Off,
        false => TrackState::Unsolvable,
    };

    // Each mark is judged together with the older ones that fit, so of two that exclude each other the later is blamed.
    let mut mistakes = Vec::new();
    let mut fitting = givens;
    for (age, fact) in if state == TrackState::Off { standing(puzzle, &wrong) } else { Vec::new() } {
        let tried = with_fact(puzzle, &fitting, fact);
        if accepts(&tried)? {
            fitting = tried;
        } else {
            let cells = crate::Place::new(puzzle, fact.0, fact.1).cells().iter().map(ToString::to_string).collect();
            mistakes.push(Mistake { since: count - age, cells });
        }
    }
    let known = puzzle.stored().is_some() || !may_be_misread(puzzle);
    Ok(Track { state, known, mistakes, last_right: (count - wrong.len()).checked_sub(1) })
}

/// The facts of the first work, each with the number of works in a row that have it, the longest-standing first.
fn standing(puzzle: &Puzzle, latest_first: &[Work]) -> Vec<(usize, Fact)> {
    let mut ages = HashMap::new();
    for (age, work) in latest_first.iter().enumerate() {
        for fact in facts(puzzle, work) {
            ages.entry(fact).and_modify(|run| *run += usize::from(*run == age)).or_insert(usize::from(age == 0));
        }
    }
    let mut standing = Vec::from_iter(facts(puzzle, &latest_first[0]).into_iter().map(|fact| (ages[&fact], fact)));
    standing.sort_by_key(|&(age, _)| std::cmp::Reverse(age));
    standing
}

fn facts(puzzle: &Puzzle, work: &Work) -> Vec<Fact> {
    let mut facts = work.marks.clone();
    for (layer, (declared, value)) in puzzle.compiled.layers.iter().zip(&work.answer).enumerate() {
        let values = match value {
            LayerValue::Numbers(numbers) => numbers.clone(),
            LayerValue::Shading(flags) | LayerValue::Chosen(flags) => {
                flags.iter().map(|flag| flag.map(i64::from)).collect()
            }
            _ => continue,
        };
        let places = places(puzzle, &declared.kind).into_iter();
        facts.extend(places.zip(values).filter_map(|(place, value)| Some((layer, place, value?))));
    }
    facts
}

fn with_fact(puzzle: &Puzzle, work: &Work, fact @ (layer, place, value): Fact) -> Work {
    let (mut work, kind) = (work.clone(), &puzzle.compiled.layers[layer].kind);
    let places = places(puzzle, kind);
    let Some(index) = places.iter().position(|&other| other == place) else {
        work.marks.push(fact);
        return work;
    };
    let held = &mut work.answer[layer];
    if *held == LayerValue::Open {
        *held = match kind {
            LayerKind::Shading => LayerValue::Shading(vec![None; places.len()]),
            LayerKind::Chosen { .. } => LayerValue::Chosen(vec![None; places.len()]),
            _ => LayerValue::Numbers(vec![None; places.len()]),
        };
    }
    match held {
        LayerValue::Shading(flags) | LayerValue::Chosen(flags) => flags[index] = Some(value != 0),
        LayerValue::Numbers(numbers) => numbers[index] = Some(value),
        _ => unreachable!("a layer with places has a value for each"),
    }
    work
}

/// What each entry of a layer's value is about. A path or regions are drawn as marks instead.
fn places(puzzle: &Puzzle, kind: &LayerKind) -> Vec<Place> {
    match *kind {
        LayerKind::Digits { first, count } => (first.0..first.0 + count).map(Cell).map(Place::Cell).collect(),
        LayerKind::Shading | LayerKind::Numbers(_) => puzzle.program.grid.squares().map(Place::Cell).collect(),
        LayerKind::Number(_) => vec![Place::Whole],
        LayerKind::Chosen { ref items, .. } => (0..items.len() as u32).map(Place::Item).collect(),
        LayerKind::Path { .. } | LayerKind::Loop { .. } | LayerKind::Regions { .. } => Vec::new(),
    }
}
