//! Whether a value is one that its layer can have at all.

use crate::sketch::Flaw;
use crate::term::lowest_reached;
use crate::{Layer, LayerKind, LayerValue};
use ninefold_syntax::program::{Cell, Grid};

/// The value, with a path listed from its start.
pub(super) fn well_formed(grid: &Grid, layer: &Layer, value: &LayerValue) -> Result<LayerValue, Flaw> {
    let area = grid.area() as usize;
    match (&layer.kind, value) {
        (_, LayerValue::Open) => {}
        (LayerKind::Digits { first, count }, LayerValue::Numbers(digits)) if digits.len() == *count as usize => {
            let allowed: Vec<i64> = (grid.lowest..=grid.highest).collect();
            check_numbers(grid, Some(*first), digits, &allowed)?;
        }
        (LayerKind::Numbers(allowed), LayerValue::Numbers(numbers)) if numbers.len() == area => {
            check_numbers(grid, Some(Cell(0)), numbers, allowed)?;
        }
        (LayerKind::Number(allowed), LayerValue::Numbers(numbers)) if numbers.len() == 1 => {
            check_numbers(grid, None, numbers, allowed)?;
        }
        (LayerKind::Shading, LayerValue::Shading(shaded)) if shaded.len() == area => {}
        (LayerKind::Path { .. } | LayerKind::Loop, LayerValue::Path(order)) => return check_path(grid, layer, order),
        (&LayerKind::Regions { size, count }, LayerValue::Regions(labels)) if labels.len() == area => {
            check_regions(grid, labels, size, count)?;
        }
        _ => return Err((Vec::new(), format!("the answer's `{}` has the wrong form or size", layer.name))),
    }
    Ok(value.clone())
}

fn check_numbers(grid: &Grid, first: Option<Cell>, numbers: &[Option<i64>], allowed: &[i64]) -> Result<(), Flaw> {
    let wrong = (0..)
        .zip(numbers)
        .find_map(|(index, number)| Some((index, number.filter(|n| allowed.binary_search(n).is_err())?)));
    let Some((index, number)) = wrong else { return Ok(()) };
    let cell = first.map(|first| Cell(first.0 + index));
    let holder = cell.map_or("it".to_string(), |cell| grid.name(cell));
    let (lowest, highest) = (allowed[0], allowed[allowed.len() - 1]);
    Err((
        cell.into_iter().collect(),
        format!("{holder} cannot hold {number}: the choices run from {lowest} to {highest}"),
    ))
}

pub(super) fn has_right_ends(kind: &LayerKind, order: &[Cell]) -> bool {
    let LayerKind::Path { from, to } = kind else { return true };
    order.first().is_some_and(|first| from.contains(first)) && order.last().is_some_and(|last| to.contains(last))
}

fn check_path(grid: &Grid, layer: &Layer, order: &[Cell]) -> Result<LayerValue, Flaw> {
    let is_loop = layer.kind == LayerKind::Loop;
    let (noun, shortest) = if is_loop { ("loop", 3) } else { ("path", 1) };
    let mut visited = vec![false; grid.area() as usize];
    for &cell in order {
        match visited.get_mut(cell.index()).map(|visited| std::mem::replace(visited, true)) {
            None => return Err((Vec::new(), format!("the {noun} leaves the grid"))),
            Some(true) => return Err((vec![cell], format!("the {noun} visits {} twice", grid.name(cell)))),
            Some(false) => {}
        }
    }
    if order.len() < shortest {
        return Err((order.to_vec(), format!("the {noun} is too short")));
    }
    let (first, last) = (order[0], order[order.len() - 1]);
    let mut steps = order.windows(2).map(|step| (step[0], step[1])).chain(is_loop.then_some((last, first)));
    if let Some((a, b)) = steps.find(|&(a, b)| !grid.adjacent(a, b)) {
        return Err((vec![a, b], format!("the {noun} jumps from {} to {}", grid.name(a), grid.name(b))));
    }
    let ways = [order.to_vec(), order.iter().rev().copied().collect()];
    ways.into_iter().find(|way| has_right_ends(&layer.kind, way)).map(LayerValue::Path).ok_or_else(|| {
        let starts_right = matches!(&layer.kind, LayerKind::Path { from, .. } if from.contains(&first));
        let (verb, cell) = if starts_right { ("end", last) } else { ("start", first) };
        (vec![cell], format!("the path cannot {verb} in {}", grid.name(cell)))
    })
}

fn check_regions(grid: &Grid, labels: &[u32], size: Option<u32>, count: Option<u32>) -> Result<(), Flaw> {
    let label = |cell: Cell| labels[cell.index()];
    let joined =
        grid.cells().flat_map(|a| grid.neighbours(a).filter(move |&b| label(a) == label(b)).map(move |b| [a.0, b.0]));
    let lowest = lowest_reached(labels.len(), joined);
    let firsts: Vec<Cell> = grid.cells().filter(|cell| lowest[cell.index()] == cell.0).collect();
    for &first in &firsts {
        let members: Vec<Cell> = grid.cells().filter(|&cell| label(cell) == label(first)).collect();
        let name = grid.name(members[0]);
        if members[0] != first {
            return Err((members, format!("the region of {name} is not connected")));
        }
        if let Some(size) = size.filter(|&size| size as usize != members.len()) {
            let message = format!("the region of {name} has {} cells, not {size}", members.len());
            return Err((members, message));
        }
    }
    match count.filter(|&count| count as usize != firsts.len()) {
        Some(count) => Err((Vec::new(), format!("there are {} regions, not {count}", firsts.len()))),
        None => Ok(()),
    }
}
