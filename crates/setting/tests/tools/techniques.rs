//! Each idea is found under its own name, with no chain, and is forced by what it cites.

use crate::replay::verify;
use crate::support::*;
use crate::wording::check_wording;
use ninefold_setting::{Ending, Explanation, Request, Step, Technique, explain};

/// The verified steps that need no chain.
fn without_chains(text: &str) -> Explanation {
    let program = load(text);
    let explanation = explain(&program, Request { up_to: Some(4.9), ..Request::default() }, NEVER).unwrap();
    verify(text, &program, &explanation);
    check_wording(text, &explanation);
    explanation
}

/// The first step by the technique that says the words.
fn step_by(technique: Technique, text: &str, words: &str) -> Step {
    let steps = without_chains(text).steps;
    let found = steps.iter().find(|step| step.technique == technique && step.text.contains(words)).cloned();
    found.unwrap_or_else(|| panic!("no step says: {words}\n{:#?}", Vec::from_iter(steps.iter().map(|step| &step.text))))
}

/// Pencil marks that leave a digit just these two places in their row or column.
fn strong_link(digit: u32, a: &str, b: &str) -> String {
    let line = if a[..2] == b[..2] { "row" } else { "column" };
    format!(
        "for c in cells {{ if c.{line} == {a}.{line} and c not in [{a}, {b}] {{ require digit(c) != {digit} }} }}\n"
    )
}

fn marks(cells: &[(&str, &str)]) -> String {
    cells.iter().map(|(cell, digits)| format!("require digit({cell}) in [{digits}]\n")).collect()
}

#[test]
fn wings_kites_and_colouring_go_by_their_names() {
    let staircase = ["r1c1", "r1c4", "r4c4", "r4c7", "r7c7", "r7c2"];
    for (technique, clues, finding) in [
        (Technique::XyWing, marks(&[("r1c1", "1, 2"), ("r1c5", "1, 3"), ("r5c1", "2, 3")]), "r5c5 is not 3"),
        (
            Technique::XyzWing,
            marks(&[("r1c1", "1, 2, 3"), ("r1c5", "1, 3"), ("r2c2", "2, 3")]),
            "r1c2 and r1c3 are not 3",
        ),
        (
            Technique::WWing,
            marks(&[("r1c1", "1, 2"), ("r5c5", "1, 2")]) + &strong_link(1, "r9c1", "r9c5"),
            "r1c5 and r5c1 are not 2",
        ),
        (
            Technique::Skyscraper,
            strong_link(5, "r1c1", "r1c4") + &strong_link(5, "r5c1", "r5c5"),
            "r2c5, r3c5, r4c4 and r6c4 are not 5",
        ),
        (Technique::Kite, strong_link(5, "r1c2", "r1c7") + &strong_link(5, "r2c1", "r7c1"), "r7c7 is not 5"),
        (
            Technique::Colouring,
            staircase.windows(2).map(|ends| strong_link(5, ends[0], ends[1])).collect(),
            "r2c2, r3c2, r8c1 and r9c1 are not 5",
        ),
    ] {
        assert!(!step_by(technique, &format!("sudoku()\n{clues}"), finding).links.is_empty());
    }
}

#[test]
fn totals_that_fill_two_rows_are_counted() {
    let third =
        |cells, most| format!("require sum(digit(c) for c in rows[1] + rows[2] if c.column in {cells}) <= {most}\n");
    let text = format!("sudoku()\n{}{}{}", third("[1, 4]", 14), third("[2, 7]", 14), third("[5, 8]", 14));
    let step = step_by(Technique::Counting, &text, "With no repeat in row 1");
    assert!(step.changes.iter().all(|change| change.value.is_none()) && step.clues.len() >= 4, "{}", step.text);
    assert!(step.text.contains("to spare"), "{}", step.text);
}

#[test]
fn sets_that_hold_the_same_digits_cannot_have_different_totals() {
    let text = "sudoku()\n\
                require sum(digit(c) for c in cells if c.row in [1, 2, 8, 9] and c.column in [1, 2, 8, 9]) <= 79\n\
                require sum(digit(c) for c in cells if max(abs(c.row - 5), abs(c.column - 5)) == 2) >= 80";
    let program = load(text);
    let explanation = explain(&program, Request::default(), NEVER).unwrap();
    let [step] = &explanation.steps[..] else { panic!("{:#?}", explanation.steps) };
    assert!(explanation.ending == Ending::Contradiction && step.technique == Technique::Counting);
    assert!(step.text.contains("every cell cancels out") && step.clues.len() == 10, "{}", step.text);
}

#[test]
fn the_digits_in_use_are_settled_first() {
    let text = "grid: 4x4\ndigits: 1..6\nsudoku()\nrequire count_distinct(digit(c) for c in cells) == 4\n\
                givens({r1c1: 1, r2c3: 2, r3c4: 3, r4c2: 6})";
    let step = step_by(Technique::DigitsInUse, text, "1, 2, 3 and 6 each occur 4 times");
    assert!(step.changes.is_empty() && step.notes.len() == 6);
    step_by(Technique::OnlyPlace, text, "r1c2 is 2, since box 1 has no other place for 2");
    assert_eq!(without_chains(text).ending, Ending::Solved);
}

#[test]
fn a_digit_that_one_house_lacks_is_not_in_use() {
    let text = "digits: 1..15\nsudoku()\nrequire count_distinct(digit(c) for c in cells) == 9\n\
                require all(digit(c) != 12 for c in rows[2])";
    step_by(Technique::DigitsInUse, text, "8 of them fill at most 72 of the 81 cells");
    let step = step_by(Technique::OnlyPlace, text, "12 does not occur, since row 2 has no place for 12");
    assert_eq!(step.follows.len(), 72);
}

#[test]
fn a_modifier_has_singles_and_pointing_of_its_own() {
    let none_in = |cells| {
        format!(
            "grid: 6x6\nsudoku()\nfind doublers: shading\ndoublers()\nfor c in {cells} {{ require c not in doublers }}"
        )
    };
    let step = step_by(
        Technique::OnlyPlace,
        &none_in("rows[1].but_first"),
        "no other cell of row 1 can be among the doublers",
    );
    assert!(step.finding.starts_with("r1c1 is among") && step.follows.len() == 7, "{}", step.text);
    let step =
        step_by(Technique::Pointing, &none_in("rows[1].take(3)"), "the one cell of row 1 that is among the doublers");
    assert!(step.finding.starts_with("r2c4, r2c5 and r2c6 are not among"), "{}", step.text);
}

#[test]
fn a_rule_on_the_layers_of_each_cell_is_bookkeeping() {
    let text = "grid: 4x4\nsudoku()\nfind s: shading\nfor c in cells { require (c in s) == (digit(c) % 2 == 0) }\n\
                require r1c1 in s";
    assert_eq!(step_by(Technique::Direct, text, "So r1c1 is 2 or 4.").follows[0].removed, [1, 3]);
}

#[test]
fn a_region_has_only_a_few_shapes() {
    let text = "grid: 4x4\nsudoku()\nfind parts: regions\n\
                for b in blocks(2, 2) { require count(joined(parts, x, y) for x, y in all_pairs(b)) != 3 }\n\
                require area_at(r1c1, parts).length == digit(r1c1)\n\
                require not joined(parts, r1c2, r1c3) and not joined(parts, r2c1, r3c1)";
    let step = step_by(Technique::Shapes, text, "the block from r1c1 to r2c2, where r1c1 is 4");
    assert!(
        step.finding.starts_with("r1c1 is not 3") && step.text.contains("r1c1 alone, where r1c1 is 1"),
        "{}",
        step.text
    );
    let galaxies = std::fs::read_to_string(repository().join("rules/examples/galaxies.nine")).unwrap();
    assert_eq!(without_chains(&galaxies).ending, Ending::Solved);
}

#[test]
fn a_step_that_leans_on_the_number_of_regions_says_so() {
    let text = "grid: 1x3\nboxes: none\ndigits: 1..3\nfind parts: regions(count: 2)\n\
                require distinct(label(parts, c) for c in [r1c1, r1c2]) else \"two circles share a region\"";
    step_by(Technique::SimpleClue, text, "the grid cannot be divided");
}

#[test]
fn the_areas_within_one_box_are_a_small_clue() {
    let text = "grid: 6x6\nsudoku()\nfind s: shading\nrequire r1c1 in s and r1c2 in s\n\
                for box in boxes { for a in areas([c for c in box if c in s]) { require sum(digit(c) for c in a) == 4 } }";
    let step = step_by(Technique::Clue, text, "r1c3, r2c1 and r2c2 are unshaded");
    assert!(step.cells.len() <= 6 && step.text.contains("No digit repeats in box 1"), "{}", step.text);
}

#[test]
fn a_way_that_fails_only_by_a_repeat_is_named() {
    let text = format!("sudoku()\nrequire digit(r1c2) == digit(r1c1) // 2 + 1\n{}", marks(&[("r1c1", "2, 4")]));
    step_by(Technique::SimpleClue, &text, "(any other fit has r1c1 and r1c2 both 2, a repeat in ");
}

#[test]
fn a_row_and_a_column_from_one_cell_have_different_names() {
    let text = "grid: 4x4\nrule ends(line: [Cell]) { require digit(line.first) + digit(line.last) == 3 }\n\
                sudoku()\nends(rows[1])\nends(columns[1])";
    step_by(Technique::Combinations, text, "The clue from r1c1 to r1c4");
    step_by(Technique::Combinations, text, "The clue from r1c1 to r4c1");
}

#[test]
fn a_digit_is_followed_before_it_is_known() {
    let same = ["r2c4", "r6c7", "r8c8"].map(|cell| format!("require digit(r1c1) == digit({cell})\n")).concat();
    let text = format!("sudoku()\n{same}{}", marks(&[("r3c9", "1, 2")]));
    let step = step_by(Technique::SameDigit, &text, "can only be in r3c9");
    assert!(step.changes.len() == 4 && step.links.len() >= 3 && step.colours[0].len() >= 4, "{}", step.text);
}

#[test]
fn five_cells_of_a_row_with_one_parity_are_odd() {
    let alike = [1, 3, 5, 7].map(|at| format!("require digit(r1c{at}) % 2 == digit(r1c{}) % 2\n", at + 2)).concat();
    let step = step_by(Technique::Classes, &format!("sudoku()\n{alike}"), "row 1 has 4 even and 5 odd digits");
    assert!(step.finding.contains("are not 2, 4, 6 or 8") && step.colours[0].len() == 5, "{}", step.text);
}

#[test]
fn what_one_rule_says_of_a_path_is_no_chain() {
    for rule in ["count(c in bolt for c in rows[2]) == 1", "distinct(c.row for c in bolt if c.row == 2)"] {
        let text = format!("grid: 4x4\nsudoku()\nfind bolt: path(from: rows[1], to: rows[4])\nrequire {rule}");
        step_by(Technique::OneMove, &text, "the bolt does not run r2c1–r2c2, r2c2–r2c3 or r2c3–r2c4");
    }
}

#[test]
fn a_loop_needs_two_steps_that_its_rule_allows() {
    let text = "grid: 6x6\nsudoku()\nfind ring: loop\nrequire r1c1 in ring\npath_whisper(ring, difference: 3)";
    let step = step_by(Technique::Passage, text, "the ring requires that exactly 2 of");
    assert!(step.finding.starts_with("r1c2 is not 3 or 4"), "{}", step.text);
}

#[test]
fn a_rule_that_follows_a_path_in_order_needs_no_search() {
    let text = "grid: 4x4\nsudoku()\nfind p: path(from: r1c1, to: r2c3)\noff_path(p, [r2c1, r2c2] + rows[3] + rows[4])\n\
                require r1c4 in p\nfor w in windows(p, 3) { require sum(digit(c) for c in w) in [6, 7] }\n\
                givens({r2c1: 3, r3c2: 4, r4c4: 3})";
    let program = load(text);
    let explanation = explain(&program, Request::default(), NEVER).unwrap();
    verify(text, &program, &explanation);
    assert!(explanation.steps.iter().all(|step| step.technique < Technique::Chain), "{:#?}", explanation.steps);
}
