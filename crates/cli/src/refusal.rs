//! Turning a command down before any puzzle is worked on.

use crate::console::{CONSOLE, Report};
use crate::json;
use crate::status::Status;
use std::ffi::OsString;
use std::time::Duration;

pub const READ_ONCE: &str = "standard input can be read only once; put the rest in files";

/// Why an answer cannot go with this file of puzzles.
pub fn objection_to_answer(file: &OsString, answer: &OsString, is_list: bool) -> Option<String> {
    if file == "-" && answer == "-" {
        return Some(READ_ONCE.into());
    }
    is_list.then(|| format!("{} is a list of puzzles, but an answer is for one puzzle", file.display()))
}

pub fn refuse(file: &OsString, cause: String, json: bool) -> Status {
    let line = || json::file_line(&file.to_string_lossy(), json::field("error", &cause), Duration::ZERO);
    let output = if json { line() } else { String::new() };
    CONSOLE.print(&Report { output, diagnostics: Vec::new(), complaint: Some(cause), status: Status::BadInput })
}
