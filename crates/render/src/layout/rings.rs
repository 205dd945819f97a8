//! Circles, squares and diamonds in cells.

use super::canvas::Canvas;
use super::style::{Brush, Stacking, Styled, Tier};
use crate::geometry::{Point, Vec2, turned};
use crate::path::Path;
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::{Cell, Mark, Shape};
use std::collections::{BTreeMap, HashMap};

const USUAL_SIZE: f64 = 80.0;
/// How much smaller a shape is than another clue's around it.
const NESTING: f64 = 13.0;
const MOST_NESTED: usize = 8;

/// The edge of a shape in a cell.
#[derive(Clone)]
pub struct Rim {
    pub shape: Shape,
    pub radius: f64,
    /// Whether it has an outline, at which its own clue's lines stop.
    pub is_hollow: bool,
    /// The directions in which a pill goes on.
    pub arms: Vec<Vec2>,
}

/// The outermost shape that each clue has in each cell.
pub type Rims = HashMap<(usize, Cell), Rim>;

impl Rim {
    /// How far it is from the centre in a direction of length 1.
    pub fn reach(&self, toward: Vec2) -> f64 {
        let (x, y) = (toward.x.abs(), toward.y.abs());
        let slants = self.arms.iter().filter(|arm| arm.dot(toward) > 0.0).map(|arm| arm.turn_90().dot(toward).abs());
        let share = match self.shape {
            Shape::Square => x.max(y),
            Shape::Diamond => x + y,
            _ => slants.fold(1.0, f64::min),
        };
        self.radius / share.max(0.7)
    }
}

pub fn path(mark: &Mark, centre: Point, size: f64) -> Path {
    let around = |corners: [(f64, f64); 4]| Path::polygon(&corners.map(|corner| centre + turned(corner, mark.angle())));
    let radius = size / 2.0;
    match mark.shape {
        Shape::Square => around([(-radius, -radius), (radius, -radius), (radius, radius), (-radius, radius)]),
        Shape::Diamond => around([(0.0, -radius), (radius, 0.0), (0.0, radius), (-radius, 0.0)]),
        _ => Path::circle(centre, radius),
    }
}

/// The marks in each cell.
pub fn by_cell<'m>(marks: &[&'m Mark]) -> BTreeMap<Cell, Vec<&'m Mark>> {
    let mut by_cell: BTreeMap<Cell, Vec<&Mark>> = BTreeMap::new();
    marks.iter().for_each(|&mark| by_cell.entry(mark.cells[0]).or_default().push(mark));
    by_cell
}

fn is_hollow(mark: &Mark) -> bool {
    let outline = mark.colour().unwrap_or(Colour::BLACK);
    outline.visible().is_some() && Some(outline) != mark.fill()
}

/// Shapes of different clues in one cell nest, the outlined ones outermost. Those that look the same are drawn once.
pub fn draw(canvas: &mut Canvas, marks: &[&Mark], rims: &mut Rims) {
    for (cell, mut marks) in by_cell(marks) {
        if marks.iter().any(|mark| mark.clue != marks[0].clue) {
            let is_filled =
                |mark: &Mark| mark.fill().and_then(Colour::visible).is_some_and(|fill| fill != Colour::WHITE);
            marks.sort_by_key(|mark| {
                let size = mark.size_or(USUAL_SIZE) as i64;
                (size < 50, is_filled(mark), -size)
            });
        }
        let mut drawn: Vec<(&Mark, f64)> = Vec::new();
        for mark in marks {
            let is_twin = |(other, _): &&(&Mark, f64)| other.shape == mark.shape && other.style == mark.style;
            let twin = drawn.iter().take(MOST_NESTED).find(is_twin);
            let size = twin.map(|twin| twin.1).unwrap_or_else(|| draw_within(canvas, mark, &mut drawn));
            let rim = Rim { shape: mark.shape, radius: size / 2.0, is_hollow: is_hollow(mark), arms: Vec::new() };
            let outermost = rims.entry((mark.clue, cell)).or_insert(rim.clone());
            if rim.radius > outermost.radius {
                *outermost = rim;
            }
        }
    }
}

/// Gives the size at which the mark is drawn.
fn draw_within<'m>(canvas: &mut Canvas, mark: &'m Mark, drawn: &mut Vec<(&'m Mark, f64)>) -> f64 {
    let outer = drawn.last().filter(|(outer, _)| outer.clue != mark.clue);
    let room = canvas.cell(mark.cells[0]);
    let inside = |&(outer, size): &(&Mark, f64)| match (outer.shape, mark.shape) {
        (Shape::Diamond, Shape::Circle | Shape::Square) => size * 0.62,
        _ => (size - NESTING).max(NESTING),
    };
    let size = mark.size_or(USUAL_SIZE).min(outer.map_or(room.widest_ring, inside));
    let (path, mut brush) = (path(mark, room.square.center(), size), Brush::of(mark, 3.0));
    if outer.is_some_and(|(outer, _)| !is_hollow(outer)) && !is_hollow(mark) {
        brush.stroke = Some(Colour::WHITE);
    }
    room.is_busy = true;
    // A white fill only serves to hide lines, which stop at the rim anyway, and would hide tints and shading too.
    if is_hollow(mark) && brush.fill == Some(Colour::WHITE) && mark.style.depth.is_none() && drawn.is_empty() {
        brush.fill = None;
    }
    match brush.fill {
        Some(fill) if size >= 60.0 => room.backdrop = fill.on(room.backdrop),
        fill if size < 60.0 => fill.iter().chain(&brush.stroke).for_each(|&colour| room.cross(colour)),
        _ => {}
    }
    let stacking = |tier| Stacking::of(mark, Depth::Under, tier);
    if is_hollow(mark) {
        canvas.paint(stacking(Tier::Fill), Brush { stroke: None, ..brush }, &path);
        canvas.paint(stacking(Tier::Rim), Brush { fill: None, ..brush }, &path);
    } else {
        canvas.paint(stacking(Tier::Fill), brush, &path);
    }
    drawn.push((mark, size));
    size
}
