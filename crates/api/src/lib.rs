//! The studio's API: one request in, events and one result out, all as JSON.
//!
//! The tables below list the operations. `cargo xtask protocol` writes the browser's types from them, and from the
//! types that they name. So each such type needs `#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]`, and a new
//! or changed operation needs a run of that command.

mod advice;
mod aids;
mod analysis;
mod description;
mod document;
mod editing;
mod exporting;
mod gallery;
mod generating;
mod host;
mod inspection;
mod layers;
mod offsets;
mod opening;
mod operation;
mod playing;
mod reply;
mod trusted;
#[cfg(feature = "typescript")]
pub mod typescript;
mod vocabulary;

pub use document::imported_by;
pub use gallery::blank;
pub use host::Host;
pub use opening::{Opened, open};
pub use operation::{Operation, fields, perform};
pub use reply::{Failure, FailureKind, Reply, last_line};

use document::Document;
use ninefold_core::internal::play::{self, Digits};
use ninefold_core::internal::{LEVELS, Level};
use ninefold_core::{Explained, Symmetry};
use playing::Answer;
use serde::Serialize;
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// Those that concern no puzzle.
const GENERAL: &[Operation<Arc<dyn Host>>] = operations! {
    about() -> About = about;
    gallery() -> &'static gallery::Gallery = gallery::gallery;
    // Any format or link. `base64` is a file's bytes.
    open(text: Option<String>, base64: Option<String>) -> Opened = opening::open_sent;
};

/// Those on a puzzle that make no search, and so suit every keystroke.
const QUICK: &[Operation<Document>] = operations! {
    inspect(picture_only: Option<bool>) -> inspection::Inspection = inspection::inspect;
    rules() -> vocabulary::Vocabulary = vocabulary::rules;
    edit(change: editing::Edit) -> editing::Edited = editing::edit;
    upgrade() -> editing::Rewritten = editing::upgrade;
    publish() -> editing::Rewritten = editing::publish;
    check(answer: Answer) -> playing::Review = playing::check;
    aids(answer: Option<Answer>, codes: Option<Vec<String>>) -> aids::Aids = aids::aids;
};

/// Those on a puzzle that may take long.
const SEARCHES: &[Operation<Document>] = operations! {
    finish(answer: Answer) -> playing::Finish = playing::finish;
    solution() -> playing::SolutionReply = playing::solution;
    track(answers: Vec<Answer>) -> play::Track = playing::track;
    hint(answer: Option<Answer>, solution: Option<Digits>) -> Explained = playing::hint;
    explain(answer: Option<Answer>, solution: Option<Digits>) -> Explained = playing::explain;
    analyse(on: Option<Vec<String>>) -> analysis::Analysed, emits analysis::AnalysisEvent = analysis::analyse;
    stuck(up_to: f64) -> analysis::Reached = analysis::stuck;
    audit(on: Option<Vec<String>>) -> advice::Audit, emits advice::Partly<advice::Audit> = advice::audit;
    choices() -> Option<advice::OpenNumbers>, emits advice::Partly<advice::OpenNumbers> = advice::choices;
    generate(seed: u64, difficulty: Option<(f64, f64)>, symmetry: Option<Symmetry>, most_givens: Option<usize>)
        -> generating::Generated, emits generating::GenerationEvent = generating::generate;
    export(format: exporting::Format, solution: Option<bool>) -> exporting::Exported = exporting::export;
};

/// Does what a request asks, and gives the last line of the reply, without its end.
pub fn answer(request: &str, host: Arc<dyn Host>) -> String {
    // Requests share only the compiled puzzles, which a panic cannot leave half made.
    let line = catch_unwind(AssertUnwindSafe(|| dispatch(request, host)));
    line.unwrap_or_else(|_| Err(Failure::of_panic())).unwrap_or_else(Failure::into_line)
}

fn dispatch(request: &str, host: Arc<dyn Host>) -> Reply<String> {
    let request: Value = serde_json::from_str(request).map_err(Failure::unreadable)?;
    let op = request["op"].as_str().unwrap_or_default();
    match QUICK.iter().chain(SEARCHES).find(|operation| operation.name == op) {
        None => perform(GENERAL, &host, &request),
        Some(operation) => {
            let document = Document::new(&request, host)?;
            (operation.run)(&document, &request).map_err(|failure| failure.placed(&document))
        }
    }
}

/// Whether an operation may take long.
pub fn is_search(op: &str) -> bool {
    SEARCHES.iter().any(|operation| operation.name == op)
}

/// What this build can do.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct About {
    version: &'static str,
    exports: &'static [exporting::Format],
    /// Whether files can be opened and saved.
    files: bool,
    /// Those of the scale of difficulty, easiest first.
    levels: &'static [Level],
}

fn about(host: &Arc<dyn Host>) -> Reply<About> {
    Ok(About {
        version: env!("CARGO_PKG_VERSION"),
        exports: exporting::FORMATS,
        files: host.has_files(),
        levels: LEVELS,
    })
}
