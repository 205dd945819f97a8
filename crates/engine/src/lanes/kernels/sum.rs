//! A total of any lookups lies in a range, by bounds.

use crate::bits;
use crate::lanes::{Chunks, Planner, Row, RowLit, Sweep};
use crate::propagators::Summand;
use crate::state::View;
use fearless_simd::Simd;

/// Its numbers are counted from the least that it can contribute.
struct Term {
    row: Row,
    /// Its gate if it has one, and what it contributes when that is false.
    gate: Option<(RowLit, u16)>,
    lows: Chunks,
    highs: Chunks,
    /// Each value, and its number.
    numbers: Vec<(u16, u16)>,
}

pub struct Sum {
    terms: Vec<Term>,
    min: u16,
    max: u16,
}

impl Sum {
    /// Gives nothing if the totals are too far apart for a lane.
    pub fn plan(planner: &mut Planner, summands: &[Summand], mut min: i64, mut max: i64) -> Option<()> {
        let (mut terms, mut span, mut cost) = (Vec::with_capacity(summands.len()), 0_u16, 10);
        for summand in summands {
            let (low, high) = summand.range(|var| planner.domain(var));
            span = span.checked_add((high - low).try_into().ok()?)?;
            (min, max) = (min - low, max - low);
            if low < high {
                let (domain, number) = (planner.domain(summand.var), |bit| (summand.at(bit) - low) as u16);
                terms.push(Term {
                    row: planner.row(summand.var),
                    gate: (!planner.is_true(summand.gate)).then(|| (planner.test(summand.gate), -low as u16)),
                    lows: Chunks::new(domain as u16, !0, u16::min, number),
                    highs: Chunks::new(domain as u16, 0, u16::max, number),
                    numbers: bits(domain).map(|bit| (1 << bit, number(bit))).collect(),
                });
                cost += 40 + 10 * domain.count_ones() as usize;
            }
        }
        if max < 0 || min > i64::from(span) {
            return super::Clause::plan(planner, &[]);
        }
        let notes = 2 * terms.len();
        planner.add(Self { terms, min: min.max(0) as u16, max: max.min(span.into()) as u16 }, cost, notes)
    }

    /// A term can rise above its least by what the least total leaves below `max`, and likewise fall. A number below
    /// `from` wraps round when that is subtracted, so one comparison tests both ends of its range.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let zero = sweep.all(0);
        let (mut least, mut most, mut widest) = (zero, zero, zero);
        for (index, term) in self.terms.iter().enumerate() {
            let (mut domain, mut low, mut high) = (sweep.get(term.row), !zero, zero);
            for (lows, highs) in term.lows.tables().iter().zip(term.highs.tables()) {
                (low, high, domain) = (low.min(domain.chunk(lows)), high.max(domain.chunk(highs)), domain >> 3);
            }
            if let Some((gate, nothing)) = term.gate {
                let (is_on, is_off) = (sweep.is_true(gate), sweep.is_false(gate));
                low = (low | is_off).min(is_on | nothing);
                high = (high & !is_off).max(!is_on & nothing);
            }
            sweep.set_note(2 * index, low);
            sweep.set_note(2 * index + 1, high);
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
        }
        let (min, max) = (sweep.all(self.min), sweep.all(self.max));
        sweep.reject(!(least.saturating_sub(max) | min.saturating_sub(most)).is_zero());
        let (room_above, room_below) = (max - least, most - min);
        if widest.at_most(room_above.min(room_below)).lane_bits() == !0 {
            return;
        }
        for (index, term) in self.terms.iter().enumerate() {
            let from = sweep.note(2 * index + 1).saturating_sub(room_below);
            let width = sweep.note(2 * index).saturating_add(room_above) - from;
            let mut keep = zero;
            for &(value, number) in &term.numbers {
                keep |= (sweep.all(number) - from).at_most(width) & value;
            }
            if let Some((gate, nothing)) = term.gate {
                let must_count = !(sweep.all(nothing) - from).at_most(width);
                sweep.force(gate, must_count, (keep & sweep.get(term.row)).is_zero());
                keep |= !sweep.is_true(gate);
            }
            sweep.narrow(term.row, keep);
        }
    }
}
