//! `track`: whether a player's work still leads to a solution, and which move left the way.

use super::document::Document;
use super::inspection::names;
use super::playing::digits;
use super::{Failure, Reply, options};
use crate::options::Budget;
use crate::search::{self, End};
use crate::stored::{Stored, contradicts};
use crate::{Progress, Puzzle};
use ninefold_engine::{Lit, Solver};
use ninefold_lang::{LayerKind, LayerValue, Place, Work};
use ninefold_syntax::program::Cell;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

/// What tells whether some work can be extended to a solution.
enum Judge<'a> {
    Stored(Stored<'a>),
    /// All that holds in the only solution. Comparing with it is far quicker than refuting each move.
    Only(HashSet<Lit>),
    Search(Box<Solver>),
}

impl<'a> Judge<'a> {
    fn new(puzzle: &'a Puzzle, budget: Budget) -> Result<Self, Failure> {
        if let Some(stored) = puzzle.stored_judge()? {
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
                let visit =
                    |solution: &ninefold_engine::Solution| puzzle.verified(solution).map(|_| ControlFlow::Break(()));
                match search::run(solver, &claims, budget, visit)?.0 {
                    End::Stopped => Err(Failure::stopped()),
                    end => Ok(end == End::Satisfied),
                }
            }
        }
    }
}

pub(super) fn track(document: &Document, request: &Value) -> Reply {
    let answers = request["answers"].as_array().ok_or_else(|| Failure::bad_input("the request needs `answers`"))?;
    let (puzzle, options) = (document.puzzle()?, options(document.host));
    let budget = Budget::start(&options);
    let mut judge = Judge::new(&puzzle, budget)?;
    // The givens are no move, even if the history starts with a wrong one.
    let mut right: HashSet<_> = facts(&puzzle, &puzzle.work(&json!({}))?).into_iter().collect();
    let mut wrong = None;
    for (index, answer) in answers.iter().enumerate().rev() {
        let work = puzzle.work(answer)?;
        if judge.accepts(&puzzle, &work, budget)? {
            right.extend(facts(&puzzle, &work));
            break;
        }
        wrong = Some((index, work));
    }
    let changed = wrong.iter().flat_map(|(_, work)| facts(&puzzle, work)).filter(|fact| !right.contains(fact));
    let cells: BTreeSet<Cell> = changed.flat_map(|fact| fact.1.cells()).collect();
    let known = wrong.is_some() || puzzle.unread().is_empty() || matches!(judge, Judge::Stored(_));
    Ok(json!({ "wrong": wrong.map(|found| found.0), "known": known, "cells": names(&puzzle.program.grid, &cells) }))
}

/// What some work says of single places: a layer, a place and a value.
fn facts(puzzle: &Puzzle, work: &Work) -> Vec<(usize, Place, i64)> {
    let mut facts = work.marks.clone();
    for (layer, (declared, value)) in puzzle.compiled.layers.iter().zip(&work.answer).enumerate() {
        let values = match (value, &declared.kind) {
            (_, LayerKind::Number(_)) => continue,
            (LayerValue::Numbers(numbers), _) => numbers.clone(),
            (LayerValue::Shading(shaded), _) => shaded.iter().map(|shaded| shaded.map(i64::from)).collect(),
            _ => continue,
        };
        let first = if let LayerKind::Digits { first, .. } = declared.kind { first.0 } else { 0 };
        facts.extend((first..).zip(values).filter_map(|(cell, value)| Some((layer, Place::Cell(Cell(cell)), value?))));
    }
    facts
}
