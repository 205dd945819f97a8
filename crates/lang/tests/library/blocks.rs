//! The building blocks say the same as the rules that they are taken from, or as a plain count.

use crate::faults::{count, refusal};
use crate::{load, solutions};
use std::collections::HashSet;

fn assert_same(puzzle: &str, a: &str, b: &str) {
    let [all, a_found, b_found] = ["", a, b].map(|clue| solutions(&load(&format!("{puzzle}\n{clue}")).1));
    assert!(!a_found.is_empty() && a_found.len() < all.len(), "{a} tells nothing in\n{puzzle}");
    assert!(HashSet::<_>::from_iter(a_found) == HashSet::from_iter(b_found), "{a} is not {b} in\n{puzzle}");
}

#[test]
fn outside_clues_can_be_built_from_their_parts() {
    for puzzle in ["grid: 1x5\nrows_and_columns()", "grid: 1x6\ndigits: 1..5\nblank_cells([r1c2])\nrows_and_columns()"]
    {
        assert_same(puzzle, "skyscraper(r1c1, right, 3)", "require skyline(cells).length == 3");
        assert_same(puzzle, "x_sum(r1c1, right, 9)", "require total_of(first_x(cells)) == 9");
        let filling = "sandwiched(cells, [c for c in cells if digit(c) in [1, 5]])";
        assert_same(puzzle, "sandwich(r1c1, right, 6)", &format!("require total_of({filling}) == 6"));
    }
    assert!(refusal("outside_clue(r2c2, right, \"5\")").contains("would stand inside the grid"));
}

#[test]
fn a_view_ends_at_a_cell_or_at_a_wall() {
    for wrap in ["none", "horizontal"] {
        let puzzle = format!("grid: 3x4\ndigits: 1..1\nwrap: {wrap}\ncave()");
        let seen = "require r2c2 not in shading and seen_from(r2c2, shading).length == 4";
        assert_same(&puzzle, "cave(counts: {r2c2: 5})", seen);
    }
    let puzzle = "grid: 1x4\ndigits: 1..1\nfind fence: some_of([r1c1.5, r1c2.5, r1c3.5])";
    assert_same(
        puzzle,
        "require sight(r1c1, right, fence) == [r1c2]",
        "require r1c1.5 not in fence and r1c2.5 in fence",
    );
}

#[test]
fn letters_side_by_side_are_a_number() {
    let puzzle = |letters| format!("grid: 1x2\ndigits: 0..9\ncoded_clues({letters})\n");
    // 10, 12, 13 and so on up to 18 can be made in 9, 7, 6, … and 1 ways.
    assert_eq!(count(&(puzzle(r#"["A", "B"]"#) + r#"sum_cage(cells, coded("AB"))"#)), 37);
    assert_eq!(count(&(puzzle(r#"["A"]"#) + r#"sum_cage(cells, coded("AA"))"#)), 8);
    assert!(refusal(&(puzzle(r#"["A"]"#) + r#"sum_cage(cells, coded("B"))"#)).contains('B'));
}

#[test]
fn two_genres_share_the_shading() {
    let grid = "grid: 2x7\ndigits: 1..1\nlet west = blocks(2, 3).first\nlet east = blocks(2, 3).last\n";
    let alone = ["yin_yang()", "cave()"].map(|genre| count(&format!("grid: 2x3\ndigits: 1..1\n{genre}")));
    assert_eq!(count(&format!("{grid}yin_yang(among: west)\ncave(among: east)")), alone[0] * alone[1]);
}

#[test]
fn cells_and_directions_near_a_cell() {
    for test in [
        "box_of(r5c6) == boxes[5] and label(boxes, r5c7) == 6",
        "king_neighbours(r1c1) == [r1c2, r2c1, r2c2] and knight_neighbours(r1c1) == [r2c3, r3c2]",
        "ray_from(r2c7, up_right) == [r2c7, r1c8]",
        "between(r5c5, r2c2) == [r4c4, r3c3] and between(r1c1, r2c3) == [] and between(r1c1, r1c1) == []",
        "opposite(up_left) == down_right and clockwise(up) == right and anticlockwise(up_left) == down_left",
        "heading(r2c2, r1c3) == up_right and min([r2c1, r1c9]) == r1c9",
    ] {
        assert_eq!(count(&format!("givens({{c: 1 for c in cells}})\nrequire {test}")), 1, "{test}");
    }
}
