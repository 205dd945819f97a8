//! The values that open numbers can take.

use crate::{Cell, Verdict};
use ninefold_syntax::Program;
use serde::Serialize;

/// What [`Input::choices`](crate::Input::choices) found.
#[derive(Clone, Debug, Serialize)]
pub struct Choices {
    choices: Vec<Choice>,
    complete: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open: Vec<Undecided>,
    /// The same for each `?`, with its cells and its line.
    #[doc(hidden)]
    #[serde(skip)]
    pub numbers: Vec<(ninefold_setting::Choices, Vec<Cell>, u32)>,
}

/// The values of a `?` that are neither found to leave a solution nor ruled out.
#[derive(Clone, Debug, Serialize)]
struct Undecided {
    label: String,
    cells: Vec<Cell>,
    values: Vec<i64>,
}

impl Choices {
    pub(crate) fn new(program: &Program, found: &[ninefold_setting::Choices]) -> Self {
        let complete = found.iter().all(ninefold_setting::Choices::is_complete);
        let (mut choices, mut open, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for number in found {
            let (label, cells) = (&number.label, Cell::all(&program.grid, number.cells.iter().copied()));
            for offer in &number.offers {
                let Some(ninefold_lang::Data::Int(value)) = offer.value else { continue };
                choices.push(Choice {
                    label: label.clone(),
                    cells: cells.clone(),
                    value,
                    verdict: offer.verdict.into(),
                });
            }
            if !number.open.is_empty() {
                open.push(Undecided { label: label.clone(), cells: cells.clone(), values: number.open.clone() });
            }
            numbers.push((number.clone(), cells, program.sources[0].position(number.span.start).0));
        }
        Self { choices, complete, open, numbers }
    }

    /// Each value that leaves a solution: `?` by `?` in the order of the file, and ascending.
    pub fn list(&self) -> &[Choice] {
        &self.choices
    }

    /// Whether every verdict is proved, and every other value ruled out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

/// A value for a `?` with which the puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    label: String,
    cells: Vec<Cell>,
    value: i64,
    verdict: Verdict,
}

impl Choice {
    /// What to call the `?`, as in "the total of the cage at r1c1". The wording may change.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The cells that its clue is written with.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// How many solutions it leaves. If that is unknown, there is at least one.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }
}

impl From<ninefold_setting::Verdict> for Verdict {
    fn from(verdict: ninefold_setting::Verdict) -> Self {
        match verdict {
            ninefold_setting::Verdict::Unique => Self::Unique,
            ninefold_setting::Verdict::Multiple => Self::Multiple,
            ninefold_setting::Verdict::Unknown => Self::Unknown,
        }
    }
}
