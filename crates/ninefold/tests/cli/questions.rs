//! What a clue can be, what mends a puzzle, and how many solutions there are. Scripts rely on these shapes.

use crate::support::*;
use serde_json::{Value, json};

/// It has two solutions.
const DRAFT: &str = "grid: 4x4\nsudoku()\ngivens({r1c1: 1, r1c2: 2, r1c3: 3, r2c1: 3, r4c4: 1})\n";

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_list_has_a_line_for_each_solution_and_then_the_count() {
    let lines = json_lines(&run("count - --list --json", EMPTY).exits(0).out);
    let (last, solutions) = lines.split_last().unwrap();
    assert_eq!((&last["count"], &last["complete"]), (&json!(288), &json!(true)));
    assert_eq!(std::collections::HashSet::<String>::from_iter(solutions.iter().map(Value::to_string)).len(), 288);
    assert_eq!(solutions[0], json!({ "digits": solutions[0]["digits"], "layers": {} }));
    let in_shard = |shard| json_lines(&run(&format!("count - --list --json --shard {shard}/3"), EMPTY).out).len() - 1;
    assert_eq!(in_shard(1) + in_shard(2) + in_shard(3), 288);

    let road = "grid: 2x2\ndigits: 1..1\nfind road: path(from: r1c1, to: r2c2)";
    let lines = json_lines(&run("count - --list --limit 1 --json", road).exits(0).out);
    assert_eq!(
        (lines.len(), &lines[0]["layers"]["road"][2], &lines[1]["complete"]),
        (2, &json!("r2c2"), &json!(false))
    );
    run("count - --list", road).says("Solution 2\n").says("2 solutions");
    run("count - --list", format!("{CLASSIC}\n{CLASSIC}\n")).exits(2).complains("is for one puzzle");
}

#[test]
fn each_candidate_has_its_count() {
    let line = run("candidates - --counts --json", EMPTY).exits(0).json();
    let first = json!({ "layer": "digits", "cells": ["r1c1"], "value": 1, "count": 72, "complete": true });
    assert_eq!((&line["solutions"]["count"], &line["solutions"]["counts"][0]), (&json!(288), &first));
    run("candidates - --counts", EMPTY).says("288 solutions").says("r4c4: 1 (72) 2 (72)");
    run("candidates - --counts --limit 5", EMPTY).exits(0).says("at least 50 solutions").says("r1c1: 1 (5+)");
}

#[test]
fn a_question_mark_gets_its_choices() {
    let puzzle = format!("{DRAFT}cage([r3c1, r3c2], total: ?)");
    let line = run("candidates - --json", &puzzle).exits(0).json();
    let choice = |value: i64, verdict: &str| json!({ "label": "the total of the cage on r3c1 and r3c2", "cells": ["r3c1", "r3c2"], "value": value, "verdict": verdict });
    assert_eq!(
        (&line["choices"], &line["complete"]),
        (&json!([choice(3, "unique"), choice(5, "unique")]), &json!(true))
    );
    run("candidates -", &puzzle).says("(line 4), out of 0 to 16").says("unique: 3 and 5");
    run("candidates - --json", puzzle.replace('?', "? in 9..12")).exits(1).says("\"choices\":[]");
    run("candidates - --on digit", &puzzle).exits(2).complains("no layer `digit`");
    run("candidates -", puzzle.replace("r3c2", "r3c1")).exits(2).complains("listed twice");
    run("candidates -", format!("{EMPTY}givens(?)")).exits(2).complains("is a template");
}

#[test]
fn a_broken_puzzle_gets_its_repairs_first() {
    let puzzle = format!("{DRAFT}cage([r3c1, r3c2], total: 6)");
    let line = run("audit - --json", &puzzle).exits(1).json();
    let first =
        json!({ "label": "the total of the cage on r3c1 and r3c2", "cells": ["r3c1", "r3c2"], "values": [5, 3] });
    assert_eq!(line["repairs"][0], first);
    let said = run("audit -", &puzzle).says("works with 3 or 5, which makes the puzzle unique").out;
    assert!(
        said.find("works with") < said.find("Contradiction")
            && said.find("Contradiction") < said.find("always goes wrong"),
        "{said}"
    );
    let line = run("audit - --json", format!("{EMPTY}odd(r1c1)\neven(r1c1)")).json();
    assert_eq!(line["repairs"][1], json!({ "label": "the even in r1c1", "cells": ["r1c1"], "values": [] }));
}
