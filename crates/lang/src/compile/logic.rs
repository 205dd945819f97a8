//! Choosing the constraint for a test, and the clauses for "and", "or" and "if".

use super::lowering::Lowering;
use crate::term::{Node, Truth};
use ninefold_engine::Lit;
use smallvec::SmallVec;

/// How many rows a test of more than two leaves may have to become a table.
const TABLE_ROWS: std::ops::RangeInclusive<usize> = 17..=1000;

type Tests = SmallVec<[Truth; 8]>;

impl Lowering<'_> {
    pub(super) fn lower(&mut self, when: Lit, test: Truth) {
        let negated = test.is_negated();
        let has_two_leaves = self.terms.support(test.id()).two().is_some();
        match *self.terms.node(test.id()) {
            _ if !has_two_leaves && self.is_better_as_table(test) => self.lower_as_table(when, test),
            Node::True | Node::Is(..) | Node::InArea(..) | Node::Occurs(..) => {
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
                    tests.iter().for_each(|&inner| self.require_conjunct(when, inner));
                }
            }
            Node::Cases(ref cases) if !has_two_leaves => {
                let cases = cases.clone();
                cases.iter().for_each(|&(guard, inner)| self.require_if(when, guard, inner.negated_if(negated)));
            }
            Node::Distinct(ref items) => self.lower_distinct(when, &items.clone(), negated),
            Node::Accepts(ref numbers, machine) => self.lower_accepts(when, &numbers.clone(), machine, negated),
            Node::Ordered(ref pairs) => self.lower_ordered(when, &pairs.clone(), negated),
            Node::Connected(space) => self.lower_connected(when, space, negated),
            Node::FirstOfArea(space, node) => self.lower_first_of_area(when, space, node, negated),
            _ => self.lower_as_table(when, test),
        }
    }

    /// A conjunction inside another is long, and often inside many. Under a literal of its own it is spelt out just once.
    fn require_conjunct(&mut self, when: Lit, test: Truth) {
        if when == Lit::TRUE || test.is_negated() || !matches!(self.terms.node(test.id()), Node::And(_)) {
            return self.require(when, test);
        }
        let lit = self.sufficient(test);
        self.clause([!when, lit]);
    }

    /// Whether the test has few rows, and would otherwise need variables for its parts.
    fn is_better_as_table(&self, test: Truth) -> bool {
        let terms = &self.terms;
        let is_composite = |id| terms.support(id).sole().is_none();
        let needs_variables = || match terms.node(test.id()) {
            Node::And(tests) => test.is_negated() && tests.iter().filter(|inner| !self.is_literal(**inner)).count() > 1,
            Node::Cases(cases) => cases.iter().any(|case| !self.is_literal(case.0)),
            Node::Within(total, ..) => match terms.node(*total) {
                Node::Linear(_, parts) => parts.iter().any(|part| is_composite(part.0)),
                _ => true,
            },
            _ => false,
        };
        // Clauses serve learning better than a table of Booleans does.
        terms.table_rows(terms.support(test.id())).is_some_and(|rows| TABLE_ROWS.contains(&rows) && needs_variables())
    }

    /// Lowers a requirement at once. Only what it depends on is queued.
    pub(super) fn require_now(&mut self, when: Lit, guard: Truth, test: Truth) {
        let leaf_of = |test| self.terms.as_mask(test).map(|literal| literal.0);
        if leaf_of(guard).zip(leaf_of(test)).is_some_and(|(first, second)| first != second) {
            let lits = [!when, !self.lit(guard), self.lit(test)];
            return self.clause(lits);
        }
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
        if self.lower_as_rows(when, &ways) || self.lower_as_one_machine(when, &ways) {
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
