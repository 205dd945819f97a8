//! Which propagators are due to run.

use crate::lists::Lists;
use crate::propagators::{PropagatorId, Tier};
use crate::{Lit, Mask, Var};

/// Up to 64 propagators of one tier, with consecutive ids. They take turns.
#[derive(Clone, Copy)]
struct Bank {
    due: u64,
    /// Those whose guards have been seen to be false.
    dormant: u64,
    first: u32,
    turn: u32,
}

/// Some members of one bank wake when a variable loses one of `values`, unless it still has one of `unless`.
#[derive(Clone, Copy)]
struct Subscription {
    values: Mask,
    unless: Mask,
    members: u64,
    bank: u32,
}

/// Earlier banks go first, so that cheap propagators finish before a costly one starts.
pub struct Agenda {
    banks: Vec<Bank>,
    /// No earlier bank has a propagator due.
    first_due: usize,
    subscriptions: Lists<Subscription>,
    /// For each dormant propagator, oldest first: the level at which it became so, its bank, and its bit there.
    dormant: Vec<(u32, u32, u64)>,
}

impl Agenda {
    /// Takes each propagator's tier, in rising order, and two lists of `interests` for each: the literals whose
    /// losses wake it, and those whose truth does. All start out due.
    pub fn new(domains: &[Mask], tiers: impl Iterator<Item = Tier>, interests: &Lists<Lit>) -> Self {
        let mut banks: Vec<Bank> = Vec::new();
        let mut keyed: Vec<(u32, Subscription)> = Vec::with_capacity(4 * domains.len());
        let mut latest = vec![usize::MAX; domains.len()];
        let mut current = None;
        for (id, tier) in tiers.enumerate() {
            if current.replace(tier) != Some(tier) || banks.last().is_some_and(|bank| bank.due == !0) {
                banks.push(Bank { due: 0, dormant: 0, first: id as u32, turn: 0 });
            }
            let bank = banks.len() - 1;
            let member = 1 << (id as u32 - banks[bank].first);
            banks[bank].due |= member;
            let bank = bank as u32;
            let mut subscribe = |var: Var, values: Mask, unless: Mask| {
                let domain = domains[var.index()];
                let (values, unless) = (values & domain, unless & domain);
                if values == 0 || crate::mask::is_single(domain) {
                    return;
                }
                match keyed.get_mut(latest[var.index()]) {
                    Some((_, same)) if (same.bank, same.values, same.unless) == (bank, values, unless) => {
                        same.members |= member
                    }
                    _ => {
                        latest[var.index()] = keyed.len();
                        keyed.push((var.0, Subscription { values, unless, members: member, bank }));
                    }
                }
            };
            interests.get(2 * id).iter().for_each(|lit| subscribe(lit.var, lit.mask, 0));
            interests.get(2 * id + 1).iter().for_each(|lit| subscribe(lit.var, !lit.mask, !lit.mask));
        }
        Self { banks, first_due: 0, dormant: Vec::new(), subscriptions: Lists::grouped(domains.len(), &keyed) }
    }

    #[inline]
    pub fn wake(&mut self, var: Var, gone: Mask, left: Mask) {
        let subscriptions = self.subscriptions.get(var.index());
        let Some(first) = subscriptions.first() else { return };
        self.first_due = self.first_due.min(first.bank as usize);
        for subscription in subscriptions {
            let woken = if (subscription.values & gone != 0) & (subscription.unless & left == 0) {
                subscription.members
            } else {
                0
            };
            self.banks[subscription.bank as usize].due |= woken;
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<PropagatorId> {
        while let Some(bank) = self.banks.get_mut(self.first_due) {
            bank.due &= !bank.dormant;
            if bank.due != 0 {
                let member = (bank.due.rotate_right(bank.turn).trailing_zeros() + bank.turn) % 64;
                bank.due &= !(1 << member);
                bank.turn = member + 1;
                return Some(PropagatorId(bank.first + member));
            }
            self.first_due += 1;
        }
        None
    }

    /// Leaves out the propagator that was popped last, until `level` is undone.
    #[inline]
    pub fn shelve(&mut self, level: u32) {
        let bank = &mut self.banks[self.first_due];
        bank.dormant |= 1 << (bank.turn - 1);
        self.dormant.push((level, self.first_due as u32, 1 << (bank.turn - 1)));
    }

    /// Nothing is due at the fixed point of an earlier level.
    pub fn backtrack(&mut self, level: u32) {
        while let Some((_, bank, member)) = self.dormant.pop_if(|entry| entry.0 > level) {
            self.banks[bank as usize].dormant &= !member;
        }
        for bank in &mut self.banks[self.first_due..] {
            bank.due = 0;
        }
        self.first_due = self.banks.len();
    }
}
