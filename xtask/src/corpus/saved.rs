//! Puzzles that hold their setter's solution, but perhaps rules too that no reader can know.

use super::cases::{Case, Expected, Source};
use super::judge::{Mark, Marked};
use crate::program;
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// A puzzle is right if it opens, draws, stores this solution and accepts it.
pub fn run(binary: &Path, case: &Case, timeout: f64) -> Result<Vec<Marked>> {
    let (Source::File(file), [(name, Expected::Saved(digits))]) = (&case.source, &case.puzzles[..]) else {
        bail!("this case has no saved solution");
    };
    let ask = |command: &str, more: &[&str], input: &str| -> Result<Value> {
        let mut run = Command::new(binary);
        run.arg(command).arg(file).args(more).args(["--json", "--timeout", &timeout.to_string()]);
        let mut child = run.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        // A program that refuses the puzzle never reads its input.
        drop(child.stdin.take().context("no input")?.write_all(input.as_bytes()));
        Ok(program::json_lines(&child.wait_with_output()?.stdout).pop().unwrap_or_default())
    };
    let written = |separator| digits.iter().map(i64::to_string).collect::<Vec<_>>().join(separator);
    let (drawn, converted) = (ask("convert", &["--to", "svg"], "")?, ask("convert", &["--to", "nine"], "")?);
    let checked = ask("check", &["-"], &serde_json::json!({ "digits": digits }).to_string())?;
    let is_stored =
        |nine: &str| ["", ","].iter().any(|between| nine.contains(&format!("solution: \"{}\"", written(between))));
    let (mark, detail) = match (drawn["error"].as_str(), drawn["svg"].as_str(), converted["nine"].as_str()) {
        (Some(error), ..) => (Mark::Refused, error.to_owned()),
        (_, None, _) | (.., None) if drawn.is_null() => (Mark::Wrong, "the program gave no result".into()),
        (_, None, _) | (.., None) => (Mark::TimedOut, String::new()),
        (.., Some(nine)) if !is_stored(nine) => (Mark::Wrong, "does not store the saved solution".into()),
        _ if checked["ok"] == true => (Mark::Right, String::new()),
        _ if checked["ok"] == false => {
            (Mark::Wrong, format!("refuses the saved solution: {}", checked["broken"][0]["message"]))
        }
        _ if checked["error"].is_string() || checked.is_null() => (Mark::Wrong, format!("cannot check it: {checked}")),
        _ => (Mark::TimedOut, String::new()),
    };
    Ok(vec![Marked { name: name.clone(), mark, detail }])
}
