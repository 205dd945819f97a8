//! Words for people that several commands share.

use crate::console::{CONSOLE, Style::*};
use crate::task::Job;
pub use ninefold_core::internal::counted;
use ninefold_core::{Breach, Cell, Input};
use std::time::Duration;

/// The most cells or breaches to list. JSON has them all.
const MOST_LISTED: usize = 25;
/// Lines are broken at this many characters.
const WIDTH: usize = 100;
/// So many characters of a link stand for it.
const LINK_START: usize = 60;

/// The file, or the start of the link, with the line for one of a list.
pub fn origin(job: &Job) -> String {
    let file = if job.file.contains("://") { ninefold_formats::cut(&job.file, LINK_START) } else { job.file.clone() };
    let failed_line = || Some(job.input.as_ref().err()?.diagnostics()[0].position()?.0);
    job.line().or_else(failed_line).map_or(printable(&file), |line| format!("{}:{line}", printable(&file)))
}

/// Words joined into indented lines of moderate length, the first of which starts with `lead`.
pub fn wrapped(lead: &str, words: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    filled(lead.to_owned(), 2, words)
}

/// The words after `start`, on as many lines as they need. The further lines have this indent.
pub fn filled(start: String, indent: usize, words: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut lines = vec![start];
    for word in words.into_iter().map(|word| word.to_string()) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(" ".repeat(indent) + &word),
        }
    }
    lines
}

/// Text from a puzzle must not be able to command the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1000.0),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{seconds:.1} s"),
    }
}

pub fn stop_cause() -> &'static str {
    if CONSOLE.is_interrupted() { "interrupted" } else { "out of time" }
}

pub fn listed(cells: &[Cell]) -> String {
    let mut names: Vec<_> = cells.iter().take(MOST_LISTED).map(Cell::to_string).collect();
    names.extend((cells.len() > MOST_LISTED).then(|| format!("and {} more", cells.len() - MOST_LISTED)));
    names.join(" ")
}

pub fn breaches(breaches: &[Breach]) -> Vec<String> {
    let mut lines = Vec::new();
    for breach in breaches.iter().take(MOST_LISTED) {
        let place = breach.line().map_or(String::new(), |line| format!(" (line {line})"));
        let rule = CONSOLE.paint(breach.rule(), Heading);
        lines.push(format!("  {rule}{place}: {}", printable(breach.message())));
        match breach.cells() {
            [] => {}
            cells if cells.len() > MOST_LISTED => lines.push(format!("    across {} cells", cells.len())),
            cells => lines.push(format!("    at {}", listed(cells))),
        }
    }
    lines.extend((breaches.len() > MOST_LISTED).then(|| format!("  and {} more", breaches.len() - MOST_LISTED)));
    lines
}

/// What an import inferred or lost.
pub fn reading(input: &Input) -> Vec<String> {
    let misread = "this result is about these rules, which Ninefold may have misread from a drawing and its text:";
    let left_out = "this result leaves out what the import could not read:";
    let lists = [("inferred", misread, input.recognised()), ("unread", left_out, input.unread())];
    let mut lines = Vec::new();
    for (word, heading, rules) in lists.into_iter().filter(|(_, _, rules)| !rules.is_empty()) {
        lines.push(Doubtful.says(word, heading));
        lines.extend(rules.iter().map(|rule| format!("  - {}", printable(rule))));
    }
    lines
}
