//! Paths with any steps, edges, choices, blank cells, several grids and letters, in each use.

use crate::support::*;
use ninefold::{Ending, ExportFormat, Input, Options, Puzzle, Recipe, Start, Symmetry, Template, Verdict};
use serde_json::{Value, json};

const TWIN: &str = "grid: 4x4 at r1c1, r3c3\nsudoku()\ngivens({r1c2: 1, r2c2: 4, r4c3: 3, r5c5: 1, r6c3: 4})\n";
const WORDS: &str =
    "grid: 4x4\ndigits: \"WORD\"\ncode: row 1\nsudoku()\ngivens({r1c1: W, r2c3: O, r3c4: R, r4c2: D})\n";
const GAPS: &str = "grid: 2x3\ndigits: 1..2\nboxes: none\ncode: row 1\nfind gaps: shading\nblank_cells(gaps)\n\
    rows_and_columns()\nrequire gaps.length == 2\nrequire r2c1 in gaps\ngivens({r1c1: 1, r1c2: 2})\n";

/// Each puzzle with its heading.
fn cookbook() -> Vec<(String, String)> {
    let page = std::fs::read_to_string(root().join("docs/cookbook.md")).unwrap();
    let recipe = |section: &str| {
        let puzzle = section.split_once("```nine unique\n")?.1.split_once("```")?.0;
        Some((section.lines().next()?.to_owned(), puzzle.to_owned()))
    };
    page.split("\n### ").filter_map(recipe).collect()
}

fn recipe(heading: &str) -> String {
    cookbook().into_iter().find(|recipe| recipe.0 == heading).expect("the cookbook has this heading").1
}

#[test]
fn each_cookbook_puzzle_works_in_each_use() {
    let options = Options::new().threads(1);
    assert!(cookbook().len() >= 15);
    for (name, text) in cookbook() {
        let puzzle = Puzzle::parse(&text).unwrap();
        let solved = run("solve - --json", &text).exits(0).json();
        assert!(puzzle.check(&solved.to_string(), &options).unwrap().is_complete(), "{name}");
        let digits = json!({ "digits": solved["digits"] }).to_string();
        assert_eq!(puzzle.check(&digits, &options).unwrap().ok(), Some(true), "{name}");
        assert_eq!(puzzle.estimate(&options).unwrap().exact(), Some(1), "{name}");
        assert_eq!(puzzle.count(&options.clone().on(["digits"])).unwrap().count(), 1, "{name}");
        assert!(puzzle.candidates(&options, |_| {}).unwrap().iter().all(|one| one.possible().len() == 1), "{name}");
        assert_eq!(puzzle.audit(&options).unwrap().verdict(), Verdict::Unique, "{name}");

        let finished = puzzle.explain(Start::Answer(&solved.to_string()), &options).unwrap();
        assert!(finished.ending() == Ending::Solved && finished.steps().is_empty(), "{name}");
        assert_eq!(puzzle.hint(Start::Blank, &options).unwrap().ending(), Ending::Hinted, "{name}");

        let drawn = puzzle.solution_picture(&options).unwrap();
        assert!(drawn.picture().unwrap().warnings().is_empty(), "{name}");
        assert!(drawn.picture().unwrap().svg().len() > puzzle.picture().unwrap().svg().len(), "{name}");
        let link = puzzle.export(ExportFormat::SudokuPad, &options).unwrap();
        assert_eq!(Input::from_text("link", link.text()).remove(0).unwrap().as_nine(), text, "{name}");
        for export in [ExportFormat::Iss, ExportFormat::FPuzzles].map(|it| puzzle.export(it, &options)).iter().flatten()
        {
            let copy = Puzzle::parse(export.text()).unwrap();
            assert!(
                !export.omitted().is_empty() && copy.check(&digits, &options).unwrap().ok() == Some(true),
                "{name}"
            );
        }

        let rules = text.split("\ngivens(").next().unwrap();
        let template = Template::parse(&format!("{rules}\ngivens(?)\n")).unwrap();
        let made = template.generate(&Recipe::new(1), &options).unwrap();
        let made = Puzzle::parse(made.nine().unwrap_or_else(|| panic!("{name}: {made:?}"))).unwrap();
        assert_eq!(made.solve(&options).unwrap().verdict(), Verdict::Unique, "{name}");
    }
}

#[test]
fn a_result_shows_each_thing_as_what_it_is() {
    let lamp = recipe("One of a list");
    run("solve -", &lamp).says("lamp: r1c2\nbeam: down");
    run("candidates -", "grid: 2x2\nfind beam: one_of([up, down, left])\nrequire beam != down")
        .says("in some: up left");
    assert_eq!(run("solve - --json", &lamp).json()["layers"], json!({"lamp": "r1c2", "beam": "down"}));
    assert_eq!(run("solve - --json", recipe("Walls")).json()["layers"]["walls"][0], "r1c1.5");
    assert_eq!(run("solve - --json", recipe("A tiling")).json()["layers"]["pieces"][0][3], "r2c2");
    run("explain -", recipe("A large unknown number")).says("The units figure of the secret is 0");
    run("solve -", WORDS).says("│ W  O │ R  D │").says("Solution code: WORD");
    run("explain -", WORDS).says("r1c1 is W");
    run("solve -", GAPS).says("│ 1  2 ░-░│").says("Solution code: 12-");
    assert_eq!(run("solve - --json", GAPS).json()["digits"], json!([1, 2, "-", "-", 1, 2]));
    assert_eq!(run("solve - --json", TWIN).json()["digits"][4], Value::Null);
    assert_eq!(run("candidates - --json", TWIN).json()["candidates"][4], json!([]));
}

#[test]
fn an_answer_is_read_as_people_type_it() {
    let board = run("solve -", TWIN).out;
    for (puzzle, answer) in [
        (WORDS, "WORD\nDROW\nOWDR\nRDWO"),
        (WORDS, "My answer:\nw,o,r,d\nd,r,o,w\no,w,d,r\nr,d,w,o"),
        (WORDS, "1234432121433412"),
        (WORDS, r#"{"digits": ["W","O","R","D","D","R","O","W","O","W","D","R","R","D","W","O"]}"#),
        (GAPS, "12-\n-12"),
        (GAPS, "1 2 .\n. 1 2"),
        (TWIN, "2143\n3421\n431243\n123421\n  2314\n  4132"),
        (TWIN, "2143..\n3421..\n431243\n123421\n..2314\n..4132"),
        (TWIN, "2143\n3421\n4312\n1234\n\n1243\n3421\n2314\n4132"),
        (TWIN, "2,1,4,3,,,\n3,4,2,1,,,\n,,,,,,\n4,3,1,2,4,3,\n1,2,3,4,2,1,\n,,2,3,1,4,\n,,4,1,3,2,"),
        (TWIN, "2143342143124312342123144132"),
        (TWIN, board.split("unique").next().unwrap()),
    ] {
        let checked = check(puzzle, answer, "--json").exits(0).json();
        assert!(checked["complete"] == true || checked["completable"] == true, "{answer}\n{checked}");
    }
    check(GAPS, "123\n-12", "").exits(2).complains("the highest digit is 2");
    check(GAPS, r#"{"digits": [1, 2, 3, 3, 1, 2]}"#, "").exits(2).complains("for a blank cell");
    check(GAPS, "-2.\n...", "").exits(1);
    check(WORDS, "WORD\nDROW\nOWDR\nRDWQ", "").exits(2).complains("`Q`");
    check(TWIN, "2143\n3421\n43124\n123421\n2314\n4132", "").exits(2).complains("this row has 5 cells, not 6");
}

#[test]
fn unfinished_choices_and_steps_are_judged() {
    let overlapping = json!([["r1c1", "r1c2", "r1c3", "r2c2"], ["r2c1", "r2c2", "r2c3", "r3c2"]]);
    for (heading, layers, status) in [
        ("One of a list", json!({"lamp": "R1C2", "beam": {"unchosen": ["up"]}}), 0),
        ("One of a list", json!({"lamp": "r1c2", "beam": "up"}), 1),
        ("One of a list", json!({"lamp": "r4c4"}), 2),
        ("A tiling", json!({"pieces": {"chosen": [["r2c2", "r1c1", "r1c2", "r1c3"]]}}), 0),
        ("A tiling", json!({"pieces": {"chosen": overlapping}}), 1),
        ("Walls", json!({"walls": {"chosen": ["r0.5c1"]}}), 1),
        ("A knight's loop", json!({"tour": {"steps": [["r1c2", "r3c3", "r2c1"]]}}), 0),
        ("A knight's loop", json!({"tour": {"steps": [["r1c1", "r4c4"]]}}), 2),
        ("Through a maze", json!({"way": {"steps": [["r2c1", "r3c1"]]}}), 1),
        ("A loop along the lines", json!({"fence": {"steps": [["r0.5c2.5", "r0.5c3.5"]]}}), 0),
    ] {
        check(&recipe(heading), json!({ "layers": layers }), "").exits(status);
    }
}

#[test]
fn formats_with_one_full_grid_refuse_other_boards() {
    for format in ["iss", "fpuzzles"] {
        let convert = |puzzle| run(&format!("convert - --to {format}"), puzzle);
        convert(TWIN).exits(2).complains("only one grid");
        convert(GAPS).exits(2).complains("a digit in every cell");
        convert(WORDS).exits(0).complains("1 to 4 for WORD");
    }
}

#[test]
fn templates_take_edges_letters_and_symmetric_boards() {
    let made = |template: &str, recipe: Recipe| {
        let made = Template::parse(template).unwrap().generate(&recipe, &Options::new());
        made.map(|made| made.nine().unwrap_or_else(|| panic!("{template}")).to_owned())
    };
    let turned = || Recipe::new(2).symmetry(Symmetry::HalfTurn);
    let twin = "grid: 4x4 at r1c1, r3c3\ndigits: A..D\nsudoku()\ngivens(?)\n";
    let text = made(twin, turned()).unwrap();
    let is_given = |row: i32, column: i32| text.contains(&format!("r{row}c{column}: "));
    assert!((1..=6).all(|row| (1..=6).all(|column| is_given(row, column) == is_given(7 - row, 7 - column))), "{text}");
    assert!([": A", ": B", ": C"].iter().any(|letter| text.split("givens").nth(1).unwrap().contains(letter)), "{text}");
    assert!(made(twin, Recipe::new(2).symmetry(Symmetry::LeftRight)).is_err());

    let sums = "grid: 4x4\nrule mark(at: Cell, total: Int) { require total_of(cells_at(at)) == total }\nsudoku()\n";
    let text = made(&format!("{sums}? of mark(? in edges, ?)\n"), turned()).unwrap();
    assert!(text.contains(".5") && text.matches("\nmark(").count().is_multiple_of(2), "{text}");

    // What is open decides which steps or items a layer has.
    made("grid: 4x4\nsudoku()\nmaze_path(r1c1, r4c4, [? of ? in edges], diagonal: false)\ngivens(?)", Recipe::new(1))
        .unwrap();
    let fours = "grid: 4x4\nrule fours(among: [Cell]) {\nfind pair: some_of(among + [r1c1], count: 2)\n\
        for c in pair { require digit(c) == 4 }\n}\nsudoku()\n";
    made(&format!("{fours}fours([5..6 of ?])\ngivens(?)"), Recipe::new(1)).unwrap();
}
