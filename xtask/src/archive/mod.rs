//! Reading an archive of published SudokuPad puzzles.

mod standard;
mod trial;

use anyhow::{Context, Result, ensure};
use ninefold::Verdict;
use serde_json::Value;
use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use trial::{Effort, Stage, Trial};

/// For a sample of the held-out half, whether a model that read the rules text found only standard rules.
const LABELS: &str = include_str!("../../archive-labels.tsv");

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of JSON files, each with a `payload`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Read only this half of the files
    #[arg(long, value_parser = ["tuning", "held-out"])]
    half: Option<String>,
    /// Read only every Nth file
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// The search work for a puzzle, in millions; one with unread rules gets a tenth
    #[arg(long, value_name = "W", default_value_t = 300)]
    work: u32,
    /// Write a line of JSON about each file here
    #[arg(long, value_name = "FILE")]
    details: Option<PathBuf>,
}

struct Entry {
    name: String,
    is_held_out: bool,
    /// The model's label, if it is in the sample.
    label: Option<bool>,
    trial: Trial,
}

/// A line of the report: its heading, the entries that it is about, and those of them that it counts.
type Row = (&'static str, Test, Test);
type Test = fn(&Entry) -> bool;

const ROWS: [Row; 14] = [
    ("Open and draw", |_| true, |entry| entry.trial.stage == Stage::Drawn),
    ("Refused with a message", |_| true, |entry| entry.trial.stage == Stage::Refused),
    ("Crashed, or read to a text that fails", |_| true, is_fault),
    ("With a stored solution: it breaks no rule", has_solution, |entry| !entry.trial.refuses_solution),
    ("With a stored solution: solved uniquely to it", has_solution, is_solved),
    ("… standard by the word test: solved", seems_standard, is_solved),
    ("… standard by the word test: nothing unread", seems_standard, is_complete),
    ("… model-labelled standard: solved", |entry| entry.label == Some(true), is_solved),
    ("… model-labelled standard: nothing unread", |entry| entry.label == Some(true), is_complete),
    ("… model-labelled other: nothing unread", |entry| entry.label == Some(false), is_complete),
    (
        "… labelled, and standard by the word test: labelled standard",
        |entry| entry.label.is_some() && seems_standard(entry),
        |entry| entry.label == Some(true),
    ),
    (
        "Nothing unread, stored solution: not unique to it",
        |entry| is_complete(entry) && has_solution(entry),
        is_false_complete,
    ),
    (
        "Nothing unread, no stored solution: not unique",
        |entry| is_complete(entry) && !has_solution(entry),
        is_false_complete,
    ),
    ("Nothing unread: search stopped", is_complete, |entry| entry.trial.verdict == Some(Verdict::Unknown)),
];

fn has_solution(entry: &Entry) -> bool {
    entry.trial.has_solution
}

fn seems_standard(entry: &Entry) -> bool {
    has_solution(entry) && standard::seems_standard(&entry.trial.rules)
}

fn is_solved(entry: &Entry) -> bool {
    entry.trial.is_solved
}

fn is_complete(entry: &Entry) -> bool {
    entry.trial.stage == Stage::Drawn && entry.trial.unread.is_empty()
}

fn is_false_complete(entry: &Entry) -> bool {
    entry.trial.is_false_complete()
}

fn is_fault(entry: &Entry) -> bool {
    matches!(entry.trial.stage, Stage::Crashed | Stage::Broken)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let entries = read(arguments)?;
    ensure!(!entries.is_empty(), "{} holds no .json files", arguments.folder.display());
    println!("| | All | Tuning half | Held-out half |\n|---|--:|--:|--:|");
    for (heading, is_about, counts) in ROWS {
        let share = |half: Option<bool>| {
            let among =
                entries.iter().filter(|entry| is_about(entry) && half.is_none_or(|half| half == entry.is_held_out));
            match (among.clone().filter(|entry| counts(entry)).count(), among.count()) {
                (_, 0) => String::new(),
                (count, all) => format!("{count} of {all} ({:.1}%)", 100.0 * count as f64 / all as f64),
            }
        };
        println!("| {heading} | {} |", [None, Some(false), Some(true)].map(share).join(" | "));
    }
    let is_refused = |entry: &Entry| entry.trial.stage == Stage::Refused;
    let lists: [(_, Test); 4] = [
        ("Refused", is_refused),
        ("Faults", is_fault),
        ("Stored solution refused", |entry| entry.trial.refuses_solution),
        ("Nothing unread, and a wrong verdict", is_false_complete),
    ];
    for (heading, is_listed) in lists.into_iter().filter(|(_, is_listed)| entries.iter().any(is_listed)) {
        println!("\n{heading}:");
        for Entry { name, trial, .. } in entries.iter().filter(|entry| is_listed(entry)) {
            let detail = trial.verdict.map_or(trial.error.clone(), |verdict| verdict.to_string());
            println!("- {name:.40} {}", detail.lines().next().unwrap_or("panicked"));
        }
    }
    ensure!(!entries.iter().any(is_fault), "some payloads neither open nor get a clear error");
    ensure!(!entries.iter().any(|entry| entry.trial.refuses_solution), "some stored solutions break a rule");
    ensure!(entries.iter().filter(|entry| is_refused(entry)).count() * 100 <= entries.len(), "fewer than 99% open");
    Ok(())
}

fn read(arguments: &Arguments) -> Result<Vec<Entry>> {
    let folder = &arguments.folder;
    let listing = std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let is_wanted = |path: &Path| arguments.half.as_ref().is_none_or(|half| (half == "held-out") == is_held_out(path));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json") && is_wanted(path));
    paths.sort();

    let labels: HashMap<_, _> = LABELS.lines().skip(1).filter_map(|line| line.split_once('\t')).collect();
    let work = u64::from(arguments.work) * 1_000_000;
    let mut details = arguments.details.as_ref().map(std::fs::File::create).transpose()?;
    let mut entries = Vec::new();
    for path in paths.iter().step_by(arguments.every.get()) {
        let name = stem(path);
        let payload = payload(path).with_context(|| format!("cannot read {}", path.display()))?;
        let trial = Trial::of("payload", &payload, Effort { work, work_if_unread: work / 10 });
        if let Some(file) = &mut details {
            let mut line = trial.json();
            line["name"] = name.as_str().into();
            line["seems_standard"] = standard::seems_standard(&trial.rules).into();
            writeln!(file, "{line}")?;
        }
        let label = labels.get(&*format!("{:08x}", digest(&name))).map(|label| *label == "standard");
        entries.push(Entry { is_held_out: is_held_out(path), name, label, trial });
    }
    Ok(entries)
}

fn payload(path: &Path) -> Result<String> {
    let file: Value = serde_json::from_slice(&std::fs::read(path)?)?;
    Ok(file["payload"].as_str().context("it has no `payload`")?.to_owned())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The reader was tuned only on the other files.
fn is_held_out(path: &Path) -> bool {
    stem(path).bytes().fold(0, u8::wrapping_add) % 2 == 1
}

/// FNV-1a. It stands for a file in the labels, since some files' names hold a whole puzzle.
fn digest(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
