//! The line around a set of cells.

use super::coordinates::{CELL, Coordinates};
use crate::geometry::{Line, Point, Rect, Vec2, grown, key, overlap, unit};
use crate::path::Path;
use ninefold_syntax::program::Cell;
use std::collections::{BTreeSet, HashMap, HashSet};

const SIDES: [Vec2; 4] = [Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0)];

/// The sides of the cells that face none of the others, clockwise, each moved inward by `inset`. If the line
/// `follows_wrap`, it stays open where the cells go on across a wrapping edge.
pub fn around(coords: &Coordinates, cells: &[Cell], inset: f64, follows_wrap: bool) -> Vec<Line> {
    let members: BTreeSet<_> = cells.iter().copied().collect();
    let mut lines = Vec::new();
    for &cell in &members {
        let centre = coords.centre(cell);
        let holds = |way: Vec2| {
            let is_beside = |other| follows_wrap || coords.centre(other) == centre + way * CELL;
            let next = coords.grid.shift(cell, way.y as i64, way.x as i64);
            next.is_some_and(|other| members.contains(&other) && is_beside(other))
        };
        for side in SIDES.into_iter().filter(|&side| !holds(side)) {
            let end = |along: Vec2| {
                let beyond = if !holds(along) {
                    -inset
                } else if holds(along + side) {
                    inset
                } else {
                    0.0
                };
                centre + side * (CELL / 2.0 - inset) + along * (CELL / 2.0 + beyond)
            };
            lines.push(Line::new(end(-side.turn_90()), end(side.turn_90())));
        }
    }
    lines
}

/// What is left of level or upright lines outside a rectangle.
pub fn without(lines: Vec<Line>, hole: Rect) -> Vec<Line> {
    let cut = |line @ Line { p0, p1 }| {
        let Some(lost) = overlap(grown(Rect::from_points(p0, p1), 0.01), hole) else { return vec![line] };
        let along = unit(p1 - p0);
        let [a, b] =
            [Point::new(lost.x0, lost.y0), Point::new(lost.x1, lost.y1)].map(|corner| (corner - p0).dot(along));
        let kept = [(0.0, a.min(b)), (a.max(b), line.length())].into_iter().filter(|(start, end)| end - start > 1.0);
        kept.map(|(start, end)| Line::new(p0 + along * start, p0 + along * end)).collect()
    };
    lines.into_iter().flat_map(cut).collect()
}

/// The lines, joined end to start.
pub fn joined(lines: &[Line]) -> Path {
    let mut leaving: HashMap<_, Vec<Point>> = HashMap::new();
    lines.iter().rev().for_each(|line| leaving.entry(key(line.p0)).or_default().push(line.p1));
    let ends: HashSet<_> = lines.iter().map(|line| key(line.p1)).collect();
    let (open, others): (Vec<&Line>, Vec<_>) = lines.iter().partition(|line| !ends.contains(&key(line.p0)));
    let follow = |line: &Line| {
        let points: Vec<_> = std::iter::successors(Some(line.p0), |at| leaving.get_mut(&key(*at))?.pop()).collect();
        match &points[..] {
            [] | [_] => Path::default(),
            [first, .., last] if key(*first) == key(*last) => Path::polygon(&points),
            _ => Path::through(&points),
        }
    };
    open.into_iter().chain(others).map(follow).collect()
}

/// The cells as one shape to fill.
pub fn patch(coords: &Coordinates, cells: &[Cell]) -> Path {
    joined(&around(coords, cells, 0.0, false))
}
