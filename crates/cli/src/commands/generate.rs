//! The `generate` command.

use crate::arguments::{at_least_one, seconds};
use crate::console::{CONSOLE, Report};
use crate::status::Status;
use crate::{json, parallel, plain};
use ninefold_core::internal::{granted_threads, lock};
use ninefold_core::{Diagnostic, Error, Generated, Input, Options, Recipe, Symmetry, Template};
use serde::Serialize;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const AFTER_HELP: &str = "\
A template is a .nine file with `?` for what should be chosen:

    sudoku()
    givens(?)
    ? of cage(?area(2..4), total: ?)

Exit status: 0 success, 1 no puzzle was found, 2 bad input, 3 stopped early.";

/// A seed that is picked at random is short enough to note down.
const RANDOM_SEEDS: u64 = 1_000_000;

const SYMMETRIES: [(&str, Symmetry); 5] = [
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("left-right", Symmetry::LeftRight),
    ("top-bottom", Symmetry::TopBottom),
    ("diagonal", Symmetry::Diagonal),
];

/// Make a new puzzle with one solution from a template
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Generate {
    /// The template: a path, or - for standard input
    template: OsString,
    /// Decides which puzzle is made [default: a random one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The difficulties that will do, from 1 to 10: `2..3.5`, `..2` or `5..` [default: any that needs no chain]
    #[arg(long, value_name = "LOW..HIGH", value_parser = difficulties)]
    difficulty: Option<RangeInclusive<f64>>,
    /// Place the givens and other repeated clues symmetrically
    #[arg(long, value_name = "KIND", value_parser = SYMMETRIES.map(|(name, _)| name))]
    symmetry: Option<String>,
    /// Give at most this many digits
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    most_givens: Option<usize>,
    /// Make this many puzzles, from this seed and the following ones
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = at_least_one::<u64>, allow_negative_numbers = true)]
    count: u64,
    /// Save each puzzle in this folder, as TEMPLATE-SEED.nine, and print its path
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// After this long, take the best puzzle so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Use this many threads. The puzzles are the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = at_least_one::<usize>, allow_negative_numbers = true)]
    threads: Option<usize>,
}

fn seeded(seed: u64, fields: impl Serialize) -> impl Serialize {
    json::Both { first: json::field("seed", seed), second: fields }
}

#[derive(Default, Serialize)]
struct GeneratedJson {
    nine: Option<String>,
    difficulty: Option<f64>,
    shortfalls: Vec<String>,
    stopped: bool,
    #[serde(flatten)]
    delivery: Option<Delivery>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Delivery {
    /// The path of its file.
    Saved(String),
    /// Why it could not be saved.
    Error(String),
    /// Why there is no puzzle.
    Reason(String),
}

impl Generate {
    pub fn run(&self, json: bool) -> Status {
        let started = Instant::now();
        let input = Input::from_argument(&self.template).next().expect("a file gives at least one result");
        let template = match input.and_then(|input| Template::new(&input)) {
            Ok(template) => template,
            Err(error) => {
                return CONSOLE.print(&self.printed(Report::of_error(&error), json::failure(&error), json, started));
            }
        };
        CONSOLE.print(&Report { diagnostics: template.warnings(), ..Report::default() });
        CONSOLE.catch_interrupts();
        let first = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % RANDOM_SEEDS);
        // What fails for one seed would only fail as slowly for the rest.
        let has_failed = AtomicBool::new(false);
        let seeds = (0..self.count).map(|offset| first.wrapping_add(offset));
        let threads = granted_threads(self.threads);
        let at_once = self.count.min(threads as u64) as usize;
        parallel::in_parallel(seeds.take_while(|_| !has_failed.load(Ordering::Relaxed)), at_once, |&seed| {
            let started = Instant::now();
            let report = match self.make(&template, seed, threads / at_once) {
                Ok(generated) => {
                    let (report, fields) = self.deliver(&generated, seed, seed != first);
                    self.printed(report, seeded(seed, fields), json, started)
                }
                Err(error) => {
                    self.printed(Report::of_error(&error), seeded(seed, json::failure(&error)), json, started)
                }
            };
            has_failed.fetch_or(!matches!(report.status, Status::Success | Status::Stopped), Ordering::Relaxed);
            report
        })
    }

    fn make(&self, template: &Template, seed: u64, threads: usize) -> Result<Generated, Error> {
        let stage = Arc::new(Mutex::new(String::new()));
        let noted = stage.clone();
        let recipe = self.recipe(seed).on_stage(move |attempt, doing| {
            *lock(&noted) = format!("seed {seed}, attempt {attempt}: {doing}");
        });
        let options = Options::new().threads(threads).watch(move |_| CONSOLE.watch(|| lock(&stage).clone()));
        template.generate(&recipe, &self.timeout.into_iter().fold(options, Options::timeout))
    }

    /// Saves the puzzle if that is wanted. Gives the report in plain words, and the same as JSON fields.
    fn deliver(&self, generated: &Generated, seed: u64, follows_another: bool) -> (Report, GeneratedJson) {
        let Some(nine) = generated.nine() else { return nothing(generated, seed) };
        let nine = format!("{}\n{nine}", self.heading(seed, generated));
        let mut report =
            Report { output: if follows_another { format!("\n{nine}") } else { nine.clone() }, ..Report::default() };
        let mut remarks = Vec::from_iter(
            generated.was_stopped().then(|| format!("{}, so this is the best puzzle so far", plain::stop_cause())),
        );
        remarks.extend_from_slice(generated.shortfalls());
        if !remarks.is_empty() {
            report.diagnostics.push(Diagnostic::warning(format!("seed {seed}: {}", remarks.join("; "))));
        }
        if generated.was_stopped() {
            report.status = Status::Stopped;
        }
        let saved = self.out.as_deref().map(|folder| self.save(folder, seed, &nine));
        match &saved {
            Some(Ok(path)) => report.output = format!("{path}\n"),
            // The puzzle is printed instead, so that it is not lost.
            Some(Err(cause)) => (report.complaint, report.status) = (Some(cause.clone()), Status::BadInput),
            None => {}
        }
        let delivery = saved.map(|saved| saved.map_or_else(Delivery::Error, Delivery::Saved));
        let (difficulty, shortfalls) = (generated.difficulty(), generated.shortfalls().to_vec());
        (report, GeneratedJson { nine: Some(nine), difficulty, shortfalls, stopped: generated.was_stopped(), delivery })
    }

    fn recipe(&self, seed: u64) -> Recipe {
        let symmetry =
            SYMMETRIES.into_iter().find(|named| Some(named.0) == self.symmetry.as_deref()).map(|named| named.1);
        let recipe = symmetry.into_iter().fold(Recipe::new(seed), Recipe::symmetry);
        let recipe = self.most_givens.into_iter().fold(recipe, Recipe::most_givens);
        self.difficulty.clone().into_iter().fold(recipe, Recipe::difficulty)
    }

    /// A comment with all that it takes to make the puzzle again.
    fn heading(&self, seed: u64, generated: &Generated) -> String {
        let parts = [
            Some(format!("# Generated with --seed {seed}")),
            self.difficulty.as_ref().map(|range| format!(" --difficulty {}..{}", range.start(), range.end())),
            self.symmetry.as_ref().map(|name| format!(" --symmetry {name}")),
            self.most_givens.map(|most| format!(" --most-givens {most}")),
            generated.was_stopped().then(|| ", but stopped early".into()),
            generated.difficulty().map(|difficulty| format!(". Its difficulty is {difficulty:.1}")),
        ];
        parts.into_iter().flatten().collect::<String>() + "."
    }

    /// A file that is already there is never replaced: the setter may have worked on it.
    fn save(&self, folder: &Path, seed: u64, nine: &str) -> Result<String, String> {
        let stem = Path::new(&self.template).file_stem().filter(|&stem| stem != "-");
        let path = folder.join(format!("{}-{seed}.nine", stem.map_or("puzzle".into(), |stem| stem.to_string_lossy())));
        let name = path.display().to_string();
        if std::fs::read_to_string(&path).is_ok_and(|there| there == nine) {
            return Ok(name);
        }
        let file = std::fs::create_dir_all(folder).and_then(|()| std::fs::File::create_new(&path));
        // Half a file, as a full disk leaves it, would stand in the way of the next try.
        let take_back = |_: &std::io::Error| drop(std::fs::remove_file(&path));
        let written = file.and_then(|mut file| file.write_all(nine.as_bytes()).inspect_err(take_back));
        written.map(|()| name.clone()).map_err(|error| format!("cannot save {name}: {error}"))
    }

    fn printed(&self, mut report: Report, fields: impl Serialize, json: bool, started: Instant) -> Report {
        if json {
            report.output = json::file_line(&self.template.to_string_lossy(), fields, started.elapsed());
        }
        report
    }
}

fn nothing(generated: &Generated, seed: u64) -> (Report, GeneratedJson) {
    let diagnostics = Vec::from_iter(generated.reason().cloned());
    let reason = generated.reason().map_or(plain::stop_cause().into(), ToString::to_string);
    let complaint = generated.was_stopped().then(|| format!("{reason} before seed {seed} gave a puzzle"));
    let status = if generated.was_stopped() { Status::Stopped } else { Status::Negative };
    let report = Report { diagnostics, complaint, status, ..Report::default() };
    let (stopped, delivery) = (generated.was_stopped(), Some(Delivery::Reason(reason)));
    (report, GeneratedJson { stopped, delivery, ..GeneratedJson::default() })
}

fn difficulties(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let (low, high) = text.split_once("..").ok_or("expected a range, such as 2..3.5, ..2 or 5..")?;
    let end = |text: &str, default| {
        let grade = if text.is_empty() { Some(default) } else { text.parse().ok() };
        grade.filter(|grade| (1.0..=10.0).contains(grade)).ok_or("difficulties are numbers from 1 to 10")
    };
    Some(end(low, 1.0)?..=end(high, 10.0)?).filter(|range| !range.is_empty()).ok_or("the lower difficulty comes first")
}
