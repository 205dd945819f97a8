//! The `explain` command.

use super::candidates::{self, LayerJson};
use crate::arguments::{AFTER_HELP, Search};
use crate::console::{CONSOLE, Style::*};
use crate::plain::{counted, filled, printable, stop_cause};
use crate::status::Status;
use crate::task::{Context, Task};
use crate::{output, refusal};
use indexmap::IndexMap;
use ninefold_core::internal::LEVELS;
use ninefold_core::{Diagnostic, Ending, Error, Explained, Link, Options, Puzzle, Role, Start, Step};
use serde::Serialize;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A shorter path is printed whole, with no summary and nothing folded.
const FEWEST_SUMMED_UP: usize = 12;

/// Solve a puzzle in steps that a person can follow, and grade it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Explain {
    /// The puzzle
    file: OsString,
    /// Start from the partial answer or the pencil marks in this file, or - for standard input
    #[arg(long, value_name = "ANSWER")]
    from: Option<OsString>,
    /// Give only the steps that it takes to fill in one more thing
    #[arg(long)]
    hint: bool,
    /// Take no step above this grade, such as 3.5 or tricky, and show the candidates where that gets stuck
    #[arg(long, value_name = "GRADE", value_parser = grade)]
    up_to: Option<f64>,
    /// Print only the key steps
    #[arg(long, conflicts_with_all = ["hint", "all"])]
    summary: bool,
    /// Print the routine steps in full too
    #[arg(long)]
    all: bool,
    /// Also save the steps with a picture of each, as a page of HTML
    #[arg(long, value_name = "FILE")]
    walkthrough: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

/// A number, or a level's name for its highest grade.
fn grade(text: &str) -> Result<f64, String> {
    let named = LEVELS.iter().find(|level| level.name.eq_ignore_ascii_case(&text.replace(['-', '_'], " ")));
    let number = || text.parse().ok().filter(|grade| (1.0..=10.0).contains(grade));
    let names = Vec::from_iter(LEVELS.iter().map(|level| level.name.to_lowercase().replace(' ', "-"))).join(", ");
    named.map(|level| level.to).or_else(number).ok_or(format!("expected a number from 1 to 10, or one of {names}"))
}

/// Whether the file holds something other than a page, which a walk-through must not replace.
fn holds_other_work(path: &Path) -> bool {
    let (page, mut start) = (b"<!doctype html>", Vec::new());
    let mut read = || std::fs::File::open(path)?.take(page.len() as u64).read_to_end(&mut start);
    path.is_file() && (read().is_err() || !start.is_empty() && start != page)
}

#[derive(Clone, Default, Serialize)]
pub struct ExplainedJson {
    #[serde(flatten)]
    explained: Explained,
    /// With `--up-to`, those of the digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<LayerJson>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    layers: IndexMap<String, LayerJson>,
}

impl Task for Explain {
    type Found = ExplainedJson;
    const HAS_HEADING: bool = true;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (std::slice::from_ref(&self.file), &self.search)
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        let to_answer = self.from.as_ref().and_then(|from| refusal::objection_to_answer(&self.file, from, is_list));
        to_answer.or(match &self.walkthrough {
            Some(_) if is_list => {
                Some(format!("{} is a list of puzzles, but --walkthrough is for one", self.file.display()))
            }
            Some(path) if holds_other_work(path) => Some(format!(
                "{} is not a web page, and would be lost; choose another name, or delete it first",
                path.display()
            )),
            _ => None,
        })
    }

    fn run(&self, context: &Context) -> Result<ExplainedJson, Error> {
        let (puzzle, start) = (&context.puzzle, self.from.as_deref().map_or(Start::Blank, Start::Argument));
        let steps = if self.hint { Puzzle::hint } else { Puzzle::explain };
        let explained = steps(puzzle, start, &self.up_to.into_iter().fold(context.options(), Options::up_to))?;
        if let Some(path) = &self.walkthrough {
            output::write_atomically(path, puzzle.walkthrough(&explained)?.as_bytes())
                .map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))?;
        }
        let mut layers =
            self.up_to.map(|_| candidates::layers_json(puzzle, explained.candidates())).unwrap_or_default();
        Ok(ExplainedJson { explained, candidates: layers.shift_remove("digits"), layers })
    }

    fn status(&self, ExplainedJson { explained, .. }: &ExplainedJson) -> Status {
        let is_good =
            matches!(explained.ending(), Ending::Solved | Ending::Hinted) && explained.is_on_track() != Some(false);
        Status::of((explained.ending() != Ending::Stopped).then_some(is_good))
    }

    fn json(&self, found: Option<&ExplainedJson>) -> impl Serialize {
        found.cloned().unwrap_or_default()
    }

    fn plain(&self, ExplainedJson { explained, .. }: &ExplainedJson, context: &Context, time: &str) -> Vec<String> {
        let mut lines = self.step_lines(explained.steps());
        if explained.ending() == Ending::Stuck {
            lines.extend([vec![String::new()], candidates::lines(&context.puzzle, explained.candidates())].concat());
        }
        let (steps, difficulty) = (counted(explained.steps().len() as u64, "step"), explained.difficulty());
        let level = LEVELS.iter().rfind(|level| level.from <= difficulty).unwrap_or(&LEVELS[0]);
        let graded = format!("difficulty {difficulty:.1} of 10, {}", level.name.to_lowercase());
        let is_lost = explained.is_on_track() == Some(false);
        lines.push(match explained.ending() {
            Ending::Solved if explained.steps().is_empty() => Good.says("solved", "nothing is left to fill in"),
            Ending::Solved => Good.says("solved", format!("in {steps}; {graded} ({time})")),
            Ending::Hinted | Ending::Stuck | Ending::Contradiction if is_lost => {
                Bad.says("wrong", format!("no solution agrees with the answer so far ({time})"))
            }
            Ending::Hinted => Good.says("hint", format!("{steps}; {graded} ({time})")),
            Ending::Stuck => Doubtful.says(
                "stuck",
                format!(
                    "after {steps}, nothing more follows at grade {:.1} or below ({time})",
                    self.up_to.unwrap_or_default()
                ),
            ),
            Ending::Ambiguous => Doubtful.says(
                "ambiguous",
                format!("logic goes no further, since there are several solutions; so far {graded} ({time})"),
            ),
            Ending::Contradiction => Bad.says("contradiction", format!("the puzzle has no solution ({time})")),
            _ => Doubtful.says("stopped", format!("{} after {steps} and {time}; so far {graded}", stop_cause())),
        });
        lines
    }
}

impl Explain {
    /// The key steps in brief and then all, with each run of routine ones as one entry.
    fn step_lines(&self, steps: &[Step]) -> Vec<String> {
        let numbered = Vec::from_iter((1..).zip(steps));
        let whole =
            |&(number, step): &(usize, &Step)| entry(number, step.grade(), &marked(step, step.text()), step.chain());
        let keys = numbered.iter().filter(|it| it.1.is_key());
        if self.summary || self.hint || steps.len() < FEWEST_SUMMED_UP {
            return numbered.iter().filter(|it| it.1.is_key() || !self.summary).flat_map(whole).collect();
        }
        let brief =
            |&(number, step): &(usize, &Step)| entry(number, step.grade(), &marked(step, &step.headline()), &[]);
        let folded = |run: &[(usize, &Step)]| match run {
            [only] => whole(only),
            _ => {
                let findings = Vec::from_iter(run.iter().map(|it| it.1.finding())).join(" ");
                let grade = run.iter().map(|it| it.1.grade()).fold(1.0, f64::max);
                entry(run[0].0, grade, &format!("Routine, to step {}: {findings}", run[run.len() - 1].0), &[])
            }
        };
        let runs = numbered.chunk_by(|a, b| !self.all && a.1.role() == Role::Routine && b.1.role() == Role::Routine);
        let [first, second] = ["Key steps", "All steps"].map(|heading| CONSOLE.paint(heading, Heading));
        [first]
            .into_iter()
            .chain(keys.flat_map(brief))
            .chain([String::new(), second])
            .chain(runs.flat_map(folded))
            .collect()
    }
}

fn marked(step: &Step, text: &str) -> String {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    if step.role() == Role::BreakIn { format!("{first} This is the break-in.\n{rest}") } else { text.into() }
}

/// The number and the grade, and beside them the text and the chain.
fn entry(number: usize, grade: f64, text: &str, chain: &[Link]) -> Vec<String> {
    let lead = format!("{number:>3}. [{grade:>3.1}]");
    let margin = lead.len() + 1;
    let text = text.lines().flat_map(|line| paragraph(line, margin, margin));
    let indented = |text, depth: usize| paragraph(text, margin + 2 + 4 * depth, margin + 4 + 4 * depth);
    let chain = chain.iter().flat_map(|link| indented(link.text(), link.depth()));
    let mut lines: Vec<String> = text.chain(chain).collect();
    if let Some(first) = lines.first_mut() {
        first.replace_range(..lead.len(), &CONSOLE.paint(&lead, Heading));
    }
    lines
}

/// The text broken into lines, the first with one indent and the rest with another.
fn paragraph(text: &str, first: usize, rest: usize) -> Vec<String> {
    let text = printable(text);
    let mut words = text.split_whitespace();
    words.next().map_or(Vec::new(), |word| filled(" ".repeat(first) + word, rest, words))
}
