//! The generator, judged by what it prints.

mod choices;
mod drafts;
mod paths;
mod reasons;
mod requests;

use ninefold_engine::{Observer, Solution, Solver, Stats};
use ninefold_lang::{Answer, LayerValue, Options, Wiring, compile};
use ninefold_setting::generate::{Failure, Generated, Request, Run};
use ninefold_setting::{Explanation, explain};
use ninefold_syntax::program::{Cell, Expr, ExprKind, StmtKind};
use ninefold_syntax::{NoImports, Program, load, load_template};
use std::ops::ControlFlow;

const SEEDS: std::ops::Range<u64> = 0..2;

fn seeded(seed: u64) -> Request<'static> {
    Request { seed, last_resort: "givens", ..Request::default() }
}

fn attempt(template: &str, request: &Request) -> Result<Generated, Failure> {
    let template = load_template("test.nine", template, &NoImports).unwrap_or_else(|failure| panic!("{failure}"));
    let run = Run::new(&template, request)?;
    run.work(&NoImports, &|_| false);
    run.finish(&NoImports, &|| false)
}

/// A generated puzzle, which has been found to have just this solution.
struct Made {
    text: String,
    difficulty: Option<f64>,
    shortfalls: Vec<String>,
    program: Program,
    answer: Answer,
}

#[track_caller]
fn made(template: &str, request: &Request) -> Made {
    let Generated { text, difficulty, shortfalls, .. } =
        attempt(template, request).unwrap_or_else(|failure| panic!("{failure:?}\n{template}"));
    let program = load("made.nine", &text, &NoImports).unwrap_or_else(|failure| panic!("{failure}\n{text}"));
    let [answer] = solutions(&program).try_into().unwrap_or_else(|_| panic!("not unique:\n{text}"));
    Made { text, difficulty, shortfalls, program, answer }
}

/// Two at most.
fn solutions(program: &Program) -> Vec<Answer> {
    struct Two<'a>(&'a Wiring, Vec<Answer>);

    impl Observer for Two<'_> {
        fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
            self.1.push(self.0.answer(solution));
            if self.1.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }

        fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
    }

    let compiled = compile(program, Options::default()).unwrap();
    let shown: Vec<_> = (0..compiled.layers.len()).flat_map(|layer| compiled.wiring.vars(layer)).collect();
    let mut two = Two(&compiled.wiring, Vec::new());
    Solver::new(compiled.model.clone(), &shown).search(&[], &mut two);
    two.1
}

impl Made {
    /// The cells that each call of a rule names, in the order written.
    fn calls(&self, name: &str) -> Vec<Vec<Cell>> {
        fn cells(expr: &Expr) -> Vec<Cell> {
            match &expr.kind {
                ExprKind::Cell(cell) => vec![*cell],
                ExprKind::List(items) => items.iter().flat_map(cells).collect(),
                ExprKind::Map(entries) => entries.iter().flat_map(|entry| cells(&entry.0)).collect(),
                _ => Vec::new(),
            }
        }
        let calls = self.program.clues.iter().filter_map(|clue| match &clue.stmt.kind {
            StmtKind::Call { rule, args, .. } if self.program.rules[rule.0 as usize].name == name => Some(args),
            _ => None,
        });
        calls.map(|arguments| arguments.iter().flat_map(cells).collect()).collect()
    }

    fn explained(&self) -> Explanation {
        explain(&self.program, Default::default(), &|| false).unwrap()
    }

    fn givens(&self) -> Vec<Cell> {
        self.calls("givens").concat()
    }

    fn digit(&self, cell: Cell) -> i64 {
        let LayerValue::Numbers(digits) = &self.answer[0] else { unreachable!("the first layer is the digits") };
        digits[cell.index()].unwrap()
    }

    fn path(&self) -> &[Cell] {
        self.answer
            .iter()
            .find_map(|layer| if let LayerValue::Path(cells) = layer { Some(cells) } else { None })
            .unwrap()
    }
}
