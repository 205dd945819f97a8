//! `analyse` and `stuck`: what a setter is told of a puzzle after each edit.

use crate::document::Document;
use crate::{Host, Reply};
use indexmap::IndexMap;
use ninefold_core::internal::{SolvedJson, break_if, lock};
use ninefold_core::{CandidateCounts, Candidates, Cell, Ending, Error, ErrorKind, Solution, Start, Verdict};
use serde::Serialize;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use web_time::Instant;

/// News of candidates is gathered for so long, since a page cannot paint it faster.
const BETWEEN_NEWS: Duration = Duration::from_millis(40);
/// So many solutions are listed, in so much time. The candidates wait for that.
const MOST_LISTED: u64 = 100;
const FOR_LISTING: Duration = Duration::from_millis(250);
/// So many solutions are counted for each candidate, in so much time.
const MOST_COUNTED: u64 = 100;
const FOR_COUNTING: Duration = Duration::from_secs(5);

/// They come in this order.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum AnalysisEvent {
    Verdict {
        /// If there are any, the verdict is not the puzzle's own.
        unread: Vec<String>,
        /// Some of its rules were guessed from a drawing.
        inferred: bool,
        ms: f64,
        #[serde(flatten)]
        solved: Box<SolvedJson>,
    },
    /// This and the rest follow "multiple". It has what further searches have added to these fields of the verdict.
    Details {
        differences: IndexMap<String, Vec<Cell>>,
        settled: IndexMap<String, Option<bool>>,
    },
    /// The first few. If `complete`, there are no more.
    Solutions {
        list: Vec<Solution>,
        complete: bool,
    },
    /// Each entry replaces any earlier one with the same layer and cells.
    Candidates {
        list: Vec<Candidates>,
    },
    Counts(CandidateCounts),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Analysed {
    complete: bool,
}

pub(crate) fn analyse(document: &Document, on: Option<Vec<String>>) -> Reply<Analysed> {
    let (started, host) = (Instant::now(), &document.host);
    let (puzzle, options) = (document.puzzle()?, document.options().on(on.unwrap_or_default()));
    let solved = puzzle.solve_telling(&options, |solved| {
        host.tell(&AnalysisEvent::Verdict {
            unread: puzzle.unread().to_vec(),
            inferred: puzzle.is_inferred,
            ms: started.elapsed().as_micros() as f64 / 1000.0,
            solved: SolvedJson::new(solved, puzzle.matches_stored(solved)).into(),
        });
        // Why there is no solution is the audit's to say.
        solved.verdict() == Verdict::Multiple
    })?;
    if solved.verdict() != Verdict::Multiple {
        return Ok(Analysed { complete: solved.verdict() != Verdict::Unknown });
    }
    let SolvedJson { differences, settled, .. } = SolvedJson::new(&solved, None);
    host.tell(&AnalysisEvent::Details {
        differences: differences.unwrap_or_default(),
        settled: settled.unwrap_or_default(),
    });
    let mut list = Vec::new();
    let listed = puzzle.list(&options.clone().limit(MOST_LISTED).timeout(FOR_LISTING), |one| list.push(one.clone()))?;
    host.tell(&AnalysisEvent::Solutions { list, complete: listed.is_complete() });

    let news = Arc::new(CandidateNews { host: host.clone(), waiting: Mutex::new((Vec::new(), Instant::now())) });
    let watched = news.clone();
    let options = options.watch(move |_| {
        watched.send(BETWEEN_NEWS);
        break_if(watched.host.is_stopped())
    });
    let found = puzzle.candidates(&options, |proved| lock(&news.waiting).0.push(proved.clone()));
    news.send(Duration::ZERO);
    let complete = unless_stopped(found)?.is_some_and(|found| found.iter().all(|one| one.open().is_empty()));
    if let Some(counts) = unless_stopped(puzzle.count_candidates(&options.limit(MOST_COUNTED).timeout(FOR_COUNTING)))? {
        host.tell(&AnalysisEvent::Counts(counts));
    }
    Ok(Analysed { complete })
}

fn unless_stopped<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
        result => result.map(Some),
    }
}

struct CandidateNews {
    host: Arc<dyn Host>,
    /// The news, and when the last was sent.
    waiting: Mutex<(Vec<Candidates>, Instant)>,
}

impl CandidateNews {
    fn send(&self, after: Duration) {
        let (list, sent) = &mut *lock(&self.waiting);
        if !list.is_empty() && sent.elapsed() >= after {
            self.host.tell(&AnalysisEvent::Candidates { list: std::mem::take(list) });
            *sent = Instant::now();
        }
    }
}

/// How far a person gets.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Reached {
    ending: Ending,
    /// Of the steps so far.
    difficulty: f64,
    /// What each place can still hold after them.
    candidates: Vec<Candidates>,
}

/// `up_to` is the grade of the hardest step that the person can make.
pub(crate) fn stuck(document: &Document, up_to: f64) -> Reply<Reached> {
    let path = document.puzzle()?.explain(Start::Blank, &document.options().up_to(up_to))?;
    Ok(Reached { ending: path.ending(), difficulty: path.difficulty(), candidates: path.candidates().to_vec() })
}
