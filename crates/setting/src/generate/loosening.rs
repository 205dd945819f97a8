//! Letting the solver choose some arguments, along with the solution. With the ends of a path left
//! to it, for instance, it finds long paths that no luck would.

use super::domain::Domain;
use super::draft::{Draft, Item, ItemId};
use super::generator::{Generator, Result, Solved};
use super::literal::{Literal, footprint};
use ninefold_lang::LayerValue;
use std::rc::Rc;

/// One hole in so many keeps its value, so that searches differ.
const FIXED_HOLE_ODDS: usize = 4;

/// An item, and a hole's place among those of its group.
pub type OpenHole = (ItemId, usize);

/// The most values that the solver can choose among, beyond the present one.
const MOST_CELLS: usize = 63;
/// Anything larger than a cell costs more for each choice.
const MOST_OTHERS: usize = 7;

impl Generator<'_> {
    /// Finds out, once for each hole, whether its rule can do without knowing it. `draft` must compile.
    pub fn test_open_holes(&mut self, draft: &Draft) -> Result<()> {
        for (group, own) in
            self.plan.groups.iter().enumerate().filter(|(group, own)| own.is_single() && draft.count(*group) == 1)
        {
            for hole_at in (0..own.domains.len()).map(|hole| ((group, 0), hole)) {
                if self.open_holes.iter().all(|known| known.0 != hole_at) {
                    let loose = self.loosened(draft, &[hole_at]);
                    let has_choice = loose.item((group, 0)).copies != draft.item((group, 0)).copies;
                    let can_stay_open = has_choice && self.compiles(&loose)?;
                    self.open_holes.push((hole_at, can_stay_open));
                }
            }
        }
        Ok(())
    }

    /// Most of the holes that the solver can choose.
    pub fn some_open_holes(&mut self, draft: &Draft) -> Vec<OpenHole> {
        let pliable =
            self.open_holes.iter().filter(|&&(hole_at, can_stay_open)| can_stay_open && draft.count(hole_at.0.0) == 1);
        pliable.map(|known| known.0).filter(|_| !self.random.one_in(FIXED_HOLE_ODDS)).collect()
    }

    /// The numbers in the lists and maps of a single clue.
    pub fn inner_numbers(&self, draft: &Draft, clue: usize) -> Vec<OpenHole> {
        let inner = draft.places().filter(|item| self.plan.groups[item.0].within == Some(clue));
        let holes = inner.flat_map(|item| (0..self.plan.groups[item.0].domains.len()).map(move |hole| (item, hole)));
        holes.filter(|&(item, hole)| matches!(self.plan.groups[item.0].domains[hole], Domain::Numbers(_))).collect()
    }

    /// The draft with a choice in each of these holes. The present value comes first.
    pub fn loosened(&mut self, draft: &Draft, open_holes: &[OpenHole]) -> Draft {
        // The cells of other items may well have icons.
        let others = draft.places().filter(|&item| self.minds_clutter && open_holes.iter().all(|hole| hole.0 != item));
        let taken = footprint(others.flat_map(|item| draft.item(item).copies.iter().flatten()));
        let mut draft = draft.clone();
        for (tag, &((group, index), hole)) in open_holes.iter().enumerate() {
            let mut values = draft.item((group, index)).copies[0].clone();
            let (all, most): (Vec<Literal>, _) = match &self.plan.groups[group].domains[hole] {
                Domain::Cell => (self.template.program.grid.cells().map(Literal::Cell).collect(), MOST_CELLS),
                Domain::Values(all) => (all.clone(), MOST_OTHERS),
                Domain::Numbers(all) if !self.plan.groups[group].is_single() => {
                    (all.iter().copied().map(Literal::Int).collect(), MOST_CELLS)
                }
                _ => continue,
            };
            let is_free = |other: &Literal| *other != values[hole] && !taken.iter().any(|&cell| other.has(cell));
            let others = self.random.shuffled(all).into_iter().filter(is_free).take(most);
            let choices: Vec<Literal> = std::iter::once(values[hole].clone()).chain(others).collect();
            if choices.len() > 1 {
                values[hole] = Literal::Choice(tag, choices);
                set_first_copy(&mut draft, (group, index), values);
            }
        }
        draft
    }
}

/// The draft with what the solver chose, and the solution without those choices. Nothing if two cells of a clue met.
pub fn settled(mut draft: Draft, open_holes: &[OpenHole], solved: Solved) -> Option<(Draft, Solved)> {
    let (mut layers, mut answer) = (solved.layers.to_vec(), solved.answer);
    for &((group, index), hole) in open_holes {
        let mut values = draft.item((group, index)).copies[0].clone();
        let Literal::Choice(tag, choices) = &values[hole] else { continue };
        let layer = layers.iter().position(|layer| layer.is_argument(*tag))?;
        layers.remove(layer);
        let LayerValue::Numbers(chosen) = answer.remove(layer) else { return None };
        let value = choices[chosen[0]? as usize - 1].clone();
        if matches!(value, Literal::Cell(_)) && values.contains(&value) {
            return None;
        }
        values[hole] = value;
        set_first_copy(&mut draft, (group, index), values);
    }
    Some((draft, Solved { layers: layers.into(), answer }))
}

fn set_first_copy(draft: &mut Draft, (group, index): ItemId, values: Vec<Literal>) {
    let images = draft.item((group, index)).copies[1..].iter().cloned();
    draft.0[group][index] = Rc::new(Item { copies: std::iter::once(values).chain(images).collect() });
}
