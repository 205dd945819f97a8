//! What the clues state outright, which a player takes as read without entering it: a given digit, a cell that must be
//! shaded, or that a cell on the path is shaded.
//!
//! Nothing here follows from a digit, and nothing from two marks together, so it does none of the player's solving.

use super::entries::Entries;
use crate::run::{Interpreter, Plain, Unknowns};
use crate::term::{Leaf, Truth};
use crate::{Halt, LayerKind, LayerValue, Place, StopSignal};
use ninefold_syntax::Program;
use rustc_hash::FxHashMap;

/// A layer, a place in it, and yes or no.
type Flag = (usize, Place, bool);

#[derive(Default)]
pub(super) struct Premises {
    /// A layer, a position in it, and the digit there.
    digits: Vec<(usize, usize, i64)>,
    flags: Vec<Flag>,
    /// Where the first holds, so does the second.
    links: Vec<(Flag, Flag)>,
}

impl Premises {
    pub fn of(program: &Program, stop: StopSignal) -> Result<Self, Halt> {
        let mut run = Interpreter::on_unknowns(program, stop);
        run.run(std::rc::Rc::new(Plain))?;
        let (digits, flags) = (digit_leaves(&run), flag_tests(&run));
        let mut premises = Self::default();
        for requirement in &run.requirements {
            let guard = flags.get(&requirement.guard).copied();
            if guard.is_none() && requirement.guard != Truth::TRUE {
                continue;
            }
            for test in run.terms.conjuncts(requirement.test) {
                match (guard, flags.get(&test)) {
                    (Some(guard), Some(&flag)) => premises.links.extend([(guard, flag), (not(flag), not(guard))]),
                    (None, Some(&flag)) => premises.flags.push(flag),
                    (None, None) => {
                        if let Some((leaf, mask)) = run.terms.as_mask(test).filter(|it| it.1.is_power_of_two())
                            && let Some(&(layer, position)) = digits.get(&leaf)
                        {
                            let digit = run.terms.values(leaf)[mask.trailing_zeros() as usize];
                            premises.digits.push((layer, position, digit));
                        }
                    }
                    (Some(_), None) => {}
                }
            }
        }
        Ok(premises)
    }

    /// Fills in what the entries leave open, on layers of the `wanted` kinds. What the player says instead stays, so that
    /// the rule itself complains of it.
    pub fn fill(&self, entries: &mut Entries, wanted: impl Fn(&LayerKind) -> bool) {
        let layers = entries.layers;
        for &(layer, position, digit) in self.digits.iter().filter(|given| wanted(&layers[given.0].kind)) {
            if let LayerValue::Numbers(digits) = &mut entries.values[layer] {
                digits[position].get_or_insert(digit);
            }
        }
        let mut due = self.flags.clone();
        loop {
            for (layer, place, yes) in due.into_iter().filter(|flag| wanted(&layers[flag.0].kind)) {
                if let Some(known) = entries.flag(layer, place) {
                    known.get_or_insert(yes);
                }
            }
            let mut is_due = |&&((cause, at, yes), (layer, place, _)): &&(Flag, Flag)| {
                let is_open = entries.flag(layer, place).is_some_and(|known| known.is_none());
                is_open && wanted(&layers[layer].kind) && entries.says(cause, at, yes)
            };
            // Links within one layer would run on from cell to cell.
            due = self.links.iter().filter(|link| link.0.0 != link.1.0 && is_due(link)).map(|link| link.1).collect();
            if due.is_empty() {
                return;
            }
        }
    }
}

fn not((layer, place, yes): Flag) -> Flag {
    (layer, place, !yes)
}

/// The layer and position of each cell's digit.
fn digit_leaves(run: &Interpreter) -> FxHashMap<Leaf, (usize, usize)> {
    let mut found = FxHashMap::default();
    for (layer, declared) in run.layers.list.iter().enumerate() {
        if let (Unknowns::Numbers(leaves), LayerKind::Digits { .. }) = (&declared.unknowns, &declared.layer.kind) {
            found.extend(leaves.iter().enumerate().map(|(position, &leaf)| (leaf, (layer, position))));
        }
    }
    found
}

/// What each test of a shading, a choice, a path or regions stands for, either way round.
fn flag_tests(run: &Interpreter) -> FxHashMap<Truth, Flag> {
    let mut found = FxHashMap::default();
    for (layer, declared) in run.layers.list.iter().enumerate() {
        for (place, test) in declared.flags(&run.terms) {
            found.extend([(test, (layer, place, true)), (!test, (layer, place, false))]);
        }
    }
    found
}
