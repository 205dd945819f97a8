//! Reading a board's history backwards, to keep only the deductions that later ones rest on.

use super::board::{Basis, Board, Chain, Deduction, LogEntry};
use super::reasoner::Care;
use super::repertoire::Repertoire;
use crate::fact::Fact;
use ninefold_engine::Mask;

/// What the deductions kept so far take as known.
pub struct Needs {
    /// For each unknown, the values that must have been ruled out.
    losses: Vec<Mask>,
    /// For each unknown, whether it must have been filled in.
    fillings: Vec<bool>,
}

impl Needs {
    pub fn new(repertoire: &Repertoire) -> Self {
        Self { losses: vec![0; repertoire.full.len()], fillings: vec![false; repertoire.full.len()] }
    }

    pub fn add(&mut self, repertoire: &Repertoire, fact: Fact) {
        self.losses[fact.unknown] |= repertoire.full[fact.unknown] & !fact.mask;
    }

    /// Notes that an unknown must have been filled in with the fact's value.
    pub fn add_filling(&mut self, repertoire: &Repertoire, fact: Fact) {
        self.add(repertoire, fact);
        self.fillings[fact.unknown] = true;
    }

    /// The needed part of a deduction that has just been rewound, if it has one. That part is then no longer needed.
    pub fn take(
        &mut self,
        LogEntry { mut deduction, filled, .. }: LogEntry,
        losses: &[(usize, Mask)],
    ) -> Option<Deduction> {
        let lost = |unknown: usize| losses.iter().filter(|loss| loss.0 == unknown).fold(0, |all, loss| all | loss.1);
        let is_contradiction = deduction.facts.is_empty();
        let is_narrowed = matches!(deduction.basis, Basis::Reasoner(_));
        deduction.facts.retain_mut(|fact| {
            let wanted = self.losses[fact.unknown];
            let fills = filled.contains(&fact.unknown) && std::mem::take(&mut self.fillings[fact.unknown]);
            if wanted & lost(fact.unknown) == 0 && !fills {
                return false;
            }
            if is_narrowed && !fills {
                fact.mask |= !wanted;
            }
            self.losses[fact.unknown] &= fact.mask;
            true
        });
        (is_contradiction || !deduction.facts.is_empty()).then_some(deduction)
    }

    /// Notes what a kept deduction rests on.
    pub fn add_premises(
        &mut self,
        repertoire: &Repertoire,
        deduction: &Deduction,
        premises: impl IntoIterator<Item = Fact>,
    ) {
        for premise in premises {
            if deduction.is_routine() { self.add_filling(repertoire, premise) } else { self.add(repertoire, premise) }
        }
    }
}

/// The chain in a broken board's log from position `first`, which is the supposition.
pub fn chain(repertoire: &mut Repertoire, mut board: Board, first: usize, care: Care) -> Chain {
    let (mut needs, mut links) = (Needs::new(repertoire), Vec::new());
    let supposition = board.log[first].deduction.clone();
    while board.log.len() > first + 1
        && let Some((done, losses)) = board.rewind()
    {
        if let Some(link) = needs.take(done, &losses) {
            let premises = repertoire.premises(&link, &board, care);
            needs.add_premises(repertoire, &link, premises);
            links.push(link);
        }
    }
    supposition.facts.iter().for_each(|fact| needs.losses[fact.unknown] &= fact.mask);
    links.push(supposition);
    links.reverse();
    let premises =
        needs.losses.iter().enumerate().filter(|entry| *entry.1 != 0).map(|(unknown, lost)| Fact::new(unknown, !lost));
    Chain { links, premises: premises.collect() }
}
