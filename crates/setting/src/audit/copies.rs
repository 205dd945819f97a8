//! Further clues of the kinds that a puzzle uses.
//!
//! The evaluator tries many sketches on a sample of the solutions, and tells in one run which numbers fit. Those that
//! keep the fewest of the sample are then written into the puzzle, and its solutions are counted.

use super::additions::MOST_COUNTED;
use super::kinds::{Kind, Sketch, kinds};
use super::{Addition, Auditor};
use crate::amend::{Amendment, MOST_OPEN, may_stay_open};
use crate::search::{self, End, break_if, check};
use crate::{Fault, sorted};
use ninefold_lang::{Answer, Compiled, Halt, Layer, LayerKind, LayerValue, evaluate, fitting_numbers};
use ninefold_syntax::Program;
use ninefold_syntax::program::{Cell, ExprKind};
use std::cmp::Reverse;
use std::ops::ControlFlow;

/// The most solutions in the sample.
const SAMPLE: usize = 24;
/// The work of finding them, and of each search on a puzzle with one more clue.
const SEARCH_WORK: u64 = 60_000_000;
/// The runs of the evaluator for one kind. It gets eight times as many if it can judge a clue without the rest.
const MOST_RUNS: usize = 400;
/// For one kind, so many sketches are counted, and so many offered.
const MOST_TRIED: usize = 8;
const MOST_OFFERED: usize = 5;

/// Solutions of the puzzle.
struct Sample {
    answers: Vec<Answer>,
    /// Whether they are all that it has.
    is_whole: bool,
}

impl Auditor<'_> {
    /// Adds the best of each kind to `found`, then the second best, and so on. Where there are better clues, one
    /// that leaves too many solutions to count must be the best of its kind. A stop is an error.
    pub(super) fn copies(&self, has_better: bool, found: &mut Vec<Addition>) -> Result<(), Fault> {
        let kinds = kinds(self.program, &self.parts, self.request.digit_rule);
        if kinds.is_empty() {
            return Ok(());
        }
        let (sample, mut ranked) = (self.sample(), Vec::new());
        let ended = kinds.iter().try_for_each(|kind| {
            ranked.extend(self.of_kind(kind, &sample)?.into_iter().enumerate());
            Ok(())
        });
        ranked.retain(|(rank, addition)| !has_better || *rank == 0 || addition.solutions.is_some());
        ranked.sort_by_key(|(rank, addition)| (*rank, addition.solutions.unwrap_or(u64::MAX)));
        found.extend(ranked.into_iter().map(|entry| entry.1));
        ended
    }

    fn sample(&self) -> Sample {
        let (mut solver, mut answers) = (self.tester.solver(&self.compiled), Vec::new());
        let end = self.tester.search(&mut solver, &[], SEARCH_WORK, |solution| {
            answers.push(self.compiled.wiring.answer(solution));
            break_if(answers.len() > SAMPLE)
        });
        // Solutions that are found in a row are much alike.
        let (mut scattered, deadline) = (Vec::new(), self.tester.spent() + SEARCH_WORK);
        for seed in (1..=SAMPLE as u64).take_while(|_| end != End::Exhausted && self.tester.spent() < deadline) {
            solver.set_seed(seed);
            self.tester.search(&mut solver, &[], SEARCH_WORK / 4, |solution| {
                scattered.push(self.compiled.wiring.answer(solution));
                ControlFlow::Break(())
            });
        }
        let answers = indexmap::IndexSet::<Answer>::from_iter(scattered.into_iter().chain(answers));
        Sample { answers: answers.into_iter().take(SAMPLE).collect(), is_whole: end == End::Exhausted }
    }

    fn of_kind(&self, kind: &Kind, sample: &Sample) -> Result<Vec<Addition>, Fault> {
        let mut sketches = kind.sketches(&self.parts);
        // A clue is likeliest to help where the solutions differ most.
        let variety = Vec::from_iter(self.program.grid.squares().map(|cell| variety(cell, &sample.answers)));
        sketches.sort_by_cached_key(|sketch| {
            let cells = self.program.grid.cells_at(sketch.cells().iter().copied());
            let total: usize = cells.iter().filter_map(|cell| variety.get(cell.index())).sum();
            (Reverse(total * 16 / (cells.len() + 1)), !sketch.cells().is_sorted())
        });
        let Some(first) = sketches.first() else { return Ok(Vec::new()) };
        let clue = first.example.clue;
        let mut runs = if self.compiled.only_requires.iter().all(|&only| only) { 8 * MOST_RUNS } else { MOST_RUNS };
        let (mut screened, may_stay_open) = (Vec::new(), may_stay_open(self.program, clue));
        for sketch in &sketches {
            check(self.tester.stop)?;
            let (best, used) = self.screen(sketch, sample, may_stay_open);
            screened.extend(best.map(|(kept, value)| (kept, sketch, value)));
            let Some(left) = runs.checked_sub(used) else { break };
            runs = left;
        }
        screened.sort_by_key(|entry| entry.0);

        let (mut found, mut tried) = (Vec::new(), Vec::<Vec<Cell>>::new());
        for (_, sketch, value) in screened {
            let cells = sorted(sketch.cells().iter().copied());
            // Offers that share most of their cells are one idea.
            let is_like = |other: &Vec<Cell>| {
                2 * other.iter().filter(|it| cells.contains(it)).count() > other.len().min(cells.len())
            };
            if tried.len() < MOST_TRIED && !tried.iter().any(is_like) {
                found.extend(self.confirm(sketch, value, sample)?);
                tried.push(cells);
            }
            if found.iter().filter(|it| it.solutions.is_none_or(|left| left == 1)).count() == MOST_OFFERED {
                break;
            }
        }
        found.sort_by_key(|addition| addition.solutions.unwrap_or(u64::MAX));
        found.truncate(MOST_OFFERED);
        Ok(found)
    }

    /// How few of the sample the sketch can keep, short of none or all, and with which number. Then the runs used.
    fn screen(&self, sketch: &Sketch, sample: &Sample, may_stay_open: bool) -> (Option<(usize, Option<i64>)>, usize) {
        let (layers, like) = (&self.compiled.layers, sketch.number.map(|number| number.value));
        if let Some(like) = like.filter(|_| may_stay_open) {
            let least = (like - MOST_OPEN as i64 / 2).max(if self.program.grid.lowest < 0 { i64::MIN } else { 0 });
            let values = Vec::from_iter((least..).take(MOST_OPEN));
            let program =
                self.alone(&sketch.amendment(self.program, &ExprKind::OpenArgument { tag: 0, values: values.clone() }));
            let fitting = sample.answers.iter().map(|answer| fitting_numbers(&program, layers, answer, &values));
            // Otherwise the rule needs its number known, or the clue is miswritten.
            if let Ok(fitting) = fitting.collect::<Result<Vec<_>, _>>() {
                let kept = |value: &i64| fitting.iter().filter(|fit| fit.contains(value)).count();
                let useful = values
                    .iter()
                    .map(|value| (kept(value), Some(*value)))
                    .filter(|it| (1..fitting.len()).contains(&it.0));
                return (useful.min_by_key(|(kept, value)| (*kept, value.map(|it| it.abs_diff(like)))), fitting.len());
            }
        }
        let program = self.alone(&sketch.amendment(self.program, &ExprKind::Int(like.unwrap_or_default())));
        let fits =
            sample.answers.iter().map(|answer| evaluate(&program, layers, answer, None).map(|it| it.broken.is_empty()));
        let Ok(fits) = fits.collect::<Result<Vec<_>, Halt>>() else { return (None, 1) };
        let kept = fits.iter().filter(|&&fits| fits).count();
        ((1..fits.len()).contains(&kept).then_some((kept, like)), fits.len())
    }

    /// The amended puzzle without the clues that cannot bear on the new one.
    fn alone(&self, amendment: &Amendment) -> Program {
        let (mut program, mut indices) = (amendment.apply(self.program), 0..);
        let is_amended = |clue: usize| matches!(amendment, Amendment::Rewrite(own, _) if *own == clue);
        let is_kept = |clue: usize| is_amended(clue) || self.compiled.only_requires.get(clue) != Some(&true);
        program.clues.retain(|_| indices.next().is_some_and(is_kept));
        program
    }

    /// The sketch as an addition, if the puzzle that really has it loses a solution and keeps one.
    fn confirm(&self, sketch: &Sketch, value: Option<i64>, sample: &Sample) -> Result<Option<Addition>, Fault> {
        let amendment = sketch.amendment(self.program, &ExprKind::Int(value.unwrap_or_default()));
        let (program, tester) = (amendment.apply(self.program), &self.tester);
        let Some(compiled) = tester.compile_if_sound(&program)?.filter(|new| has_like_layers(&self.compiled, new))
        else {
            return Ok(None);
        };
        let (mut solver, judged) = (tester.solver(&compiled), tester.judged(&compiled));
        let is_lost = |answer: &Answer| {
            let told = |(layer, value): (usize, &LayerValue)| {
                if judged.contains(&layer) { value.clone() } else { LayerValue::Open }
            };
            let pins = compiled.wiring.assume(&answer.iter().enumerate().map(told).collect());
            tester.search(&mut solver, &pins, SEARCH_WORK, |_| ControlFlow::Break(())) == End::Exhausted
        };
        if !sample.answers.iter().any(is_lost) {
            return Ok(None);
        }
        let (mut first, mut left) = (None, 0);
        let end = tester.search(&mut solver, &[], SEARCH_WORK, |solution| {
            first.get_or_insert_with(|| compiled.wiring.answer(solution));
            left += 1;
            break_if(left > MOST_COUNTED)
        });
        let Some(first) = first.filter(|_| !sample.is_whole || left < sample.answers.len() as u64) else {
            return Ok(None);
        };
        match search::verified_answer(first, |answer| compiled.evaluate(&program, answer, None)) {
            Err(Fault::Halt(Halt::Mistake(_))) => return Ok(None),
            verified => drop(verified?),
        }
        let changes = self.writer.changes(&amendment);
        let text = || changes.first().map(|change| on_one_line(&change.insert));
        let (cells, solutions) = (sorted(sketch.cells().iter().copied()), (end == End::Exhausted).then_some(left));
        Ok(sketch.words(self.program, value).or_else(text).map(|label| Addition { label, cells, solutions, changes }))
    }
}

fn on_one_line(call: &str) -> String {
    Vec::from_iter(call.split_whitespace()).join(" ").replace("( ", "(").replace(", )", ")")
}

/// Whether an answer to one puzzle can be read as an answer to the other. A path may have other ends.
fn has_like_layers(old: &Compiled, new: &Compiled) -> bool {
    let is_like = |(old, new): (&Layer, &Layer)| match (&old.kind, &new.kind) {
        (LayerKind::Path { .. }, LayerKind::Path { .. }) => true,
        (old, new) => old == new,
    };
    old.layers.len() == new.layers.len() && old.layers.iter().zip(&new.layers).all(is_like)
}

/// In how many ways the answers differ at a square, added up over the layers.
fn variety(square: Cell, answers: &[Answer]) -> usize {
    let at = |value: &LayerValue| match value {
        LayerValue::Numbers(numbers) => numbers.get(square.index()).copied().flatten(),
        LayerValue::Shading(shaded) => shaded[square.index()].map(i64::from),
        LayerValue::Path(cells) => Some(cells.contains(&square).into()),
        LayerValue::Regions(labels) => Some(labels[square.index()].into()),
        LayerValue::Chosen(_) | LayerValue::Open => None,
    };
    let layers = answers.first().map_or(0, Vec::len);
    (0..layers).map(|layer| sorted(answers.iter().map(|answer| at(&answer[layer]))).len() - 1).sum()
}
