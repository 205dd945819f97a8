//! Clauses over multi-valued literals, with two watched literals each.
//!
//! The first two literals of a clause are watched. One that excludes a single value waits for that value to be taken;
//! any other waits for the loss of one value of its mask, and then moves on to the next. An awaited event that has
//! happened did so no earlier than the clause became true or unit.

use super::store::{Cause, Store, View};
use crate::mask::top;
use crate::propagators::Propagation;
use crate::{Lit, Mask, Var, bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClauseId(u32);

/// Whether a clause may be forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is part of the problem, or rules out solutions that were reported.
    Required,
    /// It follows from the others. Its glue is the number of levels that it spanned.
    Learnt { glue: u16 },
}

/// Learnt clauses of this glue or less are the last to be forgotten, used or not.
const PRECIOUS_GLUE: u16 = 2;
/// The work of one visit to a watch.
const WATCH_WORK: u64 = 6;

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    len: u32,
    origin: Origin,
    /// Whether it took part in a conflict since clauses were last forgotten.
    used: bool,
}

impl Header {
    fn span(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// The blocker is another literal of the clause: while it is true, the clause need not be fetched.
#[derive(Clone, Copy)]
struct Watch {
    blocker_mask: Mask,
    blocker_var: Var,
    clause: ClauseId,
}

#[derive(Clone, Copy, Default)]
struct Watched {
    /// The values whose loss may be watched.
    losses: Mask,
    /// The values whose being taken may be watched.
    takings: Mask,
    first_list: u32,
}

/// For each value of each variable that a clause watches, a list for its loss and then one for its being taken.
#[derive(Default)]
struct Watches {
    vars: Vec<Watched>,
    lists: Vec<Vec<Watch>>,
}

impl Watches {
    /// Watches `lit`, if need be through one of the values that it has in `domain`.
    #[inline]
    fn add(&mut self, store: &Store, lit: Lit, domain: Mask, blocker: Lit, clause: ClauseId) {
        let (watched, root) = (&mut self.vars[lit.var.index()], store.root(lit.var));
        if watched.losses | watched.takings == 0 {
            watched.first_list = self.lists.len() as u32;
            self.lists.resize_with(self.lists.len() + 2 * (top(root) as usize + 1), Vec::new);
        }
        let falsifiers = root & !lit.mask;
        let list = if falsifiers.is_power_of_two() {
            watched.takings |= falsifiers;
            2 * falsifiers.trailing_zeros() + 1
        } else {
            let bit = top(domain & lit.mask);
            watched.losses |= 1 << bit;
            2 * bit
        };
        let watch = Watch { blocker_mask: blocker.mask, blocker_var: blocker.var, clause };
        self.lists[(watched.first_list + list) as usize].push(watch);
    }
}

pub struct Clauses {
    headers: Vec<Header>,
    arena: Vec<Lit>,
    watches: Watches,
    learnt: usize,
    learnt_literals: usize,
}

impl Clauses {
    pub fn new(var_count: usize) -> Self {
        let watches = Watches { vars: vec![Watched::default(); var_count], lists: Vec::new() };
        Self { headers: Vec::new(), arena: Vec::new(), watches, learnt: 0, learnt_literals: 0 }
    }

    pub fn learnt_count(&self) -> usize {
        self.learnt
    }

    pub fn learnt_literals(&self) -> usize {
        self.learnt_literals
    }

    pub fn literals(&self, id: ClauseId) -> &[Lit] {
        &self.arena[self.headers[id.0 as usize].span()]
    }

    pub fn mark_used(&mut self, id: ClauseId) {
        self.headers[id.0 as usize].used = true;
    }

    /// Adds a clause of two or more literals on different variables, none false at the root. It deduces nothing now.
    /// If some are false, those that became so last are watched, since backtracking frees them first.
    pub fn add(&mut self, store: &Store, lits: &[Lit], origin: Origin) -> ClauseId {
        let id = ClauseId(self.headers.len() as u32);
        let header = Header { start: self.arena.len() as u32, len: lits.len() as u32, origin, used: true };
        self.headers.push(header);
        if origin != Origin::Required {
            self.learnt += 1;
            self.learnt_literals += lits.len();
        }
        self.arena.extend_from_slice(lits);
        let lits = &mut self.arena[header.span()];
        let false_since = |lit: Lit| if store.is_false(lit) { store.lost_at(lit.var, lit.mask) } else { u32::MAX };
        for slot in 0..2 {
            if store.is_false(lits[slot]) {
                let latest = (slot..lits.len()).max_by_key(|&index| false_since(lits[index])).unwrap_or(slot);
                lits.swap(slot, latest);
            }
        }
        for (lit, other) in [(lits[0], lits[1]), (lits[1], lits[0])] {
            let domain = if store.is_false(lit) { store.entry(false_since(lit)).old } else { store.domain(lit.var) };
            self.watches.add(store, lit, domain, other, id);
        }
        id
    }

    /// Adds a clause on different variables at the root, leaving out what the root settles.
    pub fn add_at_root(&mut self, store: &mut Store, lits: &mut Vec<Lit>, origin: Origin) -> Propagation {
        if lits.iter().any(|&lit| store.is_true(lit)) {
            return Ok(());
        }
        lits.retain(|&lit| !store.is_false(lit));
        if lits.len() < 2 {
            return store.impose(lits.first().copied().unwrap_or(Lit::FALSE), Cause::Decision);
        }
        self.add(store, lits, origin);
        Ok(())
    }

    /// Visits the clauses that watch the loss of a value in `gone`, or the taking of `taken`.
    #[inline]
    pub fn propagate(&mut self, store: &mut Store, var: Var, gone: Mask, taken: Mask, work: &mut u64) -> Propagation {
        let watched = self.watches.vars[var.index()];
        for bit in bits(gone & watched.losses | taken & watched.takings) {
            let index = (watched.first_list + 2 * bit) as usize + (taken >> bit & 1) as usize;
            let mut list = std::mem::take(&mut self.watches.lists[index]);
            *work += WATCH_WORK * list.len() as u64;
            let step = self.visit(store, var, &mut list);
            self.watches.lists[index] = list;
            step?;
        }
        Ok(())
    }

    /// Moves each watch of a list of `var` to a literal that is not false, or else makes its clause deduce. A clause
    /// watches its slots 0 and 1. Whichever woke is put in slot 1, so a deduced literal is in slot 0. On exit the list has
    /// the watches that did not move, and after a conflict those that were not visited too.
    fn visit(&mut self, store: &mut Store, var: Var, list: &mut Vec<Watch>) -> Propagation {
        let mut kept = 0;
        for index in 0..list.len() {
            let watch = list[index];
            list[kept] = watch;
            if store.is_true(watch.blocker_var.within(watch.blocker_mask)) {
                kept += 1;
                continue;
            }
            let lits = &mut self.arena[self.headers[watch.clause.0 as usize].span()];
            if lits[0].var == var {
                lits.swap(0, 1);
            }
            let other = lits[0];
            if store.is_true(other) {
                list[kept] = Watch { blocker_mask: other.mask, blocker_var: other.var, ..watch };
                kept += 1;
            } else if let Some(found) = lits[1..].iter().position(|&lit| !store.is_false(lit)) {
                lits.swap(1, found + 1);
                self.watches.add(store, lits[1], store.domain(lits[1].var), other, watch.clause);
            } else {
                kept += 1;
                if let Err(fault) = store.impose(other, Cause::Clause(watch.clause)) {
                    list.drain(kept..=index);
                    return Err(fault);
                }
            }
        }
        list.truncate(kept);
        Ok(())
    }

    /// At the root, forgets all but the `keep` most promising learnt clauses.
    pub fn forget(&mut self, store: &mut Store, keep: usize) -> Propagation {
        let rank = |header: &Header| match header.origin {
            Origin::Learnt { glue } => Some((!header.used && glue > PRECIOUS_GLUE, glue, u32::MAX - header.start)),
            Origin::Required => None,
        };
        let mut ranks: Vec<_> = self.headers.iter().filter_map(rank).collect();
        if ranks.len() <= keep {
            return Ok(());
        }
        let limit = *ranks.select_nth_unstable(keep).1;
        self.rebuild(store, |header, _| rank(header).is_none_or(|rank| rank < limit))
    }

    /// At the root, drops every clause that speaks of `var`.
    pub fn drop_mentions(&mut self, store: &mut Store, var: Var) -> Propagation {
        self.rebuild(store, |_, lits| lits.iter().all(|lit| lit.var != var))
    }

    /// Compacts the arena. Ids change, which is safe at the root because its facts are never explained.
    fn rebuild(&mut self, store: &mut Store, keep: impl Fn(&Header, &[Lit]) -> bool) -> Propagation {
        let (headers, arena) = (std::mem::take(&mut self.headers), std::mem::take(&mut self.arena));
        self.arena.reserve(arena.len());
        self.watches.lists.iter_mut().for_each(Vec::clear);
        (self.learnt, self.learnt_literals) = (0, 0);
        let mut lits = Vec::new();
        for header in headers.iter().filter(|header| keep(header, &arena[header.span()])) {
            lits.clear();
            lits.extend_from_slice(&arena[header.span()]);
            self.add_at_root(store, &mut lits, header.origin)?;
        }
        self.headers.iter_mut().for_each(|header| header.used = false);
        Ok(())
    }
}

/// Joins literals on the same variable, so that a clause has each variable once.
pub fn merge_literals(lits: &mut Vec<Lit>) {
    lits.sort_unstable_by_key(|lit| lit.var);
    lits.dedup_by(|later, earlier| {
        let same = later.var == earlier.var;
        if same {
            earlier.mask |= later.mask;
        }
        same
    });
}
