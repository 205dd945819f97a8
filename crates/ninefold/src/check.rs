//! Judging a full or partial answer.

use crate::options::Budget;
use crate::search::{self, End};
use crate::{Cell, Error, Options, Puzzle, answer};
use ninefold_lang::{Answer, LayerValue};
use std::ops::ControlFlow;

/// A requirement that is not met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    rule: String,
    cells: Vec<Cell>,
    message: String,
    line: Option<u32>,
}

impl Breach {
    /// The name of the rule, or of a layer whose value is malformed.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// Where it shows.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The complaint, in the rule's own words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the `.nine` file on which its clue starts. An import has none.
    pub fn line(&self) -> Option<u32> {
        self.line
    }
}

/// What [`Puzzle::check`] found.
#[derive(Clone, Debug)]
pub struct Checked {
    ok: Option<bool>,
    complete: bool,
    completable: Option<bool>,
    broken: Vec<Breach>,
}

impl Checked {
    /// Whether the answer breaks no rule; `None` if the search for a completion was stopped. An answer with empty
    /// cells may break no rule and still lead to no solution.
    pub fn ok(&self) -> Option<bool> {
        self.ok
    }

    /// Whether the answer leaves nothing open, on any layer.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// For an answer that gives every digit but not every layer: whether some solution extends it, if a search told.
    pub fn completable(&self) -> Option<bool> {
        self.completable
    }

    /// The requirements that it breaks. If it is not [completable](Self::completable), those that cannot all be met.
    pub fn broken(&self) -> &[Breach] {
        &self.broken
    }
}

impl Puzzle {
    /// Judges an answer: a plain grid, with `.` for an empty cell, or the JSON that `ninefold solve --json` prints.
    ///
    /// If the answer gives every digit but leaves other layers open, this searches for a way to fill them in. With
    /// [`Options::on`], what the answer says of other layers is left out.
    ///
    /// # Errors
    /// If the answer cannot be read or does not fit the grid, if `options` name a layer that the puzzle lacks, or if
    /// Ninefold contradicts itself.
    pub fn check(&self, answer: &str, options: &Options) -> Result<Checked, Error> {
        self.check_named("<answer>", answer.as_bytes(), options)
    }

    /// Like [`check`](Self::check), for the answer in a file, or on standard input if `argument` is `-`.
    ///
    /// # Errors
    /// Those of `check`, and if the file cannot be read.
    pub fn check_argument(&self, argument: impl AsRef<std::ffi::OsStr>, options: &Options) -> Result<Checked, Error> {
        let (name, bytes) = crate::files::read_argument(argument.as_ref())?;
        self.check_named(&name, &bytes, options)
    }

    fn check_named(&self, name: &str, bytes: &[u8], options: &Options) -> Result<Checked, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        let mut answer = answer::read(self, name, bytes, None)?;
        for (_, value) in answer.iter_mut().enumerate().filter(|(layer, _)| !judged.contains(layer)) {
            *value = LayerValue::Open;
        }
        let judgement = self.evaluate(&answer)?;
        let has_all_digits = matches!(&answer[0], LayerValue::Numbers(digits) if digits.iter().all(Option::is_some));
        if judgement.broken.is_empty() && !judgement.complete && has_all_digits {
            return self.complete(&answer, budget);
        }
        let ok = Some(judgement.broken.is_empty());
        Ok(Checked { ok, complete: judgement.complete, completable: None, broken: self.breaches(judgement.broken) })
    }

    fn complete(&self, answer: &Answer, budget: Budget) -> Result<Checked, Error> {
        let pinned = self.compiled.wiring.assume(answer);
        let (end, progress) = search::run(&mut self.solver(&[]), &pinned, budget, |solution| {
            if self.verified(solution)?[0] != answer[0] {
                return Err(Error::internal(self.name(), "the solver changed the digits of the answer"));
            }
            Ok(ControlFlow::Break(()))
        })?;
        let completable = (end != End::Stopped).then_some(progress.solutions > 0);
        let mut broken = Vec::new();
        if completable == Some(false) {
            broken = self.clash(answer, budget.for_details())?;
            if broken.is_empty() {
                let message = "no solution has these digits".into();
                broken.push(Breach { rule: "digits".into(), cells: Vec::new(), message, line: None });
            }
        }
        Ok(Checked { ok: completable, complete: false, completable, broken })
    }

    pub(crate) fn breaches(&self, found: Vec<ninefold_lang::Breach>) -> Vec<Breach> {
        let convert = |breach: ninefold_lang::Breach| Breach {
            rule: breach.rule,
            cells: Cell::all(&self.program.grid, breach.cells),
            message: breach.message,
            line: self.line_of(breach.clue),
        };
        found.into_iter().map(convert).collect()
    }
}
