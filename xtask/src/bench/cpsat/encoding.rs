//! The engine's variables, literals and numbers in CP-SAT's terms. Each is made once, however often it is used.

use super::graphs::Areas;
use super::proto::{Bool, FALSE, Int, Linear, Proto, TRUE};
use ninefold_engine::{GraphId, Lit, Lookup, Mask, Model, Values, Var, bits};
use std::collections::HashMap;

pub struct Translation<'a> {
    pub model: &'a Model,
    pub proto: Proto,
    pub areas: HashMap<GraphId, Areas>,
    vars: Vec<Int>,
    lits: HashMap<Lit, Bool>,
    conjunctions: HashMap<Vec<Bool>, Bool>,
    equalities: HashMap<[i32; 2], Bool>,
    elements: HashMap<(Var, Vec<i64>), Int>,
    gated: HashMap<(Bool, Lookup), Int>,
}

pub fn values(mask: Mask) -> impl Iterator<Item = i64> {
    bits(mask).map(i64::from)
}

impl<'a> Translation<'a> {
    /// With the variables alone. Each has its bits as its values.
    pub fn new(model: &'a Model) -> Self {
        let mut proto = Proto::new();
        let vars = model.vars().map(|var| proto.int(values(model.domain(var).max(1)))).collect();
        if model.vars().any(|var| model.domain(var) == 0) {
            proto.any(&[], []);
        }
        let (areas, lits, conjunctions, equalities, elements, gated) = Default::default();
        Self { model, proto, areas, vars, lits, conjunctions, equalities, elements, gated }
    }

    pub fn domain(&self, var: Var) -> Mask {
        self.model.domain(var).max(1)
    }

    pub fn union(&self, vars: impl IntoIterator<Item = Var>) -> Mask {
        vars.into_iter().fold(0, |union, var| union | self.domain(var))
    }

    pub fn int(&self, var: Var) -> Int {
        self.vars[var.index()]
    }

    pub fn ints(&self, vars: &[Var]) -> Vec<Int> {
        vars.iter().map(|&var| self.int(var)).collect()
    }

    pub fn lit(&mut self, lit: Lit) -> Bool {
        let (var, domain) = (lit.var, self.domain(lit.var));
        let (inside, outside) = (domain & lit.mask, domain & !lit.mask);
        if inside == 0 {
            return FALSE;
        }
        if (outside.count_ones(), inside) < (inside.count_ones(), outside) {
            return !self.lit(!lit);
        }
        if domain == 0b11 {
            return Bool(self.int(var).0);
        }
        if let Some(&known) = self.lits.get(&var.within(inside)) {
            return known;
        }
        let (test, int) = (self.proto.bool(), self.int(var));
        let (lowest, highest) = (|mask: Mask| i64::from(mask.trailing_zeros()), |mask: Mask| i64::from(mask.ilog2()));
        if inside.is_power_of_two() {
            self.proto.equal(&[test], int, lowest(inside));
            self.proto.unequal(&[!test], int, lowest(inside));
        } else if highest(inside) < lowest(outside) || highest(outside) < lowest(inside) {
            self.proto.between(&[test], int, lowest(inside), highest(inside));
            self.proto.between(&[!test], int, lowest(outside), highest(outside));
        } else {
            for (side, mask) in [(test, inside), (!test, outside)] {
                let options = Vec::from_iter(bits(mask).map(|bit| self.lit(var.is(bit))));
                self.proto.equal(&[], Linear::total(options), side);
            }
        }
        self.lits.insert(var.within(inside), test);
        test
    }

    pub fn lits(&mut self, lits: impl IntoIterator<Item = Lit>) -> Vec<Bool> {
        lits.into_iter().map(|lit| self.lit(lit)).collect()
    }

    pub fn and(&mut self, tests: &[Bool]) -> Bool {
        let mut tests = Vec::from_iter(tests.iter().copied().filter(|&test| test != TRUE));
        tests.sort_unstable();
        tests.dedup();
        match tests[..] {
            [] => TRUE,
            [only] => only,
            _ if tests.contains(&FALSE) => FALSE,
            _ => *self.conjunctions.entry(tests).or_insert_with_key(|tests| {
                let all = self.proto.bool();
                self.proto.any(tests, [all]);
                tests.iter().for_each(|&test| self.proto.any(&[all], [test]));
                all
            }),
        }
    }

    pub fn are_equal(&mut self, first: Int, second: Int) -> Bool {
        if first == second {
            return TRUE;
        }
        *self.equalities.entry([first.0.min(second.0), first.0.max(second.0)]).or_insert_with(|| {
            let test = self.proto.bool();
            self.proto.equal(&[test], first, second);
            self.proto.unequal(&[!test], first, second);
            test
        })
    }

    /// The lookup's number where `when` holds, and otherwise 0.
    pub fn term(&mut self, when: Bool, lookup: &Lookup) -> Linear {
        let numbers = Vec::from_iter(bits(self.domain(lookup.var)).map(|bit| lookup.values.at(bit)));
        if when == FALSE || numbers.iter().all(|&number| number == numbers[0]) {
            return Linear::default().plus(numbers[0], when);
        }
        let number = self.number(lookup.var, &lookup.values);
        if when == TRUE {
            return number;
        }
        let gated = self.gated.entry((when, lookup.clone())).or_insert_with(|| {
            let gated = self.proto.int(numbers.into_iter().chain([0]));
            self.proto.equal(&[when], gated, number);
            self.proto.equal(&[!when], gated, 0);
            gated
        });
        (*gated).into()
    }

    /// The lookup has at least two different numbers.
    fn number(&mut self, var: Var, values: &Values) -> Linear {
        let (domain, int) = (self.domain(var), self.int(var));
        let (first, last) = (domain.trailing_zeros(), domain.ilog2());
        let base = values.at(first);
        let others = Vec::from_iter(bits(domain).filter(|&bit| values.at(bit) != base));
        if others.iter().all(|&bit| values.at(bit) == values.at(others[0])) {
            let is_other = self.lit(var.within(others.iter().map(|bit| 1 << bit).sum()));
            return Linear::from(base).plus(values.at(others[0]) - base, is_other);
        }
        let scale = (values.at(last) - base) / i64::from(last - first);
        if bits(domain).all(|bit| values.at(bit) == base + scale * i64::from(bit - first)) {
            return Linear::from(base - scale * i64::from(first)).plus(scale, int);
        }
        let entries = (0..=last).map(|bit| if domain >> bit & 1 == 0 { base } else { values.at(bit) }).collect();
        (*self.elements.entry((var, entries)).or_insert_with_key(|key| self.proto.element(int, &key.1))).into()
    }
}
