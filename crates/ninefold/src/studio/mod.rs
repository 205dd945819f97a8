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
mod stored;
mod tracking;

pub use document::imported_by;
pub use gallery::blank;
pub use ninefold_formats::fingerprint;
pub use opening::{Opened, open};
pub use reply::{Failure, Kind, Reply, fields, last_line};

use crate::Options;
use crate::diagnostic::shortened;
use document::Document;
use ninefold_setting::search::break_if;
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

    /// How many threads a search may use.
    fn threads(&self) -> usize {
        1
    }

    /// Whether files can be opened and saved.
    fn has_files(&self) -> bool {
        false
    }

    /// Where the opened file is that the request's `file` names.
    fn path(&self) -> Option<PathBuf> {
        None
    }

    /// Whether a source that stands for that file may import this path.
    fn may_import(&self, _path: &Path) -> bool {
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
    match op.as_str() {
        "about" => {
            let version = env!("CARGO_PKG_VERSION");
            Ok(json!({ "version": version, "exports": exporting::FORMATS, "files": host.has_files() }))
        }
        "gallery" => gallery::gallery(),
        "open" => opening::open_request(&request, &**host),
        "rules" if request["source"].is_null() => Ok(editing::words(&Default::default())),
        op => {
            let unknown = || Failure::bad_input(format!("there is no operation `{}`", shortened(op)));
            let on_puzzle = quick(op).or_else(|| search(op)).ok_or_else(unknown)?;
            let document = Document::new(&request, host)?;
            on_puzzle(&document, &request).map_err(|failure| failure.placed(&document))
        }
    }
}

type Operation = fn(&Document, &Value) -> Reply;

fn quick(op: &str) -> Option<Operation> {
    Some(match op {
        "rules" => editing::rules,
        "edit" => editing::edit,
        "upgrade" => editing::upgrade,
        "publish" => exporting::publish,
        "inspect" => inspection::inspect,
        "check" => playing::check,
        "aids" => playing::aids,
        _ => return None,
    })
}

fn search(op: &str) -> Option<Operation> {
    Some(match op {
        "finish" => playing::finish,
        "solution" => playing::solution,
        "hint" => playing::hint,
        "explain" => playing::explain,
        "track" => tracking::track,
        "analyse" => analysis::analyse,
        "audit" => analysis::audit,
        "generate" => analysis::generate,
        "export" => exporting::export,
        _ => return None,
    })
}

/// Whether an operation may take long.
pub fn is_search(op: &str) -> bool {
    search(op).is_some()
}

/// The options that tie work to its request.
fn options(host: &Arc<dyn Host>) -> Options {
    let watched = host.clone();
    Options::new().threads(host.threads()).watch(move |_| break_if(watched.is_stopped()))
}
