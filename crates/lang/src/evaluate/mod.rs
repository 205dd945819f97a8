//! Judging an answer, whole or partial, with no search.

mod digits;
mod form;
pub mod trial;

pub use digits::evaluate_digits;

use crate::run::{Interpreter, Purpose};
use crate::{Answer, Breach, Compiled, Halt, Judgement, Layer, LayerKind, LayerValue};
use ninefold_syntax::Program;
use rustc_hash::FxHashSet;

/// Runs the program on the answer. `layers` are those that the compiler found, and the answer has a value for each.
pub fn evaluate(program: &Program, layers: &[Layer], answer: &Answer) -> Result<Judgement, Halt> {
    judge(program, layers, answer, true)
}

impl Compiled {
    /// [`evaluate`] for the program that was compiled. It saves checking again that the clues are well written.
    pub fn evaluate(&self, program: &Program, answer: &Answer) -> Result<Judgement, Halt> {
        judge(program, &self.layers, answer, self.has_open_expects)
    }
}

fn judge(program: &Program, layers: &[Layer], answer: &Answer, with_expects: bool) -> Result<Judgement, Halt> {
    let mut broken = Vec::new();
    let mut values = Vec::with_capacity(layers.len());
    for (index, layer) in layers.iter().enumerate() {
        let value = answer.get(index).unwrap_or(&LayerValue::Open);
        // A malformed layer is one complaint. The rules then take it as open, and don't add to the noise.
        values.push(form::well_formed(&program.grid, layer, value).unwrap_or_else(|(cells, message)| {
            broken.push(Breach { rule: layer.name.clone(), clue: None, cells, message });
            LayerValue::Open
        }));
    }
    broken.extend(breaches(program, layers, &values, with_expects)?);

    // A path's direction is no part of a solution, so the answer stands if it does with its paths turned round.
    for (index, layer) in layers.iter().enumerate() {
        if let (false, Some(turned)) = (broken.is_empty(), turned(&layer.kind, &values[index])) {
            let listed = std::mem::replace(&mut values[index], turned);
            let mut others: Vec<Breach> = broken.iter().filter(|breach| breach.clue.is_none()).cloned().collect();
            others.extend(breaches(program, layers, &values, with_expects)?);
            if others.len() < broken.len() {
                broken = others;
            } else {
                values[index] = listed;
            }
        }
    }
    Ok(Judgement { broken, complete: values.iter().all(is_whole) })
}

fn breaches(
    program: &Program,
    layers: &[Layer],
    values: &[LayerValue],
    with_expects: bool,
) -> Result<Vec<Breach>, Halt> {
    let mut run = Interpreter::new(program, Purpose::Evaluate, None);
    run.has_open_expects = with_expects;
    for (layer, value) in layers.iter().zip(values) {
        run.add_layer(layer.clone(), value);
    }
    run.run()?;
    assert!(run.requirements.is_empty() || !values.iter().all(is_whole), "a whole answer left a requirement open");
    let mut seen = FxHashSet::default();
    run.breaches.retain(|breach| seen.insert((breach.cells.clone(), breach.message.clone())));
    Ok(run.breaches)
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
        LayerValue::Shading(shaded) => shaded.iter().all(Option::is_some),
        LayerValue::Path(_) | LayerValue::Regions(_) => true,
    }
}
