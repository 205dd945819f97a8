//! Puzzles that reach the lowerings which random ones seldom do. Each case names something that its model must have.

use super::compare;
use ninefold_lang::{Options, compile};
use ninefold_syntax::NoImports;

/// A seed that lets many answers be judged.
const THOROUGH: u64 = 0;

/// The model, as text.
fn agrees(text: &str) -> String {
    let program = ninefold_syntax::load("case.nine", text, &NoImports).unwrap_or_else(|it| panic!("{it}\n{text}"));
    let compiled = compile(&program, Options::default()).unwrap_or_else(|halt| panic!("{halt:?}\n{text}"));
    let (right, all) = compare(&program, &compiled, THOROUGH, text).unwrap_or_else(|| panic!("too large:\n{text}"));
    assert!(0 < right && right < all, "{right} of {all} answers are right:\n{text}");
    format!("{:?}", compiled.model)
}

fn assert_lowers_to(wanted: &str, text: &str) {
    assert!(agrees(text).contains(wanted), "no {wanted} in the model of:\n{text}");
}

#[test]
fn tests_on_every_area_become_measures() {
    let of_each = [
        "require total_of(a) % 3 == 0",
        "require max(digit(c) for c in a) == a.length",
        "require a.length * a.length == total_of(a) + 1",
        "require sum(digit(c) * 2 - 3 for c in a) == 1",
        "require sum(digit(c) * 30 for c in a) > 80",
        "require any(c.row == 1 for c in a)",
        "let size = a.length\nrequire all(digit(c) <= size for c in a)",
        "for c in a { require digit(c) != a.length }",
        "require count(n in a for c in a for n in neighbours(c)) != 2",
        "require count(digit(c) == a.length for c in a) == 1",
        "require [2, 1, 1, 2, 2, 1][a.length] == min(digit(c) for c in a)",
        "if digit(r1c1) == 1 { require count(c in a for c in [r1c1, r2c3, r1c3]) != 1 }",
    ];
    for body in of_each {
        for (grid, layer) in [("2x3", "shading"), ("2x2", "regions")] {
            let text = format!("grid: {grid}\ndigits: 1..2\nfind s: {layer}\nfor a in areas(s) {{\n{body}\n}}");
            assert_lowers_to("AreaTotals", &if grid == "2x2" { text.replace("c3", "c2") } else { text });
        }
    }
    let head = "grid: 2x3\ndigits: 1..2\nfind s: shading\n";
    for rule in [
        "for c in s { require area_at(c, s).length == digit(c) }",
        "for i, a in numbered(areas(s)) { require a.length == i }",
        "for a, b in all_pairs(areas(s)) { require total_of(a) < total_of(b) }",
        "for a in areas(s) { require a.length >= area_at(r2c3, s).length }",
        "for a in areas(s).but_last { require total_of(a) == 2 }",
    ] {
        assert_lowers_to("AreaTotals", &format!("{head}{rule}"));
    }
}

#[test]
fn long_lists_with_gaps_are_asked_which_values_occur() {
    let head =
        "grid: 1x7\ndigits: 1..3\ngivens({r1c1: 1})\nlet some = [digit(c) for c in cells if digit(c) != digit(r1c7)]\n";
    for rule in
        ["require max(some) == 2", "require max(some) - min(some) == 1", "require count_distinct(some) == digit(r1c2)"]
    {
        assert_lowers_to("Occurs", &format!("{head}{}", rule.replace("some)", "some + [digit(r1c1)])")));
    }
    let head = "grid: 2x4\ndigits: 1..1\nfind s: shading\nfor a in areas(s) ";
    for rule in ["require max(c.column for c in a) == a.length", "require count_distinct(c.column % 3 for c in a) == 2"]
    {
        assert_lowers_to("AreaTotals", &format!("{head}{{ {rule} }}"));
    }
}

#[test]
fn regions_are_anchored_unless_their_order_is_read() {
    let head = "grid: 2x2\ndigits: 1..2\nfind g: regions(count: 3)\nrequire not joined(g, r2c1, r1c2)\n";
    for rule in [
        "require total_of(area_at(r2c1, g)) == 3",
        "require area_at(r1c2, g).length == digit(r1c1)",
        "require joined(g, r1c1, r2c2) == (digit(r1c1) == 3) and distinct(label(g, c) for c in [r1c1, r1c2, r2c1])",
        "for a in areas(g) { require distinct(digit(c) for c in a) }\nrequire total_of(area_at(r1c2, g)) > 1",
    ] {
        assert!(!agrees(&format!("{head}{rule}")).contains("anchors: []"), "{rule}");
    }
    for rule in ["require label(g, r2c1) == digit(r1c1)", "require areas(g).last.length == digit(r1c1)"] {
        assert_lowers_to("anchors: []", &format!("{head}{rule}"));
    }
}

#[test]
fn wide_numbers_become_ladders() {
    for rule in [
        "find n: number(-20..150)\nrequire n == 40 * digit(r1c1) + 23 * digit(r1c2) - 20",
        "find n: number(0..130)\nrequire 61 <= n <= 64 or n in [125, 126, 127] or n % 63 == digit(r1c1)",
        "find p: path(from: r1c1)\nrequire all(sum(40 * digit(c) for c in r) != 80 for r in runs(p, rows))",
    ] {
        assert_lowers_to("Ladder", &format!("grid: 2x2\ndigits: 1..2\n{rule}"));
    }
}

#[test]
fn colours_cross_only_where_they_can() {
    let head = "grid: 3x4\ndigits: 1..1\nfind s: shading\nrequire connected(s)\n";
    for rule in [
        "require connected(not s)",
        "for a in areas(not s) { require any(neighbours(c).length < 4 for c in a) }",
        "for a in areas(not s) { require any(c.row != 3 for c in a) }",
        "require connected([c for c in cells if c not in s or c == r1c2])",
    ] {
        agrees(&format!("{head}{rule}"));
    }
}

#[test]
fn totals_are_read_from_their_stand_ins() {
    agrees(
        "grid: 2x5\ndigits: 1..2\nlet a = total_of(rows[1])\nlet b = total_of(rows[2])
        require a * a == b + 19 or b * b == 6 * a or a != b and digit(r1c1) == 2",
    );
}
