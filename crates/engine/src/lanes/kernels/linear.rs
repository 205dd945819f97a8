//! A sum of bits with scales: by bounds that know which variables differ, and exactly once three are open.
//!
//! Each domain is read *upward*, so that a higher bit adds more, and *downward*, which is its mirror image. Then
//! whatever is done for the least total serves for the greatest too.

use crate::lanes::{Planner, Row, Sweep, Vector};
use crate::mask::top;
use crate::propagators::Grouping;
use crate::state::View;
use fearless_simd::Simd;

#[derive(Clone, Copy)]
struct Term {
    row: Row,
    scale: u16,
    is_negative: bool,
}

pub struct Linear {
    terms: Vec<Term>,
    /// The lengths of runs of terms that differ, and have the same sign and scale.
    groups: Vec<u8>,
    /// The highest bit of any domain, which mirroring swaps with bit 0.
    top: u32,
    /// The greatest total upward, and downward.
    limits: [u16; 2],
    /// The upward total, if there is only one.
    total: Option<u16>,
}

/// Notes for each term: its domain upward and downward, and at the start of a group its least values.
const NOTES: usize = 3;
/// A lower scale, times any of sixteen bits, fits a lane.
const SCALE_LIMIT: u16 = 1 << 12;

impl Linear {
    /// Gives nothing if the totals are too far apart for a lane.
    pub fn plan(planner: &mut Planner, sum: &Grouping) -> Option<()> {
        let open = sum.terms.iter().filter(|term| planner.is_open(term.0));
        let top = top(open.fold(1, |union, term| union | planner.domain(term.0)));
        let (mut terms, mut groups) = (Vec::with_capacity(sum.terms.len()), Vec::with_capacity(sum.lens.len()));
        let (mut lift, mut span) = (0, 0);
        for (scale, group) in sum.groups() {
            let start = terms.len();
            for &(var, _) in group {
                if planner.is_open(var) {
                    let (row, is_negative) = (planner.row(var), scale < 0);
                    terms.push(Term {
                        row,
                        scale: u16::try_from(scale.abs()).ok().filter(|&s| s < SCALE_LIMIT)?,
                        is_negative,
                    });
                    lift += (-scale).max(0) * i64::from(top);
                    span += scale.abs() * i64::from(top);
                } else {
                    lift -= scale * i64::from(planner.domain(var).trailing_zeros());
                }
            }
            groups.extend((terms.len() > start).then_some((terms.len() - start) as u8));
        }
        let (min, max) = (sum.min + lift, sum.max + lift);
        if max < 0 || min > span {
            return super::Clause::plan(planner, &[]);
        }
        if terms.is_empty() {
            return Some(());
        }
        i16::try_from(span).ok()?;
        let limits = [max.min(span) as u16, (span - min).min(span) as u16];
        let (cost, notes) = (250 + 90 * terms.len(), NOTES * terms.len());
        planner.add(Self { terms, groups, top, limits, total: (min == max).then_some(limits[0]) }, cost, notes)
    }

    #[inline(always)]
    fn mirror<S: Simd>(&self, values: Vector<S>) -> Vector<S> {
        values.reverse_bits() >> (15 - self.top)
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        for (index, term) in self.terms.iter().enumerate() {
            let domain = sweep.get(term.row);
            sweep.set_note(NOTES * index + usize::from(term.is_negative), domain);
            sweep.set_note(NOTES * index + usize::from(!term.is_negative), self.mirror(domain));
        }
        self.bound(sweep, 0);
        self.bound(sweep, 1);
        if let Some(total) = self.total {
            self.filter_three(sweep, total);
        }
        for (index, term) in self.terms.iter().enumerate() {
            let plain = sweep.note(NOTES * index + usize::from(term.is_negative));
            let mirrored = sweep.note(NOTES * index + usize::from(!term.is_negative));
            sweep.narrow(term.row, plain & self.mirror(mirrored));
        }
    }

    /// Drops, from the notes of one direction, the values that would exceed its limit. No term can rise above its lowest
    /// value by more than the least total leaves; `lowest * reach - 1` has the bits up to there. The terms of a group
    /// differ, so they make at least their `lows`, and each lies no further above one of those than that total leaves.
    #[inline(always)]
    fn bound<S: Simd>(&self, sweep: &mut Sweep<S>, direction: usize) {
        let zero = sweep.all(0);
        let (mut least, mut least_distinct, mut start) = (zero, zero, 0);
        for &len in &self.groups {
            // In sorted order, the values of the group are no lower than these.
            let (mut lows, mut total, mut total_distinct) = (zero, zero, zero);
            for index in start..start + len as usize {
                let low = sweep.note(NOTES * index + direction).lowest();
                let free = (!lows & (zero - low)).lowest();
                (total, total_distinct, lows) = (total + low.position(), total_distinct + free.position(), lows | free);
            }
            sweep.set_note(NOTES * start + 2, lows);
            let scale = self.terms[start].scale;
            (least, least_distinct) = (least + total * scale, least_distinct + total_distinct * scale);
            start += len as usize;
        }
        let limit = sweep.all(self.limits[direction]);
        sweep.reject(!least.max(least_distinct).at_most(limit));
        let (mut start, mut scale, mut room) = (0, 0, None);
        for &len in &self.groups {
            if scale != self.terms[start].scale {
                scale = self.terms[start].scale;
                room = Room::new(
                    sweep,
                    limit.saturating_sub(least),
                    limit.saturating_sub(least_distinct),
                    scale,
                    self.top,
                );
            }
            if let Some(Room { reach, shifts }) = room {
                let mut allowed = sweep.note(NOTES * start + 2);
                for shift in shifts {
                    allowed |= allowed * shift;
                }
                for index in start..start + len as usize {
                    let domain = sweep.note(NOTES * index + direction);
                    sweep.set_note(NOTES * index + direction, domain & allowed & (domain.lowest() * reach - 1));
                }
            }
            start += len as usize;
        }
    }

    /// Where at most three terms are open, all of scale 1, keeps the upward values that make `total`, modulo 16.
    /// What makes the total does so modulo 16 too, so wrapping can only keep more. `a`, `b` and `c` are the last three
    /// open terms, padded with {0}.
    #[inline(always)]
    fn filter_three<S: Simd>(&self, sweep: &mut Sweep<S>, total: u16) {
        let (zero, one) = (sweep.all(0), sweep.all(1));
        let (mut a, mut b, mut c, mut fixed, mut rest) = (one, one, one, zero, sweep.all(total));
        let mut has_many = zero;
        for (index, term) in self.terms.iter().enumerate() {
            let domain = sweep.note(NOTES * index);
            let is_fixed = domain.is_single();
            if term.scale != 1 {
                has_many |= !is_fixed;
            }
            (a, b, c) = (is_fixed.choose(a, domain), is_fixed.choose(b, a), is_fixed.choose(c, b));
            fixed -= is_fixed;
            rest -= (domain.position() * term.scale) & is_fixed;
        }
        has_many |= (fixed + 4).at_most(sweep.all(self.terms.len() as u16));
        if has_many.lane_bits() == !0 {
            return;
        }
        let (mut sums, mut firsts, mut seconds) = (zero, zero, zero);
        let turn = (rest + 1) & 15;
        let targets = subtract_from(turn, c);
        for bit in 0..=self.top {
            let value = sweep.all(1 << bit);
            let met = b & targets & !(a & value).is_zero();
            sums |= met;
            firsts |= value & !met.is_zero();
            (b, seconds) = (b.rotate_left(1), (seconds | met).rotate_left(1));
        }
        sweep.reject(sums.is_zero() & !has_many);
        (a, b, c) = (firsts, seconds.rotate_left((15 - self.top) % 16), subtract_from(turn, sums));
        for index in (0..self.terms.len()).rev() {
            let domain = sweep.note(NOTES * index);
            let is_fixed = domain.is_single();
            sweep.set_note(NOTES * index, domain & (a | is_fixed | has_many));
            (a, b) = (is_fixed.choose(a, b), is_fixed.choose(b, c));
        }
    }
}

/// How far the terms of one scale may rise, as factors that shift.
#[derive(Clone, Copy)]
struct Room<S: Simd> {
    /// Shifts a term's lowest value just past its highest allowed one.
    reach: Vector<S>,
    /// Shifts of at most 1, 2, 4 and 8, which spread a group's least values over all that it may take.
    shifts: [Vector<S>; 4],
}

impl<S: Simd> Room<S> {
    /// Takes what the total may rise by, without and with regard to groups. Gives nothing if that limits no term.
    #[inline(always)]
    fn new(sweep: &Sweep<S>, plain: Vector<S>, distinct: Vector<S>, scale: u16, top: u32) -> Option<Self> {
        if sweep.all(top as u16 * scale).at_most(distinct).lane_bits() == !0 {
            return None;
        }
        let mut steps = [plain, distinct];
        for room in steps.iter_mut().filter(|_| scale != 1) {
            let mut quotient = sweep.all(0);
            for bit in [8, 4, 2, 1] {
                quotient |= ((quotient | bit) * scale).at_most(*room) & bit;
            }
            *room = quotient;
        }
        let mut shifts = [plain; 4];
        for (step, shift) in shifts.iter_mut().enumerate() {
            *shift = steps[1].saturating_sub(sweep.all((1 << step) - 1)).min(sweep.all(1 << step)).below() + 1;
        }
        Some(Self { reach: (steps[0] + 1).below() + 1, shifts })
    }
}

/// The set of `turn - 1 - v` modulo 16, for each `v` of `values`: their mirror image, rotated by `turn`.
#[inline(always)]
fn subtract_from<S: Simd>(turn: Vector<S>, values: Vector<S>) -> Vector<S> {
    let back = (turn ^ 15) + 1;
    (values.reverse_bits() * (turn.below() + 1)) | (values * (back.below() + 1)).reverse_bits()
}
