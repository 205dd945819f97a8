//! A puzzle as its player first sees it.

use super::canvas::{Brush, MARGIN};
use super::plan::{CELL, Plan};
use crate::clip::Cover;
use crate::path::{Path, Point, Rect};
use crate::scene::{Colour, Depth, Item, Scene};
use ninefold_syntax::program::{Grid, Mark, Shape};

const FOG: Colour = Colour::rgb(0xb4b8bf);

/// The squares beyond the grid that are fogged at the start.
fn outside(marks: &[Mark]) -> impl Iterator<Item = Rect> {
    let middle = |mark: &Mark| Point(mark.point.0 as f64 - 0.5, mark.point.1 as f64 - 0.5) * CELL;
    marks.iter().filter(|mark| mark.shape == Shape::OutsideFog).map(move |mark| Rect::around(middle(mark), CELL, CELL))
}

/// Widens the scene to all of its fog, whose extent would otherwise tell where the hidden clues are.
pub(super) fn make_room(scene: &mut Scene, marks: &[Mark]) {
    let [left, top, width, height] = scene.bounds;
    let drawn = Rect(Point(left, top), Point(left + width, top + height));
    let Rect(from, to) = outside(marks).map(|square| square.grown(MARGIN)).fold(drawn, Rect::union);
    scene.bounds = [from.0, from.1, to.0 - from.0, to.1 - from.1];
}

/// Adds the fog, if the marks call for any, and cuts away all that lies in it: a file can be looked into.
pub fn cover_with_fog(scene: &mut Scene, grid: &Grid, marks: &[Mark]) {
    let lights = || marks.iter().filter(|mark| mark.shape == Shape::Fog);
    let mut is_lit = vec![lights().next().is_none(); grid.cell_count() as usize];
    lights().flat_map(|mark| &mark.cells).for_each(|cell| is_lit[cell.index()] = true);
    let plan = Plan::new(grid, false);
    let fogged = grid.cells().filter(|cell| !is_lit[cell.index()]).map(|cell| plan.square(cell));
    let squares = Vec::from_iter(fogged.chain(outside(marks)));
    let fog: Path = squares.iter().map(|square| Path::polygon(&square.corners())).collect();
    let Some(fog) = Brush::fill(FOG).figure(&fog).filter(|_| !squares.is_empty()) else { return };

    // What only overhangs the grid's edge from fogged cells belongs to them.
    let is_hidden = |bounds: Rect| {
        let is_within = plan.area().grown(CELL * 0.4).union(bounds) == plan.area().grown(CELL * 0.4);
        is_within && bounds.meets(plan.area()) && plan.cells_under(bounds).all(|cell| !is_lit[cell.index()])
    };
    let cover = Cover::new(squares);
    let shown = |item: Item| match item.depth {
        Depth::Grid => vec![item],
        _ if item.figure.bounds().is_some_and(is_hidden) => Vec::new(),
        _ => cover.clear_parts(&item.figure).into_iter().map(|figure| Item { figure, ..item.clone() }).collect(),
    };
    let fog = Item { figure: fog, depth: Depth::Tint, clue: None, aside: None };
    scene.items = std::iter::once(fog).chain(scene.items.drain(..).flat_map(shown)).collect();
}
