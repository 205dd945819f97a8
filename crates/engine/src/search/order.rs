//! What the learning search guesses next: an active variable, at the value that it last had. That is VSIDS with
//! phase saving.

use crate::mask::{is_single, lowest_from};
use crate::state::{Store, View};
use crate::{Lit, Mask, Var};

/// Each conflict counts this much more than the one before: MiniSat's decay of 0.95.
const BUMP_FACTOR: f64 = 1.05;
const RESCALE_ABOVE: f64 = 1e100;
/// How far down the heap to look for a variable that makes up for less activity with fewer values.
const RIVALS: usize = 32;
const ABSENT: u32 = u32::MAX;

pub struct VarOrder {
    activities: Vec<f64>,
    bump: f64,
    /// A binary max-heap by activity, which holds at least every open variable.
    heap: Vec<Var>,
    places: Vec<u32>,
    phases: Vec<Mask>,
}

impl VarOrder {
    /// Starts in the order of `scores`, which the first conflicts soon outweigh.
    pub fn new(scores: &[f32], phases: &[Mask]) -> Self {
        let most = f64::from(scores.iter().copied().fold(1.0, f32::max));
        Self {
            activities: scores.iter().map(|&score| f64::from(score) / most).collect(),
            bump: 1.0,
            heap: Vec::with_capacity(scores.len()),
            places: vec![ABSENT; scores.len()],
            phases: phases.to_vec(),
        }
    }

    /// Takes in every open variable, after backtracking that this order did not see.
    pub fn refill(&mut self, store: &Store) {
        for var in (0..self.places.len() as u32).map(Var).filter(|&var| !is_single(store.root(var))) {
            self.insert(var);
        }
    }

    /// Notes that backtracking widens `var` from `domain`.
    #[inline]
    pub fn release(&mut self, var: Var, domain: Mask) {
        if is_single(domain) {
            self.phases[var.index()] = domain;
            self.insert(var);
        }
    }

    pub fn bump(&mut self, var: Var) {
        self.activities[var.index()] += self.bump;
        if self.places[var.index()] != ABSENT {
            self.sift_up(var, self.places[var.index()] as usize);
        }
    }

    pub fn decay(&mut self) {
        self.bump *= BUMP_FACTOR;
        if self.bump > RESCALE_ABOVE {
            self.activities.iter_mut().for_each(|activity| *activity /= RESCALE_ABOVE);
            self.bump /= RESCALE_ABOVE;
        }
    }

    /// A guess, unless every variable is fixed. If it `divides_by_domain`, activity counts for each value of the domain.
    pub fn choose(&mut self, store: &Store, divides_by_domain: bool) -> Option<Lit> {
        while is_single(store.domain(*self.heap.first()?)) {
            self.places[self.heap.swap_remove(0).index()] = ABSENT;
            if let Some(&moved) = self.heap.first() {
                self.sift_down(moved);
            }
        }
        let size = |var: Var| store.domain(var).count_ones();
        let merit = |&var: &Var| (self.activities[var.index()] / f64::from(size(var))).to_bits();
        let rivals = if divides_by_domain && size(self.heap[0]) > 2 { RIVALS } else { 1 };
        let var = self.heap.iter().take(rivals).copied().filter(|&var| size(var) > 1).max_by_key(merit)?;
        Some(var.within(lowest_from(store.domain(var), self.phases[var.index()])))
    }

    #[inline]
    fn insert(&mut self, var: Var) {
        if self.places[var.index()] == ABSENT {
            self.heap.push(var);
            self.sift_up(var, self.heap.len() - 1);
        }
    }

    fn activity_at(&self, place: usize) -> f64 {
        self.activities[self.heap[place].index()]
    }

    fn put(&mut self, var: Var, place: usize) {
        self.heap[place] = var;
        self.places[var.index()] = place as u32;
    }

    fn sift_up(&mut self, var: Var, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activities[var.index()] {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    fn sift_down(&mut self, var: Var) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= self.activities[var.index()] {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(var, place);
    }
}
