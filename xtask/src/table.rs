//! A corpus folder's `expected.tsv`.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// One puzzle and its expected answer.
#[derive(Debug, Default)]
pub struct Row {
    pub file: String,
    /// A number, `2+` or `?`.
    pub solutions: String,
    pub solution: Option<Vec<i64>>,
    /// ISS's names for its rules, where the folder lists them.
    pub constraint_types: Vec<String>,
}

pub fn read_text(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The folder's files of one kind, in order.
pub fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    Ok(paths)
}

pub fn read(folder: &Path) -> Result<Vec<Row>> {
    let path = folder.join("expected.tsv");
    parse(&read_text(&path)?).with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<Vec<Row>> {
    let mut lines = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = lines.next().unwrap_or_default();
    for name in ["file", "solutions", "solution"] {
        ensure!(header.contains(&name), "there is no column `{name}`");
    }
    let row = |fields: Vec<&str>| {
        let field = |name| header.iter().zip(&fields).find(|entry| *entry.0 == name).map_or("", |entry| entry.1);
        Ok(Row {
            file: field("file").into(),
            solutions: field("solutions").into(),
            solution: grid(field("solution")).with_context(|| format!("the solution of {}", field("file")))?,
            constraint_types: field("constraint_types").split_terminator(',').map(String::from).collect(),
        })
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
