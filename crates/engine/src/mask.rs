//! Bit tricks on masks.

use crate::Mask;

/// Whether `mask` has at most one value.
#[inline]
pub fn is_single(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The lowest value of `mask` alone.
#[inline]
pub fn lowest(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}

/// The lowest value of `mask` from the single value `start` up, or failing that the lowest of all.
#[inline]
pub fn lowest_from(mask: Mask, start: Mask) -> Mask {
    let upper = mask & start.wrapping_neg();
    lowest(if upper != 0 { upper } else { mask })
}

/// The position of the highest value of a mask that is not empty.
#[inline]
pub fn top(mask: Mask) -> u32 {
    63 - mask.leading_zeros()
}

/// The values under `count`, which may exceed 64.
#[inline]
pub fn below(count: u32) -> Mask {
    (1 as Mask).unbounded_shl(count).wrapping_sub(1)
}

/// The values of `mask` that pass `test`.
#[inline]
pub fn select(mask: Mask, mut test: impl FnMut(u32) -> bool) -> Mask {
    crate::bits(mask).fold(0, |kept, bit| kept | Mask::from(test(bit)) << bit)
}
