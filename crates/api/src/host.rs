//! Whatever a browser lacks: threads, files and the network.

use serde::Serialize;
use std::path::{Path, PathBuf};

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

impl dyn Host {
    pub(crate) fn tell(&self, event: &impl Serialize) {
        self.emit(&serde_json::to_string(event).expect("an event is JSON"));
    }
}
