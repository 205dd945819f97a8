//! The grid's own lines: edges and corners, the rooms between walls, and what a loop encloses.

use crate::run::interruption::{Run, no_value, unsupported};
use crate::run::path::Path;
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::{Builtin, Cell, Spot};

/// A point, in these parts of half a cell.
type Point = (i64, i64);
const SCALE: i64 = 4096;
/// A cell counts as this point beside its centre, through which no step passes.
const NUDGE: Point = (64, 1);

/// Whether the line between two points crosses that between two others.
fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let is_left = |p: Point, q: Point, r: Point| (q.0 - p.0) * (r.1 - p.1) > (q.1 - p.1) * (r.0 - p.0);
    is_left(a, b, c) != is_left(a, b, d) && is_left(c, d, a) != is_left(c, d, b)
}

impl Interpreter<'_> {
    pub(super) fn about_lines(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Value> {
        let grid = self.grid;
        let touching = |spot| Ok(Value::list_of(grid.touching(arguments[0].cell()?, spot)));
        match (builtin, &arguments[0]) {
            (Builtin::Sides, _) => touching(Spot::Edge),
            (Builtin::Corners, _) => touching(Spot::Corner),
            (Builtin::CellsAt, _) => touching(Spot::Cell),
            (Builtin::Side, place) => {
                let way = arguments[1].direction()?;
                Ok(grid.shift_by_halves(place.cell()?, way.down.into(), way.right.into()).into())
            }
            (Builtin::Rooms, walls) => self.rooms(walls),
            (_, Value::Path(path)) => self.inside(path),
            _ => Err(no_value("a loop is needed here, but there is none")),
        }
    }

    /// That a path along the lines takes this edge, if the list is such a path and the place an edge. No cell is ever
    /// among found edges or corners, so that is taken for a slip.
    pub(super) fn takes_edge(&mut self, place: Cell, among: &Value, list: &List) -> Run<Option<Truth>> {
        let is_between = |item: &Value| item.as_cell().is_some_and(|other| other.0 >= self.grid.cell_count());
        if !list.items.first().is_some_and(is_between) {
            return Ok(None);
        }
        match (self.grid.spot(place), among) {
            (Spot::Edge, Value::Path(path)) => {
                let ends = self.grid.touching(place, Spot::Corner);
                Ok(Some(self.path_joins(path, ends[0], ends[ends.len() - 1])))
            }
            (Spot::Cell, _) if !self.layers.are_given && !list.is_certain() && list.items.iter().all(is_between) => {
                Err(unsupported(
                    format!("{} is a cell, but this list has only edges or corners", self.grid.name(place)),
                    "ask about its `sides` or its `corners`, or about `inside(loop)`",
                ))
            }
            _ => Ok(None),
        }
    }

    fn rooms(&mut self, walls: &Value) -> Run<Value> {
        let (grid, list) = (self.grid, walls.list()?);
        let mut is_wall = self.membership(&list)?;
        if is_wall[..grid.cell_count() as usize].iter().any(|&test| test != Truth::FALSE) {
            let hint =
                "list edges, such as `edge(r1c1, r1c2)`; the areas between shaded cells are `areas(not shading)`";
            return Err(unsupported("a wall is an edge, not a cell", hint));
        }
        is_wall.resize(grid.place_count() as usize, Truth::FALSE);
        for edge in grid.all(Spot::Edge).into_iter().filter(|_| matches!(walls, Value::Path(_))) {
            is_wall[edge.index()] = self.takes_edge(edge, walls, &list)?.unwrap_or(Truth::FALSE);
        }
        let mut space = self.grid_space(|this, a, b| {
            let between =
                grid.touching(a, Spot::Edge).into_iter().filter(|&edge| grid.touching(edge, Spot::Cell).contains(&b));
            this.terms.any(between.map(|edge| !is_wall[edge.index()]))
        });
        space.is_division = false;
        Ok(Value::Regions(self.terms.add_space(space)))
    }

    /// Two neighbouring squares lie on different sides of the loop just if it passes between them an odd number of times.
    fn inside(&mut self, path: &Path) -> Run<Value> {
        let grid = self.grid;
        if !path.cells.is_ring() || grid.wraps_horizontally || grid.wraps_vertically {
            return Err(unsupported(
                "only a loop on a grid that does not wrap has an inside",
                "use `areas` or `rooms`",
            ));
        }
        if let Some(inside) = path.inside.get() {
            return Ok(inside.clone());
        }
        let scaled = |(row, column): Point| (row * SCALE, column * SCALE);
        let steps = Vec::from_iter(
            path.steps().into_iter().map(|(a, b, used)| ([a, b].map(|end| scaled(grid.halves(end))), used)),
        );
        // All that lies beyond the grid is one more square.
        let outside = grid.area() as usize;
        let mut borders = Vec::new();
        for (row, column) in
            (0..=i64::from(grid.height)).flat_map(|row| (0..=i64::from(grid.width)).map(move |column| (row, column)))
        {
            for pair in [[(row, column), (row + 1, column)], [(row, column), (row, column + 1)]] {
                self.charge(steps.len() / 8)?;
                let line = pair.map(|(row, column)| (2 * row * SCALE + NUDGE.0, 2 * column * SCALE + NUDGE.1));
                let crossings = steps.iter().filter(|step| cross(line, step.0));
                let is_parted = crossings.fold(Truth::FALSE, |odd, step| !self.terms.same(odd, step.1));
                let [a, b] = pair.map(|(row, column)| grid.square(row, column).map_or(outside, Cell::index));
                borders.extend((a != b).then_some((a, b, is_parted)));
            }
        }
        let mut is_inside: Vec<Option<bool>> =
            (0..=outside).map(|square| (square == outside).then_some(false)).collect();
        let mut has_spread = true;
        while std::mem::take(&mut has_spread) {
            for (a, b, is_parted) in borders.iter().filter_map(|&(a, b, is_parted)| Some((a, b, is_parted.known()?))) {
                if let ([Some(side), None] | [None, Some(side)], open) =
                    ([is_inside[a], is_inside[b]], if is_inside[a].is_none() { a } else { b })
                {
                    (is_inside[open], has_spread) = (Some(side != is_parted), true);
                }
            }
        }
        let test = |(known, square): (Option<bool>, u32)| {
            known.map_or_else(|| self.terms.new_flag(Some(Cell(square))), Truth::of)
        };
        let is_inside: Vec<Truth> = is_inside.into_iter().zip(0..).map(test).collect();
        for (a, b, is_parted) in borders {
            let is_alike = self.terms.same(is_inside[a], is_inside[b]);
            let fits = self.terms.same(is_alike, !is_parted);
            if fits != Truth::TRUE {
                self.define(Truth::TRUE, fits);
            }
        }
        let enclosed = |cell: Cell| (self.terms.and(is_inside[cell.index()], !path.visits(cell)), cell.into());
        let inside: List = grid.cells().map(enclosed).collect();
        Ok(path.inside.get_or_init(|| inside.into()).clone())
    }
}
