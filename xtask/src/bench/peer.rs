//! The peer's times, in the format that iss_peer.mjs prints: file, status, solutions, guesses, milliseconds.

use super::puzzles::Entry;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

/// The peer's milliseconds for each puzzle, or `None` if it did not finish within the cap.
pub type Times = BTreeMap<String, Option<f64>>;

/// Runs the script, and gives what it printed.
pub fn measure(script: &Path, checkout: &Path, entries: &[&Entry], cap: f64) -> Result<String> {
    let mut command = Command::new("node");
    command.args([script, checkout]).arg(cap.to_string()).args(entries.iter().map(|entry| &entry.path));
    Ok(crate::program::succeed(&mut command)?.output)
}

/// A time-out under a shorter cap than this one says nothing, and is left out.
pub fn parse(text: &str, cap: f64) -> Result<Times> {
    let mut times = Times::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        let [file, status @ ("ok" | "timeout"), _, _, ms] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("this is not a line of iss_peer.mjs: {line}");
        };
        let ms: f64 = ms.parse().with_context(|| format!("`{ms}` is not a time"))?;
        let folders: Vec<_> = file.split(['/', '\\']).collect();
        let name = folders[folders.len().saturating_sub(2)..].join("/");
        let in_time = ms < cap * 1000.0;
        if status == "ok" || !in_time {
            times.insert(name, in_time.then_some(ms));
        }
    }
    Ok(times)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_times_are_held_to_the_cap_of_this_run() {
        let saved =
            "x/iss/a\tok\t1\t0\t5\niss/b\tok\t1\t0\t3000\niss/c\ttimeout\t0\t9\t2001\niss/d\ttimeout\t0\t9\t1001\n";
        let expected = [("iss/a", Some(5.0)), ("iss/b", None), ("iss/c", None)];
        assert_eq!(parse(saved, 2.0).unwrap(), expected.map(|(name, ms)| (name.to_owned(), ms)).into());
        assert!(parse("file\tfamily\tverdict\n", 2.0).is_err());
    }
}
