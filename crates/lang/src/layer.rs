//! The parts of a solution, and what each can be.
//!
//! A new kind is declared in `run::find`, gets its unknowns in `run::layers`, its variables in `compile::layers` and its
//! check in `evaluate::form`. Most ideas need none: [`LayerKind::Chosen`] picks among any items, and a path takes any steps.

use ninefold_syntax::Span;
use ninefold_syntax::program::{Cell, Data, Direction, Grid, Spot};
use std::sync::Arc;

/// One part of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Its name, unlike that of any other layer of the puzzle.
    pub name: String,
    /// What it can be.
    pub kind: LayerKind,
    pub(crate) source: Source,
    /// For a path whose arguments depend on the solution, the `find`s that mean it. An answer makes those arguments
    /// known, and then they no longer tell which layer is meant.
    pub(crate) sites: Vec<FindSite>,
    /// For digits, what [`Self::is_blank`] says of each, unless none can be blank.
    pub(crate) blanks: Vec<Option<bool>>,
}

/// A `find`, and the clue that has reached it unless it stands at the top of a file.
pub(crate) type FindSite = (Span, Option<usize>);

/// What gives a puzzle a layer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Digits,
    /// The name after `find`, and the layer's place among those of that statement.
    Find(Arc<str>, u32),
    /// The tag of an argument that is left open.
    Argument(usize),
}

impl Layer {
    pub(crate) fn new(name: impl Into<String>, kind: LayerKind, source: Source) -> Self {
        Self { name: name.into(), kind, source, sites: Vec::new(), blanks: Vec::new() }
    }

    pub(crate) fn of_argument(tag: usize, values: &[i64]) -> Self {
        Self::new(format!("argument {tag}"), LayerKind::Number(NumberSet::Listed(values.into())), Source::Argument(tag))
    }

    /// Whether it holds the open argument with this tag.
    pub fn is_argument(&self, tag: usize) -> bool {
        self.source == Source::Argument(tag)
    }

    /// Whether the square at this position in a layer of digits is blank, unless that depends on the solution.
    /// A hole is blank.
    pub fn is_blank(&self, position: usize) -> Option<bool> {
        self.blanks.get(position).copied().unwrap_or(Some(false))
    }
}

/// The pairs of cells, or of corners, that a path may step between. They are sorted, and each has its lower one first.
pub type Steps = Arc<[(Cell, Cell)]>;

/// What a layer can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum LayerKind {
    /// A digit for each of `count` squares from `first`: the grid, or a group of extra cells.
    Digits { first: Cell, count: u32 },
    /// A set of grid cells.
    Shading,
    /// A path that starts in one of `from` and ends in one of `to`. Both are sorted.
    Path { from: Vec<Cell>, to: Vec<Cell>, steps: Steps },
    /// A closed path.
    Loop { steps: Steps },
    /// A division of the grid into connected regions.
    Regions { size: Option<u32>, count: Option<u32> },
    /// One of these numbers.
    Number(NumberSet),
    /// One of these numbers for each grid cell.
    Numbers(NumberSet),
    /// A choice among these items, of which no two are equal.
    Chosen { items: Arc<[Data]>, pick: Pick },
}

/// Which of its items a layer may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// Exactly one.
    One,
    /// Any of them.
    Some,
    /// Any that share no cell. Each is a sorted list of cells.
    Shapes,
    /// Any of them. They are the grid's edges.
    Walls,
}

/// The numbers that a layer may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NumberSet {
    /// At most 64, ascending.
    Listed(Arc<[i64]>),
    /// All from the first to the second, which are more.
    Wide(i64, i64),
}

impl NumberSet {
    /// The lowest and the highest.
    pub fn bounds(&self) -> (i64, i64) {
        match *self {
            NumberSet::Listed(ref numbers) => (numbers[0], numbers[numbers.len() - 1]),
            NumberSet::Wide(lowest, highest) => (lowest, highest),
        }
    }

    /// Whether the number is among them.
    pub fn contains(&self, number: i64) -> bool {
        match *self {
            NumberSet::Listed(ref numbers) => numbers.binary_search(&number).is_ok(),
            NumberSet::Wide(lowest, highest) => (lowest..=highest).contains(&number),
        }
    }
}

impl LayerKind {
    /// Whether it is a closed path.
    pub fn is_loop(&self) -> bool {
        matches!(self, LayerKind::Loop { .. })
    }

    /// The steps of a path or a loop.
    pub fn steps(&self) -> Option<&Steps> {
        match self {
            LayerKind::Path { steps, .. } | LayerKind::Loop { steps } => Some(steps),
            _ => None,
        }
    }

    /// What a path may visit, sorted: the grid's corners if it runs along the lines, and otherwise the cells.
    pub fn stops(&self, grid: &Grid) -> Vec<Cell> {
        stops(grid, self.steps().map_or(&[], |steps| steps))
    }

    /// What a choice is made among.
    pub fn items(&self) -> &[Data] {
        if let LayerKind::Chosen { items, .. } = self { items } else { &[] }
    }

    /// The cells, edges and corners that one of those items names.
    pub fn places_of(&self, item: usize) -> Vec<Cell> {
        fn add(data: &Data, places: &mut Vec<Cell>) {
            match data {
                Data::Cell(place) => places.push(*place),
                Data::List(items) => items.iter().for_each(|item| add(item, places)),
                _ => {}
            }
        }
        let mut places = Vec::new();
        add(&self.items()[item], &mut places);
        places
    }
}

pub(crate) fn stops(grid: &Grid, steps: &[(Cell, Cell)]) -> Vec<Cell> {
    match steps.first().map(|step| grid.spot(step.0)) {
        Some(Spot::Corner) => grid.all(Spot::Corner),
        _ => grid.cells().collect(),
    }
}

/// An item of a choice, as a message shows it. A filled rectangle goes by two of its corners.
pub fn describe(grid: &Grid, item: &Data) -> String {
    let all = |items: &[Data]| items.iter().map(|item| describe(grid, item)).collect::<Vec<_>>();
    match item {
        Data::None => "none".to_string(),
        Data::Int(number) => number.to_string(),
        Data::Fraction(above, below) => fraction(*above, *below),
        Data::Bool(holds) => holds.to_string(),
        Data::Cell(cell) => grid.name(*cell),
        Data::Direction(way) => Direction::NAMED.iter().filter(|it| it.1 == *way).map(|it| it.0).collect(),
        Data::Text(text) => text.clone(),
        Data::List(items) => match items[..] {
            [Data::Cell(first), _, _, .., Data::Cell(last)] if is_rectangle(grid, first, last, items) => {
                format!("[{} to {}]", grid.name(first), grid.name(last))
            }
            _ => format!("[{}]", all(items).join(", ")),
        },
        Data::Map(_) | Data::Unknown => "?".to_string(),
    }
}

fn is_rectangle(grid: &Grid, first: Cell, last: Cell, items: &[Data]) -> bool {
    let ((top, left), (bottom, right)) = (grid.position(first), grid.position(last));
    let filled = (top..=bottom).flat_map(|row| (left..=right).map(move |column| grid.cell(row, column)));
    filled.map(|cell| cell.map(Data::Cell)).eq(items.iter().cloned().map(Some))
}

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// A number as a decimal if that ends soon, and otherwise like `7/3`.
pub(crate) fn fraction(above: i64, below: i64) -> String {
    let (above, below) = (above / gcd(above, below), below / gcd(above, below));
    let Some(places) = (1..=6).find(|&places| below > 1 && 10_i64.pow(places) % below == 0) else {
        return if below == 1 { above.to_string() } else { format!("{above}/{below}") };
    };
    let (sign, rest) = (if above < 0 { "-" } else { "" }, above.abs() % below * (10_i64.pow(places) / below));
    format!("{sign}{}.{rest:0width$}", above.abs() / below, width = places as usize)
}
