//! Paths, edges, shapes, blank cells and fractions, against counts that are known from elsewhere.

use super::{breaches, count, mistake};

/// A grid that has only one way to be filled in, so that the count is that of the further layers.
fn layers(grid: &str, text: &str) -> usize {
    count(&format!("grid: {grid}\ndigits: 1..1\nboxes: none\n{text}"))
}

#[test]
fn paths_take_the_steps_that_they_are_given() {
    // Corner to corner: by rook's steps (OEIS A007764) and by king's (A140518).
    assert_eq!(layers("4x4", "find p: path(from: r1c1, to: r4c4)"), 184);
    assert_eq!(layers("3x3", "find p: path(from: r1c1, to: r3c3, steps: king_steps, crossing: true)"), 235);
    // One of the five crosses itself.
    assert_eq!(layers("2x2", "find p: path(from: r1c1, to: r1c2, steps: king_steps)"), 4);
    assert_eq!(layers("4x4", "find p: loop(through: cells)"), 6);
    assert_eq!(layers("3x4", "find p: path(steps: knight_steps, through: cells)"), 8);
    // Only right and down: 6 choose 3.
    let onward = "{c: [step(c, right), step(c, down)] for c in cells}";
    assert_eq!(layers("4x4", &format!("find p: path(from: r1c1, to: r4c4, steps: {onward})")), 20);
    assert_eq!(layers("1x3", "find p: path(from: r1c1, to: r1c3, steps: maze_steps([r1c1.5], king_steps))"), 0);
}

#[test]
fn loops_along_the_lines_enclose_cells() {
    // The cycles of a 4×4 lattice (OEIS A140517).
    assert_eq!(layers("3x3", "find f: loop(steps: grid_lines)"), 213);
    assert_eq!(layers("3x3", "find f: loop(steps: grid_lines)\nrequire inside(f).length == 2"), 12);
    // The six edges of the rim are free.
    assert_eq!(layers("1x2", "find w: walls\nrequire areas(rooms(w)).length == 2"), 64);
}

#[test]
fn tilings_are_counted_once_each() {
    assert_eq!(layers("4x4", "find t: shapes(polyominoes(2), cover: cells)"), 36);
    assert_eq!(layers("4x4", "find t: shapes(polyominoes(4), cover: cells)"), 117);
    assert_eq!(layers("3x3", "find t: shapes(rectangles, cover: cells)"), 322);
    assert_eq!(
        layers(
            "2x3",
            "find t: shapes(rectangles, cover: cells)\nrequire distinct(shape_of(s) for s in t) and t.length == 2"
        ),
        2
    );
    let halves = "find g: regions(count: 2)\nrequire same_shape(areas(g)[1], areas(g)[2]";
    assert_eq!(layers("2x3", &format!("{halves})")), 1);
    assert_eq!(layers("2x3", &format!("{halves}, turning: true)")), 3);
}

#[test]
fn grids_and_blank_cells_have_the_solutions_of_their_parts() {
    // Each of the 288 Sudokus leaves the shared box 288 / 24 ways to go on.
    assert_eq!(count("grid: 4x4 at r1c1, r3c3\nsudoku()"), 288 * 12);
    // Latin squares of order 3, where the blank is a third symbol.
    let blanks =
        "find b: shading\nblank_cells(b)\nfor line in rows + columns { require count(c in b for c in line) == 1 }";
    assert_eq!(count(&format!("grid: 3x3\ndigits: 1..2\nrows_and_columns()\n{blanks}")), 12);
}

#[test]
fn numbers_may_be_wide_or_fractions() {
    assert_eq!(layers("1x1", "find n: number(1..100000)\nrequire n % 1000 == 7 and sum(figures(n)) == 9"), 3);
    assert_eq!(count("grid: 1x2\ndigits: 1..9\nrequire digit(r1c1) / digit(r1c2) == 1.5"), 3);
    assert_eq!(count("grid: 5x5\ndigits: 1..9\nrequire product(digit(c) for c in cells) == 4"), 25 + 25 * 24 / 2);
    let text = "grid: 1x2\nrequire digit(r1c1) / 3 == 1 else \"{digit(r1c1) / 3} and {digit(r1c2) / 4}\"";
    assert_eq!(breaches(text, "12", &[])[0].message, "1/3 and 0.5");
}

#[test]
fn a_slip_in_a_new_form_is_named() {
    for (text, message) in [
        ("require digit(r1.5c1) == 1", "lies between cells"),
        ("find p: path(steps: [[r1c1, r1.5c1.5]])", "cannot step from r1c1 to r1.5c1.5"),
        ("find f: loop(steps: grid_lines)\nrequire r1c1 in f", "only edges or corners"),
        ("find p: path\nrequire inside(p).length == 1", "only a loop"),
        ("find o: one_of([c for c in cells if digit(c) == 1])", "cannot depend on the solution"),
        ("require r1c1 in doublers", "finds a layer `doublers`"),
    ] {
        assert!(mistake(text).0.contains(message), "{text}: {:?}", mistake(text));
    }
}

#[test]
fn an_alternative_that_has_no_value_leaves_the_others() {
    // The digit in r1c2 says how far away a 1 is. Only the right has a cell two steps away.
    let hit = "grid: 1x4\ndigits: 1..2\nlet hit(d) = digit(ray(r1c2, d)[digit(r1c2)]) == 1\nrequire ";
    for test in ["hit(left) or hit(right)", "any(hit(d) for d in [left, right])", "count([hit(left), hit(right)]) > 0"]
    {
        assert_eq!(count(&format!("{hit}{test}")), 6 + 4, "{test}");
        assert_eq!(count(&format!("{hit}not ({test})")), 16 - 10, "{test}");
    }
    assert!(mistake("require digit(step(r1c1, up)) == 1 or digit(r1c1) == 1").0.contains("a cell is needed"));
}

#[test]
fn every_has_the_calls_with_an_unknown_argument_too() {
    let text = "grid: 1x3\nrule claim(at: Cell, n: Int) { }\nclaim(r1c1, digit(r1c3))\nclaim(r1c2, 2)\n";
    assert_eq!(count(&format!("{text}for it in every(claim) {{ require digit(it.at) == 1 }}")), 3);
    assert!(
        mistake(&format!("{text}for it in every(claim) {{ require it.n == 1 }}")).0.contains("depends on the solution")
    );
}

#[test]
fn a_long_list_may_be_required_to_repeat() {
    // The first 20 cells hold 1 to 20, so each value of the last but the 21 repeats one.
    let text = "grid: 1x21\nfor c in cells.but_last { require digit(c) == c.column }\n";
    assert_eq!(count(&format!("{text}require not distinct(digit(c) for c in cells)")), 20);
}

#[test]
fn the_helpers_for_paths_and_places_mean_what_they_say() {
    assert_eq!(layers("4x4", "find p: path(from: r1c1, to: r4c4, steps: steps_toward([right, down]))"), 20);
    let corner = "find p: path(from: r1c1, to: r2c2, steps: steps_within(blocks(2, 2).first, orthogonal_steps))";
    assert_eq!(layers("3x3", corner), 2);
    // Of the 13 loops, the rim, one rectangle and two L shapes pass straight through r1c2.
    assert_eq!(layers("3x3", "find p: loop\nrequire goes_straight(p, r1c2)"), 4);
    assert_eq!(layers("3x3", "find p: loop\nrequire turns_in(p, r2c2)"), 8);
    assert_eq!(layers("3x3", "require half_turn(r1c1, r2c1.5) == r3c2 and grid_corners.length == 16"), 1);
    assert_eq!(layers("1x1", "find n: number(0..200)\nrequire is_prime(n)"), 46);
}

#[test]
fn a_blank_takes_the_place_of_a_sixty_fourth_digit() {
    let text = |highest| format!("grid: 1x1\ndigits: 1..{highest}\nfind b: shading\nblank_cells(b)");
    assert_eq!(count(&text(63)), 64);
    let failure = ninefold_syntax::load("test.nine", &text(64), &ninefold_syntax::NoImports).unwrap_err();
    assert!(failure.to_string().contains("at most 63 digits"), "{failure}");
}
