//! Reading an archive of published SudokuPad puzzles.

mod standard;
mod trial;

use anyhow::{Context, Result, ensure};
use ninefold::Verdict;
use serde_json::Value;
use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use trial::{Stage, Trial};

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

/// A line of the report: its heading, the entries that it is about, and those of them that it counts.
type Row = (&'static str, Test, Test);
type Test = fn(&Trial) -> bool;

const ROWS: [Row; 14] = [
    ("Open and draw", |_| true, |trial| trial.stage == Stage::Drawn),
    ("Refused with a message", |_| true, is_refused),
    ("Crashed, or read to a text that fails", |_| true, is_fault),
    ("With a stored solution: it breaks no rule", |trial| trial.has_solution, |trial| !trial.refuses_solution),
    ("With a stored solution: solved uniquely to it", |trial| trial.has_solution, |trial| trial.is_solved),
    ("… standard by the word test: solved", seems_standard, |trial| trial.is_solved),
    ("… standard by the word test: nothing unread", seems_standard, is_complete),
    ("… model-labelled standard: solved", |trial| trial.label == Some(true), |trial| trial.is_solved),
    ("… model-labelled standard: nothing unread", |trial| trial.label == Some(true), is_complete),
    ("… model-labelled other: nothing unread", |trial| trial.label == Some(false), is_complete),
    (
        "… labelled, and standard by the word test: labelled standard",
        |trial| trial.label.is_some() && seems_standard(trial),
        |trial| trial.label == Some(true),
    ),
    ("Nothing unread, stored solution: not unique to it", |it| is_complete(it) && it.has_solution, is_false_complete),
    ("Nothing unread, no stored solution: not unique", |it| is_complete(it) && !it.has_solution, is_false_complete),
    ("Nothing unread: search stopped", is_complete, |trial| trial.verdict == Some(Verdict::Unknown)),
];

fn seems_standard(trial: &Trial) -> bool {
    trial.has_solution && standard::seems_standard(&trial.rules)
}

fn is_complete(trial: &Trial) -> bool {
    trial.stage == Stage::Drawn && trial.unread.is_empty()
}

/// Whether nothing is unread, and yet the verdict is not that of a published puzzle.
fn is_false_complete(trial: &Trial) -> bool {
    let is_right = trial.is_solved || (!trial.has_solution && trial.verdict == Some(Verdict::Unique));
    trial.unread.is_empty() && trial.verdict.is_some_and(|verdict| verdict != Verdict::Unknown) && !is_right
}

fn is_refused(trial: &Trial) -> bool {
    trial.stage == Stage::Refused
}

fn is_fault(trial: &Trial) -> bool {
    matches!(trial.stage, Stage::Crashed | Stage::Broken)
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
    let lists: [(_, Test); 4] = [
        ("Refused", is_refused),
        ("Faults", is_fault),
        ("Stored solution refused", |entry| entry.refuses_solution),
        ("Nothing unread, and a wrong verdict", is_false_complete),
    ];
    for (heading, is_listed) in lists.into_iter().filter(|(_, is_listed)| entries.iter().any(is_listed)) {
        println!("\n{heading}:");
        for trial @ Trial { name, .. } in entries.iter().filter(|entry| is_listed(entry)) {
            let detail = trial.verdict.map_or(trial.error.clone(), |verdict| verdict.to_string());
            println!("- {name:.40} {}", detail.lines().next().unwrap_or("panicked"));
        }
    }
    ensure!(!entries.iter().any(is_fault), "some payloads neither open nor get a clear error");
    ensure!(!entries.iter().any(|entry| entry.refuses_solution), "some stored solutions break a rule");
    ensure!(entries.iter().filter(|entry| is_refused(entry)).count() * 100 <= entries.len(), "fewer than 99% open");
    Ok(())
}

fn read(arguments: &Arguments) -> Result<Vec<Trial>> {
    let mut paths = crate::table::files(&arguments.folder, "json")?;
    paths.retain(|path| arguments.half.as_ref().is_none_or(|half| (half == "held-out") == is_held_out(path)));

    let labels: HashMap<_, _> = LABELS.lines().skip(1).filter_map(|line| line.split_once('\t')).collect();
    let work = u64::from(arguments.work) * 1_000_000;
    let mut details = arguments.details.as_ref().map(std::fs::File::create).transpose()?;
    let mut entries = Vec::new();
    for path in paths.iter().step_by(arguments.every.get()) {
        let name = stem(path);
        let payload = payload(path).with_context(|| format!("cannot read {}", path.display()))?;
        let label = labels.get(&*format!("{:08x}", digest(&name))).map(|label| *label == "standard");
        let trial = Trial { is_held_out: is_held_out(path), name, label, ..Trial::of(&payload, work) };
        details.iter_mut().try_for_each(|file| writeln!(file, "{}", trial.json()))?;
        entries.push(trial);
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
