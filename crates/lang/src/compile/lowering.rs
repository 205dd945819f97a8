//! The work list that turns terms into variables and constraints.
//!
//! Asking for a variable or a literal only queues its definition, so no depth of terms becomes a depth of calls.
//! Definitions are unconditional: each gives its variable a value for every choice of the layers.

use super::anchors::Anchors;
use super::focus::Focus;
use super::planar::Shapes;
use super::sets::{Groups, Mutual};
use super::tables::Relation;
use crate::run::StopSignal;
use crate::term::{Id, Leaf, MachineId, MeasureId, Node, Num, Origin, Shape, SpaceId, Terms, Truth};
use ninefold_engine::{Automaton, Constraint, GraphId, Lit, Mask, Model, Values, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

/// No model has a greater [`Model::size`].
pub(super) const LARGEST_MODEL: usize = 10_000_000;
const JOBS_BETWEEN_STOP_CHECKS: u64 = 256;

/// The numbers whose tests hold.
pub(super) type Items = Rc<[(Truth, Num)]>;

pub(super) enum Job {
    /// The test holds wherever the literal does.
    Require(Lit, Truth),
    Define(Leaf),
    /// These literals say which nodes share an area with the root.
    Area(SpaceId, u32, Vec<Lit>),
}

pub(super) enum Failure {
    Stopped,
    TooLarge,
}

pub(super) struct Lowering<'a> {
    pub terms: Terms,
    pub model: Model,
    /// How many constraints and restrictions the model has been given.
    pub posted: usize,
    stop: StopSignal<'a>,
    pub(super) jobs: VecDeque<Job>,
    jobs_done: u64,

    vars: Vec<Option<Var>>,
    /// Literals that hold exactly when a node does.
    lits: FxHashMap<Id, Lit>,
    /// Literals that only imply a test.
    sufficient: FxHashMap<Truth, Lit>,
    conjunctions: FxHashMap<(Lit, Lit), Lit>,
    pub(super) defined: FxHashSet<Id>,
    pub(super) relations: FxHashMap<Shape, Relation>,
    pub(super) functions: FxHashMap<usize, Relation>,
    /// Pairs that wait for [`Self::post_cliques`], if the caller has promised to call that. Then sums may wait too.
    pub(super) mutual: Option<Vec<Mutual>>,
    pub(super) groups: Groups,
    pub(super) graphs: FxHashMap<SpaceId, GraphId>,
    pub(super) insides: FxHashMap<(SpaceId, u32), Vec<Lit>>,
    /// For each root, how many sums over its area there have been.
    pub(super) area_sums: FxHashMap<(SpaceId, u32), u32>,
    pub(super) measured: FxHashSet<MeasureId>,
    pub(super) anchors: Anchors,
    pub(super) focus: Option<Focus>,
    pub(super) shapes: Shapes,
    /// For two labels of anchored regions, that they are the same.
    pub(super) alike_labels: FxHashMap<(Var, Var), Lit>,
    /// For some items, each value with the literal that it occurs among them.
    pub(super) occurring: FxHashMap<Items, Vec<(i64, Lit)>>,
    pub(super) copies_of_counts: FxHashMap<Num, u32>,
    /// By machine, alphabet, and whether it is negated. Nothing if that takes too many states.
    pub(super) automata: FxHashMap<(MachineId, Vec<i64>, bool), Option<Arc<Automaton>>>,
    /// A variable that is fixed to each bit.
    pub(super) constants: FxHashMap<Mask, Var>,
    /// By the address of a map's table, which the terms keep alive, and a factor.
    pub(super) lookups: FxHashMap<(usize, i64), Values>,
}

impl<'a> Lowering<'a> {
    pub fn new(terms: Terms, stop: StopSignal<'a>) -> Self {
        Self {
            terms,
            model: Model::default(),
            posted: 0,
            stop,
            jobs: VecDeque::new(),
            jobs_done: 0,
            vars: Vec::new(),
            lits: FxHashMap::default(),
            sufficient: FxHashMap::default(),
            conjunctions: FxHashMap::default(),
            defined: FxHashSet::default(),
            copies_of_counts: FxHashMap::default(),
            relations: FxHashMap::default(),
            functions: FxHashMap::default(),
            mutual: None,
            groups: Groups::default(),
            graphs: FxHashMap::default(),
            insides: FxHashMap::default(),
            area_sums: FxHashMap::default(),
            measured: FxHashSet::default(),
            anchors: Anchors::default(),
            focus: None,
            shapes: Shapes::default(),
            alike_labels: FxHashMap::default(),
            occurring: FxHashMap::default(),
            constants: FxHashMap::default(),
            lookups: FxHashMap::default(),
            automata: FxHashMap::default(),
        }
    }

    /// Makes the test hold wherever `when` does.
    pub fn require(&mut self, when: Lit, test: Truth) {
        if when != Lit::FALSE && test != Truth::TRUE {
            self.jobs.push_back(Job::Require(when, test));
        }
    }

    /// Does all the work that is queued.
    pub fn finish(&mut self) -> Result<(), Failure> {
        while let Some(job) = self.jobs.pop_front() {
            match job {
                Job::Require(when, test) => self.lower(when, test),
                Job::Define(leaf) => self.define(leaf),
                Job::Area(space, root, inside) => self.define_area(space, root, inside),
            }
            if self.is_too_large() {
                return Err(Failure::TooLarge);
            }
            self.jobs_done += 1;
            if self.jobs_done.is_multiple_of(JOBS_BETWEEN_STOP_CHECKS) && self.stop.is_some_and(|stop| stop()) {
                return Err(Failure::Stopped);
            }
        }
        if self.is_too_large() { Err(Failure::TooLarge) } else { Ok(()) }
    }

    fn is_too_large(&self) -> bool {
        self.terms.overflowed || self.terms.is_overgrown() || self.model.size() > LARGEST_MODEL
    }

    pub(super) fn post(&mut self, when: Lit, constraint: Constraint) {
        if when != Lit::FALSE {
            self.posted += 1;
            if self.mutual.is_some() && self.groups.keep(when, &constraint) {
                return;
            }
            self.model.post(when, constraint);
        }
    }

    /// Makes at least one of the literals hold.
    #[inline]
    pub(super) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.post_clause(lits.into_iter().collect());
    }

    pub(super) fn post_clause(&mut self, mut lits: Vec<Lit>) {
        lits.retain(|&lit| lit != Lit::FALSE);
        match lits[..] {
            _ if lits.contains(&Lit::TRUE) => {}
            [only] => {
                self.posted += 1;
                self.model.restrict(only);
            }
            _ => self.post(Lit::TRUE, Constraint::Clause(lits)),
        }
    }

    #[inline]
    pub fn var(&mut self, leaf: Leaf) -> Var {
        if let Some(&Some(var)) = self.vars.get(leaf.index()) { var } else { self.new_var(leaf) }
    }

    pub(super) fn has_var(&self, leaf: Leaf) -> bool {
        matches!(self.vars.get(leaf.index()), Some(Some(_)))
    }

    fn new_var(&mut self, leaf: Leaf) -> Var {
        if self.vars.len() <= leaf.index() {
            self.vars.resize(self.terms.leaf_count(), None);
        }
        if !matches!(self.terms.origin(leaf), Origin::Chosen(_)) || self.terms.ladder_with(leaf).is_some() {
            self.jobs.push_back(Job::Define(leaf));
        }
        *self.vars[leaf.index()].insert(self.model.new_var(self.terms.full_mask(leaf)))
    }

    /// Whether the test is a literal already, or as good as one.
    pub(super) fn is_literal(&self, test: Truth) -> bool {
        matches!(self.terms.node(test.id()), Node::True | Node::Is(..) | Node::InArea(..) | Node::Occurs(..))
            || self.lits.contains_key(&test.id())
    }

    /// A literal that holds exactly when the test does.
    pub fn lit(&mut self, test: Truth) -> Lit {
        let plain = test.negated_if(test.is_negated());
        let lit = match *self.terms.node(test.id()) {
            Node::True => Lit::TRUE,
            Node::Is(leaf, mask) => self.var(leaf).within(mask),
            Node::InArea(space, root, node) => self.in_area(space, root, node),
            Node::Occurs(ref items, value) => self.occurs(items.clone(), value),
            _ => self.lits.get(&test.id()).copied().unwrap_or_else(|| {
                let lit = self.model.new_bool();
                self.lits.insert(test.id(), lit);
                self.require(lit, plain);
                self.require(!lit, !plain);
                lit
            }),
        };
        if test.is_negated() { !lit } else { lit }
    }

    pub fn lits(&mut self, tests: &[Truth]) -> Vec<Lit> {
        tests.iter().map(|&test| self.lit(test)).collect()
    }

    /// A literal that implies the test, and can be true whenever the test is. It is exact where the test's negation
    /// is cheap, since a variable that the layers leave free costs the search extra work.
    pub(super) fn sufficient(&mut self, test: Truth) -> Lit {
        let is_small = |test: Truth| self.is_literal(test) || self.terms.support(test.id()).two().is_some();
        let is_cheap = match self.terms.node(test.id()) {
            Node::And(tests) => is_small(test) || tests.iter().all(|&inner| is_small(inner)),
            Node::Within(_, i64::MIN, _) => true,
            _ => is_small(test),
        };
        if is_cheap {
            return self.lit(test);
        }
        self.sufficient.get(&test).copied().unwrap_or_else(|| {
            let lit = self.model.new_bool();
            self.sufficient.insert(test, lit);
            self.require(lit, test);
            lit
        })
    }

    /// A literal that holds exactly when both `when` and the test do.
    pub(super) fn both(&mut self, when: Lit, test: Truth) -> Lit {
        let lit = self.lit(test);
        match (when, lit) {
            (Lit::TRUE, other) | (other, Lit::TRUE) => return other,
            (Lit::FALSE, _) | (_, Lit::FALSE) => return Lit::FALSE,
            _ if when.var == lit.var => return when.var.within(when.mask & lit.mask),
            _ => {}
        }
        self.conjunctions.get(&(when, lit)).copied().unwrap_or_else(|| {
            let both = self.model.new_bool();
            self.conjunctions.insert((when, lit), both);
            self.clause([!both, when]);
            self.clause([!both, lit]);
            self.clause([both, !when, !lit]);
            both
        })
    }
}
