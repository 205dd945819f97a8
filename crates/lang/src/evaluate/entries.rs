//! What is known of each layer, in a form that the rules can be run on.

use super::{form, is_whole};
use crate::run::Interpreter;
use crate::sketch::{Flaw, Sketch};
use crate::{Answer, Breach, Layer, LayerKind, LayerValue, Place, Work};
use ninefold_syntax::Program;
use ninefold_syntax::program::Grid;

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

fn breach(layer: &Layer, (cells, message): Flaw) -> Breach {
    Breach { rule: layer.name.clone(), clue: None, cells, message }
}

impl<'a> Entries<'a> {
    pub fn new(grid: &'a Grid, layers: &'a [Layer], answer: &Answer) -> Self {
        let mut faults = Vec::new();
        // A malformed layer is one complaint. The rules then take it as open, and don't add to the noise.
        let value = |(index, layer)| {
            form::well_formed(grid, layer, answer.get(index).unwrap_or(&LayerValue::Open)).unwrap_or_else(|fault| {
                faults.push(breach(layer, fault));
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
                _ => {}
            }
            entries.sketches.push(is_open.then(|| Sketch::new(grid, &layer.kind)).flatten());
        }
        for &(layer, place, value) in &work.marks {
            if let Some(Some(sketch)) = entries.sketches.get_mut(layer) {
                sketch.mark(place, value != 0);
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
            let Some(sketch) = slot.as_mut().filter(|_| !is_faulty) else { continue };
            let mut faults = sketch.settle();
            if let Some(whole) = sketch.whole().filter(|_| faults.is_empty()) {
                match form::well_formed(self.grid, layer, &whole) {
                    Ok(whole) => (*value, *slot) = (whole, None),
                    Err(fault) => faults.push(fault),
                }
            }
            found.extend(faults.into_iter().map(|fault| breach(layer, fault)));
        }
        found
    }

    /// What is known of a yes or no. A whole path has none to fill in.
    pub fn flag(&mut self, layer: usize, place: Place) -> Option<&mut Option<bool>> {
        match (&mut self.values[layer], place) {
            (LayerValue::Shading(shaded), Place::Cell(cell)) => shaded.get_mut(cell.index()),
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
