//! Distinct variables take, between them, exactly the values of one of a list of combinations.

use super::{Fault, Hint, Propagator, Step, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::is_single;
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};

pub struct Cage {
    /// At most 64, all different.
    vars: Vec<Var>,
    combinations: Vec<Mask>,
    /// Variables outside the cage, each with the positions of the members from which it differs.
    onlookers: Vec<(Var, u64)>,
    open: Vec<Open>,
}

/// A member that is not fixed.
#[derive(Clone, Copy, Default)]
struct Open {
    position: usize,
    domain: Mask,
    supported: Mask,
}

impl Cage {
    pub fn new(vars: Vec<Var>, combinations: Vec<Mask>, onlookers: Vec<(Var, u64)>) -> Self {
        Self { open: vec![Open::default(); vars.len()], vars, combinations, onlookers }
    }
}

/// Shares `values` out among `open` by one round of singles, and notes what each can take. False if that fails.
#[inline]
fn support(open: &mut [Open], values: Mask) -> bool {
    let (mut once, mut twice, mut taken, mut stuck) = (0, 0, 0, false);
    for member in open.iter() {
        let options = member.domain & values;
        let forced = if is_single(options) { options } else { 0 };
        stuck |= (options == 0) | (forced & taken != 0);
        taken |= forced;
        twice |= once & options;
        once |= options;
    }
    if stuck {
        return false;
    }
    for member in open {
        let options = member.domain & values;
        let (own, free) = (options & !twice, if is_single(options) { options } else { options & !taken });
        member.supported |= if own != 0 { own } else { free };
    }
    true
}

impl Propagator for Cage {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.vars.iter().map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, interests: usize) -> usize {
        10 + interests * (2 + self.combinations.len() / 2)
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Step {
        let (mut taken, mut offered, mut count) = (0, 0, 0);
        let mut clash = false;
        for (position, domain) in self.vars.iter().map(|&var| store.domain(var)).enumerate() {
            let fixed = if is_single(domain) { domain } else { 0 };
            clash |= taken & fixed != 0;
            taken |= fixed;
            offered |= domain;
            self.open[count] = Open { position, domain, supported: 0 };
            count += usize::from(fixed == 0);
        }
        let open = &mut self.open[..count];
        let (mut required, mut viable) = (!taken, false);
        for &combination in &self.combinations {
            if (taken & !combination) | (combination & !offered) == 0 && support(open, combination & !taken) {
                required &= combination;
                viable = true;
            }
        }
        if clash || !viable {
            return Err(Fault::Broken(Hint::NONE));
        }
        if !enforced {
            return Ok(());
        }
        for member in open.iter() {
            store.narrow(self.vars[member.position].within(member.supported), Hint::NONE)?;
        }
        for bit in bits(required) {
            let places =
                open.iter().fold(0, |places, member| places | (member.supported >> bit & 1) << member.position);
            for &(var, seen) in &self.onlookers {
                if (places & !seen == 0) & (store.domain(var) >> bit & 1 != 0) {
                    store.narrow(!var.is(bit), Hint::NONE)?;
                }
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Cage::plan(planner, &self.vars, &self.combinations, &self.onlookers)
    }

    fn explain(&mut self, _hint: Hint, _gone: Lit, why: &mut Reason) {
        self.vars.iter().for_each(|&var| why.cite_domain(var));
    }
}
