//! Rules inferred from SudokuPad's drawings, and how results say so.

use crate::support::*;
use ninefold::{Input, Options};
use serde_json::{Value, json};

const SOLUTION: &str = "123456456123231564564231312645645312";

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

fn read(rules: &str, fields: &str, solution: &str) -> Input {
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
    for doubtful in ["", "Cages show their sums.", &format!("{killer} Some clues are wrong.")] {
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
