//! On random small puzzles, the compiler and engine find exactly the answers that the evaluator accepts.
//!
//! `NINEFOLD_SEEDS=1000..50000` runs other seeds than the usual few.

mod answers;
mod forms;
mod generator;
mod library;
mod lowerings;
mod partial;
mod parts;
mod planted;

use ninefold_engine::{Lit, Mode, Model, Observer, Outcome, Solution, Solver, Stats, Var};
use ninefold_lang::{Answer, Compiled, Halt, Options, Pieces, Wiring, compile};
use ninefold_syntax::{NoImports, Program};
use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

/// Now and then a random expression is a monster, on which a search that does not learn would take hours.
const MOST_WORK: u64 = 300_000_000;

struct Collector<'a> {
    wiring: &'a Wiring,
    found: Vec<Answer>,
}

impl Observer for Collector<'_> {
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        self.found.push(self.wiring.answer(solution));
        ControlFlow::Continue(())
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        if stats.work > MOST_WORK { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn solutions(model: &Model, wiring: &Wiring, layers: usize, assumptions: &[Lit], mode: Mode) -> Option<Vec<Answer>> {
    let shown: Vec<Var> = (0..layers).flat_map(|layer| wiring.vars(layer)).collect();
    let mut solver = Solver::new(model.clone(), &shown);
    solver.set_mode(mode);
    let mut collector = Collector { wiring, found: Vec::new() };
    (solver.search(assumptions, &mut collector) == Outcome::Exhausted).then_some(collector.found)
}

/// How many of all possible answers are solutions, and how many there are, unless they are too many to judge.
fn compare(program: &Program, plain: &Compiled, seed: u64, text: &str) -> Option<(usize, usize)> {
    let accepts = |answer: &Answer| match plain.evaluate(program, answer, None) {
        Ok(judgement) => judgement.broken.is_empty(),
        Err(halt) => panic!("seed {seed}: the evaluator halts: {halt:?}\n{text}"),
    };
    let identity = |answer: &Answer| plain.wiring.assume(answer);
    let all = answers::all(&program.grid, &plain.layers, 4 * generator::most_answers(seed) as usize)?;
    let right: Vec<&Answer> = all.iter().filter(|answer| accepts(answer)).collect();
    let expected: BTreeSet<_> = right.iter().map(|answer| identity(answer)).collect();

    // The puzzle in pieces, each under a switch, must be the same puzzle.
    let pieces = Pieces::new(program, true, None).unwrap();
    let each: Vec<usize> = (0..pieces.list.len()).collect();
    let (switched, wiring) = pieces.lower_on_all_layers(&[], &each.chunks(1).collect::<Vec<_>>()).unwrap();
    let whole = |mode| (&plain.model, &plain.wiring, &[][..], mode);
    let in_pieces = (&switched.model, &wiring, &switched.switches[..], Mode::Auto);
    for (model, wiring, switches, mode) in [whole(Mode::DepthFirst), whole(Mode::Learning), in_pieces] {
        let found = solutions(model, wiring, plain.layers.len(), switches, mode)?;
        let identities: BTreeSet<_> = found.iter().map(identity).collect();
        let extra = found.iter().find(|answer| !expected.contains(&identity(answer)));
        let lost = right.iter().find(|answer| !identities.contains(&identity(answer)));
        assert!(extra.is_none() && lost.is_none(), "seed {seed}, {mode:?}: extra {extra:?}, lost {lost:?}\n{text}");
        assert_eq!(found.len(), expected.len(), "seed {seed}, {mode:?}: a solution came twice\n{text}");
    }

    let mut random = fastrand::Rng::with_seed(seed);
    for answer in random.choose_multiple(right.iter(), 12) {
        let partial = answers::with_gaps(answer, &mut random);
        assert!(accepts(&partial), "seed {seed}: part of a solution is rejected: {partial:?}\n{text}");
        parts::assert_parts_pass(program, plain, answer, 2, &mut random);
    }
    Some((right.len(), all.len()))
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("NINEFOLD_SEEDS") else { return 0..400 };
    let (start, end) = range.split_once("..").expect("a range such as 0..100");
    start.parse().unwrap()..end.parse().unwrap()
}

/// Whether the puzzle of this seed has both right and wrong answers, unless it is miswritten.
fn try_seed(seed: u64) -> Option<bool> {
    let text = generator::puzzle(seed);
    let program = ninefold_syntax::load("random.nine", &text, &NoImports)
        .unwrap_or_else(|failure| panic!("seed {seed}: {failure}\n{text}"));
    match compile(&program, Options::default()) {
        Ok(compiled) => {
            let (right, all) = compare(&program, &compiled, seed, &text)?;
            Some(0 < right && right < all)
        }
        // The generator may write something that certainly has no value, or that a library rule refuses.
        Err(Halt::Mistake(_)) => None,
        Err(Halt::Stopped) => panic!("nothing asked for a stop"),
    }
}

#[test]
fn gaps_may_open_a_branch_that_the_compiler_ruled_out() {
    let text = "grid: 2x2\ndigits: 1..3\nlet parts(n) = areas([c for c in cells if digit(c) != n]).length
        if parts(1) > parts(1) { set value(r1c1) = min(sorted([digit(c) for c in cells])) }";
    let program = ninefold_syntax::load("gaps.nine", text, &NoImports).unwrap();
    let compiled = compile(&program, Options::default()).unwrap();
    let answer = vec![ninefold_lang::LayerValue::Numbers(vec![None, None, None, Some(3)])];
    assert_eq!(compiled.evaluate(&program, &answer, None).unwrap(), ninefold_lang::Judgement::default());
}

#[test]
fn compiler_and_evaluator_agree() {
    let (mut compared, mut telling, mut failed) = (0, 0, Vec::new());
    for seed in seeds() {
        match std::panic::catch_unwind(|| try_seed(seed)) {
            Ok(Some(tells)) => (compared, telling) = (compared + 1, telling + usize::from(tells)),
            Ok(None) => {}
            Err(_) => failed.push(seed),
        }
    }
    println!("{compared} puzzles were compared, of which {telling} had both right and wrong answers");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(3 * telling > seeds().count(), "only {telling} puzzles had both right and wrong answers");
}
