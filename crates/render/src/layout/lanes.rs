//! Keeping lines apart: side by side where they run together, and one over the other where they meet.

use super::coordinates::Coordinates;
use crate::geometry::{Point, Vec2, key, unit};
use ninefold_syntax::program::Cell;
use std::collections::HashMap;

/// A narrower line is seen well enough on top of a wider one.
const WIDE: f64 = 8.0;
/// The breadth that wide lines may take together.
const BREADTH: f64 = 42.0;

/// A line that needs its way.
pub struct CellLine<'a> {
    pub cells: &'a [Cell],
    pub width: f64,
    /// For a line from a bulb, a number for its look. Such lines are branches of one while they keep together.
    pub family: Option<usize>,
}

/// The way that a line is given.
pub struct Lane {
    /// A point for each of its cells.
    pub stops: Vec<(Cell, Point)>,
    pub width: f64,
    /// Short stretches on which it passes over an earlier line.
    pub bridges: Vec<Vec<Point>>,
}

/// The lines on one step between two cells.
struct SharedStep {
    /// Where the first of them came from. Lanes are counted from its left.
    from: Cell,
    lanes: HashMap<usize, usize>,
}

pub fn assign(coords: &Coordinates, lines: &[CellLine]) -> Vec<Lane> {
    let step_of = |line: &CellLine, step: &[Cell]| (step[0].min(step[1]), step[0].max(step[1]), line.width >= WIDE);
    let owners = owners(lines);
    let mut steps = HashMap::new();
    for (line, owners) in lines.iter().zip(&owners) {
        for (step, &owner) in line.cells.windows(2).zip(&owners[1..]) {
            let SharedStep { lanes, .. } =
                steps.entry(step_of(line, step)).or_insert(SharedStep { from: step[0], lanes: HashMap::new() });
            let next = lanes.len();
            lanes.entry(owner).or_insert(next);
        }
    }

    let mut first_at = HashMap::new();
    let lane = |(line, owners): (&CellLine, &Vec<usize>)| {
        let (mut width, mut shifts, mut is_shared) = (line.width, Vec::new(), Vec::new());
        for (step, owner) in line.cells.windows(2).zip(&owners[1..]) {
            let SharedStep { from, lanes } = &steps[&step_of(line, step)];
            let count = lanes.len() as f64;
            let pitch = (BREADTH / count).min(if line.width >= WIDE { 18.0 } else { 12.0 });
            let normal = unit(coords.way(step[0], step[1])).turn_90() * if *from == step[0] { 1.0 } else { -1.0 };
            shifts.push((normal, (lanes[owner] as f64 - (count - 1.0) / 2.0) * pitch));
            is_shared.push(count > 1.0);
            width = if count > 1.0 { width.min(pitch * 0.85) } else { width };
        }
        // A step that no other line takes keeps to the lane of the next one in line, rather than slant towards it.
        for (i, j) in (1..shifts.len()).map(|i| (i, i - 1)).chain((1..shifts.len()).rev().map(|i| (i - 1, i))) {
            if !is_shared[i] && shifts[i].1 == 0.0 && shifts[i].0.dot(shifts[j].0).abs() > 0.99 {
                shifts[i] = shifts[j];
            }
        }
        let is_loop = line.cells.first() == line.cells.last();
        let stop = |(i, &cell): (usize, &Cell)| {
            let before = i.checked_sub(1).map_or(shifts.last().filter(|_| is_loop), |i| shifts.get(i));
            let after = shifts.get(i).or(shifts.first().filter(|_| is_loop));
            (cell, coords.centre(cell) + corner_shift(before.or(after).copied(), after.or(before).copied()))
        };
        let stops: Vec<_> = line.cells.iter().enumerate().map(stop).collect();
        let mut bridges = Vec::new();
        if line.width >= WIDE {
            let mut meets = |at: Point, owner: usize| *first_at.entry(key(at)).or_insert(owner) != owner;
            for (i, &(cell, at)) in stops.iter().enumerate() {
                let toward = |j: usize, share: f64| Some(at + coords.way(cell, stops.get(j)?.0) * share);
                if meets(coords.centre(cell), owners[i]) {
                    let points = [toward(i.wrapping_sub(1), 0.3), Some(at), toward(i + 1, 0.3)];
                    bridges.push(points.into_iter().flatten().collect());
                }
                if toward(i + 1, 0.5).is_some_and(|middle| !is_shared[i] && meets(middle, owners[i + 1])) {
                    bridges.push([0.35, 0.65].into_iter().filter_map(|share| toward(i + 1, share)).collect());
                }
            }
        }
        Lane { stops, width, bridges }
    };
    lines.iter().zip(&owners).map(lane).collect()
}

/// For each cell of each line, the first line of its family that came there the same way, or else the line itself.
fn owners(lines: &[CellLine]) -> Vec<Vec<usize>> {
    let mut tree = HashMap::new();
    let walk = |(index, line): (usize, &CellLine)| {
        let mut node = None;
        let owner = |&cell: &Cell| {
            let Some(family) = line.family else { return index };
            let fresh = (tree.len(), index);
            let (reached, owner) = *tree.entry((family, node, cell)).or_insert(fresh);
            node = Some(reached);
            owner
        };
        line.cells.iter().map(owner).collect()
    };
    lines.iter().enumerate().map(walk).collect()
}

/// Where two steps meet, each of which is moved so far along its normal.
fn corner_shift(before: Option<(Vec2, f64)>, after: Option<(Vec2, f64)>) -> Vec2 {
    let Some(((n, a), (m, b))) = before.zip(after) else { return Vec2::ZERO };
    match n.turn_90().dot(m) {
        turn if turn.abs() > 0.5 => (n.turn_90() * b - m.turn_90() * a) * (1.0 / turn),
        // Straight on, the step that is shared decides.
        _ if a.abs() >= b.abs() => n * a,
        _ => m * b,
    }
}
