//! Judging a full or partial answer.

use crate::budget::Budget;
use crate::{Cell, Error, Options, Puzzle, answer};
use ninefold_lang::{LayerValue, Work};
use ninefold_setting::search::End;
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
    const UNKNOWN: Self = Self { ok: None, complete: false, completable: None, broken: Vec::new() };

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
    /// In JSON, a shading, a path or regions may be given in part. What is certainly broken is found with no search.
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
        let (name, bytes) = crate::files::read_answer(argument.as_ref())?;
        self.check_named(&name, &bytes, options)
    }

    fn check_named(&self, name: &str, bytes: &[u8], options: &Options) -> Result<Checked, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        let mut work = answer::read(self, name, bytes)?;
        for (_, value) in work.answer.iter_mut().enumerate().filter(|(layer, _)| !judged.contains(layer)) {
            *value = LayerValue::Open;
        }
        work.marks.retain(|mark| judged.contains(&mark.0));
        let checked = match self.review(&work, Some(&budget.signal())) {
            Err(error) if error.kind() == crate::ErrorKind::Stopped => return Ok(Checked::UNKNOWN),
            reviewed => reviewed?,
        };
        let has_all_digits =
            matches!(&work.answer[0], LayerValue::Numbers(digits) if digits.iter().all(Option::is_some));
        if checked.broken.is_empty() && !checked.complete && has_all_digits {
            return self.complete(&work, budget);
        }
        Ok(checked)
    }

    /// What is certainly broken in a player's work, with no search.
    pub(crate) fn check_work(&self, work: &Work) -> Result<Checked, Error> {
        self.review(work, None)
    }

    fn review(&self, work: &Work, stop: ninefold_lang::StopSignal) -> Result<Checked, Error> {
        let judgement = self.compiled.review(&self.program, work, stop).map_err(|halt| self.failed(halt.into()))?;
        let ok = Some(judgement.broken.is_empty());
        Ok(Checked {
            ok,
            complete: judgement.complete && !judgement.needs_search,
            completable: None,
            broken: self.breaches(judgement.broken),
        })
    }

    /// Searches for a solution that extends well-formed work with every digit, and says why if there is none.
    pub(crate) fn complete(&self, work: &Work, budget: Budget) -> Result<Checked, Error> {
        let Some(completable) = self.is_completable(work, budget)? else {
            return Ok(Checked::UNKNOWN);
        };
        let broken = if completable { Vec::new() } else { self.why_not_completable(work, budget.for_details())? };
        Ok(Checked { ok: Some(completable), complete: false, completable: Some(completable), broken })
    }

    fn why_not_completable(&self, work: &Work, budget: Budget) -> Result<Vec<Breach>, Error> {
        let unmarked = Work { answer: work.answer.clone(), marks: Vec::new() };
        let (rule, message) = match work.marks.first() {
            Some(mark) if self.is_completable(&unmarked, budget)? != Some(false) => {
                (self.compiled.layers[mark.0].name.clone(), "no solution has both these digits and what is drawn")
            }
            _ => match self.clash(&work.answer, budget)? {
                clash if clash.is_empty() => ("digits".into(), "no solution has these digits"),
                clash => return Ok(clash),
            },
        };
        Ok(vec![Breach { rule, cells: Vec::new(), message: message.into(), line: None }])
    }

    /// Nothing if the search was stopped.
    fn is_completable(&self, work: &Work, budget: Budget) -> Result<Option<bool>, Error> {
        let pinned = self.compiled.wiring.assume_work(work);
        let (end, progress) = budget.search(&mut self.solver(&[], &budget.signal()), &pinned, |solution| {
            if self.verified(solution, &budget.signal())?[0] != work.answer[0] {
                return Err(Error::internal(self.name(), "the solver changed the digits of the answer"));
            }
            Ok(ControlFlow::Break(()))
        })?;
        Ok((end != End::Stopped).then_some(progress.solutions > 0))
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
