//! Judging an answer, whole or partial, with no search.

mod complaints;
mod digits;
mod entries;
mod fit;
mod form;
mod helpers;
mod premises;

pub(crate) use complaints::Complaints;
pub use digits::evaluate_digits;

use crate::survey::aids::{self, Aid};
use crate::{Answer, Breach, Compiled, Halt, Judgement, Layer, LayerKind, LayerValue, StopSignal, Work};
use entries::Entries;
use ninefold_syntax::Program;
use premises::Premises;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// With more paths that can be walked either way, they are turned round one at a time.
const MOST_TURNED_TOGETHER: usize = 5;

/// Runs the program on the answer. `layers` are those that the compiler found, and the answer has a value for each.
pub fn evaluate(program: &Program, layers: &[Layer], answer: &Answer, stop: StopSignal) -> Result<Judgement, Halt> {
    Judge { program, stop, is_compiled: false, with_expects: true, is_live: false }.judge(Entries::new(
        &program.grid,
        layers,
        answer,
    ))
}

impl Compiled {
    /// [`evaluate`] for the program that was compiled. It saves checking again that the clues are well written.
    pub fn evaluate(&self, program: &Program, answer: &Answer, stop: StopSignal) -> Result<Judgement, Halt> {
        let judge = Judge { program, stop, is_compiled: true, with_expects: self.has_open_expects, is_live: false };
        judge.judge(Entries::new(&program.grid, &self.layers, answer))
    }

    /// Judges a player's work. It sees more than [`Self::evaluate`], and still never objects to part of a solution:
    /// it takes the form of paths and regions into account, and what the clues state outright.
    pub fn review(&self, program: &Program, work: &Work, stop: StopSignal) -> Result<Judgement, Halt> {
        let mut entries = Entries::of_work(&program.grid, &self.layers, work);
        entries.leave_blanks(program, stop);
        let has_all_digits = is_whole(&entries.values[0]);
        let mut impasses = Vec::new();
        if !entries.is_whole() {
            Premises::of(program, stop)?.fill(&mut entries, |_| true);
            impasses = entries.settle();
        }
        let mut judgement =
            Judge { program, stop, is_compiled: true, with_expects: self.has_open_expects, is_live: true }
                .judge(entries)?;
        // A path that breaks a rule has often no way on either, and the rule says better why.
        if judgement.broken.is_empty() {
            judgement.broken = impasses;
        }
        judgement.complete &= has_all_digits;
        Ok(judgement)
    }

    /// The puzzle's aids, with what they show for this work. `codes` open their locks.
    pub fn aids(&self, program: &Program, work: &Work, codes: &[String]) -> Result<Vec<Aid>, Halt> {
        let mut aids = self.aid_list(program, codes)?;
        if aids.iter().any(|aid| aid.lock.is_none()) {
            // An aid counts the cells that the clues shade, and otherwise only what the player has entered.
            let mut entries = Entries::of_work(&program.grid, &self.layers, work);
            if self.layers.iter().any(|layer| layer.kind == LayerKind::Shading) {
                Premises::of(program, None)?.fill(&mut entries, |kind| *kind == LayerKind::Shading);
            }
            entries.leave_blanks(program, None);
            aids = aids::fill(entries.interpreter(program, None), aids)?;
        }
        Ok(aids)
    }

    /// The puzzle's aids without their values, or the mistake in one.
    pub fn aid_list(&self, program: &Program, codes: &[String]) -> Result<Vec<Aid>, Halt> {
        aids::list(Entries::of_work(&program.grid, &self.layers, &Work::default()).interpreter(program, None), codes)
    }
}

struct Judge<'a> {
    program: &'a Program,
    stop: StopSignal<'a>,
    is_compiled: bool,
    with_expects: bool,
    /// Whether it is a player's work, so that the requirements left open are looked at too.
    is_live: bool,
}

impl Judge<'_> {
    fn judge(&self, mut entries: Entries) -> Result<Judgement, Halt> {
        entries.leave_blanks(self.program, self.stop);
        let mut is_decided = true;
        let mut broken = self.breaches(&entries, &mut is_decided)?;
        // A path's direction is no part of a solution, so the answer stands if it does with its paths turned round.
        let turnable = |&index: &usize| turned(&entries.layers[index].kind, &entries.values[index]).is_some();
        let paths: Vec<usize> = (0..entries.layers.len()).filter(|_| !broken.is_empty()).filter(turnable).collect();
        let is_exhaustive = paths.len() <= MOST_TURNED_TOGETHER;
        for step in 1..if is_exhaustive { 1 << paths.len() } else { paths.len() + 1 } {
            // One path turns at each step, in the order of a Gray code.
            let index = paths[if is_exhaustive { step.trailing_zeros() as usize } else { step - 1 }];
            let Some(turned) = turned(&entries.layers[index].kind, &entries.values[index]) else { continue };
            let listed = std::mem::replace(&mut entries.values[index], turned);
            let others = self.breaches(&entries, &mut is_decided)?;
            if others.len() < broken.len() {
                broken = others;
            } else if !is_exhaustive {
                entries.values[index] = listed;
            }
            if broken.is_empty() {
                break;
            }
        }
        let complete = entries.is_whole();
        entries.faults.append(&mut broken);
        Ok(Judgement { broken: entries.faults, complete, needs_search: complete && !is_decided })
    }

    fn breaches(&self, entries: &Entries, is_decided: &mut bool) -> Result<Vec<Breach>, Halt> {
        let mut run = entries.interpreter(self.program, self.stop);
        run.has_open_expects = self.with_expects;
        let pending = (self.is_live && !entries.is_whole()).then(Default::default);
        let (complaints, open_leaves) = (Rc::new(Complaints { pending, ..Default::default() }), run.terms.leaf_count());
        let (ended, mut breaches) = (run.run(complaints.clone()), complaints.breaches.take());
        match ended {
            // Gaps can leave a branch open that the compiler ruled out, and that cannot be run on unknowns. The puzzle
            // is not to blame, so the rest of it waits for a fuller answer.
            Err(_) if self.is_compiled && complaints.met_unsupported.get() && !entries.is_whole() => {
                return Ok(breaches);
            }
            ended => ended?,
        }
        if run.layers.helpers.list.is_empty() {
            assert!(run.requirements.is_empty() || !entries.is_whole(), "a whole answer left a requirement open");
        } else {
            *is_decided &= helpers::judge(&mut run, open_leaves, &mut breaches);
        }
        if let Some(pending) = &complaints.pending {
            fit::add_misfits(&mut run, &pending.borrow(), &mut breaches);
        }
        let mut seen = FxHashSet::default();
        breaches.retain(|breach| seen.insert((breach.cells.clone(), breach.message.clone())));
        Ok(breaches)
    }
}

/// The same path walked backwards, if its ends allow that.
fn turned(kind: &LayerKind, value: &LayerValue) -> Option<LayerValue> {
    let LayerValue::Path(order) = value else { return None };
    let backwards: Vec<_> = order.iter().rev().copied().collect();
    form::has_right_ends(kind, &backwards).then_some(LayerValue::Path(backwards))
}

fn is_whole(value: &LayerValue) -> bool {
    match value {
        LayerValue::Open => false,
        LayerValue::Numbers(numbers) => numbers.iter().all(Option::is_some),
        LayerValue::Shading(flags) | LayerValue::Chosen(flags) => flags.iter().all(Option::is_some),
        LayerValue::Path(_) | LayerValue::Regions(_) => true,
    }
}
