//! The level that a puzzle is made for. Grades are in tenths here.

use super::Request;
use crate::explain::Skill;

/// The most that needs no chain.
const WITHOUT_CHAINS: u32 = 49;
/// The hardest steps that are tried after each new clue. Harder ones are slow to rule out, and come of dropping clues.
const QUICK_STEP: u32 = 30;
/// The hardest that are tried at all, unless the difficulty that is wanted starts near them.
const USUAL_STEP: u32 = 39;
const NEAR_USUAL_STEP: u32 = 35;
/// Unless a difficulty is wanted, dropping clues takes a puzzle no further than this.
const FLOWING: Skill = Skill { step: 36, path: 39 };

#[derive(Clone, Copy)]
pub struct Aim {
    /// The difficulties that will do.
    pub least: u32,
    pub most: u32,
    /// What is tried after each new clue, and what once no clue can be added.
    pub quick: Skill,
    pub full: Skill,
    is_default: bool,
}

impl Aim {
    pub fn new(request: &Request) -> Self {
        let (least, most) = request.difficulty.as_ref().map_or((10, WITHOUT_CHAINS), |range| {
            ((range.start() * 10.0 - 1e-6).ceil() as u32, (range.end() * 10.0 + 1e-6) as u32)
        });
        let path = most.min(WITHOUT_CHAINS);
        let up_to = |step: u32| Skill { step: path.min(step), path };
        let full = up_to(if least >= NEAR_USUAL_STEP { WITHOUT_CHAINS } else { USUAL_STEP });
        Self { least, most, quick: up_to(QUICK_STEP), full, is_default: request.difficulty.is_none() }
    }

    /// The same with steps of this grade from the start.
    pub fn reaching(self, step: u32) -> Self {
        let raised = |skill: Skill| Skill { step: skill.step.max(step), ..skill };
        Self { quick: raised(self.quick), full: raised(self.full), ..self }
    }

    /// The same for a puzzle that has been built to this difficulty.
    pub fn settled_at(self, difficulty: u32) -> Self {
        let step = FLOWING.step.max(difficulty).min(self.full.step);
        let full = if self.is_default { Skill { step, path: FLOWING.path.max(difficulty) } } else { self.full };
        Self { full, ..self }
    }

    pub fn allows_chains(self) -> bool {
        self.most > WITHOUT_CHAINS
    }

    /// The most that the puzzle may ask.
    pub fn utmost(self) -> Skill {
        if self.least > WITHOUT_CHAINS { Skill { step: self.most, path: self.most } } else { self.full }
    }

    /// By how much a difficulty lies outside the range.
    pub fn miss(self, difficulty: u32) -> u32 {
        self.least.saturating_sub(difficulty).max(difficulty.saturating_sub(self.most))
    }
}

pub fn tenths(grade: f64) -> u32 {
    (grade * 10.0).round() as u32
}
