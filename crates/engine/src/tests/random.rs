//! Models small enough to enumerate. Some are tangled, with repeats and constants everywhere; others are orderly,
//! like puzzles, so that presolve finds its patterns.

use crate::{Automaton, Constraint, Edge, Graph, GraphId, Lit, Lookup, Mask, Model, Term, Values, Var, bits};
use fastrand::Rng;

const KINDS: u64 = 14;

pub struct Dice {
    pub rng: Rng,
    pub model: Model,
}

impl Dice {
    pub fn blank(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), model: Model::default() }
    }

    /// The seed also picks the family of model, so that consecutive seeds cover them all.
    pub fn new(seed: u64) -> Self {
        let mut dice = Self::blank(seed);
        let kind = seed / 11 % KINDS;
        match seed % 11 {
            0 | 1 => dice.tangle(&[kind]),
            2 => {
                let kinds = dice.several(2..5, |dice| dice.rng.u64(..KINDS));
                dice.tangle(&kinds);
            }
            3 => dice.latin_square(),
            4 => dice.shape(7 + kind % 7),
            5 => dice.clued_areas(),
            6 if kind % 7 == 6 => dice.line_of_different(),
            6 if kind.is_multiple_of(2) => dice.sums(),
            6 if kind % 4 == 1 => dice.differences(),
            6 => dice.counts(),
            7 => dice.regions(),
            8 => dice.anchored_regions(),
            9 => dice.area_totals(),
            _ => dice.ladders(),
        }
        dice
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    pub fn several<T>(&mut self, lens: std::ops::Range<usize>, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(lens)).map(|_| make(self)).collect()
    }

    pub fn exactly<T>(&mut self, len: usize, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        self.several(len..len + 1, make)
    }

    pub fn var(&mut self) -> Var {
        Var(self.rng.u32(..self.model.var_count() as u32))
    }

    pub fn lit(&mut self) -> Lit {
        self.var().within(self.rng.u64(..))
    }

    fn gate(&mut self) -> Lit {
        if self.one_in(3) { self.lit() } else { Lit::TRUE }
    }

    pub fn guard(&mut self) -> Lit {
        if self.one_in(4) { self.model.new_bool() } else { Lit::TRUE }
    }

    fn dense_mask(&mut self) -> Mask {
        self.rng.u64(..) | self.rng.u64(..)
    }

    pub fn lookup(&mut self, var: Var) -> Lookup {
        let values = match self.rng.u32(..8) {
            0 | 1 => Values::Table(self.exactly(64, |dice| dice.rng.i64(-3..8)).into()),
            2 => Values::Table(self.exactly(64, |dice| dice.rng.i64(0..2)).into()),
            3 => Values::Affine { scale: self.rng.i64(-40..40), offset: self.rng.i64(-5..5) },
            4 => Values::Affine { scale: self.rng.i64(-2..3), offset: 0 },
            _ => Values::Affine { scale: 1, offset: 1 },
        };
        Lookup { var, values }
    }

    /// Bounds near a total that some of the lookups can make.
    fn bounds<'a>(&mut self, lookups: impl Iterator<Item = &'a Lookup>, skip_one_in: u32) -> (i64, i64) {
        let mut total = 0;
        for lookup in lookups {
            let options: Vec<u32> = bits(self.model.domain(lookup.var)).collect();
            let number = self.rng.choice(options).map_or(0, |bit| lookup.values.at(bit));
            total += if self.one_in(skip_one_in) { 0 } else { number };
        }
        match self.rng.u32(..8) {
            0 => (i64::MIN, total),
            1 => (total, i64::MAX),
            2 => (total - self.rng.i64(-1..3), total + self.rng.i64(0..3)),
            _ => (total, total),
        }
    }

    pub fn sum(&mut self, terms: Vec<Term>) -> Constraint {
        let (min, max) = self.bounds(terms.iter().map(|term| &term.value), 8);
        Constraint::Sum { terms, min, max }
    }

    pub fn area_sum(&mut self, graph: GraphId, values: Vec<Lookup>) -> Constraint {
        let (min, max) = self.bounds(values.iter(), 2);
        Constraint::AreaSum { graph, root: self.rng.u32(..values.len() as u32), values: values.into(), min, max }
    }

    /// Mostly a chain, with further edges at random.
    pub fn graph(
        &mut self,
        len: usize,
        extra: usize,
        node: impl Fn(&mut Self) -> Lit,
        edge: impl Fn(&mut Self) -> Lit,
    ) -> GraphId {
        let nodes = self.exactly(len, node);
        let len = len as u32;
        let mut ends: Vec<[u32; 2]> = (1..len).filter(|_| !self.one_in(8)).map(|to| [to - 1, to]).collect();
        ends.extend(self.exactly(extra, |dice| [dice.rng.u32(..len), dice.rng.u32(..len)]));
        let edges =
            ends.into_iter().filter(|ends| ends[0] != ends[1]).map(|ends| Edge { ends, when: edge(self) }).collect();
        self.model.add_graph(Graph { nodes, edges })
    }

    fn automaton(&mut self) -> Automaton {
        let len = if self.one_in(10) { 70 } else { self.rng.u32(1..6) };
        Automaton {
            starts: self.several(1..3, |dice| dice.rng.u32(..len)),
            accepts: self.exactly(len as usize, |dice| dice.rng.bool()),
            moves: self
                .exactly(len as usize, |dice| dice.several(1..4, |dice| (dice.rng.u64(..), dice.rng.u32(..len)))),
        }
    }

    fn local_constraint(&mut self, kind: u64) -> Constraint {
        match kind {
            0 => Constraint::Clause(self.several(0..5, Self::lit)),
            1 if self.rng.bool() => {
                let vars = self.several(0..4, Self::var);
                let offered = vars.iter().fold(0, |offered, &var| offered | self.model.domain(var));
                Constraint::Combinations { vars, sets: self.several(0..12, |dice| dice.rng.u64(..) & offered).into() }
            }
            2 if self.rng.bool() => Constraint::Variety { vars: self.several(0..6, Self::var), count: self.var() },
            1 => Constraint::Distinct(self.several(0..5, Self::var)),
            2 if self.one_in(3) => Constraint::Occurs {
                members: self.several(0..4, |dice| (dice.lit(), dice.var())),
                held: self.several(2..6, Self::lit),
            },
            2 if self.one_in(6) => {
                Constraint::Ladder { rungs: self.several(1..4, Self::var).into(), height: self.rng.u32(1..4) }
            }
            2 => Constraint::DistinctAmong(self.several(0..6, |dice| (dice.lit(), dice.var()))),
            3 => Constraint::Pair {
                first: self.var(),
                second: self.var(),
                allowed: self.several(2..70, |dice| dice.rng.u64(..)).into(),
            },
            4 => {
                let vars = self.several(0..6, Self::var);
                let (lens, sparse) = if self.one_in(6) { (100..200, true) } else { (0..6, false) };
                let entry = |dice: &mut Self| if sparse { 1 << dice.rng.u32(..4) } else { dice.dense_mask() };
                Constraint::Table {
                    rows: self.several(lens, |dice| dice.exactly(vars.len(), entry).into()).into(),
                    vars,
                }
            }
            5 if self.one_in(3) => {
                let place = |dice: &mut Self| if dice.rng.bool() { dice.var().is(1) } else { dice.lit() };
                Constraint::First { cases: self.several(0..6, |dice| (place(dice), dice.var())), result: self.var() }
            }
            5 if self.one_in(3) => Constraint::Before {
                pairs: self.several(0..5, |dice| [dice.var(), dice.var()]),
                or_equal: self.rng.bool(),
            },
            5 => Constraint::Accepts { vars: self.several(0..7, Self::var), automaton: self.automaton().into() },
            _ => {
                let vars = self.several(0..7, Self::var);
                let terms = vars.into_iter().map(|var| Term { when: self.gate(), value: self.lookup(var) }).collect();
                self.sum(terms)
            }
        }
    }

    fn graph_constraint(&mut self, kind: u64, graph: GraphId) -> Constraint {
        let len = self.model.graphs[graph.0 as usize].nodes.len();
        let vars = self.exactly(len, Self::var);
        match kind {
            7 => Constraint::Connected(graph),
            8 => Constraint::Cycle(graph),
            9 => Constraint::Area { graph, root: self.rng.u32(..len as u32), inside: self.exactly(len, Self::lit) },
            10 if self.one_in(3) => Constraint::AreaTotals {
                graph,
                values: vars.into_iter().map(|var| self.lookup(var)).collect(),
                totals: self.exactly(len, |dice| [dice.var()].into()),
                height: self.rng.u32(1..3),
            },
            10 => {
                let values = vars.into_iter().map(|var| self.lookup(var)).collect();
                self.area_sum(graph, values)
            }
            11 => Constraint::AreasDistinct { graph, vars },
            12 => Constraint::Division(graph),
            _ => Constraint::Regions {
                graph,
                labels: vars,
                count: self.rng.u32(..3),
                size: self.rng.bool().then_some(2),
                anchors: self.several(0..3, |dice| dice.rng.u32(..len as u32)),
            },
        }
    }

    fn tangle(&mut self, kinds: &[u64]) {
        let shift = [60, 12, 6, 0, 0, 0, 0, 0][self.rng.usize(..8)];
        for _ in 0..self.rng.usize(3..8) {
            let domain = if self.rng.bool() { self.rng.u64(1..16) } else { (1 << self.rng.u32(2..5)) - 1 };
            let domain = if self.one_in(300) { 0 } else { domain << shift };
            self.model.new_var(domain);
        }
        for &kind in kinds {
            let constraint = if kind < 7 {
                self.local_constraint(kind)
            } else {
                let (len, extra) = (self.rng.usize(1..7), self.rng.usize(..5));
                let graph =
                    self.graph(len, extra, |dice| if dice.rng.bool() { dice.gate() } else { dice.lit() }, Self::gate);
                self.graph_constraint(kind, graph)
            };
            let guard = self.gate();
            self.model.post(guard, constraint);
        }
    }

    fn latin_square(&mut self) {
        let cells = self.exactly(16, |dice| {
            let domain = if dice.one_in(12) { dice.rng.u64(1..16) } else { 15 };
            dice.model.new_var(domain)
        });
        let house_of: [fn(usize) -> usize; 3] = [|cell| cell / 4, |cell| cell % 4, |cell| cell / 8 * 2 + cell % 4 / 2];
        for (family, house) in (0..12).map(|index| (house_of[index / 4], index % 4)) {
            let members = (0..16).filter(|&cell| family(cell) == house).map(|cell| cells[cell]);
            self.model.post(Lit::TRUE, Constraint::Distinct(members.collect()));
        }
        if self.one_in(4) {
            self.equal_totals(&cells);
        }
        for _ in 0..self.rng.usize(..4) {
            let (start, guard) = (self.rng.usize(..16), self.guard());
            let vars: Vec<Var> =
                [0, 1, 4, 2, 5, 9].iter().filter(|_| !self.one_in(3)).map(|step| cells[(start + step) % 16]).collect();
            if self.one_in(3) {
                self.model.post(guard, Constraint::Distinct(vars.clone()));
            }
            if self.one_in(6) {
                let count = self.var();
                self.model.post(guard, Constraint::Variety { vars, count });
                continue;
            }
            if self.one_in(4) {
                let sets = (0..16).filter(|_| self.rng.bool()).collect();
                self.model.post(guard, Constraint::Combinations { vars: vars.clone(), sets });
                continue;
            }
            if self.one_in(3) {
                let value = self.rng.u32(..4);
                let mut terms: Vec<_> = vars.iter().map(|var| term(var.is(value), Var::CONSTANT, 1)).collect();
                let holder = self.rng.bool().then(|| self.var());
                terms.extend(holder.map(|var| term(Lit::TRUE, var, -1)));
                let min = self.rng.i64(0..3) - i64::from(holder.is_some());
                self.model.post(guard, Constraint::Sum { terms, min, max: min + self.rng.i64(0..3) });
                continue;
            }
            let mut scales = [1; 6];
            scales[..self.rng.usize(..12).saturating_sub(8)].fill(self.rng.i64(-2..3));
            let mut terms: Vec<Term> =
                vars.iter().zip(scales).map(|(&var, scale)| term(Lit::TRUE, var, scale)).collect();
            let values = self.lookup(Var::CONSTANT).values;
            terms.iter_mut().skip(self.rng.usize(..6)).for_each(|term| term.value.values = values.clone());
            let sum = self.sum(terms);
            self.model.post(guard, sum);
        }
    }

    /// A graph with variables of its own.
    fn shape(&mut self, kind: u64) {
        let own = |dice: &mut Self| dice.model.new_bool();
        let often_own = |dice: &mut Self| if dice.one_in(3) { Lit::TRUE } else { dice.model.new_bool() };
        let graph = match kind {
            8 | 12 | 13 => self.graph(6, 5, |dice| if dice.one_in(3) { dice.model.new_bool() } else { Lit::TRUE }, own),
            _ if self.rng.bool() => self.graph(10, 4, own, |_| Lit::TRUE),
            _ => self.graph(6, 2, often_own, often_own),
        };
        let constraint = match kind {
            9 | 11 => Constraint::Connected(graph),
            13 => Constraint::Cycle(graph),
            10 => {
                let one = Lookup { var: Var::CONSTANT, values: Values::Affine { scale: 0, offset: 1 } };
                self.area_sum(graph, vec![one; self.model.graphs[0].nodes.len()])
            }
            _ => self.graph_constraint(kind, graph),
        };
        let guard = self.guard();
        self.model.post(guard, constraint);
    }

    pub fn digits(&mut self, len: usize) -> Vec<Var> {
        self.exactly(len, |dice| {
            let domain = dice.rng.u64(1..16) | 1 << dice.rng.u32(..4);
            dice.model.new_var(domain)
        })
    }

    fn clued_areas(&mut self) {
        let digits = self.digits(5);
        let own_if = |odds| move |dice: &mut Self| if dice.one_in(odds) { dice.model.new_bool() } else { Lit::TRUE };
        let graph = if self.rng.bool() {
            self.graph(5, 2, own_if(1), own_if(9))
        } else {
            self.graph(5, 2, own_if(4), own_if(2))
        };
        let guard = self.guard();
        self.model.post(guard, Constraint::AreasDistinct { graph, vars: digits.clone() });
        let values = self.lookup(Var::CONSTANT).values;
        for _ in 0..self.rng.usize(..3) {
            let sum = self.area_sum(graph, digits.iter().map(|&var| Lookup { var, values: values.clone() }).collect());
            let guard = self.guard();
            self.model.post(guard, sum);
        }
    }

    fn sums(&mut self) {
        let (wide, gated) = (self.one_in(4), self.rng.bool());
        let vars = if wide { self.exactly(3, |dice| dice.model.new_var(0xfff)) } else { self.digits(5) };
        let gates =
            self.exactly(vars.len(), |dice| if gated && !dice.one_in(5) { dice.model.new_bool() } else { Lit::TRUE });
        let (members, is_plain) = (gates.into_iter().zip(vars), self.rng.bool());
        let mut terms: Vec<Term> = members.clone().map(|(gate, var)| term(gate, var, 1)).collect();
        terms.iter_mut().filter(|_| !is_plain).for_each(|term| term.value = self.lookup(term.value.var));
        let (guard, sum) = (self.guard(), self.sum(terms));
        self.model.post(guard, sum);
        if !wide && self.one_in(4) {
            let (guard, held) = (self.guard(), self.exactly(4, |dice| dice.model.new_bool()));
            self.model.post(guard, Constraint::Occurs { members: members.clone().collect(), held });
        }
        if self.rng.bool() {
            let guard = self.guard();
            self.model.post(guard, Constraint::DistinctAmong(members.collect()));
        }
    }

    /// Sums with scales, mostly 1 and -1, over domains as wide as a lane.
    fn differences(&mut self) {
        let width = self.rng.u32(4..17);
        let vars = self.several(3..7, |dice| {
            let domain = (0..5).fold(0, |domain, _| domain | 1 << dice.rng.u32(..width));
            dice.model.new_var(domain)
        });
        let clique = vars.iter().copied().filter(|_| self.rng.bool()).collect();
        self.model.post(Lit::TRUE, Constraint::Distinct(clique));
        for _ in 0..self.rng.usize(1..3) {
            let terms = vars
                .iter()
                .map(|&var| term(Lit::TRUE, var, [1, 1, 1, 1, -1, -1, 2, -10][self.rng.usize(..8)]))
                .collect();
            let (guard, sum) = (self.guard(), self.sum(terms));
            self.model.post(guard, sum);
        }
    }

    /// An automaton over variables that differ, with few paths or with many.
    fn line_of_different(&mut self) {
        let (len, width) = (self.rng.usize(3..6), self.rng.u32(5..7));
        let vars = self.exactly(len, |dice| dice.model.new_var((1 << width) - 1));
        let (guard, states, moves) = (self.guard(), self.rng.u32(2..12), self.rng.usize(3..6));
        let read = |dice: &mut Self| dice.rng.u64(..) & if dice.rng.bool() { dice.rng.u64(..) } else { !0 };
        let automaton = Automaton {
            starts: vec![0],
            accepts: self.exactly(states as usize, |dice| dice.rng.bool()),
            moves: self
                .exactly(states as usize, |dice| dice.several(1..moves, |dice| (read(dice), dice.rng.u32(..states)))),
        };
        let apart = if self.rng.bool() { guard } else { Lit::TRUE };
        self.model.post(apart, Constraint::Distinct(vars.clone()));
        self.model.post(guard, Constraint::Accepts { vars, automaton: automaton.into() });
    }

    /// A variable that counts literals.
    fn counts(&mut self) {
        let (vars, step) = (self.digits(5), self.rng.i64(1..3));
        let mut terms = vec![term(Lit::TRUE, vars[0], if self.rng.bool() { step } else { -step })];
        terms.extend(vars[1..].iter().map(|var| term(var.within(self.rng.u64(..)), Var::CONSTANT, step)));
        let (guard, sum) = (self.guard(), self.sum(terms));
        self.model.post(guard, sum);
    }

    fn regions(&mut self) {
        let (len, count) = if self.one_in(4) { (6, 2) } else { (4, self.rng.u32(1..4)) };
        let graph = self.graph(len, 2, |_| Lit::TRUE, |dice| dice.model.new_bool());
        let labels = self.exactly(len, |dice| dice.model.new_var((1 << count) - 1));
        let (guard, size) = (self.guard(), self.rng.bool().then_some(len as u32 / count));
        self.model.post(guard, Constraint::Regions { graph, labels, count, size, anchors: Vec::new() });
        if count == 2 && len == 4 {
            let (guard, vars) = (self.guard(), self.exactly(len, |dice| dice.model.new_var(0b101)));
            self.model.post(guard, Constraint::AreasDistinct { graph, vars });
        }
    }
}

pub fn term(when: Lit, var: Var, scale: i64) -> Term {
    Term { when, value: Lookup { var, values: Values::Affine { scale, offset: scale } } }
}
