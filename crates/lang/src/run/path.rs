//! Paths and loops: their ends, steps and order.

use super::interruption::Run;
use super::order::{Guide, Order, Spacing, Stretch};
use super::track::{Step, Track};
use super::value::List;
use super::{Interpreter, Value};
use crate::term::{Num, Truth};
use crate::{LayerKind, Steps};
use ninefold_syntax::program::{Builtin, Cell};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Debug)]
pub(crate) struct Path {
    pub(super) cells: Rc<List>,
    course: Course,
    /// The cells that a loop encloses.
    pub(super) inside: OnceCell<Value>,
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
    /// The cells or corners that it may visit, ascending.
    pub stops: Vec<Cell>,
    /// For each stop.
    pub on: Vec<Truth>,
    pub edges: Steps,
    /// For each edge.
    pub used: Vec<Truth>,
    /// For each stop, whether the path starts there and whether it ends there. A loop has neither.
    pub ends: Option<[Vec<Truth>; 2]>,
    /// For each edge, whether it is walked from its lower cell. Made only if a rule asks for the direction.
    pub forwards: OnceCell<Vec<Truth>>,
    pub(super) track: OnceCell<Rc<Track>>,
}

impl Path {
    pub(super) fn known(mut order: Vec<Cell>, is_loop: bool) -> Path {
        if is_loop {
            let lowest = (0..order.len()).min_by_key(|&index| order[index]).unwrap_or(0);
            order.rotate_left(lowest);
        }
        let mut cells: List = order.iter().map(|&cell| (Truth::TRUE, cell.into())).collect();
        cells.set_order(Order { stretches: Vec::new(), is_ring: is_loop });
        Path { cells: cells.into(), course: Course::Known { order, is_loop }, inside: OnceCell::new() }
    }

    pub(super) fn open(open: Rc<OpenPath>) -> Path {
        let possible = || (0..open.on.len()).filter(|&node| open.on[node] != Truth::FALSE);
        let mut cells: List = possible().map(|node| (open.on[node], open.stops[node].into())).collect();
        let turns = possible().enumerate().map(|(index, node)| (node, index..index + 1)).collect();
        let stretch =
            Stretch { guide: Guide::Path(open.clone()), is_backwards: false, turns, spacing: Spacing::Unbroken };
        cells.set_order(Order { stretches: vec![stretch], is_ring: open.ends.is_none() });
        Path { cells: cells.into(), course: Course::Open(open), inside: OnceCell::new() }
    }

    pub(super) fn visits(&self, stop: Cell) -> Truth {
        match &self.course {
            Course::Known { order, .. } => Truth::of(order.contains(&stop)),
            Course::Open(open) => open.node(stop).map_or(Truth::FALSE, |node| open.on[node]),
        }
    }

    /// The steps that it may take, each with its lower cell first and the test that it does.
    pub(super) fn steps(&self) -> Vec<(Cell, Cell, Truth)> {
        match &self.course {
            Course::Known { order, is_loop } => {
                let next = order.iter().skip(1).chain(order.first().filter(|_| *is_loop));
                order.iter().zip(next).map(|(&a, &b)| (a.min(b), a.max(b), Truth::TRUE)).collect()
            }
            Course::Open(open) => {
                let steps = open.edges.iter().zip(&open.used).map(|(&(a, b), &used)| (a, b, used));
                steps.filter(|step| step.2 != Truth::FALSE).collect()
            }
        }
    }
}

impl OpenPath {
    fn edge(&self, a: Cell, b: Cell) -> Option<usize> {
        self.edges.binary_search(&(a.min(b), a.max(b))).ok()
    }

    fn node(&self, stop: Cell) -> Option<usize> {
        self.stops.binary_search(&stop).ok()
    }

    /// The places in `stops` of each edge's cells.
    pub fn edge_nodes(&self) -> impl Iterator<Item = [usize; 2]> {
        self.edges.iter().map(|&(a, b)| [a, b].map(|cell| self.stops.partition_point(|&stop| stop < cell)))
    }
}

impl Interpreter<'_> {
    /// The unknowns of a path or a loop. The compiler adds that they form one.
    pub(super) fn new_path(&mut self, kind: &LayerKind) -> OpenPath {
        let (stops, edges) = (kind.stops(self.grid), kind.steps().cloned().unwrap_or_default());
        let on = stops.iter().map(|&cell| self.terms.new_flag(Some(cell))).collect();
        let used = edges.iter().map(|edge| self.terms.new_flag(Some(edge.0))).collect();
        let end_among = |allowed: &Vec<Cell>| {
            let is_end = |&cell| match allowed.binary_search(&cell) {
                Ok(_) if allowed.len() > 1 => self.terms.new_flag(Some(cell)),
                found => Truth::of(found.is_ok()),
            };
            stops.iter().map(is_end).collect()
        };
        let ends = if let LayerKind::Path { from, to, .. } = kind { Some([from, to].map(end_among)) } else { None };
        let path = OpenPath { stops, on, edges, used, ends, forwards: OnceCell::new(), track: OnceCell::new() };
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
            Course::Open(open) => {
                open.edge(a, b).map_or(Truth::FALSE, |edge| self.track(open).steps[2 * edge + usize::from(a > b)].taken)
            }
        }
    }

    /// The path with a direction. It has two steps for each edge: from the lower cell, and back.
    pub(super) fn track(&mut self, path: &OpenPath) -> Rc<Track> {
        if let Some(track) = path.track.get() {
            return track.clone();
        }
        let is_oriented = path.forwards.get().is_some();
        let forwards =
            path.forwards.get_or_init(|| path.edges.iter().map(|e| self.terms.new_flag(Some(e.0))).collect());
        let mut steps = Vec::with_capacity(2 * forwards.len());
        for (([a, b], &forwards), &used) in path.edge_nodes().zip(forwards).zip(&path.used) {
            let backwards = self.terms.and(used, !forwards);
            steps.extend([Step { from: a, to: b, taken: forwards }, Step { from: b, to: a, taken: backwards }]);
        }
        if !is_oriented {
            self.orient(path, &steps);
        }
        let ends = path.ends.clone().unwrap_or_else(|| {
            let starts = self.first_among(&path.on).0;
            let closing = steps.iter().map(|step| (step.from, self.terms.and(step.taken, starts[step.to]))).collect();
            let lasts = self.any_at(starts.len(), closing);
            [starts, lasts]
        });
        let track = Track::new(path.stops.clone(), path.on.clone(), steps, ends, path.ends.is_none());
        path.track.get_or_init(|| track.into()).clone()
    }

    /// Gives each used edge a direction, such that each cell but a path's start is entered once.
    fn orient(&mut self, path: &OpenPath, steps: &[Step]) {
        for (both, &used) in steps.chunks(2).zip(&path.used) {
            self.define(both[0].taken, used);
        }
        let mut entries = vec![Vec::new(); path.on.len()];
        steps.iter().for_each(|step| entries[step.to].push(step.taken));
        for (node, mut entries) in entries.into_iter().enumerate() {
            entries.extend(path.ends.as_ref().map(|[starts, _]| starts[node]));
            let (entries, on) = (self.terms.count(entries), self.terms.count([path.on[node]]));
            let balanced = self.terms.equal(entries, on);
            self.define(Truth::TRUE, balanced);
        }
    }

    /// The path's first or last cell.
    pub(super) fn path_end(&mut self, path: &Path, last: bool) -> Run<Value> {
        self.dispatch(if last { Builtin::Last } else { Builtin::First }, &mut [Value::List(path.cells.clone())])
    }

    /// For each stop, whether the path starts there, or ends there. Only a loop's end needs the direction.
    pub(super) fn end_tests(&mut self, open: &OpenPath, last: bool) -> Vec<Truth> {
        match (&open.ends, last) {
            (Some(ends), _) => ends[usize::from(last)].clone(),
            (None, false) => self.first_among(&open.on).0,
            (None, true) => self.track(open).ends[1].clone(),
        }
    }

    pub(super) fn path_position(&mut self, path: &Path, cell: Cell) -> Num {
        match &path.course {
            Course::Known { order, .. } => {
                Num::Known(order.iter().position(|&c| c == cell).map_or(0, |i| i as i64 + 1))
            }
            Course::Open(open) => open.node(cell).map_or(Num::Known(0), |node| {
                let track = self.track(open);
                self.track_positions(&track)[node]
            }),
        }
    }
}
