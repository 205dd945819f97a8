//! What may be asked beyond the template.

use crate::{SEEDS, attempt, made, seeded, solutions};
use ninefold_setting::generate::{Failure, Request, Run, Symmetry};
use ninefold_setting::grade;
use ninefold_syntax::program::Cell;
use ninefold_syntax::{NoImports, load, load_template};
use std::collections::BTreeSet;

const GIVENS: &str = "grid: 6x6\nsudoku()\ngivens(?)";

#[test]
fn a_seed_gives_one_puzzle_and_another_seed_another() {
    let template = include_str!("../../../../examples/templates/radiation-4x4.nine");
    let texts = || SEEDS.map(|seed| made(template, &seeded(seed)).text).collect::<Vec<_>>();
    assert_eq!(texts(), texts());
    assert_eq!(BTreeSet::from_iter(texts()).len(), SEEDS.count());
}

#[test]
fn each_symmetry_holds_for_givens_and_for_lines() {
    type Image = fn(u32, u32) -> (u32, u32);
    let images: [(Symmetry, Image); 5] = [
        (Symmetry::HalfTurn, |row, column| (5 - row, 5 - column)),
        (Symmetry::QuarterTurn, |row, column| (column, 5 - row)),
        (Symmetry::LeftRight, |row, column| (row, 5 - column)),
        (Symmetry::TopBottom, |row, column| (5 - row, column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
    ];
    for (symmetry, image) in images {
        let made =
            made(&format!("{GIVENS}\n2..8 of thermo(?line(2..3))"), &Request { symmetry: Some(symmetry), ..seeded(1) });
        for clues in [made.calls("thermo"), made.givens().into_iter().map(|cell| vec![cell]).collect()] {
            let places = |place: Image| -> BTreeSet<BTreeSet<_>> {
                let of = |clue: &Vec<Cell>| clue.iter().map(|cell| place(cell.0 / 6, cell.0 % 6)).collect();
                clues.iter().map(of).collect()
            };
            assert_eq!(places(image), places(|row, column| (row, column)), "{symmetry:?}\n{}", made.text);
        }
    }
}

#[test]
fn the_limit_on_givens_counts_the_written_ones() {
    for seed in SEEDS {
        let made = made(
            &format!("{GIVENS}\ngivens({{r1c1: 1, r2c4: 1}})"),
            &Request { most_last_resorts: Some(9), ..seeded(seed) },
        );
        assert!(made.givens().len() <= 9, "{}", made.text);
    }
    let template = format!("{GIVENS}\n? of cage(?area(2..3), ?)");
    assert!(!made(&template, &Request { most_last_resorts: Some(0), ..seeded(1) }).text.contains("givens"));
}

#[test]
fn the_difficulty_is_the_graders() {
    for range in [1.0..=1.9, 3.0..=4.9] {
        let request = Request { difficulty: Some(range.clone()), ..seeded(1) };
        let template = "sudoku()\ngivens(?)";
        let difficulty = grade(&made(template, &request).program, 10.0, &|| false).unwrap().difficulty;
        assert!(range.contains(&difficulty), "{difficulty}");
        assert_eq!(attempt(template, &request).unwrap().difficulty, Some(difficulty));
    }
}

#[test]
fn any_number_of_threads_make_the_same_puzzle() {
    let text = format!("{GIVENS}\n? of cage(?area(2..3), ?)");
    let (template, request) = (load_template("test.nine", &text, &NoImports).unwrap(), seeded(1));
    let run = Run::new(&template, &request).unwrap();
    std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(|| run.work(&NoImports, &|_| false)))));
    assert_eq!(run.finish(&NoImports, &|| false).unwrap().text, made(&text, &request).text);
}

#[test]
fn a_stop_hands_over_the_best_so_far_and_says_so() {
    let (template, request) =
        (load_template("test.nine", "grid: 4x4\nsudoku()\ngivens(?)", &NoImports).unwrap(), seeded(1));
    let run = |allowed: u32| {
        let (run, asked) = (Run::new(&template, &request).unwrap(), std::cell::Cell::new(0));
        run.work(&NoImports, &|_| asked.replace(asked.get() + 1) >= allowed);
        (run.finish(&NoImports, &|| asked.get() > allowed), asked.get())
    };
    let (whole, needed) = run(u32::MAX);
    assert!(!whole.unwrap().is_cut_short && matches!(run(0).0, Err(Failure::Stopped)));
    for allowed in (needed / 4..needed).step_by(needed as usize / 7) {
        let puzzle = run(allowed).0.unwrap();
        assert!(puzzle.is_cut_short, "{allowed} of {needed}");
        assert_eq!(solutions(&load("made.nine", &puzzle.text, &NoImports).unwrap()).len(), 1);
    }
}
