//! The `convert` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::plain::printable;
use crate::status::Status;
use crate::task::{Task, Work};
use ninefold::Error;
use serde_json::{Value, json};
use std::ffi::OsString;

/// Print a puzzle in another format
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Convert {
    /// The puzzle
    file: OsString,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Ninefold's own puzzle file
    Nine,
}

impl Task for Convert {
    type Found = String;

    fn files(&self) -> &[OsString] {
        std::slice::from_ref(&self.file)
    }

    fn search(&self) -> Search {
        Search::default()
    }

    fn objection(&self, is_list: bool, json: bool) -> Option<String> {
        let advice = "a .nine file holds one; pass a single line, or use --json for them all";
        (is_list && !json).then(|| format!("{} is a list of puzzles, but {advice}", self.file.display()))
    }

    fn run(&self, work: &Work) -> Result<String, Error> {
        Ok(match self.to {
            Format::Nine => work.input.as_nine().to_owned(),
        })
    }

    fn status(&self, _: &String) -> Status {
        Status::Success
    }

    fn json(&self, text: &String) -> Value {
        json!({ "nine": text })
    }

    fn json_if_unstarted(&self) -> Value {
        json!({ "nine": null })
    }

    fn plain(&self, text: &String, _: &Work, _: &str) -> Vec<String> {
        vec![text.strip_suffix('\n').unwrap_or(text).to_owned()]
    }

    fn add_unread(&self, lines: &mut Vec<String>, unread: &[String]) {
        let missing = unread.iter().filter(|rule| !lines[0].contains(rule.as_str()));
        let comments: Vec<_> = missing.map(|rule| format!("# unread: {}", printable(rule))).collect();
        lines.splice(..0, comments);
    }
}
