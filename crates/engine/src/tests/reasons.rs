//! Every reason is replayed: its facts held before the deduction, and no solution has them with a removed value.

use super::plain::is_true;
use super::random::Dice;
use super::{Collector, first_vars, seeds};
use crate::state::{Cause, Position, Progress, State, View};
use crate::{Constraint, Lit, Mode, Outcome, Solver, bits};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Models with more solutions than this are skipped.
const MAX_SOLUTIONS: usize = 6000;
const FEWEST_REPLAYS: usize = 100;

/// How many reasons of each propagator have been replayed.
#[derive(Debug, Default)]
pub struct Replayed(BTreeMap<&'static str, usize>);

impl Replayed {
    /// A model with no solution, or with too many, replays nothing, and so would pass whatever its reasons are.
    pub fn assert_has(&self, propagators: &[&str]) {
        for name in propagators {
            assert!(self.0.get(name).is_some_and(|&count| count >= FEWEST_REPLAYS), "too few of {name}: {self:?}");
        }
    }
}

struct Judge {
    seed: u64,
    /// All solutions, hidden variables included. The other tests vouch for the search that finds them.
    solutions: Vec<Vec<u32>>,
    replayed: RefCell<Replayed>,
}

impl Judge {
    fn new(seed: u64, dice: &Dice) -> Option<Self> {
        let mut solver = Solver::new(dice.model.clone(), &[]);
        let vars = first_vars(solver.state.store.domains().len() - 1);
        solver.show(&vars);
        solver.set_mode(Mode::DepthFirst);
        solver.schedule.vectors = None;
        let mut collector = Collector { solutions_left: MAX_SOLUTIONS, ..Collector::new(&vars) };
        let outcome = solver.search(&[], &mut collector);
        (outcome == Outcome::Exhausted && !collector.found.is_empty()).then_some(Self {
            seed,
            solutions: collector.found,
            replayed: RefCell::default(),
        })
    }

    fn assert_refutes(&self, state: &State, facts: &[Lit], position: Position, gone: Lit, cause: Cause) {
        if let Cause::Deduction(id, _) | Cause::Refutation(id, _) = cause {
            *self.replayed.borrow_mut().0.entry(state.name_of(id)).or_default() += 1;
        }
        let held = |fact: &Lit| state.store.domain_before(fact.var, position) & !fact.mask == 0;
        assert!(facts.iter().all(held), "seed {}: {cause:?} cites {facts:?} too early", self.seed);
        let escapes = |values: &&Vec<u32>| is_true(gone, values) && facts.iter().all(|&fact| is_true(fact, values));
        let escape = self.solutions.iter().find(escapes);
        assert_eq!(escape, None, "seed {}: {cause:?} with {facts:?} does not rule out {gone:?}", self.seed);
    }

    /// Guesses at random until a solution or a conflict, and then checks the whole trail.
    fn dive(&self, state: &mut State, dice: &mut Dice) {
        let vars = first_vars(self.solutions[0].len());
        let mut facts = Vec::new();
        while state.propagate(u64::MAX) == Progress::FixedPoint {
            let open: Vec<_> = vars.iter().copied().filter(|&var| state.store.fixed(var) == 0).collect();
            if open.is_empty() {
                return self.check_trail(state);
            }
            // Several guesses at once, as with assumptions, reach states that one at a time cannot.
            state.store.open_level();
            for _ in 0..dice.rng.usize(1..4) {
                let guess = open[dice.rng.usize(..open.len())].within(dice.rng.u64(..));
                if !state.store.is_false(guess) {
                    assert!(state.store.impose(guess, Cause::Decision).is_ok());
                }
            }
        }
        state.explain_conflict(&mut facts);
        self.assert_refutes(state, &facts, state.store.end(), Lit::TRUE, state.store.conflict.1);
        self.check_trail(state);
    }

    fn check_trail(&self, state: &mut State) {
        for position in 1..state.store.end() {
            let entry = *state.store.entry(position);
            if entry.level == 0 || entry.cause == Cause::Decision {
                continue;
            }
            let all = entry.old & !state.store.domain_before(entry.var, position + 1);
            for gone in bits(all).map(|bit| 1 << bit).filter(|&one| one != all).chain([all]) {
                let mut facts = Vec::new();
                state.explain(position, gone, &mut facts);
                self.assert_refutes(state, &facts, position, entry.var.within(gone), entry.cause);
            }
        }
    }
}

pub fn replay(seed: u64, dice: &mut Dice, replayed: &mut Replayed) {
    let Some(judge) = Judge::new(seed, dice) else { return };
    judge.replayed.replace(std::mem::take(replayed));
    let mut state = Solver::new(dice.model.clone(), &[]).state;
    for _ in 0..20 {
        judge.dive(&mut state, dice);
        state.backtrack(0, |_, _| {});
    }
    *replayed = judge.replayed.take();
}

#[test]
fn reasons_force_their_deductions() {
    let mut replayed = Replayed::default();
    seeds(9000).for_each(|seed| replay(seed, &mut Dice::new(seed), &mut replayed));
    // Read from the source, so that a new propagator fails this test until the random models reach it.
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/propagators")).unwrap();
    let source: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let names: Vec<_> =
        source.split("impl Propagator for ").skip(1).filter_map(|rest| rest.split(' ').next()).collect();
    assert!(names.contains(&"Distinct"));
    replayed.assert_has(&names);
}

#[test]
fn reasons_hold_when_spare_values_run_out() {
    let mut replayed = Replayed::default();
    for seed in seeds(100) {
        let mut dice = Dice::blank(seed);
        let vars = dice.exactly(4, |dice| dice.model.new_var(0b11111));
        dice.model.post(Lit::TRUE, Constraint::Distinct(vars));
        replay(seed, &mut dice, &mut replayed);
    }
    replayed.assert_has(&["Distinct"]);
}
