//! The setter's searches: `analyse`, `audit` and `generate`.

use super::document::Document;
use super::reply::sentence;
use super::{Failure, Host, Reply, fields, options};
use crate::parallel::lock;
use crate::{ErrorKind, Recipe, Symmetry, Template, Verdict, json};
use ninefold_setting::search::break_if;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use web_time::Instant;

/// News of candidates is gathered for so long, since a page cannot paint it faster.
const BETWEEN_BATCHES: Duration = Duration::from_millis(40);

#[derive(Deserialize)]
struct Judged {
    on: Option<Vec<String>>,
}

fn judged_layers(request: &Value) -> Result<Vec<String>, Failure> {
    Ok(fields::<Judged>(request)?.on.unwrap_or_default())
}

pub(super) fn analyse(document: &Document, request: &Value) -> Reply {
    let (started, host) = (Instant::now(), document.host);
    let (puzzle, options) = (document.puzzle()?, options(host).on(judged_layers(request)?));
    let solved = puzzle.solve_telling(&options, |solved| {
        let ms = started.elapsed().as_micros() as f64 / 1000.0;
        let mut event =
            json!({ "event": "verdict", "unread": puzzle.unread(), "inferred": puzzle.is_inferred, "ms": ms });
        json::extend(&mut event, json::solved(solved, puzzle.matches_stored(solved)));
        host.emit(&event.to_string());
    })?;
    if matches!(solved.verdict(), Verdict::Multiple | Verdict::None) {
        let all = json::solved(&solved, None);
        let mut event = json!({ "event": "details", "differences": {}, "settled": {}, "clash": [] });
        for name in ["differences", "settled", "clash"].into_iter().filter(|name| !all[name].is_null()) {
            event[name] = all[name].clone();
        }
        host.emit(&document.with_clues(&puzzle, event).to_string());
    }
    if solved.verdict() != Verdict::Multiple {
        return Ok(json!({ "complete": solved.verdict() != Verdict::Unknown }));
    }

    let batch = Arc::new(Batch { host: host.clone(), waiting: Mutex::new((Vec::new(), Instant::now())) });
    let watched = batch.clone();
    let options = options.watch(move |_| {
        watched.send(BETWEEN_BATCHES);
        break_if(watched.host.is_stopped())
    });
    let found = puzzle.candidates(&options, |news| lock(&batch.waiting).0.push(json::candidates(news)));
    batch.send(Duration::ZERO);
    match found {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(json!({ "complete": false })),
        found => Ok(json!({ "complete": found?.iter().all(|one| one.open().is_empty()) })),
    }
}

struct Batch {
    host: Arc<dyn Host>,
    /// The news, and when the last was sent.
    waiting: Mutex<(Vec<Value>, Instant)>,
}

impl Batch {
    fn send(&self, after: Duration) {
        let (list, sent) = &mut *lock(&self.waiting);
        if !list.is_empty() && sent.elapsed() >= after {
            self.host.emit(&json!({ "event": "candidates", "list": std::mem::take(list) }).to_string());
            *sent = Instant::now();
        }
    }
}

pub(super) fn audit(document: &Document, request: &Value) -> Reply {
    let puzzle = document.puzzle()?;
    let audited = puzzle.audit(&options(document.host).on(judged_layers(request)?))?;
    Ok(document.with_clues(&puzzle, json::audited(&audited)))
}

#[derive(Deserialize)]
struct Wanted {
    seed: u64,
    difficulty: Option<(f64, f64)>,
    symmetry: Option<Mirror>,
    most_givens: Option<usize>,
}

#[derive(Deserialize)]
struct Mirror(#[serde(with = "SymmetryName")] Symmetry);

#[derive(Deserialize)]
#[serde(remote = "Symmetry", rename_all = "kebab-case")]
enum SymmetryName {
    HalfTurn,
    QuarterTurn,
    LeftRight,
    TopBottom,
    Diagonal,
}

pub(super) fn generate(document: &Document, request: &Value) -> Reply {
    let Wanted { seed, difficulty, symmetry, most_givens } = fields(request)?;
    let host = document.host.clone();
    let recipe = Recipe::new(seed).on_stage(move |attempt, doing| {
        let text = if attempt > 1 { format!("attempt {attempt}: {doing}") } else { doing.to_owned() };
        host.emit(&json!({ "event": "stage", "text": text }).to_string());
    });
    let recipe = difficulty.into_iter().fold(recipe, |recipe, (low, high)| recipe.difficulty(low..=high));
    let recipe = symmetry.into_iter().fold(recipe, |recipe, mirror| recipe.symmetry(mirror.0));
    let recipe = most_givens.into_iter().fold(recipe, Recipe::most_givens);
    let generated = Template::new(&document.input(true)?.0)?.generate(&recipe, &options(document.host))?;
    if generated.was_stopped() {
        return Err(Failure::stopped());
    }
    let reason = generated.reason().map(sentence);
    Ok(json!({ "source": generated.nine(), "difficulty": generated.difficulty(), "reason": reason }))
}
