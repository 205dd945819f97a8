//! Part of a path, a loop or a division into regions, and what follows from its form alone.
//!
//! Whatever is filled in here holds in every whole value of the layer that has the marks.

mod path;
mod regions;

use crate::term::lowest_reached;
use crate::{LayerKind, LayerValue, Place, Steps};
use indexmap::IndexSet;
use ninefold_syntax::program::{Cell, Grid};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// The cells at fault, and what is wrong.
pub(crate) type Flaw = (Vec<Cell>, String);

#[derive(Clone)]
pub(crate) struct Sketch<'a> {
    grid: &'a Grid,
    pub kind: &'a LayerKind,
    /// The grid's cells, or its corners for a path along the lines.
    pub stops: Vec<Cell>,
    /// A path's steps, or else the [`grid_edges`].
    pub edges: Steps,
    /// For each edge: whether the path takes it, or one region holds both its cells.
    pub linked: Vec<Option<bool>>,
    /// By the index of a stop, whether the path visits it. Regions do without.
    pub on: Vec<Option<bool>>,
    /// By the index of a stop, its edges and the cells beyond them.
    around: Vec<SmallVec<[(usize, Cell); 4]>>,
    /// The places that were marked both ways.
    torn: IndexSet<Place, FxBuildHasher>,
    /// The links that were marked between cells which no edge joins.
    strays: Vec<Place>,
}

/// Each pair of neighbours in the grid, lower cell first, sorted.
pub(crate) fn grid_edges(grid: &Grid) -> Vec<(Cell, Cell)> {
    let later = |a| grid.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b));
    let mut edges: Vec<_> = grid.cells().flat_map(later).collect();
    edges.sort_unstable();
    edges
}

impl<'a> Sketch<'a> {
    /// An empty one, if the layer is of a kind that is drawn.
    pub fn new(grid: &'a Grid, kind: &'a LayerKind) -> Option<Self> {
        if !matches!(kind, LayerKind::Path { .. } | LayerKind::Loop { .. } | LayerKind::Regions { .. }) {
            return None;
        }
        let (stops, edges) = (kind.stops(grid), kind.steps().cloned().unwrap_or_else(|| grid_edges(grid).into()));
        let mut around =
            vec![SmallVec::new(); stops.iter().map(|stop| stop.0 + 1).fold(grid.area(), u32::max) as usize];
        for (edge, &(a, b)) in edges.iter().enumerate() {
            around[a.index()].push((edge, b));
            around[b.index()].push((edge, a));
        }
        let (linked, mut on) = (vec![None; edges.len()], vec![Some(false); around.len()]);
        stops.iter().for_each(|stop| on[stop.index()] = None);
        Some(Self { grid, kind, stops, edges, linked, on, around, torn: IndexSet::default(), strays: Vec::new() })
    }

    /// What is known of a place, if the layer has it.
    pub fn at(&mut self, place: Place) -> Option<&mut Option<bool>> {
        match place {
            Place::Cell(cell) => self.stops.binary_search(&cell).ok().map(|_| &mut self.on[cell.index()]),
            Place::Edge(a, b) => self.edges.binary_search(&(a, b)).ok().map(|edge| &mut self.linked[edge]),
            _ => None,
        }
    }

    /// Of two marks that disagree, the yes stays.
    pub fn mark(&mut self, place: Place, yes: bool) {
        if let (Place::Edge(..), true, None) = (place, yes, self.at(place)) {
            self.strays.push(place);
        }
        let Some(known) = self.at(place) else { return };
        if known.replace(yes) == Some(!yes) {
            *known = Some(true);
            self.torn.insert(place);
        }
    }

    /// Fills in what follows, and says why the marks are part of no whole value, if that shows. After a fault, only
    /// what follows at the marks themselves is filled in, so that one slip does not set off every rule.
    pub fn settle(&mut self) -> Vec<Flaw> {
        let mut faults = match *self.kind {
            LayerKind::Regions { size, count } => self.settle_regions(size, count),
            _ => self.settle_path(),
        };
        faults.dedup();
        faults
    }

    /// The layer's value, if a settled sketch without faults leaves nothing open.
    pub fn whole(&self) -> Option<LayerValue> {
        match self.kind {
            _ if self.linked.contains(&None) => None,
            LayerKind::Regions { .. } => Some(LayerValue::Regions(self.surely_linked())),
            _ if self.on.contains(&None) => None,
            _ => {
                let start = self.cells_on().min_by_key(|&cell| self.degree(cell))?;
                Some(LayerValue::Path(self.walk(start)))
            }
        }
    }

    /// For each cell, the lowest that links join it to.
    pub fn surely_linked(&self) -> Vec<u32> {
        self.groups(|linked| linked == Some(true))
    }

    /// For each cell, the lowest that it may yet be joined to.
    pub fn possibly_linked(&self) -> Vec<u32> {
        self.groups(|linked| linked != Some(false))
    }

    fn groups(&self, counts: impl Fn(Option<bool>) -> bool) -> Vec<u32> {
        let edges = self.edges.iter().zip(&self.linked).filter(|edge| counts(*edge.1));
        lowest_reached(self.on.len(), edges.map(|((a, b), _)| [a.0, b.0]))
    }

    fn stops(&self) -> impl Iterator<Item = Cell> {
        self.stops.iter().copied()
    }

    /// The cells that `groups` puts with this one.
    fn members(&self, groups: &[u32], cell: Cell) -> Vec<Cell> {
        self.stops().filter(|other| groups[other.index()] == groups[cell.index()]).collect()
    }

    /// Gives each open edge what `decide` says of its cells.
    fn decide_edges(&mut self, decide: impl Fn(usize, usize) -> Option<bool>) {
        for (linked, (a, b)) in self.linked.iter_mut().zip(&*self.edges) {
            *linked = linked.or_else(|| decide(a.index(), b.index()));
        }
    }
}
