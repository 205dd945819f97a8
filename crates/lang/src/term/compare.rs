//! Tests made from numbers.

use super::{Id, LEAF_VALUES, Node, Num, Support, Terms, Truth};
use ninefold_engine::Mask;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

impl Terms {
    /// `min <= number <= max`, where `i64::MIN` and `i64::MAX` mean no bound.
    pub fn within(&mut self, number: Num, min: i64, max: i64) -> Truth {
        match (number, self.sole_leaf(number)) {
            (Num::Known(value), _) => Truth::of((min..=max).contains(&value)),
            (_, Some(leaf)) if let Some((lowest, count)) = self.as_range(number) => {
                let below = |end: i64| Mask::MAX.unbounded_shr(64 - end.saturating_sub(lowest).clamp(0, count) as u32);
                self.is(leaf, below(max.saturating_add(1)) & !below(min))
            }
            (_, Some(leaf)) => {
                let mask = self.mask_where(number, |value| (min..=max).contains(&value));
                self.is(leaf, mask)
            }
            (Num::Open(id), None) if self.is_canonical(id) => self.canonical_within(number, min.into(), max.into()),
            _ => self.total_within([(number, 1)], min, max),
        }
    }

    /// Like [`Self::within`], for a total of multiples.
    pub fn total_within(&mut self, multiples: impl IntoIterator<Item = (Num, i64)>, min: i64, max: i64) -> Truth {
        // One form for each test: no constant, and a positive first factor.
        let (constant, mut parts) = self.expand(multiples);
        let (mut min, mut max) = (i128::from(min) - i128::from(constant), i128::from(max) - i128::from(constant));
        if parts.first().is_some_and(|part| part.1 < 0) {
            parts.iter_mut().for_each(|part| part.1 = -part.1);
            (min, max) = (-max, -min);
        }
        let total = self.assemble(0, &parts);
        self.canonical_within(total, min, max)
    }

    /// Whether a number has the form that [`Self::total_within`] would give it.
    fn is_canonical(&self, id: Id) -> bool {
        !matches!(self.node(id), Node::Linear(constant, parts) if *constant != 0 || parts[0].1 < 0)
    }

    fn canonical_within(&mut self, total: Num, min: i128, max: i128) -> Truth {
        let (lowest, highest) = self.bounds(total);
        let (min, max) = (min.max(lowest.into()), max.min(highest.into()));
        if min > max {
            return Truth::FALSE;
        }
        let (min, max) = (min as i64, max as i64);
        match (total, self.sole_leaf(total)) {
            (Num::Known(_), _) | (_, Some(_)) => self.within(total, min, max),
            (Num::Open(id), None) if let Some(test) = self.ladder_within(id, min, max) => test,
            (Num::Open(id), None) => {
                let support = self.support(id);
                match (min > lowest, max < highest) {
                    (false, false) => Truth::TRUE,
                    (true, true) => self.add_test(Node::Within(id, min, max), support),
                    (false, true) => self.add_test(Node::Within(id, i64::MIN, max), support),
                    (true, false) => !self.add_test(Node::Within(id, i64::MIN, min - 1), support),
                }
            }
        }
    }

    /// The bits of the number's one leaf at which its value passes `keep`.
    pub fn mask_where(&self, number: Num, keep: impl Fn(i64) -> bool) -> Mask {
        let Num::Open(id) = number else { return 0 };
        if let Some(values) = self.table_of(id) {
            return values.iter().rev().fold(0, |mask, &value| mask << 1 | Mask::from(keep(value)));
        }
        let bits = self.sole_leaf(number).map_or(0, |leaf| self.values(leaf).len());
        (0..bits).filter(|&bit| keep(self.value_at(number, bit))).fold(0, |mask, bit| mask | 1 << bit)
    }

    pub fn equal(&mut self, a: Num, b: Num) -> Truth {
        match (a, b) {
            (Num::Known(value), other) | (other, Num::Known(value)) => self.within(other, value, value),
            _ => self.difference_within(a, b, 0),
        }
    }

    pub fn at_most(&mut self, a: Num, b: Num) -> Truth {
        match (a, b) {
            (Num::Known(min), other) => self.within(other, min, i64::MAX),
            (other, Num::Known(max)) => self.within(other, i64::MIN, max),
            _ => self.difference_within(a, b, i64::MIN),
        }
    }

    /// `min <= a - b <= 0`.
    fn difference_within(&mut self, a: Num, b: Num, min: i64) -> Truth {
        let Some((x, y)) = self.two_leaves(a, b) else { return self.total_within([(a, 1), (b, -1)], min, 0) };
        let total = self.assemble(0, &[(x.min(y), 1), (x.max(y), -1)]);
        let min = i128::from(min);
        if x < y { self.canonical_within(total, min, 0) } else { self.canonical_within(total, 0, -min) }
    }

    /// In the first pair that differs, the first number is the lower. If none does, this is `if_equal`.
    pub fn ordered(&mut self, pairs: &[[Num; 2]], if_equal: bool) -> Truth {
        if let Some(&[Num::Known(a), Num::Known(b)]) = pairs.iter().find(|[a, b]| a != b) {
            return Truth::of(a < b);
        }
        let lowest = |number| self.as_range(number).map(|range| range.0);
        if pairs.len() > 1 && pairs.iter().all(|&[a, b]| lowest(a).is_some() && lowest(a) == lowest(b)) {
            let pairs = pairs.iter().map(|&[a, b]| if if_equal { [a, b] } else { [b, a] }).collect();
            return self.add_test(Node::Ordered(pairs), Support::MANY).negated_if(!if_equal);
        }
        pairs.iter().rev().fold(Truth::of(if_equal), |later, &[a, b]| {
            let (at_most, lower) = (self.at_most(a, b), !self.at_most(b, a));
            let tied_and_later = self.and(at_most, later);
            self.or(lower, tied_and_later)
        })
    }

    /// The number is one of `values`.
    pub fn among(&mut self, number: Num, values: &[i64]) -> Truth {
        if let Some(leaf) = self.sole_leaf(number) {
            let mask = self.mask_where(number, |value| values.contains(&value));
            return self.is(leaf, mask);
        }
        let ways: Vec<Truth> = values.iter().map(|&value| self.equal(number, Num::Known(value))).collect();
        self.any(ways)
    }

    /// The two numbers are one of `rows`, if each depends on a leaf of its own.
    pub fn pair_among(&mut self, a: Num, b: Num, rows: &[(i64, i64)]) -> Option<Truth> {
        let (first, second) = (self.sole_leaf(a)?, self.sole_leaf(b)?);
        if first == second {
            return None;
        }
        if first > second {
            let swapped: Vec<_> = rows.iter().map(|&(x, y)| (y, x)).collect();
            return self.pair_among(b, a, &swapped);
        }
        let support = Support::of(first).with(Support::of(second));
        if let (Some((x, width)), Some((y, height))) = (self.as_range(a), self.as_range(b)) {
            let mut allowed = [0; LEAF_VALUES];
            for (x, y) in rows.iter().map(|row| (row.0 - x, row.1 - y)) {
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    allowed[x as usize] |= 1 << y;
                }
            }
            return Some(self.add_test(Node::Pair(first, second, allowed[..width as usize].into()), support));
        }
        let values_of = |number, leaf| (0..self.values(leaf).len()).map(|bit| self.value_at(number, bit)).collect();
        let (firsts, seconds): (Vec<i64>, Vec<i64>) = (values_of(a, first), values_of(b, second));
        let bits_of = |values: &[i64], x| values.iter().rev().fold(0, |mask: Mask, &v| mask << 1 | Mask::from(v == x));
        let mut allowed = vec![0; firsts.len()];
        for &(x, y) in rows {
            let mask = bits_of(&seconds, y);
            ninefold_engine::bits(bits_of(&firsts, x)).for_each(|bit| allowed[bit as usize] |= mask);
        }
        Some(self.add_test(Node::Pair(first, second, allowed.into()), support))
    }

    /// The lowest value and the count of values, if the number is a leaf whose values have no gaps.
    #[inline]
    pub fn as_range(&self, number: Num) -> Option<(i64, i64)> {
        let (count, (min, max)) = (self.values(self.as_leaf(number)?).len() as i64, self.bounds(number));
        (max - min + 1 == count).then_some((min, count))
    }

    /// The numbers whose guards hold all differ.
    pub fn distinct(&mut self, mut items: Vec<(Truth, Num)>) -> Truth {
        items.retain(|item| item.0 != Truth::FALSE);
        self.effort += items.len() as u64;
        if !items.iter().any(|item| matches!(item.1, Num::Known(_))) {
            return self.distinct_unknowns(items.into());
        }
        if items.iter().all(|item| matches!(item, (Truth::TRUE, Num::Known(_)))) {
            items.sort_unstable_by_key(|item| self.bounds(item.1).0);
            return Truth::of(items.windows(2).all(|pair| pair[0] != pair[1]));
        }
        let (mut known, open): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| matches!(item.1, Num::Known(_)));
        known.sort_unstable_by_key(|item| item.1);
        let mut tests = Vec::new();
        for same in known.chunk_by(|a, b| a.1 == b.1) {
            tests.push(self.at_most_one(same.iter().map(|item| item.0)));
            let taken = self.any(same.iter().map(|item| item.0));
            for &other in &open {
                tests.push(self.differ((taken, same[0].1), other));
            }
        }
        tests.push(self.distinct_unknowns(open.into()));
        self.all(tests)
    }

    /// [`Self::distinct`] for items of which none is known.
    pub fn distinct_unknowns(&mut self, items: Rc<[(Truth, Num)]>) -> Truth {
        if items.len() <= 2 {
            return self.pairwise_distinct(&items);
        }
        self.add_test(Node::Distinct(items), Support::MANY)
    }

    /// [`Self::distinct`], spelt out pair by pair.
    pub fn pairwise_distinct(&mut self, items: &[(Truth, Num)]) -> Truth {
        let mut tests = Vec::new();
        for (index, &item) in items.iter().enumerate() {
            if self.gives_up() {
                return Truth::TRUE;
            }
            tests.extend(items[..index].iter().map(|&earlier| self.differ(earlier, item)));
            self.effort += index as u64;
        }
        self.all(tests)
    }

    /// [`Self::distinct`], spelt out value by value, if each item has few.
    pub fn distinct_by_values(&mut self, items: &[(Truth, Num)]) -> Option<Truth> {
        let mut holders = BTreeMap::<i64, Vec<Truth>>::new();
        for &(guard, number) in items {
            for value in self.few_values(number)? {
                let is_it = self.equal(number, Num::Known(value));
                holders.entry(value).or_default().push(self.and(guard, is_it));
            }
        }
        let tests: Vec<Truth> = holders.into_values().map(|holders| self.at_most_one(holders)).collect();
        Some(self.all(tests))
    }

    /// For each value that the numbers may have, ascending, that one whose guard holds has it; unless they have many.
    pub fn occurrences(&mut self, items: &[(Truth, Num)]) -> Option<Vec<(i64, Truth)>> {
        let values: BTreeSet<i64> = items
            .iter()
            .map(|item| self.few_values(item.1))
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        (values.last()? - values.first()? < LEAF_VALUES as i64).then_some(())?;
        self.effort += (items.len() * values.len()) as u64;
        let items: Rc<[(Truth, Num)]> = items.iter().map(|&(guard, number)| (guard, self.hold(number))).collect();
        Some(
            values
                .into_iter()
                .map(|value| (value, self.add_test(Node::Occurs(items.clone(), value), Support::MANY)))
                .collect(),
        )
    }

    /// That no two of the tests hold.
    pub fn at_most_one(&mut self, tests: impl IntoIterator<Item = Truth>) -> Truth {
        let count = self.count(tests);
        self.within(count, i64::MIN, 1)
    }

    fn differ(&mut self, a: (Truth, Num), b: (Truth, Num)) -> Truth {
        let equal = self.equal(a.1, b.1);
        !self.all([a.0, b.0, equal])
    }
}
