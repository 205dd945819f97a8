//! A reason under construction.

use super::store::{Position, Store, View};
use crate::{Lit, Mask, Var};

/// Shows the domains as they were just before a deduction, and collects the facts that forced it.
pub struct Reason<'a> {
    store: &'a Store,
    position: Position,
    facts: &'a mut Vec<Lit>,
}

impl View for Reason<'_> {
    #[inline]
    fn domain(&self, var: Var) -> Mask {
        self.store.domain_before(var, self.position)
    }
}

impl<'a> Reason<'a> {
    pub fn new(store: &'a Store, position: Position, facts: &'a mut Vec<Lit>) -> Self {
        Self { store, position, facts }
    }

    /// The domains of the root, which a reason may take for granted.
    #[inline]
    pub fn root(&self, var: Var) -> Mask {
        self.store.root(var)
    }

    /// Adds a literal that was true.
    #[inline]
    pub fn cite(&mut self, fact: Lit) {
        debug_assert!(self.is_true(fact), "a reason cites {fact:?}, which did not hold yet");
        if self.root(fact.var) & !fact.mask != 0 {
            self.facts.push(fact);
        }
    }

    /// Adds all that was known of `var`.
    pub fn cite_domain(&mut self, var: Var) {
        self.cite(var.within(self.domain(var)));
    }

    /// Adds whichever became true first of two literals, at least one of which was true.
    pub fn cite_either(&mut self, first: Lit, second: Lit) {
        let since = |lit: Lit| self.true_since(lit).unwrap_or(Position::MAX);
        self.cite(if since(first) <= since(second) { first } else { second });
    }

    /// Where `lit` became true, if it was.
    pub fn true_since(&self, lit: Lit) -> Option<Position> {
        self.is_true(lit).then(|| self.store.lost_at(lit.var, !lit.mask))
    }

    /// Whether `lit` is false at the root.
    #[inline]
    pub fn is_never(&self, lit: Lit) -> bool {
        self.root(lit.var) & lit.mask == 0
    }
}
