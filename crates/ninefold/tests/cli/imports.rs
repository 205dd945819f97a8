//! Other formats, `convert`, and the language's own `import`.

use crate::support::*;
use serde_json::json;

const ODD: &str = "## The digit is odd.\nrule is_odd(at: Cell) { require digit(at) % 2 == 1 }\n";

#[test]
fn definitions_come_from_beside_the_importing_file() {
    let folder = Folder::with(&[
        ("set/puzzle.nine", &format!("import \"mine/both.nine\"\n{EMPTY}two_odd(r1c1, r1c2)\n")),
        ("set/mine/both.nine", "import \"./odd.nine\"\nrule two_odd(a: Cell, b: Cell) {\nis_odd(a)\nis_odd(b)\n}\n"),
        ("set/mine/odd.nine", ODD),
    ]);
    folder.run("count set/puzzle.nine").exits(0).says("48 solutions");
}

#[test]
fn a_bad_import_is_reported_where_it_is() {
    let folder = Folder::with(&[
        ("missing.nine", "import \"gone.nine\"\nsudoku()\n"),
        ("faulty.nine", "import \"rules.nine\"\nsudoku()\nbroken(r1c1)\n"),
        ("rules.nine", "\nrule broken(at: Cell) { require digt(at) == 1 }\n"),
    ]);
    folder.run("solve missing.nine").exits(2).complains("missing.nine:1:").complains("no such file");
    folder.run("solve faulty.nine").exits(2).complains("rules.nine:2:33");
}

#[test]
fn two_sandwich_clues_on_one_row_give_none() {
    let clues = json!([{"cell": "R1C0", "value": "13"}, {"cell": "R1C10", "value": "17"}]);
    let imported = json!({"size": 9, "grid": vec![vec![json!({}); 9]; 9], "sandwichsum": clues}).to_string();
    for puzzle in ["sudoku()\nsandwich(r1c1, right, 13)\nsandwich(r1c9, left, 17)", &imported] {
        assert_eq!(run("solve - --json --timeout 60", puzzle).exits(1).json()["verdict"], "none");
    }
}

#[test]
fn two_equal_givens_in_a_row_give_none_and_name_both_cells() {
    for puzzle in [format!(".5....5..{}", ".".repeat(72)), "sudoku()\ngivens({r1c2: 5, r1c7: 5, r4c4: 1})".into()] {
        let line = run("solve - --json", &puzzle).exits(1).json();
        assert_eq!((&line["verdict"], &line["clash"][0]["cells"]), (&json!("none"), &json!(["r1c2", "r1c7"])));
        run("solve -", &puzzle).says("none").says("r1c2 r1c7");
    }
}

#[test]
fn a_grid_that_traps_plain_backtracking_gives_multiple() {
    let grid = "001000000200000000003000000400000005005000600600000040007103000800000000009020000";
    let line = run("solve - --json --timeout 60", grid).exits(1).json();
    assert_eq!(line["verdict"], "multiple");
    assert!(line["effort"]["decisions"].as_u64().unwrap() < 100_000, "{line}");
}

#[test]
fn every_way_of_saving_a_puzzle_gives_the_same_result() {
    let rows: Vec<_> = (0..9).map(|row| &CLASSIC[row * 9..][..9]).collect();
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms = [
        (CLASSIC.replace('.', "0").into_bytes(), CLASSIC_DIGITS),
        (format!("\u{feff}Monday\r\n{}\r\n", rows.join("\r\n")).into_bytes(), CLASSIC_DIGITS),
        (utf16(CLASSIC), CLASSIC_DIGITS),
        (format!("\u{feff}{}", UNIQUE.replace('\n', "\r\n")).into_bytes(), UNIQUE_DIGITS),
        (utf16(UNIQUE), UNIQUE_DIGITS),
    ];
    for (form, digits) in forms {
        assert_eq!(joined(&run("solve - --json", form).exits(0).json()["digits"], ""), digits);
    }
}

#[test]
fn a_stray_byte_is_refused_by_its_line() {
    let bytes = ["title: \"Café\"\ngrid: 4x4 # ".as_bytes(), b"\xff\nsudoku()\n"].concat();
    let line = run("solve - --json", &bytes).exits(2).complains("<stdin>:2").complains("save as UTF-8").json();
    assert_eq!(line["diagnostics"][0]["line"], 2);
    let folder = Folder::with(&[("puzzle.nine", "import \"stray.nine\"\nsudoku()\n")]);
    std::fs::write(folder.path().join("stray.nine"), bytes).unwrap();
    folder.run("solve puzzle.nine").exits(2).complains("`stray.nine`: line 2 is not UTF-8 text: save as UTF-8");
}

#[test]
fn a_link_can_be_the_argument() {
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.AntiKnight";
    let line = run(&format!("count {link} --json"), "").exits(0).json();
    assert_eq!((&line["file"], &line["count"]), (&json!(link), &json!(24)));
}

#[test]
fn convert_writes_an_equivalent_file() {
    let converted = run("convert - --to nine", CLASSIC).exits(0).says("sudoku()").out;
    assert_eq!(joined(&run("solve - --json", converted).exits(0).json()["digits"], ""), CLASSIC_DIGITS);
    let converted = run("convert - --to nine", ".Shape~4x4.Diagonal~1.Diagonal~-1").exits(0).out;
    run("count -", converted).says("48 solutions");
    assert_eq!(run("convert - --to nine", UNIQUE).exits(0).out, UNIQUE);
}

#[test]
fn a_list_converts_only_to_json() {
    let list = format!("{CLASSIC}\n{CLASSIC}\n");
    run("convert - --to nine", &list).exits(2).complains("a list of puzzles");
    let lines = run("convert - --to nine --json", &list).exits(0).lines();
    run("solve -", lines[1]["nine"].as_str().unwrap()).exits(0);
}

#[test]
fn a_verdict_on_an_incomplete_reading_says_so() {
    let puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], "line": [{"lines": [["R1C1", "R2C2"]]}]});
    let line = run("solve - --json", puzzle.to_string()).exits(1).json();
    let unread = line["unread"][0].as_str().unwrap();
    run("solve -", puzzle.to_string()).says("unread").says(unread);
    run("count -", puzzle.to_string()).says("unread").says(unread);
}

#[test]
fn an_unknown_constraint_and_a_truncated_link_are_named() {
    run("solve -", ".Shape~4x4.Wormhole~R1C1").exits(2).complains("Wormhole");
    run("solve https://www.f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSSzKLryBdZQmq8l54", "")
        .exits(2)
        .complains("link");
}
