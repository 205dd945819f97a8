//! No two variables share a value.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::{is_single, lowest};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var};

/// Another variable took the value.
const TAKEN: u32 = 0;
/// The variable is the only place for the value in the tag, which must be used.
const ONLY_PLACE: u32 = 1;
/// Two variables took the value in the tag.
const CLASH: u32 = 2;
/// There are fewer values than variables.
const CROWDED: u32 = 3;

pub struct Distinct {
    /// At most 64, all different.
    vars: Box<[Var]>,
    /// Whether the variables are peers, so that a taken value leaves the others with no help from here.
    are_peers: bool,
}

impl Distinct {
    pub fn new(vars: &[Var], are_peers: bool) -> Self {
        Self { vars: vars.into(), are_peers }
    }

    fn remove_taken(&self, store: &mut Store, enforced: bool) -> Propagation {
        let mut taken = 0;
        for value in self.vars.iter().map(|&var| store.fixed(var)) {
            if taken & value != 0 {
                return Err(Conflict::Broken(Tag::new(CLASH, value.trailing_zeros() as usize)));
            }
            taken |= value;
        }
        for &var in self.vars.iter().filter(|_| enforced) {
            if store.fixed(var) == 0 {
                store.narrow(var.within(!taken), Tag::new(TAKEN, 0))?;
            }
        }
        Ok(())
    }

    fn union(&self, domain: impl Fn(Var) -> Mask) -> Mask {
        self.vars.iter().fold(0, |union, &var| union | domain(var))
    }

    /// Cites that the variables other than `except` use up one value fewer than there are variables, with `without`
    /// denied them. That leaves `except` none of those values. Spare values of the root pad the set, which weakens each
    /// literal and keeps the pigeonhole argument.
    fn cite_crowd(&self, except: Option<Var>, without: Mask, why: &mut Reason) {
        let others = self.vars.iter().copied().filter(|&var| Some(var) != except);
        let mut values = self.union(|var| why.domain(var)) & !without;
        let mut spare = self.union(|var| why.root(var)) & !values & !without;
        while (values.count_ones() as usize) + 1 < self.vars.len() && spare != 0 {
            values |= lowest(spare);
            spare &= spare - 1;
        }
        others.for_each(|var| why.cite(var.within(values)));
    }
}

impl Propagator for Distinct {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.vars.iter().map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Cheap
    }

    /// With just as many values as variables, each value is used, so one with a single place goes there.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        if !self.are_peers {
            self.remove_taken(store, enforced)?;
        }
        let (mut once, mut twice, mut taken) = (0, 0, 0);
        for domain in self.vars.iter().map(|&var| store.domain(var)) {
            twice |= once & domain;
            once |= domain;
            taken |= if is_single(domain) { domain } else { 0 };
        }
        let values = once.count_ones() as usize;
        if values < self.vars.len() {
            return Err(Conflict::Broken(Tag::new(CROWDED, 0)));
        }
        let lonely = once & !twice & !taken;
        if lonely != 0 && values == self.vars.len() && enforced {
            for &var in &self.vars {
                let value = lowest(store.domain(var) & lonely);
                if value != 0 {
                    store.narrow(var.within(value), Tag::new(ONLY_PLACE, value.trailing_zeros() as usize))?;
                }
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Distinct::plan(planner, &self.vars, self.are_peers)
    }

    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        match tag.kind() {
            ONLY_PLACE => self.cite_crowd(Some(gone.var), 1 << tag.index(), why),
            CROWDED => self.cite_crowd(None, 0, why),
            kind => {
                let values = if kind == CLASH { 1 << tag.index() } else { gone.mask };
                for &var in &self.vars {
                    if why.fixed(var) & values != 0 && (kind == CLASH || var != gone.var) {
                        why.cite_domain(var);
                    }
                }
            }
        }
    }
}
