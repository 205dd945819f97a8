//! Mirror images of clues.

use super::domain::Domain;
use super::literal::{Literal, footprint};
use ninefold_syntax::program::{Cell, Direction, Grid};
use ninefold_syntax::template::Figure;

/// How the places of clues mirror each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// The same when turned by 180°.
    HalfTurn,
    /// The same when turned by 90°. The grid must be square.
    QuarterTurn,
    /// The left half mirrors the right.
    LeftRight,
    /// The top half mirrors the bottom.
    TopBottom,
    /// Mirrored in the diagonal from the top left. The grid must be square.
    Diagonal,
}

impl Symmetry {
    pub(super) fn needs_square(self) -> bool {
        matches!(self, Symmetry::QuarterTurn | Symmetry::Diagonal)
    }

    /// Whether the board's holes have it.
    pub(super) fn fits(self, grid: &Grid) -> bool {
        grid.cells().all(|cell| self.image_of(grid, cell).is_some())
    }

    /// Where a cell, an edge or a corner goes, unless that is a hole.
    fn image_of(self, grid: &Grid, place: Cell) -> Option<Cell> {
        // In half cells, since the centre may lie between two.
        let ((row, column), below, beyond) =
            (grid.halves(place), i64::from(grid.height) + 1, i64::from(grid.width) + 1);
        let (down, right) = self.map(row - below, column - beyond);
        grid.at_halves(down + below, right + beyond)
    }

    /// Where an offset from the grid's centre goes.
    fn map(self, down: i64, right: i64) -> (i64, i64) {
        match self {
            Symmetry::HalfTurn => (-down, -right),
            Symmetry::QuarterTurn => (right, -down),
            Symmetry::LeftRight => (down, -right),
            Symmetry::TopBottom => (-down, right),
            Symmetry::Diagonal => (right, down),
        }
    }

    /// The values of a clue, and then those of its images in other places. Nothing if an image is not allowed.
    pub(super) fn orbit(self, grid: &Grid, domains: &[Domain], values: Vec<Literal>) -> Option<Vec<Vec<Literal>>> {
        let mut orbit = vec![values];
        loop {
            let images = domains.iter().zip(&orbit[orbit.len() - 1]);
            let image: Vec<Literal> =
                images.map(|(domain, value)| allowed(domain, self.image(grid, value), value)).collect::<Option<_>>()?;
            if orbit.iter().any(|earlier| footprint(earlier) == footprint(&image)) {
                return Some(orbit);
            }
            orbit.push(image);
        }
    }

    fn image(self, grid: &Grid, value: &Literal) -> Literal {
        let all = |parts: &[Literal]| parts.iter().map(|part| self.image(grid, part)).collect();
        match *value {
            Literal::Cell(place) if grid.group_of(place).is_none() => {
                Literal::Cell(self.image_of(grid, place).unwrap_or(place))
            }
            Literal::Direction(way) => {
                let (down, right) = self.map(way.down.into(), way.right.into());
                Literal::Direction(Direction { down: down as i8, right: right as i8 })
            }
            Literal::List(ref parts) => Literal::List(all(parts)),
            Literal::Map(ref parts) => Literal::Map(all(parts)),
            _ => value.clone(),
        }
    }
}

/// The domain's value for the `image` of `original`.
fn allowed(domain: &Domain, image: Literal, original: &Literal) -> Option<Literal> {
    let cells = footprint([&image]);
    match domain {
        Domain::Shape(Figure::Area, _) => Some(Literal::of_cells(&cells)),
        Domain::Values(values) if values.contains(&image) => Some(image),
        Domain::Values(_) if cells.is_empty() => Some(original.clone()),
        Domain::Values(values) => values.iter().find(|&value| footprint([value]) == cells).cloned(),
        _ => Some(image),
    }
}
