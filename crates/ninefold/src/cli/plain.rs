//! Results in words, for people.

use crate::console::{CONSOLE, Style};
use crate::picture;
use crate::task::{Goal, Job, Outcome};
use ninefold::{Breach, Cell, Checked, Counted, LayerStatus, Puzzle, Solved, Verdict};
use std::time::Duration;

/// The most cells or breaches to list. JSON has them all.
const MOST_LISTED: usize = 25;

/// All that standard output says about one puzzle. In a batch, it starts with where the puzzle came from.
pub fn text(job: &Job, goal: &Goal, outcome: &Outcome, alone: bool, time: Duration) -> String {
    let time = duration(time);
    let mut lines = match outcome {
        Outcome::Converted(text) => return converted(text, job.unread()),
        Outcome::Solved(puzzle, found) => solved(puzzle, found, &time),
        Outcome::Counted(found) => vec![count(found, &time)],
        Outcome::Checked(found) => checked(found),
        Outcome::Unstarted => vec![verdict("unknown", Style::Doubtful, &format!("{} while compiling", stop_cause()))],
        // The full diagnostic goes to standard error.
        Outcome::Failed(_) | Outcome::Refused(..) if alone => return String::new(),
        Outcome::Failed(error) => vec![verdict("error", Style::Bad, &printable(error.diagnostics()[0].message()))],
        Outcome::Refused(cause, _) => vec![verdict("error", Style::Bad, cause)],
    };
    if !job.unread().is_empty() {
        lines.push(verdict("unread", Style::Doubtful, "this result leaves out what the import could not read:"));
        lines.extend(job.unread().iter().map(|rule| format!("  - {}", printable(rule))));
    }
    match goal {
        _ if alone => {}
        Goal::Solve => {
            lines.insert(0, CONSOLE.paint(&origin(job), Style::Heading));
            lines.push(String::new());
        }
        _ => lines[0].insert_str(0, &format!("{}: ", origin(job))),
    }
    lines.join("\n") + "\n"
}

/// The file, or the start of the link, with the line for one of a list.
pub fn origin(job: &Job) -> String {
    let is_long_link = job.file.contains("://") && job.file.len() > 60;
    let file = if is_long_link { job.file.chars().take(60).chain(['…']).collect() } else { job.file.clone() };
    let failed_line = || Some(job.input.as_ref().err()?.diagnostics()[0].position()?.0);
    job.line().or_else(failed_line).map_or(printable(&file), |line| format!("{}:{line}", printable(&file)))
}

/// "1 solution", "2 solutions".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The solution code, but only if every solution has it.
pub fn settled_code(solved: &Solved) -> Option<&str> {
    solved.layers().find(|&layer| layer == ("digits", LayerStatus::Settled))?;
    solved.solutions().first()?.code()
}

/// Words joined into indented lines of moderate length, the first of which starts with `lead`.
pub fn wrapped(lead: &str, words: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut lines = vec![lead.to_owned()];
    for word in words.into_iter().map(|word| word.to_string()) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < 100 => *line += &format!(" {word}"),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines
}

/// Text from a puzzle must not be able to command the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1000.0),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{seconds:.1} s"),
    }
}

fn verdict(word: &str, style: Style, meaning: &str) -> String {
    format!("{}: {meaning}", CONSOLE.paint(word, style))
}

fn stop_cause() -> &'static str {
    if CONSOLE.is_interrupted() { "interrupted" } else { "out of time" }
}

fn listed(cells: &[Cell]) -> String {
    let mut names: Vec<_> = cells.iter().take(MOST_LISTED).map(Cell::to_string).collect();
    names.extend((cells.len() > MOST_LISTED).then(|| format!("and {} more", cells.len() - MOST_LISTED)));
    names.join(" ")
}

fn converted(text: &str, unread: &[String]) -> String {
    let missing = unread.iter().filter(|rule| !text.contains(rule.as_str()));
    let comments: String = missing.map(|rule| format!("# unread: {}\n", printable(rule))).collect();
    format!("{comments}{text}{}", if text.ends_with('\n') { "" } else { "\n" })
}

fn solved(puzzle: &Puzzle, solved: &Solved, time: &str) -> Vec<String> {
    let author = puzzle.author().map(|author| format!("by {author}"));
    let credit = printable(&puzzle.title().into_iter().chain(author.as_deref()).collect::<Vec<_>>().join(", "));
    let mut lines = if credit.is_empty() { Vec::new() } else { vec![CONSOLE.paint(&credit, Style::Heading)] };
    lines.extend(picture::of_result(puzzle, solved));
    lines.extend(settled_code(solved).map(|code| format!("Solution code: {code}")));

    let judged: Vec<_> = solved.layers().map(|(name, _)| name).collect();
    let ignored: Vec<_> = puzzle.layers().filter(|name| !judged.contains(name)).collect();
    let scope = match ignored[..] {
        [] => String::new(),
        _ => format!(" on {}; not judged: {}", judged.join(", "), ignored.join(", ")),
    };
    match solved.verdict() {
        Verdict::Unique => lines.push(verdict("unique", Style::Good, &format!("exactly one solution{scope} ({time})"))),
        Verdict::Multiple => {
            lines.push(verdict("multiple", Style::Doubtful, &format!("more than one solution{scope} ({time})")));
            if judged.len() > 1 {
                lines.push(format!("  {}", statuses(solved)));
            }
            lines.extend(solved.differences().map(|(layer, cells)| match cells {
                [] => format!("  these two differ in {layer}"),
                _ => format!("  these two differ in {layer} at {}", listed(cells)),
            }));
        }
        Verdict::None => {
            let lead = if solved.clash().is_empty() { "" } else { ". These cannot all hold:" };
            lines.push(verdict("none", Style::Bad, &format!("no solution ({time}){lead}")));
            lines.extend(breaches(solved.clash()));
        }
        _ => {
            let known = match (solved.solutions(), solved.known_digits().iter().flatten().count()) {
                ([], 0) => "no solution found so far",
                ([], _) => "no solution found so far, but any would have the digits shown",
                _ => "found the solution shown, but there may be others",
            };
            lines.push(verdict("unknown", Style::Doubtful, &format!("{} after {time}; {known}", stop_cause())));
        }
    }
    lines
}

/// For instance "digits unique, path not".
fn statuses(solved: &Solved) -> String {
    let with = |wanted| solved.layers().filter(move |(_, status)| *status == wanted).map(|(name, _)| name);
    let settled: Vec<_> = with(LayerStatus::Settled).map(|name| format!("{name} unique")).collect();
    let not = if settled.is_empty() { "not unique" } else { "not" };
    let varying = with(LayerStatus::Varies).map(|name| format!("{name} {not}"));
    let open = with(LayerStatus::Undetermined).map(|name| format!("{name} not determined"));
    settled.into_iter().chain(varying).chain(open).collect::<Vec<_>>().join(", ")
}

fn count(found: &Counted, time: &str) -> String {
    let solutions = counted(found.count(), "solution");
    if found.is_complete() {
        format!("{solutions} ({time})")
    } else if found.was_stopped() {
        verdict("unknown", Style::Doubtful, &format!("{} after {time}; at least {solutions}", stop_cause()))
    } else {
        format!("at least {solutions}: the limit was reached ({time})")
    }
}

fn checked(checked: &Checked) -> Vec<String> {
    let summary = match (checked.ok(), checked.completable()) {
        (Some(true), _) if checked.is_complete() => verdict("ok", Style::Good, "this is a solution"),
        (Some(true), Some(_)) => verdict("ok", Style::Good, "a solution has these digits; the rest can be filled in"),
        (Some(true), None) => verdict("ok", Style::Good, "no rule is broken so far, but the answer is not complete"),
        (Some(false), Some(_)) => verdict("wrong", Style::Bad, "however the rest is filled in, these cannot all hold:"),
        (Some(false), None) => verdict("wrong", Style::Bad, "the answer breaks these rules:"),
        (None, _) => {
            let meaning = format!("{}; the digits break no rule, but the rest was not yet filled in", stop_cause());
            verdict("unknown", Style::Doubtful, &meaning)
        }
    };
    std::iter::once(summary).chain(breaches(checked.broken())).collect()
}

fn breaches(breaches: &[Breach]) -> Vec<String> {
    let mut lines = Vec::new();
    for breach in breaches.iter().take(MOST_LISTED) {
        let place = breach.line().map_or(String::new(), |line| format!(" (line {line})"));
        let rule = CONSOLE.paint(breach.rule(), Style::Heading);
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
