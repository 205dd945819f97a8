//! `solve` and `count`.

use crate::support::*;
use serde_json::json;

/// Unique digits and shading, and a path with a choice of ways.
fn loose_path() -> String {
    format!(
        "{UNIQUE}find shading: shading\nfind path: path(from: r1c1, to: r2c2)\nrequire path.length == 3\n\
         for c in cells {{ require (c in shading) == (digit(c) == 1) }}\n"
    )
}

#[test]
fn a_unique_puzzle_is_drawn_with_its_boxes() {
    let grid = "┌──────┬──────┐\n│ 1  2 │ 3  4 │\n│ 4  3 │ 2  1 │\n├──────┼──────┤\n│ 2  1 │ 4  3 │\n│ 3  4 │ 1  2 │\n";
    let run = run("solve -", UNIQUE).exits(0).says(grid).says("unique: exactly one solution");
    assert_eq!(run.err, "");
}

#[test]
fn json_has_the_verdict_and_the_digits() {
    let line = run("solve - --json", UNIQUE).exits(0).json();
    assert_eq!((&line["file"], &line["verdict"], &line["layers"]), (&json!("-"), &json!("unique"), &json!({})));
    assert_eq!(joined(&line["digits"], ""), UNIQUE_DIGITS);
}

#[test]
fn the_code_is_printed_only_when_it_is_certain() {
    run("solve -", format!("code: row 2, column 1\n{UNIQUE}")).says("Solution code: 43211423");
    assert!(!run("solve -", format!("code: row 2\n{EMPTY}")).exits(1).out.contains("code"));
}

#[test]
fn several_solutions_show_where_two_differ() {
    let line = run("solve - --json", EMPTY).exits(1).json();
    assert_eq!((&line["verdict"], &line["settled"]), (&json!("multiple"), &json!({"digits": false})));
    let differing = (0..16).filter(|&cell| line["digits"][cell] != line["second"]["digits"][cell]);
    let differing: Vec<_> = differing.map(|cell| format!("r{}c{}", cell / 4 + 1, cell % 4 + 1)).collect();
    assert!(differing.len() >= 4);
    assert_eq!(line["differences"]["digits"], json!(differing));
    run("solve -", EMPTY).exits(1).says("multiple").says(&format!("differ in digits at {}", differing.join(" ")));
}

#[test]
fn several_solutions_say_which_layers_are_settled() {
    run("solve -", loose_path()).exits(1).says("digits unique, shading unique, path not");
    let line = run("solve - --json", loose_path()).json();
    assert_eq!(line["settled"], json!({"digits": true, "shading": true, "path": false}));
}

#[test]
fn layers_that_the_first_two_solutions_share_are_not_taken_for_settled() {
    let puzzle =
        format!("{UNIQUE}find a: number(1..2)\nfind b: number(1..2)\nfind c: number(1..2)\nrequire a + b + c > 0\n");
    let line = run("solve - --json", puzzle).exits(1).json();
    assert_eq!(line["settled"], json!({"digits": true, "a": false, "b": false, "c": false}));
}

#[test]
fn on_judges_those_layers_alone() {
    run("solve - --on digits,shading", loose_path()).exits(0).says("unique").says("not judged: path");
    assert_eq!(run("count - --json", loose_path()).json()["count"], 2);
    assert_eq!(run("count - --json --on digits", loose_path()).json()["count"], 1);
    run("solve - --on digit", loose_path()).exits(2).complains("no layer `digit`").complains("did you mean `digits`?");
}

#[test]
fn every_kind_of_layer_is_shown_and_read_back() {
    let puzzle = "grid: 2x2\nextra spare: 2\nfind ring: loop\nfind zones: regions(count: 2)\nfind n: number([7])\n\
                  find marks: numbers([5])\nfind dark: shading\nfind light: shading\n\
                  require joined(zones, r1c1, r1c2) and joined(zones, r2c1, r2c2)\n\
                  for c in cells { require digit(c) == c.column and (c in dark) == (c == r1c1) }\n\
                  for c in cells { require (c in light) == (c == r2c2) }\nfor c in spare { require digit(c) == 2 }\n";
    let line = run("solve - --json", puzzle).exits(0).json();
    let expected = [
        ("spare", json!([2, 2])),
        ("zones", json!([1, 1, 2, 2])),
        ("n", json!(7)),
        ("marks", json!([5, 5, 5, 5])),
        ("dark", json!(["r1c1"])),
    ];
    for (name, value) in expected {
        assert_eq!(line["layers"][name], value, "{name}");
    }
    assert_eq!(line["layers"]["ring"].as_array().unwrap().len(), 4);
    assert_eq!(check(puzzle, line, "--json").exits(0).json()["complete"], true);
    run("solve -", puzzle).says("║░1░━━2 ║").says("n: 7").says("spare: 2 2").says("light: r2c2");
}

#[test]
fn numbers_that_are_mostly_the_same_show_only_the_others() {
    let puzzle = |at| {
        format!(
            "{UNIQUE}find bonus: numbers(0..9)\nfor c in cells {{ require bonus[c] == (if c == r1c2 then {at} else 0) }}"
        )
    };
    let out = run("solve -", puzzle(7)).exits(0).out;
    let (_, below) = out.split_once("bonus: 0 wherever no number is shown").unwrap();
    assert_eq!(below.split("unique").next().unwrap().replace(|c: char| !c.is_ascii_digit(), ""), "7");
    run("solve -", puzzle(0)).exits(0).says("bonus: 0 in every cell");
}

#[test]
fn the_largest_grid_is_drawn() {
    let puzzle = "grid: 25x25\nfor c in cells { require digit(c) == (c.row + c.column) % 25 + 1 }\n";
    let run = run("solve -", puzzle).exits(0).says("│  3   4   5   6   7 │  8   9  10  11  12 │");
    assert_eq!(run.out.lines().filter(|line| line.starts_with('│')).count(), 25);
}

#[test]
fn no_solution_names_the_clashing_clues_and_no_others() {
    let puzzle = "grid: 4x4\nsudoku()\n## The first is the larger.\n\
                  rule above(a: Cell, b: Cell) { require digit(a) > digit(b) }\n\
                  above(r1c1, r2c3)\nabove(r4c1, r4c2)\nabove(r2c3, r3c4)\nabove(r3c4, r1c1)\n";
    let line = run("solve - --json", puzzle).exits(1).json();
    assert_eq!((&line["verdict"], &line["digits"]), (&json!("none"), &json!(null)));
    let lines: Vec<_> = line["clash"].as_array().unwrap().iter().map(|clue| clue["line"].clone()).collect();
    assert_eq!(lines, [5, 7, 8]);
    assert!(marks(&line["clash"], &["r1c1", "r2c3"]));
    run("solve -", puzzle).says("none").says("above (line 5): The first is the larger.");
}

#[test]
fn count_is_complete_unless_the_limit_cuts_it_short() {
    for (arguments, count, complete) in [("", 288, true), (" --limit 10", 10, false), (" --limit 289", 288, true)] {
        let line = run(&format!("count - --json{arguments}"), EMPTY).exits(0).json();
        assert_eq!((&line["count"], &line["complete"]), (&json!(count), &json!(complete)));
    }
    run("count -", EMPTY).says("288 solutions");
    run("count - --limit 10", EMPTY).says("at least 10 solutions");
    run("count -", format!("{EMPTY}givens({{r1c1: 1, r1c2: 1}})")).exits(0).says("0 solutions");
}

#[test]
fn a_time_out_gives_unknown_and_what_is_known() {
    let line = run("solve - --json --timeout 2", endless()).exits(3).json();
    assert_eq!((&line["verdict"], &line["known"][0], &line["known"][1]), (&json!("unknown"), &json!(1), &json!(null)));
    run("solve - --timeout 0.1", endless()).exits(3).says("unknown: out of time");
    let line = run("count - --json --timeout 0.2", "sudoku()").exits(3).json();
    assert_eq!(line["complete"], false);
}

#[test]
fn a_time_out_also_stops_compiling() {
    assert_eq!(run("solve - --json --timeout 0.000000001", UNIQUE).exits(3).json()["verdict"], "unknown");
}

#[test]
fn rules_are_listed_and_shown() {
    run("rules", "").exits(0).says("radiation").says("pacman").says("emitter").says("white_dot");
    run("rules emitter", "").exits(0).says("emitter(").says("Definition").says("rule emitter").says("Example");
    run("rules", "").says("helpers, for rules of your own").says("seen_from").says("modifier_cells");
    run("rules seen_from", "").exits(0).says("seen_from(at, blockers)").says("let seen_from");
    run("rules emiter", "").exits(2).complains("did you mean `emitter`?");
    let rule: serde_json::Value = serde_json::from_str(&run("rules pacman --json", "").out).unwrap();
    run("solve -", rule["example"].as_str().unwrap()).exits(0);
}
