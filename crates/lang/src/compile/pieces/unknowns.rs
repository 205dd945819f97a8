//! What a player fills in, one small choice at a time.

use crate::run::{Declared, Interpreter, Requirement, Unknowns};
use crate::term::{Leaf, Num, Origin, Terms, Truth};
use crate::{LayerKind, NumberSet};
use ninefold_syntax::program::Cell;
use std::rc::Rc;

/// What an unknown is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A cell's digit or number, or whether it is shaded or on a path. A path along the lines has corners instead.
    Cell(Cell),
    /// Whether a path steps between two cells, or a region holds two neighbours. The lower cell is first.
    Edge(Cell, Cell),
    /// The layer's one number.
    Whole,
    /// Whether this item of a choice is chosen.
    Item(u32),
    /// The figure for this power of ten in a wide number: a cell's, or the layer's one. If the number can be negative,
    /// these are the figures of how far it lies above its lowest.
    Figure(Option<Cell>, u32),
}

impl Place {
    /// Its cells, or its corners.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let cells = match self {
            Place::Cell(cell) => [Some(cell), None],
            Place::Edge(a, b) => [Some(a), Some(b)],
            Place::Figure(cell, _) => [cell, None],
            Place::Whole | Place::Item(_) => [None, None],
        };
        cells.into_iter().flatten()
    }
}

/// One thing that a player fills in.
#[derive(Clone, Debug)]
pub struct Unknown {
    /// An index into [`Pieces::layers`](super::Pieces::layers).
    pub layer: usize,
    /// Where it is.
    pub place: Place,
    /// What each bit of its domain stands for. No is 0 and yes is 1.
    pub values: Rc<[i64]>,
    /// The cells to point at, which its place or its item is or touches.
    pub cells: Vec<Cell>,
}

impl Declared {
    /// The yeses and noes of a shading, a choice, a path or regions.
    pub(crate) fn flags(&self, terms: &Terms) -> Vec<(Place, Truth)> {
        let mut flags: Vec<(Place, Truth)> = match &self.unknowns {
            Unknowns::Shading(shaded) => (0..).map(Cell).map(Place::Cell).zip(shaded.iter().copied()).collect(),
            Unknowns::Chosen(chosen) => (0..).map(Place::Item).zip(chosen.iter().copied()).collect(),
            Unknowns::Path(path) => {
                let edges = path.edges.iter().map(|&(a, b)| Place::Edge(a, b));
                let places = path.stops.iter().copied().map(Place::Cell).chain(edges);
                places.zip(path.on.iter().chain(&path.used).copied()).collect()
            }
            Unknowns::Regions(space) => {
                terms.space(*space).links().map(|(a, b, test)| (Place::Edge(a, b), test)).collect()
            }
            Unknowns::None | Unknowns::Numbers(_) | Unknowns::Wide(_) => Vec::new(),
        };
        flags.retain(|flag| flag.1.known().is_none());
        flags
    }
}

/// Those of each layer in turn. A wide number gets a leaf for each of its figures.
pub(super) fn of(run: &mut Interpreter) -> Vec<(Unknown, Leaf)> {
    let Interpreter { grid, terms, layers, definitions, .. } = run;
    let mut found = Vec::new();
    for (layer, declared) in layers.list.iter().enumerate() {
        let flags = declared.flags(terms).into_iter();
        let mut leaves = Vec::from_iter(flags.filter_map(|(place, flag)| Some((place, terms.as_mask(flag)?.0))));
        match (&declared.unknowns, &declared.layer.kind) {
            (Unknowns::Numbers(numbers), _) => leaves.extend(numbers.iter().map(|&leaf| match *terms.origin(leaf) {
                Origin::Chosen(Some(cell)) => (Place::Cell(cell), leaf),
                _ => (Place::Whole, leaf),
            })),
            (Unknowns::Wide(numbers), LayerKind::Number(set)) => {
                leaves = figures(terms, definitions, set, numbers[0], None)
            }
            (Unknowns::Wide(numbers), LayerKind::Numbers(set)) => {
                leaves.extend(
                    grid.cells().flat_map(|cell| figures(terms, definitions, set, numbers[cell.index()], Some(cell))),
                );
            }
            _ => {}
        }
        found.extend(leaves.into_iter().map(|(place, leaf)| {
            let cells = match place {
                Place::Item(item) => grid.cells_at(declared.layer.kind.places_of(item as usize)),
                _ => grid.cells_at(place.cells()),
            };
            (Unknown { layer, place, values: terms.values(leaf).clone(), cells }, leaf)
        }));
    }
    found
}

/// The highest comes first.
fn figures(
    terms: &mut Terms,
    definitions: &mut Vec<Requirement>,
    set: &NumberSet,
    number: Num,
    cell: Option<Cell>,
) -> Vec<(Place, Leaf)> {
    let (lowest, highest) = set.bounds();
    let (offset, mut figures) = (lowest.min(0), Vec::new());
    let mut multiples = vec![(number, -1), (Num::Known(offset), 1)];
    for power in (0..=(highest - offset).ilog10()).rev() {
        let unit = 10_i64.pow(power);
        let leaf = terms.new_leaf((0..=((highest - offset) / unit).min(9)).collect(), Origin::Chosen(cell));
        multiples.push((terms.number_of(leaf), unit));
        figures.push((Place::Figure(cell, power), leaf));
    }
    definitions.push(Requirement { guard: Truth::TRUE, test: terms.total_within(multiples, 0, 0), provenance: None });
    figures
}
