//! The members that are chosen all differ, unless they may repeat, and literals tell which values they hold between them.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::is_single;
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};

/// A chosen member loses values that are taken or not held.
const BARRED: u32 = 0;
/// All values of a member are taken or not held, so it is not chosen.
const LEFT_OUT: u32 = 1;
/// A chosen member is fixed, so its value is held.
const HELD: u32 = 2;
/// No member can supply the value, so it is not held.
const MISSING: u32 = 3;
/// One member alone can supply a held value. The tag's index is 64 times the member plus the value.
const SUPPLIER: u32 = 4;
/// The member is chosen and fixed to a value that another has taken.
const CLASH: u32 = 5;
/// The chosen members outnumber their values.
const CROWDED: u32 = 6;

/// With more, a run costs as much as a pass over a graph.
const MANY_MEMBERS: usize = 32;

pub struct DistinctAmong {
    members: Vec<(Lit, Var)>,
    /// For each bit, whether a chosen member takes it. Empty if nobody asks, and otherwise covering every domain.
    held: Vec<Lit>,
    may_repeat: bool,
    /// Buffer: the positions of the members that may be chosen.
    live: Vec<u32>,
}

impl DistinctAmong {
    pub fn new(members: Vec<(Lit, Var)>, held: Vec<Lit>) -> Self {
        Self { live: vec![0; members.len()], members, held, may_repeat: false }
    }

    pub fn allowing_repeats(members: Vec<(Lit, Var)>, held: Vec<Lit>) -> Self {
        Self { may_repeat: true, ..Self::new(members, held) }
    }

    /// Cites, for each of `values`, that it is not held or that a member other than `except` took it.
    fn cite_barred(&self, mut values: Mask, except: usize, why: &mut Reason) {
        for bit in bits(values) {
            if let Some(&held) = self.held.get(bit as usize).filter(|&&held| why.is_false(held)) {
                why.cite(!held);
                values &= !(1 << bit);
            }
        }
        for (index, &(gate, var)) in self.members.iter().enumerate() {
            if values != 0 && index != except && why.is_true(gate) && why.fixed(var) & values != 0 {
                values &= !why.fixed(var);
                self.cite_member(index, why);
            }
        }
    }

    fn cite_member(&self, index: usize, why: &mut Reason) {
        why.cite(self.members[index].0);
        why.cite_domain(self.members[index].1);
    }

    /// A member cannot supply a value if it is not chosen, or has lost that value.
    fn cite_no_supplier(&self, bit: u32, except: Option<usize>, why: &mut Reason) {
        for (_, &(gate, var)) in self.members.iter().enumerate().filter(|&(index, _)| Some(index) != except) {
            why.cite_either(!gate, !var.is(bit));
        }
    }

    /// Each of `values` is held and has one possible supplier, which must then be chosen and take it.
    fn place_held(&self, store: &mut Store, values: Mask) -> Propagation {
        for (index, &(gate, var)) in self.members.iter().enumerate() {
            let supplied = store.domain(var) & values;
            if supplied != 0 && !store.is_false(gate) {
                let bit = supplied.trailing_zeros();
                let tag = Tag::new(SUPPLIER, index * 64 + bit as usize);
                store.narrow(gate, tag)?;
                store.narrow(var.is(bit), tag)?;
            }
        }
        Ok(())
    }
}

impl Propagator for DistinctAmong {
    fn interests(&self, lits: &mut Vec<Lit>) {
        for &(gate, var) in &self.members {
            lits.extend([if self.held.is_empty() { Lit::FALSE } else { gate }, var.within(!0)]);
        }
        lits.extend(self.held.iter().map(|held| held.var.within(!0)));
    }

    fn awaits(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.members.iter().map(|member| member.0));
    }

    fn tier(&self) -> Tier {
        if self.members.len() > MANY_MEMBERS { Tier::Costly } else { Tier::Middling }
    }

    /// The kinds of tag give the rules. Each follows from two facts: chosen members differ, and a value is held just
    /// if a chosen member takes it.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let (mut once, mut twice, mut taken, mut union, mut chosen): (Mask, Mask, Mask, Mask, u32) = (0, 0, 0, 0, 0);
        let mut count = 0;
        for (index, member) in (0..).zip(&self.members) {
            self.live[count] = index;
            count += usize::from(!store.is_false(member.0));
        }
        let live = || self.live[..count].iter().map(|&index| (index as usize, self.members[index as usize]));
        for (index, (gate, var)) in live() {
            let domain = store.domain(var);
            twice |= once & domain;
            once |= domain;
            if store.is_true(gate) {
                (union, chosen) = (union | domain, chosen + 1);
                if is_single(domain) {
                    if taken & domain != 0 && !self.may_repeat {
                        return Err(Conflict::Broken(Tag::new(CLASH, index)));
                    }
                    taken |= domain;
                    if let Some(&held) = self.held.get(domain.trailing_zeros() as usize).filter(|_| enforced) {
                        store.narrow(held, Tag::new(HELD, index))?;
                    }
                }
            }
        }
        if union.count_ones() < chosen && !self.may_repeat {
            return Err(Conflict::Broken(Tag::new(CROWDED, 0)));
        }
        if !enforced {
            return Ok(());
        }
        let (mut required, mut absent) = (0, 0);
        for (bit, &held) in self.held.iter().enumerate() {
            if once >> bit & 1 == 0 {
                store.narrow(!held, Tag::new(MISSING, bit))?;
            }
            required |= Mask::from(store.is_true(held)) << bit;
            absent |= Mask::from(store.is_false(held)) << bit;
        }
        let barred = if self.may_repeat { absent } else { taken | absent };
        for (index, (gate, var)) in live().filter(|_| barred != 0) {
            let domain = store.domain(var);
            if store.is_true(gate) {
                if !is_single(domain) {
                    store.narrow(var.within(!barred), Tag::new(BARRED, index))?;
                }
            } else if domain & !barred == 0 {
                store.narrow(!gate, Tag::new(LEFT_OUT, index))?;
            }
        }
        let lonely = required & !twice & !taken;
        if lonely == 0 { Ok(()) } else { self.place_held(store, lonely) }
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        (!self.may_repeat).then_some(())?;
        kernels::DistinctAmong::plan(planner, &self.members, &self.held)
    }

    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let index = tag.index();
        match tag.kind() {
            BARRED => {
                why.cite(self.members[index].0);
                self.cite_barred(gone.mask, index, why);
            }
            LEFT_OUT => {
                let var = self.members[index].1;
                let is_absent = |bit: u32| self.held.get(bit as usize).is_some_and(|&held| why.is_false(held));
                let absent = crate::mask::select(why.root(var) & !why.domain(var), is_absent);
                bits(absent).for_each(|bit| why.cite_either(!self.held[bit as usize], !var.is(bit)));
                why.cite(var.within(why.domain(var) | absent));
                self.cite_barred(why.domain(var), index, why);
            }
            HELD => self.cite_member(index, why),
            MISSING => self.cite_no_supplier(index as u32, None, why),
            SUPPLIER => {
                why.cite(self.held[index % 64]);
                self.cite_no_supplier(index as u32 % 64, Some(index / 64), why);
            }
            CLASH => {
                self.cite_member(index, why);
                self.cite_barred(why.domain(self.members[index].1), index, why);
            }
            _ => {
                // The first few members may be crowded already.
                let (mut union, mut chosen): (Mask, u32) = (0, 0);
                for (index, &(gate, var)) in self.members.iter().enumerate() {
                    if why.is_true(gate) && union.count_ones() >= chosen {
                        (union, chosen) = (union | why.domain(var), chosen + 1);
                        self.cite_member(index, why);
                    }
                }
            }
        }
    }
}
