//! Library rules that are written for speed have the solutions of their plainest wording.

use super::solutions;
use ninefold_engine::Mode;
use ninefold_lang::{Answer, Options, compile};
use ninefold_syntax::NoImports;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// The solutions, each of which the evaluator accepts.
fn solved(text: &str) -> HashSet<Answer> {
    let program =
        ninefold_syntax::load("test.nine", text, &NoImports).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let compiled = compile(&program, Options::default()).unwrap_or_else(|halt| panic!("{halt:?}\n{text}"));
    let found = solutions(&compiled.model, &compiled.wiring, compiled.layers.len(), &[], Mode::Auto).unwrap();
    for answer in found.iter().step_by(5) {
        assert_eq!(compiled.evaluate(&program, answer, None).unwrap().broken, [], "{text}");
    }
    found.into_iter().collect()
}

/// `N` in the clue and in the test stands for each of `numbers`, and `d` for the grid's digits in reading order.
fn agree(grids: &[&str], numbers: RangeInclusive<i64>, clue: &str, test: &str) {
    let mut found = 0;
    for (grid, number) in grids.iter().flat_map(|grid| numbers.clone().map(move |number| (grid, number))) {
        let [clue, test] = [clue, test].map(|text| text.replace('N', &number.to_string()));
        let expected = solved(&format!("{grid}\nlet d = [digit(c) for c in cells]\nrequire {test}"));
        assert!(solved(&format!("{grid}\n{clue}")) == expected, "{grid}\n{clue}");
        found += expected.len();
    }
    assert!(found > 0, "{clue}");
}

/// A house, one with 0, a line that lacks a digit, and one with repeats.
const LINES: [&str; 4] = [
    "grid: 1x5\nrows_and_columns()",
    "grid: 1x5\ndigits: 0..4\nrows_and_columns()",
    "grid: 1x4\ndigits: 1..5\nrows_and_columns()",
    "grid: 1x4\ndigits: 0..3",
];

const FILLING: &str = "N == sum(x for i, x in numbered(d) \
    if min(index_of(d, min(d)), index_of(d, max(d))) < i < max(index_of(d, min(d)), index_of(d, max(d))))";

#[test]
fn sandwiches() {
    agree(&LINES[..3], -1..=10, "sandwich(r1c1, right, N)", FILLING);
    let loose = ["grid: 1x4\ndigits: 0..5", "grid: 1x2\ndigits: 1..4"];
    agree(&loose, 0..=8, "lunchbox(cells, N)", &format!("distinct(d) and {FILLING}"));
}

#[test]
fn x_sums_and_rooms() {
    agree(&LINES, 0..=15, "x_sum(r1c1, right, N)", "1 <= d[1] <= d.length and sum(take(d, d[1])) == N");
    agree(&LINES, 0..=5, "numbered_room(r1c1, right, N)", "1 <= d[1] <= d.length and d[d[1]] == N");
}

#[test]
fn skyscrapers() {
    let seen = "count(x > max([0] + take(d, i - 1)) for i, x in numbered(d))";
    agree(&LINES, -1..=6, "skyscraper(r1c1, right, N)", &format!("{seen} == N"));
    let hidden = "[x for i, x in numbered(d) if any(earlier > x for earlier in take(d, i))]";
    agree(&LINES, 0..=5, "hidden_skyscraper(r1c1, right, N)", &format!("({hidden} + [-1]).first == N"));
}

#[test]
fn sets_of_digits() {
    let grid = ["grid: 1x4\ndigits: 1..7"];
    let line = "take(d, N)";
    agree(&grid, 2..=4, "renban(take(cells, N))", &format!("distinct({line}) and max({line}) - min({line}) == N - 1"));
    agree(
        &grid,
        2..=4,
        "nabner(take(cells, N))",
        &format!("distinct({line}) and not any(x + 1 in {line} for x in {line})"),
    );
}

#[test]
fn rules_for_the_whole_grid() {
    let apart = "abs(a.row - b.row) + abs(a.column - b.column)";
    let taxicab = format!("not any(digit(a) == digit(b) == {apart} for a, b in all_pairs(cells))");
    agree(&["grid: 2x3\ndigits: 0..3", "grid: 3x2\ndigits: 1..3"], 0..=0, "anti_taxicab()", &taxicab);
    let block = ["grid: 2x2\ndigits: 1..6"];
    agree(&block, 0..=0, "global_entropy()", "count_distinct((x + 1) // 2 for x in d) == 3");
    agree(&block, 0..=0, "global_modular()", "count_distinct(x % 3 for x in d) == 3");
}

#[test]
fn ranks() {
    let grid = ["grid: 3x3\nrows_and_columns()", "grid: 4x4\ndigits: 0..3\nrows_and_columns()\ngivens({r2c2: 1})"];
    let numbers = "[number(line) for lines in rows + columns for line in [lines, reversed(lines)]]";
    let ranked = format!("count(n < number(rows[1]) for n in {numbers}) == N - 1");
    agree(&grid, 4..=9, "full_rank(r1c1, right, N, ties: true)", &ranked);
    let alone = format!("{ranked} and count(n == number(rows[1]) for n in {numbers}) == 1");
    agree(&grid, 5..=8, "full_rank(r1c1, right, N)", &alone);
    agree(&[grid[0], grid[1], "grid: 2x2\ndigits: 1..4"], 0..=0, "no_rank_ties()", &format!("distinct({numbers})"));
}

#[test]
fn looking_up_and_avoiding_totals() {
    let found = "1 <= d[2] <= 2 and d[d[2] + 2] == d[1]";
    agree(&LINES[2..], 0..=0, "value_indexer(r1c1, r1c2, [r1c3, r1c4])", found);
    let totals = "[a + b + c for a in [0, d[1]] for b in [0, d[2]] for c in [0, d[3]]].but_first";
    agree(&["grid: 1x3\ndigits: 0..5"], 0..=9, "rellik_cage(cells, N)", &format!("distinct(d) and N not in {totals}"));
}
