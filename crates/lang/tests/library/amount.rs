//! What cells count as, and the totals that clues ask of them.

use crate::dice::Dice;
use crate::grid::Cell;
use crate::state::State;
use crate::written::Written;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

/// A value, in quarters: a cell may be halved twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(i64);

impl Amount {
    pub fn abs(self) -> Self {
        Amount(self.0.abs())
    }

    pub fn modulo(self, modulus: i64) -> Self {
        Amount(self.0.rem_euclid(4 * modulus))
    }

    pub fn whole(self) -> Option<i64> {
        (self.0 % 4 == 0).then_some(self.0 / 4)
    }

    /// Exactly, since every value is a small number of quarters.
    pub fn real(self) -> f64 {
        self.0 as f64 / 4.0
    }

    pub fn scaled(self, factor: f64) -> Self {
        Amount((self.0 as f64 * factor) as i64)
    }
}

impl From<i64> for Amount {
    fn from(whole: i64) -> Self {
        Amount(4 * whole)
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Amount(self.0 + other.0)
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Amount(self.0 - other.0)
    }
}

impl Mul<i64> for Amount {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Amount(self.0 * factor)
    }
}

impl std::iter::Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Amount(0), Add::add)
    }
}

impl PartialEq<i64> for Amount {
    fn eq(&self, whole: &i64) -> bool {
        *self == Amount::from(*whole)
    }
}

impl PartialOrd<i64> for Amount {
    fn partial_cmp(&self, whole: &i64) -> Option<Ordering> {
        Some(self.cmp(&Amount::from(*whole)))
    }
}

/// A clue's number: known, or else the first cell's digit plus this.
#[derive(Clone, Copy)]
pub enum Number {
    Known(i64),
    Found(i64),
}

impl Number {
    pub fn draw<'a>(d: &mut Dice<'a>, make: impl Fn(&mut Dice<'a>) -> i64) -> Self {
        if d.number(0..=4) == 0 { Number::Found(make(d) - d.digit()) } else { Number::Known(make(d)) }
    }

    pub fn of(self, s: &State) -> i64 {
        match self {
            Number::Known(number) => number,
            Number::Found(more) => s.held(Cell(1, 1))[0] + more,
        }
    }
}

impl Written for Number {
    fn written(&self) -> String {
        match self {
            Number::Known(number) => number.to_string(),
            Number::Found(more) => format!("digit(r1c1) + {more}"),
        }
    }
}

/// The arguments `total`, `over` and `under`.
#[derive(Clone, Copy)]
pub struct Total {
    pub exact: Option<Number>,
    pub over: Option<Number>,
    pub under: Option<Number>,
}

impl Total {
    /// Half of the time just a total, and otherwise any of the three.
    pub fn draw<'a>(d: &mut Dice<'a>, make: impl Fn(&mut Dice<'a>) -> i64) -> Self {
        let given = if d.flag() { [true, false, false] } else { [d.number(0..=4) == 0, d.flag(), d.flag()] };
        let [exact, over, under] = given.map(|is_given| is_given.then(|| Number::draw(d, &make)));
        Total { exact, over, under }
    }

    pub fn is_given(self) -> bool {
        self.exact.or(self.over).or(self.under).is_some()
    }

    pub fn fits(self, s: &State, found: impl Into<Amount>) -> bool {
        self.fits_real(s, found.into().real())
    }

    pub fn fits_real(self, s: &State, found: f64) -> bool {
        let clues = [(self.exact, Ordering::Equal), (self.over, Ordering::Greater), (self.under, Ordering::Less)];
        clues
            .iter()
            .all(|&(clue, order)| clue.is_none_or(|clue| found.partial_cmp(&(clue.of(s) as f64)) == Some(order)))
    }
}
