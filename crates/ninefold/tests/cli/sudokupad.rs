//! Rules inferred from SudokuPad's drawings, and how results say so.

use crate::support::*;
use ninefold::{Input, Options};
use serde_json::{Value, json};

pub const SOLUTION: &str = "123456456123231564564231312645645312";

/// A 6×6 Sudoku in SudokuPad's short dialect, with more rules and fields, and this many of its digits given.
fn puzzle(rules: &str, fields: &str, solution: &str, givens: usize) -> String {
    let cell = |(index, digit)| if index < givens { json!({ "v": digit }) } else { json!({}) };
    let cells: Vec<Value> = SOLUTION.chars().enumerate().map(cell).collect();
    let region = |number| Vec::from_iter((0..6).map(|place| [number / 2 * 2 + place / 3, number % 2 * 3 + place % 3]));
    let (cells, regions) = (json!(cells.chunks(6).collect::<Vec<_>>()), json!(Vec::from_iter((0..6).map(region))));
    format!(
        "{{ce:{cells},re:{regions},metadata:{{solution:'{solution}',rules:'Normal sudoku rules apply. {rules}'}},{fields}}}"
    )
}

pub fn read(rules: &str, fields: &str, solution: &str) -> Input {
    let input = Input::from_text("test", &puzzle(rules, fields, solution, 0)).remove(0).unwrap();
    input.compile(&Options::new()).and_then(|puzzle| puzzle.picture()).unwrap_or_else(|error| panic!("{error}"));
    input
}

/// Paragraphs of a rules text, a drawing, and the clues that they make.
#[test]
fn standard_rules_are_recognised_with_nothing_unread() {
    for case in include_str!("sudokupad.txt").split("\n\n") {
        let [rules, fields, clues] = case.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let input = read(rules, fields, SOLUTION);
        let nine = input.as_nine();
        assert!(nine.contains(&format!("\nsudoku()\n{}\n\n", clues.trim_end())), "{clues}\n{nine}");
        assert!(input.unread().is_empty(), "{nine}");
        assert_eq!(nine.contains("\ndraw "), clues.starts_with("undrawn"), "{nine}");
    }
}

const RED_LINE: &str = "l:[{c:'#f44',th:9,wp:[[0.5,0.5],[0.5,2.5]]}]";
const CAGE: &str = "ca:[{ce:[[0,0],[0,1]],v:3}]";

#[test]
fn a_guess_that_the_solution_refutes_is_dropped_and_listed() {
    let input = read("Adjacent digits on a red line differ by at least 3.", RED_LINE, SOLUTION);
    assert!(!input.as_nine().contains("whisper(") && input.as_nine().contains("draw figure(\"M50 50L250 50\""));
    assert_eq!(
        input.unread()[1..],
        ["the guess \"red whisper lines\", which the stored solution contradicts", "the red line at r1c1"]
    );
    let input = read("Cells a king move apart cannot contain the same digit.", "", SOLUTION);
    assert!(!input.as_nine().contains("anti_king()") && input.unread().len() == 2, "{input:?}");
}

#[test]
fn without_a_solution_only_what_the_text_leaves_beyond_doubt_is_taken() {
    let has_cage = |rules: &str, solution| read(rules, CAGE, solution).as_nine().contains("\ncage([r1c1, r1c2], 3)");
    let killer = "Digits in a cage do not repeat and sum to its total.";
    assert!(has_cage(killer, ""));
    for doubtful in ["", "Cages show their sums.", &format!("{killer} Some digits are doublers.")] {
        assert!(has_cage(doubtful, SOLUTION) && !has_cage(doubtful, ""), "{doubtful}");
        assert!(!read(doubtful, CAGE, "").unread().is_empty());
    }
}

#[test]
fn only_the_new_rule_is_left_to_write() {
    let text =
        puzzle("Cages show their sums. A red line multiplies to 6.", &format!("{CAGE},{RED_LINE}"), SOLUTION, 30);
    let nine = run("convert - --to nine", &text).exits(0).out;
    assert_eq!(run("solve - --json", &nine).json()["unread"], run("solve - --json", &text).json()["unread"]);

    let mut finished: String =
        nine.lines().filter(|line| !line.starts_with("# unread:")).flat_map(|line| [line, "\n"]).collect();
    finished += "for line in red_lines { require product(digit(c) for c in line) == 6 }\n";
    let result = run("solve - --json", finished).exits(0).json();
    assert_eq!((&result["unread"], &result["matches_stored"]), (&Value::Null, &json!(true)));
}

#[test]
fn a_result_says_that_it_is_inferred_and_how_it_stands_to_the_stored_solution() {
    let unique = puzzle("Cages show their sums.", CAGE, SOLUTION, 30);
    run("solve -", &unique).exits(0).says("stored: this is the setter's").says("inferred:").says("- killer cages");
    let result = run("solve - --json", &unique).json();
    assert_eq!(
        (&result["recognised"][0], &result["matches_stored"]),
        (&json!("rows, columns and boxes"), &json!(true))
    );
    run("count -", &unique).says("inferred:");

    let loose = puzzle("", "", SOLUTION, 3);
    run("solve -", &loose).exits(1).says("a rule has probably been missed or misread");
    assert_eq!(run("solve - --json", &loose).json()["matches_stored"], json!(false));
    run("solve -", puzzle("", "", "", 3)).says("no stored solution to test this reading against; a rule has probably");
    let other = format!(
        "grid: 4x4\nsolution: \"2{}\"\nsudoku()\ngivens({{r1c1: 1, r2c3: 2, r3c4: 3, r4c2: 4}})",
        ".".repeat(15)
    );
    run("solve -", other).says("differs from the setter's stored solution");
}

#[test]
fn f_puzzles_cosmetics_are_inferred_if_there_is_a_solution() {
    let document = |solution: &str| {
        let line = json!({ "lines": [["R1C1", "R1C2", "R1C3"]], "outlineC": "#f067f0", "width": 0.3 });
        let rules = "A pink line holds a set of consecutive digits.";
        let grid = vec![vec![json!({}); 6]; 6];
        json!({ "size": 6, "grid": grid, "ruleset": rules, "line": [line], "solution": solution }).to_string()
    };
    let read = |solution| Input::from_text("test", &document(solution)).remove(0).unwrap();
    let stated = read("");
    assert!(stated.recognised().is_empty() && stated.unread().len() == 2, "{stated:?}");
    assert!(!stated.as_nine().contains("renban("), "{stated:?}");
    let inferred = read(SOLUTION);
    assert!(inferred.as_nine().contains("undrawn renban([r1c1, r1c2, r1c3])"), "{inferred:?}");

    let line = run("solve - --json", document(SOLUTION)).json();
    assert_eq!((&line["recognised"], &line["unread"]), (&json!(inferred.recognised()), &Value::Null));
    run("convert - --to iss", document(SOLUTION)).says(".Renban").complains("only inferred");
}

#[test]
fn no_rule_stays_that_the_stored_solution_breaks() {
    let mut grid = vec![vec![json!({}); 6]; 6];
    (grid[0][0], grid[0][1]) = (json!({ "value": 1, "given": true }), json!({ "value": 5, "given": true }));
    let fpuzzles = |key: &str, entries: Value, solution: &str| {
        json!({ "size": 6, "grid": grid, key: entries, "solution": solution, "ruleset": "Ghosts lie." }).to_string()
    };
    let cages = json!([{ "cells": ["R1C3"], "value": "3" }, { "cells": ["R2C1", "R2C2"], "value": "77" }]);
    let cells = Vec::from_iter(SOLUTION.bytes().map(|digit| json!({ "value": digit - b'0' })));
    let maker = json!({ "size": 6, "cells": cells, "comment": "Ghosts lie.", "constraints": [{ "type": 300, "thermometers": [[1, 0]] }] });
    for (text, solution, lost) in [
        (fpuzzles("killercage", cages.clone(), SOLUTION), SOLUTION, "the rule `cage` (2 clues)"),
        (fpuzzles("odd", json!([]), SOLUTION), SOLUTION, "the digit in r1c2"),
        (fpuzzles("odd", json!([]), &"1".repeat(36)), &"1".repeat(36), "the rule `rows_and_columns`"),
        (json!({ "formatVersion": "1.5.0", "puzzle": maker }).to_string(), SOLUTION, "the rule `thermo`"),
    ] {
        let puzzle = ninefold::Puzzle::parse(&text).unwrap();
        assert_eq!(puzzle.check(solution, &Options::new()).unwrap().ok(), Some(true), "{text}");
        let is_named = |unread: &String| unread.contains(lost) && unread.contains("the stored solution contradicts");
        assert!(puzzle.unread().iter().any(is_named), "{:?}", puzzle.unread());
    }
    // The cages only clash with each other, in cells that the solution leaves open.
    let twins = json!([{ "cells": ["R6C5"], "value": "1" }, { "cells": ["R6C6"], "value": "1" }]);
    run("convert - --to nine", fpuzzles("killercage", twins, &format!("{}..", &SOLUTION[..34])))
        .says("\nsudoku()\n")
        .says("if drawn cage([r6c5], 1) {}");
    run("convert - --to svg", fpuzzles("killercage", cages, SOLUTION)).says("aria-label=\"77\"");
}

#[test]
fn an_outdated_solution_costs_no_rule_if_all_are_stated() {
    let given = |digit: char| json!({ "value": digit, "given": true });
    let grid = Vec::from_iter(SOLUTION.chars().map(given));
    let outdated = SOLUTION.replacen("12", "21", 1);
    let document = json!({ "size": 6, "grid": Vec::from_iter(grid.chunks(6)), "solution": outdated });
    run("solve -", document.to_string()).exits(0).says("differs from the setter's stored solution");
}

#[test]
fn a_guess_falls_if_it_leaves_no_digit_for_an_unchecked_cell() {
    let (rules, line) = (
        "Adjacent digits on a red line differ by at least 3.",
        "l:[{c:'#f44',th:9,wp:[[0.5,0.5],[0.5,1.5],[1.5,2.5]]}]",
    );
    let has_whisper = |line: &str| read(rules, line, &SOLUTION.replacen('2', "?", 1)).as_nine().contains("whisper(");
    // Between a 1 and a 6 no digit is 3 away from both.
    assert_eq!([line, &line.replace(",[1.5,2.5]", "")].map(has_whisper), [false, true]);
}

#[test]
fn no_solution_is_no_fact_if_the_rules_were_inferred() {
    let text = puzzle("Digits in a cage do not repeat and sum to its total.", "ca:[{ce:[[0,0],[0,1]],v:4}]", "", 2);
    run("solve -", &text).exits(1).says("none: no solution as it was read, but Ninefold may have misread");
    for command in ["count -", "audit -", "candidates -", "explain -"] {
        run(command, &text).says("Ninefold may have misread");
    }
}

#[test]
fn an_arrow_is_no_thermometer() {
    let rules =
        "Digits along thermometers increase from the bulb. Digits along arrows sum to the number in the circle.";
    let clues = |head: &str| {
        let circle = "o:[{ct:[1.5,1.5],w:0.85,h:0.85,c1:CFCFCF,c2:#F,r:t}]";
        let arrow = "a:[{wp:[[1.5,1.8],[1.5,3.5]],c:CFCFCF,th:5,hl:0.3}]";
        let fields = format!("{circle},{arrow},l:[{{wp:[[1.5,1.5],[3.5,1.5]],c:CFCFCF,th:5}}{head}]");
        let nine = read(rules, &fields, "").as_nine().to_owned();
        [nine.contains("arrow([r2c2], [r3c2, r4c2])"), nine.contains("thermo(")]
    };
    assert_eq!(clues(",{wp:[[3.3,1.3],[3.5,1.5],[3.3,1.7]],c:CFCFCF,th:5}"), [true, false]);
    assert_eq!(clues(""), [false, false]);
}
