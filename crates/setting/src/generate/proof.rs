//! The last stage: print the puzzle, and prove it unique from that text alone.

use super::Generated;
use super::allowance::entries;
use super::generator::{Generator, Layout, Result};
use super::print::Printer;
use crate::search::break_if;
use crate::{Grade, grade};
use ninefold_lang::evaluate;
use ninefold_syntax::{Imports, load};
use std::cell::Cell;

const WORK_BETWEEN_QUESTIONS: u64 = 50_000;

impl Generator<'_> {
    /// A tidy text is preferred, but a rule may mind the order of a list, or a call with nothing in it.
    pub fn publish(&mut self, layout: &Layout, imports: &dyn Imports) -> Result<Option<Generated>> {
        self.progress.stage = "proving";
        let sorted = layout.draft.sorted();
        for (draft, omits_empty) in [(&sorted, true), (&sorted, false), (&layout.draft, false)] {
            let text = Printer { template: self.template, plan: self.plan, draft, omits_empty }.text();
            if !self.suits(draft, layout)? {
                continue;
            }
            let Ok(program) = load(&self.template.program.sources[0].name, &text, imports) else { continue };
            // Another rule may call the last-resort one, which no group knows of.
            if self.request.most_last_resorts.is_some_and(|most| entries(&program, self.request.last_resort) > most) {
                return Ok(None);
            }
            let own = std::mem::replace(&mut self.program, program);
            let proved = self.prove(layout, text);
            self.program = own;
            if let Some(generated) = proved? {
                return Ok(Some(generated));
            }
        }
        Ok(None)
    }

    /// Whether [`Self::program`] has the planted solution, and no other.
    fn prove(&mut self, layout: &Layout, text: String) -> Result<Option<Generated>> {
        let Some(mut loaded) = self.draft_solver()? else { return Ok(None) };
        let mut answers = Vec::new();
        let is_exhausted = self.search(&mut loaded, u64::MAX, |solution, wiring| {
            answers.push(wiring.answer(solution));
            break_if(answers.len() == 2)
        })?;
        let ([answer], true) = (&answers[..], is_exhausted) else { return Ok(None) };
        let judgement = evaluate(&self.program, &loaded.layers, answer, None)?;
        let is_planted = answer[0] == layout.planted.answer[0];
        if !is_planted || !judgement.complete || !judgement.broken.is_empty() {
            return Ok(None);
        }
        let difficulty = self.request.difficulty.as_ref().map(|wanted| self.graded(*wanted.end())).transpose()?;
        Ok(Some(Generated { text, difficulty }))
    }

    /// The difficulty of [`Self::program`], or some figure above the `ceiling`.
    pub fn graded(&mut self, ceiling: f64) -> Result<f64> {
        // The grader asks whether to stop after each fixed amount of work, which makes that a measure of it.
        let (stop, asked) = (self.stop_signal(), Cell::new(1));
        let counted = || {
            asked.set(asked.get() + 1);
            stop()
        };
        let Grade { difficulty, solved } = grade(&self.program, ceiling, &counted)?;
        self.work += asked.get() * WORK_BETWEEN_QUESTIONS;
        Ok(if solved { difficulty } else { difficulty.max(ceiling + 0.1) })
    }
}
