//! Dropping the clues that a unique puzzle does not need, and bringing it to the difficulty that is wanted.

use super::budgets::PROOF;
use super::draft::Draft;
use super::generator::{Generator, Layout, Result};
use super::solving::Found;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// How often clues are swapped to make a puzzle harder, before a new one is begun.
const SWAPS: u32 = 12;

impl Generator<'_> {
    /// Drops each item without which the puzzle is soon proved unique, and no harder than the `ceiling`.
    pub fn trim(&mut self, layout: &mut Layout, ceiling: Option<f64>) -> Result<()> {
        self.progress.stage = "dropping clues";
        let groups = &self.plan.groups;
        let mut items =
            self.random.shuffled(layout.draft.places().map(|place| (place.0, layout.draft.item(place).clone())));
        // A marker can go only once the clues that use it have gone.
        items.sort_by_key(|&(group, _)| (groups[group].is_marker, !groups[group].is_last_resort));
        for (group, item) in items {
            let Some(index) = layout.draft.0[group].iter().position(|other| Rc::ptr_eq(other, &item)) else { continue };
            let draft = layout.draft.without((group, index));
            if self.lacking(&draft).is_empty()
                && self.suits(&draft, layout)?
                && matches!(self.rivals(&draft, &layout.planted, 1, PROOF)?, Found::Nothing)
                && ceiling.map_or(Ok(true), |ceiling| self.grade(&draft, ceiling).map(|grade| grade <= ceiling))?
            {
                layout.draft = draft;
            }
        }
        Ok(())
    }

    /// The draft's difficulty, or some figure above the `ceiling`.
    fn grade(&mut self, draft: &Draft, ceiling: f64) -> Result<f64> {
        self.progress.stage = "grading";
        self.load(draft, &[])?;
        self.graded(ceiling)
    }

    /// Adds or swaps the clues of a trimmed puzzle until its difficulty is in range. Gives the nearest that it came.
    pub fn tune(&mut self, layout: &mut Layout, wanted: &RangeInclusive<f64>) -> Result<f64> {
        let ceiling = *wanted.end();
        let mut grade = self.ease(layout, ceiling)?;
        for _ in 0..SWAPS {
            if grade >= *wanted.start() || self.is_out_of_work() {
                break;
            }
            let mut other = layout.clone();
            self.make_way(&mut other, &[])?;
            self.make_way(&mut other, &[])?;
            if self.tighten(&mut other)? {
                self.trim(&mut other, None)?;
                let theirs = self.ease(&mut other, ceiling)?;
                if (grade..=ceiling).contains(&theirs) {
                    (*layout, grade) = (other, theirs);
                }
            }
        }
        Ok(grade)
    }

    /// If the puzzle is too hard, adds clues until it is not, and drops those that were not needed for that.
    fn ease(&mut self, layout: &mut Layout, ceiling: f64) -> Result<f64> {
        let (mut grade, mut batch) = (self.grade(&layout.draft, ceiling)?, 1);
        while grade > ceiling {
            let mut added = 0;
            while added < batch && self.add_any(layout)? {
                added += 1;
            }
            // A clue that another reads can loosen the puzzle.
            if added == 0 || self.is_out_of_work() || !self.tighten(layout)? {
                return Ok(grade);
            }
            (grade, batch) = (self.grade(&layout.draft, ceiling)?, batch + 1);
        }
        if batch > 1 {
            self.trim(layout, Some(ceiling))?;
            grade = self.grade(&layout.draft, ceiling)?;
        }
        Ok(grade)
    }
}
