//! The one more clue that would help a puzzle with several solutions most.

use super::{compile, solver_on};
use crate::fact::{self, Fact, singles};
use crate::search::{self, End, Limit};
use crate::{Fault, Stop, words};
use ninefold_engine::{Lit, Mask, Solver, Var};
use ninefold_lang::Unknown;
use ninefold_lang::{Halt, Pieces, Place};
use ninefold_syntax::Program;
use ninefold_syntax::program::Cell;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use std::hash::Hasher;

/// How many additions are offered.
const MOST_OFFERED: usize = 10;
/// The most solutions that are counted for one addition, in each round.
const CAPS: [u64; 4] = [1, 10, 100, 1000];
/// The work of one count, for each solution that it may find, and at the least.
const WORK_PER_SOLUTION: u64 = 200_000;
const LEAST_WORK: u64 = 200_000_000;

/// Makes the puzzle in which a cell's digit is given as well, if that can be written.
pub type WithDigit<'a> = &'a dyn Fn(Cell, i64) -> Option<Program>;

/// A clue that could be added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addition {
    /// What it would say, as in "r4c5 is 8".
    pub label: String,
    /// Where it would be.
    pub cells: Vec<Cell>,
    /// How many solutions it would leave, if they are few enough to count.
    pub solutions: Option<u64>,
}

/// The additions that leave the fewest solutions. A stop cuts the search short.
pub fn best(
    program: &Program,
    layers: &[usize],
    names: &[&str],
    with_digit: WithDigit,
    stop: Stop,
) -> Result<Vec<Addition>, Fault> {
    let pieces = Pieces::new(program, false, Some(stop))?;
    let (lowered, _) = fact::whole(&pieces)?;
    let shown: Vec<(usize, Var)> =
        lowered.vars.into_iter().filter(|entry| layers.contains(&pieces.unknowns[entry.0].layer)).collect();
    let solver = Solver::unless_stopped(lowered.model, &shown.iter().map(|entry| entry.1).collect::<Vec<_>>(), stop);
    let mut census = Census { solver, shown, seen: FxHashSet::default(), at_least: FxHashMap::default(), stop };
    let addition = |fact: Fact, solutions| Addition {
        label: words::changes(&pieces, &[(fact.unknown, Mask::MAX, fact.mask)]),
        cells: pieces.unknowns[fact.unknown].cells.clone(),
        solutions,
    };
    // A rule may read the givens, so a digit is judged on the puzzle that really has it.
    let recount = |fact: Fact, cap: u64, counted: Option<u64>| {
        let Unknown { layer: 0, place: Place::Cell(cell), .. } = pieces.unknowns[fact.unknown] else { return counted };
        let is_digit = fact.mask != fact::blank(&pieces, fact.unknown);
        let given = is_digit.then(|| with_digit(cell, fact::values(&pieces, fact.unknown, fact.mask)[0])).flatten();
        given.map_or(counted, |program| count_all(&program, names, cap, stop))
    };

    let mut open = census.by_strength();
    for cap in CAPS {
        let mut found: Vec<(u64, Fact)> = Vec::new();
        // Digits come first, since every setter can give one.
        for wants_numbers in [true, false] {
            for &fact in open.clone().iter().filter(|fact| fact::is_number(&pieces, fact.unknown) == wants_numbers) {
                let worst = if found.len() < MOST_OFFERED { cap } else { found[MOST_OFFERED - 1].0 - 1 };
                if worst == 0 || stop() {
                    break;
                }
                let Some(counted) = census.count(fact, worst) else { continue };
                match if counted == 0 { Some(0) } else { recount(fact, worst, Some(counted)) } {
                    Some(0) => open.retain(|&other| other != fact),
                    Some(left) => found.insert(found.partition_point(|other| other.0 <= left), (left, fact)),
                    None => {}
                }
            }
            if !found.is_empty() {
                found.truncate(MOST_OFFERED);
                found.sort_unstable();
                return Ok(found.into_iter().map(|(left, fact)| addition(fact, Some(left))).collect());
            }
        }
    }
    let is_possible =
        |fact: &&Fact| census.at_least.contains_key(fact) && recount(**fact, 0, None) != Some(0) && !stop();
    // Of so many solutions, the values of one cell are much alike.
    open.dedup_by_key(|fact| fact.unknown);
    Ok(open.iter().filter(is_possible).take(MOST_OFFERED).map(|&fact| addition(fact, None)).collect())
}

/// How many solutions the program has, if at most `cap`. One that is miswritten has none.
fn count_all(program: &Program, names: &[&str], cap: u64, stop: Stop) -> Option<u64> {
    match compile(program, stop) {
        Ok(compiled) => count(&mut solver_on(&compiled, names, stop), &[], cap, stop, |_| ()),
        Err(Halt::Mistake(_)) => Some(0),
        Err(Halt::Stopped) => None,
    }
}

fn count(
    solver: &mut Solver,
    assumptions: &[Lit],
    cap: u64,
    stop: Stop,
    mut visit: impl FnMut(&ninefold_engine::Solution),
) -> Option<u64> {
    let mut found = 0;
    let end =
        search::each(solver, assumptions, Limit { work: LEAST_WORK + cap * WORK_PER_SOLUTION, stop }, |solution| {
            visit(solution);
            found += 1;
            search::break_if(found > cap)
        });
    (end == End::Exhausted).then_some(found)
}

/// Counts solutions by value. Each solution that one count meets spares the counts of all its other values some work.
struct Census<'a> {
    solver: Solver,
    shown: Vec<(usize, Var)>,
    /// The hashes of the solutions met. Two with one hash only make a bound lower than it could be.
    seen: FxHashSet<u64>,
    at_least: FxHashMap<Fact, u64>,
    stop: Stop<'a>,
}

impl Census<'_> {
    /// The values of open unknowns that propagation allows, those that leave the fewest candidates first.
    fn by_strength(&mut self) -> Vec<Fact> {
        let root = self.solver.probe(&[]).map(<[Mask]>::to_vec).unwrap_or_default();
        let left = |domains: &[Mask]| self.shown.iter().map(|it| domains[it.1.index()].count_ones()).sum::<u32>();
        let mut facts = Vec::new();
        for &(unknown, var) in &self.shown {
            let domain = root.get(var.index()).copied().filter(|domain| !domain.is_power_of_two() && !(self.stop)());
            for value in singles(domain.unwrap_or(0)) {
                let domains = self.solver.probe(&[var.within(value)]);
                facts.extend(domains.map(|domains| (left(domains), Fact::new(unknown, value))));
            }
        }
        crate::sorted(facts).into_iter().map(|entry| entry.1).collect()
    }

    /// How many solutions agree with the fact, if at most `cap`.
    fn count(&mut self, fact: Fact, cap: u64) -> Option<u64> {
        if self.at_least.get(&fact).is_some_and(|&known| known > cap) {
            return None;
        }
        let var = self.shown[self.shown.partition_point(|entry| entry.0 < fact.unknown)].1;
        count(&mut self.solver, &[var.within(fact.mask)], cap, self.stop, |solution| {
            let facts = || self.shown.iter().map(|&(unknown, var)| Fact::new(unknown, 1 << solution.bit(var)));
            let mut hasher = FxHasher::default();
            facts().for_each(|fact| hasher.write_u64(fact.mask));
            if self.seen.insert(hasher.finish()) {
                facts().for_each(|fact| *self.at_least.entry(fact).or_default() += 1);
            }
        })
    }
}
