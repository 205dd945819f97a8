//! From a template to a puzzle with one solution.
//!
//! An attempt plants a solution and keeps it true while clues come and go, so most questions are the evaluator's:
//!
//! 1. `placing` finds the fewest clues that the template allows, and a solution that meets the wishes.
//! 2. `annealing` moves both, until the clues that could still be added would make the solution unique.
//! 3. `tightening` adds clues against its rivals. If the limits are too narrow for that, annealing goes on.
//! 4. `trimming` drops what is not needed, and tunes the difficulty.
//! 5. `proof` prints the puzzle and solves the text afresh. Nothing else has to be right for the result to be unique.

mod allowance;
mod annealing;
mod budgets;
mod domain;
mod draft;
mod fitting;
mod generator;
mod loosening;
mod obstacle;
mod placing;
mod plan;
mod print;
mod proof;
mod random;
mod solving;
mod symmetry;
mod tightening;
mod trimming;

pub use symmetry::Symmetry;

use crate::literal;
use generator::{Generator, Result};
use ninefold_lang::Halt;
use ninefold_syntax::template::Template;
use ninefold_syntax::{Diagnostic, Imports};
use ninefold_syntax::{FileId, Span};
use obstacle::{Obstacle, PATIENCE};
use plan::Plan;
use std::ops::RangeInclusive;

/// What is wanted beyond what the template says.
#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    /// Decides every random choice.
    pub seed: u64,
    /// The grades that will do. Without it, nothing is graded.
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
    /// Its grade, if a difficulty was asked for.
    pub difficulty: Option<f64>,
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

/// Makes a puzzle. `watch` is called often, and stops the run by returning `true` from then on. It has no other say.
pub fn generate(
    template: &Template,
    imports: &dyn Imports,
    request: &Request,
    watch: &dyn Fn(&Progress) -> bool,
) -> Result<Generated, Failure> {
    let plan = Plan::new(template, request)?;
    let mut generator = Generator::new(template, &plan, request, watch)?;
    let (mut costs, mut furthest): (u32, Option<Obstacle>) = (0, None);
    loop {
        generator.progress.attempt += 1;
        let obstacle = match generator.attempt(imports)? {
            Ok(generated) => return Ok(generated),
            Err(obstacle) => obstacle,
        };
        let earlier = furthest.filter(|earlier| earlier.rank(&generator) > obstacle.rank(&generator));
        let obstacle = earlier.unwrap_or(obstacle);
        costs += obstacle.cost();
        if costs >= PATIENCE || generator.is_out_of_work() {
            return Err(Failure::NoPuzzle(Box::new(obstacle.reason(&generator))));
        }
        furthest = Some(obstacle);
    }
}

impl Generator<'_> {
    fn attempt(&mut self, imports: &dyn Imports) -> Result<Result<Generated, Obstacle>> {
        self.progress.stage = "looking for a layout";
        let mut layout = match self.place()? {
            Ok(layout) => layout,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        self.progress.stage = "moving clues";
        // What could be added is only sampled, so a layout that falls short here still gets its chance.
        let is_promising = self.anneal(&mut layout, true)?;
        self.progress.stage = "adding clues";
        let mut is_unique = self.tighten(&mut layout)?;
        if is_promising && !is_unique {
            self.progress.stage = "moving clues";
            is_unique = self.anneal(&mut layout, false)?;
        }
        if !is_unique {
            return Ok(Err(Obstacle::Ambiguous));
        }
        self.trim(&mut layout, None)?;
        let wanted = self.request.difficulty.as_ref();
        let miss = |grade: f64| {
            wanted.filter(|wanted| !wanted.contains(&grade)).map(|_| Obstacle::Difficulty { nearest: grade })
        };
        if let Some(obstacle) = wanted.map(|wanted| self.tune(&mut layout, wanted)).transpose()?.and_then(miss) {
            return Ok(Err(obstacle));
        }
        let Some(generated) = self.publish(&layout, imports)? else { return Ok(Err(Obstacle::Ambiguous)) };
        Ok(generated.difficulty.and_then(miss).map_or(Ok(generated), Err))
    }
}
