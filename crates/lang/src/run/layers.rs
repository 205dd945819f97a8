//! The layers of a walk, with unknown or known values.

use super::helpers::Helpers;
use super::path::{OpenPath, Path};
use super::value::{List, Map};
use super::{Finding, Interpreter, Value};
use crate::answer::Source;
use crate::term::{LEAF_VALUES, Leaf, Num, Origin, Space, SpaceId, Truth};
use crate::{Layer, LayerKind, LayerValue};
use ninefold_syntax::program::Cell;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Layers {
    pub list: Vec<Declared>,
    pub helpers: Helpers,
    /// Whether an answer has given them, so that no `find` makes another.
    pub are_given: bool,
    /// For each cell.
    pub digits: Vec<Num>,
    pub values: Vec<Num>,
    /// The digits of each cell for which a `set` has given them.
    pub held: FxHashMap<Cell, Rc<List>>,
    /// Of a given answer: the cells whose digits have been read since the visitor last cleared this.
    pub cells_read: Vec<Cell>,
    pub(super) finding: Option<Finding>,
}

impl Layers {
    pub(super) fn given() -> Self {
        Self { are_given: true, ..Self::default() }
    }
}

pub(crate) struct Declared {
    pub layer: Layer,
    pub unknowns: Unknowns,
    pub(super) value: Value,
}

/// What the solver chooses for a layer.
pub(crate) enum Unknowns {
    /// An answer gave it.
    None,
    Numbers(Vec<Leaf>),
    Shading(Vec<Truth>),
    Path(Rc<OpenPath>),
    Regions(SpaceId),
}

impl Interpreter<'_> {
    /// Adds the grid's digits and those of each extra group, all unknown.
    pub fn add_unknown_digits(&mut self) {
        self.terms.reserve(self.grid.cell_count() as usize);
        let extras = self.grid.extras.iter().map(|group| (group.name.as_str(), group.first, group.count));
        for (name, first, count) in std::iter::once(("digits", Cell(0), self.grid.area())).chain(extras) {
            let kind = LayerKind::Digits { first, count };
            self.add_layer(Layer { name: name.to_string(), kind, source: Source::Digits }, &LayerValue::Open);
        }
    }

    /// Adds a layer with what is known of it, which must be well formed. Digit layers come first, in order.
    pub fn add_layer(&mut self, layer: Layer, known: &LayerValue) -> Value {
        let declared = self.new_layer(layer, known);
        let value = declared.value.clone();
        self.layers.list.push(declared);
        value
    }

    pub(super) fn new_layer(&mut self, layer: Layer, known: &LayerValue) -> Declared {
        let (value, unknowns) = match &layer.kind {
            LayerKind::Digits { first, count } => {
                let cells = (first.0..first.0 + count).map(|cell| Some(Cell(cell)));
                let (numbers, unknowns) = self.numbers(cells, (self.grid.lowest..=self.grid.highest).collect(), known);
                self.layers.values.extend_from_slice(&numbers);
                self.layers.digits.extend_from_slice(&numbers);
                (Value::None, unknowns)
            }
            LayerKind::Number(values) => {
                let (numbers, unknowns) = self.numbers([None], values[..].into(), known);
                (numbers[0].into(), unknowns)
            }
            LayerKind::Numbers(values) => {
                let (numbers, unknowns) = self.numbers(self.grid.cells().map(Some), values[..].into(), known);
                let keys = self.grid.cells().map(|cell| (Truth::TRUE, cell.into())).collect();
                (Map { keys, values: numbers.into_iter().map(Value::from).collect() }.into(), unknowns)
            }
            LayerKind::Shading => self.shading(known),
            LayerKind::Path { from, to } => self.path(Some((from, to)), known),
            LayerKind::Loop => self.path(None, known),
            LayerKind::Regions { size, count } => {
                self.regions(count.or(size.map(|size| self.grid.area() / size)), known)
            }
        };
        Declared { layer, unknowns, value }
    }

    fn numbers(
        &mut self,
        cells: impl IntoIterator<Item = Option<Cell>>,
        values: Rc<[i64]>,
        known: &LayerValue,
    ) -> (Vec<Num>, Unknowns) {
        let cells = cells.into_iter();
        let mut leaves = Vec::with_capacity(cells.size_hint().0);
        let numbers = cells.enumerate().map(|(index, cell)| {
            if let LayerValue::Numbers(known) = known
                && let Some(value) = known[index]
            {
                return Num::Known(value);
            }
            let leaf = self.terms.new_leaf(values.clone(), Origin::Chosen(cell));
            leaves.push(leaf);
            self.terms.number_of(leaf)
        });
        (numbers.collect(), Unknowns::Numbers(leaves))
    }

    fn shading(&mut self, known: &LayerValue) -> (Value, Unknowns) {
        let given = |cell: Cell| if let LayerValue::Shading(known) = known { known[cell.index()] } else { None };
        let shaded: Vec<Truth> = self
            .grid
            .cells()
            .map(|cell| given(cell).map_or_else(|| self.terms.new_flag(Some(cell)), Truth::of))
            .collect();
        let list: List = shaded.iter().copied().zip(self.grid.cells().map(Value::from)).collect();
        (list.into(), Unknowns::Shading(shaded))
    }

    fn path(&mut self, ends: Option<(&Vec<Cell>, &Vec<Cell>)>, known: &LayerValue) -> (Value, Unknowns) {
        if let LayerValue::Path(order) = known {
            return (Value::Path(Rc::new(Path::known(order.clone(), ends.is_none()))), Unknowns::None);
        }
        let open = Rc::new(self.new_path(ends.map(|(from, to)| (&from[..], &to[..]))));
        (Value::Path(Rc::new(Path::open(open.clone()))), Unknowns::Path(open))
    }

    fn regions(&mut self, count: Option<u32>, known: &LayerValue) -> (Value, Unknowns) {
        let grid_edges = self.grid_edges();
        let edges = grid_edges.iter().map(|&(a, b)| match known {
            LayerValue::Regions(labels) => (a.0, b.0, Truth::of(labels[a.index()] == labels[b.index()])),
            _ => (a.0, b.0, self.terms.new_flag(Some(a))),
        });
        let edges = edges.collect();
        let mut labels = Vec::new();
        if let (Some(count), LayerValue::Open) = (count.filter(|&count| count as usize <= LEAF_VALUES), known) {
            let values: Rc<[i64]> = (1..=count.into()).collect();
            labels
                .extend(self.grid.cells().map(|cell| self.terms.new_leaf(values.clone(), Origin::Chosen(Some(cell)))));
        }
        let cells: Vec<Cell> = self.grid.cells().collect();
        let space = self.terms.add_space(Space { present: vec![Truth::TRUE; cells.len()], cells, edges, labels });
        (Value::Regions(space), Unknowns::Regions(space))
    }

    /// Each pair of neighbours in the grid, lower cell first, sorted.
    pub(super) fn grid_edges(&mut self) -> Rc<[(Cell, Cell)]> {
        self.memo.grid_edges.get_or_insert_with(|| crate::sketch::grid_edges(self.grid).into()).clone()
    }
}
