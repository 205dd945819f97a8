//! Checking a corpus of puzzles against their expected answers, through the real program.

mod cases;
mod drawn;
mod judge;

pub use cases::Source;

use anyhow::{Result, ensure};
use judge::Mark;
use rayon::prelude::*;
use std::path::PathBuf;
use std::time::Instant;

const FOLDERS: [&str; 9] =
    ["flagship", "invented", "iss", "index", "fpuzzles", "sudokupad", "sudokumaker", "classic", "vectors"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus. The vectors come from ../formats/iss.md beside it
    #[arg(value_name = "DIR")]
    corpus: PathBuf,
    /// Seconds for each puzzle
    #[arg(long, value_name = "S", default_value_t = 20.0)]
    timeout: f64,
    /// Check only these parts
    #[arg(long, value_name = "FOLDER", value_delimiter = ',', value_parser = FOLDERS)]
    only: Vec<String>,
    #[command(flatten)]
    program: crate::program::Choice,
    /// How many puzzles to run at once [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<std::num::NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(arguments.timeout > 0.0 && arguments.timeout < 1e6, "--timeout must be a number of seconds above 0");
    let mut parts = Vec::new();
    for folder in FOLDERS {
        let asked = arguments.only.iter().any(|only| only == folder);
        if asked || arguments.only.is_empty() && cases::exist(&arguments.corpus, folder) {
            parts.push((folder, cases::read(&arguments.corpus, folder)?));
        }
    }
    ensure!(!parts.is_empty(), "{} holds none of: {}", arguments.corpus.display(), FOLDERS.join(", "));
    let binary = arguments.program.find_or_build()?;
    rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build_global()?;

    println!("| Folder | Right | Wrong | Refused | Timed out | Seconds |\n|---|--:|--:|--:|--:|--:|");
    let mut all = Vec::new();
    for (folder, cases) in &parts {
        let started = Instant::now();
        let judge = if matches!(*folder, "sudokupad" | "sudokumaker") { drawn::run } else { judge::run };
        let results = cases.par_iter().with_max_len(1).map(|case| judge(&binary, case, arguments.timeout));
        let results = Vec::from_iter(results.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        let [right, wrong, refused, late] = [Mark::Right, Mark::Wrong, Mark::Refused, Mark::TimedOut]
            .map(|mark| results.iter().filter(|result| result.mark == mark).count());
        println!("| {folder} | {right} | {wrong} | {refused} | {late} | {:.1} |", started.elapsed().as_secs_f64());
        all.extend(results);
    }
    for (mark, heading) in [(Mark::TimedOut, "Timed out"), (Mark::Refused, "Refused"), (Mark::Wrong, "Wrong")] {
        let marked: Vec<_> = all.iter().filter(|result| result.mark == mark).collect();
        if !marked.is_empty() {
            println!("\n{heading}:");
            marked.iter().for_each(|result| println!("{}", format!("- {} {}", result.name, result.detail).trim_end()));
        }
    }
    let failures = all.iter().filter(|result| matches!(result.mark, Mark::Wrong | Mark::Refused)).count();
    ensure!(failures == 0, "{failures} wrong or refused");
    Ok(())
}
