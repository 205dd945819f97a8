//! An automaton accepts the values of a sequence of variables.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::state::{Reason, Store, View};
use crate::{Automaton, Lit, Mask, Var, bits};
use std::sync::Arc;

/// A bit set of states for each point of the sequence, from before the first variable to after the last.
struct StateSets {
    words: Vec<u64>,
    width: usize,
}

impl StateSets {
    #[inline]
    fn has(&self, layer: usize, state: usize) -> bool {
        self.words[layer * self.width + state / 64] >> (state % 64) & 1 != 0
    }

    #[inline]
    fn set(&mut self, layer: usize, state: usize, member: bool) {
        self.words[layer * self.width + state / 64] |= u64::from(member) << (state % 64);
    }

    /// Visits the states of one layer, while other layers or sets are written.
    #[inline]
    fn visit(&mut self, layer: usize, mut action: impl FnMut(&mut Self, usize)) {
        for word in 0..self.width {
            for bit in bits(self.words[layer * self.width + word]) {
                action(self, word * 64 + bit as usize);
            }
        }
    }
}

pub struct Accepts {
    vars: Vec<Var>,
    automaton: Arc<Automaton>,
    /// Whether the variables are known to differ. Only the kernel profits.
    differ: bool,
    /// States that a start leads to.
    reached: StateSets,
    /// States that lead to acceptance.
    viable: StateSets,
}

impl Accepts {
    pub fn new(vars: Vec<Var>, automaton: Arc<Automaton>, differ: bool) -> Self {
        let width = automaton.accepts.len().div_ceil(64);
        let layers = || StateSets { words: vec![0; width * (vars.len() + 1)], width };
        Self { reached: layers(), viable: layers(), vars, automaton, differ }
    }

    fn reset(&mut self) {
        self.reached.words.fill(0);
        self.viable.words.fill(0);
        self.automaton.starts.iter().for_each(|&state| self.reached.set(0, state as usize, true));
    }

    fn advance(&mut self, layer: usize, values: Mask) {
        self.reached.visit(layer, |reached, state| {
            for &(read, next) in &self.automaton.moves[state] {
                reached.set(layer + 1, next as usize, read & values != 0);
            }
        });
    }

    /// The values that lead from `state` at `layer` to a viable state.
    #[inline]
    fn ways_on(automaton: &Automaton, viable: &StateSets, layer: usize, state: usize) -> Mask {
        let moves = automaton.moves[state].iter();
        moves.fold(0, |ways, &(read, next)| ways | if viable.has(layer + 1, next as usize) { read } else { 0 })
    }

    /// Cites just the losses that keep reached and viable states apart, with `target` held to the values given. Going
    /// forwards, a value is cited as lost only if it would step into a viable state. Whatever else the root allows is
    /// let through, so the states reached stay apart from the viable ones, and no word is accepted.
    fn cite_cut(&mut self, target: Option<(usize, Mask)>, why: &mut Reason) {
        self.reset();
        let forced = |layer| target.filter(|&(at, _)| at == layer).map(|(_, values)| values);
        for (state, &accepts) in self.automaton.accepts.iter().enumerate() {
            self.viable.set(self.vars.len(), state, accepts);
        }
        for (layer, &var) in self.vars.iter().enumerate().rev() {
            let values = forced(layer).unwrap_or_else(|| why.domain(var));
            for state in 0..self.automaton.accepts.len() {
                let ways = Self::ways_on(&self.automaton, &self.viable, layer, state);
                self.viable.set(layer, state, ways & values != 0);
            }
        }
        for layer in 0..self.vars.len() {
            let values = forced(layer).unwrap_or_else(|| {
                let mut ways = 0;
                self.reached
                    .visit(layer, |_, state| ways |= Self::ways_on(&self.automaton, &self.viable, layer, state));
                why.cite(self.vars[layer].within(!ways));
                why.root(self.vars[layer]) & !ways
            });
            self.advance(layer, values);
        }
    }
}

impl Propagator for Accepts {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.vars.iter().map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, interests: usize) -> usize {
        4 + interests * (4 + self.automaton.moves.iter().map(Vec::len).sum::<usize>() / 4)
    }

    /// A value stays if one of its moves leads from a reached state to a viable one. Every accepted word takes such a
    /// move at each variable, so none is lost.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        self.reset();
        let end = self.vars.len();
        for layer in 0..end {
            self.advance(layer, store.domain(self.vars[layer]));
        }
        let mut accepted = false;
        self.reached.visit(end, |_, state| {
            accepted |= self.automaton.accepts[state];
            self.viable.set(end, state, self.automaton.accepts[state]);
        });
        if !accepted {
            return Err(Conflict::Broken(Tag::NONE));
        }
        for (layer, &var) in self.vars.iter().enumerate().rev().filter(|_| enforced) {
            let (domain, mut supported) = (store.domain(var), 0);
            self.reached.visit(layer, |_, state| {
                let ways = Self::ways_on(&self.automaton, &self.viable, layer, state) & domain;
                self.viable.set(layer, state, ways != 0);
                supported |= ways;
            });
            store.narrow(var.within(supported), Tag::new(0, layer))?;
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Accepts::plan(planner, &self.vars, &self.automaton, self.differ)
    }

    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        self.cite_cut(Some((tag.index(), gone.mask)), why);
    }

    fn explain_failure(&mut self, _tag: Tag, why: &mut Reason) {
        self.cite_cut(None, why);
    }
}
