//! Stand-ins: fresh leaves that carry a number's value, so that what is built on them has few leaves again.

use super::ladder::TALLEST_LADDER;
use super::{Id, LEAF_VALUES, Node, Num, Origin, Support, Terms, Truth};
use indexmap::IndexSet;
use ninefold_syntax::program::Cell;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// A wide stand-in is held as digits in this base, the largest that the engine's fastest search can hold.
const BASE: i64 = 16;

/// No number is split into more cases.
const MOST_CASES: i64 = 4096;

/// The combinations of values that some numbers can have, as the bits of one leaf.
pub(super) struct Combinations {
    /// The leaf's own values.
    values: Rc<[i64]>,
    /// For each number, its value at each bit.
    columns: Vec<Vec<i64>>,
    /// The bit for each row of the numbers' tabulation.
    bits: Rc<[u8]>,
}

fn ids(numbers: &[Num]) -> impl Iterator<Item = Id> {
    numbers.iter().filter_map(|number| if let Num::Open(id) = number { Some(*id) } else { None })
}

impl Terms {
    /// An equal number that depends on one leaf, or else is a `Linear` of leaves.
    pub fn hold(&mut self, number: Num) -> Num {
        let (Num::Open(id), None) = (number, self.sole_leaf(number)) else { return number };
        if let Some(&held) = self.stand_ins.get(&id) {
            return held;
        }
        let held = match (self.hold_together(&[number]), self.few_values(number)) {
            (Some(held), _) => held[0],
            (None, Some(values)) => {
                let leaf = self.new_leaf(values.into(), Origin::Holding(id));
                self.number_of(leaf)
            }
            (None, None) => {
                let (min, max) = self.bounds(number);
                self.wide_number(min, max, &Origin::Holding(id))
            }
        };
        self.stand_ins.insert(id, held);
        held
    }

    /// The stand-in that the number has already, if that is one leaf which no table defines.
    pub fn plain_stand_in(&self, number: Num) -> Option<Num> {
        let held = *self.stand_ins.get(&ids(&[number]).next()?)?;
        matches!(self.origin(self.as_leaf(held)?), Origin::Holding(_)).then_some(held)
    }

    pub fn has_plain_stand_ins(&self) -> bool {
        self.stand_ins.keys().any(|&id| {
            !matches!(self.node(id), Node::First(_) | Node::Variety(_)) && self.plain_stand_in(Num::Open(id)).is_some()
        })
    }

    /// Equal numbers that all depend on one new leaf, if they have few leaves and few combinations of values.
    pub fn hold_together(&mut self, numbers: &[Num]) -> Option<Vec<Num>> {
        let inputs: Support = ids(numbers).map(|id| self.support(id)).collect();
        let shape = self.table_rows(inputs).and_then(|_| self.shape(inputs, &[], numbers));
        let found = shape.as_ref().and_then(|shape| self.combinations.get(shape).cloned()).unwrap_or_else(|| {
            let found = self.combinations_of(inputs, numbers).map(Rc::new);
            self.combinations.extend(shape.map(|shape| (shape, found.clone())));
            found
        })?;
        let leaf = self.new_leaf(found.values.clone(), Origin::Tabled { inputs, bits: found.bits.clone() });
        Some(found.columns.iter().map(|column| self.map(leaf, |_, bit| column[bit])).collect())
    }

    fn combinations_of(&mut self, inputs: Support, numbers: &[Num]) -> Option<Combinations> {
        let table = self.tabulate(inputs, ids(numbers))?;
        let columns: Vec<_> = numbers.iter().map(|&number| table.numbers(number)).collect();
        let mut cells = Vec::with_capacity(table.rows * numbers.len());
        (0..table.rows).for_each(|row| cells.extend(columns.iter().map(|column| column(row))));
        let mut seen = IndexSet::<&[i64], FxBuildHasher>::default();
        let mut places = Vec::with_capacity(table.rows);
        for row in cells.chunks(numbers.len()) {
            places.push(Some(seen.insert_full(row).0).filter(|&place| place < LEAF_VALUES)?);
        }
        let mut sorted: Vec<&[i64]> = seen.iter().copied().collect();
        sorted.sort_unstable();
        let ranks: Vec<u8> = seen.iter().map(|row| sorted.partition_point(|other| other < row) as u8).collect();
        let columns: Vec<Vec<i64>> = (0..numbers.len()).map(|i| sorted.iter().map(|row| row[i]).collect()).collect();
        let values = if let [only] = &columns[..] { only[..].into() } else { (0..sorted.len() as i64).collect() };
        Some(Combinations { values, columns, bits: places.into_iter().map(|place| ranks[place]).collect() })
    }

    /// The first number whose guard holds, or else the last, if each is simple and one leaf can hold them all.
    pub fn first_present(&mut self, mut items: Vec<(Truth, Num)>) -> Option<Num> {
        items.last_mut()?.0 = Truth::TRUE;
        let bounds = items.iter().map(|item| self.bounds(item.1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let is_simple = |number| matches!(number, Num::Known(_)) || self.sole_leaf(number).is_some();
        if bounds.1 - bounds.0 >= LEAF_VALUES as i64 || !items.iter().all(|item| is_simple(item.1)) {
            return None;
        }
        let first = self.add_number(Node::First(items.into()), Support::MANY, bounds);
        Some(self.hold(first))
    }

    /// How many different values the numbers have, if they are two or more leaves that share their values.
    pub fn variety(&mut self, numbers: &[Num]) -> Option<Num> {
        let values = self.values(self.as_leaf(*numbers.first()?)?);
        let is_alike = |&number: &Num| self.as_leaf(number).is_some_and(|leaf| self.values(leaf) == values);
        let most = values.len().min(numbers.len());
        (most > 1 && numbers.iter().all(is_alike)).then_some(())?;
        let variety = self.add_number(Node::Variety(numbers.into()), Support::MANY, (1, most as i64));
        Some(self.hold(variety))
    }

    /// A fresh number from `min` to at least `max`, which the solver chooses.
    pub fn new_number(&mut self, min: i64, max: i64, cell: Cell) -> Num {
        if !(1..=TALLEST_LADDER).contains(&(max - min)) {
            return self.wide_number(min, max, &Origin::Chosen(Some(cell)));
        }
        let rungs = self.new_ladder(max - min, |_| Origin::Chosen(Some(cell)));
        let above = self.total_of_leaves(&rungs);
        self.sum([above, Num::Known(min)])
    }

    fn wide_number(&mut self, min: i64, max: i64, origin: &Origin) -> Num {
        let mut multiples = vec![(Num::Known(min), 1)];
        let (mut span, mut unit) = (max - min, 1);
        loop {
            let is_top = span < LEAF_VALUES as i64;
            let values: Rc<[i64]> = (0..if is_top { span + 1 } else { BASE }).collect();
            let leaf = self.new_leaf(values, origin.clone());
            multiples.push((self.number_of(leaf), unit));
            if is_top {
                return self.linear(multiples);
            }
            (span, unit) = (span / BASE, unit * BASE);
        }
    }

    /// An ascending list that has every value of the number, if one can be seen that would fit a leaf.
    pub fn few_values(&self, number: Num) -> Option<Vec<i64>> {
        let plain = |number: Num| -> Option<Vec<i64>> {
            let (min, max) = self.bounds(number);
            match self.sole_leaf(number) {
                Some(leaf) => Some((0..self.values(leaf).len()).map(|bit| self.value_at(number, bit)).collect()),
                None => (max - min < LEAF_VALUES as i64).then(|| (min..=max).collect()),
            }
        };
        let of_cases = ids(&[number]).find_map(|id| match self.node(id) {
            Node::Select(cases) => cases.iter().map(|case| plain(case.1)).collect::<Option<Vec<_>>>(),
            _ => None,
        });
        let mut values = of_cases.map(|values| values.concat()).or_else(|| plain(number))?;
        let (min, max) = self.bounds(number);
        values.retain(|value| (min..=max).contains(value));
        values.sort_unstable();
        values.dedup();
        (values.len() <= LEAF_VALUES).then_some(values)
    }

    /// Each value that the number may have, with the test that it does, unless they are too many.
    pub fn split(&mut self, number: Num) -> Option<Vec<(Truth, i64)>> {
        let (min, max) = self.bounds(number);
        let held = self.hold(number);
        let values = self.few_values(held).or_else(|| (max - min < MOST_CASES).then(|| (min..=max).collect()))?;
        Some(values.into_iter().map(|value| (self.equal(held, Num::Known(value)), value)).collect())
    }
}
