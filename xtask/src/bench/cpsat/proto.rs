//! A CP-SAT model, in the text form of OR-Tools' `CpModelProto`.

use std::fmt;

/// An integer variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int(pub i32);

/// A variable with the values 0 and 1, or its negation, which is `-index - 1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bool(pub i32);

pub const TRUE: Bool = Bool(0);
pub const FALSE: Bool = Bool(-1);

impl std::ops::Not for Bool {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0 - 1)
    }
}

impl fmt::Debug for Bool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A constant and multiples of variables.
#[derive(Clone, Default)]
pub struct Linear {
    terms: Vec<(Int, i64)>,
    offset: i64,
}

impl Linear {
    pub fn plus(mut self, scale: i64, other: impl Into<Linear>) -> Self {
        let other = other.into();
        self.terms.extend(other.terms.iter().map(|&(var, own)| (var, own * scale)).filter(|term| term.1 != 0));
        Self { offset: self.offset + scale * other.offset, ..self }
    }

    pub fn total(parts: impl IntoIterator<Item = impl Into<Linear>>) -> Self {
        parts.into_iter().fold(Self::default(), |total, part| total.plus(1, part))
    }
}

impl From<i64> for Linear {
    fn from(offset: i64) -> Self {
        Self { terms: Vec::new(), offset }
    }
}

impl From<Int> for Linear {
    fn from(var: Int) -> Self {
        Self { terms: vec![(var, 1)], offset: 0 }
    }
}

impl From<Bool> for Linear {
    fn from(test: Bool) -> Self {
        match test {
            TRUE => 1.into(),
            Bool(index @ 1..) => Int(index).into(),
            _ => Self::from(1).plus(-1, !test),
        }
    }
}

/// Each constraint holds where all of its `when` do.
pub struct Proto {
    pub text: String,
    var_count: i32,
}

impl Proto {
    pub fn new() -> Self {
        Self { text: "variables{domain:[1,1]}\n".into(), var_count: 1 }
    }

    /// A variable that takes one of `values`, of which there is at least one.
    pub fn int(&mut self, values: impl IntoIterator<Item = i64>) -> Int {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        let runs = values.chunk_by(|a, b| b - a <= 1).flat_map(|run| [run[0], run[run.len() - 1]]);
        self.text += &format!("variables{{domain:{:?}}}\n", Vec::from_iter(runs));
        self.var_count += 1;
        Int(self.var_count - 1)
    }

    pub fn bool(&mut self) -> Bool {
        Bool(self.int(0..=1).0)
    }

    fn post(&mut self, when: &[Bool], constraint: fmt::Arguments) {
        if !when.contains(&FALSE) {
            let when = Vec::from_iter(when.iter().filter(|&&test| test != TRUE));
            self.text += &format!("constraints{{enforcement_literal:{when:?} {constraint}}}\n");
        }
    }

    pub fn any(&mut self, when: &[Bool], tests: impl IntoIterator<Item = Bool>) {
        let tests = Vec::from_iter(tests.into_iter().filter(|&test| test != FALSE));
        if !tests.contains(&TRUE) {
            self.post(when, format_args!("bool_or{{literals:{tests:?}}}"));
        }
    }

    pub fn equivalent(&mut self, when: &[Bool], first: Bool, second: Bool) {
        self.any(when, [!first, second]);
        self.any(when, [first, !second]);
    }

    /// `i64::MIN` and `i64::MAX` mean no bound.
    pub fn between(&mut self, when: &[Bool], total: impl Into<Linear>, min: i64, max: i64) {
        if min > max { self.any(when, []) } else { self.within(when, total.into(), &[min, max]) }
    }

    pub fn equal(&mut self, when: &[Bool], first: impl Into<Linear>, second: impl Into<Linear>) {
        self.within(when, first.into().plus(-1, second), &[0, 0]);
    }

    pub fn unequal(&mut self, when: &[Bool], first: impl Into<Linear>, second: impl Into<Linear>) {
        self.within(when, first.into().plus(-1, second), &[i64::MIN, -1, 1, i64::MAX]);
    }

    pub fn less(&mut self, when: &[Bool], first: impl Into<Linear>, second: impl Into<Linear>) {
        self.within(when, first.into().plus(-1, second), &[i64::MIN, -1]);
    }

    fn within(&mut self, when: &[Bool], total: Linear, intervals: &[i64]) {
        let shifted = |&end: &i64| if end == i64::MIN || end == i64::MAX { end } else { end - total.offset };
        let (vars, scales): (Vec<_>, Vec<_>) = total.terms.iter().map(|&(var, scale)| (var.0, scale)).unzip();
        let domain = Vec::from_iter(intervals.iter().map(shifted));
        self.post(when, format_args!("linear{{vars:{vars:?} coeffs:{scales:?} domain:{domain:?}}}"));
    }

    pub fn all_different(&mut self, when: &[Bool], vars: &[Int]) {
        self.post(when, format_args!("all_diff{{{}}}", expressions(vars)));
    }

    /// `rows` are end to end.
    pub fn table(&mut self, when: &[Bool], vars: &[Int], rows: &[i64]) {
        self.post(when, format_args!("table{{{} values:{rows:?}}}", expressions(vars)));
    }

    /// A variable that equals `entries[index]`.
    pub fn element(&mut self, index: Int, entries: &[i64]) -> Int {
        let target = self.int(entries.iter().copied());
        let entries: String = entries.iter().map(|entry| format!("exprs{{offset:{entry}}}")).collect();
        let (from, to) = (expression("linear_index", index), expression("linear_target", target));
        self.post(&[], format_args!("element{{{from} {to} {entries}}}"));
        target
    }

    /// A move is a state, the value that it reads, and the next state. No two have the same first two.
    pub fn automaton(&mut self, when: &[Bool], vars: &[Int], start: u32, finals: &[usize], moves: &[[i64; 3]]) {
        let [tails, labels, heads] = [0, 1, 2].map(|part| Vec::from_iter(moves.iter().map(|step| step[part])));
        let moves = format!("transition_tail:{tails:?} transition_label:{labels:?} transition_head:{heads:?}");
        let vars = expressions(vars);
        self.post(when, format_args!("automaton{{starting_state:{start} final_states:{finals:?} {moves} {vars}}}"));
    }

    /// The chosen arcs make one circuit through the nodes that do not loop on themselves.
    pub fn circuit(&mut self, when: &[Bool], arcs: &[(u32, u32, Bool)]) {
        let (tails, heads, chosen): (Vec<_>, Vec<_>, Vec<_>) = arcs.iter().copied().collect();
        self.post(when, format_args!("circuit{{tails:{tails:?} heads:{heads:?} literals:{chosen:?}}}"));
    }
}

fn expression(field: &str, var: Int) -> String {
    format!("{field}{{vars:{} coeffs:1}}", var.0)
}

fn expressions(vars: &[Int]) -> String {
    vars.iter().map(|&var| expression("exprs", var)).collect()
}
