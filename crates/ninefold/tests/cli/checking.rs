//! `check`.

use crate::support::*;
use serde_json::json;

/// A path along the top that may only visit small digits.
const LOW_ROAD: &str = "grid: 4x4\nsudoku()\n## The road visits no 4.\nrule low_road() {\n\
                        find road: path(from: r1c1, to: r1c3)\nrequire road.length == 3\n\
                        for c in road { require digit(c) < 4 else \"{c} is too high\" }\n}\nlow_road()\n";

#[test]
fn a_solution_is_ok_in_every_form() {
    let solved = run("solve - --json", UNIQUE).out;
    let drawn: Vec<_> = run("solve -", UNIQUE).out.lines().take(7).map(str::to_owned).collect();
    for answer in [
        &solved,
        UNIQUE_DIGITS,
        "1234\r\n4321\r\n2143\r\n3412\r\n",
        "1,2,3,4\n4,3,2,1\n2,1,4,3\n3,4,1,2",
        &drawn.join("\n"),
    ] {
        let line = check(UNIQUE, answer, "--json").exits(0).json();
        assert_eq!((&line["ok"], &line["complete"], &line["broken"]), (&json!(true), &json!(true), &json!([])));
    }
}

#[test]
fn the_answer_may_come_from_standard_input() {
    let folder = Folder::with(&[("puzzle.nine", UNIQUE)]);
    Run::of(folder.command("check puzzle.nine -"), UNIQUE_DIGITS).exits(0).says("ok: this is a solution");
    run("check - -", UNIQUE).exits(2).complains("only once");
}

#[test]
fn a_partial_answer_is_judged_as_far_as_it_goes() {
    let line = check(UNIQUE, "12..\n....\n....\n....", "--json").exits(0).json();
    assert_eq!((&line["ok"], &line["complete"]), (&json!(true), &json!(false)));
    let line = check(UNIQUE, "1..1\n....\n....\n....", "--json").exits(1).json();
    assert_eq!(line["ok"], false);
    assert!(marks(&line["broken"], &["r1c1", "r1c4"]), "{line}");
}

#[test]
fn a_broken_rule_is_named_in_its_own_words() {
    let answer = json!({"digits": "1423 2314 3142 4231", "layers": {"road": ["r1c1", "r1c2", "r1c3"]}});
    let line = check(LOW_ROAD, &answer, "--json").exits(1).json();
    assert_eq!(
        line["broken"],
        json!([{"rule": "low_road", "cells": ["r1c2"], "message": "r1c2 is too high", "line": 9}])
    );
    check(LOW_ROAD, &answer, "").exits(1).says("low_road (line 9): r1c2 is too high");
}

#[test]
fn digits_alone_are_completed_by_a_search() {
    let line = check(LOW_ROAD, UNIQUE_DIGITS, "--json").exits(0).json();
    assert_eq!((&line["ok"], &line["completable"]), (&json!(true), &json!(true)));
    let line = check(LOW_ROAD, "1423231431424231", "--json").exits(1).json();
    assert_eq!((&line["ok"], &line["completable"]), (&json!(false), &json!(false)));
    assert_eq!(line["broken"][0]["rule"], "low_road");
}

#[test]
fn a_path_with_a_gap_is_wrong_unless_it_is_not_judged() {
    let answer = json!({"digits": UNIQUE_DIGITS, "layers": {"road": ["r1c1", "r3c3", "r1c3"]}});
    assert_eq!(check(LOW_ROAD, &answer, "--json").exits(1).json()["broken"][0]["rule"], "road");
    check(LOW_ROAD, &answer, "--on digits").exits(0);
}

#[test]
fn a_digit_out_of_range_is_never_ok() {
    for digit in [5, -1, 64, 1_000_000_000_000_i64] {
        let mut digits = vec![None; 16];
        digits[1] = Some(digit);
        check(LOW_ROAD, json!({ "digits": digits }), "").exits(1).says("r1c2");
    }
}

#[test]
fn an_answer_that_does_not_fit_is_bad_input() {
    let answers = [
        ("123", "answer"),
        ("", "answer"),
        ("{\"digits\": [1, 2", "JSON is truncated"),
        ("{\"digits\": [1, 2]}", "expected 16 numbers, but found 2"),
        ("{\"verdict\": \"none\", \"digits\": null}", "neither `digits` nor `layers`"),
        ("{\"layers\": {\"roda\": []}}", "no layer `roda`"),
        ("{\"layers\": {\"road\": [\"r5c1\"]}}", "\"r5c1\" is not a cell"),
        ("{\"road\": [\"r1c1\"]}", "`road` is a layer"),
    ];
    for (answer, complaint) in answers {
        assert!(check(LOW_ROAD, answer, "--json").exits(2).complains(complaint).json()["error"].is_string());
    }
}

#[test]
fn an_answer_may_be_written_as_other_programs_write_it() {
    let digits = |write: fn(char) -> String| Vec::from_iter(UNIQUE_DIGITS.chars().map(write)).join(", ");
    for answer in [
        format!("{{\"digits\": [{}]}}", digits(|digit| format!("{digit}.0"))),
        format!("{{\"digits\": [{}]}}", digits(|digit| format!("\"{digit}\""))),
        format!("// mine\n```json\n{{\"digits\": [{}]}}\n```\n", digits(String::from)),
    ] {
        check(UNIQUE, answer, "").exits(0).says("this is a solution");
    }
    check(UNIQUE, format!("{{\"digits\": [{}]}}", digits(|digit| format!("{digit}.5"))), "").exits(2).complains("1.5");
}

#[test]
fn a_slip_in_a_row_of_an_answer_is_named_with_its_place() {
    for (answer, place) in
        [("1,2,3,4\n4,3,2,1\n2,#N/A,4,3\n3,4,1,2", "answer:3:3"), ("1234\n4321\n2143\n34&2\n", "answer:4:3")]
    {
        check(UNIQUE, answer, "").exits(2).complains(place);
    }
}
