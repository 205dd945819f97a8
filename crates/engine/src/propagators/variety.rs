//! A variable says how many different values some others take.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::lists::Lists;
use crate::mask::{below, is_single, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var};

/// Too few different values are left for the count's higher bits, or too many are needed for its lower ones.
const AT_MOST: u32 = 0;
const AT_LEAST: u32 = 1;
/// Whatever follows from the count's meeting one of those bounds, or passing it.
const TIGHT: u32 = 2;

/// Bit 0 of `count` stands for one value.
pub struct Variety {
    /// One or more, all different.
    pub vars: Vec<Var>,
    pub count: Var,
    /// Sets of those that always differ.
    pub cliques: Lists<Var>,
}

/// What the variables offer.
#[derive(Default)]
struct Offer {
    taken: Mask,
    once: Mask,
    twice: Mask,
    /// How many can take a value that is not taken.
    free: u32,
}

impl Variety {
    fn offer(&self, view: &impl View) -> Offer {
        let mut offer = Offer::default();
        for domain in self.vars.iter().map(|&var| view.domain(var)) {
            offer.taken |= if is_single(domain) { domain } else { 0 };
            offer.twice |= offer.once & domain;
            offer.once |= domain;
        }
        offer.free = self.vars.iter().filter(|&&var| view.domain(var) & !offer.taken != 0).count() as u32;
        offer
    }

    /// The most variables that surely have different values: those whose domains are apart, or else a clique with the
    /// taken values that it lacks. The second result has the values of the first kind.
    fn least(&self, view: &impl View, taken: Mask) -> (u32, (u32, Mask)) {
        let claim = |(count, claimed): (u32, Mask), &var: &Var| match view.domain(var) {
            domain if domain & claimed == 0 => (count + 1, claimed | domain),
            _ => (count, claimed),
        };
        let apart = self.vars.iter().fold((taken.count_ones(), taken), claim);
        let outside = |clique: &[Var]| clique.iter().fold(taken, |outside, &var| outside & !view.domain(var));
        let with_clique = self.cliques.iter().map(|clique| clique.len() as u32 + outside(clique).count_ones());
        (with_clique.fold(apart.0, u32::max), apart)
    }
}

impl Propagator for Variety {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.vars.iter().chain([&self.count]).map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, interests: usize) -> usize {
        8 + 4 * interests + self.cliques.items().len()
    }

    /// Each run makes one kind of deduction, from the domains as they are, and the next run goes on from there.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let Offer { taken, once, twice, free } = self.offer(store);
        let (least, (apart, claimed)) = self.least(store, taken);
        let (offered, reachable) = (once.count_ones(), taken.count_ones() + free);
        let (counts, at_most, at_least) = (store.domain(self.count), below(offered.min(reachable)), !below(least - 1));
        if counts & at_most & at_least == 0 {
            return Err(Conflict::Broken(Tag::new(TIGHT, 0)));
        }
        if !enforced {
            return Ok(());
        }
        for (kind, kept) in [(AT_MOST, at_most), (AT_LEAST, at_least)] {
            if counts & !kept != 0 {
                return store.narrow(self.count.within(kept), Tag::new(kind, 0));
            }
        }
        let (fewest, most) = (counts.trailing_zeros() + 1, top(counts) + 1);
        for &var in &self.vars {
            let domain = store.domain(var);
            let mut keep = if most == apart { claimed } else { !0 };
            if fewest == reachable && domain & !taken != 0 {
                keep &= !taken;
            }
            if fewest == offered && domain & !twice != 0 {
                keep &= !twice;
            }
            if domain & !keep != 0 {
                return store.narrow(var.within(keep), Tag::new(TIGHT, 0));
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Variety::plan(planner, self)
    }

    /// An upper bound from the offered values rests only on the values that none has. All else cites all that is read.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let Offer { taken, once, .. } = self.offer(why);
        match tag.kind() {
            AT_MOST if gone.mask & below(once.count_ones()) == 0 => {
                self.vars.iter().for_each(|&var| why.cite(var.within(once)));
            }
            AT_MOST => {
                for &var in &self.vars {
                    if why.domain(var) & !taken == 0 {
                        why.cite(var.within(taken));
                    }
                }
            }
            kind => {
                self.vars.iter().for_each(|&var| why.cite_domain(var));
                if kind == TIGHT {
                    why.cite_domain(self.count);
                }
            }
        }
    }
}
