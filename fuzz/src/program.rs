//! Takes a loaded puzzle through the later stages, each with little time.

use ninefold_engine::{Observer, Solution, Solver, Stats, Var};
use ninefold_lang::{Answer, Compiled, Options, compile};
use ninefold_render::{layout, svg};
use ninefold_syntax::Program;
use std::cell::Cell;
use std::ops::ControlFlow;

/// How often compiling may ask whether to stop. Work that never asks shows as a time-out.
const CHECKS: u32 = 4;
/// A model with more variables is not searched.
const SMALL_MODEL: usize = 300;

/// Compiles and draws it and, if it is small, has the evaluator judge its first solution.
pub fn run(program: &Program) {
    let checks = Cell::new(0);
    let stop = || checks.replace(checks.get() + 1) >= CHECKS;
    let Ok(compiled) = compile(program, Options { stop: Some(&stop) }) else { return };
    if let Ok(drawing) = ninefold_lang::drawing(program) {
        let picture = svg::paint(&layout::lay_out(program, &drawing.marks, None).0, None);
        // A label may well read "NaN".
        let picture = picture.replace("aria-label=\"", "aria-label=\" ");
        assert!(!picture.contains("\"NaN") && !picture.contains("\"inf"), "a measure is no number:\n{picture}");
    }
    if compiled.model.var_count() > SMALL_MODEL {
        return;
    }
    let shown: Vec<Var> = (0..compiled.layers.len()).flat_map(|layer| compiled.wiring.vars(layer)).collect();
    let mut first = First { compiled: &compiled, answer: None };
    Solver::new(compiled.model.clone(), &shown).search(&[], &mut first);
    if let Some(answer) = first.answer {
        let judgement = compiled.evaluate(program, &answer, None).expect("the evaluator halts on a solution");
        assert!(judgement.broken.is_empty(), "the evaluator rejects a solution: {:?}", judgement.broken);
    }
}

struct First<'a> {
    compiled: &'a Compiled,
    answer: Option<Answer>,
}

impl Observer for First<'_> {
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        self.answer = Some(self.compiled.wiring.answer(solution));
        ControlFlow::Break(())
    }

    fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
