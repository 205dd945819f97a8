//! The layers of a walk, with unknown or known values.

use super::fractions::Ratio;
use super::helpers::Helpers;
use super::path::{OpenPath, Path};
use super::value::{List, Map};
use super::{Demand, Finding, Interpreter, Value};
use crate::layer::{FindSite, Source};
use crate::term::{LEAF_VALUES, Leaf, Num, Origin, Space, SpaceId, Truth};
use crate::{Layer, LayerKind, LayerValue, NumberSet, Steps};
use indexmap::IndexSet;
use ninefold_syntax::program::{Cell, Grid};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Layers {
    pub list: Vec<Declared>,
    pub helpers: Helpers,
    /// Whether an answer has given them, so that no `find` makes another.
    pub are_given: bool,
    /// For each cell.
    pub digits: Vec<Num>,
    pub(super) values: Vec<Ratio>,
    /// For each cell, if a rule may leave some blank: that it has a digit; and that the `set`s so far leave it none, with
    /// the clue of the latest that may.
    pub(super) filled: Vec<Truth>,
    pub blanked: Vec<(Truth, Option<usize>)>,
    /// The digits of each cell for which a `set` has given them.
    pub held: FxHashMap<Cell, Rc<List>>,
    /// Of a given answer: the cells whose digits have been read since the visitor last cleared this.
    pub cells_read: Vec<Cell>,
    pub(super) finding: Option<Finding>,
    /// For each `find` of a path: its layer, and the unknown tests in its arguments.
    pub(super) routes: FxHashMap<(Source, FindSite), (usize, Vec<Truth>)>,
    /// The layers whose forms have been demanded.
    pub(super) formed: FxHashSet<usize>,
    /// The lists of shapes that are known to lie apart.
    pub(super) tilings: Vec<Rc<List>>,
    pub(super) demands: IndexSet<Demand, FxBuildHasher>,
    /// How many of those the visitor has had.
    pub(super) demands_stated: usize,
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
    /// How many squares the grid has.
    pub squares: u32,
}

/// What the solver chooses for a layer.
pub(crate) enum Unknowns {
    /// An answer gave it.
    None,
    Numbers(Vec<Leaf>),
    /// Numbers with too many values for a leaf.
    Wide(Vec<Num>),
    Shading(Vec<Truth>),
    Chosen(Vec<Truth>),
    Path(Rc<OpenPath>),
    Regions(SpaceId),
}

impl Unknowns {
    /// Those of a choice.
    pub(super) fn flags(&self) -> &[Truth] {
        if let Unknowns::Chosen(flags) = self { flags } else { &[] }
    }
}

/// How many regions there are, if their size or their count says so.
pub(super) fn region_count(grid: &Grid, size: Option<u32>, count: Option<u32>) -> Option<u32> {
    count.or(size.map(|size| grid.cells().count() as u32 / size))
}

impl Interpreter<'_> {
    /// Adds the grid's digits and those of each extra group, all unknown. `blanks` says which cells are blank.
    pub(super) fn add_unknown_digits(&mut self, blanks: &[Option<bool>]) {
        let grid = self.grid;
        self.terms.reserve(grid.cell_count() as usize);
        let is_blank = |cell: Cell| match grid.is_hole(cell) {
            false if grid.has_blanks => blanks.get(cell.index()).copied().flatten(),
            is_hole => Some(is_hole),
        };
        let extras = grid.extras.iter().map(|group| (group.name.as_str(), group.first, group.count));
        for (name, first, count) in std::iter::once(("digits", Cell(0), grid.area())).chain(extras) {
            let mut layer = Layer::new(name, LayerKind::Digits { first, count }, Source::Digits);
            if grid.has_blanks || !grid.holes.is_empty() {
                layer.blanks = (first.0..first.0 + count).map(Cell).map(is_blank).collect();
            }
            self.add_layer(layer, &LayerValue::Open);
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
            &LayerKind::Digits { first, count } => (Value::None, self.digits(&layer, first, count, known)),
            LayerKind::Number(set) => {
                let (numbers, unknowns) = self.numbers_among(set, [None].into_iter(), known);
                (numbers[0].into(), unknowns)
            }
            LayerKind::Numbers(set) => {
                let (numbers, unknowns) = self.numbers_among(set, self.grid.squares().map(Some), known);
                let keys = self.grid.cells().map(|cell| (Truth::TRUE, cell.into())).collect();
                (
                    Map { keys, values: self.grid.cells().map(|cell| numbers[cell.index()].into()).collect() }.into(),
                    unknowns,
                )
            }
            LayerKind::Shading => self.shading(known),
            LayerKind::Chosen { pick, .. } => self.chosen(&layer.kind, *pick, known),
            LayerKind::Path { .. } | LayerKind::Loop { .. } => self.path(&layer.kind, known),
            &LayerKind::Regions { size, count } => self.regions(region_count(self.grid, size, count), known),
        };
        Declared { layer, unknowns, value, squares: self.grid.area() }
    }

    /// A bit means the same digit in every cell that can hold one, as the blank comes last.
    fn digits(&mut self, layer: &Layer, first: Cell, count: u32, known: &LayerValue) -> Unknowns {
        let (lowest, blank) = (self.grid.lowest, self.grid.blank());
        let (plain, mut others): (Rc<[i64]>, _) = ((lowest..blank).collect(), [None, None]);
        let values = |position: usize| match layer.is_blank(position) {
            Some(false) => plain.clone(),
            Some(true) => others[0].get_or_insert_with(|| Rc::<[i64]>::from([blank])).clone(),
            None => others[1].get_or_insert_with(|| (lowest..=blank).collect()).clone(),
        };
        let (numbers, unknowns) = self.numbers((first.0..first.0 + count).map(|cell| Some(Cell(cell))), values, known);
        self.layers.values.extend(numbers.iter().copied().map(Ratio::from));
        self.layers.digits.extend_from_slice(&numbers);
        for &digit in numbers.iter().filter(|_| self.grid.has_blanks) {
            self.layers.filled.push(!self.terms.equal(digit, Num::Known(blank)));
            self.layers.blanked.push((Truth::FALSE, None));
        }
        unknowns
    }

    /// A hole has the lowest number.
    fn numbers_among(
        &mut self,
        set: &NumberSet,
        squares: impl Iterator<Item = Option<Cell>>,
        known: &LayerValue,
    ) -> (Vec<Num>, Unknowns) {
        let (grid, (lowest, highest)) = (self.grid, set.bounds());
        let squares: Vec<Option<Cell>> = squares.collect();
        let is_hole = |position: usize| squares[position].is_some_and(|square| grid.is_hole(square));
        if let NumberSet::Listed(values) = set {
            let values: Rc<[i64]> = values[..].into();
            let values = |position| if is_hole(position) { Rc::from([lowest]) } else { values.clone() };
            return self.numbers(squares.iter().copied(), values, known);
        }
        let number = |position: usize| match known {
            _ if is_hole(position) => Num::Known(lowest),
            LayerValue::Numbers(known) if let Some(value) = known[position] => Num::Known(value),
            _ => {
                let number = self.terms.new_number(lowest, highest, squares[position].unwrap_or(Cell(0)));
                let is_in_range = self.terms.within(number, lowest, highest);
                self.define(Truth::TRUE, is_in_range);
                number
            }
        };
        let numbers: Vec<Num> = (0..squares.len()).map(number).collect();
        (numbers.clone(), Unknowns::Wide(numbers))
    }

    fn numbers(
        &mut self,
        cells: impl Iterator<Item = Option<Cell>>,
        mut values: impl FnMut(usize) -> Rc<[i64]>,
        known: &LayerValue,
    ) -> (Vec<Num>, Unknowns) {
        let mut leaves = Vec::with_capacity(cells.size_hint().0);
        let numbers = cells.enumerate().map(|(index, cell)| {
            if let LayerValue::Numbers(known) = known
                && let Some(value) = known[index]
            {
                return Num::Known(value);
            }
            let leaf = self.terms.new_leaf(values(index), Origin::Chosen(cell));
            leaves.push(leaf);
            self.terms.number_of(leaf)
        });
        (numbers.collect(), Unknowns::Numbers(leaves))
    }

    fn shading(&mut self, known: &LayerValue) -> (Value, Unknowns) {
        let grid = self.grid;
        let given = |cell: Cell| match known {
            _ if grid.is_hole(cell) => Some(false),
            LayerValue::Shading(known) => known[cell.index()],
            _ => None,
        };
        let flag = |cell| given(cell).map_or_else(|| self.terms.new_flag(Some(cell)), Truth::of);
        let shaded: Vec<Truth> = grid.squares().map(flag).collect();
        let list: List = shaded.iter().copied().zip(grid.squares().map(Value::from)).collect();
        (list.into(), Unknowns::Shading(shaded))
    }

    fn path(&mut self, kind: &LayerKind, known: &LayerValue) -> (Value, Unknowns) {
        if let LayerValue::Path(order) = known {
            return (Value::Path(Rc::new(Path::known(order.clone(), kind.is_loop()))), Unknowns::None);
        }
        let open = Rc::new(self.new_path(kind));
        (Value::Path(Rc::new(Path::open(open.clone()))), Unknowns::Path(open))
    }

    fn regions(&mut self, count: Option<u32>, known: &LayerValue) -> (Value, Unknowns) {
        let mut space = self.grid_space(|this, a, b| match known {
            LayerValue::Regions(labels) => Truth::of(labels[a.index()] == labels[b.index()]),
            _ => this.terms.new_flag(Some(a)),
        });
        if let (Some(count), LayerValue::Open) = (count.filter(|&count| count as usize <= LEAF_VALUES), known) {
            let values: Rc<[i64]> = (1..=count.into()).collect();
            let label = |cell| self.terms.new_leaf(values.clone(), Origin::Chosen(Some(cell)));
            space.labels.extend(self.grid.cells().map(label));
        }
        let space = self.terms.add_space(space);
        (Value::Regions(space), Unknowns::Regions(space))
    }

    /// The grid's cells as a division, given the test that each two neighbours are joined.
    pub(super) fn grid_space(&mut self, mut joins: impl FnMut(&mut Self, Cell, Cell) -> Truth) -> Space {
        let cells: Vec<Cell> = self.grid.cells().collect();
        let node = |cell: Cell| cells.partition_point(|&other| other < cell) as u32;
        let edges = self.grid_edges().iter().map(|&(a, b)| (node(a), node(b), joins(self, a, b))).collect();
        Space { present: vec![Truth::TRUE; cells.len()], cells, edges, labels: Vec::new(), is_division: true }
    }

    /// Each pair of neighbours in the grid, lower cell first, sorted.
    pub(super) fn grid_edges(&mut self) -> Steps {
        self.memo.grid_edges.get_or_insert_with(|| crate::sketch::grid_edges(self.grid).into()).clone()
    }
}
