//! The places at which a small mark can stand, as a rule names them.

use crate::drawing::{Point, Vec2};
use crate::grid::{Frame, SIDEWAYS, Square, centre, moved, name, square_at};
use crate::infer::places::first_on_diagonal;
use crate::puzzle::{Puzzle, direction_name};

/// How far from one of the grid's lines a mark on an edge may be, in cell widths, and how far along from its middle.
const OFF_EDGE: (f64, f64) = (0.17, 0.25);
/// Any mark this near a line is on it. It is less, since small numbers stand in the corners of cells.
const ON_LINE: f64 = 0.1;
/// How many clues may be stacked outside a row.
const FARTHEST: i32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    Cell(Square),
    /// In half cells down and right from the grid's top left corner.
    Between(i32, i32),
    /// The first cell of the line that it looks along, and the step.
    Outside(Square, Square),
}

impl Spot {
    pub fn at(puzzle: &Puzzle, point: Point) -> Option<Spot> {
        let square = square_at(point);
        let Vec2 { x, y } = point - centre(square);
        let half = |across: f64, along: f64| {
            let is_near = across.abs() > 0.5 - OFF_EDGE.0 && along.abs() < OFF_EDGE.1;
            if is_near || across.abs() > 0.5 - ON_LINE { across.signum() as i32 } else { 0 }
        };
        match (half(y, x), half(x, y)) {
            (0, 0) => puzzle.has_cell(square).then_some(Spot::Cell(square)),
            (down, right) => Spot::between(puzzle, 2 * square.0 + 1 + down, 2 * square.1 + 1 + right),
        }
        .or_else(|| Spot::beside(puzzle, square))
    }

    /// An edge or a corner, if it is some cell's.
    pub fn between(puzzle: &Puzzle, down: i32, right: i32) -> Option<Spot> {
        let around = [(down - 1, right - 1), (down, right)].map(|(y, x)| (y.div_euclid(2), x.div_euclid(2)));
        let touches_cell = Frame::around(around.into_iter())?.squares().any(|square| puzzle.has_cell(square));
        touches_cell.then_some(Spot::Between(down, right))
    }

    /// For an arrow outside the grid.
    pub fn ahead(puzzle: &Puzzle, point: Point, toward: Square) -> Option<Spot> {
        let first = match toward {
            (0, _) | (_, 0) => first_cell(puzzle, square_at(point), toward),
            _ => first_on_diagonal(puzzle.grid, point, toward).filter(|&first| puzzle.has_cell(first)),
        };
        first.filter(|_| !puzzle.has_cell(square_at(point))).map(|first| Spot::Outside(first, toward))
    }

    /// A square with no cell looks along its row or column toward the middle, or from a corner along the diagonal.
    fn beside(puzzle: &Puzzle, square: Square) -> Option<Spot> {
        let inward = (puzzle.grid.height - 1 - 2 * square.0, puzzle.grid.width - 1 - 2 * square.1);
        let look = |toward: Square| Some((first_cell(puzzle, square, toward)?, toward));
        let straight = SIDEWAYS.into_iter().filter_map(look).max_by_key(|(_, way)| way.0 * inward.0 + way.1 * inward.1);
        let diagonal = (inward.0.signum(), inward.1.signum());
        let (first, toward) =
            straight.or_else(|| look(diagonal).filter(|(first, _)| *first == moved(square, diagonal)))?;
        Some(Spot::Outside(first, toward))
    }

    /// What the name of a list of such places ends with.
    pub fn suffix(self) -> &'static str {
        match self {
            Spot::Cell(_) => "",
            Spot::Between(down, right) if (down + right) % 2 == 0 => "_on_corners",
            Spot::Between(..) => "_on_edges",
            Spot::Outside(..) => "_outside",
        }
    }

    /// As the language writes it. Outside the grid, that is its line of cells.
    pub fn written(self) -> String {
        match self {
            Spot::Cell(square) => name(square),
            Spot::Between(down, right) => format!("r{}c{}", f64::from(down + 1) / 2.0, f64::from(right + 1) / 2.0),
            Spot::Outside(first, toward) => format!("ray_from({}, {})", name(first), direction_name(toward)),
        }
    }
}

fn first_cell(puzzle: &Puzzle, from: Square, toward: Square) -> Option<Square> {
    (1..=FARTHEST).map(|steps| moved(from, (toward.0 * steps, toward.1 * steps))).find(|&it| puzzle.has_cell(it))
}

/// The nearest of the eight directions.
pub fn direction(way: Vec2) -> Square {
    let eighth = std::f64::consts::FRAC_PI_4;
    let angle = (way.angle() / eighth).round() * eighth;
    if angle.is_finite() { (angle.sin().round() as i32, angle.cos().round() as i32) } else { (0, 1) }
}
