//! Threads, shards and estimates.

use crate::support::*;
use ninefold::{Options, Puzzle, Verdict};
use serde_json::{Value, json};

/// The 28,200,960 grids of this size, divided by the 720 orders of the first row.
const SIX: &str = "grid: 6x6\nsudoku()\ngivens({r1c1: 1, r1c2: 2, r1c3: 3, r1c4: 4, r1c5: 5, r1c6: 6})\n";
const SIX_COUNT: u64 = 39_168;

/// 288 grids, each with the 184 paths between opposite corners.
fn with_path() -> String {
    format!("{EMPTY}find path: path(from: r1c1, to: r4c4)\n")
}

/// Orders of 1 to 9 whose weighted cubes have one total: a search with little to propagate, and few solutions.
fn needles(total: i64) -> String {
    format!(
        "grid: 1x9\ndigits: 1..9\nrequire distinct(digit(c) for c in cells)\n\
         require sum(digit(c) * digit(c) * digit(c) * (c.column * c.column * c.column * 37 + c.column) for c in cells) == {total}\n"
    )
}

/// How many orders have each total of [`needles`].
fn totals() -> std::collections::BTreeMap<i64, u64> {
    fn place(column: i64, used: u32, total: i64, totals: &mut std::collections::BTreeMap<i64, u64>) {
        if column > 9 {
            *totals.entry(total).or_default() += 1;
        }
        for digit in (1..=9_i64).filter(|digit| used >> digit & 1 == 0) {
            place(column + 1, used | 1 << digit, total + digit.pow(3) * (column.pow(3) * 37 + column), totals);
        }
    }
    let mut totals = Default::default();
    place(1, 0, 0, &mut totals);
    totals
}

fn count(puzzle: &str, arguments: &str) -> Value {
    run(&format!("count - --json {arguments}"), puzzle).exits(0).json()
}

#[test]
fn a_count_is_the_same_on_any_number_of_threads() {
    for threads in [1, 2, 5] {
        for (puzzle, on, expected) in [(SIX, "digits", SIX_COUNT), (&with_path(), "digits,path", 288 * 184)] {
            let line = count(puzzle, &format!("--threads {threads} --on {on}"));
            assert_eq!((&line["count"], &line["complete"]), (&json!(expected), &json!(true)), "{threads}: {puzzle}");
        }
    }
}

#[test]
fn a_limit_is_met_exactly_on_any_number_of_threads() {
    for (limit, complete) in [(30_000, false), (SIX_COUNT, false), (SIX_COUNT + 1, true)] {
        let line = count(SIX, &format!("--threads 3 --limit {limit}"));
        assert_eq!((&line["count"], &line["complete"]), (&json!(limit.min(SIX_COUNT)), &json!(complete)));
    }
}

#[test]
fn a_long_search_for_few_solutions_agrees_with_enumeration_on_any_number_of_threads() {
    let totals = totals();
    let middle = *totals.keys().nth(totals.len() / 2).unwrap();
    for (solutions, verdict) in [(0, Verdict::None), (1, Verdict::Unique), (2, Verdict::Multiple)] {
        let total = (middle..).find(|total| totals.get(total).copied().unwrap_or(0) == solutions).unwrap();
        let puzzle = Puzzle::parse(&needles(total)).unwrap();
        for threads in [2, 4] {
            let options = Options::new().threads(threads).verdict_only();
            assert_eq!(puzzle.solve(&options).unwrap().verdict(), verdict, "{total} on {threads}");
            assert_eq!(puzzle.count(&options).unwrap().count(), solutions, "{total} on {threads}");
        }
    }
}

#[test]
fn helpers_come_to_a_long_search_and_stop_with_it() {
    let puzzle = Puzzle::parse(&endless()).unwrap();
    let seen = std::sync::Arc::new(std::sync::Mutex::new(std::collections::HashSet::new()));
    let noted = seen.clone();
    let options = Options::new().threads(4).watch(move |_| {
        let mut threads = noted.lock().unwrap();
        threads.insert(std::thread::current().id());
        if threads.len() == 4 { std::ops::ControlFlow::Break(()) } else { std::ops::ControlFlow::Continue(()) }
    });
    // The time-out only turns a hang into a failure.
    let solved = puzzle.solve(&options.timeout(std::time::Duration::from_secs(60))).unwrap();
    assert_eq!((solved.verdict(), seen.lock().unwrap().len()), (Verdict::Unknown, 4));
}

#[test]
fn the_shards_of_a_count_add_up_and_do_not_depend_on_threads() {
    let cases =
        [(SIX, "digits", SIX_COUNT), (&with_path(), "path", 184), (&with_path(), "digits", 288), (UNIQUE, "digits", 1)];
    for (puzzle, on, expected) in cases {
        let shares = |threads| {
            let share = |shard| count(puzzle, &format!("--shard {shard}/3 --threads {threads} --on {on}"));
            [1, 2, 3].map(share).map(|line| line["count"].as_u64().filter(|_| line["complete"] == true).unwrap())
        };
        let alone = shares(1);
        assert_eq!((alone.iter().sum::<u64>(), shares(3)), (expected, alone), "{puzzle}");
        assert!(expected == 1 || alone.iter().all(|&share| share > expected / 6), "{alone:?}");
    }
    assert_eq!(count(EMPTY, "--shard 2/3")["shard"], "2/3");
    run("count - --shard 1/1", EMPTY).exits(0).says("288 solutions in shard 1/1");
}

#[test]
fn the_shards_of_a_batch_take_its_puzzles_in_turn() {
    let list = format!("{CLASSIC}\n").repeat(5);
    for command in ["solve", "count"] {
        let lines = |shard| run(&format!("{command} - --json --shard {shard}/3"), &list).exits(0).lines();
        let numbers = [1, 2, 3].map(|shard| lines(shard).iter().map(|line| line["line"].clone()).collect::<Value>());
        assert_eq!(numbers, [json!([1, 4]), json!([2, 5]), json!([3])]);
    }
    run("solve - --shard 1/2", UNIQUE).exits(0).says("unique");
    run("solve - --shard 2/2", UNIQUE).exits(2).complains("nothing to solve");
    run("solve - --shard 9/9", &list).exits(2).complains("fewer than 9 puzzles");
}

#[test]
fn a_bad_shard_is_refused() {
    for (shard, complaint) in [("0/4", "from 1"), ("5/4", "from 1"), ("4", "such as 2/8"), ("1/99999999", "at most")] {
        run(&format!("count - --shard {shard}"), EMPTY).exits(2).complains(complaint);
    }
    run("count - --shard 1/2 --estimate", EMPTY).exits(2).complains("--estimate");
}

#[test]
fn an_estimate_is_near_the_known_count_and_the_same_on_any_number_of_threads() {
    let [alone, helped] =
        [1, 3].map(|threads| count("grid: 6x6\nsudoku()\n", &format!("--estimate --threads {threads}")));
    let [low, estimate, high] = ["low", "estimate", "high"].map(|field| alone[field].as_f64().unwrap());
    assert!(low < estimate && estimate < high && high / low < 1.35 && alone["complete"] == false, "{alone}");
    assert!((low..high).contains(&28_200_960.0), "{alone}");
    assert_eq!((&helped["estimate"], &helped["samples"]), (&alone["estimate"], &alone["samples"]));
}

#[test]
fn the_range_holds_the_number_of_paths_across_a_grid() {
    let line = count("grid: 7x7\ndigits: 1..1\nfind p: path(from: r1c1, to: r7c7)\n", "--estimate");
    let [low, high] = ["low", "high"].map(|field| line[field].as_f64().unwrap());
    assert!((low..high).contains(&575_780_564.0), "{line}");
}

#[test]
fn an_estimate_can_be_too_large_for_a_float() {
    let line = count("grid: 14x14\ndigits: 1..50\nrequire digit(r1c1) == 1\n", "--estimate");
    assert!(line["estimate"].is_null() && (line["log10"].as_f64().unwrap() - 195.0 * 50_f64.log10()).abs() < 1e-6);
}

#[test]
fn an_estimate_is_exact_for_few_solutions_and_absent_when_no_sample_finds_one() {
    run("count - --estimate", EMPTY).exits(0).says("288 solutions, counted exactly");
    let line = run("count - --estimate --json --timeout 1", endless()).exits(3).json();
    assert_eq!((&line["estimate"], &line["complete"]), (&json!(null), &json!(false)));
}
