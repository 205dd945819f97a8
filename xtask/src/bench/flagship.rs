//! Ninefold against the CP-SAT reference model, on the unique 9×9 flagship puzzles.
//!
//! Both prove the digits unique on one thread. Our time is the CPU time of the whole process. The reference's is the
//! CPU time that it reports, which leaves out starting Python and loading the solver.

use crate::{program, table};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const LEAST_RATIO: f64 = 10.0;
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
    /// The program to time, instead of a fresh release build
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let nested = arguments.corpus.join("flagship");
    let folder = if nested.is_dir() { &nested } else { &arguments.corpus };
    let rows = table::read(folder)?;
    let puzzles = rows.iter().filter(|row| row.solutions == "1");
    let puzzles: Vec<_> = puzzles.filter_map(|row| Some((&row.file, row.solution.as_ref()?))).collect();
    let puzzles: Vec<_> = puzzles.into_iter().filter(|(_, digits)| digits.len() == 81).collect();
    ensure!(!puzzles.is_empty(), "{} lists no unique 9×9 puzzle", folder.display());
    let binary = program::find_or_build(arguments.binary.as_deref())?;

    println!("| Puzzle | Ninefold, ms | CP-SAT, ms | Ratio | Ninefold's peak memory, MB |\n|---|--:|--:|--:|--:|");
    let mut misses = Vec::new();
    for (file, digits) in puzzles {
        let path = folder.join(file);
        let theirs = time_reference(&arguments.python, &arguments.reference, &path.with_extension("json"), digits)?;
        let (mut ours, mut megabytes) = (f64::INFINITY, 0.0_f64);
        for _ in 0..arguments.runs {
            let (time, memory) = time_ninefold(&binary, &path, digits)?;
            (ours, megabytes) = (ours.min(time), megabytes.max(memory));
        }
        let (name, ratio) = (file.trim_end_matches(".nine"), theirs / ours);
        println!("| {name} | {ours:.1} | {theirs:.0} | {ratio:.1} | {megabytes:.1} |");
        if ratio < LEAST_RATIO || megabytes >= MOST_MEGABYTES {
            misses.push(name);
        }
    }
    ensure!(misses.is_empty(), "not {LEAST_RATIO} times as fast in under {MOST_MEGABYTES} MB: {}", misses.join(", "));
    Ok(())
}

/// How the published Pac-Man compares, and whether that is 30 times as fast.
pub fn pacman(binary: &Path, corpus: &Path, python: Option<&Path>) -> Result<(String, bool)> {
    let folder = corpus.join("flagship");
    let row = table::read(&folder)?.into_iter().find(|row| row.file == "pacman-original.nine");
    let row = row.context("the corpus lacks pacman-original.nine")?;
    let (path, digits) = (folder.join(row.file), row.solution.unwrap_or_default());
    let (theirs, source) = match python {
        Some(python) => {
            let reference = corpus.join("../tools/cpsat_reference.py");
            (time_reference(python, &reference, &path.with_extension("json"), &digits)?, "in this run")
        }
        None => (row.cpsat_ms.context("the corpus has no time for CP-SAT")?, "as the corpus records"),
    };
    let mut ours = f64::INFINITY;
    for _ in 0..5 {
        ours = ours.min(time_ninefold(binary, &path, &digits)?.0);
    }
    Ok((format!("{:.0} times: {ours:.1} ms against {theirs:.0} {source}", theirs / ours), theirs / ours >= 30.0))
}

/// CPU milliseconds, and peak megabytes.
fn time_ninefold(binary: &Path, puzzle: &Path, digits: &[i64]) -> Result<(f64, f64)> {
    let mut command = Command::new(binary);
    command.args(["solve", "--json", "--threads", "1", "--on", "digits", "--timeout", "600"]);
    let ran = program::measure(command.arg(puzzle))?;
    let line = program::json_lines(&ran.output).pop().unwrap_or_default();
    let right = line["verdict"] == "unique" && program::digits(&line) == digits;
    ensure!(right, "Ninefold's answer to {} is not the expected one: {line}", puzzle.display());
    Ok((ran.cpu_ms, ran.megabytes))
}

/// CPU milliseconds.
pub fn time_reference(python: &Path, reference: &Path, puzzle: &Path, digits: &[i64]) -> Result<f64> {
    let output = Command::new(python)
        .args([reference, puzzle])
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {}", python.display()))?;
    ensure!(output.status.success(), "the reference failed; it needs a Python with ortools, given by --python");
    let line = program::json_lines(&output.stdout).pop().unwrap_or_default();
    let expected: String = digits.iter().map(i64::to_string).collect();
    let right = line["grids"] == serde_json::json!([expected]);
    ensure!(right, "the reference's answer to {} is not the expected one: {line}", puzzle.display());
    Ok(line["cpu_s"].as_f64().context("the reference gave no time")? * 1000.0)
}
