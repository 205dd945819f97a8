//! Runs each request to the API on a thread of its own, for as long as someone reads the reply.

use super::{Refusal, Server};
use crate::batch::WORKER_STACK;
use axum::http::StatusCode;
use futures_util::Stream;
use ninefold::studio::{self, Failure, Host, Kind};
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

/// A browser has six requests under way at most, but one that it has dropped may take a moment to notice.
const MOST_REQUESTS: usize = 64;
const MOST_SEARCHES: usize = 16;
/// With so many lines unread, the work waits for its reader.
const UNREAD_LINES: usize = 64;

pub(super) struct Workers {
    requests: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    cores: usize,
}

impl Workers {
    pub fn new() -> Self {
        let [requests, searches] = [MOST_REQUESTS, MOST_SEARCHES].map(|most| Arc::new(Semaphore::new(most)));
        Self { requests, searches, cores: std::thread::available_parallelism().map_or(1, usize::from) }
    }
}

fn busy(limit: usize, what: &str) -> Failure {
    Failure::new(Kind::Busy, format!("the studio already has {limit} {what} under way; close a tab, or try again"))
}

struct Job {
    server: Arc<Server>,
    lines: mpsc::Sender<String>,
    search: OnceLock<OwnedSemaphorePermit>,
}

/// The lines of the reply. Dropping them stops the work.
pub(super) fn start(
    server: &Arc<Server>,
    request: String,
) -> Result<impl Stream<Item = Result<String, Infallible>> + use<>, Refusal> {
    let refusal = || Refusal(StatusCode::SERVICE_UNAVAILABLE, busy(MOST_REQUESTS, "requests"));
    let place = server.workers.requests.clone().try_acquire_owned().map_err(|_| refusal())?;
    let (lines, mut received) = mpsc::channel(UNREAD_LINES);
    let job = Job { server: server.clone(), lines: lines.clone(), search: OnceLock::new() };
    let work = move || {
        let last = studio::answer(&request, Arc::new(job));
        drop(place);
        let _ = lines.blocking_send(last + "\n");
    };
    std::thread::Builder::new().stack_size(WORKER_STACK).spawn(work).map_err(|_| refusal())?;
    Ok(futures_util::stream::poll_fn(move |context| received.poll_recv(context).map(|line| line.map(Ok))))
}

impl Host for Job {
    fn emit(&self, event: &str) {
        // If nobody reads, `is_stopped` says so next.
        let _ = self.lines.blocking_send(format!("{event}\n"));
    }

    fn is_stopped(&self) -> bool {
        self.lines.is_closed()
    }

    fn admit_search(&self) -> Result<(), Failure> {
        let place = self.server.workers.searches.clone().try_acquire_owned();
        let _ = self.search.set(place.map_err(|_| busy(MOST_SEARCHES, "searches"))?);
        Ok(())
    }

    /// An equal share. The search that an edit has just cancelled may still be counted, so one is let off.
    fn threads(&self) -> usize {
        let Workers { searches, cores, .. } = &self.server.workers;
        (cores / (MOST_SEARCHES - searches.available_permits()).saturating_sub(1).max(1)).max(1)
    }

    fn has_files(&self) -> bool {
        true
    }

    fn path_of(&self, file: &str) -> Option<PathBuf> {
        self.server.files.path_of(file)
    }

    fn may_import(&self, file: &str, path: &Path) -> bool {
        self.server.files.may_import(file, path)
    }

    fn fetch(&self, id: &str) -> Option<Result<String, String>> {
        Some(crate::short_link::fetch(id, None))
    }
}
