//! Choosing the constraint for a test, and the clauses for "and", "or" and "if".

use super::lowering::Lowering;
use crate::term::{Node, Truth};
use ninefold_engine::Lit;
use smallvec::SmallVec;

type Tests = SmallVec<[Truth; 8]>;

impl Lowering<'_> {
    pub(super) fn lower(&mut self, when: Lit, test: Truth) {
        let negated = test.is_negated();
        let has_two_leaves = self.terms.support(test.id()).two().is_some();
        match *self.terms.node(test.id()) {
            Node::True | Node::Is(..) | Node::InArea(..) => {
                let lit = self.lit(test);
                self.clause([!when, lit]);
            }
            Node::Within(total, min, max) => self.lower_within(when, test, total, min, max),
            Node::And(ref tests)
                if !has_two_leaves || tests.iter().all(|&inner| self.terms.as_mask(inner).is_some()) =>
            {
                let tests = tests.clone();
                if negated {
                    self.require_any(when, tests.iter().map(|&inner| !inner).collect());
                } else {
                    tests.iter().for_each(|&inner| self.require(when, inner));
                }
            }
            Node::Cases(ref cases) if !has_two_leaves => {
                let cases = cases.clone();
                cases.iter().for_each(|&(guard, inner)| self.require_if(when, guard, inner.negated_if(negated)));
            }
            Node::Distinct(ref items) => self.lower_distinct(when, &items.clone(), negated),
            Node::Accepts(ref numbers, machine) => self.lower_accepts(when, &numbers.clone(), machine, negated),
            Node::Connected(space) => self.lower_connected(when, space, negated),
            Node::FirstOfArea(space, node) => self.lower_first_of_area(when, space, node, negated),
            _ => self.lower_as_table(when, test),
        }
    }

    /// Lowers a requirement at once. Only what it depends on is queued.
    pub(super) fn require_now(&mut self, when: Lit, guard: Truth, test: Truth) {
        let implication = self.terms.implies(guard, test);
        if when != Lit::FALSE && implication != Truth::TRUE {
            self.lower(when, implication);
        }
    }

    /// Makes the test hold wherever both `when` and the guard do.
    pub(super) fn require_if(&mut self, when: Lit, guard: Truth, test: Truth) {
        let tests = self.terms.conjuncts(test);
        if tests.iter().all(|&inner| self.is_literal(inner)) {
            let guard = self.lit(guard);
            for lit in self.lits(&tests) {
                self.clause([!when, !guard, lit]);
            }
        } else {
            let when = self.both(when, guard);
            self.require(when, test);
        }
    }

    fn require_any(&mut self, when: Lit, ways: Tests) {
        if ways.iter().all(|&way| self.is_literal(way)) {
            let mut lits = Vec::with_capacity(ways.len() + 1);
            lits.extend(ways.iter().map(|&way| self.lit(way)));
            lits.push(!when);
            return self.post_clause(lits);
        }
        if self.lower_as_rows(when, &ways) {
            return;
        }
        let (literals, others): (Tests, Tests) = ways.iter().copied().partition(|&way| self.is_literal(way));
        if let [only] = others[..] {
            // With the literals as its condition, the one other way needs no variable of its own.
            let tests = self.terms.conjuncts(only);
            if tests.iter().all(|&inner| self.is_literal(inner)) {
                let escapes = self.lits(&literals);
                for lit in self.lits(&tests) {
                    self.clause(escapes.iter().copied().chain([!when, lit]));
                }
            } else {
                let guard = !self.terms.any(literals);
                self.require_if(when, guard, only);
            }
            return;
        }
        let lits: Vec<Lit> = ways.iter().map(|&way| self.sufficient(way)).collect();
        self.clause(lits.into_iter().chain([!when]));
    }
}
