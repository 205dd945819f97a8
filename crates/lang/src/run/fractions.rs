//! Numbers that need not be whole. Each has a known denominator, so the engine sees only whole numbers.

use super::interruption::{Run, no_value, too_large};
use super::value::List;
use super::{Interpreter, Value};
use crate::layer::gcd;
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Builtin, LARGEST_NUMBER};
use std::rc::Rc;

/// Cases whose common denominator is larger stay apart. Dividing by a digit from 1 to 10 needs this one.
const LARGEST_MERGED: i64 = 2520;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio {
    pub above: Num,
    /// At least 1.
    pub below: i64,
}

impl From<Num> for Ratio {
    fn from(above: Num) -> Ratio {
        Ratio { above, below: 1 }
    }
}

impl From<Ratio> for Value {
    #[inline]
    fn from(ratio: Ratio) -> Value {
        if ratio.below == 1 { ratio.above.into() } else { Value::Fraction(Rc::new(ratio)) }
    }
}

impl Value {
    pub fn as_ratio(&self) -> Option<Ratio> {
        if let Value::Fraction(ratio) = self { Some(**ratio) } else { self.as_number().map(Ratio::from) }
    }

    pub(super) fn may_be_fraction(&self) -> bool {
        self.may_be(|case| matches!(case, Value::Fraction(_)))
    }
}

fn times(a: i64, b: i64) -> Run<i64> {
    a.checked_mul(b).filter(|product| product.abs() <= LARGEST_NUMBER).ok_or_else(too_large)
}

fn common_denominator(ratios: impl IntoIterator<Item = Ratio>) -> Run<i64> {
    ratios.into_iter().try_fold(1, |common, ratio| times(common / gcd(common, ratio.below), ratio.below))
}

impl Interpreter<'_> {
    /// `above / below`, in as low terms as can be seen.
    pub(super) fn ratio(&mut self, above: Num, below: i64) -> Run<Ratio> {
        self.check_size(above)?;
        let (constant, mut parts) = self.terms.expand([(above, 1)]);
        let shared = parts.iter().fold(gcd(below, constant), |shared, part| gcd(shared, part.1)) * below.signum();
        parts.iter_mut().for_each(|part| part.1 /= shared);
        let above = if shared == 1 { above } else { self.terms.assemble(constant / shared, &parts) };
        Ok(Ratio { above, below: below / shared })
    }

    pub(super) fn ratio_of(&mut self, value: &Value) -> Run<Ratio> {
        match value {
            Value::Fraction(ratio) => Ok(**ratio),
            Value::Choice(cases) if value.may_be_fraction() => {
                let ratios = self.ratios_of(cases.iter().map(|(guard, case)| (*guard, case)))?;
                self.select_ratio(&ratios)
            }
            _ => self.number_of(value).map(Ratio::from),
        }
    }

    fn ratios_of<'v>(&mut self, items: impl Iterator<Item = (Truth, &'v Value)>) -> Run<Vec<(Truth, Ratio)>> {
        let mut ratios = Vec::new();
        for (guard, item) in items {
            ratios.extend(self.under(guard, |this| this.ratio_of(item))?.map(|ratio| (guard, ratio)));
        }
        Ok(ratios)
    }

    /// The numerator that the ratio has over a multiple of its denominator.
    fn scaled(&mut self, ratio: Ratio, below: i64) -> Run<Num> {
        let above = self.terms.linear([(ratio.above, below / ratio.below)]);
        self.check_size(above).map(|()| above)
    }

    /// The numerators of two numbers over one denominator, and that.
    pub(super) fn over_common(&mut self, a: Ratio, b: Ratio) -> Run<(Num, Num, i64)> {
        let below = common_denominator([a, b])?;
        Ok((self.scaled(a, below)?, self.scaled(b, below)?, below))
    }

    /// The same for all the items of some lists.
    pub(super) fn numerators<const N: usize>(&mut self, lists: [&List; N]) -> Run<([List; N], i64)> {
        let mut scaled = lists.map(List::clone);
        let mut ratios = Vec::new();
        for (guard, item) in lists.iter().flat_map(|list| list.iter()) {
            ratios.push(self.under(guard, |this| this.ratio_of(item))?.unwrap_or(Num::Known(0).into()));
        }
        let below = common_denominator(ratios.iter().copied())?;
        for (item, ratio) in scaled.iter_mut().flat_map(|list| &mut list.items).zip(ratios) {
            *item = self.scaled(ratio, below)?.into();
        }
        Ok((scaled, below))
    }

    /// The number beside the guard that holds.
    pub(super) fn select_ratio(&mut self, cases: &[(Truth, Ratio)]) -> Run<Ratio> {
        let below = common_denominator(cases.iter().map(|case| case.1))?;
        let cases = cases.iter().map(|&(guard, ratio)| Ok((guard, self.scaled(ratio, below)?))).collect::<Run<_>>()?;
        let above = self.terms.select(cases);
        self.ratio(above, below)
    }

    /// The cases as one number, if they are numbers with a small common denominator.
    pub(super) fn merge_fractions(&mut self, cases: &[(Truth, Value)]) -> Run<Option<Value>> {
        let ratios: Option<Vec<_>> = cases.iter().map(|(guard, case)| Some((*guard, case.as_ratio()?))).collect();
        let is_small = |ratios: &Vec<(Truth, Ratio)>| {
            common_denominator(ratios.iter().map(|case| case.1)).is_ok_and(|below| below <= LARGEST_MERGED)
        };
        ratios.filter(is_small).map(|ratios| self.select_ratio(&ratios).map(Value::from)).transpose()
    }

    /// The number, which has no value unless it is whole.
    pub(super) fn whole(&mut self, Ratio { above, below }: Ratio) -> Run<Num> {
        let rest = self.terms.remainder(above, below);
        let is_whole = self.terms.equal(rest, Num::Known(0));
        self.no_value_when(!is_whole, || "a whole number is needed here, but this is a fraction".into())?;
        Ok(self.terms.quotient(above, below))
    }

    /// Any arithmetic. A divisor or an exponent is known.
    pub(super) fn exact_arithmetic(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Ratio> {
        let a = self.ratio_of(&arguments[0])?;
        let b = arguments.get(1).map_or(Ok(a), |b| self.ratio_of(b))?;
        match builtin {
            Builtin::Multiply => self.multiply(a, b),
            Builtin::Over => {
                let inverse = self.inverse(b)?;
                self.multiply(a, inverse)
            }
            Builtin::Power => self.power(a, arguments[1].int()?),
            _ => {
                let (a, b, below) = self.over_common(a, b)?;
                let above = self.arithmetic(builtin, &[a.into(), b.into()])?;
                self.ratio(above, if builtin == Builtin::Divide { 1 } else { below })
            }
        }
    }

    pub(super) fn multiply(&mut self, a: Ratio, b: Ratio) -> Run<Ratio> {
        let above = self.terms.product(a.above, b.above);
        self.ratio(above, times(a.below, b.below)?)
    }

    fn inverse(&mut self, known: Ratio) -> Run<Ratio> {
        match known.above {
            Num::Known(above) if above != 0 => self.ratio(Num::Known(known.below), above),
            _ => Err(no_value("this divides by zero")),
        }
    }

    fn power(&mut self, base: Ratio, exponent: i64) -> Run<Ratio> {
        if exponent < 0 {
            let cases = self.split(&base.into())?;
            let power = self.for_cases(&cases, &mut |this, base| {
                let base = this.ratio_of(base)?;
                let inverse = this.inverse(base)?;
                this.power(inverse, -exponent).map(Value::from)
            })?;
            return self.ratio_of(&power);
        }
        // Only 0, 1 and -1 have higher powers that are small enough, and theirs repeat.
        let exponent = exponent.min(64 + exponent % 2) as u32;
        let raise = |number: i64| number.checked_pow(exponent).filter(|power| power.abs() <= LARGEST_NUMBER);
        let (lowest, highest) = self.terms.bounds(base.above);
        let below = raise(lowest).and(raise(highest)).and(raise(base.below)).ok_or_else(too_large)?;
        let held = self.terms.hold(base.above);
        let above = match self.terms.sole_leaf(held) {
            Some(leaf) => self.terms.map(leaf, |terms, bit| raise(terms.value_at(held, bit)).unwrap_or(0)),
            None => (0..exponent).fold(Num::Known(1), |so_far, _| {
                let so_far = self.terms.hold(so_far);
                self.terms.product(so_far, held)
            }),
        };
        self.ratio(above, below)
    }
}
