//! Proving how many solutions a puzzle has: none, one or several.

use crate::budget::Budget;
use crate::results::{HOLE, differing_cells, shown};
use crate::{Cell, Error, LayerStatus, Options, Progress, Puzzle, Solution, Solved, Verdict};
use indexmap::IndexMap;
use ninefold_engine::Solver;
use ninefold_lang::Answer;
use ninefold_setting::search::{End, break_if};

impl Puzzle {
    /// Searches for two solutions. If there are not exactly one, a further search of a few seconds at most finds out
    /// which layers are settled, or which clues clash.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, or Ninefold contradicts itself.
    pub fn solve(&self, options: &Options) -> Result<Solved, Error> {
        self.solve_telling(options, |_| true)
    }

    /// Like [`solve`](Self::solve), but shows `on_verdict` what is known before the further searches. It says whether
    /// those are wanted.
    #[doc(hidden)]
    pub fn solve_telling(&self, options: &Options, on_verdict: impl FnOnce(&Solved) -> bool) -> Result<Solved, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        let mut solver = self.solver(&judged, &budget.signal());
        let (end, answers, progress) = self.race(&mut solver, &judged, 2, budget, Progress::default())?;
        let mut solved = self.with_known_digits(self.verdict(&judged, end, &answers, progress), &solver);
        let wants_more = on_verdict(&solved) && !options.verdict_only;
        match (solved.verdict, &answers[..]) {
            _ if !wants_more => {}
            (Verdict::None, _) => solved.clash = self.why_no_solution(budget.for_details())?,
            (_, [first, second]) => {
                let statuses = self.statuses(&mut solver, &judged, first, second, budget.for_details())?;
                solved.layers.values_mut().zip(statuses).for_each(|(known, status)| *known = status);
            }
            _ => {}
        }
        Ok(solved)
    }

    /// What a search for two answers shows.
    pub(crate) fn verdict(&self, judged: &[usize], end: End, answers: &[Answer], progress: Progress) -> Solved {
        let solutions = answers.iter().map(|answer| Solution::new(self, answer)).collect();
        let mut solved =
            Solved { solutions, progress, symbols: self.program.grid.symbols.clone(), ..Solved::default() };
        solved.verdict = match (answers, end) {
            ([], End::Exhausted) => Verdict::None,
            ([_], End::Exhausted) => Verdict::Unique,
            ([] | [_], _) => Verdict::Unknown,
            ([first, second, ..], _) => {
                solved.differences = self.differences(judged, first, second);
                Verdict::Multiple
            }
        };
        let status = |&layer: &usize| {
            let name = &self.compiled.layers[layer].name;
            match solved.verdict {
                Verdict::Unique => (name.clone(), LayerStatus::Settled),
                _ if solved.differences.contains_key(name) => (name.clone(), LayerStatus::Varies),
                _ => (name.clone(), LayerStatus::Undetermined),
            }
        };
        solved.layers = judged.iter().filter(|_| !answers.is_empty()).map(status).collect();
        solved
    }

    /// Adds what the solver is sure of, if it was stopped before any solution.
    pub(crate) fn with_known_digits(&self, mut solved: Solved, solver: &Solver) -> Solved {
        if solved.verdict == Verdict::Unknown && solved.solutions.is_empty() {
            let (grid, digits) =
                (&self.program.grid, self.compiled.wiring.settled_digits(|var| solver.root_domain(var)));
            let known = |(square, digit): (_, Option<i64>)| Some(shown(grid, square, digit?)).filter(|&it| it != HOLE);
            solved.known_digits = grid.squares().zip(digits).map(known).collect();
        }
        solved
    }

    pub(crate) fn agree(&self, layer: usize, a: &Answer, b: &Answer) -> bool {
        self.compiled.wiring.same(layer, &a[layer], &b[layer])
    }

    fn differences(&self, judged: &[usize], a: &Answer, b: &Answer) -> IndexMap<String, Vec<Cell>> {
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
        budget: Budget,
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
        for (position, &layer) in judged.iter().enumerate() {
            if statuses[position] == LayerStatus::Varies {
                continue;
            }
            let open = statuses[position..].iter().filter(|&&status| status == LayerStatus::Undetermined).count();
            solver.show(&self.compiled.wiring.vars(layer));
            let (end, progress) = budget.share(open).search(solver, &[], |solution| {
                compare(&mut statuses, &self.verified(solution, &budget.signal())?);
                Ok(break_if(statuses[position] == LayerStatus::Varies))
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
