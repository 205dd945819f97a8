//! `product`. One that may be too large to work out can still be compared with a number that is not.

use crate::run::fractions::Ratio;
use crate::run::interruption::{Run, too_large};
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::LARGEST_NUMBER;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The numbers whose tests hold.
pub(crate) type Factors = Rc<Vec<(Truth, Num)>>;

/// A product of no more unknown factors is one table.
const MOST_IN_A_TABLE: usize = 3;
/// No larger number is searched for its primes.
const LARGEST_FACTORED: i64 = 1_000_000;

/// The primes of a number above 0, each as often as it divides it.
fn primes_of(mut number: i64) -> Vec<i64> {
    let mut primes = Vec::new();
    for prime in (2..).take_while(|prime| prime * prime <= LARGEST_FACTORED) {
        while number % prime == 0 {
            primes.push(prime);
            number /= prime;
        }
    }
    primes.extend(Some(number).filter(|&rest| rest > 1));
    primes
}

/// How often the prime divides a number. It counts as not dividing 0.
fn exponent(prime: i64, number: i64) -> i64 {
    if number != 0 && number % prime == 0 { 1 + exponent(prime, number / prime) } else { 0 }
}

impl Interpreter<'_> {
    pub(super) fn product(&mut self, list: &List) -> Run<Value> {
        if list.items.iter().any(Value::may_be_fraction) {
            return self.product_of_fractions(list).map(Value::from);
        }
        let factors: Factors = self.numbers_of(list)?.into();
        let largest = |&(guard, number): &(Truth, Num)| {
            let (min, max) = self.terms.bounds(number);
            max.max(-min).max(i64::from(guard != Truth::TRUE))
        };
        let size = factors.iter().map(largest).fold(1, i64::saturating_mul);
        let was_overflowed = self.terms.overflowed;
        let product = match size {
            0 => Ok(Num::Known(0)),
            1..=LARGEST_NUMBER => self.multiply_out(&factors, None),
            _ => Err(too_large()),
        };
        let Ok(product) = product else {
            self.terms.overflowed = was_overflowed;
            return Ok(Value::Product(factors));
        };
        let is_open = |factor: &&(Truth, Num)| !matches!(factor, (Truth::TRUE, Num::Known(_)));
        if factors.iter().filter(is_open).count() > MOST_IN_A_TABLE {
            self.memo.products.insert(product, factors);
        }
        Ok(product.into())
    }

    fn product_of_fractions(&mut self, list: &List) -> Run<Ratio> {
        let mut product = Ratio::from(Num::Known(1));
        for (guard, item) in list.iter() {
            let factor = self.under(guard, |this| this.ratio_of(item))?.unwrap_or(Num::Known(1).into());
            let above = self.terms.either(guard, factor.above, Num::Known(factor.below));
            product.above = self.terms.hold(product.above);
            product = self.multiply(product, Ratio { above, ..factor })?;
        }
        Ok(product)
    }

    /// With a `limit`, the size of the product, or the limit if that is less.
    fn multiply_out(&mut self, factors: &[(Truth, Num)], limit: Option<i64>) -> Run<Num> {
        let mut product = Num::Known(1);
        for &(guard, number) in factors {
            let number = if limit.is_some() { self.terms.abs(number) } else { number };
            let factor = self.terms.either(guard, number, Num::Known(1));
            let so_far = self.terms.hold(product);
            product = self.terms.product(so_far, factor);
            product = limit.map_or(product, |limit| self.terms.smaller(product, Num::Known(limit)));
            self.check_size(product)?;
        }
        Ok(product)
    }

    fn is_negative(&mut self, factors: &[(Truth, Num)]) -> Truth {
        let negative = |&(guard, number): &(Truth, Num)| {
            let is_below = self.terms.within(number, i64::MIN, -1);
            self.terms.and(guard, is_below)
        };
        let negatives: Vec<Truth> = factors.iter().map(negative).collect();
        let count = self.terms.count(negatives);
        let parity = self.terms.remainder(count, 2);
        self.terms.equal(parity, Num::Known(1))
    }

    /// Whole numbers that are in the same order as the product and the other number.
    pub(in crate::run) fn product_beside(&mut self, factors: &[(Truth, Num)], other: &Value) -> Run<(Num, Num)> {
        let other = self.ratio_of(other)?;
        let (min, max) = self.terms.bounds(other.above);
        let size = self.multiply_out(factors, Some(max.max(-min) / other.below + 1))?;
        let (is_negative, negated) = (self.is_negative(factors), self.terms.linear([(size, -1)]));
        let product = self.terms.either(is_negative, negated, size);
        self.over_common(product.into(), other).map(|(product, other, _)| (product, other))
    }

    /// That a long product has this total: each prime divides the factors just as often as it does the total.
    pub(in crate::run) fn product_is(&mut self, product: &Value, total: i64) -> Option<Truth> {
        let factors = match product {
            Value::Product(factors) => factors.clone(),
            _ if self.memo.products.is_empty() => return None,
            _ => self.memo.products.get(&product.as_number()?)?.clone(),
        };
        let (mut tests, mut zeros, mut exponents) = (Vec::new(), Vec::new(), BTreeMap::<i64, Vec<Num>>::new());
        for &(guard, number) in factors.iter() {
            let number = self.terms.hold(number);
            let values = self.terms.few_values(number)?;
            let is_simple = matches!(number, Num::Known(_)) || self.terms.sole_leaf(number).is_some();
            (is_simple && values.iter().all(|value| value.abs() <= LARGEST_FACTORED)).then_some(())?;
            let is_zero = self.terms.equal(number, Num::Known(0));
            zeros.push(self.terms.and(guard, is_zero));
            let divisors: Vec<i64> = values.into_iter().filter(|&value| value != 0 && total % value == 0).collect();
            let divides = self.terms.among(number, &divisors);
            tests.push(self.terms.implies(guard, divides));
            let mut primes: Vec<i64> = divisors.iter().flat_map(|divisor| primes_of(divisor.abs())).collect();
            primes.sort_unstable();
            primes.dedup();
            for prime in primes {
                let own = match self.terms.sole_leaf(number) {
                    Some(leaf) => self.terms.map(leaf, |terms, bit| exponent(prime, terms.value_at(number, bit))),
                    None => Num::Known(exponent(prime, self.terms.bounds(number).0)),
                };
                exponents.entry(prime).or_default().push(self.terms.gate(guard, own));
            }
        }
        if total == 0 {
            return Some(self.terms.any(zeros));
        }
        let mut rest = total.abs();
        for (prime, exponents) in exponents {
            let (found, wanted) = (self.terms.sum(exponents), exponent(prime, total));
            tests.push(self.terms.equal(found, Num::Known(wanted)));
            rest /= prime.pow(wanted as u32);
        }
        tests.extend([Truth::of(rest == 1), self.is_negative(&factors).negated_if(total > 0)]);
        Some(self.terms.all(tests))
    }
}
