//! One term of a sum, and what it can contribute.

use crate::mask::{select, top};
use crate::state::{Reason, View};
use crate::{Lit, Mask, Var, bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slope {
    Rising,
    Falling,
    Uneven,
}

/// Contributes the number for the bit of `var` if `gate` holds, and otherwise 0.
#[derive(Clone, Debug)]
pub struct Summand {
    pub gate: Lit,
    pub var: Var,
    numbers: Box<[i64]>,
    slope: Slope,
}

impl Summand {
    /// Takes the number for each bit of `domain`.
    pub fn new(gate: Lit, var: Var, domain: Mask, number: impl Fn(u32) -> i64) -> Self {
        let (mut rises, mut falls, mut latest) = (false, false, number(domain.trailing_zeros()));
        let next = |bit: u32| {
            if domain >> bit & 1 == 0 {
                return 0;
            }
            let own = number(bit);
            (rises, falls, latest) = (rises | (own > latest), falls | (own < latest), own);
            own
        };
        let numbers = (0..top(domain) + 1).map(next).collect();
        let slope = match (rises, falls) {
            (_, false) => Slope::Rising,
            (false, true) => Slope::Falling,
            (true, true) => Slope::Uneven,
        };
        Self { gate, var, numbers, slope }
    }

    #[inline]
    pub fn at(&self, bit: u32) -> i64 {
        self.numbers[bit as usize]
    }

    /// The scale and offset that give the number for each bit of `domain`, if it has several and there are such.
    pub fn line(&self, domain: Mask) -> Option<(i64, i64)> {
        // Larger numbers could overflow when scaled by a bit outside the domain.
        const LIMIT: i64 = 1 << 40;
        let (first, last) = (domain.trailing_zeros(), top(domain));
        if first == last || self.at(first).abs().max(self.at(last).abs()) > LIMIT {
            return None;
        }
        let scale = (self.at(last) - self.at(first)) / i64::from(last - first);
        let offset = self.at(first) - scale * i64::from(first);
        bits(domain).all(|bit| self.at(bit) == scale * i64::from(bit) + offset).then_some((scale, offset))
    }

    /// The least and greatest contribution.
    #[inline]
    pub fn range(&self, domain: impl Fn(Var) -> Mask) -> (i64, i64) {
        let gate = domain(self.gate.var);
        if gate & self.gate.mask == 0 {
            return (0, 0);
        }
        let values = domain(self.var);
        let (first, last) = (self.at(values.trailing_zeros()), self.at(top(values)));
        let (low, high) = match self.slope {
            Slope::Rising => (first, last),
            Slope::Falling => (last, first),
            Slope::Uneven => {
                bits(values).fold((first, first), |(low, high), bit| (low.min(self.at(bit)), high.max(self.at(bit))))
            }
        };
        if gate & !self.gate.mask == 0 { (low, high) } else { (low.min(0), high.max(0)) }
    }

    /// Visits each possible contribution, some perhaps twice.
    #[inline]
    pub fn each(&self, domain: impl Fn(Var) -> Mask, mut visit: impl FnMut(i64)) {
        let gate = domain(self.gate.var);
        if gate & !self.gate.mask != 0 {
            visit(0);
        }
        if gate & self.gate.mask != 0 {
            bits(domain(self.var)).for_each(|bit| visit(self.at(bit)));
        }
    }

    /// Cites that the contribution passed `test`, as every one that was possible does.
    pub fn cite_passing(&self, test: impl Fn(i64) -> bool, why: &mut Reason) {
        let passing = self.var.within(select(why.root(self.var), |bit| test(self.at(bit))));
        if test(0) {
            why.cite_either(!self.gate, passing);
        } else {
            debug_assert!(why.is_true(self.gate));
            why.cite(self.gate);
            why.cite(passing);
        }
    }
}
