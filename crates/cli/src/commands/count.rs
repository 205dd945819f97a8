//! The `count` command.

use crate::arguments::{AFTER_HELP, Search, Shard, at_least_one};
use crate::console::{CONSOLE, Report, Style::*};
use crate::plain::{counted, stop_cause};
use crate::status::Status;
use crate::task::{Context, Task};
use crate::{json, picture};
use ninefold_core::{Counted, Error, Estimated, Options, Progress, Solution};
use serde::Serialize;
use serde_json::Number;
use std::ffi::OsString;

/// Count the solutions of puzzles
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Count {
    /// The puzzles; a list of classic grids, one a line, is many
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
    /// Stop at this many solutions
    #[arg(long, value_name = "N", value_parser = at_least_one::<u64>, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Print each solution as it is found
    #[arg(long)]
    list: bool,
    /// Estimate the number by sampling, with an error range, if it is too large to count at once
    #[arg(long, conflicts_with_all = ["limit", "shard", "list"])]
    estimate: bool,
    /// Do part I of N: a share of one puzzle's solutions, or every Nth puzzle of a batch. The counts add up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    search: Search,
}

pub enum Found {
    /// With the shard, if it is only a share of the puzzle's solutions.
    Count(Counted, Option<Shard>),
    Estimate(Estimated),
}

#[derive(Default, Serialize)]
struct CountJson {
    count: u64,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    #[serde(flatten)]
    estimate: Option<EstimateJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<Progress>,
}

#[derive(Default, Serialize)]
struct EstimateJson {
    estimate: Option<Number>,
    low: Option<Number>,
    high: Option<Number>,
    log10: Option<f64>,
    samples: usize,
}

impl Task for Count {
    type Found = Found;
    const DIVIDES_A_PUZZLE: bool = true;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (&self.files, &self.search)
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        (self.list && (is_list || self.files.len() > 1))
            .then(|| "--list is for one puzzle, but here are several".into())
    }

    fn shard(&self) -> Option<Shard> {
        self.shard
    }

    fn run(&self, context: &Context) -> Result<Found, Error> {
        if self.estimate {
            return context.puzzle.estimate(&context.options()).map(Found::Estimate);
        }
        let shard = self.shard.filter(|_| context.conditions.alone);
        let options = self.limit.into_iter().fold(context.options(), Options::limit);
        let options = shard.into_iter().fold(options, |options, shard| options.shard(shard.number, shard.parts));
        let (puzzle, mut numbers) = (&context.puzzle, 1_u64..);
        let print = |solution: &Solution| {
            let heading = CONSOLE.paint(&format!("Solution {}", numbers.next().unwrap_or_default()), Heading);
            let output = match context.conditions.json {
                true => json::line(solution),
                false => format!("{heading}\n{}\n", picture::of_solution(puzzle, solution).join("\n")),
            };
            CONSOLE.print(&Report { output, ..Report::default() });
        };
        Ok(Found::Count(if self.list { puzzle.list(&options, print) } else { puzzle.count(&options) }?, shard))
    }

    fn status(&self, found: &Found) -> Status {
        let fell_short = match found {
            Found::Count(found, _) => found.was_stopped(),
            Found::Estimate(found) => found.was_stopped() || found.exact().is_none() && found.log10().is_none(),
        };
        if fell_short { Status::Stopped } else { Status::Success }
    }

    fn json(&self, found: Option<&Found>) -> impl Serialize {
        let (progress, complete, shard, estimate) = match found {
            Some(Found::Count(found, shard)) => (found.progress(), found.is_complete(), *shard, None),
            Some(Found::Estimate(found)) => {
                (found.progress(), found.exact().is_some(), None, Some(estimate_json(found)))
            }
            None => return CountJson { estimate: self.estimate.then(EstimateJson::default), ..CountJson::default() },
        };
        let shard = shard.map(|shard| shard.to_string());
        CountJson { count: progress.solutions(), complete, shard, estimate, effort: Some(progress) }
    }

    fn plain(&self, found: &Found, _: &Context, time: &str) -> Vec<String> {
        vec![match found {
            Found::Count(found, shard) => count_line(found, *shard, time),
            Found::Estimate(found) => estimate_line(found, time),
        }]
    }
}

fn count_line(found: &Counted, shard: Option<Shard>, time: &str) -> String {
    let scope = shard.map_or(String::new(), |shard| format!(" in shard {shard}"));
    let solutions = counted(found.count(), "solution") + &scope;
    if found.is_complete() {
        format!("{solutions} ({time})")
    } else if found.was_stopped() {
        Doubtful.says("unknown", format!("{} after {time}; at least {solutions}", stop_cause()))
    } else {
        format!("at least {solutions}: the limit was reached ({time})")
    }
}

/// The decimal logarithms of the estimate, and of the ends of its range. None is under the proved lower bound.
fn logarithms(found: &Estimated) -> [Option<f64>; 3] {
    let (middle, error) = (found.log10(), found.error_factor().map(f64::log10));
    let proved = (found.progress().solutions() as f64).log10();
    [Some(0.0), error.map(|error| -error), error].map(|offset| Some((middle? + offset?).max(proved)))
}

fn estimate_json(found: &Estimated) -> EstimateJson {
    let [estimate, low, high] = match found.exact() {
        Some(count) => [(); 3].map(|()| Some(count.into())),
        // A number too large for a float is null, and has only its logarithm.
        None => logarithms(found).map(|log10| Number::from_f64(scientific(log10?, 4).parse().ok()?)),
    };
    let log10 = found.exact().map(|count| (count as f64).log10()).or(logarithms(found)[0]);
    EstimateJson { estimate, low, high, log10, samples: found.samples() }
}

fn estimate_line(found: &Estimated, time: &str) -> String {
    let (proved, samples) =
        (counted(found.progress().solutions(), "solution"), counted(found.samples() as u64, "sample"));
    let time = if found.was_stopped() { format!("{} after {time}", stop_cause()) } else { time.to_owned() };
    match logarithms(found).map(|log10| log10.map(|log10| scientific(log10, 2))) {
        _ if found.exact().is_some() => format!("{proved}, counted exactly ({time})"),
        [Some(estimate), Some(low), Some(high)] => {
            format!("about {estimate} solutions; {low} to {high} with 95% confidence ({samples}, {time})")
        }
        [Some(estimate), ..] => {
            format!(
                "roughly {estimate} solutions, perhaps many times more: the samples give no range ({samples}, {time})"
            )
        }
        [None, ..] => {
            let meaning = format!("at least {proved}; {samples} reached too few for an estimate ({time})");
            Doubtful.says("unknown", meaning)
        }
    }
}

/// For instance `6.67e21`.
fn scientific(log10: f64, decimals: usize) -> String {
    let leading = format!("{:.decimals$}", 10_f64.powf(log10 - log10.floor()));
    let exponent = log10.floor() as i64;
    if leading.starts_with("10") {
        format!("{:.decimals$}e{}", 1.0, exponent + 1)
    } else {
        format!("{leading}e{exponent}")
    }
}
