//! From a template to a puzzle that a person can solve.
//!
//! A `run` makes independent attempts, and keeps the puzzle of most `merit`. An attempt always has a planted solution, so
//! most questions are the evaluator's:
//!
//! 1. `placing` finds the fewest clues that the template allows, and a solution that meets the wishes.
//! 2. `annealing` moves both, until the clues that could still be added would make the solution unique.
//! 3. `building` solves as a person would, and wherever that sticks adds the best of some `offers`. Any solution of the
//!    clues so far may be planted for the sake of a good one. If the limits are reached first, it exchanges clues.
//! 4. `trimming` drops what a person can do without, and exchanges clues to reach the difficulty.
//! 5. `proof` prints the puzzle and solves the text afresh. Nothing else has to be right for the result to be unique.
//!
//! Throughout, new clues avoid `clutter`, and spare those that are `hand_set`.

mod aim;
mod allowance;
mod annealing;
mod budgets;
mod building;
mod clutter;
mod domain;
mod draft;
mod fitting;
mod generator;
mod hand_set;
mod loosening;
mod merit;
mod obstacle;
mod offers;
mod placing;
mod plan;
mod print;
mod proof;
mod random;
mod run;
mod sketch;
mod solving;
mod symmetry;
mod trimming;

pub use run::Run;
pub use sketch::sketch;
pub use symmetry::Symmetry;

use crate::literal;
use generator::{Generator, Result};
use merit::Entry;
use ninefold_lang::Halt;
use ninefold_syntax::{Diagnostic, FileId, Span};
use obstacle::Obstacle;
use std::ops::RangeInclusive;

/// What is wanted beyond what the template says.
#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    /// Decides every random choice.
    pub seed: u64,
    /// The grades that will do. Without it, those that need no chain.
    pub difficulty: Option<RangeInclusive<f64>>,
    /// Of the repeated clues.
    pub symmetry: Option<Symmetry>,
    /// The name of a library rule that takes a map. Its entries are added last and dropped first.
    pub last_resort: &'a str,
    /// The most entries that all calls of that rule may have.
    pub most_last_resorts: Option<usize>,
}

/// A puzzle that is proved to have one solution.
#[derive(Clone, Debug)]
pub struct Generated {
    /// Its `.nine` text.
    pub text: String,
    /// The grade that `explain` gives that text, unless a stop came first.
    pub difficulty: Option<f64>,
    /// How it is less than was wanted. Each is a clause such as "it needs a chain".
    pub shortfalls: Vec<String>,
    /// Whether it is only the best that there was when the caller asked for a stop.
    pub is_cut_short: bool,
}

/// The place of a message that is about the whole template.
const WHOLE_FILE: Span = Span { file: FileId(0), start: 0, end: 0 };

/// Why there is no puzzle. Spans refer to the template's sources, and an empty one to the whole file.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The template is miswritten, or contradicts the request.
    Mistake(Box<Diagnostic>),
    /// No puzzle exists, or none was found with all the effort that a run is allowed.
    NoPuzzle(Box<Diagnostic>),
    /// The caller asked for a stop.
    Stopped,
}

impl From<Diagnostic> for Failure {
    fn from(mistake: Diagnostic) -> Self {
        Failure::Mistake(Box::new(mistake))
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Mistake(mistake) => Failure::Mistake(mistake),
            Halt::Stopped => Failure::Stopped,
        }
    }
}

/// Where a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// From 1.
    pub attempt: u32,
    /// What that attempt is doing, in a few words.
    pub stage: &'static str,
}

impl Generator<'_> {
    fn attempt(&mut self) -> Result<Result<Entry, Obstacle>> {
        self.progress.stage = "looking for a layout";
        let mut layout = match self.place()? {
            Ok(layout) => layout,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        self.study_hand_set()?;
        self.progress.stage = "moving clues";
        // What could be added is only sampled, so a layout that falls short here still gets its chance.
        self.anneal(&mut layout)?;
        let mut layout = match self.build(layout)? {
            Ok(layout) => layout,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        if self.work > budgets::WORTH_KEEPING {
            self.keep_untrimmed(&layout)?;
        }
        self.polish(&mut layout)?;
        let Some(entry) = self.publish(&layout)? else { return Ok(Err(Obstacle::Ambiguous)) };
        let obstacle = entry.obstacle();
        self.keep(entry.clone());
        Ok(obstacle.map_or(Ok(entry), Err))
    }
}
