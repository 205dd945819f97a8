//! Models too large to enumerate plainly, in which learning meets real conflicts. The searches judge each other,
//! and known counts or a planted solution judge them all.

use super::plain::is_solution;
use super::random::{Dice, term};
use super::reasons::{Replayed, replay};
use super::{all_solutions, first_vars, seeds};
use crate::search::Schedule;
use crate::{Constraint, Edge, Graph, GraphId, Lit, Lookup, Mode, Model, Solver, Var};

/// All solutions, on which the modes must agree even when they switch and forget all the time.
fn agreed_solutions(model: &Model) -> Vec<Vec<u32>> {
    let vars = first_vars(model.var_count());
    let [first, rest @ ..] = [Mode::DepthFirst, Mode::Learning, Mode::Auto].map(|mode| {
        let mut solver = Solver::new(model.clone(), &vars);
        solver.set_mode(mode);
        solver.schedule = Schedule {
            first_turn: 5000,
            hard_after: 0,
            tick: 1000,
            dense_after: 50,
            learnt_limit: 20,
            ..Schedule::default()
        };
        let mut found = all_solutions(&mut solver, &vars, &[]);
        found.sort_unstable();
        found
    });
    assert!(first.is_sorted_by(|earlier, later| earlier < later), "a solution came twice");
    assert!(first.iter().all(|values| is_solution(model, values)), "a false solution");
    assert!(rest.iter().all(|found| *found == first), "the modes disagree");
    first
}

fn lattice(model: &mut Model, side: u32, nodes: Vec<Lit>, mut when: impl FnMut(&mut Model) -> Lit) -> GraphId {
    let across = (0..side * side).filter(|node| node % side > 0).map(|node| [node - 1, node]);
    let down = (side..side * side).map(|node| [node - side, node]);
    let edges = across.chain(down).map(|ends| Edge { ends, when: when(model) }).collect();
    model.add_graph(Graph { nodes, edges })
}

fn bools(model: &mut Model, count: usize) -> Vec<Lit> {
    (0..count).map(|_| model.new_bool()).collect()
}

pub fn latin_square(model: &mut Model, side: usize) -> Vec<Var> {
    let cells: Vec<Var> = (0..side * side).map(|_| model.new_var((1 << side) - 1)).collect();
    cells.chunks(side).for_each(|row| model.post(Lit::TRUE, Constraint::Distinct(row.to_vec())));
    for column in 0..side {
        model.post(Lit::TRUE, Constraint::Distinct(cells[column..].iter().copied().step_by(side).collect()));
    }
    cells
}

#[test]
fn a_lattice_of_16_nodes_has_213_cycles() {
    let mut model = Model::default();
    let nodes = bools(&mut model, 16);
    model.post(Lit::TRUE, Constraint::Clause(nodes.clone()));
    let graph = lattice(&mut model, 4, nodes, Model::new_bool);
    model.post(Lit::TRUE, Constraint::Cycle(graph));
    assert_eq!(agreed_solutions(&model).len(), 213);
}

#[test]
fn a_lattice_of_16_nodes_splits_into_fours_in_117_ways() {
    let mut model = Model::default();
    let graph = lattice(&mut model, 4, vec![Lit::TRUE; 16], Model::new_bool);
    let labels = (0..16).map(|_| model.new_var(0b1111)).collect();
    model.post(Lit::TRUE, Constraint::Regions { graph, labels, count: 4, size: Some(4), anchors: Vec::new() });
    assert_eq!(agreed_solutions(&model).len(), 117);
}

#[test]
fn connected_sets_of_a_known_size_match_enumeration() {
    let mut model = Model::default();
    let nodes = bools(&mut model, 16);
    let terms = nodes.iter().map(|&node| term(node, Var::CONSTANT, 1)).collect();
    model.post(Lit::TRUE, Constraint::Sum { terms, min: 5, max: 5 });
    let graph = lattice(&mut model, 4, nodes, |_| Lit::TRUE);
    model.post(Lit::TRUE, Constraint::Connected(graph));
    assert_eq!(agreed_solutions(&model), super::plain::solutions(&model));
    let mut replayed = Replayed::default();
    for seed in seeds(40) {
        replay(seed, &mut Dice { model: model.clone(), ..Dice::blank(seed) }, &mut replayed);
    }
    replayed.assert_has(&["Polyomino"]);
}

#[test]
fn regions_with_compared_labels_have_sound_reasons() {
    let mut replayed = Replayed::default();
    for seed in seeds(40) {
        let mut dice = Dice::blank(seed);
        let graph = lattice(&mut dice.model, 4, vec![Lit::TRUE; 16], Model::new_bool);
        let labels: Vec<Var> = (0..16).map(|_| dice.model.new_var(0b1111)).collect();
        dice.model.post(
            Lit::TRUE,
            Constraint::Regions { graph, labels: labels.clone(), count: 4, size: Some(4), anchors: Vec::new() },
        );
        let all = agreed_solutions(&dice.model);
        for _ in 0..2 {
            let (first, second, flip) = (labels[dice.rng.usize(..16)], labels[dice.rng.usize(..16)], dice.rng.bool());
            let allowed = (0..4).map(|bit| if flip { 1 << bit } else { !(1 << bit) }).collect();
            dice.model.post(Lit::TRUE, Constraint::Pair { first, second, allowed });
        }
        assert!(agreed_solutions(&dice.model).iter().eq(all.iter().filter(|values| is_solution(&dice.model, values))));
        replay(seed, &mut dice, &mut replayed);
    }
    replayed.assert_has(&["Polyomino", "Equality"]);
}

#[test]
fn renaming_gives_each_of_the_576_latin_squares_of_order_4_once() {
    let mut model = Model::default();
    let cells = latin_square(&mut model, 4);
    assert_eq!(agreed_solutions(&model).len(), 576);
    let mut solver = Solver::new(model, &cells);
    assert_eq!(all_solutions(&mut solver, &[], &[]).len(), 576);
    assert!(solver.stats().solutions == 576 && solver.stats().decisions < 100, "{:?}", solver.stats());
    assert!(solver.stats().work > 576 * 16, "renamings count as work, or no budget could stop them");
}

#[test]
fn the_modes_agree_on_hard_clauses() {
    for seed in seeds(30) {
        let mut dice = Dice::blank(seed);
        let vars = dice.exactly(20, |dice| dice.model.new_var(0b1111));
        for _ in 0..230 {
            let lits = dice
                .exactly(3, |dice| vars[dice.rng.usize(..20)].within([3, 5, 6, 9, 10, 12, 1, 14][dice.rng.usize(..8)]));
            dice.model.post(Lit::TRUE, Constraint::Clause(lits));
        }
        agreed_solutions(&dice.model);
    }
}

#[test]
fn planted_areas_are_found() {
    let mut replayed = Replayed::default();
    for seed in seeds(50) {
        let mut dice = Dice::blank(seed);
        let model = &mut dice.model;
        let (digits, chosen) = (latin_square(model, 5), bools(model, 25));
        let areas = lattice(model, 5, chosen.clone(), |_| Lit::TRUE);
        let rest = lattice(model, 5, chosen.iter().map(|&lit| !lit).collect(), |_| Lit::TRUE);
        model.post(Lit::TRUE, Constraint::AreasDistinct { graph: areas, vars: digits.clone() });
        model.post(Lit::TRUE, Constraint::Connected(rest));
        let mut planted: Vec<u32> =
            [0].into_iter().chain((0..25).map(|cell| (cell + cell / 5 * 2) % 5)).chain([0; 25]).collect();
        for _ in 0..60 {
            let var = chosen[dice.rng.usize(..25)].var;
            planted[var.index()] = 1;
            planted[var.index()] = u32::from(is_solution(model, &planted));
        }
        let values: Vec<Lookup> = digits.iter().map(|&var| term(Lit::TRUE, var, 1).value).collect();
        for root in 0..25 {
            for (var, odds) in [(digits[root], 2), (chosen[root].var, 4)] {
                if dice.rng.u32(..odds) == 0 {
                    model.restrict(var.is(planted[var.index()]));
                }
            }
            if dice.rng.bool() {
                let with_total = |total| {
                    let mut model = model.clone();
                    let (root, values) = (root as u32, values.as_slice().into());
                    model.post(Lit::TRUE, Constraint::AreaSum { graph: areas, root, values, min: total, max: total });
                    model
                };
                *model = (0..=15).map(with_total).find(|model| is_solution(model, &planted)).expect("some total fits");
            }
        }
        assert!(agreed_solutions(model).contains(&planted), "seed {seed}");
        replay(seed, &mut dice, &mut replayed);
    }
    replayed.assert_has(&["Connected"]);
}

#[test]
fn what_presolve_derives_from_irregular_houses_and_long_sums_loses_nothing() {
    for seed in seeds(25) {
        let mut dice = Dice::blank(seed);
        let digits = latin_square(&mut dice.model, 5);
        // Pieces start as rows, and trade cells that have the same digit in one Latin square.
        let digit = |cell: usize| (cell + cell / 5 * 2) % 5;
        let mut pieces: Vec<usize> = (0..25).map(|cell| cell / 5).collect();
        for _ in 0..7 {
            let cell = dice.rng.usize(..20);
            pieces.swap(cell, (cell / 5 + 1) * 5 + (cell + 3) % 5);
        }
        for piece in 0..5 {
            let members = (0..25).filter(|&cell| pieces[cell] == piece).map(|cell| digits[cell]);
            dice.model.post(Lit::TRUE, Constraint::Distinct(members.collect()));
        }
        [0, 2, 7].into_iter().for_each(|cell| dice.model.restrict(digits[cell].is(digit(cell) as u32)));
        let unclued = super::plain::solutions(&dice.model);
        assert_eq!(agreed_solutions(&dice.model), unclued, "seed {seed}");
        let planted = dice.rng.choice(&unclued).expect("the pieces allow a solution");
        let mut cells = digits.clone();
        cells.sort_by_key(|cell| planted[cell.index()]);
        let (start, len) = (dice.rng.usize(..12), dice.rng.usize(4..14));
        // A run of cells covers houses, and the lowest digits make sums that are worth merging.
        for vars in [&digits[start..start + len], &cells[..3], &cells[3..7], &cells[7..10]] {
            let terms: Vec<_> = vars.iter().map(|&var| term(Lit::TRUE, var, 1)).collect();
            let total = vars.iter().map(|var| i64::from(planted[var.index()]) + 1).sum();
            dice.model.post(Lit::TRUE, Constraint::Sum { terms, min: total, max: total });
            let expected = unclued.iter().filter(|values| is_solution(&dice.model, values));
            assert!(agreed_solutions(&dice.model).iter().eq(expected), "seed {seed}");
        }
    }
}

#[test]
fn planted_sums_are_found() {
    let mut replayed = Replayed::default();
    for seed in seeds(25) {
        let mut dice = Dice::blank(seed);
        let digits = latin_square(&mut dice.model, 6);
        let planted: Vec<u32> = [0].into_iter().chain((0..36).map(|cell| (cell + cell / 6) % 6)).collect();
        for _ in 0..15 {
            let (start, step, len) = (dice.rng.usize(..36), [1, 6, 7][dice.rng.usize(..3)], dice.rng.usize(2..6));
            let mut terms: Vec<_> =
                (0..len).map(|index| term(Lit::TRUE, digits[(start + index * step) % 36], 1)).collect();
            terms[0] = term(Lit::TRUE, digits[start], [1, 1, -1, 2][dice.rng.usize(..4)]);
            let total = terms.iter().map(|term| term.value.values.at(planted[term.value.var.index()])).sum();
            dice.model.post(Lit::TRUE, Constraint::Sum { terms, min: total, max: total });
        }
        assert!(agreed_solutions(&dice.model).contains(&planted), "seed {seed}");
        replay(seed, &mut dice, &mut replayed);
    }
    replayed.assert_has(&["Sum"]);
}
