//! One call of `search`: its assumptions, its observer and the solutions that it has reported.

use super::Schedule;
use super::analysis::assumptions_behind_conflict;
use crate::propagators::Propagation;
use crate::state::{Cause, Origin, Progress, State, View, merge_literals};
use crate::{Lit, Mask, Observer, Solution, Stats, Var};
use rustc_hash::FxHashSet;

/// The level of the assumptions.
pub const BASE: u32 = 1;

/// Why a call is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The model has no solution, whatever the assumptions.
    Refuted,
    /// The conflict in the store follows from the assumptions and the selector.
    BaseConflict,
    /// Every branch has been searched.
    Explored,
    Stopped,
    OutOfMemory,
}

/// The variables that tell solutions apart.
pub struct Projection {
    vars: Vec<Var>,
    is_shown: Vec<bool>,
}

impl Projection {
    pub fn new(var_count: usize, shown: &[Var]) -> Self {
        let mut is_shown = vec![false; var_count];
        let vars = shown.iter().copied().filter(|var| !std::mem::replace(&mut is_shown[var.index()], true)).collect();
        Self { vars, is_shown }
    }

    /// Counts a solution, and shows it to the observer.
    fn announce(&self, domains: &[Mask], stats: &mut Stats, observer: &mut dyn Observer) -> Result<(), End> {
        stats.solutions += 1;
        stats.work += self.vars.len() as u64;
        if observer.solution(&Solution { domains }).is_break() { Err(End::Stopped) } else { Ok(()) }
    }

    fn write_key(&self, domains: &[Mask], key: &mut Vec<u8>) {
        key.clear();
        key.extend(self.vars.iter().map(|var| domains[var.index()].trailing_zeros() as u8));
    }

    pub fn shows(&self, var: Var) -> bool {
        self.is_shown[var.index()]
    }
}

pub struct Session<'a> {
    pub state: &'a mut State,
    pub projection: &'a Projection,
    pub schedule: Schedule,
    /// Whether a search in lanes takes part. It must be set before any solution is blocked.
    pub has_lanes: bool,
    selector: Lit,
    assumptions: &'a [Lit],
    observer: &'a mut dyn Observer,
    next_tick: u64,
    /// How many solutions needed a blocking clause.
    blocked: u64,
    /// In the clauses under the selector, which are never forgotten.
    literals_added: usize,
    selector_used: bool,
    clause: Vec<Lit>,
    /// The shown bits of reported solutions, for a search in lanes, which reads no blocking clause.
    remembered: FxHashSet<Box<[u8]>>,
    /// Those that it reported itself, and that no clause blocks yet.
    unblocked: Vec<Box<[u8]>>,
    key: Vec<u8>,
}

impl<'a> Session<'a> {
    pub fn new(
        state: &'a mut State,
        projection: &'a Projection,
        selector: Lit,
        assumptions: &'a [Lit],
        observer: &'a mut dyn Observer,
        schedule: Schedule,
    ) -> Self {
        // Ticks fall on multiples of the interval, so that a long run of short searches ticks too.
        let next_tick = (state.stats.work / schedule.tick + 1) * schedule.tick;
        let clause = Vec::new();
        Self {
            state,
            projection,
            schedule,
            has_lanes: false,
            selector,
            assumptions,
            observer,
            next_tick,
            blocked: 0,
            literals_added: 0,
            selector_used: false,
            clause,
            remembered: FxHashSet::default(),
            unblocked: Vec::new(),
            key: Vec::new(),
        }
    }

    /// Whether blocking clauses are piling up.
    pub fn is_dense(&self) -> bool {
        self.blocked >= self.schedule.dense_after
    }

    /// Propagates, and says whether that ended without a conflict.
    pub fn propagate(&mut self) -> Result<bool, End> {
        loop {
            match self.state.propagate(self.next_tick) {
                Progress::FixedPoint => return Ok(true),
                Progress::Conflict => {
                    self.state.stats.conflicts += 1;
                    return Ok(false);
                }
                Progress::Paused => self.tick()?,
            }
        }
    }

    /// Tells the observer of progress, if that is due.
    #[inline]
    pub fn tick(&mut self) -> Result<(), End> {
        if self.state.stats.work >= self.next_tick {
            self.next_tick = (self.state.stats.work / self.schedule.tick + 1) * self.schedule.tick;
            if self.observer.tick(&self.state.stats).is_break() {
                return Err(End::Stopped);
            }
            if self.literals_added > self.schedule.most_literals {
                return Err(End::OutOfMemory);
            }
        }
        Ok(())
    }

    /// Goes from the root to a fixed point of the base level.
    pub fn assume(&mut self) -> Result<(), End> {
        if !self.propagate()? {
            return Err(End::Refuted);
        }
        self.state.store.open_level();
        for (index, &lit) in self.assumptions.iter().chain([&self.selector]).enumerate() {
            self.state.store.impose(lit, Cause::Assumption(index as u32)).map_err(|_| End::BaseConflict)?;
        }
        if self.propagate()? { Ok(()) } else { Err(End::BaseConflict) }
    }

    /// Reports the solution in the store, and returns the level at which its shown variables were all fixed.
    pub fn report(&mut self) -> Result<u32, End> {
        let State { store, stats, .. } = &mut *self.state;
        self.projection.announce(store.domains(), stats, self.observer)?;
        let latest = self.projection.vars.iter().map(|&var| store.lost_at(var, !store.domain(var))).max();
        let level = store.entry(latest.unwrap_or(0)).level;
        if level <= BASE { Err(End::Explored) } else { Ok(level) }
    }

    pub fn remembers_any(&self) -> bool {
        !self.remembered.is_empty()
    }

    /// Whether a remembered solution has the shown values of `domains`, which are all fixed.
    pub fn remembers(&mut self, domains: &[Mask]) -> bool {
        self.remembers_any() && {
            self.projection.write_key(domains, &mut self.key);
            self.remembered.contains(&self.key[..])
        }
    }

    /// Reports a solution that is not in the store.
    pub fn report_from_lanes(&mut self, domains: &[Mask], remember: bool) -> Result<(), End> {
        self.projection.announce(domains, &mut self.state.stats, self.observer)?;
        if remember {
            self.projection.write_key(domains, &mut self.key);
            self.remembered.insert(self.key[..].into());
            self.unblocked.push(self.key[..].into());
        }
        Ok(())
    }

    /// At the root, forbids the solutions that were reported from lanes.
    pub fn forbid_remembered(&mut self) -> Result<(), End> {
        while let Some(key) = self.unblocked.pop() {
            let values: Vec<_> = self.projection.vars.iter().zip(key).map(|(var, bit)| var.is(bit.into())).collect();
            self.forbid(&values)?;
        }
        Ok(())
    }

    /// Forbids the shown values of the solution in the store, which were all fixed at `level`.
    /// The new clause is false, and is left as the store's conflict.
    pub fn block(&mut self, level: u32) {
        let store = &mut self.state.store;
        if self.has_lanes {
            self.projection.write_key(store.domains(), &mut self.key);
            self.remembered.insert(self.key[..].into());
        }
        let guesses = (BASE + 1..=level).map(|level| store.level_start(level));
        self.clause.clear();
        if guesses.clone().all(|position| self.projection.shows(store.entry(position).var)) {
            // The guesses force the rest, and make a far shorter clause.
            self.clause.extend(guesses.map(|position| {
                let var = store.entry(position).var;
                var.within(!store.domain_before(var, position + 1))
            }));
            merge_literals(&mut self.clause);
        } else {
            let guessed = |lit: &Lit| store.entry(store.lost_at(lit.var, lit.mask)).level > BASE;
            self.clause.extend(self.projection.vars.iter().map(|&var| var.within(!store.domain(var))).filter(guessed));
        }
        self.clause.push(!self.selector);
        let id = self.state.clauses.add(store, &self.clause, Origin::Required);
        store.conflict = (Var::CONSTANT, Cause::Clause(id));
        self.blocked += 1;
        self.literals_added += self.clause.len();
        self.selector_used = true;
    }

    /// At the root, notes that no unreported solution of this call satisfies all of `guesses`.
    pub fn forbid(&mut self, guesses: &[Lit]) -> Result<(), End> {
        self.clause.clear();
        self.clause.extend(guesses.iter().chain([&self.selector]).map(|&lit| !lit));
        merge_literals(&mut self.clause);
        self.selector_used = true;
        self.literals_added += self.clause.len();
        let State { clauses, store, .. } = &mut *self.state;
        clauses.add_at_root(store, &mut self.clause, Origin::Required).map_err(|_| End::Explored)
    }

    /// Assumptions that suffice for a call that ended so with no solution.
    pub fn core(&mut self, end: End) -> Vec<Lit> {
        match end {
            End::Refuted | End::Stopped | End::OutOfMemory => Vec::new(),
            End::Explored => self.assumptions.to_vec(),
            End::BaseConflict => {
                // Clauses under the selector may rest on any of the assumptions.
                let indices = assumptions_behind_conflict(self.state);
                let core: Option<_> =
                    indices.iter().map(|&index| self.assumptions.get(index as usize).copied()).collect();
                core.unwrap_or_else(|| self.assumptions.to_vec())
            }
        }
    }

    /// Returns to the root and drops what was valid for this call alone.
    pub fn close(self) -> Propagation {
        self.state.backtrack(0, |_, _| {});
        if !self.selector_used {
            return Ok(());
        }
        // Clauses only ever deny the selector, so nothing follows from its being false and it can serve again.
        self.state.store.reopen(self.selector.var, 0b11);
        self.state.clauses.drop_mentions(&mut self.state.store, self.selector.var)
    }
}
