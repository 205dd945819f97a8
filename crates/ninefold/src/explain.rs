//! Solve paths and hints.

use crate::budget::Budget;
use crate::{Cell, Clue, Diagnostic, Error, Options, Place, Puzzle, answer};
use ninefold_setting::Request;
use std::ffi::OsStr;

/// Where a solve path starts.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Start<'a> {
    /// With nothing filled in.
    #[default]
    Blank,
    /// From a partial answer, written as for [`Puzzle::check`]. A path or regions may be partial too.
    Answer(&'a str),
    /// From the partial answer in a file, or on standard input for `-`.
    Argument(&'a OsStr),
}

/// Why a solve path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Everything is filled in.
    Solved,
    /// It is a hint, and one more thing is filled in.
    Hinted,
    /// Logic goes no further: there are several solutions, and every candidate left belongs to one.
    Ambiguous,
    /// There is no solution, or none that agrees with the partial answer.
    Contradiction,
    /// Time ran out, or the watcher said stop.
    Stopped,
}

/// A solve path, from [`Puzzle::explain`] or [`Puzzle::hint`].
#[derive(Clone, Debug)]
pub struct Explained {
    steps: Vec<Step>,
    ending: Ending,
    difficulty: f64,
    on_track: Option<bool>,
}

impl Explained {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Why there are no more.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The grade of the hardest step that was needed, from 1 to 10. It may change from one version to the next.
    pub fn difficulty(&self) -> f64 {
        self.difficulty
    }

    /// If it started from a partial answer, whether any solution agrees with that.
    pub fn is_on_track(&self) -> Option<bool> {
        self.on_track
    }
}

/// One deduction, or several like ones. A hint in stages shows its cells, then its clues, then its text.
#[derive(Clone, Debug)]
pub struct Step {
    technique: &'static str,
    grade: f64,
    text: String,
    clues: Vec<Clue>,
    cells: Vec<Cell>,
    changes: Vec<Change>,
    follows: Vec<Change>,
    chain: Vec<Link>,
}

impl Step {
    /// The name of its kind, such as "hidden single".
    pub fn technique(&self) -> &str {
        self.technique
    }

    /// How hard it is, from 1 to 10.
    pub fn grade(&self) -> f64 {
        self.grade
    }

    /// What it finds and why, in one or more lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What forces its changes, given the earlier steps.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Where to look.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What it finds. A contradiction may have none.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The bookkeeping after it, such as striking a digit from its row. A replay applies these after the changes.
    pub fn follows(&self) -> &[Change] {
        &self.follows
    }

    /// For a step that rules out a supposition, how that fails.
    pub fn chain(&self) -> &[Link] {
        &self.chain
    }
}

/// Something that a step finds out about one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    layer: String,
    place: Place,
    value: Option<i64>,
    removed: Vec<i64>,
}

impl Change {
    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// What it is about.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The value that is filled in, if one is.
    pub fn value(&self) -> Option<i64> {
        self.value
    }

    /// The values that are ruled out, ascending.
    pub fn removed(&self) -> &[i64] {
        &self.removed
    }
}

/// One line of a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    depth: usize,
    text: String,
    cells: Vec<Cell>,
}

impl Link {
    /// How many further suppositions it lies within.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where to look.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Puzzle {
    /// Solves the puzzle in steps that a person can follow, easiest first, as far as logic goes. With [`Options::on`],
    /// it ends once those layers are filled in.
    ///
    /// # Errors
    /// If the partial answer cannot be read or is malformed, if `options` name a layer that the puzzle lacks, or if
    /// the work is stopped before it starts.
    pub fn explain(&self, start: Start, options: &Options) -> Result<Explained, Error> {
        self.steps(start, false, options)
    }

    /// Like [`explain`](Self::explain), but with only the steps that it takes to fill in one more thing. The givens
    /// are taken as filled in.
    ///
    /// # Errors
    /// Those of `explain`.
    pub fn hint(&self, start: Start, options: &Options) -> Result<Explained, Error> {
        self.steps(start, true, options)
    }

    fn steps(&self, start: Start, hint: bool, options: &Options) -> Result<Explained, Error> {
        let (budget, layers) = (Budget::start(options), self.judged_layers(options)?);
        let source = match start {
            Start::Blank => None,
            Start::Answer(text) => Some(("<answer>".into(), text.into())),
            Start::Argument(argument) => Some(crate::files::read_answer(argument)?),
        };
        let (mut answer, mut marks) = (None, Vec::new());
        if let Some((name, bytes)) = source {
            let work = answer::read(self, &name, &bytes)?;
            marks = work.marks;
            let read = answer.insert(work.answer);
            if let Some(malformed) =
                self.evaluate(read, &budget.signal())?.broken.iter().find(|breach| breach.clue.is_none())
            {
                let hint = "a list is a whole path; give part of one as {\"steps\": [[\"r1c1\", \"r1c2\"]]}";
                let error = Diagnostic::error(format!("in the answer's `{}`: {}", malformed.rule, malformed.message))
                    .in_file(&name);
                let is_path = matches!(read[self.layer_index(&malformed.rule)?], ninefold_lang::LayerValue::Path(_));
                return Err(if is_path { error.with_hint(hint) } else { error }.into());
            }
        }
        let request = Request { layers: &layers, answer: answer.as_ref(), marks: &marks, hint };
        let found = ninefold_setting::explain(&self.program, request, &budget.signal())
            .map_err(|halt| self.failed(halt.into()))?;
        let ending = match found.ending {
            ninefold_setting::Ending::Solved => Ending::Solved,
            ninefold_setting::Ending::Paused => Ending::Hinted,
            ninefold_setting::Ending::Ambiguous => Ending::Ambiguous,
            ninefold_setting::Ending::Contradiction => Ending::Contradiction,
            ninefold_setting::Ending::Stopped => Ending::Stopped,
        };
        let steps = found.steps.into_iter().map(|step| self.step(step)).collect();
        Ok(Explained { steps, ending, difficulty: found.difficulty, on_track: found.on_track })
    }

    fn step(&self, step: ninefold_setting::Step) -> Step {
        let cells = |cells| Cell::all(&self.program.grid, cells);
        let change = |ninefold_setting::Change { layer, place, value, removed }| Change {
            layer: self.compiled.layers[layer].name.clone(),
            place: Place::new(self, layer, place),
            value,
            removed,
        };
        let link = |link: ninefold_setting::Link| Link { depth: link.depth, text: link.text, cells: cells(link.cells) };
        Step {
            technique: step.technique.name(),
            grade: step.grade,
            text: step.text,
            clues: Clue::all(self, step.clues),
            cells: cells(step.cells),
            changes: step.changes.into_iter().map(change).collect(),
            follows: step.follows.into_iter().map(change).collect(),
            chain: step.chain.into_iter().map(link).collect(),
        }
    }
}
