//! The sets of distinct values that reach a total.

use crate::{Mask, bits};
use std::ops::RangeInclusive;

/// Longer lists cost more to scan than they save.
const MAX_COMBINATIONS: usize = 256;
/// The search for them gives up after about 100 µs.
const MAX_STEPS: u32 = 20_000;

struct Enumeration {
    /// Each value's number and mask, least first.
    values: Vec<(i64, Mask)>,
    /// The totals of the first so many values.
    prefixes: Vec<i128>,
    found: Vec<Mask>,
    steps: u32,
}

impl Enumeration {
    /// Extends `chosen` by `count` values from index `from` on, whose total lies in `min..=max`.
    fn extend(&mut self, chosen: Mask, from: usize, count: usize, min: i128, max: i128) -> Option<()> {
        let len = self.values.len();
        self.steps += 1;
        if self.prefixes[len] - self.prefixes[len - count] < min {
            return Some(());
        }
        if count == 0 {
            self.found.extend((max >= 0).then_some(chosen));
        }
        if count == 1 {
            let last = self.values[from..].iter().map(|&(number, value)| (i128::from(number), value));
            for (number, value) in last.take_while(|&(number, _)| number <= max) {
                self.steps += 1;
                self.found.extend((number >= min).then_some(chosen | value));
            }
        }
        for index in from..if count > 1 { len - count + 1 } else { 0 } {
            if self.prefixes[index + count] - self.prefixes[index] > max {
                break;
            }
            let (number, value) = self.values[index];
            self.extend(chosen | value, index + 1, count - 1, min - i128::from(number), max - i128::from(number))?;
        }
        (self.found.len() <= MAX_COMBINATIONS && self.steps <= MAX_STEPS).then_some(())
    }
}

/// The subsets of `values` with a size in `sizes` and a total in `totals`, unless they are too many.
pub fn combinations(
    values: Mask,
    number: impl Fn(u32) -> i64,
    sizes: RangeInclusive<usize>,
    totals: &RangeInclusive<i64>,
) -> Option<Vec<Mask>> {
    let (mask, len) = (values, values.count_ones() as usize);
    let (mut values, mut prefixes) = (Vec::<(i64, Mask)>::with_capacity(len), Vec::with_capacity(len + 1));
    values.extend(bits(mask).map(|bit| (number(bit), 1 << bit)));
    values.sort_unstable();
    prefixes.push(0);
    for (index, &(number, _)) in values.iter().enumerate() {
        prefixes.push(prefixes[index] + i128::from(number));
    }
    let sizes = *sizes.start()..=values.len().min(*sizes.end());
    let mut enumeration = Enumeration { values, prefixes, found: Vec::with_capacity(16), steps: 0 };
    for size in sizes {
        enumeration.extend(0, 0, size, i128::from(*totals.start()), i128::from(*totals.end()))?;
    }
    Some(enumeration.found)
}
