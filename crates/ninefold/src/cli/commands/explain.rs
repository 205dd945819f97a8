//! The `explain` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::console::{CONSOLE, Style};
use crate::plain::{counted, printable, stop_cause, verdict};
use crate::status::Status;
use crate::task::{Task, Work};
use crate::{batch, json};
use ninefold::{Ending, Error, Explained, Start, Step};
use serde_json::{Value, json};
use std::ffi::OsString;

/// Lines are broken at this many characters.
const WIDTH: usize = 100;
/// The words for each whole grade from 1.
const LEVELS: [&str; 10] =
    ["easy", "moderate", "tricky", "hard", "very hard", "very hard", "very hard", "extreme", "extreme", "extreme"];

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

    fn files(&self) -> &[OsString] {
        std::slice::from_ref(&self.file)
    }

    fn search(&self) -> Search {
        self.search.clone()
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        let from = self.from.as_ref()?;
        if self.file == "-" && from == "-" {
            return Some(batch::READ_ONCE.into());
        }
        is_list.then(|| format!("{} is a list of puzzles, but an answer is for one puzzle", self.file.display()))
    }

    fn run(&self, work: &Work) -> Result<Explained, Error> {
        let start = self.from.as_deref().map_or(Start::Blank, Start::Argument);
        if self.hint { work.puzzle.hint(start, &work.options()) } else { work.puzzle.explain(start, &work.options()) }
    }

    fn status(&self, explained: &Explained) -> Status {
        let is_good =
            matches!(explained.ending(), Ending::Solved | Ending::Hinted) && explained.is_on_track() != Some(false);
        Status::of((explained.ending() != Ending::Stopped).then_some(is_good))
    }

    fn json(&self, explained: &Explained) -> Value {
        json::explained(explained)
    }

    fn json_if_unstarted(&self) -> Value {
        json!({ "steps": [], "solved": false, "difficulty": null, "ending": "stopped" })
    }

    fn plain(&self, explained: &Explained, _: &Work, time: &str) -> Vec<String> {
        let mut lines: Vec<String> =
            (1..).zip(explained.steps()).flat_map(|(number, step)| step_lines(number, step)).collect();
        let (steps, difficulty) = (counted(explained.steps().len() as u64, "step"), explained.difficulty());
        let graded = format!("difficulty {difficulty:.1} of 10, {}", LEVELS[(difficulty as usize).clamp(1, 10) - 1]);
        let is_lost = explained.is_on_track() == Some(false);
        let name = json::ending_name(explained.ending());
        lines.push(match explained.ending() {
            Ending::Solved if explained.steps().is_empty() => verdict(name, Style::Good, "nothing is left to fill in"),
            Ending::Solved => verdict(name, Style::Good, &format!("in {steps}; {graded} ({time})")),
            Ending::Hinted | Ending::Contradiction if is_lost => {
                verdict("wrong", Style::Bad, &format!("no solution agrees with the answer so far ({time})"))
            }
            Ending::Hinted => verdict(name, Style::Good, &format!("{steps}; {graded} ({time})")),
            Ending::Ambiguous => verdict(
                name,
                Style::Doubtful,
                &format!("logic goes no further, since there are several solutions; so far {graded} ({time})"),
            ),
            Ending::Contradiction => verdict(name, Style::Bad, &format!("the puzzle has no solution ({time})")),
            _ => verdict(name, Style::Doubtful, &format!("{} after {steps} and {time}; so far {graded}", stop_cause())),
        });
        lines
    }
}

/// The number and the grade, and beside them the text and the chain.
fn step_lines(number: usize, step: &Step) -> Vec<String> {
    let lead = format!("{number:>3}. [{:>3.1}]", step.grade());
    let margin = lead.len() + 1;
    let text = step.text().lines().flat_map(|line| paragraph(line, margin, margin));
    let chain = step
        .chain()
        .iter()
        .flat_map(|link| paragraph(link.text(), margin + 2 + 4 * link.depth(), margin + 4 + 4 * link.depth()));
    let mut lines: Vec<String> = text.chain(chain).collect();
    if let Some(first) = lines.first_mut() {
        first.replace_range(..lead.len(), &CONSOLE.paint(&lead, Style::Heading));
    }
    lines
}

/// The text broken into lines, the first with one indent and the rest with another.
fn paragraph(text: &str, first: usize, rest: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(" ".repeat(if lines.is_empty() { first } else { rest }) + word),
        }
    }
    lines
}
