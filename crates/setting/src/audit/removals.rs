//! Clues that a unique puzzle could do without.

use super::Auditor;
use crate::amend::{Amendment, Extent, Number, Part, call_of};
use crate::conflict::unless_stopped;
use crate::search::End;
use crate::{Citation, Fault};
use ninefold_lang::{Answer, Layer, LayerValue};
use ninefold_syntax::Program;
use rustc_hash::FxHashSet;
use std::mem::discriminant;

/// The work of each trial in the first round. Each further round gives those that are left eight times as much.
const FIRST_WORK: u64 = 100_000_000;

/// With the position of its part among the puzzle's.
type Removal = (usize, Amendment, Citation);

impl Auditor<'_> {
    /// The clues without each of which `answer` is still the one solution, and whether all have been tried. Of a clue
    /// that is needed, it tries each number that may be left out.
    pub(super) fn redundant(&self, answer: &Answer) -> Result<(Vec<Citation>, bool), Fault> {
        let whole = self.parts.iter().enumerate().filter(|(_, part)| !self.is_just_items(part));
        let whole = whole.filter_map(|(index, part)| Some((index, part.dropped(self.program)?, part.citation())));
        let mut found = Vec::new();
        let mut is_complete = self.try_all(whole.collect(), answer, &mut found)?;
        let of_number = |number: Number| {
            let index = self.parts.iter().position(|part| part.span == number.part)?;
            let citation =
                Citation { label: number.name.clone(), name: number.name.clone(), ..self.parts[index].citation() };
            found.iter().all(|spare| spare.0 != index).then_some((index, self.writer.without(&number)?, citation))
        };
        let numbers = Number::all(self.program, &self.parts).into_iter().filter_map(of_number).collect();
        is_complete &= self.try_all(numbers, answer, &mut found)?;
        found.sort_by_key(|removal| removal.0);
        Ok((found.into_iter().map(|removal| removal.2).collect(), is_complete))
    }

    /// Whether it is a clue whose items say all that there is to say of it.
    fn is_just_items(&self, part: &Part) -> bool {
        let items =
            || self.parts.iter().filter(|it| it.clue == part.clue && matches!(it.extent, Extent::Item(..))).count();
        let has_others = call_of(self.program, part.clue).is_some_and(|rule| rule.parameters.len() > 1);
        part.extent == Extent::Compound && (items() == 1 || items() > 1 && !has_others)
    }

    /// Adds those that leave the solution as it is to `found`, and says whether it came to an end.
    fn try_all(&self, mut open: Vec<Removal>, answer: &Answer, found: &mut Vec<Removal>) -> Result<bool, Fault> {
        let mut work = FIRST_WORK;
        while !open.is_empty() && !(self.tester.stop)() {
            for removal in std::mem::take(&mut open) {
                match unless_stopped(self.is_same(&removal.1.apply(self.program), answer, work))?.flatten() {
                    Some(true) => found.push(removal),
                    Some(false) => {}
                    None => open.push(removal),
                }
            }
            work = work.saturating_mul(8);
        }
        Ok(open.is_empty())
    }

    /// Whether the program has just the one solution of the original, if the work allows an answer.
    fn is_same(&self, program: &Program, answer: &Answer, work: u64) -> Result<Option<bool>, Fault> {
        let (original, Some(compiled)) = (&self.compiled, self.tester.compile_if_sound(program)?) else {
            return Ok(Some(false));
        };
        let with_namesake =
            |old: usize| Some((old, compiled.layers.iter().position(|new| new.name == original.layers[old].name)?));
        let layers: Option<Vec<_>> = self.tester.judged(original).into_iter().map(with_namesake).collect();
        let Some(layers) = layers else { return Ok(Some(false)) };
        let (answers, end) = self.tester.two_solutions(program, &compiled, work)?;
        // Without the clue, a choice may be among other items.
        let chosen = |layer: &Layer, flags: &[Option<bool>]| {
            let items = layer.kind.items().iter().zip(flags).filter(|item| *item.1 == Some(true));
            FxHashSet::from_iter(items.map(|item| item.0.clone()))
        };
        let agrees = |other: &Answer| {
            layers.iter().all(|&(old, new)| match (&answer[old], &other[new]) {
                (LayerValue::Chosen(ours), LayerValue::Chosen(theirs)) => {
                    chosen(&original.layers[old], ours) == chosen(&compiled.layers[new], theirs)
                }
                (ours, theirs) => discriminant(ours) == discriminant(theirs) && original.wiring.same(old, ours, theirs),
            })
        };
        Ok(match &answers[..] {
            _ if !answers.iter().all(agrees) => Some(false),
            _ if end == End::Stopped => None,
            found => Some(found.len() == 1),
        })
    }
}
