//! The grid's own lines, and the borders, walls and backgrounds that follow them.

use super::canvas::{Canvas, FAINT_FROM_LEFT};
use super::contour;
use super::coordinates::{CELL, Coordinates};
use super::style::{Brush, Stacking, Styled, Tier};
use super::text::Block;
use crate::geometry::{Line, Point, Size, corners, key, unit};
use crate::path::Path;
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::{Cell, Mark, Shape};
use std::collections::{BTreeSet, HashSet};

const THIN: f64 = 1.2;
const HEAVY: f64 = 4.5;
/// Eight round dots to a cell.
pub const DOTTED: [f64; 2] = [0.1, 12.4];

pub fn draw(canvas: &mut Canvas, borders: &[&Mark], has_own_lines: bool) {
    let (grid, stacking) = (canvas.coords.grid, Stacking::plain(Depth::Grid));
    if has_own_lines {
        let Size { width, height } = canvas.coords.area().size();
        let rows = (1..grid.height).map(|row| f64::from(row) * CELL).map(|y| [(0.0, y), (width, y)]);
        let columns = (1..grid.width).map(|column| f64::from(column) * CELL).map(|x| [(x, 0.0), (x, height)]);
        let lines = rows.chain(columns).map(|ends| Path::through(&ends.map(Point::from))).collect();
        canvas.paint(stacking, Brush::stroke(Colour::BLACK, THIN), &lines);
        frame(canvas, borders);
    }
    for (group, area) in grid.extras.iter().zip(canvas.coords.extras.clone()) {
        let cells: Vec<_> = (group.first.0..group.first.0 + group.count).map(Cell).collect();
        let squares = cells.iter().map(|&cell| Path::polygon(&corners(canvas.coords.square(cell)))).collect();
        canvas.paint(stacking, Brush::stroke(Colour::BLACK, THIN), &squares);
        canvas.paint(stacking, Brush::stroke(Colour::BLACK, HEAVY), &contour::patch(&canvas.coords, &cells));
        let name = Block::fitted(&group.name, 26.0, (area.width() + 50.0, 26.0));
        canvas.add(stacking, name.figures(area.origin() - (0.0, 20.0), FAINT_FROM_LEFT));
    }
    for mark in borders {
        let mut sides = contour::around(&canvas.coords, &mark.cells, 0.0, false);
        sides.retain(|&side| !has_own_lines || !is_on_wrap(&canvas.coords, side));
        let brush = Brush::stroke(mark.colour().unwrap_or(Colour::BLACK), mark.size_or(HEAVY)).dashed_as(mark);
        canvas.paint(Stacking::of(mark, Depth::Grid, Tier::Line), brush, &contour::joined(&sides));
    }
}

/// A wrapping edge is dotted: lightly where a bordered region goes on across it.
fn frame(canvas: &mut Canvas, borders: &[&Mark]) {
    let coords = &canvas.coords;
    let middle = |line: Line| key(line.midpoint());
    let mut crossed = HashSet::new();
    for mark in borders {
        let sides = |follows_wrap| contour::around(coords, &mark.cells, 0.0, follows_wrap).into_iter().map(middle);
        let closed: HashSet<_> = sides(true).collect();
        crossed.extend(sides(false).filter(|at| !closed.contains(at)));
    }
    let all = contour::around(coords, &coords.grid.cells().collect::<Vec<_>>(), 0.0, false);
    let (dotted, solid): (Vec<_>, Vec<_>) = all.into_iter().partition(|&side| is_on_wrap(coords, side));
    let (light, heavy): (Vec<_>, Vec<_>) = dotted.into_iter().partition(|&side| crossed.contains(&middle(side)));
    for (sides, width, dash) in [(solid, HEAVY, None), (heavy, HEAVY + 0.5, Some(DOTTED)), (light, 2.2, Some(DOTTED))] {
        let brush = Brush { dash, ..Brush::stroke(Colour::BLACK, width) };
        canvas.paint(Stacking::plain(Depth::Grid), brush, &contour::joined(&sides));
    }
}

fn is_on_wrap(coords: &Coordinates, side: Line) -> bool {
    let (Point { x, y }, Size { width, height }) = (side.midpoint(), coords.area().size());
    let is_at_a_side = coords.grid.wraps_horizontally && (x == 0.0 || x == width) && y < height;
    is_at_a_side || coords.grid.wraps_vertically && (y == 0.0 || y == height) && x < width
}

/// A cell with several tints is divided between them, in upright stripes.
pub fn tints_and_walls(canvas: &mut Canvas, marks: &[&Mark]) {
    const MOST_STRIPES: usize = 6;
    let colour_of = |mark: &Mark| mark.colour().unwrap_or(Colour::rgb(0xe2e2e2));
    let (tints, walls): (Vec<&Mark>, Vec<_>) = marks.iter().partition(|mark| mark.shape == Shape::Tint);
    let mut stripes = vec![Vec::new(); canvas.coords.grid.cell_count() as usize];
    for (colour, cell) in tints.iter().flat_map(|mark| mark.cells.iter().map(|cell| (colour_of(mark), cell))) {
        let colours = &mut stripes[cell.index()];
        if colours.len() < MOST_STRIPES && !colours.contains(&colour) {
            colours.push(colour);
        }
    }
    for mark in tints {
        let (colour, cells) = (colour_of(mark), mark.cells.iter().copied().collect::<BTreeSet<_>>());
        let (whole, shared): (Vec<_>, Vec<_>) = cells.into_iter().partition(|cell| stripes[cell.index()].len() == 1);
        let stripe = |&cell: &Cell| {
            let (colours, mut square) = (&stripes[cell.index()], canvas.coords.square(cell));
            let width = CELL / colours.len() as f64;
            square.x0 += width * colours.iter().position(|&other| other == colour)? as f64;
            square.x1 = square.x0 + width;
            Some(Path::polygon(&corners(square)))
        };
        let path =
            [contour::patch(&canvas.coords, &whole)].into_iter().chain(shared.iter().filter_map(stripe)).collect();
        canvas.paint(Stacking::of(mark, Depth::Tint, Tier::Fill), Brush::fill(colour), &path);
        whole.iter().for_each(|&cell| canvas.cell(cell).tint(colour));
        shared.iter().for_each(|&cell| canvas.cell(cell).cross(colour));
    }
    for mark in walls {
        let &[a, b] = &mark.cells[..] else { continue };
        let half = unit(canvas.coords.way(a, b)).turn_90() * (CELL / 2.0);
        let path =
            canvas.coords.between(&mark.cells).into_iter().map(|at| Path::through(&[at - half, at + half])).collect();
        let brush = Brush::stroke(mark.colour().unwrap_or(Colour::BLACK), mark.size_or(8.0)).dashed_as(mark);
        canvas.paint(Stacking::of(mark, Depth::Over, Tier::Line), brush, &path);
    }
}
