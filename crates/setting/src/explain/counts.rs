//! Counting over several houses and clues: least and greatest totals, sets that hold the same digits, pigeonholes.

use super::argument::Argument;
use super::board::{Board, Deduction};
use super::ledger::{Entry, Kind, Ledger};
use super::{Technique, count_words};
use crate::citation::Line;
use crate::fact::{Fact, singles};
use ninefold_engine::{Counter, Mask, Price, Source, bits, thin_proof};
use ninefold_lang::Pieces;
use std::cell::Cell;

/// A count over more houses and clues than this is not for a person.
const MOST_SOURCES: usize = 28;
/// One over no more than this is as easy as any.
const FEW_SOURCES: usize = 6;
/// Of the values that counting refutes, no more get a proof to choose from.
const MOST_PROVED: usize = 2;
/// What a digit of a house costs a reader, against a clue or a house's total.
const PRICE_OF_DIGIT: f64 = 0.3;

/// Entries with their weights, and what they come to on a board.
pub struct Count<'a> {
    pub ledger: &'a Ledger,
    pub weights: Vec<(&'a Entry, i64)>,
    /// For each block, its live states, and what each state adds. Nothing if no entry has it.
    pub live: Vec<Mask>,
    pub gains: Vec<Vec<i64>>,
}

/// The least that an entry with this weight can come to.
pub fn needed(entry: &Entry, weight: i64) -> i64 {
    weight * if weight > 0 { entry.min } else { entry.max }
}

/// For each block, what each state adds to the weighted entries. Nothing if none has it.
pub fn gains<'e>(ledger: &Ledger, weights: impl Iterator<Item = &'e (&'e Entry, i64)>) -> Vec<Vec<i64>> {
    let mut gains = vec![Vec::new(); ledger.blocks.len()];
    for (entry, weight) in weights {
        for (block, numbers) in &entry.summands {
            gains[*block].resize(numbers.len(), 0);
            gains[*block].iter_mut().zip(numbers.iter()).for_each(|(gain, number)| *gain += weight * number);
        }
    }
    gains
}

/// The greatest gain of a live state.
pub fn best(gains: &[i64], live: Mask) -> i64 {
    bits(live).filter_map(|state| gains.get(state as usize)).copied().max().unwrap_or(0)
}

impl Count<'_> {
    /// By how much the blocks at their best pass what the entries need. It is negative if they fall short.
    pub fn slack(&self) -> i64 {
        let most: i64 = self.gains.iter().zip(&self.live).map(|(gains, &live)| best(gains, live)).sum();
        most - self.weights.iter().map(|&(entry, weight)| needed(entry, weight)).sum::<i64>()
    }

    /// What it rules out, unless that is nothing or it is too long. It has no facts if it falls short.
    fn deduction(&self, pieces: &Pieces, domains: &[Mask]) -> Option<Deduction> {
        let (slack, mut facts) = (self.slack(), Vec::new());
        let mut premises = Vec::from_iter(self.weights.iter().flat_map(|it| it.0.conditions.clone()));
        for ((block, gains), &live) in
            self.ledger.blocks.iter().zip(&self.gains).zip(&self.live).filter(|it| !it.0.1.is_empty())
        {
            let best = best(gains, live);
            for (position, &unknown) in block.unknowns.iter().enumerate() {
                let values = |states: Mask, test: &dyn Fn(i64) -> bool| {
                    let states = block.states().filter(|&state| states >> state & 1 == 1 && test(gains[state]));
                    states.fold(0, |values: Mask, state| values | 1 << block.bit(position, state))
                };
                let kept = values(live, &|gain| best - gain <= slack);
                facts.extend(
                    (slack >= 0 && kept != domains[unknown]).then_some(Fact::new(unknown, kept | !domains[unknown])),
                );
                premises.push(Fact::new(unknown, domains[unknown] | !values(!live, &|gain| gain > best)));
            }
        }
        let sources = crate::sorted(self.weights.iter().map(|it| it.0.piece));
        if sources.len() > MOST_SOURCES || slack >= 0 && facts.is_empty() {
            return None;
        }
        let surcharge = ((sources.len() * 4 / FEW_SOURCES).max(4) as u64).pow(6).ilog2() - 12;
        let argument = Argument { premises, surcharge, ..count_words::argument(pieces, self) };
        Some(argument.concluding(Technique::Counting, sources, facts))
    }
}

/// How many candidates a count rules out for each of its houses and clues, in hundredths.
fn worth(found: &Deduction, board: &Board) -> usize {
    let lost: u32 = found.facts.iter().map(|fact| (board.domains[fact.unknown] & !fact.mask).count_ones()).sum();
    if found.facts.is_empty() { usize::MAX } else { 100 * lost as usize / found.pieces.len() }
}

/// Whether a player would sooner look for this count than for a chain.
pub fn is_tempting(found: &Deduction, board: &Board) -> bool {
    found.pieces.len() <= FEW_SOURCES || worth(found, board) >= 30
}

/// The total of a house says nothing new, and only makes a proof shorter.
fn says_more(entry: &Entry) -> bool {
    entry.kind != Kind::Whole
}

pub struct Counts<'a> {
    pub pieces: &'a Pieces<'a>,
    pub ledger: &'a Ledger,
    pub effort: &'a Cell<u64>,
}

impl Counts<'_> {
    fn charge(&self, work: u64) {
        // Floats and the making of rows are dearer than the engine's counter says.
        self.effort.update(|effort| effort + 3 * work + 1500 * self.ledger.entries.len() as u64);
    }

    /// A count that rules something out, from among so many of the values that suit the totals least.
    pub fn direct(&self, board: &Board, breadth: usize) -> Option<Deduction> {
        let (model, vars, _) = self.ledger.model(&board.domains, &says_more);
        let mut counter = Counter::new(&model)?;
        let mut unlikely = Vec::new();
        for (block, var) in self.ledger.blocks.iter().zip(vars) {
            for (position, &unknown) in block.unknowns.iter().enumerate().filter(|it| board.is_open(*it.1)) {
                for value in singles(board.domains[unknown]) {
                    let states = block.states().filter(|&state| value == 1 << block.bit(position, state));
                    let share = counter.share(var.within(states.map(|state| 1 << state).sum()));
                    unlikely.extend(share.map(|share| (share, unknown, value)));
                }
            }
        }
        unlikely.sort_by(|a, b| a.0.total_cmp(&b.0));
        let supposed = |&(_, unknown, value): &(f32, usize, Mask)| {
            let mut domains = board.domains.clone();
            domains[unknown] = value;
            domains
        };
        let mut refuted = Vec::new();
        for batch in
            unlikely[..breadth.min(unlikely.len())].chunks(16).map(|it| Vec::from_iter(it.iter().map(supposed)))
        {
            let verdicts = counter.refutes(&Vec::from_iter(batch.iter().map(|domains| self.ledger.domains(domains))));
            refuted.extend(batch.into_iter().zip(verdicts).filter(|it| it.1).map(|it| it.0));
            if !refuted.is_empty() || self.pieces.must_stop() {
                break;
            }
        }
        self.charge(counter.work);
        let mut found: Option<Deduction> = None;
        for trial in refuted.iter().step_by(refuted.len().div_ceil(MOST_PROVED).max(1)) {
            if found.as_ref().is_none_or(|found| !is_tempting(found, board)) && !self.pieces.must_stop() {
                let next = self.proof(trial, &board.domains);
                found = found.into_iter().chain(next).max_by_key(|found| worth(found, board));
            }
        }
        found
    }

    /// For each trial, whether counting refutes it. They must all know what the board does.
    pub fn refutes(&self, board: &Board, trials: &[&Board]) -> Vec<bool> {
        let Some(mut counter) = Counter::new(&self.ledger.model(&board.domains, &says_more).0) else {
            return Vec::new();
        };
        let verdicts = counter.refutes(&Vec::from_iter(trials.iter().map(|trial| self.ledger.domains(&trial.domains))));
        self.charge(counter.work);
        verdicts
    }

    /// What a count that refutes the first domains says of the second.
    pub fn proof(&self, refuted: &[Mask], domains: &[Mask]) -> Option<Deduction> {
        // Houses that do not overlap make the plainest count, and the quickest to find.
        let families = [Some(Line::Box), Some(Line::Row), Some(Line::Column), None];
        families
            .into_iter()
            .take_while(|_| !self.pieces.must_stop())
            .find_map(|family| self.proof_by(family, refuted, domains))
    }

    fn proof_by(&self, family: Option<Line>, refuted: &[Mask], domains: &[Mask]) -> Option<Deduction> {
        let admits = |entry: &Entry| entry.kind == Kind::Whole || entry.line.zip(family).is_none_or(|it| it.0 == it.1);
        let ((model, _, entries), mut work) = (self.ledger.model(refuted, &admits), 0);
        let price = |source: Source| match entries[source.constraint] {
            &Entry { piece, kind: Kind::Digit(_), .. } => Price { each: PRICE_OF_DIGIT, group: 2 * piece },
            entry => Price { each: 1.0, group: 2 * entry.piece + 1 },
        };
        let weighting = thin_proof(&model, &price, &mut work);
        self.charge(work);
        let weights =
            Vec::from_iter(weighting?.into_iter().map(|(source, weight)| (entries[source.constraint], weight.into())));
        let applies = |entry: &Entry| entry.conditions.iter().all(|it| domains[it.unknown] & !it.mask == 0);
        weights.iter().all(|it| applies(it.0)).then_some(())?;
        let (live, gains) = (self.ledger.domains(domains).split_off(1), gains(self.ledger, weights.iter()));
        Count { ledger: self.ledger, weights, live, gains }.deduction(self.pieces, domains)
    }
}
