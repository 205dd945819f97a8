//! Every mode reports exactly the solutions of enumeration.

use super::plain::{self, is_true};
use super::random::{Dice, term};
use super::{Collector, all_solutions, first_vars, seeds};
use crate::search::Schedule;
use crate::{Constraint, Graph, Lit, Mode, Model, Outcome, Solver, Var};
use fearless_simd::Level;
use std::collections::BTreeSet;

const MODES: [Mode; 3] = [Mode::DepthFirst, Mode::Learning, Mode::Auto];

fn project<'a>(solutions: impl IntoIterator<Item = &'a Vec<u32>>, shown: &[Var]) -> Vec<Vec<u32>> {
    solutions.into_iter().map(|values| shown.iter().map(|var| values[var.index()]).collect()).collect()
}

/// Runs one search to its end and compares it with `all` solutions of the model.
fn check_search(solver: &mut Solver, all: &[Vec<u32>], vars: &[Var], shown: &[Var], assumptions: &[Lit], case: &str) {
    let under =
        |lits: &[Lit]| all.iter().filter(|values| lits.iter().all(|&lit| is_true(lit, values))).collect::<Vec<_>>();
    match solver.probe(assumptions) {
        Some(domains) => {
            let is_kept = |values: &&Vec<u32>| vars.iter().all(|var| is_true(var.within(domains[var.index()]), values));
            assert!(under(assumptions).iter().all(is_kept), "{case}: a probe loses a solution");
        }
        None => assert!(under(assumptions).is_empty() && under(&solver.core()).is_empty(), "{case}: a false probe"),
    }
    let (found, fitting) = (all_solutions(solver, vars, assumptions), under(assumptions));
    assert!(found.iter().all(|values| fitting.binary_search(&values).is_ok()), "{case}: a false solution");
    let mut found = project(&found, shown);
    found.sort_unstable();
    let expected: BTreeSet<_> = project(fitting, shown).into_iter().collect();
    assert!(found.iter().eq(&expected), "{case}: found {}, expected {}", found.len(), expected.len());
    if found.is_empty() {
        let core = solver.core();
        assert!(core.iter().all(|lit| assumptions.contains(lit)) && under(&core).is_empty(), "{case}: a false core");
    }
    let is_kept = |var: &Var| all.iter().all(|values| is_true(var.within(solver.root_domain(*var)), values));
    assert!(vars.iter().all(is_kept), "{case}: a solution is lost at the root");
}

fn check_mode(mode: Mode, vectors: Option<Level>) {
    for seed in seeds(560) {
        let mut dice = Dice::new(seed);
        let (all, vars) = (plain::solutions(&dice.model), first_vars(dice.model.var_count()));
        // Blocking thousands of solutions one by one would take most of the time, and show nothing new.
        let most_shown = if all.len() <= 1000 { vars.len() } else { 5 };
        for shown in [vars[..most_shown.min(vars.len())].to_vec(), dice.several(0..8, Dice::var)] {
            let mut solver = Solver::new(dice.model.clone(), &shown);
            solver.set_mode(mode);
            let (first_turn, tick) = (dice.rng.u64(1..500), dice.rng.u64(1..200));
            solver.schedule = Schedule {
                most_literals: usize::MAX,
                first_turn,
                // Counting takes part from the start in half of the models.
                hard_after: if seed % 2 == 0 { 0 } else { u64::MAX },
                tick,
                dense_after: dice.rng.u64(1..30),
                learnt_limit: dice.rng.usize(2..30),
                vectors,
            };
            for round in 0..4 {
                let assumptions = if round == 3 { Vec::new() } else { dice.several(0..5, Dice::lit) };
                if dice.one_in(4) {
                    solver.set_seed(seed);
                }
                if dice.rng.bool() {
                    let (solutions_left, ticks_left) = (dice.rng.usize(1..5), dice.rng.usize(1..20));
                    solver.search(&assumptions, &mut Collector { solutions_left, ticks_left, ..Collector::new(&[]) });
                }
                check_search(&mut solver, &all, &vars, &shown, &assumptions, &format!("seed {seed}, round {round}"));
            }
        }
    }
}

#[test]
fn depth_first_matches_enumeration() {
    check_mode(Mode::DepthFirst, None);
}

#[test]
fn lanes_match_enumeration() {
    check_mode(Mode::DepthFirst, Some(Level::new()));
}

#[test]
fn learning_matches_enumeration() {
    check_mode(Mode::Learning, None);
}

#[test]
fn taking_turns_matches_enumeration() {
    check_mode(Mode::Auto, None);
}

#[test]
fn taking_turns_with_lanes_matches_enumeration() {
    check_mode(Mode::Auto, Some(Level::new()));
}

#[test]
fn the_portable_path_takes_the_same_steps_as_the_fastest() {
    for seed in seeds(300) {
        let dice = Dice::new(seed);
        let vars = first_vars(dice.model.var_count());
        let [best, portable] = [Level::new(), Level::baseline()].map(|level| {
            let mut solver = Solver::new(dice.model.clone(), &vars);
            solver.set_mode(Mode::DepthFirst);
            solver.schedule.vectors = Some(level);
            (all_solutions(&mut solver, &vars, &[]), solver.stats())
        });
        assert!(best == portable, "seed {seed}");
    }
}

fn count(model: &Model, shown: &[Var], mode: Mode) -> usize {
    let mut solver = Solver::new(model.clone(), shown);
    solver.set_mode(mode);
    all_solutions(&mut solver, &[], &[]).len()
}

#[test]
fn a_solver_can_move_to_another_thread() {
    let mut solver = Solver::new(Model::default(), &[]);
    assert_eq!(std::thread::spawn(move || all_solutions(&mut solver, &[], &[]).len()).join().ok(), Some(1));
}

#[test]
fn an_empty_graph_is_connected_and_has_no_regions() {
    for (regions, expected) in [(0, 1), (1, 0)] {
        let mut model = Model::default();
        let graph = model.add_graph(Graph::default());
        for constraint in [Constraint::Connected(graph), Constraint::Cycle(graph), Constraint::Division(graph)] {
            model.post(Lit::TRUE, constraint);
        }
        model.post(Lit::TRUE, Constraint::AreasDistinct { graph, vars: Vec::new() });
        model.post(
            Lit::TRUE,
            Constraint::Regions { graph, labels: Vec::new(), count: regions, size: None, anchors: Vec::new() },
        );
        assert!(MODES.iter().all(|&mode| count(&model, &[], mode) == expected));
    }
}

#[test]
fn huge_numbers_and_full_domains_add_up() {
    let mut model = Model::default();
    let vars = [(); 3].map(|()| model.new_var(!0));
    let terms = vars.iter().zip([1 << 53, -(1 << 53), 1]).map(|(&var, scale)| term(Lit::TRUE, var, scale)).collect();
    model.post(Lit::TRUE, Constraint::Sum { terms, min: (1 << 53) + 64, max: (1 << 53) + 64 });
    assert!(MODES.iter().all(|&mode| count(&model, &vars, mode) == 63));
}

#[test]
fn a_core_leaves_out_what_plays_no_part() {
    let mut model = Model::default();
    let vars = [(); 4].map(|()| model.new_var(0b111));
    let mut switches = vec![model.new_bool()];
    for (first, second) in (0..4).flat_map(|first| (0..first).map(move |second| (first, second))) {
        switches.push(model.new_bool());
        model.post(switches[switches.len() - 1], Constraint::Distinct(vec![vars[first], vars[second]]));
    }
    let mut solver = Solver::new(model, &vars);
    solver.set_mode(Mode::Learning);
    assert!(all_solutions(&mut solver, &[], &switches).is_empty());
    assert_eq!(solver.core(), switches[1..]);
}

#[test]
fn counting_many_projections_needs_few_clauses() {
    let mut model = Model::default();
    let helpers = [(); 4].map(|()| model.new_bool());
    let shown = [(); 16].map(|()| model.new_bool());
    for pair in helpers.windows(2).cycle().zip(shown).map(|(pair, lit)| vec![pair[0], pair[1], lit]) {
        model.post(Lit::TRUE, Constraint::Clause(pair));
    }
    let mut solver = Solver::new(model, &shown.map(|lit| lit.var));
    assert_eq!(all_solutions(&mut solver, &[], &[]).len(), 1 << 16);
    assert!(solver.stats().work < 2000 << 16, "{:?}", solver.stats());
}

#[test]
fn a_tick_can_stop_root_propagation() {
    let mut model = Model::default();
    let vars: Vec<Var> = (0..64).map(|_| model.new_var(!0)).collect();
    for pair in vars.windows(2) {
        let terms = vec![term(Lit::TRUE, pair[1], 1), term(Lit::TRUE, pair[0], -1)];
        model.post(Lit::TRUE, Constraint::Sum { terms, min: 1, max: i64::MAX });
    }
    let mut solver = Solver::new(model, &vars);
    solver.schedule.tick = 100;
    assert_eq!(solver.search(&[], &mut Collector { ticks_left: 1, ..Collector::new(&[]) }), Outcome::Stopped);
    assert_eq!(all_solutions(&mut solver, &vars, &[]), [Vec::from_iter(0..64)]);
}
