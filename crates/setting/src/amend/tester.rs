//! Solving changed puzzles.

use crate::search::{self, End, Limit, check};
use crate::{Fault, Stop};
use ninefold_engine::{Lit, Solution, Solver, Var};
use ninefold_lang::{Answer, Compiled, Halt, Layer, Options};
use ninefold_syntax::Program;
use std::cell::Cell;
use std::ops::ControlFlow;

/// What compiling and presolving count as in the engine's units of work: for each variable, and at the least.
const WORK_OF_A_VARIABLE: u64 = 1500;
const WORK_OF_COMPILING: u64 = 200_000;

/// How many solutions a puzzle has that has some.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Just one, and that is proved.
    Unique,
    /// One was found, and the search for another gave up.
    Unknown,
    /// At least two.
    Multiple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Miswritten,
    /// It is proved to have no solution.
    Broken,
    /// The search gave up before it found one.
    Undecided,
    Works(Verdict),
}

pub struct Tester<'a> {
    /// The names of the layers that tell solutions apart. None means all that a changed puzzle has.
    on: &'a [String],
    /// Open arguments with a tag below this are no part of a solution.
    pub open_tags: usize,
    pub stop: Stop<'a>,
    spent: Cell<u64>,
}

impl<'a> Tester<'a> {
    pub fn new(on: &'a [String], stop: Stop<'a>) -> Self {
        Self { on, open_tags: 0, stop, spent: Cell::new(0) }
    }

    /// All its work so far.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    fn spend(&self, work: u64) {
        self.spent.set(self.spent().saturating_add(work));
    }

    pub fn compile(&self, program: &Program) -> Result<Compiled, Halt> {
        check(self.stop)?;
        self.spend(WORK_OF_COMPILING);
        let compiled = ninefold_lang::compile(program, Options { stop: Some(self.stop) })?;
        self.spend(WORK_OF_A_VARIABLE * compiled.model.var_count() as u64);
        Ok(compiled)
    }

    /// Nothing if it is miswritten.
    pub fn compile_if_sound(&self, program: &Program) -> Result<Option<Compiled>, Halt> {
        match self.compile(program) {
            Err(Halt::Mistake(_)) => Ok(None),
            compiled => compiled.map(Some),
        }
    }

    fn is_open(&self, layer: &Layer) -> bool {
        (0..self.open_tags).any(|tag| layer.is_argument(tag))
    }

    /// The layers that tell solutions apart.
    pub fn judged(&self, compiled: &Compiled) -> Vec<usize> {
        let is_judged = |&index: &usize| match &compiled.layers[index] {
            layer if self.on.is_empty() => !self.is_open(layer),
            layer => self.on.contains(&layer.name),
        };
        (0..compiled.layers.len()).filter(is_judged).collect()
    }

    pub fn solver(&self, compiled: &Compiled) -> Solver {
        let shown: Vec<Var> = self.judged(compiled).into_iter().flat_map(|layer| compiled.wiring.vars(layer)).collect();
        Solver::unless_stopped(compiled.model.clone(), &shown, self.stop)
    }

    /// [`search::each`], within so much work.
    pub fn search(
        &self,
        solver: &mut Solver,
        assumptions: &[Lit],
        work: u64,
        visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> End {
        let before = solver.stats().work;
        let end = search::each(solver, assumptions, Limit { work, stop: self.stop }, visit);
        self.spend(solver.stats().work.saturating_sub(before));
        end
    }

    /// Up to two solutions, which the evaluator has accepted.
    pub fn two_solutions(
        &self,
        program: &Program,
        compiled: &Compiled,
        work: u64,
    ) -> Result<(Vec<Answer>, End), Fault> {
        let mut answers = Vec::new();
        let end = self.search(&mut self.solver(compiled), &[], work, |solution| {
            let evaluate = |answer: &_| compiled.evaluate(program, answer, Some(self.stop));
            answers.push(search::verified(&compiled.wiring, solution, evaluate));
            search::break_if(answers.len() == 2)
        });
        let answers: Option<_> = answers.into_iter().collect::<Result<_, _>>()?;
        Ok(answers.map_or((Vec::new(), End::Stopped), |answers| (answers, end)))
    }

    /// How many solutions the program has, as far as so much work tells.
    pub fn judge(&self, program: &Program, work: u64) -> Result<Outcome, Fault> {
        let Some(compiled) = self.compile_if_sound(program)? else { return Ok(Outcome::Miswritten) };
        let (answers, end) = match self.two_solutions(program, &compiled, work) {
            // With an open argument, the solver's choice for it may be to blame, and another may work.
            Err(Fault::Halt(Halt::Mistake(_))) if !compiled.layers.iter().any(|layer| self.is_open(layer)) => {
                return Ok(Outcome::Miswritten);
            }
            solved => solved?,
        };
        Ok(match (answers.len(), end) {
            (0, End::Exhausted) => Outcome::Broken,
            (0, _) => Outcome::Undecided,
            (1, End::Exhausted) => Outcome::Works(Verdict::Unique),
            (1, _) => Outcome::Works(Verdict::Unknown),
            _ => Outcome::Works(Verdict::Multiple),
        })
    }
}
