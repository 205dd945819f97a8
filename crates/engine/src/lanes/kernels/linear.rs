//! A sum and difference of bits: by bounds that know which variables differ, and exactly once three are open.
//!
//! Each domain is read *upward*, so that a higher bit adds more, and *downward*, which is its mirror image. Then
//! whatever is done for the least total serves for the greatest too.

use crate::Var;
use crate::lanes::{Board, Planner, Row, Vector};
use crate::mask::top;
use crate::state::View;
use fearless_simd::Simd;

#[derive(Clone, Copy)]
struct Term {
    row: Row,
    is_negative: bool,
}

pub struct Linear {
    terms: Vec<Term>,
    /// The lengths of runs of terms that differ and have the same sign.
    groups: Vec<u8>,
    /// The highest bit of any domain, which mirroring swaps with bit 0.
    top: u32,
    /// The greatest total upward, and downward.
    limits: [u16; 2],
    /// The upward total, if there is only one.
    total: Option<u16>,
}

/// Notes for each term: its domain upward and downward, and at the start of a group its least values in each.
const NOTES: usize = 4;

impl Linear {
    /// Takes open variables with scales of 1 or -1, and bounds on the total of their bits that can be reached.
    pub fn plan(planner: &mut Planner, terms: &[(Var, i64)], min: i64, max: i64) -> Option<()> {
        let top = top(terms.iter().fold(1, |union, term| union | planner.domain(term.0)));
        let lift = i64::from(top) * terms.iter().filter(|term| term.1 < 0).count() as i64;
        let span = i64::from(i16::try_from(i64::from(top) * terms.len() as i64).ok()?);
        let limits = [(max + lift).min(span) as u16, (span - min - lift).min(span) as u16];
        let total = (min == max).then_some(limits[0]);
        let mut kernel = Self { terms: Vec::with_capacity(terms.len()), groups: Vec::new(), top, limits, total };
        for group in crate::presolve::distinct_groups(terms, |first, second| planner.are_peers(first, second)) {
            kernel.groups.push(group.vars.len() as u8);
            let is_negative = group.scale < 0;
            kernel.terms.extend(group.vars.iter().map(|&var| Term { row: planner.row(var), is_negative }));
        }
        planner.add(kernel, 250 + 90 * terms.len(), NOTES * terms.len())
    }

    #[inline(always)]
    fn mirror<S: Simd>(&self, values: Vector<S>) -> Vector<S> {
        values.reverse_bits() >> (15 - self.top)
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, board: &mut Board<S>) {
        for (index, term) in self.terms.iter().enumerate() {
            let domain = board.get(term.row);
            board.set_note(NOTES * index + usize::from(term.is_negative), domain);
            board.set_note(NOTES * index + usize::from(!term.is_negative), self.mirror(domain));
        }
        self.bound(board, 0);
        self.bound(board, 1);
        if let Some(total) = self.total {
            self.filter_three(board, total);
        }
        for (index, term) in self.terms.iter().enumerate() {
            let plain = board.note(NOTES * index + usize::from(term.is_negative));
            let mirrored = board.note(NOTES * index + usize::from(!term.is_negative));
            board.narrow(term.row, plain & self.mirror(mirrored));
        }
    }

    /// Drops, from the notes of one direction, the values that would exceed its limit.
    #[inline(always)]
    fn bound<S: Simd>(&self, board: &mut Board<S>, direction: usize) {
        let zero = board.all(0);
        let (mut least, mut least_distinct, mut start) = (zero, zero, 0);
        for &len in &self.groups {
            // In sorted order, the values of the group are no lower than these.
            let mut lows = zero;
            for index in start..start + len as usize {
                let low = board.note(NOTES * index + direction).lowest();
                let free = (!lows & (zero - low)).lowest();
                (least, least_distinct, lows) = (least + low.position(), least_distinct + free.position(), lows | free);
            }
            board.set_note(NOTES * start + 2, lows);
            start += len as usize;
        }
        let limit = board.all(self.limits[direction]);
        board.reject(!least.max(least_distinct).at_most(limit));
        let (room, room_distinct) = (limit.less(least), limit.less(least_distinct));
        if board.all(self.top as u16).at_most(room_distinct).lane_bits() == !0 {
            return;
        }
        let reach = (room + 1).below() + 1;
        // Four shifts of at most 1, 2, 4 and 8 spread a set upward by the room.
        let mut shifts = [zero; 4];
        for (step, shift) in shifts.iter_mut().enumerate() {
            *shift = room_distinct.less(board.all((1 << step) - 1)).min(board.all(1 << step)).below() + 1;
        }
        let mut start = 0;
        for &len in &self.groups {
            let mut allowed = board.note(NOTES * start + 2);
            for shift in shifts {
                allowed |= allowed * shift;
            }
            for index in start..start + len as usize {
                let domain = board.note(NOTES * index + direction);
                board.set_note(NOTES * index + direction, domain & allowed & (domain.lowest() * reach - 1));
            }
            start += len as usize;
        }
    }

    /// Where at most three terms are open, keeps the upward values that make `total`, modulo 16.
    #[inline(always)]
    fn filter_three<S: Simd>(&self, board: &mut Board<S>, total: u16) {
        let (zero, one) = (board.all(0), board.all(1));
        let (mut a, mut b, mut c, mut fixed, mut rest) = (one, one, one, zero, board.all(total));
        for index in 0..self.terms.len() {
            let domain = board.note(NOTES * index);
            let is_fixed = domain.is_single();
            (a, b, c) = (is_fixed.choose(a, domain), is_fixed.choose(b, a), is_fixed.choose(c, b));
            fixed -= is_fixed;
            rest -= domain.position() & is_fixed;
        }
        let has_many = (fixed + 4).at_most(board.all(self.terms.len() as u16));
        if has_many.lane_bits() == !0 {
            return;
        }
        let (mut sums, mut firsts, mut seconds) = (zero, zero, zero);
        let turn = (rest + 1) & 15;
        let targets = subtract_from(turn, c);
        for bit in 0..=self.top {
            let value = board.all(1 << bit);
            let met = b & targets & !(a & value).is_zero();
            sums |= met;
            firsts |= value & !met.is_zero();
            (b, seconds) = (b.rotate_left(1), (seconds | met).rotate_left(1));
        }
        board.reject(sums.is_zero() & !has_many);
        (a, b, c) = (firsts, seconds.rotate_left((15 - self.top) % 16), subtract_from(turn, sums));
        for index in (0..self.terms.len()).rev() {
            let domain = board.note(NOTES * index);
            let is_fixed = domain.is_single();
            board.set_note(NOTES * index, domain & (a | is_fixed | has_many));
            (a, b) = (is_fixed.choose(a, b), is_fixed.choose(b, c));
        }
    }
}

/// The set of `turn - 1 - v` modulo 16, for each `v` of `values`: their mirror image, rotated by `turn`.
#[inline(always)]
fn subtract_from<S: Simd>(turn: Vector<S>, values: Vector<S>) -> Vector<S> {
    let back = (turn ^ 15) + 1;
    (values.reverse_bits() * (turn.below() + 1)) | (values * (back.below() + 1)).reverse_bits()
}
