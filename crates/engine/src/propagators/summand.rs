//! One term of a sum, and what it can contribute.

use super::Ladder;
use crate::mask::{select, top};
use crate::state::{Reason, View};
use crate::{Lit, Mask, Var, bits};

#[derive(Clone, Debug)]
enum Slope {
    Rising,
    Falling,
    Uneven,
    /// It is a multiple of a wide number, of which only the bounds are read. It has no gate.
    Wide(Box<(Ladder, i64)>),
}

/// Contributes the number for the bit of `var` if `gate` holds, and otherwise 0.
#[derive(Clone, Debug)]
pub struct Summand {
    pub gate: Lit,
    pub var: Var,
    numbers: Box<[i64]>,
    slope: Slope,
    /// If it has no gate and just two numbers, the bits with the higher. Only its taking one of them matters then.
    high_bits: Option<Mask>,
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
        let numbers: Box<[i64]> = (0..top(domain) + 1).map(next).collect();
        let slope = match (rises, falls) {
            (_, false) => Slope::Rising,
            (false, true) => Slope::Falling,
            (true, true) => Slope::Uneven,
        };
        let in_order = || bits(domain).map(|bit| numbers[bit as usize]);
        let other = in_order().find(|&number| number != latest).unwrap_or(latest);
        let is_two_valued = gate == Lit::TRUE && in_order().all(|number| number == latest || number == other);
        let high_bits = is_two_valued.then(|| select(domain, |bit| numbers[bit as usize] == latest.max(other)));
        Self { gate, var, numbers, slope, high_bits }
    }

    pub fn wide(ladder: Ladder, scale: i64) -> Self {
        let var = ladder.rungs[0];
        Self { gate: Lit::TRUE, var, numbers: [].into(), slope: Slope::Wide((ladder, scale).into()), high_bits: None }
    }

    /// The ladder and its scale.
    #[inline]
    pub fn as_wide(&self) -> Option<&(Ladder, i64)> {
        if let Slope::Wide(wide) = &self.slope { Some(wide) } else { None }
    }

    /// For a wide term, the literal that its contribution times `sign` is at least `bound`.
    pub fn wide_at_least(&self, sign: i64, bound: i64) -> Option<Lit> {
        let (ladder, scale) = self.as_wide()?;
        let most = (-bound).div_euclid(scale.abs());
        Some(if sign * scale > 0 { ladder.at_least(-most) } else { ladder.at_most(most) })
    }

    /// Lists the literals whose losses may change what it contributes.
    pub fn interests(&self, lits: &mut Vec<Lit>) {
        match self.as_wide() {
            Some((ladder, _)) => lits.extend(ladder.rungs.iter().map(|rung| rung.within(!0))),
            None => lits.extend(self.high_bits.is_none().then(|| self.var.within(!0))),
        }
        lits.extend((self.gate != Lit::TRUE).then_some(self.gate.var.within(!0)));
    }

    /// Lists the literals whose truth makes it low, or high, as far as it matters that a total falls or rises.
    pub fn awaits(&self, [falls, rises]: [bool; 2], lits: &mut Vec<Lit>) {
        if let Some(is_high) = self.high_bits.map(|bits| self.var.within(bits)) {
            lits.extend([falls.then_some(!is_high), rises.then_some(is_high)].into_iter().flatten());
        }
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
        let (low, high) = match &self.slope {
            Slope::Rising => (self.at(values.trailing_zeros()), self.at(top(values))),
            Slope::Falling => (self.at(top(values)), self.at(values.trailing_zeros())),
            Slope::Uneven if let Some(high_bits) = self.high_bits => {
                let one_of = |some: Mask| self.at(if some == 0 { values } else { some }.trailing_zeros());
                (one_of(values & !high_bits), one_of(values & high_bits))
            }
            Slope::Uneven => bits(values)
                .fold((i64::MAX, i64::MIN), |(low, high), bit| (low.min(self.at(bit)), high.max(self.at(bit)))),
            Slope::Wide(wide) => {
                let ((low, high), scale) = (wide.0.range(domain), wide.1);
                if scale > 0 { (scale * low, scale * high) } else { (scale * high, scale * low) }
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
