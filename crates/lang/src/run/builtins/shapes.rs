//! Areas by their shape, wherever they lie.

use crate::run::interruption::{Run, no_value, unsupported};
use crate::run::{Interpreter, List, Value};
use crate::term::Truth;
use ninefold_syntax::program::Cell;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Rows down and columns to the right.
type Offset = (i64, i64);
type Motion = fn(Offset) -> Offset;
/// For each offset from an area's first cell, that it has a cell there.
type Outline = Rc<BTreeMap<Offset, Truth>>;

/// The outlines of unknown areas, as each is often compared with many. An area goes by its address, and is kept alive.
#[derive(Default)]
pub(in crate::run) struct Memory(FxHashMap<(*const List, Offset), (Rc<List>, Outline)>);

/// A grid has no room for the placements of larger ones.
const LARGEST_POLYOMINO: i64 = 9;

const TURNS: [Motion; 3] = [|(r, c)| (c, -r), |(r, c)| (-r, -c), |(r, c)| (-c, r)];
const MIRRORS: [Motion; 2] = [|(r, c)| (r, -c), |(r, c)| (-r, c)];
const TURNED_MIRRORS: [Motion; 2] = [|(r, c)| (c, r), |(r, c)| (-c, -r)];

/// The same offsets in reading order, counted from the first.
fn from_first(offsets: impl IntoIterator<Item = Offset>) -> Vec<Offset> {
    let sorted: BTreeSet<Offset> = offsets.into_iter().collect();
    let first = sorted.first().copied().unwrap_or_default();
    sorted.into_iter().map(|(row, column)| (row - first.0, column - first.1)).collect()
}

impl Interpreter<'_> {
    /// The ways to move a shape that `turning` and `flipping` allow. To flip in both directions is a half turn.
    fn motions(&mut self, switches: &[Value]) -> Run<Vec<Motion>> {
        let known = |this: &mut Self, switch: &Value| {
            let hint = "choose with `if` between two calls";
            this.switch(switch)?
                .known()
                .ok_or_else(|| unsupported("whether a shape may move cannot depend on the solution", hint))
        };
        let others = match (known(self, &switches[0])?, known(self, &switches[1])?) {
            (false, false) => Vec::new(),
            (true, false) => TURNS.to_vec(),
            (false, true) => [&MIRRORS[..], &TURNS[1..2]].concat(),
            (true, true) => [&TURNS[..], &MIRRORS, &TURNED_MIRRORS].concat(),
        };
        Ok([(|offset| offset) as Motion].into_iter().chain(others).collect())
    }

    fn outline(&mut self, area: &Value, motion: Motion) -> Run<Outline> {
        let Value::List(list) = area else { return self.new_outline(area, motion) };
        // What a motion makes of a knight's move tells it from the other seven.
        let (key, caveats) = ((Rc::as_ptr(list), motion((1, 2))), self.caveats);
        if let Some(made) = self.memo.outlines.0.get(&key) {
            return Ok(made.1.clone());
        }
        let outline = self.new_outline(area, motion)?;
        if caveats == self.caveats && !area.is_known() {
            self.memo.outlines.0.insert(key, (list.clone(), outline.clone()));
        }
        Ok(outline)
    }

    fn new_outline(&mut self, area: &Value, motion: Motion) -> Run<Outline> {
        let mut ways = BTreeMap::<Offset, Vec<Truth>>::new();
        for (is_so, area) in area.cases() {
            let member = self.under(is_so, |this| this.membership(&*area.list()?))?.unwrap_or_default();
            let possible = (0..).map(Cell).zip(member).filter(|entry| entry.1 != Truth::FALSE);
            let mut cells: Vec<(Offset, Truth)> =
                possible.map(|(cell, test)| (motion(self.grid.halves(cell)), test)).collect();
            cells.sort_unstable();
            let firsts = self.first_among(&Vec::from_iter(cells.iter().map(|cell| cell.1))).0;
            for (index, is_first) in firsts.into_iter().enumerate().filter(|first| first.1 != Truth::FALSE) {
                self.charge(cells.len())?;
                let (first, is_first) = (cells[index].0, self.terms.and(is_so, is_first));
                for &((row, column), test) in &cells[index..] {
                    ways.entry((row - first.0, column - first.1)).or_default().push(self.terms.and(is_first, test));
                }
            }
        }
        Ok(Rc::new(ways.into_iter().map(|(offset, ways)| (offset, self.terms.any(ways))).collect()))
    }

    pub(super) fn same_shape(&mut self, arguments: &[Value]) -> Run<Value> {
        let (motions, mut ways) = (self.motions(&arguments[2..])?, Vec::new());
        let own = self.outline(&arguments[0], motions[0])?;
        for motion in motions {
            let other = self.outline(&arguments[1], motion)?;
            self.charge(own.len())?;
            let at = |outline: &BTreeMap<Offset, Truth>, offset| outline.get(offset).copied().unwrap_or(Truth::FALSE);
            let alike =
                own.keys().chain(other.keys()).map(|offset| self.terms.same(at(&own, offset), at(&other, offset)));
            let alike: Vec<Truth> = alike.collect();
            ways.push(self.terms.all(alike));
        }
        Ok(self.terms.any(ways).into())
    }

    /// What a known shape becomes in each of the ways that the further arguments allow.
    fn moved(&mut self, arguments: &[Value]) -> Run<BTreeSet<Vec<Offset>>> {
        if !arguments[0].is_known() {
            return Err(unsupported("the cells of this shape must be known", "compare found areas with `same_shape`"));
        }
        let cells = arguments[0].list()?.items.iter().map(Value::cell).collect::<Run<Vec<_>>>()?;
        self.charge(8 * cells.len())?;
        let cells = Vec::from_iter(cells.into_iter().map(|cell| self.grid.halves(cell)));
        let moved = |motion: Motion| from_first(cells.iter().map(|&(row, column)| motion((row / 2, column / 2))));
        Ok(self.motions(&arguments[1..])?.into_iter().map(moved).collect())
    }

    pub(super) fn placements(&mut self, arguments: &[Value]) -> Run<Value> {
        let shapes = self.moved(arguments)?;
        self.placed(shapes)
    }

    /// A picture of the first of those, row by row, as in `XXX/.X.`.
    pub(super) fn shape_of(&mut self, arguments: &[Value]) -> Run<Value> {
        let shape = self.moved(arguments)?.pop_first().unwrap_or_default();
        let (left, right) = shape.iter().fold((0, 0), |(left, right), cell| (cell.1.min(left), cell.1.max(right)));
        let row = |row| String::from_iter((left..=right).map(|at| if shape.contains(&(row, at)) { 'X' } else { '.' }));
        Ok(Value::Text(Vec::from_iter((0..shape.last().map_or(0, |cell| cell.0 + 1)).map(row)).join("/").into()))
    }

    pub(super) fn polyominoes(&mut self, size: i64) -> Run<Value> {
        if size < 1 {
            return Err(no_value(format!("a shape cannot have {size} cells")));
        }
        if size > LARGEST_POLYOMINO {
            return Err(unsupported(
                format!("there are too many shapes of {size} cells"),
                "find `regions` of that size instead",
            ));
        }
        let mut shapes = BTreeSet::from([vec![(0, 0)]]);
        for _ in 1..size {
            self.charge(shapes.len() * 40 * size as usize)?;
            let grown = |shape: &Vec<Offset>| {
                let around = shape.iter().flat_map(|&(r, c)| [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]);
                let new = around.filter(|cell| !shape.contains(cell));
                Vec::from_iter(new.map(|cell| from_first(shape.iter().copied().chain([cell]))))
            };
            shapes = shapes.iter().flat_map(grown).collect();
        }
        self.placed(shapes)
    }

    /// Each different set of grid cells that one of the shapes can cover.
    fn placed(&mut self, shapes: BTreeSet<Vec<Offset>>) -> Run<Value> {
        let mut placed = BTreeSet::new();
        for shape in shapes.iter().filter(|shape| !shape.is_empty()) {
            self.charge(self.grid.area() as usize * shape.len())?;
            let from = |first: Cell| shape.iter().map(|&(down, right)| self.grid.shift(first, down, right)).collect();
            placed
                .extend(self.grid.cells().filter_map(from).filter(|cells: &BTreeSet<Cell>| cells.len() == shape.len()));
        }
        Ok(Value::list_of(placed.into_iter().map(Value::list_of)))
    }
}
