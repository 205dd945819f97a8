//! Gives each request to the API a worker process, for as long as someone reads the reply.
//!
//! A thread would not do: an overflowing stack or a failed allocation ends its whole process.

use super::worker::Assignment;
use super::{Refusal, Server};
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use ninefold_api::{Failure, FailureKind};
use serde::Deserialize;
use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::process::Stdio;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, mpsc};

/// A browser has six requests under way at most, but one that it has dropped may take a moment to notice.
const MOST_REQUESTS: usize = 64;
const MOST_SEARCHES: usize = 16;
const MOST_IDLE: usize = 4;
/// With so many lines unread, the work waits for its reader.
const UNREAD_LINES: usize = 64;
/// A worker that has been told to stop is ended after so long.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Workers {
    program: PathBuf,
    /// The latest comes last, and is the likeliest to have the next puzzle compiled.
    idle: Mutex<Vec<Worker>>,
    requests: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    cores: usize,
}

impl Workers {
    pub fn new() -> io::Result<Self> {
        let [requests, searches] = [MOST_REQUESTS, MOST_SEARCHES].map(|most| Arc::new(Semaphore::new(most)));
        let cores = ninefold_core::internal::granted_threads(None);
        Ok(Self { program: std::env::current_exe()?, idle: Mutex::default(), requests, searches, cores })
    }

    /// An equal share. The search that an edit has just cancelled may still be counted, so one is let off.
    fn threads(&self) -> usize {
        (self.cores / (MOST_SEARCHES - self.searches.available_permits()).saturating_sub(1).max(1)).max(1)
    }

    /// Sends the assignment's events to `lines`, and gives the last line of its reply.
    async fn run(&self, assignment: &Assignment, lines: &mpsc::Sender<String>) -> io::Result<String> {
        let idle = self.idle.lock().await.pop().and_then(Worker::if_alive);
        let mut worker = idle.map_or_else(|| Worker::start(&self.program), Ok)?;
        let last = worker.converse(assignment, lines).await?;
        let mut idle = self.idle.lock().await;
        idle.push(worker);
        if idle.len() > MOST_IDLE {
            idle.remove(0);
        }
        Ok(last)
    }
}

/// The lines of a reply, as they come. Dropping them stops the work.
pub(super) struct ReplyLines(mpsc::Receiver<String>);

impl Body for ReplyLines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|line| Some(Ok(Frame::data((line? + "\n").into()))))
    }
}

pub(super) fn start(server: Arc<Server>, request: String) -> Result<ReplyLines, Refusal> {
    #[derive(Default, Deserialize)]
    struct Head {
        op: String,
        file: Option<String>,
    }
    // The worker says what is wrong with a request that has no such head.
    let Head { op, file } = serde_json::from_str(&request).unwrap_or_default();
    let workers = &server.workers;
    let places = (
        place(&workers.requests, MOST_REQUESTS, "requests")?,
        ninefold_api::is_search(&op).then(|| place(&workers.searches, MOST_SEARCHES, "searches")).transpose()?,
    );
    let assignment =
        Assignment { request, threads: workers.threads(), file: file.and_then(|id| server.files.access(&id)) };
    let (lines, received) = mpsc::channel(UNREAD_LINES);
    tokio::spawn(async move {
        let last = server.workers.run(&assignment, &lines).await.unwrap_or_else(|cause| {
            let message = format!("the work on this puzzle ended unexpectedly, perhaps for lack of memory: {cause}");
            Failure::new(FailureKind::Internal, message).into_line()
        });
        drop(places);
        let _ = lines.send(last).await;
    });
    Ok(ReplyLines(received))
}

fn place(among: &Arc<Semaphore>, limit: usize, what: &str) -> Result<OwnedSemaphorePermit, Refusal> {
    among.clone().try_acquire_owned().map_err(|_| {
        let message = format!("the studio already has {limit} {what} under way; close a tab, or try again");
        Refusal(StatusCode::SERVICE_UNAVAILABLE, Failure::new(FailureKind::Busy, message))
    })
}

/// Dropping it ends its process. `worker.rs` is the other side.
struct Worker {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(["studio", "--worker"]).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut process = command.spawn()?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Self { process, input, output: BufReader::new(output).lines() })
    }

    fn if_alive(mut self) -> Option<Self> {
        matches!(self.process.try_wait(), Ok(None)).then_some(self)
    }

    /// After an error the worker is of no more use.
    async fn converse(&mut self, assignment: &Assignment, lines: &mpsc::Sender<String>) -> io::Result<String> {
        let Self { process, input, output } = self;
        input.write_all((serde_json::to_string(assignment)? + "\n").as_bytes()).await?;
        let relay = async {
            while let Some(event) = output.next_line().await?.filter(|line| !line.is_empty()) {
                let _ = lines.send(event).await;
            }
            match output.next_line().await? {
                Some(last) => Ok(last),
                None => Err(io::Error::other(process.wait().await?.to_string())),
            }
        };
        let stop = async {
            lines.closed().await;
            input.write_all(b"\n").await?;
            tokio::time::sleep(GRACE).await;
            Err(io::ErrorKind::TimedOut.into())
        };
        tokio::select! { biased; last = relay => last, late = stop => late }
    }
}
