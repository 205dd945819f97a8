//! What a piece says in the form of bounded totals, so that it can be counted together with others.

use super::Pieces;
use crate::term::{Leaf, Node, Num, Origin, Terms, Truth};
use ninefold_engine::Mask;
use rustc_hash::FxHashMap;

/// A summand with more combinations of values than this is no part of a total.
const MOST_COMBINATIONS: usize = 64;

/// That some summands add up to `min..=max`, where `i64::MIN` and `i64::MAX` mean no bound.
#[derive(Clone, Debug)]
pub struct Total {
    /// The unknowns and bits for which it applies.
    pub conditions: Vec<(usize, Mask)>,
    /// What is added up.
    pub summands: Vec<Summand>,
    /// The least that it may be.
    pub min: i64,
    /// The most that it may be.
    pub max: i64,
    /// If the piece keeps numbers apart, the one that this total counts.
    pub value: Option<i64>,
}

/// A number that depends on a few unknowns.
#[derive(Clone, Debug)]
pub struct Summand {
    /// Indices into [`Pieces::unknowns`].
    pub unknowns: Vec<usize>,
    /// For each combination of their bits, the last unknown's fastest.
    pub numbers: Vec<i64>,
}

impl Pieces<'_> {
    /// For each piece, some totals that follow from it.
    pub fn totals(&self) -> Vec<Vec<Total>> {
        let (mut terms, relations) = self.shared.take().expect("no lowering is under way");
        let effort = terms.effort;
        let mut reader = Reader { terms: &mut terms, unknowns: self.leaves.iter().copied().zip(0..).collect() };
        let totals = self.contents.iter().zip(&self.list).map(|(content, piece)| match content.requirements[..] {
            [only] if piece.form != super::Form::Distinct => reader.totals(only.guard, only.test).unwrap_or_default(),
            _ => Vec::new(),
        });
        let totals = totals.collect();
        terms.effort = effort;
        self.shared.set(Some((terms, relations)));
        totals
    }
}

struct Reader<'t> {
    terms: &'t mut Terms,
    unknowns: FxHashMap<Leaf, usize>,
}

impl Reader<'_> {
    fn totals(&mut self, guard: Truth, test: Truth) -> Option<Vec<Total>> {
        self.terms.effort = 0;
        let condition =
            |test| self.terms.as_mask(test).and_then(|(leaf, mask)| Some((*self.unknowns.get(&leaf)?, mask)));
        let guards = self.terms.conjuncts(guard).into_iter().filter(|&test| test != Truth::TRUE);
        let conditions: Vec<(usize, Mask)> = guards.map(condition).collect::<Option<_>>()?;
        let totals = self.terms.conjuncts(test).into_iter().filter_map(|test| self.of_test(test)).flatten();
        Some(totals.map(|total| Total { conditions: conditions.clone(), ..total }).collect())
    }

    fn of_test(&mut self, test: Truth) -> Option<Vec<Total>> {
        let (total, min, max) = match (self.terms.node(test.id()).clone(), test.is_negated()) {
            (Node::Within(total, min, max), false) => (total, min, max),
            (Node::Within(total, i64::MIN, max), true) => (total, max + 1, i64::MAX),
            (Node::Distinct(items), false) => return self.of_distinct(&items),
            _ => return None,
        };
        let (constant, parts) = self.terms.expand([(Num::Open(total), 1)]);
        let summand = |&(part, factor): &(_, i64)| {
            let Summand { unknowns, numbers } = self.summand(Num::Open(part))?;
            Some(Summand { unknowns, numbers: numbers.into_iter().map(|number| factor * number).collect() })
        };
        let summands = parts.iter().map(summand).collect::<Option<_>>()?;
        let [min, max] = [min, max].map(|end| if matches!(end, i64::MIN | i64::MAX) { end } else { end - constant });
        Some(vec![Total { conditions: Vec::new(), summands, min, max, value: None }])
    }

    /// That each value occurs once at most.
    fn of_distinct(&mut self, items: &[(Truth, Num)]) -> Option<Vec<Total>> {
        let absent = items.iter().map(|item| self.terms.bounds(item.1).0).min()? - 1;
        let item = |&(guard, number): &(Truth, Num)| {
            self.terms.support(guard.id()).leaves()?;
            let number = self.terms.either(guard, number, Num::Known(absent));
            self.summand(number)
        };
        let items: Vec<Summand> = items.iter().map(item).collect::<Option<_>>()?;
        let values = super::sorted(items.iter().flat_map(|item| &item.numbers).filter(|&&value| value != absent));
        let total = |value: i64| {
            let summand = |item: &Summand| Summand {
                unknowns: item.unknowns.clone(),
                numbers: item.numbers.iter().map(|&number| i64::from(number == value)).collect(),
            };
            let summands = items.iter().map(summand).collect();
            Total { conditions: Vec::new(), summands, min: i64::MIN, max: 1, value: Some(value) }
        };
        Some(values.into_iter().map(total).collect())
    }

    fn summand(&mut self, number: Num) -> Option<Summand> {
        let Num::Open(id) = number else { return None };
        let support = self.terms.support(id);
        let (inputs, numbers) = match support.sole().map(|leaf| self.terms.origin(leaf)) {
            Some(Origin::Tabled { inputs, bits }) if bits.len() <= MOST_COMBINATIONS => {
                (*inputs, bits.iter().map(|&bit| self.terms.value_at(number, bit.into())).collect())
            }
            _ => {
                self.terms.table_rows(support).filter(|&rows| rows <= MOST_COMBINATIONS)?;
                let table = self.terms.tabulate(support, [id])?;
                (support, (0..table.rows).map(table.numbers(number)).collect())
            }
        };
        let unknowns = inputs.leaves()?.iter().map(|leaf| self.unknowns.get(leaf).copied()).collect::<Option<_>>()?;
        Some(Summand { unknowns, numbers })
    }
}
