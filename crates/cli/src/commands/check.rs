//! The `check` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::console::Style::*;
use crate::plain::{breaches, stop_cause};
use crate::refusal;
use crate::status::Status;
use crate::task::{Context, Task};
use ninefold_core::{Checked, Error};
use serde::Serialize;
use std::ffi::OsString;

/// Judge a full or partial answer, and name the rules that it breaks
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Check {
    /// The puzzle
    file: OsString,
    /// A file or -, holding a plain grid or what `solve --json` prints
    answer: OsString,
    #[command(flatten)]
    search: Search,
}

impl Task for Check {
    type Found = Checked;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (std::slice::from_ref(&self.file), &self.search)
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        refusal::objection_to_answer(&self.file, &self.answer, is_list)
    }

    fn run(&self, context: &Context) -> Result<Checked, Error> {
        context.puzzle.check_argument(&self.answer, &context.options())
    }

    fn status(&self, checked: &Checked) -> Status {
        Status::of(checked.ok())
    }

    fn json(&self, found: Option<&Checked>) -> impl Serialize {
        found.cloned().unwrap_or_default()
    }

    fn plain(&self, checked: &Checked, _: &Context, _: &str) -> Vec<String> {
        let summary = match (checked.ok(), checked.completable()) {
            (Some(true), _) if checked.is_complete() => Good.says("ok", "this is a solution"),
            (Some(true), Some(_)) => Good.says("ok", "a solution has these digits; the rest can be filled in"),
            (Some(true), None) => Good.says("ok", "no rule is broken so far, but the answer is not complete"),
            (Some(false), Some(_)) => Bad.says("wrong", "however the rest is filled in, these cannot all hold:"),
            (Some(false), None) => Bad.says("wrong", "the answer breaks these rules:"),
            (None, _) => {
                let meaning = format!("{}; the digits break no rule, but the rest was not yet filled in", stop_cause());
                Doubtful.says("unknown", meaning)
            }
        };
        std::iter::once(summary).chain(breaches(checked.broken())).collect()
    }
}
