//! How a [batch](super::batch) splits a node: on where a value goes in the band that is nearest to being settled.
//!
//! Staying in one band makes the guesses bear on each other, which halves the tree of a hard classic.

use crate::bits;
use crate::lanes::kernels::{Band, MAX_SIDE};
use crate::lanes::{Lanes, Plan, Vector};
use crate::mask::is_single;
use fearless_simd::Simd;

pub struct Splitter {
    bands: Vec<Band>,
    /// As of the latest survey: the values that each band's segments offer, and the best band or a number past all.
    offers: Vec<[Lanes; MAX_SIDE * MAX_SIDE]>,
    best: Lanes,
}

impl Splitter {
    pub fn new(plan: &Plan) -> Self {
        let bands = Vec::from_iter(plan.bands().cloned());
        Self { offers: vec![Default::default(); bands.len()], bands, best: Lanes::default() }
    }

    /// Finds for each lane the band whose segments offer the fewest values beyond those that they will hold.
    #[inline(always)]
    pub fn survey<S: Simd>(&mut self, simd: S, rows: &[Lanes]) {
        let zero = Vector::splat(simd, 0);
        let (mut least, mut best, mut index) = (!zero, !zero, zero);
        for (band, offers) in self.bands.iter().zip(&mut self.offers) {
            // With none to spare this wraps round to the greatest number.
            let mut spare = zero - (band.rows.len() as u16 + 1);
            for (segment, offer) in band.rows.chunks_exact(band.depth).zip(offers) {
                let mut values = zero;
                for row in segment {
                    values |= Vector::load(simd, &rows[row.index()]);
                }
                (*offer, spare) = (values.to_lanes(), spare + values.count_ones());
            }
            (best, least, index) = (least.at_most(spare).choose(best, index), least.min(spare), index + 1);
        }
        self.best = best.to_lanes();
    }

    /// `rest` is a copy of the node in `lane`. Narrows each to one side of a choice, and says whether there was any.
    #[inline(always)]
    pub fn split(&self, lane: usize, rows: &mut [Lanes], rest: &mut [u16]) -> bool {
        if let Some((band, line, own, value)) = self.choose_segment(lane) {
            let segments = band.rows.chunks_exact(band.depth).skip(line * band.side).take(band.side);
            for (place, segment) in segments.enumerate() {
                for row in segment {
                    *(if place == own { &mut rest[row.index()] } else { &mut rows[row.index()].0[lane] }) &= !value;
                }
            }
            return true;
        }
        let open = rest.iter_mut().zip(rows).filter(|(domain, _)| !is_single((**domain).into()));
        let Some((domain, row)) = open.min_by_key(|(domain, _)| domain.count_ones()) else { return false };
        row.0[lane] = *domain & domain.wrapping_neg();
        *domain &= !row.0[lane];
        true
    }

    /// The best band's unsettled value with the fewest places, a line in which it has several, and the first of those.
    #[inline(always)]
    fn choose_segment(&self, lane: usize) -> Option<(&Band, usize, usize, u16)> {
        let index = self.best.0[lane] as usize;
        let (band, offers) = (self.bands.get(index)?, &self.offers[index]);
        let offer = |line: usize, own: usize| offers[line * band.side + own].0[lane];
        // For each line the values that it offers twice; and entry `n` of `extra` has those with over `n` spare places.
        let (mut repeated, mut extra) = ([0u16; MAX_SIDE], [0u16; 6]);
        for (line, repeated) in repeated.iter_mut().enumerate().take(band.side) {
            let mut seen = offer(line, 0);
            for own in 1..band.side {
                let again = seen & offer(line, own);
                (seen, *repeated) = (seen | offer(line, own), *repeated | again);
                extra = std::array::from_fn(|n| extra[n] | again & n.checked_sub(1).map_or(!0, |less| extra[less]));
            }
        }
        let fewest = extra.iter().map(|more| extra[0] & !more).find(|&values| values != 0).unwrap_or(extra[0]);
        let value = 1 << bits(fewest.into()).next()?;
        let line = repeated.iter().position(|repeated| repeated & value != 0)?;
        Some((band, line, (0..band.side).find(|&own| offer(line, own) & value != 0)?, value))
    }
}
