//! Numbers made from numbers.

use super::{Id, LEAF_VALUES, Leaf, Node, Num, Support, Terms, Truth};
use smallvec::SmallVec;

/// The engine's limit on any total. Numbers that rules can see stay far below it.
const LARGEST_TOTAL: u64 = 1 << 60;

/// Multiples of nodes, sorted by node.
pub(crate) type Parts = SmallVec<[(Id, i64); 8]>;

impl Terms {
    /// A constant and parts that add up to the given multiples of numbers.
    pub fn expand(&mut self, multiples: impl IntoIterator<Item = (Num, i64)>) -> (i64, Parts) {
        let mut constant = 0;
        let mut size: u64 = 0;
        let mut parts = Parts::new();
        let mut count = |factor: i64, scale: i64, (min, max): (i64, i64)| {
            let largest = min.unsigned_abs().max(max.unsigned_abs());
            size = size.saturating_add(factor.saturating_mul(scale).unsigned_abs().saturating_mul(largest));
            factor.wrapping_mul(scale)
        };
        for (number, factor) in multiples {
            match number {
                Num::Known(value) => constant = count(factor, value, (1, 1)).wrapping_add(constant),
                Num::Open(id) => match self.node(id) {
                    Node::Linear(offset, inner) => {
                        constant = count(factor, *offset, (1, 1)).wrapping_add(constant);
                        for &(part, scale) in inner.iter() {
                            parts.push((part, count(factor, scale, self.bounds(Num::Open(part)))));
                        }
                    }
                    _ => parts.push((id, count(factor, 1, self.bounds(number)))),
                },
            }
        }
        if size > LARGEST_TOTAL {
            self.overflowed = true;
            return (0, Parts::new());
        }
        self.effort += parts.len() as u64;
        if parts.is_sorted_by(|a, b| a.0 < b.0) && parts.iter().all(|part| part.1 != 0) {
            return (constant, parts);
        }
        parts.sort_unstable_by_key(|part| part.0);
        parts.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 += if same { next.1 } else { 0 };
            same
        });
        parts.retain(|part| part.1 != 0);
        (constant, parts)
    }

    /// The number that [`Self::expand`] took apart.
    pub fn assemble(&mut self, constant: i64, parts: &[(Id, i64)]) -> Num {
        match *parts {
            [] => return Num::Known(constant),
            [(only, 1)] if constant == 0 => return Num::Open(only),
            _ => {}
        }
        let support: Support = parts.iter().map(|part| self.support(part.0)).collect();
        if let Some(leaf) =
            support.sole().filter(|_| parts.len() > 1 || !matches!(self.node(parts[0].0), Node::Leaf(_)))
        {
            return self.map(leaf, |terms, bit| {
                constant + parts.iter().map(|&(id, factor)| factor * terms.value_at(Num::Open(id), bit)).sum::<i64>()
            });
        }
        let bounds = parts.iter().fold((constant, constant), |(low, high), &(id, factor)| {
            let (min, max) = self.bounds(Num::Open(id));
            (low + (min * factor).min(max * factor), high + (min * factor).max(max * factor))
        });
        self.add_number(Node::Linear(constant, parts.into()), support, bounds)
    }

    /// The total of the given multiples of numbers.
    pub fn linear(&mut self, multiples: impl IntoIterator<Item = (Num, i64)>) -> Num {
        let (constant, parts) = self.expand(multiples);
        self.assemble(constant, &parts)
    }

    /// `a - b`.
    pub fn difference(&mut self, a: Num, b: Num) -> Num {
        match self.two_leaves(a, b) {
            Some((a, b)) if a < b => self.assemble(0, &[(a, 1), (b, -1)]),
            Some((a, b)) => self.assemble(0, &[(b, -1), (a, 1)]),
            None => self.linear([(a, 1), (b, -1)]),
        }
    }

    /// The nodes of two numbers that are the values of different leaves, as digits are.
    #[inline]
    pub(super) fn two_leaves(&self, a: Num, b: Num) -> Option<(Id, Id)> {
        match (a, b) {
            (Num::Open(x), Num::Open(y)) if self.as_leaf(a)? != self.as_leaf(b)? => Some((x, y)),
            _ => None,
        }
    }

    pub fn sum(&mut self, numbers: impl IntoIterator<Item = Num>) -> Num {
        self.linear(numbers.into_iter().map(|number| (number, 1)))
    }

    /// The number that is `value(bit)` when the leaf takes `bit`.
    pub fn map(&mut self, leaf: Leaf, value: impl Fn(&Terms, usize) -> i64) -> Num {
        let table: SmallVec<[i64; 16]> = (0..self.values(leaf).len()).map(|bit| value(self, bit)).collect();
        self.effort += table.len() as u64;
        if table[..] == self.values(leaf)[..] {
            return self.number_of(leaf);
        }
        let bounds = table.iter().fold((i64::MAX, i64::MIN), |(min, max), &value| (min.min(value), max.max(value)));
        self.add_number(Node::Map(leaf, table[..].into()), Support::of(leaf), bounds)
    }

    /// The number beside the guard that holds. No two guards may hold at once; if none does, any result will do.
    pub fn select(&mut self, cases: Vec<(Truth, Num)>) -> Num {
        let cases = self.complete(cases);
        match cases[..] {
            [] => return Num::Known(0),
            [(_, only)] => return only,
            _ => {}
        }
        self.select_among(&cases)
    }

    /// Exactly one of the two or more guards always holds, and the numbers are ascending.
    fn select_among(&mut self, cases: &[(Truth, Num)]) -> Num {
        let support: Support = cases.iter().map(|&(g, n)| self.support(g.id()).with(self.support_of(n))).collect();
        if let Some(leaf) = support.sole() {
            return self.map(leaf, |terms, bit| {
                let holds = |guard| terms.as_mask(guard).is_none_or(|(_, mask)| mask >> bit & 1 == 1);
                cases.iter().find(|case| holds(case.0)).map_or(0, |case| terms.value_at(case.1, bit))
            });
        }
        let bounds = cases.iter().map(|case| self.bounds(case.1));
        let bounds = bounds.fold((i64::MAX, i64::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        self.add_number(Node::Select(cases.into()), support, bounds)
    }

    pub fn either(&mut self, test: Truth, then: Num, otherwise: Num) -> Num {
        match test.known() {
            Some(true) => then,
            Some(false) => otherwise,
            None if then == otherwise => then,
            None if then < otherwise => self.select_among(&[(test, then), (!test, otherwise)]),
            None => self.select_among(&[(!test, otherwise), (test, then)]),
        }
    }

    /// The number if the test holds, and otherwise 0.
    pub fn gate(&mut self, test: Truth, number: Num) -> Num {
        self.either(test, number, Num::Known(0))
    }

    /// The test and number of a node that is 0 unless that test holds.
    pub fn as_gate(&self, id: Id) -> Option<(Truth, Num)> {
        match self.node(id) {
            Node::Select(cases) => match cases[..] {
                [(_, Num::Known(0)), gate] | [gate, (_, Num::Known(0))] => Some(gate),
                _ => None,
            },
            _ => None,
        }
    }

    /// How many of the tests hold.
    pub fn count(&mut self, tests: impl IntoIterator<Item = Truth>) -> Num {
        let ones: SmallVec<[Num; 16]> = tests.into_iter().map(|test| self.indicator(test)).collect();
        self.sum(ones)
    }

    fn indicator(&mut self, test: Truth) -> Num {
        let Some((leaf, mask)) = self.as_mask(test).filter(|&(leaf, _)| self.values(leaf).len() > 2) else {
            return self.gate(test, Num::Known(1));
        };
        let count = self.values(leaf).len();
        let table = || (0..count).map(|bit| (mask >> bit & 1) as i64).collect();
        let table = self.indicators.entry((mask, count)).or_insert_with(table).clone();
        self.add_number(Node::Map(leaf, table), Support::of(leaf), (0, 1))
    }

    pub fn product(&mut self, a: Num, b: Num) -> Num {
        if let (Num::Known(factor), other) | (other, Num::Known(factor)) = (a, b) {
            return self.linear([(other, factor)]);
        }
        let rank = |number| (self.sole_leaf(number).is_none(), self.bounds(number).1 - self.bounds(number).0);
        let (narrow, wide) = if rank(a) <= rank(b) { (a, b) } else { (b, a) };
        // Long multiplication: each leaf of the narrow factor has few values, and each value scales the wide one.
        let held = self.hold(narrow);
        let wide = if self.few_values(wide).is_some() { self.hold(wide) } else { wide };
        let (constant, parts) = match self.sole_leaf(held) {
            Some(_) => (0, SmallVec::<[(Num, i64); 8]>::from_slice(&[(held, 1)])),
            None => {
                let (constant, parts) = self.expand([(held, 1)]);
                (constant, parts.iter().map(|&(id, factor)| (Num::Open(id), factor)).collect())
            }
        };
        let mut multiples = vec![(wide, constant)];
        for (part, factor) in parts {
            let values = self.split(part).unwrap_or_default();
            let cases = values.into_iter().map(|(guard, value)| (guard, self.linear([(wide, value)]))).collect();
            multiples.push((self.select(cases), factor));
        }
        self.linear(multiples)
    }

    /// `number / divisor`, rounded down. The divisor is not 0.
    pub fn quotient(&mut self, number: Num, divisor: i64) -> Num {
        if divisor < 0 {
            let negated = self.linear([(number, -1)]);
            return self.quotient(negated, -divisor);
        }
        let (min, max) = self.bounds(number);
        match (number, self.sole_leaf(number)) {
            (Num::Known(value), _) => Num::Known(value.div_euclid(divisor)),
            _ if divisor == 1 => number,
            (_, Some(leaf)) => self.map(leaf, |terms, bit| terms.value_at(number, bit).div_euclid(divisor)),
            (Num::Open(id), None) => {
                let bounds = (min.div_euclid(divisor), max.div_euclid(divisor));
                self.add_number(Node::Quotient(id, divisor), self.support(id), bounds)
            }
        }
    }

    /// What [`Self::quotient`] leaves, with the divisor's sign.
    pub fn remainder(&mut self, number: Num, divisor: i64) -> Num {
        if divisor < 0 {
            let negated = self.linear([(number, -1)]);
            let remainder = self.remainder(negated, -divisor);
            return self.linear([(remainder, -1)]);
        }
        match (number, self.sole_leaf(number)) {
            (Num::Known(value), _) => Num::Known(value.rem_euclid(divisor)),
            (_, Some(leaf)) => self.map(leaf, |terms, bit| terms.value_at(number, bit).rem_euclid(divisor)),
            (Num::Open(id), None) => self.add_number(Node::Remainder(id, divisor), self.support(id), (0, divisor - 1)),
        }
    }

    pub fn abs(&mut self, number: Num) -> Num {
        let (min, max) = self.bounds(number);
        if let Num::Open(id) = number
            && (min < 0 && 0 < max && max.max(-min) < LEAF_VALUES as i64)
            && self.support(id).two().is_some()
        {
            return self.add_number(Node::Abs(id), self.support(id), (0, max.max(-min)));
        }
        let positive = self.within(number, 0, i64::MAX);
        let negated = self.linear([(number, -1)]);
        let size = self.either(positive, number, negated);
        self.narrow(size, 0, i64::MAX)
    }

    pub fn larger(&mut self, a: Num, b: Num) -> Num {
        let first = self.at_most(b, a);
        let larger = self.either(first, a, b);
        self.narrow(larger, self.bounds(a).0.max(self.bounds(b).0), i64::MAX)
    }

    pub fn smaller(&mut self, a: Num, b: Num) -> Num {
        let first = self.at_most(a, b);
        let smaller = self.either(first, a, b);
        self.narrow(smaller, i64::MIN, self.bounds(a).1.min(self.bounds(b).1))
    }

    /// Records limits that hold for every choice of leaves, but that the node's operands alone don't show.
    fn narrow(&mut self, number: Num, min: i64, max: i64) -> Num {
        let Num::Open(id) = number else { return number };
        let facts = &mut self.facts[id.0];
        (facts.min, facts.max) = (facts.min.max(min), facts.max.min(max));
        if facts.min == facts.max { Num::Known(facts.min) } else { number }
    }
}
