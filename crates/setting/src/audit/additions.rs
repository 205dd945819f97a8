//! The one more clue that would help a puzzle with several solutions most.

use super::Auditor;
use crate::census::{self, Census};
use crate::conflict::unless_stopped;
use crate::fact::{self, Fact};
use crate::{Fault, words};
use ninefold_engine::Mask;
use ninefold_lang::{Halt, Pieces, Place, Unknown};
use ninefold_syntax::program::Cell;
use ninefold_syntax::tooling::Change;

/// How many additions are offered.
const MOST_OFFERED: usize = 10;
/// The most solutions that are counted for one addition, in each round.
const CAPS: [u64; 4] = [1, 10, 100, MOST_COUNTED];
pub(super) const MOST_COUNTED: u64 = 1000;

/// A clue that could be added. It rules out some solution, and leaves some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addition {
    /// What it would say, as in "r4c5 is 8" or `cage([r1c1, r1c2], total: 7)`.
    pub label: String,
    /// Where it would be.
    pub cells: Vec<Cell>,
    /// How many solutions it would leave, if they are few enough to count.
    pub solutions: Option<u64>,
    /// What adds it to the puzzle's text. There is nothing for a fact that no clue states.
    pub changes: Vec<Change>,
}

impl Auditor<'_> {
    /// Those that leave the fewest solutions: some like the puzzle's own clues, which win a tie, and digits for the
    /// rest. A stop cuts the search short.
    pub(super) fn additions(&self) -> Result<Vec<Addition>, Fault> {
        let facts = unless_stopped(self.facts())?.unwrap_or_default();
        let mut found = Vec::new();
        unless_stopped(self.copies(facts.iter().any(|fact| fact.solutions.is_some()), &mut found))?;
        found.truncate(MOST_OFFERED - facts.len().min(MOST_OFFERED * 2 / 5));
        found.extend(facts);
        found.truncate(MOST_OFFERED);
        found.sort_by_key(|addition| addition.solutions.unwrap_or(u64::MAX));
        Ok(found)
    }

    /// The digits that leave the fewest solutions, or other facts if those leave fewer.
    fn facts(&self) -> Result<Vec<Addition>, Fault> {
        let stop = self.tester.stop;
        let pieces = Pieces::new(self.program, false, Some(stop))?;
        let (mut census, _) = Census::new(&pieces, &self.tester.judged(&self.compiled), stop)?;
        let as_given = |fact: Fact| match pieces.unknowns[fact.unknown] {
            Unknown { layer: 0, place: Place::Cell(cell), .. } if fact.mask != fact::blank(&pieces, fact.unknown) => {
                Some((cell, fact::values(&pieces, fact.unknown, fact.mask)[0]))
            }
            _ => None,
        };
        let write = |(cell, digit)| self.writer.given(self.request.digit_rule, cell, digit);
        let addition = |fact: Fact, solutions| Addition {
            label: words::changes(&pieces, &[(fact.unknown, Mask::MAX, fact.mask)]),
            cells: pieces.unknowns[fact.unknown].cells.clone(),
            solutions,
            changes: as_given(fact).map(write).unwrap_or_default(),
        };
        // A rule may read the givens, so a digit is judged on the puzzle that really has it.
        let recount = |fact: Fact, cap, counted| as_given(fact).map_or(counted, |given| self.count_with(given, cap));
        let other = |fact: Fact| Fact::new(fact.unknown, fact::full_domain(&pieces, fact.unknown) & !fact.mask);

        let mut open = census.by_strength();
        for cap in CAPS {
            let mut found: Vec<(u64, Fact)> = Vec::new();
            // Digits come first, since every setter can give one.
            for wants_numbers in [true, false] {
                for fact in open.clone().into_iter().filter(|it| fact::is_number(&pieces, it.unknown) == wants_numbers)
                {
                    let worst = if found.len() < MOST_OFFERED { cap } else { found[MOST_OFFERED - 1].0 - 1 };
                    if worst == 0 || stop() {
                        break;
                    }
                    let Some(counted) = Some(census.count(fact, worst)).filter(|count| count.is_exact) else {
                        continue;
                    };
                    let is_of_use = counted.solutions > 0 && census.has(other(fact));
                    match if is_of_use { recount(fact, worst, Some(counted.solutions)) } else { Some(0) } {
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
        let is_of_use = |&fact: &Fact| {
            !stop() && census.at_least(fact) > 0 && census.has(other(fact)) && recount(fact, 0, None) != Some(0)
        };
        // Of so many solutions, the values of one cell are much alike.
        open.dedup_by_key(|fact| fact.unknown);
        Ok(open.into_iter().filter(is_of_use).take(MOST_OFFERED).map(|fact| addition(fact, None)).collect())
    }

    /// How many solutions the puzzle has with one more given, if at most `cap`. One that is miswritten has none.
    fn count_with(&self, (cell, digit): (Cell, i64), cap: u64) -> Option<u64> {
        let (source, place) = (&self.program.sources[0], self.program.grid.name(cell));
        let text = format!("{}\n{}({{{place}: {digit}}})\n", source.text, self.request.digit_rule);
        let Ok(program) = ninefold_syntax::load(&source.name, &text, self.request.imports) else { return Some(0) };
        match self.tester.compile(&program) {
            Ok(compiled) => {
                let count = census::count(&mut self.tester.solver(&compiled), &[], cap, self.tester.stop, |_| ());
                count.is_exact.then_some(count.solutions)
            }
            Err(Halt::Mistake(_)) => Some(0),
            Err(Halt::Stopped) => None,
        }
    }
}
