//! Running the program on a case, and marking what it says.

use super::cases::{Case, Expected, Source};
use crate::program;
use anyhow::{Context, Result};
use serde_json::Value;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// How long the program may overrun its own time-out before it counts as hung, which is wrong.
const OVERRUN_SECONDS: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Right,
    /// A false answer, an internal error, a crash or a hang.
    Wrong,
    Refused,
    TimedOut,
}

pub struct Marked {
    pub name: String,
    pub mark: Mark,
    pub detail: String,
}

pub fn run(binary: &Path, case: &Case, timeout: f64) -> Result<Vec<Marked>> {
    let limit = case.puzzles.iter().filter_map(|(_, expected)| expected.count_limit()).max();
    let command = limit.map_or("solve".into(), |limit| format!("count --limit {limit}"));
    let layers = if case.digits_only { "--on digits" } else { "" };
    let (file, input) = match &case.source {
        Source::File(path) => (path.as_path(), ""),
        Source::Text(text) => (Path::new("-"), text.as_str()),
    };
    let mut command = program::asking(binary, &format!("{command} {layers} --threads 1 --timeout {timeout}"));
    let (lines, ending) = output(command.arg(file), input, timeout * case.puzzles.len() as f64)?;
    let marked = |(position, (name, expected)): (usize, &(String, Expected))| {
        let (mark, detail) = if lines.len() == case.puzzles.len() {
            mark(expected, &lines[position])
        } else {
            (Mark::Wrong, format!("{} results for {} puzzles; {ending}", lines.len(), case.puzzles.len()))
        };
        Marked { name: name.clone(), mark, detail }
    };
    Ok(case.puzzles.iter().enumerate().map(marked).collect())
}

/// The program's lines, and how it ended.
pub fn output(command: &mut Command, input: &str, seconds: f64) -> Result<(Vec<Value>, String)> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let mut child = command.stdin(file).stdout(Stdio::piped()).spawn().context("cannot run the program")?;
    let (stdout, (sender, receiver)) = (child.stdout.take().context("no output")?, mpsc::channel());
    std::thread::spawn(move || sender.send(std::io::read_to_string(stdout)));
    let Ok(text) = receiver.recv_timeout(Duration::from_secs_f64(seconds + OVERRUN_SECONDS)) else {
        child.kill()?;
        child.wait()?;
        return Ok((Vec::new(), "it ignored its time-out".into()));
    };
    Ok((text?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect(), child.wait()?.to_string()))
}

fn mark(expected: &Expected, line: &Value) -> (Mark, String) {
    if let Some(error) = line["error"].as_str() {
        let mark = match expected {
            _ if error.contains("internal error") => Mark::Wrong,
            Expected::Error => Mark::Right,
            _ => Mark::Refused,
        };
        return (mark, error.lines().next().unwrap_or("").chars().take(300).collect());
    }
    let digits = program::digits(line);
    let (found, complete) = match line["verdict"].as_str() {
        Some("none") => (0, true),
        Some("unique") => (1, true),
        Some("multiple") => (2, false),
        Some(_) => (u64::from(!digits.is_empty()), false),
        None => (line["count"].as_u64().unwrap_or(0), line["complete"] == true),
    };
    let exactly = |count| match complete {
        true if found == count => Mark::Right,
        false if found <= count => Mark::TimedOut,
        _ => Mark::Wrong,
    };
    let mark = match expected {
        Expected::Error if complete || found > 0 => Mark::Wrong,
        Expected::Unique(Some(solution)) if found == 1 && *solution != digits => {
            return (Mark::Wrong, "found a solution other than the expected one".into());
        }
        Expected::Unique(_) => exactly(1),
        Expected::Count(count) => exactly(*count),
        Expected::Several | Expected::Told(_) | Expected::Anything if found >= 2 => Mark::Right,
        Expected::Told(solution) if complete && line["recognised"].is_array() && *solution == digits => Mark::Right,
        Expected::Several | Expected::Told(_) if complete => Mark::Wrong,
        Expected::Anything if complete => Mark::Right,
        _ => Mark::TimedOut,
    };
    let wanted = match expected {
        Expected::Unique(_) => "1".into(),
        Expected::Count(count) => count.to_string(),
        Expected::Several | Expected::Told(_) => "several".into(),
        Expected::Anything | Expected::Saved(_) => "any number".into(),
        Expected::Error => "an error".into(),
    };
    (mark, format!("(expected {wanted}, found {}{found})", if complete { "" } else { "at least " }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn only_a_proved_and_matching_answer_is_right() {
        let unique = || Expected::Unique(Some(vec![1, 2]));
        let cases = [
            (unique(), json!({"verdict": "unique", "digits": [1, 2]}), Mark::Right),
            (unique(), json!({"verdict": "unique", "digits": [2, 1]}), Mark::Wrong),
            (unique(), json!({"verdict": "unknown", "digits": [1, 2]}), Mark::TimedOut),
            (unique(), json!({"verdict": "unknown", "digits": [2, 1]}), Mark::Wrong),
            (unique(), json!({"verdict": "multiple", "digits": [1, 2]}), Mark::Wrong),
            (unique(), json!({"verdict": "none"}), Mark::Wrong),
            (unique(), json!({"error": "no such rule"}), Mark::Refused),
            (Expected::Count(0), json!({"verdict": "none"}), Mark::Right),
            (Expected::Count(0), json!({"verdict": "unknown", "digits": [1]}), Mark::Wrong),
            (Expected::Count(4), json!({"count": 4, "complete": true}), Mark::Right),
            (Expected::Count(4), json!({"count": 4, "complete": false}), Mark::TimedOut),
            (Expected::Count(4), json!({"count": 5, "complete": false}), Mark::Wrong),
            (Expected::Count(4), json!({"count": 3, "complete": true}), Mark::Wrong),
            (Expected::Several, json!({"count": 2, "complete": false}), Mark::Right),
            (Expected::Several, json!({"count": 1, "complete": true}), Mark::Wrong),
            (Expected::Told(vec![1]), json!({"verdict": "unique", "digits": [1], "recognised": ["x"]}), Mark::Right),
            (Expected::Told(vec![1]), json!({"verdict": "unique", "digits": [2], "recognised": ["x"]}), Mark::Wrong),
            (Expected::Told(vec![1]), json!({"verdict": "unique", "digits": [1]}), Mark::Wrong),
            (Expected::Error, json!({"error": "off the grid"}), Mark::Right),
            (Expected::Error, json!({"error": "internal error: x"}), Mark::Wrong),
            (Expected::Error, json!({"verdict": "none"}), Mark::Wrong),
        ];
        for (expected, line, wanted) in cases {
            assert_eq!(mark(&expected, &line).0, wanted, "{expected:?} against {line}");
        }
    }
}
