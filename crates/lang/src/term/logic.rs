//! Tests made from tests.

use super::{Leaf, Node, Support, Terms, Truth};
use ninefold_engine::Mask;
use smallvec::SmallVec;
use std::rc::Rc;

/// A longer conjunction stays one operand, so that a chain of growing prefixes takes linear space.
const LONGEST_FLATTENED: usize = 16;

impl Terms {
    /// The leaf's bit is in `mask`.
    pub fn is(&mut self, leaf: Leaf, mask: Mask) -> Truth {
        let negated = mask & 1 == 1;
        let mask = if negated { !mask } else { mask } & self.full_mask(leaf);
        let test = if mask == 0 { Truth::FALSE } else { self.add_test(Node::Is(leaf, mask), Support::of(leaf)) };
        test.negated_if(negated)
    }

    /// The leaf and mask of a test that depends on one leaf.
    #[inline]
    pub fn as_mask(&self, test: Truth) -> Option<(Leaf, Mask)> {
        let &Node::Is(leaf, mask) = self.node(test.id()) else { return None };
        Some((leaf, if test.is_negated() { !mask & self.full_mask(leaf) } else { mask }))
    }

    /// The operands of a conjunction; anything else is its own one operand.
    pub fn conjuncts(&self, test: Truth) -> SmallVec<[Truth; 8]> {
        match self.node(test.id()) {
            Node::And(tests) if !test.is_negated() => SmallVec::from_slice(tests),
            _ => SmallVec::from_slice(&[test]),
        }
    }

    pub fn all(&mut self, tests: impl IntoIterator<Item = Truth>) -> Truth {
        let mut operands = SmallVec::<[Truth; 8]>::new();
        for test in tests {
            match test.known() {
                Some(false) => return Truth::FALSE,
                Some(true) => {}
                None => operands.push(test),
            }
        }
        match operands[..] {
            [] => Truth::TRUE,
            [only] => only,
            _ => self.conjoin(&operands),
        }
    }

    fn conjoin(&mut self, operands: &[Truth]) -> Truth {
        let mut masks = SmallVec::<[(Leaf, Mask, Truth); 8]>::new();
        let mut tests = SmallVec::<[Truth; 8]>::new();
        for operand in operands {
            let flattened = match self.node(operand.id()) {
                Node::And(inner) if !operand.is_negated() && inner.len() <= LONGEST_FLATTENED => inner,
                _ => std::slice::from_ref(operand),
            };
            for &test in flattened {
                match self.as_mask(test) {
                    Some((leaf, mask)) => masks.push((leaf, mask, test)),
                    None => tests.push(test),
                }
            }
        }
        self.effort += (masks.len() + tests.len()) as u64;
        masks.sort_unstable();
        for same_leaf in masks.chunk_by(|a, b| a.0 == b.0) {
            tests.push(match same_leaf {
                [only] => only.2,
                _ => self.is(same_leaf[0].0, same_leaf.iter().fold(Mask::MAX, |mask, next| mask & next.1)),
            });
        }
        tests.sort_unstable();
        tests.dedup();
        if tests[0] == Truth::FALSE || tests.windows(2).any(|pair| pair[0] == !pair[1]) {
            return Truth::FALSE;
        }
        if let [only] = tests[..] {
            return only;
        }
        let support = tests.iter().map(|test| self.support(test.id())).collect();
        self.add_test(Node::And(tests[..].into()), support)
    }

    pub fn any(&mut self, tests: impl IntoIterator<Item = Truth>) -> Truth {
        !self.all(tests.into_iter().map(|test| !test))
    }

    #[inline]
    pub fn and(&mut self, a: Truth, b: Truth) -> Truth {
        match (a, b) {
            (Truth::TRUE, other) | (other, Truth::TRUE) => other,
            (Truth::FALSE, _) | (_, Truth::FALSE) => Truth::FALSE,
            _ => self.conjoin_two(a, b),
        }
    }

    fn conjoin_two(&mut self, a: Truth, b: Truth) -> Truth {
        let (left, right) = (self.support(a.id()), self.support(b.id()));
        let flattens = |test: Truth| !test.is_negated() && matches!(self.node(test.id()), Node::And(_));
        if a.id() == b.id() || flattens(a) || flattens(b) || left.sole().is_some() && left.sole() == right.sole() {
            return self.conjoin(&[a, b]);
        }
        self.add_test(Node::And(Rc::new([a.min(b), a.max(b)])), left.with(right))
    }

    #[inline]
    pub fn or(&mut self, a: Truth, b: Truth) -> Truth {
        !self.and(!a, !b)
    }

    #[inline]
    pub fn implies(&mut self, a: Truth, b: Truth) -> Truth {
        self.or(!a, b)
    }

    pub fn same(&mut self, a: Truth, b: Truth) -> Truth {
        self.cases(vec![(a, b), (!a, !b)])
    }

    /// Joins the cases that have one outcome, and lets the last stand wherever no guard holds.
    /// On entry no two guards hold at once; on exit exactly one always does.
    pub(super) fn complete<T: Copy + Ord>(&mut self, mut cases: Vec<(Truth, T)>) -> Vec<(Truth, T)> {
        self.effort += cases.len() as u64;
        if let Some(&certain) = cases.iter().find(|case| case.0 == Truth::TRUE) {
            return vec![certain];
        }
        cases.retain(|case| case.0 != Truth::FALSE);
        cases.sort_by_key(|case| case.1);
        let mut joined: Vec<(Truth, T)> =
            cases.chunk_by(|a, b| a.1 == b.1).map(|same| (self.any(same.iter().map(|c| c.0)), same[0].1)).collect();
        if let Some((last, others)) = joined.split_last_mut() {
            last.0 = self.all(others.iter().map(|case| !case.0));
        }
        joined.retain(|case| case.0 != Truth::FALSE);
        joined
    }

    /// The test beside the guard that holds. No two guards may hold at once; if none does, any result will do.
    pub fn cases(&mut self, cases: Vec<(Truth, Truth)>) -> Truth {
        let cases = self.complete(cases);
        let support: Support = cases.iter().flat_map(|&(g, t)| [g, t]).map(|test| self.support(test.id())).collect();
        match cases[..] {
            [] => Truth::FALSE,
            [(_, only)] => only,
            [(guard, Truth::TRUE), (_, other)] => self.or(guard, other),
            [(guard, Truth::FALSE), (_, other)] => self.and(!guard, other),
            _ if support.sole().is_some() => {
                let ways: Vec<Truth> = cases.iter().map(|&(guard, test)| self.and(guard, test)).collect();
                self.any(ways)
            }
            _ => self.add_test(Node::Cases(cases.into()), support),
        }
    }
}
