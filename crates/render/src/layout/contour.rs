//! The line around a set of cells.

use super::plan::{CELL, Plan};
use crate::path::{Path, Point, Rect};
use ninefold_syntax::program::Cell;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A level or upright piece of a line.
pub type Piece = (Point, Point);

const SIDES: [Point; 4] = [Point(0.0, -1.0), Point(1.0, 0.0), Point(0.0, 1.0), Point(-1.0, 0.0)];

/// The sides of the cells that face none of the others, clockwise, each moved inward by `inset`. If the line
/// `follows_wrap`, it stays open where the cells go on across a wrapping edge.
pub fn around(plan: &Plan, cells: &[Cell], inset: f64, follows_wrap: bool) -> Vec<Piece> {
    let members: BTreeSet<_> = cells.iter().copied().collect();
    let mut pieces = Vec::new();
    for &cell in &members {
        let centre = plan.centre(cell);
        let holds = |way: Point| {
            let is_beside = |other| follows_wrap || plan.centre(other) == centre + way * CELL;
            plan.grid
                .shift(cell, way.1 as i64, way.0 as i64)
                .is_some_and(|other| members.contains(&other) && is_beside(other))
        };
        for side in SIDES.into_iter().filter(|&side| !holds(side)) {
            let end = |along: Point| {
                let beyond = if !holds(along) {
                    -inset
                } else if holds(along + side) {
                    inset
                } else {
                    0.0
                };
                centre + side * (CELL / 2.0 - inset) + along * (CELL / 2.0 + beyond)
            };
            pieces.push((end(side.across() * -1.0), end(side.across())));
        }
    }
    pieces
}

/// What is left of the pieces outside a rectangle.
pub fn without(pieces: Vec<Piece>, hole: Rect) -> Vec<Piece> {
    let cut = |(from, to): Piece| {
        let Some(lost) = Rect(from, from).union(Rect(to, to)).grown(0.01).common(hole) else { return vec![(from, to)] };
        let (along, length) = ((to - from).unit(), (to - from).length());
        let [a, b] = [lost.0, lost.1].map(|corner| (corner - from).dot(along));
        let kept = [(0.0, a.min(b)), (a.max(b), length)].into_iter().filter(|(start, end)| end - start > 1.0);
        kept.map(|(start, end)| (from + along * start, from + along * end)).collect()
    };
    pieces.into_iter().flat_map(cut).collect()
}

/// The pieces, joined end to start.
pub fn joined(pieces: &[Piece]) -> Path {
    let mut leaving: HashMap<_, Vec<Point>> = HashMap::new();
    for &(from, to) in pieces.iter().rev() {
        leaving.entry(from.key()).or_default().push(to);
    }
    let ends: HashSet<_> = pieces.iter().map(|piece| piece.1.key()).collect();
    let (open, others): (Vec<&Piece>, Vec<_>) = pieces.iter().partition(|piece| !ends.contains(&piece.0.key()));
    let follow = |&(start, _): &Piece| {
        let points: Vec<_> = std::iter::successors(Some(start), |at| leaving.get_mut(&at.key())?.pop()).collect();
        match &points[..] {
            [] | [_] => Path::default(),
            [first, .., last] if first.key() == last.key() => Path::polygon(&points),
            _ => Path::through(&points),
        }
    };
    open.into_iter().chain(others).map(follow).collect()
}

/// The cells as one shape to fill.
pub fn patch(plan: &Plan, cells: &[Cell]) -> Path {
    joined(&around(plan, cells, 0.0, false))
}
