//! Ninefold against tdoku on lists of classics. Both prove each solution unique, on one thread.

use super::targets::{self, Target};
use crate::{program, table};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each list, how often it is repeated so that starting a process counts for little, and its target.
const LISTS: [(&str, usize, &str, f64); 3] = [
    ("hardest-1106", 16, "hardest-1106 within 2 times tdoku's time", 2.0),
    ("hardest-11plus-sample", 4, "The \"11+\" sample within 2 times", 2.0),
    ("17-clue-sample", 10, "The 17-clue sample within 6 times", 6.0),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus
    corpus: PathBuf,
    /// The program run_benchmark, from a build of t-dillon/tdoku
    tdoku: PathBuf,
    /// How often to run each on each list; the quickest run counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    program: program::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (binary, scratch) = (arguments.program.find_or_build()?, program::scratch()?);
    println!("| List | Puzzles | Ninefold, µs | tdoku, µs | Times as slow |\n|---|--:|--:|--:|--:|");
    let mut targets: Vec<Target> = Vec::new();
    for (name, repeats, target, most) in LISTS {
        let text = table::read_text(&arguments.corpus.join(format!("classic/{name}.txt")))?;
        let fields = |line| Some((str::split_once(line, ':')?.0, line.rsplit_once(":1:")?.1));
        let listed: Option<(Vec<_>, Vec<_>)> = text.lines().map(fields).collect();
        let (grids, solutions) =
            listed.with_context(|| format!("{name} has a line that is not `puzzle:1:solution`"))?;
        let path = scratch.join(format!("{name}-repeated.txt"));
        std::fs::write(&path, (grids.join("\n") + "\n").repeat(repeats))?;
        let solutions = solutions.repeat(repeats);
        let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..arguments.runs {
            ours = ours.min(time_ninefold(&binary, &path, &solutions)?);
            theirs = theirs.min(time_tdoku(&arguments.tdoku, &path, solutions.len())?);
        }
        println!("| `{name}` | {} | {ours:.1} | {theirs:.1} | {:.2} |", grids.len(), ours / theirs);
        targets.push((target, Some((format!("{:.2} times", ours / theirs), ours / theirs <= most))));
    }
    targets::judge(&targets)
}

/// CPU microseconds a puzzle, for the whole process: reading, searching, judging and printing.
fn time_ninefold(binary: &Path, list: &Path, solutions: &[&str]) -> Result<f64> {
    let ran = program::succeed(program::asking(binary, "solve --threads 1").arg(list))?;
    let lines = ran.lines();
    ensure!(lines.len() == solutions.len(), "{} lines for {} puzzles", lines.len(), solutions.len());
    for (line, solution) in lines.iter().zip(solutions) {
        ensure!(line["verdict"] == "unique" && table::grid(solution)? == Some(program::digits(line)), "wrong: {line}");
    }
    Ok(ran.cpu_ms * 1000.0 / solutions.len() as f64)
}

/// CPU microseconds a puzzle, for the search alone, after a second of warming up and with the puzzles as they stand.
fn time_tdoku(tdoku: &Path, list: &Path, count: usize) -> Result<f64> {
    let options = format!("-s tdoku -c 1 -r 0 -w 1 -t 1 -n {count}");
    let ran = program::succeed(Command::new(tdoku).args(options.split(' ')).arg(list))?;
    let time = ran.output.trim().rsplit(',').nth(2).and_then(|field| field.parse::<f64>().ok());
    let time = time.with_context(|| format!("this is not a line of tdoku's run_benchmark: {}", ran.output))?;
    // It goes by the clock, which runs on while it waits for a core.
    Ok(time * (ran.cpu_ms / ran.wall_ms).min(1.0))
}
