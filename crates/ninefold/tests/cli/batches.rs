//! Many puzzles in one run.

use crate::support::*;
use ninefold::Input;
use std::io::{BufRead, BufReader, Write};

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
fn a_list_is_answered_while_it_is_still_being_written() {
    let mut child = command(&["solve", "-", "--json"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    input.write_all(format!("{CLASSIC}\n").repeat(32).as_bytes()).unwrap();
    assert!(lines.by_ref().take(32).all(|line| line.contains("\"unique\"")));
    input.write_all(format!("{}\n", ".".repeat(81)).as_bytes()).unwrap();
    assert!(lines.next().unwrap().contains("\"line\":33,\"verdict\":\"multiple\""));
    drop(input);
    assert_eq!((lines.next(), child.wait().unwrap().code()), (None, Some(1)));
}

#[test]
fn a_long_list_is_read_just_as_if_it_were_read_whole() {
    let pair = format!("{CLASSIC},{CLASSIC_DIGITS}");
    let odd = [&CLASSIC[1..], "", "# a remark", CLASSIC_DIGITS, &pair.replace("7....6", "7..§.6"), "```", "the end"];
    let lines =
        [&["puzzle,solution"][..], &odd[1..3], &[pair.as_str(); 20], &odd, &[pair.as_str(); 20], &odd, &[&pair]];
    let summary = |input: Result<Input, ninefold::Error>| match input {
        Ok(input) => format!("{:?} {}", input.line(), input.as_nine()),
        Err(error) => error.diagnostics()[0].render(false),
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    for (start, newline, end) in [("", "\n", ""), ("\u{feff}", "\r\n", "\r\n\u{1a}"), ("", "\r", "\r")] {
        let text = format!("{start}{}{end}", lines.concat().join(newline));
        let name = file.path().display().to_string();
        let whole: Vec<_> = Input::from_text(&name, &text).into_iter().map(summary).collect();
        assert_eq!(whole.len(), 47);
        let utf16: Vec<_> =
            format!("\u{feff}{}", &text[start.len()..]).encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(Input::from_argument(file.path().as_os_str()).map(summary).collect::<Vec<_>>(), whole);
        }
    }
}

#[test]
fn a_list_that_turns_into_something_else_ends_with_an_error() {
    for (rest, cause) in
        [("\0\0\0\n".to_owned(), "line 41 is not UTF-8 text"), ("1".repeat(1 << 21), "line 41 is longer")]
    {
        let folder = Folder::with(&[("list", &(format!("{CLASSIC}\n").repeat(40) + &rest))]);
        assert_eq!(folder.run("solve list --json").exits(2).complains(cause).lines().len(), 41);
    }
}

#[test]
fn json_for_a_list_leaves_out_the_search_for_clashing_clues() {
    let broken = CLASSIC.replacen('3', "5", 1);
    assert!(marks(&run("solve - --json", &broken).exits(1).json()["clash"], &["r1c1", "r1c2"]));
    let list = format!("{broken}\n{CLASSIC}\n");
    assert_eq!(run("solve - --json", &list).exits(1).lines()[0]["clash"], serde_json::json!([]));
    run("solve -", &list).exits(1).says("r1c1 r1c2");
}

/// Checks each result of a list against the same puzzle alone. Only two solutions of many, and the effort, may differ.
fn assert_as_if_alone(puzzles: &[String]) -> Vec<String> {
    let listed = run("solve - --json --threads 3", puzzles.join("\n"));
    assert_eq!(listed.lines().len(), puzzles.len());
    for (number, (puzzle, line)) in (1..).zip(puzzles.iter().zip(listed.lines())) {
        let puzzle = ninefold::Puzzle::parse(puzzle).unwrap();
        let alone = puzzle.solve(&ninefold::Options::new().threads(1).verdict_only()).unwrap();
        assert_eq!((&line["line"], &line["verdict"]), (&number.into(), &alone.verdict().to_string().into()));
        assert_eq!(line.get("second").is_some(), alone.solutions().len() == 2, "{line}");
        assert_eq!(line.get("warnings").is_some(), !puzzle.warnings().is_empty(), "{line}");
        if let [only] = alone.solutions() {
            assert_eq!(line["digits"], serde_json::json!(only.digits()));
        }
    }
    verdicts(&listed)
}

#[test]
fn siblings_in_a_list_get_the_results_that_they_get_alone() {
    let changed = |cell: usize| {
        let digit = if &CLASSIC[cell..=cell] == "." { "4" } else { "." };
        let thinned = if cell.is_multiple_of(4) { CLASSIC.replace(['1', '2'], ".") } else { CLASSIC.into() };
        format!("{}{digit}{}", &thinned[..cell], &thinned[cell + 1..])
    };
    let mut puzzles = Vec::from_iter((0..60).map(changed));
    puzzles.splice(40..40, [CLASSIC_DIGITS.into(), ".".repeat(81), "1234".to_owned() + &".".repeat(12)]);
    let found = assert_as_if_alone(&puzzles);
    assert!(["unique", "multiple", "none"].iter().all(|verdict| found.contains(&verdict.to_string())));
}

#[test]
fn siblings_may_have_any_rules() {
    // In lanes; with a layer that they cannot hold; and with a second call of `givens`.
    let rules = [
        ".Cage~7~R1C1~R1C2.Thermo~R3C1~R3C2~R4C2",
        ".NoBoxes.ChaosConstruction",
        ".Or.And.~R4C1_1.End.And.~R4C2_2.End.End",
    ];
    for rules in rules {
        let puzzle =
            |n: usize| format!(".Shape~4x4.~R1C1_{}~R2C3_{}~R4C4_{}{rules}", n % 4 + 1, n / 4 % 4 + 1, n % 3 + 1);
        assert_as_if_alone(&Vec::from_iter((0..24).map(puzzle)));
    }
}

#[test]
fn siblings_obey_the_options() {
    let list = format!("{CLASSIC}\n").repeat(20);
    assert_eq!(verdicts(&run("solve - --json --on path", &list).exits(2)), ["error"; 20]);
    assert_eq!(run("solve - --json --shard 2/3", list.repeat(3)).exits(0).lines()[19]["line"], 59);
}
