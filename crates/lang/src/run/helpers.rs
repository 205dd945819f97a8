//! `find own`: unknowns that serve one call. They are no part of a solution, which only needs some value for them.

use super::interruption::{Run, unsupported};
use super::{Declared, Finding};
use super::{Interpreter, Value};
use crate::layer::Source;
use crate::term::Truth;
use crate::{Halt, Layer, LayerKind, LayerValue, NumberSet, Pick};
use ninefold_syntax::program::Sharing;
use ninefold_syntax::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A rule that sets values runs in two passes, and must meet the same helper in both. So a helper goes by its
/// statement, the guards around it, and how often the pass has been there.
#[derive(Default)]
pub(crate) struct Helpers {
    pub list: Vec<Declared>,
    /// For each, the indices of the leaves that it was made with.
    pub leaves: Vec<Range<usize>>,
    made: FxHashMap<(Span, Truth), Made>,
}

#[derive(Default)]
struct Made {
    /// Places in [`Helpers::list`].
    places: Vec<usize>,
    /// How many of them this pass has met.
    met: usize,
    is_of_file: bool,
}

impl Helpers {
    /// Makes the statement meet its helpers again from the first.
    pub(super) fn rewind(&mut self, statement: Span) {
        self.made.entry((statement, Truth::TRUE)).and_modify(|made| made.met = 0);
    }

    pub(super) fn rewind_all(&mut self) {
        self.made.values_mut().for_each(|made| made.met = 0);
    }

    /// Fails if a helper that a `set` may have read was not met again, so that the rule's tests speak of another.
    pub(super) fn ensure_all_met(&self) -> Result<(), Halt> {
        let missed = self.made.iter().filter(|(_, made)| !made.is_of_file && made.met < made.places.len());
        let Some(span) = missed.map(|((span, _), _)| *span).min_by_key(|span| span.start) else { return Ok(()) };
        let error =
            Diagnostic::error(span, "this helper stands beside a `set`, under a test or a loop that reads `value`");
        Err(error.hint("move the `find` out of that `if` or `for`").into())
    }
}

/// The values that the helpers of a rule take in one run of it as a test.
///
/// A test may be negated, and then no choice of the solver's may decide it. So it is run for every choice in turn.
#[derive(Default)]
pub(super) struct Choices {
    /// For each helper that the run has met: the place of its value, and how many values it has.
    dials: Vec<(usize, usize)>,
    met: usize,
}

impl Choices {
    pub fn is_empty(&self) -> bool {
        self.dials.is_empty()
    }

    fn take(&mut self, count: usize) -> usize {
        self.dials.extend((self.met == self.dials.len()).then_some((0, count)));
        self.met += 1;
        self.dials[self.met - 1].0
    }

    /// Those of the next run, unless every one has been tried.
    pub fn next(mut self) -> Option<Self> {
        let last = self.dials.iter().rposition(|&(place, count)| place + 1 < count)?;
        self.dials.truncate(last + 1);
        self.dials[last].0 += 1;
        Some(Self { dials: self.dials, met: 0 })
    }
}

impl Interpreter<'_> {
    pub(super) fn helper(&mut self, finding: &Finding, kind: LayerKind) -> Run<Value> {
        let is_of_file = finding.sharing == Sharing::OwnOfFile;
        if let Some(choices) = self.trials.iter_mut().rev().find_map(|trial| trial.choices.as_mut())
            && !is_of_file
        {
            return match kind {
                LayerKind::Number(NumberSet::Listed(values)) => Ok(values[choices.take(values.len())].into()),
                LayerKind::Chosen { items, pick: Pick::One } => Ok(Value::from(&items[choices.take(items.len())])),
                _ => Err(unsupported(
                    "a rule that is used as a test can have only `one_of` and single small numbers as helpers",
                    "call it as a statement, under an `if` if need be",
                )),
            };
        }
        self.charge(if matches!(kind, LayerKind::Number(_)) { 1 } else { self.grid.area() as usize })?;
        let guard = if is_of_file { Truth::TRUE } else { self.guards_since(0) };
        let made = self.layers.helpers.made.entry((finding.span, guard)).or_default();
        (made.met, made.is_of_file) = (made.met + 1, is_of_file);
        let earlier = made.places.get(made.met - 1).map(|&place| &self.layers.helpers.list[place]);
        if let Some(helper) = earlier.filter(|helper| helper.layer.kind == kind) {
            return Ok(helper.value.clone());
        }
        made.places.push(self.layers.helpers.list.len());
        let layer = Layer::new(&*finding.name, kind, Source::Find(finding.name.clone(), 0));
        let first_leaf = self.terms.leaf_count();
        let helper = self.new_layer(layer, &LayerValue::Open);
        self.layers.helpers.leaves.push(first_leaf..self.terms.leaf_count());
        let value = helper.value.clone();
        self.demand_form(finding, &helper.layer.kind, helper.unknowns.flags());
        self.layers.helpers.list.push(helper);
        Ok(value)
    }
}
