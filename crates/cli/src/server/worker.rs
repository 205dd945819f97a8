//! A worker process, which answers requests to the API one at a time.
//!
//! Each line that it reads is an [`Assignment`], and an empty one stops the work under way. It writes a request's
//! events, an empty line, and the last line of the reply. It ends with its input, and so with the server.

use super::files::Access;
use ninefold_api::Host;
use ninefold_core::internal::THREAD_STACK;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

#[derive(Serialize, Deserialize)]
pub(super) struct Assignment {
    pub request: String,
    pub threads: usize,
    /// The opened file that the request names.
    pub file: Option<Access>,
}

struct Running {
    assignment: Assignment,
    is_stopped: AtomicBool,
}

pub fn work() -> io::Result<()> {
    let (assignments, received) = mpsc::channel::<Arc<Running>>();
    std::thread::Builder::new().stack_size(THREAD_STACK).spawn(move || {
        for running in received {
            running.emit(&format!("\n{}", ninefold_api::answer(&running.assignment.request, running.clone())));
        }
    })?;
    let mut latest: Option<Arc<Running>> = None;
    for line in io::stdin().lines() {
        match &*line? {
            "" => latest.iter().for_each(|running| running.is_stopped.store(true, Ordering::Relaxed)),
            assignment => {
                let running =
                    Arc::new(Running { assignment: serde_json::from_str(assignment)?, is_stopped: false.into() });
                assignments.send(latest.insert(running).clone()).map_err(io::Error::other)?;
            }
        }
    }
    Ok(())
}

impl Host for Running {
    fn emit(&self, event: &str) {
        // If the server has gone, the input ends next.
        let _ = writeln!(io::stdout(), "{event}");
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    fn threads(&self) -> usize {
        self.assignment.threads
    }

    fn has_files(&self) -> bool {
        true
    }

    fn path(&self) -> Option<PathBuf> {
        self.assignment.file.as_ref().map(Access::path)
    }

    fn may_import(&self, path: &Path) -> bool {
        self.assignment.file.as_ref().is_some_and(|file| file.may_import(path))
    }

    fn fetch(&self, id: &str) -> Option<Result<String, String>> {
        Some(crate::short_link::fetch(id, None))
    }
}
