//! Ninefold against CP-SAT on a folder of `.nine` files: from a puzzle to the verdict on its digits, on one thread.

use super::cpsat::{self, Finding};
use super::record::geometric_mean;
use super::report::figure;
use super::show_progress;
use super::targets::{self, Target};
use crate::corpus::Source;
use crate::{program, table};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// A puzzle that is this quick is run again, and its best run counts.
const REPEAT_UNDER_MS: f64 = 100.0;
const RUNS: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus, or any folder of .nine files
    corpus: PathBuf,
    /// A Python that has ortools. Without it, CP-SAT is not run
    #[arg(long, value_name = "EXE")]
    python: Option<PathBuf>,
    /// Reuse the cpsat.jsonl of an earlier run. With --python too, CP-SAT runs on the puzzles that it lacks
    #[arg(long, value_name = "FILE")]
    peer_times: Option<PathBuf>,
    /// Seconds for each puzzle
    #[arg(long, value_name = "S", default_value_t = 10.0)]
    cap: f64,
    /// Seconds for each puzzle in CP-SAT [default: the cap]
    #[arg(long, value_name = "S")]
    peer_cap: Option<f64>,
    /// Only puzzles whose name contains one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    filter: Vec<String>,
    /// A folder of rewritten files, which replace those of the same name
    #[arg(long, value_name = "DIR")]
    instead: Option<PathBuf>,
    /// Where to write cpsat.jsonl [default: target/bench]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    program: program::Choice,
}

struct Trial {
    name: String,
    path: PathBuf,
    ours: Finding,
    megabytes: f64,
    theirs: Option<Finding>,
}

/// A line of cpsat.jsonl. It serves only for the text that has this checksum.
#[derive(Deserialize, Serialize)]
struct Saved {
    name: String,
    checksum: u32,
    cap: f64,
    #[serde(flatten)]
    finding: Finding,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { corpus, cap, filter, instead, .. } = arguments;
    let peer_cap = arguments.peer_cap.unwrap_or(*cap);
    ensure!([*cap, peer_cap].iter().all(|cap| *cap > 0.0 && *cap < 1e6), "a cap must be a number of seconds above 0");
    let nested = corpus.join("invented");
    let mut paths = table::files(if nested.is_dir() { &nested } else { corpus }, "nine")?;
    paths.retain(|path| filter.is_empty() || filter.iter().any(|text| name(path).contains(text)));
    ensure!(!paths.is_empty(), "{} has no .nine file, or none that matches --filter", corpus.display());
    let rewritten = instead.as_deref().map(|folder| table::files(folder, "nine")).transpose()?.unwrap_or_default();
    for path in &mut paths {
        *path = rewritten.iter().find(|other| other.file_name() == path.file_name()).unwrap_or(path).clone();
    }
    let mut saved = arguments.peer_times.as_deref().map(read_saved).transpose()?.unwrap_or_default();

    // We go first, since a child's peak memory is never less than this process's, which translating raises.
    let binary = arguments.program.find_or_build()?;
    let time = |path: &Path| time_ninefold(&binary, path, *cap);
    let trial = |path: &PathBuf| time(path).or_else(|refusal| time(&upgraded(path)?.ok_or(refusal)?));
    let mut trials = paths.iter().map(trial).collect::<Result<Vec<_>>>()?;
    show_progress("");
    println!(
        "| Puzzle | Verdict | Ninefold, ms | CP-SAT, ms | Times as fast | Our peak, MB |\n|---|---|--:|--:|--:|--:|"
    );
    for trial in &mut trials {
        trial.theirs = time_peer(arguments, peer_cap, trial, &mut saved).with_context(|| trial.name.clone())?;
        let time = |finding: &Finding| finding.finished().unwrap_or(f64::INFINITY);
        let [ours, theirs, ratio] =
            [Some(time(&trial.ours)), trial.theirs.as_ref().map(time), trial.ratio()].map(figure);
        println!("| {} | {} | {ours} | {theirs} | {ratio} | {:.0} |", trial.name, trial.ours.verdict, trial.megabytes);
    }

    let list = |heading: &str, belongs: &dyn Fn(&Trial) -> bool| {
        let names = Vec::from_iter(trials.iter().filter(|trial| belongs(trial)).map(|trial| trial.name.as_str()));
        (!names.is_empty()).then(|| format!("{heading}: {}", names.join(", ")))
    };
    let notes = [
        list("Rewritten", &|trial| rewritten.contains(&trial.path)),
        list("With `find shared` for `find`", &|trial| !paths.contains(&trial.path)),
        list("Over 1 s", &|trial| !trial.is_within(1.0)),
        list("Slower than CP-SAT, and over 1 s", &Trial::is_slower),
    ];
    notes.iter().flatten().for_each(|note| println!("\n{note}"));
    let judged = targets::judge(&of_trials(&trials));
    println!("\nA time-out counts as the time at which it came, and a puzzle that neither finishes is in no ratio.");
    list("Ninefold and CP-SAT DISAGREE", &Trial::is_disputed).map_or(judged, |dispute| Err(anyhow::anyhow!(dispute)))
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A copy of a file that is written for an earlier version, with the upgrade step that it needs.
pub fn upgraded(path: &Path) -> Result<Option<PathBuf>> {
    let Source::Text(text) = Source::of_file(path.into())? else { return Ok(None) };
    let copy = program::scratch()?.join(path.file_name().unwrap_or_default());
    std::fs::write(&copy, text)?;
    Ok(Some(copy))
}

fn time_ninefold(binary: &Path, path: &Path, cap: f64) -> Result<Trial> {
    show_progress(&name(path));
    let command = format!("solve --threads 1 --on digits --timeout {cap}");
    let once = || program::measure(program::asking(binary, &command).arg(path));
    let ran = once()?;
    // As for the peer, starting the process is left out. The program's own clock does that, but runs on while it waits.
    let time = |ran: &program::Measured| ran.json()["ms"].as_f64().unwrap_or(f64::INFINITY).min(ran.cpu_ms);
    let mut ms = time(&ran);
    for _ in (1..RUNS).filter(|_| time(&ran) < REPEAT_UNDER_MS) {
        ms = ms.min(time(&once()?));
    }
    let line = ran.json();
    let verdict = line["verdict"].as_str().with_context(|| format!("no verdict on {}: {line}", path.display()))?;
    let digits = line["digits"].as_array().map(|digits| digits.iter().map(Value::as_i64).collect());
    let ours = Finding { verdict: verdict.into(), ms, solutions: Vec::from_iter(digits) };
    Ok(Trial { name: name(path), path: path.into(), ours, megabytes: ran.megabytes, theirs: None })
}

fn read_saved(path: &Path) -> Result<Vec<Saved>> {
    let lines: Result<_, _> = table::read_text(path)?.lines().map(serde_json::from_str).collect();
    lines.with_context(|| format!("{} is not the cpsat.jsonl of an earlier run", path.display()))
}

/// A time-out under a shorter cap than this one says nothing. Each new time is saved at once.
fn time_peer(arguments: &Arguments, cap: f64, trial: &Trial, saved: &mut Vec<Saved>) -> Result<Option<Finding>> {
    let mut checksum = flate2::Crc::new();
    checksum.update(table::read_text(&trial.path)?.as_bytes());
    let serves = |old: &&Saved| old.checksum == checksum.sum() && (old.finding.finished().is_some() || old.cap >= cap);
    if let Some(old) = saved.iter().rfind(serves) {
        return Ok(Some(old.finding.clone()));
    }
    let Some(python) = &arguments.python else { return Ok(None) };
    let finding = cpsat::solve(python, &trial.path, cap)?;
    saved.push(Saved { name: trial.name.clone(), checksum: checksum.sum(), cap, finding: finding.clone() });
    let out = arguments.out.clone().map_or_else(program::scratch, Ok)?;
    let lines = saved.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    let written =
        std::fs::create_dir_all(&out).and_then(|()| std::fs::write(out.join("cpsat.jsonl"), lines.join("\n")));
    written.with_context(|| format!("cannot write in {}", out.display()))?;
    Ok(Some(finding))
}

impl Trial {
    fn is_within(&self, seconds: f64) -> bool {
        self.ours.finished().is_some_and(|ms| ms <= 1000.0 * seconds)
    }

    fn ratio(&self) -> Option<f64> {
        let theirs = self.theirs.as_ref()?;
        theirs.finished().or(self.ours.finished()).map(|_| theirs.ms / self.ours.ms)
    }

    fn is_slower(&self) -> bool {
        let theirs = self.theirs.as_ref().and_then(Finding::finished);
        !self.is_within(1.0) && theirs.is_some_and(|theirs| self.ours.finished().is_none_or(|ours| ours > theirs))
    }

    /// Whether one has a solution that the other's proof rules out. A search that was stopped may have one too.
    fn is_disputed(&self) -> bool {
        let rules_out = |proof: &Finding, other: &Finding| {
            let has_more =
                other.verdict == "multiple" || other.solutions.iter().any(|it| !proof.solutions.contains(it));
            matches!(proof.verdict.as_str(), "none" | "unique") && has_more
        };
        self.theirs.as_ref().is_some_and(|theirs| rules_out(&self.ours, theirs) || rules_out(theirs, &self.ours))
    }
}

fn of_trials(trials: &[Trial]) -> Vec<Target> {
    let count = |test: &dyn Fn(&Trial) -> bool| trials.iter().filter(|trial| test(trial)).count();
    let within = |seconds: f64, percent: usize| {
        let done = count(&|trial| trial.is_within(seconds));
        Some((format!("{done} of {}", trials.len()), 100 * done >= percent * trials.len()))
    };
    let peak = trials.iter().map(|trial| trial.megabytes).fold(0.0, f64::max);
    let (compared, slower) = (count(&|trial| trial.ratio().is_some()), count(&Trial::is_slower));
    let unfinished = count(&|trial| trial.theirs.as_ref().is_some_and(|theirs| theirs.finished().is_none()));
    let mean = geometric_mean(trials.iter().filter_map(Trial::ratio));
    let speed = |mean: f64| format!("{mean:.1} times on {compared}; CP-SAT does not finish {unfinished}");
    vec![
        ("All in 10 s", within(10.0, 100)),
        ("95% in 1 s", within(1.0, 95)),
        ("Each under 300 MB", Some((format!("{peak:.0} MB"), peak < 300.0))),
        ("30 times as fast as CP-SAT, by geometric mean", mean.map(|mean| (speed(mean), mean >= 30.0))),
        ("Never slower where either needs over 1 s", mean.map(|_| (format!("{slower} slower"), slower == 0))),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trial(ours: (&str, f64, &[i64]), theirs: (&str, f64, &[i64])) -> Trial {
        let [ours, theirs] = [ours, theirs].map(|(verdict, ms, solutions)| Finding {
            verdict: verdict.into(),
            ms,
            solutions: solutions.iter().map(|&digit| vec![Some(digit)]).collect(),
        });
        Trial { name: String::new(), path: PathBuf::new(), ours, megabytes: 1.0, theirs: Some(theirs) }
    }

    #[test]
    fn a_solution_outside_the_others_proof_is_a_dispute() {
        let disputed = |ours: (_, &[i64]), theirs: (_, &[i64])| {
            trial((ours.0, 1.0, ours.1), (theirs.0, 1.0, theirs.1)).is_disputed()
        };
        assert!(disputed(("unique", &[1]), ("unique", &[2])) && disputed(("unique", &[1]), ("unknown", &[2])));
        assert!(disputed(("multiple", &[1]), ("unique", &[1])) && disputed(("unique", &[1]), ("none", &[])));
        assert!(!disputed(("unique", &[1]), ("unknown", &[1])) && !disputed(("multiple", &[1]), ("multiple", &[2, 3])));
    }

    #[test]
    fn time_outs_count_at_their_time_unless_both_have_one() {
        let trials = [
            trial(("unique", 10.0, &[1]), ("unknown", 10_000.0, &[])),
            trial(("unknown", 10_000.0, &[]), ("unique", 1000.0, &[1])),
            trial(("unknown", 10_000.0, &[]), ("unknown", 10_000.0, &[])),
        ];
        let measured = Vec::from_iter(of_trials(&trials).into_iter().flat_map(|target| Some(target.1?.0)));
        assert_eq!(measured, ["1 of 3", "1 of 3", "1 MB", "10.0 times on 2; CP-SAT does not finish 2", "1 slower"]);
    }
}
