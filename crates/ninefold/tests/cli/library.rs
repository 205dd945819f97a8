//! The Rust library.

use crate::support::*;
use ninefold::{Error, ErrorKind, Input, Options, Puzzle, Verdict};
use std::ops::ControlFlow;

#[test]
fn one_puzzle_serves_many_calls_and_threads() {
    let puzzle = Puzzle::parse(EMPTY).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(puzzle.count(&Options::new()).unwrap().count(), 288));
        scope.spawn(|| assert_eq!(puzzle.solve(&Options::new()).unwrap().verdict(), Verdict::Multiple));
    });
    assert_eq!(puzzle.check(UNIQUE_DIGITS, &Options::new()).unwrap().ok(), Some(true));
}

#[test]
fn a_watcher_stops_a_search() {
    let stop = |enough| if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let options = Options::new().watch(move |progress| stop(progress.solutions() > 100));
    let counted = Puzzle::parse("sudoku()").unwrap().count(&options).unwrap();
    assert!(counted.was_stopped() && !counted.is_complete() && counted.count() > 100);
}

#[test]
fn an_error_has_its_place_and_can_be_boxed() {
    let error: Error = Puzzle::parse("grid: 4x4\nsudoko()").unwrap_err();
    assert_eq!((error.kind(), error.diagnostics()[0].position()), (ErrorKind::BadInput, Some((2, 1))));
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(boxed.to_string().starts_with("<text>:2:1: "));
}

#[test]
fn a_list_is_not_one_puzzle() {
    let list = format!("{CLASSIC}\n{CLASSIC}\n");
    assert!(Puzzle::parse(&list).unwrap_err().to_string().contains("a list of 2"));
    assert_eq!(Input::from_text("list", &list)[1].as_ref().unwrap().line(), Some(2));
}

#[test]
fn a_text_cannot_import_files() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, puzzle) = (folder.path().join("rules.nine"), folder.path().join("puzzle.nine"));
    let text = format!("import \"rules.nine\"\n{EMPTY}");
    std::fs::write(rules, "let three = 3\n").and_then(|()| std::fs::write(&puzzle, &text)).unwrap();
    assert!(Puzzle::open(&puzzle).is_ok());
    let input = Input::from_text(puzzle.to_str().unwrap(), &text).remove(0).unwrap();
    assert_eq!(input.compile(&Options::new()).unwrap_err().kind(), ErrorKind::BadInput);
}

#[test]
fn the_evaluator_can_be_stopped() {
    let puzzle = Puzzle::parse(&format!("{EMPTY}\nrequire all(i > 0 for i in 1..100000)")).unwrap();
    let checked = puzzle.check(UNIQUE_DIGITS, &Options::new().watch(|_| ControlFlow::Break(()))).unwrap();
    assert_eq!(checked.ok(), None);
}
