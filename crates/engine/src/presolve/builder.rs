//! The problem under construction, and the steps that all constraints share.

use super::Problem;
use super::chosen_sets::ChosenSet;
use super::equal_totals::Balance;
use super::families::Family;
use super::leftovers::Total;
use crate::lists::Lists;
use crate::propagators::{Ladder, Propagator};
use crate::state::{Guarded, View, merge_literals};
use crate::{Lit, Mask, Var};
use rustc_hash::FxHashMap;

/// What a variable weighs for being in the model, and for being hidden. A conflict adds about 1.
const BASE_WEIGHT: f32 = 15.0;
const HIDDEN_WEIGHT: f32 = 1.0;
/// The weight that a sum or a table shares out among its variables.
const CONSTRAINT_WEIGHT: f32 = 1000.0;

pub struct Builder {
    pub problem: Problem,
    /// Sets of variables that differ under a guard that is not constant.
    pub guarded_cliques: Vec<(Lit, Vec<Var>)>,
    pub families: Vec<Family>,
    /// The plain sums of the model.
    pub totals: Vec<Total>,
    pub balances: Vec<Balance>,
    /// Sorted literals, and how many of them always hold.
    pub exact_counts: Vec<(Vec<Lit>, u32)>,
    /// How many `Spread`s there are.
    pub spreads: usize,
    /// Those that always hold, by their first rungs.
    pub ladders: FxHashMap<Var, Ladder>,
    /// By their members.
    pub shared_sets: FxHashMap<Vec<(Lit, Var)>, ChosenSet>,
    lits: Vec<Lit>,
}

impl View for Builder {
    fn domain(&self, var: Var) -> Mask {
        self.problem.domains[var.index()]
    }
}

impl Builder {
    pub fn new(domains: Vec<Mask>) -> Self {
        let (weights, houses) = (vec![BASE_WEIGHT; domains.len()], Lists::with_capacity(32, 256));
        let problem = Problem { weights, domains, houses, propagators: Vec::with_capacity(64), ..Problem::default() };
        Self {
            problem,
            guarded_cliques: Vec::new(),
            families: Vec::new(),
            totals: Vec::new(),
            balances: Vec::new(),
            exact_counts: Vec::new(),
            spreads: 0,
            ladders: FxHashMap::default(),
            shared_sets: FxHashMap::default(),
            lits: Vec::new(),
        }
    }

    pub fn hidden_var(&mut self, domain: Mask) -> Var {
        self.problem.domains.push(domain);
        self.problem.weights.push(HIDDEN_WEIGHT);
        Var(self.problem.domains.len() as u32 - 1)
    }

    pub fn hidden_bool(&mut self) -> Lit {
        self.hidden_var(0b11).is(1)
    }

    /// For each bit up to the highest of `values`, a hidden literal if it is one of them and otherwise false.
    pub fn hidden_bools(&mut self, values: Mask) -> Vec<Lit> {
        let len = Mask::BITS - values.leading_zeros();
        (0..len).map(|bit| if values >> bit & 1 != 0 { self.hidden_bool() } else { Lit::FALSE }).collect()
    }

    /// The same literal, as a constant if it is one.
    pub fn simplify(&self, lit: Lit) -> Lit {
        match (self.is_true(lit), self.is_false(lit)) {
            (true, _) => Lit::TRUE,
            (_, true) => Lit::FALSE,
            _ => lit,
        }
    }

    /// All values that any of `vars` may take.
    pub fn union(&self, vars: &[Var]) -> Mask {
        vars.iter().fold(0, |union, &var| union | self.domain(var))
    }

    pub fn add(&mut self, guard: Lit, propagator: impl Propagator + 'static) {
        if !self.is_false(guard) {
            self.problem.propagators.push(Guarded::new(guard, Box::new(propagator)));
        }
    }

    /// If `guard` holds, one of `lits` does.
    pub fn clause(&mut self, guard: Lit, lits: impl IntoIterator<Item = Lit>) {
        let domains = &self.problem.domains[..];
        self.lits.clear();
        self.lits.extend(lits.into_iter().chain([!guard]).filter(|&lit| !domains.is_false(lit)));
        merge_literals(&mut self.lits);
        if !self.lits.iter().any(|&lit| domains.is_true(lit)) {
            self.problem.clauses.push(self.lits.iter().copied());
        }
    }

    /// A literal that holds exactly if all of `lits` do.
    pub fn all_of(&mut self, lits: &[Lit]) -> Lit {
        let mut failures: Vec<Lit> = lits.iter().map(|&lit| !lit).filter(|&lit| !self.is_false(lit)).collect();
        merge_literals(&mut failures);
        match failures[..] {
            _ if failures.iter().any(|&lit| self.is_true(lit)) => Lit::FALSE,
            [] => Lit::TRUE,
            [only] => !only,
            _ => {
                let all = self.hidden_bool();
                failures.iter().for_each(|&failure| self.clause(all, [!failure]));
                self.clause(!all, failures);
                all
            }
        }
    }

    /// Makes the variables of a constraint more attractive to guess, the more so the fewer they are.
    pub fn weigh(&mut self, vars: impl ExactSizeIterator<Item = Var>) {
        let weight = CONSTRAINT_WEIGHT / vars.len() as f32;
        vars.for_each(|var| self.problem.weights[var.index()] += weight);
    }
}
