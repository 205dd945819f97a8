//! Which one clue, changed or dropped, gives a broken puzzle a solution.
//!
//! The least change that works stands for its clue: another number, or else a drop. What a rule cannot do without, such
//! as the end of a path, is moved instead, as far as it takes.

use super::Auditor;
use crate::Fault;
use crate::amend::{Amendment, Extent, Number, Offer, Outcome, Part, Sweep, Verdict, in_runs};
use crate::domain::usual_numbers;
use ninefold_lang::Data;
use ninefold_syntax::program::Cell;

/// The work of each trial in the first round: at the least, and in proportion to the proof that there is no solution.
/// Each further round gives those that are left eight times as much.
const FIRST_WORK: u64 = 10_000_000;
const TIMES_THE_PROOF: u64 = 2;
/// The search ends after so many times the first round's work of one trial, and sooner the better its repairs are.
const MOST_TRIALS: u64 = 200;
const MOST_TRIALS_WITH_A_REPAIR: u64 = 60;
const MOST_TRIALS_WITH_A_UNIQUE_ONE: u64 = 40;
/// The numbers that work for one clue are found so many at a time, the nearest first.
const VALUES_AT_A_TIME: usize = 12;
/// So many of the nearest numbers are tried before all others, and again where those are too hard to try together.
const MOST_GUESSES: usize = 2;
/// Numbers this near to the one that is written are tried, besides the usual ones.
const NEAR: i64 = 16;
/// More numbers than this in one argument are a table, and no clue.
const MOST_IN_A_CLUE: usize = 12;

/// A clue that mends the puzzle.
#[derive(Clone, Debug)]
pub struct Repair {
    /// As in "the clue in r5c1" or "the total of the cage at r1c1".
    pub label: String,
    /// Its cells, sorted.
    pub cells: Vec<Cell>,
    /// An index into the program's clues.
    pub clue: usize,
    /// Its other numbers or places, likeliest first; or else its drop.
    pub offers: Vec<Offer>,
}

impl Repair {
    /// As in "the clue in r5c1 works with 38, which makes the puzzle unique".
    pub fn sentence(&self) -> String {
        let (label, mut said) = (&self.label, Vec::new());
        for offers in self.offers.chunk_by(|a, b| a.verdict == b.verdict) {
            let values = in_runs(offers.iter().map(|offer| offer.shown.as_str()), "or");
            let change = match offers[0].value {
                None => format!("without {label}"),
                Some(Data::Int(_)) => format!("with {values}"),
                Some(_) => format!("at {values}"),
            };
            said.push(match offers[0].verdict {
                Verdict::Unique => format!("{change}, which makes the puzzle unique"),
                Verdict::Multiple => format!("{change}, which leaves several solutions"),
                Verdict::Unknown => format!("{change}, which leaves at least one solution"),
            });
        }
        format!("{} works {}", if self.offers[0].value.is_none() { "it" } else { label }, said.join("; or "))
    }
}

/// A drop, or a move to a place so far away.
struct Attempt<'a> {
    part: &'a Part,
    to: Option<(Cell, i64)>,
    amendment: Amendment,
    outcome: Outcome,
}

impl Attempt<'_> {
    fn is_open(&self) -> bool {
        matches!(self.outcome, Outcome::Undecided | Outcome::Works(Verdict::Unknown))
    }

    fn works(&self) -> bool {
        matches!(self.outcome, Outcome::Works(_))
    }
}

/// Likelier repairs sort first: by whether they leave the puzzle short of unique, their kind, and their size.
type Rank = (bool, u8, i64);

/// Takes the repairs so far, and how many clues are undecided.
pub(super) type Report<'a> = &'a mut dyn FnMut(Vec<Repair>, usize);

struct Search<'a> {
    auditor: &'a Auditor<'a>,
    sweeps: Vec<Sweep>,
    attempts: Vec<Attempt<'a>>,
    /// How many numbers are wanted for each clue.
    wanted: usize,
    first_work: u64,
    spent_before: u64,
}

impl Auditor<'_> {
    /// Reports whenever it finds more, and at the end. Its work is limited, and a stop is an error.
    pub(super) fn repair(&self, suspects: &[&Part], proof_work: u64, report: Report) -> Result<(), Fault> {
        let program = self.program;
        let mut numbers = Number::all(program, &self.parts);
        numbers.retain(|number| number.company <= MOST_IN_A_CLUE);
        let mut sweeps: Vec<Sweep> = Vec::new();
        for number in suspects.iter().flat_map(|part| numbers.iter().filter(|number| number.part == part.span)) {
            let near = (number.value - NEAR..=number.value + NEAR).filter(|&it| it >= 0 || program.grid.lowest < 0);
            let mut values = crate::sorted(usual_numbers(&program.grid).into_iter().flatten().chain(near));
            values.retain(|&value| value != number.value);
            values.sort_by_key(|value| value.abs_diff(number.value));
            if sweeps.iter().all(|other| other.number.span != number.span) {
                sweeps.push(Sweep::new(program, number.clone(), values));
            }
        }
        let drops = suspects.iter().filter(|part| part.extent != Extent::Compound).filter_map(|&part| {
            Some(Attempt { part, to: None, amendment: part.dropped(program)?, outcome: Outcome::Undecided })
        });
        let first_work = FIRST_WORK.max(TIMES_THE_PROOF.saturating_mul(proof_work));
        let spent_before = self.tester.spent();
        let mut search = Search {
            auditor: self,
            sweeps,
            attempts: drops.collect(),
            wanted: VALUES_AT_A_TIME,
            first_work,
            spent_before,
        };
        let ended = search.run(suspects, report);
        report(search.repairs(), search.undecided());
        ended
    }
}

impl<'a> Search<'a> {
    fn run(&mut self, suspects: &[&'a Part], report: Report) -> Result<(), Fault> {
        let mut work = self.first_work;
        self.try_slips(report)?;
        self.round(work, report)?;
        let is_needed = |part: &&'a Part| {
            let is_refused = |drop: &Attempt| std::ptr::eq(drop.part, *part) && drop.outcome == Outcome::Miswritten;
            matches!(part.extent, Extent::Argument(_)) || self.attempts.iter().any(is_refused)
        };
        let needed = Vec::from_iter(suspects.iter().copied().filter(is_needed));
        let grid = &self.auditor.program.grid;
        for distance in 1..i64::from(grid.height.max(grid.width)) {
            if self.has_number() || distance > 1 && self.has_repair() || self.is_spent() {
                break;
            }
            let first = self.attempts.len();
            needed.iter().for_each(|part| self.add_moves(part, distance));
            self.attempt(first, work, report)?;
        }
        while self.undecided() > 0 && !self.is_spent() {
            work = work.saturating_mul(8);
            self.round(work, report)?;
        }
        while self.sweeps.iter().any(|sweep| !sweep.open.is_empty()) && !self.is_spent() {
            self.wanted += VALUES_AT_A_TIME;
            self.round(work, report)?;
        }
        Ok(())
    }

    /// The likeliest mistake is a number that is out by one. Clues that this mends then go first.
    fn try_slips(&mut self, report: Report) -> Result<(), Fault> {
        let Auditor { tester, program, .. } = self.auditor;
        for index in 0..self.sweeps.len() {
            for value in Vec::from_iter(self.sweeps[index].open.iter().copied().take(MOST_GUESSES)) {
                let is_in_time = self.trials() < MOST_TRIALS;
                if is_in_time && self.sweeps[index].try_value(tester, program, value, self.first_work)? {
                    report(self.repairs(), 0);
                }
            }
        }
        self.sweeps.sort_by_key(|sweep| sweep.found.iter().map(|it| it.1).min().map_or(u8::MAX, |best| best as u8));
        self.spent_before = tester.spent();
        Ok(())
    }

    fn has_number(&self) -> bool {
        self.sweeps.iter().any(|sweep| !sweep.found.is_empty())
    }

    fn has_repair(&self) -> bool {
        self.has_number() || self.attempts.iter().any(Attempt::works)
    }

    /// The work so far, in trials of the first round.
    fn trials(&self) -> u64 {
        (self.auditor.tester.spent() - self.spent_before) / self.first_work
    }

    fn is_spent(&self) -> bool {
        let has_unique = self.sweeps.iter().flat_map(|sweep| &sweep.found).any(|it| it.1 == Verdict::Unique)
            || self.attempts.iter().any(|attempt| attempt.outcome == Outcome::Works(Verdict::Unique));
        let most = if self.has_repair() { MOST_TRIALS_WITH_A_REPAIR } else { MOST_TRIALS };
        self.trials() >= if has_unique { MOST_TRIALS_WITH_A_UNIQUE_ONE } else { most }
    }

    /// Whether another number mends the part, so that it need not be dropped.
    fn is_mended(&self, part: &Part) -> bool {
        self.sweeps.iter().any(|sweep| sweep.number.part == part.span && !sweep.found.is_empty())
    }

    /// How many parts have changes with no verdict.
    fn undecided(&self) -> usize {
        let sweeps = self.sweeps.iter().filter(|sweep| !sweep.is_done(VALUES_AT_A_TIME)).map(|sweep| sweep.number.part);
        let attempts =
            self.attempts.iter().filter(|it| it.is_open() && !self.is_mended(it.part)).map(|it| it.part.span);
        rustc_hash::FxHashSet::from_iter(sweeps.chain(attempts)).len()
    }

    fn round(&mut self, work: u64, report: Report) -> Result<(), Fault> {
        let Auditor { tester, program, .. } = self.auditor;
        for index in 0..self.sweeps.len() {
            if !self.sweeps[index].is_done(self.wanted) && !self.is_spent() {
                self.sweeps[index].round((tester, program), work, [self.wanted, MOST_GUESSES], &mut |_| ())?;
                if !self.sweeps[index].found.is_empty() {
                    report(self.repairs(), 0);
                }
            }
        }
        self.attempt(0, work, report)
    }

    /// Judges the open attempts from this one on.
    fn attempt(&mut self, first: usize, work: u64, report: Report) -> Result<(), Fault> {
        let Auditor { tester, program, .. } = self.auditor;
        for index in first..self.attempts.len() {
            let attempt = &self.attempts[index];
            if attempt.is_open() && !self.is_mended(attempt.part) && !self.is_spent() {
                let outcome = tester.judge(&attempt.amendment.apply(program), work)?;
                if outcome != Outcome::Undecided {
                    self.attempts[index].outcome = outcome;
                }
                if self.attempts[index].works() {
                    report(self.repairs(), 0);
                }
            }
        }
        Ok(())
    }

    /// Its moves by so many cells, but for those onto another part of its kind or its clue.
    fn add_moves(&mut self, part: &'a Part, distance: i64) {
        let Auditor { program, parts, .. } = self.auditor;
        let others =
            parts.iter().filter(|it| it.rule == part.rule && it.extent != Extent::Compound && it.span != part.span);
        let taken = crate::sorted(others.flat_map(|other| other.cells.iter().copied()));
        for to in part.targets(&program.grid).into_iter().filter(|target| target.1 == distance) {
            let placing = part.placing(program, to.0, 0).filter(|it| !it.cells.iter().any(|cell| taken.contains(cell)));
            let amendment = placing.map(|placing| part.moved(program, &placing));
            self.attempts.extend(amendment.map(|amendment| Attempt {
                part,
                to: Some(to),
                amendment,
                outcome: Outcome::Undecided,
            }));
        }
    }

    fn repairs(&self) -> Vec<Repair> {
        let Auditor { program, writer, .. } = self.auditor;
        let mut ranked: Vec<(Rank, Repair)> = Vec::new();
        let mut add = |kind: u8, repair: Repair, mut offers: Vec<(i64, Offer)>| {
            offers.sort_by_key(|(size, offer)| (offer.verdict, *size));
            let Some((size, best)) = offers.first() else { return };
            let rank = (best.verdict != Verdict::Unique, kind, *size);
            ranked.push((rank, Repair { offers: offers.into_iter().map(|it| it.1).collect(), ..repair }));
        };
        for Sweep { number, found, .. } in &self.sweeps {
            let offer =
                |&(value, verdict): &(i64, _)| ((value - number.value).abs(), number.offer(program, value, verdict));
            let (label, cells) = (number.name.clone(), number.cells.clone());
            add(0, Repair { label, cells, clue: number.clue, offers: Vec::new() }, found.iter().map(offer).collect());
        }
        let mut working = Vec::from_iter(self.attempts.iter().filter(|it| it.works() && !self.is_mended(it.part)));
        working.sort_by_key(|attempt| (attempt.part.clue, attempt.part.span.start));
        for attempts in working.chunk_by(|a, b| std::ptr::eq(a.part, b.part)) {
            let offer = |attempt: &&Attempt| {
                let Outcome::Works(verdict) = attempt.outcome else { return None };
                let (to, distance) = attempt.to.unzip();
                let shown = to.map(|cell| program.grid.name(cell)).unwrap_or_default();
                let changes = writer.changes(&attempt.amendment);
                Some((distance.unwrap_or(0), Offer { value: to.map(Data::Cell), shown, verdict, changes }))
            };
            let Attempt { part, to, .. } = attempts[0];
            // A rule of the whole grid is seldom there by mistake.
            let kind = if part.cells.is_empty() { 3 } else { 1 + u8::from(to.is_some()) };
            let repair =
                Repair { label: part.name.clone(), cells: part.sorted_cells(), clue: part.clue, offers: Vec::new() };
            add(kind, repair, attempts.iter().filter_map(offer).collect());
        }
        ranked.sort_by_key(|entry| entry.0);
        ranked.into_iter().map(|entry| entry.1).collect()
    }
}
