//! The state that both searches share: domains, clauses and propagators, run to a fixed point.

mod agenda;
mod clauses;
mod reason;
mod store;

pub use clauses::{Clauses, Origin, merge_literals};
pub use reason::Reason;
pub use store::{Cause, Position, Store, View};

use crate::lanes::kernels::Band;
use crate::lanes::{Plan, Planner};
use crate::lists::Lists;
use crate::peers::Peers;
use crate::propagators::{Conflict, Propagation, Propagator, PropagatorId, Tier};
use crate::{Lit, Mask, Stats, Var, bits};
use agenda::Agenda;

/// The work of following one change, apart from the clauses and propagators that it wakes.
const CHANGE_WORK: u64 = 8;

/// A propagator, and the literal under which it applies.
pub struct Guarded {
    guard: Lit,
    tier: Tier,
    /// The work of one run.
    work: u32,
    propagator: Box<dyn Propagator>,
}

impl Guarded {
    pub fn new(guard: Lit, propagator: Box<dyn Propagator>) -> Self {
        Self { guard, tier: propagator.tier(), work: 0, propagator }
    }
}

/// How far propagation got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    FixedPoint,
    Conflict,
    /// The work limit was reached. Another call carries on.
    Paused,
}

pub struct State {
    pub store: Store,
    pub clauses: Clauses,
    pub stats: Stats,
    peers: Peers,
    propagators: Vec<Guarded>,
    agenda: Agenda,
}

impl State {
    pub fn new(domains: Vec<Mask>, peers: Peers, mut propagators: Vec<Guarded>) -> Self {
        propagators.sort_by_key(|guarded| guarded.tier);
        let (mut interests, mut lits) =
            (Lists::with_capacity(2 * propagators.len(), 16 * propagators.len()), Vec::with_capacity(128));
        for guarded in &mut propagators {
            guarded.propagator.interests(&mut lits);
            guarded.work = guarded.propagator.work(lits.len()).try_into().unwrap_or(u32::MAX);
            interests.push(lits.drain(..));
            guarded.propagator.awaits(&mut lits);
            interests.push(lits.drain(..).chain([guarded.guard]));
        }
        let agenda = Agenda::new(&domains, propagators.iter().map(|guarded| guarded.tier), &interests);
        let clauses = Clauses::new(domains.len());
        Self { store: Store::new(domains), clauses, stats: Stats::default(), peers, propagators, agenda }
    }

    /// Follows all changes until nothing more follows, a conflict arises, or the work done passes `work_limit`.
    pub fn propagate(&mut self, work_limit: u64) -> Progress {
        loop {
            if self.stats.work >= work_limit {
                return Progress::Paused;
            }
            let step = if let Some((var, gone)) = self.store.next_change() {
                self.announce(var, gone)
            } else if let Some(id) = self.agenda.pop() {
                self.run(id)
            } else {
                return Progress::FixedPoint;
            };
            if step.is_err() {
                return Progress::Conflict;
            }
        }
    }

    #[inline]
    fn announce(&mut self, var: Var, gone: Mask) -> Propagation {
        self.stats.propagations += 1;
        self.stats.work += CHANGE_WORK;
        let value = self.store.fixed(var);
        if value != 0 {
            for peers in self.peers.of(var).chunks(64) {
                // Finding the holders first, with no branch, spares a misprediction for each peer.
                let holds = |peer: &Var| u64::from(self.store.domain(*peer) & value != 0);
                let holders = peers.iter().rev().fold(0, |holders, peer| holders << 1 | holds(peer));
                for index in bits(holders) {
                    self.store.impose(peers[index as usize].within(!value), Cause::Peer(var))?;
                }
            }
        }
        self.agenda.wake(var, gone, self.store.domain(var));
        self.clauses.propagate(&mut self.store, var, gone, value, &mut self.stats.work)
    }

    #[inline]
    fn run(&mut self, id: PropagatorId) -> Propagation {
        let Guarded { guard, work, propagator, .. } = &mut self.propagators[id.0 as usize];
        if self.store.is_false(*guard) {
            self.agenda.shelve(self.store.level());
            return Ok(());
        }
        self.stats.work += u64::from(*work);
        self.store.actor = id;
        let enforced = self.store.is_true(*guard);
        match propagator.propagate(&mut self.store, enforced) {
            Err(Conflict::Broken(tag)) => self.store.impose(!*guard, Cause::Refutation(id, tag)),
            step => step,
        }
    }

    /// The propagators and `clauses` as kernels, if all have that form. The root must be at a fixed point.
    pub fn plan(&self, clauses: &Lists<Lit>, houses: &Lists<Var>) -> Option<Plan> {
        let mut planner = Planner::new(self.store.roots(), &self.peers)?;
        Band::plan(&mut planner, houses)?;
        for guarded in &self.propagators {
            if !planner.is_false(guarded.guard) {
                planner.set_guard(guarded.guard);
                guarded.propagator.plan(&mut planner)?;
            }
        }
        planner.finish(clauses)
    }

    /// Opens a level with a guess that is neither true nor false. Propagation must be at a fixed point.
    pub fn decide(&mut self, lit: Lit) {
        self.store.open_level();
        let step = self.store.impose(lit, Cause::Decision);
        debug_assert!(step.is_ok(), "a guess was false already");
    }

    /// See [`Store::backtrack`].
    #[inline]
    pub fn backtrack(&mut self, level: u32, undone: impl FnMut(Var, Mask)) {
        if level < self.store.level() {
            self.store.backtrack(level, undone);
            self.agenda.backtrack(level);
        }
    }

    #[cfg(test)]
    pub fn name_of(&self, id: PropagatorId) -> &'static str {
        self.propagators[id.0 as usize].propagator.name()
    }

    /// Whether explaining a change with this cause takes only a few steps.
    pub fn is_cheap(&self, cause: Cause) -> bool {
        match cause {
            Cause::Decision | Cause::Assumption(_) => false,
            Cause::Peer(_) | Cause::Clause(_) => true,
            Cause::Deduction(id, _) | Cause::Refutation(id, _) => self.propagators[id.0 as usize].tier == Tier::Cheap,
        }
    }

    /// Adds to `facts` literals that held before `position` and rule out `gone`, some of the values lost there.
    pub fn explain(&mut self, position: Position, gone: Mask, facts: &mut Vec<Lit>) {
        let entry = *self.store.entry(position);
        self.explain_cause(entry.cause, entry.var.within(gone), position, facts);
    }

    /// Adds to `facts` true literals that cannot hold together, given the assumption that failed if one did.
    pub fn explain_conflict(&mut self, facts: &mut Vec<Lit>) {
        let (var, cause) = self.store.conflict;
        let last = var.within(self.store.domain(var));
        self.explain_cause(cause, last, self.store.end(), facts);
        facts.push(last);
    }

    fn explain_cause(&mut self, cause: Cause, gone: Lit, position: Position, facts: &mut Vec<Lit>) {
        let why = &mut Reason::new(&self.store, position, facts);
        match cause {
            Cause::Decision | Cause::Assumption(_) => {}
            Cause::Peer(peer) => why.cite(peer.within(gone.mask)),
            Cause::Clause(id) => {
                self.clauses.mark_used(id);
                self.clauses.literals(id).iter().filter(|lit| lit.var != gone.var).for_each(|&lit| why.cite(!lit));
            }
            Cause::Deduction(id, tag) => {
                let guarded = &mut self.propagators[id.0 as usize];
                self.stats.work += u64::from(guarded.work);
                why.cite(guarded.guard);
                guarded.propagator.explain(tag, gone, why);
            }
            Cause::Refutation(id, tag) => {
                let guarded = &mut self.propagators[id.0 as usize];
                self.stats.work += u64::from(guarded.work);
                guarded.propagator.explain_failure(tag, why);
            }
        }
    }
}
