//! Checking a folder of inputs that Ninefold once got wrong, through the real program.

use crate::program::{self, Measured};
use crate::table;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder, with an expected.tsv and a folder `other`
    #[arg(value_name = "DIR")]
    faults: PathBuf,
    #[command(flatten)]
    program: program::Choice,
}

/// A file of `other`, the command to run on it, and what must come of that.
type Case = (&'static str, &'static str, fn(&Measured) -> bool);

const RUNAWAY: &str = "solve --json --threads 1 --timeout 3";
const MANY_THREADS: &str = "solve --json --threads 16 --timeout 8";

#[rustfmt::skip]
const OTHERS: &[Case] = &[
    ("helper-number.nine", "solve", |run| run.exits(2) && run.says(&["find shared total", "find own total"])),
    ("path-as-line.nine", "solve --json", |run| run.json()["verdict"] == "multiple"),
    ("areas-overrun.nine", RUNAWAY, stays_small),
    ("areas-abort.nine", RUNAWAY, stays_small),
    ("x-sum-unknown-total.nine", RUNAWAY, stays_small),
    ("nurikabe-16.nine", MANY_THREADS, |run| run.json()["verdict"].is_string()),
    ("nurikabe-25.nine", MANY_THREADS, |run| run.json()["verdict"].is_string()),
    ("estimate-paths.nine", "count --estimate --json", |run| range_holds(run, 789_360_053_252.0)),
    ("stray-byte.nine", "solve", |run| run.exits(2) && run.says(&["stray-byte.nine:2", "UTF-8"])),
    ("ambiguous-with-solution.nine", "convert --to sudokupad", |run| run.says(&["several solutions"])),
    ("export-fpuzzles-escape.nine", "convert --to fpuzzles", |run| run.exits(0) && !run.says(&["%2F"])),
    ("iss-one-per-line.txt", "solve --json", |run| run.lines().len() == 3),
    ("sp-rules-html.json", "convert --to nine", |run| run.exits(0) && !run.says(&["<"]) && !run.says(&["nread"])),
    ("sudocue.sdk", "convert --to nine", |run| run.says(&["author: "])),
    ("fp-fog-range.json", "convert --to nine", |run| run.says(&["fog_trigger(", "[r2c1, r2c2, r2c3]"])),
    ("fp-fog-triggers-only.json", "convert --to nine", |run| run.says(&["fog(", "fog_trigger("])),
    ("fp-fog-meta-cage.json", "convert --to nine", |run| run.says(&["fog([r1c1, r1c2])"])),
    ("sp-foglight-label.json", "convert --to nine", |run| run.says(&["fog([r1c1, r1c2])"])),
];

/// Processor time does not grow when the machine is busy.
fn stays_small(run: &Measured) -> bool {
    run.json()["verdict"].is_string() && run.cpu_ms < 4000.0 && run.megabytes < 300.0
}

fn range_holds(run: &Measured, count: f64) -> bool {
    let [low, high] = ["low", "high"].map(|end| run.json()[end].as_f64());
    low.zip(high).is_some_and(|(low, high)| (low..=high).contains(&count))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let binary = arguments.program.find_or_build()?;
    let run =
        |command: &str, file: &Path| program::measure(program::capped(&binary, 120).args(command.split(' ')).arg(file));
    let mut results = Vec::new();
    for row in table::read_text(&arguments.faults.join("expected.tsv"))?.lines().skip(1) {
        let [file, counts, grids, ..] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        let path = arguments.faults.join(file);
        let (counted, solved) = (run("count --json", &path)?, run("solve --json", &path)?);
        let is_whole = |line: &Value| line["complete"] == true && line["unread"].as_array().is_none_or(Vec::is_empty);
        let found: Vec<_> =
            counted.lines().iter().filter(|it| is_whole(it)).map(|it| it["count"].to_string()).collect();
        let grids = grids.split_whitespace().map(table::grid).collect::<Result<Vec<_>>>().context(file.to_owned())?;
        let has_digits =
            grids.into_iter().flatten().zip(solved.lines()).all(|(grid, line)| grid == program::digits(&line));
        results.push((file.to_owned(), found.join(" ") == counts && has_digits, counted));
    }
    for (file, command, is_right) in OTHERS {
        let run = run(command, &arguments.faults.join("other").join(file))?;
        results.push((format!("other/{file}"), is_right(&run), run));
    }
    println!("| Input | CPU ms | MB | Outcome |\n|---|--:|--:|---|");
    for (name, is_right, run) in &results {
        let said: String = run.output.chars().take(300).collect();
        let outcome = if *is_right { "right".into() } else { format!("**wrong**: {}", said.replace('\n', " ")) };
        println!("| {name} | {:.0} | {:.0} | {outcome} |", run.cpu_ms, run.megabytes);
    }
    let wrong = results.iter().filter(|result| !result.1).count();
    ensure!(wrong == 0, "{wrong} of {} inputs came out wrong", results.len());
    Ok(())
}
