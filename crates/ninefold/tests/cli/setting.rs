//! `candidates`, `audit` and `explain`.

use crate::support::*;
use serde_json::{Value, json};

/// The road may go round either way, but not through the middle.
const ROUNDABOUT: &str = "grid: 3x3\ndigits: 1..1\nfind road: path(from: r1c1, to: r3c3)\nrequire r2c2 not in road\n\
                          find shading: shading\nfor c in road { require c in shading }\n";

fn pacman() -> String {
    std::fs::read_to_string(example("pacman.nine")).unwrap()
}

fn labels(clues: &Value) -> Vec<&str> {
    clues.as_array().unwrap().iter().map(|clue| clue["label"].as_str().unwrap()).collect()
}

fn explain(puzzle: &str, answer: impl ToString, arguments: &str) -> Run {
    let folder = Folder::with(&[("puzzle.nine", puzzle), ("answer", &answer.to_string())]);
    folder.run(format!("explain puzzle.nine --from answer {arguments}").trim_end())
}

#[test]
fn candidates_are_a_sorted_list_for_each_cell() {
    let puzzle = format!("{EMPTY}givens({{r1c1: 1, r1c2: 2}})");
    let line = run("candidates - --json", &puzzle).exits(0).json();
    assert_eq!(line["complete"], true);
    assert_eq!(
        line["candidates"].as_array().unwrap()[..5],
        [json!([1]), json!([2]), json!([3, 4]), json!([3, 4]), json!([3, 4])]
    );
    run("candidates -", &puzzle).says("1   2   │ 34   34\n").says("complete");
    run("candidates - --json", format!("{puzzle}\ngivens({{r1c3: 1}})")).exits(1).says("\"candidates\":[[],[],");
}

#[test]
fn candidates_say_which_shading_and_path_cells_are_forced() {
    let line = run("candidates - --json", ROUNDABOUT).exits(0).json();
    assert_eq!(line["layers"]["road"], json!({ "on": ["r1c1", "r3c3"], "off": ["r2c2"], "steps": [] }));
    assert_eq!(line["layers"]["shading"], json!({ "shaded": ["r1c1", "r3c3"], "unshaded": [] }));
    run("candidates - --on road", ROUNDABOUT).says("o ~ ~\n~ . ~\n~ ~ o");
    explain(ROUNDABOUT, json!({ "layers": line["layers"] }), "").exits(1).says("ambiguous");
}

#[test]
fn candidates_stream_and_a_stop_leaves_them_open() {
    let streamed = run("candidates - --json --stream", EMPTY).exits(0).out;
    let lines: Vec<Value> = streamed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0], json!({ "layer": "digits", "cells": ["r1c1"], "possible": [], "open": [1, 2, 3, 4] }));
    assert_eq!(lines.last().unwrap()["complete"], true);
    let line = run("candidates - --json --timeout 1", endless()).exits(3).json();
    assert_eq!(line["complete"], false);
    assert!(line["candidates"].is_null() || line["open"][1]["open"] == json!([0, 1]), "{line}");
}

#[test]
fn an_audit_names_a_conflict_with_its_cells() {
    let puzzle = "sudoku()\ngivens({r1c2: 5, r1c7: 5, r4c4: 1})";
    let line = run("audit - --json", puzzle).exits(1).json();
    assert_eq!(
        (labels(&line["conflict"]), &line["redundant"]),
        (vec!["row 1", "givens r1c2: 5", "givens r1c7: 5"], &json!([]))
    );
    assert_eq!((&line["conflict"][1]["cells"], &line["conflict"][1]["line"]), (&json!(["r1c2"]), &json!(2)));
    run("audit -", puzzle).says("the given in r1c2 (line 2)").says("a digit repeats in row 1");
}

#[test]
fn an_audit_of_pacman_finds_its_spare_given_and_what_replaces_the_other() {
    let line = run("audit - --json", pacman()).exits(0).json();
    assert!(marks(&line["redundant"], &["r1c9"]) && !marks(&line["redundant"], &["r4c5"]), "{line}");
    let line = run("audit - --json", pacman().replace(", r4c5: 8", "")).exits(1).json();
    let offered = labels(&line["additions"]);
    assert_eq!((&line["verdict"], &offered[..2]), (&json!("multiple"), &["r2c9 is 8", "r4c5 is 8"][..]));
    assert!(offered.iter().any(|label| label.starts_with("a clue of ")), "{offered:?}");
}

#[test]
fn a_stopped_audit_or_explanation_claims_nothing() {
    let line = run("audit - --json --timeout 0.3", endless()).exits(3).json();
    assert_eq!((&line["verdict"], &line["complete"]), (&json!("unknown"), &json!(false)));
    let line = run("explain - --json --timeout 0.3", endless()).exits(3).json();
    assert_eq!((&line["solved"], &line["ending"]), (&json!(false), &json!("stopped")));
}

#[test]
fn the_changes_of_an_explanation_fill_in_the_solution() {
    let line = run("explain - --json", CLASSIC).exits(0).json();
    assert_eq!((&line["solved"], &line["difficulty"]), (&json!(true), &json!(1.2)));
    let mut digits = ['.'; 81];
    for change in line["steps"].as_array().unwrap().iter().flat_map(|step| step["changes"].as_array().unwrap()) {
        let cell = change["cells"][0].as_str().unwrap().as_bytes();
        digits[usize::from((cell[1] - b'1') * 9 + cell[3] - b'1')] = change["value"].to_string().parse().unwrap();
    }
    assert_eq!(String::from_iter(digits), CLASSIC_DIGITS);
    run("explain -", CLASSIC).says("  2. [1.2] Hidden singles: ").says("difficulty 1.2 of 10, easy");
}

#[test]
fn an_explanation_says_when_logic_goes_no_further() {
    run("explain -", EMPTY).exits(1).says("ambiguous: logic goes no further");
    run("explain -", format!("{EMPTY}givens({{r1c1: 1, r1c2: 1}})"))
        .exits(1)
        .says("contradiction: the puzzle has no solution");
    run("explain - --on digits", ROUNDABOUT).exits(0).says("solved");
}

#[test]
fn a_hint_goes_on_from_a_partial_answer() {
    let line = run("explain - --hint --json", UNIQUE).exits(0).json();
    assert_eq!((&line["ending"], line["steps"].as_array().unwrap().len()), (&json!("hint"), 1));
    explain(UNIQUE, "1234 4321 2143 341.", "--hint").exits(0).says("r4c4 is 2");
    explain(UNIQUE, UNIQUE_DIGITS, "--hint").exits(0).says("nothing is left");
    explain(UNIQUE, "13.. .... .... ....", "--hint").exits(1).says("no solution agrees with the answer so far");
    let begun = json!({ "layers": { "road": { "steps": [["r1c1", "r1c2"]] } } });
    explain(ROUNDABOUT, begun, "--on road").exits(0).says("the road runs r1c2–r1c3–r2c3–r3c3");
}

#[test]
fn key_steps_lead_and_routine_ones_are_folded() {
    let folded = run("explain -", pacman()).exits(0).says("This is the break-in.").says("Routine, to step").out;
    assert!(folded.starts_with("Key steps\n"), "{folded}");
    assert!(!run("explain - --all", pacman()).out.contains("Routine, to step"));
    let keys = run("explain - --summary", pacman()).out.lines().filter(|line| line.contains(". [")).count();
    assert!((5..=10).contains(&keys), "{keys}");
}

#[test]
fn a_path_stops_at_a_grade_and_goes_on_from_its_candidates() {
    let puzzle = std::fs::read_to_string(kept_puzzle("tunnelling-9x9.nine")).unwrap();
    let stuck = run("explain - --up-to moderate --json", &puzzle).exits(1).json();
    assert_eq!(
        (&stuck["solved"], &stuck["ending"], &stuck["candidates"][21]),
        (&json!(false), &json!("stuck"), &json!([1]))
    );
    assert!(stuck["steps"].as_array().unwrap().iter().all(|step| step["grade"].as_f64().unwrap() < 3.0));
    let printed = run("explain - --up-to 2.9", &puzzle).exits(1).says("stuck").out;
    let table = Vec::from_iter(printed.lines().filter(|line| line.contains(['│', '┼']))).join("\n");
    let csv = Vec::from_iter(
        table
            .lines()
            .filter(|it| it.contains('│'))
            .map(|it| Vec::from_iter(it.replace('│', "").split_whitespace()).join(";")),
    );
    let marks = [
        json!({ "candidates": stuck["candidates"] }).to_string(),
        json!({ "steps": stuck["steps"] }).to_string(),
        table,
        csv.join("\r\n"),
    ];
    for marks in marks {
        let again = explain(&puzzle, &marks, "--up-to 2.9 --json").exits(1).json();
        assert_eq!((&again["steps"], &again["candidates"]), (&json!([]), &stuck["candidates"]), "{marks}");
    }
    run("explain - --up-to 11", &puzzle).exits(2).complains("from 1 to 10");
}

#[test]
fn pencil_marks_that_are_wrong_or_miswritten_are_named() {
    explain(UNIQUE, "23 . . .\n. . . .\n. . . .\n. . . .", "").exits(1).says("no solution agrees");
    explain(UNIQUE, "12 . . .\n. 37 . .\n. . . .\n. . . .", "").exits(2).complains("`37` in r2c2");
    explain(UNIQUE, "12 . . .\n. . .\n. . . .\n. . . .", "").exits(2).complains("has 3 cells");
    explain(UNIQUE, json!({ "candidates": [[1, 2]] }), "").exits(2).complains("expected 16 lists");
}

#[test]
fn a_walkthrough_has_a_picture_for_each_step_and_replaces_only_a_page() {
    let folder = Folder::with(&[("puzzle.nine", &pacman().replace("title: \"", "title: \"<script>"))]);
    let line = folder.run("explain puzzle.nine --walkthrough steps.html --json").exits(0).json();
    let page = std::fs::read_to_string(folder.path().join("steps.html")).unwrap();
    let drawn = line["steps"].as_array().unwrap().iter().filter(|step| step["role"] != "routine").count();
    assert!(
        page.matches("<section id=\"step").count() == drawn && page.contains("Break-in") && !page.contains("<script")
    );
    folder.run("explain puzzle.nine --walkthrough steps.html").exits(0);
    folder.run("explain puzzle.nine --walkthrough puzzle.nine").exits(2).complains("would be lost");
}

#[test]
fn a_malformed_partial_answer_is_bad_input() {
    let answers = [
        (json!({ "road": ["r1c1", "r1c2"] }), "a list is a whole path"),
        (json!({ "road": { "steps": [["r1c1", "r3c3"]] } }), "r1c1 and r3c3 are not neighbours"),
        (json!({ "road": { "steps": ["r1c1", "r1c2"] } }), "expected a list of cells"),
        (json!({ "road": { "via": [] } }), "expected `on`, `off`, `steps` or `barred`"),
        (json!({ "digits": [7, 1, 1, 1, 1, 1, 1, 1, 1] }), "r1c1 cannot hold 7"),
    ];
    for (layers, complaint) in answers {
        explain(ROUNDABOUT, json!({ "layers": layers }), "").exits(2).complains(complaint);
    }
    run("explain - --from -", UNIQUE).exits(2).complains("only once");
}
