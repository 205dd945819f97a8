//! A total of lookups lies in a range: by bounds, and exactly once few terms are open and the totals fit a word.
//!
//! Terms are treated as independent. If two share a variable that only weakens the filtering.

use super::{Conflict, Grouping, Propagation, Propagator, Summand, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::{below, select};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, bits};
use std::sync::Arc;

/// The term counts, and the lost values would contribute what no total allows.
const VALUE: u32 = 0;
/// No value of the term can count, so its gate is false.
const GATE_OFF: u32 = 1;
/// The term cannot contribute 0, so its gate is true.
const GATE_ON: u32 = 2;
const FAILURE: u32 = 3;

/// A longer sum seldom deduces anything for what it costs, so it waits for the others.
const LONG: usize = 16;
/// With more open terms than this, nearly every total between the bounds can be made.
const MAX_EXACT_TERMS: usize = 6;

/// A term with more than one possible contribution.
#[derive(Clone, Copy, Default)]
struct Open {
    index: usize,
    low: i64,
    high: i64,
    /// The totals that the open terms before this one can make, counted from their least.
    before: u64,
}

pub struct Sum {
    terms: Vec<Summand>,
    /// Both lie within the totals that the terms could make at the start.
    min: i64,
    max: i64,
    /// Whether the lower bound, and the upper, rule out any total.
    binds: [bool; 2],
    has_wide_terms: bool,
    /// The same sum, if it is linear.
    grouping: Option<Arc<Grouping>>,
    // Buffers.
    open: Vec<Open>,
    refused: Vec<i64>,
    finishers: Vec<u128>,
}

/// A distance that is not negative, as a shift. Those past any word's width are all alike.
#[inline]
fn shift(distance: i64) -> u32 {
    distance.min(128) as u32
}

impl Sum {
    pub fn new(terms: Vec<Summand>, min: i64, max: i64, grouping: Option<Arc<Grouping>>, binds: [bool; 2]) -> Self {
        Self {
            binds,
            has_wide_terms: terms.iter().any(|term| term.as_wide().is_some()),
            open: vec![Open::default(); terms.len()],
            terms,
            min,
            max,
            grouping,
            refused: Vec::new(),
            finishers: Vec::new(),
        }
    }

    /// Leaves a term only the contributions that pass `test`.
    #[inline]
    fn restrict(&self, store: &mut Store, index: usize, test: impl Fn(i64) -> bool) -> Propagation {
        let term = &self.terms[index];
        if store.is_false(term.gate) {
            return Ok(());
        }
        let passing = select(store.domain(term.var), |bit| test(term.at(bit)));
        if !store.is_true(term.gate) {
            if passing == 0 {
                return store.narrow(!term.gate, Tag::new(GATE_OFF, index));
            }
            if test(0) {
                return Ok(());
            }
            store.narrow(term.gate, Tag::new(GATE_ON, index))?;
        }
        store.narrow(term.var.within(passing), Tag::new(VALUE, index))
    }

    /// Keeps the contributions that are part of a total in `targets`, which is counted from the least total. It runs
    /// subset sum forwards and backwards on bit sets: a contribution stays if some total of the earlier terms and some
    /// of the later ones complete it.
    fn filter_exactly(&mut self, store: &mut Store, count: usize, mut targets: u64, enforced: bool) -> Propagation {
        let mut totals: u64 = 1;
        for open in &mut self.open[..count] {
            open.before = std::mem::take(&mut totals);
            let add = |number: i64| totals |= open.before.unbounded_shl(shift(number - open.low));
            self.terms[open.index].each(|var| store.domain(var), add);
        }
        if totals & targets == 0 {
            return Err(Conflict::Broken(Tag::new(FAILURE, 0)));
        }
        for open in self.open[..count].iter().rev().filter(|_| enforced) {
            let later = std::mem::take(&mut targets);
            let rest = |number: i64| later.unbounded_shr(shift(number - open.low));
            let mut all_fit = true;
            let subtract = |number| {
                targets |= rest(number);
                all_fit &= rest(number) & open.before != 0;
            };
            self.terms[open.index].each(|var| store.domain(var), subtract);
            if !all_fit {
                self.restrict(store, open.index, |number| number >= open.low && rest(number) & open.before != 0)?;
            }
        }
        Ok(())
    }

    /// Cites lower bounds of the terms other than `target`, after multiplying by `sign`, giving away up to `slack`. A
    /// term that is not cited counts at its bound of the root. All of those together lose no more than the slack, so
    /// the total is still out of range.
    fn cite_bounds(&self, target: Option<usize>, sign: i64, mut slack: i64, why: &mut Reason) {
        let least = |(low, high): (i64, i64)| if sign > 0 { low } else { -high };
        for (_, term) in self.terms.iter().enumerate().filter(|&(index, _)| Some(index) != target) {
            let bound = least(term.range(|var| why.domain(var)));
            let gain = bound - least(term.range(|var| why.root(var)));
            if gain <= slack {
                slack -= gain;
            } else if let Some(lit) = term.wide_at_least(sign, bound) {
                why.cite(lit);
            } else {
                term.cite_passing(|number| sign * number >= bound, why);
            }
        }
    }

    /// Cites the losses of terms other than `target` that would let a refused contribution make an allowed total. Going
    /// forwards, `totals` has all that the refused contributions and the terms so far can make under what is cited, and
    /// it never meets that term's `finishers`. At first this is so because the contributions were refused. A term is
    /// then cited to lack just the numbers that would break it; it did lack them, or a refused contribution could have
    /// finished. After the last term the finishers are the allowed totals, so none is made. Totals too wide for the bit
    /// sets cite every domain instead.
    fn cite_gaps(&mut self, target: Option<usize>, why: &mut Reason) {
        let root_low = |term: &Summand, why: &Reason| term.range(|var| why.root(var)).0;
        let others = || self.terms.iter().enumerate().filter(|&(index, _)| Some(index) != target).map(|(_, term)| term);
        let least_refused = self.refused.iter().copied().min().unwrap_or(0);
        let base = least_refused + others().map(|term| root_low(term, why)).sum::<i64>();
        if self.max - base >= 128 {
            for term in others() {
                why.cite_domain(term.gate.var);
                if !why.is_false(term.gate) {
                    why.cite_domain(term.var);
                }
            }
            return;
        }
        let under = |total: i64| 1u128.unbounded_shl(shift((total - base).max(0))).wrapping_sub(1);
        // For each term, last first: the totals up to and including it from which the later ones can finish.
        let mut finishers = under(self.max + 1) & !under(self.min);
        self.finishers.clear();
        for term in others().rev() {
            let (low, later) = (root_low(term, why), std::mem::take(&mut finishers));
            self.finishers.push(later);
            term.each(|var| why.domain(var), |number| finishers |= later.unbounded_shr(shift(number - low)));
        }
        let starts = self.refused.iter().map(|number| 1u128.unbounded_shl(shift(number - least_refused)));
        let mut totals = starts.fold(0, |totals, start| totals | start);
        for (term, &finishers) in others().zip(self.finishers.iter().rev()) {
            let (low, earlier) = (root_low(term, why), std::mem::take(&mut totals));
            let after = |number: i64| if number < low { 0 } else { earlier.unbounded_shl(shift(number - low)) };
            let harmless = |number| after(number) & finishers == 0;
            term.cite_passing(harmless, why);
            term.each(|var| why.root(var), |number| totals |= if harmless(number) { after(number) } else { 0 });
        }
    }
}

impl Propagator for Sum {
    fn interests(&self, lits: &mut Vec<Lit>) {
        self.terms.iter().for_each(|term| term.interests(lits));
    }

    fn awaits(&self, lits: &mut Vec<Lit>) {
        self.terms.iter().for_each(|term| term.awaits(self.binds, lits));
    }

    fn tier(&self) -> Tier {
        if self.terms.len() > LONG { Tier::Costly } else { Tier::Middling }
    }

    fn work(&self, _interests: usize) -> usize {
        20 + 8 * self.terms.len()
    }

    /// By bounds, a term can rise above its least only as far as the room that the least total leaves, and likewise
    /// fall.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let (mut least, mut most, mut widest, mut count) = (0, 0, 0, 0);
        for (index, term) in self.terms.iter().enumerate() {
            let (low, high) = term.range(|var| store.domain(var));
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
            self.open[count] = Open { index, low, high, before: 0 };
            count += usize::from(low < high);
        }
        let (room_above, room_below) = (self.max - least, most - self.min);
        if room_above < 0 || room_below < 0 {
            return Err(Conflict::Broken(Tag::new(FAILURE, 0)));
        }
        let has_gaps = least < self.min && most > self.max && self.max - self.min + 1 < widest;
        if has_gaps && !self.has_wide_terms && count <= MAX_EXACT_TERMS && room_above < 64 {
            let targets = below(room_above as u32 + 1) & !below((self.min - least) as u32);
            return self.filter_exactly(store, count, targets, enforced);
        }
        let room = room_above.min(room_below);
        if enforced && widest > room {
            for open in self.open[..count].iter().filter(|open| open.high - open.low > room) {
                let allowed = open.high - room_below..=open.low + room_above;
                let (term, tag) = (&self.terms[open.index], Tag::new(VALUE, open.index));
                match term
                    .wide_at_least(1, open.low.max(*allowed.start()))
                    .zip(term.wide_at_least(-1, -open.high.min(*allowed.end())))
                {
                    Some((from, to)) => store.narrow(from, tag).and_then(|()| store.narrow(to, tag))?,
                    None => self.restrict(store, open.index, |number| allowed.contains(&number))?,
                }
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        match &self.grouping {
            Some(grouping) => kernels::Linear::plan(planner, grouping),
            None if self.has_wide_terms => None,
            None => kernels::Sum::plan(planner, &self.terms, self.min, self.max),
        }
    }

    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let target = (tag.kind() != FAILURE).then_some(tag.index());
        self.refused.clear();
        if matches!(tag.kind(), VALUE | GATE_OFF) {
            let term = &self.terms[tag.index()];
            let values: Mask = if tag.kind() == VALUE { gone.mask } else { why.domain(term.var) };
            match term.as_wide() {
                Some((ladder, scale)) => {
                    let base = ladder.base_of(gone.var);
                    self.refused.extend(bits(values).map(|bit| scale * (base + i64::from(bit))));
                }
                None => self.refused.extend(bits(values).map(|bit| term.at(bit))),
            }
        } else {
            self.refused.push(0);
        }
        let (mut least, mut most) = (0, 0);
        for (_, term) in self.terms.iter().enumerate().filter(|&(index, _)| Some(index) != target) {
            let (low, high) = term.range(|var| why.domain(var));
            (least, most) = (least + low, most + high);
        }
        let fitting = self.min - most..=self.max - least;
        let too_high = self.refused.iter().copied().filter(|number| number > fitting.end()).min();
        let too_low = self.refused.iter().copied().filter(|number| number < fitting.start()).max();
        let by_bounds = !self.refused.iter().any(|number| fitting.contains(number));
        if by_bounds {
            too_high.inspect(|number| self.cite_bounds(target, 1, number - fitting.end() - 1, why));
            too_low.inspect(|number| self.cite_bounds(target, -1, fitting.start() - number - 1, why));
        } else {
            self.cite_gaps(target, why);
        }
        if tag.kind() == VALUE {
            why.cite(self.terms[tag.index()].gate);
        } else if tag.kind() == GATE_OFF {
            let term = &self.terms[tag.index()];
            let is_beyond =
                |number| too_high.is_some_and(|high| number >= high) || too_low.is_some_and(|low| number <= low);
            let is_refused = |number| if by_bounds { is_beyond(number) } else { self.refused.contains(&number) };
            why.cite(term.var.within(select(why.root(term.var), |bit| is_refused(term.at(bit)))));
        }
    }
}
