//! The number of true literals is fixed to a range, or is the bit of a variable.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::{below, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Var};

/// The true literals have reached the upper bound, so the one in the tag is false.
const FULL: u32 = 0;
/// The lower bound needs every literal that is not false, the one in the tag too.
const NEEDED: u32 = 1;
const TOO_MANY: u32 = 2;
const TOO_FEW: u32 = 3;
/// The total's variable follows the literals.
const AT_LEAST: u32 = 4;
const AT_MOST: u32 = 5;

/// The count lies between `min` and `max`, each raised by the bit of `total`.
pub struct Count {
    lits: Vec<Lit>,
    total: Var,
    min: u32,
    max: u32,
}

impl Count {
    pub fn between(lits: Vec<Lit>, min: u32, max: u32) -> Self {
        Self { lits, total: Var::CONSTANT, min, max }
    }

    pub fn equal_to(lits: Vec<Lit>, total: Var) -> Self {
        Self { lits, total, min: 0, max: 0 }
    }

    pub fn following(lits: Vec<Lit>, total: Var, min: u32, max: u32) -> Self {
        Self { lits, total, min, max }
    }

    /// Cites `count` literals other than `except` that had the given truth.
    fn cite_some(&self, truth: bool, count: u32, except: Option<usize>, why: &mut Reason) {
        let mut missing = count;
        // Facts of the root cost nothing, so they are counted first.
        for at_root in [true, false] {
            for (index, &lit) in self.lits.iter().enumerate() {
                let fact = if truth { lit } else { !lit };
                let is_root = why.root(fact.var) & !fact.mask == 0;
                if missing > 0 && is_root == at_root && Some(index) != except && why.is_true(fact) {
                    why.cite(fact);
                    missing -= 1;
                }
            }
        }
    }
}

impl Propagator for Count {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.lits.iter().filter(|_| self.total != Var::CONSTANT || self.min > 0));
        lits.push(self.total.within(!0));
    }

    fn awaits(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.lits.iter().filter(|_| self.total != Var::CONSTANT || (self.max as usize) < self.lits.len()));
    }

    fn tier(&self) -> Tier {
        Tier::Cheap
    }

    /// The count lies between the true literals and those that are not false. Where one of these meets a bound, the
    /// open literals have no choice.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let (mut sure, mut possible) = (0, 0);
        for &lit in &self.lits {
            sure += u32::from(store.is_true(lit));
            possible += u32::from(!store.is_false(lit));
        }
        let total = store.domain(self.total);
        let (min, max) = (self.min + total.trailing_zeros(), self.max + top(total));
        if sure > max || possible < min {
            return Err(Conflict::Broken(Tag::new(if sure > max { TOO_MANY } else { TOO_FEW }, 0)));
        }
        if !enforced {
            return Ok(());
        }
        if sure < possible && (sure == max || possible == min) {
            for (index, &lit) in self.lits.iter().enumerate() {
                if !store.is_true(lit) && !store.is_false(lit) {
                    let (forced, kind) = if sure == max { (!lit, FULL) } else { (lit, NEEDED) };
                    store.narrow(forced, Tag::new(kind, index))?;
                }
            }
        }
        store.narrow(self.total.within(!below(sure.saturating_sub(self.max))), Tag::new(AT_LEAST, 0))?;
        store.narrow(self.total.within(below(possible - self.min + 1)), Tag::new(AT_MOST, 0))
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Count::plan(planner, &self.lits, self.total, self.min, self.max)
    }

    /// Any set of just enough true, or false, literals breaks the bound that is cited with it.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let (total, len) = (why.domain(self.total), self.lits.len() as u32);
        let except = matches!(tag.kind(), FULL | NEEDED).then_some(tag.index());
        let excess = u32::from(except.is_none());
        match tag.kind() {
            FULL | TOO_MANY => {
                why.cite(self.total.within(below(top(total) + 1)));
                self.cite_some(true, self.max + top(total) + excess, except, why);
            }
            NEEDED | TOO_FEW => {
                why.cite(self.total.within(!below(total.trailing_zeros())));
                self.cite_some(false, (len + excess).saturating_sub(self.min + total.trailing_zeros()), except, why);
            }
            AT_LEAST => self.cite_some(true, self.max + top(gone.mask) + 1, None, why),
            _ => self.cite_some(false, (len + 1).saturating_sub(self.min + gone.mask.trailing_zeros()), None, why),
        }
    }
}
