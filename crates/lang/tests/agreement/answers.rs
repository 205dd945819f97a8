//! Every value that layers can have, by plain enumeration.

use ninefold_lang::{Answer, Layer, LayerKind, LayerValue};
use ninefold_syntax::program::{Cell, Grid};

fn product<T: Clone>(choices: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    choices.into_iter().fold(vec![Vec::new()], |starts, options| {
        let extended = |start: &Vec<T>, option: &T| [&start[..], std::slice::from_ref(option)].concat();
        starts.iter().flat_map(|start| options.iter().map(move |option| extended(start, option))).collect()
    })
}

/// Malformed paths and regions are included: the evaluator must reject them.
pub fn all(grid: &Grid, layers: &[Layer]) -> Vec<Answer> {
    let area = grid.area() as usize;
    let numbers = |values: Vec<i64>, count| {
        product(vec![values.into_iter().map(Some).collect(); count]).into_iter().map(LayerValue::Numbers).collect()
    };
    product(layers.iter().map(|layer| match &layer.kind {
        LayerKind::Digits { count, .. } => numbers((grid.lowest..=grid.highest).collect(), *count as usize),
        LayerKind::Number(values) => numbers(values.clone(), 1),
        LayerKind::Numbers(values) => numbers(values.clone(), area),
        LayerKind::Shading => {
            product(vec![vec![Some(false), Some(true)]; area]).into_iter().map(LayerValue::Shading).collect()
        }
        LayerKind::Path { .. } | LayerKind::Loop => walks(grid).into_iter().map(LayerValue::Path).collect(),
        LayerKind::Regions { .. } => partitions(area).into_iter().map(LayerValue::Regions).collect(),
    }))
}

fn walks(grid: &Grid) -> Vec<Vec<Cell>> {
    let mut walks: Vec<Vec<Cell>> = grid.cells().map(|cell| vec![cell]).collect();
    let mut next = 0;
    while let Some(walk) = walks.get(next).cloned() {
        let onward = grid.neighbours(walk[walk.len() - 1]).filter(|cell| !walk.contains(cell));
        walks.extend(onward.map(|cell| [&walk[..], &[cell]].concat()));
        next += 1;
    }
    walks
}

fn partitions(cells: usize) -> Vec<Vec<u32>> {
    (0..cells).fold(vec![Vec::new()], |starts: Vec<Vec<u32>>, _| {
        let labels = |start: &Vec<u32>| 1..=start.iter().max().unwrap_or(&0) + 1;
        starts.iter().flat_map(|start| labels(start).map(|label| [&start[..], &[label]].concat())).collect()
    })
}

/// The answer with some of it left open.
pub fn with_gaps(answer: &Answer, random: &mut fastrand::Rng) -> Answer {
    let thinned = |value: &LayerValue| match value {
        LayerValue::Numbers(all) => LayerValue::Numbers(all.iter().map(|n| n.filter(|_| random.u8(..4) > 0)).collect()),
        LayerValue::Shading(all) => LayerValue::Shading(all.iter().map(|s| s.filter(|_| random.u8(..4) > 0)).collect()),
        _ if random.bool() => LayerValue::Open,
        whole => whole.clone(),
    };
    answer.iter().map(thinned).collect()
}
