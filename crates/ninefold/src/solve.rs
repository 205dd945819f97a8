//! Proving how many solutions a puzzle has: none, one or several.

use crate::budget::Budget;
use crate::solution::differing_cells;
use crate::{Breach, Cell, Error, Options, Progress, Puzzle, Solution};
use ninefold_engine::Solver;
use ninefold_lang::Answer;
use ninefold_setting::search::End;
use std::fmt;
use std::ops::ControlFlow;

/// How many solutions a puzzle has. It displays as `unique`, `multiple`, `none` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one, and that is proved.
    Unique,
    /// At least two.
    Multiple,
    /// None, and that is proved.
    None,
    /// The search was stopped before it could tell.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// Whether all solutions agree on a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerStatus {
    /// They do, and that is proved.
    Settled,
    /// Two solutions differ on it.
    Varies,
    /// It was not found out in time.
    Undetermined,
}

/// What [`Puzzle::solve`] found.
#[derive(Clone, Debug)]
pub struct Solved {
    verdict: Verdict,
    solutions: Vec<Solution>,
    layers: Vec<(String, LayerStatus)>,
    differences: Vec<(String, Vec<Cell>)>,
    clash: Vec<Breach>,
    known_digits: Vec<Option<i64>>,
    progress: Progress,
}

impl Solved {
    /// How many solutions there are.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The solution if it is unique, two if there are several, and at most one if the verdict is unknown.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Each layer that was judged, and whether all solutions agree on it. Empty if no solution was found.
    pub fn layers(&self) -> impl Iterator<Item = (&str, LayerStatus)> {
        self.layers.iter().map(|(name, status)| (name.as_str(), *status))
    }

    /// With two solutions, each judged layer on which they differ, and the cells where it shows.
    pub fn differences(&self) -> impl Iterator<Item = (&str, &[Cell])> {
        self.differences.iter().map(|(name, cells)| (name.as_str(), cells.as_slice()))
    }

    /// With no solution, requirements that cannot all be met. Empty if a short search found no such set.
    pub fn clash(&self) -> &[Breach] {
        &self.clash
    }

    /// If the search was stopped before any solution: for each grid cell, the digit that it holds in every solution,
    /// where that is known. Otherwise empty.
    pub fn known_digits(&self) -> &[Option<i64>] {
        &self.known_digits
    }

    /// The effort that the verdict took.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

impl Puzzle {
    /// Searches for two solutions. If there are not exactly one, a further search of a few seconds at most finds out
    /// which layers are settled, or which clues clash.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, or Ninefold contradicts itself.
    pub fn solve(&self, options: &Options) -> Result<Solved, Error> {
        self.solve_telling(options, |_| {})
    }

    /// Like [`solve`](Self::solve), but shows `on_verdict` what is known before the further searches.
    pub(crate) fn solve_telling(&self, options: &Options, on_verdict: impl FnOnce(&Solved)) -> Result<Solved, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        let mut solver = self.solver(&judged, &budget.signal());
        let (end, answers, progress) = self.race(&mut solver, &judged, 2, budget, Progress::default())?;

        let solutions = answers.iter().map(|answer| Solution::new(self, answer)).collect();
        let (layers, differences, clash, known_digits) = Default::default();
        let mut solved =
            Solved { verdict: Verdict::Unknown, solutions, layers, differences, clash, known_digits, progress };
        let statuses = match (&answers[..], end) {
            ([], End::Exhausted) => {
                solved.verdict = Verdict::None;
                Vec::new()
            }
            ([], _) => {
                solved.known_digits = self.compiled.wiring.settled_digits(|var| solver.root_domain(var));
                Vec::new()
            }
            ([_], End::Exhausted) => {
                solved.verdict = Verdict::Unique;
                vec![LayerStatus::Settled; judged.len()]
            }
            ([_], _) => vec![LayerStatus::Undetermined; judged.len()],
            ([first, second, ..], _) => {
                solved.verdict = Verdict::Multiple;
                solved.differences = self.differences(&judged, first, second);
                self.statuses(&mut solver, &judged, first, second, None)?
            }
        };
        solved.layers = judged.iter().map(|&layer| self.compiled.layers[layer].name.clone()).zip(statuses).collect();
        on_verdict(&solved);
        match (solved.verdict, &answers[..]) {
            _ if options.verdict_only => {}
            (Verdict::None, _) => solved.clash = self.why_no_solution(budget.for_details())?,
            (_, [first, second]) => {
                let statuses = self.statuses(&mut solver, &judged, first, second, Some(budget.for_details()))?;
                solved.layers.iter_mut().zip(statuses).for_each(|(layer, status)| layer.1 = status);
            }
            _ => {}
        }
        Ok(solved)
    }

    pub(crate) fn agree(&self, layer: usize, a: &Answer, b: &Answer) -> bool {
        self.compiled.wiring.same(layer, &a[layer], &b[layer])
    }

    fn differences(&self, judged: &[usize], a: &Answer, b: &Answer) -> Vec<(String, Vec<Cell>)> {
        let describe = |&index: &usize| {
            let layer = &self.compiled.layers[index];
            (layer.name.clone(), differing_cells(&self.program.grid, &layer.kind, &a[index], &b[index]))
        };
        judged.iter().filter(|&&layer| !self.agree(layer, a, b)).map(describe).collect()
    }

    /// For each judged layer on which no two solutions are yet seen to differ, searches for another value.
    fn statuses(
        &self,
        solver: &mut Solver,
        judged: &[usize],
        first: &Answer,
        second: &Answer,
        budget: Option<Budget>,
    ) -> Result<Vec<LayerStatus>, Error> {
        let mut statuses = vec![LayerStatus::Undetermined; judged.len()];
        let compare = |statuses: &mut [LayerStatus], other: &Answer| {
            for (status, &layer) in statuses.iter_mut().zip(judged) {
                if !self.agree(layer, first, other) {
                    *status = LayerStatus::Varies;
                }
            }
        };
        compare(&mut statuses, second);
        let Some(budget) = budget else { return Ok(statuses) };
        for (position, &layer) in judged.iter().enumerate() {
            if statuses[position] == LayerStatus::Varies {
                continue;
            }
            let open = statuses[position..].iter().filter(|&&status| status == LayerStatus::Undetermined).count();
            solver.show(&self.compiled.wiring.vars(layer));
            let (end, progress) = budget.share(open).search(solver, &[], |solution| {
                compare(&mut statuses, &self.verified(solution, &budget.signal())?);
                let varies = statuses[position] == LayerStatus::Varies;
                Ok(if varies { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            match (end, progress.solutions) {
                (End::Exhausted, 0) => return Err(Error::internal(self.name(), "a second search lost all solutions")),
                (End::Exhausted, _) if statuses[position] != LayerStatus::Varies => {
                    statuses[position] = LayerStatus::Settled;
                }
                _ => {}
            }
        }
        Ok(statuses)
    }
}
