//! The `audit` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::console::{CONSOLE, Style::*};
use crate::plain::{counted, printable, stop_cause, wrapped};
use crate::status::Status;
use crate::task::{Context, Task};
use ninefold_core::{Addition, Audited, Clue, Error, Verdict};
use serde::Serialize;
use std::ffi::OsString;

/// Say why a puzzle is broken, which clues it does not need, or which one more would make it unique
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Audit {
    /// The puzzle
    file: OsString,
    #[command(flatten)]
    search: Search,
}

impl Task for Audit {
    type Found = Audited;
    const HAS_HEADING: bool = true;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (std::slice::from_ref(&self.file), &self.search)
    }

    fn run(&self, context: &Context) -> Result<Audited, Error> {
        context.puzzle.audit(&context.options())
    }

    fn status(&self, audited: &Audited) -> Status {
        Status::of(audited.is_complete().then_some(audited.verdict() == Verdict::Unique))
    }

    fn json(&self, found: Option<&Audited>) -> impl Serialize {
        found.cloned().unwrap_or_default()
    }

    fn plain(&self, audited: &Audited, _: &Context, time: &str) -> Vec<String> {
        let (conflict, redundant, additions) = (audited.conflict(), audited.redundant(), audited.additions());
        let lead = |is_empty: bool, text: &str| if is_empty { String::new() } else { format!(". {text}") };
        let (summary, details, caveat) = match audited.verdict() {
            Verdict::None => {
                let each = if audited.is_complete() { ", and none can be left off the list" } else { "" };
                let lead = lead(conflict.is_empty(), &format!("One of these always goes wrong{each}:"));
                let summary = Bad.says("none", format!("no solution ({time}){lead}"));
                (summary, conflict_lines(conflict), "fewer clues may clash")
            }
            Verdict::Unique => {
                let lead = match redundant {
                    [] => lead(!audited.is_complete(), "It needs every clue."),
                    [_] => lead(false, "It can do without this clue:"),
                    _ => lead(false, "It can do without any one of these, though perhaps not without two:"),
                };
                let lines = redundant.iter().map(|clue| format!("  {}", heading(clue))).collect();
                let summary = Good.says("unique", format!("exactly one solution ({time}){lead}"));
                (summary, lines, "more clues may be redundant")
            }
            Verdict::Multiple => {
                let lead = match additions.first().map(Addition::solutions) {
                    None => "",
                    Some(Some(1)) => ". Any one of these would make it unique:",
                    Some(_) => ". No single clue was found that makes it unique. These help most:",
                };
                let summary = Doubtful.says("multiple", format!("more than one solution ({time}){lead}"));
                (summary, additions.iter().map(addition_line).collect(), "other clues may help more")
            }
            _ => {
                let meaning = format!("{} after {time}, before the solutions were known", stop_cause());
                return vec![Doubtful.says("unknown", meaning)];
            }
        };
        let unfinished =
            (!audited.is_complete()).then(|| Doubtful.says("incomplete", format!("{}; {caveat}", stop_cause())));
        std::iter::once(summary).chain(details).chain(unfinished).collect()
    }
}

fn heading(clue: &Clue) -> String {
    let place = clue.line().map_or(String::new(), |line| format!(" (line {line})"));
    format!("{}{place}", CONSOLE.paint(&printable(clue.label()), Heading))
}

/// A line for each clue, except that rows, columns and boxes share one.
fn conflict_lines(conflict: &[Clue]) -> Vec<String> {
    let (houses, others): (Vec<&Clue>, Vec<&Clue>) = conflict.iter().partition(|clue| clue.is_line);
    let line = |clue: &Clue| format!("  {}: {}", heading(clue), printable(clue.forbids().unwrap_or_default()));
    let mut lines: Vec<String> = others.into_iter().map(line).collect();
    if !houses.is_empty() {
        let labels = houses.iter().map(|house| house.label()).collect::<Vec<_>>().join(", ");
        lines.extend(wrapped("  a digit repeats in", labels.split_inclusive(',').map(str::trim)));
    }
    lines
}

fn addition_line(addition: &Addition) -> String {
    match addition.solutions() {
        Some(1) => format!("  {}", addition.label()),
        Some(left) => format!("  {}, which leaves {}", addition.label(), counted(left, "solution")),
        None => format!("  {}, which leaves too many solutions to count", addition.label()),
    }
}
