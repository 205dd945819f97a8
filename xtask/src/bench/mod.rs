//! Ninefold against the Interactive Sudoku Solver (ISS): one thread, from a puzzle's text to its verdict.

pub mod browser;
pub mod classics;
mod cpsat;
pub mod explain;
pub mod flagship;
pub mod generate;
pub mod invented;
mod peer;
mod plot;
mod puzzles;
mod record;
mod report;
pub mod setting;
mod targets;
pub mod threads;
pub mod timer;

use crate::{program, table};
use anyhow::{Context, Result, ensure};
use puzzles::{CLASSICS, Entry};
use record::{Peer, Record};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use timer::Timing;

/// The cap for which the targets are set.
const FULL_CAP: f64 = 20.0;
const EASY_CLASSIC: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus. The script iss_peer.mjs comes from ../tools beside it
    corpus: PathBuf,
    /// A checkout of sigh/Interactive-Sudoku-Solver
    #[arg(required_unless_present = "peer_times")]
    peer: Option<PathBuf>,
    /// Reuse the peer.tsv of an earlier run. With a checkout too, ISS runs on the puzzles that it lacks
    #[arg(long, value_name = "FILE")]
    peer_times: Option<PathBuf>,
    /// Seconds for each puzzle
    #[arg(long, value_name = "S", default_value_t = FULL_CAP)]
    cap: f64,
    /// Only puzzles whose folder/name or family contains one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    filter: Vec<String>,
    /// Compare times and counters with the results.tsv of an earlier run
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
    /// Where to write results.tsv, peer.tsv and finished.svg [default: target/bench]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The Cargo profile to time; `profiling` builds sooner
    #[arg(long, value_name = "NAME", default_value = "release")]
    profile: String,
    /// Also search an unfinished puzzle for ten minutes, to see that memory stays flat
    #[arg(long)]
    soak: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { corpus, cap, filter, .. } = arguments;
    ensure!(*cap > 0.0 && *cap < 1e6, "--cap must be a number of seconds above 0");
    let out = arguments.out.clone().map_or_else(program::scratch, Ok)?;
    let earlier = arguments.compare.as_deref().map(|path| record::parse(&table::read_text(path)?)).transpose()?;
    let mut entries = puzzles::read(corpus, &out)?;
    let is_wanted = |entry: &Entry| filter.iter().any(|text| entry.name.contains(text) || entry.family.contains(text));
    entries.retain(|entry| filter.is_empty() || is_wanted(entry));
    ensure!(!entries.is_empty(), "no puzzle or family matches --filter");

    let timer = program::build("xtask", &arguments.profile)?;
    let peer_times = peer_times(arguments, &entries, &out)?;
    let mut records = Vec::new();
    for (done, entry) in entries.iter().enumerate() {
        show_progress(&format!("{done} of {}: {}", entries.len(), entry.name));
        let peer = peer_times.get(&entry.name).map_or(Peer::NotTimed, |ms| ms.map_or(Peer::TimedOut, Peer::Finished));
        let ours = timer::measure(&timer, entry, *cap)?;
        records.push(Record { name: entry.name.clone(), family: entry.family.into(), ours, peer });
    }
    show_progress("");
    std::fs::write(out.join("results.tsv"), record::write(&records))?;
    let has_variants = records.iter().any(|record| record.family != CLASSICS);
    let plotted: Vec<_> = records.iter().filter(|record| (record.family != CLASSICS) == has_variants).collect();
    plot::draw(&plotted, *cap, &out.join("finished.svg"))?;

    report::families(&records);
    report::extremes(&records);
    if let Some(earlier) = earlier {
        report::comparison(&earlier, &records);
    }
    let mut targets = targets::of_records(&records);
    let binary = filter.is_empty().then(|| program::build("ninefold", &arguments.profile)).transpose()?;
    let start_up = binary.as_deref().map(|binary| start_up(binary, &out));
    targets.push(("A whole `solve` process on an easy classic in under 5 ms", start_up.transpose()?));
    let flat = "Flat memory over a ten-minute search: at most a quarter above the peak of its first minutes (--soak)";
    targets.push((flat, if arguments.soak { soak(&timer, &entries, &records)? } else { None }));
    targets::print(&targets);
    if *cap != FULL_CAP || !filter.is_empty() {
        println!("\nThe targets are set for all puzzles and a cap of {FULL_CAP} s, so this run is only a guide.");
    }
    println!("\nWrote results.tsv, peer.tsv and finished.svg in {}", out.display());
    Ok(())
}

fn show_progress(text: &str) {
    if std::io::stderr().is_terminal() {
        eprint!("\r{text}\x1b[K");
    }
}

fn peer_times(arguments: &Arguments, entries: &[Entry], out: &Path) -> Result<peer::Times> {
    let mut text = arguments.peer_times.as_deref().map(table::read_text).transpose()?.unwrap_or_default();
    let saved = peer::parse(&text, arguments.cap)?;
    let lacking: Vec<_> = entries.iter().filter(|entry| !saved.contains_key(&entry.name)).collect();
    if let Some(checkout) = arguments.peer.as_deref().filter(|_| !lacking.is_empty()) {
        eprintln!("Timing ISS on {} puzzles", lacking.len());
        text += &peer::measure(&arguments.corpus.join("../tools/iss_peer.mjs"), checkout, &lacking, arguments.cap)?;
    }
    std::fs::write(out.join("peer.tsv"), &text)?;
    peer::parse(&text, arguments.cap)
}

fn start_up(binary: &Path, out: &Path) -> Result<(String, bool)> {
    let path = out.join("easy.txt");
    std::fs::write(&path, EASY_CLASSIC)?;
    let mut best = f64::INFINITY;
    for _ in 0..20 {
        best = best.min(program::succeed(std::process::Command::new(binary).arg("solve").arg(&path))?.wall_ms);
    }
    Ok((format!("{best:.1} ms"), best < 5.0))
}

/// Takes the time-outs in order of memory, until one outlasts the ten minutes.
fn soak(timer: &Path, entries: &[Entry], records: &[Record]) -> Result<Option<(String, bool)>> {
    let mut open: Vec<_> = entries.iter().zip(records).filter(|pair| pair.1.ours.finished().is_none()).collect();
    open.sort_by(|a, b| b.1.ours.megabytes.total_cmp(&a.1.ours.megabytes));
    for (entry, _) in open {
        let unfinished = |cap| {
            let timing = timer::measure(timer, entry, cap).context("in the long search")?;
            anyhow::Ok(timing.finished().is_none().then_some(timing.megabytes))
        };
        if let Some(early) = unfinished(120.0)?
            && let Some(late) = unfinished(600.0)?
        {
            let measured = format!("{early:.0} MB at 2 minutes, {late:.0} MB at 10, on {}", entry.name);
            return Ok(Some((measured, late <= early * 1.25)));
        }
    }
    Ok(None)
}
