//! Ranges of totals.

use super::lowering::Lowering;
use crate::term::{Id, Node, Num, Truth};
use ninefold_engine::{Constraint, Lit, Lookup, Term, Values, Var};
use std::rc::Rc;

/// A total that must avoid a range becomes a table up to this many rows, and otherwise two sums.
const MOST_ROWS_TO_AVOID: usize = 1000;

/// A count of so many tests gets a stand-in once it has been spelt out in this many sums.
const LONG_COUNT: usize = 20;
const MOST_COPIES_OF_A_COUNT: u32 = 3;

type Cases = Rc<[(Truth, Num)]>;

/// The one range in which a `Within` test, perhaps negated, puts its total.
fn one_range(test: Truth, min: i64, max: i64) -> Option<(i64, i64)> {
    match (test.is_negated(), min) {
        (false, _) => Some((min, max)),
        (true, i64::MIN) => Some((max + 1, i64::MAX)),
        (true, _) => None,
    }
}

impl Lowering<'_> {
    pub(super) fn lower_within(&mut self, when: Lit, test: Truth, total: Id, min: i64, max: i64) {
        let support = self.terms.support(total);
        let range = one_range(test, min, max);
        if let Some((first, second)) = support.two() {
            let is_digit = |part: &(Id, i64)| matches!(self.terms.node(part.0), Node::Leaf(_));
            let factors = match self.terms.node(total) {
                Node::Linear(_, parts) if parts.iter().all(is_digit) => Some([parts[0].1, parts[1].1]),
                _ => None,
            };
            match (factors, range) {
                (Some([1, -1]), None)
                    if (min, max) == (0, 0) && self.terms.values(first) == self.terms.values(second) =>
                {
                    let vars = vec![self.var(first), self.var(second)];
                    return self.post(when, Constraint::Distinct(vars));
                }
                // The engine's presolve can use a two-cell cage only as a sum.
                (Some([1, 1]), Some(_)) if when == Lit::TRUE => {}
                _ => return self.lower_as_table(when, test),
            }
        }
        let (_, parts) = self.terms.expand([(Num::Open(total), 1)]);
        if let Some(tests) = range.and_then(|range| self.tests_at_extreme(total, &parts, range)) {
            tests.into_iter().for_each(|test| self.require(when, test));
        } else if let Some((index, cases)) = self.sole_branching(&parts) {
            for &(guard, number) in cases.iter() {
                let multiples = parts
                    .iter()
                    .enumerate()
                    .map(|(i, part)| (if i == index { number } else { Num::Open(part.0) }, part.1));
                let case = self.terms.total_within(multiples, min, max);
                self.require_if(when, guard, case.negated_if(test.is_negated()));
            }
        } else if let Some((min, max)) = range {
            if !self.lower_area_sum(when, total, min, max) {
                match self.with_count_held(total) {
                    Some(shorter) => {
                        let test = self.terms.within(shorter, min, max);
                        self.require(when, test);
                    }
                    None => self.sum(when, total, min, max),
                }
            }
        } else if self.terms.table_rows(support).is_some_and(|rows| rows <= MOST_ROWS_TO_AVOID) {
            self.lower_as_table(when, test);
        } else {
            let total = Num::Open(total);
            let outside = [self.terms.within(total, i64::MIN, min - 1), self.terms.within(total, max + 1, i64::MAX)];
            let outside = self.lits(&outside);
            self.clause(outside.into_iter().chain([!when]));
        }
    }

    /// What must hold, if the total is a count that the range leaves only its lowest or its highest value.
    fn tests_at_extreme(&self, total: Id, parts: &[(Id, i64)], (min, max): (i64, i64)) -> Option<Vec<Truth>> {
        let (lowest, highest) = self.terms.bounds(Num::Open(total));
        let is_highest = Some(min == highest).filter(|&is_highest| is_highest || max == lowest)?;
        let test = |&(id, factor): &(Id, i64)| match self.terms.as_gate(id)? {
            (guard, Num::Known(amount)) => Some(guard.negated_if(((amount > 0) == (factor > 0)) != is_highest)),
            _ => None,
        };
        // Facts about the whole may have narrowed its bounds beyond what the parts show.
        let span = |&(id, factor): &(Id, i64)| {
            let (min, max) = self.terms.bounds(Num::Open(id));
            (max - min) * factor.abs()
        };
        parts
            .iter()
            .map(test)
            .collect::<Option<_>>()
            .filter(|_| parts.iter().map(span).sum::<i64>() == highest - lowest)
    }

    /// The cases of a part that is a choice between numbers, not just one number or nothing.
    fn branches(&self, id: Id) -> Option<Cases> {
        match self.terms.node(id) {
            Node::Select(cases) if self.terms.as_gate(id).is_none() => Some(cases.clone()),
            _ => None,
        }
    }

    /// The one branching part, if the total is better stated once for each of its cases. Cases that branch again
    /// are not followed, since that could take exponential space.
    fn sole_branching(&mut self, parts: &[(Id, i64)]) -> Option<(usize, Cases)> {
        let mut branching = parts.iter().enumerate().filter_map(|(index, part)| Some((index, self.branches(part.0)?)));
        let (index, cases) = branching.next().filter(|_| branching.next().is_none())?;
        let is_tabled = self.terms.table_rows(self.terms.support(parts[index].0)).is_some();
        let branches_again = cases.iter().any(|case| {
            let (_, inner) = self.terms.expand([(case.1, 1)]);
            inner.iter().any(|part| self.branches(part.0).is_some())
        });
        (!branches_again && (parts.len() <= 2 || !is_tabled && parts.len() * cases.len() <= 256))
            .then_some((index, cases))
    }

    /// The same total with a stand-in for the long count in it, if many sums have that count.
    fn with_count_held(&mut self, total: Id) -> Option<Num> {
        let (_, mut parts) = self.terms.expand([(Num::Open(total), 1)]);
        parts.retain(|part| part.1.abs() == 1 && self.terms.bounds(Num::Open(part.0)) == (0, 1));
        let sign = parts.first().filter(|_| parts.len() >= LONG_COUNT)?.1;
        let count = self.terms.linear(parts.iter().map(|&(id, factor)| (Num::Open(id), factor * sign)));
        let copies = self.copies_of_counts.entry(count).or_default();
        *copies += 1;
        let held = (*copies > MOST_COPIES_OF_A_COUNT).then(|| self.terms.hold(count))?;
        // Nothing is left of the sum that defines the stand-in, and that one must be spelt out.
        Some(self.terms.linear([(Num::Open(total), 1), (count, -sign), (held, sign)]))
            .filter(|shorter| matches!(shorter, Num::Open(_)))
    }

    fn sum(&mut self, when: Lit, total: Id, min: i64, max: i64) {
        let (lowest, highest) = self.terms.bounds(Num::Open(total));
        let (min, max) = (min.max(lowest), max.min(highest));
        let (mut constant, parts) = self.terms.expand([(Num::Open(total), 1)]);
        let mut terms = Vec::with_capacity(parts.len());
        for (id, factor) in parts {
            if self.terms.sole_leaf(Num::Open(id)).is_some() {
                terms.push(Term { when: Lit::TRUE, value: self.lookup(Num::Open(id), factor) });
                continue;
            }
            let (guard, number) = self.terms.as_gate(id).unwrap_or((Truth::TRUE, Num::Open(id)));
            let (counts, held) = (self.lit(guard), self.terms.hold(number));
            if self.terms.sole_leaf(held).is_some() {
                terms.push(Term { when: counts, value: self.lookup(held, factor) });
                continue;
            }
            let (offset, leaves) = self.terms.expand([(held, factor)]);
            terms.extend(
                leaves.iter().map(|&(id, factor)| Term { when: counts, value: self.lookup(Num::Open(id), factor) }),
            );
            if counts == Lit::TRUE {
                constant += offset;
            } else if offset != 0 {
                terms.push(Term { when: Lit::TRUE, value: self.worth(counts, offset) });
            }
        }
        self.post(when, Constraint::Sum { terms, min: min - constant, max: max - constant });
    }

    /// `amount` if the literal holds, and otherwise 0.
    fn worth(&self, lit: Lit, amount: i64) -> Lookup {
        let bits = u64::BITS - self.model.domain(lit.var).leading_zeros();
        let table: Vec<i64> = (0..bits.max(2)).map(|bit| amount * (lit.mask >> bit & 1) as i64).collect();
        Lookup { var: lit.var, values: values_from(&table) }
    }

    /// A multiple of a number that depends on one leaf at most.
    pub(super) fn lookup(&mut self, number: Num, factor: i64) -> Lookup {
        let leaf = self.terms.sole_leaf(number);
        if let (Some(leaf), Some((lowest, _))) = (leaf, self.terms.as_range(number)) {
            return Lookup { var: self.var(leaf), values: Values::Affine { scale: factor, offset: factor * lowest } };
        }
        if let Num::Open(id) = number
            && let Node::Map(leaf, ref table) = *self.terms.node(id)
        {
            let scaled = || values_from(&table.iter().map(|value| factor * value).collect::<Vec<_>>());
            let values = self.lookups.entry((table.as_ptr() as usize, factor)).or_insert_with(scaled).clone();
            return Lookup { var: self.var(leaf), values };
        }
        let bits = leaf.map_or(1, |leaf| self.terms.values(leaf).len());
        let table: smallvec::SmallVec<[i64; 16]> =
            (0..bits).map(|bit| factor * self.terms.value_at(number, bit)).collect();
        Lookup { var: leaf.map_or(Var::CONSTANT, |leaf| self.var(leaf)), values: values_from(&table) }
    }
}

fn values_from(table: &[i64]) -> Values {
    let scale = table.get(1).map_or(0, |second| second - table[0]);
    if table.windows(2).all(|pair| pair[1] - pair[0] == scale) {
        Values::Affine { scale, offset: table[0] }
    } else {
        Values::Table(table.into())
    }
}
