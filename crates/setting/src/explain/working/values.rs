//! The numbers that a formula may still come to.

use crate::words::{list, signed};

/// Nothing in a puzzle is so large.
const FAR: i64 = 1 << 60;
/// Two sets are combined item by item if they make no more pairs.
const MOST_PAIRS: u32 = 400;

/// A set of numbers. It is exact if it is narrow, and otherwise has all between its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values {
    pub min: i64,
    pub max: i64,
    /// Bit `n` is for `min + n`. None is set if it is wide, or empty.
    bits: u128,
}

impl Values {
    pub const NONE: Self = Self { min: FAR, max: -FAR, bits: 0 };
    pub const ANY: Self = Self { min: -FAR, max: FAR, bits: 0 };

    pub fn one(value: i64) -> Self {
        Self::range(value, value)
    }

    pub fn range(min: i64, max: i64) -> Self {
        match (min, max) {
            _ if min > max => Self::NONE,
            _ if min <= -FAR || max >= FAR => Self { min: min.clamp(-FAR, FAR - 128), max: FAR, bits: 0 },
            _ => Self { min, max, bits: if max - min < 128 { u128::MAX >> (127 - (max - min)) } else { 0 } },
        }
    }

    /// Those of a test.
    pub fn test(may_fail: bool, may_hold: bool) -> Self {
        Self::range(i64::from(!may_fail), i64::from(may_hold))
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn single(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    /// The greatest, or else the least.
    pub fn end(self, is_high: bool) -> i64 {
        if is_high { self.max } else { self.min }
    }

    pub fn has(self, value: i64) -> bool {
        (self.min..=self.max).contains(&value) && (self.bits == 0 || self.bits >> (value - self.min) & 1 == 1)
    }

    /// Each in turn, if it is narrow.
    pub fn each(self) -> Option<impl Iterator<Item = i64> + Clone> {
        let rests = std::iter::successors(Some(self.bits), |&rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0));
        (self.bits != 0).then(|| rests.map(move |rest| self.min + i64::from(rest.trailing_zeros())))
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let all = Self::range(self.min.min(other.min), self.max.max(other.max));
        let shifted = |one: Self| one.bits << (one.min - all.min);
        if all.bits == 0 { all } else { Self { bits: shifted(self) | shifted(other), ..all } }
    }

    pub fn meets(self, other: Self) -> bool {
        let overlaps = self.min.max(other.min) <= self.max.min(other.max);
        overlaps && self.each().is_none_or(|mut each| each.any(|value| other.has(value)))
    }

    pub fn without(self, value: i64) -> Self {
        self.each().map_or(self, |each| each.filter(|&other| other != value).collect())
    }

    pub fn plus(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::NONE;
        }
        let all = Self::range(self.min + other.min, self.max + other.max);
        match other.each().filter(|_| all.bits != 0) {
            Some(each) => Self { bits: each.fold(0, |bits, value| bits | self.bits << (value - other.min)), ..all },
            None => all,
        }
    }

    /// The results of an operation, which has none where it is not defined. If the pairs are too many, they lie
    /// between those at the corners, provided that it `is_monotonic` in each operand.
    pub fn with(self, other: Self, is_monotonic: bool, operation: impl Fn(i64, i64) -> Option<i64>) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::NONE;
        }
        let result = |a, b| operation(a, b).filter(|result| result.abs() < FAR).map_or(Self::ANY, Self::one);
        if let (Some(left), Some(right)) = (self.each(), other.each())
            && self.bits.count_ones() * other.bits.count_ones() <= MOST_PAIRS
        {
            return left
                .flat_map(|a| right.clone().map(move |b| (a, b)))
                .fold(Self::NONE, |all, (a, b)| all.or(result(a, b)));
        }
        let corners = [self.min, self.max].into_iter().flat_map(|a| [result(a, other.min), result(a, other.max)]);
        let hull = corners.fold(Self::NONE, Self::or);
        if is_monotonic && self.max < FAR && other.max < FAR { Self::range(hull.min, hull.max) } else { Self::ANY }
    }

    /// The same for a reader who compares it with `other`: what lies beyond that is only bounded.
    pub fn words_beside(self, other: Self) -> Option<String> {
        let part = |min, max| self.each().map(|each| Self::from_iter(each.filter(|value| (min..=max).contains(value))));
        let (below, above) = (part(self.min, other.min - 1)?, part(other.max + 1, self.max)?);
        let inside = part(other.min, other.max)?;
        let bounded = |side: Self, lead: &str, bound| match side.single() {
            _ if side.is_empty() => None,
            Some(only) => Some(signed(only)),
            None => Some(format!("{lead} {}", signed(bound))),
        };
        let inside = if inside.is_empty() { None } else { Some(inside.words()?) };
        Some(
            Vec::from_iter(
                [bounded(below, "at most", below.max), inside, bounded(above, "at least", above.min)]
                    .into_iter()
                    .flatten(),
            )
            .join(", or "),
        )
    }

    /// As in "0 or 3 to 9", unless that would be long.
    pub fn words(self) -> Option<String> {
        let values = Vec::from_iter(self.each()?);
        let runs = values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, _, _, .., last] => vec![format!("{} to {}", signed(*first), signed(*last))],
            _ => run.iter().copied().map(signed).collect(),
        });
        let runs = Vec::from_iter(runs);
        (runs.len() <= 7).then(|| list(runs, "or"))
    }
}

impl FromIterator<i64> for Values {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        values.into_iter().map(Self::one).fold(Self::NONE, Self::or)
    }
}
