//! Ninefold against the CP-SAT reference model, on the unique 9×9 flagship puzzles and on newly generated ones.
//!
//! Both prove the digits unique on one thread. Our time is the CPU time of the whole process. The reference's is the
//! CPU time that it reports, which leaves out starting Python and loading the solver.

use super::generate::{RULES, generate, twin};
use super::show_progress;
use crate::{program, table};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

const LEAST_RATIO: f64 = 20.0;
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
    /// How many puzzles to generate
    #[arg(long, value_name = "N", default_value_t = 20)]
    generated: usize,
    /// The seed of the first; each further one has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Save the generated puzzles in this folder, and reuse those that it has
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    program: program::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let nested = arguments.corpus.join("flagship");
    let folder = if nested.is_dir() { &nested } else { &arguments.corpus };
    let listed = unique_nines(folder)?.into_iter().map(|(file, digits)| (folder.join(file), Some(digits)));
    let binary = arguments.program.find_or_build()?;
    let generated = generated(arguments, &binary)?.into_iter().map(|path| (path, None));

    println!("| Puzzle | Ninefold, ms | CP-SAT, ms | Ratio | Ninefold's peak memory, MB |\n|---|--:|--:|--:|--:|");
    let mut misses = Vec::new();
    for (path, listed) in listed.chain(generated) {
        let (ours, megabytes, digits) = time_ninefold(&binary, &path, arguments.runs)?;
        ensure!(listed.is_none_or(|listed| listed == digits), "our answer to {} is not the listed one", path.display());
        let theirs = time_reference(&arguments.python, &arguments.reference, &path, &digits)?;
        let (name, ratio) = (path.file_stem().unwrap_or_default().to_string_lossy(), theirs / ours);
        println!("| {name} | {ours:.1} | {theirs:.0} | {ratio:.1} | {megabytes:.1} |");
        let least = if name == "pacman-original" { LEAST_PACMAN_RATIO } else { LEAST_RATIO };
        misses.extend((ratio < least || megabytes >= MOST_MEGABYTES).then(|| name.into_owned()));
    }
    ensure!(misses.is_empty(), "under {LEAST_RATIO} times, or over {MOST_MEGABYTES} MB: {}", misses.join(", "));
    Ok(())
}

/// A puzzle for each seed, from the templates in turn, with its twin beside it.
fn generated(arguments: &Arguments, binary: &Path) -> Result<Vec<PathBuf>> {
    let folder = arguments.keep.clone().map_or_else(program::scratch, Ok)?;
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let puzzle = |(seed, rule): (u32, &&str)| {
        let path = folder.join(format!("{rule}-seed-{seed}.nine"));
        if arguments.keep.is_none() || !path.exists() {
            show_progress(&format!("Generating {}", path.display()));
            std::fs::write(&path, generate(binary, rule, seed)?.output)?;
            show_progress("");
        }
        std::fs::write(path.with_extension("json"), twin(rule, &table::read_text(&path)?)?.to_string())?;
        Ok(path)
    };
    (arguments.seed..=u32::MAX).zip(RULES.iter().cycle()).take(arguments.generated).map(puzzle).collect()
}

/// The name and the solution of each.
pub fn unique_nines(folder: &Path) -> Result<Vec<(String, Vec<i64>)>> {
    let unique = table::read(folder)?.into_iter().filter(|row| row.solutions == "1");
    let nines = Vec::from_iter(unique.filter_map(|row| Some((row.file, row.solution.filter(|it| it.len() == 81)?))));
    ensure!(!nines.is_empty(), "{} lists no unique 9×9 puzzle", folder.display());
    Ok(nines)
}

/// The least CPU milliseconds of so many runs, their peak megabytes, and the one solution.
fn time_ninefold(binary: &Path, puzzle: &Path, runs: u32) -> Result<(f64, f64, Vec<i64>)> {
    (0..runs).try_fold((f64::INFINITY, 0.0_f64, Vec::new()), |(ms, megabytes, _), _| {
        let ran = program::measure(program::asking(binary, "solve --threads 1 --on digits --timeout 600").arg(puzzle))?;
        ensure!(
            ran.json()["verdict"] == "unique",
            "Ninefold does not find {} unique: {}",
            puzzle.display(),
            ran.output
        );
        Ok((ms.min(ran.cpu_ms), megabytes.max(ran.megabytes), program::digits(&ran.json())))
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
