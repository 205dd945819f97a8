//! A puzzle as its player first sees it.

use super::canvas::Brush;
use super::contour::{self, Piece};
use super::plan::{CELL, Plan};
use crate::path::{Path, Point, Rect, Step};
use crate::scene::{Colour, Depth, Figure, Item, Scene};
use ninefold_syntax::program::{Grid, Mark, Shape};

const FOG: Colour = Colour::rgb(0xb4b8bf);

/// Takes out what lies wholly in the fog, if the marks call for any, and paints over what lies partly in it.
pub fn cover_with_fog(scene: &mut Scene, grid: &Grid, marks: &[Mark]) {
    let mut is_lit = vec![marks.iter().all(|mark| mark.shape != Shape::Fog); grid.cell_count() as usize];
    marks
        .iter()
        .filter(|mark| mark.shape == Shape::Fog)
        .flat_map(|mark| &mark.cells)
        .for_each(|cell| is_lit[cell.index()] = true);
    let fogged: Vec<_> = grid.cells().filter(|cell| !is_lit[cell.index()]).collect();
    if fogged.is_empty() {
        return;
    }
    let plan = Plan::new(grid, false);
    let is_hidden = |bounds: Rect| {
        let is_within = plan.area().grown(CELL * 0.4).union(bounds) == plan.area().grown(CELL * 0.4);
        is_within && bounds.meets(plan.area()) && plan.cells_under(bounds).all(|cell| !is_lit[cell.index()])
    };
    scene.items.retain(|item| item.depth == Depth::Grid || !item.figure.bounds().is_some_and(is_hidden));

    // The grid's lines are painted again on the fog, but not beside it, where they would cross dots.
    let borders_fog = |&(from, to): &Piece| {
        plan.cells_under(Rect::around((from + to) * 0.5, 1.0, 1.0)).any(|cell| !is_lit[cell.index()])
    };
    let again = scene.items.iter().filter(|item| item.depth == Depth::Grid).filter_map(|item| {
        let Figure::Path { data, stroke, width, dash, .. } = &item.figure else { return None };
        let pieces: Vec<_> = sides(&Path::parse(data).ok()?).into_iter().filter(borders_fog).collect();
        Brush { fill: None, stroke: *stroke, width: *width, dash: dash[..].try_into().ok() }
            .figure(&contour::joined(&pieces))
    });
    let figures: Vec<_> = Brush::fill(FOG).figure(&contour::patch(&plan, &fogged)).into_iter().chain(again).collect();
    scene.items.extend(figures.into_iter().map(|figure| Item { figure, depth: Depth::Digit, clue: None, aside: None }));
}

/// A path along the grid's lines, cut into the sides of single cells.
fn sides(path: &Path) -> Vec<Piece> {
    let (mut pieces, mut start, mut at) = (Vec::new(), Point::default(), Point::default());
    for step in &path.0 {
        let to = match *step {
            Step::Move(to) => {
                (start, at) = (to, to);
                continue;
            }
            Step::Line(to) | Step::Curve(_, _, to) => to,
            Step::Close => start,
        };
        let side = (to - at).unit() * CELL;
        let count = ((to - at).length() / CELL).round() as u32;
        pieces.extend((0..count).map(|i| (at + side * f64::from(i), at + side * f64::from(i + 1))));
        at = to;
    }
    pieces
}
