//! A batch gives each case the verdict of enumeration, whatever cases are beside it.

use super::larger::latin_square;
use super::plain::{self, is_solution, is_true};
use super::random::Dice;
use super::{Collector, first_vars, seeds};
use crate::{Batch, Constraint, Lit, Model, Solver, Stats, Var};
use fearless_simd::Level;
use std::collections::BTreeSet;

type Found = Vec<(Option<Stats>, Vec<Vec<u32>>)>;

fn search(batch: &mut Batch, vars: &[Var], cases: &[Vec<Lit>]) -> Found {
    let mut found = vec![Vec::new(); cases.len()];
    let ends = batch.search(cases, &|| false, &mut |case, solution| {
        found[case].push(vars.iter().map(|&var| solution.bit(var)).collect());
    });
    ends.into_iter().zip(found).collect()
}

#[test]
fn batches_match_enumeration() {
    let mut settled = [0; 3];
    for seed in seeds(560) {
        let mut dice = Dice::new(seed);
        let vars = first_vars(dice.model.var_count());
        let shown = if dice.rng.bool() { vars.clone() } else { dice.several(0..8, Dice::var) };
        let Some(mut batch) = Batch::new(dice.model.clone(), &shown, &|| false) else { continue };
        let (all, cases) = (plain::solutions(&dice.model), dice.several(1..40, |dice| dice.several(0..6, Dice::lit)));
        for (case, (end, found)) in cases.iter().zip(search(&mut batch, &vars, &cases)) {
            let fitting = Vec::from_iter(all.iter().filter(|values| case.iter().all(|&lit| is_true(lit, values))));
            let project = |values: &Vec<u32>| Vec::from_iter(shown.iter().map(|var| values[var.index()]));
            assert!(found.iter().all(|values| fitting.contains(&values)), "seed {seed}: a false solution");
            assert_eq!(BTreeSet::from_iter(found.iter().map(project)).len(), found.len(), "seed {seed}: a repeat");
            if end.is_some() {
                let expected = BTreeSet::from_iter(fitting.into_iter().map(project)).len();
                assert_eq!(found.len(), expected.min(2), "seed {seed}");
                settled[found.len()] += 1;
            }
        }
    }
    assert!(settled.iter().all(|&count| count > 100), "{settled:?}");
}

/// A Latin square with boxes, and one of its solutions.
fn boxed(high: usize, wide: usize) -> (Model, Vec<Var>, Vec<u32>) {
    let (mut model, side) = (Model::default(), high * wide);
    let cells = latin_square(&mut model, side);
    for house in 0..side {
        let members = (0..side * side).filter(|cell| cell / side / high * high + cell % side / wide == house);
        model.post(Lit::TRUE, Constraint::Distinct(members.map(|cell| cells[cell]).collect()));
    }
    let mut solver = Solver::new(model.clone(), &cells);
    solver.set_seed(side as u64);
    let mut collector = Collector { solutions_left: 1, ..Collector::new(&cells) };
    solver.search(&[], &mut collector);
    let solution = collector.found.remove(0);
    (model, cells, solution)
}

#[test]
fn bands_of_each_shape_agree_with_the_solver() {
    for (high, wide) in [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4)] {
        let ((model, cells, solution), mut settled) = (boxed(high, wide), [0; 3]);
        let vars = first_vars(model.var_count());
        let case = |seed| {
            let mut dice = Dice::blank(seed);
            let share = dice.rng.u32(35..70);
            let mut givens = Vec::from_iter(cells.iter().zip(&solution).map(|(cell, &bit)| cell.is(bit)));
            dice.rng.shuffle(&mut givens);
            givens[0] = if dice.one_in(3) { !givens[0] } else { givens[0] };
            givens[..cells.len() * share as usize / 100].to_vec()
        };
        let cases = Vec::from_iter(seeds(60).map(case));
        let mut batch = Batch::new(model.clone(), &cells, &|| false).unwrap();
        let found = search(&mut batch, &vars, &cases);
        let mut solver = Solver::new(model.clone(), &cells);
        for (case, (end, found)) in cases.iter().zip(&found) {
            let mut collector = Collector { solutions_left: 2, ..Collector::new(&vars) };
            solver.search(case, &mut collector);
            assert!(found.iter().all(|it| is_solution(&model, it) && case.iter().all(|&lit| is_true(lit, it))));
            assert!(end.is_some() && found.len() == collector.found.len(), "{high}x{wide}");
            settled[found.len()] += 1;
        }
        assert!(!settled.contains(&0), "{high}x{wide}: {settled:?}");
        batch.level = Level::baseline();
        assert_eq!(search(&mut batch, &vars, &cases[40..]), found[40..], "other company or other instructions");
    }
}

#[test]
fn a_hard_case_or_a_stop_settles_nothing() {
    // Twelve variables differ pairwise and have eleven values, which no kernel sees.
    let mut model = Model::default();
    let vars = Vec::from_iter((0..12).map(|_| model.new_var(0x7ff)));
    for (first, second) in (0..12).flat_map(|first| (0..first).map(move |second| (first, second))) {
        model.post(Lit::TRUE, Constraint::Distinct(vec![vars[first], vars[second]]));
    }
    let mut batch = Batch::new(model, &vars, &|| false).unwrap();
    let cases = [Vec::new(), (0..7).map(|bit| vars[bit as usize].is(bit)).collect()];
    assert!(matches!(search(&mut batch, &vars, &cases)[..], [(None, _), (Some(_), _)]));
    assert_eq!(batch.search(&cases, &|| true, &mut |_, _| {}), [None, None]);
}
