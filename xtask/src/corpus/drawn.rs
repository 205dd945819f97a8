//! SudokuPad's and Sudoku Maker's puzzles, which may have rules that no reader can know.

use super::cases::{Case, Expected, Source};
use super::judge::{self, Mark, Marked};
use crate::{program, table};
use anyhow::{Result, bail};
use serde_json::{Value, json};
use std::path::Path;

/// Runs a command on the puzzle, with this on standard input.
type Ask<'a> = &'a dyn Fn(&str, &str) -> Result<Value>;

/// The table's solutions cover a whole canvas, so each puzzle is judged by the one that it stores.
pub fn cases(folder: &Path) -> Result<Vec<Case>> {
    let table = table::read_text(&folder.join("expected.tsv"))?;
    let case = |file: &str| Case {
        source: Source::File(folder.join(file)),
        digits_only: false,
        puzzles: vec![(format!("sudokupad/{file}"), Expected::Unique(None))],
    };
    Ok(table.lines().skip(1).filter_map(|line| Some(case(line.split_once('\t')?.0))).collect())
}

/// A puzzle must open and draw. It must then accept its saved solution, if the corpus has that. Otherwise it either
/// lists something as unread or is unique, to any solution that it stores.
pub fn run(binary: &Path, case: &Case, timeout: f64) -> Result<Vec<Marked>> {
    let (Source::File(file), [(name, expected)]) = (&case.source, &case.puzzles[..]) else {
        bail!("this case is no file")
    };
    let ask = |arguments: &str, input: &str| {
        let mut command = program::asking(binary, &format!("{arguments} --timeout {timeout}"));
        command.arg(file).args((!input.is_empty()).then_some("-"));
        Ok(judge::output(&mut command, input, timeout)?.0.pop().unwrap_or_default())
    };
    let drawn = ask("convert --to svg", "")?;
    let (mark, detail) = match (drawn["error"].as_str(), expected) {
        (Some(error), _) => (Mark::Refused, error.to_owned()),
        _ if drawn.is_null() => (Mark::Wrong, "the program gave no result".to_owned()),
        _ if !drawn["svg"].is_string() => (Mark::TimedOut, String::new()),
        (_, Expected::Saved(digits)) => accepts(&ask, digits)?,
        _ if drawn["unread"].is_array() => (Mark::Right, String::new()),
        _ => match ask("solve --threads 1", "")? {
            solved if solved["verdict"] == "unique" && solved["matches_stored"] != false => {
                (Mark::Right, String::new())
            }
            solved if solved["verdict"] == "unknown" => (Mark::TimedOut, String::new()),
            solved => (Mark::Wrong, format!("has nothing unread, but its verdict is {}", solved["verdict"])),
        },
    };
    Ok(vec![Marked { name: name.clone(), mark, detail }])
}

fn accepts(ask: Ask, digits: &[i64]) -> Result<(Mark, String)> {
    let stored =
        |separator| format!("solution: \"{}\"", Vec::from_iter(digits.iter().map(i64::to_string)).join(separator));
    let checked = ask("check", &json!({ "digits": digits }).to_string())?;
    Ok(match ask("convert --to nine", "")?["nine"].as_str() {
        None => (Mark::TimedOut, String::new()),
        Some(nine) if !nine.contains(&stored("")) && !nine.contains(&stored(",")) => {
            (Mark::Wrong, "does not store the saved solution".into())
        }
        _ if checked["ok"] == true => (Mark::Right, String::new()),
        _ if checked["ok"] == false => {
            (Mark::Wrong, format!("refuses the saved solution: {}", checked["broken"][0]["message"]))
        }
        _ if checked["error"].is_string() || checked.is_null() => (Mark::Wrong, format!("cannot check it: {checked}")),
        _ => (Mark::TimedOut, String::new()),
    })
}
