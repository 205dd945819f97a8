//! What a second thread gains, for whole runs of the program. It means something only on a quiet machine.

use crate::{program, table};
use anyhow::{Result, ensure};
use serde_json::Value;
use std::path::PathBuf;

const LEAST_GAIN: f64 = 1.7;

/// Drafts with millions of solutions.
const COUNTED: [(&str, &str); 2] = [
    ("count: 6×6, one given", "grid: 6x6\nsudoku()\ngivens({r1c1: 1})\n"),
    (
        "count: classic, 19 givens",
        "53..7....6..195....98....6.8...6...34..8.3..17...2...............................\n",
    ),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus
    corpus: PathBuf,
    /// How often to run each job; the quickest run counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    program: program::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(std::thread::available_parallelism()?.get() >= 2, "this needs two cores");
    let (binary, scratch) = (arguments.program.find_or_build()?, program::scratch()?);
    let mut jobs = Vec::new();
    for (index, (name, text)) in COUNTED.into_iter().enumerate() {
        let path = scratch.join(format!("counted-{index}.txt"));
        std::fs::write(&path, text)?;
        jobs.push((name, "count", vec![path]));
    }
    let classics = |name: &str| vec![arguments.corpus.join("classic").join(name); 10];
    jobs.push(("batch: 17-clue sample, ten times over", "solve", classics("17-clue-sample.txt")));
    jobs.push(("batch: hardest 11+ sample, ten times over", "solve", classics("hardest-11plus-sample.txt")));
    let folder = arguments.corpus.join("iss");
    let killers = table::read(&folder)?.into_iter().filter(|row| row.file.starts_with("tarek-all"));
    let killers: Vec<_> = killers.map(|row| folder.join(row.file)).collect();
    jobs.push(("batch: tarek's killers, ten times over", "solve", vec![killers; 10].concat()));

    println!(
        "| Job | 1 thread, ms | 2 threads, ms | Gain | CPU time, 2 ÷ 1 | {LEAST_GAIN} times |\n|---|--:|--:|--:|--:|---|"
    );
    let mut misses = Vec::new();
    for (name, command, files) in jobs {
        // The least wall and CPU time, by the number of threads. Runs alternate, so that noise meets both alike.
        let mut best = [(f64::INFINITY, f64::INFINITY); 2];
        let mut first_answers = None;
        for threads in (0..arguments.runs).flat_map(|_| [1, 2]) {
            let ran =
                program::succeed(program::asking(&binary, &format!("{command} --threads {threads}")).args(&files))?;
            let answer = |line: &Value| ["verdict", "digits", "count"].map(|field| line[field].clone());
            let answers = Vec::from_iter(ran.lines().iter().map(answer));
            ensure!(*first_answers.get_or_insert(answers.clone()) == answers, "{name}: the answers changed");
            let (wall, cpu) = &mut best[threads - 1];
            (*wall, *cpu) = (wall.min(ran.wall_ms), cpu.min(ran.cpu_ms));
        }
        let [(one, cpu_of_one), (two, cpu_of_two)] = best;
        let (gain, cost) = (one / two, cpu_of_two / cpu_of_one);
        let judgement = if gain >= LEAST_GAIN { "met" } else { "NOT MET" };
        println!("| {name} | {one:.0} | {two:.0} | {gain:.2} | {cost:.2} | {judgement} |");
        misses.extend((gain < LEAST_GAIN).then_some(name));
    }
    ensure!(misses.is_empty(), "two threads are not {LEAST_GAIN} times as fast on {}", misses.join("; "));
    Ok(())
}
