//! What is known of each layer, in a form that the rules can be run on.

use super::{form, is_whole};
use crate::run::{Goal, Interpreter, Plain};
use crate::sketch::{Flaw, Sketch};
use crate::term::Truth;
use crate::{Answer, Breach, Layer, LayerKind, LayerValue, Place, Work};
use ninefold_syntax::Program;
use ninefold_syntax::program::{Grid, Spot};
use std::rc::Rc;

pub(super) struct Entries<'a> {
    grid: &'a Grid,
    pub layers: &'a [Layer],
    /// Each is well formed.
    pub values: Vec<LayerValue>,
    /// For a player's work, one for each layer: the part that is drawn, if it is an open path or open regions.
    sketches: Vec<Option<Sketch<'a>>>,
    /// What is wrong with the layers' own form.
    pub faults: Vec<Breach>,
}

fn breach(grid: &Grid, layer: &Layer, (cells, message): Flaw) -> Breach {
    let is_between = cells.iter().any(|&place| grid.spot(place) != Spot::Cell);
    Breach {
        rule: layer.name.clone(),
        clue: None,
        cells: if is_between { grid.cells_at(cells) } else { cells },
        message,
    }
}

impl<'a> Entries<'a> {
    pub fn new(grid: &'a Grid, layers: &'a [Layer], answer: &Answer) -> Self {
        let mut faults = Vec::new();
        // A malformed layer is one complaint. The rules then take it as open, and don't add to the noise.
        let value = |(index, layer)| {
            form::well_formed(grid, layer, answer.get(index).unwrap_or(&LayerValue::Open)).unwrap_or_else(|fault| {
                faults.push(breach(grid, layer, fault));
                LayerValue::Open
            })
        };
        Self { grid, layers, values: layers.iter().enumerate().map(value).collect(), sketches: Vec::new(), faults }
    }

    pub fn of_work(grid: &'a Grid, layers: &'a [Layer], work: &Work) -> Self {
        let mut entries = Self::new(grid, layers, &work.answer);
        for (layer, value) in layers.iter().zip(&mut entries.values) {
            let is_open = *value == LayerValue::Open;
            match layer.kind {
                LayerKind::Digits { count, .. } if is_open => *value = LayerValue::Numbers(vec![None; count as usize]),
                LayerKind::Shading if is_open => *value = LayerValue::Shading(vec![None; grid.area() as usize]),
                LayerKind::Chosen { ref items, .. } if is_open => *value = LayerValue::Chosen(vec![None; items.len()]),
                _ => {}
            }
            entries.sketches.push(is_open.then(|| Sketch::new(grid, &layer.kind)).flatten());
        }
        for &(layer, place, value) in &work.marks {
            if let Some(Some(sketch)) = entries.sketches.get_mut(layer) {
                sketch.mark(place, value != 0);
            } else if let (Some(LayerValue::Chosen(chosen)), Place::Item(item)) = (entries.values.get_mut(layer), place)
            {
                chosen.get_mut(item as usize).into_iter().for_each(|chosen| *chosen = Some(value != 0));
            }
        }
        let faults = entries.settle();
        entries.faults.extend(faults);
        entries
    }

    /// Draws what follows from each sketch, and gives the faults that show. One that leaves nothing open becomes a value.
    pub fn settle(&mut self) -> Vec<Breach> {
        let mut found = Vec::new();
        for ((layer, value), slot) in self.layers.iter().zip(&mut self.values).zip(&mut self.sketches) {
            let is_faulty = self.faults.iter().any(|fault| fault.rule == layer.name);
            if !is_faulty && matches!(value, LayerValue::Chosen(_) | LayerValue::Shading(_) | LayerValue::Numbers(_)) {
                match form::well_formed(self.grid, layer, value) {
                    Ok(fuller) => *value = fuller,
                    Err(fault) => {
                        found.push(breach(self.grid, layer, fault));
                        *value = LayerValue::Open;
                    }
                }
            }
            let Some(sketch) = slot.as_mut().filter(|_| !is_faulty) else { continue };
            let mut faults = sketch.settle();
            if let Some(whole) = sketch.whole().filter(|_| faults.is_empty()) {
                match form::well_formed(self.grid, layer, &whole) {
                    Ok(whole) => (*value, *slot) = (whole, None),
                    Err(fault) => faults.push(fault),
                }
            }
            found.extend(faults.into_iter().map(|fault| breach(self.grid, layer, fault)));
        }
        found
    }

    /// What is known of a yes or no. A whole path has none to fill in.
    pub fn flag(&mut self, layer: usize, place: Place) -> Option<&mut Option<bool>> {
        match (&mut self.values[layer], place) {
            (LayerValue::Shading(shaded), Place::Cell(cell)) => shaded.get_mut(cell.index()),
            (LayerValue::Chosen(chosen), Place::Item(item)) => chosen.get_mut(item as usize),
            _ => self.sketches[layer].as_mut()?.at(place),
        }
    }

    /// Whether a yes or no is known to be so.
    pub fn says(&mut self, layer: usize, place: Place, yes: bool) -> bool {
        match (&self.values[layer], place) {
            (LayerValue::Path(order), Place::Cell(cell)) => order.contains(&cell) == yes,
            _ => self.flag(layer, place).is_some_and(|known| *known == Some(yes)),
        }
    }

    /// Takes an empty cell for blank where the rest of the answer makes it so, as a player writes nothing there.
    pub fn leave_blanks(&mut self, program: &Program, stop: crate::StopSignal) {
        if !self.grid.has_blanks || self.is_whole() {
            return;
        }
        let mut run = self.interpreter(program, stop);
        if run.walk(Goal::Sets, Rc::new(Plain)).is_err() {
            return;
        }
        for (layer, value) in self.layers.iter().zip(&mut self.values) {
            if let (LayerKind::Digits { first, .. }, LayerValue::Numbers(digits)) = (&layer.kind, value) {
                for (position, digit) in digits.iter_mut().enumerate().filter(|digit| digit.1.is_none()) {
                    let is_blanked = run.layers.blanked[first.index() + position].0 == Truth::TRUE;
                    *digit = (is_blanked && layer.is_blank(position).is_none()).then(|| self.grid.blank());
                }
            }
        }
    }

    pub fn is_whole(&self) -> bool {
        self.values.iter().all(is_whole)
    }

    pub fn interpreter<'p>(&self, program: &'p Program, stop: crate::StopSignal<'p>) -> Interpreter<'p> {
        let mut run = Interpreter::on_answer(program, &[], &[], stop);
        for (index, (layer, value)) in self.layers.iter().zip(&self.values).enumerate() {
            match self.sketches.get(index) {
                Some(Some(sketch)) => run.add_sketch(layer.clone(), sketch),
                _ => drop(run.add_layer(layer.clone(), value)),
            }
        }
        run
    }
}
