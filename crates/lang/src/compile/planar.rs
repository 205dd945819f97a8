//! On a flat grid, two colours cannot cross. A search is slow to find that out.
//!
//! Take a connected set, and a 2×2 block that has it on just one diagonal. A way through the set closes that diagonal into
//! a ring, which parts the block's other two squares. So those are not joined outside the set, and one is shut off from
//! the edge of the grid.

use super::lowering::Lowering;
use crate::term::{MeasureId, Num, Space, SpaceId, Truth};
use ninefold_syntax::program::{Cell, Grid};

/// What always holds of some spaces.
#[derive(Default)]
pub(super) struct Shapes {
    pub connected: Vec<SpaceId>,
    /// Measures that are above 0 for every area.
    pub positive: Vec<MeasureId>,
}

impl Lowering<'_> {
    /// Forbids such blocks wherever the rest of the grid is connected too, or has no area that is shut off.
    pub(super) fn forbid_crossings(&mut self, grid: &Grid) {
        let Shapes { connected, positive } = std::mem::take(&mut self.shapes);
        let is_inner = |cell: Cell| {
            let (row, column) = (cell.0 / grid.width, cell.0 % grid.width);
            (1..grid.height - 1).contains(&row) && (1..grid.width - 1).contains(&column)
        };
        let reaches_edge = |id: MeasureId| {
            let measure = self.terms.measure(id);
            let cells = &self.terms.space(measure.space).cells;
            let mut adding = cells.iter().zip(measure.amounts.iter()).filter(|node| *node.1 != Num::Known(0));
            adding.all(|node| !is_inner(*node.0)).then_some(measure.space)
        };
        let open = Vec::from_iter(positive.into_iter().filter_map(reaches_edge));
        for (index, &id) in connected.iter().enumerate() {
            for &other in connected[..index].iter().chain(&open) {
                let (set, rest) = (self.terms.space(id), self.terms.space(other));
                let is_apart = |(&cell, &is_in): (&Cell, &Truth)| [Truth::FALSE, !is_in].contains(&has(&rest, cell));
                if is_flat(grid, &set) && is_flat(grid, &rest) && set.cells.iter().zip(&set.present).all(is_apart) {
                    self.forbid_diagonals(grid, &set, &rest);
                }
            }
        }
    }

    fn forbid_diagonals(&mut self, grid: &Grid, set: &Space, rest: &Space) {
        for corner in (0..grid.area() - grid.width).filter(|corner| (corner + 1) % grid.width != 0) {
            let diagonals = [[0, grid.width + 1], [1, grid.width]].map(|steps| steps.map(|step| Cell(corner + step)));
            for [own, others] in [diagonals, [diagonals[1], diagonals[0]]] {
                let lits = self.lits(&[own.map(|cell| !has(set, cell)), others.map(|cell| !has(rest, cell))].concat());
                self.post_clause(lits);
            }
        }
    }
}

fn has(space: &Space, cell: Cell) -> Truth {
    space.node_of(cell).map_or(Truth::FALSE, |node| space.present[node as usize])
}

/// Whether its nodes are squares, and its edges join squares that lie side by side on the page.
fn is_flat(grid: &Grid, space: &Space) -> bool {
    let is_beside = |a: Cell, b: Cell| b.0 == a.0 + grid.width || b.0 == a.0 + 1 && !b.0.is_multiple_of(grid.width);
    space.cells.iter().all(|cell| cell.0 < grid.area()) && space.links().all(|(a, b, _)| is_beside(a, b))
}
