//! Orderly random models of wide numbers, and of totals over areas and regions.

use super::random::{Dice, term};
use crate::mask::below;
use crate::{Constraint, Lit, Lookup, Term, Values, Var};
use std::sync::Arc;

const ONE: Lookup = Lookup { var: Var::CONSTANT, values: Values::Affine { scale: 0, offset: 1 } };

fn multiple(var: Var, scale: i64) -> Term {
    Term { when: Lit::TRUE, value: Lookup { var, values: Values::Affine { scale, offset: 0 } } }
}

impl Dice {
    fn rungs(&mut self, count: usize, height: u32) -> Arc<[Var]> {
        self.exactly(count, |dice| dice.model.new_var(below(height + 1))).into()
    }

    pub fn ladders(&mut self) {
        if self.one_in(4) {
            return self.pigeonholes();
        }
        let (height, digits) = (self.rng.u32(1..4), self.digits(2));
        let ladders = self.exactly(2, |dice| dice.rungs(if height < 3 { 3 } else { 2 }, height));
        ladders
            .iter()
            .for_each(|rungs| self.model.post(Lit::TRUE, Constraint::Ladder { rungs: rungs.clone(), height }));
        for _ in 0..self.rng.usize(1..3) {
            let mut terms = Vec::new();
            for rungs in &ladders {
                let scale = self.rng.i64(-2..3);
                terms.extend(rungs.iter().map(|&rung| multiple(rung, scale)));
            }
            for &var in &digits {
                terms.push(Term { when: self.guard(), value: self.lookup(var) });
            }
            let (guard, sum) = (self.guard(), self.sum(terms));
            self.model.post(guard, sum);
        }
    }

    /// A chain of groups whose totals differ by little or nothing.
    pub fn equal_totals(&mut self, cells: &[Var]) {
        let mut groups = Vec::from_iter(cells.chunks(self.rng.usize(2..4)).filter(|_| !self.one_in(5)));
        self.rng.shuffle(&mut groups);
        for pair in groups.windows(2) {
            let terms = pair[0]
                .iter()
                .map(|&var| term(Lit::TRUE, var, 1))
                .chain(pair[1].iter().map(|&var| term(Lit::TRUE, var, -1)));
            let more = if self.one_in(4) { self.rng.i64(-2..3) } else { 0 };
            self.model.post(Lit::TRUE, Constraint::Sum { terms: terms.collect(), min: more, max: more });
        }
    }

    /// Limits on each of three values, which often leave no room to spare.
    fn pigeonholes(&mut self) {
        let vars = self.exactly(4, |dice| {
            let domain = if dice.one_in(8) { dice.rng.u64(1..16) } else { 7 };
            dice.model.new_var(domain)
        });
        let holders = self.several(0..4, |dice| dice.model.new_var(0b111));
        let (terms, total) = (holders.iter().map(|&var| multiple(var, 1)).collect(), holders.len() as i64);
        self.model.post(Lit::TRUE, Constraint::Sum { terms, min: total - self.rng.i64(0..2), max: total });
        for value in 0..3 {
            let sign = if self.rng.bool() { 1 } else { -1 };
            let values = Values::Table((0..4).map(|bit| sign * i64::from(bit == value)).collect());
            let count = |&var| Term { when: Lit::TRUE, value: Lookup { var, values: values.clone() } };
            let holder = holders.get(value).map(|&var| multiple(var, -sign));
            let most = i64::from(holder.is_none()) + self.rng.i64(0..2);
            let (min, max) = if sign > 0 { (i64::MIN, most) } else { (-most, i64::MAX) };
            self.model
                .post(Lit::TRUE, Constraint::Sum { terms: vars.iter().map(count).chain(holder).collect(), min, max });
        }
    }

    pub fn area_totals(&mut self) {
        let (own, is_sized) = (|dice: &mut Self| dice.model.new_bool(), self.rng.bool());
        let len = if is_sized { 6 } else { 4 };
        let graph = match self.rng.u32(..3) {
            0 => self.graph(len, 2, own, |_| Lit::TRUE),
            1 => self.graph(len, 2, |_| Lit::TRUE, own),
            _ => self.graph(len, 1, Self::guard, own),
        };
        let value = |dice: &mut Self| {
            let var = dice.model.new_var([0b11, 0b110, 0b101, 0b10][dice.rng.usize(..4)]);
            multiple(var, 1).value
        };
        let values = if is_sized { vec![ONE; len] } else { self.exactly(len, value) };
        if !is_sized && self.rng.bool() {
            let (guard, vars) = (self.guard(), values.iter().map(|value| value.var).collect());
            self.model.post(guard, Constraint::AreasDistinct { graph, vars });
        }
        let (count, height) = [(1, 1), (1, 3), (1, 7), (2, 2), (3, 1)][self.rng.usize(..5)];
        let totals = self.exactly(len, |dice| dice.rungs(count, height));
        for rungs in totals.iter().filter(|_| height > 1) {
            let allowed = if self.one_in(3) { self.rng.u64(..) | 1 << self.rng.u32(..=height) } else { !0 };
            self.model.restrict(rungs[0].within(allowed));
        }
        self.model.post(Lit::TRUE, Constraint::AreaTotals { graph, values: values.into(), totals, height });
    }

    pub fn anchored_regions(&mut self) {
        let (len, has_digits) = if self.one_in(3) { (6, false) } else { (4, true) };
        let count = if has_digits { self.rng.u32(2..4) } else { 2 };
        let graph = self.graph(len, 1, |_| Lit::TRUE, |dice| dice.model.new_bool());
        let labels = self.exactly(len, |dice| dice.model.new_var(below(count)));
        let mut anchors: Vec<u32> = (0..len as u32).collect();
        self.rng.shuffle(&mut anchors);
        anchors.truncate(self.rng.usize(1..=count as usize));
        let digits = self.exactly(if has_digits { len } else { 0 }, |dice| {
            let domain = [0b11, 0b110, 0b101][dice.rng.usize(..3)];
            dice.model.new_var(domain)
        });
        let members = labels.iter().map(|label| label.is(0)).zip(digits.iter().copied()).collect();
        match self.rng.u32(..3) {
            0 if has_digits => self.model.post(Lit::TRUE, Constraint::AreasDistinct { graph, vars: digits.clone() }),
            1 => self.model.post(Lit::TRUE, Constraint::DistinctAmong(members)),
            _ => {}
        }
        let mut values = vec![ONE; len];
        if has_digits && self.rng.bool() {
            values = digits.iter().map(|&var| term(Lit::TRUE, var, 1).value).collect();
        } else if has_digits {
            values[anchors[0] as usize] = self.lookup(digits[0]);
        }
        if let Constraint::AreaSum { values, min, max, .. } = self.area_sum(graph, values) {
            let guard = self.guard();
            self.model.post(guard, Constraint::AreaSum { graph, root: anchors[0], values, min, max });
        }
        self.model.post(Lit::TRUE, Constraint::Regions { graph, labels, count, size: None, anchors });
    }
}
