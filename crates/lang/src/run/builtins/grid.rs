//! Cells, and how they lie.

use super::misrouted;
use crate::run::interruption::{Run, no_value, unsupported};
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Builtin, Cell, Direction, Grid, Spot};

impl Interpreter<'_> {
    pub(super) fn whole_grid(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Value> {
        let grid = self.grid;
        if let Some((_, made)) = self.grid_values.built_in.borrow().iter().find(|made| made.0 == builtin) {
            return Ok(made.clone());
        }
        let list = match builtin {
            Builtin::Height => return Ok(i64::from(grid.height).into()),
            Builtin::Width => return Ok(i64::from(grid.width).into()),
            Builtin::Blocks => return self.blocks(arguments[0].int()?, arguments[1].int()?),
            Builtin::Digits => Value::list_of(grid.lowest..=grid.highest),
            Builtin::Cells => Value::list_of(grid.cells()),
            Builtin::Rows => tiles(grid, Some((1, grid.part_size.1))),
            Builtin::Columns => tiles(grid, Some((grid.part_size.0, 1))),
            Builtin::Grids => tiles(grid, Some(grid.part_size)),
            Builtin::Boxes => tiles(grid, grid.box_size),
            Builtin::Edges => Value::list_of(grid.all(Spot::Edge)),
            _ => misrouted(builtin),
        };
        self.grid_values.built_in.borrow_mut().push((builtin, list.clone()));
        Ok(list)
    }

    fn blocks(&mut self, high: i64, wide: i64) -> Run<Value> {
        if high < 1 || wide < 1 {
            return Err(no_value(format!("a block cannot be {high} by {wide}")));
        }
        let grid = self.grid;
        // A block that goes all the way round has the same cells wherever it starts.
        let starts = |size: i64, side: u32, wraps| {
            if wraps && size < side.into() { side.into() } else { i64::from(side) - size + 1 }
        };
        let rows = starts(high, grid.height, grid.wraps_vertically);
        let columns = starts(wide, grid.width, grid.wraps_horizontally);
        let mut blocks = Vec::new();
        for corner in (1..=rows).flat_map(|row| (1..=columns).filter_map(move |column| grid.cell(row, column))) {
            self.charge((high * wide) as usize)?;
            let block: Option<Vec<Cell>> =
                (0..high * wide).map(|index| grid.shift(corner, index / wide, index % wide)).collect();
            blocks.extend(block.map(Value::list_of));
        }
        Ok(Value::list_of(blocks))
    }

    /// The cell, which must be one that can hold a digit.
    #[inline]
    pub(in crate::run) fn holder(&self, cell: &Value) -> Run<Cell> {
        let place = cell.cell()?;
        if place.index() < self.layers.digits.len() {
            return Ok(place);
        }
        let message = format!("{} lies between cells, so it holds no digit", self.grid.name(place));
        Err(unsupported(message, "the cells that touch an edge or a corner are `cells_at(place)`"))
    }

    /// The cell's digit, or what stands for a blank.
    #[inline]
    pub(in crate::run) fn digit_or_blank(&mut self, cell: Cell) -> Num {
        if self.layers.are_given {
            self.layers.cells_read.push(cell);
        }
        self.layers.digits[cell.index()]
    }

    /// The cell's digit or its value.
    #[inline(always)]
    pub(in crate::run) fn read(&mut self, builtin: Builtin, cell: Cell) -> Value {
        self.needs_filled(self.is_filled(cell));
        let digit = self.digit_or_blank(cell);
        if builtin == Builtin::Digit { digit.into() } else { self.layers.values[cell.index()].into() }
    }

    /// The digits or values of these items, if all are known cells and none can be blank.
    pub(in crate::run) fn read_all(&mut self, builtin: Builtin, items: &[Value]) -> Option<Value> {
        let count = self.layers.digits.len();
        if self.grid.has_blanks || !items.iter().all(|item| matches!(*item, Value::Cell(cell) if cell < count)) {
            return None;
        }
        let cells = items.iter().map(|item| item.as_cell().unwrap_or(Cell(0)));
        if self.layers.are_given {
            self.layers.cells_read.extend(cells.clone());
        }
        Some(match builtin {
            Builtin::Digit => Value::list_of(cells.map(|cell| self.layers.digits[cell.index()])),
            _ => Value::list_of(cells.map(|cell| self.layers.values[cell.index()])),
        })
    }

    /// The cell that lies in these, counted from their top left, where the other lies in its own grid.
    pub(super) fn twin(&mut self, cells: &List, cell: Cell) -> Run<Value> {
        let known = cells.certain().and_then(|items| items.iter().map(Value::as_cell).collect::<Option<Vec<_>>>());
        let hint = "pick an item by its number, or test `cell in list`";
        let known = known.ok_or_else(|| unsupported("only a known list of cells has a cell for each cell", hint))?;
        self.charge(known.len() / 4)?;
        let places = Vec::from_iter(known.iter().map(|&other| self.grid.halves(other)));
        let (top, left) = places.iter().fold((i64::MAX, i64::MAX), |(top, left), it| (top.min(it.0), left.min(it.1)));
        let (row, column) = self.grid.halves(cell);
        let found = places.iter().position(|place| (place.0 - top + 2, place.1 - left + 2) == (row, column));
        found
            .map(|index| known[index].into())
            .ok_or_else(|| no_value(format!("these cells have no twin of {}", self.grid.name(cell))))
    }

    pub(super) fn about_cell(&mut self, builtin: Builtin, cell: Cell, rest: &[Value]) -> Run<Value> {
        let grid = self.grid;
        let step = |cell, way: Direction| grid.shift(cell, way.down.into(), way.right.into());
        Ok(match builtin {
            Builtin::Digit | Builtin::Value => self.read(builtin, self.holder(&cell.into())?),
            Builtin::Blank => (!self.is_filled(self.holder(&cell.into())?)).into(),
            Builtin::Row => self.ratio(Num::Known(grid.halves(cell).0), 2)?.into(),
            Builtin::Column => self.ratio(Num::Known(grid.halves(cell).1), 2)?.into(),
            Builtin::Step => step(cell, rest[0].direction()?).into(),
            Builtin::Shift => grid.shift(cell, rest[0].int()?, rest[1].int()?).into(),
            Builtin::Neighbours => Value::list_of(grid.neighbours(cell)),
            Builtin::Adjacent => Truth::of(grid.adjacent(cell, rest[0].cell()?)).into(),
            Builtin::Ray => {
                let way = rest[0].direction()?;
                let mut ray = List::default();
                ray.items.reserve(grid.height.max(grid.width) as usize);
                let ahead = std::iter::successors(step(cell, way), |&c| step(c, way));
                ray.items.extend(ahead.take_while(|&c| c != cell).map(Value::from));
                self.charge(ray.items.len())?;
                ray.into()
            }
            Builtin::Distance2 => self.ratio(Num::Known(self.quarters_apart(cell, rest[0].cell()?)?), 4)?.into(),
            _ => misrouted(builtin),
        })
    }

    /// Four times the squared distance.
    fn quarters_apart(&self, a: Cell, b: Cell) -> Run<i64> {
        let grid = self.grid;
        if grid.group_of(a) != grid.group_of(b) {
            return Err(no_value(format!("{} and {} are not in one grid", grid.name(a), grid.name(b))));
        }
        let on_grid = grid.group_of(a).is_none();
        let apart =
            |gap: i64, side: u32, wraps: bool| if wraps && on_grid { gap.min(2 * i64::from(side) - gap) } else { gap };
        let (a, b) = (grid.halves(a), grid.halves(b));
        let down = apart((a.0 - b.0).abs(), grid.height, grid.wraps_vertically);
        let right = apart((a.1 - b.1).abs(), grid.width, grid.wraps_horizontally);
        Ok(down * down + right * right)
    }
}

/// Each of the board's grids cut into rectangles of this size, which must tile it.
fn tiles(grid: &Grid, size: Option<(u32, u32)>) -> Value {
    Value::list_of(size.map(|size| grid.tiles(size)).unwrap_or_default().into_iter().map(Value::list_of))
}

pub(super) fn about_direction(builtin: Builtin, arguments: &[Value]) -> Run<Value> {
    match builtin {
        Builtin::DownBy => Ok(Value::Int(arguments[0].direction()?.down.into())),
        Builtin::RightBy => Ok(Value::Int(arguments[0].direction()?.right.into())),
        _ => {
            let steps = (arguments[0].int()?, arguments[1].int()?);
            let found = Direction::NAMED.iter().find(|(_, way)| (way.down.into(), way.right.into()) == steps);
            found.map(|named| named.1.into()).ok_or_else(|| no_value(format!("{steps:?} is not a direction")))
        }
    }
}
