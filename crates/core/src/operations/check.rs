//! Judging a full or partial answer.

use crate::budget::Budget;
use crate::input::{answer, files};
use crate::{Breach, Checked, Error, ErrorKind, Options, Puzzle};
use ninefold_lang::{LayerValue, Work};

impl Puzzle {
    /// Judges an answer: a plain grid, with `.` for an empty cell and `-` for a blank one, or the JSON that
    /// `ninefold solve --json` prints. In JSON, any layer may be given in part. What is certainly broken is found with
    /// no search.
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
        let (name, bytes) = files::read_answer(argument.as_ref())?;
        self.check_named(&name, &bytes, options)
    }

    fn check_named(&self, name: &str, bytes: &[u8], options: &Options) -> Result<Checked, Error> {
        let budget = Budget::start(options);
        let judged = self.judged_layers(options)?;
        let (mut work, is_plain_grid) = answer::read(self, name, bytes)?;
        for (_, value) in work.answer.iter_mut().enumerate().filter(|(layer, _)| !judged.contains(layer)) {
            *value = LayerValue::Open;
        }
        work.marks.retain(|mark| judged.contains(&mark.0));
        let checked = self.judge(&work, budget)?;
        // People write a dot for a blank cell too. If that makes a solution, it is what they meant.
        let grid = &self.program.grid;
        if let (LayerValue::Numbers(digits), Some(true), true) = (&mut work.answer[0], checked.ok, is_plain_grid)
            && grid.has_blanks
            && digits.contains(&None)
        {
            digits.iter_mut().for_each(|digit| *digit = digit.or(Some(grid.blank())));
            return Ok(Some(self.judge(&work, budget)?).filter(|full| full.ok == Some(true)).unwrap_or(checked));
        }
        Ok(checked)
    }

    fn judge(&self, work: &Work, budget: Budget) -> Result<Checked, Error> {
        let checked = match self.review(work, Some(&budget.signal())) {
            Err(error) if error.kind() == ErrorKind::Stopped => return Ok(Checked::default()),
            reviewed => reviewed?,
        };
        let has_all_digits =
            matches!(&work.answer[0], LayerValue::Numbers(digits) if digits.iter().all(Option::is_some));
        if checked.broken.is_empty() && !checked.complete && has_all_digits {
            return self.complete(work, budget);
        }
        Ok(checked)
    }

    /// What is certainly broken in a player's work, with no search.
    #[doc(hidden)]
    pub fn check_work(&self, work: &Work) -> Result<Checked, Error> {
        self.review(work, None)
    }

    fn review(&self, work: &Work, stop: ninefold_lang::StopSignal) -> Result<Checked, Error> {
        let judgement = self.compiled.review(&self.program, work, stop).map_err(|halt| self.failed(halt))?;
        let ok = Some(judgement.broken.is_empty());
        let complete = judgement.complete && !judgement.needs_search;
        Ok(Checked { ok, complete, completable: None, broken: Breach::all(self, judgement.broken) })
    }

    /// Searches for a solution that extends well-formed work with every digit, and says why if there is none.
    pub(crate) fn complete(&self, work: &Work, budget: Budget) -> Result<Checked, Error> {
        let Some(completable) = self.is_completable(work, budget)? else {
            return Ok(Checked::default());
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
        let breach = ninefold_lang::Breach { rule, clue: None, cells: Vec::new(), message: message.into() };
        Ok(Breach::all(self, vec![breach]))
    }
}
