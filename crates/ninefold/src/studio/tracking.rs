//! `track`: whether a player's work still leads to a solution, and which of its marks do not.

use super::document::Document;
use super::inspection::names;
use super::playing::{digits, may_be_misread};
use super::stored::{Digits, deciding};
use super::{Failure, Reply, options};
use crate::budget::Budget;
use crate::stored::contradicts;
use crate::{Progress, Puzzle};
use ninefold_engine::{Lit, Solver};
use ninefold_lang::{LayerKind, LayerValue, Place, Work};
use ninefold_setting::search::End;
use ninefold_syntax::program::Cell;
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

/// What tells whether some work can be extended to a solution.
enum Judge {
    Stored(Digits),
    /// All that holds in the only solution. Comparing with it is far quicker than refuting each move.
    Only(HashSet<Lit>),
    Search(Box<Solver>),
}

impl Judge {
    fn new(puzzle: &Puzzle, budget: Budget) -> Result<Self, Failure> {
        if let Some(stored) = deciding(puzzle, budget)? {
            return Ok(Self::Stored(stored));
        }
        let layers = Vec::from_iter(0..puzzle.compiled.layers.len());
        match puzzle.race(&mut puzzle.solver(&layers, &budget.signal()), &layers, 2, budget, Progress::default())? {
            (End::Stopped, ..) => Err(Failure::stopped()),
            (End::Exhausted, answers, _) if answers.len() == 1 => {
                Ok(Self::Only(puzzle.compiled.wiring.assume(&answers[0]).into_iter().chain([Lit::TRUE]).collect()))
            }
            _ => Ok(Self::Search(puzzle.solver(&[], &budget.signal()).into())),
        }
    }

    fn accepts(&mut self, puzzle: &Puzzle, work: &Work, budget: Budget) -> Result<bool, Failure> {
        let claims = puzzle.compiled.wiring.assume_work(work);
        match self {
            Self::Stored(stored) => Ok(!contradicts(digits(&work.answer), stored)),
            Self::Only(truths) => Ok(claims.iter().all(|claim| truths.contains(claim))),
            Self::Search(solver) => {
                let visit = |solution: &ninefold_engine::Solution| {
                    puzzle.verified(solution, &budget.signal()).map(|_| ControlFlow::Break(()))
                };
                match budget.search(solver, &claims, visit)?.0 {
                    End::Stopped => Err(Failure::stopped()),
                    end => Ok(end == End::Satisfied),
                }
            }
        }
    }
}

/// What some work says of one place: a layer, the place and its value.
type Fact = (usize, Place, i64);

pub(super) fn track(document: &Document, request: &Value) -> Reply {
    let answers = request["answers"].as_array().ok_or_else(|| Failure::bad_input("the request needs `answers`"))?;
    let (puzzle, options) = (document.puzzle()?, options(document.host));
    let budget = Budget::start(&options);
    let mut judge = Judge::new(&puzzle, budget)?;
    let known = puzzle.stored().is_some() || !may_be_misread(&puzzle);
    let givens = puzzle.work(&json!({}))?;
    let mut wrong = Vec::new();
    for answer in answers.iter().rev() {
        let work = puzzle.work(answer)?;
        if judge.accepts(&puzzle, &work, budget)? {
            break;
        }
        wrong.push(work);
    }
    let state = match wrong.is_empty() {
        true => "on",
        false if judge.accepts(&puzzle, &givens, budget)? => "off",
        false => "unsolvable",
    };

    // Each mark is judged together with the older ones that fit, so of two that exclude each other the later is blamed.
    let mut mistakes = Vec::new();
    let mut fitting = givens;
    for (age, fact) in if state == "off" { standing(&puzzle, &wrong) } else { Vec::new() } {
        let tried = with_fact(&puzzle, &fitting, fact);
        if judge.accepts(&puzzle, &tried, budget)? {
            fitting = tried;
        } else {
            let cells = Vec::from_iter(fact.1.cells());
            mistakes.push(json!({ "since": answers.len() - age, "cells": names(&puzzle.program.grid, &cells) }));
        }
    }
    let last_right = (answers.len() - wrong.len()).checked_sub(1);
    Ok(json!({ "state": state, "known": known, "mistakes": mistakes, "last_right": last_right }))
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
            LayerValue::Shading(shaded) => shaded.iter().map(|shaded| shaded.map(i64::from)).collect(),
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
            _ => LayerValue::Numbers(vec![None; places.len()]),
        };
    }
    match held {
        LayerValue::Shading(shaded) => shaded[index] = Some(value != 0),
        LayerValue::Numbers(numbers) => numbers[index] = Some(value),
        _ => unreachable!("a layer with places has a value for each"),
    }
    work
}

/// What each entry of a layer's value is about. A path or regions are drawn as marks instead.
fn places(puzzle: &Puzzle, kind: &LayerKind) -> Vec<Place> {
    match *kind {
        LayerKind::Digits { first, count } => (first.0..first.0 + count).map(Cell).map(Place::Cell).collect(),
        LayerKind::Shading | LayerKind::Numbers(_) => puzzle.program.grid.cells().map(Place::Cell).collect(),
        LayerKind::Number(_) => vec![Place::Whole],
        LayerKind::Path { .. } | LayerKind::Loop | LayerKind::Regions { .. } => Vec::new(),
    }
}
