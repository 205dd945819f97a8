//! A result is the value of the first case whose literal holds.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::state::{Reason, Store, View};
use crate::{Lit, Var};

pub struct First {
    cases: Vec<(Lit, Var)>,
    result: Var,
    /// No two of this many cases at the start hold at once, so each of them is the first if it holds.
    exclusive: usize,
}

impl First {
    pub fn new(cases: Vec<(Lit, Var)>, result: Var, exclusive: usize) -> Self {
        Self { cases, result, exclusive }
    }
}

impl Propagator for First {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.cases.iter().flat_map(|&(lit, var)| [lit, !lit, var.within(!0)]));
        lits.push(self.result.within(!0));
    }

    fn tier(&self) -> Tier {
        Tier::Cheap
    }

    /// The result comes from a case up to the first true one. A case that cannot give it must be false if it would be
    /// the first to hold: that is so while no earlier case can give it, and among the exclusive ones.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let wanted = store.domain(self.result);
        let (mut offered, mut fitting, mut latest, mut is_leading) = (0, 0, 0, true);
        for (index, &(lit, var)) in self.cases.iter().enumerate() {
            if store.is_false(lit) {
                continue;
            }
            let values = store.domain(var) & wanted & if lit.var == var { lit.mask } else { !0 };
            if values != 0 {
                (offered, fitting, latest, is_leading) = (offered | values, fitting + 1, index, false);
            }
            if store.is_true(lit) {
                break;
            }
            if values == 0 && enforced && (is_leading || index < self.exclusive) {
                store.narrow(!lit, Tag::NONE)?;
            }
        }
        if offered == 0 {
            return Err(Conflict::Broken(Tag::NONE));
        }
        if enforced {
            store.narrow(self.result.within(offered), Tag::NONE)?;
        }
        if enforced && fitting == 1 {
            let (lit, var) = self.cases[latest];
            store.narrow(lit, Tag::NONE)?;
            store.narrow(var.within(offered), Tag::NONE)?;
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::First::plan(planner, &self.cases, self.result, self.exclusive)
    }

    /// It cites all that `propagate` reads.
    fn explain(&mut self, _tag: Tag, _gone: Lit, why: &mut Reason) {
        why.cite_domain(self.result);
        for &(lit, var) in &self.cases {
            if why.is_false(lit) {
                why.cite(!lit);
                continue;
            }
            why.cite_domain(var);
            if why.is_true(lit) {
                return why.cite(lit);
            }
        }
    }
}
