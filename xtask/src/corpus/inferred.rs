//! SudokuPad puzzles, whose rules are inferred from a drawing and may be partly unread.

use super::cases::{Case, Expected, Source};
use super::judge::{Mark, Marked};
use crate::{program, table};
use anyhow::{Result, bail};
use serde_json::Value;
use std::path::Path;
use std::process::{Command, Stdio};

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

/// A puzzle is right if it opens and draws, and either lists something as unread or is unique, to any stored solution.
pub fn run(binary: &Path, case: &Case, timeout: f64) -> Result<Vec<Marked>> {
    let (Source::File(file), [(name, _)]) = (&case.source, &case.puzzles[..]) else { bail!("this case is no file") };
    let ask = |arguments: &[&str]| -> Result<Value> {
        let mut command = Command::new(binary);
        command.args(arguments).arg(file).args(["--json", "--timeout", &timeout.to_string()]).stderr(Stdio::null());
        Ok(program::json_lines(&command.output()?.stdout).pop().unwrap_or_default())
    };
    let drawn = ask(&["convert", "--to", "svg"])?;
    let (mark, detail) = match drawn["error"].as_str() {
        Some(error) => (Mark::Refused, error.to_owned()),
        None if drawn.is_null() => (Mark::Wrong, "the program gave no result".to_owned()),
        None if !drawn["svg"].is_string() => (Mark::TimedOut, String::new()),
        None if drawn["unread"].is_array() => (Mark::Right, String::new()),
        None => {
            let solved = ask(&["solve", "--threads", "1"])?;
            match solved["verdict"].as_str() {
                Some("unique") if solved["matches_stored"] != false => (Mark::Right, String::new()),
                Some("unknown") => (Mark::TimedOut, String::new()),
                _ => (Mark::Wrong, format!("has nothing unread, but its verdict is {}", solved["verdict"])),
            }
        }
    };
    Ok(vec![Marked { name: name.clone(), mark, detail }])
}
