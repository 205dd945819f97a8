//! What a player asks of the API.

use super::{ask, assert_fails, exchange};
use crate::support::{EMPTY, UNIQUE, UNIQUE_DIGITS, example};
use serde_json::{Value, json};

fn answer(digits: &str) -> Value {
    json!({ "digits": Vec::from_iter(format!("{digits:.<16}").chars().map(|digit| digit.to_digit(10))) })
}

fn finish(source: &str, answer: Value) -> Value {
    ask("finish", json!({ "source": source, "answer": answer }))
}

fn track(source: &str, answers: &[Value]) -> Value {
    ask("track", json!({ "source": source, "answers": answers }))
}

/// A Pac-Man puzzle and its solution.
fn pacman() -> (String, Value) {
    let source = std::fs::read_to_string(example("pacman-4x4.nine")).unwrap();
    let solution = exchange("analyse", json!({ "source": source })).0.remove(0);
    (source, json!({ "digits": solution["digits"], "layers": solution["layers"] }))
}

#[test]
fn check_gives_the_rules_complaint_and_its_clue() {
    let source = format!("{EMPTY}even(r4c4)\nwhite_dot(r1c1, r1c2)");
    let checked = ask("check", json!({ "source": source, "answer": answer("13") }));
    assert_eq!((&checked["broken"][0]["rule"], &checked["broken"][0]["clue"]), (&json!("white_dot"), &json!(2)));
    assert_eq!(
        ask("check", json!({ "source": source, "answer": answer("") })),
        json!({ "broken": [], "complete": false })
    );
    assert_fails(&exchange("check", json!({ "source": source })).1, "bad_input", "needs an `answer`");
    assert_fails(
        &exchange("check", json!({ "source": source, "answer": { "digits": [1] } })).1,
        "bad_input",
        "16 numbers",
    );
}

#[test]
fn finish_judges_by_the_rules_and_fills_in_what_is_undrawn() {
    let source = format!("code: row 2\n{UNIQUE}");
    assert_eq!(finish(&source, answer(UNIQUE_DIGITS)), json!({ "state": "solved", "broken": [], "code": "4321" }));
    assert_eq!(finish(&source, answer("1234"))["state"], "incomplete");
    let wrong = finish(&source, answer("1234432121433421"));
    assert_eq!(
        (&wrong["state"], &wrong["code"], &wrong["broken"][0]["clue"]),
        (&json!("wrong"), &Value::Null, &json!(0))
    );

    let (source, solution) = pacman();
    assert_eq!(finish(&source, solution.clone())["state"], "solved");
    assert_eq!(finish(&source, json!({ "digits": solution["digits"] }))["state"], "solved");
    let astray = json!({ "path": { "off": [solution["layers"]["path"][1]] } });
    assert_eq!(finish(&source, json!({ "digits": solution["digits"], "layers": astray }))["state"], "wrong");
}

#[test]
fn with_unread_rules_only_a_stored_solution_can_say_solved() {
    let unread = format!("# unread: Something else.\n{EMPTY}");
    let stored = format!("solution: \"{}.\"\n{unread}", &UNIQUE_DIGITS[..15]);
    let other = "2134342112434312";
    assert_eq!(finish(&unread, answer(other))["state"], "unverified");
    assert_eq!(finish(&stored, answer(other))["state"], "wrong");
    assert_eq!(finish(&stored, answer(UNIQUE_DIGITS))["state"], "solved");
    assert_eq!(finish(&stored, answer("1234432121433411"))["state"], "wrong");
    assert_eq!(track(&unread, &[answer("2")])["known"], false);
    assert_eq!(track(&stored, &[answer("2")]), json!({ "wrong": 0, "known": true, "cells": ["r1c1"] }));
    assert_eq!(
        ask("solution", json!({ "source": stored }))["solution"]["digits"],
        answer(&UNIQUE_DIGITS[..15])["digits"]
    );
    assert!(ask("solution", json!({ "source": unread }))["solution"].is_null());
    assert_eq!(ask("solution", json!({ "source": UNIQUE }))["solution"]["digits"], answer(UNIQUE_DIGITS)["digits"]);
}

#[test]
fn inferred_rules_do_not_overrule_the_stored_solution() {
    let own = format!("solution: \"{UNIQUE_DIGITS}\"\n{EMPTY}");
    let (inferred, other) = (format!("# recognised: rows, columns and boxes\n{own}"), "2134342112434312");
    assert_eq!(finish(&own, answer(other))["state"], "solved");
    assert_eq!(finish(&inferred, answer(other))["state"], "wrong");
    assert_eq!(finish(&inferred, answer(UNIQUE_DIGITS))["state"], "solved");
    assert_eq!(track(&inferred, &[answer("2")])["wrong"], 0);
    assert_eq!(finish(&format!("{inferred}even(r1c1)"), answer(other))["state"], "solved");
}

#[test]
fn a_stored_solution_that_the_clues_have_outgrown_is_passed_over() {
    let source = format!("solution: \"2134342112434312\"\n{UNIQUE}");
    assert_eq!(ask("solution", json!({ "source": source }))["solution"]["digits"], answer(UNIQUE_DIGITS)["digits"]);
    assert_eq!(exchange("analyse", json!({ "source": source })).0[0]["matches_stored"], false);
}

#[test]
fn track_finds_the_move_that_left_the_way_for_good() {
    let history = ["1", "13", "1", "12", "124", "1243"].map(answer);
    assert_eq!(track(UNIQUE, &history), json!({ "wrong": 4, "known": true, "cells": ["r1c3"] }));
    assert!(track(UNIQUE, &history[..4])["wrong"].is_null() && track(UNIQUE, &[])["wrong"].is_null());
    assert_eq!(track(UNIQUE, &[answer("13")])["cells"], json!(["r1c2"]));
    assert!(track(EMPTY, &history)["wrong"].is_null());
    // No digit repeats, but r1c3 and r1c4 now have only 4 left between them.
    assert_eq!(track(EMPTY, &["12", "12....3", "12....3.4"].map(answer))["wrong"], 1);

    let (source, solution) = pacman();
    let path = &solution["layers"]["path"];
    let drawn = |value: Value| json!({ "digits": answer("")["digits"], "layers": { "path": value } });
    let history =
        [drawn(json!({ "steps": [[path[1], path[0]]], "off": ["r1c1"] })), drawn(json!({ "off": [path[2]] }))];
    assert_eq!(track(&source, &history), json!({ "wrong": 1, "known": true, "cells": [path[2]] }));
}

#[test]
fn a_hint_starts_from_the_players_work_and_cites_clues() {
    let hint = ask("hint", json!({ "source": UNIQUE, "answer": answer("") }));
    assert_eq!((&hint["ending"], &hint["steps"][0]["clues"][0]["clue"]), (&json!("hint"), &json!(0)));
    assert_eq!(ask("hint", json!({ "source": UNIQUE, "answer": answer("13") }))["on_track"], false);
    assert_eq!(ask("explain", json!({ "source": pacman().0 }))["solved"], true);
}
