//! A layer that goes by its name alone, since some other rule finds it.

use super::interruption::no_value;
use super::{Goal, Interpreter, Interruption, Run, Value, Visitor};
use crate::layer::Source;
use crate::{Layer, LayerValue};
use std::rc::Rc;

/// Passes over whatever goes wrong. The walk that counts reports it.
struct Seeker;

impl Visitor for Seeker {
    fn interrupted(&self, _: &mut Interpreter, interruption: Box<Interruption>) -> Run<()> {
        if matches!(*interruption, Interruption::Halt(_)) { Err(interruption) } else { Ok(()) }
    }
}

fn name_after_find(layer: &Layer) -> Option<&str> {
    if let Source::Find(name, _) = &layer.source { Some(name) } else { None }
}

impl Interpreter<'_> {
    /// The layer that answers call so, or else the list of those that a `find` of this name makes.
    pub(super) fn layer_named(&mut self, name: &str) -> Run<Value> {
        self.charge(self.layers.list.len())?;
        let find = |this: &Self| {
            let mut found = this.layers.list.iter().filter(|declared| name_after_find(&declared.layer).is_some());
            found.find(|declared| declared.layer.name == name).map(|declared| declared.value.clone())
        };
        if find(self).is_none() && !self.layers.are_given {
            self.declare_ahead(name)?;
        }
        let listed = self.layers.list.iter().filter(|declared| name_after_find(&declared.layer) == Some(name));
        let list: Vec<Value> = listed.map(|declared| declared.value.clone()).collect();
        find(self).or_else(|| (!list.is_empty()).then(|| Value::list_of(list))).ok_or_else(|| {
            let message = format!("no rule that this puzzle calls finds a layer `{name}`");
            let hint = "call the rule that finds it, or declare it with `find`";
            if self.layers.are_given { no_value(message) } else { super::unsupported(message, hint) }
        })
    }

    /// Declares the layers that may be meant by the name, although their `find`s are still to come.
    fn declare_ahead(&mut self, name: &str) -> Run<()> {
        if !std::mem::replace(&mut self.memo.has_sought_layers, true) {
            let blanks = self.layers.list.iter().flat_map(|declared| declared.layer.blanks.clone());
            let blanks = Some(Vec::from_iter(blanks)).filter(|blanks| blanks.len() == self.layers.digits.len());
            let mut inner = Interpreter::with_blanks(self.program, blanks.unwrap_or_default(), self.meter.stop);
            (inner.meter.steps, inner.memo.every) = (self.meter.steps, self.memo.every.clone());
            inner.memo.has_sought_layers = true;
            inner.walk(Goal::Finds, Rc::new(Seeker))?;
            self.meter.steps = inner.meter.steps + inner.terms.effort;
            self.memo.sought_layers = inner.layers.list.into_iter().map(|declared| declared.layer).collect();
        }
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        for layer in self.memo.sought_layers.clone() {
            let Some(found_as) = name_after_find(&layer).filter(|found_as| [name, stem].contains(found_as)) else {
                continue;
            };
            let is_same = |other: &Layer| match layer.sites.first() {
                Some(site) => other.source == layer.source && other.sites.contains(site),
                None => other.source == layer.source && other.kind == layer.kind && other.sites.is_empty(),
            };
            if !self.layers.list.iter().any(|declared| is_same(&declared.layer)) {
                let is_alone = self.memo.sought_layers.iter().any(|other| other.name == found_as);
                let name = self.free_name(found_as, !is_alone);
                self.add_layer(Layer { name, ..layer }, &LayerValue::Open);
            }
        }
        Ok(())
    }
}
