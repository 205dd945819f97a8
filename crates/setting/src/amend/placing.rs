//! A part in another place: moved there, or copied.

use super::{Amendment, Extent, Part, argument, arguments, contains, leaves, parts::place, with_leaves};
use ninefold_syntax::Program;
use ninefold_syntax::program::{Cell, Direction, Expr, ExprKind, Grid};

/// The ways to turn and mirror a shape. The first leaves it as it is.
pub const TURNS: u8 = 8;

/// Where a part's cells go.
#[derive(Clone, Debug)]
pub struct Placing {
    /// One for each of the part's.
    pub cells: Vec<Cell>,
    /// What its directions become.
    pub directions: Vec<Direction>,
    turn: u8,
}

impl Placing {
    /// As in "in r1c1".
    pub fn place(&self, grid: &Grid) -> String {
        place(grid, &self.cells)
    }
}

fn turned(turn: u8, (down, right): (i64, i64)) -> (i64, i64) {
    let (down, right) = if turn & 4 == 0 { (down, right) } else { (right, down) };
    (if turn & 1 == 0 { down } else { -down }, if turn & 2 == 0 { right } else { -right })
}

fn turned_direction(turn: u8, way: Direction) -> Direction {
    let (down, right) = turned(turn, (way.down.into(), way.right.into()));
    Direction { down: down as i8, right: right as i8 }
}

/// From one place to another in halves of a cell, the short way round.
fn offset(grid: &Grid, from: Cell, to: Cell) -> (i64, i64) {
    let short = |way: i64, wraps: bool, side: u32| match i64::from(side) {
        side if wraps => (way + side).rem_euclid(2 * side) - side,
        _ => way,
    };
    let (from, to) = (grid.halves(from), grid.halves(to));
    (
        short(to.0 - from.0, grid.wraps_vertically, grid.height),
        short(to.1 - from.1, grid.wraps_horizontally, grid.width),
    )
}

impl Part {
    /// The places that its first cell could go to, each with its distance in cells. Extra cells stay where they are.
    pub fn targets(&self, grid: &Grid) -> Vec<(Cell, i64)> {
        let is_on_grid = self.cells.iter().all(|&cell| grid.group_of(cell).is_none());
        let Some(&first) = self.cells.first().filter(|_| is_on_grid) else { return Vec::new() };
        let distance = |(down, right): (i64, i64)| (down.abs().max(right.abs()) + 1) / 2;
        grid.all(grid.spot(first)).into_iter().map(|to| (to, distance(offset(grid, first, to)))).collect()
    }

    /// It turned, with its first cell on one of its targets, if it fits there.
    pub fn placing(&self, program: &Program, to: Cell, turn: u8) -> Option<Placing> {
        let (grid, mut cells) = (&program.grid, vec![to]);
        for step in self.cells.windows(2) {
            let (down, right) = turned(turn, offset(grid, step[0], step[1]));
            let next = grid.shift_by_halves(cells[cells.len() - 1], down, right);
            cells.push(next.filter(|&next| grid.spot(next) == grid.spot(step[1]))?);
        }
        let direction = |leaf: &Expr| match leaf.kind {
            ExprKind::Direction(way) if contains(self.span, leaf.span) => Some(turned_direction(turn, way)),
            _ => None,
        };
        let directions = arguments(program, self.clue).iter().flat_map(leaves).filter_map(direction).collect();
        Some(Placing { cells, directions, turn })
    }

    fn placed(&self, expr: &Expr, placing: &Placing) -> Expr {
        with_leaves(expr, &|leaf| {
            let kind = match leaf.kind {
                ExprKind::Cell(old) => ExprKind::Cell(placing.cells[self.cells.iter().position(|&it| it == old)?]),
                ExprKind::Direction(way) => ExprKind::Direction(turned_direction(placing.turn, way)),
                _ => return None,
            };
            Some(Expr { kind, span: leaf.span })
        })
    }

    /// The list or map that holds this item, with a placed copy of it at the end.
    fn with_copy(&self, list: &Expr, item: usize, placing: &Placing, fresh: &dyn Fn(Expr) -> Expr) -> Expr {
        let (mut list, copy) = (list.clone(), |expr: &Expr| fresh(self.placed(expr, placing)));
        match &mut list.kind {
            ExprKind::List(items) => items.push(copy(&items[item])),
            ExprKind::Map(entries) => entries.push((copy(&entries[item].0), copy(&entries[item].1))),
            _ => unreachable!("only lists and maps have items"),
        }
        list
    }

    pub fn moved(&self, program: &Program, placing: &Placing) -> Amendment {
        let old = |position| argument(program, self.clue, position);
        let new = |position| (position, self.placed(old(position), placing));
        let arguments = match self.extent {
            Extent::Item(position, item) => {
                let mut list = self.with_copy(old(position), item, placing, &|copy| copy);
                match &mut list.kind {
                    ExprKind::List(items) => drop(items.swap_remove(item)),
                    ExprKind::Map(entries) => drop(entries.swap_remove(item)),
                    _ => {}
                }
                vec![(position, list)]
            }
            Extent::Argument(position) => vec![new(position)],
            Extent::Clue | Extent::Compound => (0..arguments(program, self.clue).len()).map(new).collect(),
        };
        Amendment::Rewrite(self.clue, arguments)
    }

    /// One more like this item or clue. Its leaves pass through `fresh`, which can tell them from the original's.
    pub fn copied(&self, program: &Program, placing: &Placing, fresh: &dyn Fn(&Expr) -> Option<Expr>) -> Amendment {
        let (old, fresh) = (|position| argument(program, self.clue, position), |copy| with_leaves(&copy, fresh));
        if let Extent::Item(position, item) = self.extent {
            return Amendment::Rewrite(
                self.clue,
                vec![(position, self.with_copy(old(position), item, placing, &fresh))],
            );
        }
        let copy = |position| fresh(self.placed(old(position), placing));
        Amendment::Copy(self.clue, (0..arguments(program, self.clue).len()).map(copy).collect())
    }
}
