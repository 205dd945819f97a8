//! OR-Tools' CP-SAT on the engine's model of a puzzle: a peer for any rules, and a second opinion on the search.

mod constraints;
mod encoding;
mod graphs;
mod proto;

use crate::program;
use anyhow::{Context, Result};
use ninefold::Puzzle;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::process::Command;

/// What a solver found out about a puzzle's digits.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Finding {
    pub verdict: String,
    /// In CPU time.
    pub ms: f64,
    /// Up to two. Each has `None` for a blank cell or a hole.
    pub solutions: Vec<Vec<Option<i64>>>,
}

impl Finding {
    pub fn finished(&self) -> Option<f64> {
        (self.verdict != "unknown").then_some(self.ms)
    }
}

/// What `solve.py` prints.
#[derive(Deserialize)]
struct Reply {
    solutions: Vec<Vec<u32>>,
    is_finished: bool,
    seconds: f64,
}

/// The time is the solver's alone, without compiling, translating or starting Python.
pub fn solve(python: &Path, path: &Path, cap: f64) -> Result<Finding> {
    let puzzle = Puzzle::open(path)?;
    let (wiring, grid) = (&puzzle.compiled.wiring, &puzzle.program.grid);
    let (translation, shown) = (constraints::translate(&puzzle.compiled.model), wiring.vars(0));
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, &translation.proto.text)?;

    let mut command = Command::new(python);
    command.args(["-c", include_str!("solve.py")]).arg(file.path()).arg(cap.to_string());
    command.args(translation.ints(&shown).iter().map(|var| var.0.to_string()));
    let ran = program::succeed(&mut command).context("CP-SAT needs a Python with ortools 9.15 or later")?;
    let reply = Reply::deserialize(ran.json()).context("CP-SAT gave no result")?;

    let digits = |bits: &Vec<u32>| {
        let domain = |var| shown.iter().position(|&own| own == var).map_or(0, |place| 1 << bits[place]);
        let digits = grid.squares().zip(wiring.settled_digits(domain));
        digits.map(|(square, digit)| digit.filter(|&digit| digit != grid.blank() && !grid.is_hole(square))).collect()
    };
    let verdict = if reply.is_finished { ["none", "unique", "multiple"][reply.solutions.len()] } else { "unknown" };
    let solutions = reply.solutions.iter().map(digits).collect();
    Ok(Finding { verdict: verdict.into(), ms: reply.seconds * 1000.0, solutions })
}
