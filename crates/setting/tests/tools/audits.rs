//! `audit` and `conflict`.

use crate::support::*;
use ninefold_lang::Pieces;
use ninefold_setting::{Addition, Breakage, Citation, Finding};

fn labels(citations: &[Citation]) -> Vec<&str> {
    citations.iter().map(|citation| citation.label.as_str()).collect()
}

/// The conflict of a broken puzzle, once it is seen to be one that needs each of its parts.
fn conflict(text: &str) -> Vec<Citation> {
    let Finding::Broken(Breakage { conflict, .. }) = finding(text) else { panic!("not broken: {text}") };
    let program = load(text);
    let pieces = Pieces::new(&program, true, None).unwrap();
    let has_solution_without = |left_out: usize| {
        let others = conflict.parts.iter().enumerate().filter(|part| part.0 != left_out);
        Judge::new(&pieces, &others.flat_map(|part| part.1.pieces.clone()).collect::<Vec<_>>(), &full_domains(&pieces))
            .has_solution()
    };
    assert!(!has_solution_without(usize::MAX) && (0..conflict.parts.len()).all(has_solution_without), "{text}");
    conflict.parts
}

fn redundant(text: &str) -> Vec<String> {
    let Finding::Unique(redundant) = finding(text) else { panic!("not unique: {text}") };
    redundant.into_iter().map(|citation| citation.label).collect()
}

fn additions(text: &str) -> Vec<Addition> {
    let Finding::Multiple(additions) = finding(text) else { panic!("not ambiguous: {text}") };
    additions
}

#[test]
fn a_conflict_goes_down_to_one_house_and_one_given() {
    let parts = conflict("sudoku()\ngivens({r1c2: 5, r1c7: 5, r4c4: 1})");
    assert_eq!(labels(&parts), ["row 1", "givens r1c2: 5", "givens r1c7: 5"]);
    let parts = conflict("sudoku()\nwhite_dot(r5c5, r5c6)\nwhite_dot(r1c1, r1c2)\ncage([r1c1, r1c2], 10)");
    assert_eq!(labels(&parts), ["white_dot(r1c1, r1c2)", "cage([r1c1, r1c2], 10)"]);
    assert_eq!(parts[1].forbids, "the cage r1c1 and r1c2 adds up to something other than 10");
}

#[test]
fn a_clue_that_fails_by_itself_is_the_whole_conflict() {
    let parts = conflict("grid: 4x4\nsudoku()\ngivens({r1c1: 1})\ncage([r1c1, r1c2], 8)");
    assert!(labels(&parts).iter().all(|label| !label.starts_with("givens")), "{:?}", labels(&parts));
}

#[test]
fn a_conflict_names_the_form_of_a_path_if_it_needs_it() {
    let parts =
        conflict("grid: 4x4\nsudoku()\nfind road: path(from: r1c1, to: r4c4)\noff_path(road, [r1c2, r3c3, r2c1])");
    assert_eq!(labels(&parts), ["the road", "off_path cells r1c2", "off_path cells r2c1"]);
}

#[test]
fn a_conflict_names_a_killer_clue_inside_a_call() {
    let parts = conflict("grid: 4x4\nfind s: shading\nkiller_areas(s, {r1c1: 3, r1c2: 4, r4c4: 2})");
    assert_eq!(labels(&parts), ["killer_areas r1c1: 3", "killer_areas r1c2: 4"]);
}

#[test]
fn pac_man_can_do_without_one_given_and_not_the_other() {
    let redundant = redundant(PAC_MAN);
    assert_eq!(redundant, ["givens r1c9: 3", "pacman ghosts r1c5", "pacman ghosts r9c6"]);
}

#[test]
fn a_clue_that_another_rule_reads_is_judged_without_that_too() {
    let dotted = "grid: 1x3\ndigits: 1..4\ngivens({r1c1: 1, r1c2: 2, r1c3: 4})\nwhite_dot(r1c1, r1c2)";
    assert_eq!(redundant(dotted), ["givens r1c2: 2", "white_dot(r1c1, r1c2)"]);
    // With all dots given, the puzzle without the dot has no solution.
    let all_given = redundant(&format!("{dotted}\nall_white_dots_given()"));
    assert!(!all_given.contains(&"white_dot(r1c1, r1c2)".into()), "{all_given:?}");
    // Without the dot this one is unique too, but with another solution.
    let moved = "grid: 1x2\ndigits: 1..2\ngivens({r1c1: 1})\nwhite_dot(r1c1, r1c2)\nall_white_dots_given()";
    assert_eq!(redundant(moved), ["all_white_dots_given()"]);
}

#[test]
fn the_cells_of_a_cage_are_no_clues_of_their_own() {
    let text = "grid: 1x3\nlet low = {r1c1: 1, r1c2: 2, r1c3: 3}\ngivens(low)\ncage([r1c1, r1c2])\nfor c in [r1c1, r1c3] { require digit(c) != 2 }";
    assert_eq!(redundant(text), ["cage([r1c1, r1c2])", "for r1c1", "for r1c3"]);
}

#[test]
fn an_addition_leaves_as_many_solutions_as_it_says() {
    for text in [AMBIGUOUS[0], "grid: 4x4\nsudoku()\ngivens({r1c1: 1, r2c3: 2, r3c4: 3})"] {
        let program = load(text);
        let pieces = Pieces::new(&program, false, None).unwrap();
        let all: Vec<usize> = (0..pieces.list.len()).collect();
        let solutions = Judge::new(&pieces, &all, &full_domains(&pieces)).solutions(&[], usize::MAX);
        let count = |cell: usize, digit: u32| {
            solutions.iter().filter(|solution| solution[cell] == 1 << (digit - 1)).count() as u64
        };
        let fewest =
            (0..16).flat_map(|cell| (1..=4).map(move |digit| count(cell, digit))).filter(|&left| left > 0).min();
        let additions = additions(text);
        assert_eq!(additions.iter().find(|it| it.label.starts_with('r')).unwrap().solutions, fewest);
        for Addition { label, cells, solutions, .. } in additions.into_iter().filter(|it| it.label.starts_with('r')) {
            assert_eq!(
                solutions,
                Some(count(cells[0].index(), label.rsplit(' ').next().unwrap().parse().unwrap())),
                "{label}"
            );
        }
    }
}

#[test]
fn an_added_given_is_judged_by_the_rules_that_read_givens() {
    let text = "grid: 1x2\nrows_and_columns()\nfor c in given_cells { require c.column == 2 }";
    assert_eq!(additions(text).iter().map(|addition| &addition.label).collect::<Vec<_>>(), ["r1c2 is 1", "r1c2 is 2"]);
}

#[test]
fn where_digits_are_settled_an_addition_is_on_another_layer() {
    let text = "grid: 1x2\ngivens({r1c1: 1, r1c2: 2})\nfind shading: shading\nrequire r1c1 in shading";
    assert_eq!(
        additions(text).iter().map(|addition| &addition.label).collect::<Vec<_>>(),
        ["r1c2 is unshaded", "r1c2 is shaded"]
    );
}

#[test]
fn what_is_only_shown_is_no_redundant_clue() {
    let shown = "fog([r1c1])\nfog_trigger([r1c1], [r1c2])\ndraw circle(r1c1)";
    assert_eq!(
        redundant(&format!("grid: 1x2\ngivens({{r1c1: 1, r1c2: 2}})\n{shown}\nodd(r1c1)")),
        ["givens r1c1: 1", "odd(r1c1)"]
    );
}

#[test]
fn nor_are_those_of_a_line_or_a_cage_that_its_rule_also_goes_through() {
    let text = "grid: 1x4\ndigits: 1..6\ngivens({r1c1: 1, r1c2: 4, r1c3: 5, r1c4: 2})";
    for clue in ["entropic_line([r1c1, r1c2, r1c3])", "equality_cage([r1c1, r1c2])"] {
        assert_eq!(redundant(&format!("{text}\n{clue}")), [clue]);
    }
}

#[test]
fn a_cage_may_need_its_cells_and_not_its_total() {
    let text = "grid: 1x3\ngivens({r1c1: 1, r1c2: 2})\ncage([r1c1, r1c2, r1c3], total: 6)";
    assert_eq!(redundant(text), ["the total of the cage at r1c1"]);
    assert_eq!(redundant(&text.replace("1x3", "1x3\ndigits: 1..4")), [""; 0]);
}

#[test]
fn a_conflict_speaks_of_what_the_setter_wrote_and_not_of_the_rules_inside() {
    let text = "grid: 4x4\nsudoku()\npacman(r1c1, ghosts: [r4c4], dots: [[r1c2, r1c3]], clues: {r3c1: 3, r3c2: 4})";
    let parts = conflict(text);
    assert_eq!(labels(&parts), ["pacman r3c1: 3", "pacman r3c2: 4"]);
    assert_eq!(parts[0].name, "the clue in r3c1");
}

/// Drafts with several solutions, and for each the start of an addition in its own kind.
const DRAFTS: [(&str, &str); 6] = [
    ("cage([r1c1, r1c2], total: 3)\ncage([r3c1, r3c2, r4c1], total: 8)", "cage("),
    ("givens({r1c1: 1})\nthermo([r3c1, r3c2, r3c3])", "thermo("),
    (
        "cage([r1c1, r1c2], total: 3)\ncage([r1c3, r1c4])\ncage([r2c1, r2c2, r2c3, r2c4])\ncage([r3c1, r4c1])",
        "a total of",
    ),
    ("givens({r1c1: 1})\nsandwich(r2c1, right, 5)", "sandwich("),
    ("givens({r4c1: 1})\ndetector(r3c3)\ndetector(r2c1)\nemitter(r1c1, energy: 4, toward: down_right)", "emitter("),
    ("givens({r1c1: 1, r2c2: 3})\nfind s: shading\nwall(s)\nkiller_areas(s, {r1c1: 7, r4c4: 3})", "a clue of"),
];

#[test]
fn additions_are_of_the_puzzles_kinds_and_each_removes_a_solution() {
    for (clues, kind) in DRAFTS {
        let text = format!("grid: 4x4\nsudoku()\n{clues}\n");
        let (before, additions) = (solutions(&text).unwrap(), additions(&text));
        assert!(additions.iter().any(|it| it.label.starts_with(kind)), "{text}{additions:#?}");
        for addition in additions.iter().filter(|it| !it.changes.is_empty()) {
            let after = solutions(&changed(&text, &addition.changes)).unwrap();
            assert!(!after.is_empty() && before.iter().any(|it| !after.contains(it)), "{text}{addition:?}");
            assert_eq!(addition.solutions, Some(after.len() as u64), "{text}{addition:?}");
        }
    }
}

#[test]
fn a_digit_that_every_solution_has_is_no_addition() {
    // Only search shows that r1c1 is 1. The rest has too many solutions to count, or just two.
    let hidden =
        "require digit(r1c1) == 1 or distinct([digit(c) % 2 + 2 * (digit(d) % 2) for c, d in pairs(rows[2].but_last)])";
    let few = "grid: 1x5\ndigits: 1..2\nrequire digit(r1c1) == 1 or distinct(digits_in([r1c2, r1c3, r1c4]))\n\
               require all(digit(c) == digit(r1c5) for c in [r1c2, r1c3, r1c4])";
    for text in [&format!("{hidden}\nsudoku()"), few] {
        let additions = additions(text);
        assert!(!additions.is_empty() && additions.iter().all(|it| it.label != "r1c1 is 1"), "{additions:?}");
    }
}
