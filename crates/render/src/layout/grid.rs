//! The grid's own lines, and the borders, walls and backgrounds that follow them.

use super::canvas::{Brush, Canvas, FAINT, Shelf, Styled, Tier};
use super::contour::{self, Piece};
use super::plan::{CELL, Plan};
use super::words::{Block, Ink};
use crate::path::{Path, Point};
use crate::scene::{Anchor, Colour, Depth};
use ninefold_syntax::program::{Cell, Mark, Shape};
use std::collections::{BTreeSet, HashSet};

const THIN: f64 = 1.2;
const HEAVY: f64 = 4.5;
/// Eight round dots to a cell.
pub const DOTTED: [f64; 2] = [0.1, 12.4];

pub fn draw(canvas: &mut Canvas, borders: &[&Mark], has_own_lines: bool) {
    let (grid, shelf) = (canvas.plan.grid, Shelf::plain(Depth::Grid));
    if has_own_lines {
        let Point(width, height) = canvas.plan.area().1;
        let rows = (1..grid.height).map(|row| f64::from(row) * CELL).map(|y| [Point(0.0, y), Point(width, y)]);
        let columns = (1..grid.width).map(|column| f64::from(column) * CELL).map(|x| [Point(x, 0.0), Point(x, height)]);
        let lines = rows.chain(columns).map(|ends| Path::through(&ends)).collect();
        canvas.paint(shelf, Brush::stroke(Colour::BLACK, THIN), &lines);
        frame(canvas, borders);
    }
    for (group, area) in grid.extras.iter().zip(canvas.plan.extras.clone()) {
        let cells: Vec<_> = (group.first.0..group.first.0 + group.count).map(Cell).collect();
        let squares = cells.iter().map(|&cell| Path::polygon(&canvas.plan.square(cell).corners())).collect();
        canvas.paint(shelf, Brush::stroke(Colour::BLACK, THIN), &squares);
        canvas.paint(shelf, Brush::stroke(Colour::BLACK, HEAVY), &contour::patch(&canvas.plan, &cells));
        let name = Block::fitted(&group.name, 26.0, Point(area.size().0 + 50.0, 26.0));
        canvas.add(shelf, name.figures(area.0 - Point(0.0, 20.0), Ink { anchor: Anchor::Start, ..Ink::new(FAINT) }));
    }
    for mark in borders {
        let mut pieces = contour::around(&canvas.plan, &mark.cells, 0.0, false);
        pieces.retain(|&piece| !has_own_lines || !is_on_wrap(&canvas.plan, piece));
        let brush = Brush::stroke(mark.colour().unwrap_or(Colour::BLACK), mark.size_or(HEAVY)).dashed_as(mark);
        canvas.paint(Shelf::of(mark, Depth::Grid, Tier::Line), brush, &contour::joined(&pieces));
    }
}

/// A wrapping edge is dotted: lightly where a bordered region goes on across it.
fn frame(canvas: &mut Canvas, borders: &[&Mark]) {
    let plan = &canvas.plan;
    let middle = |(from, to): Piece| (from + to).key();
    let mut crossed = HashSet::new();
    for mark in borders {
        let closed: HashSet<_> = contour::around(plan, &mark.cells, 0.0, true).into_iter().map(middle).collect();
        crossed.extend(
            contour::around(plan, &mark.cells, 0.0, false).into_iter().map(middle).filter(|at| !closed.contains(at)),
        );
    }
    let all = contour::around(plan, &plan.grid.cells().collect::<Vec<_>>(), 0.0, false);
    let (dotted, solid): (Vec<_>, Vec<_>) = all.into_iter().partition(|&piece| is_on_wrap(plan, piece));
    let (light, heavy): (Vec<_>, Vec<_>) = dotted.into_iter().partition(|&piece| crossed.contains(&middle(piece)));
    for (pieces, width, dash) in [(solid, HEAVY, None), (heavy, HEAVY + 0.5, Some(DOTTED)), (light, 2.2, Some(DOTTED))]
    {
        let brush = Brush { dash, ..Brush::stroke(Colour::BLACK, width) };
        canvas.paint(Shelf::plain(Depth::Grid), brush, &contour::joined(&pieces));
    }
}

fn is_on_wrap(plan: &Plan, (from, to): Piece) -> bool {
    let (Point(x, y), Point(width, height)) = ((from + to) * 0.5, plan.area().1);
    let is_at_a_side = plan.grid.wraps_horizontally && (x == 0.0 || x == width) && y < height;
    is_at_a_side || plan.grid.wraps_vertically && (y == 0.0 || y == height) && x < width
}

/// A cell with several tints is divided between them, in upright stripes.
pub fn tints_and_walls(canvas: &mut Canvas, marks: &[&Mark]) {
    const MOST_STRIPES: usize = 6;
    let colour_of = |mark: &Mark| mark.colour().unwrap_or(Colour::rgb(0xe2e2e2));
    let (tints, walls): (Vec<&Mark>, Vec<_>) = marks.iter().partition(|mark| mark.shape == Shape::Tint);
    let mut stripes = vec![Vec::new(); canvas.plan.grid.cell_count() as usize];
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
            let (colours, mut square) = (&stripes[cell.index()], canvas.plan.square(cell));
            let width = CELL / colours.len() as f64;
            square.0.0 += width * colours.iter().position(|&other| other == colour)? as f64;
            square.1.0 = square.0.0 + width;
            Some(Path::polygon(&square.corners()))
        };
        let path = [contour::patch(&canvas.plan, &whole)].into_iter().chain(shared.iter().filter_map(stripe)).collect();
        canvas.paint(Shelf::of(mark, Depth::Tint, Tier::Fill), Brush::fill(colour), &path);
        whole.iter().for_each(|&cell| canvas.room(cell).tint(colour));
        shared.iter().for_each(|&cell| canvas.room(cell).cross(colour));
    }
    for mark in walls {
        let &[a, b] = &mark.cells[..] else { continue };
        let half = canvas.plan.way(a, b).unit().across() * (CELL / 2.0);
        let path =
            canvas.plan.between(&mark.cells).into_iter().map(|at| Path::through(&[at - half, at + half])).collect();
        let brush = Brush::stroke(mark.colour().unwrap_or(Colour::BLACK), mark.size_or(8.0)).dashed_as(mark);
        canvas.paint(Shelf::of(mark, Depth::Over, Tier::Line), brush, &path);
    }
}
