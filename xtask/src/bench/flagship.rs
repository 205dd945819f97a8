//! Ninefold against the CP-SAT reference model, on the unique 9×9 flagship puzzles.
//!
//! Both prove the digits unique on one thread. Our time is the CPU time of the whole process. The reference's is the
//! CPU time that it reports, which leaves out starting Python and loading the solver.

use crate::{program, table};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

const LEAST_RATIO: f64 = 10.0;
/// The published Pac-Man is the headline.
const LEAST_PACMAN_RATIO: f64 = 30.0;
const MOST_MEGABYTES: f64 = 100.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus, or its flagship folder
    corpus: PathBuf,
    /// The reference model, cpsat_reference.py
    #[arg(long, value_name = "SCRIPT")]
    reference: PathBuf,
    /// A Python that has ortools
    #[arg(long, value_name = "EXE", default_value = "python3")]
    python: PathBuf,
    /// How often to run Ninefold on each puzzle; the quickest run counts
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    program: program::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let nested = arguments.corpus.join("flagship");
    let folder = if nested.is_dir() { &nested } else { &arguments.corpus };
    let puzzles = unique_nines(folder)?;
    let binary = arguments.program.find_or_build()?;

    println!("| Puzzle | Ninefold, ms | CP-SAT, ms | Ratio | Ninefold's peak memory, MB |\n|---|--:|--:|--:|--:|");
    let mut misses = Vec::new();
    for (file, digits) in puzzles {
        let path = folder.join(&file);
        let theirs = time_reference(&arguments.python, &arguments.reference, &path, &digits)?;
        let (ours, megabytes) = time_ninefold(&binary, &path, &digits, arguments.runs)?;
        let (name, ratio) = (file.trim_end_matches(".nine"), theirs / ours);
        println!("| {name} | {ours:.1} | {theirs:.0} | {ratio:.1} | {megabytes:.1} |");
        let least = if name == "pacman-original" { LEAST_PACMAN_RATIO } else { LEAST_RATIO };
        misses.extend((ratio < least || megabytes >= MOST_MEGABYTES).then(|| name.to_owned()));
    }
    ensure!(misses.is_empty(), "too slow, or over {MOST_MEGABYTES} MB: {}", misses.join(", "));
    Ok(())
}

/// The name and the solution of each.
pub fn unique_nines(folder: &Path) -> Result<Vec<(String, Vec<i64>)>> {
    let unique = table::read(folder)?.into_iter().filter(|row| row.solutions == "1");
    let nines = Vec::from_iter(unique.filter_map(|row| Some((row.file, row.solution.filter(|it| it.len() == 81)?))));
    ensure!(!nines.is_empty(), "{} lists no unique 9×9 puzzle", folder.display());
    Ok(nines)
}

/// The least CPU milliseconds of so many runs, and their peak megabytes.
fn time_ninefold(binary: &Path, puzzle: &Path, digits: &[i64], runs: u32) -> Result<(f64, f64)> {
    (0..runs).try_fold((f64::INFINITY, 0.0_f64), |(ms, megabytes), _| {
        let ran = program::measure(program::asking(binary, "solve --threads 1 --on digits --timeout 600").arg(puzzle))?;
        let right = ran.json()["verdict"] == "unique" && program::digits(&ran.json()) == digits;
        ensure!(right, "Ninefold's answer to {} is not the expected one: {}", puzzle.display(), ran.output);
        Ok((ms.min(ran.cpu_ms), megabytes.max(ran.megabytes)))
    })
}

/// CPU milliseconds, for the puzzle's twin in JSON.
pub fn time_reference(python: &Path, reference: &Path, puzzle: &Path, digits: &[i64]) -> Result<f64> {
    let ran = program::succeed(Command::new(python).arg(reference).arg(puzzle.with_extension("json")));
    let line = ran.context("the reference needs a Python with ortools, given by --python")?.json();
    let expected: String = digits.iter().map(i64::to_string).collect();
    let right = line["grids"] == serde_json::json!([expected]);
    ensure!(right, "the reference's answer to {} is not the expected one: {line}", puzzle.display());
    Ok(line["cpu_s"].as_f64().context("the reference gave no time")? * 1000.0)
}
