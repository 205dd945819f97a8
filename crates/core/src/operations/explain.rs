//! Solve paths and hints.

use crate::budget::Budget;
use crate::input::{answer, files};
use crate::results::Detail;
use crate::{Candidates, Cell, Change, Clue, Diagnostic, Ending, Error, Explained, Link, Options, Place, Puzzle, Step};
use ninefold_setting::{Remaining, Request};
use std::ffi::OsStr;

/// Where a solve path starts.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Start<'a> {
    /// With nothing filled in.
    #[default]
    Blank,
    /// From a partial answer, written as for [`Puzzle::check`]. A path or regions may be partial too. It may also
    /// have pencil marks, or be the JSON of an earlier solve path.
    Answer(&'a str),
    /// From the partial answer in a file, or on standard input for `-`.
    Argument(&'a OsStr),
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

    /// Like [`explain`](Self::explain), but with only the steps that it takes to fill in one more thing. The givens,
    /// and all else that a clue says outright, are taken as filled in.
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
            Start::Argument(argument) => Some(files::read_answer(argument)?),
        };
        let (mut answer, mut marks, mut candidates) = (None, Vec::new(), Vec::new());
        if let Some((name, bytes)) = source {
            let work;
            (work, candidates) = answer::read_with_marks(self, &name, &bytes)?;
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
        let request = Request {
            layers: &layers,
            answer: answer.as_ref(),
            marks: &marks,
            candidates: &candidates,
            up_to: options.up_to,
            hint,
            is_direct: false,
        };
        let found =
            ninefold_setting::explain(&self.program, request, &budget.signal()).map_err(|halt| self.failed(halt))?;
        let steps = found.steps.into_iter().map(|step| self.step(step)).collect();
        let (ending, solved, difficulty) = (found.ending, found.ending == Ending::Solved, Some(found.difficulty));
        let (start, left) = (self.changes(found.known), self.remaining(found.left));
        Ok(Explained { steps, solved, difficulty, ending, on_track: found.on_track, start, left })
    }

    fn changes(&self, changes: Vec<ninefold_setting::Change>) -> Vec<Change> {
        let change = |ninefold_setting::Change { layer, place, value, removed }| Change {
            layer: self.compiled.layers[layer].name.clone(),
            detail: Detail::of(&Place::new(self, layer, place)),
            place: Place::new(self, layer, place),
            value: value.map(|value| self.shown_value(layer, place, value)),
            removed: removed.into_iter().map(|value| self.shown_value(layer, place, value)).collect(),
        };
        changes.into_iter().filter(|change| change.layer < self.compiled.layers.len()).map(change).collect()
    }

    fn remaining(&self, left: Vec<Remaining>) -> Vec<Candidates> {
        let is_shown = |left: &Remaining| {
            left.layer < self.compiled.layers.len() && !left.place.cells().any(|cell| self.program.grid.is_hole(cell))
        };
        let candidates = |Remaining { layer, place, values }| Candidates {
            layer: self.compiled.layers[layer].name.clone(),
            detail: Detail::of(&Place::new(self, layer, place)),
            place: Place::new(self, layer, place),
            possible: values.into_iter().map(|value| self.shown_value(layer, place, value)).collect(),
            open: Vec::new(),
        };
        left.into_iter().filter(is_shown).map(candidates).collect()
    }

    pub(crate) fn step(&self, step: ninefold_setting::Step) -> Step {
        let cells = |cells| Cell::all(&self.program.grid, cells);
        let link = |link: ninefold_setting::Link| Link {
            depth: link.depth,
            text: link.text,
            cells: cells(link.cells),
            changes: self.changes(link.changes),
        };
        Step {
            technique: step.technique.name(),
            grade: step.grade,
            role: step.role,
            finding: step.finding,
            text: step.text,
            clues: Clue::all(self, step.clues),
            cells: cells(step.cells),
            changes: self.changes(step.changes),
            follows: self.changes(step.follows),
            chain: step.chain.into_iter().map(link).collect(),
            candidates: self.remaining(step.candidates),
            colours: step.colours.into_iter().map(cells).collect(),
            links: step
                .links
                .into_iter()
                .map(|(a, b)| [a, b].map(|cell| Cell::new(&self.program.grid, cell)))
                .collect(),
        }
    }
}
