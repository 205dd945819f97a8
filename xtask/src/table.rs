//! A corpus folder's `expected.tsv`.

use anyhow::{Context, Result};
use std::path::Path;

/// One puzzle and its expected answer.
pub struct Row {
    pub file: String,
    /// A number, `2+` or `?`.
    pub solutions: String,
    pub solution: Option<Vec<i64>>,
}

pub fn read(folder: &Path) -> Result<Vec<Row>> {
    let path = folder.join("expected.tsv");
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut lines = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = lines.next().unwrap_or_default();
    let column = |name| {
        let position = header.iter().position(|&heading| heading == name);
        position.with_context(|| format!("{} has no column `{name}`", path.display()))
    };
    let columns = [column("file")?, column("solutions")?, column("solution")?];
    let row = |fields: Vec<&str>| {
        let [file, solutions, solution] = columns.map(|column| fields.get(column).copied().unwrap_or(""));
        let solution = grid(solution).with_context(|| format!("{}: the solution of {file}", path.display()))?;
        Ok(Row { file: file.into(), solutions: solutions.into(), solution })
    };
    lines.filter(|fields| fields != &[""]).map(row).collect()
}

/// Digits that are run together or separated by commas. An empty text is no grid.
pub fn grid(text: &str) -> Result<Option<Vec<i64>>> {
    let digits: Result<Vec<_>, _> = if text.contains(',') {
        text.split(',').map(str::parse).collect()
    } else {
        text.chars().map(|digit| digit.to_string().parse()).collect()
    };
    Ok(Some(digits.context("not a list of digits")?).filter(|digits| !digits.is_empty()))
}
