//! The grid's own lines, and the borders, walls and backgrounds that follow them.

use super::canvas::{Canvas, FAINT_FROM_LEFT};
use super::contour;
use super::coordinates::{CELL, Coordinates};
use super::style::{Brush, Stacking, Styled, Tier};
use super::text::Block;
use crate::geometry::{Line, Point, Size, corners, key, unit};
use crate::path::Path;
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::{Cell, Grid, Mark, Shape};
use std::collections::{BTreeSet, HashSet};

const THIN: f64 = 1.2;
const HEAVY: f64 = 4.5;
const HOLE: Colour = Colour::rgb(0x3c3c3c);
/// Eight round dots to a cell.
pub const DOTTED: [f64; 2] = [0.1, 12.4];

pub fn draw(canvas: &mut Canvas, borders: &[&Mark], has_own_lines: bool) {
    let (grid, stacking) = (canvas.coords.grid, Stacking::plain(Depth::Grid));
    if has_own_lines {
        canvas.paint(stacking, Brush::stroke(Colour::BLACK, THIN), &inner_lines(grid));
        frame(canvas, borders);
        for cells in grid.tiles(grid.part_size).iter().filter(|_| grid.parts.len() > 1) {
            let mut sides = contour::around(&canvas.coords, cells, 0.0, false);
            sides.retain(|&side| !is_on_wrap(&canvas.coords, side));
            canvas.paint(stacking, Brush::stroke(Colour::BLACK, HEAVY), &contour::joined(&sides));
        }
        let holes = contour::patch(&canvas.coords, &enclosed_holes(grid));
        canvas.paint(Stacking::plain(Depth::Tint), Brush::fill(HOLE), &holes);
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

/// The lines between cells, each as long as there are cells on both its sides.
fn inner_lines(grid: &Grid) -> Path {
    let mut lines = Vec::new();
    for (is_level, count, length) in [(true, grid.height, grid.width), (false, grid.width, grid.height)] {
        let turned = |across: u32, along: u32| if is_level { (across, along) } else { (along, across) };
        let has_cell = |(row, column): (u32, u32)| grid.cell(row.into(), column.into()).is_some();
        let point = |(y, x): (u32, u32)| Point::new(f64::from(x) * CELL, f64::from(y) * CELL);
        for line in 1..count {
            let is_inner = |&along: &u32| has_cell(turned(line, along)) && has_cell(turned(line + 1, along));
            for run in Vec::from_iter((1..=length).filter(is_inner)).chunk_by(|a, b| a + 1 == *b) {
                lines.push(Path::through(&[run[0] - 1, run[run.len() - 1]].map(|along| point(turned(line, along)))));
            }
        }
    }
    lines.into_iter().collect()
}

/// The holes that cells surround, which would look like empty cells if they were left white.
fn enclosed_holes(grid: &Grid) -> Vec<Cell> {
    let mut holes = BTreeSet::from_iter(grid.squares().filter(|&square| grid.is_hole(square)));
    let beside = |square: Cell| {
        let (row, column) = grid.position(square);
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| grid.square(row + down, column + right))
    };
    let mut open = Vec::from_iter(holes.iter().copied().filter(|&hole| beside(hole).contains(&None)));
    while let Some(square) = open.pop() {
        if holes.remove(&square) {
            open.extend(beside(square).into_iter().flatten());
        }
    }
    holes.into_iter().collect()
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
