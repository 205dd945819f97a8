//! Every value that layers can have, by plain enumeration.

use ninefold_lang::{Answer, Layer, LayerKind, LayerValue, NumberSet};
use ninefold_syntax::program::{Cell, Grid};

fn product<T: Clone>(choices: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    choices.into_iter().fold(vec![Vec::new()], |starts, options| {
        let extended = |start: &Vec<T>, option: &T| [&start[..], std::slice::from_ref(option)].concat();
        starts.iter().flat_map(|start| options.iter().map(move |option| extended(start, option))).collect()
    })
}

/// Malformed paths, regions and choices are included: the evaluator must reject them. Nothing if they are too many.
pub fn all(grid: &Grid, layers: &[Layer], most: usize) -> Option<Vec<Answer>> {
    let few = |options: Vec<Vec<i64>>| {
        let count = options.iter().fold(1_usize, |count, values| count.saturating_mul(values.len()));
        (count <= most).then(|| product(options))
    };
    let numbers = |options| {
        Some(few(options)?.into_iter().map(|all| LayerValue::Numbers(all.into_iter().map(Some).collect())).collect())
    };
    let flags = |options, value: fn(Vec<Option<bool>>) -> LayerValue| {
        Some(few(options)?.into_iter().map(|all| value(all.into_iter().map(|n| Some(n == 1)).collect())).collect())
    };
    let listed = |set: &NumberSet| Vec::from_iter((set.bounds().0..=set.bounds().1).filter(|&n| set.contains(n)));
    let on_cells = |values: Vec<i64>| {
        Vec::from_iter(
            grid.squares().map(|square| values[..if grid.is_hole(square) { 1 } else { values.len() }].to_vec()),
        )
    };
    let values = |layer: &Layer| match &layer.kind {
        LayerKind::Digits { count, .. } => {
            let digits = |position| match layer.is_blank(position) {
                Some(true) => vec![grid.blank()],
                Some(false) => (grid.lowest..=grid.highest).collect(),
                None => (grid.lowest..=grid.blank()).collect(),
            };
            numbers((0..*count as usize).map(digits).collect())
        }
        LayerKind::Number(set) => numbers(vec![listed(set)]),
        LayerKind::Numbers(set) => numbers(on_cells(listed(set))),
        LayerKind::Shading => flags(on_cells(vec![0, 1]), LayerValue::Shading),
        LayerKind::Chosen { items, .. } => flags(vec![vec![0, 1]; items.len()], LayerValue::Chosen),
        LayerKind::Path { steps, .. } | LayerKind::Loop { steps } => {
            Some(walks(&layer.kind.stops(grid), steps, most)?.into_iter().map(LayerValue::Path).collect())
        }
        LayerKind::Regions { .. } => {
            let with_holes = |labels: Vec<u32>| {
                let mut labels = labels.into_iter();
                grid.squares().map(|square| if grid.is_hole(square) { 0 } else { labels.next().unwrap() }).collect()
            };
            Some(partitions(grid.cells().count()).into_iter().map(with_holes).map(LayerValue::Regions).collect())
        }
    };
    let values: Vec<Vec<LayerValue>> = layers.iter().map(values).collect::<Option<_>>()?;
    (values.iter().fold(1_usize, |count, it| count.saturating_mul(it.len())) <= most).then(|| product(values))
}

fn walks(stops: &[Cell], steps: &[(Cell, Cell)], most: usize) -> Option<Vec<Vec<Cell>>> {
    let mut walks: Vec<Vec<Cell>> = stops.iter().map(|&stop| vec![stop]).collect();
    let mut next = 0;
    while let Some(walk) = walks.get(next).filter(|_| walks.len() <= most).cloned() {
        let last = walk[walk.len() - 1];
        let is_onward = |stop: &&Cell| steps.contains(&(last.min(**stop), last.max(**stop))) && !walk.contains(stop);
        walks.extend(stops.iter().filter(is_onward).map(|&stop| [&walk[..], &[stop]].concat()));
        next += 1;
    }
    (walks.len() <= most).then_some(walks)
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
        LayerValue::Chosen(all) => LayerValue::Chosen(all.iter().map(|s| s.filter(|_| random.u8(..4) > 0)).collect()),
        _ if random.bool() => LayerValue::Open,
        whole => whole.clone(),
    };
    answer.iter().map(thinned).collect()
}
