//! Inputs that are too large, or that would make too much output. `cargo xtask limits` has the costly ones.

use crate::support::*;
use ninefold::{Input, Options, Puzzle};

#[test]
fn too_large_a_text_is_refused() {
    assert!(Puzzle::parse(&" ".repeat(17 << 20)).unwrap_err().to_string().contains("larger than 16 MB"));
}

#[test]
fn a_list_may_be_longer_than_one_puzzle() {
    let text = format!("{CLASSIC}\n#{}\n", " ".repeat(100_000)).repeat(180);
    let inputs = Input::from_text("list", &text);
    assert!(text.len() > 17 << 20);
    assert_eq!(inputs.iter().flatten().count(), 180);
}

#[test]
fn warnings_and_complaints_stop_at_a_number_that_nobody_reads() {
    let text =
        format!("{EMPTY}{}for i in 1..11000 {{ require digit(r1c1) > 1 else \"{{i}}\" }}", "require true\n".repeat(60));
    let puzzle = Puzzle::parse(&text).unwrap();
    assert_eq!(puzzle.warnings().len(), 50);
    assert_eq!(puzzle.check(UNIQUE_DIGITS, &Options::new()).unwrap().broken().len(), 10_000);
}

#[test]
fn a_message_does_not_repeat_a_long_input() {
    let name = "a".repeat(100_000);
    let error = Puzzle::parse(&format!("{EMPTY}let {name} = 1\nrequire {name}b == 1")).unwrap_err();
    assert!(error.diagnostics()[0].render(false).len() < 10_000);
}

#[test]
fn a_bad_grid_in_a_list_has_its_line_with_any_line_ending() {
    for end in ["\n", "\r\n", "\r"] {
        let inputs = Input::from_text("list", &[CLASSIC, CLASSIC, &CLASSIC.replace('9', "!")].join(end));
        assert_eq!(inputs[2].as_ref().unwrap_err().diagnostics()[0].position().map(|place| place.0), Some(3));
    }
}
