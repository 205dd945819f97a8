//! What a setter asks of the API.

use super::{ask, assert_fails, exchange, result};
use crate::support::{CLASSIC, EMPTY, UNIQUE, joined};
use ninefold_api::Host;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

fn inspect(source: &str) -> Value {
    ask("inspect", json!({ "source": source }))
}

/// The part of a source that something's `from` and `to` mean in JavaScript.
fn slice(source: &str, place: &Value) -> String {
    let [from, to] = ["from", "to"].map(|end| place[end].as_u64().unwrap() as usize);
    String::from_utf16(&Vec::from_iter(source.encode_utf16())[from..to]).unwrap()
}

/// `every_example_is_unique` proves these same files unique.
#[test]
fn the_gallery_holds_examples_that_draw_and_templates_that_load() {
    let (gallery, mut ids) = (ask("gallery", json!({})), HashSet::new());
    let listed = |list: &Value| list.as_array().unwrap().clone();
    let puzzles = listed(&gallery["groups"]).iter().flat_map(|group| listed(&group["puzzles"])).collect();
    for (exhibits, is_template) in
        [(puzzles, false), (listed(&gallery["templates"]), true), (listed(&gallery["blanks"]), false)]
    {
        assert!(!exhibits.is_empty());
        for exhibit in exhibits {
            let found = ask("inspect", json!({ "source": exhibit["source"], "picture_only": true }));
            assert_eq!(
                (&found["diagnostics"], &found["template"]),
                (&json!([]), &json!(is_template)),
                "{}",
                exhibit["id"]
            );
            assert!(found["puzzle"]["scene"]["items"][0].is_object() && ids.insert(exhibit["id"].to_string()));
        }
    }
    for name in listed(&ask("rules", json!({ "source": "" }))["common"]) {
        ninefold::Rule::named(name.as_str().unwrap()).unwrap();
    }
    let openers = Vec::from_iter((0..3).map(|group| gallery["groups"][group]["puzzles"][0]["id"].clone()));
    assert_eq!(openers, ["radiation-4x4", "pacman-4x4", "tunnelling-4x4"]);
}

#[test]
fn open_reads_text_and_bytes_and_names_what_it_cannot() {
    let opened = ask("open", json!({ "text": format!("{CLASSIC}\n{CLASSIC}") }));
    assert_eq!((&opened["format"], &opened["count"]), (&json!("classic"), &json!(2)));
    assert_eq!(inspect(opened["source"].as_str().unwrap())["puzzle"]["givens"]["r1c2"], 3);
    // "sudoku()\r\n" in UTF-16.
    assert_eq!(ask("open", json!({ "base64": "//5zAHUAZABvAGsAdQAoACkADQAKAA==" }))["source"], "sudoku()\n");
    assert_fails(&exchange("open", json!({ "text": "hello there" })).1, "bad_input", "not a puzzle");
    assert_fails(&exchange("open", json!({ "base64": "AAAA" })).1, "bad_input", "save as UTF-8");
}

#[test]
fn inspect_gives_clues_as_data_at_their_javascript_offsets() {
    let source = "title: \"🙂 é\"\r\ngrid: 4x4\nsudoku()\ncage([r1c1, R1C2], 3) # 🙂\nthermo(rows[2])\nrequire digit(r4c4) > 1\n";
    let puzzle = inspect(source)["puzzle"].clone();
    let clues = &puzzle["clues"];
    assert_eq!(slice(source, &clues[2]), "thermo(rows[2])");
    assert_eq!(clues[1]["arguments"], json!({ "total": 3, "cells": ["r1c1", "r1c2"] }));
    assert_eq!(clues[2]["arguments"], json!({ "line": { "code": "rows[2]" } }));
    assert_eq!(joined(&clues[2]["cells"], " "), "r2c1 r2c2 r2c3 r2c4");
    assert_eq!((&clues[3]["rule"], &puzzle["settings"]), (&Value::Null, &json!({ "title": "🙂 é", "grid": "4x4" })));
}

/// Saved progress is kept under this key, so its value is frozen.
#[test]
fn a_puzzles_key_follows_its_content_alone() {
    let key = |source: &str| inspect(source)["puzzle"]["key"].clone();
    assert_eq!(key(EMPTY), ninefold_formats::fingerprint(b"grid : 4 x 4 sudoku ( )  "));
    assert_eq!(ninefold_formats::fingerprint(b"a"), "af63dc4c8601ec8c");
    assert_eq!(key(EMPTY), key("# mine\r\ngrid: 4x4\r\n\r\nsudoku( )"));
    assert_ne!(key(EMPTY), key(UNIQUE));
}

#[test]
fn a_miswritten_source_gets_diagnostics_and_if_possible_a_picture() {
    let source = "# 🙂\nsudoku()\n  thermos([r1c1])";
    let found = inspect(source);
    assert!(found["puzzle"].is_null());
    assert_eq!(slice(source, &found["diagnostics"][0]), "thermos");
    let failure = exchange("analyse", json!({ "source": source })).1;
    assert_eq!(failure["error"]["diagnostics"], found["diagnostics"]);

    for clue in ["emitter(r1c1, 2, down)", "draw circle(r1c1, fill: \"plaid\")", "white_dot(r1c1, r3c3)"] {
        let found = inspect(&format!("{UNIQUE}{clue}"));
        assert_eq!(found["diagnostics"].as_array().unwrap().len(), 1, "{}", found["diagnostics"]);
        assert_eq!(
            (&found["diagnostics"][0]["severity"], &found["puzzle"]["givens"]["r1c1"]),
            (&json!("error"), &json!(1))
        );
        assert_eq!(found["puzzle"]["clues"][2]["label"], clue.trim_start_matches("draw "));
    }
    assert_eq!(inspect("")["diagnostics"], json!([]));
}

#[test]
fn a_puzzle_is_set_by_edits_until_it_is_unique() {
    let mut source =
        "# 🙂\ngrid: 4x4\n## Big.\nrule big(at: Cell, least: Int = 3) { require digit(at) >= least }\n\nsudoku()\n"
            .to_owned();
    let rule = ask("rules", json!({ "source": source }))["rules"][0].clone();
    assert_eq!((&rule["own"], &rule["wording"]), (&json!(true), &json!("Big.")));
    assert_eq!(
        rule["parameters"][1],
        json!({ "name": "least", "type": { "kind": "int" }, "optional": false, "default": "3" })
    );
    let mut edit = |change: Value| {
        let edited = ask("edit", json!({ "source": source, "change": change }));
        let mut units = Vec::from_iter(source.encode_utf16());
        for change in edited["changes"].as_array().unwrap().iter().rev() {
            let [from, to] = ["from", "to"].map(|end| change[end].as_u64().unwrap() as usize);
            units.splice(from..to, change["insert"].as_str().unwrap().encode_utf16());
        }
        source = String::from_utf16(&units).unwrap();
        assert_eq!(edited["source"], source);
        edited["at"].clone()
    };
    let spare = edit(json!({ "kind": "add", "rule": "anti_king", "arguments": {} }));
    edit(json!({ "kind": "remove", "at": [spare] }));
    let big = edit(json!({ "kind": "add", "rule": "big", "arguments": { "at": "r4c2" } }));
    edit(json!({ "kind": "arguments", "at": big, "arguments": { "least": 4 } }));
    let givens = edit(json!({ "kind": "digits", "digits": { "r3c4": 3, "r1c1": 1, "r4c4": 1 } }));
    edit(json!({ "kind": "entries", "at": givens, "parameter": "digits", "set": [["r2c3", 2]], "clear": ["r4c4"] }));
    edit(json!({ "kind": "setting", "name": "code", "value": "row 1" }));
    assert!(source.ends_with("sudoku()\nbig(r4c2, least: 4)\ngivens({r1c1: 1, r2c3: 2, r3c4: 3})\n"), "{source}");
    let (events, last) = exchange("analyse", json!({ "source": source }));
    assert_eq!((events.len(), &events[0]["verdict"], &events[0]["code"]), (1, &json!("unique"), &json!("1234")));
    assert_eq!(result(last)["complete"], true);
}

#[test]
fn analysis_gives_the_verdict_then_details_then_true_candidates() {
    let (events, last) =
        exchange("analyse", json!({ "source": format!("{EMPTY}givens({{r1c1: 1}})\n# unread: Be kind.") }));
    assert_eq!((&events[0]["verdict"], &events[0]["unread"]), (&json!("multiple"), &json!(["Be kind."])));
    assert_eq!((&events[1]["event"], &events[1]["settled"]), (&json!("details"), &json!({ "digits": false })));
    assert_eq!((&events[2]["event"], &events[2]["list"][0]["digits"][0]), (&json!("solutions"), &json!(1)));
    assert_eq!(
        (&events[events.len() - 1]["event"], &events[events.len() - 1]["count"]),
        (&json!("counts"), &json!(72))
    );
    let news = events[3..events.len() - 1].iter().flat_map(|event| event["list"].as_array().unwrap());
    let latest: BTreeMap<_, _> = news.map(|one| (joined(&one["cells"], ""), joined(&one["possible"], ""))).collect();
    assert_eq!((latest.len(), &*latest["r1c2"], &*latest["r4c4"]), (16, "234", "1234"));
    assert_eq!(result(last)["complete"], true);

    let broken = json!({ "source": format!("{EMPTY}even(r4c4)\n\nodd(r1c1)\neven(r1c1)") });
    let clues = |list: &Value| Vec::from_iter(list.as_array().unwrap().iter().map(|one| one["clue"].clone()));
    let (events, last) = exchange("audit", broken);
    assert_eq!(
        (&events[0]["known"]["complete"], clues(&events[0]["known"]["conflict"])),
        (&json!(false), vec![json!(2), json!(3)])
    );
    assert_eq!(clues(&result(last)["repairs"]), [2, 3]);
}

#[test]
fn generate_tells_its_stages_and_gives_a_unique_puzzle() {
    let request =
        json!({ "source": format!("{EMPTY}givens(?)"), "seed": 1, "symmetry": "half-turn", "difficulty": [1, 9] });
    let (events, last) = exchange("generate", request);
    assert_eq!(events[0]["event"], "stage");
    assert_eq!(ask("audit", json!({ "source": result(last)["source"] }))["verdict"], "unique");
}

#[test]
fn every_format_that_is_offered_can_be_exported() {
    let source = format!("title: \"../A <b>\"\n{UNIQUE}");
    let export = |format: &str| ask("export", json!({ "source": source, "format": format, "solution": true }));
    for format in ask("about", json!({}))["exports"].as_array().unwrap() {
        let exported = export(format.as_str().unwrap());
        assert!(exported["text"].is_string() != exported["base64"].is_string() && exported["omitted"].is_array());
    }
    assert_eq!((&export("nine")["text"], &export("png")["name"]), (&json!(source), &json!("a-b-solution.png")));
    assert!(export("pdf")["base64"].as_str().unwrap().starts_with("JVBERi"));
    let broken = json!({ "source": "require false", "format": "svg", "solution": true });
    assert_fails(&exchange("export", broken).1, "bad_input", "no solution to draw");
}

#[test]
fn a_panic_becomes_an_error_and_spoils_no_later_request() {
    struct Faulty;
    impl Host for Faulty {
        fn emit(&self, _: &str) {
            panic!("on purpose")
        }
    }
    let last = ninefold_api::answer(&json!({ "op": "analyse", "source": UNIQUE }).to_string(), Arc::new(Faulty));
    assert_fails(&serde_json::from_str(&last).unwrap(), "internal", "fault in Ninefold");
    assert_eq!(ask("analyse", json!({ "source": UNIQUE }))["complete"], true);
}
