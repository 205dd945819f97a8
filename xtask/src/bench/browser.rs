//! The WebAssembly build against ISS, both in one Chromium.

use super::record::{self, Peer, Record};
use super::timer::Timing;
use super::{puzzles, report};
use crate::{program, site};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::PathBuf;
use std::process::Command;

const LEAST_RATIO: f64 = 2.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus
    corpus: PathBuf,
    /// A checkout of sigh/Interactive-Sudoku-Solver
    peer: PathBuf,
    /// What `cargo xtask site` wrote [default: target/site]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Seconds for each puzzle
    #[arg(long, value_name = "S", default_value_t = 2.0)]
    cap: f64,
    /// Only every Nth puzzle
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let out = program::scratch()?;
    let entries: Vec<_> = puzzles::read(&arguments.corpus, &out)?.into_iter().step_by(arguments.every.get()).collect();
    let mut command = Command::new("node");
    command.arg(program::workspace().join("studio/bench/run.js"));
    command.arg(arguments.site.clone().unwrap_or_else(site::default_folder)).arg(&arguments.peer);
    command.arg(arguments.cap.to_string()).args(entries.iter().map(|entry| &entry.path));
    let lines = program::succeed(&mut command)?.lines();
    ensure!(lines.len() == entries.len(), "the run in the browser failed");

    let mut records = Vec::new();
    for (entry, line) in entries.iter().zip(&lines) {
        let ours = Timing::deserialize(&line["ours"])?;
        ensure!(entry.allows(&ours.verdict), "{} is listed otherwise, but we say {}", entry.name, ours.verdict);
        let peer = Timing::deserialize(&line["peer"])?.finished().map_or(Peer::TimedOut, Peer::Finished);
        records.push(Record { name: entry.name.clone(), family: entry.family.into(), ours, peer });
    }
    std::fs::write(out.join("browser.tsv"), record::write(&records))?;
    report::families(&records);
    let variants = records.iter().filter(|record| record.family != puzzles::CLASSICS);
    let ratio = record::geometric_mean(variants.filter_map(Record::ratio)).context("ISS finished no variant")?;
    ensure!(ratio >= LEAST_RATIO, "{ratio:.2} times ISS's speed on variants is under the target of {LEAST_RATIO}");
    Ok(())
}
