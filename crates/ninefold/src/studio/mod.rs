//! The studio's API: one request in, events and one result out, all as JSON.
//!
//! `studio/src/api/protocol.js` has the types. Whatever a browser lacks comes from the [`Host`].

mod analysis;
mod document;
mod editing;
mod exporting;
mod gallery;
mod inspection;
mod offsets;
mod opening;
mod playing;
mod reply;
mod tracking;

pub use document::imported_by;
pub use gallery::blank;
pub use ninefold_formats::fingerprint;
pub use opening::{Opened, open};
pub use reply::{Failure, Kind, Reply, fields, last_line};

use crate::Options;
use crate::search::break_if;
use document::Document;
use serde::Deserialize;
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What one request runs in.
pub trait Host: Send + Sync + 'static {
    /// Passes on an event: one line of JSON, without its end.
    fn emit(&self, event: &str);

    /// Whether nobody waits for the result any more.
    fn is_stopped(&self) -> bool {
        false
    }

    /// Asked once, before work that may take long.
    ///
    /// # Errors
    /// If there is no room for it.
    fn admit_search(&self) -> Result<(), Failure> {
        Ok(())
    }

    /// How many threads a search may use.
    fn threads(&self) -> usize {
        1
    }

    /// Whether files can be opened and saved.
    fn has_files(&self) -> bool {
        false
    }

    /// Where the opened file with this id is.
    fn path_of(&self, _file: &str) -> Option<PathBuf> {
        None
    }

    /// Whether a source that stands for this opened file may import that path.
    fn may_import(&self, _file: &str, _path: &Path) -> bool {
        false
    }

    /// The puzzle behind a SudokuPad short link, or why it cannot be had. `None` if there is no network.
    fn fetch(&self, _id: &str) -> Option<Result<String, String>> {
        None
    }
}

/// Does what a request asks, and gives the last line of the reply, without its end.
pub fn answer(request: &str, host: Arc<dyn Host>) -> String {
    // Requests share only the compiled puzzles, which a panic cannot leave half made.
    let reply = catch_unwind(AssertUnwindSafe(|| dispatch(request, &host)));
    last_line(reply.unwrap_or_else(|_| Err(Failure::of_panic())))
}

fn dispatch(request: &str, host: &Arc<dyn Host>) -> Reply {
    #[derive(Deserialize)]
    struct Head {
        op: String,
    }
    let request: Value = serde_json::from_str(request).map_err(Failure::unreadable)?;
    let op = fields::<Head>(&request)?.op;
    let (on_puzzle, searches): (fn(&Document, &Value) -> Reply, _) = match op.as_str() {
        "about" => {
            let version = env!("CARGO_PKG_VERSION");
            return Ok(json!({ "version": version, "exports": exporting::FORMATS, "files": host.has_files() }));
        }
        "gallery" => return gallery::gallery(),
        "open" => return opening::open_request(&request, &**host),
        "rules" if request["source"].is_null() => return Ok(editing::words(&Default::default())),
        "rules" => (editing::rules, false),
        "edit" => (editing::edit, false),
        "inspect" => (inspection::inspect, false),
        "check" => (playing::check, false),
        "aids" => (playing::aids, false),
        "finish" => (playing::finish, true),
        "solution" => (playing::solution, true),
        "hint" => (playing::hint, true),
        "explain" => (playing::explain, true),
        "track" => (tracking::track, true),
        "analyse" => (analysis::analyse, true),
        "audit" => (analysis::audit, true),
        "generate" => (analysis::generate, true),
        "export" => (exporting::export, true),
        _ => return Err(Failure::bad_input(format!("there is no operation `{}`", crate::diagnostic::shortened(&op)))),
    };
    let document = Document::new(&request, host)?;
    if searches {
        host.admit_search()?;
    }
    on_puzzle(&document, &request).map_err(|failure| failure.placed(&document))
}

/// The options that tie work to its request.
fn options(host: &Arc<dyn Host>) -> Options {
    let watched = host.clone();
    Options::new().threads(host.threads()).watch(move |_| break_if(watched.is_stopped()))
}
