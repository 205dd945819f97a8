//! Variables and statements about them.

/// A set of a variable's values. Values are bit positions, 0 to 63; a [`Lookup`](super::Lookup) makes them numbers.
pub type Mask = u64;

/// The positions of the set bits of `mask`, lowest first.
pub fn bits(mut mask: Mask) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// A variable of a [`Model`](super::Model).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(crate) u32);

impl Var {
    /// The variable that every model starts with, fixed to bit 0.
    pub const CONSTANT: Var = Var(0);

    /// Its position among the model's variables.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that this variable takes `bit`.
    pub fn is(self, bit: u32) -> Lit {
        self.within(1 << bit)
    }

    /// The literal that this variable takes one of the bits of `mask`.
    pub fn within(self, mask: Mask) -> Lit {
        Lit { var: self, mask }
    }
}

/// The statement that a variable's value lies in a mask. The mask may have bits outside the domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit {
    /// The variable spoken of.
    pub var: Var,
    /// The values for which the statement holds.
    pub mask: Mask,
}

impl Lit {
    /// Holds always.
    pub const TRUE: Lit = Lit { var: Var::CONSTANT, mask: !0 };
    /// Holds never.
    pub const FALSE: Lit = Lit { var: Var::CONSTANT, mask: 0 };
}

impl std::ops::Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit { var: self.var, mask: !self.mask }
    }
}
