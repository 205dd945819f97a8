//! Checking a corpus of puzzles against their expected answers, through the real program.

mod cases;
mod inferred;
mod judge;
mod saved;

use anyhow::{Result, ensure};
use cases::Case;
use judge::Mark;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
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
    /// The program to check, instead of a fresh release build
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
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
    let binary = crate::program::find_or_build(arguments.binary.as_deref())?;
    let threads = arguments.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);

    println!("| Folder | Right | Wrong | Refused | Timed out | Seconds |\n|---|--:|--:|--:|--:|--:|");
    let mut all = Vec::new();
    for (folder, cases) in &parts {
        let started = Instant::now();
        let judge = match *folder {
            "sudokupad" => inferred::run,
            "sudokumaker" => saved::run,
            _ => judge::run,
        };
        let results = in_parallel(cases, threads, |case| judge(&binary, case, arguments.timeout))?;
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

/// The results of all cases, in the cases' order.
fn in_parallel<T: Send>(
    cases: &[Case],
    threads: usize,
    run: impl Fn(&Case) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let done = Mutex::new(Vec::new());
    let work = || {
        let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for position in positions.take_while(|&position| position < cases.len()) {
            let results = run(&cases[position]);
            done.lock().expect("pushing does not panic").push((position, results));
        }
    };
    std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    let mut done = done.into_inner().expect("pushing does not panic");
    done.sort_by_key(|(position, _)| *position);
    let results: Vec<_> = done.into_iter().map(|(_, results)| results).collect::<Result<_>>()?;
    Ok(results.into_iter().flatten().collect())
}
