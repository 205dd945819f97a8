//! Dropping the clues that a person can do without, and exchanging others until the puzzle is hard enough.

use super::budgets::{COUNTING, PROOF, TRIMMING, WORK_WITHOUT_PROGRESS};
use super::draft::Draft;
use super::generator::{Generator, Layout, Result};
use super::hand_set::Harm;
use super::solving::Found;
use crate::explain::{Skill, Technique};
use std::rc::Rc;

/// So many exchanges may be made to mend a puzzle, and more while they have cost less than a new one would.
const EXCHANGES: u32 = 8;

/// By how much a puzzle misses the difficulty, and what it does to the hand-set clues.
type Flaws = (u32, Harm);

impl Generator<'_> {
    pub fn polish(&mut self, layout: &mut Layout) -> Result<()> {
        let (mut flaws, start) = (self.trim(layout)?, self.work);
        for round in 0..EXCHANGES * EXCHANGES {
            let budget = if round < EXCHANGES { WORK_WITHOUT_PROGRESS.max(start) } else { start };
            if flaws == (0, (0, 0)) || self.work - start > budget {
                break;
            }
            self.takes_any_offer = flaws.0 > 0;
            self.progress.stage = "exchanging clues";
            let spare = self.spare_hand_set(&layout.draft)?.into_iter().flat_map(|clue| clue.cells);
            let near = spare.chain(self.other_ways_in(&layout.draft)?);
            let Some(shaken) = self.shaken(layout, &Vec::from_iter(near))? else { continue };
            if let Some(mut other) = self.extend(shaken, self.aim.full)?.filter(|built| built.trial.is_solved())
                && let theirs = self.trim(&mut other.layout)?
                && theirs <= flaws
            {
                (*layout, flaws) = (other.layout, theirs);
            }
        }
        Ok(())
    }

    fn trim(&mut self, layout: &mut Layout) -> Result<Flaws> {
        self.progress.stage = "dropping clues";
        let (skill, mut difficulty) = (self.aim.utmost(), None);
        // Chains are slow to find, so the puzzle is graded only once it is bare, if that will do.
        if skill != self.aim.full {
            let mut bare = layout.clone();
            self.drop_spare(&mut bare, None)?;
            difficulty = self.difficulty(&bare.draft, &bare, skill)?;
            if difficulty.is_some() {
                *layout = bare;
            }
        }
        if difficulty.is_none() {
            difficulty = self.drop_spare(layout, Some(skill))?;
        }
        if difficulty.is_none() {
            difficulty = self.difficulty(&layout.draft, layout, skill)?;
        }
        Ok((difficulty.map_or(u32::MAX, |it| self.aim.miss(it)), self.harm(&layout.draft)?))
    }

    /// Drops each item without which the puzzle is unique, and solved by this skill if there is one. Gives the difficulty
    /// that is left, if it has learnt that.
    fn drop_spare(&mut self, layout: &mut Layout, skill: Option<Skill>) -> Result<Option<u32>> {
        let groups = &self.plan.groups;
        let mut items =
            self.random.shuffled(layout.draft.places().map(|place| (place.0, layout.draft.item(place).clone())));
        // A marker can go only once the clues that use it have gone.
        items.sort_by_key(|&(group, _)| (groups[group].is_marker, !groups[group].is_last_resort));
        let (mut difficulty, start) = (None, self.work);
        for (group, item) in items {
            let Some(index) = layout.draft.0[group].iter().position(|other| Rc::ptr_eq(other, &item)) else { continue };
            let draft = layout.draft.without((group, index));
            let is_hard_enough =
                difficulty.unwrap_or(0) >= self.aim.least || self.aim.least <= Technique::Given.grade();
            let has_chains = difficulty.is_some_and(|difficulty| difficulty > self.aim.full.path);
            let is_late = is_hard_enough && (has_chains || self.work - start > TRIMMING) || self.is_out_of_work();
            if is_late && !groups[group].is_marker || !self.lacking(&draft).is_empty() || !self.suits(&draft, layout)? {
                continue;
            }
            let budget = if skill.is_some() { COUNTING / 4 } else { PROOF };
            match (self.rival(&draft, &layout.planted, budget)?, skill) {
                (Found::Some(_), _) | (Found::Unknown, None) => {}
                (Found::Nothing, None) => layout.draft = draft,
                (_, Some(skill)) => {
                    if let found @ Some(_) = self.difficulty(&draft, layout, skill)? {
                        (layout.draft, difficulty) = (draft, found);
                    }
                }
            }
        }
        Ok(difficulty)
    }

    /// That of a draft as it would be printed, if this skill solves it. The order of the clues can matter to a path.
    fn difficulty(&mut self, draft: &Draft, layout: &Layout, skill: Skill) -> Result<Option<u32>> {
        let sorted = draft.sorted();
        let printed = if self.suits(&sorted, layout)? { &sorted } else { draft };
        Ok(self.trial(printed, None, skill)?.filter(|trial| trial.is_solved()).map(|trial| trial.difficulty))
    }
}
