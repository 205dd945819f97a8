//! Lines, pills and arrows.

use super::canvas::Canvas;
use super::coordinates::{Coordinates, step};
use super::lanes::{self, CellLine, Lane};
use super::rings::{Rim, Rims};
use super::style::{Brush, Stacking, Styled, Tier};
use crate::geometry::{Point, Rect, Vec2, grown, turned, unit};
use crate::path::Path;
use crate::scene::{Colour, Depth, Figure};
use ninefold_syntax::program::{Cell, Mark, Shape};
use std::collections::HashMap;

/// A line this wide is a pill: a shape that holds its cells' digits, and from which other lines start.
const PILL: f64 = 50.0;
const GREY: Colour = Colour::rgb(0xa8a8a8);
/// The paper that shows on either side of a line where it passes over another.
const CASING: f64 = 3.0;

fn width_of(mark: &Mark) -> f64 {
    mark.size_or(if mark.shape == Shape::Line { 12.0 } else { 5.0 })
}

fn colour_of(mark: &Mark) -> Colour {
    mark.colour().unwrap_or(GREY)
}

/// What one clue draws twice along the same cells is one line in several coats.
fn stacks<'s, 'm>(marks: &'s [&'m Mark]) -> impl Iterator<Item = &'s [&'m Mark]> {
    marks.chunk_by(|a, b| a.clue == b.clue && a.cells == b.cells)
}

fn widest(stack: &[&Mark]) -> f64 {
    stack.iter().map(|mark| width_of(mark)).fold(0.0, f64::max)
}

pub fn pills(canvas: &mut Canvas, marks: &[&Mark]) -> Rims {
    let mut rims = Rims::new();
    stacks(marks).filter(|stack| widest(stack) >= PILL).for_each(|stack| pill(canvas, stack, &mut rims));
    rims
}

/// Draws all but pills, the widest first.
pub fn draw(canvas: &mut Canvas, marks: &[&Mark], rims: &Rims) {
    let lines = stacks(marks).filter(|stack| widest(stack) < PILL);
    // Lines between cells are walls and the like, which join where they meet.
    let (walls, mut lines): (Vec<_>, Vec<_>) = lines.partition(|stack| lies_between_cells(canvas, stack[0]));
    for mark in walls.concat() {
        let stops = mark.cells.iter().map(|&place| (place, canvas.coords.centre(place))).collect();
        line(canvas, mark, &Lane { stops, width: width_of(mark), bridges: Vec::new() }, width_of(mark), rims, false);
    }
    lines.sort_by(|a, b| widest(b).total_cmp(&widest(a)));
    let mut looks = HashMap::new();
    let mut cell_lines = Vec::new();
    for stack in &lines {
        let (mark, next) = (stack[0], looks.len());
        let look = *looks.entry((mark.style.size, colour_of(mark))).or_insert(next);
        let family = rims.contains_key(&(mark.clue, mark.cells[0])).then_some(look);
        cell_lines.push(CellLine { cells: &mark.cells, width: widest(stack), family });
    }
    let mut visits: HashMap<Cell, usize> = HashMap::new();
    cell_lines.iter().flat_map(|line| line.cells).for_each(|&cell| *visits.entry(cell).or_default() += 1);
    for (stack, lane) in lines.iter().zip(lanes::assign(&canvas.coords, &cell_lines)) {
        let bridges = lane.bridges.iter().map(|points| Path::through(points)).collect();
        if colour_of(stack[0]) == colour_of(stack[0]).opaque() {
            let stacking = Stacking::of(stack[0], Depth::Under, Tier::Line);
            canvas.paint(stacking, Brush::stroke(Colour::WHITE, lane.width + 2.0 * CASING), &bridges);
        }
        for mark in *stack {
            let ends_in_company = mark.cells.last().is_some_and(|cell| visits[cell] > 1);
            line(canvas, mark, &lane, width_of(mark) * lane.width / widest(stack).max(1.0), rims, ends_in_company);
        }
    }
}

fn lies_between_cells(canvas: &Canvas, mark: &Mark) -> bool {
    !mark.cells.iter().any(|&place| canvas.is_cell(place))
}

fn pill(canvas: &mut Canvas, stack: &[&Mark], rims: &mut Rims) {
    let (clue, cells, width) = (stack[0].clue, &stack[0].cells, widest(stack));
    let path = canvas.coords.line_through(cells);
    for mark in stack {
        let brush = Brush::stroke(colour_of(mark), width_of(mark));
        canvas.paint(Stacking::of(mark, Depth::Under, Tier::Fill), brush, &path);
    }
    for (i, &cell) in cells.iter().enumerate() {
        if !canvas.is_cell(cell) {
            continue;
        }
        let neighbours = [i.wrapping_sub(1), i + 1].into_iter().filter_map(|j| cells.get(j));
        let arms = neighbours.map(|&other| unit(canvas.coords.way(cell, other))).collect();
        rims.insert((clue, cell), Rim { shape: Shape::Line, radius: width / 2.0 - 1.5, is_hollow: true, arms });
        let room = canvas.cell(cell);
        (room.is_busy, room.widest_ring) = (true, width * 0.7);
        room.backdrop = stack.iter().fold(room.backdrop, |beneath, mark| colour_of(mark).on(beneath));
    }
}

/// A line stops at each outlined shape of its own clue, and starts again beyond it.
fn line(canvas: &mut Canvas, mark: &Mark, lane: &Lane, width: f64, rims: &Rims, ends_in_company: bool) {
    let rim_at = |cell| rims.get(&(mark.clue, cell)).filter(|rim| rim.is_hollow);
    let (coords, last) = (&canvas.coords, lane.stops.len() - 1);
    let mut cuts: Vec<_> = (0..=last).filter(|&i| i == 0 || i == last || rim_at(lane.stops[i].0).is_some()).collect();
    cuts.extend((last == 0).then_some(0));
    let (mut strands, mut head) = (Vec::new(), None);
    for cut in cuts.windows(2) {
        let mut stops = lane.stops[cut[0]..=cut[1]].to_vec();
        if let [_, .., _] = stops[..] {
            let end = stops.len() - 1;
            let is_tip = mark.shape == Shape::ArrowLine && cut[1] == last;
            // The head stays clear of the digit, and of other lines in its cell.
            let short_of_centre = if ends_in_company { 27.0 } else { 20.0 };
            for (i, j, usual) in [
                (0, 1, 0.0),
                (end, end - 1, if is_tip && canvas.is_cell(stops[end].0) { short_of_centre } else { 0.0 }),
            ] {
                let inward = heading(coords, lane.stops[cut[0] + i], lane.stops[cut[0] + j]);
                let trim = rim_at(stops[i].0).map_or(usual, |rim| rim.reach(inward) + (width / 2.0 - 1.5).max(0.0));
                stops[i].1 += inward * trim;
                if is_tip && i == end {
                    head = Some(barbs(stops[i].1, -inward, 15.0 + width));
                }
            }
        }
        strands.push(coords.strands(&stops));
    }
    let depth = if lies_between_cells(canvas, mark) { Depth::Route } else { Depth::Under };
    let (stacking, brush) = (Stacking::of(mark, depth, Tier::Line), Brush::stroke(colour_of(mark), width));
    let (shaft, head) = (strands.into_iter(), head.map(|head| Path::through(&head)));
    if mark.style.dash.is_some() {
        canvas.paint(stacking, brush.dashed_as(mark), &shaft.collect());
        canvas.paint(stacking, brush, &head.unwrap_or_default());
    } else {
        canvas.paint(stacking, brush, &shaft.chain(head).collect());
    }
    for &cell in mark.cells.iter().filter(|&&cell| rim_at(cell).is_none()) {
        if canvas.is_cell(cell) {
            canvas.cell(cell).cross(colour_of(mark));
        }
    }
}

fn heading(coords: &Coordinates, (a, from): (Cell, Point), (b, to): (Cell, Point)) -> Vec2 {
    unit(coords.way(a, b) + (to - coords.centre(b)) - (from - coords.centre(a)))
}

/// The two barbs of an arrowhead, with its tip between them.
fn barbs(tip: Point, toward: Vec2, length: f64) -> [Point; 3] {
    [tip - turned(toward, 38.0) * length, tip, tip - turned(toward, -38.0) * length]
}

/// A short straight arrow with a solid head.
pub fn dart(tail: Point, tip: Point, colour: Colour, width: f64) -> Option<Figure> {
    let (toward, length) = (unit(tip - tail), (2.0 * width + 7.0).min((tip - tail).length() * 0.75));
    let (neck, side) = (tip - toward * length, toward.turn_90() * (length * 0.62));
    let path = [Path::through(&[tail, neck]), Path::polygon(&[neck + side, tip, neck - side])].into_iter().collect();
    Brush { fill: Some(colour), ..Brush::stroke(colour, width) }.figure(&path)
}

/// An arrow in a cell points outward from its clue's shape there, or else from beside the digit.
pub fn pointers(canvas: &mut Canvas, marks: &[&Mark], rims: &Rims) {
    for mark in marks {
        let (cell, step) = (mark.cells[0], step(mark.direction));
        let (centre, toward, edge) = (canvas.coords.centre(cell), unit(step), step.length() * 46.0);
        let (from, to) = match rims.get(&(mark.clue, cell)).map(|rim| rim.reach(toward)) {
            Some(rim) => (rim, edge.max(rim + 15.0)),
            None => (edge - 16.0 * step.length(), edge),
        };
        let ends = [from, to].map(|distance| centre + toward * distance);
        let arrow = dart(ends[0], ends[1], mark.colour().unwrap_or(Colour::BLACK), mark.size_or(3.0));
        canvas.add(Stacking::of(mark, Depth::Over, Tier::Line), arrow);
        canvas.cell(cell).take(grown(Rect::from_points(ends[0], ends[1]), 4.0));
    }
}
