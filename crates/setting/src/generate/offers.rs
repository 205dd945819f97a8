//! Which clue to add where a person is stuck.
//!
//! Offers are drawn to suit any of several solutions, so the telling ones need not wait for luck with one. The one that
//! takes the engine's propagation furthest is put to the person.

use super::budgets::{NEARBY_SOLUTION, OFFERING};
use super::building::Built;
use super::draft::Draft;
use super::generator::{Generator, Layout, Result};
use crate::explain::{Skill, Trial};

/// One offer in so many goes anywhere, since it may tell from afar.
const ANYWHERE_ODDS: usize = 6;
/// How many searches look for other solutions.
const SEARCHES: usize = 6;
/// How many useful offers are compared. A few will do after so many tries, or once the work for them is spent.
const OFFERS: usize = 8;
const FEW_OFFERS: usize = 3;
const FEW_TRIES: usize = 30;
/// The most tries, for each cell of the grid. A group that has missed as often in a row gets one turn in so many.
const TRIES_PER_CELL: u32 = 3;
const TIRED_ODDS: usize = 10;
/// At most one cell in so many gets a marker.
pub const CELLS_PER_MARKER: usize = 4;
const MARKER_TRIES: usize = 10;

impl Generator<'_> {
    /// The layout with one more item. The last resort comes only if nothing else helps at once.
    pub fn best_offer(&mut self, layout: &mut Layout, stuck: &Trial, skill: Skill) -> Result<Option<Built>> {
        let mut groups = self.lacking(&layout.draft);
        if !stuck.is_solved() {
            groups.extend(self.elastic_groups().into_iter().filter(|&group| {
                let own = &self.plan.groups[group];
                !(own.is_marker || own.is_last_resort && self.shuns_last_resort) && self.room(&layout.draft, group) > 0
            }));
        }
        if groups.is_empty() {
            return Ok(None);
        }
        self.add_markers(layout)?;
        let solutions = self.other_solutions(layout, stuck, SEARCHES, NEARBY_SOLUTION)?;
        let (last, first) = crate::sorted(groups).into_iter().partition(|&it| self.plan.groups[it].is_last_resort);
        let mut idle = None;
        for groups in [first, last].into_iter().filter(|groups: &Vec<usize>| !groups.is_empty()) {
            let offers = self.offers(&solutions, &groups, stuck)?;
            let Some(offer) = self.least_harmful(layout, offers)? else { continue };
            let best = self.trial(&offer.draft, Some(stuck), skill)?.map(|trial| Built { layout: offer, trial });
            if best.as_ref().is_some_and(|best| best.trial.left < stuck.left) {
                return Ok(best);
            }
            // Another clue may tell later, or together with the next. A given that tells nothing now never will.
            if !self.plan.groups[groups[0]].is_last_resort || self.lacking(&layout.draft).contains(&groups[0]) {
                idle = idle.or(best);
            }
        }
        Ok(idle)
    }

    /// Layouts with one more item of these groups, each with a solution that it suits. The most promising come first.
    fn offers(&mut self, solutions: &[Layout], groups: &[usize], stuck: &Trial) -> Result<Vec<Layout>> {
        let (open, start, before) = (stuck.open_cells(), self.work, self.outlook(&solutions[0].draft, stuck)?);
        let (tries, budget) = (TRIES_PER_CELL * self.template.program.grid.area(), self.run.for_its_size(OFFERING));
        let mut offers: Vec<(u32, Layout)> = Vec::new();
        for turn in 0..tries as usize {
            // Propagation may see more than the person, and then has no say.
            let useful = offers.iter().filter(|offer| offer.0 < before || before == 0).count();
            let is_late = turn >= FEW_TRIES || self.work - start > budget;
            if useful >= if is_late || self.takes_any_offer { FEW_OFFERS } else { OFFERS }
                || self.work - start > 3 * budget && turn >= FEW_TRIES
            {
                break;
            }
            let (group, solution) = (groups[turn % groups.len()], &solutions[self.random.below(solutions.len())]);
            if self.misses[group] > tries && !self.random.one_in(TIRED_ODDS) {
                continue;
            }
            let anchor = self.random.pick(&open).copied().filter(|_| !self.random.one_in(ANYWHERE_ODDS));
            let draft = self.with_fitted(solution, group, anchor)?;
            self.misses[group] = if draft.is_some() { 0 } else { self.misses[group] + 1 };
            let Some(draft) = draft else { continue };
            let newest = |draft: &Draft| draft.0[group].last().map(|item| item.copies.clone());
            let is_known = |other: &(u32, Layout)| newest(&other.1.draft) == newest(&draft);
            if !self.is_over(&draft, group) && !offers.iter().any(is_known) {
                offers.push((self.outlook(&draft, stuck)?, Layout { draft, ..solution.clone() }));
            }
        }
        offers.sort_by_key(|offer| if self.takes_any_offer { u32::from(offer.0 >= before) } else { offer.0 });
        Ok(offers.into_iter().map(|offer| offer.1).collect())
    }

    /// The first of those that do the hand-set clues least harm.
    fn least_harmful(&mut self, layout: &Layout, offers: Vec<Layout>) -> Result<Option<Layout>> {
        let (before, mut best) = (self.harm(&layout.draft)?, None);
        for offer in offers {
            let harm = self.harm(&offer.draft)?;
            if harm <= before {
                return Ok(Some(offer));
            }
            if best.as_ref().is_none_or(|(least, _)| harm < *least) {
                best = Some((harm, offer));
            }
        }
        Ok(best.map(|(_, offer)| offer))
    }

    /// A marker rules nothing out, but gives other clues more places. Those that stay unused are dropped later.
    fn add_markers(&mut self, layout: &mut Layout) -> Result<()> {
        let most = self.template.program.grid.area() as usize / CELLS_PER_MARKER;
        for group in self.elastic_groups().into_iter().filter(|&group| self.plan.groups[group].is_marker) {
            while layout.draft.count(group) < most / 2 && self.add(layout, group, MARKER_TRIES)? {}
            if layout.draft.count(group) < most {
                self.add(layout, group, MARKER_TRIES)?;
            }
        }
        Ok(())
    }
}
