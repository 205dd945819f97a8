//! Running the program on inputs past its limits, between them, and at ten times the usual size.

mod cases;

use crate::program::{self, Measured};
use crate::table;
use anyhow::{Result, ensure};
use cases::{Case, Expected};
use std::path::Path;

const MOST_CPU_MS: f64 = 5000.0;
/// What ten times the job may cost. A quadratic step would cost a hundred times as much.
const MOST_GROWTH: f64 = 25.0;
/// Less time than this is mostly the start of the process, and noise.
const LEAST_CPU_MS: f64 = 5.0;
/// A refusal is a message, and not the input again.
const LONGEST_LINE: usize = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only the cases whose names hold one of these
    only: Vec<String>,
    #[command(flatten)]
    program: program::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut cases = cases::parse(&table::read_text(&program::workspace().join("xtask/limits.txt"))?)?;
    cases.retain(|case| arguments.only.is_empty() || arguments.only.iter().any(|part| case.name.contains(part)));
    ensure!(!cases.is_empty(), "no case has such a name");
    let binary = arguments.program.find_or_build()?;
    println!("| Input | CPU ms | MB | Outcome |\n|---|--:|--:|---|");
    let mut failures = 0;
    for case in &cases {
        let sizes = if let Expected::Grows(size) = case.expected { vec![size, 10 * size] } else { vec![0] };
        let runs = sizes.into_iter().map(|size| measure(&binary, case, size)).collect::<Result<Vec<_>>>()?;
        let figures = |of: fn(&Measured) -> f64| Vec::from_iter(runs.iter().map(|run| format!("{:.0}", of(run))));
        let (time, memory) = (figures(|run| run.cpu_ms).join(" → "), figures(|run| run.megabytes).join(" → "));
        let last = &runs[runs.len() - 1];
        let fault = fault(&case.expected, &runs[0], last);
        failures += usize::from(fault.is_some());
        let fault = fault.map_or(String::new(), |fault| format!("**{fault}**: "));
        let said = &last.output[..last.output.floor_char_boundary(100)];
        println!("| {} | {time} | {memory} | {fault}{} |", case.name, said.lines().next().unwrap_or(""));
    }
    ensure!(failures == 0, "{failures} of {} cases failed", cases.len());
    Ok(())
}

fn measure(binary: &Path, case: &Case, size: usize) -> Result<Measured> {
    let folder = tempfile::tempdir()?;
    case.write(folder.path(), size)?;
    program::measure(program::capped(binary, 7).args(&case.arguments).current_dir(folder.path()))
}

fn fault(expected: &Expected, first: &Measured, last: &Measured) -> Option<&'static str> {
    let is_refused = last.exits(2);
    let growth = (last.cpu_ms / first.cpu_ms.max(LEAST_CPU_MS)).max(last.megabytes / first.megabytes);
    match expected {
        _ if last.cpu_ms > MOST_CPU_MS => Some("too slow"),
        _ if !matches!(last.status, Some(0..=3)) => Some("crashed"),
        _ if is_refused && last.output.lines().any(|line| line.len() > LONGEST_LINE) => Some("too long a message"),
        Expected::Refused(words) if !is_refused || !last.says(&[words]) => Some("not refused as expected"),
        Expected::Loads | Expected::Grows(_) if is_refused => Some("refused"),
        Expected::Grows(_) if growth > MOST_GROWTH => Some("grows too fast"),
        _ => None,
    }
}
