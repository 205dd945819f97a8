//! Wordings that use their rule's arguments.

use super::load;
use ninefold_lang::Wordings;

pub fn printed(text: &str) -> Vec<String> {
    Wordings::of(&load(text)).printed().map(String::from).collect()
}

const GAP: &str = "grid: 4x4
## Of the digits {digits.first} to {digits.last}, neighbours differ by {by}.
## {if wraps} The ends are neighbours too,
##   though {gap_colour(by)} lines do not show it.
## {if not wraps} The ends are free.
##
## That is all.
rule gap(by: Int, wraps: Bool = false) { require digit(r1c1) != by }
let gap_colour(by) = if by == 2 then \"red\" else \"blue\"
";

#[test]
fn each_different_paragraph_is_printed_once() {
    let expected = [
        "Of the digits 1 to 4, neighbours differ by 2. The ends are free.",
        "That is all.",
        "Of the digits 1 to 4, neighbours differ by 3. The ends are neighbours too, though blue lines do not show it.",
    ];
    assert_eq!(printed(&format!("{GAP}gap(2)\nfor n in [2, 2] {{ gap(n) }}\ngap(3, true)")), expected);
}

#[test]
fn a_rule_that_is_never_reached_says_nothing() {
    assert!(printed(&format!("{GAP}if width > 4 {{ gap(2) }}\nfor n in [] {{ gap(n) }}")).is_empty());
}

#[test]
fn what_depends_on_the_solution_is_not_given_away() {
    let text = format!("{GAP}gap(digit(r2c2), digit(r3c3) > 1)");
    assert_eq!(printed(&text), ["Of the digits 1 to 4, neighbours differ by ?.", "That is all."]);
}

#[test]
fn braces_that_hold_no_value_stay_text() {
    let text = "## One of {1, 4, 7}, {5} or { \\{n\\}, not {total}.\nrule a(n: Int) { require digit(r1c1) != n }\na(1)";
    assert_eq!(printed(text), ["One of {1, 4, 7}, {5} or { {n}, not {total}."]);
    let warnings: Vec<_> = load(text).warnings.into_iter().map(|warning| warning.message).collect();
    assert_eq!(warnings, ["players read this as it stands: nothing is called `total` here"]);
}

#[test]
fn a_long_list_is_given_in_full() {
    let text = "## Not {ns}.\nrule a(ns: [Int]) { require digit(r1c1) not in ns }\na(2..40)";
    assert!(printed(text)[0].ends_with("38, 39 and 40."));
}

#[test]
fn a_value_may_start_a_paragraph() {
    let text = "## Not {n}.\n## {\"\\n\\nNone wraps.\"}\nrule a(n: Int) { require digit(r1c1) != n }\na(1)\na(2)";
    assert_eq!(printed(text), ["Not 1.", "None wraps.", "Not 2."]);
}
