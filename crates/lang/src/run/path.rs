//! Paths and loops: their ends, steps and order.

use super::interruption::Run;
use super::order::{Order, Stretch};
use super::value::List;
use super::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Builtin, Cell};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Debug)]
pub(crate) struct Path {
    pub(super) cells: Rc<List>,
    course: Course,
}

#[derive(Debug)]
enum Course {
    /// A loop starts at its lowest cell.
    Known {
        order: Vec<Cell>,
        is_loop: bool,
    },
    Open(Rc<OpenPath>),
}

/// What the solver chooses for a path. Only `on` and `used` tell two paths apart.
#[derive(Debug)]
pub(crate) struct OpenPath {
    /// For each grid cell.
    pub on: Vec<Truth>,
    pub edges: Rc<[(Cell, Cell)]>,
    /// For each edge.
    pub used: Vec<Truth>,
    /// For each grid cell, whether the path starts there and whether it ends there. A loop has neither.
    pub ends: Option<[Vec<Truth>; 2]>,
    /// For each edge, whether it is walked from its lower cell. Made only if a rule asks for the direction.
    pub forwards: OnceCell<Vec<Truth>>,
    /// For each grid cell, its place from the start; and from the end.
    pub(super) positions: [OnceCell<Vec<Num>>; 2],
}

impl Path {
    pub(super) fn known(mut order: Vec<Cell>, is_loop: bool) -> Path {
        if is_loop {
            let lowest = (0..order.len()).min_by_key(|&index| order[index]).unwrap_or(0);
            order.rotate_left(lowest);
        }
        let mut cells: List = order.iter().map(|&cell| (Truth::TRUE, cell.into())).collect();
        cells.set_order(Order { stretches: Vec::new(), is_ring: is_loop });
        Path { cells: cells.into(), course: Course::Known { order, is_loop } }
    }

    pub(super) fn open(open: Rc<OpenPath>) -> Path {
        let possible = || open.on.iter().zip((0..).map(Cell)).filter(|entry| *entry.0 != Truth::FALSE);
        let mut cells: List = possible().map(|(&on, cell)| (on, cell.into())).collect();
        let turns = possible().enumerate().map(|(index, (_, cell))| (cell, index..index + 1)).collect();
        let stretch = Stretch { path: open.clone(), is_backwards: false, turns, is_unbroken: true };
        cells.set_order(Order { stretches: vec![stretch], is_ring: open.ends.is_none() });
        Path { cells: cells.into(), course: Course::Open(open) }
    }
}

impl OpenPath {
    fn edge(&self, a: Cell, b: Cell) -> Option<usize> {
        self.edges.binary_search(&(a.min(b), a.max(b))).ok()
    }
}

impl Interpreter<'_> {
    /// The unknowns of a path between `ends`, or of a loop. The compiler adds that they form one.
    pub(super) fn new_path(&mut self, ends: Option<(&[Cell], &[Cell])>) -> OpenPath {
        let edges = self.grid_edges();
        let on = self.grid.cells().map(|cell| self.terms.new_flag(Some(cell))).collect();
        let used = edges.iter().map(|edge| self.terms.new_flag(Some(edge.0))).collect();
        let mut end_among = |allowed: &[Cell]| {
            let mut is_end = vec![Truth::FALSE; self.grid.area() as usize];
            for &cell in allowed {
                is_end[cell.index()] = if allowed.len() == 1 { Truth::TRUE } else { self.terms.new_flag(Some(cell)) };
            }
            is_end
        };
        let ends = ends.map(|(from, to)| [end_among(from), end_among(to)]);
        let path = OpenPath { on, edges, used, ends, forwards: OnceCell::new(), positions: Default::default() };
        match &path.ends {
            Some(ends) => ends.iter().for_each(|is_end| {
                let count = self.terms.count(is_end.iter().copied());
                let one = self.terms.equal(count, Num::Known(1));
                self.define(Truth::TRUE, one);
            }),
            None => {
                let not_empty = self.terms.any(path.on.iter().copied());
                self.define(Truth::TRUE, not_empty);
            }
        }
        path
    }

    pub(super) fn path_joins(&mut self, path: &Path, a: Cell, b: Cell) -> Truth {
        match &path.course {
            Course::Known { .. } => {
                Truth::of([(a, b), (b, a)].iter().any(|&(a, b)| self.path_leads(path, a, b) == Truth::TRUE))
            }
            Course::Open(open) => open.edge(a, b).map_or(Truth::FALSE, |edge| open.used[edge]),
        }
    }

    pub(super) fn path_leads(&mut self, path: &Path, a: Cell, b: Cell) -> Truth {
        match &path.course {
            Course::Known { order, is_loop } => {
                let closing = *is_loop && order.last() == Some(&a) && order[0] == b;
                Truth::of(closing || order.windows(2).any(|step| step == [a, b]))
            }
            Course::Open(open) => self.step_test(open, a, b),
        }
    }

    pub(super) fn step_test(&mut self, path: &OpenPath, a: Cell, b: Cell) -> Truth {
        let Some(edge) = path.edge(a, b) else { return Truth::FALSE };
        if path.forwards.get().is_none() {
            self.orient(path);
        }
        let forwards = path.forwards.get().map_or(Truth::FALSE, |forwards| forwards[edge]);
        if a < b { forwards } else { self.terms.and(path.used[edge], !forwards) }
    }

    /// Gives each used edge a direction, such that each cell but a path's start is entered once.
    fn orient(&mut self, path: &OpenPath) {
        let forwards =
            path.forwards.get_or_init(|| path.edges.iter().map(|e| self.terms.new_flag(Some(e.0))).collect());
        for (&forwards, &used) in forwards.iter().zip(&path.used) {
            self.define(forwards, used);
        }
        for cell in self.grid.cells() {
            let mut entries: Vec<Truth> =
                self.grid.neighbours(cell).map(|from| self.step_test(path, from, cell)).collect();
            entries.extend(path.ends.as_ref().map(|[starts, _]| starts[cell.index()]));
            let (entries, on) = (self.terms.count(entries), self.terms.count([path.on[cell.index()]]));
            let balanced = self.terms.equal(entries, on);
            self.define(Truth::TRUE, balanced);
        }
    }

    /// For each grid cell, whether the path starts there.
    pub(super) fn starts(&mut self, path: &OpenPath) -> Vec<Truth> {
        match &path.ends {
            Some([starts, _]) => starts.clone(),
            None => self.first_among(&path.on).0,
        }
    }

    /// The path's first or last cell.
    pub(super) fn path_end(&mut self, path: &Path, last: bool) -> Run<Value> {
        self.dispatch(if last { Builtin::Last } else { Builtin::First }, &mut [Value::List(path.cells.clone())])
    }

    /// For each grid cell, whether the path starts there, or ends there.
    pub(super) fn end_tests(&mut self, open: &OpenPath, last: bool) -> Vec<Truth> {
        match (&open.ends, last) {
            (_, false) => self.starts(open),
            (Some([_, ends]), true) => ends.clone(),
            (None, true) => {
                let starts = self.starts(open);
                let closes = |this: &mut Self, cell, next: Cell| {
                    let step = this.step_test(open, cell, next);
                    this.terms.and(step, starts[next.index()])
                };
                let is_last = |cell| {
                    let ways: Vec<Truth> = self.grid.neighbours(cell).map(|next| closes(self, cell, next)).collect();
                    self.terms.any(ways)
                };
                (0..starts.len() as u32).map(Cell).map(is_last).collect()
            }
        }
    }

    pub(super) fn path_position(&mut self, path: &Path, cell: Cell) -> Num {
        match &path.course {
            Course::Known { order, .. } => {
                Num::Known(order.iter().position(|&c| c == cell).map_or(0, |i| i as i64 + 1))
            }
            Course::Open(open) => self.open_position(open, cell, false),
        }
    }

    pub(super) fn open_position(&mut self, path: &OpenPath, cell: Cell, from_end: bool) -> Num {
        let positions = path.positions[usize::from(from_end)].get_or_init(|| self.number_along(path, from_end));
        positions.get(cell.index()).copied().unwrap_or(Num::Known(0))
    }

    /// Counting from the end by way of the length would tell the solver nothing until the whole path is known.
    fn number_along(&mut self, path: &OpenPath, from_end: bool) -> Vec<Num> {
        let area = i64::from(self.grid.area());
        let positions: Vec<Num> = self.grid.cells().map(|cell| self.terms.new_number(0, area, cell)).collect();
        let starts = self.end_tests(path, from_end);
        for cell in self.grid.cells() {
            let (position, is_start) = (positions[cell.index()], starts[cell.index()]);
            let zero = self.terms.equal(position, Num::Known(0));
            self.define(!path.on[cell.index()], zero);
            let one = self.terms.equal(position, Num::Known(1));
            self.define(is_start, one);
            for from in self.grid.neighbours(cell) {
                let step = if from_end { self.step_test(path, cell, from) } else { self.step_test(path, from, cell) };
                let guard = self.terms.and(step, !is_start);
                let follows = self.terms.total_within([(position, 1), (positions[from.index()], -1)], 1, 1);
                self.define(guard, follows);
            }
        }
        positions
    }
}
