//! The requirements that cannot all be met, as `solve` and `check` report them.

use crate::budget::Budget;
use crate::{Breach, Error, Puzzle};
use indexmap::IndexMap;
use ninefold_lang::{Answer, Halt, LayerValue, Wordings};
use ninefold_setting::{Citation, Fault};

impl Puzzle {
    /// The evaluator names single cells, where a conflict names all that a requirement reads, so it is asked first.
    pub(crate) fn why_no_solution(&self, budget: Budget) -> Result<Vec<Breach>, Error> {
        let mut answer = vec![LayerValue::Open; self.compiled.layers.len()];
        let open = answer.clone();
        answer[0] = LayerValue::Numbers(self.compiled.wiring.settled_digits(|var| self.compiled.model.domain(var)));
        let broken = match self.compiled.evaluate(&self.program, &answer, Some(&budget.signal())) {
            Err(Halt::Stopped) => return Ok(Vec::new()),
            judged => judged.map_err(|halt| self.failed(halt))?.broken,
        };
        if broken.is_empty() { self.clash(&open, budget) } else { Ok(Breach::all(self, broken)) }
    }

    /// Requirements that together rule out every solution that extends `answer`; there must be no such solution. None
    /// of them can be dropped, unless the budget ran out. If it ran out early, the list is empty.
    pub(crate) fn clash(&self, answer: &Answer, budget: Budget) -> Result<Vec<Breach>, Error> {
        let conflict = match ninefold_setting::conflict(&self.program, answer, &budget.signal()) {
            Err(Fault::Halt(Halt::Stopped)) => return Ok(Vec::new()),
            result => result.map_err(|fault| self.failed(fault))?,
        };
        // One breach for each different thing that there is to say of each clue.
        let mut merged = IndexMap::new();
        let wordings = Wordings::of(&self.program);
        for part in conflict.parts {
            let Citation { rule, clue, cells, forbids, .. } = part;
            let wording = clue.and_then(|clue| wordings.quote(&rule, Some(clue)));
            let message = wording.unwrap_or_else(|| format!("It is broken if {forbids}."));
            let breach = merged.entry((clue, message.clone()));
            breach.or_insert(ninefold_lang::Breach { rule, clue, cells: Vec::new(), message }).cells.extend(cells);
        }
        let mut merged = Vec::from_iter(merged.into_values());
        for breach in &mut merged {
            breach.cells.sort_unstable();
            breach.cells.dedup();
        }
        // The form of a path or of regions is no clue that a setter could change, so it comes last.
        merged.sort_by_key(|breach| breach.clue.unwrap_or(usize::MAX));
        Ok(Breach::all(self, merged))
    }
}
