//! The same question, put to Ninefold and to ISS.

use crate::program;
use anyhow::{Context, Result, ensure};
use ninefold::{ErrorKind, Input, Options, Verdict};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

/// Counts stop here.
pub const LIMIT: u64 = 25;
/// Our cap on one search, in the engine's units of work.
const MOST_WORK: u64 = 3_000_000;

/// What a solver says of a puzzle.
#[derive(Clone, Debug)]
pub enum Reply {
    /// How many solutions, up to [`LIMIT`], and the digits of the first. ISS lists extra cells after the grid's.
    Count(u64, Vec<i64>),
    Refused(String),
    Capped,
}

impl Reply {
    pub fn count(&self) -> Option<u64> {
        if let Reply::Count(count, _) = self { Some(*count) } else { None }
    }
}

/// For a verdict on one thread, with at most so much of the engine's work.
pub fn within(work: u64) -> Options {
    Options::new().threads(1).verdict_only().watch(move |done| ninefold::internal::break_if(done.work() > work))
}

/// Ninefold's reply. An error means that it contradicts itself.
pub fn ours(text: &str) -> Result<Reply> {
    let options = within(MOST_WORK).limit(LIMIT);
    let puzzle = match Input::from_text("mutant", text).swap_remove(0).and_then(|input| input.compile(&options)) {
        Err(error) if error.kind() == ErrorKind::BadInput => {
            return Ok(Reply::Refused(error.diagnostics()[0].message().to_owned()));
        }
        puzzle => puzzle?,
    };
    let solved = puzzle.solve(&options).with_context(|| text.to_owned())?;
    let digits = solved.solutions().first().map_or(Vec::new(), |first| first.digits().to_vec());
    Ok(match solved.verdict() {
        Verdict::None => Reply::Count(0, digits),
        Verdict::Unique => Reply::Count(1, digits),
        Verdict::Multiple => {
            let counted = puzzle.count(&options).with_context(|| text.to_owned())?;
            ensure!(counted.was_stopped() || counted.count() > 1, "solve and count differ on {text}");
            if counted.was_stopped() { Reply::Capped } else { Reply::Count(counted.count(), digits) }
        }
        _ => Reply::Capped,
    })
}

/// ISS in one Node process, which is started again if a puzzle ends it.
pub struct Peer {
    checkout: PathBuf,
    node: Child,
    replies: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(checkout: &Path) -> Result<Self> {
        ensure!(checkout.join("js/sudoku_parser.js").exists(), "{} is no checkout of ISS", checkout.display());
        let mut command = Command::new("node");
        command.args(["--max-old-space-size=256", "--single-threaded-gc", "--input-type=module", "--eval"]);
        command
            .arg(include_str!("peer.mjs"))
            .arg(checkout)
            .arg(LIMIT.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut node = command.spawn().context("cannot run node")?;
        let replies = BufReader::new(node.stdout.take().context("node has no output")?);
        Ok(Self { checkout: checkout.into(), node, replies })
    }

    pub fn ask(&mut self, text: &str) -> Result<Reply> {
        writeln!(self.node.stdin.as_mut().context("node has no input")?, "{text}")?;
        let mut line = String::new();
        if self.replies.read_line(&mut line)? == 0 {
            *self = Self::start(&self.checkout)?;
            return Ok(Reply::Refused("its process ended".into()));
        }
        let reply: Value = serde_json::from_str(&line).with_context(|| format!("ISS replied {line} to {text}"))?;
        Ok(match (reply["count"].as_u64(), reply["error"].as_str()) {
            (Some(count), _) => Reply::Count(count, program::digits(&reply)),
            (_, Some(cause)) => Reply::Refused(cause.to_owned()),
            _ => Reply::Capped,
        })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input first.
        drop(self.node.wait());
    }
}
