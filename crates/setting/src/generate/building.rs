//! Building forwards: a person solves until stuck, and gets the clue that helps most.

use super::budgets::{COUNTING, PROOF, WITHOUT_LAST_RESORT, WORK_WITHOUT_PROGRESS};
use super::draft::Draft;
use super::generator::{Generator, Layout, Result};
use super::obstacle::Obstacle;
use crate::explain::{Skill, Trial};
use ninefold_syntax::program::Cell;

/// No more clues in a row may tell a person nothing than one for so many cells.
const CELLS_PER_IDLE_CLUE: u32 = 4;
/// How many exchanges may pass without a new best, for each cell of the grid.
const IDLE_EXCHANGES_PER_CELL: u32 = 2;
/// They are so many times fewer for a layout that is not likely to be unique.
const HASTE: u32 = 8;
/// An exchange that leaves this much more open is taken half of the time.
const TEMPERATURE: u32 = 8;
/// With less than one cell in so many open, it is worth trying to do without the last resort.
const NEARLY_SOLVED: u32 = 2;
/// So many items are tried for one that can make way.
const MOST_DISPLACED: usize = 6;
/// One shake in so many changes an item, in so many tries. The others drop some.
const CHANGE_ODDS: usize = 4;
const CHANGE_TRIES: usize = 10;
/// One dropped item in so many is any. The others lie where the solve has not come, and so have not done their job.
const ANYWHERE_ODDS: usize = 3;

/// A layout, and how far a person gets with it.
pub struct Built {
    pub layout: Layout,
    pub trial: Trial,
}

impl Generator<'_> {
    /// A layout that a person can solve, or one that is unique if chains are allowed.
    pub fn build(&mut self, layout: Layout) -> Result<Result<Layout, Obstacle>> {
        self.progress.stage = "adding clues";
        let is_other = |&group: &usize| !self.plan.groups[group].is_last_resort && !self.plan.groups[group].is_marker;
        self.shuns_last_resort = self.elastic_groups().iter().any(is_other);
        let Some(mut built) = self.extend(layout, self.aim.quick)? else { return Ok(Err(Obstacle::Ambiguous)) };
        if self.shuns_last_resort {
            built = self.without_last_resort(built)?;
        }
        let (mut least, mut idle, mut since, mut was_unique) = (u32::MAX, 0, self.work, false);
        while !built.trial.is_solved() {
            if built.trial.left < least {
                (least, idle, since) = (built.trial.left, 0, self.work);
                if (!was_unique || self.aim.allows_chains()) && self.is_unique(&built.layout, COUNTING)? {
                    if self.aim.least > self.aim.full.path {
                        break;
                    }
                    was_unique = true;
                    self.keep_unsolved(&built)?;
                }
            }
            // Where annealing has failed, exchanges seldom succeed.
            let haste = if self.annealed_to > Some(0) && !was_unique { HASTE } else { 1 };
            let patience = self.patience() / haste;
            let is_in_vain = idle > patience || (self.work - since) * u64::from(haste) > 2 * WORK_WITHOUT_PROGRESS;
            if is_in_vain || self.is_out_of_work() {
                return Ok(match was_unique {
                    true if self.aim.allows_chains() && self.is_unique(&built.layout, PROOF)? => break,
                    true => Err(Obstacle::Difficulty { nearest: self.aim.full.path + 1 }),
                    false => Err(Obstacle::Ambiguous),
                });
            }
            idle += if self.has_holes(&built.layout.draft) { 1 } else { 1 + patience / HASTE };
            self.exchange(&mut built)?;
        }
        if built.trial.is_solved() {
            self.aim = self.aim.settled_at(built.trial.difficulty);
        }
        Ok(Ok(built.layout))
    }

    /// Exchanges clues for a while if the puzzle is nearly solved. If that fails, it goes on with the last resort.
    fn without_last_resort(&mut self, mut built: Built) -> Result<Built> {
        let (mut least, mut idle, mut since) = (built.trial.left, 0, self.work);
        while !built.trial.is_solved() {
            let is_near = built.trial.open_count() as u32 * NEARLY_SOLVED < self.template.program.grid.area();
            if !is_near || idle * HASTE > self.patience() || self.work - since > WITHOUT_LAST_RESORT {
                self.shuns_last_resort = false;
                return Ok(self.extend(built.layout.clone(), self.aim.quick)?.unwrap_or(built));
            }
            self.exchange(&mut built)?;
            (least, idle, since) =
                if built.trial.left < least { (built.trial.left, 0, self.work) } else { (least, idle + 1, since) };
        }
        Ok(built)
    }

    fn patience(&self) -> u32 {
        IDLE_EXCHANGES_PER_CELL * self.template.program.grid.area()
    }

    /// One try at other clues, which are taken if a person gets about as far with them.
    fn exchange(&mut self, built: &mut Built) -> Result<()> {
        self.progress.stage = "exchanging clues";
        let is_full = |&group: &usize| self.room(&built.layout.draft, group) <= 0;
        let may_displace = !self.shuns_last_resort && self.elastic_groups().iter().any(is_full);
        let mut other = if may_displace && self.random.one_in(2) { self.displaced(built)? } else { None };
        if other.is_none() {
            other = self.shaken(&built.layout, &built.trial.open_cells())?;
        }
        if let Some(other) = other
            && let Some(other) = self.extend(other, self.aim.quick)?
            && other.trial.left <= built.trial.left + TEMPERATURE * self.random.streak()
        {
            *built = other;
        }
        Ok(())
    }

    /// The layout with a clue that helps and has no room, in place of the one that is missed least.
    fn displaced(&mut self, built: &Built) -> Result<Option<Layout>> {
        self.extra_room = 1;
        let offer = self.best_offer(&mut built.layout.clone(), &built.trial, self.aim.quick);
        self.extra_room = 0;
        let Some(Built { layout, .. }) = offer?.filter(|offer| offer.trial.left < built.trial.left) else {
            return Ok(None);
        };
        let Some(group) = (0..self.plan.groups.len()).rfind(|&group| {
            self.is_over(&layout.draft, group) && layout.draft.count(group) > built.layout.draft.count(group)
        }) else {
            return Ok(Some(layout));
        };
        let mut best: Option<(u32, Draft)> = None;
        for index in self.random.shuffled(0..layout.draft.0[group].len() - 1).into_iter().take(MOST_DISPLACED) {
            let draft = layout.draft.without((group, index));
            if !self.is_over(&draft, group)
                && self.suits(&draft, &layout)?
                && let Some(trial) = self.trial(&draft, None, self.aim.full)?
                && best.as_ref().is_none_or(|best| trial.left < best.0)
                && best.insert((trial.left, draft)).0 < built.trial.left
            {
                break;
            }
        }
        Ok(best.map(|(_, draft)| Layout { draft, ..layout }))
    }

    /// Adds clues until a person can solve the puzzle or nothing helps. It is solved only if that was done from the
    /// start. Nothing if it lacks clues that the template asks for.
    pub fn extend(&mut self, mut layout: Layout, skill: Skill) -> Result<Option<Built>> {
        let Some(mut trial) = self.trial(&layout.draft, None, skill)? else { return Ok(None) };
        let (mut is_from_start, mut tried, mut idle) = (true, skill, 0);
        loop {
            let is_whole = self.lacking(&layout.draft).is_empty();
            let is_done = trial.is_solved() && is_whole;
            let wants_more = !is_done
                && (idle * CELLS_PER_IDLE_CLUE < self.template.program.grid.area() || !is_whole)
                && !self.is_out_of_work();
            if wants_more && let Some(next) = self.best_offer(&mut layout, &trial, skill)? {
                idle = if next.trial.left < trial.left { 0 } else { idle + 1 };
                (layout, trial, is_from_start, tried) = (next.layout, next.trial, false, skill);
                continue;
            }
            if !is_whole || is_done && is_from_start || !is_done && tried == self.aim.full {
                return Ok(is_whole.then_some(Built { layout, trial }));
            }
            let Some(further) = self.trial(&layout.draft, Some(&trial).filter(|_| !is_done), self.aim.full)? else {
                return Ok(None);
            };
            idle = if further.left < trial.left { 0 } else { idle };
            (trial, is_from_start, tried) = (further, is_done, self.aim.full);
        }
    }

    /// How far a person gets with a draft, unless it is miswritten.
    pub fn trial(&mut self, draft: &Draft, from: Option<&Trial>, skill: Skill) -> Result<Option<Trial>> {
        self.load(draft, &[])?;
        self.trial_of_program(from, skill)
    }

    pub fn trial_of_program(&mut self, from: Option<&Trial>, skill: Skill) -> Result<Option<Trial>> {
        let trial = self.unless_miswritten(Trial::new(&self.program, from, skill, &self.stop_signal()))?;
        self.work += trial.as_ref().map_or(0, |trial| trial.work);
        Ok(trial)
    }

    /// The layout without a few of its items, or with one changed. A change must not undo what annealing has won.
    pub fn shaken(&mut self, layout: &Layout, near: &[Cell]) -> Result<Option<Layout>> {
        let mut draft = layout.draft.clone();
        for _ in 0..if self.random.one_in(CHANGE_ODDS) { 0 } else { 1 + self.random.streak().min(2) } {
            let mut items = self.random.shuffled(draft.places().filter(|item| self.plan.groups[item.0].is_repeated));
            if !self.random.one_in(ANYWHERE_ODDS) {
                items.sort_by_key(|&item| !draft.item(item).touches(near));
            }
            for item in items {
                if self.suits(&draft.without(item), layout)? {
                    (draft, self.misses[item.0]) = (draft.without(item), 0);
                    break;
                }
            }
        }
        if draft.places().count() < layout.draft.places().count() {
            return Ok(Some(Layout { draft, ..layout.clone() }));
        }
        for _ in 0..CHANGE_TRIES {
            if let Some(other) = self.vary(layout)?
                && self.annealed_to.map_or(Ok(true), |most| self.least_ambiguity(&other).map(|it| it <= most))?
            {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }
}
