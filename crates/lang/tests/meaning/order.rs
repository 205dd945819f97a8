//! Lists that follow a path, and cells that hold several digits.

use super::{breaches, count};
use ninefold_lang::LayerValue;
use ninefold_syntax::program::Cell;

const DETOUR: &str = "grid: 4x4\nsudoku()\nfind p: path(from: r2c1, to: r2c3)
    require p.length == 5 and r1c2 in p and r2c2 not in p\n";

#[test]
fn a_rule_along_a_path_is_the_rule_along_its_cells() {
    for clue in [
        "whisper(@, 2)",
        "slow_thermo(take(@, 3))",
        "thermo(reversed(@).but_first.but_last)",
        "palindrome(@.but_first.but_last + [r3c3, r4c4])",
        "require all(digit(a) != digit(b) + 1 for a, b in pairs([c for c in @]))",
        "require all(a + b + c != 7 for a, b, c in windows([digit(c) for c in @], 3))",
        "require digit(@[2]) > digit(@[5])",
        "require (fold n = 0 for c in @ then (2 * n + digit(c)) % 5) == 1",
        "require matches([digit(c) for c in @ if digit(c) > 1], \"2.*3\")",
        "require not matches([digit(c) for c in reversed(@).but_first], \"[12].*3|.4.*\")",
        "require matches([digit(c) for c in drop(@, 5)], \"1*\") and matches([digit(c) for c in @], \".*12.*\")",
        "require sum(i * digit(c) for i, c in numbered(@)) == 38",
        "for c in @ { set value(c) = value(r1c1) + digit(c) }\nrequire value(r2c1) + value(r2c3) == 11",
    ] {
        let along = |line| count(&(DETOUR.to_owned() + &clue.replace('@', line)));
        let expected = along("[r2c1, r1c1, r1c2, r1c3, r2c3]");
        assert!(0 < expected && expected < 288, "{clue} tells nothing");
        assert_eq!(along("p"), expected, "{clue}");
    }
}

#[test]
fn a_loop_has_no_end() {
    for (expression, expected) in [
        ("[c for c in p]", "r1c1, r1c2, r2c2 and r2c1"),
        ("pairs([digit(c) for c in p])", "[1 and 2], [2 and 4], [4 and 3] and [3 and 1]"),
        ("windows([digit(c) for c in p if c != r1c2], 3).last", "3, 1 and 4"),
        ("runs([digit(c) for c in p], [1, 3, 4])", "[4, 3 and 1]"),
        ("runs([digit(c) for c in p], [1, 4])", "[1] and [4]"),
        ("runs([digit(c) for c in p], digits)", "[1, 2, 4 and 3]"),
        ("pairs(p.but_first).length", "2"),
        ("[is_loop(p), is_loop(digits_in(p)), is_loop(p.but_first), is_loop(cells)]", "true, true, false and false"),
        ("sorted(p)", "r1c1, r1c2, r2c1 and r2c2"),
    ] {
        let text = format!("grid: 2x2\ndigits: 1..4\nfind p: loop\nrequire digit(r1c1) == 2 else \"{{{expression}}}\"");
        let ring = LayerValue::Path([3, 2, 0, 1].map(Cell).into());
        assert_eq!(breaches(&text, "12 34", &[ring])[0].message, expected, "{expression}");
    }
}

#[test]
fn a_cell_holds_the_digits_that_are_set_for_it() {
    let text = "grid: 1x3\ndigits: 1..4\nif digit(r1c3) == 1 { set digits_in(r1c1) = [digit(r1c1), 4] }\n";
    // Two end in 1, where the 4 leaves only 2 and 3; and 18 do not.
    assert_eq!(count(&format!("{text}require distinct(digits_in(cells))")), 2 + 18);
    assert_eq!(count(&format!("{text}require holds(r1c1, 4) and digit(r1c2) == 1")), 4 + 3);
    // A blank cell hides no digit, so only the other cell's two count.
    assert_eq!(count("grid: 1x2\nset digits_in(r1c1) = []\nrequire distinct(digits_in(cells))"), 2);
}
