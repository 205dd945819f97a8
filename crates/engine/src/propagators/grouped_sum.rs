//! Bounds on a linear sum that know which variables differ: three distinct bits add up to at least 0 + 1 + 2.
//!
//! This only ever accompanies a [`Sum`](super::Sum), which is what makes the total hold.

use super::{Fault, Hint, Propagator, Step, Tier};
use crate::lanes::Planner;
use crate::mask::{below, lowest, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};

/// The total would be too great.
const OVER: u32 = 0;
/// The total would be too small.
const UNDER: u32 = 1;

/// Variables that all differ, and whose bits count `scale` times each. The scale is not 0.
pub struct Group {
    pub scale: i64,
    pub vars: Vec<Var>,
}

pub struct GroupedSum {
    groups: Vec<Group>,
    min: i64,
    max: i64,
    /// Buffer: for each group, its lowest and its highest distinct bits.
    extremes: Vec<[Mask; 2]>,
}

impl GroupedSum {
    pub fn new(groups: Vec<Group>, min: i64, max: i64) -> Self {
        Self { extremes: vec![[0; 2]; groups.len()], groups, min, max }
    }
}

/// The lowest distinct bits that respect each variable's lower bound, and likewise the highest.
/// In sorted order, the bits of any assignment lie between those of the two sets.
#[inline]
fn extremes(store: &Store, vars: &[Var]) -> Option<[Mask; 2]> {
    let (mut lows, mut highs): (Mask, Mask) = (0, 0);
    for domain in vars.iter().map(|&var| store.domain(var)) {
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
        lits.extend(self.groups.iter().flat_map(|group| &group.vars).map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, interests: usize) -> usize {
        10 + 6 * interests
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Step {
        let (mut least, mut most) = (0, 0);
        for (group, slot) in self.groups.iter().zip(&mut self.extremes) {
            let Some(found) = extremes(store, &group.vars) else { return Ok(()) };
            *slot = found;
            let [low, high] = found.map(|set| group.scale * i64::from(bits(set).sum::<u32>()));
            least += if group.scale > 0 { low } else { high };
            most += if group.scale > 0 { high } else { low };
        }
        for (kind, room) in [(OVER, self.max - least), (UNDER, most - self.min)] {
            if room < 0 {
                return Err(Fault::Broken(Hint::new(kind, 0)));
            }
            for (group, &[lows, highs]) in self.groups.iter().zip(&self.extremes).filter(|_| enforced) {
                let steps = if group.scale.abs() == 1 { room } else { room / group.scale.abs() };
                if steps >= i64::from(top(highs)) - i64::from(lows.trailing_zeros()) {
                    continue;
                }
                let rises = (kind == OVER) == (group.scale > 0);
                let allowed =
                    (0..=steps).fold(0, |allowed, step| allowed | if rises { lows << step } else { highs >> step });
                for var in &group.vars {
                    store.narrow(var.within(allowed), Hint::new(kind, 0))?;
                }
            }
        }
        Ok(())
    }

    fn plan(&self, _planner: &mut Planner) -> Option<()> {
        // The kernel of the `Sum` that this accompanies knows the groups.
        Some(())
    }

    fn explain(&mut self, hint: Hint, _gone: Lit, why: &mut Reason) {
        for group in &self.groups {
            let rises = (hint.kind() == OVER) == (group.scale > 0);
            for &var in &group.vars {
                let domain = why.domain(var);
                why.cite(var.within(if rises { !below(domain.trailing_zeros()) } else { below(top(domain) + 1) }));
            }
        }
    }
}
