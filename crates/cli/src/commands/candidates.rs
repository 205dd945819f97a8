//! The `candidates` command.

use crate::arguments::{AFTER_HELP, Search};
use crate::console::{CONSOLE, Report, Style::*};
use crate::json;
use crate::plain::{counted, stop_cause, wrapped};
use crate::status::Status;
use crate::task::{Context, Task};
use indexmap::IndexMap;
use ninefold_core::{Candidates, Cell, Error, Place, Puzzle};
use serde::Serialize;
use std::ffi::OsString;

type Found = [Candidates];

/// Show what each cell holds in at least one solution
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct FindCandidates {
    /// The puzzle
    file: OsString,
    /// Before the result, print a line whenever more is proved of a cell
    #[arg(long)]
    stream: bool,
    #[command(flatten)]
    search: Search,
}

#[derive(Default, Serialize)]
struct CandidatesJson {
    /// Those of the digits.
    candidates: Option<LayerJson>,
    complete: bool,
    layers: IndexMap<String, LayerJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open: Vec<Candidates>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LayerJson {
    Numbers(Vec<Vec<i64>>),
    Forced(IndexMap<&'static str, Vec<PlaceJson>>),
}

#[derive(Serialize)]
#[serde(untagged)]
enum PlaceJson {
    Cell(Cell),
    Edge(Vec<Cell>),
}

impl Task for FindCandidates {
    type Found = Vec<Candidates>;
    const HAS_HEADING: bool = true;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (std::slice::from_ref(&self.file), &self.search)
    }

    fn objection(&self, is_list: bool, _json: bool) -> Option<String> {
        (is_list && self.stream)
            .then(|| format!("{} is a list of puzzles, but --stream is for one", self.file.display()))
    }

    fn run(&self, context: &Context) -> Result<Self::Found, Error> {
        context.puzzle.candidates(&context.options(), |news| {
            if self.stream {
                CONSOLE.print(&Report { output: streamed(news, context.conditions.json), ..Report::default() });
            }
        })
    }

    fn status(&self, found: &Self::Found) -> Status {
        Status::of(is_complete(found).then(|| has_solution(found)))
    }

    fn json(&self, found: Option<&Self::Found>) -> impl Serialize {
        let Some(found) = found else { return CandidatesJson::default() };
        let mut layers = IndexMap::from_iter(by_layer(found).map(|layer| (layer[0].layer().into(), layer_json(layer))));
        let open = Vec::from_iter(found.iter().filter(|one| !one.open().is_empty()).cloned());
        CandidatesJson { candidates: layers.shift_remove("digits"), complete: open.is_empty(), layers, open }
    }

    fn plain(&self, found: &Self::Found, context: &Context, time: &str) -> Vec<String> {
        if is_complete(found) && !has_solution(found) {
            return vec![
                Bad.says("none", format!("no solution, so no candidates ({time}); `ninefold audit` says why")),
            ];
        }
        let mut lines: Vec<String> = by_layer(found).flat_map(|layer| layer_lines(&context.puzzle, layer)).collect();
        let unsettled = found.iter().filter(|one| one.possible().len() > 1).count();
        let open = found.iter().map(|one| one.open().len() as u64).sum();
        lines.push(match (open, unsettled) {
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

fn is_complete(found: &Found) -> bool {
    found.iter().all(|one| one.open().is_empty())
}

fn has_solution(found: &Found) -> bool {
    found.iter().all(|one| !one.possible().is_empty())
}

fn by_layer(found: &Found) -> impl Iterator<Item = &Found> {
    found.chunk_by(|a, b| a.layer() == b.layer())
}

fn streamed(news: &Candidates, json: bool) -> String {
    if json { json::line(news) } else { format!("{} {}: {}\n", news.layer(), name(news.place()), marks(news, " ")) }
}

/// The places of a layer of yeses and noes that are the same in every solution, under the keys of a partial answer.
fn forced(layer: &Found) -> impl Iterator<Item = (&'static str, Vec<&Place>)> {
    let keys: &[(&str, usize, i64)] = match layer[0].place() {
        Place::Shaded(_) => &[("shaded", 1, 1), ("unshaded", 1, 0)],
        Place::Joined(..) => &[("joined", 2, 1), ("parted", 2, 0)],
        _ => &[("on", 1, 1), ("off", 1, 0), ("steps", 2, 1)],
    };
    keys.iter().map(move |&(key, cells, value)| {
        let fits =
            |one: &&Candidates| one.place().cells().len() == cells && [one.possible(), one.open()].concat() == [value];
        (key, layer.iter().filter(fits).map(|one| one.place()).collect())
    })
}

fn layer_json(layer: &Found) -> LayerJson {
    let place = |place: &Place| match place.cells().as_slice() {
        [cell] => PlaceJson::Cell(cell.clone()),
        cells => PlaceJson::Edge(cells.to_vec()),
    };
    match layer[0].place() {
        Place::Number(_) | Place::Whole => LayerJson::Numbers(layer.iter().map(|one| one.possible().into()).collect()),
        _ => LayerJson::Forced(
            forced(layer).map(|(key, places)| (key, places.into_iter().map(place).collect())).collect(),
        ),
    }
}

fn name(place: &Place) -> String {
    place.cells().iter().map(ToString::to_string).collect::<Vec<_>>().join("–")
}

/// The possible values, and after a question mark the open ones.
fn marks(one: &Candidates, separator: &str) -> String {
    let joined = |values: &[i64]| values.iter().map(i64::to_string).collect::<Vec<_>>().join(separator);
    joined(one.possible()) + if one.open().is_empty() { "" } else { "?" } + &joined(one.open())
}

fn layer_lines(puzzle: &Puzzle, layer: &Found) -> Vec<String> {
    let (heading, area) = (format!("{}:", layer[0].layer()), puzzle.height() * puzzle.width());
    let is_short = layer.iter().all(|one| one.possible().iter().chain(one.open()).all(|value| (0..10).contains(value)));
    let texts: Vec<String> = layer.iter().map(|one| marks(one, if is_short { "" } else { "," })).collect();
    let symbols = |yes: &str, no: &str| -> Vec<String> {
        let symbol = |one: &Candidates| match (one.possible(), one.open()) {
            ([1], []) | ([], [1]) => yes,
            ([0], []) | ([], [0]) => no,
            (_, []) => "~",
            _ => "?",
        };
        layer[..area].iter().map(|one| symbol(one).to_string()).collect()
    };
    let lists = |from: usize| {
        let filled = forced(layer).skip(from).filter(|list| !list.1.is_empty());
        filled.flat_map(|(key, places)| wrapped(&format!("  {key}:"), places.into_iter().map(name)))
    };
    let with_key = |key: &str, lines: Vec<String>| [vec![format!("{heading}{key}")], lines].concat();
    match layer[0].place() {
        Place::Number(cell) if cell.index().is_some() && layer[0].layer() == "digits" => table(puzzle, &texts),
        Place::Number(cell) if cell.index().is_some() => with_key("", table(puzzle, &texts)),
        Place::Shaded(_) => with_key(" # shaded, . unshaded, ~ either", table(puzzle, &symbols("#", "."))),
        Place::Visited(_) => {
            with_key(" o on it, . off it, ~ either", [table(puzzle, &symbols("o", ".")), lists(2).collect()].concat())
        }
        Place::Joined(..) => with_key(" the same in every solution", lists(0).collect()),
        _ => wrapped(&heading, texts),
    }
}

/// A text for each grid cell, in columns, with lines between boxes.
fn table(puzzle: &Puzzle, texts: &[String]) -> Vec<String> {
    let (width, (box_height, box_width)) =
        (puzzle.width(), puzzle.box_size().unwrap_or((puzzle.height(), puzzle.width())));
    let widths: Vec<usize> =
        (0..width).map(|column| texts.iter().skip(column).step_by(width).map(String::len).max().unwrap_or(0)).collect();
    let row = |texts: &[String]| {
        let padded: Vec<String> = texts.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}")).collect();
        padded.chunks(box_width).map(|cells| cells.join(" ")).collect::<Vec<_>>().join(" │ ").trim_end().to_string()
    };
    let dashes = |widths: &[usize]| "─".repeat(widths.iter().sum::<usize>() + widths.len() - 1);
    let rule = Vec::from_iter(widths.chunks(box_width).map(dashes)).join("─┼─");
    let bands: Vec<Vec<String>> =
        texts.chunks(width * box_height).map(|band| band.chunks(width).map(row).collect()).collect();
    bands.join(&rule)
}
