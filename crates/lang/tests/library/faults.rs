//! Puzzles that the library once got wrong, and cases that are too large or too odd for the brute force.

use crate::{load, solutions};
use ninefold_lang::{Halt, LayerValue, Options, compile};
use ninefold_syntax::NoImports;

pub fn count(text: &str) -> usize {
    solutions(&load(text).1).len()
}

pub fn refusal(text: &str) -> String {
    let program = ninefold_syntax::load("test.nine", text, &NoImports).unwrap();
    match compile(&program, Options::default()) {
        Err(Halt::Mistake(mistake)) => mistake.message,
        _ => panic!("this is not refused:\n{text}"),
    }
}

#[test]
fn two_arms_count_a_cell_of_a_wrapping_row_once() {
    let text = "grid: 4x4\nboxes: none\ndigits: 1..8\nwrap: horizontal\nchaos_construction(4)
        for r in rows { same_region(r) }\ngivens({c: c.column for c in cells if c != r1c4})\nchaos_arrow(r1c4)";
    let found = solutions(&load(text).1);
    assert_eq!(Vec::from_iter(found.iter().map(|it| &it[0])), [&LayerValue::Numbers([1, 2, 3, 4].map(Some).repeat(4))]);
    let text = "grid: 4x3\nboxes: none\ndigits: 1..4\nwrap: horizontal\nchaos_construction(3)\nchaos_arrow(r4c3)
        givens({r1c1: 4, r1c2: 3, r1c3: 1, r2c1: 4, r2c2: 3, r2c3: 2, r3c1: 3, r3c2: 1, r4c1: 2, r4c2: 4})";
    assert_eq!(count(text), 30);
}

#[test]
fn a_wrapping_row_is_no_quadruple() {
    assert!(refusal("grid: 4x4\nwrap: both\nquadruple(rows[1], [1])").contains("not the four cells around one corner"));
    assert!(refusal("grid: 4x4\nwrap: both\nquadruple(columns[1], [1])").contains("not the four cells"));
}

#[test]
fn a_second_digit_does_not_repeat_in_any_cage() {
    let text = "grid: 4x4\ndigits: 0..4\nsudoku()\nschrodinger_cells()\ngivens({r4c4: 2})\n";
    assert_eq!(count(&format!("{text}lying_cage([r2c4, r2c3, r1c2, r1c3], 9, off_by: 1)")), 0);
    let cage = "cage([r2c3, r1c2])";
    let expected = count(&format!("{text}{cage}"));
    assert!(0 < expected && expected < count(text));
    assert_eq!(count(&format!("{text}require {cage} or digit(r4c4) == 1")), expected);
}

#[test]
fn a_doubler_doubles_both_digits_in_any_order_of_the_clues() {
    let text = |rules| format!("grid: 3x3\ndigits: 0..3\nrows_and_columns()\n{rules}\nsum_cage([r1c1], 10)");
    let expected = count(&text("schrodinger_cells()\ndoublers()"));
    assert!(expected > 0);
    assert_eq!(count(&text("doublers()\nschrodinger_cells()")), expected);
}

#[test]
fn a_path_is_whispered_along_its_steps() {
    let text = "grid: 4x4\nsudoku()\nfind p: path(from: r2c1, to: r2c3)
        require p.length == 5 and r1c2 in p and r2c2 not in p\n";
    assert_eq!(["whisper(p, 2)", "path_whisper(p, 2)"].map(|clue| count(&format!("{text}{clue}"))), [8, 8]);
}

#[test]
fn line_rules_fit_a_path_on_a_full_grid() {
    let clues = "renban(p); nabner(p); entropic_line(p); modular_line(p, 5); palindrome(p); zipper(p); sum_line(p, 10)
        ; region_sum_line(p); all_pairs_table(p, all_pairs(digits)); regex_line(p, \"(1.)*\"); value_indexer(r1c1, r1c2, p)";
    for (layer, clue) in ["path", "loop"].iter().flat_map(|layer| clues.split(';').map(move |clue| (layer, clue))) {
        let size = load(&format!("sudoku()\nfind p: {layer}\n{clue}")).1.model.size();
        assert!(size < 2_000_000, "{clue} along a {layer} makes a model of size {size}");
    }
}

/// The grid has boxes, which play no part.
const COLUMNS_ARE_REGIONS: &str = "grid: 4x4\nrows_and_columns()\ngivens({r1c1: 1, r1c2: 2})\n";

#[test]
fn other_regions_take_the_place_of_boxes_that_do_not_hold() {
    let kinds = [
        "jigsaw(columns)",
        "chaos_construction()\nfor column in columns { same_region(column) }",
        "galaxies([[columns[i][2], columns[i][3]] for i in 1..4])\nfind regions: regions(count: 4)
        for a, b in [pair for column in columns for pair in pairs(column)] { require joined(regions, a, b) }",
    ];
    let boxless = format!("{COLUMNS_ARE_REGIONS}boxes: none\n");
    for (clue, plain) in [
        ("region_sum_line([r1c1, r2c1, r2c2])", "require value(r2c2) == 1 + value(r2c1)"),
        ("doublers()", "doublers()"),
    ] {
        let expected = count(&format!("{boxless}{plain}"));
        assert_ne!(count(&format!("{COLUMNS_ARE_REGIONS}{clue}")), expected);
        kinds
            .iter()
            .for_each(|kind| assert_eq!(count(&format!("{COLUMNS_ARE_REGIONS}{kind}\n{clue}")), expected, "{kind}"));
    }
}

#[test]
fn a_region_sum_line_is_told_which_borders_to_follow() {
    let text = "grid: 4x4\nsudoku()\nchaos_construction()\nfor column in columns { same_region(column) }\n";
    let line = "region_sum_line([r1c1, r2c1, r2c2, r2c3]";
    assert!(refusal(&format!("{text}{line})")).contains("which borders cut this line?"));
    let plain = "require value(r1c1) + value(r2c1) + value(r2c2) == value(r2c3)";
    assert_eq!(count(&format!("{text}{line}, by_boxes: true)")), count(&format!("{text}{plain}")));
    let (line, plain) = ("region_sum_line([r1c1, r2c1, r2c2]", "require value(r1c1) + value(r2c1) == value(r2c2)");
    assert_eq!([&format!("{line}, by_boxes: false)"), plain].map(|clue| count(&format!("{text}{clue}"))), [48, 48]);
    assert_eq!(count(&format!("{text}{line}, by_boxes: true)")), 288);
}

#[test]
fn what_cannot_follow_found_regions_says_so() {
    for clue in ["box_indexer([r1c1])", "disjoint_groups()", "digits: 0..4\ndoppelganger()"] {
        let text = format!("grid: 4x4\nrows_and_columns()\nchaos_construction()\n{clue}");
        assert_eq!(refusal(&text), "this rule cannot follow regions that the solver finds");
    }
    let text = "grid: 4x4\nchaos_construction(2)\ndoublers()";
    assert_eq!(refusal(text), "regions of 2 cells cannot have one doubler each");
}

#[test]
fn many_groups_are_compared_in_a_chain() {
    assert_eq!(count("grid: 1x8\ndigits: 1..3\nequal_sums([[c] for c in cells])"), 3);
    assert_eq!(count("grid: 1x8\ndigits: 1..3\nsame_digits([[c] for c in cells])"), 3);
}

#[test]
fn a_line_of_zeros_has_no_stretch() {
    assert_eq!(count("grid: 1x2\ndigits: 0..2\nsum_line(cells, 2)"), 4);
}

#[test]
fn a_samurai_is_a_sudoku_in_each_grid() {
    // Each of the 288 grids leaves the other one its first box, and 288 / 4! grids start with that.
    assert_eq!(count("grid: 4x4 at r1c1, r3c3\nsamurai()"), 288 * 12);
    assert_eq!(refusal("samurai()"), "a Samurai has several grids, and this puzzle has one");
    assert_eq!(refusal("grid: 4x4 at r1c1, r1c6\nsamurai()"), "the grid at r1c1 overlaps no other");
    assert_eq!(
        refusal("grid: 4x4 at r1c1, r3c3\nsamurai()\ndisjoint_groups()"),
        "this rule needs one grid with no holes"
    );
}

#[test]
fn path_rules_follow_diagonal_steps() {
    let text = "grid: 2x2\ndigits: 1..3\nfind p: path(from: r1c1, to: r2c2, steps: diagonal_steps)\n";
    assert_eq!(count(&format!("{text}path_whisper(p, 2)")), 2 * 9);
    assert_eq!(count(&format!("{text}no_diagonal_touch(p)")), 81);
}

#[test]
fn a_region_sum_line_follows_boxes_that_the_solver_places() {
    let text = "grid: 2x5\ndigits: 1..4\ndeconstruction(2, 2, 2)\n";
    let plain = "require total_of(c for c in rows[1] if joined(placed_boxes, c, r1c2)) == 5";
    assert_eq!(count(&format!("{text}region_sum_line(rows[1])")), count(&format!("{text}{plain}")));
}

#[test]
fn a_negative_rule_does_not_overlook_a_dot() {
    let text = "grid: 1x2\ndigits: 1..3\nall_white_dots_given()\n";
    assert_eq!(count(&format!("{text}find gap: number(1..2)\nwhite_dot(r1c1, r1c2, gap)")), 6);
    assert!(refusal(&format!("{text}lying_clues(0, [drawn white_dot(r1c1, r1c2)])")).contains("cannot see the marks"));
}

#[test]
fn no_rule_overlooks_a_clue_on_an_unknown_cell() {
    let grid = "grid: 1x4\ndigits: 1..2\nboxes: none\nfind spot: one_of([r1c2, r1c3])\n";
    let clues = ["emitter(r1c1, 9, right)\ndetector(r1c4)\ndetector(spot)", "maximum(r1c1)\nmaximum(spot)"];
    for clues in clues.into_iter().chain(["white_dot(spot, r1c4)\nall_white_dots_given()"]) {
        assert!(refusal(&format!("{grid}{clues}")).contains("depends on the solution"), "{clues}");
    }
    assert_eq!(count(&format!("{grid}maximum(spot)")), 4);
    assert_eq!(count(&format!("{grid}givens({{r1c1: digit(spot)}})\nrequire given_cells == [r1c1]")), 16);
}
