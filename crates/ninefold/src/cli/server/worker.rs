//! A worker process, which answers requests to the API one at a time.
//!
//! Each line that it reads is a [`Job`], and an empty one stops the job under way. It writes a job's events, an empty
//! line, and the last line of the reply. It ends with its input, and so with the server.

use super::files::Access;
use crate::batch::WORKER_STACK;
use ninefold::studio::{self, Host};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub request: String,
    pub threads: usize,
    /// The opened file that the request names.
    pub file: Option<Access>,
}

struct Running {
    job: Job,
    is_stopped: AtomicBool,
}

pub fn work() -> io::Result<()> {
    let (jobs, received) = mpsc::channel::<Arc<Running>>();
    std::thread::Builder::new().stack_size(WORKER_STACK).spawn(move || {
        for running in received {
            running.emit(&format!("\n{}", studio::answer(&running.job.request, running.clone())));
        }
    })?;
    let mut latest: Option<Arc<Running>> = None;
    for line in io::stdin().lines() {
        match &*line? {
            "" => latest.iter().for_each(|running| running.is_stopped.store(true, Ordering::Relaxed)),
            job => {
                let running = Arc::new(Running { job: serde_json::from_str(job)?, is_stopped: false.into() });
                jobs.send(latest.insert(running).clone()).map_err(io::Error::other)?;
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
        self.job.threads
    }

    fn has_files(&self) -> bool {
        true
    }

    fn path(&self) -> Option<PathBuf> {
        self.job.file.as_ref().map(Access::path)
    }

    fn may_import(&self, path: &Path) -> bool {
        self.job.file.as_ref().is_some_and(|file| file.may_import(path))
    }

    fn fetch(&self, id: &str) -> Option<Result<String, String>> {
        Some(crate::short_link::fetch(id, None))
    }
}
