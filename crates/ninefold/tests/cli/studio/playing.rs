//! What a player asks of the API.

use super::{ask, assert_fails, exchange};
use crate::support::{EMPTY, UNIQUE, UNIQUE_DIGITS, kept_puzzle};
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

fn off_track(mistakes: &[(usize, &str)], last_right: Option<usize>) -> Value {
    let mistakes = Vec::from_iter(mistakes.iter().map(|(since, cell)| json!({ "since": since, "cells": [cell] })));
    json!({ "state": "off", "known": true, "mistakes": mistakes, "last_right": last_right })
}

/// A Pac-Man puzzle and its solution.
fn pacman() -> (String, Value) {
    let source = std::fs::read_to_string(kept_puzzle("pacman-4x4.nine")).unwrap();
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
    let noted = answer("1234432121433411");
    assert_eq!(ask("check", json!({ "source": stored, "answer": noted }))["broken"], json!([]));
    assert_eq!(finish(&stored, noted)["state"], "solved", "the setter leaves the last cell unchecked");
    assert_eq!(track(&unread, &[answer("2")])["known"], false);
    assert_eq!(track(&stored, &[answer("2")]), off_track(&[(0, "r1c1")], None));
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
    assert_eq!(track(&inferred, &[answer("2")])["state"], "off");
    let unstored = format!("# recognised: rows, columns and boxes\n{EMPTY}");
    assert_eq!(finish(&unstored, answer(other))["state"], "unverified");
    assert_eq!(track(&unstored, &[answer("2")])["known"], false);
}

#[test]
fn a_stored_solution_wins_over_every_clue_that_it_breaks() {
    let shaded = "rule dark(c: Cell) {\n  find shade: shading\n  require (c in shade) == (digit(c) > 2)\n}\n\
                  rule all_dark() {\n  find shade: shading\n  require all(c in shade for c in cells)\n}\n";
    let misreadings = [
        // The second makes the same complaint, which is told only once.
        "even(r1c1)\nundrawn even(r1c1)".to_owned(),
        "for c in [r1c1, r1c3] { even(c) }\nwhite_dot(r1c1, r2c1)".to_owned(),
        // Only a search shows that these two cannot both hold.
        format!("{shaded}dark(r1c1)\nall_dark()"),
    ];
    let partial = format!("{}..", &UNIQUE_DIGITS[..14]);
    for (misread, note) in
        misreadings.iter().flat_map(|one| ["", "# recognised: it\n", "# unread: it\n"].map(|n| (one, n)))
    {
        for stored in [UNIQUE_DIGITS, &partial] {
            let source = format!("{note}solution: \"{stored}\"\n{UNIQUE}{misread}\n");
            let solution = ask("solution", json!({ "source": source }))["solution"].clone();
            assert_eq!(solution, json!({ "digits": solution["digits"], "decides": true }), "{source}");
            for typed in [&stored[..1], &stored[..4], stored].map(answer) {
                let request = json!({ "source": source, "answer": typed, "solution": solution["digits"] });
                assert_eq!(ask("check", request.clone())["broken"], json!([]), "{source}");
                assert_eq!(ask("hint", request)["on_track"], true, "{source}");
                assert_eq!(track(&source, &[typed])["state"], "on", "{source}");
            }
            assert_eq!(finish(&source, answer(stored))["state"], "solved", "{source}");
            assert_eq!(finish(&source, answer("2134342112434312"))["state"], "wrong", "{source}");
            let repeat = ask("check", json!({ "source": source, "answer": answer("11") }));
            assert_eq!(repeat["broken"][0]["clue"], 0, "the other clues still complain");
            let steps = ask("explain", json!({ "source": source, "solution": solution["digits"] }));
            assert!(steps["ending"] != "contradiction" && steps["steps"][0].is_object(), "{source}");
        }
    }
}

#[test]
fn a_given_stands_where_the_stored_solution_has_another_digit() {
    let source = format!("solution: \"{UNIQUE_DIGITS}\"\n{EMPTY}givens({{r1c1: 4}})");
    let typed = answer(&format!("4{}", &UNIQUE_DIGITS[1..]));
    assert_eq!(ask("check", json!({ "source": source, "answer": typed }))["broken"], json!([]));
    assert_eq!(finish(&source, typed)["state"], "solved");
    assert_eq!(exchange("analyse", json!({ "source": source })).0[0]["matches_stored"], false);
}

#[test]
fn track_names_the_marks_that_are_wrong_now() {
    let history = ["1", "13", "1", "12", "124", "1243"].map(answer);
    assert_eq!(track(UNIQUE, &history), off_track(&[(4, "r1c3"), (5, "r1c4")], Some(3)));
    assert!(track(UNIQUE, &history[..4])["state"] == "on" && track(UNIQUE, &[])["state"] == "on");
    assert_eq!(track(UNIQUE, &[answer("13")]), off_track(&[(0, "r1c2")], None));
    let mended = ["", ".3", ".3.1", ".2.1"].map(answer);
    assert_eq!(track(UNIQUE, &mended), off_track(&[(2, "r1c4")], Some(0)));
    let made_again = ["", ".3", ".3.1", "...1", ".3.1"].map(answer);
    assert_eq!(track(UNIQUE, &made_again), off_track(&[(2, "r1c4"), (4, "r1c2")], Some(0)));

    assert_eq!(track(EMPTY, &history)["state"], "on");
    // No digit repeats, but r1c3 and r1c4 now have only 4 left between them.
    assert_eq!(track(EMPTY, &["12", "12....3", "12....3.4"].map(answer)), off_track(&[(1, "r2c3")], Some(0)));
    assert_eq!(track(EMPTY, &[".1", "11", "11.1", "21.1"].map(answer)), off_track(&[(2, "r1c4")], Some(0)));
    assert_eq!(track(&format!("{UNIQUE}even(r1c1)"), &history)["state"], "unsolvable");

    let (source, solution) = pacman();
    let path = &solution["layers"]["path"];
    let drawn = |value: Value| json!({ "digits": answer("")["digits"], "layers": { "path": value } });
    let history =
        [drawn(json!({ "steps": [[path[1], path[0]]], "off": ["r1c1"] })), drawn(json!({ "off": [path[2]] }))];
    assert_eq!(track(&source, &history), off_track(&[(1, path[2].as_str().unwrap())], Some(0)));
}

#[test]
fn a_hint_starts_from_the_players_work_and_cites_clues() {
    let hint = ask("hint", json!({ "source": UNIQUE, "answer": answer("") }));
    assert_eq!((&hint["ending"], &hint["steps"][0]["clues"][0]["clue"]), (&json!("hint"), &json!(0)));
    assert_eq!(ask("hint", json!({ "source": UNIQUE, "answer": answer("13") }))["on_track"], false);
    assert_eq!(ask("explain", json!({ "source": pacman().0 }))["solved"], true);
}

#[test]
fn inspect_says_what_each_layer_can_hold() {
    let source = "grid: 2x2\nholes: r2c2\ndigits: A..C\nfind way: path(steps: [[r1c2, r2c1]])\n\
                  find post: one_of([r1.5c1.5, r1c1])\nfind tiles: shapes(blocks(1, 2))\nfind beam: one_of([up, left])\n\
                  find big: number(5..500)\nblank_cells([r1c1])";
    let puzzle = &ask("inspect", json!({ "source": source }))["puzzle"];
    let layers = json!([
        { "name": "way", "kind": "path", "steps": [["r1c2", "r2c1"]] },
        { "name": "post", "kind": "choice", "pick": "one", "form": "places", "items": ["r1.5c1.5", "r1c1"] },
        { "name": "tiles", "kind": "choice", "pick": "shapes", "form": "areas", "items": [["r1c1", "r1c2"]] },
        { "name": "beam", "kind": "choice", "pick": "one", "form": "list", "items": ["up", "left"] },
        { "name": "big", "kind": "number", "values": [], "range": [5, 500] },
    ]);
    assert_eq!(puzzle["layers"], layers);
    assert_eq!((&puzzle["holes"], &puzzle["symbols"]), (&json!(["r2c2"]), &json!(["A", "B", "C"])));
    assert_eq!(puzzle["blanks"], json!({ "known": ["r1c1"], "possible": [] }));
}

#[test]
fn borders_and_crosses_count_as_marks() {
    let source = "grid: 2x3\nfind tiles: shapes(blocks(1, 3), count: 2)\nfind ring: loop(steps: grid_lines)\n\
                  require r0.5c1 in ring";
    let state = |layers| track(source, &[json!({ "layers": layers })])["state"].clone();
    assert_eq!(state(json!({ "tiles": { "parted": [["r1c1", "r2c1"]] } })), "on");
    assert_eq!(state(json!({ "tiles": { "parted": [["r1c1", "r1c2"]] } })), "off");
    assert_eq!(state(json!({ "tiles": { "off": ["r2c3"] } })), "off");
    assert_eq!(state(json!({ "ring": { "barred": [["r0.5c1.5", "r0.5c2.5"]] } })), "on");
    assert_eq!(state(json!({ "ring": { "barred": [["r0.5c0.5", "r0.5c1.5"]] } })), "off");
}
