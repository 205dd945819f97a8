//! Sixteen 16-bit numbers, on whichever vector instructions the processor has.
//!
//! All that takes a `Simd` is `inline(always)`, and calls no closure: code that stayed out of line would be compiled
//! without those instructions.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16};
use std::ops::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Mul, Not, Shl, Shr, Sub, SubAssign};

pub const LANES: usize = 16;

/// Evaluates `$body`, which must be `inline(always)` throughout, with the instructions of a `Level`.
///
/// Each level costs a copy of the code, and on x86-64 those above and between these two would gain little.
#[cfg(target_arch = "x86_64")]
macro_rules! on_level {
    ($level:expr, $simd:ident => $body:expr) => {
        if let Some($simd) = $level.as_avx2() {
            fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            )
        } else {
            let $simd = $level.as_sse2().expect("SSE2 is part of x86-64");
            $body
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch as on_level;
#[cfg(target_arch = "x86_64")]
pub(crate) use on_level;

/// The lanes that have a bit in `set`.
#[inline(always)]
pub fn lanes(set: u16) -> impl Iterator<Item = usize> {
    crate::bits(set.into()).map(|lane| lane as usize)
}

/// A vector at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes(pub [u16; LANES]);

/// Arithmetic wraps. A *truth* has all bits set in the lanes where it holds, and none elsewhere.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(u16x16<S>);

macro_rules! operators {
    ($($name:ident $method:ident $(, $assign:ident $assign_method:ident)?;)*) => {$(
        impl<S: Simd> $name for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $name<u16> for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u16) -> Self {
                self.$method(self.all(other))
            }
        }

        $(impl<S: Simd> $assign for Vector<S> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    )*};
}

operators! {
    Add add, AddAssign add_assign;
    Sub sub, SubAssign sub_assign;
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor;
    Mul mul;
}

impl<S: Simd> Not for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Shl<u32> for Vector<S> {
    type Output = Self;

    /// The distance is under 16.
    #[inline(always)]
    fn shl(self, distance: u32) -> Self {
        Self(self.0 << distance)
    }
}

impl<S: Simd> Shr<u32> for Vector<S> {
    type Output = Self;

    /// The distance is under 16.
    #[inline(always)]
    fn shr(self, distance: u32) -> Self {
        Self(self.0 >> distance)
    }
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn splat(simd: S, number: u16) -> Self {
        Self(u16x16::splat(simd, number))
    }

    #[inline(always)]
    pub fn load(simd: S, lanes: &Lanes) -> Self {
        Self(u16x16::load_array_ref(simd, &lanes.0))
    }

    #[inline(always)]
    pub fn to_lanes(self) -> Lanes {
        Lanes(self.0.to_array())
    }

    #[inline(always)]
    fn simd(self) -> S {
        self.0.simd
    }

    #[inline(always)]
    fn all(self, number: u16) -> Self {
        Self::splat(self.simd(), number)
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        Self(self.simd().to_vector_mask16x16(self.0.simd_eq(other.0)).bitcast())
    }

    #[inline(always)]
    pub fn is_zero(self) -> Self {
        self.equals(self.all(0))
    }

    #[inline(always)]
    pub fn at_most(self, other: Self) -> Self {
        self.saturating_sub(other).is_zero()
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.simd().min_u16x16(self.0, other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.simd().max_u16x16(self.0, other.0))
    }

    /// The difference, or 0 if that is negative.
    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.simd().saturating_sub_u16x16(self.0, other.0))
    }

    /// The sum, or the greatest number if that overflows.
    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        Self(self.simd().saturating_add_u16x16(self.0, other.0))
    }

    /// For a truth: `yes` where it holds, and `no` elsewhere.
    #[inline(always)]
    pub fn choose(self, yes: Self, no: Self) -> Self {
        Self(self.simd().select_u16x16(self.simd().from_vector_mask16x16(self.0.bitcast()), yes.0, no.0))
    }

    /// For a truth: a bit for each lane where it holds.
    #[inline(always)]
    pub fn lane_bits(self) -> u16 {
        self.simd().to_bitmask_mask16x16(self.simd().from_vector_mask16x16(self.0.bitcast())) as u16
    }

    /// Where at most one bit is set.
    #[inline(always)]
    pub fn is_single(self) -> Self {
        (self & (self - 1)).is_zero()
    }

    /// The lowest bit alone.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        self & (self.all(0) - self)
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(self.simd().count_ones_u16x16(self.0))
    }

    #[inline(always)]
    pub fn reverse_bits(self) -> Self {
        Self(self.simd().reverse_bits_u16x16(self.0))
    }

    /// The distance is under 16.
    #[inline(always)]
    pub fn rotate_left(self, distance: u32) -> Self {
        self << distance | self >> (distance.wrapping_neg() % 16)
    }

    /// Replaces each byte, which is under 16, by that entry of `table`.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        let table = u8x32::block_splat(u8x16::load_array_ref(self.simd(), table));
        Self(self.simd().swizzle_dyn_within_blocks_u8x32(table, self.0.bitcast()).bitcast())
    }

    /// The position of a single bit, by a de Bruijn sequence.
    #[inline(always)]
    pub fn position(self) -> Self {
        ((self * 0x09af) >> 12).look_up(&[0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12])
    }

    /// The bits under this position, which may exceed 16.
    #[inline(always)]
    pub fn below(self) -> Self {
        let eight = self.all(8);
        let counts = self.min(eight) | self.saturating_sub(eight).min(eight) << 8;
        counts.look_up(&[0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0])
    }

    /// The entry of one of the tables of [`Chunks`] for the lowest three bits.
    #[inline(always)]
    pub fn chunk(self, table: &[u8; 16]) -> Self {
        ((self & 7) * 0x0101 + 0x0800).look_up(table)
    }
}

/// A function of a domain that combines a number for each of its values, tabulated for three values at a time.
#[derive(Clone, Copy)]
pub struct Chunks {
    /// Each has the low bytes of its eight entries, and then the high ones.
    tables: [[u8; 16]; 6],
    len: u8,
}

impl Chunks {
    pub fn new(domain: u16, none: u16, combine: impl Fn(u16, u16) -> u16, number: impl Fn(u32) -> u16) -> Self {
        let mut chunks = Self { tables: [[0; 16]; 6], len: (16 - domain.leading_zeros()).div_ceil(3) as u8 };
        for (start, table) in (0..).step_by(3).zip(&mut chunks.tables[..chunks.len as usize]) {
            let of = |bit: u32| if u32::from(domain) >> bit & 1 != 0 { number(bit) } else { none };
            let (a, b, c) = (of(start), of(start + 1), of(start + 2));
            let ab = combine(a, b);
            for (index, entry) in [none, a, b, ab, c, combine(a, c), combine(b, c), combine(ab, c)].iter().enumerate() {
                [table[index], table[index + 8]] = entry.to_le_bytes();
            }
        }
        chunks
    }

    #[inline(always)]
    pub fn tables(&self) -> &[[u8; 16]] {
        &self.tables[..self.len as usize]
    }

    /// The value of a function that combines by union.
    #[inline(always)]
    pub fn union<S: Simd>(&self, mut domain: Vector<S>) -> Vector<S> {
        let mut union = domain.all(0);
        for table in self.tables() {
            union |= domain.chunk(table);
            domain = domain >> 3;
        }
        union
    }
}
