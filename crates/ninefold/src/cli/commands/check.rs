//! The `check` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::console::Style;
use crate::plain::{breaches, stop_cause, verdict};
use crate::status::Status;
use crate::task::{Task, Work};
use crate::{batch, json};
use ninefold::{Checked, Error};
use serde_json::{Value, json};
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

    fn files(&self) -> &[OsString] {
        std::slice::from_ref(&self.file)
    }

    fn search(&self) -> Search {
        self.search.clone()
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        if self.file == "-" && self.answer == "-" {
            return Some(batch::READ_ONCE.into());
        }
        is_list.then(|| format!("{} is a list of puzzles, but an answer is for one puzzle", self.file.display()))
    }

    fn run(&self, work: &Work) -> Result<Checked, Error> {
        work.puzzle.check_argument(&self.answer, &work.options())
    }

    fn status(&self, checked: &Checked) -> Status {
        Status::of(checked.ok())
    }

    fn json(&self, checked: &Checked) -> Value {
        let mut object = json!({ "ok": checked.ok(), "complete": checked.is_complete(), "broken": json::breaches(checked.broken()) });
        if let Some(completable) = checked.completable() {
            object["completable"] = json!(completable);
        }
        object
    }

    fn json_if_unstarted(&self) -> Value {
        json!({ "ok": null, "complete": false, "broken": [] })
    }

    fn plain(&self, checked: &Checked, _: &Work, _: &str) -> Vec<String> {
        let summary = match (checked.ok(), checked.completable()) {
            (Some(true), _) if checked.is_complete() => verdict("ok", Style::Good, "this is a solution"),
            (Some(true), Some(_)) => {
                verdict("ok", Style::Good, "a solution has these digits; the rest can be filled in")
            }
            (Some(true), None) => {
                verdict("ok", Style::Good, "no rule is broken so far, but the answer is not complete")
            }
            (Some(false), Some(_)) => {
                verdict("wrong", Style::Bad, "however the rest is filled in, these cannot all hold:")
            }
            (Some(false), None) => verdict("wrong", Style::Bad, "the answer breaks these rules:"),
            (None, _) => {
                let meaning = format!("{}; the digits break no rule, but the rest was not yet filled in", stop_cause());
                verdict("unknown", Style::Doubtful, &meaning)
            }
        };
        std::iter::once(summary).chain(breaches(checked.broken())).collect()
    }
}
