//! A puzzle as its player first sees it.

use super::canvas::MARGIN;
use super::coordinates::{CELL, Coordinates};
use super::style::Brush;
use crate::clip::clear_parts;
use crate::geometry::{Rect, corners, grown, meets};
use crate::path::Path;
use crate::scene::{Colour, Depth, Item, Scene};
use ninefold_syntax::program::{Grid, Mark, Shape};

const FOG: Colour = Colour::rgb(0xb4b8bf);

/// The squares beyond the grid that are fogged at the start.
fn outside(marks: &[Mark]) -> impl Iterator<Item = Rect> {
    let square =
        |(x, y): (i64, i64)| Rect::from_origin_size(((x - 1) as f64 * CELL, (y - 1) as f64 * CELL), (CELL, CELL));
    marks.iter().filter(|mark| mark.shape == Shape::OutsideFog).map(move |mark| square(mark.point))
}

/// Widens the scene to all of its fog, whose extent would otherwise tell where the hidden clues are.
pub(super) fn make_room(scene: &mut Scene, marks: &[Mark]) {
    let [left, top, width, height] = scene.bounds;
    let drawn = Rect::from_origin_size((left, top), (width, height));
    let all = outside(marks).fold(drawn, |all, square| all.union(grown(square, MARGIN)));
    scene.bounds = [all.x0, all.y0, all.width(), all.height()];
}

/// Adds the fog, if the marks call for any, and cuts away all that lies in it: a file can be looked into.
pub fn cover_with_fog(scene: &mut Scene, grid: &Grid, marks: &[Mark]) {
    let lights = || marks.iter().filter(|mark| mark.shape == Shape::Fog);
    let mut is_lit = vec![lights().next().is_none(); grid.cell_count() as usize];
    lights().flat_map(|mark| &mark.cells).for_each(|cell| is_lit[cell.index()] = true);
    let coords = Coordinates::new(grid, false);
    let fogged = grid.cells().filter(|cell| !is_lit[cell.index()]).map(|cell| coords.square(cell));
    let squares = Vec::from_iter(fogged.chain(outside(marks)));
    let fog: Path = squares.iter().map(|square| Path::polygon(&corners(*square))).collect();
    let Some(fog) = Brush::fill(FOG).figure(&fog).filter(|_| !squares.is_empty()) else { return };

    // What only overhangs the grid's edge from fogged cells belongs to them.
    let is_hidden = |bounds: Rect| {
        let is_within = grown(coords.area(), CELL * 0.4).contains_rect(bounds);
        is_within && meets(bounds, coords.area()) && coords.cells_under(bounds).all(|cell| !is_lit[cell.index()])
    };
    let shown = |item: Item| match item.depth {
        Depth::Grid => vec![item],
        _ if item.figure.bounds().is_some_and(is_hidden) => Vec::new(),
        _ => clear_parts(&item.figure, &squares).into_iter().map(|figure| Item { figure, ..item.clone() }).collect(),
    };
    let fog = Item { figure: fog, depth: Depth::Tint, clue: None, aside: None };
    scene.items = std::iter::once(fog).chain(scene.items.drain(..).flat_map(shown)).collect();
}
