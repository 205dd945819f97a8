//! Cells, and how they lie.

use crate::run::interruption::{Run, no_value};
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Builtin, Cell, Direction, Grid};

impl Interpreter<'_> {
    pub(super) fn whole_grid(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Value> {
        let grid = self.grid;
        let (height, width) = (i64::from(grid.height), i64::from(grid.width));
        match builtin {
            Builtin::Height => Ok(height.into()),
            Builtin::Width => Ok(width.into()),
            Builtin::Digits => Ok(self.constant(0, || Value::list_of(grid.lowest..=grid.highest))),
            Builtin::Cells => Ok(self.constant(1, || Value::list_of(grid.cells()))),
            Builtin::Rows => Ok(self.constant(2, || tiles(grid, Some((1, grid.width))))),
            Builtin::Columns => Ok(self.constant(3, || tiles(grid, Some((grid.height, 1))))),
            Builtin::Boxes => Ok(self.constant(4, || tiles(grid, grid.box_size))),
            _ => self.blocks(arguments[0].int()?, arguments[1].int()?),
        }
    }

    fn constant(&mut self, index: usize, make: impl FnOnce() -> Value) -> Value {
        self.memo.constants[index].get_or_insert_with(make).clone()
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
            blocks.push(Value::list_of(
                (0..high * wide).filter_map(|index| grid.shift(corner, index / wide, index % wide)),
            ));
        }
        Ok(Value::list_of(blocks))
    }

    /// The cell's digit or its value.
    #[inline]
    pub(in crate::run) fn read(&mut self, builtin: Builtin, cell: Cell) -> Num {
        if self.layers.are_given {
            self.layers.cells_read.push(cell);
        }
        (if builtin == Builtin::Digit { &self.layers.digits } else { &self.layers.values })[cell.index()]
    }

    /// The digits or values of these items, if all are known cells.
    pub(in crate::run) fn read_all(&mut self, builtin: Builtin, items: &[Value]) -> Option<Value> {
        if !items.iter().all(|item| matches!(item, Value::Cell(_))) {
            return None;
        }
        let cells = items.iter().map(|item| item.as_cell().unwrap_or(Cell(0)));
        if self.layers.are_given {
            self.layers.cells_read.extend(cells.clone());
        }
        let numbers = if builtin == Builtin::Digit { &self.layers.digits } else { &self.layers.values };
        Some(Value::list_of(cells.map(|cell| numbers[cell.index()])))
    }

    pub(super) fn about_cell(&mut self, builtin: Builtin, cell: Cell, rest: &[Value]) -> Run<Value> {
        let grid = self.grid;
        let step = |cell, way: Direction| grid.shift(cell, way.down.into(), way.right.into());
        Ok(match builtin {
            Builtin::Digit | Builtin::Value => self.read(builtin, cell).into(),
            Builtin::Row => grid.position(cell).0.into(),
            Builtin::Column => grid.position(cell).1.into(),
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
            _ => self.distance2(cell, rest[0].cell()?)?.into(),
        })
    }

    fn distance2(&self, a: Cell, b: Cell) -> Run<i64> {
        let grid = self.grid;
        if grid.group_of(a) != grid.group_of(b) {
            return Err(no_value(format!("{} and {} are not in one grid", grid.name(a), grid.name(b))));
        }
        let on_grid = a.0 < grid.area();
        let apart =
            |gap: i64, side: u32, wraps: bool| if wraps && on_grid { gap.min(i64::from(side) - gap) } else { gap };
        let (a, b) = (grid.position(a), grid.position(b));
        let down = apart((a.0 - b.0).abs(), grid.height, grid.wraps_vertically);
        let right = apart((a.1 - b.1).abs(), grid.width, grid.wraps_horizontally);
        Ok(down * down + right * right)
    }
}

/// The grid cut into rectangles of this size, which must tile it.
fn tiles(grid: &Grid, size: Option<(u32, u32)>) -> Value {
    let Some((high, wide)) = size else { return List::default().into() };
    let tile = |top: u32, left: u32| {
        let mut tile = List::default();
        tile.items.reserve((high * wide) as usize);
        for start in (top..top + high).map(|row| row * grid.width + left) {
            tile.items.extend((start..start + wide).map(|cell| Value::from(Cell(cell))));
        }
        tile
    };
    let lefts = (0..grid.width).step_by(wide as usize);
    Value::list_of(
        (0..grid.height).step_by(high as usize).flat_map(|top| lefts.clone().map(move |left| tile(top, left))),
    )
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
