//! Timing Ninefold's library as iss_peer.mjs times the peer.
//!
//! Each puzzle gets a process of its own, an optimised build of xtask, so that its peak memory can be told apart.

use super::puzzles::Entry;
use crate::{program, table};
use anyhow::{Context, Result, ensure};
use ninefold::{ErrorKind, Input, Options, Solved, Verdict};
use serde::Deserialize;
use serde_json::json;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

/// A puzzle that is this quick is run again, and its best run counts.
const REPEAT_UNDER: Duration = Duration::from_millis(100);
const RUNS: usize = 5;

/// What one puzzle cost us.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Timing {
    pub verdict: String,
    pub ms: f64,
    pub megabytes: f64,
    pub decisions: u64,
    pub conflicts: u64,
    pub work: u64,
}

impl Timing {
    /// The time of a finished run. A capped one is no result.
    pub fn finished(&self) -> Option<f64> {
        (self.verdict != "unknown").then_some(self.ms)
    }
}

/// Times a puzzle in a child process. A wrong answer is an error.
pub fn measure(timer: &Path, entry: &Entry, cap: f64) -> Result<Timing> {
    let ran = program::measure(Command::new(timer).arg("time-puzzle").arg(&entry.path).arg(cap.to_string()))?;
    let line = ran.json();
    let timing = Timing::deserialize(&line).with_context(|| format!("{} gave no result", entry.name))?;
    let has_listed_digits = entry.expected.solution.as_ref().is_none_or(|digits| *digits == program::digits(&line));
    let right = entry.allows(&timing.verdict) && (timing.verdict != "unique" || has_listed_digits);
    ensure!(right, "{} is listed with {} solutions, but we say: {line}", entry.name, entry.expected.solutions);
    Ok(Timing { megabytes: ran.megabytes, ..timing })
}

/// The child process: prints one line of JSON.
pub fn run(path: &Path, cap: f64) -> Result<()> {
    let (text, cap) = (table::read_text(path)?, Duration::try_from_secs_f64(cap)?);
    let (mut best, solved) = once(&text, cap)?;
    let counters = |solved: &Option<Solved>| {
        let progress = solved.as_ref().map(Solved::progress).unwrap_or_default();
        [progress.decisions(), progress.conflicts(), progress.work()]
    };
    let verdict = |solved: &Option<Solved>| solved.as_ref().map_or(Verdict::Unknown, Solved::verdict);
    if verdict(&solved) != Verdict::Unknown && best < REPEAT_UNDER {
        for _ in 1..RUNS {
            let (time, again) = once(&text, cap)?;
            if verdict(&again) != Verdict::Unknown {
                ensure!(counters(&again) == counters(&solved), "the counters of {} do not repeat", path.display());
                best = best.min(time);
            }
        }
    }
    let [decisions, conflicts, work] = counters(&solved);
    let line = json!({
        "verdict": verdict(&solved).to_string(),
        "digits": solved.as_ref().and_then(|solved| solved.solutions().first()).map(|first| first.digits()),
        "ms": best.as_secs_f64() * 1000.0,
        "decisions": decisions,
        "conflicts": conflicts,
        "work": work,
    });
    println!("{line}");
    Ok(())
}

/// From the text to the verdict, with the evaluator's judgement of each solution and the freeing of the puzzle.
fn once(text: &str, cap: Duration) -> Result<(Duration, Option<Solved>)> {
    let started = Instant::now();
    let options = || Options::new().threads(1).verdict_only().timeout(cap.saturating_sub(started.elapsed()));
    let input = Input::from_text("puzzle", text).swap_remove(0)?;
    let solved = match input.compile(&options()) {
        Err(error) if error.kind() == ErrorKind::Stopped => None,
        puzzle => Some(puzzle?.solve(&options())?),
    };
    Ok((started.elapsed(), solved))
}
