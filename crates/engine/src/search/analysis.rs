//! From a conflict to a clause, or to the assumptions behind it.
//!
//! Analysis keeps, for each variable, the lost values that the conflict needs. It replaces the latest of those
//! losses by its reason until one variable alone has a needed loss on the conflict's level.

use super::order::ValueOrder;
use super::session::BASE;
use crate::state::{Cause, Position, State, Store};
use crate::{Lit, Mask, Var};

/// The work of analysis for each variable that it meets, apart from the reasons.
const WORK_A_VARIABLE: u64 = 20;
/// How many reasons deep to look for proof that a literal is redundant.
const MAX_DEPTH: u32 = 24;

/// What is known of one variable's lost values during one analysis.
#[derive(Clone, Copy, Default)]
struct Losses {
    needed: Mask,
    /// Those that were ever needed, before they gave way to their reasons.
    met: Mask,
    /// Losses that follow from needed ones that came earlier.
    implied: Mask,
    /// Losses for which no such proof was found.
    unproved: Mask,
    /// Where the last of `needed` went.
    latest: Position,
    listed: bool,
}

/// Where a learnt clause deduces its first literal, and how many levels it spans.
pub struct Backjump {
    pub level: u32,
    pub glue: u16,
}

pub struct Analysis {
    losses: Vec<Losses>,
    /// The variables whose `losses` are in use.
    listed: Vec<Var>,
    facts: Vec<Lit>,
    clause: Vec<Lit>,
    /// For each level, whether the clause has a literal there.
    levels: Vec<bool>,
}

impl Analysis {
    pub fn new(var_count: usize) -> Self {
        let losses = vec![Losses::default(); var_count];
        Self { losses, listed: Vec::new(), facts: Vec::new(), clause: Vec::new(), levels: Vec::new() }
    }

    /// The clause of the last analysis. All its literals were false, and the first alone on the highest level.
    pub fn clause(&self) -> &[Lit] {
        &self.clause
    }

    /// Learns from the store's conflict, unless that needs no guess. It resolves back to the first unique implication
    /// point (UIP). On entry the trail is as the conflict left it. On exit it still is, and the clause has the UIP's
    /// literal in slot 0: the only one that the backjump frees.
    pub fn analyse(&mut self, state: &mut State, order: &mut ValueOrder) -> Option<Backjump> {
        for var in self.listed.drain(..) {
            self.losses[var.index()] = Losses::default();
        }
        state.explain_conflict(&mut self.facts);
        self.need_facts(&state.store, Position::MAX);
        // A reason may be smaller than what its propagator looked at, and so lie wholly below the current level.
        let mut position = self.listed.iter().map(|var| self.losses[var.index()].latest).max()?;
        let level = state.store.entry(position).level;
        if level <= BASE {
            return None;
        }
        let start = state.store.level_start(level);
        let mut open = self.listed.iter().filter(|var| self.losses[var.index()].latest >= start).count();
        let pivot = loop {
            let entry = state.store.entry(position);
            let losses = &mut self.losses[entry.var.index()];
            if losses.latest == position {
                if open == 1 {
                    break entry.var;
                }
                let gone = losses.needed & entry.old;
                losses.needed &= !gone;
                losses.latest = if losses.needed == 0 { 0 } else { state.store.lost_at(entry.var, losses.needed) };
                open -= usize::from(losses.latest < start);
                state.explain(position, gone, &mut self.facts);
                open += self.need_facts(&state.store, start);
            }
            position -= 1;
        };
        self.listed.iter().for_each(|&var| order.bump(var, self.losses[var.index()].met, state.store.root(var)));
        state.stats.work += WORK_A_VARIABLE * self.listed.len() as u64;
        self.write_clause(state, pivot);
        Some(self.measure(&state.store))
    }

    /// Marks the losses behind `facts` as needed, and counts the variables that newly have one from `start` on.
    fn need_facts(&mut self, store: &Store, start: Position) -> usize {
        let mut opened = 0;
        while let Some(fact) = self.facts.pop() {
            let gone = store.root(fact.var) & !fact.mask & !self.losses[fact.var.index()].needed;
            if gone != 0 {
                let position = store.lost_at(fact.var, gone);
                let losses = self.list(fact.var);
                opened += usize::from(losses.latest < start && position >= start);
                losses.needed |= gone;
                losses.met |= gone;
                losses.latest = losses.latest.max(position);
            }
        }
        opened
    }

    fn list(&mut self, var: Var) -> &mut Losses {
        let losses = &mut self.losses[var.index()];
        if !std::mem::replace(&mut losses.listed, true) {
            self.listed.push(var);
        }
        losses
    }

    /// Writes the needed losses as a clause, without those that follow from the others.
    fn write_clause(&mut self, state: &mut State, pivot: Var) {
        self.levels.clear();
        self.levels.resize(state.store.level() as usize + 1, false);
        for var in &self.listed {
            self.levels[state.store.entry(self.losses[var.index()].latest).level as usize] = true;
        }
        self.clause.clear();
        self.clause.push(pivot.within(self.losses[pivot.index()].needed));
        for index in 0..self.listed.len() {
            let var = self.listed[index];
            let (mut rest, mut kept) = (if var == pivot { 0 } else { self.losses[var.index()].needed }, 0);
            while rest != 0 {
                let part = rest & state.store.entry(state.store.lost_at(var, rest)).old;
                kept |= if self.is_implied(state, var, part, 0) { 0 } else { part };
                rest &= !part;
            }
            self.clause.extend((kept != 0).then(|| var.within(kept)));
        }
    }

    /// Whether the loss of `gone` follows from needed losses. Reasons point back in time, so no proof is circular.
    fn is_implied(&mut self, state: &mut State, var: Var, mut gone: Mask, depth: u32) -> bool {
        let known = self.losses[var.index()];
        gone &= !known.implied;
        if gone & known.unproved != 0 {
            return false;
        }
        while gone != 0 {
            let position = state.store.lost_at(var, gone);
            let entry = *state.store.entry(position);
            let part = gone & entry.old;
            let hopeful = depth < MAX_DEPTH && self.levels[entry.level as usize] && state.is_cheap(entry.cause);
            if !hopeful || !self.is_reason_implied(state, position, part, depth) {
                self.list(var).unproved |= part;
                return false;
            }
            self.list(var).implied |= part;
            gone &= !part;
        }
        true
    }

    fn is_reason_implied(&mut self, state: &mut State, position: Position, gone: Mask, depth: u32) -> bool {
        let start = self.facts.len();
        state.explain(position, gone, &mut self.facts);
        let implied = (start..self.facts.len()).all(|index| {
            let Lit { var, mask } = self.facts[index];
            let missing = state.store.root(var) & !mask & !self.losses[var.index()].needed;
            missing == 0 || self.is_implied(state, var, missing, depth + 1)
        });
        self.facts.truncate(start);
        implied
    }

    fn measure(&mut self, store: &Store) -> Backjump {
        self.levels.fill(false);
        let mut backjump = Backjump { level: 0, glue: 1 };
        for lit in &self.clause[1..] {
            let level = store.entry(store.lost_at(lit.var, lit.mask)).level;
            backjump.level = backjump.level.max(level);
            let is_new = !std::mem::replace(&mut self.levels[level as usize], true);
            backjump.glue = backjump.glue.saturating_add(u16::from(is_new && level > BASE));
        }
        backjump
    }
}

/// The indices of the assumptions from which the store's conflict follows, in order. It must need no guess.
pub fn assumptions_behind_conflict(state: &mut State) -> Vec<u32> {
    let mut needed: Vec<Mask> = vec![0; state.store.domains().len()];
    let (mut facts, mut indices) = (Vec::new(), Vec::new());
    if let Cause::Assumption(index) = state.store.conflict.1 {
        indices.push(index);
    }
    state.explain_conflict(&mut facts);
    for position in (1..state.store.end()).rev() {
        for fact in facts.drain(..) {
            needed[fact.var.index()] |= !fact.mask;
        }
        let entry = *state.store.entry(position);
        let gone = needed[entry.var.index()] & entry.old;
        needed[entry.var.index()] &= !gone;
        match entry.cause {
            _ if gone == 0 => {}
            Cause::Assumption(index) => indices.push(index),
            _ => state.explain(position, gone, &mut facts),
        }
    }
    indices.reverse();
    indices
}
