//! The `audit` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::console::{CONSOLE, Style::*};
use crate::plain::{counted, filled, printable, stop_cause};
use crate::status::Status;
use crate::task::{Context, Task};
use indexmap::IndexSet;
use ninefold_core::{Addition, Audited, Clue, Error, Repair, Verdict};
use serde::Serialize;
use std::ffi::OsString;

/// Further repairs are only named.
const MOST_REPAIRS: usize = 8;
/// A conflict with more clues than this does not say what each forbids.
const MOST_WORDED: usize = 10;

/// Say why a puzzle is broken and what mends it, which clues it does not need, or which one more would make it unique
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
        let (redundant, additions) = (audited.redundant(), audited.additions());
        let lead = |is_empty: bool, text: &str| if is_empty { String::new() } else { format!(". {text}") };
        let (summary, details, caveat) = match audited.verdict() {
            Verdict::None => {
                let lead = match audited.repairs() {
                    [] if !audited.is_complete() => "",
                    [] => ". No change to one clue was found that mends it.",
                    [_] => ". One change mends it:",
                    _ => ". Any one of these changes mends it:",
                };
                let summary = Bad.says("none", format!("no solution ({time}){lead}"));
                let details = [repair_lines(audited), way_lines(audited), conflict_lines(audited)].concat();
                (summary, details, "there may be more repairs, and fewer clues may clash")
            }
            Verdict::Unique => {
                let lead = match redundant {
                    [] => lead(!audited.is_complete(), "It needs every clue."),
                    [_] => lead(false, "It can do without this clue:"),
                    _ => lead(false, "It can do without any one of these, though perhaps not without two:"),
                };
                let lines = redundant.iter().map(|clue| format!("  {}", heading(clue.label(), clue.line()))).collect();
                let summary = Good.says("unique", format!("exactly one solution ({time}){lead}"));
                (summary, lines, "more clues may be redundant")
            }
            Verdict::Multiple => {
                let lead = match additions.first().map(Addition::solutions) {
                    None => "",
                    Some(Some(1)) => ". One more clue would make it unique:",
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

fn place(line: Option<u32>) -> String {
    line.map_or(String::new(), |line| format!(" (line {line})"))
}

fn heading(label: &str, line: Option<u32>) -> String {
    CONSOLE.paint(&printable(label), Heading) + &place(line)
}

/// The text after a lead, on as many lines as it needs.
fn entry(lead: &str, text: &str) -> Vec<String> {
    filled(lead.into(), 4, printable(text).split_whitespace())
}

fn repair_lines(audited: &Audited) -> Vec<String> {
    let (repairs, undecided) = (audited.repairs(), audited.undecided());
    let line = |repair: &Repair| entry(" ", &format!("{}{}", repair.sentence(), place(repair.line())));
    let unique = repairs.iter().filter(|repair| repair.makes_unique()).count();
    let (worded, named) = repairs.split_at(if unique > 0 { unique } else { repairs.len() }.min(MOST_REPAIRS));
    let mut lines = Vec::from_iter(worded.iter().flat_map(line));
    if !named.is_empty() {
        let labels = Vec::from_iter(named.iter().map(Repair::label)).join(", ");
        lines.extend(entry(
            " ",
            &format!("It also has solutions after a change to any of these, as --json shows: {labels}"),
        ));
    }
    if undecided > 0 && audited.is_complete() {
        lines.push(format!(
            "  The search ended before it had judged every change to {}.",
            counted(undecided as u64, "clue")
        ));
    }
    lines
}

fn way_lines(audited: &Audited) -> Vec<String> {
    let (way, all) = (audited.short_way(), audited.steps().len());
    let lead = match way.len() {
        0 => return Vec::new(),
        told if told == all => "The way to the contradiction:".into(),
        _ => format!("The way to the contradiction has {all} steps. In short:"),
    };
    let step = |(number, _, text): (usize, _, String)| {
        let leads = std::iter::once(format!("{number:>4}.")).chain(std::iter::repeat(" ".repeat(5)));
        Vec::from_iter(
            leads.zip(text.lines()).flat_map(|(lead, line)| filled(lead, 6, printable(line).split_whitespace())),
        )
    };
    std::iter::once(lead).chain(way.into_iter().flat_map(step)).collect()
}

/// A line for each clue, except that rows, columns and boxes share one. Many clues are only named.
fn conflict_lines(audited: &Audited) -> Vec<String> {
    let (houses, others): (Vec<&Clue>, Vec<&Clue>) = audited.conflict().iter().partition(|clue| clue.is_line);
    let each = if audited.is_complete() { ", and none can be left off the list" } else { "" };
    let listed =
        |clues: &[&Clue]| Vec::from_iter(IndexSet::<&str>::from_iter(clues.iter().map(|it| name(it)))).join(", ");
    if others.len() > MOST_WORDED {
        let (placed, general): (Vec<&Clue>, Vec<&Clue>) =
            others.iter().partition(|clue| clue.name().is_some() && !clue.cells().is_empty());
        let rules = if houses.is_empty() && general.is_empty() { "" } else { " under the rules" };
        return [
            vec![format!("These cannot all hold{rules}{each}:")],
            filled(" ".into(), 2, printable(&listed(&placed)).split(' ')),
        ]
        .concat();
    }
    let mut lines =
        Vec::from_iter(audited.conflict().first().map(|_| format!("One of these always goes wrong{each}:")));
    for clue in others {
        let forbids = clue.forbids().unwrap_or_default();
        let lead = if forbids.starts_with(name(clue)) && clue.cells().is_empty() {
            " ".into()
        } else {
            format!("  {}:", heading(name(clue), clue.line()))
        };
        lines.extend(entry(&lead, forbids));
    }
    if !houses.is_empty() {
        lines.extend(filled("  a digit repeats in".into(), 4, listed(&houses).split_inclusive(',').map(str::trim)));
    }
    lines
}

fn name(clue: &Clue) -> &str {
    clue.name().unwrap_or(clue.label())
}

fn addition_line(addition: &Addition) -> String {
    let label = printable(addition.label());
    match addition.solutions() {
        Some(1) => format!("  {label}, which makes it unique"),
        Some(left) => format!("  {label}, which leaves {}", counted(left, "solution")),
        None => format!("  {label}, which leaves too many solutions to count"),
    }
}
