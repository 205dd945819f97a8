//! What makes one puzzle better than another.

use super::Generated;
use super::aim::tenths;
use super::budgets::COUNTING;
use super::clutter::Clutter;
use super::draft::Draft;
use super::generator::{Generator, Result};
use super::hand_set::quote;
use super::obstacle::Obstacle;
use crate::citation::is_house;
use crate::search::{self, End, Limit};
use crate::words::{counted, list};
use crate::{Ending, LEVELS, Request, Role, Step, Technique, explain, sorted};
use ninefold_engine::Solver;
use ninefold_lang::Pieces;
use std::cell::Cell;

/// What each blemish costs, where a clue costs 1.
const LAST_RESORT: usize = 4;
const IDLE_PART: usize = 8;
const DULL_QUARTER: usize = 4;
/// A later step than the setter's break-in takes that name in the solve path.
const OUTSHONE: usize = 20;
const BARE_PART: usize = 2;
/// So many steps in a row that fill in nothing cost 1.
const DRY_STEPS: usize = 3;
/// No more parts of the rules are tested.
const MOST_PARTS: usize = 16;
/// What `explain` does between two questions whether to stop, in the engine's units.
const WORK_BETWEEN_QUESTIONS: u64 = 10_000;

/// A puzzle that is in the running.
#[derive(Clone)]
pub struct Entry {
    pub puzzle: Generated,
    /// By how many tenths it misses the difficulty, or more than any if a person gets stuck.
    miss: u32,
    /// Whether it has clues on icons or on hand-set ones.
    is_cluttered: bool,
    /// Whether plain Sudoku has the best step of its opening, or it is of the easiest level unasked.
    is_dull: bool,
    penalty: usize,
}

impl Entry {
    /// The lower the better.
    pub fn rank(&self) -> (u32, bool, usize, bool, usize) {
        (self.miss, self.is_cluttered, self.puzzle.shortfalls.len(), self.is_dull, self.penalty)
    }

    pub fn is_faultless(&self) -> bool {
        self.puzzle.shortfalls.is_empty() && !self.is_dull
    }

    pub fn is_in_range(&self) -> bool {
        self.miss == 0
    }

    /// Why it will do only if nothing else is found.
    pub fn obstacle(&self) -> Option<Obstacle> {
        match self.puzzle.difficulty {
            Some(grade) if self.miss > 0 => Some(Obstacle::Difficulty { nearest: tenths(grade) }),
            _ => self.is_cluttered.then_some(Obstacle::Cluttered),
        }
    }
}

impl Generator<'_> {
    /// What can be said of a draft and its text without a solve path.
    pub fn appraise(&mut self, draft: &Draft, text: String) -> Result<Entry> {
        let spare = self.spare_hand_set(draft)?;
        self.load(draft, &[])?;
        let Clutter { on_hand_set, on_icons, crossings, bare_parts } = self.clutter(draft);
        let names = spare.iter().map(|clue| {
            let text = quote(&self.template.program, clue.entry.map_or(clue.span, |entry| entry.1));
            format!("`{}`", Vec::from_iter(text.split_whitespace()).join(" "))
        });
        let shortfalls = [
            (on_hand_set > 0).then(|| "new clues overlap yours, since there was no other room".into()),
            (on_icons > 0).then(|| "a clue shares its cell with an icon".into()),
            (!spare.is_empty()).then(|| format!("it is unique without your {}", list(names, "or"))),
        ];
        let weight = |group: usize| if self.plan.groups[group].is_last_resort { LAST_RESORT } else { 1 };
        let clues: usize = (0..self.plan.groups.len()).map(|group| draft.count(group) * weight(group)).sum();
        let shortfalls = shortfalls.into_iter().flatten().collect();
        Ok(Entry {
            puzzle: Generated { text, difficulty: None, shortfalls, is_cut_short: false },
            miss: 0,
            is_cluttered: on_hand_set + on_icons > 0,
            is_dull: false,
            penalty: clues + crossings + BARE_PART * bare_parts + IDLE_PART * spare.len(),
        })
    }

    /// Notes that a person gets stuck with so many cells open.
    pub fn appraise_unsolved(&self, entry: &mut Entry, open: usize) {
        let level = f64::from(self.aim.full.step) / 10.0;
        let shortfall = format!("steps up to grade {level:.1} leave {} open", counted(open, "cell"));
        entry.puzzle.shortfalls.insert(0, shortfall);
        entry.miss = 100 + open as u32;
    }

    /// Adds the grade of [`Self::program`], which is not trimmed yet. Tells whether that solves it.
    pub fn appraise_untrimmed(&mut self, entry: &mut Entry) -> Result<bool> {
        let Some(trial) = self.trial_of_program(None, self.aim.full)? else { return Ok(false) };
        self.note_difficulty(entry, f64::from(trial.difficulty) / 10.0);
        entry.puzzle.shortfalls.push("it may have spare clues".into());
        entry.penalty = usize::MAX;
        Ok(trial.is_solved())
    }

    fn note_difficulty(&self, entry: &mut Entry, difficulty: f64) {
        (entry.puzzle.difficulty, entry.miss) = (Some(difficulty), self.aim.miss(tenths(difficulty)));
        let [least, most] = [self.aim.least, self.aim.most].map(|grade| f64::from(grade) / 10.0);
        let shortfall = (entry.miss > 0).then(|| format!("its difficulty is not from {least:.1} to {most:.1}"));
        entry.puzzle.shortfalls.extend(shortfall);
    }

    /// Adds what the solve path of [`Self::program`] shows. Tells whether that solves it.
    pub fn appraise_path(&mut self, entry: &mut Entry) -> Result<bool> {
        let (stop, asked) = (self.stop_signal(), Cell::new(0));
        let counting = || {
            asked.set(asked.get() + 1);
            stop()
        };
        let path = explain(&self.program, Request::default(), &counting)?;
        let pieces = Pieces::new(&self.program, false, Some(&stop))?;
        let is_special = |piece: usize| {
            let own = &pieces.list[piece];
            own.rule != self.request.last_resort && !is_house(&pieces, piece)
        };
        let special = Vec::from_iter((0..pieces.list.len()).filter(|&piece| is_special(piece)));
        let (idle_parts, work) = idle_parts(&pieces, &special, &stop)?;
        self.work += work + asked.get() * WORK_BETWEEN_QUESTIONS;
        search::check(&stop)?;

        let break_in = path.steps.iter().find(|step| step.role == Role::BreakIn);
        let is_particular =
            |step: &Step| step.clues.iter().any(|it| !it.is_line && it.rule != self.request.last_resort);
        self.note_difficulty(entry, path.difficulty);
        entry.is_dull = self.request.difficulty.is_none() && path.difficulty < LEVELS[1].from;
        let fills_digit = |step: &Step| step.changes.iter().any(|it| it.layer == 0 && it.value.is_some());
        let way_in = path.steps.iter().position(|step| step.technique != Technique::Given && fills_digit(step));
        let opening = &path.steps[..way_in.map_or(path.steps.len(), |last| last + 1)];
        if self.hand_set.break_in.is_some() {
            let is_outshone = !break_in.is_some_and(|step| self.follows_break_in(step));
            entry.penalty += OUTSHONE * usize::from(is_outshone);
            if is_outshone && !opening.iter().any(|step| self.follows_break_in(step)) {
                entry.puzzle.shortfalls.push("it has another way in than your break-in".into());
            }
        } else if !special.is_empty() && !break_in.is_some_and(is_particular) {
            entry.is_dull = true;
            if !opening.iter().any(|step| step.role != Role::Routine && is_particular(step)) {
                entry.puzzle.shortfalls.push("its break-in does not use its special rules".into());
            }
        }
        entry.penalty += IDLE_PART * idle_parts + unevenness(&path.steps);
        Ok(path.ending == Ending::Solved)
    }
}

/// How many of the `require`s behind these pieces the puzzle is proved to be unique without, and the work of that.
fn idle_parts(pieces: &Pieces, special: &[usize], stop: crate::Stop) -> Result<(usize, u64)> {
    let statement = |piece: usize| pieces.list[piece].origin.map(|origin| (origin.1.file.0, origin.1.start));
    let (mut idle, mut work) = (0, 0);
    for part in sorted(special.iter().filter_map(|&piece| statement(piece))).into_iter().take(MOST_PARTS) {
        let others = Vec::from_iter((0..pieces.list.len()).filter(|&piece| statement(piece) != Some(part)));
        let (lowered, _) = pieces.lower_on_all_layers(&others, &[])?;
        let (shown, mut count) = (Vec::from_iter(lowered.vars.iter().map(|entry| entry.1)), 0);
        work += super::solving::work_of_compiling(&lowered.model);
        let mut solver = Solver::unless_stopped(lowered.model, &shown, stop);
        let end = search::each(&mut solver, &[], Limit { work: COUNTING, stop }, |_| {
            count += 1;
            search::break_if(count == 2)
        });
        (idle, work) = (idle + usize::from(end == End::Exhausted), work + solver.stats().work);
    }
    Ok((idle, work))
}

/// The penalty for hard steps that are bunched: for each quarter of the solve that has none, and for the longest stretch
/// in which nothing is filled in.
fn unevenness(steps: &[Step]) -> usize {
    let steps = Vec::from_iter(steps.iter().filter(|step| step.technique != Technique::Given));
    let marks = |step: &Step| step.changes.iter().filter(|change| change.value.is_some()).count();
    let total = steps.iter().map(|step| marks(step)).sum::<usize>() + 1;
    let (mut is_dull, mut filled) = ([true; 4], 0);
    for step in &steps {
        is_dull[4 * filled / total] &= step.role == Role::Routine;
        filled += marks(step);
    }
    let driest = steps.split(|step| marks(step) > 0).map(<[_]>::len).max().unwrap_or(0);
    DULL_QUARTER * is_dull.into_iter().filter(|&is_dull| is_dull).count() + driest / DRY_STEPS
}
