//! How far `explain` gets on a folder of `.nine` files, how often it has to suppose, and how long a next hint takes.

use super::show_progress;
use crate::program::{self, items};
use crate::table;
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// A path with no more steps by a chain counts as short.
const FEW_CHAINS: usize = 10;
/// For each count, its name and the least that it should be, in hundredths of the puzzles.
const TARGETS: [(&str, usize); 3] =
    [("Explained to the end", 90), ("and with no step by cases", 80), ("and with at most ten chains", 60)];
/// In hundredths, the hints that should take under a second.
const QUICK_HINTS: usize = 90;

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus, or any folder of .nine files
    corpus: PathBuf,
    /// Seconds for each path, and for each hint
    #[arg(long, value_name = "S", default_value_t = 10.0)]
    cap: f64,
    /// How many hints to time for each puzzle that is explained, evenly spaced along its path from the start
    #[arg(long, value_name = "N", default_value_t = 8)]
    hints: usize,
    /// Only puzzles whose name contains one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    filter: Vec<String>,
    #[command(flatten)]
    program: program::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { corpus, cap, filter, .. } = arguments;
    ensure!(*cap > 0.0 && *cap < 1e6, "the cap must be a number of seconds above 0");
    let nested = corpus.join("invented");
    let mut paths = table::files(if nested.is_dir() { &nested } else { corpus }, "nine")?;
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    paths.retain(|path| filter.is_empty() || filter.iter().any(|text| name(path).contains(text)));
    ensure!(!paths.is_empty(), "{} has no .nine file, or none that matches --filter", corpus.display());
    let (binary, so_far) = (arguments.program.find_or_build()?, program::scratch()?.join("steps.json"));
    let explain = |path: &Path, more: &[&str]| -> Result<(Value, f64)> {
        let mut command = program::asking(&binary, &format!("explain --on digits --threads 1 --timeout {cap}"));
        let ran = program::measure(command.arg(path).args(more))?;
        ensure!(ran.json()["ending"].is_string(), "`explain` failed on {}", path.display());
        Ok((ran.json(), ran.cpu_ms / 1000.0))
    };

    println!("| Puzzle | Ending | CPU, s | Steps | Chains | Cases | Slowest hint, s |\n|---|---|--:|--:|--:|--:|--:|");
    let (mut counts, mut hints) = ([0; 3], Vec::new());
    for path in &paths {
        let path = &super::invented::upgraded(path)?.unwrap_or_else(|| path.clone());
        show_progress(&name(path));
        let (line, seconds) = explain(path, &[])?;
        let (steps, is_solved) = (items(&line["steps"]), line["solved"] == true && seconds <= *cap);
        let [chains, cases] = ["chain", "cases"].map(|it| steps.iter().filter(|step| step["technique"] == it).count());
        let met = [is_solved, cases == 0, chains <= FEW_CHAINS].into_iter().take_while(|&is_met| is_met).count();
        counts[..met].iter_mut().for_each(|count| *count += 1);
        let first = hints.len();
        for hint in (0..arguments.hints).filter(|_| is_solved) {
            std::fs::write(&so_far, json!({ "steps": steps[..steps.len() * hint / arguments.hints] }).to_string())?;
            hints.push(explain(path, &["--hint", "--from", &so_far.to_string_lossy()])?.1);
        }
        let slowest = hints[first..].iter().copied().reduce(f64::max).map_or(String::new(), |it| format!("{it:.2}"));
        let ending = line["ending"].as_str().unwrap_or_default();
        show_progress("");
        println!("| {} | {ending} | {seconds:.2} | {} | {chains} | {cases} | {slowest} |", name(path), steps.len());
    }

    println!("\n| Of {} puzzles, in {cap} s | Count | Target |\n|---|--:|---|", paths.len());
    let mut misses = Vec::new();
    let mut row = |what: &str, count: usize, least: usize| {
        println!("| {what} | {count} | {least}: {} |", if count >= least { "met" } else { "NOT MET" });
        misses.extend((count < least).then(|| what.to_owned()));
    };
    for ((what, share), count) in TARGETS.into_iter().zip(counts) {
        row(what, count, (paths.len() * share).div_ceil(100));
    }
    hints.sort_by(f64::total_cmp);
    if let Some(slowest) = hints.last() {
        let (quick, all) = (hints.partition_point(|&seconds| seconds < 1.0), hints.len());
        row(&format!("Hints under 1 s, of {all}"), quick, (all * QUICK_HINTS).div_ceil(100));
        println!("\nThe median hint takes {:.2} s, and the slowest {slowest:.2} s.", hints[all / 2]);
    }
    ensure!(misses.is_empty(), "not met: {}", misses.join("; "));
    Ok(())
}
