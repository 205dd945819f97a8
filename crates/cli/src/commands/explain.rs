//! The `explain` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::console::{CONSOLE, Style::*};
use crate::plain::{counted, filled, printable, stop_cause};
use crate::refusal;
use crate::status::Status;
use crate::task::{Context, Task};
use ninefold_core::internal::LEVELS;
use ninefold_core::{Ending, Error, Explained, Puzzle, Start, Step};
use serde::Serialize;
use std::ffi::OsString;

/// Solve a puzzle in steps that a person can follow, and grade it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Explain {
    /// The puzzle
    file: OsString,
    /// Start from the partial answer in this file, or - for standard input
    #[arg(long, value_name = "ANSWER")]
    from: Option<OsString>,
    /// Give only the steps that it takes to fill in one more thing
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    search: Search,
}

impl Task for Explain {
    type Found = Explained;
    const HAS_HEADING: bool = true;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (std::slice::from_ref(&self.file), &self.search)
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        refusal::objection_to_answer(&self.file, self.from.as_ref()?, is_list)
    }

    fn run(&self, context: &Context) -> Result<Explained, Error> {
        let start = self.from.as_deref().map_or(Start::Blank, Start::Argument);
        let steps = if self.hint { Puzzle::hint } else { Puzzle::explain };
        steps(&context.puzzle, start, &context.options())
    }

    fn status(&self, explained: &Explained) -> Status {
        let is_good =
            matches!(explained.ending(), Ending::Solved | Ending::Hinted) && explained.is_on_track() != Some(false);
        Status::of((explained.ending() != Ending::Stopped).then_some(is_good))
    }

    fn json(&self, found: Option<&Explained>) -> impl Serialize {
        found.cloned().unwrap_or_default()
    }

    fn plain(&self, explained: &Explained, _: &Context, time: &str) -> Vec<String> {
        let mut lines: Vec<String> =
            (1..).zip(explained.steps()).flat_map(|(number, step)| step_lines(number, step)).collect();
        let (steps, difficulty) = (counted(explained.steps().len() as u64, "step"), explained.difficulty());
        let level = LEVELS.iter().rfind(|level| level.from <= difficulty).unwrap_or(&LEVELS[0]);
        let graded = format!("difficulty {difficulty:.1} of 10, {}", level.name.to_lowercase());
        let is_lost = explained.is_on_track() == Some(false);
        lines.push(match explained.ending() {
            Ending::Solved if explained.steps().is_empty() => Good.says("solved", "nothing is left to fill in"),
            Ending::Solved => Good.says("solved", format!("in {steps}; {graded} ({time})")),
            Ending::Hinted | Ending::Contradiction if is_lost => {
                Bad.says("wrong", format!("no solution agrees with the answer so far ({time})"))
            }
            Ending::Hinted => Good.says("hint", format!("{steps}; {graded} ({time})")),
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

/// The number and the grade, and beside them the text and the chain.
fn step_lines(number: usize, step: &Step) -> Vec<String> {
    let lead = format!("{number:>3}. [{:>3.1}]", step.grade());
    let margin = lead.len() + 1;
    let text = step.text().lines().flat_map(|line| paragraph(line, margin, margin));
    let indented = |text, depth: usize| paragraph(text, margin + 2 + 4 * depth, margin + 4 + 4 * depth);
    let chain = step.chain().iter().flat_map(|link| indented(link.text(), link.depth()));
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
