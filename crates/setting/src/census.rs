//! How many solutions have each value.

use crate::fact::{self, Fact, singles};
use crate::search::{self, End, Limit};
use crate::{Fault, Stop};
use ninefold_engine::{Lit, Mask, Solution, Solver, Var};
use ninefold_lang::{Halt, Pieces, Unknown, Wiring};
use ninefold_syntax::Program;
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::Hasher;

/// The work of one count, for each solution that it may find, and at the least.
const WORK_PER_SOLUTION: u64 = 200_000;
const LEAST_WORK: u64 = 200_000_000;
/// The solutions are first counted all together, up to so many times the limit for one value.
const ALL_AT_ONCE: u64 = 10;
/// No more solutions are remembered, which takes some 20 bytes for each.
const MOST_SEEN: usize = 2_000_000;

/// A number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// How many were found.
    pub solutions: u64,
    /// Whether it is proved that there are no more.
    pub is_exact: bool,
}

/// The result of [`counts`].
#[derive(Clone, Debug)]
pub struct Counts {
    /// All the solutions.
    pub total: Count,
    /// For each unknown that is not settled, each value that is not ruled out.
    pub values: Vec<(Unknown, i64, Count)>,
}

/// Counts the solutions that have each value, up to `limit` for each. They are told apart on these layers. A stop, or a
/// count that takes too much work, leaves lower bounds.
pub fn counts(program: &Program, layers: &[usize], limit: u64, stop: Stop) -> Result<Counts, Fault> {
    let pieces = Pieces::new(program, false, Some(stop))?;
    let (mut census, wiring) = Census::new(&pieces, layers, stop)?;
    let mut first = None;
    let Census { solver, seen, .. } = &mut census;
    let total = count(solver, &[], limit.saturating_mul(ALL_AT_ONCE), stop, |solution| {
        first.get_or_insert_with(|| wiring.answer(solution));
        seen.note(solution, true);
    });
    if let Some(first) = first {
        search::verified_answer(first, |answer| ninefold_lang::evaluate(program, &pieces.layers, answer, None))?;
    }
    let mut values = Vec::new();
    for facts in census.open_facts().chunk_by(|a, b| a.unknown == b.unknown) {
        let mut of_fact = |fact: Fact| match total.is_exact {
            true => Count { solutions: census.at_least(fact), is_exact: true },
            false => census.count(fact, limit),
        };
        let mut counted = Vec::from_iter(facts.iter().map(|&fact| (fact, of_fact(fact))));
        counted.retain(|(_, count)| count.solutions > 0 || !count.is_exact);
        if counted.len() > 1 {
            let value = |fact: Fact| fact::values(&pieces, fact.unknown, fact.mask)[0];
            values.extend(
                counted.into_iter().map(|(fact, count)| (pieces.unknowns[fact.unknown].clone(), value(fact), count)),
            );
        }
    }
    Ok(Counts { total, values })
}

/// Counts up to `limit` solutions, within a work that suits so many.
pub fn count(
    solver: &mut Solver,
    assumptions: &[Lit],
    limit: u64,
    stop: Stop,
    mut visit: impl FnMut(&Solution),
) -> Count {
    let (mut found, work) = (0, LEAST_WORK.saturating_add(limit.saturating_mul(WORK_PER_SOLUTION)));
    let end = search::each(solver, assumptions, Limit { work, stop }, |solution| {
        visit(solution);
        found += 1;
        search::break_if(found > limit)
    });
    Count { solutions: found.min(limit), is_exact: end == End::Exhausted }
}

/// Counts solutions by value. Each solution that one count meets spares the counts of all its other values some work.
pub struct Census<'a> {
    solver: Solver,
    seen: Seen,
    stop: Stop<'a>,
}

/// The solutions that have been met.
struct Seen {
    /// The unknowns that tell them apart, sorted.
    shown: Vec<(usize, Var)>,
    /// Two with one hash only make a bound lower than it could be.
    hashes: FxHashSet<u64>,
    /// For each of `shown`, how many have each bit.
    tallies: Vec<Vec<u64>>,
}

impl Seen {
    fn note(&mut self, solution: &Solution, is_known_to_be_new: bool) {
        let mut hasher = FxHasher::default();
        self.shown.iter().for_each(|entry| hasher.write_u32(solution.bit(entry.1)));
        if self.hashes.len() < MOST_SEEN && self.hashes.insert(hasher.finish()) || is_known_to_be_new {
            for (entry, tally) in self.shown.iter().zip(&mut self.tallies) {
                tally[solution.bit(entry.1) as usize] += 1;
            }
        }
    }

    fn position(&self, fact: Fact) -> usize {
        self.shown.partition_point(|entry| entry.0 < fact.unknown)
    }

    fn lit(&self, fact: Fact) -> Lit {
        self.shown[self.position(fact)].1.within(fact.mask)
    }
}

impl<'a> Census<'a> {
    pub fn new(pieces: &Pieces, layers: &[usize], stop: Stop<'a>) -> Result<(Self, Wiring), Halt> {
        let (lowered, wiring) = fact::whole(pieces)?;
        let is_shown = |entry: &(usize, Var)| layers.contains(&pieces.unknowns[entry.0].layer);
        let shown = Vec::from_iter(lowered.vars.into_iter().filter(is_shown));
        let solver = Solver::unless_stopped(lowered.model, &Vec::from_iter(shown.iter().map(|entry| entry.1)), stop);
        let tallies = shown.iter().map(|entry| vec![0; pieces.unknowns[entry.0].values.len()]).collect();
        Ok((Self { solver, seen: Seen { shown, hashes: FxHashSet::default(), tallies }, stop }, wiring))
    }

    /// How many of the solutions that have been met agree with the fact.
    pub fn at_least(&self, fact: Fact) -> u64 {
        let tally = &self.seen.tallies[self.seen.position(fact)];
        ninefold_engine::bits(fact.mask).filter_map(|bit| tally.get(bit as usize)).sum()
    }

    /// Each value that propagation allows, of the unknowns that it leaves open.
    fn open_facts(&mut self) -> Vec<Fact> {
        let Some(root) = self.solver.probe(&[]) else { return Vec::new() };
        let open = self.seen.shown.iter().filter(|entry| !root[entry.1.index()].is_power_of_two());
        open.flat_map(|&(unknown, var)| singles(root[var.index()]).map(move |mask| Fact::new(unknown, mask))).collect()
    }

    /// The same, with those that leave the fewest candidates first.
    pub fn by_strength(&mut self) -> Vec<Fact> {
        let mut facts = Vec::new();
        for fact in self.open_facts().into_iter().take_while(|_| !(self.stop)()) {
            let shown = &self.seen.shown;
            let left = |domains: &[Mask]| shown.iter().map(|it| domains[it.1.index()].count_ones()).sum::<u32>();
            facts.extend(self.solver.probe(&[self.seen.lit(fact)]).map(|domains| (left(domains), fact)));
        }
        crate::sorted(facts).into_iter().map(|entry| entry.1).collect()
    }

    /// How many solutions agree with the fact, up to `limit`.
    pub fn count(&mut self, fact: Fact, limit: u64) -> Count {
        if self.at_least(fact) <= limit && !(self.stop)() {
            let (lit, seen) = (self.seen.lit(fact), &mut self.seen);
            let counted = count(&mut self.solver, &[lit], limit, self.stop, |solution| seen.note(solution, false));
            if counted.is_exact {
                return counted;
            }
        }
        Count { solutions: self.at_least(fact).min(limit), is_exact: false }
    }

    /// Whether a solution is found that agrees with the fact.
    pub fn has(&mut self, fact: Fact) -> bool {
        self.count(fact, 0);
        self.at_least(fact) > 0
    }
}
