//! Many puzzles in one run.

use crate::support::*;
use std::io::{BufRead, BufReader};

fn verdicts(run: &Run) -> Vec<String> {
    let verdict = |line: &serde_json::Value| {
        line.get("error").map_or(line["verdict"].as_str(), |_| Some("error")).unwrap().into()
    };
    run.lines().iter().map(verdict).collect()
}

#[test]
fn a_bad_puzzle_gets_its_own_line_and_the_others_still_run() {
    let folder = Folder::with(&[("a", UNIQUE), ("b", "sudoko()"), ("c", EMPTY)]);
    let run = folder.run("solve a b missing c --json").exits(2);
    assert_eq!(verdicts(&run), ["unique", "error", "error", "multiple"]);
    assert_eq!(run.lines().iter().map(|line| &line["file"]).collect::<Vec<_>>(), ["a", "b", "missing", "c"]);
    folder.run("solve a c a").exits(1);
    folder.run("solve a a").exits(0);
    folder.run("count a b c").exits(2).says("a: 1 solution").says("b: error: ").says("c: 288 solutions");
}

#[test]
fn a_list_is_many_puzzles() {
    let list = format!("{CLASSIC}\n{}\n{}\n{CLASSIC} and a remark\n", &CLASSIC[1..], ".".repeat(81));
    let run = run("solve - --json", list).exits(2).complains("<stdin>:2:");
    assert_eq!(verdicts(&run), ["unique", "error", "multiple", "unique"]);
    assert_eq!(run.lines()[3]["line"], 4);
}

#[test]
fn threads_change_neither_the_results_nor_their_order() {
    let blanked = |blanks| format!("{}{}\n", ".".repeat(blanks), &CLASSIC_DIGITS[blanks..]);
    let list: String = (0..36).rev().map(blanked).collect();
    let results = |threads| {
        let lines = run(&format!("count - --json --threads {threads}"), &list).exits(0).lines();
        lines.iter().map(|line| (line["line"].as_u64().unwrap(), line["count"].as_u64().unwrap())).collect::<Vec<_>>()
    };
    let alone = results(1);
    assert!(alone.iter().map(|result| result.0).eq(1..=36) && alone[0].1 > 1);
    assert_eq!(results(5), alone);
}

#[test]
fn the_time_out_is_for_each_puzzle() {
    let folder = Folder::with(&[("hard", &endless()), ("easy", UNIQUE)]);
    let run = folder.run("solve hard easy --json --timeout 1.5 --threads 1").exits(3);
    assert_eq!(verdicts(&run), ["unknown", "unique"]);
}

#[test]
fn a_result_is_printed_while_later_puzzles_still_run() {
    let folder = Folder::with(&[("easy", UNIQUE), ("hard", &endless())]);
    let mut child = folder.command("solve easy hard --json --timeout 60").spawn().unwrap();
    let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains("\"unique\"") && running, "{first}");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("list", &format!("{CLASSIC}\n").repeat(2000))]);
    let mut child = folder.command("solve list").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), Vec::new()));
}
