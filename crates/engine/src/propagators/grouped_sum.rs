//! Bounds on a linear sum that know which variables differ: three distinct bits add up to at least 0 + 1 + 2.
//!
//! This only ever accompanies a [`Sum`](super::Sum), which is what makes the total hold.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::Planner;
use crate::mask::{below, lowest, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};
use std::sync::Arc;

/// The total would be too great.
const OVER: u32 = 0;
/// The total would be too small.
const UNDER: u32 = 1;

/// A sum of bits with scales that are not 0, in groups whose variables differ and share a scale.
pub struct Grouping {
    pub terms: Vec<(Var, i64)>,
    pub lens: Vec<u8>,
    pub min: i64,
    pub max: i64,
}

impl Grouping {
    /// Each group's scale and terms.
    pub fn groups(&self) -> impl Iterator<Item = (i64, &[(Var, i64)])> {
        let mut rest = &self.terms[..];
        self.lens.iter().filter_map(move |&len| rest.split_off(..len as usize)).map(|group| (group[0].1, group))
    }
}

pub struct GroupedSum {
    sum: Arc<Grouping>,
    /// Buffer: for each group, its lowest and its highest distinct bits.
    extremes: Vec<[Mask; 2]>,
}

impl GroupedSum {
    pub fn new(sum: Arc<Grouping>) -> Self {
        Self { extremes: vec![[0; 2]; sum.lens.len()], sum }
    }
}

/// The lowest distinct bits that respect each variable's lower bound, and likewise the highest.
/// In sorted order, the bits of any assignment lie between those of the two sets.
#[inline]
fn extremes(store: &Store, group: &[(Var, i64)]) -> Option<[Mask; 2]> {
    let (mut lows, mut highs): (Mask, Mask) = (0, 0);
    for domain in group.iter().map(|term| store.domain(term.0)) {
        let (above, under) = (!lows & lowest(domain).wrapping_neg(), !highs & Mask::MAX >> domain.leading_zeros());
        if above == 0 || under == 0 {
            return None;
        }
        lows |= lowest(above);
        highs |= 1 << top(under);
    }
    Some([lows, highs])
}

impl Propagator for GroupedSum {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.sum.terms.iter().map(|term| term.0.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, interests: usize) -> usize {
        10 + 6 * interests
    }

    /// In sorted order, each bit of a group is at least the matching one of its lowest set. A bit that lies more than
    /// `room` above all those beneath it would alone raise the total too far. The same holds downwards.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let (mut least, mut most) = (0, 0);
        for ((scale, group), slot) in self.sum.groups().zip(&mut self.extremes) {
            let Some(found) = extremes(store, group) else { return Ok(()) };
            *slot = found;
            let [low, high] = found.map(|set| scale * i64::from(bits(set).sum::<u32>()));
            least += if scale > 0 { low } else { high };
            most += if scale > 0 { high } else { low };
        }
        for (kind, room) in [(OVER, self.sum.max - least), (UNDER, most - self.sum.min)] {
            if room < 0 {
                return Err(Conflict::Broken(Tag::new(kind, 0)));
            }
            for ((scale, group), &[lows, highs]) in self.sum.groups().zip(&self.extremes).filter(|_| enforced) {
                let steps = if scale.abs() == 1 { room } else { room / scale.abs() };
                if steps >= i64::from(top(highs)) - i64::from(lows.trailing_zeros()) {
                    continue;
                }
                let rises = (kind == OVER) == (scale > 0);
                let allowed =
                    (0..=steps).fold(0, |allowed, step| allowed | if rises { lows << step } else { highs >> step });
                for (var, _) in group {
                    store.narrow(var.within(allowed), Tag::new(kind, 0))?;
                }
            }
        }
        Ok(())
    }

    fn plan(&self, _planner: &mut Planner) -> Option<()> {
        // The kernel of the `Sum` that this accompanies knows the groups.
        Some(())
    }

    /// The rule reads one bound of each variable, and tighter bounds only move the extremes further.
    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        for (scale, group) in self.sum.groups() {
            let rises = (tag.kind() == OVER) == (scale > 0);
            for &(var, _) in group {
                let domain = why.domain(var);
                why.cite(var.within(if rises { !below(domain.trailing_zeros()) } else { below(top(domain) + 1) }));
            }
        }
    }
}
