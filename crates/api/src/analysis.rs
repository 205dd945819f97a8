//! `analyse` and `audit`: what a setter is told of a puzzle after each edit.

use crate::document::Document;
use crate::{Host, Reply};
use indexmap::IndexMap;
use ninefold_core::internal::{SolvedJson, break_if, lock};
use ninefold_core::{Audited, Breach, Candidates, Cell, ErrorKind, Verdict};
use serde::Serialize;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use web_time::Instant;

/// News of candidates is gathered for so long, since a page cannot paint it faster.
const BETWEEN_NEWS: Duration = Duration::from_millis(40);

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
    /// Follows "multiple" and "none", with what further searches have added to these fields of the verdict.
    Details { differences: IndexMap<String, Vec<Cell>>, settled: IndexMap<String, Option<bool>>, clash: Vec<Breach> },
    /// Follows "multiple". Each entry replaces any earlier one with the same layer and cells.
    Candidates { list: Vec<Candidates> },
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
    })?;
    if matches!(solved.verdict(), Verdict::Multiple | Verdict::None) {
        let SolvedJson { differences, settled, clash, .. } = SolvedJson::new(&solved, None);
        host.tell(&AnalysisEvent::Details {
            differences: differences.unwrap_or_default(),
            settled: settled.unwrap_or_default(),
            clash: document.numbered(&puzzle, clash.unwrap_or_default()),
        });
    }
    if solved.verdict() != Verdict::Multiple {
        return Ok(Analysed { complete: solved.verdict() != Verdict::Unknown });
    }

    let news = Arc::new(CandidateNews { host: host.clone(), waiting: Mutex::new((Vec::new(), Instant::now())) });
    let watched = news.clone();
    let options = options.watch(move |_| {
        watched.send(BETWEEN_NEWS);
        break_if(watched.host.is_stopped())
    });
    let found = puzzle.candidates(&options, |proved| lock(&news.waiting).0.push(proved.clone()));
    news.send(Duration::ZERO);
    match found {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(Analysed { complete: false }),
        found => Ok(Analysed { complete: found?.iter().all(|one| one.open().is_empty()) }),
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

pub(crate) fn audit(document: &Document, on: Option<Vec<String>>) -> Reply<Audited> {
    let puzzle = document.puzzle()?;
    Ok(document.numbered(&puzzle, puzzle.audit(&document.options().on(on.unwrap_or_default()))?))
}
