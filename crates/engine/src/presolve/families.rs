//! Houses sorted into *families*, such as the rows, and what two families that overlap have in common.

use super::Builder;
use crate::lists::Lists;
use crate::mask::below;
use crate::poll::Poll;
use crate::propagators::Crossings;
use crate::{Lit, Mask, Var, bits};

/// The most variables on a side of a crossing of several houses: at the edge of a family, and in its middle.
const MAX_OUTER_SIDE: usize = 9;
const MAX_INNER_SIDE: usize = 4;
/// Each family is crossed with every other, so a model with very many would fill the memory.
const MAX_CROSSED: usize = 64;
const NONE: u8 = u8::MAX;

/// Disjoint houses with the same values, in the order in which they were posted.
pub struct Family {
    pub values: Mask,
    pub houses: Lists<Var>,
    places: Vec<u8>,
}

impl Family {
    /// The position of the house that has `var`.
    #[inline]
    pub fn place(&self, var: Var) -> Option<usize> {
        self.places.get(var.index()).filter(|&&place| place != NONE).map(|&place| place as usize)
    }

    fn size(&self) -> usize {
        self.values.count_ones() as usize
    }

    /// For each house of this family in turn, how many variables it shares with each house of `other`.
    fn overlaps(&self, other: &Family) -> Vec<u8> {
        let mut overlaps = vec![0; self.houses.len() * other.houses.len()];
        for (house, counts) in self.houses.iter().zip(overlaps.chunks_mut(other.houses.len())) {
            house.iter().filter_map(|&var| other.place(var)).for_each(|place| counts[place] += 1);
        }
        overlaps
    }

    /// Adds, as one side, the variables of the houses in `own` that are not in the houses `others` of `other`.
    fn push_side(&self, own: u64, other: &Family, others: u64, sides: &mut Lists<Var>) {
        let mut kept = [Var::CONSTANT; 64];
        for place in bits(own) {
            // A house has at most 64 variables. Writing each, and moving on only if it stays, needs no branch.
            let mut len = 0;
            for &var in self.houses.get(place as usize) {
                kept[len % 64] = var;
                let at = other.places.get(var.index()).copied().unwrap_or(NONE);
                len += usize::from(others.unbounded_shr(at.into()) & 1 == 0);
            }
            sides.extend(kept[..len].iter().copied());
        }
        sides.push([]);
    }
}

impl Builder {
    pub fn add_house(&mut self, vars: &[Var], values: Mask) {
        self.problem.houses.push(vars.iter().copied());
        let has_room = |family: &Family| {
            family.values == values && family.houses.len() < 64 && vars.iter().all(|&var| family.place(var).is_none())
        };
        let index = self.families.iter().position(has_room).unwrap_or_else(|| {
            let houses = Lists::with_capacity(vars.len(), vars.len().pow(2));
            self.families.push(Family { values, houses, places: Vec::with_capacity(vars.len().pow(2) + 1) });
            self.families.len() - 1
        });
        let family = &mut self.families[index];
        let end = vars.iter().fold(family.places.len(), |end, var| end.max(var.index() + 1));
        family.places.resize(end, NONE);
        vars.iter().for_each(|var| family.places[var.index()] = family.houses.len() as u8);
        family.houses.push(vars.iter().copied());
    }

    /// Two sets of equally many houses hold the same values outside their overlap.
    pub fn cross_houses(&mut self, stop: &mut Poll) -> Option<()> {
        let mut sides = Lists::with_capacity(128, 768);
        for (index, first) in self.families.iter().enumerate().take(MAX_CROSSED) {
            for second in self.families[..index].iter().filter(|second| second.values == first.values) {
                stop.after(first.houses.items().len())?;
                let overlaps = first.overlaps(second);
                for (at, _) in overlaps.iter().enumerate().filter(|(_, n)| (2..first.size()).contains(&(**n as usize)))
                {
                    let (own, other) = (1 << (at / second.houses.len()), 1 << (at % second.houses.len()));
                    first.push_side(own, second, other, &mut sides);
                    second.push_side(other, first, own, &mut sides);
                }
                // Where all overlaps are alike, as with rows and boxes, single houses say nearly all that runs would.
                let most = overlaps.iter().copied().max().unwrap_or(0);
                if overlaps.iter().any(|&count| count != 0 && count != most) {
                    cross_runs(first, second, &overlaps, &mut sides);
                    cross_runs(second, first, &second.overlaps(first), &mut sides);
                }
            }
        }
        if sides.len() > 0 {
            self.add(Lit::TRUE, Crossings::new(sides));
        }
        Some(())
    }
}

/// Crosses each run of houses of `own` with as many houses of `other` that overlap it most: the law of leftovers.
fn cross_runs(own: &Family, other: &Family, overlaps: &[u8], sides: &mut Lists<Var>) {
    let (len, width) = (own.houses.len(), other.houses.len());
    let (mut inside, mut order): (_, Vec<usize>) = (vec![0; width], (0..width).collect());
    // A run that reaches the last house leaves the same over as the run before it, if the families cover the same.
    let covers_alike = len == width && overlaps.iter().map(|&count| count as usize).sum::<usize>() == len * own.size();
    let end = len - usize::from(covers_alike);
    for first in 0..end {
        inside.fill(0);
        for (last, counts) in overlaps.chunks(width).enumerate().take(end.min(first + width)).skip(first) {
            inside.iter_mut().zip(counts).for_each(|(inside, &count)| *inside += count as usize);
            let run = last + 1 - first;
            order.sort_by_key(|&place| std::cmp::Reverse(inside[place]));
            let side = run * own.size() - order[..run].iter().map(|&place| inside[place]).sum::<usize>();
            let limit = if first == 0 || last + 1 == len { MAX_OUTER_SIDE } else { MAX_INNER_SIDE };
            if run > 1 && (1..=limit).contains(&side) {
                let (houses, others) = (below(run as u32) << first, order[..run].iter().map(|at| 1 << at).sum());
                own.push_side(houses, other, others, sides);
                other.push_side(others, own, houses, sides);
            }
        }
    }
}
