//! Choosing a chain: the one that opens up the most for its length, with those that are just like it.

use super::board::{Basis, Board, Chain, Deduction};
use super::chains::{self, Reach};
use super::lookahead::{Lead, Lookahead, progress};
use super::reasoner::Care;
use super::repertoire::Repertoire;
use super::{Technique, needs, one_move};
use crate::fact::Fact;
use crate::search::End;
use ninefold_lang::{Form, Halt};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Of the suppositions that the engine sees fail, so many with the most gain are followed, and so many of the quickest.
const MOST_GAINFUL: usize = 12;
const MOST_QUICK: usize = 8;
/// The work for following those, and for following the others, once some chain is known.
const NEAR_WORK: u64 = 8_000_000;
const FAR_WORK: u64 = 36_000_000;
/// The work for a search that may show a supposition to be true.
const GLANCE_WORK: u64 = 100_000;
/// So many chains have what follows from them worked out in full.
const FINALISTS: usize = 12;
/// No more chains make one step, and a longer one has no like.
const MOST_ALIKE: usize = 16;
const LONGEST_ALIKE: usize = 12;
/// So many suppositions at a time are put to counting, and no more in all.
const COUNTED_AT_ONCE: usize = 16;
const MOST_COUNTED: usize = 160;

/// What it counts as progress to know one edge of a region.
const BORDER_PROGRESS: u32 = 4;

/// A supposition that has been followed to a contradiction.
struct Failure {
    lead: Lead,
    trial: Board,
    chain: Chain,
}

impl Failure {
    /// A reader would sooner follow one long chain that opens the puzzle up than many short ones that do not.
    fn score(&self) -> u64 {
        let (gain, length) = (u64::from(self.lead.gain + 4), self.chain.length() as u64);
        100 * gain * (10_000 * gain).isqrt() / (10 + length + length * length / 64)
    }
}

/// What is remembered from one choice to the next.
#[derive(Default)]
pub struct Memory {
    /// For each supposition, how often it has led nowhere. It is 0 for one that has failed.
    misses: FxHashMap<Fact, u32>,
    /// How many choices in a row have found nothing better among the suppositions that the engine does not see fail.
    lean_choices: u32,
}

pub struct Choice<'c, 'a> {
    repertoire: &'c mut Repertoire<'a>,
    lookahead: &'c mut Lookahead,
    memory: &'c mut Memory,
    base: Board,
    leads: Vec<Lead>,
    failures: Vec<Failure>,
    /// Nothing more is followed past this effort.
    deadline: u64,
}

impl<'c, 'a> Choice<'c, 'a> {
    /// Every easier technique must have been tried on the board.
    pub fn new(
        repertoire: &'c mut Repertoire<'a>,
        (lookahead, memory): (&'c mut Lookahead, &'c mut Memory),
        board: &Board,
        deadline: u64,
    ) -> Result<Self, Halt> {
        let mut leads = lookahead.leads(repertoire, board)?;
        // The engine sees little of a region until it is whole, so the shapes suggest their own suppositions.
        for (supposed, settled) in repertoire.shapes.doubts(board) {
            leads.retain(|lead| lead.supposed != supposed || lead.fails);
            leads.push(Lead {
                supposed,
                reach: BORDER_PROGRESS * settled,
                fails: false,
                gain: BORDER_PROGRESS * settled,
            });
        }
        Ok(Self { repertoire, lookahead, memory, base: board.afresh(), leads, failures: Vec::new(), deadline })
    }

    /// Chains of easy links.
    pub fn near(mut self) -> Result<Vec<Deduction>, Halt> {
        let (mut failing, mut others): (Vec<Lead>, Vec<Lead>) = self.leads.iter().partition(|lead| lead.fails);
        failing.sort_by_key(|lead| lead.reach);
        let mut first = Vec::from_iter(failing.drain(..MOST_QUICK.min(failing.len())));
        failing.sort_by_key(|lead| Reverse(1000 * u64::from(lead.gain) / u64::from(lead.reach + 100)));
        first.splice(first.len() / 2..first.len() / 2, failing.drain(..MOST_GAINFUL.min(failing.len())));
        self.try_all(&first, Reach::FAR, NEAR_WORK, &mut Vec::new())?;
        if self.failures.is_empty() {
            self.try_all(&failing, Reach::FAR, NEAR_WORK / 4, &mut Vec::new())?;
        }
        let best = self.failures.iter().map(|failure| failure.lead.gain).max().unwrap_or(0);
        others.retain(|lead| lead.gain > best || self.memory.misses.get(&lead.supposed) == Some(&0));
        self.rank(&mut others);
        let best = |failures: &[Failure]| failures.iter().map(Failure::score).max();
        let before = best(&self.failures);
        self.try_all(&others, Reach::FAR, FAR_WORK >> self.memory.lean_choices.min(2), &mut Vec::new())?;
        self.memory.lean_choices = if best(&self.failures) > before { 0 } else { self.memory.lean_choices + 1 };
        self.best()
    }

    /// Chains with any links, the last of which may be a count.
    pub fn far(mut self) -> Result<Vec<Deduction>, Halt> {
        let (mut leads, mut ends) = (self.leads.clone(), Vec::new());
        leads.sort_by_key(|lead| Reverse((lead.fails, lead.reach)));
        self.try_all(&leads, Reach::FARTHEST, FAR_WORK, &mut ends)?;
        ends.sort_by_key(|(lead, trial)| Reverse((trial.trail.len() + 20) * (lead.gain + 20) as usize));
        for batch in ends.chunks(COUNTED_AT_ONCE).take(MOST_COUNTED / COUNTED_AT_ONCE) {
            if !self.failures.is_empty() || self.is_late() || (self.repertoire.stop)() {
                break;
            }
            let verdicts = self.repertoire.counts().refutes(&self.base, &Vec::from_iter(batch.iter().map(|it| &it.1)));
            let mut refuted = Vec::from_iter(batch.iter().zip(verdicts).filter(|it| it.1).map(|it| it.0));
            refuted.sort_by_key(|end| Reverse(end.0.gain));
            for (lead, trial) in refuted.into_iter().take(3) {
                if self.failures.is_empty()
                    && let Some(count) = self.repertoire.counts().proof(&trial.domains, &trial.domains)
                {
                    let mut trial = trial.clone();
                    trial.apply(count);
                    self.note(*lead, trial);
                }
            }
        }
        self.best()
    }

    fn is_late(&self) -> bool {
        self.repertoire.effort.get() > self.deadline
    }

    /// Puts first those that are likely to fail, and worth it.
    fn rank(&self, leads: &mut [Lead]) {
        leads.sort_by_cached_key(|lead| {
            let odds = self.memory.misses.get(&lead.supposed).map_or(60, |&misses| 240 / (1 + 7 * misses));
            Reverse(u64::from(lead.gain + 2) * u64::from(lead.reach + 8) * u64::from(odds))
        });
    }

    /// Follows the leads in turn, for the given work once any has failed. Those that do not fail go to `ends`.
    fn try_all(&mut self, leads: &[Lead], reach: Reach, work: u64, ends: &mut Vec<(Lead, Board)>) -> Result<(), Halt> {
        let (mut limit, mut glances) = (u64::MAX, self.lookahead.knows_solution());
        // For each unknown, what is left of it after suppositions that led nowhere. What they imply leads nowhere either.
        let mut harmless = vec![Vec::new(); self.base.domains.len()];
        for &lead @ Lead { supposed, .. } in leads {
            let effort = self.repertoire.effort.get();
            limit = if self.failures.is_empty() { limit } else { limit.min(effort + work) };
            if effort > limit || self.is_late() {
                break;
            }
            if glances && !lead.fails && !self.lookahead.is_possible(supposed) {
                glances = self.lookahead.search(self.repertoire, &[supposed], false, GLANCE_WORK).0 == End::Satisfied;
            }
            if self.lookahead.is_possible(supposed)
                || harmless[supposed.unknown].iter().any(|left| left & !supposed.mask == 0)
            {
                continue;
            }
            let mut trial = chains::suppose(self.repertoire, &self.base, supposed);
            chains::follow(self.repertoire, &mut trial, 0, reach)?;
            let misses = self.memory.misses.entry(supposed).or_default();
            *misses = if trial.is_broken { 0 } else { *misses + 1 };
            if trial.is_broken {
                self.note(lead, trial);
            } else {
                let changed = crate::sorted(trial.trail.iter().map(|loss| loss.0));
                changed.into_iter().for_each(|unknown| harmless[unknown].push(trial.domains[unknown]));
                ends.extend((reach.tiers == Reach::FARTHEST.tiers).then_some((lead, trial)));
            }
        }
        Ok(())
    }

    fn note(&mut self, lead: Lead, trial: Board) {
        let chain = needs::chain(self.repertoire, trial.clone(), 0, Care::Estimate);
        self.failures.push(Failure { lead, trial, chain });
    }

    fn best(mut self) -> Result<Vec<Deduction>, Halt> {
        let mut failures = std::mem::take(&mut self.failures);
        failures.sort_by_cached_key(|failure| Reverse(failure.score()));
        failures.truncate(if failures.len() > 1 { FINALISTS } else { 1 });
        for failure in failures.iter_mut() {
            let mut after = chains::suppose(self.repertoire, &self.base, !failure.lead.supposed);
            chains::follow(self.repertoire, &mut after, 0, Reach::FAR)?;
            failure.lead.gain = progress(self.repertoire, &self.base.domains, after.domains.into_iter());
        }
        let Some(best) = failures.into_iter().rev().max_by_key(Failure::score) else { return Ok(Vec::new()) };
        let chain = needs::chain(self.repertoire, best.trial, 0, Care::Thorough);
        let technique = if one_move::is_one_move(&chain) { Technique::OneMove } else { Technique::Chain };
        let alike = self.alike(&chain)?;
        Ok([chain].into_iter().chain(alike).map(|chain| chains::refutation(technique, chain)).collect())
    }

    /// Chains from other suppositions that go through the same clues, or make the same moves elsewhere.
    fn alike(&mut self, model: &Chain) -> Result<Vec<Chain>, Halt> {
        let (pieces, length, is_one_move) = (self.repertoire.pieces, model.length(), one_move::is_one_move(model));
        let moves = |chain: &Chain| Vec::from_iter(chain.links[1..].iter().filter(|link| !link.is_routine()).cloned());
        let clue =
            |link: &Deduction| link.pieces.iter().copied().find(|&piece| pieces.list[piece].form != Form::Distinct);
        let statement = |piece: usize| pieces.list[piece].origin.map(|origin| origin.1);
        let clues = |chain: &Chain| crate::sorted(moves(chain).iter().filter_map(clue));
        let shape =
            |chain: &Chain| Vec::from_iter(moves(chain).iter().map(|link| (link.technique, clue(link).map(statement))));
        let (own_clues, own_shape) = (clues(model), shape(model));
        let statements = Vec::from_iter(own_clues.iter().map(|&piece| statement(piece)));
        let admitted =
            self.repertoire.reasoners.iter().map(|it| it.pieces.iter().any(|&it| statements.contains(&statement(it))));
        let admitted = Vec::from_iter(admitted);
        let is_hard = |link: &Deduction| link.technique > Technique::Innies && matches!(link.basis, Basis::Reasoner(_));
        let tiers = if model.links.iter().any(is_hard) { Reach::FAR } else { Reach::NEAR };
        let reach = Reach { rounds: length + 1, admits: &|index| admitted[index], ..tiers };
        let read = crate::sorted(own_clues.iter().flat_map(|&piece| &pieces.list[piece].scope).copied());
        let mut leads = Vec::from_iter(self.leads.iter().filter(|it| it.fails || read.contains(&it.supposed.unknown)));
        let first = model.links[0].facts[0];
        leads.sort_by_key(|it| {
            (it.supposed.unknown != first.unknown, !it.fails, Reverse(it.supposed.mask.count_ones()), it.reach)
        });
        let (mut left, mut found, limit) =
            (self.base.domains.clone(), Vec::new(), self.repertoire.effort.get() + NEAR_WORK);
        left[first.unknown] &= !first.mask;
        for &&Lead { supposed, .. } in leads.iter().filter(|_| length <= LONGEST_ALIKE) {
            let is_news =
                left[supposed.unknown] & supposed.mask == supposed.mask && left[supposed.unknown] != supposed.mask;
            if !is_news || found.len() + 1 == MOST_ALIKE || self.repertoire.effort.get() > limit {
                continue;
            }
            let mut trial = chains::suppose(self.repertoire, &self.base, supposed);
            chains::follow(self.repertoire, &mut trial, 0, reach)?;
            let is_alike = |chain: &Chain| {
                one_move::is_one_move(chain) == is_one_move
                    && (shape(chain) == own_shape
                        || !own_clues.is_empty() && clues(chain) == own_clues && chain.length() <= length + 1)
            };
            if trial.is_broken && needs::chain(self.repertoire, trial.clone(), 0, Care::Estimate).length() <= length + 3
            {
                let chain = needs::chain(self.repertoire, trial, 0, Care::Thorough);
                if is_alike(&chain) {
                    left[supposed.unknown] &= !supposed.mask;
                    found.push(chain);
                }
            }
        }
        Ok(found)
    }
}
