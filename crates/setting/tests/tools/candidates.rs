//! `candidates`.

use crate::support::*;
use ninefold_setting::{Count, candidates, counts};

#[test]
fn candidates_are_what_enumeration_finds() {
    for text in AMBIGUOUS.into_iter().chain(["grid: 4x4\nsudoku()\ncage([r1c1, r1c2], 3)\ncage([r1c3, r1c4], 4)"]) {
        let program = load(text);
        let found = candidates(&program, &all_layers(&program), NEVER, &mut |_| ()).unwrap();
        assert!(found.is_complete());
        assert_eq!(found.possible, enumerated(&program), "{text}");
    }
}

#[test]
fn every_report_on_the_way_is_true() {
    let program = load(AMBIGUOUS[1]);
    let (truth, mut reports) = (enumerated(&program), 0);
    let mut check = |so_far: &ninefold_setting::Candidates| {
        reports += 1;
        for ((possible, open), truth) in so_far.possible.iter().zip(&so_far.open).zip(&truth) {
            assert_eq!((possible & !truth, truth & !(possible | open), possible & open), (0, 0, 0));
        }
    };
    candidates(&program, &all_layers(&program), NEVER, &mut check).unwrap();
    assert!(reports > 2);
}

#[test]
fn a_stop_leaves_candidates_open() {
    let (program, is_over) = (load("sudoku()\nrequire digit(r1c1) + digit(r9c9) != 10"), std::cell::Cell::new(false));
    let found =
        candidates(&program, &[0], &|| is_over.get(), &mut |so_far| is_over.set(so_far.possible[0] != 0)).unwrap();
    assert!(!found.is_complete());
    assert!(
        found
            .possible
            .iter()
            .zip(&found.open)
            .all(|(possible, open)| possible.count_ones() == 1 && possible | open == 0x1ff)
    );
}

#[test]
fn one_solution_settles_an_empty_grid() {
    let mut reports = 0;
    let found = candidates(&load("grid: 16x16\nsudoku()"), &[0], NEVER, &mut |_| reports += 1).unwrap();
    assert!(found.is_complete() && found.possible.iter().all(|&possible| possible == 0xffff));
    assert_eq!(reports, 2);
}

#[test]
fn counts_are_what_enumeration_finds_or_say_that_they_are_bounds() {
    for (text, limit) in AMBIGUOUS.into_iter().flat_map(|text| [(text, 3), (text, 20), (text, 100_000)]) {
        let (program, all) = (load(text), solutions(text).unwrap());
        let pieces = ninefold_lang::Pieces::new(&program, false, None).unwrap();
        let found = counts(&program, &all_layers(&program), limit, NEVER).unwrap();
        let is_right = |count: Count, truth: u64, limit: u64| match count.is_exact {
            true => count.solutions == truth,
            false => count.solutions == limit && truth > limit,
        };
        assert!(is_right(found.total, all.len() as u64, 10 * limit), "{text}");
        let open = enumerated(&program).into_iter().filter(|mask| !mask.is_power_of_two());
        assert_eq!(found.values.len() as u32, open.map(u64::count_ones).sum::<u32>(), "{text}");
        for (about, value, count) in found.values {
            let unknown =
                pieces.unknowns.iter().position(|it| (it.layer, it.place) == (about.layer, about.place)).unwrap();
            let mask = 1 << about.values.binary_search(&value).unwrap();
            let truth = all.iter().filter(|solution| solution[unknown] == mask).count() as u64;
            assert!(is_right(count, truth, limit), "{text}: {about:?} {value} {count:?} {truth}");
        }
    }
}
