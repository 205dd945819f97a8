//! A number with too many values for one variable, held so that each of its bounds is one literal.

use crate::mask::{below, top};
use crate::{Lit, Mask, Var};
use std::sync::Arc;

/// The number is the total of the rungs' bits. No rung is above `height`, or above 0 before the one below it is full.
#[derive(Clone, Debug)]
pub struct Ladder {
    pub rungs: Arc<[Var]>,
    /// From 1 to 63.
    pub height: u32,
}

impl Ladder {
    pub fn capacity(&self) -> i64 {
        self.rungs.len() as i64 * i64::from(self.height)
    }

    /// The bounds that single rungs show. They may cross, until the clauses between the rungs have run.
    #[inline]
    pub fn range(&self, domain: impl Fn(Var) -> Mask) -> (i64, i64) {
        let (mut low, mut high, mut base) = (0, self.capacity(), 0);
        for bits in self.rungs.iter().map(|&rung| domain(rung)) {
            low = if bits & 1 == 0 { base + i64::from(bits.trailing_zeros()) } else { low };
            high = if bits >> self.height & 1 == 0 { high.min(base + i64::from(top(bits))) } else { high };
            base += i64::from(self.height);
        }
        (low, high)
    }

    #[inline]
    pub fn at_least(&self, number: i64) -> Lit {
        let (steps, height) = (number - 1, i64::from(self.height));
        match self.rungs.get((steps / height) as usize) {
            _ if steps < 0 => Lit::TRUE,
            Some(rung) => rung.within(!below((steps % height) as u32 + 1)),
            None => Lit::FALSE,
        }
    }

    #[inline]
    pub fn at_most(&self, number: i64) -> Lit {
        !self.at_least(number + 1)
    }

    /// The number at which the bit 0 of one of its rungs stands.
    pub fn base_of(&self, rung: Var) -> i64 {
        self.rungs.iter().position(|&own| own == rung).unwrap_or(0) as i64 * i64::from(self.height)
    }
}
