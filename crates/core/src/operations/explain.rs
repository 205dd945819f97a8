//! Solve paths and hints.

use crate::budget::Budget;
use crate::input::{answer, files};
use crate::results::Detail;
use crate::{Cell, Change, Clue, Diagnostic, Ending, Error, Explained, Link, Options, Place, Puzzle, Step};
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
            Start::Argument(argument) => Some(files::read_answer(argument)?),
        };
        let (mut answer, mut marks) = (None, Vec::new());
        if let Some((name, bytes)) = source {
            let (work, _) = answer::read(self, &name, &bytes)?;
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
        let request = Request { layers: &layers, answer: answer.as_ref(), marks: &marks, hint, ..Request::default() };
        let found =
            ninefold_setting::explain(&self.program, request, &budget.signal()).map_err(|halt| self.failed(halt))?;
        let steps = found.steps.into_iter().map(|step| self.step(step)).collect();
        let (ending, solved, difficulty) = (found.ending, found.ending == Ending::Solved, Some(found.difficulty));
        Ok(Explained { steps, solved, difficulty, ending, on_track: found.on_track })
    }

    fn step(&self, step: ninefold_setting::Step) -> Step {
        let cells = |cells| Cell::all(&self.program.grid, cells);
        let change = |ninefold_setting::Change { layer, place, value, removed }| Change {
            layer: self.compiled.layers[layer].name.clone(),
            detail: Detail::of(&Place::new(self, layer, place)),
            place: Place::new(self, layer, place),
            value: value.map(|value| self.shown_value(layer, place, value)),
            removed: removed.into_iter().map(|value| self.shown_value(layer, place, value)).collect(),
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
