//! Files of format version 1, with their answers. They must load and mean the same for good: never edit them.

use crate::support::root;
use ninefold::{Options, Puzzle, Verdict};

fn sample(name: &str) -> std::path::PathBuf {
    root().join("crates/ninefold/tests/cli/frozen").join(name)
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(sample(name)).unwrap()
}

#[test]
fn each_puzzle_has_its_answer_and_no_other() {
    for name in ["v1-rules", "v1-presentation", "v1-names"] {
        let puzzle = Puzzle::open(sample(&format!("{name}.nine"))).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(puzzle.solve(&Options::new()).unwrap().verdict(), Verdict::Unique, "{name}");
        let checked = puzzle.check(&text_of(&format!("{name}.json")), &Options::new()).unwrap();
        assert!(checked.ok() == Some(true) && checked.is_complete(), "{name}: {checked:?}");
        assert!(puzzle.warnings().is_empty(), "{name}: {:?}", puzzle.warnings());
    }
}

#[test]
fn the_template_gives_a_puzzle() {
    assert_eq!(crate::generating::fault(&text_of("v1-template.nine")), None);
}

#[test]
fn a_newer_version_is_named_before_any_other_complaint() {
    for text in
        ["version: 2\nsudoku()", "\u{feff}# new\r\nmood: @ [\r\nversion : 2\r\nsudoku()", "version: 2\nnew_rule()"]
    {
        let error = Puzzle::parse(text).unwrap_err();
        let [only] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(only.message(), "this file was made by a newer Ninefold: it has format version 2");
    }
}

#[test]
fn terminal_colour_codes_are_named() {
    for text in ["\u{1b}[1mgrid\u{1b}[0m: 4x4\nsudoku()", "grid: 4x4\n^[[32msudoku^[[0m()", "sudoku()\n␛[32modd(r1c1)"]
    {
        let error = Puzzle::parse(text).unwrap_err().to_string();
        assert!(error.contains("colour code"), "{error}");
    }
}
