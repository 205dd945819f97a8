//! What mends a broken puzzle.

use crate::support::*;
use ninefold_setting::{Breakage, Finding, Verdict, audit};

fn breakage(text: &str) -> Breakage {
    let Finding::Broken(breakage) = finding(text) else { panic!("not broken: {text}") };
    breakage
}

/// Its sentences, once each offer is seen to do to the text what it says.
fn repairs(text: &str) -> Vec<String> {
    let found = breakage(text);
    for offer in found.repairs.iter().flat_map(|repair| &repair.offers) {
        assert_eq!(verdict(&changed(text, &offer.changes)), Some(offer.verdict), "{text}: {offer:?}");
    }
    found.repairs.iter().map(|repair| repair.sentence()).collect()
}

#[test]
fn repairs_are_what_changing_each_number_finds() {
    let text = |[a, b, c, d, e]: [i64; 5]| {
        format!(
            "grid: 4x4\nsudoku()\ngivens({{r1c1: {a}, r2c3: {b}}})\ncage([r1c2, r1c3], {c})\ncage([r2c4, r3c4, r3c3], {d})\nsandwich(r4c1, right, {e})"
        )
    };
    let labels = [
        "the given in r1c1",
        "the given in r2c3",
        "the total of the cage on r1c2",
        "the total of the cage at r2c4",
        "the total of the sandwich",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let drawn = std::iter::repeat_with(|| [1..5, 1..5, 3..8, 6..10, 0..6].map(|range| random.i64(range)));
    for numbers in drawn.filter(|&numbers| verdict(&text(numbers)).is_none()).take(12) {
        let found = breakage(&text(numbers));
        assert_eq!(found.undecided, 0);
        for (index, label) in labels.into_iter().enumerate() {
            let with = |value| std::array::from_fn(|other| if other == index { value } else { numbers[other] });
            let truth = Vec::from_iter((0..=16).filter_map(|value| Some((value, verdict(&text(with(value)))?))));
            let offers = found.repairs.iter().filter(|it| it.label.starts_with(label)).flat_map(|it| &it.offers);
            let mut offered = Vec::from_iter(offers.map(|offer| (offer.shown.parse().unwrap(), offer.verdict)));
            offered.sort_unstable();
            assert_eq!(offered, truth, "{label} in {}", text(numbers));
        }
        assert!(found.repairs.is_sorted_by_key(|repair| repair.offers[0].verdict != Verdict::Unique));
    }
}

#[test]
fn a_clue_with_no_number_is_dropped_but_never_the_houses() {
    let text = "grid: 4x4\nsudoku()\nthermo([r1c1, r1c2, r1c3, r1c4])\nthermo([r2c1, r2c2, r2c3, r2c4])\nodd(r4c4)\n";
    let dropped = |at: &str| format!("it works without the thermo at {at}, which leaves several solutions");
    assert_eq!(repairs(text), [dropped("r1c1"), dropped("r2c1")]);
}

#[test]
fn letters_stay_letters() {
    let text = "grid: 1x3\ndigits: \"ABC\"\nrows_and_columns()\ngivens({r1c1: A, r1c2: B, r1c3: B})\n";
    assert_eq!(repairs(text)[0], "the given in r1c2 works with C, which makes the puzzle unique");
}

#[test]
fn what_a_rule_cannot_do_without_is_moved() {
    let text = "grid: 4x4\nsudoku()\nradiation(sources: [r1c3, r2c1, r3c3, r4c1], scientist: r2c4, exit: r1c1, dosimeter: [r4c2, r4c3])\n";
    let (said, found) = (repairs(text), breakage(text));
    assert_eq!(said, ["the exit in r1c1 works at r1c2, which makes the puzzle unique"]);
    assert!(found.repairs.iter().all(|repair| !repair.cells.is_empty()) && !found.steps.is_empty());
}

#[test]
fn the_way_to_a_contradiction_leaves_out_what_does_not_lead_there() {
    let text = "sudoku()\ngivens({r9c1: 1, r9c2: 2, r9c3: 3})\ncage([r9c4, r9c5], 17)\ncage([r1c1, r1c2], 3)\ncage([r1c3, r1c4], 4)";
    let steps = breakage(text).steps;
    assert!(!steps.is_empty() && steps.iter().all(|step| !step.text.contains("r9c1") && !step.text.contains("r9c4")));
}

#[test]
fn a_hidden_single_may_leave_a_cell_with_no_candidate() {
    let text = "grid: 6x6\nsudoku()\ngivens({r3c1: 4, r6c2: 1})\n\
        lying_givens({r1c1: 2, r1c4: 6, r2c3: 4, r3c2: 6, r3c5: 2, r4c4: 1, r5c2: 3, r5c6: 5, r6c3: 6}, off_by: 1)";
    let last = breakage(text).steps.pop().unwrap().text;
    assert!(last.contains("no candidate left") || last.starts_with("Contradiction"), "{last}");
}

#[test]
fn pac_man_with_37_is_first_told_to_have_38_and_a_stop_keeps_that() {
    let (program, is_over) = (load(&PAC_MAN.replace("r5c1: 38", "r5c1: 37")), std::cell::Cell::new(false));
    let mut watch =
        |so_far: &Breakage| is_over.set(so_far.repairs.iter().any(|it| it.offers[0].verdict == Verdict::Unique));
    let found = audit(&program, AUDIT, &|| is_over.get(), &mut watch).unwrap();
    let Finding::Broken(Breakage { repairs, .. }) = found.finding else { panic!("it is broken") };
    assert_eq!(repairs[0].sentence(), "the clue in r5c1 works with 38, which makes the puzzle unique");
    assert!(!found.complete);
}
