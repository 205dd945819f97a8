//! Checking a folder of inputs that Ninefold once got wrong, through the real program.

use crate::program::{self, Measured};
use crate::table;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Caps the address space at 4 GB, and ends a run that has plainly run away.
const CAPPED: &str = r#"ulimit -v 3906250; ulimit -t 120; exec "$0" "$@" 2>&1"#;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder, with an expected.tsv and a folder `other`
    #[arg(value_name = "DIR")]
    faults: PathBuf,
    /// The program to check, instead of a fresh release build
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

/// A file of `other`, the command to run on it, and what must come of that.
type Case = (&'static str, &'static str, fn(&Run) -> bool);

const RUNAWAY: &str = "solve --json --threads 1 --timeout 3";
const MANY_THREADS: &str = "solve --json --threads 16 --timeout 8";

#[rustfmt::skip]
const OTHERS: &[Case] = &[
    ("helper-number.nine", "solve", |run| run.exits(2) && run.says(&["find shared total", "find own total"])),
    ("path-as-line.nine", "solve --json", |run| run.json()["verdict"] == "multiple"),
    ("areas-overrun.nine", RUNAWAY, Run::stays_small),
    ("areas-abort.nine", RUNAWAY, Run::stays_small),
    ("x-sum-unknown-total.nine", RUNAWAY, Run::stays_small),
    ("nurikabe-16.nine", MANY_THREADS, |run| run.json()["verdict"].is_string()),
    ("nurikabe-25.nine", MANY_THREADS, |run| run.json()["verdict"].is_string()),
    ("estimate-paths.nine", "count --estimate --json", |run| run.range_holds(789_360_053_252.0)),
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

struct Run(Measured);

impl Run {
    fn new(binary: &Path, arguments: &str, file: &Path) -> Result<Self> {
        let mut command = Command::new("sh");
        program::measure(command.args(["-c", CAPPED]).arg(binary).args(arguments.split(' ')).arg(file)).map(Self)
    }

    fn exits(&self, status: i32) -> bool {
        self.0.status == Some(status)
    }

    fn says(&self, words: &[&str]) -> bool {
        words.iter().all(|word| String::from_utf8_lossy(&self.0.output).contains(word))
    }

    fn lines(&self) -> Vec<Value> {
        program::json_lines(&self.0.output)
    }

    fn json(&self) -> Value {
        self.lines().pop().unwrap_or_default()
    }

    /// Processor time does not grow when the machine is busy.
    fn stays_small(&self) -> bool {
        self.json()["verdict"].is_string() && self.0.cpu_ms < 4000.0 && self.0.megabytes < 300.0
    }

    fn range_holds(&self, count: f64) -> bool {
        let [low, high] = ["low", "high"].map(|end| self.json()[end].as_f64());
        low.zip(high).is_some_and(|(low, high)| (low..=high).contains(&count))
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let binary = program::find_or_build(arguments.binary.as_deref())?;
    let mut results = Vec::new();
    for row in table::read_text(&arguments.faults.join("expected.tsv"))?.lines().skip(1) {
        let [file, counts, grids, ..] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        let path = arguments.faults.join(file);
        let (counted, solved) = (Run::new(&binary, "count --json", &path)?, Run::new(&binary, "solve --json", &path)?);
        let is_whole = |line: &Value| line["complete"] == true && line["unread"].as_array().is_none_or(Vec::is_empty);
        let found: Vec<_> =
            counted.lines().iter().filter(|it| is_whole(it)).map(|it| it["count"].to_string()).collect();
        let grids = grids.split_whitespace().map(table::grid).collect::<Result<Vec<_>>>().context(file.to_owned())?;
        let has_digits =
            grids.into_iter().flatten().zip(solved.lines()).all(|(grid, line)| grid == program::digits(&line));
        results.push((file.to_owned(), found.join(" ") == counts && has_digits, counted));
    }
    for (file, command, is_right) in OTHERS {
        let run = Run::new(&binary, command, &arguments.faults.join("other").join(file))?;
        results.push((format!("other/{file}"), is_right(&run), run));
    }
    println!("| Input | CPU ms | MB | Outcome |\n|---|--:|--:|---|");
    for (name, is_right, Run(run)) in &results {
        let said: String = String::from_utf8_lossy(&run.output).chars().take(300).collect();
        let outcome = if *is_right { "right".into() } else { format!("**wrong**: {}", said.replace('\n', " ")) };
        println!("| {name} | {:.0} | {:.0} | {outcome} |", run.cpu_ms, run.megabytes);
    }
    let wrong = results.iter().filter(|result| !result.1).count();
    ensure!(wrong == 0, "{wrong} of {} inputs came out wrong", results.len());
    Ok(())
}
