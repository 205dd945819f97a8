//! A corpus folder's `expected.tsv`, and our corrections to it.

use anyhow::{Context, Result, ensure};
use std::path::Path;

/// Counts that the corpus has wrong: the file, the count that it lists, the right count, and the reason.
const CORRECTIONS: &str = include_str!("../corrections.tsv");

/// One puzzle and its expected answer.
#[derive(Debug, Default)]
pub struct Row {
    pub file: String,
    /// A number, `2+` or `?`.
    pub solutions: String,
    pub solution: Option<Vec<i64>>,
    /// ISS's names for its rules, where the folder lists them.
    pub constraint_types: Vec<String>,
    /// What the CP-SAT reference took when the corpus was made.
    pub cpsat_ms: Option<f64>,
    /// If `solutions` is not what the corpus lists, a sentence that says so and why.
    pub correction: Option<String>,
}

pub fn read_text(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read(folder: &Path) -> Result<Vec<Row>> {
    let path = folder.join("expected.tsv");
    let mut rows = parse(&read_text(&path)?).with_context(|| path.display().to_string())?;
    correct(&mut rows, folder, CORRECTIONS)?;
    Ok(rows)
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
            cpsat_ms: field("cpsat_ms").parse().ok(),
            correction: None,
        })
    };
    lines.filter(|fields| fields != &[""]).map(row).collect()
}

/// A correction holds only against the count that it was written for, so that it cannot hide a later change.
fn correct(rows: &mut [Row], folder: &Path, corrections: &str) -> Result<()> {
    for line in corrections.lines().skip(1) {
        let fields: Option<[&str; 4]> = line.split('\t').collect::<Vec<_>>().try_into().ok();
        let [file, listed, right, reason] = fields.with_context(|| format!("a correction needs 4 fields: {line}"))?;
        ensure!(right.parse::<u64>().is_ok(), "the correction of {file} must give an exact count");
        let Some(row) = rows.iter_mut().find(|row| folder.join(&row.file).ends_with(file)) else { continue };
        ensure!(row.solutions == listed, "{file} is no longer listed as {listed}: update xtask/corrections.tsv");
        (row.solutions, row.solution) = (right.into(), None);
        row.correction = Some(format!("{file} is checked against {right} solutions, not {listed}. {reason}"));
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    fn corrected(folder: &str, correction: &str) -> Result<Vec<Row>> {
        let mut rows = parse("file\tsolutions\tsolution\na\t1\t12\nb\t1\t21\n")?;
        correct(&mut rows, Path::new(folder), &format!("heading\n{correction}\n"))?;
        Ok(rows)
    }

    #[test]
    fn a_correction_replaces_one_count_in_one_folder() {
        let counts = |folder| corrected(folder, "iss/b\t1\t7\tWhy.").unwrap().into_iter().map(|row| row.solutions);
        assert!(counts("corpus/iss").eq(["1", "7"]) && counts("corpus/index").eq(["1", "1"]));
    }

    #[test]
    fn a_stale_or_vague_correction_is_refused() {
        for correction in ["iss/b\t2\t7\tWhy.", "iss/b\t1\t2+\tWhy.", "iss/b\t1\t7"] {
            assert!(corrected("corpus/iss", correction).is_err(), "{correction}");
        }
    }
}
