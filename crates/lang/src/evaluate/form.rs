//! Whether a value is one that its layer can have at all.

use crate::sketch::Flaw;
use crate::term::lowest_reached;
use crate::{Layer, LayerKind, LayerValue, NumberSet, Pick, describe};
use ninefold_syntax::program::{Cell, Grid, Spot};
use rustc_hash::FxHashMap;

/// The value, with a path listed from its start, and with what its form alone settles filled in.
pub(super) fn well_formed(grid: &Grid, layer: &Layer, value: &LayerValue) -> Result<LayerValue, Flaw> {
    let area = grid.area() as usize;
    match (&layer.kind, value) {
        (_, LayerValue::Open) => {}
        (LayerKind::Digits { first, count }, LayerValue::Numbers(digits)) if digits.len() == *count as usize => {
            let mut digits = digits.clone();
            for (position, digit) in digits.iter_mut().enumerate() {
                *digit = check_digit(grid, Cell(first.0 + position as u32), layer.is_blank(position), *digit)?;
            }
            return Ok(LayerValue::Numbers(digits));
        }
        (LayerKind::Numbers(allowed), LayerValue::Numbers(numbers)) if numbers.len() == area => {
            let number = |(cell, &number)| match grid.is_hole(cell) {
                true => Ok(Some(allowed.bounds().0)),
                false => check_number(grid, Some(cell), number, allowed),
            };
            return grid.squares().zip(numbers).map(number).collect::<Result<_, _>>().map(LayerValue::Numbers);
        }
        (LayerKind::Number(allowed), LayerValue::Numbers(numbers)) if numbers.len() == 1 => {
            check_number(grid, None, numbers[0], allowed)?;
        }
        (LayerKind::Shading, LayerValue::Shading(shaded)) if shaded.len() == area => {
            let shaded =
                grid.squares().zip(shaded).map(|(cell, &shaded)| if grid.is_hole(cell) { Some(false) } else { shaded });
            return Ok(LayerValue::Shading(shaded.collect()));
        }
        (LayerKind::Chosen { items, pick }, LayerValue::Chosen(chosen)) if chosen.len() == items.len() => {
            return check_choice(grid, layer, *pick, chosen.clone()).map(LayerValue::Chosen);
        }
        (LayerKind::Path { .. } | LayerKind::Loop { .. }, LayerValue::Path(order)) => {
            return check_path(grid, layer, order);
        }
        (&LayerKind::Regions { size, count }, LayerValue::Regions(labels)) if labels.len() == area => {
            check_regions(grid, labels, size, count)?;
        }
        _ => return Err((Vec::new(), format!("the answer's `{}` has the wrong form or size", layer.name))),
    }
    Ok(value.clone())
}

fn check_digit(grid: &Grid, cell: Cell, is_blank: Option<bool>, digit: Option<i64>) -> Result<Option<i64>, Flaw> {
    let Some(digit) = digit else { return Ok((is_blank == Some(true)).then(|| grid.blank())) };
    let name = || grid.name(cell);
    let message = match is_blank {
        Some(true) | None if digit == grid.blank() => return Ok(Some(digit)),
        Some(true) if grid.is_hole(cell) => format!("there is no cell at {} to hold {}", name(), grid.symbol(digit)),
        Some(true) => format!("{} is blank, so it cannot hold {}", name(), grid.symbol(digit)),
        _ if (grid.lowest..=grid.highest).contains(&digit) => return Ok(Some(digit)),
        _ if digit == grid.blank() && grid.has_blanks => format!("{} cannot be blank", name()),
        _ => {
            let [lowest, highest] = [grid.lowest, grid.highest].map(|end| grid.symbol(end));
            format!("{} cannot hold {digit}: the choices run from {lowest} to {highest}", name())
        }
    };
    Err((vec![cell], message))
}

fn check_number(
    grid: &Grid,
    cell: Option<Cell>,
    number: Option<i64>,
    allowed: &NumberSet,
) -> Result<Option<i64>, Flaw> {
    let Some(wrong) = number.filter(|&number| !allowed.contains(number)) else { return Ok(number) };
    let (holder, (lowest, highest)) = (cell.map_or("it".to_string(), |cell| grid.name(cell)), allowed.bounds());
    Err((
        cell.into_iter().collect(),
        format!("{holder} cannot hold {wrong}: the choices run from {lowest} to {highest}"),
    ))
}

/// An item that is chosen rules out those that it leaves no room for.
fn check_choice(
    grid: &Grid,
    layer: &Layer,
    pick: Pick,
    mut chosen: Vec<Option<bool>>,
) -> Result<Vec<Option<bool>>, Flaw> {
    let (name, kind) = (&layer.name, &layer.kind);
    // One choice has room for one item, as if all lay on one cell.
    let room = |item: usize| match pick {
        Pick::One => vec![Cell(0)],
        Pick::Shapes => kind.places_of(item),
        Pick::Some | Pick::Walls => Vec::new(),
    };
    let mut taken = FxHashMap::default();
    for item in (0..chosen.len()).filter(|&item| chosen[item] == Some(true)) {
        if let Some((cell, other)) = room(item).into_iter().find_map(|cell| Some((cell, taken.insert(cell, item)?))) {
            let [first, second] = [other, item].map(|item| describe(grid, &kind.items()[item]));
            return Err(match pick {
                Pick::One => (Vec::new(), format!("`{name}` cannot be both {first} and {second}")),
                _ => (vec![cell], format!("two shapes of `{name}` overlap in {}", grid.name(cell))),
            });
        }
    }
    for (item, chosen) in chosen.iter_mut().enumerate().filter(|item| item.1.is_none() && !taken.is_empty()) {
        *chosen = room(item).iter().any(|cell| taken.contains_key(cell)).then_some(false);
    }
    match pick == Pick::One && chosen.iter().all(|&chosen| chosen == Some(false)) {
        true => Err((Vec::new(), format!("`{name}` must be one of its choices"))),
        false => Ok(chosen),
    }
}

pub(super) fn has_right_ends(kind: &LayerKind, order: &[Cell]) -> bool {
    let LayerKind::Path { from, to, .. } = kind else { return true };
    order.first().is_some_and(|first| from.contains(first)) && order.last().is_some_and(|last| to.contains(last))
}

fn check_path(grid: &Grid, layer: &Layer, order: &[Cell]) -> Result<LayerValue, Flaw> {
    let is_loop = layer.kind.is_loop();
    let (noun, shortest) = if is_loop { ("loop", 3) } else { ("path", 1) };
    let stops = layer.kind.stops(grid);
    let mut visited = vec![false; stops.len()];
    for &cell in order {
        match stops.binary_search(&cell).ok().map(|stop| std::mem::replace(&mut visited[stop], true)) {
            None if grid.spot(stops[0]) == Spot::Corner => {
                return Err((
                    Vec::new(),
                    format!("the {noun} runs along the lines, so it lists corners such as r1.5c1.5"),
                ));
            }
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
    let is_step =
        |a: Cell, b: Cell| layer.kind.steps().is_some_and(|all| all.binary_search(&(a.min(b), a.max(b))).is_ok());
    if let Some((a, b)) = steps.find(|&(a, b)| !is_step(a, b)) {
        let verb = if grid.adjacent(a, b) { "cannot step" } else { "jumps" };
        return Err((vec![a, b], format!("the {noun} {verb} from {} to {}", grid.name(a), grid.name(b))));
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
