//! What a player knows so far, and how each part of it was found.

use super::Technique;
use super::argument::Argument;
use crate::fact::Fact;
use ninefold_engine::Mask;
use std::rc::Rc;

/// One act of reasoning.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub technique: Technique,
    /// The pieces of the puzzle that it uses.
    pub pieces: Vec<usize>,
    /// What it concludes. Nothing at all means a contradiction.
    pub facts: Vec<Fact>,
    pub basis: Basis,
}

/// Why a deduction holds.
#[derive(Clone, Debug)]
pub enum Basis {
    /// It opens a chain.
    Supposed,
    /// It is bookkeeping that goes without saying, and follows from these facts.
    Routine(Vec<Fact>),
    /// This unknown has no value left.
    Emptied(usize),
    /// It follows from `premises`. The technique says what `unknowns` and `values` are.
    Pattern { premises: Vec<Fact>, unknowns: Vec<usize>, values: Mask },
    /// The reasoner with this index found it, and can say from what.
    Reasoner(usize),
    /// It brings its own premises and words.
    Argument(Rc<Argument>),
    /// Its opposite leads to a contradiction.
    Chain(Rc<Chain>),
    /// A search met so many dead ends in ruling out its opposite.
    Search(u64),
}

/// A proof that a supposition is wrong.
#[derive(Clone, Debug)]
pub struct Chain {
    /// From the supposition to the contradiction.
    pub links: Vec<Deduction>,
    /// What it takes as known.
    pub premises: Vec<Fact>,
}

impl Deduction {
    /// Bookkeeping, which goes without saying.
    pub fn routine(technique: Technique, piece: usize, facts: Vec<Fact>, premises: Vec<Fact>) -> Self {
        Self { technique, pieces: vec![piece], facts, basis: Basis::Routine(premises) }
    }

    /// The unknowns of its pattern, if it has one.
    pub fn spots(&self) -> &[usize] {
        if let Basis::Pattern { unknowns, .. } = &self.basis { unknowns } else { &[] }
    }

    /// Whether its conclusion is told by the values that it rules out.
    pub fn rules_out(&self) -> bool {
        matches!((&self.basis, self.facts.first()), (Basis::Pattern { values, .. }, Some(fact)) if fact.mask == !values)
    }

    pub fn is_routine(&self) -> bool {
        matches!(self.basis, Basis::Routine(_))
    }
}

impl Chain {
    /// How many links there are to read, those of inner chains included.
    pub fn length(&self) -> usize {
        let length = |link: &Deduction| match &link.basis {
            Basis::Supposed | Basis::Routine(_) => 0,
            Basis::Chain(inner) => inner.length() + 1,
            _ => 1,
        };
        self.links.iter().map(length).sum()
    }
}

/// A deduction that has been made.
#[derive(Clone, Debug)]
pub struct LogEntry {
    pub deduction: Deduction,
    /// Where its losses start on the trail.
    pub start: usize,
    /// The unknowns that it filled in.
    pub filled: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub domains: Vec<Mask>,
    /// A digit whose other candidates were merely struck out is not filled in until a step says so.
    pub filled: Vec<bool>,
    /// Each loss of values, oldest first.
    pub trail: Vec<(usize, Mask)>,
    pub log: Vec<LogEntry>,
    /// For each unknown, the length of the trail just after its latest loss.
    changed_at: Vec<usize>,
    /// For each unknown, whether bookkeeping never fills it in.
    awaits_step: Rc<[bool]>,
    /// Unknowns that are filled in and await their bookkeeping.
    pub untidy: Vec<usize>,
    /// How much of the trail has had its bookkeeping.
    pub tidied: usize,
    /// Whether the log ends in a contradiction.
    pub is_broken: bool,
}

impl Board {
    pub fn new(domains: Vec<Mask>, awaits_step: Rc<[bool]>) -> Self {
        let (filled, changed_at) = (vec![false; domains.len()], vec![0; domains.len()]);
        Self { domains, filled, changed_at, awaits_step, ..Self::default() }
    }

    /// The same board with no history.
    pub fn afresh(&self) -> Self {
        let new = Self::new(self.domains.clone(), self.awaits_step.clone());
        Self { filled: self.filled.clone(), is_broken: self.is_broken, ..new }
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.domains[fact.unknown] & !fact.mask == 0
    }

    /// Whether the deduction would leave an unknown with no value.
    pub fn clashes_with(&self, deduction: &Deduction) -> bool {
        deduction.facts.iter().any(|&fact| self.holds(!fact))
    }

    pub fn is_open(&self, unknown: usize) -> bool {
        !self.domains[unknown].is_power_of_two()
    }

    /// All that is known of these unknowns.
    pub fn facts(&self, unknowns: impl IntoIterator<Item = usize>) -> Vec<Fact> {
        unknowns.into_iter().map(|unknown| Fact::new(unknown, self.domains[unknown])).collect()
    }

    /// Whether any of these unknowns has lost a value since the trail had this length.
    pub fn has_changed(&self, unknowns: &[usize], since: usize) -> bool {
        unknowns.iter().any(|&unknown| self.changed_at[unknown] > since)
    }

    /// Takes the facts as true, for no reason.
    pub fn suppose(&mut self, facts: Vec<Fact>) {
        if !facts.is_empty() {
            self.apply(Deduction { technique: Technique::Chain, pieces: Vec::new(), facts, basis: Basis::Supposed });
        }
    }

    /// Makes the deduction, unless it says nothing new or the board is broken. Says whether it did.
    pub fn apply(&mut self, deduction: Deduction) -> bool {
        if self.is_broken {
            return false;
        }
        let (start, mut filled, mut emptied) = (self.trail.len(), Vec::new(), None);
        for &Fact { unknown, mask } in &deduction.facts {
            let lost = self.domains[unknown] & !mask;
            if lost != 0 {
                self.domains[unknown] &= mask;
                self.trail.push((unknown, lost));
                self.changed_at[unknown] = self.trail.len();
            }
            let may_fill = !(deduction.is_routine() && self.awaits_step[unknown]);
            if self.domains[unknown] == 0 {
                emptied = emptied.or(Some(unknown));
            } else if may_fill && !self.is_open(unknown) && !std::mem::replace(&mut self.filled[unknown], true) {
                filled.push(unknown);
            }
        }
        self.is_broken = deduction.facts.is_empty();
        if self.trail.len() == start && filled.is_empty() && !self.is_broken {
            return false;
        }
        self.untidy.extend(&filled);
        self.log.push(LogEntry { deduction, start, filled });
        if let Some(unknown) = emptied {
            let technique = Technique::NakedSingle;
            self.apply(Deduction { technique, pieces: Vec::new(), facts: Vec::new(), basis: Basis::Emptied(unknown) });
        }
        true
    }

    /// Takes the latest deduction off the log and gives its losses back. It serves to read history backwards, and
    /// leaves a board on which no more can be deduced.
    pub fn rewind(&mut self) -> Option<(LogEntry, Vec<(usize, Mask)>)> {
        let done = self.log.pop()?;
        let losses = self.trail.split_off(done.start);
        losses.iter().for_each(|&(unknown, lost)| self.domains[unknown] |= lost);
        Some((done, losses))
    }
}
