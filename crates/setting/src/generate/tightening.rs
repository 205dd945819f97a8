//! Adding clues until the planted solution is the only one. Each is chosen to rule out as many rivals as it can.

use super::budgets::{COUNTING, PROOF, WORK_WITHOUT_PROGRESS};
use super::draft::{Draft, ItemId};
use super::generator::{Generator, Layout, Result, Solved};
use super::solving::Found;
use ninefold_syntax::program::Cell;
use std::rc::Rc;

/// One new clue in so many goes anywhere, since it may tell solutions apart from afar.
const ANYWHERE_ODDS: usize = 3;
/// How many rivals a new clue is measured against.
const RIVALS: usize = 6;
/// How many are remembered, to tell which clue is least needed.
const MEMORY: usize = 60;
/// How many suitable clues of a group are compared, and how many tries it gets to find them.
const CHOICES: usize = 10;
const TRIES: usize = 120;
/// How often a clue may have to make way for another.
const MOST_SETBACKS: u32 = 40;

impl Generator<'_> {
    /// Tells whether it got there. Either way the layout has neither too few nor too many of anything.
    pub fn tighten(&mut self, layout: &mut Layout) -> Result<bool> {
        let (mut known, mut alive): (Vec<Rc<Solved>>, Vec<Rc<Solved>>) = Default::default();
        let (mut setbacks, mut deadline) = (0, u64::MAX);
        loop {
            if alive.len() < RIVALS / 3 {
                match self.rivals(&layout.draft, &layout.planted, RIVALS, PROOF)? {
                    Found::Nothing => return Ok(true),
                    Found::Some(rivals) => alive = rivals.into_iter().map(Rc::new).collect(),
                    // Any clue makes it easier to find out.
                    Found::Unknown if !self.is_out_of_work() && self.add_any(layout)? => continue,
                    Found::Unknown => return Ok(false),
                }
                known.extend(alive.iter().cloned());
                known.drain(..known.len().saturating_sub(MEMORY));
            }
            if setbacks > MOST_SETBACKS
                || self.work > deadline
                || self.is_out_of_work()
                || self.elastic_groups().is_empty()
            {
                return Ok(false);
            }
            self.add_marker(layout)?;
            let grid = &self.template.program.grid;
            let cells: Vec<Cell> = alive.iter().flat_map(|rival| layout.planted.differences(rival, grid)).collect();
            let before = layout.draft.places().count();
            match self.best_addition(layout, &alive, &cells)? {
                Some((group, draft)) => self.accept(layout, group, draft, &known)?,
                None => self.make_way(layout, &cells)?,
            }
            if layout.draft.places().count() <= before {
                if setbacks == 0 {
                    deadline = self.work + WORK_WITHOUT_PROGRESS / 2;
                    let ambiguity = self.ambiguity(&layout.draft, &layout.planted, COUNTING)?;
                    if self.is_hopeless(ambiguity) {
                        return Ok(false);
                    }
                }
                setbacks += 1;
                alive.clone_from(&known);
            }
            alive = self.survivors(&layout.draft, &alive)?;
            alive.drain(..alive.len().saturating_sub(RIVALS));
        }
    }

    fn survivors(&mut self, draft: &Draft, rivals: &[Rc<Solved>]) -> Result<Vec<Rc<Solved>>> {
        let mut left = Vec::new();
        for rival in rivals {
            left.extend(self.solves(draft, rival)?.then(|| rival.clone()));
        }
        Ok(left)
    }

    /// Adds an item of any group, with the last resort last.
    pub fn add_any(&mut self, layout: &mut Layout) -> Result<bool> {
        let mut groups = self.random.shuffled(self.elastic_groups());
        groups.sort_by_key(|&group| self.plan.groups[group].is_last_resort);
        for group in groups {
            if self.add(layout, group, TRIES)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A marker rules nothing out, but gives other clues more places. Those that stay unused are dropped later.
    fn add_marker(&mut self, layout: &mut Layout) -> Result<()> {
        for group in self.elastic_groups() {
            if self.plan.groups[group].is_marker
                && layout.draft.count(group) * 4 < self.template.program.grid.area() as usize
            {
                self.add(layout, group, CHOICES)?;
            }
        }
        Ok(())
    }

    /// Groups with room come first, and among them those that are no last resort.
    fn best_addition(
        &mut self,
        layout: &Layout,
        rivals: &[Rc<Solved>],
        cells: &[Cell],
    ) -> Result<Option<(usize, Draft)>> {
        let rank =
            |this: &Self, group: usize| (this.room(&layout.draft, group) <= 0, this.plan.groups[group].is_last_resort);
        let mut groups = self.random.shuffled(self.elastic_groups());
        groups.retain(|&group| {
            !self.plan.groups[group].is_marker && (self.room(&layout.draft, group) > 0 || layout.draft.count(group) > 0)
        });
        groups.sort_by_key(|&group| rank(self, group));
        let (mut best, mut fewest): (Option<(usize, Draft)>, _) = (None, rivals.len());
        for group in groups {
            if best.as_ref().is_some_and(|best| rank(self, best.0) < rank(self, group)) {
                break;
            }
            let mut compared = 0;
            for _ in 0..TRIES {
                let anchor = self.random.pick(cells).copied().filter(|_| !self.random.one_in(ANYWHERE_ODDS));
                let Some(draft) = self.with_fitted(layout, group, anchor)? else { continue };
                let left = self.survivors(&draft, rivals)?.len();
                if left < fewest {
                    (best, fewest) = (Some((group, draft)), left);
                }
                compared += 1;
                if fewest == 0 || compared >= CHOICES && best.is_some() {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Takes the draft. If its group is then too large, the older items go that let the fewest `known` rivals back in.
    fn accept(&mut self, layout: &mut Layout, group: usize, mut draft: Draft, known: &[Rc<Solved>]) -> Result<()> {
        while self.is_over(&draft, group) {
            let mut best: Option<(usize, Draft)> = None;
            for index in self.random.shuffled(0..draft.0[group].len() - 1) {
                let smaller = draft.without((group, index));
                if self.lacking(&smaller).is_empty() && self.suits(&smaller, layout)? {
                    let revived = self.survivors(&smaller, known)?.len();
                    if best.as_ref().is_none_or(|best| revived < best.0) {
                        best = Some((revived, smaller));
                    }
                    if revived == 0 {
                        break;
                    }
                }
            }
            let Some((_, smaller)) = best else { return Ok(()) };
            draft = smaller;
        }
        layout.draft = draft;
        Ok(())
    }

    /// Nothing helps, so one item goes: if possible, one that is in the way of a clue on these cells.
    pub fn make_way(&mut self, layout: &mut Layout, cells: &[Cell]) -> Result<()> {
        let repeated = layout.draft.places().filter(|place| self.plan.groups[place.0].is_repeated);
        let mut places: Vec<ItemId> = self.random.shuffled(repeated);
        places.sort_by_key(|&place| !layout.draft.item(place).touches(cells));
        for place in places {
            let mut other = Layout { draft: layout.draft.without(place), ..layout.clone() };
            if self.suits(&other.draft, layout)? {
                while !self.lacking(&other.draft).is_empty() && self.add(&mut other, place.0, TRIES)? {}
                if self.lacking(&other.draft).is_empty() {
                    *layout = other;
                    break;
                }
            }
        }
        Ok(())
    }
}
