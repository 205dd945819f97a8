//! What the learning search guesses next: the value that recent conflicts were most about. That is VSIDS over "this
//! variable takes this value", as a SAT solver would have it with a Boolean for each.

use crate::mask::{is_single, lowest_from, top};
use crate::state::{Store, View};
use crate::{Lit, Mask, Var, bits};

/// Each conflict counts this much more than the one before: MiniSat's decay of 0.95.
const BUMP_FACTOR: f64 = 1.05;
const RESCALE_ABOVE: f64 = 1e100;
/// A variable with more values is mostly known by its bounds, which say little for any one value. So those share a bump.
const WIDE: u32 = 16;
const ABSENT: u32 = u32::MAX;

/// A value of a variable, by its place in [`ValueOrder::values`].
type ValueId = u32;

#[derive(Clone, Copy)]
struct Value {
    var: Var,
    bit: u32,
    /// In the heap.
    place: u32,
    activity: f64,
}

#[derive(Clone, Copy)]
struct Variable {
    /// Where its bit 0 is, or would be.
    first: ValueId,
    /// The bits that have an activity. Two values are one question, so then only the higher has.
    ranked: Mask,
    /// Those of them that are in the heap.
    queued: Mask,
    /// The value that it last had, if any.
    phase: Mask,
}

pub struct ValueOrder {
    values: Vec<Value>,
    vars: Vec<Variable>,
    bump: f64,
    /// A binary max-heap by activity, which holds at least every value that is worth a guess.
    heap: Vec<ValueId>,
}

impl ValueOrder {
    /// Starts in the order of `scores`, which the first conflicts soon outweigh.
    pub fn new(scores: &[f32], phases: &[Mask], roots: &[Mask]) -> Self {
        let most = f64::from(scores.iter().copied().fold(1.0, f32::max));
        let (mut values, mut vars) = (Vec::new(), Vec::with_capacity(roots.len()));
        for (((var, &root), &score), &phase) in (0..).map(Var).zip(roots).zip(scores).zip(phases) {
            let ranked = if root.count_ones() > 2 { root } else { 1 << top(root) };
            let first = (values.len() as ValueId).wrapping_sub(ranked.trailing_zeros());
            vars.push(Variable { first, ranked, queued: 0, phase });
            let activity = f64::from(score) / most;
            values.extend((ranked.trailing_zeros()..=top(ranked)).map(|bit| Value {
                var,
                bit,
                place: ABSENT,
                activity,
            }));
        }
        Self { values, vars, bump: 1.0, heap: Vec::new() }
    }

    /// Takes in every open variable, after backtracking that this order did not see.
    pub fn refill(&mut self, store: &Store) {
        for var in (0..self.vars.len() as u32).map(Var).filter(|&var| !is_single(store.root(var))) {
            self.enqueue(var);
        }
    }

    /// Notes that backtracking widens `var` from `domain`.
    #[inline]
    pub fn release(&mut self, var: Var, domain: Mask) {
        if is_single(domain) {
            self.vars[var.index()].phase = domain;
        }
        self.enqueue(var);
    }

    /// Notes that a conflict needed the loss of `lost`, of the values in `root`. The loss of all but one is about that one.
    pub fn bump(&mut self, var: Var, lost: Mask, root: Mask) {
        let Variable { first, ranked, .. } = self.vars[var.index()];
        let values = [ranked, root & !lost].into_iter().find(|&values| is_single(values)).unwrap_or(lost);
        let bump = self.bump / f64::from(if root.count_ones() > WIDE { values.count_ones() } else { 1 });
        for id in bits(values & ranked).map(|bit| first.wrapping_add(bit)) {
            let value = &mut self.values[id as usize];
            value.activity += bump;
            if value.place != ABSENT {
                let place = value.place as usize;
                self.sift_up(id, place);
            }
        }
    }

    pub fn decay(&mut self) {
        self.bump *= BUMP_FACTOR;
        if self.bump > RESCALE_ABOVE {
            self.values.iter_mut().for_each(|value| value.activity /= RESCALE_ABOVE);
            self.bump /= RESCALE_ABOVE;
        }
    }

    /// A guess, unless every variable is fixed. With `follows_phases`, a variable takes the value that it last had if it
    /// can, which leads towards solutions. Otherwise it takes the active value, which leads to short proofs.
    pub fn choose(&mut self, store: &Store, follows_phases: bool) -> Option<Lit> {
        loop {
            let Value { var, bit, .. } = self.values[*self.heap.first()? as usize];
            let (domain, Variable { ranked, phase, .. }) = (store.domain(var), self.vars[var.index()]);
            if is_single(domain) || domain >> bit & 1 == 0 {
                self.pop();
            } else if is_single(ranked) {
                return Some(var.within(lowest_from(domain, phase)));
            } else {
                return Some(if follows_phases && domain & phase != 0 { var.within(phase) } else { var.is(bit) });
            }
        }
    }

    #[inline]
    fn enqueue(&mut self, var: Var) {
        let Variable { first, ranked, queued, .. } = self.vars[var.index()];
        self.vars[var.index()].queued = ranked;
        for id in bits(ranked & !queued).map(|bit| first.wrapping_add(bit)) {
            self.heap.push(id);
            self.sift_up(id, self.heap.len() - 1);
        }
    }

    fn pop(&mut self) {
        let value = &mut self.values[self.heap.swap_remove(0) as usize];
        value.place = ABSENT;
        self.vars[value.var.index()].queued &= !(1 << value.bit);
        if let Some(&moved) = self.heap.first() {
            self.sift_down(moved);
        }
    }

    fn activity_at(&self, place: usize) -> f64 {
        self.values[self.heap[place] as usize].activity
    }

    fn put(&mut self, id: ValueId, place: usize) {
        self.heap[place] = id;
        self.values[id as usize].place = place as u32;
    }

    fn sift_up(&mut self, id: ValueId, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.values[id as usize].activity {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(id, place);
    }

    fn sift_down(&mut self, id: ValueId) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= self.values[id as usize].activity {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(id, place);
    }
}
