//! The domains, and the trail that can undo and account for every change to them.

use super::clauses::ClauseId;
use crate::mask::is_single;
use crate::propagators::{Conflict, Propagation, PropagatorId, Tag};
use crate::{Lit, Mask, Var};

/// A place on the trail. Place 0 is a sentinel that stands for all that holds at the root.
pub type Position = u32;

/// Why a domain shrank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A guess, or a fact of the root.
    Decision,
    /// The assumption with this index.
    Assumption(u32),
    /// A variable that must differ took the value.
    Peer(Var),
    /// The other literals of the clause were false.
    Clause(ClauseId),
    /// A propagator whose guard held deduced it.
    Deduction(PropagatorId, Tag),
    /// A propagator could not be satisfied, so its guard is false.
    Refutation(PropagatorId, Tag),
}

/// One change of one domain.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub old: Mask,
    pub var: Var,
    /// The variable's change before this one.
    pub previous: Position,
    pub level: u32,
    pub cause: Cause,
}

/// Domains at some moment, present or past. None is empty.
pub trait View {
    fn domain(&self, var: Var) -> Mask;

    #[inline]
    fn is_true(&self, lit: Lit) -> bool {
        self.domain(lit.var) & !lit.mask == 0
    }

    #[inline]
    fn is_false(&self, lit: Lit) -> bool {
        self.domain(lit.var) & lit.mask == 0
    }

    /// The domain if it has one value, and otherwise nothing.
    #[inline]
    fn fixed(&self, var: Var) -> Mask {
        let domain = self.domain(var);
        if is_single(domain) { domain } else { 0 }
    }
}

impl View for [Mask] {
    #[inline]
    fn domain(&self, var: Var) -> Mask {
        self[var.index()]
    }
}

#[derive(Clone, Copy, Default)]
struct History {
    /// Values that went and that nobody has been told of yet.
    unannounced: Mask,
    latest: Position,
}

pub struct Store {
    domains: Vec<Mask>,
    /// The domains of level 0, as of the last time that it was left.
    roots: Vec<Mask>,
    histories: Vec<History>,
    trail: Vec<Entry>,
    /// Where each level above the root begins.
    level_starts: Vec<Position>,
    announced: usize,
    /// The propagator that is running.
    pub actor: PropagatorId,
    /// The variable whose last values were about to go at the latest conflict, and why.
    pub conflict: (Var, Cause),
}

impl View for Store {
    #[inline]
    fn domain(&self, var: Var) -> Mask {
        self.domains[var.index()]
    }
}

impl Store {
    /// Variables that start out fixed count as changes, so that their peers hear of them.
    pub fn new(domains: Vec<Mask>) -> Self {
        let sentinel = Entry { old: !0, var: Var::CONSTANT, previous: 0, level: 0, cause: Cause::Decision };
        let mut trail = Vec::with_capacity(4 * domains.len());
        trail.push(sentinel);
        let mut histories = vec![History::default(); domains.len()];
        for (index, &domain) in domains.iter().enumerate().filter(|&(_, &domain)| is_single(domain)) {
            histories[index].unannounced = !domain;
            trail.push(Entry { var: Var(index as u32), ..sentinel });
        }
        Self {
            roots: domains.clone(),
            domains,
            histories,
            trail,
            level_starts: Vec::new(),
            announced: 1,
            actor: PropagatorId(0),
            conflict: (Var::CONSTANT, Cause::Decision),
        }
    }

    pub fn domains(&self) -> &[Mask] {
        &self.domains
    }

    pub fn roots(&self) -> &[Mask] {
        &self.roots
    }

    #[inline]
    pub fn root(&self, var: Var) -> Mask {
        self.roots[var.index()]
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// Where `level`, which is above the root, begins.
    pub fn level_start(&self, level: u32) -> Position {
        self.level_starts[level as usize - 1]
    }

    pub fn end(&self) -> Position {
        self.trail.len() as Position
    }

    #[inline]
    pub fn entry(&self, position: Position) -> &Entry {
        &self.trail[position as usize]
    }

    /// The domain of `var` just before the change at `position`.
    #[inline]
    pub fn domain_before(&self, var: Var, position: Position) -> Mask {
        let (mut domain, mut at) = (self.domain(var), self.histories[var.index()].latest);
        while at >= position {
            let entry = self.entry(at);
            (domain, at) = (entry.old, entry.previous);
        }
        domain
    }

    /// The change that removed the last of `gone`, all of which `var` now lacks.
    #[inline]
    pub fn lost_at(&self, var: Var, gone: Mask) -> Position {
        let mut at = self.histories[var.index()].latest;
        while at != 0 && self.entry(at).old & gone == 0 {
            at = self.entry(at).previous;
        }
        at
    }

    /// Makes `lit` hold, as a deduction of the running propagator.
    #[inline]
    pub fn narrow(&mut self, lit: Lit, tag: Tag) -> Propagation {
        self.impose(lit, Cause::Deduction(self.actor, tag))
    }

    /// Makes `lit` hold. If it is false, the domain stays as it is and the conflict is noted.
    #[inline]
    pub fn impose(&mut self, lit: Lit, cause: Cause) -> Propagation {
        let old = self.domain(lit.var);
        let new = old & lit.mask;
        if new == old {
            return Ok(());
        }
        if new == 0 {
            self.conflict = (lit.var, cause);
            return Err(Conflict::Wipeout);
        }
        self.domains[lit.var.index()] = new;
        let (level, end) = (self.level(), self.end());
        let history = &mut self.histories[lit.var.index()];
        history.unannounced |= old ^ new;
        let previous = std::mem::replace(&mut history.latest, end);
        self.trail.push(Entry { old, var: lit.var, previous, level, cause });
        Ok(())
    }

    /// The next changed variable, with all that it lost since it was last announced.
    #[inline]
    pub fn next_change(&mut self) -> Option<(Var, Mask)> {
        while let Some(entry) = self.trail.get(self.announced) {
            self.announced += 1;
            let gone = std::mem::take(&mut self.histories[entry.var.index()].unannounced);
            if gone != 0 {
                return Some((entry.var, gone));
            }
        }
        None
    }

    /// Opens a level. Every change must have been announced.
    pub fn open_level(&mut self) {
        if self.level() == 0 {
            // Facts of the root are never undone or explained, so they leave the trail.
            for entry in self.trail.drain(1..) {
                self.roots[entry.var.index()] = self.domains[entry.var.index()];
                self.histories[entry.var.index()].latest = 0;
            }
            self.announced = 1;
        }
        self.level_starts.push(self.end());
    }

    /// Undoes all levels above `level`, calling `undone` with each changed variable and the domain that it leaves.
    #[inline]
    pub fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Var, Mask)) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        for entry in self.trail[start as usize..].iter().rev() {
            undone(entry.var, std::mem::replace(&mut self.domains[entry.var.index()], entry.old));
            self.histories[entry.var.index()] = History { unannounced: 0, latest: entry.previous };
        }
        self.trail.truncate(start as usize);
        self.level_starts.truncate(level as usize);
        self.announced = start as usize;
    }

    /// Gives values back to a variable at the root. Nothing may have been deduced from their loss.
    pub fn reopen(&mut self, var: Var, domain: Mask) {
        self.domains[var.index()] = domain;
        self.roots[var.index()] = domain;
        self.histories[var.index()].unannounced = 0;
    }
}
