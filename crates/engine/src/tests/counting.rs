//! Counting rests on its rows and on its check of a weighting. Floats only make suggestions.

use super::plain::{self, is_true};
use super::random::{Dice, term};
use super::{Collector, seeds};
use crate::counting::Rows;
use crate::{Constraint, Lit, Model, Outcome, Solver, Var};

#[test]
fn every_solution_has_one_column_of_each_block_and_meets_every_row() {
    let mut rows_met = 0;
    for seed in seeds(1500) {
        let mut dice = Dice::new(seed);
        let solutions = plain::solutions(&dice.model);
        if solutions.is_empty() {
            continue;
        }
        let rows = Rows::new(&dice.model.domains, dice.model.constraints.iter());
        for values in solutions.iter().step_by(solutions.len().div_ceil(20)) {
            let is_taken = |column: usize| rows.columns.get(column).iter().all(|&lit| is_true(lit, values));
            assert!(
                rows.blocks.iter().all(|block| block.clone().filter(|&it| is_taken(it)).count() == 1),
                "seed {seed}"
            );
            for row in &rows.list {
                let taken = rows.entries_of(row).iter().filter(|entry| is_taken(entry.0 as usize));
                assert!((row.min..=row.max).contains(&taken.map(|entry| i64::from(entry.1)).sum()), "seed {seed}");
                rows_met += 1;
            }
            let weights: Vec<i32> = rows.list.iter().map(|_| dice.rng.i32(-3..=3)).collect();
            assert!(!rows.is_refuted_by(&weights, is_taken), "seed {seed}: a weighting refutes a solution");
        }
    }
    assert!(rows_met > 2000, "only {rows_met} rows were tried");
}

/// A Latin square of order 9, with a least total for each of some sets of cells.
fn square_with_totals(totals: &[(Vec<usize>, i64)]) -> (Model, Vec<Var>) {
    let mut model = Model::default();
    let cells = super::larger::latin_square(&mut model, 9);
    for (members, total) in totals {
        let terms = members.iter().map(|&cell| term(Lit::TRUE, cells[cell], 1)).collect();
        model.post(Lit::TRUE, Constraint::Sum { terms, min: *total, max: i64::MAX });
    }
    (model, cells)
}

#[test]
fn totals_that_ask_too_much_of_the_houses_are_refuted_with_little_search() {
    // Five cells of a row make at most 35. Five broken diagonals have five cells of each row, so at most 5 × 63.
    let diagonal = |shift: usize| Vec::from_iter((0..9).map(|row| 9 * row + (row + shift) % 9));
    let (model, cells) = square_with_totals(&[0, 1, 3, 4, 7].map(|shift| (diagonal(shift), 64)));
    let mut solver = Solver::new(model, &cells);
    (solver.schedule.first_turn, solver.schedule.hard_after) = (100_000, 0);
    // A hundred ticks are a few hundredths of a second.
    let outcome = solver.search(&[], &mut Collector { solutions_left: 1, ticks_left: 100, ..Collector::new(&[]) });
    assert_eq!((outcome, solver.stats().solutions), (Outcome::Exhausted, 0));
}

#[test]
fn a_proof_names_only_the_totals_and_houses_that_clash() {
    // Two pairs of row 1 cannot both make 16. The total in another row has no part in that.
    let (model, _) = square_with_totals(&[(vec![0, 1], 16), (vec![40, 41], 11), (vec![2, 3], 16)]);
    let domains = vec![model.domains.clone()];
    assert_eq!(crate::Counter::new(&model).unwrap().refutes(&domains), [true]);
    let price = |source: crate::Source| crate::Price { each: 1.0, group: source.constraint };
    let proof = crate::thin_proof(&model, &price, &mut 0).unwrap();
    let (first, sums) = (model.constraints.len() - 3, proof.iter().filter(|row| row.0.bit.is_none()));
    assert_eq!(Vec::from_iter(sums.map(|row| (row.0.constraint - first, row.1))), [(0, 1), (2, 1)]);
    let mut houses = Vec::from_iter(proof.iter().filter_map(|row| row.0.bit.map(|_| row.0.constraint)));
    houses.dedup();
    assert_eq!(houses.len(), 1);

    let (model, _) = square_with_totals(&[(vec![0, 1], 15), (vec![2, 3], 15)]);
    assert_eq!(crate::thin_proof(&model, &price, &mut 0), None);
}
