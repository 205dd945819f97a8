//! The last stage: print the puzzle, and prove it unique from that text alone.

use super::allowance::entries;
use super::building::Built;
use super::generator::{Generator, Layout, Result};
use super::merit::Entry;
use super::print::Printer;
use super::run::keep_better;
use crate::search::break_if;
use ninefold_lang::evaluate;
use ninefold_syntax::load;

impl Generator<'_> {
    /// The layout as a puzzle that is proved and graded.
    pub fn publish(&mut self, layout: &Layout) -> Result<Option<Entry>> {
        self.proved(layout, Self::appraise_path)
    }

    /// Keeps a puzzle that is unique but too hard, in case nothing better is found.
    pub fn keep_unsolved(&mut self, built: &Built) -> Result<()> {
        if let Some(mut entry) = self.proved(&built.layout, |_, _| Ok(true))? {
            self.appraise_unsolved(&mut entry, built.trial.open_count());
            self.keep(entry);
        }
        Ok(())
    }

    /// Keeps a puzzle in case of a stop while it is trimmed.
    pub fn keep_untrimmed(&mut self, layout: &Layout) -> Result<()> {
        self.proved(layout, Self::appraise_untrimmed)?.into_iter().for_each(|entry| self.run.note(&entry));
        Ok(())
    }

    pub fn keep(&mut self, entry: Entry) {
        self.run.note(&entry);
        keep_better(&mut self.fallback, entry);
    }

    /// A tidy text is preferred, but a rule may mind the order of a list, or a call with nothing in it. `judge` has its
    /// say while the text is [`Self::program`].
    fn proved(
        &mut self,
        layout: &Layout,
        judge: impl Fn(&mut Self, &mut Entry) -> Result<bool>,
    ) -> Result<Option<Entry>> {
        self.progress.stage = "proving";
        let sorted = layout.draft.sorted();
        for (draft, omits_empty) in [(&sorted, true), (&sorted, false), (&layout.draft, false)] {
            let text = Printer { template: self.template, plan: self.plan, draft, omits_empty }.text();
            if !self.suits(draft, layout)? {
                continue;
            }
            let Ok(program) = load(&self.template.program.sources[0].name, &text, self.imports) else { continue };
            // Another rule may call the last-resort one, which no group knows of.
            if self.request.most_last_resorts.is_some_and(|most| entries(&program, self.request.last_resort) > most) {
                return Ok(None);
            }
            let mut entry = self.appraise(draft, text)?;
            let own = std::mem::replace(&mut self.program, program);
            let is_sound = self.prove(layout).and_then(|is_proved| Ok(is_proved && judge(self, &mut entry)?));
            self.program = own;
            if is_sound? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Whether [`Self::program`] has the planted solution, and no other.
    fn prove(&mut self, layout: &Layout) -> Result<bool> {
        let Some(mut loaded) = self.draft_solver()? else { return Ok(false) };
        let mut answers = Vec::new();
        let is_exhausted = self.search(&mut loaded, u64::MAX, |solution, wiring| {
            answers.push(wiring.answer(solution));
            break_if(answers.len() == 2)
        })?;
        let ([answer], true) = (&answers[..], is_exhausted) else { return Ok(false) };
        let judgement = evaluate(&self.program, &loaded.layers, answer, None)?;
        Ok(answer[0] == layout.planted.answer[0] && judgement.complete && judgement.broken.is_empty())
    }
}
