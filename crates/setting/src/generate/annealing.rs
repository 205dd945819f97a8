//! Moving clues and solution together, towards a layout with few solutions.

use super::budgets::{COUNTING, NEARBY_SOLUTION, WORK_WITHOUT_PROGRESS};
use super::domain::Domain;
use super::draft::{Draft, ItemId};
use super::generator::{Gaps, Generator, Layout, Result};
use super::literal::footprint;
use super::solving::{Found, ONE_BIT, Start};

/// One cell in so many gets a marker: markers everywhere would leave no room for what uses them.
const MARKER_ODDS: usize = 4;
/// One move in so many keeps the clues and takes any new solution, to leave a poor one behind.
const REPLANT_ODDS: usize = 16;
/// One move of an optional item in so many refits it, which jumps further than a change of one hole.
const REFIT_ODDS: usize = 4;
/// One held digit in so many is let go, so that a changed clue has room to be met.
const RELEASE_ODDS: usize = 4;
/// One search in so many may choose open holes too: it fails less often, and costs more.
const LOOSE_ODDS: usize = 4;
/// One refitted item in so many keeps its cells, and changes only its numbers.
const SAME_CELLS_ODDS: usize = 2;
/// With no clue to move, about so many new solutions use up the patience.
const NEW_SOLUTIONS: u32 = 20;
/// Tries at each cell for an item that its cell does not settle. More fill the grid better, and slow every move.
const SATURATION_TRIES: usize = 4;
/// Tries to put an item back elsewhere, before the solution that was found for it is wasted.
const REFIT_TRIES: usize = 8;
/// How many moves may pass without a new best, for each cell of the grid.
const IDLE_MOVES_PER_CELL: u32 = 7;
/// With no more ambiguity than this, it is worth going on for twice as long.
const NEARLY_UNIQUE: u32 = 3 * ONE_BIT;
/// A move that adds this much ambiguity is taken half of the time.
const TEMPERATURE: u32 = ONE_BIT / 2;

impl Generator<'_> {
    /// Varies the layout until it would be unique with all the clues that could be added.
    pub fn anneal(&mut self, layout: &mut Layout) -> Result<()> {
        let mut ambiguity = self.least_ambiguity(layout)?;
        if ambiguity == 0 {
            return Ok(());
        }
        let (mut least, mut idle, mut since) = (ambiguity, 0, self.work);
        let patience = IDLE_MOVES_PER_CELL * self.template.program.grid.area();
        while ambiguity > 0 && !self.is_out_of_work() {
            let persistence = if least <= NEARLY_UNIQUE { 2 } else { 1 };
            if idle >= persistence * patience || self.work - since >= u64::from(persistence) * WORK_WITHOUT_PROGRESS {
                break;
            }
            // With nothing to move, each round is a new solution, as in a new attempt.
            idle += if self.has_holes(&layout.draft) { 1 } else { 1 + patience / NEW_SOLUTIONS };
            let Some(other) = self.vary(layout)? else { continue };
            let theirs = self.least_ambiguity(&other)?;
            if theirs <= ambiguity.saturating_add(TEMPERATURE * self.random.streak()) {
                (*layout, ambiguity) = (other, theirs);
            }
            if ambiguity < least {
                (least, idle, since) = (ambiguity, 0, self.work);
            }
        }
        self.annealed_to = Some(ambiguity);
        Ok(())
    }

    /// With all the clues that could be added.
    pub fn least_ambiguity(&mut self, layout: &Layout) -> Result<u32> {
        let minds_clutter = std::mem::take(&mut self.minds_clutter);
        self.ignores_limits = true;
        let draft = self.saturated(layout);
        (self.ignores_limits, self.minds_clutter) = (false, minds_clutter);
        self.ambiguity(&draft?, &layout.planted, COUNTING)
    }

    /// The draft with an item more of each elastic group at each cell, wherever a few tries find one that suits.
    fn saturated(&mut self, layout: &Layout) -> Result<Draft> {
        let mut layout = layout.clone();
        let mut groups = self.elastic_groups();
        groups.retain(|&group| !self.plan.groups[group].is_counted() || self.allowance > 0);
        groups.sort_by_key(|&group| !self.plan.groups[group].is_marker);
        for group in groups {
            let own = &self.plan.groups[group];
            let tries = match own.domains[..] {
                [Domain::Cell] | [Domain::Cell, Domain::Numbers(_)] | [Domain::Shape(..), ..] => 1,
                _ => SATURATION_TRIES,
            };
            for cell in self.template.program.grid.cells() {
                for _ in 0..if own.is_marker && !self.random.one_in(MARKER_ODDS) { 0 } else { tries } {
                    if let Some(draft) = self.with_fitted(&layout, group, Some(cell))? {
                        layout.draft = draft;
                        break;
                    }
                }
            }
        }
        Ok(layout.draft)
    }

    /// One try at a layout with one item changed, which misses no wish by more.
    pub fn vary(&mut self, layout: &Layout) -> Result<Option<Layout>> {
        let holes = self.holes(&layout.draft);
        let Some(&(place, hole)) = self.random.pick(&holes).filter(|_| !self.random.one_in(REPLANT_ODDS)) else {
            return self.replanted(&layout.draft, &layout.gaps, Start::default());
        };
        let own = &self.plan.groups[place.0];
        if matches!(own.domains[hole], Domain::Numbers(_)) || own.least < own.most && self.random.one_in(REFIT_ODDS) {
            return self.refitted(layout, place);
        }
        let Some(draft) = self.with_changed(&layout.draft, place, hole) else { return Ok(None) };
        self.load(&draft, &[])?;
        if !self.is_tidy(&draft) {
            return Ok(None);
        }
        // With the digits under most other clues held, the search is short and the new solution much like the old.
        let others = layout.draft.places().filter(|&other| other != place);
        let mut held = footprint(others.flat_map(|other| layout.draft.item(other).copies.iter().flatten()));
        held.retain(|_| !self.random.one_in(RELEASE_ODDS));
        let is_loose = self.random.one_in(LOOSE_ODDS);
        let start = Start { near: Some(&layout.planted), held: &held, is_loose, open_holes: &[] };
        self.replanted(&draft, &layout.gaps, start)
    }

    pub fn has_holes(&self, draft: &Draft) -> bool {
        !self.holes(draft).is_empty()
    }

    fn holes(&self, draft: &Draft) -> Vec<(ItemId, usize)> {
        let of = |place: ItemId| (0..self.plan.groups[place.0].domains.len()).map(move |hole| (place, hole));
        draft.places().flat_map(of).collect()
    }

    fn replanted(&mut self, draft: &Draft, gaps: &Gaps, start: Start) -> Result<Option<Layout>> {
        Ok(match self.plant(draft, gaps, start, NEARBY_SOLUTION)? {
            Found::Some(other) => Some(other),
            _ => None,
        })
    }

    /// Takes an item out, picks any solution of the rest, and puts back one that suits it: in the same cells or not.
    fn refitted(&mut self, layout: &Layout, place: ItemId) -> Result<Option<Layout>> {
        let (group, rest) = (place.0, layout.draft.without(place));
        let Some(mut other) = self.replanted(&rest, &layout.gaps, Start::default())? else { return Ok(None) };
        other.gaps.clone_from(&layout.gaps);
        let draft = match self.random.one_in(SAME_CELLS_ODDS) {
            true => self.with_values(&other, group, layout.draft.item(place).copies[0].clone())?,
            false => self.add(&mut other, group, REFIT_TRIES)?.then(|| other.draft.clone()),
        };
        let is_whole = |draft: &Draft| self.lacking(draft).len() <= self.lacking(&layout.draft).len();
        draft.filter(is_whole).map(|draft| self.measured(draft, other.planted)).transpose()
    }
}
