//! The `candidates` command.

mod counts;
mod layers;

use crate::arguments::{AFTER_HELP, Search, at_least_one};
use crate::console::{CONSOLE, Report, Style::*};
use crate::json;
use crate::plain::{counted, stop_cause};
use crate::status::Status;
use crate::task::{Context, Task};
use indexmap::IndexMap;
use layers::{by_number, by_square, forced, layer_lines, marks, name};
use ninefold_core::internal::Entry;
use ninefold_core::{CandidateCounts, Candidates, Cell, Error, ErrorKind, Item, Options, Place, Puzzle};
use serde::Serialize;
use std::ffi::OsString;

type Found = [Candidates];

/// Show what each cell holds in at least one solution, or what a `?` in a clue can be
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct FindCandidates {
    /// The puzzle
    file: OsString,
    /// Before the result, print a line whenever more is proved of a cell
    #[arg(long)]
    stream: bool,
    /// Also count the solutions that have each candidate
    #[arg(long)]
    counts: bool,
    /// Count up to this many for each candidate, rather than 1000
    #[arg(long, value_name = "N", requires = "counts", value_parser = at_least_one::<u64>, allow_negative_numbers = true)]
    limit: Option<u64>,
    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Default, Serialize)]
struct CandidatesJson {
    /// Those of the digits.
    candidates: Option<LayerJson>,
    complete: bool,
    layers: IndexMap<String, LayerJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open: Vec<Candidates>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<CandidateCounts>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum LayerJson {
    Numbers(Vec<Vec<Entry>>),
    /// For each number, those of each of its figures.
    Figures {
        figures: Vec<Vec<Vec<Entry>>>,
    },
    Forced(IndexMap<&'static str, Vec<PlaceJson>>),
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum PlaceJson {
    Cell(Cell),
    Edge(Vec<Cell>),
    Item(Item),
}

pub struct Findings {
    found: Vec<Candidates>,
    layers: IndexMap<String, LayerJson>,
    /// If they were asked for, and there was time to start on them.
    counts: Option<CandidateCounts>,
}

impl FindCandidates {
    fn lacks_counts(&self, findings: &Findings) -> bool {
        self.counts && findings.counts.as_ref().is_none_or(CandidateCounts::was_stopped)
    }
}

impl Task for FindCandidates {
    type Found = Findings;
    const TAKES_OPEN_NUMBERS: bool = true;
    const HAS_HEADING: bool = true;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (std::slice::from_ref(&self.file), &self.search)
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        (is_list && self.stream)
            .then(|| format!("{} is a list of puzzles, but --stream is for one", self.file.display()))
    }

    fn run(&self, context: &Context) -> Result<Self::Found, Error> {
        let puzzle = &context.puzzle;
        let found = puzzle.candidates(&context.options(), |news| {
            if self.stream {
                CONSOLE.print(&Report { output: streamed(puzzle, news, context.conditions.json), ..Report::default() });
            }
        })?;
        let layers = layers_json(puzzle, &found);
        let count = || puzzle.count_candidates(&self.limit.into_iter().fold(context.options(), Options::limit));
        let counts = match self.counts.then(count) {
            Some(Err(error)) if error.kind() == ErrorKind::Stopped => None,
            counts => counts.transpose()?,
        };
        Ok(Findings { found, layers, counts })
    }

    fn status(&self, findings @ Findings { found, .. }: &Findings) -> Status {
        Status::of((is_complete(found) && !self.lacks_counts(findings)).then(|| has_solution(found)))
    }

    fn json(&self, found: Option<&Findings>) -> impl Serialize {
        let Some(Findings { found, layers, counts }) = found else { return CandidatesJson::default() };
        let (mut layers, solutions) = (layers.clone(), counts.clone());
        let open = Vec::from_iter(found.iter().filter(|one| !one.open().is_empty()).cloned());
        CandidatesJson { candidates: layers.shift_remove("digits"), complete: open.is_empty(), layers, open, solutions }
    }

    fn plain(
        &self,
        findings @ Findings { found, counts, .. }: &Findings,
        context: &Context,
        time: &str,
    ) -> Vec<String> {
        if is_complete(found) && !has_solution(found) {
            return vec![
                Bad.says("none", format!("no solution, so no candidates ({time}); `ninefold audit` says why")),
            ];
        }
        let mut lines = lines(&context.puzzle, found);
        lines.extend(counts.iter().flat_map(|counts| counts::lines(&context.puzzle, counts)));
        let unsettled = found.iter().filter(|one| one.possible().len() > 1).count();
        let open = found.iter().map(|one| one.open().len() as u64).sum();
        lines.push(match (open, unsettled) {
            (0, _) if self.lacks_counts(findings) => {
                Doubtful.says("incomplete", format!("{} after {time}, before all were counted", stop_cause()))
            }
            (0, 0) => Good.says("complete", format!("everything is settled ({time})")),
            (0, _) => Good.says("complete", format!("each candidate shown is in some solution ({time})")),
            _ => {
                let (cause, open) = (stop_cause(), counted(open, "value"));
                let meaning = format!("{cause} after {time}; {open} neither found nor ruled out, shown after ?");
                Doubtful.says("incomplete", meaning)
            }
        });
        lines
    }
}

/// Each layer's candidates, for people to read.
pub fn lines(puzzle: &Puzzle, found: &Found) -> Vec<String> {
    by_layer(found).flat_map(|layer| layer_lines(puzzle, layer)).collect()
}

/// The JSON of each layer, by its name.
pub fn layers_json(puzzle: &Puzzle, found: &Found) -> IndexMap<String, LayerJson> {
    by_layer(found).map(|layer| (layer[0].layer().into(), layer_json(puzzle, layer))).collect()
}

fn is_complete(found: &Found) -> bool {
    found.iter().all(|one| one.open().is_empty())
}

fn has_solution(found: &Found) -> bool {
    found.iter().all(|one| !one.possible().is_empty())
}

fn by_layer(found: &Found) -> impl Iterator<Item = &Found> {
    found.chunk_by(|a, b| a.layer() == b.layer())
}

fn streamed(puzzle: &Puzzle, news: &Candidates, json: bool) -> String {
    let (layer, place) = (news.layer(), name(news.place()));
    if json { json::line(news) } else { format!("{layer} {place}: {}\n", marks(puzzle, news, " ")) }
}

fn layer_json(puzzle: &Puzzle, layer: &Found) -> LayerJson {
    let place = |place: &Place| match (place, place.cells().as_slice()) {
        (Place::Chosen(item), _) => PlaceJson::Item(item.clone()),
        (_, [cell]) => PlaceJson::Cell(cell.clone()),
        (_, cells) => PlaceJson::Edge(cells.to_vec()),
    };
    let possible = |one: &Candidates| Vec::from_iter(one.possible().iter().copied().map(Entry));
    match layer[0].place() {
        Place::Number(cell) if cell.index().is_some() => LayerJson::Numbers(by_square(puzzle, layer, possible)),
        Place::Number(_) | Place::Whole => LayerJson::Numbers(layer.iter().map(possible).collect()),
        Place::Figure { .. } => {
            let numbers = by_number(layer).map(|figures| figures.iter().map(possible).collect());
            LayerJson::Figures { figures: numbers.collect() }
        }
        _ => LayerJson::Forced(
            forced(layer).map(|(key, places)| (key, places.into_iter().map(place).collect())).collect(),
        ),
    }
}
