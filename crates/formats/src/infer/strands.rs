//! The drawn lines that are still unread, grouped by their look.

use super::inference::Inference;
use super::places::route;
use super::routes::{Route, without_retracing};
use crate::drawing::{Colour, Hue, Mark};
use crate::lists::grouped;

/// A line up to this thickness is another kind than a thicker one of its colour.
const THIN: f64 = 0.075;

/// A stroke's mark, and its cells or some of them.
pub type Strand = (usize, Route);

pub fn by_look(inference: &Inference) -> Vec<(Colour, Vec<Strand>)> {
    let lines = inference.unread(Mark::stroke).filter(|(_, line)| line.head.is_none() && !line.colour.is("white"));
    let strands = lines.filter_map(|(id, line)| {
        let look = (line.colour?, line.thickness <= THIN, line.dash > 0.0);
        Some(without_retracing(&route(inference.grid, line)?).into_iter().map(move |route| (look, (id, route))))
    });
    grouped(strands.flatten()).into_iter().map(|((colour, ..), strands)| (colour, strands)).collect()
}

/// Whether white lines set the others off from each other, which they could not do for the library's.
pub fn has_halos(inference: &Inference) -> bool {
    inference.all(Mark::stroke).any(|(_, line)| line.colour.is("white") && line.edges().is_none())
}
