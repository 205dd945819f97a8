//! The `solve` command.

use crate::arguments::{AFTER_HELP, Search, Shard};
use crate::console::{CONSOLE, Style::*};
use crate::picture;
use crate::plain::{breaches, listed, printable, stop_cause};
use crate::status::Status;
use crate::task::{Context, Task};
use ninefold_core::internal::SolvedJson;
use ninefold_core::{Error, LayerStatus, Solved, Verdict};
use serde::Serialize;
use std::ffi::OsString;

/// Solve puzzles, and prove whether each has one solution, several or none
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Solve {
    /// The puzzles; a list of classic grids, one a line, is many
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
    /// Solve only every Nth puzzle, starting with the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    search: Search,
}

impl Task for Solve {
    /// With whether it is just the stored solution.
    type Found = (Solved, Option<bool>);
    const HAS_HEADING: bool = true;
    const SIFTS_LISTS: bool = true;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (&self.files, &self.search)
    }

    fn shard(&self) -> Option<Shard> {
        self.shard
    }

    fn run(&self, context: &Context) -> Result<Self::Found, Error> {
        // A script that sifts a list wants verdicts, and explaining one can take far longer than proving it.
        let is_sifting = context.conditions.json && context.input.line().is_some();
        let solved =
            context.puzzle.solve(&if is_sifting { context.options().verdict_only() } else { context.options() })?;
        let matches_stored = context.puzzle.matches_stored(&solved);
        Ok((solved, matches_stored))
    }

    fn status(&self, (solved, _): &Self::Found) -> Status {
        Status::of_verdict(solved.verdict())
    }

    fn json(&self, found: Option<&Self::Found>) -> impl Serialize {
        found.map(|(solved, matches_stored)| SolvedJson::new(solved, *matches_stored)).unwrap_or_default()
    }

    fn plain(&self, (solved, matches_stored): &Self::Found, context: &Context, time: &str) -> Vec<String> {
        let mut lines = lines(context, solved, time);
        lines.extend(beside_the_original(context, solved.verdict(), *matches_stored));
        lines
    }
}

/// How the verdict stands to the stored solution, and what that says of an inferred reading.
fn beside_the_original(context: &Context, found: Verdict, matches_stored: Option<bool>) -> Option<String> {
    let is_inferred = !context.input.recognised().is_empty();
    let fact = match (matches_stored, found) {
        (Some(true), _) => return Some(Good.says("stored", "this is the setter's stored solution")),
        (Some(false), Verdict::Unique) => "this differs from the setter's stored solution",
        (Some(false), _) => "the setter stored one solution",
        (None, Verdict::Unknown) => return None,
        (None, _) if is_inferred => "there is no stored solution to test this reading against",
        (None, _) => return None,
    };
    let is_suspect = is_inferred && (matches_stored.is_some() || found != Verdict::Unique);
    let doubt = if is_suspect { "; a rule has probably been missed or misread" } else { "" };
    Some(Doubtful.says("stored", format!("{fact}{doubt}")))
}

fn lines(context: &Context, solved: &Solved, time: &str) -> Vec<String> {
    let puzzle = &context.puzzle;
    let author = puzzle.author().map(|author| format!("by {author}"));
    let credit = printable(&puzzle.title().into_iter().chain(author.as_deref()).collect::<Vec<_>>().join(", "));
    let mut lines = if credit.is_empty() { Vec::new() } else { vec![CONSOLE.paint(&credit, Heading)] };
    lines.extend(picture::of_result(puzzle, solved));
    lines.extend(solved.code().map(|code| format!("Solution code: {code}")));

    let judged: Vec<_> = solved.layers().map(|(name, _)| name).collect();
    let ignored: Vec<_> = puzzle.layers().filter(|name| !judged.contains(name)).collect();
    let scope = match ignored[..] {
        [] => String::new(),
        _ => format!(" on {}; not judged: {}", judged.join(", "), ignored.join(", ")),
    };
    match solved.verdict() {
        Verdict::Unique => lines.push(Good.says("unique", format!("exactly one solution{scope} ({time})"))),
        Verdict::Multiple => {
            lines.push(Doubtful.says("multiple", format!("more than one solution{scope} ({time})")));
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
            let is_exact = context.input.recognised().is_empty() && context.input.unread().is_empty();
            let doubt = if is_exact { "" } else { " as it was read, but Ninefold may have misread the puzzle" };
            lines.push(Bad.says("none", format!("no solution{doubt} ({time}){lead}")));
            lines.extend(breaches(solved.clash()));
        }
        _ => {
            let known = match (solved.solutions(), solved.known_digits().iter().flatten().count()) {
                ([], 0) => "no solution found so far",
                ([], _) => "no solution found so far, but any would have the digits shown",
                _ => "found the solution shown, but there may be others",
            };
            lines.push(Doubtful.says("unknown", format!("{} after {time}; {known}", stop_cause())));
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
