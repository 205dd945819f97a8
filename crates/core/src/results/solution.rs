//! Solutions, as a caller sees them.

use super::digit::{as_entries, shown};
use crate::{Cell, HOLE, Item};
use indexmap::IndexMap;
use ninefold_lang::{Answer, LayerKind, LayerValue, Pick};
use ninefold_syntax::program::{self, Grid};
use serde::Serialize;
use std::collections::BTreeSet;

/// The value of one layer in a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WholeLayer"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Layer {
    /// The shaded cells, in reading order.
    Shading(Vec<Cell>),
    /// A path's cells in order, or its corners if it runs along the lines.
    Path(Vec<Cell>),
    /// A loop's cells or corners, in order. The first is not repeated.
    Loop(Vec<Cell>),
    /// The region of each grid cell in reading order. Regions are numbered from 1 as they first appear. A hole has 0.
    Regions(Vec<u32>),
    /// A number for each grid cell, in reading order, with [`HOLE`] for a hole.
    Numbers(
        #[serde(serialize_with = "as_entries")]
        #[cfg_attr(feature = "typescript", ts(as = "Vec<Option<super::Entry>>"))]
        Vec<i64>,
    ),
    /// One number.
    Number(i64),
    /// The digits of a group of extra cells.
    ExtraCells(
        #[serde(serialize_with = "as_entries")]
        #[cfg_attr(feature = "typescript", ts(as = "Vec<Option<super::Entry>>"))]
        Vec<i64>,
    ),
    /// The item that `one_of` chose.
    Choice(Item),
    /// The items that `some_of` chose, in the order of its list.
    Choices(Vec<Item>),
    /// The cells of each placed shape. The shapes come in the reading order of their first cells.
    Shapes(Vec<Vec<Cell>>),
    /// The edges that have a wall.
    Walls(Vec<Cell>),
}

/// A value for each layer of a puzzle. The evaluator has accepted it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Solution {
    #[serde(serialize_with = "as_entries")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Option<super::Entry>>"))]
    pub(super) digits: Vec<i64>,
    pub(super) layers: IndexMap<String, Layer>,
    #[serde(skip)]
    code: Option<String>,
    #[serde(skip)]
    pub(crate) answer: Answer,
}

impl Solution {
    /// `answer` must be complete.
    pub(crate) fn new(puzzle: &crate::Puzzle, answer: &Answer) -> Self {
        let (grid, layers) = (&puzzle.program.grid, &puzzle.compiled.layers);
        let all = numbers(&answer[0]);
        let digits = grid.squares().zip(&all).map(|(square, &digit)| shown(grid, square, digit)).collect();
        let others = layers.iter().zip(answer).skip(1);
        let layers = others.map(|(layer, value)| (layer.name.clone(), convert(grid, &layer.kind, value))).collect();
        Self { code: solution_code(&puzzle.program, |cell| Some(all[cell])), digits, layers, answer: answer.clone() }
    }

    /// The grid's digits, in reading order. A blank cell has [`BLANK`](crate::BLANK), and a hole has [`HOLE`]. Letters
    /// are given by their numbers: see [`Puzzle::symbol`](crate::Puzzle::symbol).
    pub fn digits(&self) -> &[i64] {
        &self.digits
    }

    /// Every layer but the digits, with its name.
    pub fn layers(&self) -> impl Iterator<Item = (&str, &Layer)> {
        self.layers.iter().map(|(name, layer)| (name.as_str(), layer))
    }

    /// The solution code, if the puzzle names one. Commas separate its digits unless each is a single character.
    /// A blank cell is `-`.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }
}

/// The solution code, if the puzzle names one and each of its cells has a digit.
pub fn solution_code(program: &program::Program, digit: impl Fn(usize) -> Option<i64>) -> Option<String> {
    let symbol = |digit| if digit == program.grid.blank() { "-".into() } else { program.grid.symbol(digit) };
    let code: Vec<_> = program.code.iter().map(|cell| digit(cell.index()).map(symbol)).collect::<Option<_>>()?;
    let separator = if code.iter().all(|digit| digit.chars().count() == 1) { "" } else { "," };
    (!code.is_empty()).then(|| code.join(separator))
}

fn numbers(value: &LayerValue) -> Vec<i64> {
    match value {
        LayerValue::Numbers(numbers) => numbers.iter().flatten().copied().collect(),
        _ => Vec::new(),
    }
}

fn convert(grid: &Grid, kind: &LayerKind, value: &LayerValue) -> Layer {
    match (value, kind) {
        (LayerValue::Shading(shaded), _) => {
            Layer::Shading(Cell::all(grid, grid.cells().filter(|cell| shaded[cell.index()] == Some(true))))
        }
        (LayerValue::Path(cells), LayerKind::Loop { .. }) => Layer::Loop(Cell::all(grid, cells.iter().copied())),
        (LayerValue::Path(cells), _) => Layer::Path(Cell::all(grid, cells.iter().copied())),
        (LayerValue::Regions(labels), _) => Layer::Regions(labels.clone()),
        (_, LayerKind::Number(_)) => Layer::Number(numbers(value)[0]),
        (_, &LayerKind::Digits { first, .. }) => {
            Layer::ExtraCells(numbers(value).into_iter().map(|digit| shown(grid, first, digit)).collect())
        }
        (LayerValue::Chosen(flags), LayerKind::Chosen { items, pick }) => {
            let chosen = items.iter().zip(flags).filter(|item| *item.1 == Some(true));
            let mut chosen = Vec::from_iter(chosen.map(|item| Item::new(grid, item.0)));
            match pick {
                Pick::One => Layer::Choice(chosen.swap_remove(0)),
                Pick::Some => Layer::Choices(chosen),
                Pick::Walls => Layer::Walls(chosen.iter().flat_map(Item::cells).collect()),
                Pick::Shapes => {
                    let mut shapes = Vec::from_iter(chosen.iter().map(Item::cells));
                    shapes.sort_by_key(|shape| shape.first().map(|first| first.place));
                    Layer::Shapes(shapes)
                }
            }
        }
        _ => {
            let number = |(square, number)| if grid.is_hole(square) { HOLE } else { number };
            Layer::Numbers(grid.squares().zip(numbers(value)).map(number).collect())
        }
    }
}

/// The cells at which two values of one layer differ, in order. For paths and regions, these are the cells beside a
/// step or a border that only one of them has; for a choice, the places of an item that only one has.
pub(crate) fn differing_cells(grid: &Grid, kind: &LayerKind, a: &LayerValue, b: &LayerValue) -> Vec<Cell> {
    fn unequal<T: PartialEq>(a: &[T], b: &[T], first: u32) -> BTreeSet<program::Cell> {
        (first..).zip(a.iter().zip(b)).filter(|(_, (a, b))| a != b).map(|(cell, _)| program::Cell(cell)).collect()
    }
    let cells = match (a, b, kind) {
        (_, _, LayerKind::Number(_)) => BTreeSet::new(),
        (LayerValue::Numbers(a), LayerValue::Numbers(b), LayerKind::Digits { first, .. }) => unequal(a, b, first.0),
        (LayerValue::Numbers(a), LayerValue::Numbers(b), _) => unequal(a, b, 0),
        (LayerValue::Shading(a), LayerValue::Shading(b), _) => unequal(a, b, 0),
        (LayerValue::Path(a), LayerValue::Path(b), _) => {
            let closed = kind.is_loop();
            steps_and_cells(a, closed).symmetric_difference(&steps_and_cells(b, closed)).flatten().copied().collect()
        }
        (LayerValue::Chosen(a), LayerValue::Chosen(b), _) => {
            (0..a.len()).filter(|&item| a[item] != b[item]).flat_map(|item| kind.places_of(item)).collect()
        }
        (LayerValue::Regions(a), LayerValue::Regions(b), _) => {
            let together = |labels: &[u32], x: program::Cell, y: program::Cell| labels[x.index()] == labels[y.index()];
            let differs = |&cell: &_| grid.neighbours(cell).any(|by| together(a, cell, by) != together(b, cell, by));
            grid.cells().filter(differs).collect()
        }
        _ => BTreeSet::new(),
    };
    Cell::all(grid, cells)
}

/// A path's steps without their direction, and each of its cells as a step to itself.
fn steps_and_cells(cells: &[program::Cell], closed: bool) -> BTreeSet<[program::Cell; 2]> {
    let next = cells.iter().skip(1).chain(cells.first().filter(|_| closed));
    cells.iter().zip(next).chain(cells.iter().zip(cells)).map(|(&a, &b)| [a.min(b), a.max(b)]).collect()
}
